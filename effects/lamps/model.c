/* The lamps' parameters and state, and keeping their pools up to date. */
#include "lamps/model.h"

#include "core/mistakes.h"
#include "core/params.h"
#include "core/snapshot.h"
#include "lofx_shaders.h"

/* ---- Parameters ---- */

#define LOFX_OWNER lofx_sky_light
static const lofx_param light_rows[] = {
    LOFX_NUMBERS(COLOR, sky, 0, 1000, "The light on surfaces that face up", 1, 1, 1, 1),
    LOFX_NUMBERS(COLOR, ground, 0, 1000, "The light on surfaces that face down", 1, 1, 1, 1),
    LOFX_NUMBERS(VEC3, up, -LOFX_FAR, LOFX_FAR,
                 "The direction toward the sky. Zero uses the world's up axis", 0),
};
static const lofx_param_table light_table = LOFX_TABLE(light_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_lamp_flash
static const lofx_param flash_rows[] = {
    LOFX_NUMBERS(COLOR, color, 0, 1000, "The flash's initial colour, which can exceed 1", 3, 2, 1,
                 1),
    LOFX_NUMBERS(FLOAT, reach, 1e-3f, 1e6f, "The distance at which the light has fallen to half",
                 1.5f),
    LOFX_NUMBERS(FLOAT, seconds, 0.001f, 60, "The seconds that the flash takes to fade out", 0.25f),
    LOFX_NUMBERS(FLOAT, height, 0, 1e6f, "The light's height above the position where it is played",
                 0.5f),
    LOFX_NUMBERS(BOOL, shadows, 0, 1,
                 "Makes the level block the flash. That makes it far slower to start", 0),
};
static const lofx_param_table flash_table = LOFX_TABLE(flash_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_lamps_desc
static const lofx_param rows[] = {
    LOFX_NUMBERS(FLOAT, pool, 0, 10, "The strength of the light on surfaces", 1),
    LOFX_NUMBERS(FLOAT, cone, 0, 10, "The strength of a spotlight's visible cone in the air", 1),
    LOFX_NUMBERS(FLOAT, halo, 0, 10, "The strength of the halo around a bulb", 1),
    LOFX_NUMBERS(FLOAT, halo_size, 0.01f, 2, "The halo's radius, as a multiple of the lamp's reach",
                 0.375f),
    LOFX_NUMBERS(FLOAT, range, 0.5f, 10,
                 "The distance at which the light ends, as a multiple of the lamp's reach", 4),
    LOFX_NUMBERS(FLOAT, clearance, 0, 1000, "Geometry this close to a bulb casts no shadow", 0),
    LOFX_GROUP(light, light_table, "The ambient light that the game draws its level with"),
    LOFX_NUMBERS(INT, passes, 0, MOST_PASSES,
                 "The most blend passes. Each can double the brightness, and any further light is "
                 "drawn additively",
                 3),
    LOFX_NUMBERS(COLOR, albedo, 0, 1,
                 "A typical surface colour, for the light that is drawn additively", 0.6f, 0.6f,
                 0.6f, 1),
    LOFX_GROUP(flash, flash_table, "The flash of light that playing this effect starts"),
    LOFX_FIXED(INT, max_lamps, 0, 256, "The most lamps that it can draw", LOFX_MAX_WORLD_LAMPS),
    LOFX_FIXED(INT, max_flashes, 0, 32, "The most flashes at once", 4),
    LOFX_FIXED(INT, max_vertices, 1024, 65535, "The most vertices in one pool of light", 4096),
    LOFX_NUMBERS(VEC3, up, -LOFX_FAR, LOFX_FAR, "The world's up axis", 0, 1, 0),
    LOFX_NUMBERS(FLOAT, ground_height, -LOFX_FAR, LOFX_FAR,
                 "The height of the ground, if there is no level or ground callback", 0),
    LOFX_NUMBERS(FLOAT, lift, 0, 1000,
                 "How far a pool is raised above a surface that was found by ray casts", 0.015f),
};
const lofx_param_table lofx_lamps_table = LOFX_TABLE(rows);

const lofx_param_table *lofx_lamps_params(void) { return &lofx_lamps_table; }

lofx_lamps_desc lofx_lamps_defaults(void) {
    lofx_lamps_desc desc;
    lofx_params_reset(&lofx_lamps_table, &desc);
    desc.layers = 1;
    return desc;
}

/* `old` is what it would replace, or itself. */
static lofx_result check_desc(lofx_context *ctx, const lofx_lamps_desc *old,
                              const lofx_lamps_desc *desc) {
    if (lofx_params_check_change(ctx, &lofx_lamps_table, old, desc, "lamps") != LOFX_OK) {
        return LOFX_ERROR_INVALID;
    }
    return v3_has_direction(desc->up)
               ? LOFX_OK
               : lofx_fail(ctx, LOFX_ERROR_INVALID, "lamps.up: it must not be zero");
}

/* ---- Keeping the pools up to date ---- */

static pool_setting setting_of(const lofx_lamps *lamps, const lofx_level *level) {
    const lofx_lamps_desc *desc = &lamps->desc;
    lofx_sky_light light = desc->light;
    light.up = v3_has_direction(light.up) ? light.up : desc->up;
    return (pool_setting){.terrain = {v3_unit_or(desc->up, v3(0, 1, 0)), desc->ground_height,
                                      desc->lift, desc->ground, level, lamps->is_from_top, false},
                          .ambient = lofx_ambient_from(&light),
                          .strength = desc->pool,
                          .range = desc->range,
                          .clearance = desc->clearance,
                          .columns = BEAM_COLUMNS - 8 * (int)(2.5f - 2 * lamps->ctx->quality),
                          .flashes_cast_shadows = desc->flash.shadows};
}

static void follow_desc(lofx_lamps *lamps, const lofx_level *level) {
    const pool_setting old = lamps->setting;
    const pool_setting now = lamps->setting = setting_of(lamps, level);
    for (lamp_pool *pool = lamps->pools; pool < lamps->pools + lamps->pool_count; pool++) {
        pool->needs_tracing |=
            !terrains_equal(&old.terrain, &now.terrain) || old.range != now.range ||
            old.clearance != now.clearance || old.columns != now.columns ||
            (old.flashes_cast_shadows != now.flashes_cast_shadows && pool->source.seconds > 0);
        pool->needs_lighting |=
            !lofx_ambients_equal(&old.ambient, &now.ambient) || old.strength != now.strength;
    }
}

static bool same_shape(const lofx_lamp *a, const lofx_lamp *b) {
    return v3_equal(a->position, b->position) && v3_equal(a->direction, b->direction) &&
           a->angle == b->angle && a->softness == b->softness && a->reach == b->reach &&
           a->point == b->point;
}

static void set_source(lamp_pool *pool, lamp_source source) {
    const lofx_spot old = pool->spot;
    pool->needs_tracing |=
        source.is_on != pool->source.is_on || !same_shape(&source.lamp, &pool->source.lamp);
    pool->source = source;
    pool->spot = source.is_on ? lofx_spot_from(&source.lamp) : old;
    pool->needs_lighting |=
        !v3_equal(old.color, pool->spot.color) || (old.flicker > 0) != (pool->spot.flicker > 0);
}

static void trace(lofx_lamps *lamps, int index) {
    if (!lofx_lamp_pool_trace(&lamps->pools[index], &lamps->setting, &lamps->scratch)) {
        lofx_mistake(lamps->ctx, "lamps",
                     "a lamp reaches too many triangles, so its pool is coarse; raise "
                     "max_vertices, lower range, or simplify the level");
    }
    lofx_lamp_pool_light(lamps->pools, index, &lamps->setting, &lamps->scratch);
}

/* True if its fixed part has changed, which the later pools must allow for. */
static bool refresh_pool(lofx_lamps *lamps, int index) {
    const pool_setting *setting = &lamps->setting;
    lamp_pool *pool = &lamps->pools[index];
    if (!pool->source.is_on) {
        return pool->needs_tracing;
    }
    const bool is_stale =
        pool->needs_tracing || lofx_beam_is_stale(&pool->cache, setting->terrain.level);
    if (is_stale) {
        trace(lamps, index);
    } else if (pool->needs_lighting || pool->follows_change) {
        lofx_lamp_pool_light(lamps->pools, index, setting, &lamps->scratch);
    }
    if (lofx_beam_bodies_moved(&pool->cache, setting->terrain.level) &&
        !lofx_lamp_pool_add_bodies(lamps->pools, index, setting, &lamps->scratch)) {
        trace(lamps, index);
        return true;
    }
    return is_stale || pool->needs_lighting;
}

/* A pool is lit again if an earlier one that it meets, or may have met, has changed. */
void lofx_lamps_refresh(lofx_lamps *lamps) {
    follow_desc(lamps, lamps->setting.terrain.level);
    lamp_pool *end = lamps->pools + lamps->pool_count;
    for (lamp_pool *pool = lamps->pools; pool < end; pool++) {
        const bool has_changed = refresh_pool(lamps, (int)(pool - lamps->pools));
        for (lamp_pool *later = pool + 1; has_changed && later < end; later++) {
            later->follows_change |= later->meets_earlier || pools_meet(pool, later);
        }
        pool->needs_tracing = pool->needs_lighting = pool->follows_change = false;
    }
}

/* ---- Creation ---- */

static bool create_parts(lofx_lamps *lamps) {
    lofx_context *ctx = lamps->ctx;
    const lofx_lamps_desc *desc = &lamps->desc;
    const int count = desc->max_lamps + desc->max_flashes;
    lamps->pools = lofx_alloc(ctx, (size_t)count + 1, sizeof(lamp_pool));
    const size_t most = (size_t)desc->max_vertices;
    pool_scratch *scratch = &lamps->scratch;
    scratch->lights = lofx_alloc(ctx, most, sizeof *scratch->lights);
    scratch->passes = lofx_alloc(ctx, most, sizeof *scratch->passes);
    scratch->places = lofx_alloc(ctx, most, sizeof *scratch->places);
    scratch->sources = lofx_alloc(ctx, most, sizeof(int[INDICES_A_VERTEX / 3]));
    bool made = lamps->pools && scratch->lights && scratch->passes && scratch->places &&
                scratch->sources &&
                lofx_welder_create(ctx, &scratch->tracer.welder, desc->max_vertices);
    while (made && lamps->pool_count < count) {
        made = lofx_lamp_pool_create(ctx, &lamps->pools[lamps->pool_count++], desc->max_vertices);
    }
    const lofx_program_desc program = {
        .name = "lamps",
        .vertex = lofx_shaders_lamps_pool_vert,
        .fragment = lofx_shaders_lamps_pool_frag,
        .uniforms = {{"u_fog", 4, 2}, {"u_colors", 3, 4}, {"u_pass", 3, 1}}};
    lamps->program = made ? lofx_program_create(ctx, &program) : NULL;
    return lamps->program != NULL;
}

lofx_lamps *lofx_lamps_create(lofx_context *ctx, const lofx_lamps_desc *desc) {
    const lofx_lamps_desc chosen = desc ? *desc : lofx_lamps_defaults();
    lofx_lamps *lamps =
        check_desc(ctx, &chosen, &chosen) == LOFX_OK ? lofx_alloc(ctx, 1, sizeof *lamps) : NULL;
    if (!lamps) {
        return NULL;
    }
    lamps->ctx = ctx;
    lamps->desc = chosen;
    lamps->clock = &lamps->seconds;
    lamps->setting = setting_of(lamps, NULL);
    if (!create_parts(lamps)) {
        lofx_lamps_destroy(lamps);
        return NULL;
    }
    return lamps;
}

void lofx_lamps_destroy(lofx_lamps *lamps) {
    if (!lamps) {
        return;
    }
    for (int i = 0; i < lamps->pool_count; i++) {
        lofx_lamp_pool_free(lamps->ctx, &lamps->pools[i]);
    }
    lofx_program_destroy(lamps->program);
    lofx_free(lamps->ctx, lamps->scratch.lights);
    lofx_free(lamps->ctx, lamps->scratch.passes);
    lofx_free(lamps->ctx, lamps->scratch.places);
    lofx_free(lamps->ctx, lamps->scratch.sources);
    lofx_tracer_free(lamps->ctx, &lamps->scratch.tracer);
    lofx_free(lamps->ctx, lamps->pools);
    lofx_free(lamps->ctx, lamps);
}

/* ---- Changes ---- */

const lofx_lamps_desc *lofx_lamps_get_desc(const lofx_lamps *lamps) { return &lamps->desc; }

lofx_result lofx_lamps_set(lofx_lamps *lamps, const lofx_lamps_desc *desc) {
    const lofx_result result = check_desc(lamps->ctx, &lamps->desc, desc);
    if (result == LOFX_OK) {
        lamps->desc = *desc;
        follow_desc(lamps, lamps->setting.terrain.level);
    }
    return result;
}

void lofx_lamps_take(lofx_lamps *lamps, const lofx_lamps_desc *desc, const lofx_level *level,
                     const lofx_lamp *bulbs, int count) {
    lamps->desc = *desc;
    follow_desc(lamps, level);
    for (int i = 0; i < desc->max_lamps; i++) {
        set_source(&lamps->pools[i],
                   i < count ? (lamp_source){.is_on = true, .lamp = bulbs[i], .layers = UINT32_MAX}
                             : (lamp_source){0});
    }
}

lofx_result lofx_lamps_set_light(lofx_lamps *lamps, const lofx_sky_light *sky,
                                 const lofx_lamp *bulbs, int count) {
    if (lofx_light_check(lamps->ctx, sky, bulbs, count, lamps->desc.max_lamps) != LOFX_OK) {
        return LOFX_ERROR_INVALID;
    }
    lofx_lamps_desc desc = lamps->desc;
    desc.light = sky ? *sky : desc.light;
    lofx_lamps_take(lamps, &desc, lamps->setting.terrain.level, bulbs, count);
    return LOFX_OK;
}

lofx_result lofx_lamps_set_level(lofx_lamps *lamps, const lofx_level *level) {
    if (level && !lofx_tracer_expect_level(lamps->ctx, &lamps->scratch.tracer)) {
        return lofx_last_result(lamps->ctx);
    }
    follow_desc(lamps, level);
    return LOFX_OK;
}

void lofx_lamps_ground_changed(lofx_lamps *lamps) {
    for (int i = 0; i < lamps->pool_count; i++) {
        lamps->pools[i].needs_tracing = true;
    }
}

void lofx_lamps_shift(lofx_lamps *lamps, lofx_vec3 offset) {
    lofx_terrain *terrain = &lamps->setting.terrain;
    const float rise = v3_dot(offset, terrain->up);
    if (!check_shift(lamps->ctx, __func__, v3(0, 0, 0), offset) ||
        !check_shift(lamps->ctx, __func__, v3(terrain->ground_height, 0, 0), v3(rise, 0, 0))) {
        return;
    }
    lamps->desc.ground_height = terrain->ground_height += rise;
    for (lamp_pool *pool = lamps->pools; pool < lamps->pools + lamps->pool_count; pool++) {
        pool->spot.position = pool->source.lamp.position =
            v3_add(pool->source.lamp.position, offset);
        pool->needs_tracing = true;
    }
}

void lofx_lamps_snapshot(lofx_lamps *lamps, lofx_archive *archive) {
    const lofx_ground ground = lamps->desc.ground;
    ARCHIVE_VALUE(archive, lamps->desc);
    ARCHIVE_VALUE(archive, lamps->seconds);
    for (lamp_pool *pool = lamps->pools; pool < lamps->pools + lamps->pool_count; pool++) {
        lamp_source source = pool->source;
        ARCHIVE_VALUE(archive, source);
        if (archive->restoring) {
            set_source(pool, source);
        }
    }
    if (archive->restoring) {
        lamps->desc.ground = ground;
        follow_desc(lamps, lamps->setting.terrain.level);
    }
}

/* ---- Flashes and time ---- */

static float life_left(const lamp_source *flash) {
    return flash->is_on ? 1 - flash->age / flash->seconds : 0;
}

/* It rises no more than half of the way to whatever is above it. */
static lofx_vec3 place_flash(const lofx_lamps *lamps, lofx_vec3 foot, lofx_vec3 rise) {
    const lofx_ray ray = {v3_add_scaled(foot, rise, 0.05f), v3_add_scaled(foot, rise, 2)};
    lofx_ray_hit hit;
    lofx_level_cast(lamps->setting.terrain.level, &ray, &hit, 1);
    return v3_add_scaled(foot, rise, hit.fraction);
}

static float tinted(float channel, float tint) { return f_clamp(channel * tint, 0, 1000); }

void lofx_lamps_flash(lofx_lamps *lamps, const lofx_play_desc *how) {
    const float turn = quat_dot(how->orientation, how->orientation);
    if (!v3_is_sane(how->position) || !(turn > 1e-12f) ||
        !isfinite(turn + how->scale + how->delay + how->time_scale)) {
        lofx_refuse(lamps->ctx, "lamps",
                    "the play has no orientation, or a number that is not finite");
        return;
    }
    if (lamps->desc.max_flashes == 0) {
        lofx_refuse(lamps->ctx, "lamps", "it was played, but max_flashes is 0");
        return;
    }
    lamp_pool *oldest = &lamps->pools[lamps->desc.max_lamps];
    for (lamp_pool *pool = oldest; pool < lamps->pools + lamps->pool_count; pool++) {
        oldest = life_left(&pool->source) < life_left(&oldest->source) ? pool : oldest;
    }
    if (life_left(&oldest->source) == 1) {
        return; /* all have only just begun */
    }
    const lofx_lamp_flash *flash = &lamps->desc.flash;
    const lofx_color tint = how->tint;
    const lofx_vec3 up = quat_rotate(quat_unit(how->orientation), lamps->setting.terrain.up);
    const float scale = f_min(fabsf(how->scale), 1e6f);
    lofx_lamp bulb = lofx_lamp_defaults();
    bulb.position =
        place_flash(lamps, how->position, v3_scale(up, f_min(flash->height * scale, 1e6f)));
    bulb.direction = v3_scale(up, -1);
    bulb.color = (lofx_color){tinted(flash->color.r, tint.r * tint.a),
                              tinted(flash->color.g, tint.g * tint.a),
                              tinted(flash->color.b, tint.b * tint.a), 1};
    bulb.reach = f_clamp(flash->reach * scale, 1e-3f, 1e6f);
    bulb.point = true;
    const float speed = how->time_scale > 0 ? f_clamp(how->time_scale, 1e-6f, 1e6f) : 1;
    set_source(oldest, (lamp_source){true, bulb, how->layers, -f_max(how->delay, 0),
                                     flash->seconds / speed});
}

float lofx_lamps_brightness(const lofx_lamps *lamps, int index) {
    const lamp_pool *pool = &lamps->pools[index];
    if (!pool->source.is_on || pool->source.age < 0) {
        return 0;
    }
    return index < lamps->desc.max_lamps ? lofx_spot_brightness(&pool->spot, index, *lamps->clock)
                                         : life_left(&pool->source) * life_left(&pool->source);
}

float lofx_lamps_get_brightness(const lofx_lamps *lamps, int lamp) {
    return lamp >= 0 && lamp < lamps->desc.max_lamps ? lofx_lamps_brightness(lamps, lamp) : 0;
}

void lofx_lamps_update(lofx_lamps *lamps, float dt) {
    dt = check_dt(lamps->ctx, __func__, dt) ? f_min(dt, 1) : 0;
    lamps->seconds += (double)dt;
    for (int i = lamps->desc.max_lamps; i < lamps->pool_count; i++) {
        lamp_source *flash = &lamps->pools[i].source;
        flash->age += flash->is_on ? dt : 0;
        if (flash->is_on && flash->age >= flash->seconds) {
            set_source(&lamps->pools[i], (lamp_source){0});
        }
    }
}
