#include "snow_shadows/motion.h"

#include "core/wide.h"

/* Fractions of a life. */
#define FADE_IN 0.1f
#define FADE_OUT 0.8f

/* A shadow sets out at 1 + SLOWING times its mean speed, and arrives at 1 - SLOWING times. */
#define SLOWING 0.45f

/* Over the cone's radius: the rim that no shadow touches, and the band in which they fade. */
#define RIM 0.02f
#define RIM_FADE 0.22f

enum {
    RANDOM_LIFETIME,
    RANDOM_START,
    RANDOM_START_ANGLE,
    RANDOM_GOAL,
    RANDOM_GOAL_ANGLE,
    RANDOM_RADIUS,
    RANDOM_OPACITY,
    RANDOM_KNOT_SHIFT,
    RANDOM_SURGE,
    RANDOM_WANDER,
};

typedef struct w2 {
    wf x, y;
} w2;

WIDE_INLINE w2 w2_add_scaled(w2 a, w2 b, wf s) {
    return (w2){wf_mul_add(b.x, s, a.x), wf_mul_add(b.y, s, a.y)};
}

WIDE_INLINE wf w2_square(w2 a) { return wf_mul_add(a.x, a.x, wf_mul(a.y, a.y)); }

WIDE_INLINE w2 polar(wf distance, wf turns) {
    return (w2){wf_mul(distance, wf_cos_turns(turns)), wf_mul(distance, wf_sin_turns(turns))};
}

WIDE_INLINE wi next_seed(wi seed, wi index) {
    return wi_hash(wi_add(seed, wi_mul(index, wi_set(LOFX_GOLDEN))));
}

WIDE_INLINE wf random_range(lofx_range range, wi seed, uint32_t what) {
    return wf_random_in(range, seed, random_stream(what));
}

WIDE_INLINE wf random_fraction(wi seed, uint32_t what) {
    return wf_random(seed, random_stream(what));
}

/* A Catmull-Rom spline through the shadow's own random knots, each within 1 of the origin on both
   axes. Knots are hashed as they are needed, so none is stored. */
WIDE_INLINE w2 spline_at(wi seed, wf place) {
    static const float basis[4][4] = {
        {-0.5f, 1, -0.5f, 0}, {1.5f, -2.5f, 0, 1}, {-1.5f, 2, 0.5f, 0}, {0.5f, -0.5f, 0, 0}};
    const lofx_range either_way = {-1, 1};
    const wf piece = wf_floor(place);
    const wf t = wf_sub(place, piece);
    w2 sum = {wf_set(0), wf_set(0)};
    for (uint32_t i = 0; i < 4; i++) {
        const wi knot = next_seed(seed, wi_add(wf_round_to_low_bits(piece), wi_set(i)));
        wf weight = wf_set(basis[i][0]);
        for (int power = 1; power < 4; power++) {
            weight = wf_offset(wf_mul(weight, t), basis[i][power]);
        }
        const w2 point = {random_range(either_way, knot, RANDOM_SURGE),
                          random_range(either_way, knot, RANDOM_WANDER)};
        sum = w2_add_scaled(sum, point, weight);
    }
    return sum;
}

/* A slowing run from far out to the shadow's own goal, and a spline about it that dies away. */
WIDE_INLINE w2 path_at(const lofx_snow_shadows_desc *desc, wi seed, wf age) {
    const w2 start = polar(random_range(desc->start, seed, RANDOM_START),
                           random_fraction(seed, RANDOM_START_ANGLE));
    const w2 goal = polar(wf_scale(wf_root(random_fraction(seed, RANDOM_GOAL)), desc->center),
                          random_fraction(seed, RANDOM_GOAL_ANGLE));
    const w2 outward = {wf_sub(start.x, goal.x), wf_sub(start.y, goal.y)};
    const w2 sideways = {wf_scale(outward.y, -1), outward.x};
    const w2 stray = spline_at(
        seed, wf_add(wf_scale(age, (float)desc->turns), random_fraction(seed, RANDOM_KNOT_SHIFT)));
    const wf left = wf_complement(age);
    const wf along = wf_add(wf_complement(wf_scale(age, SLOWING)), wf_scale(stray.x, desc->surge));
    return w2_add_scaled(w2_add_scaled(goal, outward, wf_mul(along, left)), sideways,
                         wf_mul(wf_scale(stray.y, desc->wander), left));
}

WIDE_INLINE w2 blown(w2 point, disc_point wind_offset) {
    return w2_add_scaled(point, (w2){wf_set(wind_offset.x), wf_set(wind_offset.y)},
                         wf_saturate(wf_complement(w2_square(point))));
}

WIDE_INLINE wf fade_at_rim(w2 point, wf radius) {
    const wf room = wf_sub(wf_set(1 - RIM), wf_add(wf_root(w2_square(point)), radius));
    return wf_ease(wf_scale(room, 1 / RIM_FADE));
}

WIDE_INLINE wf lod_size(const snow_lod *lod, wi slot) {
    const wf before_edge = wf_sub(wf_set(lod->edge), wf_from_int(slot));
    const wf area = wf_saturate(wf_scale(before_edge, lod->growth_rate));
    return wf_scale(wf_root(area), lod->size);
}

static void find(const snow_moment *moment, int first, blob_block *blobs) {
    const lofx_snow_shadows_desc *desc = moment->desc;
    for (int i = 0; i < BLOB_BLOCK; i += WIDE_LANES) {
        const wi slot = wi_count_from((uint32_t)(first + i));
        const wf stagger = wf_scale(wf_from_int(slot), SNOW_STAGGER);
        const wf time = wf_offset(wf_sub(stagger, wf_floor(stagger)), moment->phase);
        const wf ahead = wf_floor(time);
        const wi cycle = wi_add(wi_set(moment->cycle), wf_round_to_low_bits(ahead));
        const wi seed =
            next_seed(next_seed(wi_set(moment->seed), slot), moment->loops ? wi_set(0) : cycle);
        const wf age =
            wf_saturate(wf_mul(wf_scale(wf_sub(time, ahead), desc->lifetime.max),
                               wf_reciprocal(random_range(desc->lifetime, seed, RANDOM_LIFETIME))));

        const w2 point = blown(path_at(desc, seed, age), moment->wind_offset);
        const wf staying = wf_ease(wf_scale(wf_complement(age), 1 / FADE_OUT));
        const wf growth = wf_offset(wf_scale(wf_mul(age, age), desc->growth - 1), 1);
        const wf radius = wf_mul(random_range(desc->radius, seed, RANDOM_RADIUS),
                                 wf_mul(growth, lod_size(&moment->lod, slot)));
        const wf opacity =
            wf_scale(random_range(desc->opacity, seed, RANDOM_OPACITY), moment->lod.opacity);
        const wf shown = wf_mul(wf_mul(wf_ease(wf_scale(age, 1 / FADE_IN)), staying),
                                fade_at_rim(point, radius));
        wf_store(blobs->x + i, point.x);
        wf_store(blobs->y + i, point.y);
        wf_store(blobs->radius + i, radius);
        wf_store(blobs->opacity + i, wf_flush(wf_mul(opacity, shown)));
        wf_store(blobs->age + i, age);
    }
}

const lofx_snow_motion LOFX_WIDE(lofx_snow_kernels) = {find};
