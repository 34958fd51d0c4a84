#ifndef LOFX_MARKS_MODEL_H
#define LOFX_MARKS_MODEL_H

#include "draw/fog_planes.h"

#include <lofx/marks.h>

enum { LOFX_BUILT_IN_SHAPES = 4 };

/* What a vertex's fading depends on. */
typedef struct lofx_mark_age {
    float spawn_time; /* in seconds from the epoch */
    float slot;       /* in the ring */
} lofx_mark_age;

/* Quads are numbered from 1 as they are added, and number n lies in slot n % capacity. */
struct lofx_marks {
    lofx_context *ctx;
    lofx_marks_desc desc;
    uint64_t oldest, next;
    double time, epoch;
    double shifted[3]; /* the sum of all shifts, for trails to catch up with */

    lofx_mesh *mesh; /* holds these, four to a quad; colours have straight alpha */
    lofx_vertex *vertices;
    lofx_uv *uvs;
    lofx_mark_age *ages;
    uint8_t *shapes; /* one for each slot */
    lofx_texture *built_in;
    lofx_program *program;
};

/* The opacities that age and crowding leave of a vertex are its age * rate + offset, within 0..1.
   In the order of the program's uniforms. */
typedef struct lofx_marks_fading {
    lofx_mark_age rate, offset;
    lofx_fog_planes fog;
} lofx_marks_fading;

extern const lofx_param_table lofx_marks_table;

static inline int marks_shape_count(const lofx_marks *marks) {
    return marks->desc.texture ? marks->desc.shapes : LOFX_BUILT_IN_SHAPES;
}

static inline lofx_vec3 marks_up(const lofx_marks *marks) {
    return v3_unit_or(marks->desc.up, v3(0, 1, 0));
}

/* Where the top of a mark points by default: toward -z on a floor, and up a wall. */
static inline lofx_vec3 marks_upright(const lofx_marks *marks, lofx_vec3 normal) {
    return v3_top_on(normal, marks_up(marks), v3_cross(normal, v3_perpendicular(normal)));
}

void lofx_marks_snapshot(lofx_marks *marks, lofx_archive *archive);

lofx_texture *lofx_marks_shapes(lofx_context *ctx);
lofx_program *lofx_marks_program(lofx_context *ctx);

/* Both complete a command for a run of quads whose first vertex is `first`, and append it. */
void lofx_marks_draw_shader(const lofx_marks *marks, size_t first, const lofx_marks_fading *fading,
                            lofx_command *command, lofx_draw_list *list);
void lofx_marks_draw_fallback(const lofx_marks *marks, size_t first,
                              const lofx_marks_fading *fading, lofx_command *command,
                              lofx_draw_list *list);

#endif
