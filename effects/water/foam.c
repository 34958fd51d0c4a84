/* Foam: a lace of bubbles, laid on the cells near a shore and in a wake. Both paths draw it alike.
 */
#include "core/random.h"
#include "draw/fog_planes.h"
#include "draw/list.h"
#include "draw/texture.h"
#include "water/draw.h"
#include "water/patch.h"

/* ---- The lace ---- */

enum { LACE_SIZE = 128 };

/* Of one copy of the lace, in foam widths. */
#define LACE_SIDE 4.0f

/* Of the texture: room to sway, clear of the border that GL 1.1 would blend in. */
#define LACE_MARGIN (1.0f / 16)

lofx_texture *lofx_water_lace_create(lofx_context *ctx) {
    const uint64_t key = 0x6c6f66786c616365; /* "lofxlace" */
    lofx_texture *lace = lofx_texture_find(ctx, key);
    if (!lace && (lace = lofx_texture_create_blank(ctx, LACE_SIZE, LACE_SIZE))) {
        lace->resource.key = key;
        lace->resource.is_spare = lace->info.mipmaps = true;
    }
    return lace;
}

static float random_at(int x, int y, uint32_t stream) {
    return random_unit(stream, (uint32_t)(x + 64 * y));
}

/* 0 within a hole and 1 between them. Each square of a grid has a round hole of its own size. */
static float between_holes(float x, float y, uint32_t stream) {
    float clear = 1;
    for (int i = 0; i < 9; i++) {
        const int column = (int)x + i % 3 - 1;
        const int row = (int)y + i / 3 - 1;
        const float dx = (float)column + random_at(column, row, stream) - x;
        const float dy = (float)row + random_at(column, row, stream + 1) - y;
        const float radius = 0.25f + 0.35f * random_at(column, row, stream + 2);
        clear *= f_ease(f_clamp((sqrtf(dx * dx + dy * dy) - radius) * 3.5f + 0.6f, 0, 1));
    }
    return clear;
}

void lofx_water_lace_paint(lofx_texture *lace) {
    if (!lace->resource.is_spare) {
        return;
    }
    lace->resource.is_spare = false;
    lofx_rgba8 *texel = (lofx_rgba8 *)lofx_texture_edit(lace);
    for (int row = 0; row < LACE_SIZE; row++) {
        for (int column = 0; column < LACE_SIZE; column++) {
            const float x = ((float)column + 0.5f) / LACE_SIZE;
            const float y = ((float)row + 0.5f) / LACE_SIZE;
            const float large = between_holes(9 * x, 9 * y, 0);
            const float small = between_holes(25 * x, 25 * y, 3);
            const uint8_t white =
                unit_to_byte(0.15f + 0.75f * large + small * (0.2f + 0.3f * large));
            *texel++ = (lofx_rgba8){white, white, white, white};
        }
    }
}

/* ---- Drawing ---- */

typedef struct foam {
    const lofx_water *water;
    const float *amounts;
    lofx_fog_planes fog;
    lofx_vec3 color;
    float least; /* the amount that is too little to show */
    float per_amount, lift, sway;
    bool premultiplied;
    int period_x, period_z; /* of the lace, in cells */
} foam;

/* A wave that runs up a shore brings more foam with it. */
static void find_amounts(const lofx_water *water, float *restrict amounts) {
    const float *surface = water->field.surface;
    const float *coast = water->assets->coast;
    const float *wake = water->wake;
    const float per_width = 1 / water->desc.foam_width;
    const size_t size = field_size(&water->field);
    for (size_t i = 0; i < size; i++) {
        const float surge = f_clamp(surface[i] * per_width * 6, -0.4f, 0.6f);
        amounts[i] = f_max(wake[i], 1 + surge - coast[i] * per_width);
    }
}

static void find_codes(const foam *f, uint8_t *restrict codes) {
    const float *shore = f->water->assets->shore;
    const float *amounts = f->amounts;
    const float least = f->least;
    const size_t size = field_size(&f->water->field);
    for (size_t i = 0; i < size; i++) {
        codes[i] = (uint8_t)((amounts[i] <= least) | (shore[i] < 0));
    }
}

