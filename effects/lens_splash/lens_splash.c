#include "chain/effect.h"
#include "core/random.h"
#include "lofx_shaders.h"

#include <lofx/lens_splash.h>

enum {
    LOFX_GLASS_DROPS = 2 * LOFX_MAX_LENS_DROPS,
    LOFX_DROP_SIDES = 20,
    LOFX_SPLAT_SIDES = 70,
    LOFX_DROP_RINGS = 5,
    LOFX_DROPLETS = 5, /* round each splat */
    LOFX_GLASS_SPLATS = LOFX_MAX_LENS_DROPS / (LOFX_DROPLETS + 1) + 1,
    /* The fallback draws each twice. */
    LOFX_GLASS_VERTICES =
        2 * LOFX_DROP_RINGS *
        (LOFX_GLASS_DROPS * LOFX_DROP_SIDES + LOFX_GLASS_SPLATS * LOFX_SPLAT_SIDES),
};

/* A drop as it shows now. Lengths are picture heights, from the top left. */
typedef struct lofx_drop {
    float x, y, radius;
    float tail;   /* how far it is drawn out upward, in radii */
    float ragged; /* 0 is round, and 1 is a splat */
    float opacity;
    lofx_color color;
    uint32_t seed;
} lofx_drop;

typedef struct lofx_glass {
    int count;
    lofx_drop drops[LOFX_GLASS_DROPS];
} lofx_glass;

/* ---- Drawing the drops ---- */

/* A drop is a disc of rings that shows the picture behind it small and upside down, as a real one
   does. Its own colour, which is a glint and any paint, is added to that: in the same draw on the
   shader path, and in a second on the fallback. */

static const lofx_program_desc drop_program = {.name = "lens_splash",
                                               .vertex = lofx_shaders_lens_splash_drop_vert,
                                               .fragment = lofx_shaders_lens_splash_drop_frag};

/* From the middle to the rim: its radius, how far it looks the other way, its light and opacity. */
typedef struct ring {
    float radius, view, light, alpha;
} ring;

static const ring rings[LOFX_DROP_RINGS] = {
    {0, 0, 1, 1},           {0.4f, 1.1f, 1, 1}, {0.7f, 2.2f, 0.95f, 1}, {0.88f, 3.2f, 0.62f, 0.95f},
    {1.04f, 3.8f, 0.5f, 0},
};

/* The light that a drop catches, as a ring and a direction give it: a spot at the upper left, and
   a crescent opposite. */
static float glint_at(int ring_index, float x, float y) {
    const float toward = -0.6f * x - 0.8f * y;
    const float facing = toward * toward;
    if (ring_index == 1 && toward > 0) {
        return 0.55f * facing * facing * facing * facing;
    }
    return ring_index == 2 && toward < 0 ? 0.22f * facing : 0.03f;
}

/* A few slow waves make a drop uneven, and rounded lobes of unequal length make a splat. */
static float outline_at(const lofx_drop *drop, float angle) {
    const float turn = 2 * LOFX_PI * random_unit(drop->seed, 16);
    const float slow = sinf(2 * angle + turn) + 0.7f * sinf(3 * angle + 5 * turn);
    const float lobe = fabsf(sinf(3.5f * angle + 3 * turn + 0.5f * slow));
    const float length = 0.25f + 0.17f * sinf(4 * angle + 7 * turn);
    return 1 + 0.05f * slow + drop->ragged * (0.04f * slow + length * (f_ease(lobe) - 0.5f));
}

typedef struct side {
    float x, y;         /* a unit direction */
    float out_x, out_y; /* to the rim, in pixels */
} side;

static void find_sides(const lofx_drop *drop, float height, side *sides, int count) {
    for (int i = 0; i < count; i++) {
        const float angle = 2 * LOFX_PI * (float)i / (float)count;
        const float x = cosf(angle);
        const float y = sinf(angle);
        const float reach = drop->radius * height * outline_at(drop, angle);
        const float up = f_max(-y, 0);
        const float drawn_out = drop->tail * up * up * up;
        sides[i] = (side){x, y, x * reach / (1 + 0.3f * drawn_out), (y - 0.7f * drawn_out) * reach};
    }
}

static void join_ring(lofx_pass *pass, int count) {
    const int outer = pass->triangles->vertex_count - count;
    const int inner = outer - count;
    for (int i = 0; i < count; i++) {
        const int next = (i + 1) % count;
        lofx_pass_triangle(pass, inner + i, outer + next, outer + i);
        lofx_pass_triangle(pass, inner + i, inner + next, outer + next);
    }
}

