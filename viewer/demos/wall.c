/* Fifteen plumes of smoke, seen as the smoke preset's preview sees one: few particles, and many
   screens of fill. */
#include "demos/backdrop.h"
#include "demos/demo.h"

enum { COLUMNS = 5, ROWS = 3 };

static bool create(demo *self) {
    lofx_effect *smoke = demo_cast(self, "smoke", 0);
    if (!smoke) {
        return false;
    }
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        const int column = i % COLUMNS - COLUMNS / 2;
        const int row = i / COLUMNS;
        demo_add_cue(self, smoke, (lofx_vec3){1.3f * (float)column, 0, 0.8f * (float)row}, 0, 0);
    }
    return backdrop_create(self->state, self->ctx, &self->hint);
}

static void destroy(demo *self) { backdrop_destroy(self->state); }

static void draw(const demo *self, const lofx_camera *camera, lofx_draw_list *list) {
    backdrop_draw(self->state, camera, list);
}

const demo_type wall_demo = {
    .name = "wall",
    .summary = "a wall of smoke, which tests how many pixels a GPU can fill",
    .hint = {.eye = {0, 1.8f, 7},
             .target = {0.4f, 2.3f, 0},
             .fov = 45,
             .time = 6,
             .background = {0x3e / 255.0f, 0x56 / 255.0f, 0x72 / 255.0f, 1}},
    .state_size = sizeof(backdrop),
    .create = create,
    .destroy = destroy,
    .draw = draw,
};
