/* The fallback: the CPU projects, refracts and lights every point, and the grid is drawn twice. */
#include "draw/clip.h"
#include "water/look.h"
#include "water/model.h"

/* Reserved memory may start this far on. */
enum { ALIGNMENT_SLACK = 32 };

static size_t coat_bytes(const lofx_water_field *field) {
    return field_size(field) * (2 * sizeof(lofx_vertex) + sizeof(lofx_uv));
}

size_t lofx_water_fallback_bytes(const lofx_water_field *field) {
    return coat_bytes(field) + ALIGNMENT_SLACK;
}

static void take_light(lofx_vertex *end, const lofx_vertex *neighbour) {
    if (end->color.a > 0 && neighbour->color.a > 0) {
        end->color = neighbour->color;
    }
}

/* The ends of a row have no slope of their own along it, so they take their neighbours' light. */
static void mend_ends(const lofx_water_field *field, lofx_vertex *coat) {
    const int last = field->columns - 1;
    for (lofx_vertex *row = coat; row < coat + field_size(field); row += field->columns) {
        take_light(row, row + 1);
        take_light(row + last, row + last - 1);
    }
}

void lofx_water_draw_fallback(const lofx_water *water, const lofx_water_look *look,
                              lofx_command *command, lofx_draw_list *list) {
    const lofx_water_field *field = &water->field;
    lofx_vertex *memory = lofx_draw_list_reserve(list, coat_bytes(field));
    if (!memory) {
        return;
    }
    lofx_draw_state *state = &command->state;
    const lofx_water_coats coats = {memory, memory + field_size(field),
                                    (lofx_uv *)(memory + 2 * field_size(field)),
                                    state->texture != NULL};
    float transform[16];
    lofx_clip_split(state, transform);
    LOFX_WIDE_PICK(lofx_context_get_simd(water->ctx), lofx_water_fallback_kernel)
        ->paint(field, water->assets->shore, look, transform, &coats);
    mend_ends(field, coats.seen);
    mend_ends(field, coats.added);

    const lofx_grid grid = field_grid(field);
    state->blend = coats.captured ? state->blend : LOFX_BLEND_MULTIPLY;
    command->as.triangles.vertices = coats.seen;
    command->as.triangles.uvs = coats.captured ? coats.uvs : NULL;
    lofx_grid_draw(list, command, grid, 0, grid.rows);

    state->texture = NULL;
    state->blend = LOFX_BLEND_ADDITIVE;
    state->depth = state->depth == LOFX_DEPTH_OFF ? LOFX_DEPTH_OFF : LOFX_DEPTH_TEST;
    command->as.triangles.vertices = coats.added;
    command->as.triangles.uvs = NULL;
    lofx_grid_draw(list, command, grid, 0, grid.rows);
}
