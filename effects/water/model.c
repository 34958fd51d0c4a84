/* The water's parameters, and making and destroying it. */
#include "water/model.h"

#include "core/params.h"
#include "water/draw.h"

/* ---- Parameters ---- */

#define LARGE 1e6f

#define LOFX_OWNER lofx_water_desc
static const lofx_param rows[] = {
    LOFX_NUMBERS(VEC3, center, -LOFX_FAR, LOFX_FAR, "The middle of the calm surface", 0),
    LOFX_NUMBERS(VEC3, up, -LARGE, LARGE, "The calm surface's normal", 0, 1, 0),
    LOFX_NUMBERS(VEC3, across, -LARGE, LARGE, "The direction of its width", 1, 0, 0),
    LOFX_NUMBERS(FLOAT, width, 0.001f, LARGE, "Its size along `across`", 8),
    LOFX_NUMBERS(FLOAT, length, 0.001f, LARGE, "Its size the other way", 8),
    LOFX_NUMBERS(INT, resolution, 8, 1024, "Points along the longer side", 128),
    LOFX_PLAIN(BOOL, flat, "Ripples a 2D picture in place, with no displacement or depth test"),
    LOFX_NUMBERS(FLOAT, wave_speed, 0.001f, LARGE, "How far a ripple travels in a second", 1.2f),
    LOFX_NUMBERS(FLOAT, damping, 0.01f, 20, "Waves shrink by exp(-damping) each second", 0.5f),
    LOFX_NUMBERS(FLOAT, viscosity, 0, LARGE, "Adds 20 viscosity / wavelength^2 to a wave's damping",
                 0.002f),
    LOFX_CHOICE(edges, "What the rim does to waves", "reflect", "absorb"),
    LOFX_NUMBERS(INT, max_steps, 1, 1000, "The most steps in one update; more time is dropped", 8),
    LOFX_NUMBERS(FLOAT, swell_height, 0, LARGE, "The most that ambient waves lift the surface", 0),
    LOFX_NUMBERS(FLOAT, swell_length, 0.001f, LARGE, "The longest ambient wave", 2),
    LOFX_NUMBERS(FLOAT, hit_radius, 0, LARGE, "The radius of the dent that a particle makes",
                 0.15f),
    LOFX_NUMBERS(FLOAT, hit_depth, 0, 10, "That dent's depth, for each unit of speed", 0.005f),
    LOFX_NUMBERS(FLOAT, refraction, 0, LARGE,
                 "How far a slope of 1 shifts what is below: a quarter of the depth", 0.4f),
    LOFX_NUMBERS(COLOR, tint, 0, 1, "Multiplies what is below", 0.62f, 0.9f, 0.95f, 1),
    LOFX_NUMBERS(COLOR, murk, 0, 1, "Covers what is below, by its alpha", 0, 0.45f, 0.6f, 0.15f),
    LOFX_NUMBERS(FLOAT, reflection, 0, 1, "The share of sky seen from straight above", 0.04f),
    LOFX_NUMBERS(COLOR, horizon, 0, 1, "The reflected sky, low down", 0.85f, 0.93f, 1, 1),
    LOFX_NUMBERS(COLOR, zenith, 0, 1, "The reflected sky, overhead", 0.3f, 0.55f, 0.9f, 1),
    LOFX_NUMBERS(COLOR, sun, 0, 1, "The colour of highlights", 1, 0.96f, 0.85f, 1),
    LOFX_NUMBERS(VEC3, toward_sun, -LARGE, LARGE, "Where the sun is", 0.3f, 0.7f, -0.65f),
    LOFX_NUMBERS(FLOAT, shading, 0, 10, "Brightens slopes that face the sun", 0.8f),
    LOFX_NUMBERS(FLOAT, highlights, 0, 10, "The brightness of the sun's reflection", 1),
    LOFX_NUMBERS(FLOAT, highlight_size, 1, 90, "That reflection's radius, in degrees", 2.5f),
};

const lofx_param_table *lofx_water_params(void) {
    static const lofx_param_table table = LOFX_TABLE(rows);
    return &table;
}

lofx_water_desc lofx_water_defaults(void) {
    lofx_water_desc desc;
    lofx_params_reset(lofx_water_params(), &desc);
    desc.layers = 1;
    return desc;
}

lofx_water_desc lofx_water_flat_defaults(lofx_rect area) {
    lofx_water_desc desc = lofx_water_defaults();
    const float metre = f_max(area.width, area.height) / desc.width; /* in pixels */
    desc.flat = true;
    desc.center = v3(area.x + area.width / 2, area.y + area.height / 2, 0);
    desc.up = v3(0, 0, -1);
    desc.toward_sun = v3(-0.35f, -0.45f, -0.8f);
    desc.width = area.width;
    desc.length = area.height;
    desc.wave_speed *= metre;
    desc.viscosity *= metre * metre;
    desc.swell_length *= metre;
    desc.hit_radius *= metre;
    desc.refraction *= metre;
    desc.tint = (lofx_color){1, 1, 1, 1};
    desc.murk.a = 0;
    desc.reflection = 0;
    return desc;
}

