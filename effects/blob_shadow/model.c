/* The blobs, their parameters and their texture. */
#include "blob_shadow/model.h"

#include "core/mistakes.h"
#include "core/params.h"
#include "core/snapshot.h"

/* ---- The effect ---- */

#define LOFX_OWNER lofx_blob_shadow_desc
static const lofx_param rows[] = {
    LOFX_FIXED(INT, capacity, 1, LOFX_MAX_BLOBS,
               "The most blobs that can be played, and also the most in a batch", 256),
    LOFX_NUMBERS(FLOAT, size, 0, 1e6f, "A blob's diameter", 1),
    LOFX_NUMBERS(FLOAT, height, 1e-3f, 1e6f,
                 "A blob disappears when the ground is this far below it", 4),
    LOFX_NUMBERS(COLOR, color, 0, 1, "Multiplies the ground. Its alpha is the shadow's strength", 0,
                 0, 0, 0.7f),
    LOFX_NUMBERS(FLOAT, depth_bias, 0, 100, "Prevents z-fighting. Raise it for rough ground", 1),
    LOFX_PLAIN(TEXTURE, texture, "The blob's image. Without one, it is a soft disc"),
    LOFX_NUMBERS(VEC3, up, -LOFX_FAR, LOFX_FAR, "The world's up axis", 0, 1, 0),
    LOFX_NUMBERS(FLOAT, floor_height, -LOFX_FAR, LOFX_FAR,
                 "The height of the ground, if there is no level", 0),
};
const lofx_param_table lofx_blob_shadow_table = LOFX_TABLE(rows);

const lofx_param_table *lofx_blob_shadow_params(void) { return &lofx_blob_shadow_table; }

lofx_blob_shadow_desc lofx_blob_shadow_defaults(void) {
    lofx_blob_shadow_desc desc = {0};
    lofx_params_reset(&lofx_blob_shadow_table, &desc);
    return desc;
}

static lofx_texture *share_disc(lofx_context *ctx) {
    enum { SIDE = 32 };
    const uint64_t key = 0x626c6f6264697363; /* "blobdisc" */
    lofx_texture *texture = lofx_texture_find(ctx, key);
    if (texture) {
        return texture;
    }
    uint8_t pixels[SIDE][SIDE][4];
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            const float x = (float)(2 * column + 1) / SIDE - 1;
            const float y = (float)(2 * row + 1) / SIDE - 1;
            memset(pixels[row][column], unit_to_byte(f_ease(1.1f - (x * x + y * y) / 0.85f)), 4);
        }
    }
    lofx_texture_desc desc = lofx_texture_defaults();
    desc.width = desc.height = SIDE;
    desc.pixels = (const uint8_t *)pixels;
    desc.premultiplied = true;
    desc.key = key;
    return lofx_texture_create(ctx, &desc);
}

lofx_blob_shadow *lofx_blob_shadow_create(lofx_context *ctx, const lofx_blob_shadow_desc *desc) {
    const lofx_blob_shadow_desc chosen = desc ? *desc : lofx_blob_shadow_defaults();
    if (lofx_params_check(ctx, &lofx_blob_shadow_table, &chosen, "blob_shadow") != LOFX_OK) {
        return NULL;
    }
    lofx_blob_shadow *shadow = lofx_alloc(ctx, 1, sizeof *shadow);
    if (!shadow) {
        return NULL;
    }
    *shadow = (lofx_blob_shadow){.ctx = ctx, .desc = chosen};
    lofx_resource_retain(chosen.texture);
    shadow->built_in = share_disc(ctx);
    shadow->batch = lofx_alloc(ctx, (size_t)chosen.capacity, sizeof *shadow->batch);
    shadow->slots = lofx_alloc(ctx, (size_t)chosen.capacity, sizeof *shadow->slots);
    if (!shadow->built_in || !shadow->batch || !shadow->slots) {
        lofx_blob_shadow_destroy(shadow);
        return NULL;
    }
    return shadow;
}

void lofx_blob_shadow_destroy(lofx_blob_shadow *shadow) {
    if (shadow) {
        lofx_texture_destroy(shadow->desc.texture);
        lofx_texture_destroy(shadow->built_in);
        lofx_free(shadow->ctx, shadow->batch);
        lofx_free(shadow->ctx, shadow->slots);
        lofx_free(shadow->ctx, shadow);
    }
}

const lofx_blob_shadow_desc *lofx_blob_shadow_get_desc(const lofx_blob_shadow *shadow) {
    return &shadow->desc;
}

static void apply(lofx_blob_shadow *shadow, const lofx_blob_shadow_desc *desc) {
    lofx_resource_retain(desc->texture);
    lofx_texture_destroy(shadow->desc.texture);
    shadow->desc = *desc;
}

lofx_result lofx_blob_shadow_set(lofx_blob_shadow *shadow, const lofx_blob_shadow_desc *desc) {
    const lofx_result result = lofx_params_check_change(shadow->ctx, &lofx_blob_shadow_table,
                                                        &shadow->desc, desc, "blob_shadow");
    if (result == LOFX_OK) {
        apply(shadow, desc);
    }
    return result;
}

