/* The fallback: the CPU projects, refracts and lights every point. The grid is drawn twice, and
   once more for a reflected picture. Highlights are a texture, on only the cells that catch the
   sun. */
#include "draw/clip.h"
#include "draw/list.h"
#include "draw/texture.h"
#include "water/draw.h"
#include "water/patch.h"

/* ---- Highlights ---- */

enum { GLINT_SIZE = 128 };

/* A highlight that is wider than this, in degrees, is as smooth from the points alone. */
#define WIDEST_GLINT 10.0f

lofx_texture *lofx_water_glint_create(lofx_context *ctx) {
    const uint64_t key = 0x6c6f6678676c6e74; /* "lofxglnt" */
    lofx_texture *glint = lofx_texture_find(ctx, key);
    if (glint || !(glint = lofx_texture_create_blank(ctx, GLINT_SIZE, GLINT_SIZE))) {
        return glint;
    }
    glint->resource.key = key;
    lofx_rgba8 *texel = (lofx_rgba8 *)lofx_texture_edit(glint);
    for (int row = 0; row < GLINT_SIZE; row++) {
        for (int column = 0; column < GLINT_SIZE; column++) {
            const float x = ((float)(2 * column + 1) / GLINT_SIZE - 1) * WATER_GLINT_REACH;
            const float y = ((float)(2 * row + 1) / GLINT_SIZE - 1) * WATER_GLINT_REACH;
            const float off = x * x + y * y;
            const uint8_t light = unit_to_byte(1 / (1 + off * off));
            *texel++ = (lofx_rgba8){light, light, light, 255};
        }
    }
    return glint;
}

typedef struct glints {
    const lofx_water_field *field;
    const lofx_water_passes *passes;
    lofx_rgba8 color;
} glints;

/* The ends of a row have no slope of their own along it, so they take their neighbours' light. */
static void write_glint(const void *user, int column, int row, lofx_vertex *vertex, lofx_uv *uv) {
    const glints *g = user;
    const int inner = i_min(i_max(column, 1), g->field->columns - 2);
    const lofx_vertex *added = &g->passes->added[field_index(g->field, column, row)];
    *vertex = (lofx_vertex){added->position, {g->color.r, g->color.g, g->color.b, added->color.a}};
    *uv = g->passes->glint_uvs[field_index(g->field, inner, row)];
}

/* A vertex's colour stops at 1, so a brighter sun takes several coats. */
static int coats_of(lofx_vec3 sun) { return (int)ceilf(f_max(f_max(sun.x, sun.y), sun.z)); }

static bool build_glints(const lofx_water_drawing *drawing, const lofx_water_passes *passes,
                         lofx_triangles *triangles) {
    const lofx_water_field *field = &drawing->water->field;
    const lofx_vec3 sun = drawing->uniforms.sun;
    const lofx_vec3 coat = v3_scale(sun, 1 / (float)i_max(coats_of(sun), 1));
    const glints g = {
        field, passes, {unit_to_byte(coat.x), unit_to_byte(coat.y), unit_to_byte(coat.z), 255}};
    const lofx_water_patch patch = {field, passes->glint_codes,
                                    drawing->list->desc.geometry_bytes / 8, write_glint, &g};
    return lofx_water_patch_build(&patch, drawing->list, triangles);
}

/* ---- The passes ---- */

/* The reflection may be padded, so it is read no nearer its edge than the middle of a texel. */
static void bound_reflection(const lofx_water_drawing *drawing, lofx_water_passes *passes) {
    const lofx_texture_info *info = &drawing->reflected->info;
    const lofx_uv_map map = drawing->uniforms.mirror;
    const float u = fabsf(map.scale.u) - 0.5f / (float)info->width;
    const float v = fabsf(map.scale.v) - 0.5f / (float)info->height;
    passes->mirror_least = (lofx_uv){map.origin.u - u, map.origin.v - v};
    passes->mirror_most = (lofx_uv){map.origin.u + u, map.origin.v + v};
}

static bool reserve_passes(const lofx_water_drawing *drawing, lofx_water_passes *passes) {
    const lofx_water *water = drawing->water;
    const size_t points = field_size(&water->field);
    const size_t textured = drawing->reflected ? 2 : 1;
    lofx_vertex *memory =
        lofx_draw_list_reserve(drawing->list, points * ((1 + textured) * sizeof(lofx_vertex) +
                                                        textured * sizeof(lofx_uv)));
    if (!memory) {
        return false;
    }
    *passes = (lofx_water_passes){.base = memory,
                                  .added = memory + points,
                                  .uvs = (lofx_uv *)(memory + (1 + textured) * points),
                                  .captured = drawing->command.state.texture != NULL};
    if (drawing->reflected) {
        passes->mirrored = memory + 2 * points;
        passes->mirrored_uvs = passes->uvs + points;
        bound_reflection(drawing, passes);
    }
    if (water_has_sharp_highlights(water) && water->desc.highlight_size <= WIDEST_GLINT &&
        lofx_draw_list_get_caps(drawing->list).max_texture_size >= GLINT_SIZE) {
        passes->glint_uvs = water->assets->scratch;
        passes->glint_codes = (uint8_t *)(passes->glint_uvs + points);
    }
    return true;
}

