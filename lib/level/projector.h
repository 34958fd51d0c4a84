/* A projector throws a quad onto a level, as a slide is thrown onto a wall. It finds the patches
   that the quad lands on first, so nothing passes through a floor or is covered twice. */
#ifndef LOFX_LEVEL_PROJECTOR_H
#define LOFX_LEVEL_PROJECTOR_H

#include "level/patch.h"

/* The most triangles that one projector lands on. */
enum { PROJECTOR_FACES = 192 };

/* What marks and shadows can lie on. */
typedef struct lofx_receivers {
    const lofx_level *level; /* or NULL */
    bool has_floor;
    lofx_plane floor; /* with a unit normal */
} lofx_receivers;

/* The planes are these, and then the top and the bottom. */
enum { SIDE_BACK, SIDE_RIGHT, SIDE_FRONT, SIDE_LEFT, PROJECTOR_PLANES = 6 };

typedef struct lofx_projector {
    lofx_receivers onto;
    lofx_vec3 corners[4]; /* back left, back right, front right and front left */
    lofx_vec3 rays[4];    /* from each toward the source, of any length */
    lofx_vec3 normal;     /* of unit length */
    float above, below;   /* how far it reaches along that, from the quad's middle */
    bool from_point;      /* the rays meet at `source` */
    lofx_vec3 source;

    /* Capsules stand for characters, so it passes through all but `capsule`. A shadow also passes
       through a box that has `caster` inside it. */
    lofx_body capsule;
    const lofx_vec3 *caster;

    /* If it is given, patches come plane by plane, and the plane that is nearest to it first. */
    const lofx_vec3 *eye;

    /* lofx_projector_aim() writes these. */
    lofx_vec3 middle;
    lofx_plane planes[PROJECTOR_PLANES];
    lofx_box bounds;
} lofx_projector;

/* As lofx_level_cast(), for one ray, which meets the floor too. */
lofx_ray_hit lofx_receivers_cast(const lofx_receivers *onto, lofx_ray ray);

/* Call it after setting the fields above. False if the quad has no area. */
bool lofx_projector_aim(lofx_projector *projector);

/* Visits each patch that it lands on, turned toward the source. Those that it only grazes, such as
   a riser under an upright projector, may face either way if they are `two_sided`. Where it lands
   wholly on one plane, there is one patch, and `is_whole` is set. Returns how many triangles did
   not fit. */
int lofx_projector_visit(const lofx_projector *projector, lofx_patch_visitor *visit, void *user,
                         bool *is_whole);

/* From a point toward the source, at unit length. */
static inline lofx_vec3 projector_ray(const lofx_projector *projector, lofx_vec3 point) {
    return v3_unit_or(projector->from_point ? v3_sub(projector->source, point)
                                            : v3_add(projector->rays[0], projector->rays[2]),
                      projector->normal);
}

/* How far a point is from one side toward the opposite one, from 0 to 1. */
static inline float projector_fraction(const lofx_projector *projector, int side, lofx_vec3 point) {
    const float from = plane_height(projector->planes[side], point);
    const float to = plane_height(projector->planes[(side + 2) % 4], point);
    return from > 0 ? from / (from + f_max(to, 0)) : 0;
}

static inline float projector_height(const lofx_projector *projector, lofx_vec3 point) {
    return v3_dot(v3_sub(point, projector->middle), projector->normal);
}

/* The way that a steep patch faces, whatever its winding: a wall that rises above the quad faces
   its middle, and one that drops below it faces away. Returns whether it rises. */
bool lofx_projector_face_wall(const lofx_projector *projector, lofx_patch *patch);

/* Quads are cheaper to index than fans. A patch makes this many, of which the last may be a
   triangle with its third corner twice. */
static inline int patch_quad_count(const lofx_patch *patch) { return (patch->count - 1) / 2; }

static inline lofx_vec3 patch_quad_corner(const lofx_patch *patch, int quad, int corner) {
    return patch->corners[corner == 0 ? 0 : i_min(2 * quad + corner, patch->count - 1)];
}

/* The plane through an edge of a patch that holds `ray`, and faces into the patch. The ray must be
   on the side that the patch faces. */
static inline lofx_plane edge_plane(lofx_vec3 from, lofx_vec3 to, lofx_vec3 ray) {
    return plane_through(from, v3_unit_or(v3_cross(ray, v3_sub(to, from)), v3(0, 0, 0)));
}

#endif
