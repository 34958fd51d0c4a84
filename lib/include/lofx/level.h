/* Levels: the collision geometry that effects hit, lie on and hide behind. A level can have static
   triangles, moving bodies, a 2D game's lines and tiles, and a callback into your physics engine. A
   scene owns one; see lofx_scene_set_level() and docs/levels.md. Only creating a level and adding a
   mesh allocate. A call with a stale id does nothing. Queries are read-only, so several threads can
   run them at once, and they find nothing in a NULL level. */
#ifndef LOFX_LEVEL_H
#define LOFX_LEVEL_H

#include <lofx/archive.h>
#include <lofx/camera.h>
#include <lofx/context.h>
#include <lofx/geometry.h>

#define LOFX_MAX_LEVEL_TRIANGLES (1 << 22) /* The most triangles in one mesh, lines, or tiles. */
#define LOFX_MAX_LEVEL_BODIES 1024         /* The largest `max_bodies`. */
#define LOFX_MAX_LEVEL_MESHES 256          /* The most meshes for bodies to use. */

/* Your game's collision geometry. */
typedef struct lofx_level lofx_level;

/* The id of a moving body. All zeros is never a body, and in a query's result it means the level's
   static geometry. */
typedef struct lofx_body {
    uint32_t index, generation; /* Its slot, and a counter that detects a stale id. */
} lofx_body;

/* Collision triangles, which are solid from both sides. Triangles with no area are skipped. */
typedef struct lofx_level_mesh {
    lofx_array positions;    /* Three floats for each vertex. */
    int vertex_count;        /* The number of positions. */
    const uint16_t *indices; /* 16-bit indices, or NULL. */
    /* 32-bit indices, or NULL. With neither, every three vertices form a triangle. */
    const uint32_t *indices32;
    int index_count; /* The length of either array of indices: three for each triangle. */
} lofx_level_mesh;

/* A 2D game's line segments, in the xy plane. Each is a wall that is infinite in z. */
typedef struct lofx_level_lines {
    lofx_array points; /* Two floats for each point. Every two points form a segment. */
    int point_count;   /* The number of points: twice the number of segments. */
} lofx_level_lines;

/* A 2D game's grid of solid tiles, which are infinite in z. */
typedef struct lofx_tile_map {
    /* One byte for each tile, row by row; 0 is empty. NULL makes them all empty. */
    const uint8_t *tiles;
    int columns, rows;   /* The size of the grid, in tiles. */
    float x, y;          /* The first tile's corner. Columns run along +x, and rows along +y. */
    float width, height; /* A tile's size. A negative size reverses that direction. */
} lofx_tile_map;

/* A line segment to cast against the level. */
typedef struct lofx_ray {
    lofx_vec3 from, to; /* Its start and its end, in world space. */
} lofx_ray;

/* The result of a ray cast. */
typedef struct lofx_ray_hit {
    bool hit;           /* Whether the ray hit anything. */
    float fraction;     /* How far along the ray the hit is, from 0 to 1. It is 1 for a miss. */
    lofx_vec3 normal;   /* The unit normal, on the side that the ray came from. */
    lofx_vec3 velocity; /* The surface's velocity at the hit. */
    lofx_body body;     /* The body that was hit, or all zeros. */
} lofx_ray_hit;

/* A callback that casts rays in your own physics engine. Each result starts as a miss. For a ray
   that hits, set `hit`, `fraction` and `normal`, and `velocity` if the surface is moving. It is
   called wherever the level is queried, including from the jobs of a lofx_parallel, and must not
   call lofx. */
typedef struct lofx_ray_caster {
    /* Casts `count` rays, and writes the result of rays[i] to hits[i]. */
    void (*cast)(void *user, const lofx_ray *rays, lofx_ray_hit *hits, int count);
    void *user; /* Passed to `cast`. */
} lofx_ray_caster;

/* Which surfaces of a level are used to cull the effects behind them. */
typedef enum lofx_occlusion {
    LOFX_OCCLUSION_ALL,    /* Both sides of each triangle. */
    LOFX_OCCLUSION_FRONTS, /* Only front faces, which wind counter-clockwise. */
    LOFX_OCCLUSION_NONE,   /* None: occlusion culling is off. */
} lofx_occlusion;

/* Describes a level. Every part is optional, and you can mix them. The arrays are copied. */
typedef struct lofx_level_desc {
    lofx_level_mesh mesh;     /* The static triangles. */
    lofx_level_lines lines;   /* A 2D game's walls, as line segments. */
    lofx_tile_map tile_map;   /* A 2D game's solid tiles. */
    lofx_ray_caster caster;   /* A callback that casts rays in your physics engine. */
    int max_bodies;           /* The most moving bodies at once. */
    lofx_occlusion occlusion; /* Which surfaces cull the effects behind them. */
} lofx_level_desc;

/* A position and a rotation. */
typedef struct lofx_pose {
    lofx_vec3 position;    /* In world space. */
    lofx_quat orientation; /* The rotation about that position. */
} lofx_pose;

/* The collision shape of a moving body. */
typedef enum lofx_body_shape {
    LOFX_BODY_BOX,     /* A box, whose sides are `size`. */
    LOFX_BODY_CAPSULE, /* A cylinder with round ends, as for a character. */
    LOFX_BODY_MESH,    /* Triangles from lofx_level_add_mesh(). */
} lofx_body_shape;

/* Describes a moving body, such as a door, a platform or a character. */
typedef struct lofx_body_desc {
    lofx_body_shape shape; /* A box, a capsule or a mesh. */
    lofx_vec3 position;    /* The centre of a box or a capsule, or a mesh's origin. */
    lofx_quat orientation; /* Its rotation about that position. */
    lofx_vec3 size;        /* A box's full width, height and depth. */
    float radius, height;  /* A capsule's size. It lies along y, and `height` includes its ends. */
    int mesh;              /* A mesh's number, from lofx_level_add_mesh(). */
    bool see_through;      /* Set this for glass or a fence, so that it hides no effects. */
} lofx_body_desc;

