/* Marks and shadows in a scene with a level. Its floor is y = 0, from -6 to 6 in x and -4 to 4 in
   z. Four steps, 0.2 high and 0.4 deep, rise along +x from x = 0 to a landing that ends at x = 3;
   they span z from -1 to 1. A wall 0.05 thick has its front at z = -2. A thin platform, 2 by 2, has
   its top at (-3, 0.4, 2). */
#ifndef TESTS_UNIT_DECALS_RIG_H
#define TESTS_UNIT_DECALS_RIG_H

#include "support/counted_context.h"
#include "support/effects.h"
#include "support/vectors.h"

#include <lofx/gl.h>
#include <lofx/io.h>
#include <lofx/lofx.h>

#define DecalSuite(name) TestSuite(name, .init = rig_open, .fini = rig_close)
#define expect_ok(call) cr_expect_eq(call, LOFX_OK, "%s", lofx_last_error(ctx))
#define expect_about(value, wanted, error)                                                         \
    cr_expect_float_eq(value, wanted, error, "%g", (double)(value))

extern allocation_counts allocations;
extern lofx_context *ctx;
extern lofx_scene *scene;
extern lofx_body platform;

void rig_open(void);
void rig_close(void);

/* Gives the scene the same shapes through a caster alone. */
void keep_only_rays(void);

/* Puts the middle of its top there, and updates the scene. */
void move_platform(lofx_vec3 top, lofx_quat orientation);

/* Each adds an effect with its kind's name. The marks are one unit wide, and are not turned. */
lofx_marks *add_marks(int trails);
lofx_blob_shadow *add_blobs(void);
lofx_planar_shadow *add_ball_shadow(lofx_vec3 center, float radius, lofx_vec3 light);
void place_ball(lofx_planar_shadow *shadow, lofx_vec3 center, float radius);

lofx_camera camera_from(lofx_vec3 eye, lofx_vec3 target);

/* What the scene draws on the fallback. It must all fit. */
const lofx_command *commands_drawn(int *count);

/* Of the triangles of marks or blobs whose middles are in a box. */
typedef struct coverage {
    float area;
    float texture_area;
    float least_alpha, most_alpha;
} coverage;

coverage covered_in(lofx_vec3 low, lofx_vec3 high);
coverage covered(void);

enum { WIDTH = 640, HEIGHT = 400 };
typedef lofx_rgba8 picture[HEIGHT][WIDTH];

/* Draws the level as a game would, in greys, and then the scene if it is given. */
void shoot(lofx_scene *shown, lofx_path path, const lofx_camera *camera, picture out);

#endif
