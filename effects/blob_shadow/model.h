#ifndef LOFX_BLOB_SHADOW_MODEL_H
#define LOFX_BLOB_SHADOW_MODEL_H

#include "level/projector.h"

#include <lofx/blob_shadow.h>

typedef struct lofx_blob_slot {
    lofx_blob blob;
    uint32_t generation; /* 0 while it is free */
} lofx_blob_slot;

struct lofx_blob_shadow {
    lofx_context *ctx;
    lofx_blob_shadow_desc desc;
    const lofx_level *level;
    bool has_solid_floor; /* they fall on it even with a level */
    lofx_texture *built_in;

    lofx_blob *batch;
    int batch_count;
    lofx_blob_slot *slots;
    int slot_count; /* the later slots are all free */
    int used_slots;
    uint32_t last_generation;
};

extern const lofx_param_table lofx_blob_shadow_table;

/* NULL if the id is stale. */
static inline lofx_blob *blob_of(const lofx_blob_shadow *shadow, lofx_instance id) {
    const bool is_live = id.index < (uint32_t)shadow->slot_count && id.generation != 0 &&
                         shadow->slots[id.index].generation == id.generation;
    return is_live ? &shadow->slots[id.index].blob : NULL;
}

/* The most quads that so many blobs are cut into. On stairs, one takes about eight. */
static inline int blob_quad_limit(const lofx_blob_shadow *shadow, int count) {
    return shadow->level ? i_min(8 * count + 256, LOFX_MAX_COMMAND_QUADS) : count;
}

void lofx_blob_shadow_snapshot(lofx_blob_shadow *shadow, lofx_archive *archive);

#endif
