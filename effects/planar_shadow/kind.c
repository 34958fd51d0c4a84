/* A planar shadow as an effect of a scene. */
#include "planar_shadow/model.h"
#include "typed_kind.h"

LOFX_FORWARD_KIND(lofx_planar_shadow)

static void *create(const lofx_host *host, const void *desc) {
    return lofx_planar_shadow_create(host->ctx, desc);
}

static lofx_result set(void *effect, const void *desc) {
    return lofx_planar_shadow_set(effect, desc);
}

static void inherit(void *desc, const lofx_environment *environment) {
    lofx_planar_shadow_desc *shadow = desc;
    shadow->light = environment_sun(environment, lofx_planar_shadow_defaults().light);
    shadow->plane_normal = environment->up;
    shadow->plane_point = v3_scale(environment_up(environment), environment->floor.height);
}

/* Its uniforms, or the fallback's flattened vertices and outline. */
static void reserve(const void *effect, lofx_room *room) {
    const lofx_planar_shadow *shadow = effect;
    const size_t vertices = padded_count(shadow->desc.geometry.vertex_count);
    for (int i = 0; i < shadow->models.capacity; i++) {
        room_add(room, 1,
                 2 * vertices * sizeof(lofx_vertex) + sizeof(uint16_t[FAN_INDICES]) +
                     sizeof(lofx_shadow_uniforms),
                 2);
    }
}

const lofx_kind *lofx_planar_shadow_kind(void) {
    static const lofx_kind kind = {
        .name = "planar_shadow",
        .summary = "the shadow of one of the game's meshes, flattened onto the floor",
        .params = &lofx_planar_shadow_table,
        .rank = 400,
        LOFX_FORWARDED_FIELDS,
        .inherit = inherit,
        .reserve = reserve,
    };
    return &kind;
}
