/* A cabin under the northern lights: snow falls, the chimney smokes, a camp fire burns, a fuse box
   spits sparks, and tracers cross the yard to a steel target. */
#include "demos/demo.h"
#include "demos/light.h"
#include "demos/showcase_yard.h"
#include "demos/skydome.h"

static const lofx_vec3 cabin = YARD_CABIN;
static const lofx_vec3 campfire = YARD_CAMPFIRE;
static const lofx_vec3 fuse_box = YARD_FUSE_BOX;
static const lofx_vec3 target = YARD_TARGET;

typedef struct showcase {
    yard place;
    skydome sky;
} showcase;

/* A curtain of rays, with a sharp, winding hem. */
static vec3s aurora(vec3s toward, float hem, float seed) {
    static const uint32_t colors[] = {0x000000, 0x58ff88, 0x18c060, 0x107858,
                                      0x304080, 0x401c60, 0x1c0830, 0x000000};
    const float along = toward.x + 0.25f * toward.y * toward.x + seed;
    const float fold = 0.035f * sinf(7 * along + 1.3f * sinf(13 * along)) + 0.1f * toward.x;
    const float rays =
        0.6f * smooth_noise(26 * along, seed) + 0.4f * smooth_noise(64 * along, seed);
    const float up = (toward.y - hem - fold) / (0.17f + 0.13f * rays);
    const float strength =
        (0.45f + 0.55f * rays) * (0.25f + 0.75f * smooth_noise(3.5f * along, seed + 4));
    return glms_vec3_scale(skydome_gradient(colors, COUNT_OF(colors), up), strength);
}

static vec3s sky_color(vec3s toward) {
    static const uint32_t night[] = {0x3870b0, 0x143878, 0x0c1c50, 0x08123c, 0x060e30, 0x050a24};
    const vec3s lights =
        glms_vec3_muladds(aurora(toward, 0.26f, 8.3f), 0.7f, aurora(toward, 0.19f, 3));
    return glms_vec3_add(skydome_gradient(night, COUNT_OF(night), 1.6f * toward.y), lights);
}

static bool create(demo *self) {
    showcase *state = self->state;
    yard *place = &state->place;
    showcase_yard_build(place);
    const lighting moonlight = {
        .sky = {0.09f, 0.2f, 0.5f, 1},
        .ground = {0.2f, 0.25f, 0.42f, 1},
        .toward_sun = {0.85f, 0.5f, 0.12f},
        .sun = {0.44f, 0.58f, 0.56f, 1},
        .lamps = {{beside(campfire, 0, 0.8f, 0), {1.9f, 0.65f, -0.35f, 1}, 1.45f},
                  {beside(cabin, 0.3f, 1.4f, 3.1f), {1.3f, 0.62f, -0.05f, 1}, 1.5f},
                  {beside(cabin, 3.2f, 1.1f, 0), {0.8f, 0.4f, 0, 1}, 1.1f},
                  {beside(fuse_box, 0.3f, -0.3f, 0.6f), {0.7f, 0.35f, 0, 1}, 1.2f},
                  {beside(target, -0.8f, 0, 0.8f), {0.6f, 0.35f, 0.1f, 1}, 1.1f}},
        .haze = self->hint.background,
        .haze_start = 4,
        .haze_end = 55,
    };
    lighting on_peaks = moonlight;
    on_peaks.toward_sun = (lofx_vec3){0.85f, 0.3f, 0.4f};
    on_peaks.sun = (lofx_color){0.6f, 0.72f, 0.6f, 1};
    on_peaks.haze_start = -60;
    on_peaks.haze_end = 220;
    mesh_light(&place->mountains, &on_peaks);
    return mesh_light_with_shadows(&place->lit, self->ctx, moonlight) && !place->mountains.failed &&
           !place->glowing.failed && skydome_create(&state->sky, self->ctx, sky_color);
}

static void destroy(demo *self) {
    showcase *state = self->state;
    mesh_destroy(&state->place.lit);
    mesh_destroy(&state->place.mountains);
    mesh_destroy(&state->place.glowing);
    skydome_destroy(&state->sky);
}

static void draw(const demo *self, const lofx_camera *camera, lofx_draw_list *list) {
    const showcase *state = self->state;
    const yard *place = &state->place;
    mesh_draw(&place->glowing, camera, DEMO_OPAQUE, list);
    mesh_draw(&place->lit, camera, DEMO_OPAQUE, list);
    mesh_draw(&place->mountains, camera, DEMO_OPAQUE, list);
    skydome_draw(&state->sky, camera, list);
    scenery_draw_halos(place->halos, place->halo_count, camera, list);
}

const demo_type showcase_demo = {
    .name = "showcase",
    .summary = "snow, smoke, fire, sparks and tracers round a cabin at night",
    .state_size = sizeof(showcase),
    .create = create,
    .destroy = destroy,
    .draw = draw,
};