static void copy_color(lofx_vertex *end, const lofx_vertex *neighbour) {
    if (end->color.a > 0 && neighbour->color.a > 0) {
        end->color = neighbour->color;
    }
}

static void fix_row_ends(const lofx_water_field *field, lofx_vertex *vertices) {
    const int last = field->columns - 1;
    for (int i = 0; vertices && i < field->rows; i++) {
        lofx_vertex *row = vertices + field_index(field, 0, i);
        copy_color(row, row + 1);
        copy_color(row + last, row + last - 1);
    }
}

/* Each point goes to where it reads the picture below, and keeps the coordinates of where it was.
 */
static void draw_mask(lofx_water_drawing *drawing, const lofx_water_passes *passes) {
    const size_t points = field_size(&drawing->water->field);
    lofx_vertex *vertices =
        lofx_draw_list_reserve(drawing->list, points * (sizeof *vertices + sizeof(lofx_uv)));
    if (!vertices) {
        return;
    }
    const lofx_uv_map map = drawing->uniforms.below;
    const lofx_uv per_scale = {1 / map.scale.u, 1 / map.scale.v};
    lofx_uv *straight = (lofx_uv *)(vertices + points);
    for (size_t i = 0; i < points; i++) {
        const lofx_vec3 at = passes->base[i].position;
        const lofx_uv bent = passes->uvs[i];
        lofx_vec3 to = {(bent.u - map.origin.u) * per_scale.u,
                        (bent.v - map.origin.v) * per_scale.v, 0};
        to.z = at.z + v3_dot(v3_sub(to, at), passes->gradient);
        vertices[i] = (lofx_vertex){to, {255, 255, 255, 255}};
        straight[i] = (lofx_uv){f_clamp(map.origin.u + map.scale.u * at.x, 0, 1),
                                f_clamp(map.origin.v + map.scale.v * at.y, 0, 1)};
    }
    lofx_command paint = drawing->command;
    paint.as.triangles.vertices = vertices;
    paint.as.triangles.uvs = straight;
    lofx_command restore = paint;
    restore.as.triangles.uvs = passes->uvs;
    mask_foreground(drawing, paint, restore);
}

static void draw_pass(const lofx_water_drawing *drawing, lofx_command command,
                      const lofx_texture *texture, const lofx_vertex *vertices,
                      const lofx_uv *uvs) {
    command.state.texture = texture;
    command.as.triangles.vertices = vertices;
    command.as.triangles.uvs = texture ? uvs : NULL;
    draw_grid(drawing, &command);
}

void lofx_water_draw_fallback(lofx_water_drawing *drawing) {
    const lofx_water *water = drawing->water;
    lofx_water_passes passes;
    if (!reserve_passes(drawing, &passes)) {
        return;
    }
    float transform[16];
    lofx_triangles highlights = {0};
    lofx_clip_split(&drawing->command.state, transform);
    passes.clipped = drawing->view.clipped;
    passes.gradient = depth_gradient(transform);
    water_vertex_kernels(water)->run(water, &drawing->uniforms, transform, &passes);
    if (passes.glint_uvs && !build_glints(drawing, &passes, &highlights)) {
        passes.glint_uvs = NULL; /* with no room for them, the points light themselves */
        water_vertex_kernels(water)->run(water, &drawing->uniforms, transform, &passes);
    }
    fix_row_ends(&water->field, passes.base);
    fix_row_ends(&water->field, passes.added);
    fix_row_ends(&water->field, passes.mirrored);
    if (drawing->masks) {
        draw_mask(drawing, &passes);
    }

    lofx_command command = drawing->command;
    lofx_draw_state *state = &command.state;
    state->blend = passes.captured ? state->blend : LOFX_BLEND_MULTIPLY;
    draw_pass(drawing, command, state->texture, passes.base, passes.uvs);

    state->blend = LOFX_BLEND_ADDITIVE;
    state->depth = state->depth == LOFX_DEPTH_OFF ? LOFX_DEPTH_OFF : LOFX_DEPTH_TEST;
    draw_pass(drawing, command, NULL, passes.added, NULL);
    if (passes.mirrored) {
        draw_pass(drawing, command, drawing->reflected, passes.mirrored, passes.mirrored_uvs);
    }
    state->texture = water->assets->glint;
    command.as.triangles = highlights;
    for (int i = 0; highlights.index_count > 0 && i < coats_of(drawing->uniforms.sun); i++) {
        lofx_draw_list_add(drawing->list, &command);
    }
}