/* ---- The mesh, texture and programs ---- */

/* A big grid is drawn in bands, and a coarser one's may hold more cells. */
static int most_indices(const lofx_water *water) {
    int most = 0;
    for (int lod = 0; lod <= WATER_COARSEST_LOD; lod++) {
        const lofx_water_field grid = lofx_water_grid(&water->desc, lod);
        most = i_max(most, lofx_grid_index_count(field_grid(&grid)));
    }
    return most;
}

static bool create_assets(lofx_water *water) {
    const lofx_water_field *field = &water->finest;
    lofx_context *ctx = water->ctx;
    lofx_water_assets *assets = water->assets = lofx_alloc(ctx, 1, sizeof *assets);
    if (!assets) {
        return false;
    }
    assets->mesh = lofx_mesh_create(ctx, field_size(field) * (sizeof(lofx_vertex) + sizeof(float)),
                                    most_indices(water));
    assets->below = lofx_surface_create(ctx);
    assets->slopes = lofx_alloc(ctx, field_size(field), sizeof *assets->slopes);
    bool whole = assets->mesh && assets->below && assets->slopes;
    for (int i = 0; whole && i < WATER_VARIANTS; i++) {
        assets->programs[i] = lofx_water_program_create(ctx, (lofx_water_variant)i);
        whole = assets->programs[i] != NULL;
    }
    return whole;
}

static void destroy_assets(lofx_water *water) {
    lofx_water_assets *assets = water->assets;
    if (assets) {
        lofx_mesh_destroy(assets->mesh);
        lofx_texture_destroy(assets->below);
        lofx_free(water->ctx, assets->slopes);
        for (int i = 0; i < WATER_VARIANTS; i++) {
            lofx_program_destroy(assets->programs[i]);
        }
        lofx_free(water->ctx, assets);
    }
}

/* ---- Creation ---- */

static bool place(lofx_water *water) {
    const lofx_water_desc *desc = &water->desc;
    const lofx_vec3 none = {0};
    water->up = v3_unit_or(desc->up, none);
    const lofx_vec3 along = v3_cross(v3_unit_or(desc->across, none), water->up);
    if (v3_length(along) < 1e-3f) {
        lofx_fail(water->ctx, LOFX_ERROR_INVALID,
                  "water.up and water.across must not be zero or parallel");
        return false;
    }
    water->along = v3_unit_or(along, none);
    water->across = v3_cross(water->up, water->along);
    water->origin = v3_add_scaled(v3_add_scaled(desc->center, water->across, -desc->width / 2),
                                  water->along, -desc->length / 2);
    return true;
}

static bool allocate_field(lofx_water *water) {
    lofx_water_field *field = &water->field;
    water->finest = *field = lofx_water_grid(&water->desc, 0);
    const size_t margin = (size_t)field->columns + WATER_LANES;
    const size_t array = field_size(field) + margin;
    const size_t tables = field_index(field, 0, 2 * WATER_SWELL_WAVES);
    const size_t rim = (size_t)field_rim_size(field);
    water->memory = lofx_alloc(
        water->ctx, 4 * array + (1 + WATER_WINDOW_ROWS) * margin + tables + rim, sizeof(float));
    water->solid = lofx_alloc(water->ctx, field_size(field), sizeof *water->solid);
    if (!water->memory || !water->solid) {
        return false;
    }
    field->height = water->memory + margin;
    field->velocity = field->height + array;
    field->open = field->velocity + array;
    water->composed = field->open + array;
    field->scratch = water->composed + array;
    water->swell.tables = field->scratch + WATER_WINDOW_ROWS * margin;
    water->rim_kicks = water->swell.tables + tables;
    return true;
}

lofx_water *lofx_water_create(lofx_context *ctx, const lofx_water_desc *desc) {
    const lofx_water_desc chosen = desc ? *desc : lofx_water_defaults();
    if (lofx_params_check(ctx, lofx_water_params(), &chosen, "water") != LOFX_OK) {
        return NULL;
    }
    lofx_water *water = lofx_alloc(ctx, 1, sizeof *water);
    if (!water) {
        return NULL;
    }
    *water = (lofx_water){.ctx = ctx,
                          .desc = chosen,
                          .kernels =
                              LOFX_WIDE_PICK(lofx_context_get_simd(ctx), lofx_water_field_kernels),
                          .asleep = true};

    if (!place(water) || !allocate_field(water) || !create_assets(water)) {
        lofx_water_destroy(water);
        return NULL;
    }
    lofx_water_swell_init(water);
    lofx_water_set_lod(water, (int)(water_wanted_lod(water) + 0.5f));
    return water;
}

void lofx_water_destroy(lofx_water *water) {
    if (water) {
        destroy_assets(water);
        lofx_free(water->ctx, water->memory);
        lofx_free(water->ctx, water->solid);
        lofx_free(water->ctx, water);
    }
}

lofx_water_stats lofx_water_get_stats(const lofx_water *water) {
    return (lofx_water_stats){water->field.columns, water->field.rows, (float)water->step_seconds,
                              water->asleep, lofx_water_fallback_bytes(&water->finest)};
}
