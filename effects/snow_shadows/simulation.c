/* The lamps, the wind and the clock, and where they put each shadow. */
#include "snow_shadows/model.h"

#include "core/mistakes.h"
#include "core/random.h"
#include "core/wide.h"
#include "snow_shadows/drape.h"

/* ---- Fewer and bolder shadows at a lower quality ---- */

#define FEWEST 8.0f
#define LEAST_FRACTION 0.25f
#define BAND_FRACTION 0.125f /* of the slots, that are part grown */

snow_lod lofx_snow_lod(const lofx_snow_shadows_desc *desc, float quality) {
    const float all = (float)desc->count;
    if (quality == 1 || all <= FEWEST) {
        return (snow_lod){desc->count, all, 1, 1, 1};
    }
    const float band = f_max(all * BAND_FRACTION, 1);
    const float edge = f_mix(f_max(all * LEAST_FRACTION, FEWEST) + band / 2, all + band, quality);
    const float beyond = f_max(edge - all, 0);
    const float kept = edge - band / 2 - beyond * beyond / (2 * band);

    /* Opacity costs no fill, so in the buffer it takes up to half of the load. Sprites only grow:
       more opaque ones would sooner take more than the lamp's light where they overlap. */
    const float load = all / kept;
    const float opacity = desc->method == LOFX_SNOW_SHADOWS_BUFFER
                              ? f_min(sqrtf(load), 1 / f_max(desc->opacity.max, 1e-3f))
                              : 1;
    return (snow_lod){.count = i_min((int)ceilf(edge), desc->count),
                      .edge = edge,
                      .growth_rate = 1 / band,
                      .size = sqrtf(load / opacity),
                      .opacity = opacity};
}

/* ---- Lamps, wind and time ---- */

/* Under a half, or wind would fold the disc over itself. */
#define MOST_WIND_OFFSET 0.35f
#define WIND_LAG 0.4f /* seconds */
#define FARTHEST                                                                                   \
    10 /* reaches, where 1% of the light is left: rays end there if there is no level */
#define QUALITY_SPEED 0.4f /* a second */

static bool same_cone(const lofx_spot *a, const lofx_spot *b) {
    return v3_equal(a->position, b->position) && v3_equal(a->axis, b->axis) &&
           a->rim_tangent == b->rim_tangent && a->reach == b->reach;
}

/* A change to one lamp changes the contribution of every lamp that lights the same ground. */
static void dirty_overlapping(lofx_snow_shadows *shadows, snow_pool *changed) {
    changed->dirty = true;
    for (snow_pool *pool = shadows->pools; pool < shadows->pools + shadows->pool_count; pool++) {
        pool->dirty = pool->dirty || boxes_meet(&pool->bounds, &changed->bounds);
    }
}

static void raycast_again(lofx_snow_shadows *shadows, snow_pool *pool) {
    dirty_overlapping(shadows, pool);
    const lofx_snow_shadows_desc *desc = &shadows->desc;
    const lofx_range span = {desc->clearance,
                             (pool->drape ? desc->range : FARTHEST) * pool->spot.reach};
    if (!pool->drape) {
        lofx_snow_pool_raycast(pool, &shadows->terrain, span);
    } else if (!lofx_snow_drape_trace(pool, &shadows->terrain, span, &shadows->tracer)) {
        lofx_mistake(shadows->ctx, "snow_shadows",
                     "a lamp reaches too many triangles, so its shadows fit them coarsely; raise "
                     "max_vertices, lower range, or simplify the level");
    }
    dirty_overlapping(shadows, pool);
}

void lofx_snow_relight(lofx_snow_shadows *shadows) {
    for (snow_pool *pool = shadows->pools; pool < shadows->pools + shadows->pool_count; pool++) {
        if (pool->dirty) {
            lofx_snow_pool_light(pool, shadows->pools, shadows->pool_count, &shadows->ambient);
        }
    }
}

static void set_lamp(lofx_snow_shadows *shadows, snow_pool *pool, const lofx_lamp *lamp) {
    const lofx_spot before = pool->spot;
    pool->spot = lofx_spot_from(lamp);
    if (!same_cone(&before, &pool->spot)) {
        raycast_again(shadows, pool);
    } else if (!v3_equal(before.color, pool->spot.color) ||
               before.edge_rate != pool->spot.edge_rate ||
               before.rim_cosine != pool->spot.rim_cosine) {
        dirty_overlapping(shadows, pool);
    }
}

bool lofx_snow_follow_desc(lofx_snow_shadows *shadows) {
    const lofx_snow_shadows_desc *desc = &shadows->desc;
    lofx_sky_light light = desc->light;
    light.up = v3_has_direction(light.up) ? light.up : desc->up;
    const lofx_ambient ambient = lofx_ambient_from(&light);
    for (int i = 0; i < shadows->pool_count && !lofx_ambients_equal(&ambient, &shadows->ambient);
         i++) {
        shadows->pools[i].dirty = true;
    }
    shadows->ambient = ambient;

    const lofx_terrain old = shadows->terrain;
    shadows->terrain = (lofx_terrain){v3_unit_or(desc->up, v3(0, 1, 0)),
                                      desc->ground_height,
                                      desc->lift,
                                      desc->ground,
                                      old.level,
                                      old.is_from_top,
                                      false};
    return !terrains_equal(&old, &shadows->terrain);
}

