/* Generated geometry for demos, with light baked into its vertex colours. */
#ifndef VIEWER_DEMOS_MESH_H
#define VIEWER_DEMOS_MESH_H

#include <lofx/camera.h>
#include <lofx/draw.h>
#include <lofx/geometry.h>
#include <lofx/level.h>

enum { MESH_MAX_VERTICES = 65536 };

/* All zeros is an empty mesh. Front faces wind counter-clockwise. */
typedef struct mesh {
    lofx_vertex *vertices;
    lofx_vec3 *normals;
    lofx_rgba8 *albedos; /* the colours before lighting */
    uint16_t *indices;
    int vertex_count, index_count;
    bool failed; /* it ran out of room, which was reported; check once, at the end */
} mesh;

typedef struct shape {
    lofx_vec3 at;   /* the middle of its base */
    lofx_vec3 size; /* of the box round it */
    lofx_vec3 turn; /* degrees about `at`: round x, then z, then y */
    uint32_t color; /* 0xRRGGBB */
    int detail;     /* sides of a round shape (default 16), or cells along a flat one (default 1) */
} shape;

static inline lofx_vec3 beside(lofx_vec3 origin, float x, float y, float z) {
    return (lofx_vec3){origin.x + x, origin.y + y, origin.z + z};
}

void mesh_add_box(mesh *model, shape form);
void mesh_add_cylinder(mesh *model, shape form);
void mesh_add_cone(mesh *model, shape form);
void mesh_add_sphere(mesh *model, shape form);

/* One flat triangle, counter-clockwise. */
void mesh_add_facet(mesh *model, const lofx_vec3 corners[3], uint32_t color);

/* A rod from one point to another. */
void mesh_add_rod(mesh *model, lofx_vec3 from, lofx_vec3 to, float width, uint32_t color);

/* A ground that faces up. `height` may be NULL; it takes x and z after placing. */
void mesh_add_grid(mesh *model, shape form, float (*height)(float x, float z));

/* A smooth surface of two numbers, each from 0 to 1, which `form` scales and places. Seen from the
   front, u runs right, in `detail` cells, and v runs up, in `rows`. */
void mesh_add_surface(mesh *model, shape form, int rows, lofx_vec3 (*point_at)(float u, float v));

void mesh_destroy(mesh *model);

/* Its arrays, for the effects that take a game's own. */
lofx_geometry mesh_geometry(const mesh *model);
lofx_level_mesh mesh_for_level(const mesh *model);

/* Opaque, depth-tested and culled. The mesh must stay as it is until the list is rendered. */
lofx_command mesh_command(const mesh *model, const lofx_camera *camera, lofx_stage stage);
void mesh_draw(const mesh *model, const lofx_camera *camera, lofx_stage stage,
               lofx_draw_list *list);

#endif
