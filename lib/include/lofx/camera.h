/* Cameras: the view, projection and fog that effects are drawn with. */
#ifndef LOFX_CAMERA_H
#define LOFX_CAMERA_H

#include <lofx/base.h>

/* How fog thickens with depth. */
typedef enum lofx_fog_mode {
    LOFX_FOG_NONE,        /* There is no fog. */
    LOFX_FOG_LINEAR,      /* It is clear at depth `start`, and opaque at `end`. */
    LOFX_FOG_EXPONENTIAL, /* A colour keeps exp(-density * depth) of its strength. */
} lofx_fog_mode;

/* Distance fog. Set it to match your game's, so that effects fade with the scenery. */
typedef struct lofx_fog {
    lofx_fog_mode mode; /* Linear, exponential, or no fog. */
    lofx_color color;   /* The colour that distant effects fade to. */
    /* `start` and `end` are for linear fog, and `density` is for exponential. */
    float start, end, density;
} lofx_fog;

/* Whether the projection turns the image upside down, as one for rendering to a texture may.
   Sprites and face culling then flip with it. A projection for a world whose y axis points down
   does not count as flipped. */
typedef enum lofx_flip {
    /* Flipped if it is a perspective projection and only projection[5] is negative. */
    LOFX_FLIP_AUTO,
    LOFX_FLIP_NO,  /* It is not flipped. */
    LOFX_FLIP_YES, /* It is flipped. */
} lofx_flip;

/* The range of clip-space depth (z / w) between the near and far planes. */
typedef enum lofx_clip_depth {
    LOFX_CLIP_DEPTH_AUTO,             /* Whichever range your graphics API is set to. */
    LOFX_CLIP_DEPTH_MINUS_ONE_TO_ONE, /* OpenGL's default. */
    LOFX_CLIP_DEPTH_ZERO_TO_ONE,      /* As in Direct3D, or with glClipControl. */
} lofx_clip_depth;

/* The plane where dot(normal, point) + offset is 0. The normal need not have unit length. */
typedef struct lofx_plane {
    lofx_vec3 normal; /* Points to the front of the plane. */
    float offset;     /* Minus dot(normal, point), for any point on the plane. */
} lofx_plane;

/* A view to draw effects for. Start from one of the functions below, not from zero. */
typedef struct lofx_camera {
    float view[16];       /* The view matrix, from world to eye space, column-major. */
    float projection[16]; /* The projection to GL clip space, perspective or orthographic. */
    int width, height;    /* The viewport's size, in pixels. */
    uint32_t layers;      /* A bit mask. An effect is drawn if it shares one of these layers. */
    lofx_fog fog;         /* The fog that effects fade into. */
    lofx_flip flip;       /* Whether the projection is upside down. */
    lofx_clip_depth clip_depth; /* The projection's range of depth. */
    /* Set this if nearer is greater. It is detected for a perspective projection. */
    bool reversed_depth;
    bool mirrored; /* `view` includes a reflection, so face culling and sprites are mirrored. */
    /* Turns off occlusion culling by the level, for example if there is no depth buffer. */
    bool see_through;
    /* An optional clip plane in world space; all zeros is none. Only the side that its normal
       points to is drawn. It changes depth values, so draw your own geometry with the matrix from
       lofx_camera_projection() or lofx_camera_transform(). */
    lofx_plane clip_plane;
    /* An optional depth texture of your opaque geometry, for soft particles on the shader path. It
       must have a `handle` and cover the viewport. It is read in the transparent stage. */
    const struct lofx_texture *depth_texture;
} lofx_camera;

/* The position and lens of a camera, for lofx_camera_perspective(). */
typedef struct lofx_look_at {
    lofx_vec3 eye, target;       /* The camera's position, and the point that it looks at. */
    lofx_vec3 up;                /* The up direction. Zero means +y. */
    float fov;                   /* The vertical field of view, in degrees. Zero means 45. */
    float near_plane, far_plane; /* Zeros mean 0.1 and 1000. */
} lofx_look_at;

/* Returns a camera with identity matrices, all layers and no fog. Copy your own view and projection
   matrices into it. */
LOFX_API lofx_camera lofx_camera_defaults(int width, int height);

/* Returns a 3D perspective camera, for a viewport of this size in pixels. */
LOFX_API lofx_camera lofx_camera_perspective(int width, int height, const lofx_look_at *look);

/* Returns a 2D orthographic camera. One unit is one pixel, the origin is at the top left, and y
   points down. Its clip depth runs from -1 to 1. */
LOFX_API lofx_camera lofx_camera_pixels(int width, int height);

/* Returns the camera for a planar reflection. It sees the world reflected in `plane`, and clips
   away everything behind that. Its image lines up with that of `camera`, but triangles wind the
   other way. */
LOFX_API lofx_camera lofx_camera_mirror(const lofx_camera *camera, lofx_plane plane);

/* Writes the camera's projection matrix. If it has a clip plane, that replaces the near or far
   plane. */
LOFX_API void lofx_camera_projection(const lofx_camera *camera, float projection[16]);

/* Writes the view-projection matrix: the result of lofx_camera_projection() times `view`. */
LOFX_API void lofx_camera_transform(const lofx_camera *camera, float transform[16]);

#endif
