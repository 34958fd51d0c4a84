/* A swimming pool in a sun shower. A duck swims laps round an island, a ring bobs on the waves,
   and each raindrop ripples the water and splashes. Touch the water to drop something in, and
   drag to lead the duck. */
#include "demos/demo.h"
#include "demos/pool_set.h"
#include "demos/pool_swimmer.h"
#include "demos/sky.h"
#include "maths.h"

typedef struct pool {
    lofx_water_desc water_desc;
    lofx_water *water;
    lofx_emitter_desc rain_desc, spray_desc;
    lofx_effect *rain, *spray;
    swimmer duck;
    pool_basin basin;
    mesh above, below, duck_mesh, ring_mesh;
} pool;

static const lofx_vec3 ring_position = {-0.9f, 0, -0.5f};

static bool create_water(demo *self, pool *state) {
    lofx_water_desc *desc = &state->water_desc;
    *desc = lofx_water_defaults();
    desc->width = POOL_WIDTH;
    desc->length = POOL_LENGTH;
    desc->resolution = 192;
    desc->wave_speed = 0.8f;
    desc->damping = 0.5f;
    desc->viscosity = 0.001f;
    desc->swell_height = 0.022f;
    desc->swell_length = 1.3f;
    desc->toward_sun = (lofx_vec3){0.55f, 0.5f, -0.62f};
    desc->hit_depth = 0.012f;
    desc->refraction = 0.5f;
    desc->reflection = 0.06f;
    desc->shading = 1.3f;
    desc->tint = (lofx_color){0.62f, 0.97f, 1, 1};
    if (!demo_hold(self, "water", lofx_water_params(), desc)) {
        return false;
    }
    if (!demo_shows(self, "water")) {
        desc->swell_height = desc->hit_depth = 0;
    }
    state->water = lofx_water_create(self->ctx, desc);
    return state->water != NULL;
}

/* The mask is a little smaller than the island, which then hides its steps. */
static bool add_island(lofx_water *water) {
    enum { COLUMNS = 160, ROWS = 100 };
    uint8_t mask[ROWS][COLUMNS];
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            const float x = (((float)column + 0.5f) / COLUMNS - 0.5f) * POOL_WIDTH;
            const float z = (((float)row + 0.5f) / ROWS - 0.5f) * POOL_LENGTH;
            mask[row][column] = hypotf(x - ISLAND_X, z - ISLAND_Z) < ISLAND_RADIUS - 0.04f;
        }
    }
    return lofx_water_set_obstacles(water, &mask[0][0], COLUMNS, ROWS) == LOFX_OK;
}

static lofx_emitter_desc droplets(float size, float alpha) {
    lofx_emitter_desc e = lofx_emitter_defaults();
    e.capacity = 32;
    e.size.value = (lofx_range){size, size};
    e.color.value.from.a = e.color.value.to.a = alpha;
    e.facing = LOFX_FACING_VELOCITY;
    e.stretch = 0.03f;
    e.min_pixels = 2;
    e.collision.response = LOFX_RESPONSE_DIE;
    return e;
}

static lofx_effect *create_effect(demo *self, const char *name, lofx_emitter_desc *emitter) {
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = emitter;
    desc.emitter_count = 1;
    if (!demo_hold(self, name, lofx_emitter_params(), emitter)) {
        return NULL;
    }
    if (!demo_shows(self, name)) {
        emitter->rate = (lofx_range){0, 0};
        emitter->burst_count = 0;
        emitter->duration = (lofx_range){0.01f, 0.01f};
    }
    lofx_effect *effect = lofx_effect_create(self->ctx, &desc);
    demo_name_effect(self, name, effect);
    return effect;
}

static bool create_rain(demo *self, pool *state) {
    lofx_emitter_desc *rain = &state->rain_desc;
    *rain = droplets(0.02f, 0.8f);
    rain->rate = (lofx_range){5, 5};
    rain->shape = (lofx_shape){LOFX_SHAPE_BOX, .size = {POOL_WIDTH - 0.4f, 0, POOL_LENGTH - 0.4f}};
    rain->direction = (lofx_vec3){0, -1, 0};
    rain->speed.value = (lofx_range){6, 8};
    rain->on_hit.event = true;

    lofx_emitter_desc *spray = &state->spray_desc;
    *spray = droplets(0.022f, 0.9f);
    spray->burst_count = 1;
    spray->bursts[0].count = (lofx_range){8, 12};
    spray->shape.offset.y = 0.04f;
    spray->spread = (lofx_range){30, 30};
    spray->speed.value = (lofx_range){1, 2};
    spray->gravity.y = -9.81f;
    spray->stretch = 0.012f;

    state->rain = create_effect(self, "rain", rain);
    state->spray = state->rain ? create_effect(self, "spray", spray) : NULL;
    if (state->spray) {
        demo_add_cue(self, state->rain, (lofx_vec3){0, 4.5f, 0}, 0, 0);
    }
    return state->spray != NULL;
}

