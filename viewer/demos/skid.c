/* A car drifts round a cone in the evening sun and lays rubber. Balls of paint splat about it, and
   a marshal walks the paint round the pan. Everything casts a planar shadow. */
#include "demos/skid.h"

#include "demos/demo.h"
#include "demos/sky.h"
#include "maths.h"

#include <lofx/lofx.h>

#include <stdio.h>

#define STEP_SECONDS 0.5
#define THROW_SECONDS 1.1

static const lofx_color zenith = {0.3f, 0.5f, 0.82f, 1};
static const lofx_color paints[] = {
    {0.05f, 0.6f, 0.95f, 0.95f}, {1, 0.2f, 0.55f, 0.95f}, {1, 0.78f, 0.05f, 0.95f}};

/* Each is a hemisphere of the scene, and NAME_shadow is its planar shadow. */
static const char *const names[SKID_PIECES] = {
    "car", "marshal", "left_leg", "right_leg", "left_arm", "right_arm", "ball", "props", "pan"};

typedef struct skid {
    mesh models[SKID_PIECES];
    lofx_trail trails[4];
    lofx_instance plumes[2];
    long steps, throws; /* finished so far */
} skid;

/* An angle that turns once in `period` seconds, and is as exact after a day. */
static float cycle(double time, double period) {
    return 2 * GLM_PIf * (float)fmod(time / period, 1);
}

static mat4s orbit(float angle, float radius, float heading) {
    const mat4s out = glms_translate(glms_rotate_y(glms_mat4_identity(), angle), xyz(0, 0, radius));
    return glms_rotate_y(out, GLM_PIf / 2 + heading);
}

static lofx_vec3 point_of(mat4s place, float x, float z) {
    return to_lofx(glms_mat4_mulv3(place, xyz(x, 0, z), 1));
}

static lofx_hemisphere *light_of(const demo *self, skid_piece piece) {
    return demo_find_object(self, names[piece], lofx_hemisphere_kind());
}

static lofx_planar_shadow *shadow_of(const demo *self, skid_piece piece) {
    char name[LOFX_NAME_SIZE];
    snprintf(name, sizeof name, "%s_shadow", names[piece]);
    return demo_find_object(self, name, lofx_planar_shadow_kind());
}

static lofx_marks *marks_of(const demo *self) {
    return demo_find_object(self, "marks", lofx_marks_kind());
}

static void put(demo *self, skid_piece piece, mat4s place) {
    lofx_hemisphere *lit = light_of(self, piece);
    lofx_planar_shadow *shadow = shadow_of(self, piece);
    if (lit) {
        lofx_hemisphere_set_model(lit, place.raw[0]);
    }
    if (shadow) {
        lofx_planar_shadow_set_model(shadow, place.raw[0]);
    }
}

static void leave_mark(demo *self, const lofx_mark *mark) {
    if (marks_of(self)) {
        lofx_marks_add(marks_of(self), mark);
    }
}

static void trail_smoke(demo *self, lofx_instance *plume, lofx_vec3 tyre) {
    if (!lofx_scene_is_playing(self->scene, *plume) &&
        demo_find_desc(self, "tyre_smoke", lofx_particles_kind())) {
        *plume = lofx_scene_play(self->scene, "tyre_smoke", tyre);
    }
    lofx_scene_move(self->scene, *plume, tyre);
}

static void drive(demo *self) {
    skid *state = self->state;
    const float slide = 0.62f + 0.16f * sinf(cycle(self->time, 2.9));
    const mat4s car =
        orbit(cycle(self->time + 1.35, 3.8), 3.2f + 0.7f * sinf(cycle(self->time, 6.1)), slide);
    put(self, SKID_CAR, car);
    for (int wheel = 0; wheel < COUNT_OF(state->trails); wheel++) {
        const bool rear = wheel < COUNT_OF(state->plumes);
        lofx_mark tread = lofx_mark_defaults();
        tread.position = point_of(car, wheel % 2 ? SKID_HALF_TRACK : -SKID_HALF_TRACK,
                                  rear ? -SKID_HALF_WHEELBASE : SKID_HALF_WHEELBASE);
        tread.width = 0.32f;
        tread.color.a = slide * (rear ? 1.1f : 0.3f);
        if (marks_of(self)) {
            lofx_marks_extend(marks_of(self), &state->trails[wheel], &tread);
        }
        if (rear) {
            trail_smoke(self, &state->plumes[wheel], tread.position);
        }
    }
}

static mat4s marshal_at(double time) { return orbit(cycle(time - 5.2, 32), 6.5f, 0); }

