/* A ruined street at dusk. Tracers glow, the air shimmers over a burning truck, and every few
   seconds a grenade lands, lights the street, sends out a shockwave and throws mud at the lens. */
#include "demos/demo.h"
#include "demos/firefight_street.h"
#include "demos/light.h"
#include "demos/scenery.h"
#include "demos/skydome.h"
#include "report.h"

#include <lofx/lens_splash.h>
#include <lofx/shockwave.h>

#include <stdlib.h>

#define MUD_DELAY 0.12
#define FLASH_SECONDS 1.3f

static const lofx_vec3 wreck = STREET_WRECK;
static const lofx_vec3 crater = STREET_CRATER;

typedef struct firefight {
    ruins street;
    lofx_rgba8 *flash; /* the light that a blast adds to each vertex of the street */
    skydome sky;
    int waves, splats;
} firefight;

/* Heavy cloud, lit from below by a city on fire. */
static vec3s sky_color(vec3s toward) {
    static const uint32_t dusk[] = {0x78b8b8, 0x38889c, 0x1c5878, 0x103858, 0x0c2440, 0x081830};
    static const uint32_t blaze[] = {0x000000, 0x401408, 0xa04010, 0xf08828, 0xffd070};
    const float depth = 1 / (fmaxf(toward.y, 0) + 0.22f);
    const float x = 2.2f * toward.x * depth + 31;
    const float z = 3.2f * toward.z * depth;
    const float cloud = cloud_noise(x, z);
    const float underside = glm_clamp_zo(0.4f + 4 * (cloud - cloud_noise(x, z - 0.25f)));
    const float cover = glm_smoothstep(0.4f, 0.62f, cloud);
    const vec3s sky = glms_vec3_lerp(skydome_gradient(dusk, COUNT_OF(dusk), 1.9f * toward.y),
                                     xyz(0.06f, 0.14f, 0.22f), 0.7f * cover);
    const float near = 1 - glm_smoothstep(0, 0.5f, hypotf(0.55f * (toward.x + 0.12f), toward.y));
    const float heat = near * glm_lerp(0.8f * near * near * near, 0.25f + 0.75f * underside, cover);
    return glms_vec3_muladds(sky, 1 - 0.8f * heat, skydome_gradient(blaze, COUNT_OF(blaze), heat));
}

/* A blast's light is baked apart from the rest, so adding it in a frame costs no pixels. */
static bool bake_light(demo *self) {
    firefight *state = self->state;
    mesh *lit = &state->street.lit;
    const lighting dusk = {
        .sky = {0.13f, 0.27f, 0.44f, 1},
        .ground = {0.1f, 0.13f, 0.2f, 1},
        .toward_sun = {-0.7f, 0.45f, 0.4f},
        .sun = {0.24f, 0.38f, 0.44f, 1},
        .lamps = {{beside(wreck, 0.8f, 1.9f, 1.3f), {2, 0.85f, 0.05f, 1}, 1.7f},
                  {beside(crater, 0, 1, 0), {1.4f, 0.5f, 0.05f, 1}, 1.6f},
                  {{-6.2f, 3, -7.4f}, {0.9f, 0.4f, 0.05f, 1}, 1.5f},
                  {{8, 4, -8}, {0.9f, 0.4f, 0.05f, 1}, 1.5f},
                  {{1.5f, 1.8f, 6}, {0.9f, 0.5f, 0.16f, 1}, 1.7f}},
        .haze = self->hint.background,
        .haze_start = 2,
        .haze_end = 56,
    };
    const lighting blast = {.toward_sun = {0, 1, 0},
                            .lamps = {{beside(crater, 0, 2.2f, 0.5f), {3, 1.4f, 0.25f, 1}, 4.2f}}};
    state->flash = lit->failed ? NULL : calloc((size_t)lit->vertex_count, sizeof *state->flash);
    if (!state->flash) {
        report("out of memory for the street");
        return false;
    }
    mesh_light(lit, &blast);
    for (int i = 0; i < lit->vertex_count; i++) {
        state->flash[i] = lit->vertices[i].color;
    }
    return mesh_light_with_shadows(lit, self->ctx, dusk);
}

static bool create(demo *self) {
    firefight *state = self->state;
    firefight_street_build(&state->street);
    self->list_desc.geometry_bytes += (size_t)state->street.lit.vertex_count * sizeof(lofx_vertex);
    return bake_light(self) && !state->street.glowing.failed &&
           skydome_create(&state->sky, self->ctx, sky_color);
}

