/* A preset, an effect file or a scene file, on the backdrop, as its "preview" asks to be shown. */
#include "demos/backdrop.h"
#include "demos/demo.h"
#include "maths.h"

#include <lofx/hemisphere.h>
#include <lofx/planar_shadow.h>

typedef struct preview {
    backdrop stage;
    mesh stand_in; /* for the game's own meshes, which no file holds */
} preview;

static bool create(demo *self) {
    preview *state = self->state;
    mesh *pawn = &state->stand_in;
    mesh_add_cylinder(pawn, (shape){.size = {0.8f, 0.12f, 0.8f}, .color = 0xffffff, .detail = 32});
    mesh_add_cone(pawn, (shape){{0, 0.12f, 0}, {0.6f, 1, 0.6f}, .color = 0xffffff, .detail = 32});
    mesh_add_sphere(pawn,
                    (shape){{0, 0.7f, 0}, {0.6f, 0.6f, 0.6f}, .color = 0xffffff, .detail = 32});
    return !pawn->failed;
}

static void destroy(demo *self) {
    preview *state = self->state;
    backdrop_destroy(&state->stage);
    mesh_destroy(&state->stand_in);
}

/* The first stands on the floor under the camera's target, and the rest to each side in turn. */
static mat4s stand_in_place(const demo *self, int number) {
    const lofx_environment *environment = &self->plan->environment;
    const vec3s target = from_lofx(self->hint.target);
    const vec3s up = glms_vec3_normalize(from_lofx(environment->up));
    const float size = glms_vec3_distance(from_lofx(self->hint.eye), target) / 6;
    const float drop = environment->floor.height - glms_vec3_dot(target, up);
    const int aside = number % 2 ? (number + 1) / 2 : -number / 2;
    const mat4s upright = glms_quat_rotate(glms_translate_make(glms_vec3_muladds(up, drop, target)),
                                           glms_quat_from_vecs(xyz(0, 1, 0), up));
    return glms_translate(glms_scale_uni(upright, size), xyz((float)aside, 0, 0));
}

/* The first shadow is cast by the first lit mesh, and so on. */
static bool attach(demo *self) {
    preview *state = self->state;
    const lofx_geometry geometry = mesh_geometry(&state->stand_in);
    backdrop_destroy(&state->stage);
    bool given = backdrop_create(&state->stage, self->ctx, &self->hint,
                                 self->plan->environment.floor.height);
    for (int i = 0, meshes = 0, shadows = 0; given && i < self->plan->count; i++) {
        const char *name = plan_scene_name(self->plan, &self->plan->effects[i]);
        lofx_hemisphere *lit = demo_find_object(self, name, lofx_hemisphere_kind());
        lofx_planar_shadow *shadow = demo_find_object(self, name, lofx_planar_shadow_kind());
        const mat4s place = stand_in_place(self, lit ? meshes : shadows);
        if (lit) {
            given = lofx_hemisphere_set_geometry(lit, &geometry) == LOFX_OK;
            lofx_hemisphere_set_model(lit, place.raw[0]);
            meshes++;
        } else if (shadow) {
            given = lofx_planar_shadow_set_geometry(shadow, &geometry) == LOFX_OK;
            lofx_planar_shadow_set_model(shadow, place.raw[0]);
            shadows++;
        }
    }
    return given;
}

/* An effect that knows of no ground, such as one that falls from the origin, is shown whole. So are
   the troughs of water's waves. */
static bool ground_hides(const plan *shown) {
    bool expected = false;
    for (const plan_effect *each = shown->effects; each < shown->effects + shown->count; each++) {
        if (each->kind->raise_ground) {
            return false;
        }
        for (int i = 0; each->particles && i < each->particles->emitter_count; i++) {
            const lofx_emitter_desc *e = &each->emitters[i];
            expected = expected || e->collision.response != LOFX_RESPONSE_NONE || e->weather.y > 0;
        }
    }
    return expected && shown->environment.floor.solid;
}

static void draw(const demo *self, const lofx_camera *camera, lofx_draw_list *list) {
    const lofx_vec3 up = self->plan->environment.up;
    backdrop stage = ((const preview *)self->state)->stage;
    stage.solid = ground_hides(self->plan);
    if (self->background) {
        backdrop_draw_picture(self->background, camera, list);
    } else if (!self->hint.flat && up.x == 0 && up.y > 0 && up.z == 0) {
        backdrop_draw(&stage, camera, list);
    }
}

const demo_type preview_demo = {
    .state_size = sizeof(preview),
    .create = create,
    .draw = draw,
    .destroy = destroy,
    .attach = attach,
};
