#include "chain/effect.h"
#include "chain/instance.h"
#include "lofx_shaders.h"

#include <lofx/screen_shake.h>

#define LOFX_OWNER lofx_screen_shake_desc
static const lofx_param rows[] = {
    LOFX_NUMBERS(FLOAT, strength, 0, 1,
                 "The current trauma. The shake grows with the square of this", 0.5f),
    LOFX_NUMBERS(FLOAT, distance, 0, 0.1f,
                 "The largest movement, as a fraction of the screen's height", 0.025f),
    LOFX_NUMBERS(FLOAT, angle, 0, 10, "The largest rotation, in degrees", 1),
    LOFX_NUMBERS(FLOAT, speed, 0, 100, "The number of shakes per second", 11),
    LOFX_NUMBERS(FLOAT, duration, 0, 3600,
                 "The seconds that `strength` takes to fall from 1 to 0. With 0 it stays, and a "
                 "played shake takes 0.5",
                 0),
    LOFX_NUMBERS(FLOAT, jolt, 0, 1, "The strength that playing the effect adds", 0.7f),
};
static const lofx_param_table table = LOFX_TABLE(rows);

/* Two waves for each of across, down and round, at rates that share no period. */
enum { WAVES = 6 };

typedef struct shake {
    lofx_screen_shake_desc desc;
    float turns[WAVES];
    lofx_post_instance played; /* the latest play */
    float jolts;               /* the strength that is left of all the plays */
} shake;

typedef struct shake_uniforms {
    float cosine, sine; /* times the zoom */
    lofx_vec2 shift;
} shake_uniforms;

static void add_jolt(shake *own) {
    own->jolts = f_min(own->jolts + own->desc.jolt * own->played.scale, 1);
}

static void update_jolts(shake *own, float dt) {
    const float duration = own->desc.duration > 0 ? own->desc.duration : 0.5f;
    const bool was_waiting = own->played.playing && own->played.age < 0;
    own->jolts = f_max(own->jolts - dt * own->played.time_scale / duration, 0);
    lofx_post_instance_update(&own->played, dt, INFINITY);
    if (was_waiting && own->played.age >= 0) {
        add_jolt(own);
    }
    own->played.playing = own->played.playing && (own->played.age < 0 || own->jolts > 0);
}

static void update(void *state, float dt) {
    static const float rates[WAVES] = {1, 0.383f, 1.171f, 0.457f, 0.839f, 0.311f};
    shake *own = state;
    for (int i = 0; i < WAVES; i++) {
        const float turns = own->turns[i] + own->desc.speed * rates[i] * dt;
        own->turns[i] = f_clamp(turns - floorf(turns), 0, 1);
    }
    if (own->desc.duration > 0) {
        own->desc.strength = f_max(own->desc.strength - dt / own->desc.duration, 0);
    }
    update_jolts(own, dt);
}

/* From -1 to 1. */
static float wobble(const float *turns) {
    return 0.6f * sinf(2 * LOFX_PI * turns[0]) + 0.4f * sinf(2 * LOFX_PI * turns[1]);
}

/* The zoom follows the strength and not the wobble, so that the picture does not throb. */
static bool get_uniforms(const void *state, const lofx_camera *camera, void *uniforms) {
    const shake *own = state;
    const float strength = f_min(own->desc.strength + own->jolts, 1);
    const float amount = strength * strength;
    const float distance = own->desc.distance * amount;
    const float most_turn = own->desc.angle * LOFX_PI / 180 * amount;
    const float aspect = camera_aspect(camera);
    const float zoom = f_max(1 - 2 * distance / f_min(aspect, 1), 0.1f) /
                       (1 + most_turn * f_max(aspect, 1 / aspect));
    const float turn = most_turn * wobble(&own->turns[4]);
    *(shake_uniforms *)uniforms =
        (shake_uniforms){zoom * cosf(turn),
                         zoom * sinf(turn),
                         {distance * wobble(&own->turns[0]), distance * wobble(&own->turns[2])}};
    return distance + most_turn > 0;
}

static lofx_vec2 map(const void *uniforms, lofx_vec2 p, float channel) {
    (void)channel;
    const shake_uniforms *now = uniforms;
    return (lofx_vec2){now->cosine * p.x - now->sine * p.y + now->shift.x,
                       now->cosine * p.y + now->sine * p.x + now->shift.y};
}

static lofx_instance play(void *state, const lofx_play_desc *how) {
    shake *own = state;
    const lofx_instance id = lofx_post_instance_start(&own->played, how);
    if (post_instance_shows(&own->played)) {
        add_jolt(own);
    }
    return id;
}

static bool control(void *state, lofx_instance id, const lofx_control *change) {
    shake *own = state;
    const bool was_playing = lofx_post_instance_control(&own->played, id, change);
    own->jolts = own->played.playing ? own->jolts : 0;
    return was_playing;
}

static const lofx_post_type type;

static void *create(const lofx_host *host, const void *desc) {
    return lofx_chain_append(host->chain, &type, desc);
}

static const lofx_post_type type = {
    .kind = {LOFX_POST_KIND("screen_shake", 1080, shake, "camera shake, for hits and explosions"),
             .update = update, .play = play, .control = control},
    .role = LOFX_ROLE_WARP,
    .uniforms_size = sizeof(shake_uniforms),
    .get_uniforms = get_uniforms,
    .warp = {.map = map},
    .glsl = lofx_shaders_screen_shake_map_glsl,
    .instructions = 9,
};

const lofx_kind *lofx_screen_shake_kind(void) { return &type.kind; }

lofx_screen_shake_desc *lofx_screen_shake_add(lofx_chain *chain) {
    return lofx_chain_append(chain, &type, NULL);
}
