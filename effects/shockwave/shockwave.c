#include "chain/effect.h"
#include "chain/instance.h"
#include "lofx_shaders.h"

#include <lofx/shockwave.h>

#define LOFX_OWNER lofx_shockwave_desc
static const lofx_param rows[] = {
    LOFX_CHOICE(anchor, "Whether its position and radius are on the screen or in the world",
                "screen", "world"),
    LOFX_NUMBERS(VEC3, position, -LOFX_FAR, LOFX_FAR, "The ring's centre", 0.5f, 0.5f, 0),
    LOFX_NUMBERS(FLOAT, radius, 0, 1e6f, "The radius at which the ring has faded out", 0.6f),
    LOFX_NUMBERS(FLOAT, width, 0.01f, 1, "The ring's thickness, as a fraction of `radius`", 0.3f),
    LOFX_NUMBERS(FLOAT, strength, 0, 2,
                 "The amount of distortion. At 1, a new ring almost folds the image over itself",
                 1),
    LOFX_NUMBERS(FLOAT, progress, 0, 1,
                 "Set it to 0 to start the ring. At 1, the ring has finished and is hidden", 0.3f),
    LOFX_NUMBERS(FLOAT, duration, 0, 3600,
                 "The seconds that `progress` takes to go from 0 to 1. With 0 it is frozen, and a "
                 "played ring lasts 0.8",
                 0),
};
static const lofx_param_table table = LOFX_TABLE(rows);

typedef struct shockwave {
    lofx_shockwave_desc desc;
    lofx_post_instance played;
} shockwave;

typedef struct ring {
    float push, radius;
    lofx_vec2 center;
    float half_width;
} ring;

static float play_duration(const lofx_shockwave_desc *desc) {
    return desc->duration > 0 ? desc->duration : 0.8f;
}

static void update(void *state, float dt) {
    shockwave *own = state;
    if (own->desc.duration > 0) {
        own->desc.progress = f_min(own->desc.progress + dt / own->desc.duration, 1);
    }
    lofx_post_instance_update(&own->played, dt, play_duration(&own->desc));
}

/* A ring that was played takes the place of the one that the parameters describe. */
static lofx_shockwave_desc current(const shockwave *own) {
    lofx_shockwave_desc desc = own->desc;
    if (post_instance_shows(&own->played)) {
        desc.anchor = LOFX_ANCHOR_WORLD;
        desc.position = own->played.position;
        desc.radius *= own->played.scale;
        desc.progress = f_min(own->played.age / play_duration(&desc), 1);
    }
    return desc;
}

/* It leaves fast and slows as it fades. */
static bool get_uniforms(const void *state, const lofx_camera *camera, void *uniforms) {
    const lofx_shockwave_desc desc = current(state);
    ring *wave = uniforms;
    float scale = 0;
    if (!lofx_post_project(state, camera, desc.anchor, desc.position, &wave->center, &scale)) {
        return false;
    }
    const float left = 1 - desc.progress;
    const float widest = 0.25f; /* so that a wave beside the camera cannot tear the picture */
    wave->radius = desc.radius * scale * (1 - left * left);
    wave->half_width = f_min(f_min(desc.radius * scale * desc.width / 2, widest), wave->radius);
    wave->push = desc.strength * left * wave->half_width;
    return wave->push > 1e-6f;
}

/* The ring is a lens: it magnifies along its crest, and squeezes on either side. */
static lofx_vec2 map(const void *uniforms, lofx_vec2 p, float channel) {
    (void)channel;
    const ring *wave = uniforms;
    const lofx_vec2 out = {p.x - wave->center.x, p.y - wave->center.y};
    const float distance = f_max(sqrtf(out.x * out.x + out.y * out.y), 1e-6f);
    const float x = f_clamp((distance - wave->radius) / wave->half_width, -1, 1);
    const float pull = wave->push * x * (1 - x * x) * (1 - x * x) / distance;
    return (lofx_vec2){p.x - out.x * pull, p.y - out.y * pull};
}

static lofx_rect bounds(const void *uniforms) {
    const ring *wave = uniforms;
    const float reach = wave->radius + wave->half_width;
    return (lofx_rect){wave->center.x - reach, wave->center.y - reach, 2 * reach, 2 * reach};
}

static void shift(void *state, lofx_vec3 offset) {
    shockwave *own = state;
    own->played.position = position_shifted(own->played.position, offset);
    if (own->desc.anchor == LOFX_ANCHOR_WORLD) {
        own->desc.position = position_shifted(own->desc.position, offset);
    }
}

static lofx_instance play(void *state, const lofx_play_desc *how) {
    return lofx_post_instance_start(&((shockwave *)state)->played, how);
}

static bool control(void *state, lofx_instance id, const lofx_control *change) {
    return lofx_post_instance_control(&((shockwave *)state)->played, id, change);
}

static const lofx_post_type type;

static void *create(const lofx_host *host, const void *desc) {
    return lofx_chain_append(host->chain, &type, desc);
}

static const lofx_post_type type = {
    .kind = {LOFX_POST_KIND("shockwave", 1040, shockwave, "a spreading ring of refraction"),
             .update = update, .shift = shift, .play = play, .control = control},
    .role = LOFX_ROLE_WARP,
    .uniforms_size = sizeof(ring),
    .get_uniforms = get_uniforms,
    .warp = {.map = map, .bounds = bounds},
    .glsl = lofx_shaders_shockwave_map_glsl,
    .instructions = 22,
};

const lofx_kind *lofx_shockwave_kind(void) { return &type.kind; }

lofx_shockwave_desc *lofx_shockwave_add(lofx_chain *chain) {
    return lofx_chain_append(chain, &type, NULL);
}
