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

static void set_environment(void *effect, const lofx_environment *environment) {
    lofx_planar_shadow *shadow = effect;
    shadow->level = environment->level;
    shadow->has_solid_floor = environment->floor.solid;
}

/* Its uniforms, or the fallback's flattened vertices and outline. On a level, each plane takes a
   command, and the cuts make more triangles. */
static void reserve(const void *effect, lofx_room *room) {
    enum { PLANES = 32, SPARE_TRIANGLES = 1024 };
    const lofx_planar_shadow *shadow = effect;
    const size_t triangles = 2 * (size_t)shadow->desc.geometry.index_count / 3 + SPARE_TRIANGLES;
    const size_t vertices = padded_count(shadow->desc.geometry.vertex_count);
    for (int i = 0; i < shadow->models.capacity; i++) {
        room_add(room, 1,
                 2 * vertices * sizeof(lofx_vertex) + sizeof(uint16_t[FAN_INDICES]) +
                     sizeof(lofx_shadow_uniforms),
                 2);
        if (shadow->level) {
            room_add(room, PLANES, triangles * CLIPPED_TRIANGLE_BYTES, 2 * PLANES);
        }
    }
}

const lofx_kind *lofx_planar_shadow_kind(void) {
    static const lofx_kind kind = {
        .name = "planar_shadow",
        .summary = "the shadow of one of the game's meshes, flattened onto the floor or the level",
        .params = &lofx_planar_shadow_table,
        .rank = 400,
        LOFX_FORWARDED_FIELDS,
        .inherit = inherit,
        .set_environment = set_environment,
        .reserve = reserve,
    };
    return &kind;
}
