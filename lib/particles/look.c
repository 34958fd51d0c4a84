/* The axes of sprites that turn with their instance. */
#include "particles/walk.h"

/* A direction as the picture has it, with y up. */
typedef struct on_screen {
    float x, y;
} on_screen;

static on_screen project(const lofx_view *view, lofx_vec3 vector) {
    return (on_screen){v3_dot(vector, view->right), v3_dot(vector, view->up)};
}

/* 1 if the way from `x` to `y` is counter-clockwise, and otherwise -1. */
static float winding(on_screen x, on_screen y) { return x.x * y.y < x.y * y.x ? -1 : 1; }

/* Turns the camera's axes until the first points along `toward`, and scales each by its sign. */
static void roll(lofx_look *look, on_screen toward, float right_sign, float up_sign) {
    const lofx_view *view = look->view;
    const float length = sqrtf(toward.x * toward.x + toward.y * toward.y);
    const float cosine = length > 1e-6f ? toward.x / length : 1;
    const float sine = length > 1e-6f ? toward.y / length : 0;
    look->right =
        v3_scale(v3_add_scaled(v3_scale(view->right, cosine), view->up, sine), right_sign);
    look->up = v3_scale(v3_add_scaled(v3_scale(view->up, cosine), view->right, -sine), up_sign);
}

/* A heading is measured in the effect's xy plane, so the sprite takes the axes that come nearest
   to that plane's, as the camera sees them. */
static void follow_course(lofx_look *look, const lofx_playing *playing) {
    const lofx_quat turn = playing->pose.orientation;
    const on_screen x = project(look->view, own_to_world(playing, turn, v3(1, 0, 0)));
    const on_screen y = project(look->view, own_to_world(playing, turn, v3(0, 1, 0)));
    const float sign = winding(x, y);
    roll(look, (on_screen){x.x + sign * y.y, x.y - sign * y.x}, 1, sign);
}

/* Any other planar sprite is upright in the picture until its instance turns about z. */
static void follow_twist(lofx_look *look, const lofx_world *world, const lofx_playing *playing) {
    const lofx_quat turn = playing->pose.orientation;
    const lofx_quat own = quat_multiply(quat_inverse(world->upright), turn);
    const float sign = winding(project(look->view, quat_rotate(turn, v3(1, 0, 0))),
                               project(look->view, quat_rotate(turn, v3(0, 1, 0))));
    roll(look, (on_screen){own.w * own.w - own.z * own.z, 2 * own.w * own.z * sign},
         playing->mirror.x, playing->mirror.y);
}

static void follow_axis(lofx_look *look, const lofx_playing *playing) {
    const lofx_emitter *emitter = look->emitter;
    look->right = own_to_world(playing, playing->pose.orientation, emitter->sprite_right);
    look->up = own_to_world(playing, playing->pose.orientation, emitter->sprite_up);
}

void lofx_look_turn(lofx_look *look, const lofx_world *world, const lofx_playing *playing) {
    const lofx_emitter_desc *desc = look->emitter->desc;
    if (desc->facing != LOFX_FACING_CAMERA) {
        follow_axis(look, playing);
    } else if (desc->course.aligned) {
        follow_course(look, playing);
    } else {
        follow_twist(look, world, playing);
    }
}
