/* A drop is a disc of rings that shows the picture behind it small and upside down, as a real one
   does. Its own colour, which is a glint and any paint, is added to that: in the same draw on the
   shader path, and in a second on the fallback. */
#include "chain/effect.h"
#include "core/random.h"
#include "lens_splash/lens_splash.h"
#include "lofx_shaders.h"

const lofx_program_desc lofx_drop_program = {.name = "lens_splash",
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
    const bool picture_only = pass->brush.source && !pass->shaded;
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

static void add_discs(lofx_pass *pass, const lofx_drop *drops, int count, const lofx_brush *brush) {
    lofx_pass_brush(pass, brush);
    for (int i = 0; i < count; i++) {
        add_disc(pass, &drops[i]);
    }
}

void lofx_glass_draw(const void *look, lofx_pass *pass) {
    const lofx_glass *glass = look;
    lofx_brush picture = {&pass->frame, &pass->screen, .blend = LOFX_BLEND_ALPHA};
    const lofx_brush color = {.target = &pass->screen, .blend = LOFX_BLEND_ADDITIVE};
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
