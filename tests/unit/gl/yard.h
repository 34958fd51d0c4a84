/* A yard with every effect in it, to see whether a camera, a framebuffer or a driver upsets any. */
#ifndef TESTS_GL_YARD_H
#define TESTS_GL_YARD_H

#include "rig.h"

/* For the rig's context, which frees it. */
void yard_create(void);

/* Adds smoke that is drawn small, as the lowest quality allows. */
void yard_add_smoke(void);
bool yard_draws_small(void); /* in the rig's list */

/* Stands so close that the ground and the water reach behind it. */
lofx_camera yard_camera(void);
lofx_camera yard_orthographic_camera(void);

/* Replaces the rig's list: a clear, the ground, and each effect that has a place in the world. */
void yard_draw(const lofx_camera *camera);

/* A chain of one post-effect at its defaults, a moment after it began. */
lofx_chain *chain_of(const lofx_post_effect *effect);

#endif
