/* A level is the solid part of a game's world: fixed triangles, bodies that move, a 2D game's lines
   and tiles, or the game's own answers to rays. A scene owns one; see lofx_scene_set_level().

   Only making a level and adding a mesh allocate. Calls with a stale id do nothing. The queries
   change nothing, so several threads may ask at once, and they find nothing in a NULL level. */
#ifndef LOFX_LEVEL_H
#define LOFX_LEVEL_H

#include <lofx/archive.h>
#include <lofx/camera.h>
#include <lofx/context.h>
#include <lofx/geometry.h>

#define LOFX_MAX_LEVEL_TRIANGLES (1 << 22) /* in one mesh; also the most lines, and tiles */
#define LOFX_MAX_LEVEL_BODIES 1024
#define LOFX_MAX_LEVEL_MESHES 256

typedef struct lofx_level lofx_level;

/* The id of a body. All zeros is never valid, and stands for the level's fixed parts. */
typedef struct lofx_body {
    uint32_t index, generation;
} lofx_body;

/* Triangles, which are solid from both sides. Those with no area are left out. */
typedef struct lofx_level_mesh {
    lofx_array positions; /* three floats each */
    int vertex_count;
    const uint16_t *indices;   /* give these, */
    const uint32_t *indices32; /* or these, or neither if each three vertices are a triangle */
    int index_count;
} lofx_level_mesh;

/* A 2D game's line segments in the xy plane. Each is a wall that is endless in z. */
typedef struct lofx_level_lines {
    lofx_array points; /* x and y; each two points are a line */
    int point_count;
} lofx_level_lines;

/* A 2D game's grid of solid blocks, which are endless in z. */
typedef struct lofx_tile_map {
    const uint8_t *tiles; /* row by row, and solid unless 0; NULL starts them all empty */
    int columns, rows;
    float x, y;          /* the first tile's corner; columns run along +x, and rows along +y */
    float width, height; /* of a tile; below 0, they run the other way */
} lofx_tile_map;

typedef struct lofx_ray {
    lofx_vec3 from, to;
} lofx_ray;

typedef struct lofx_ray_hit {
    bool hit;
    float fraction;     /* of the way along the ray; 1 if it hit nothing */
    lofx_vec3 normal;   /* of unit length, on the side that the ray came from */
    lofx_vec3 velocity; /* of the surface there */
    lofx_body body;
} lofx_ray_hit;

/* The game's own physics. Each hit starts as a miss. For a ray that hits, set `hit`, `fraction` and
   `normal`, and `velocity` if the surface moves. It is called from wherever the level is asked,
   which includes the jobs of a lofx_parallel, and must not call into lofx. */
typedef struct lofx_ray_caster {
    void (*cast)(void *user, const lofx_ray *rays, lofx_ray_hit *hits, int count);
    void *user;
} lofx_ray_caster;

/* Which of a level's surfaces hide the effects behind them. */
typedef enum lofx_occlusion {
    LOFX_OCCLUSION_ALL,
    LOFX_OCCLUSION_FRONTS, /* triangles only from the side where they run anticlockwise */
    LOFX_OCCLUSION_NONE,
} lofx_occlusion;

/* Each part is optional, and they can be mixed. The arrays are copied. */
typedef struct lofx_level_desc {
    lofx_level_mesh mesh;
    lofx_level_lines lines;
    lofx_tile_map tile_map;
    lofx_ray_caster caster;
    int max_bodies;
    lofx_occlusion occlusion;
} lofx_level_desc;

typedef struct lofx_pose {
    lofx_vec3 position;
    lofx_quat orientation;
} lofx_pose;

typedef enum lofx_body_shape {
    LOFX_BODY_BOX,
    LOFX_BODY_CAPSULE,
    LOFX_BODY_MESH,
} lofx_body_shape;

typedef struct lofx_body_desc {
    lofx_body_shape shape;
    lofx_vec3 position; /* of the middle of a box or a capsule, or of a mesh's origin */
    lofx_quat orientation;
    lofx_vec3 size;       /* a box's sides */
    float radius, height; /* a capsule's; it lies along y, and its height includes its ends */
    int mesh;             /* from lofx_level_add_mesh() */
    bool see_through;     /* it hides nothing, like glass or a fence */
} lofx_body_desc;

/* A piece of the level, where it is now. */
typedef struct lofx_level_triangle {
    lofx_vec3 corners[3];
    lofx_vec3 normal; /* of unit length, on the side from which the corners run anticlockwise */
    bool two_sided;   /* otherwise it faces out of a box, a capsule or a tile */
    lofx_body body;
} lofx_level_triangle;

