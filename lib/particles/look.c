/* The parts of a look that few emitters need. */
#include "particles/walk.h"

void lofx_look_place_weather(lofx_look *look, const lofx_world *world,
                             const lofx_playing *playing) {
    look->weather = world_weather(world, look->emitter, playing->scale);
    look->weather_center = weather_center(look->view, look->weather, playing->pose.position);
    look->shelters = world->shelters;
    look->shelter_count = world->shelter_count;
}

void lofx_look_place_axis(lofx_look *look, lofx_quat turn) {
    const lofx_emitter_desc *desc = look->emitter->desc;
    const lofx_vec3 axis = v3_unit_or(desc->axis, v3(0, 1, 0));
    const lofx_vec3 side = v3_perpendicular(axis);
    look->right = quat_rotate(turn, side);
    look->up = quat_rotate(turn, desc->facing == LOFX_FACING_FLAT ? v3_cross(axis, side) : axis);
}
