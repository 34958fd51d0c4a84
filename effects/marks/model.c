/* The ring of quads, and its clock. */
#include "marks/model.h"

#include "core/params.h"
#include "core/resource.h"

/* Births are floats, counted from an epoch that moves up this often to keep them exact. */
#define EPOCH_SECONDS 256.0
#define LONGEST_LIFE 1e6f

#define LOFX_OWNER lofx_marks_desc
static const lofx_param rows[] = {
    LOFX_NUMBERS(INT, capacity, 1, LOFX_MAX_COMMAND_QUADS, "Marks and pieces of trail kept", 1024),
    LOFX_NUMBERS(FLOAT, lifetime, 0.01f, LONGEST_LIFE, "Seconds until a mark is gone", 20),
    LOFX_NUMBERS(FLOAT, fade, 0.01f, LONGEST_LIFE, "Seconds of fading, at the end of that", 10),
    LOFX_CHOICE(blend, "Whether marks multiply the ground or cover it", "stain", "paint"),
    LOFX_NUMBERS(FLOAT, depth_bias, 0, 100, "Pulls marks toward the eye; more for rough ground", 1),
    LOFX_NUMBERS(FLOAT, max_gap, 0, LOFX_FAR, "A trail that jumps farther starts afresh", 10),
    LOFX_NUMBERS(INT, shapes, 1, 256, "How many stand side by side in the game's own texture", 1),
};
static const lofx_param_table table = LOFX_TABLE(rows);

const lofx_param_table *lofx_marks_params(void) { return &table; }

lofx_marks_desc lofx_marks_defaults(void) {
    lofx_marks_desc desc = {0};
    lofx_params_reset(&table, &desc);
    return desc;
}

static bool create_ring(lofx_marks *marks) {
    const int capacity = marks->desc.capacity;
    const size_t corners = 4 * (size_t)capacity;
    const size_t size = sizeof(lofx_vertex) + sizeof(lofx_uv) + sizeof(lofx_mark_age);
    marks->mesh = lofx_mesh_create(marks->ctx, corners * size, 6 * capacity);
    if (!marks->mesh) {
        return false;
    }
    const lofx_mesh_info *info = lofx_mesh_get_info(marks->mesh);
    marks->vertices = info->data;
    marks->uvs = (void *)(marks->vertices + corners);
    marks->ages = (void *)(marks->uvs + corners);
    lofx_quad_indices(capacity, info->indices);
    return true;
}

lofx_marks *lofx_marks_create(lofx_context *ctx, const lofx_marks_desc *desc) {
    const lofx_marks_desc chosen = desc ? *desc : lofx_marks_defaults();
    if (lofx_params_check(ctx, &table, &chosen, "marks") != LOFX_OK) {
        return NULL;
    }
    lofx_marks *marks = lofx_alloc(ctx, 1, sizeof *marks);
    if (!marks) {
        return NULL;
    }
    *marks = (lofx_marks){.ctx = ctx, .desc = chosen, .oldest = 1, .next = 1};
    lofx_resource_retain(chosen.texture);
    if (!chosen.texture) {
        marks->desc.texture = lofx_marks_shapes(ctx);
        marks->desc.shapes = LOFX_BUILT_IN_SHAPES;
    }
    marks->program = lofx_marks_program(ctx);
    if (!marks->desc.texture || !marks->program || !create_ring(marks)) {
        lofx_marks_destroy(marks);
        return NULL;
    }
    return marks;
}

void lofx_marks_destroy(lofx_marks *marks) {
    if (marks) {
        lofx_mesh_destroy(marks->mesh);
        lofx_program_destroy(marks->program);
        lofx_texture_destroy(marks->desc.texture);
        lofx_free(marks->ctx, marks);
    }
}

static size_t place_of(const lofx_marks *marks, uint64_t number) {
    return (size_t)(number % (uint64_t)marks->desc.capacity);
}

static void move_epoch(lofx_marks *marks) {
    const double shift = floor((marks->time - marks->epoch) / EPOCH_SECONDS) * EPOCH_SECONDS;
    if (shift > 0) {
        marks->epoch += shift;
        for (size_t i = 0; i < 4 * (size_t)marks->desc.capacity; i++) {
            marks->ages[i].birth -= (float)shift;
        }
        lofx_mesh_changed(marks->mesh);
    }
}

void lofx_marks_update(lofx_marks *marks, float dt) {
    if (!(dt > 0 && isfinite(dt))) {
        return;
    }
    marks->time += (double)f_min(dt, 2 * LONGEST_LIFE);
    move_epoch(marks);
    const float expired = (float)(marks->time - marks->epoch) - marks->desc.lifetime;
    /* A quad's last corner is on its front edge, which is its younger. */
    while (marks->oldest < marks->next &&
           marks->ages[4 * place_of(marks, marks->oldest) + 3].birth <= expired) {
        marks->oldest++;
    }
}

void lofx_marks_clear(lofx_marks *marks) { marks->oldest = marks->next; }

int lofx_marks_get_count(const lofx_marks *marks) { return (int)(marks->next - marks->oldest); }

uint64_t lofx_marks_claim(lofx_marks *marks) {
    if (lofx_marks_get_count(marks) == marks->desc.capacity) {
        marks->oldest++;
    }
    return marks->next++;
}

void lofx_marks_lay(lofx_marks *marks, uint64_t number, const lofx_mark_edge *back,
                    const lofx_mark_edge *front, int shape, float share) {
    const size_t place = place_of(marks, number);
    for (size_t corner = 0; corner < 4; corner++) {
        const lofx_mark_edge *edge = corner < 2 ? back : front;
        const float right = corner == 1 || corner == 2 ? 1.0f : 0.0f;
        const lofx_color c = edge->color;
        const size_t at = 4 * place + corner;
        marks->vertices[at] = (lofx_vertex){
            v3_add_scaled(edge->center, edge->side, 2 * right - 1),
            {unit_to_byte(c.r), unit_to_byte(c.g), unit_to_byte(c.b), unit_to_byte(c.a)}};
        marks->uvs[at] = (lofx_uv){((float)shape + right) / (float)marks->desc.shapes,
                                   corner < 2 ? 1 : 1 - share};
        marks->ages[at] = (lofx_mark_age){(float)(edge->time - marks->epoch), (float)place};
    }
    lofx_mesh_changed(marks->mesh);
}
