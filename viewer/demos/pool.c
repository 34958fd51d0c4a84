/* A swimming pool in a sun shower. A duck swims laps round an island, a ring bobs on the waves,
   and each raindrop ripples the water and splashes. Touch the water to drop something in, and
   drag to lead the duck. */
#include "demos/demo.h"
#include "demos/pool_set.h"
#include "demos/pool_swimmer.h"
#include "demos/sky.h"
#include "maths.h"

typedef struct pool {
    swimmer duck;
    pool_basin basin;
    mesh solid, above, below, duck_mesh, ring_mesh;
} pool;

static const lofx_vec3 ring_position = {-0.9f, 0, -0.5f};

static lofx_water *water_of(const demo *self) {
    return demo_find_object(self, "water", lofx_water_kind());
}

/* The water finds its shore and its depth in the level. */
static bool set_level(demo *self) {
    const mesh *solid = &((const pool *)self->state)->solid;
    lofx_level_desc level = lofx_level_defaults();
    level.mesh = mesh_for_level(solid);
    return lofx_scene_set_level(self->scene, &level) == LOFX_OK;
}

static bool create(demo *self) {
    pool *state = self->state;
    state->duck = swimmer_start();
    if (!basin_create(&state->basin, self->ctx)) {
        return false;
    }
    pool_build_level(&state->solid);
    pool_build_garden(&state->above, &state->below);
    pool_build_duck(&state->duck_mesh);
    pool_build_ring(&state->ring_mesh);
    return !state->solid.failed && !state->above.failed && !state->below.failed &&
           !state->duck_mesh.failed && !state->ring_mesh.failed;
}

static void destroy(demo *self) {
    pool *state = self->state;
    basin_destroy(&state->basin);
    mesh_destroy(&state->solid);
    mesh_destroy(&state->above);
    mesh_destroy(&state->below);
    mesh_destroy(&state->duck_mesh);
    mesh_destroy(&state->ring_mesh);
}

static bool is_wet(const demo *self, lofx_vec3 point) {
    return water_of(self) && lofx_water_at(water_of(self), point).wet;
}

static void throw_spray(demo *self, lofx_vec3 point, float scale) {
    lofx_play_desc how = lofx_play_defaults();
    how.position = point;
    how.scale = scale;
    if (lofx_scene_has(self->scene, "spray")) {
        lofx_scene_play_with(self->scene, "spray", &how);
    }
}

static void update(demo *self, float dt) {
    pool *state = self->state;
    const swimmer_desc *swimming = demo_find_desc(self, "swimmer", &swimmer_kind);
    if (dt > 0 && swimming) {
        swimmer_update(&state->duck, swimming->speed,
                       demo_shows(self, "water") ? water_of(self) : NULL, self->time, dt);
    }
    /* The scene itself passes each raindrop to the water. */
    for (lofx_event event; dt > 0 && lofx_scene_poll(self->scene, &event);) {
        if (event.type == LOFX_EVENT_HIT && is_wet(self, event.position)) {
            throw_spray(self, event.position, 1);
        }
    }
}

static void touch(demo *self, demo_touch touch, lofx_vec3 point) {
    pool *state = self->state;
    swimmer_lead(&state->duck, touch == DEMO_DRAG, point);
    if (touch == DEMO_PRESS && demo_shows(self, "water") && is_wet(self, point)) {
        lofx_water_drop(water_of(self), point, 0.3f, 0.25f);
        throw_spray(self, point, 2.5f);
    }
}

/* Buoyancy: it rides at the surface's height, and leans part of the way to its normal. */
static void draw_floating(const mesh *model, const lofx_water *water, lofx_vec3 at, float heading,
                          const lofx_camera *camera, lofx_draw_list *list) {
    const lofx_water_point surface = pool_surface_at(water, at);
    mat4s place = glms_translate_make(xyz(at.x, surface.height, at.z));
    place = glms_rotate_x(glms_rotate_z(place, -0.6f * surface.normal.x), 0.6f * surface.normal.z);
    lofx_command command = mesh_command(model, camera, DEMO_ABOVE_WATER);
    const mat4s transform =
        glms_mat4_mul(from_floats(command.state.transform), glms_rotate_y(place, heading));
    memcpy(command.state.transform, transform.raw, sizeof transform.raw);
    lofx_draw_list_add(list, &command);
}

static void draw(const demo *self, const lofx_camera *camera, lofx_draw_list *list) {
    const pool *state = self->state;
    const lofx_water *water = water_of(self);
    const lofx_water_desc *desc = demo_find_desc(self, "water", lofx_water_kind());
    const lofx_vec3 floaters[] = {ring_position, to_lofx(state->duck.position)};
    const bool swimming = demo_find_desc(self, "swimmer", &swimmer_kind);
    sky_draw(self->hint.background, desc ? desc->zenith : lofx_water_defaults().zenith, camera,
             list);
    if (!camera->mirrored) {
        basin_draw(&state->basin, floaters, swimming ? 2 : 1, camera, list);
        mesh_draw(&state->below, camera, DEMO_OPAQUE, list);
    }
    mesh_draw(&state->above, camera, DEMO_ABOVE_WATER, list);
    draw_floating(&state->ring_mesh, water, floaters[0], 0, camera, list);
    if (swimming) {
        draw_floating(&state->duck_mesh, water, floaters[1], state->duck.heading, camera, list);
    }
}

const demo_type pool_demo = {
    .name = "pool",
    .summary = "a duck and rain ripple a swimming pool; click to drop, and drag to swim",
    .state_size = sizeof(pool),
    .create = create,
    .destroy = destroy,
    .attach = set_level,
    .update = update,
    .touch = touch,
    .actor = &swimmer_kind,
    .invites_touch = true,
    .draw = draw,
};
