#ifndef LOFX_HEMISPHERE_MODEL_H
#define LOFX_HEMISPHERE_MODEL_H

#include "hemisphere/kernel.h"

#include "draw/fog_planes.h"
#include "draw/models.h"

#include <lofx/hemisphere.h>

/* What one path draws: vertices, then any texture coordinates, then any normals. Drawing fills
   it when it is out of date, so a path that is not in use costs no time. */
typedef struct lofx_lit_cache {
    lofx_mesh *mesh;
    bool current;           /* with the geometry */
    lofx_lighting lighting; /* that the fallback's vertices have */
} lofx_lit_cache;

struct lofx_hemisphere {
    lofx_context *ctx;
    lofx_hemisphere_desc desc; /* its geometry holds only the first counts: the limits */
    lofx_models models;
    double phase;            /* in turns, from 0 to 1 */
    const lofx_level *level; /* its scene's */
    lofx_body body;          /* that it follows */

    lofx_lit_block *blocks; /* NULL until there is geometry */
    lofx_uv *uvs;           /* NULL unless the first geometry had some */
    bool has_uvs;           /* the latest has */
    uint16_t *indices;
    int vertex_count, index_count;
    lofx_box bounds;
    int64_t repeat_bytes; /* see lofx_repeat_bytes() */

    lofx_program *program;
    lofx_texture *fog_ramp;
    lofx_lit_cache *for_shader, *for_fallback;
};

/* One copy of the mesh, which either path completes and appends. */
typedef struct lofx_lit_drawing {
    lofx_command command;
    lofx_lighting lighting;
    const lofx_lighting *first_lighting; /* that of the first copy */
    bool foggy;
    lofx_fog_planes fog; /* in the mesh's own space */
    lofx_vec3 fog_color;
} lofx_lit_drawing;

typedef struct lofx_lit_uniforms {
    lofx_lighting lighting;
    lofx_fog_planes fog;
    lofx_vec3 fog_color;
} lofx_lit_uniforms;

static inline lofx_vec3 block_get(const float rows[3][LOFX_LIT_BLOCK], int vertex) {
    const int lane = vertex % LOFX_LIT_BLOCK;
    return v3(rows[0][lane], rows[1][lane], rows[2][lane]);
}

static inline bool lit_repeats(const lofx_hemisphere *lit) {
    return lit->desc.repeat && lit->desc.texture;
}

static inline bool lit_add(const lofx_hemisphere *lit, const lofx_command *command,
                           lofx_draw_list *list) {
    return lit_repeats(lit) ? lofx_draw_list_add_repeating(list, command)
                            : lofx_draw_list_add(list, command);
}

extern const lofx_param_table lofx_hemisphere_table;

void lofx_hemisphere_snapshot(lofx_hemisphere *lit, lofx_archive *archive);

lofx_program *lofx_hemisphere_program(lofx_context *ctx);
void lofx_hemisphere_draw_shader(const lofx_hemisphere *lit, lofx_lit_drawing *drawing,
                                 lofx_draw_list *list);
void lofx_hemisphere_draw_fallback(const lofx_hemisphere *lit, lofx_lit_drawing *drawing,
                                   lofx_draw_list *list);

lofx_texture *lofx_fog_ramp_create(lofx_context *ctx);
void lofx_hemisphere_draw_fog(const lofx_hemisphere *lit, lofx_lit_drawing *drawing,
                              lofx_draw_list *list);

#endif
