/* The water's parameters, and creating, changing and destroying it. */
#include "water/model.h"

#include "core/mistakes.h"
#include "core/params.h"
#include "core/resource.h"
#include "water/draw.h"

/* ---- Parameters ---- */

#define LARGE 1e6f

#define LOFX_OWNER lofx_water_desc
static const lofx_param rows[] = {
    LOFX_NUMBERS(VEC3, center, -LOFX_FAR, LOFX_FAR, "The centre of the calm surface", 0),
    LOFX_NUMBERS(VEC3, up, -LARGE, LARGE, "The calm surface's normal", 0, 1, 0),
    LOFX_NUMBERS(VEC3, across, -LARGE, LARGE, "The direction of the water's width", 1, 0, 0),
    LOFX_NUMBERS(FLOAT, width, 0.001f, LARGE, "The water's size along `across`", 8),
    LOFX_NUMBERS(FLOAT, length, 0.001f, LARGE, "The water's size perpendicular to `across`", 8),
    LOFX_FIXED(INT, resolution, 8, 1024, "The number of grid points along the longer side", 128),
    LOFX_PLAIN(BOOL, flat,
               "For 2D: distorts the screen in place, with no displacement or depth test"),
    LOFX_NUMBERS(FLOAT, wave_speed, 0.001f, LARGE, "How far a ripple travels in a second", 1.2f),
    LOFX_NUMBERS(FLOAT, damping, 0.01f, 20,
                 "How fast waves die out. They are multiplied by exp(-damping) each second", 0.5f),
    LOFX_NUMBERS(
        FLOAT, viscosity, 0, LARGE,
        "Makes short waves die out faster. It adds 20 viscosity / wavelength^2 to `damping`",
        0.002f),
    LOFX_CHOICE(edges, "Whether waves bounce off the water's edges, or leave through them",
                "reflect", "absorb"),
    LOFX_NUMBERS(INT, max_steps, 1, 1000,
                 "The most simulation steps in one update. Any time left over is dropped", 8),
    LOFX_NUMBERS(FLOAT, swell_height, 0, LARGE, "The greatest height of the ambient waves", 0),
    LOFX_NUMBERS(FLOAT, swell_length, 0.001f, LARGE, "The wavelength of the longest ambient wave",
                 2),
    LOFX_NUMBERS(FLOAT, hit_radius, 0, LARGE, "The radius of the ripple that a particle makes",
                 0.15f),
    LOFX_NUMBERS(FLOAT, hit_depth, 0, 10,
                 "The depth of a particle's ripple, for each unit of its speed", 0.005f),
    LOFX_NUMBERS(
        FLOAT, refraction, 0, LARGE,
        "How far a slope of 1 shifts the image under the water. Use a quarter of the depth", 0.4f),
    LOFX_NUMBERS(COLOR, tint, 0, 1, "Multiplies the colour of what is under the water", 0.62f, 0.9f,
                 0.95f, 1),
    LOFX_NUMBERS(COLOR, murk, 0, 1,
                 "A colour that covers what is under the water. Its alpha is the opacity", 0, 0.45f,
                 0.6f, 0.15f),
    LOFX_NUMBERS(FLOAT, reflection, 0, 1,
                 "How reflective the water is when seen from straight above", 0.04f),
    LOFX_NUMBERS(COLOR, horizon, 0, 1, "The colour of the reflected sky at the horizon", 0.85f,
                 0.93f, 1, 1),
    LOFX_NUMBERS(COLOR, zenith, 0, 1, "The colour of the reflected sky overhead", 0.3f, 0.55f, 0.9f,
                 1),
    LOFX_NUMBERS(COLOR, sun, 0, 1, "The colour of the sun's highlights", 1, 0.96f, 0.85f, 1),
    LOFX_NUMBERS(VEC3, toward_sun, -LARGE, LARGE, "The direction toward the sun", 0.3f, 0.7f,
                 -0.65f),
    LOFX_NUMBERS(FLOAT, shading, 0, 10, "Brightens slopes that face the sun", 0.8f),
    LOFX_NUMBERS(FLOAT, highlights, 0, 10, "The brightness of the sun's specular highlights", 1),
    LOFX_NUMBERS(FLOAT, highlight_size, 1, 90, "The radius of the sun's highlight, in degrees",
                 2.5f),
    LOFX_NUMBERS(FLOAT, drop_radius, 0, LARGE,
                 "The radius of the ripple that playing the water makes", 0.3f),
    LOFX_NUMBERS(FLOAT, drop_depth, 0, LARGE,
                 "The depth of the ripple that playing the water makes", 0.1f),
    LOFX_NUMBERS(FLOAT, drop_reach, 0, LARGE,
                 "How far above or below the surface it can be played and still make a ripple",
                 0.5f),
    LOFX_NUMBERS(
        FLOAT, mirror, 0, 1,
        "Turns on a planar reflection of the scene, at this fraction of the viewport's resolution",
        0),
    LOFX_NUMBERS(FLOAT, mirror_distance, 0, LARGE,
                 "How far away reflected objects seem. More makes them ripple more", 0.6f),
    LOFX_PLAIN(
        TEXTURE, sky,
        "A fisheye image of the sky, looking straight up, to reflect when there is no mirror"),
    LOFX_NUMBERS(FLOAT, depth, 0, LARGE, "The water's depth, if there is no level to measure", 1),
    LOFX_NUMBERS(
        FLOAT, absorption, 0, LARGE,
        "How quickly what is under the water turns to the colour `deep`, for each unit of depth",
        0),
    LOFX_NUMBERS(COLOR, deep, 0, 1, "The colour of deep water", 0, 0.2f, 0.38f, 1),
    LOFX_NUMBERS(FLOAT, caustics, 0, 4,
                 "The brightness of the caustics: the light that waves focus on the bottom", 0),
    LOFX_NUMBERS(
        FLOAT, caustic_focus, 0, LARGE,
        "How strongly waves focus caustics: the distance that a slope of 1 shifts the light", 2),
    LOFX_NUMBERS(FLOAT, foam, 0, 1, "The opacity of foam at shores and in wakes", 0),
    LOFX_NUMBERS(FLOAT, foam_width, 0.001f, LARGE,
                 "How far foam reaches from a shore. It also sets the size of the foam's pattern",
                 0.25f),
    LOFX_NUMBERS(FLOAT, foam_life, 0, 1000, "The seconds that foam lasts in a wake", 2),
    LOFX_NUMBERS(COLOR, foam_color, 0, 1, "The colour of foam", 1, 1, 1, 1),
    LOFX_PLAIN(BOOL, masks_foreground,
               "Stops objects above the water from smearing into it, if they are drawn before it"),
    LOFX_PLAIN(BOOL, ignores_level, "Does not take the shore or the depth from the level"),
};
const lofx_param_table lofx_water_table = LOFX_TABLE(rows);

