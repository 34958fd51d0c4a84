/* A marble knot turns and ripples in a snowy court at dusk. One hemisphere lights it all: warm from
   the sunset's side of the sky, and blue from the other. */
#include "demos/statue.h"

#include "demos/demo.h"
#include "demos/sky.h"
#include "maths.h"

#include <lofx/hemisphere.h>

#define HORIZON                                                                                    \
    { 0.62f, 0.42f, 0.47f, 1 }

static const lofx_color zenith = {0.05f, 0.07f, 0.22f, 1};

typedef struct statue {
    lofx_hemisphere_desc desc;
    lofx_hemisphere *knot, *court;
} statue;

static lofx_hemisphere *light_up(lofx_context *ctx, lofx_hemisphere_desc desc,
                                 const occluded_mesh *baked) {
    desc.geometry = mesh_geometry(&baked->model);
    desc.geometry.occlusion.first = baked->occlusion;
    return lofx_hemisphere_create(ctx, &desc);
}

/* Left out, the light is the same from every side, and nothing ripples. */
static lofx_hemisphere_desc shown_desc(const demo *self) {
    lofx_hemisphere_desc desc = ((const statue *)self->state)->desc;
    if (!demo_shows(self, "hemisphere")) {
        const vec3s mean = glms_vec3_center(rgb_of(desc.light.sky), rgb_of(desc.light.ground));
        desc.light.sky = desc.light.ground = (lofx_color){mean.r, mean.g, mean.b, 1};
        desc.ripple.amplitude = 0;
    }
    return desc;
}

static bool build(demo *self) {
    statue *state = self->state;
    occluded_mesh knot = {0};
    occluded_mesh court = {0};
    if (statue_build(&knot, &court)) {
        lofx_hemisphere_desc desc = shown_desc(self);
        state->knot = light_up(self->ctx, desc, &knot);
        desc.ripple.amplitude = 0;
        state->court = state->knot ? light_up(self->ctx, desc, &court) : NULL;
    }
    self->list_desc.geometry_bytes +=
        (size_t)(knot.model.vertex_count + court.model.vertex_count) * sizeof(lofx_vertex);
    occluded_mesh_destroy(&knot);
    occluded_mesh_destroy(&court);
    return state->court != NULL;
}

static bool add_weather(demo *self) {
    lofx_effect *snow = demo_cast(self, "snow", 0);
    lofx_effect *smoke = demo_cast(self, "smoke", 0);
    lofx_effect *fire = demo_cast(self, "fire", 0);
    if (!snow || !smoke || !fire) {
        return false;
    }
    demo_add_cue(self, snow, (lofx_vec3){0}, 0, 0)->rate = 0.3f;
    for (int side = -1; side <= 1; side += 2) {
        lofx_vec3 rim = STATUE_BRAZIER;
        rim.x *= (float)side;
        demo_add_cue(self, fire, rim, 0, 0)->scale = 0.55f;
        rim.y += 0.4f;
        demo_add_cue(self, smoke, rim, 0, 0)->scale = 0.55f;
    }
    return true;
}

static void update(demo *self, float dt) {
    statue *state = self->state;
    const float angle = 2 * GLM_PIf * (float)fmod((self->time - 4) / 24, 1);
    mat4s model = glms_translate_make(xyz(0, STATUE_KNOT_HEIGHT, 0));
    model = glms_scale(glms_rotate_y(model, angle), xyz(1, STATUE_KNOT_STRETCH, 1));
    demo_charge(self, "hemisphere");
    lofx_hemisphere_set_model(state->knot, model.raw[0]);
    lofx_hemisphere_update(state->knot, dt);
}

static void start(demo *self) {
    const lofx_sky_light light = shown_desc(self).light;
    lofx_world_set_light(self->world, &light, NULL, 0);
    update(self, 0);
}

static bool create(demo *self) {
    statue *state = self->state;
    state->desc = lofx_hemisphere_defaults();
    state->desc.light =
        (lofx_sky_light){{1, 0.9f, 0.76f, 1}, {0.04f, 0.1f, 0.38f, 1}, {-0.8f, 0.55f, 0.45f}};
    state->desc.ripple = (lofx_ripple){0.011f, 0.24f, 0.25f, {0.3f, 1, 0.2f}};
    state->desc.cull = LOFX_CULL_BACK;
    self->fog = (lofx_fog){.mode = LOFX_FOG_LINEAR, .color = HORIZON, .start = 12, .end = 70};
    return demo_hold(self, "hemisphere", lofx_hemisphere_params(), &state->desc) &&
           add_weather(self) && build(self);
}

static void destroy(demo *self) {
    statue *state = self->state;
    lofx_hemisphere_destroy(state->knot);
    lofx_hemisphere_destroy(state->court);
}

static void draw(const demo *self, const lofx_camera *camera, lofx_draw_list *list) {
    const statue *state = self->state;
    sky_draw(self->hint.background, zenith, camera, list);
    demo_charge(self, "hemisphere");
    lofx_hemisphere_draw(state->knot, camera, list);
    lofx_hemisphere_draw(state->court, camera, list);
}

const demo_type statue_demo = {
    .name = "statue",
    .summary = "hemispheric light on a rippling marble knot, and on the smoke and snow round it",
    .hint = {.eye = {0.9f, 2.1f, 9},
             .target = {0, 2.2f, 0},
             .fov = 37,
             .time = 5,
             .background = HORIZON},
    .state_size = sizeof(statue),
    .create = create,
    .destroy = destroy,
    .draw = draw,
    .start = start,
    .update = update,
};