/* z is how much of the picture shows through, which the fallback needs as a grey. */
static lofx_vertex shade(const lofx_pass *pass, const lofx_drop *drop, const ring *at,
                         float glint) {
    const lofx_color paint = drop->color;
    const float through = at->light * (1 - paint.a);
    const float cover = at->light * paint.a;
    const uint8_t alpha = unit_to_byte(at->alpha * drop->opacity);
    const uint8_t grey = unit_to_byte(through);
    const lofx_rgba8 own = {unit_to_byte(glint + cover * paint.r),
                            unit_to_byte(glint + cover * paint.g),
                            unit_to_byte(glint + cover * paint.b), alpha};
    const bool picture_only = pass->call.source && !pass->shaded;
    return (lofx_vertex){{.z = through},
                         picture_only ? (lofx_rgba8){grey, grey, grey, alpha} : own};
}

static void add_disc(lofx_pass *pass, const lofx_drop *drop) {
    const float height = pass->screen.height;
    const float x = drop->x * height;
    const float y = drop->y * height;
    const float bend = drop->radius * height * (1 - 0.8f * drop->color.a);
    const int count = drop->ragged < 1 ? LOFX_DROP_SIDES : LOFX_SPLAT_SIDES;
    side sides[LOFX_SPLAT_SIDES];
    find_sides(drop, height, sides, count);
    for (int r = 0; r < LOFX_DROP_RINGS; r++) {
        const ring *at = &rings[r];
        for (const side *s = sides; s < sides + count; s++) {
            const float glint = glint_at(r, s->x, s->y) * (1 - 0.85f * drop->ragged);
            lofx_vertex vertex = shade(pass, drop, at, glint);
            vertex.position.x = x + s->out_x * at->radius;
            vertex.position.y = y + s->out_y * at->radius;
            lofx_pass_vertex(pass, vertex, x - s->x * bend * at->view, y - s->y * bend * at->view);
        }
        if (r > 0) {
            join_ring(pass, count);
        }
    }
}

static bool may_overlap(const lofx_drop *a, const lofx_drop *b) {
    const float reach = 1.4f * (a->radius + b->radius);
    return fabsf(a->x - b->x) < reach &&
           fabsf(a->y - b->y) < reach + a->tail * a->radius + b->tail * b->radius;
}

/* How many drops, from the first, lie clear of each other, and so can share the fallback's two
   draws. */
static int count_apart(const lofx_drop *drops, int count) {
    for (int i = 1; i < count; i++) {
        for (int k = 0; k < i; k++) {
            if (may_overlap(&drops[i], &drops[k])) {
                return i;
            }
        }
    }
    return count;
}

static void add_discs(lofx_pass *pass, const lofx_drop *drops, int count,
                      const lofx_draw_call *call) {
    lofx_pass_draw_call(pass, call);
    for (int i = 0; i < count; i++) {
        add_disc(pass, &drops[i]);
    }
}

static void draw(const void *uniforms, lofx_pass *pass) {
    const lofx_glass *glass = uniforms;
    lofx_draw_call picture = {&pass->frame, &pass->screen, .blend = LOFX_BLEND_ALPHA};
    const lofx_draw_call color = {.target = &pass->screen, .blend = LOFX_BLEND_ADDITIVE};
    lofx_pass_capture(pass);
    if (pass->shaded) {
        picture.program = pass->programs[0];
        add_discs(pass, glass->drops, glass->count, &picture);
        return;
    }
    for (int first = 0, count = 0; first < glass->count; first += count) {
        count = count_apart(glass->drops + first, glass->count - first);
        add_discs(pass, glass->drops + first, count, &picture);
        add_discs(pass, glass->drops + first, count, &color);
    }
}

/* ---- The effect ---- */

/* Where the drops are. Each follows from its seed and its age alone. */

#define LOFX_OWNER lofx_lens_splash_desc
static const lofx_param rows[] = {
    LOFX_NUMBERS(FLOAT, strength, 0, 1, "The opacity of everything on the lens", 1),
    LOFX_NUMBERS(INT, drops, 0, LOFX_MAX_LENS_DROPS, "The number of raindrops on the lens at once",
                 16),
    LOFX_NUMBERS(FLOAT, size, 0.001f, 0.2f,
                 "A raindrop's mean radius, as a fraction of the screen's height", 0.028f),
    LOFX_NUMBERS(FLOAT, lifetime, 0.05f, 3600, "The seconds that a drop or a splat lasts", 4),
    LOFX_NUMBERS(FLOAT, run, 0, 2,
                 "How far the heaviest drops slide, as a fraction of the screen's height", 0.3f),
    LOFX_NUMBERS(INT, seed, 0, 1e7f, "The same seed gives the same drops", 0),
};
static const lofx_param_table table = LOFX_TABLE(rows);