/* Returns whether to go on. */
typedef bool lofx_triangle_visitor(void *user, const lofx_level_triangle *triangle);

typedef struct lofx_nearest {
    lofx_vec3 point;
    lofx_vec3 normal; /* of unit length, from there toward the point that was asked about */
    float distance;
    lofx_body body;
} lofx_nearest;

/* Making a level */

/* No geometry, and room for 64 bodies. */
LOFX_API lofx_level_desc lofx_level_defaults(void);

/* A NULL `desc` means the defaults. It refuses an index with no vertex, and a number that is not
   finite or is beyond 1e9. */
LOFX_API lofx_level *lofx_level_create(lofx_context *ctx, const lofx_level_desc *desc);
LOFX_API void lofx_level_destroy(lofx_level *level);

/* Makes a tile solid, or empty with 0. */
LOFX_API void lofx_level_set_tile(lofx_level *level, int column, int row, uint8_t tile);

/* Bodies */

/* Keeps a shape, which any number of bodies can share, for as long as the level lasts. Returns its
   number, or 0 on failure. */
LOFX_API int lofx_level_add_mesh(lofx_level *level, const lofx_level_mesh *mesh);

/* A box with sides of 1, at the origin. As a capsule, it has a radius of 0.5 and a height of 2. */
LOFX_API lofx_body_desc lofx_body_defaults(void);

/* On failure the id is all zeros, and lofx_last_error() says why. */
LOFX_API lofx_body lofx_level_add_body(lofx_level *level, const lofx_body_desc *desc);
LOFX_API void lofx_level_remove_body(lofx_level *level, lofx_body body);

/* Queries find it there at once. For particles, it travels there during the next update. */
LOFX_API void lofx_level_move_body(lofx_level *level, lofx_body body, lofx_vec3 position,
                                   lofx_quat orientation);

/* Jumps there, with no velocity. */
LOFX_API void lofx_level_teleport_body(lofx_level *level, lofx_body body, lofx_vec3 position,
                                       lofx_quat orientation);

/* Writes where it is. False if there is no such body; the pose then moves nothing. */
LOFX_API bool lofx_level_get_pose(const lofx_level *level, lofx_body body, lofx_pose *pose);

/* Each frame. A scene does these for its own level. */

/* Works out the bodies' velocities from their moves. Call it before updating a world. */
LOFX_API void lofx_level_update(lofx_level *level, float dt);

/* Adds `offset` to every position, for a game that moves its origin. */
LOFX_API void lofx_level_shift(lofx_level *level, lofx_vec3 offset);

/* Saves or restores its bodies, tiles and origin. Restore only what this same level saved. */
LOFX_API void lofx_level_snapshot(lofx_level *level, lofx_archive *archive);

/* Queries. Only lofx_level_cast() asks the game's caster. In a level that has nothing else, there
   are no triangles to visit, no surface is near, and the version changes only with a shift. */

/* Finds what each ray hits first. One that starts inside a box, a capsule or a tile leaves it
   freely, and one with a number that is not finite hits nothing. */
LOFX_API void lofx_level_cast(const lofx_level *level, const lofx_ray *rays, lofx_ray_hit *hits,
                              int count);

/* Visits each triangle whose bounds and whose plane touch the box, always in the same order.
   Boxes and capsules give triangles too, and so do lines and tiles, as deep in z as the box is. */
LOFX_API void lofx_level_visit(const lofx_level *level, lofx_box box, lofx_triangle_visitor *visit,
                               void *user);

/* Finds the nearest point of any surface. False if there is none within `reach`. */
LOFX_API bool lofx_level_find_nearest(const lofx_level *level, lofx_vec3 point, float reach,
                                      lofx_nearest *nearest);

/* Whether a wall or a body hides all of a box from the camera, so that what is in it need not be
   drawn. It is false whenever there is doubt, and always in a level with lines or tiles. */
LOFX_API bool lofx_level_hides(const lofx_level *level, const lofx_camera *camera, lofx_box box);

/* A number that changes whenever the triangles in a box may have: when a tile is edited, the level
   is shifted or replaced, or a body there moves, comes or goes. With a NULL box, it leaves bodies
   out. It is 0 only for a NULL level. */
LOFX_API uint64_t lofx_level_get_version(const lofx_level *level, const lofx_box *box);

/* Whether it has a caster, and so may hold surfaces that only rays can find. */
LOFX_API bool lofx_level_has_caster(const lofx_level *level);

#endif
