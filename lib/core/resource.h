/* The header of every shared object: counted references, and an id for a renderer's cache. */
#ifndef LOFX_CORE_RESOURCE_H
#define LOFX_CORE_RESOURCE_H

#include "core/context.h"

/* A game chooses its textures' keys, so each kind of object has keys of its own. */
typedef enum lofx_key_kind {
    LOFX_TEXTURE_KEY,
    LOFX_PROGRAM_KEY,
    LOFX_OUTLINE_KEY,
    LOFX_MODEL_KEY,
    LOFX_FLIPBOOK_KEY,
} lofx_key_kind;

/* For whoever looks through them all. */
typedef enum lofx_resource_kind {
    LOFX_RESOURCE_OTHER,
    LOFX_RESOURCE_TEXTURE,
    LOFX_RESOURCE_MESH,
    LOFX_RESOURCE_PROGRAM,
    LOFX_RESOURCE_EFFECT,
} lofx_resource_kind;

typedef struct lofx_resource {
    lofx_context *ctx;
    struct lofx_resource *next;
    uint64_t key;
    lofx_key_kind key_kind;
    lofx_resource_kind kind;
    char *path; /* of the file that it was loaded from, or NULL */
    uint32_t id;
    int references;
    bool is_spare; /* for a feature that is off, so not worth preloading */
} lofx_resource;

/* Allocates an object of `size` bytes that begins with a lofx_resource, holding one reference. */
void *lofx_resource_create(lofx_context *ctx, size_t size);

/* A new reference to the object with this key, or NULL. */
void *lofx_resource_find(lofx_context *ctx, lofx_key_kind kind, uint64_t key);

/* Both accept NULL. Dropping the last reference frees the object. */
void lofx_resource_retain(void *object);
void lofx_resource_release(void *object);

/* NULL if it has been freed. It takes no reference. */
lofx_resource *lofx_resource_by_id(const lofx_context *ctx, uint32_t id);
LOFX_API bool lofx_resource_exists(const lofx_context *ctx, uint32_t id);

#endif
