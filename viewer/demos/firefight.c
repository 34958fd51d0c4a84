/* A ruined street at dusk. Tracers glow, the air shimmers over a burning truck, and every few
   seconds a shell lands, sends out a shockwave and throws mud at the lens. */
#include "demos/firefight_street.h"
#include "demos/light.h"
#include "demos/post.h"
#include "demos/sky.h"
#include "maths.h"

#include <lofx/lofx.h>

#define HORIZON                                                                                    \
    { 0.56f, 0.36f, 0.3f, 1 }
#define FIRST_SHELL 2.0
#define SHELL_PERIOD 3.0
#define MUD_DELAY 0.12

static const lofx_color zenith = {0.07f, 0.13f, 0.27f, 1};
static const lofx_vec3 wreck = STREET_WRECK;
static const lofx_vec3 crater = {2.2f, 0, -3};

typedef struct firefight {
    mesh lit, glowing;
    demo_post post;
    lofx_shockwave_desc *wave;
    int shells, splats;
} firefight;

static bool build(firefight *state) {
    firefight_street_build(&state->lit, &state->glowing);
    const lighting dusk = {
        .sky = {0.26f, 0.31f, 0.46f, 1},
        .ground = {0.1f, 0.08f, 0.1f, 1},
        .toward_sun = {0.7f, 0.3f, 0.4f},
        .sun = {0.2f, 0.2f, 0.25f, 1},
        .lamps = {{{wreck.x + 0.8f, 1.9f, wreck.z + 1.1f}, {1.5f, 0.7f, 0.22f, 1}, 2.6f},
                  {{crater.x, 1.6f, crater.z}, {1.2f, 0.55f, 0.18f, 1}, 3},
                  {{1.5f, 2, 6.5f}, {0.5f, 0.32f, 0.16f, 1}, 2}},
        .haze = HORIZON,
        .haze_start = 4,
        .haze_end = 46,
    };
    mesh_light(&state->lit, &dusk);
    return !state->lit.failed && !state->glowing.failed;
}

static bool add_post_effects(demo *self) {
    firefight *state = self->state;
    const lofx_heat_haze_desc haze = {
        LOFX_ANCHOR_WORLD, {wreck.x + 0.5f, 0.6f, wreck.z}, 3.6f, 5, 0.02f, 2.5f, false};
    const lofx_shockwave_desc wave = {
        LOFX_ANCHOR_WORLD, {crater.x, 0.8f, crater.z}, 8, 0.3f, 0.7f, 1, 0.9f};
    const lofx_lens_splash_desc rain = {1, 7, 0.024f, 2.8f, 0.3f, 3};
    demo_post *post = &state->post;
    if (!demo_post_add(self, post, "glow", NULL) ||
        !demo_post_add(self, post, "heat_haze", &haze)) {
        return false;
    }
    state->wave = demo_post_add(self, post, "shockwave", &wave);
    return state->wave && demo_post_add(self, post, "lens_splash", &rain) &&
           demo_post_add(self, post, "vignette", NULL);
}

static void aim(lofx_play_desc *shot, lofx_vec3 target) {
    const versors turn = glms_quat_from_vecs(
        xyz(0, 1, 0),
        glms_vec3_normalize(glms_vec3_sub(from_lofx(target), from_lofx(shot->position))));
    shot->orientation = (lofx_quat){turn.x, turn.y, turn.z, turn.w};
    shot->has_target = true;
    shot->target = target;
}

