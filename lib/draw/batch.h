/* Gathers quads or sprites from many emitters into as few commands as their states allow. */
#ifndef LOFX_DRAW_BATCH_H
#define LOFX_DRAW_BATCH_H

#include "core/vector.h"

#include <lofx/draw.h>

/* A vector kernel may write this many quads or sprites past the end of a span. */
enum { LOFX_BATCH_SLACK = 8 };

/* Texture coordinates are a third of a quad's bytes, and a big emitter's are the same every
   frame. So each run of this many quads remembers its region, and is written only on a change. */
enum { LOFX_UV_RUN = 64 };

/* A texture region, packed as in lofx_sprite_form. */
typedef struct lofx_region {
    uint16_t edges[4];
} lofx_region;

typedef struct lofx_batches {
    lofx_vertex *vertices;
    lofx_uv *uvs;
    lofx_region *uv_regions; /* what each run of quads still holds from earlier frames */
    uint16_t *indices;
    lofx_sprite *sprites;
    lofx_sprite_form *forms;
    int quad_count, sprite_count;
    int most_spare, borrowed; /* quads beyond the list's max_quads, for large sprites */
    lofx_command *open;       /* the list's last command, while more may join it */
} lofx_batches;

/* Room for `count` quads or sprites. `uvs` and `forms` are NULL when already filled in. */
typedef struct lofx_quad_span {
    lofx_vertex *vertices;
    lofx_uv *uvs;
    int count;
} lofx_quad_span;

typedef struct lofx_sprite_span {
    lofx_sprite *sprites;
    lofx_sprite_form *forms;
    int count;
} lofx_sprite_span;

/* Batches compare texture, blend and uniforms. Close the batch before other state changes. */
static inline void lofx_batch_close(lofx_batches *batches) { batches->open = NULL; }

/* Lets `count` more quads into the list, so that cutting a sprite into several takes no room from
   other sprites. False if they are all lent. */
static inline bool lofx_batch_borrow(lofx_batches *batches, int count) {
    const bool has_spare = count <= batches->most_spare - batches->borrowed;
    batches->borrowed += has_spare ? count : 0;
    return has_spare;
}

/* Appends to the transparent stage, or with a target to the prepare stage. The span is short if the
   list fills up. `region` or `form` is what all have in common, or NULL if the caller writes one
   for each. */
lofx_quad_span lofx_batch_quads(lofx_draw_list *list, const lofx_draw_state *state, int count,
                                const lofx_region *region);
lofx_sprite_span lofx_batch_sprites(lofx_draw_list *list, const lofx_draw_state *state, int count,
                                    const lofx_sprite_form *form);

/* The texture coordinates of a quad's four corners. */
void lofx_region_corners(const uint16_t edges[4], lofx_uv corners[4]);

static inline lofx_vec3 unpack_axis(const int16_t axis[3], float radius) {
    return v3_scale(v3(axis[0], axis[1], axis[2]), radius / 32767);
}

#endif
