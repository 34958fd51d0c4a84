/* A street on a night of thick snow. Under each lamp, the shadows of flakes scurry over the
   drifts. One lamp is tilted from a wall, and one swings in the wind. */
#include "demos/street_lamp.h"

#include "demos/demo.h"
#include "demos/sky.h"
#include "maths.h"

#include <lofx/snow_shadows.h>

static const lofx_color zenith = {0.02f, 0.03f, 0.075f, 1};

/* Flakes catch light from all sides, and so outshine the ground. */
#define FLAKE_DAZZLE 3.6f
static const lofx_sky_light on_flakes = {
    {0.34f, 0.42f, 0.62f, 1}, {0.38f, 0.42f, 0.56f, 1}, {0, 1, 0}};

typedef struct street_lamp {
    street place;
    mesh lantern;
    lofx_lamp lamps[STREET_LAMPS];
} street_lamp;

/* The level is the snow, with all that stands on it as one body. */
static bool attach(demo *self) {
    if (lofx_scene_get_level(self->scene)) {
        return true;
    }
    const street_lamp *state = self->state;
    lofx_level_desc desc = lofx_level_defaults();
    desc.mesh = mesh_for_level(&state->place.ground);
    if (lofx_scene_set_level(self->scene, &desc) != LOFX_OK) {
        return false;
    }
    lofx_level *level = lofx_scene_get_level(self->scene);
    const lofx_level_mesh things = mesh_for_level(&state->place.things);
    lofx_body_desc body = lofx_body_defaults();
    body.shape = LOFX_BODY_MESH;
    body.mesh = lofx_level_add_mesh(level, &things);
    return body.mesh && lofx_level_add_body(level, &body).generation;
}

/* The street's lamps take the place of the scene's, and gusts come and go about its wind. */
static void update(demo *self, float dt) {
    (void)dt;
    street_lamp *state = self->state;
    lofx_environment environment = self->plan->environment;
    environment.wind.x = (float)(environment.wind.x * (1 + sin(0.7 * self->time)));
    street_lamps(self->time, state->lamps);
    memcpy(environment.lamps, state->lamps, sizeof state->lamps);
    environment.lamp_count = STREET_LAMPS;
    lofx_scene_set_environment(self->scene, &environment);
    lofx_lamp dazzling[STREET_LAMPS];
    for (int i = 0; i < STREET_LAMPS; i++) {
        const vec3s color = glms_vec3_scale(rgb_of(state->lamps[i].color), FLAKE_DAZZLE);
        dazzling[i] = state->lamps[i];
        dazzling[i].color = (lofx_color){color.r, color.g, color.b, 1};
    }
    lofx_world_set_light(self->world, &on_flakes, dazzling, STREET_LAMPS);
}

static bool create(demo *self) {
    street_lamp *state = self->state;
    street_lamps(0, state->lamps);
    street_build(&state->place, state->lamps);
    street_build_lantern(&state->lantern);
    street_shade(&state->place, &self->plan->environment.light, state->lamps);
    return !state->place.ground.failed && !state->place.things.failed &&
           !state->place.glowing.failed && !state->lantern.failed;
}

static void destroy(demo *self) {
    street_lamp *state = self->state;
    mesh_destroy(&state->place.ground);
    mesh_destroy(&state->place.things);
    mesh_destroy(&state->place.glowing);
    mesh_destroy(&state->lantern);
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
    mesh_draw(&state->place.ground, camera, DEMO_OPAQUE, list);
    mesh_draw(&state->place.things, camera, DEMO_OPAQUE, list);
    mesh_draw(&state->place.glowing, camera, DEMO_OPAQUE, list);
    draw_lantern(state, camera, list);
}

static void guide(const demo *self, const demo_guides *guides) {
    enum { SPLINES = 12, POINTS = 40 };
    const lofx_kind *kind = lofx_snow_shadows_kind();
    const lofx_snow_shadows_desc *desc = demo_find_desc(self, "snow_shadows", kind);
    const lofx_snow_shadows *shadows = demo_find_object(self, "snow_shadows", kind);
    lofx_vec3 points[POINTS];
    for (int i = 0; desc && i < STREET_LAMPS; i++) {
        for (int k = 0; k < SPLINES; k++) {
            const int slot = k * desc->count / SPLINES;
            if (lofx_snow_shadows_trace(shadows, i, slot, points, POINTS)) {
                guides->line(guides->user, points, POINTS, (lofx_rgba8){0, 110, 255, 255});
            }
        }
        if (lofx_snow_shadows_trace_center(shadows, i, points, POINTS)) {
            guides->line(guides->user, points, POINTS, (lofx_rgba8){255, 0, 90, 255});
        }
    }
}

const demo_type street_lamp_demo = {
    .name = "street_lamp",
    .summary = "the shadows of snowflakes scurry under the lamps of a street",
    .state_size = sizeof(street_lamp),
    .create = create,
    .destroy = destroy,
    .attach = attach,
    .update = update,
    .draw = draw,
    .guide = guide,
};