static void add_gunfire(demo *self, lofx_effect *tracer, lofx_effect *flash) {
    static const struct {
        lofx_vec3 muzzle, target;
        double start, repeat;
    } guns[] = {
        {{-2.9f, 1, 4.2f}, {7.5f, 3.6f, -9.2f}, 0.02, 0.2},
        {{3.4f, 1, 4}, {-6.5f, 4.2f, -8.7f}, 0.1, 0.3},
        {{6.5f, 1, -6.2f}, {-2.2f, 0.7f, 4.3f}, 0.19, 0.25},
        {{-5.4f, 2.9f, -8.7f}, {1.6f, 0.7f, 4.1f}, 0.1, 0.35},
    };
    for (int i = 0; i < COUNT_OF(guns); i++) {
        aim(demo_add_cue(self, tracer, guns[i].muzzle, guns[i].start, guns[i].repeat),
            guns[i].target);
        aim(demo_add_cue(self, flash, guns[i].muzzle, guns[i].start, guns[i].repeat),
            guns[i].target);
    }
}

static bool create(demo *self) {
    lofx_effect *fire = demo_cast(self, "fire", 0);
    lofx_effect *smoke = demo_cast(self, "smoke", 0);
    lofx_effect *sparks = demo_cast(self, "sparks", 0);
    lofx_effect *tracer = demo_cast(self, "tracer", 0);
    lofx_effect *flash = demo_cast(self, "muzzle_flash", 0);
    lofx_effect *explosion = demo_cast(self, "explosion", 0);
    if (!fire || !smoke || !sparks || !tracer || !flash || !explosion) {
        return false;
    }
    demo_add_cue(self, fire, (lofx_vec3){wreck.x + 0.6f, 0.85f, wreck.z}, 0, 0)->scale = 1.5f;
    demo_add_cue(self, fire, crater, 0, 0)->scale = 0.7f;
    lofx_play_desc *pall = demo_add_cue(self, smoke, (lofx_vec3){-1, 3, -16}, 0, 0);
    pall->scale = 2.5f;
    pall->tint = (lofx_color){0.5f, 0.36f, 0.36f, 1};
    demo_add_cue(self, sparks, (lofx_vec3){4.6f, 0.9f, 1.5f}, 0.3, 0.6);
    demo_add_cue(self, explosion, crater, FIRST_SHELL, SHELL_PERIOD);
    add_gunfire(self, tracer, flash);
    return build(self->state) && add_post_effects(self);
}

static void destroy(demo *self) {
    firefight *state = self->state;
    mesh_destroy(&state->lit);
    mesh_destroy(&state->glowing);
    demo_post_destroy(&state->post);
}

/* True once for each shell, `delay` after it lands. */
static bool is_due(const demo *self, int *done, double delay) {
    const bool due = self->time > FIRST_SHELL + SHELL_PERIOD * *done + delay + 1e-4;
    *done += due;
    return due;
}

static void update(demo *self, float dt) {
    firefight *state = self->state;
    if (is_due(self, &state->shells, 0)) {
        state->wave->progress = 0;
    }
    if (is_due(self, &state->splats, MUD_DELAY)) {
        lofx_lens_splash_hit(state->post.shown, state->splats % 2 ? 0.87f : 0.14f, 0.24f, 0.06f,
                             (lofx_color){0.42f, 0.28f, 0.17f, 0.8f});
    }
    demo_charge(self, DEMO_POST);
    lofx_chain_update(state->post.shown, dt);
}

static void draw(const demo *self, const lofx_camera *camera, lofx_draw_list *list) {
    const firefight *state = self->state;
    sky_draw(self->hint.background, zenith, camera, list);
    mesh_draw(&state->lit, camera, DEMO_OPAQUE, list);
    mesh_draw(&state->glowing, camera, DEMO_OPAQUE, list);
    demo_charge(self, DEMO_POST);
    lofx_chain_draw(state->post.shown, camera, list);
}

const demo_type firefight_demo = {
    .name = "firefight",
    .summary = "a street battle, with glow, haze, a shockwave and mud on the lens",
    .hint = {.eye = {0.3f, 2.1f, 10.5f},
             .target = {0.2f, 1.9f, -2},
             .fov = 42,
             .time = 5.28f,
             .background = HORIZON},
    .state_size = sizeof(firefight),
    .create = create,
    .destroy = destroy,
    .update = update,
    .draw = draw,
};
