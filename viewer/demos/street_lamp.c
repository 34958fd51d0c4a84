/* A street on a night of thick snow. Under each lamp, the shadows of flakes scurry over the
   drifts. One lamp is tilted from a wall, and one swings in the wind. */
#include "demos/street_lamp.h"

#include "demos/demo.h"
#include "demos/sky.h"
#include "maths.h"

#include <lofx/snow_shadows.h>

static const lofx_color zenith = {0.02f, 0.03f, 0.075f, 1};
static const lofx_sky_light night = {{0.13f, 0.18f, 0.33f, 1}, {0.17f, 0.17f, 0.25f, 1}, {0, 1, 0}};

/* Flakes catch light from all sides, and so outshine the ground. */
#define FLAKE_DAZZLE 3.6f
static const lofx_sky_light on_flakes = {
    {0.34f, 0.42f, 0.62f, 1}, {0.38f, 0.42f, 0.56f, 1}, {0, 1, 0}};

typedef struct street_lamp {
    street place;
    mesh lantern;
    lofx_lamp lamps[STREET_LAMPS];
    lofx_snow_shadows_desc desc;
    lofx_snow_shadows *shadows;
    lofx_effect *flurry;
} street_lamp;

static void query_ground(void *user, const lofx_ground_query *query) {
    (void)user;
    for (int i = 0; i < query->count; i++) {
        const float x = query->x[i];
        const float z = query->z[i];
        const float y = street_height(x, z);
        const lofx_vec3 normal = street_normal((lofx_vec3){x, y, z});
        query->height[i] = y;
        query->normal_x[i] = normal.x;
        query->normal_y[i] = normal.y;
        query->normal_z[i] = normal.z;
    }
}

static void update(demo *self, float dt) {
    street_lamp *state = self->state;
    const lofx_vec3 gust = {(float)(0.5 + 0.5 * sin(0.7 * self->time)), 0, 0};
    street_lamps(self->time, state->lamps);
    lofx_lamp dazzling[STREET_LAMPS];
    for (int i = 0; i < STREET_LAMPS; i++) {
        const vec3s color = glms_vec3_scale(rgb_of(state->lamps[i].color), FLAKE_DAZZLE);
        dazzling[i] = state->lamps[i];
        dazzling[i].color = (lofx_color){color.r, color.g, color.b, 1};
    }
    lofx_world_set_wind(self->world, gust);
    lofx_world_set_light(self->world, &on_flakes, dazzling, STREET_LAMPS);
    demo_charge(self, "snow_shadows");
    lofx_snow_shadows_set_wind(state->shadows, gust);
    lofx_snow_shadows_set_light(state->shadows, &night, state->lamps, STREET_LAMPS);
    lofx_snow_shadows_update(state->shadows, dt);
}

static void start(demo *self) { update(self, 0); }

/* The preset's snow follows the camera. This thickens it over the lamps, with flakes that only add
   light, so that they are faint until they fall into a cone. */
static lofx_effect *create_flurry(lofx_context *ctx) {
    lofx_emitter_desc flakes = lofx_emitter_defaults();
    flakes.capacity = 7000;
    flakes.rate = (lofx_range){1300, 1300};
    flakes.lifetime = (lofx_range){5.2f, 5.2f};
    flakes.shape = (lofx_shape){LOFX_SHAPE_BOX, .offset = {-1.5f, 5.4f, -1.4f}, .size = {17, 1, 9}};
    flakes.gravity = (lofx_vec3){0, -2.2f, 0};
    flakes.drag = (lofx_range){1.6f, 2.2f};
    flakes.flutter = (lofx_flutter){{0.5f, 1.5f}, {0.3f, 0.8f}};
    flakes.size.value = (lofx_range){0.035f, 0.075f};
    const lofx_color shown = {0.3f, 0.33f, 0.36f, 1};
    flakes.color = (lofx_gradient){flakes.color.value, 2, {{.time = 0}, {0.15f, {shown, shown}}}};
    flakes.blend = LOFX_PARTICLE_ADDITIVE;
    flakes.lit = true;
    flakes.min_pixels = 2;
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = &flakes;
    desc.emitter_count = 1;
    desc.prewarm = flakes.lifetime.max;
    return lofx_effect_create(ctx, &desc);
}