/* One triangle of the level, at its current position in the world. */
typedef struct lofx_level_triangle {
    lofx_vec3 corners[3]; /* In world space. */
    lofx_vec3 normal; /* The unit normal, on the side where the corners run counter-clockwise. */
    bool two_sided;   /* If false, it is the outer face of a box, a capsule or a tile. */
    lofx_body body;   /* The body that it belongs to, or all zeros. */
} lofx_level_triangle;

/* The callback of lofx_level_visit(). Return true to continue, or false to stop. */
typedef bool lofx_triangle_visitor(void *user, const lofx_level_triangle *triangle);

/* The result of lofx_level_find_nearest(). */
typedef struct lofx_nearest {
    lofx_vec3 point;  /* The nearest point on any surface. */
    lofx_vec3 normal; /* The unit direction from there to the point that you asked about. */
    float distance;   /* The distance between those two points. */
    lofx_body body;   /* The body that it is on, or all zeros. */
} lofx_nearest;

/* Creating a level */

/* Returns a description with no geometry, and room for 64 bodies. */
LOFX_API lofx_level_desc lofx_level_defaults(void);

/* Creates a level. A NULL `desc` means the defaults. It returns NULL if an index is out of range,
   or if a number is NaN, infinite or beyond 1e9. */
LOFX_API lofx_level *lofx_level_create(lofx_context *ctx, const lofx_level_desc *desc);

/* Frees a level from lofx_level_create(). */
LOFX_API void lofx_level_destroy(lofx_level *level);

/* Makes a tile solid, or empty if `tile` is 0. */
LOFX_API void lofx_level_set_tile(lofx_level *level, int column, int row, uint8_t tile);

/* Bodies */

/* Adds a collision mesh that any number of bodies can share. It lasts as long as the level. Returns
   its number, or 0 on failure. */
LOFX_API int lofx_level_add_mesh(lofx_level *level, const lofx_level_mesh *mesh);

/* Returns a unit box at the origin. If you make it a capsule, its radius is 0.5 and its height is
   2. */
LOFX_API lofx_body_desc lofx_body_defaults(void);

/* Adds a moving body, and returns its id. On failure the id is all zeros, and lofx_last_error()
   says why. */
LOFX_API lofx_body lofx_level_add_body(lofx_level *level, const lofx_body_desc *desc);

/* Removes a body. Particles on it fall, and decals on it disappear. */
LOFX_API void lofx_level_remove_body(lofx_level *level, lofx_body body);

/* Moves a body. Queries find it there at once. For particles, it sweeps there during the next
   update, and pushes them. */
LOFX_API void lofx_level_move_body(lofx_level *level, lofx_body body, lofx_vec3 position,
                                   lofx_quat orientation);

/* Moves a body instantly, without giving it any velocity. */
LOFX_API void lofx_level_teleport_body(lofx_level *level, lofx_body body, lofx_vec3 position,
                                       lofx_quat orientation);

/* Writes a body's position and rotation. If there is no such body, it writes the identity pose and
   returns false. */
LOFX_API bool lofx_level_get_pose(const lofx_level *level, lofx_body body, lofx_pose *pose);

/* Each frame. A scene does these for its own level. */

/* Computes the bodies' velocities from their moves. Call it before you update a particle world. */
LOFX_API void lofx_level_update(lofx_level *level, float dt);

/* Adds `offset` to every position, for a game that moves its origin. */
LOFX_API void lofx_level_shift(lofx_level *level, lofx_vec3 offset);

/* Saves or restores the level's bodies, tiles and origin. Restore only what the same level
   saved. */
LOFX_API void lofx_level_snapshot(lofx_level *level, lofx_archive *archive);

/* Queries */

/* Casts rays, and writes the first hit of each. This is the only query that calls your caster. A
   ray that starts inside a box, a capsule or a tile passes out of it freely. A ray with a NaN or
   infinite number hits nothing. */
LOFX_API void lofx_level_cast(const lofx_level *level, const lofx_ray *rays, lofx_ray_hit *hits,
                              int count);

/* Calls `visit` for each triangle whose bounds and plane both touch the box, always in the same
   order. Boxes and capsules are given as triangles. So are lines and tiles, which are made as deep
   in z as the box. A caster gives none. */
LOFX_API void lofx_level_visit(const lofx_level *level, lofx_box box, lofx_triangle_visitor *visit,
                               void *user);

/* Finds the nearest point on any surface, ignoring a caster. Returns false if there is none within
   `reach`. */
LOFX_API bool lofx_level_find_nearest(const lofx_level *level, lofx_vec3 point, float reach,
                                      lofx_nearest *nearest);

/* Returns whether a wall or a body completely hides a box from the camera, for occlusion culling.
   It returns false if there is any doubt, and always in a level with lines or tiles. */
LOFX_API bool lofx_level_hides(const lofx_level *level, const lofx_camera *camera, lofx_box box);

/* Returns a number that changes whenever the triangles in a box may have changed, so that you can
   cache results. That happens when a tile is edited, when the level is shifted or replaced, and
   when a body there is moved, added or removed. Changes behind a caster are not noticed. If `box`
   is NULL, bodies are ignored. It is 0 only for a NULL level. */
LOFX_API uint64_t lofx_level_get_version(const lofx_level *level, const lofx_box *box);

/* Returns whether the level has a caster, and so may have surfaces that only ray casts can find. */
LOFX_API bool lofx_level_has_caster(const lofx_level *level);

#endif
