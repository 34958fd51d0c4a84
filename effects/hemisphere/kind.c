/* Hemispheric lighting as an effect of a scene. */
#include "hemisphere/model.h"
#include "typed_kind.h"

LOFX_FORWARD_KIND(lofx_hemisphere)

static void *create(const lofx_host *host, const void *desc) {
    return lofx_hemisphere_create(host->ctx, desc);
}

static lofx_result set(void *effect, const void *desc) { return lofx_hemisphere_set(effect, desc); }

static void inherit(void *desc, const lofx_environment *environment) {
    lofx_hemisphere_desc *lit = desc;
    lofx_sky_light light;
    if (lofx_environment_get_sky(environment, &light)) {
        lit->light = light;
    }
    lit->light.up = light.up;
}

static void set_environment(void *effect, const lofx_environment *environment) {
    lofx_hemisphere *lit = effect;
    if (lit->level != environment->level) {
        lit->level = environment->level;
        lit->body = (lofx_body){0};
    }
}

static void update(void *effect, float dt) {
    lofx_hemisphere *lit = effect;
    lofx_pose pose;
    if (lofx_level_get_pose(lit->level, lit->body, &pose)) {
        const lofx_vec3 x = quat_rotate(pose.orientation, v3(1, 0, 0));
        const lofx_vec3 y = quat_rotate(pose.orientation, v3(0, 1, 0));
        const lofx_vec3 z = v3_cross(x, y);
        const lofx_vec3 at = pose.position;
        const float model[4][4] = {
            {x.x, x.y, x.z, 0}, {y.x, y.y, y.z, 0}, {z.x, z.y, z.z, 0}, {at.x, at.y, at.z, 1}};
        lofx_hemisphere_set_model(lit, (const float *)model);
    }
    lofx_hemisphere_update(lit, dt);
}

/* For each copy: its uniforms, or the fallback's own light and its pass of fog. */
static void reserve(const void *effect, lofx_room *room) {
    const lofx_hemisphere *lit = effect;
    const size_t vertices = padded_count(lit->desc.geometry.vertex_count);
    for (int i = 0; i < lit->models.capacity; i++) {
        const size_t each = (i ? 2 : 1) * sizeof(lofx_vertex) + sizeof(lofx_uv);
        room_add(room, 2, vertices * each + sizeof(lofx_lit_uniforms), 5);
        room->repeat_bytes += 2 * lit->repeat_bytes;
    }
}

const lofx_kind *lofx_hemisphere_kind(void) {
    static const lofx_kind kind = {
        .name = "hemisphere",
        .summary = "light from the sky and the ground on one of the game's meshes",
        .params = &lofx_hemisphere_table,
        .rank = 100,
        LOFX_FORWARDED_FIELDS,
        .inherit = inherit,
        .set_environment = set_environment,
        .update = update,
        .reserve = reserve,
    };
    return &kind;
}
