/* The fallback: the CPU projects, refracts and lights every point, and the grid is drawn twice. */
#include "draw/clip.h"
#include "water/draw.h"
#include "water/model.h"

/* Reserved memory may start this far on. */
enum { ALIGNMENT_SLACK = 32 };

static size_t pass_bytes(size_t points) {
    return points * (2 * sizeof(lofx_vertex) + sizeof(lofx_uv));
}

size_t lofx_water_fallback_bytes(size_t points) { return pass_bytes(points) + ALIGNMENT_SLACK; }

static void copy_color(lofx_vertex *end, const lofx_vertex *neighbour) {
    if (end->color.a > 0 && neighbour->color.a > 0) {
        end->color = neighbour->color;
    }
}

/* The ends of a row have no slope of their own along it, so they take their neighbours' light. */
static void fix_row_ends(const lofx_water_field *field, lofx_vertex *vertices) {
    const int last = field->columns - 1;
    for (lofx_vertex *row = vertices; row < vertices + field_size(field); row += field->columns) {
        copy_color(row, row + 1);
        copy_color(row + last, row + last - 1);
    }
}

void lofx_water_draw_fallback(const lofx_water *water, const lofx_water_uniforms *uniforms,
                              lofx_command *command, lofx_draw_list *list) {
    const lofx_water_field *field = &water->field;
    lofx_vertex *memory = lofx_draw_list_reserve(list, pass_bytes(field_size(field)));
    if (!memory) {
        return;
    }
    lofx_draw_state *state = &command->state;
    const lofx_water_passes passes = {memory, memory + field_size(field),
                                      (lofx_uv *)(memory + 2 * field_size(field)),
                                      state->texture != NULL};
    float transform[16];
    lofx_clip_split(state, transform);
    LOFX_WIDE_PICK(lofx_context_get_simd(water->ctx), lofx_water_fallback_kernel)
        ->run(field, water->assets->shore, uniforms, transform, &passes);
    fix_row_ends(field, passes.base);
    fix_row_ends(field, passes.added);

    const lofx_grid grid = field_grid(field);
    state->blend = passes.captured ? state->blend : LOFX_BLEND_MULTIPLY;
    command->as.triangles.vertices = passes.base;
    command->as.triangles.uvs = passes.captured ? passes.uvs : NULL;
    lofx_grid_draw(list, command, grid, 0, grid.rows);

    state->texture = NULL;
    state->blend = LOFX_BLEND_ADDITIVE;
    state->depth = state->depth == LOFX_DEPTH_OFF ? LOFX_DEPTH_OFF : LOFX_DEPTH_TEST;
    command->as.triangles.vertices = passes.added;
    command->as.triangles.uvs = NULL;
    lofx_grid_draw(list, command, grid, 0, grid.rows);
}
