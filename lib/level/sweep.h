/* Where a ball that moves through a level first touches it. Positions are in the level's frame, and
   moments are fractions of its latest update. */
#ifndef LOFX_LEVEL_SWEEP_H
#define LOFX_LEVEL_SWEEP_H

#include "level/level.h"

/* A ball keeps at least this share of its largest coordinate from a surface, so that rounding
   cannot take it to the other side. */
#define LOFX_SKIN 2e-6f

typedef struct lofx_sweep {
    lofx_vec3 from, to;
    lofx_range moments; /* at which it is there */
    float radius;
    float skin;     /* the least that its radius counts as */
    bool is_retry;  /* it has just been put on a surface, so grazing one does not count */
    lofx_vec3 away; /* zero, or the side of a surface that it is on if it starts in that */
} lofx_sweep;

typedef struct lofx_touch {
    float fraction;              /* of the way */
    lofx_vec3 normal;            /* at the end of the sweep, */
    float depth;                 /* and how far it is then beyond the plane that it touched */
    const lofx_body_state *body; /* or NULL */
    lofx_vec3 place;             /* of its centre as it touched, in the frame of that body */
} lofx_touch;

/* Leaves out the game's caster. It ignores a surface that the ball overlaps but is not nearing. */
bool lofx_level_sweep(const lofx_level *level, const lofx_sweep *sweep, lofx_touch *touch);

/* A body that turns sees a straight path as a curve, and the sweep takes the chord of that. This
   writes where the chord touched, so that a sweep from there starts on the right side of the body.
   False if the body does not turn, or if the fixed parts are in the way. */
bool lofx_level_place_on_turning_body(const lofx_level *level, const lofx_sweep *sweep,
                                      const lofx_touch *touch, lofx_vec3 *center);

/* A game finds a body where it has just moved it, but for particles it is still on its way there.
   If a body will pass through a point, and leave it on its `away` side, this moves the point to
   that place on the body as it is at `moment`. If the result is false, the point is not to be used.
 */
bool lofx_level_rewind(const lofx_level *level, float moment, float skin, lofx_vec3 away,
                       lofx_vec3 *point);

/* Moves a point that is stuck to a body, `radius` from it, from one moment to the other. False if
   no body is there. */
bool lofx_level_carry(const lofx_level *level, lofx_range moments, float radius, lofx_vec3 *point);

lofx_pose lofx_body_pose_at(const lofx_body_state *body, float moment);

#endif
