/* A marble knot turns and ripples in a mountain temple at sunset. One hemisphere lights it all:
   gold from the sunset's side of the sky, and blue from the other. */
#include "demos/statue.h"

#include "demos/demo.h"
#include "demos/scenery.h"
#include "demos/skydome.h"

#include <lofx/hemisphere.h>

typedef struct statue {
    occluded_mesh knot, court;
    skydome sky;
} statue;

/* The sky shows where the light's two colours come from. Streaks of cloud catch the sunset. */
static vec3s sky_color(vec3s toward) {
    static const uint32_t sunset[] = {0xfff0b0, 0xffc860, 0xf89858, 0xb08890,
                                      0x4868a8, 0x204088, 0x142c70};
    static const uint32_t night[] = {0x68a0d0, 0x2860b0, 0x143888, 0x0c2468, 0x0a1a50, 0x081444};
    static const uint32_t cloud[] = {0xfff4c8, 0xffb868, 0xd86870, 0x504890, 0x284898};
    const float away = glms_vec3_distance(toward, xyz(-0.68f, 0.1f, -0.73f));
    const vec3s clear = glms_vec3_lerp(
        skydome_gradient(sunset, COUNT_OF(sunset), 1.5f * toward.y + 0.2f * away - 0.12f),
        skydome_gradient(night, COUNT_OF(night), 1.7f * toward.y),
        glm_smoothstep(0.1f, 0.72f, away));
    const float depth = 1 / (fmaxf(toward.y, 0) + 0.15f);
    const float cover = cloud_noise(1.3f * toward.x * depth + 20,
                                    3.6f * toward.z * depth + 0.5f * toward.x * depth);
    return glms_vec3_lerp(clear, skydome_gradient(cloud, COUNT_OF(cloud), 1.15f * away),
                          0.75f * glm_smoothstep(0.52f, 0.78f, cover));
}

static bool create(demo *self) {
    statue *state = self->state;
    self->fog = (lofx_fog){
        .mode = LOFX_FOG_LINEAR, .color = self->hint.background, .start = 12, .end = 150};
    return statue_build(&state->knot, &state->court) &&
           skydome_create(&state->sky, self->ctx, sky_color);
}

static void destroy(demo *self) {
    statue *state = self->state;
    occluded_mesh_destroy(&state->knot);
    occluded_mesh_destroy(&state->court);
    skydome_destroy(&state->sky);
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
    const statue *state = self->state;
    skydome_draw(&state->sky, camera, list);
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
