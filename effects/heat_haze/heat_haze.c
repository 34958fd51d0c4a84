#include "chain/effect.h"
#include "chain/instance.h"
#include "draw/view.h"
#include "lofx_shaders.h"

#include <lofx/heat_haze.h>

#define LOFX_OWNER lofx_heat_haze_desc
static const lofx_param rows[] = {
    LOFX_CHOICE(anchor, "Whether its position and size are on the screen or in the world", "screen",
                "world"),
    LOFX_NUMBERS(VEC3, position, -LOFX_FAR, LOFX_FAR, "The position of the column's base", 0.5f,
                 0.9f, 0),
    LOFX_NUMBERS(FLOAT, width, 0, 1e6f, "The column's width", 0.6f),
    LOFX_NUMBERS(FLOAT, height, 0, 1e6f, "The column's height", 0.8f),
    LOFX_NUMBERS(FLOAT, strength, 0, 0.1f, "The largest distortion, as a fraction of `width`",
                 0.012f),
    LOFX_NUMBERS(FLOAT, speed, 0, 100, "The number of ripples per second", 2.5f),
    LOFX_PLAIN(BOOL, only_when_played, "Shows the haze only while the scene is playing it"),
};
static const lofx_param_table table = LOFX_TABLE(rows);

/* Two trains of ripples, whose phases are kept within one turn. */
typedef struct haze {
    lofx_heat_haze_desc desc;
    float turns[2];
    lofx_post_instance played;
    lofx_vec3 up; /* its scene's; zero without one */
} haze;

typedef struct haze_uniforms {
    float sway, frequency;
    lofx_vec2 center, radii;
    float phases[2];
} haze_uniforms;

static void update(void *state, float dt) {
    static const float rates[] = {1, 1.37f};
    haze *air = state;
    const float speed = air->desc.speed * (air->played.playing ? air->played.time_scale : 1);
    for (int i = 0; i < 2; i++) {
        const float turns = air->turns[i] + speed * rates[i] * dt;
        air->turns[i] = f_clamp(turns - floorf(turns), 0, 1);
    }
    lofx_post_instance_update(&air->played, dt, INFINITY);
}

static lofx_heat_haze_desc current(const haze *air) {
    lofx_heat_haze_desc desc = air->desc;
    if (post_instance_shows(&air->played)) {
        desc.anchor = LOFX_ANCHOR_WORLD;
        desc.position = air->played.position;
        desc.width *= air->played.scale;
        desc.height *= air->played.scale;
    } else if (desc.only_when_played) {
        desc.strength = 0;
    }
    return desc;
}

/* A mirror in a floor or a ceiling turns the world over. */
static bool is_upside_down(const haze *air, const lofx_camera *camera) {
    lofx_view view;
    return camera->mirrored && lofx_view_from_camera(&view, camera) &&
           v3_dot(view.up, v3_unit_or(air->up, v3(0, 1, 0))) < -1e-3f;
}

static bool get_uniforms(const void *state, const lofx_camera *camera, void *uniforms) {
    const haze *air = state;
    const lofx_heat_haze_desc desc = current(air);
    lofx_vec2 foot;
    float scale = 0;
    if (!lofx_post_project(state, camera, desc.anchor, desc.position, &foot, &scale)) {
        return false;
    }
    const lofx_vec2 radii = {desc.width * scale / 2, desc.height * scale / 2};
    /* Ripples stay several cells of the grid long, and small on the screen. */
    const float wavelength = f_clamp(radii.x / 2, 0.1f, 0.2f);
    const float sway = desc.strength * f_min(2 * radii.x, 1);
    const float rise = desc.anchor == LOFX_ANCHOR_WORLD && is_upside_down(air, camera) ? -1 : 1;
    *(haze_uniforms *)uniforms =
        (haze_uniforms){sway,
                        rise * 2 * LOFX_PI / wavelength,
                        {foot.x, foot.y - rise * radii.y},
                        radii,
                        {2 * LOFX_PI * air->turns[0], 2 * LOFX_PI * air->turns[1]}};
    return sway > 1e-6f && radii.y > 1e-6f;
}

/* Each train bends the other, so that no pattern shows. It dies away toward an ellipse. */
static lofx_vec2 map(const void *uniforms, lofx_vec2 p, float channel) {
    (void)channel;
    const haze_uniforms *air = uniforms;
    const lofx_vec2 from = {p.x - air->center.x, p.y - air->center.y};
    const lofx_vec2 fraction = {from.x / air->radii.x, from.y / air->radii.y};
    const float heat = f_ease(1 - fraction.x * fraction.x - fraction.y * fraction.y);
    if (heat == 0) {
        return p;
    }
    const lofx_vec2 q = {from.x * air->frequency, from.y * air->frequency};
    const float first = sinf(q.y + 0.4f * q.x + air->phases[0]);
    const float second = sinf(0.8f * q.y - 0.7f * q.x + air->phases[1] + first);
    const float sway = air->sway * heat / 2;
    return (lofx_vec2){p.x + sway * (first + second), p.y + sway * first * second};
}

static lofx_rect bounds(const void *uniforms) {
    const haze_uniforms *air = uniforms;
    return (lofx_rect){air->center.x - air->radii.x, air->center.y - air->radii.y, 2 * air->radii.x,
                       2 * air->radii.y};
}

static void shift(void *state, lofx_vec3 offset) {
    haze *own = state;
    own->played.position = position_shifted(own->played.position, offset);
    if (own->desc.anchor == LOFX_ANCHOR_WORLD) {
        own->desc.position = position_shifted(own->desc.position, offset);
    }
}

static void set_environment(void *state, const lofx_environment *environment) {
    ((haze *)state)->up = environment->up;
}

static lofx_instance play(void *state, const lofx_play_desc *how) {
    return lofx_post_instance_start(&((haze *)state)->played, how);
}

static bool control(void *state, lofx_instance id, const lofx_control *change) {
    return lofx_post_instance_control(&((haze *)state)->played, id, change);
}

static const lofx_post_type type;

static void *create(const lofx_host *host, const void *desc) {
    return lofx_chain_append(host->chain, &type, desc);
}

static const lofx_post_type type = {
    .kind = {LOFX_POST_KIND("heat_haze", 1050, haze, "a column of shimmering air"),
             .set_environment = set_environment, .update = update, .shift = shift, .play = play,
             .control = control},
    .role = LOFX_ROLE_WARP,
    .uniforms_size = sizeof(haze_uniforms),
    .get_uniforms = get_uniforms,
    .warp = {.map = map, .bounds = bounds},
    .glsl = lofx_shaders_heat_haze_map_glsl,
    .instructions = 44,
};

const lofx_kind *lofx_heat_haze_kind(void) { return &type.kind; }

lofx_heat_haze_desc *lofx_heat_haze_add(lofx_chain *chain) {
    return lofx_chain_append(chain, &type, NULL);
}
