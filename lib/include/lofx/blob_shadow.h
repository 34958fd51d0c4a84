/* Soft round shadows under things that move. They drop straight down onto a level or a floor, grow
   fainter with height, and are all drawn in one call. */
#ifndef LOFX_BLOB_SHADOW_H
#define LOFX_BLOB_SHADOW_H

#include <lofx/kind.h>

#define LOFX_MAX_BLOBS 8192

typedef struct lofx_blob_shadow lofx_blob_shadow;

typedef struct lofx_blob_shadow_desc {
    int capacity;     /* of blobs that have ids, and again of the batch */
    float size;       /* a blob's diameter */
    float height;     /* it fades to nothing on ground this far below it */
    lofx_color color; /* multiplies the ground, as strongly as its alpha */
    float depth_bias;
    lofx_texture *texture; /* NULL is a soft disc */
    lofx_vec3 up;
    float floor_height; /* along `up`; they fall there if there is no level */
} lofx_blob_shadow_desc;

/* One thing that casts a shadow. */
typedef struct lofx_blob {
    lofx_vec3 position; /* of its feet or its middle */
    float scale;        /* multiplies `size` */
    float opacity;      /* from 0 to 1 */
} lofx_blob;

LOFX_API lofx_blob_shadow_desc lofx_blob_shadow_defaults(void);
LOFX_API const lofx_param_table *lofx_blob_shadow_params(void);

/* A NULL `desc` means the defaults. */
LOFX_API lofx_blob_shadow *lofx_blob_shadow_create(lofx_context *ctx,
                                                   const lofx_blob_shadow_desc *desc);
LOFX_API void lofx_blob_shadow_destroy(lofx_blob_shadow *shadow);

LOFX_API const lofx_blob_shadow_desc *lofx_blob_shadow_get_desc(const lofx_blob_shadow *shadow);

/* Changes any parameter but `capacity`. It allocates nothing, and a refusal changes nothing. */
LOFX_API lofx_result lofx_blob_shadow_set(lofx_blob_shadow *shadow,
                                          const lofx_blob_shadow_desc *desc);

/* Drops them onto a level in place of the floor. It must last until another or NULL is set. A scene
   gives them its own. */
LOFX_API void lofx_blob_shadow_set_level(lofx_blob_shadow *shadow, const lofx_level *level);

/* Moves every blob and the floor by `offset`, for a game that moves its origin. */
LOFX_API void lofx_blob_shadow_shift(lofx_blob_shadow *shadow, lofx_vec3 offset);

/* Appends to the ground stage. Call it before drawing planar shadows. */
LOFX_API void lofx_blob_shadow_draw(const lofx_blob_shadow *shadow, const lofx_camera *camera,
                                    lofx_draw_list *list);

/* Copies a batch of blobs, in place of the last. It refuses more than `capacity`, and a number that
   is not finite, and then changes nothing. */
LOFX_API lofx_result lofx_blob_shadow_set_batch(lofx_blob_shadow *shadow, const lofx_blob *blobs,
                                                int count);

/* Adds one that stays until it is removed. If there is no room, or a number is not finite, the id
   is all zeros and the log hears why. */
LOFX_API lofx_instance lofx_blob_shadow_add(lofx_blob_shadow *shadow, const lofx_blob *blob);

/* Both do nothing with a stale id. */
LOFX_API void lofx_blob_shadow_move(lofx_blob_shadow *shadow, lofx_instance id, lofx_vec3 position);
LOFX_API void lofx_blob_shadow_remove(lofx_blob_shadow *shadow, lofx_instance id);

/* How many blobs there are, with ids and in the batch. */
LOFX_API int lofx_blob_shadow_get_count(const lofx_blob_shadow *shadow);

/* "blob_shadow", for scenes. Its object is a lofx_blob_shadow. Playing it adds a blob, which can be
   moved, scaled, faded by a tint's alpha, and stopped. */
LOFX_API const lofx_kind *lofx_blob_shadow_kind(void);

#endif