/* Each of a seed's random numbers has one use. */
enum { PICK_X, PICK_Y, PICK_SIZE, PICK_WEIGHT, PICK_PHASE };

typedef struct splat {
    float across;   /* where the hit landed, as a fraction of the width */
    lofx_drop drop; /* at birth, with x measured from there */
    float left;     /* the fraction of its life; above 1 until it lands */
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

static bool get_uniforms(const void *state, const lofx_camera *camera, void *uniforms) {
    const splash *wet = state;
    lofx_glass *glass = uniforms;
    for (int i = 0; i < wet->desc.drops; i++) {
        add_raindrop(glass, wet, (uint32_t)i, camera_aspect(camera));
    }
    for (uint32_t i = 0; i < LOFX_MAX_LENS_DROPS; i++) {
        const splat *thrown = &wet->splats[(wet->splats_thrown + i) % LOFX_MAX_LENS_DROPS];
        if (thrown->left > 0 && thrown->left <= 1) {
            lofx_drop drop = thrown->drop;
            drop.x += thrown->across * camera_aspect(camera);
            add_drop(glass, &wet->desc, drop, 1 - thrown->left);
        }
    }
    return glass->count > 0 && wet->desc.strength > 0;
}

/* It lands after `wait` lifetimes. */
static void throw_splat(splash *wet, float x, float y, float radius, lofx_color color, float wait) {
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
        wet->splats[wet->splats_thrown++ % LOFX_MAX_LENS_DROPS] = (splat){x, drop, 1 + wait};
    }
}

/* A splat stays on the glass wherever the camera turns, so the place in the world is not used. */
static lofx_instance play(void *state, const lofx_play_desc *how) {
    splash *wet = state;
    const uint32_t seed =
        how->seed ? how->seed : hash_pair((uint32_t)wet->desc.seed + 1, wet->splats_thrown);
    const float radius = f_min(2.5f * wet->desc.size * fabsf(how->scale), 1);
    lofx_color color = how->tint;
    color.a = color.r >= 1 && color.g >= 1 && color.b >= 1 ? 0 : color.a;
    if (radius > 0) {
        throw_splat(wet, f_mix(0.15f, 0.85f, random_unit(seed, PICK_X)),
                    f_mix(0.15f, 0.7f, random_unit(seed, PICK_Y)), radius, color,
                    f_max(how->delay, 0) / wet->desc.lifetime);
    }
    return (lofx_instance){0};
}

static const lofx_post_type type;

static void *create(const lofx_host *host, const void *desc) {
    return lofx_chain_append(host->chain, &type, desc);
}

static const lofx_post_type type = {
    .kind = {LOFX_POST_KIND("lens_splash", 1060, splash,
                            "raindrops and splats on the camera's lens"),
             .update = update, .play = play},
    .uniforms_size = sizeof(lofx_glass),
    .get_uniforms = get_uniforms,
    .draw = draw,
    .needs = {.capture = true,
              .reads_half_size = true,
              .commands = 1 + 2 * LOFX_GLASS_DROPS,
              .vertices = LOFX_GLASS_VERTICES,
              .programs = {&drop_program}},
};

const lofx_kind *lofx_lens_splash_kind(void) { return &type.kind; }

lofx_lens_splash_desc *lofx_lens_splash_add(lofx_chain *chain) {
    return lofx_chain_append(chain, &type, NULL);
}

void lofx_lens_splash_hit(lofx_chain *chain, float x, float y, float radius, lofx_color color) {
    splash *wet = lofx_chain_find(chain, &type);
    if (!wet) {
        lofx_mistake(lofx_chain_get_context(chain), __func__,
                     "the chain has no lens_splash to hit; add one first");
    } else if (!v3_is_sane(v3(x, y, radius)) || radius <= 0 ||
               !isfinite(color.r + color.g + color.b + color.a)) {
        lofx_mistake(lofx_chain_get_context(chain), __func__,
                     "the radius is not above 0, or a number is not finite");
    } else {
        throw_splat(wet, x, y, radius, color, 0);
    }
}
