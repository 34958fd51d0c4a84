/* A ruined street at dusk. Tracers glow, the air shimmers over a burning truck, and every few
   seconds a grenade lands, sends out a shockwave and throws mud at the lens. */
#include "demos/demo.h"
#include "demos/firefight_street.h"
#include "demos/light.h"
#include "demos/sky.h"
#include "maths.h"

#include <lofx/lens_splash.h>
#include <lofx/shockwave.h>

#define MUD_DELAY 0.12

static const lofx_color zenith = {0.07f, 0.13f, 0.27f, 1};
static const lofx_vec3 wreck = STREET_WRECK;
static const lofx_vec3 crater = {2.2f, 0, -3};

typedef struct firefight {
    mesh lit, glowing;
    int waves, splats;
} firefight;

static bool create(demo *self) {
    firefight *state = self->state;
    firefight_street_build(&state->lit, &state->glowing);
    const lighting dusk = {
        .sky = {0.26f, 0.31f, 0.46f, 1},
        .ground = {0.1f, 0.08f, 0.1f, 1},
        .toward_sun = {0.7f, 0.3f, 0.4f},
        .sun = {0.2f, 0.2f, 0.25f, 1},
        .lamps = {{{wreck.x + 0.8f, 1.9f, wreck.z + 1.1f}, {1.5f, 0.7f, 0.22f, 1}, 2.6f},
                  {{crater.x, 1.6f, crater.z}, {1.2f, 0.55f, 0.18f, 1}, 3},
                  {{1.5f, 2, 6.5f}, {0.5f, 0.32f, 0.16f, 1}, 2}},
        .haze = self->hint.background,
        .haze_start = 4,
        .haze_end = 46,
    };
    mesh_light(&state->lit, &dusk);
    return !state->lit.failed && !state->glowing.failed;
}

static void destroy(demo *self) {
    firefight *state = self->state;
    mesh_destroy(&state->lit);
    mesh_destroy(&state->glowing);
}

/* How many of the grenades that the scene's cue throws landed over `delay` seconds ago. */
static int landed(const demo *self, double delay) {
    const lofx_cue_desc *barrage = demo_find_desc(self, "barrage", lofx_cue_kind());
    if (!barrage) {
        return 0;
    }
    const double since = self->time - barrage->start - delay - 1e-4;
    return since < 0 ? 0 : 1 + (barrage->repeat > 0 ? (int)(since / barrage->repeat) : 0);
}

/* Each starts the wave again from where its own parameters put it, and then throws mud at the lens,
   on each side in turn. */
static void update(demo *self, float dt) {
    (void)dt;
    firefight *state = self->state;
    const int waves = landed(self, 0);
    const int splats = landed(self, MUD_DELAY);
    if (waves > state->waves && demo_find_desc(self, "shockwave", lofx_shockwave_kind())) {
        lofx_scene_set_float(self->scene, "shockwave.progress", 0);
    }
    if (splats > state->splats && demo_find_desc(self, "lens_splash", lofx_lens_splash_kind())) {
        lofx_lens_splash_hit(lofx_scene_get_chain(self->scene), splats % 2 ? 0.87f : 0.14f, 0.24f,
                             0.06f, (lofx_color){0.42f, 0.28f, 0.17f, 0.8f});
    }
    state->waves = waves;
    state->splats = splats;
}

static void draw(const demo *self, const lofx_camera *camera, lofx_draw_list *list) {
    const firefight *state = self->state;
    sky_draw(self->hint.background, zenith, camera, list);
    mesh_draw(&state->lit, camera, DEMO_OPAQUE, list);
    mesh_draw(&state->glowing, camera, DEMO_OPAQUE, list);
}

const demo_type firefight_demo = {
    .name = "firefight",
    .summary = "a street battle, with glow, haze, a shockwave and mud on the lens",
    .state_size = sizeof(firefight),
    .create = create,
    .destroy = destroy,
    .update = update,
    .draw = draw,
};
