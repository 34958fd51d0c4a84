/* Blob shadows as an effect of a scene. */
#include "blob_shadow/model.h"
#include "typed_kind.h"

LOFX_FORWARD_KIND(lofx_blob_shadow)

static void *create(const lofx_host *host, const void *desc) {
    return lofx_blob_shadow_create(host->ctx, desc);
}

static lofx_result set(void *effect, const void *desc) {
    return lofx_blob_shadow_set(effect, desc);
}

static void inherit(void *desc, const lofx_environment *environment) {
    lofx_blob_shadow_desc *shadow = desc;
    shadow->up = environment->up;
    shadow->floor_height = environment->floor.height;
}

static void set_environment(void *effect, const lofx_environment *environment) {
    lofx_blob_shadow *shadow = effect;
    shadow->level = environment->level;
    shadow->has_solid_floor = environment->floor.solid;
}

static void reserve(const void *effect, lofx_room *room) {
    const lofx_blob_shadow *shadow = effect;
    const size_t quads = (size_t)blob_quad_limit(shadow, 2 * shadow->desc.capacity);
    room_add(room, 1, quads * (sizeof(lofx_vertex[4]) + sizeof(lofx_uv[4]) + sizeof(uint16_t[6])),
             2);
}

static lofx_instance play(void *effect, const lofx_play_desc *how) {
    return lofx_blob_shadow_add(effect, &(lofx_blob){how->position, how->scale, how->tint.a});
}

static bool control(void *effect, lofx_instance id, const lofx_control *change) {
    lofx_blob *blob = blob_of(effect, id);
    if (!blob) {
        return false;
    }
    switch (change->type) {
    case LOFX_CONTROL_MOVE: blob->position = change->position; break;
    case LOFX_CONTROL_SCALE: blob->scale = change->value; break;
    case LOFX_CONTROL_TINT: blob->opacity = change->tint.a; break;
    case LOFX_CONTROL_STOP: lofx_blob_shadow_remove(effect, id); break;
    default: break;
    }
    return true;
}

const lofx_kind *lofx_blob_shadow_kind(void) {
    static const lofx_kind kind = {
        .name = "blob_shadow",
        .summary = "soft round shadows under things that move",
        .params = &lofx_blob_shadow_table,
        .rank = 350,
        LOFX_FORWARDED_FIELDS,
        .inherit = inherit,
        .set_environment = set_environment,
        .reserve = reserve,
        .play = play,
        .control = control,
    };
    return &kind;
}