const lofx_param_table *lofx_water_params(void) { return &lofx_water_table; }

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
    desc.drop_radius *= metre;
    desc.drop_depth *= metre;
    desc.drop_reach *= metre;
    desc.depth *= metre;
    desc.caustic_focus *= metre;
    desc.foam_width *= metre;
    desc.tint = (lofx_color){1, 1, 1, 1};
    desc.murk.a = 0;
    desc.reflection = 0;
    return desc;
}

/* ---- The mesh, textures and programs ---- */

/* A big grid is drawn in bands, which share the indices of this many points at most. */
enum { MOST_BAND_POINTS = 65535 };

static bool create_assets(lofx_water *water) {
    lofx_context *ctx = water->ctx;
    lofx_water_assets *assets = water->assets;
    assets->mesh = lofx_mesh_create(ctx, water->capacity * (sizeof(lofx_vertex) + sizeof(float)),
                                    6 * i_min((int)water->capacity, MOST_BAND_POINTS));
    assets->below = lofx_surface_create(ctx);
    assets->masked = lofx_surface_create(ctx);
    assets->reflection = lofx_surface_create(ctx);
    assets->glint = lofx_water_glint_create(ctx);
    assets->lace = lofx_water_lace_create(ctx);
    assets->slopes = lofx_alloc(ctx, water->capacity, sizeof *assets->slopes);
    assets->scratch = lofx_alloc(ctx, water->capacity, WATER_SCRATCH_BYTES);
    bool whole = assets->mesh && assets->below && assets->masked && assets->reflection &&
                 assets->glint && assets->lace && assets->slopes && assets->scratch;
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
        lofx_texture_destroy(assets->masked);
        lofx_texture_destroy(assets->reflection);
        lofx_texture_destroy(assets->glint);
        lofx_texture_destroy(assets->lace);
        lofx_free(water->ctx, assets->slopes);
        lofx_free(water->ctx, assets->scratch);
        for (int i = 0; i < WATER_VARIANTS; i++) {
            lofx_program_destroy(assets->programs[i]);
        }
        lofx_free(water->ctx, assets);
    }
}

/* ---- Creation ---- */

