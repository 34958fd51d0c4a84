/* A marble knot turns and ripples in a snowy court at dusk. One hemisphere lights it all: warm from
   the sunset's side of the sky, and blue from the other. */
#include "demos/statue.h"

#include "demos/demo.h"
#include "demos/sky.h"
#include "maths.h"

#include <lofx/hemisphere.h>

static const lofx_color zenith = {0.05f, 0.07f, 0.22f, 1};

typedef struct statue {
    occluded_mesh knot, court;
} statue;

static bool create(demo *self) {
    statue *state = self->state;
    self->fog =
        (lofx_fog){.mode = LOFX_FOG_LINEAR, .color = self->hint.background, .start = 12, .end = 70};
    return statue_build(&state->knot, &state->court);
}

static void destroy(demo *self) {
    statue *state = self->state;
    occluded_mesh_destroy(&state->knot);
    occluded_mesh_destroy(&state->court);
}

/* "--set hemisphere.ripple.amplitude" reaches both meshes, and is meant for the knot. */
static void keep_court_still(plan *next) {
    const plan_effect *court = plan_find(next, "court");
    if (court && court->kind == lofx_hemisphere_kind()) {
        ((lofx_hemisphere_desc *)court->desc)->ripple.amplitude = 0;
    }
}

static bool give_mesh(demo *self, const char *name, const occluded_mesh *baked) {
    lofx_hemisphere *lit = demo_find_object(self, name, lofx_hemisphere_kind());
    lofx_geometry geometry = mesh_geometry(&baked->model);
    geometry.occlusion.first = baked->occlusion;
    return !lit || lofx_hemisphere_set_geometry(lit, &geometry) == LOFX_OK;
}

static bool attach(demo *self) {
    const statue *state = self->state;
    return give_mesh(self, "knot", &state->knot) && give_mesh(self, "court", &state->court);
}

static void update(demo *self, float dt) {
    (void)dt;
    const lofx_hemisphere_desc *knot = demo_find_desc(self, "knot", lofx_hemisphere_kind());
    if (!knot) {
        return;
    }
    const float angle = 2 * GLM_PIf * (float)fmod((self->time - 4) / 24, 1);
    mat4s model = glms_translate_make(xyz(0, STATUE_KNOT_HEIGHT, 0));
    model = glms_scale(glms_rotate_y(model, angle), xyz(1, STATUE_KNOT_STRETCH, 1));
    lofx_hemisphere_set_model(demo_find_object(self, "knot", lofx_hemisphere_kind()), model.raw[0]);

    /* The smoke and snow keep the knot's light, even where that is not the scene's. */
    const lofx_environment *environment = lofx_scene_get_environment(self->scene);
    lofx_world_set_light(self->world, &knot->light, environment->lamps, environment->lamp_count);
}

static void draw(const demo *self, const lofx_camera *camera, lofx_draw_list *list) {
    sky_draw(self->hint.background, zenith, camera, list);
}

const demo_type statue_demo = {
    .name = "statue",
    .summary = "hemispheric light on a rippling marble knot, and on the smoke and snow round it",
    .state_size = sizeof(statue),
    .create = create,
    .destroy = destroy,
    .draw = draw,
    .prepare = keep_court_still,
    .attach = attach,
    .update = update,
};