/* The lace is laid back and forth, as coordinates must stay within 0..1. */
static float lace_coordinate(int point, int period, float sway) {
    const int place = point % (2 * period);
    const float across = (float)(place < period ? place : 2 * period - place) / (float)period;
    return f_mix(LACE_MARGIN, 1 - LACE_MARGIN, across) + sway;
}

static void write_vertex(const void *user, int column, int row, lofx_vertex *vertex, lofx_uv *uv) {
    const foam *f = user;
    const lofx_water *water = f->water;
    const lofx_water_field *field = &water->field;
    const size_t i = field_index(field, column, row);
    const lofx_vec3 at = {(float)column * field->cell_x, field->surface[i] * f->lift,
                          (float)row * field->cell_z};
    const float amount = f_clamp((f->amounts[i] - f->least) * f->per_amount, 0, 1);
    const float alpha = water->assets->shore[i] < 0
                            ? 0
                            : water->desc.foam * f_ease(amount) * fog_clearness(&f->fog, at);
    const lofx_vec3 color = v3_scale(f->color, f->premultiplied ? alpha : 1);
    *vertex = (lofx_vertex){
        at,
        {unit_to_byte(color.x), unit_to_byte(color.y), unit_to_byte(color.z), unit_to_byte(alpha)}};
    const float sway = f_clamp(field->surface[i] * f->sway, -LACE_MARGIN / 2, LACE_MARGIN / 2);
    *uv = (lofx_uv){lace_coordinate(column, f->period_x, sway),
                    lace_coordinate(row, f->period_z, -sway)};
}

static int period_in(const lofx_water *water, float cell) {
    return (int)f_clamp(LACE_SIDE * water->desc.foam_width / cell + 0.5f, 1, 1 << 20);
}

void lofx_water_draw_foam(const lofx_water_drawing *drawing) {
    const lofx_water *water = drawing->water;
    const lofx_water_field *field = &water->field;
    if (water->desc.foam == 0) {
        return;
    }
    float model[16];
    water_model_matrix(water, model);
    float *amounts = water->assets->scratch;
    uint8_t *codes = (uint8_t *)(amounts + field_size(field));
    const lofx_color color = water->desc.foam_color;
    foam f = {.water = water,
              .amounts = amounts,
              .fog = fog_planes_before(&drawing->view, model),
              .color = v3(color.r, color.g, color.b),
              .lift = drawing->uniforms.lift,
              .sway = 0.5f / water->desc.foam_width,
              .premultiplied = lofx_draw_list_get_caps(drawing->list).premultiplied,
              .period_x = period_in(water, field->cell_x),
              .period_z = period_in(water, field->cell_z)};
    const lofx_water_patch patch = {field, codes, 0, write_vertex, &f};
    const bool has_depth = drawing->command.state.depth != LOFX_DEPTH_OFF;
    lofx_command command = {
        .stage = LOFX_STAGE_WATER,
        .state = {.texture = water->assets->lace,
                  .blend = f.premultiplied ? LOFX_BLEND_PREMULTIPLIED : LOFX_BLEND_ALPHA,
                  .depth = has_depth ? LOFX_DEPTH_TEST : LOFX_DEPTH_OFF,
                  .depth_bias = has_depth ? 1 : 0}};
    lofx_view_place(&drawing->view, &command.state);
    lofx_matrix_multiply(drawing->view.transform, model, command.state.transform);
    lofx_water_lace_paint(water->assets->lace);
    find_amounts(water, amounts);
    /* If there is too much to draw, the thinnest goes. */
    for (int quarters = 0; quarters < 4; quarters++) {
        f.least = 0.1f + (float)quarters / 4;
        f.per_amount = 1 / (1 - f.least);
        find_codes(&f, codes);
        if (lofx_water_patch_build(&patch, drawing->list, &command.as.triangles)) {
            if (command.as.triangles.index_count > 0) {
                lofx_draw_list_add(drawing->list, &command);
            }
            return;
        }
    }
    lofx_draw_list_drop(drawing->list, 1);
}
