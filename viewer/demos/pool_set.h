/* The pool demo's scenery. What lies under the water is kept apart from what stands over it,
   because the water refracts everything that is drawn before it. */
#ifndef VIEWER_DEMOS_POOL_SET_H
#define VIEWER_DEMOS_POOL_SET_H

#include "demos/mesh.h"

#include <lofx/water.h>

#define POOL_WIDTH 8.0f
#define POOL_LENGTH 5.0f
#define POOL_DEPTH 1.7f /* at the deep end */
#define ISLAND_X 1.7f
#define ISLAND_Z (-0.4f)
#define ISLAND_RADIUS 0.55f
#define POOL_HORIZON                                                                               \
    { 0.80f, 0.90f, 0.97f, 1 }

/* The surface at a place, which is level if the scene has no water. */
static inline lofx_water_point pool_surface_at(const lofx_water *water, lofx_vec3 at) {
    return water ? lofx_water_at(water, at) : (lofx_water_point){.normal = {0, 1, 0}};
}

/* The tiled floor and walls. */
typedef struct pool_basin {
    mesh shell;
    int floor_vertex_count;
    lofx_uv *uvs;
    lofx_texture *mosaic;
} pool_basin;

/* Destroy it whether or not this succeeds. */
bool basin_create(pool_basin *basin, lofx_context *ctx);
void basin_destroy(pool_basin *basin);

/* Each of `floaters` casts a shadow on the floor. */
void basin_draw(const pool_basin *basin, const lofx_vec3 *floaters, int floater_count,
                const lofx_camera *camera, lofx_draw_list *list);

/* What the water needs to know of: the floor and the island. */
void pool_build_level(mesh *solid);

void pool_build_garden(mesh *above, mesh *below);

/* Both float with their origin on the surface. The duck faces +x. */
void pool_build_duck(mesh *model);
void pool_build_ring(mesh *model);

#endif