static bool create(demo *self) {
    street_lamp *state = self->state;
    state->desc = lofx_snow_shadows_defaults();
    state->desc.count = 700;
    state->desc.baked_size = 256;
    state->desc.seed = self->settings->seed;
    state->desc.ground.query = query_ground;
    lofx_effect *snow = demo_cast(self, "snow", 0);
    state->flurry = create_flurry(self->ctx);
    demo_name_effect(self, "flurry", state->flurry);
    if (!snow || !state->flurry ||
        !demo_hold(self, "snow_shadows", lofx_snow_shadows_params(), &state->desc)) {
        return false;
    }
    demo_add_cue(self, snow, (lofx_vec3){0}, 0, 0)->tint.a = 0.6f;
    demo_add_cue(self, state->flurry, (lofx_vec3){0}, 0, 0);
    street_lamps(0, state->lamps);
    state->shadows = lofx_snow_shadows_create(self->ctx, &state->desc);
    if (!state->shadows || lofx_snow_shadows_set_light(state->shadows, &night, state->lamps,
                                                       STREET_LAMPS) != LOFX_OK) {
        return false;
    }
    street_build(&state->place, state->lamps);
    street_build_lantern(&state->lantern);
    street_light(&state->place, &night, state->lamps);
    const size_t quad_bytes = 4 * (sizeof(lofx_vertex) + sizeof(lofx_uv));
    self->list_desc.geometry_bytes += (size_t)state->desc.count * STREET_LAMPS * quad_bytes;
    return !state->place.ground.failed && !state->place.things.failed &&
           !state->place.glowing.failed && !state->lantern.failed;
}

static void destroy(demo *self) {
    street_lamp *state = self->state;
    lofx_snow_shadows_destroy(state->shadows);
    lofx_effect_destroy(state->flurry);
    mesh_destroy(&state->place.ground);
    mesh_destroy(&state->place.things);
    mesh_destroy(&state->place.glowing);
    mesh_destroy(&state->lantern);
}

static void draw_ground(const street_lamp *state, const lofx_camera *camera, lofx_draw_list *list) {
    const mesh *ground = &state->place.ground;
    const size_t bytes = (size_t)ground->vertex_count * sizeof(lofx_vertex);
    lofx_vertex *vertices = lofx_draw_list_reserve(list, bytes);
    if (vertices) {
        memcpy(vertices, ground->vertices, bytes);
        street_shine(&state->lamps[LANTERN], ground, vertices);
        lofx_command command = mesh_command(ground, camera, DEMO_OPAQUE);
        command.as.triangles.vertices = vertices;
        lofx_draw_list_add(list, &command);
    }
}

static void draw_lantern(const street_lamp *state, const lofx_camera *camera,
                         lofx_draw_list *list) {
    const lofx_lamp *bulb = &state->lamps[LANTERN];
    lofx_command command = mesh_command(&state->lantern, camera, DEMO_OPAQUE);
    mat4s transform = from_floats(command.state.transform);
    transform = glms_rotate_z(glms_translate(transform, from_lofx(bulb->position)),
                              asinf(bulb->direction.x));
    memcpy(command.state.transform, transform.raw, sizeof transform.raw);
    lofx_draw_list_add(list, &command);
}

static void draw(const demo *self, const lofx_camera *camera, lofx_draw_list *list) {
    const street_lamp *state = self->state;
    sky_draw(self->hint.background, zenith, camera, list);
    draw_ground(state, camera, list);
    mesh_draw(&state->place.things, camera, DEMO_OPAQUE, list);
    mesh_draw(&state->place.glowing, camera, DEMO_OPAQUE, list);
    draw_lantern(state, camera, list);
    if (demo_shows(self, "snow_shadows")) {
        demo_charge(self, "snow_shadows");
        lofx_snow_shadows_draw(state->shadows, camera, list);
        demo_charge(self, DEMO_OWN);
    }
    for (int i = 0; i < STREET_LAMPS; i++) {
        street_draw_glow(&state->lamps[i], camera, list);
    }
}

static void guide(const demo *self, const demo_guides *guides) {
    enum { SPLINES = 12, POINTS = 40 };
    const street_lamp *state = self->state;
    lofx_vec3 points[POINTS];
    for (int i = 0; i < STREET_LAMPS; i++) {
        for (int k = 0; k < SPLINES; k++) {
            const int slot = k * state->desc.count / SPLINES;
            if (lofx_snow_shadows_trace(state->shadows, i, slot, points, POINTS)) {
                guides->line(guides->user, points, POINTS, (lofx_rgba8){0, 110, 255, 255});
            }
        }
        if (lofx_snow_shadows_trace_center(state->shadows, i, points, POINTS)) {
            guides->line(guides->user, points, POINTS, (lofx_rgba8){255, 0, 90, 255});
        }
    }
}

const demo_type street_lamp_demo = {
    .name = "street_lamp",
    .summary = "the shadows of snowflakes scurry under the lamps of a street",
    .hint = {.eye = {2.3f, 3.9f, 8.5f},
             .target = {0.15f, 1.6f, -0.6f},
             .fov = 47,
             .time = 3,
             .background = STREET_HORIZON},
    .state_size = sizeof(street_lamp),
    .create = create,
    .destroy = destroy,
    .start = start,
    .update = update,
    .draw = draw,
    .guide = guide,
};
