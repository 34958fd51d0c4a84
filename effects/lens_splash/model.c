/* Where the drops are. Each follows from its seed and its age alone. */
#include "chain/effect.h"
#include "core/random.h"
#include "lens_splash/lens_splash.h"

#define LOFX_OWNER lofx_lens_splash_desc
static const lofx_param rows[] = {
    LOFX_NUMBERS(FLOAT, strength, 0, 1, "The opacity of everything on the glass", 1),
    LOFX_NUMBERS(INT, drops, 0, LOFX_MAX_LENS_DROPS, "Raindrops on the glass at once", 16),
    LOFX_NUMBERS(FLOAT, size, 0.001f, 0.2f, "A raindrop's mean radius, in heights", 0.028f),
    LOFX_NUMBERS(FLOAT, lifetime, 0.05f, 3600, "The seconds that a drop or a splat lasts", 4),
    LOFX_NUMBERS(FLOAT, run, 0, 2, "How far the heaviest slide, in heights", 0.3f),
    LOFX_NUMBERS(INT, seed, 0, 1e7f, "The same seed gives the same drops", 0),
};
static const lofx_param_table table = LOFX_TABLE(rows);

/* Each of a seed's random numbers has one use. */
enum { PICK_X, PICK_Y, PICK_SIZE, PICK_WEIGHT, PICK_PHASE };

typedef struct splat {
    float across;   /* where the hit landed, as a share of the width */
    lofx_drop drop; /* at birth, with x measured from there */
    float left;     /* the share of its life */
} splat;

typedef struct splash {
    lofx_lens_splash_desc desc;
    double lives; /* the time gone, in lifetimes */
    splat splats[LOFX_MAX_LENS_DROPS];
    uint32_t splats_thrown;
} splash;

static void update(void *state, float dt) {
    splash *wet = state;
    const float step = f_clamp(dt / wet->desc.lifetime, 0, 1);
    wet->lives += step;
    for (int i = 0; i < LOFX_MAX_LENS_DROPS; i++) {
        wet->splats[i].left = f_max(wet->splats[i].left - step, 0);
    }
}

/* A drop swells as it lands, clings, slides away if it is heavy, and dries. Paint is slower. */
static void add_drop(lofx_glass *glass, const lofx_lens_splash_desc *desc, lofx_drop drop,
                     float age) {
    const float weight = random_unit(drop.seed, PICK_WEIGHT);
    const float slid = desc->run * weight * weight * (1 - 0.7f * drop.color.a) * age * age;
    drop.y += slid;
    drop.tail = f_min(slid / drop.radius, 1.5f);
    drop.radius *= (0.6f + 0.4f * f_ease(age * desc->lifetime / 0.08f)) * (1 - 0.25f * age);
    drop.opacity = desc->strength * f_ease((1 - age) / 0.35f);
    glass->drops[glass->count++] = drop;
}

/* Each of the rain's slots holds one drop after another, out of step with the other slots. */
static void add_raindrop(lofx_glass *glass, const splash *wet, uint32_t slot, float aspect) {
    const uint32_t own = hash_pair((uint32_t)wet->desc.seed, slot);
    const double lives = wet->lives + random_unit(own, PICK_PHASE);
    const uint32_t seed = hash_pair(own, (uint32_t)(uint64_t)lives);
    const float size = random_unit(seed, PICK_SIZE);
    const lofx_drop drop = {.x = aspect * random_unit(seed, PICK_X),
                            .y = 0.95f * random_unit(seed, PICK_Y),
                            .radius = wet->desc.size * (0.55f + 1.35f * size * size),
                            .seed = seed};
    add_drop(glass, &wet->desc, drop, (float)(lives - floor(lives)));
}

static bool look_at(const void *state, const lofx_camera *camera, void *look) {
    const splash *wet = state;
    lofx_glass *glass = look;
    for (int i = 0; i < wet->desc.drops; i++) {
        add_raindrop(glass, wet, (uint32_t)i, camera_aspect(camera));
    }
    for (uint32_t i = 0; i < LOFX_MAX_LENS_DROPS; i++) {
        const splat *thrown = &wet->splats[(wet->splats_thrown + i) % LOFX_MAX_LENS_DROPS];
        if (thrown->left > 0) {
            lofx_drop drop = thrown->drop;
            drop.x += thrown->across * camera_aspect(camera);
            add_drop(glass, &wet->desc, drop, 1 - thrown->left);
        }
    }
    return glass->count > 0 && wet->desc.strength > 0;
}

const lofx_post_type lofx_lens_splash_type = {
    .about = {"lens_splash", "drops and splats on the camera's glass", &table},
    .state_size = sizeof(splash),
    .look_size = sizeof(lofx_glass),
    .update = update,
    .look = look_at,
    .draw = lofx_glass_draw,
    .needs = {.capture = true,
              .glances = true,
              .commands = 1 + 2 * LOFX_GLASS_DROPS,
              .vertices = LOFX_GLASS_VERTICES,
              .programs = {&lofx_drop_program}},
};

lofx_lens_splash_desc *lofx_lens_splash_add(lofx_chain *chain) {
    return lofx_chain_append(chain, &lofx_lens_splash_type);
}

void lofx_lens_splash_hit(lofx_chain *chain, float x, float y, float radius, lofx_color color) {
    splash *wet = lofx_chain_find(chain, &lofx_lens_splash_type);
    if (!wet || !v3_is_sane(v3(x, y, radius)) || radius <= 0) {
        return;
    }
    color.a = f_clamp(color.a, 0, 1);
    for (int i = 0; i <= LOFX_DROPLETS; i++) {
        const uint32_t seed = hash_pair(~(uint32_t)wet->desc.seed, wet->splats_thrown);
        lofx_drop drop = {.y = y, .radius = radius, .ragged = 1, .color = color, .seed = seed};
        if (i > 0) {
            const lofx_vec3 away = v3_unit_or(
                v3(random_unit(seed, PICK_X) - 0.5f, random_unit(seed, PICK_Y) - 0.5f, 0),
                v3(1, 0, 0));
            const float size = random_unit(seed, PICK_SIZE);
            drop.x = away.x * radius * (2.6f - 1.2f * size);
            drop.y += away.y * radius * (2.6f - 1.2f * size);
            drop.radius *= 0.1f + 0.2f * size;
            drop.ragged = 0.2f;
        }
        wet->splats[wet->splats_thrown++ % LOFX_MAX_LENS_DROPS] = (splat){x, drop, 1};
    }
}