static void walk(demo *self, double time) {
    skid *state = self->state;
    const mat4s body = marshal_at(time);
    const float swing = 0.42f * cosf(cycle(time, 2 * STEP_SECONDS));
    put(self, SKID_BODY, body);
    for (int limb = 0; limb < 2; limb++) {
        const float side = limb ? -1.0f : 1.0f;
        const mat4s hip = glms_translate(body, xyz(0.11f * side, 0.86f, 0));
        const mat4s shoulder = glms_translate(body, xyz(0.26f * side, 1.36f, 0));
        put(self, limb ? SKID_RIGHT_LEG : SKID_LEFT_LEG, glms_rotate_x(hip, -swing * side));
        put(self, limb ? SKID_RIGHT_ARM : SKID_LEFT_ARM, glms_rotate_x(shoulder, swing * side));
    }
    for (; (double)state->steps * STEP_SECONDS <= time; state->steps++) {
        const mat4s then = marshal_at((double)state->steps * STEP_SECONDS);
        const float side = state->steps % 2 ? -1.0f : 1.0f;
        leave_mark(self, &(lofx_mark){.position = point_of(then, 0.12f * side, 0.3f),
                                      .normal = {0, 1, 0},
                                      .forward = to_lofx(glms_vec3(then.col[2])),
                                      .width = -0.22f * side,
                                      .length = 0.4f,
                                      .color = {0.03f, 0.35f, 0.75f, 1},
                                      .shape = LOFX_MARK_FOOTPRINT});
    }
}

static void splat(demo *self, lofx_vec3 at, long paint) {
    const float size = 1.7f + 0.3f * sinf(9 * at.x);
    leave_mark(self, &(lofx_mark){.position = at,
                                  .normal = {0, 1, 0},
                                  .forward = at,
                                  .width = size,
                                  .length = size,
                                  .color = paints[paint % COUNT_OF(paints)],
                                  .shape = LOFX_MARK_SPLAT});
}

/* Successive throws are the golden angle apart. */
static lofx_vec3 target_of(long number) {
    return point_of(orbit(cycle((double)number + 2.2, 2.618), 6, 0), 0.6f * sinf((float)number), 0);
}

static void throw_paint(demo *self, double time) {
    skid *state = self->state;
    for (; (double)(state->throws + 1) * THROW_SECONDS <= time; state->throws++) {
        splat(self, target_of(state->throws), state->throws);
    }
    const float left = (float)((double)(state->throws + 1) * THROW_SECONDS - time);
    const vec3s back = xyz(-4 * left, left * (12 - 4.9f * left), 3 * left);
    put(self, SKID_BALL,
        glms_translate_make(glms_vec3_add(from_lofx(target_of(state->throws)), back)));
    const lofx_color c = paints[state->throws % COUNT_OF(paints)];
    if (light_of(self, SKID_BALL)) {
        lofx_hemisphere_set_light(light_of(self, SKID_BALL),
                                  &(lofx_sky_light){c, {c.r / 3, c.g / 3, c.b / 3, 1}, {0, 1, 0}});
    }
}

static void update(demo *self, float dt) {
    (void)dt;
    drive(self);
    walk(self, self->time);
    throw_paint(self, self->time);
}

static void touch(demo *self, demo_touch kind, lofx_vec3 point) {
    skid *state = self->state;
    if (kind == DEMO_PRESS) {
        splat(self, point, state->steps);
    }
}

static bool create(demo *self) {
    skid *state = self->state;
    self->fog =
        (lofx_fog){.mode = LOFX_FOG_LINEAR, .color = self->hint.background, .start = 18, .end = 90};
    bool built = true;
    for (int piece = 0; built && piece < SKID_PIECES; piece++) {
        skid_build(&state->models[piece], (skid_piece)piece);
        built = !state->models[piece].failed;
    }
    return built;
}

static void destroy(demo *self) {
    skid *state = self->state;
    for (int piece = 0; piece < SKID_PIECES; piece++) {
        mesh_destroy(&state->models[piece]);
    }
}

static bool attach(demo *self) {
    const skid *state = self->state;
    bool given = true;
    for (int piece = 0; given && piece < SKID_PIECES; piece++) {
        const lofx_geometry geometry = mesh_geometry(&state->models[piece]);
        lofx_hemisphere *lit = light_of(self, (skid_piece)piece);
        lofx_planar_shadow *shadow = shadow_of(self, (skid_piece)piece);
        given = (!lit || lofx_hemisphere_set_geometry(lit, &geometry) == LOFX_OK) &&
                (!shadow || lofx_planar_shadow_set_geometry(shadow, &geometry) == LOFX_OK);
    }
    return given;
}

static void draw(const demo *self, const lofx_camera *camera, lofx_draw_list *list) {
    sky_draw(self->hint.background, zenith, camera, list);
}

const demo_type skid_demo = {
    .name = "skid",
    .summary = "planar shadows, tyre trails, footprints and splats; click to throw paint",
    .state_size = sizeof(skid),
    .create = create,
    .destroy = destroy,
    .draw = draw,
    .attach = attach,
    .update = update,
    .touch = touch,
};