static void destroy(demo *self) {
    firefight *state = self->state;
    mesh_destroy(&state->street.lit);
    mesh_destroy(&state->street.glowing);
    free(state->flash);
    skydome_destroy(&state->sky);
}

/* How many of the grenades that the scene's cue throws landed over `delay` seconds ago. */
static int landed(const demo *self, double delay) {
    const lofx_cue_desc *barrage = demo_find_desc(self, "barrage", lofx_cue_kind());
    if (!barrage) {
        return 0;
    }
    const double since = self->time - barrage->start - delay - 1e-4;
    return since < 0 ? 0 : 1 + (barrage->repeat > 0 ? (int)(since / barrage->repeat) : 0);
}

/* A spatter up one side of the glass, which leaves the middle clear. */
static void throw_mud(lofx_chain *chain, int turn) {
    for (int i = 0; i < 5; i++) {
        const float inward = 0.035f + 0.022f * (float)i + 0.05f * scattered(turn, i);
        lofx_lens_splash_hit(chain, turn % 2 ? inward : 1 - inward,
                             0.1f + 0.085f * (float)i + 0.06f * scattered(turn, i + 5),
                             0.05f / (1 + 0.7f * (float)i),
                             (lofx_color){0.13f, 0.08f, 0.045f, 0.85f});
    }
}

/* Each starts the wave again from where its own parameters put it, and then throws mud at the lens,
   on each side in turn. */
static void update(demo *self, float dt) {
    (void)dt;
    firefight *state = self->state;
    const int waves = landed(self, 0);
    const int splats = landed(self, MUD_DELAY);
    if (waves > state->waves && demo_find_desc(self, "shockwave", lofx_shockwave_kind())) {
        lofx_scene_set_float(self->scene, "shockwave.progress", 0);
    }
    if (splats > state->splats && demo_find_desc(self, "lens_splash", lofx_lens_splash_kind())) {
        throw_mud(lofx_scene_get_chain(self->scene), splats);
    }
    state->waves = waves;
    state->splats = splats;
}

/* From 1 as a grenade goes off, down to 0. */
static float flash_strength(const demo *self) {
    const int count = landed(self, 0);
    if (count == 0 || !demo_find_desc(self, "explosion", lofx_particles_kind())) {
        return 0;
    }
    const lofx_cue_desc *barrage = demo_find_desc(self, "barrage", lofx_cue_kind());
    const double age = self->time - barrage->start - (count - 1) * (double)barrage->repeat;
    const float left = glm_clamp_zo(1 - (float)age / FLASH_SECONDS);
    return left * left;
}

static uint8_t brighten(uint8_t dark, uint8_t light, float share) {
    return (uint8_t)glm_min((float)dark + (float)light * share, 255);
}

static void draw_street(const demo *self, const lofx_camera *camera, lofx_draw_list *list) {
    const firefight *state = self->state;
    const mesh *lit = &state->street.lit;
    lofx_command command = mesh_command(lit, camera, DEMO_OPAQUE);
    const float flash = flash_strength(self);
    lofx_vertex *vertices =
        flash > 0 ? lofx_draw_list_reserve(list, (size_t)lit->vertex_count * sizeof *vertices)
                  : NULL;
    for (int i = 0; vertices && i < lit->vertex_count; i++) {
        const lofx_rgba8 dark = lit->vertices[i].color;
        const lofx_rgba8 light = state->flash[i];
        vertices[i] =
            (lofx_vertex){lit->vertices[i].position,
                          {brighten(dark.r, light.r, flash), brighten(dark.g, light.g, flash),
                           brighten(dark.b, light.b, flash), 255}};
    }
    command.as.triangles.vertices = vertices ? vertices : lit->vertices;
    lofx_draw_list_add(list, &command);
}

static void draw(const demo *self, const lofx_camera *camera, lofx_draw_list *list) {
    const firefight *state = self->state;
    draw_street(self, camera, list);
    mesh_draw(&state->street.glowing, camera, DEMO_OPAQUE, list);
    skydome_draw(&state->sky, camera, list);
}

const demo_type firefight_demo = {
    .name = "firefight",
    .summary = "a street battle, with glow, haze, a shockwave and mud on the lens",
    .state_size = sizeof(firefight),
    .create = create,
    .destroy = destroy,
    .update = update,
    .draw = draw,
};