static lofx_result check_axes(lofx_context *ctx, const lofx_water_desc *desc) {
    const lofx_vec3 none = {0};
    if (v3_length(v3_cross(v3_unit_or(desc->across, none), v3_unit_or(desc->up, none))) < 1e-3f) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID,
                         "water.up and water.across must not be zero or parallel");
    }
    return LOFX_OK;
}

/* A square has the most points, and a new size may need them. A long river would pay dearly for
   that room, so it gets no more than twice its own. */
static bool allocate_field(lofx_water *water) {
    lofx_water_field *field = &water->field;
    lofx_water_desc square = water->desc;
    square.width = square.length = 1;
    const lofx_water_field largest = lofx_water_grid(&square, SIZE_MAX, 0);
    const lofx_water_field own = lofx_water_grid(&water->desc, SIZE_MAX, 0);
    water->capacity = (size_t)i_min(2 * (int)field_size(&own), (int)field_size(&largest));

    const size_t margin = (size_t)largest.columns + WATER_LANES;
    const size_t array = water->capacity + margin;
    const size_t tables = field_index(&largest, 0, 2 * WATER_SWELL_WAVES);
    const size_t rim = (size_t)field_rim_size(&largest);
    water->memory = lofx_alloc(
        water->ctx, 8 * array + (1 + WATER_WINDOW_ROWS) * margin + tables + rim, sizeof(float));
    water->obstacles.solid = lofx_alloc(water->ctx, water->capacity, sizeof(bool));
    if (!water->memory || !water->obstacles.solid) {
        return false;
    }
    field->height = water->memory + margin;
    field->velocity = field->height + array;
    field->open = field->velocity + array;
    water->composed = field->open + array;
    water->assets->depths = water->composed + array;
    water->assets->coast = water->assets->depths + array;
    water->bed.depths = water->assets->coast + array;
    water->wake = water->bed.depths + array;
    field->scratch = water->wake + array;
    water->swell.tables = field->scratch + WATER_WINDOW_ROWS * margin;
    water->rim_kicks = water->swell.tables + tables;
    return true;
}

lofx_water *lofx_water_create(lofx_context *ctx, const lofx_water_desc *desc) {
    const lofx_water_desc chosen = desc ? *desc : lofx_water_defaults();
    if (lofx_params_check(ctx, lofx_water_params(), &chosen, "water") != LOFX_OK ||
        check_axes(ctx, &chosen) != LOFX_OK) {
        return NULL;
    }
    lofx_water *water = lofx_alloc(ctx, 1, sizeof *water);
    if (!water) {
        return NULL;
    }
    water->ctx = ctx;
    water->desc = chosen;
    water->kernels = LOFX_WIDE_PICK(lofx_context_get_simd(ctx), lofx_water_field_kernels);
    lofx_resource_retain(chosen.sky);
    water->assets = lofx_alloc(ctx, 1, sizeof *water->assets);
    if (!water->assets || !allocate_field(water) || !create_assets(water)) {
        lofx_water_destroy(water);
        return NULL;
    }
    lofx_water_start(water);
    lofx_water_ready_assets(water);
    return water;
}

void lofx_water_destroy(lofx_water *water) {
    if (water) {
        destroy_assets(water);
        lofx_texture_destroy(water->desc.sky);
        lofx_free(water->ctx, water->memory);
        lofx_free(water->ctx, water->obstacles.solid);
        lofx_free(water->ctx, water);
    }
}

/* ---- Reading and changing it ---- */

const lofx_water_desc *lofx_water_get_desc(const lofx_water *water) { return &water->desc; }

lofx_result lofx_water_set(lofx_water *water, const lofx_water_desc *desc) {
    if (lofx_params_check_change(water->ctx, lofx_water_params(), &water->desc, desc, "water") !=
            LOFX_OK ||
        check_axes(water->ctx, desc) != LOFX_OK) {
        return LOFX_ERROR_INVALID;
    }
    lofx_water_apply(water, desc);
    lofx_water_ready_assets(water);
    return LOFX_OK;
}

void lofx_water_shift(lofx_water *water, lofx_vec3 offset) {
    if (check_shift(water->ctx, __func__, water->desc.center, offset)) {
        lofx_water_desc desc = water->desc;
        desc.center = v3_add(desc.center, offset);
        lofx_water_apply(water, &desc);
    }
}

lofx_water_stats lofx_water_get_stats(const lofx_water *water) {
    const lofx_water_field finest = lofx_water_finest_grid(water);
    return (lofx_water_stats){water->field.columns, water->field.rows, (float)water->step_seconds,
                              water->asleep,
                              lofx_water_list_bytes(&water->desc, field_size(&finest))};
}
