/* The view that effects are drawn for. */
#ifndef LOFX_CAMERA_H
#define LOFX_CAMERA_H

#include <lofx/base.h>

typedef enum lofx_fog_mode {
    LOFX_FOG_NONE,
    LOFX_FOG_LINEAR,      /* clear at depth `start`, solid at `end` */
    LOFX_FOG_EXPONENTIAL, /* exp(-density * depth) of the colour remains */
} lofx_fog_mode;

typedef struct lofx_fog {
    lofx_fog_mode mode;
    lofx_color color;
    float start, end, density;
} lofx_fog;

/* Whether the projection turns the picture upside down, as one for drawing into a texture may.
   Sprites and culling then turn with it. A projection whose y simply runs down is not flipped. */
typedef enum lofx_flip {
    LOFX_FLIP_AUTO, /* flipped if it is a perspective, and projection[5] alone is negative */
    LOFX_FLIP_NO,
    LOFX_FLIP_YES,
} lofx_flip;

/* The range of z / w between the near and far planes. */
typedef enum lofx_clip_depth {
    LOFX_CLIP_DEPTH_AUTO, /* whichever the game has set its graphics API to */
    LOFX_CLIP_DEPTH_MINUS_ONE_TO_ONE,
    LOFX_CLIP_DEPTH_ZERO_TO_ONE,
} lofx_clip_depth;

/* The points where dot(normal, point) + offset is 0. The normal may have any length. */
typedef struct lofx_plane {
    lofx_vec3 normal;
    float offset;
} lofx_plane;

typedef struct lofx_camera {
    float view[16];       /* world to eye, column-major */
    float projection[16]; /* eye to GL clip space, perspective or orthographic */
    int width, height;    /* of the viewport, in pixels */
    uint32_t layers;      /* an effect that has layers is drawn if it shares one of these */
    lofx_fog fog;
    lofx_flip flip;
    lofx_clip_depth clip_depth;
    bool reversed_depth; /* nearer is greater. Only an orthographic projection needs this said */
    bool mirrored;       /* `view` holds a reflection, so culling and sprites turn with it */
    bool see_through;    /* the level hides nothing from it, as when the picture has no depth */
    /* In the world. Only the side that its normal points to is drawn; zero is none. It changes the
       depths, so the game must draw with lofx_camera_projection() or lofx_camera_transform(). */
    lofx_plane clip_plane;
    /* Optional: the depth of the game's opaque geometry, for soft edges on the shader path. It is a
       texture with a handle, which covers the viewport, and is read in the transparent stage. */
    const struct lofx_texture *depth_texture;
} lofx_camera;

typedef struct lofx_look_at {
    lofx_vec3 eye, target;
    lofx_vec3 up;                /* zero means +y */
    float fov;                   /* vertical, in degrees; zero means 45 */
    float near_plane, far_plane; /* zero means 0.1 and 1000 */
} lofx_look_at;

/* Identity matrices, all layers and no fog. Copy the game's own matrices into it. */
LOFX_API lofx_camera lofx_camera_defaults(int width, int height);

LOFX_API lofx_camera lofx_camera_perspective(int width, int height, const lofx_look_at *look);

/* One unit is a pixel, from the top left, with y down. Its clip depth is from -1 to 1. */
LOFX_API lofx_camera lofx_camera_pixels(int width, int height);

/* What `camera` sees in a mirror: the world reflected in `plane`, without what lies behind that.
   The picture lines up with the camera's own, and its triangles wind the other way. */
LOFX_API lofx_camera lofx_camera_mirror(const lofx_camera *camera, lofx_plane plane);

/* Writes the projection, with the clip plane, if any, in place of its near or far plane. */
LOFX_API void lofx_camera_projection(const lofx_camera *camera, float projection[16]);

/* Writes that projection * view. */
LOFX_API void lofx_camera_transform(const lofx_camera *camera, float transform[16]);

#endif