void lofx_snow_set_lamps(lofx_snow_shadows *shadows, const lofx_lamp *lamps, int count) {
    for (int i = count; i < shadows->pool_count; i++) {
        dirty_overlapping(shadows, &shadows->pools[i]);
    }
    for (int i = shadows->pool_count; i < count; i++) {
        shadows->pools[i].spot = (lofx_spot){0}; /* like no lamp, so the new one is raycast */
    }
    shadows->pool_count = count;
    shadows->has_had_light = true;
    for (int i = 0; i < count; i++) {
        set_lamp(shadows, &shadows->pools[i], &lamps[i]);
    }
    lofx_snow_relight(shadows);
}

lofx_result lofx_snow_shadows_set_light(lofx_snow_shadows *shadows, const lofx_sky_light *sky,
                                        const lofx_lamp *lamps, int count) {
    if (lofx_light_check(shadows->ctx, sky, lamps, count, shadows->desc.max_lamps) != LOFX_OK) {
        return LOFX_ERROR_INVALID;
    }
    shadows->desc.light = sky ? *sky : (lofx_sky_light){0};
    lofx_snow_follow_desc(shadows);
    lofx_snow_set_lamps(shadows, lamps, count);
    return LOFX_OK;
}

void lofx_snow_shadows_ground_changed(lofx_snow_shadows *shadows) {
    for (int i = 0; i < shadows->pool_count; i++) {
        raycast_again(shadows, &shadows->pools[i]);
    }
    lofx_snow_relight(shadows);
}

static void follow_bodies(lofx_snow_shadows *shadows, snow_pool *pool) {
    const bool had_bodies = pool->drape->has_bodies;
    if (!lofx_snow_drape_add_bodies(pool, &shadows->terrain, &shadows->tracer)) {
        raycast_again(shadows, pool);
        lofx_snow_relight(shadows);
    } else if (had_bodies || pool->drape->has_bodies) {
        lofx_snow_pool_light_bodies(pool, shadows->pools, shadows->pool_count, &shadows->ambient);
    }
}

void lofx_snow_follow_level(lofx_snow_shadows *shadows) {
    const lofx_level *level = shadows->terrain.level;
    for (int i = 0; level && i < shadows->pool_count; i++) {
        snow_pool *pool = &shadows->pools[i];
        if (lofx_beam_is_stale(&pool->drape->cache, level)) {
            raycast_again(shadows, pool);
        }
    }
    lofx_snow_relight(shadows);
    for (int i = 0; level && i < shadows->pool_count; i++) {
        if (lofx_beam_bodies_moved(&shadows->pools[i].drape->cache, level)) {
            follow_bodies(shadows, &shadows->pools[i]);
        }
    }
}

void lofx_snow_shadows_set_wind(lofx_snow_shadows *shadows, lofx_vec3 wind) {
    if (v3_is_sane(wind)) {
        shadows->wind = wind;
    } else {
        lofx_mistake(shadows->ctx, __func__, "the wind is not finite, or is beyond 1e9");
    }
}

void lofx_snow_shadows_shift(lofx_snow_shadows *shadows, lofx_vec3 offset) {
    lofx_terrain *terrain = &shadows->terrain;
    const float rise = v3_dot(offset, terrain->up);
    if (check_shift(shadows->ctx, __func__, v3(0, 0, 0), offset) &&
        check_shift(shadows->ctx, __func__, v3(terrain->ground_height, 0, 0), v3(rise, 0, 0))) {
        terrain->ground_height += rise;
        shadows->desc.ground_height = terrain->ground_height;
        for (int i = 0; i < shadows->pool_count; i++) {
            lofx_snow_pool_shift(&shadows->pools[i], offset);
        }
    }
}

void lofx_snow_shadows_update(lofx_snow_shadows *shadows, float dt) {
    if (check_dt(shadows->ctx, __func__, dt) && dt <= LOFX_FAR) {
        shadows->seconds += (double)f_min(dt, 1);
        shadows->cycles += (double)dt / (double)shadows->desc.lifetime.max;
        shadows->smoothed_wind =
            v3_flush(v3_mix(shadows->smoothed_wind, shadows->wind, dt / (dt + WIND_LAG)));
        shadows->quality = f_clamp(shadows->ctx->quality, shadows->quality - QUALITY_SPEED * dt,
                                   shadows->quality + QUALITY_SPEED * dt);
    }
}

