/* Blob shadows: soft round drop shadows under characters and other moving objects. They fall
   straight down onto a level or a floor, fade with height, and take one draw call. See
   docs/blob-shadow.md. */
#ifndef LOFX_BLOB_SHADOW_H
#define LOFX_BLOB_SHADOW_H

#include <lofx/kind.h>

#define LOFX_MAX_BLOBS 8192 /* The largest `capacity`. */

/* A set of blob shadows that share their settings. */
typedef struct lofx_blob_shadow lofx_blob_shadow;

/* The settings of a set of blob shadows. */
typedef struct lofx_blob_shadow_desc {
    int capacity;          /* The most blobs with ids, and also the most in the batch. */
    float size;            /* A blob's diameter. */
    float height;          /* A blob disappears when the ground is this far below it. */
    lofx_color color;      /* Multiplies the ground. Its alpha is the shadow's strength. */
    float depth_bias;      /* Prevents z-fighting. Raise it for rough ground. */
    lofx_texture *texture; /* The blob's image. NULL gives a soft disc. */
    lofx_vec3 up;          /* The world's up axis. */
    float floor_height;    /* The ground's height along `up`, if there is no level. */
} lofx_blob_shadow_desc;

/* One object that casts a blob shadow. */
typedef struct lofx_blob {
    lofx_vec3 position; /* The position of its feet or its centre. */
    float scale;        /* Multiplies `size`. */
    float opacity;      /* From 0 to 1. */
} lofx_blob;

/* Returns the default settings. */
LOFX_API lofx_blob_shadow_desc lofx_blob_shadow_defaults(void);

/* Returns the parameter table of lofx_blob_shadow_desc. */
LOFX_API const lofx_param_table *lofx_blob_shadow_params(void);

/* Creates an empty set of blobs, or returns NULL. A NULL `desc` means the defaults. */
LOFX_API lofx_blob_shadow *lofx_blob_shadow_create(lofx_context *ctx,
                                                   const lofx_blob_shadow_desc *desc);

/* Frees the set and all its blobs. */
LOFX_API void lofx_blob_shadow_destroy(lofx_blob_shadow *shadow);

/* Returns the current settings. */
LOFX_API const lofx_blob_shadow_desc *lofx_blob_shadow_get_desc(const lofx_blob_shadow *shadow);

/* Changes any setting except `capacity`. It does not allocate, and changes nothing if it fails. */
LOFX_API lofx_result lofx_blob_shadow_set(lofx_blob_shadow *shadow,
                                          const lofx_blob_shadow_desc *desc);

/* Makes the blobs fall on a level instead of the floor. Keep the level alive until you set another
   or NULL. A scene does this for you. */
LOFX_API void lofx_blob_shadow_set_level(lofx_blob_shadow *shadow, const lofx_level *level);

/* Moves every blob and the floor by `offset`, for a game that moves its origin. */
LOFX_API void lofx_blob_shadow_shift(lofx_blob_shadow *shadow, lofx_vec3 offset);

/* Appends the blobs to the ground stage. Call it before you draw planar shadows. */
LOFX_API void lofx_blob_shadow_draw(const lofx_blob_shadow *shadow, const lofx_camera *camera,
                                    lofx_draw_list *list);

/* Replaces the batch: an array of blobs that have no ids, such as a crowd's. The array is copied.
   It fails, and changes nothing, if `count` exceeds `capacity` or a number is NaN or infinite. */
LOFX_API lofx_result lofx_blob_shadow_set_batch(lofx_blob_shadow *shadow, const lofx_blob *blobs,
                                                int count);

/* Adds a blob that stays until you remove it, and returns its id. If there is no room, or a number
   is NaN or infinite, it logs the reason and returns an id of all zeros. */
LOFX_API lofx_instance lofx_blob_shadow_add(lofx_blob_shadow *shadow, const lofx_blob *blob);

/* Moves a blob. It does nothing if the id is stale. */
LOFX_API void lofx_blob_shadow_move(lofx_blob_shadow *shadow, lofx_instance id, lofx_vec3 position);

/* Removes a blob. It does nothing if the id is stale. */
LOFX_API void lofx_blob_shadow_remove(lofx_blob_shadow *shadow, lofx_instance id);

/* Returns the number of blobs, counting both those with ids and those in the batch. */
LOFX_API int lofx_blob_shadow_get_count(const lofx_blob_shadow *shadow);

/* Returns the kind "blob_shadow", whose object in a scene is a lofx_blob_shadow. Playing it adds a
   blob, which you can move, scale, fade with the tint's alpha, and stop. */
LOFX_API const lofx_kind *lofx_blob_shadow_kind(void);

#endif