void lofx_blob_shadow_set_level(lofx_blob_shadow *shadow, const lofx_level *level) {
    shadow->level = level;
}

/* ---- The blobs ---- */

static const char *const not_sane = "a number of the blob is not finite, or is beyond 1e9";

static bool is_sane(const lofx_blob *blob) {
    return v3_is_sane(blob->position) && v3_is_sane(v3(blob->scale, blob->opacity, 0));
}

lofx_result lofx_blob_shadow_set_batch(lofx_blob_shadow *shadow, const lofx_blob *blobs,
                                       int count) {
    if (count < 0 || count > shadow->desc.capacity || (count > 0 && !blobs)) {
        return lofx_fail(shadow->ctx, LOFX_ERROR_INVALID,
                         "blob_shadow: a batch is an array of 0 to `capacity`, %d; this is %s%d",
                         shadow->desc.capacity, blobs ? "" : "NULL, with a count of ", count);
    }
    for (int i = 0; i < count; i++) {
        if (!is_sane(&blobs[i])) {
            return lofx_fail(shadow->ctx, LOFX_ERROR_INVALID, "blob_shadow.blobs[%d]: %s", i,
                             not_sane);
        }
    }
    for (int i = 0; i < count; i++) {
        shadow->batch[i] = blobs[i];
    }
    shadow->batch_count = count;
    return LOFX_OK;
}

lofx_instance lofx_blob_shadow_add(lofx_blob_shadow *shadow, const lofx_blob *blob) {
    if (!is_sane(blob) || shadow->used_slots == shadow->desc.capacity) {
        lofx_refuse(shadow->ctx, __func__,
                    is_sane(blob) ? "it is full; remove a blob, or raise `capacity`" : not_sane);
        return (lofx_instance){0};
    }
    int index = shadow->used_slots == shadow->slot_count ? shadow->slot_count++ : 0;
    while (index < shadow->slot_count - 1 && shadow->slots[index].generation != 0) {
        index++;
    }
    shadow->used_slots++;
    shadow->last_generation = shadow->last_generation % UINT32_MAX + 1;
    shadow->slots[index] = (lofx_blob_slot){*blob, shadow->last_generation};
    return (lofx_instance){(uint32_t)index, shadow->last_generation};
}

void lofx_blob_shadow_move(lofx_blob_shadow *shadow, lofx_instance id, lofx_vec3 position) {
    lofx_blob *blob = blob_of(shadow, id);
    if (!v3_is_sane(position)) {
        lofx_mistake(shadow->ctx, __func__, not_sane);
    } else if (blob) {
        blob->position = position;
    }
}

void lofx_blob_shadow_remove(lofx_blob_shadow *shadow, lofx_instance id) {
    if (blob_of(shadow, id)) {
        shadow->slots[id.index] = (lofx_blob_slot){0};
        shadow->used_slots--;
    }
    while (shadow->slot_count > 0 && shadow->slots[shadow->slot_count - 1].generation == 0) {
        shadow->slot_count--;
    }
}

int lofx_blob_shadow_get_count(const lofx_blob_shadow *shadow) {
    return shadow->used_slots + shadow->batch_count;
}

void lofx_blob_shadow_shift(lofx_blob_shadow *shadow, lofx_vec3 offset) {
    lofx_blob_shadow_desc *desc = &shadow->desc;
    const lofx_vec3 up = v3_unit_or(desc->up, v3(0, 1, 0));
    if (!check_shift(shadow->ctx, __func__, v3_scale(up, desc->floor_height), offset)) {
        return;
    }
    desc->floor_height += v3_dot(offset, up);
    for (int i = 0; i < shadow->batch_count; i++) {
        shadow->batch[i].position = v3_add(shadow->batch[i].position, offset);
    }
    for (int i = 0; i < shadow->slot_count; i++) {
        shadow->slots[i].blob.position = v3_add(shadow->slots[i].blob.position, offset);
    }
}

void lofx_blob_shadow_snapshot(lofx_blob_shadow *shadow, lofx_archive *archive) {
    lofx_blob_shadow_desc desc = shadow->desc;
    ARCHIVE_VALUE(archive, desc);
    desc.texture = archive_resource(archive, shadow->ctx, shadow->desc.texture);
    ARCHIVE_VALUE(archive, shadow->has_solid_floor);
    ARCHIVE_VALUE(archive, shadow->batch_count);
    ARCHIVE_VALUE(archive, shadow->slot_count);
    ARCHIVE_VALUE(archive, shadow->used_slots);
    ARCHIVE_VALUE(archive, shadow->last_generation);
    lofx_archive_copy(archive, shadow->batch, (size_t)shadow->batch_count * sizeof(lofx_blob));
    lofx_archive_copy(archive, shadow->slots, (size_t)shadow->slot_count * sizeof(lofx_blob_slot));
    if (archive->restoring) {
        apply(shadow, &desc);
    }
}