/* Where the wind carries the middle of the disc. A gale only nears the limit. */
static disc_point wind_offset_of(const lofx_snow_shadows *shadows, const snow_pool *pool) {
    const lofx_vec3 up = shadows->terrain.up;
    const lofx_vec3 level =
        v3_add_scaled(shadows->smoothed_wind, up, -v3_dot(shadows->smoothed_wind, up));
    const float x = v3_dot(level, pool->across) * shadows->desc.drift;
    const float y = v3_dot(level, pool->along) * shadows->desc.drift;
    const float radius = f_max(pool->radius, 1e-6f);
    const float scale =
        1 / sqrtf(radius * radius + (x * x + y * y) / (MOST_WIND_OFFSET * MOST_WIND_OFFSET));
    return (disc_point){f_flush(x * scale), f_flush(y * scale)};
}

snow_moment lofx_snow_moment(const lofx_snow_shadows *shadows, int lamp) {
    const lofx_snow_shadows_desc *desc = &shadows->desc;
    /* Baked lamps all play one loop, each from its own point in it. */
    const bool loops = desc->method == LOFX_SNOW_SHADOWS_BAKED;
    const double cycles = shadows->cycles + 0.618034 * lamp;
    return (snow_moment){.desc = desc,
                         .seed = hash_pair(desc->seed, loops ? 0 : (uint32_t)lamp),
                         .cycle = (uint32_t)fmod(cycles, 0x1p32),
                         .phase = (float)(cycles - floor(cycles)),
                         .loops = loops,
                         .wind_offset = wind_offset_of(shadows, &shadows->pools[lamp]),
                         .lod = lofx_snow_lod(desc, loops ? 1 : shadows->quality)};
}

/* ---- Shadows and their paths, for a tool to draw ---- */

static lofx_vec3 on_ground(const lofx_snow_shadows *shadows, int lamp, float x, float y) {
    const lofx_vec3 lifted = pool_sample(&shadows->pools[lamp], x, y).point;
    return v3_add_scaled(lifted, shadows->terrain.up, -shadows->desc.lift);
}

int lofx_snow_shadows_inspect(const lofx_snow_shadows *shadows, int lamp, lofx_snow_shadow *out,
                              int room) {
    if (lamp < 0 || lamp >= shadows->pool_count) {
        return 0;
    }
    const lofx_snow_shadows_desc *desc = &shadows->desc;
    const snow_moment moment = lofx_snow_moment(shadows, lamp);
    const int count = i_max(i_min(desc->count, room), 0);
    blob_block blobs;
    for (int slot = 0; slot < count; slot++) {
        const int i = slot % BLOB_BLOCK;
        if (i == 0) {
            shadows->motion->find(&moment, slot, &blobs);
        }
        out[slot] = (lofx_snow_shadow){on_ground(shadows, lamp, blobs.x[i], blobs.y[i]),
                                       blobs.radius[i], blobs.opacity[i], blobs.age[i]};
    }
    return count;
}

static bool can_trace(const lofx_snow_shadows *shadows, int lamp, int count) {
    return lamp >= 0 && lamp < shadows->pool_count && count >= 2;
}

bool lofx_snow_shadows_trace(const lofx_snow_shadows *shadows, int lamp, int slot,
                             lofx_vec3 *points, int count) {
    const lofx_snow_shadows_desc *desc = &shadows->desc;
    if (!can_trace(shadows, lamp, count) || slot < 0 || slot >= desc->count) {
        return false;
    }
    snow_moment moment = lofx_snow_moment(shadows, lamp);
    const float stagger = fmodf((float)slot * SNOW_STAGGER, 1);
    const float birth = floorf(stagger + moment.phase) - stagger;

    /* Its age at a moment when every shadow still lives gives its lifetime, in cycles. */
    const float early = desc->lifetime.min / desc->lifetime.max / 2;
    blob_block blobs;
    moment.phase = birth + early;
    shadows->motion->find(&moment, slot, &blobs);
    const float lifetime = early / f_max(blobs.age[0], 1e-6f);

    for (int i = 0; i < count; i++) {
        /* Rounding must not carry either end into another shadow's cycle. */
        moment.phase = birth + f_clamp(lifetime * (float)i / (float)(count - 1), 1e-5f, 1 - 1e-5f);
        shadows->motion->find(&moment, slot, &blobs);
        points[i] = on_ground(shadows, lamp, blobs.x[0], blobs.y[0]);
    }
    return true;
}

bool lofx_snow_shadows_trace_center(const lofx_snow_shadows *shadows, int lamp, lofx_vec3 *points,
                                    int count) {
    if (!can_trace(shadows, lamp, count)) {
        return false;
    }
    const float radius = shadows->desc.center;
    const disc_point wind_offset = lofx_snow_moment(shadows, lamp).wind_offset;
    const float blown = 1 - radius * radius;
    for (int i = 0; i < count; i++) {
        const float turns = (float)i / (float)(count - 1);
        points[i] = on_ground(shadows, lamp, radius * wf_cos_turns(turns) + wind_offset.x * blown,
                              radius * wf_sin_turns(turns) + wind_offset.y * blown);
    }
    return true;
}
