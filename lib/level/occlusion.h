/* Whether one face or one box of a level hides something from a camera. */
#ifndef LOFX_LEVEL_OCCLUSION_H
#define LOFX_LEVEL_OCCLUSION_H

#include "draw/view.h"
#include "level/level.h"

enum { LOFX_MOST_HIDDEN_POINTS = 16 };

/* A camera's lines of sight, in the frame of a level or of a body. */
typedef struct lofx_sight {
    lofx_vec3 eye;     /* if they are parallel, the direction toward it */
    float convergence; /* 1, or 0 if they are parallel */
    lofx_plane front;  /* the near plane, or the clip plane; only what is beyond it is drawn */
    float clearance;   /* the part of the way from there in which a wall does not count */
    bool culls_backs;
} lofx_sight;

/* In the level's frame. False if the level hides nothing from that view. */
bool lofx_sight_of(const lofx_level *level, const lofx_view *view, lofx_sight *sight);

lofx_sight lofx_sight_in(const lofx_sight *sight, lofx_pose pose);

/* Above 0 if the eye is on the side that the plane's normal points to. */
static inline float eye_height(const lofx_sight *sight, lofx_plane plane) {
    return v3_dot(plane.normal, sight->eye) + sight->convergence * plane.offset;
}

/* Whether it hides the convex hull of some points that are behind its plane. */
bool lofx_face_hides(const lofx_face *face, const lofx_sight *sight, const lofx_vec3 *points,
                     int count);

/* Whether it hides a box, and all that lies within `pixels` of that in the picture. */
bool lofx_level_hides_box(const lofx_level *level, const lofx_view *view, lofx_box box,
                          float pixels);

/* If not, a box that holds the point is not worth asking about. */
bool lofx_level_hides_point(const lofx_level *level, const lofx_view *view, lofx_vec3 point);

#endif
