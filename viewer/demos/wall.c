/* Fifteen plumes of smoke, seen as the smoke preset's preview sees one: few particles, and many
   screens of fill. */
#include "demos/backdrop.h"
#include "demos/demo.h"

static bool attach(demo *self) {
    backdrop_destroy(self->state);
    return backdrop_create(self->state, self->ctx, &self->hint,
                           self->plan->environment.floor.height);
}

static void destroy(demo *self) { backdrop_destroy(self->state); }

static void draw(const demo *self, const lofx_camera *camera, lofx_draw_list *list) {
    backdrop_draw(self->state, camera, list);
}

const demo_type wall_demo = {
    .name = "wall",
    .summary = "a wall of smoke, which tests how many pixels a GPU can fill",
    .state_size = sizeof(backdrop),
    .attach = attach,
    .destroy = destroy,
    .draw = draw,
};
