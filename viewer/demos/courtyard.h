/* What the files of the courtyard demo share. */
#ifndef VIEWER_DEMOS_COURTYARD_H
#define VIEWER_DEMOS_COURTYARD_H

#include "demos/model.h"

#include <lofx/environment.h>

#define TERRACE_HEIGHT 1.4f
#define TERRACE_FRONT (-2.5f)
#define STAIRS_X 3.5f
#define STAIRS_FOOT 0.7f
#define LIFT_X 6.5f
#define LIFT_Z (-1.38f)
#define HOIST_HEIGHT 5.1f

/* courtyard_set.c. The lift's origin is the middle of its deck's top. */
void courtyard_build(model *yard);
void courtyard_build_lift(model *lift);

/* courtyard_walker.c. A watchman goes down the stairs and up by the lift, again and again. */
lofx_vec3 lift_position(double time);
lofx_vec3 walker_position(double time);
lofx_vec3 walker_heading(double time);
void walker_build(mesh *figure);
void walker_draw(const mesh *figure, double time, const lofx_environment *environment,
                 const lofx_camera *camera, lofx_draw_list *list);

#endif
