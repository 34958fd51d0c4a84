/* How much of the ground's light is one lamp's, and so can be taken away by its shadows. */
#include "core/wide/light.h"
#include "snow_shadows/pool.h"

static lofx_vec3 narrowed(w3 a) { return v3(a.x, a.y, a.z); }

static lofx_vec3 light_on(const lofx_spot *spot, lofx_vec3 point, lofx_vec3 normal) {
    const lofx_vec3 toward = v3_unit_or(v3_sub(spot->position, point), normal);
    return v3_scale(narrowed(spot_light(spot, w3_set(point))), f_max(v3_dot(toward, normal), 0));
}

static float share_of(float own, float others) {
    return own > 0 ? own / (own + f_max(others, 0)) : 0;
}

static void find_shares(snow_pool *pool, const snow_pool *all, int count,
                        const lofx_ambient *ambient) {
    lofx_vec3 others[POOL_NODES];
    for (int i = 0; i < POOL_NODES; i++) {
        others[i] = narrowed(ambient_light(ambient, w3_set(pool->normals[i])));
    }
    for (const snow_pool *other = all; other < all + count; other++) {
        if (other != pool && boxes_meet(&other->bounds, &pool->bounds)) {
            for (int i = 0; i < POOL_NODES; i++) {
                others[i] = v3_add(others[i],
                                   light_on(&other->spot, pool->sites[i].point, pool->normals[i]));
            }
        }
    }
    for (int i = 0; i < POOL_NODES; i++) {
        const lofx_vec3 own = light_on(&pool->spot, pool->sites[i].point, pool->normals[i]);
        pool->sites[i].share = v3(share_of(own.x, others[i].x), share_of(own.y, others[i].y),
                                  share_of(own.z, others[i].z));
    }
}

static void fill_mesh(snow_pool *pool) {
    static const int corners[6] = {0, 1, POOL_SIDE + 1, 0, POOL_SIDE + 1, POOL_SIDE};
    const lofx_mesh_info *info = lofx_mesh_get_info(pool->mesh);
    lofx_vertex *vertices = info->data;
    for (int i = 0; i < POOL_NODES; i++) {
        vertices[i] = (lofx_vertex){pool->sites[i].point, shade_color(pool->sites[i].share)};
    }
    pool->index_count = 0;
    for (int cell = 0; cell < POOL_CELLS * POOL_CELLS; cell++) {
        bool lit = false;
        for (int i = 0; i < 6; i++) {
            const int node = cell + cell / POOL_CELLS + corners[i];
            info->indices[pool->index_count + i] = (uint16_t)node;
            lit = lit || vertices[node].color.a > 0;
        }
        pool->index_count += lit ? 6 : 0;
    }
    lofx_mesh_changed(pool->mesh);
}

void lofx_snow_pool_share(snow_pool *pool, const snow_pool *all, int count,
                          const lofx_ambient *ambient) {
    find_shares(pool, all, count, ambient);
    fill_mesh(pool);
    pool->stale = false;
}