static bool create(demo *self) {
    pool *state = self->state;
    state->duck = swimmer_start();
    if (!create_water(self, state) || !add_island(state->water) || !create_rain(self, state) ||
        !demo_hold(self, "swimmer", &swimmer_params, &state->duck) ||
        !basin_create(&state->basin, self->ctx)) {
        return false;
    }
    self->world_desc.ground = lofx_water_get_ground(state->water);
    self->list_desc.geometry_bytes += lofx_water_get_stats(state->water).list_bytes;
    pool_build_garden(&state->above, &state->below);
    pool_build_duck(&state->duck_mesh);
    pool_build_ring(&state->ring_mesh);
    return !state->above.failed && !state->below.failed && !state->duck_mesh.failed &&
           !state->ring_mesh.failed;
}

static void destroy(demo *self) {
    pool *state = self->state;
    lofx_water_destroy(state->water);
    lofx_effect_destroy(state->rain);
    lofx_effect_destroy(state->spray);
    basin_destroy(&state->basin);
    mesh_destroy(&state->above);
    mesh_destroy(&state->below);
    mesh_destroy(&state->duck_mesh);
    mesh_destroy(&state->ring_mesh);
}

static void update(demo *self, float dt) {
    pool *state = self->state;
    const bool stirs = demo_shows(self, "swimmer") && demo_shows(self, "water");
    swimmer_update(&state->duck, stirs ? state->water : NULL, self->time, dt);
    for (lofx_event event; lofx_world_poll(self->world, &event);) {
        if (lofx_water_hit(state->water, &event)) {
            lofx_play(self->world, state->spray, event.position);
        }
    }
    demo_charge(self, "water");
    lofx_water_update(state->water, dt);
}

static void touch(demo *self, demo_touch touch, lofx_vec3 point) {
    pool *state = self->state;
    swimmer_lead(&state->duck, touch == DEMO_DRAG, point);
    if (touch == DEMO_PRESS && demo_shows(self, "water") &&
        lofx_water_at(state->water, point).wet) {
        lofx_water_drop(state->water, point, 0.3f, 0.25f);
        lofx_play_desc splash = lofx_play_defaults();
        splash.position = point;
        splash.scale = 2.5f;
        lofx_play_with(self->world, state->spray, &splash);
    }
}

/* Buoyancy: it rides at the surface's height, and leans part of the way to its normal. */
static void draw_floating(const mesh *model, const lofx_water *water, lofx_vec3 at, float heading,
                          const lofx_camera *camera, lofx_draw_list *list) {
    const lofx_water_point surface = lofx_water_at(water, at);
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
    const lofx_water *water = state->water;
    const lofx_vec3 floaters[] = {ring_position, to_lofx(state->duck.position)};
    const bool swimming = demo_shows(self, "swimmer");
    sky_draw(self->hint.background, state->water_desc.zenith, camera, list);
    basin_draw(&state->basin, water, floaters, swimming ? 2 : 1, camera, list);
    mesh_draw(&state->below, camera, DEMO_OPAQUE, list);
    demo_charge(self, "water");
    lofx_water_draw(water, camera, list);
    demo_charge(self, DEMO_OWN);
    mesh_draw(&state->above, camera, DEMO_ABOVE_WATER, list);
    draw_floating(&state->ring_mesh, water, floaters[0], 0, camera, list);
    if (swimming) {
        draw_floating(&state->duck_mesh, water, floaters[1], state->duck.heading, camera, list);
    }
}

const demo_type pool_demo = {
    .name = "pool",
    .summary = "a duck and rain ripple a swimming pool; click to drop, and drag to swim",
    .hint = {.eye = {-2.7f, 4.1f, 5.7f},
             .target = {0, -0.3f, -0.2f},
             .fov = 38,
             .time = 5,
             .background = POOL_HORIZON},
    .state_size = sizeof(pool),
    .create = create,
    .destroy = destroy,
    .update = update,
    .touch = touch,
    .invites_touch = true,
    .draw = draw,
};
