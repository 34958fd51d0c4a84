/* A car drifts round a cone in the evening sun and lays rubber. Balls of paint splat about it, and
   a marshal walks the paint round the pan. Everything casts a planar shadow. */
#include "demos/skid.h"

#include "demos/budget.h"
#include "demos/demo.h"
#include "demos/sky.h"
#include "maths.h"
#include "presets.h"

#include <lofx/lofx.h>

#define HORIZON                                                                                    \
    { 0.9f, 0.84f, 0.72f, 1 }
#define STEP_SECONDS 0.5
#define THROW_SECONDS 1.1

static const lofx_color zenith = {0.3f, 0.5f, 0.82f, 1};
static const lofx_color paints[] = {
    {0.05f, 0.6f, 0.95f, 0.95f}, {1, 0.2f, 0.55f, 0.95f}, {1, 0.78f, 0.05f, 0.95f}};

typedef struct skid {
    lofx_planar_shadow_desc shadow_desc;
    lofx_marks_desc marks_desc;
    lofx_hemisphere *looks[SKID_PIECES];
    lofx_planar_shadow *shadows[SKID_GROUND];
    lofx_marks *marks;
    lofx_trail trails[4];
    lofx_effect *smoke;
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

static void put(skid *state, skid_piece piece, mat4s place) {
    lofx_hemisphere_set_model(state->looks[piece], place.raw[0]);
    lofx_planar_shadow_set_model(state->shadows[piece], place.raw[0]);
}

static void trail_smoke(demo *self, lofx_instance *plume, lofx_vec3 tyre) {
    if (!lofx_is_playing(self->world, *plume)) {
        *plume = lofx_play(self->world, ((skid *)self->state)->smoke, tyre);
    }
    lofx_move(self->world, *plume, tyre);
}

static void drive(demo *self) {
    skid *state = self->state;
    const float slide = 0.62f + 0.16f * sinf(cycle(self->time, 2.9));
    const mat4s car =
        orbit(cycle(self->time + 1.35, 3.8), 3.2f + 0.7f * sinf(cycle(self->time, 6.1)), slide);
    put(state, SKID_CAR, car);
    for (int wheel = 0; wheel < COUNT_OF(state->trails); wheel++) {
        const bool rear = wheel < COUNT_OF(state->plumes);
        lofx_mark tread = lofx_mark_defaults();
        tread.position = point_of(car, wheel % 2 ? SKID_HALF_TRACK : -SKID_HALF_TRACK,
                                  rear ? -SKID_HALF_WHEELBASE : SKID_HALF_WHEELBASE);
        tread.width = 0.32f;
        tread.color.a = slide * (rear ? 1.1f : 0.3f);
        lofx_marks_extend(state->marks, &state->trails[wheel], &tread);
        if (rear) {
            trail_smoke(self, &state->plumes[wheel], tread.position);
        }
    }
}

static mat4s marshal_at(double time) { return orbit(cycle(time - 5.2, 32), 6.5f, 0); }

static void walk(skid *state, double time) {
    const mat4s body = marshal_at(time);
    const float swing = 0.42f * cosf(cycle(time, 2 * STEP_SECONDS));
    put(state, SKID_BODY, body);
    for (int limb = 0; limb < 2; limb++) {
        const float side = limb ? -1.0f : 1.0f;
        const mat4s hip = glms_translate(body, xyz(0.11f * side, 0.86f, 0));
        const mat4s shoulder = glms_translate(body, xyz(0.26f * side, 1.36f, 0));
        put(state, limb ? SKID_RIGHT_LEG : SKID_LEFT_LEG, glms_rotate_x(hip, -swing * side));
        put(state, limb ? SKID_RIGHT_ARM : SKID_LEFT_ARM, glms_rotate_x(shoulder, swing * side));
    }
    for (; (double)state->steps * STEP_SECONDS <= time; state->steps++) {
        const mat4s then = marshal_at((double)state->steps * STEP_SECONDS);
        const float side = state->steps % 2 ? -1.0f : 1.0f;
        lofx_marks_add(state->marks, &(lofx_mark){.position = point_of(then, 0.12f * side, 0.3f),
                                                  .normal = {0, 1, 0},
                                                  .forward = to_lofx(glms_vec3(then.col[2])),
                                                  .width = -0.22f * side,
                                                  .length = 0.4f,
                                                  .color = {0.03f, 0.35f, 0.75f, 1},
                                                  .shape = LOFX_MARK_FOOTPRINT});
    }
}

static void splat(skid *state, lofx_vec3 at, long paint) {
    const float size = 1.7f + 0.3f * sinf(9 * at.x);
    lofx_marks_add(state->marks, &(lofx_mark){.position = at,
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

static void throw_paint(skid *state, double time) {
    for (; (double)(state->throws + 1) * THROW_SECONDS <= time; state->throws++) {
        splat(state, target_of(state->throws), state->throws);
    }
    const float left = (float)((double)(state->throws + 1) * THROW_SECONDS - time);
    const vec3s back = xyz(-4 * left, left * (12 - 4.9f * left), 3 * left);
    put(state, SKID_BALL,
        glms_translate_make(glms_vec3_add(from_lofx(target_of(state->throws)), back)));
    const lofx_color c = paints[state->throws % COUNT_OF(paints)];
    lofx_hemisphere_set_light(state->looks[SKID_BALL],
                              &(lofx_sky_light){c, {c.r / 3, c.g / 3, c.b / 3, 1}, {0, 1, 0}});
}

static void update(demo *self, float dt) {
    skid *state = self->state;
    demo_charge(self, "marks");
    lofx_marks_update(state->marks, dt);
    demo_charge(self, DEMO_OWN);
    drive(self);
    walk(state, self->time);
    throw_paint(state, self->time);
}

static void start(demo *self) { update(self, 0); }

static void touch(demo *self, demo_touch kind, lofx_vec3 point) {
    skid *state = self->state;
    if (kind == DEMO_PRESS) {
        splat(state, point, state->steps);
    }
}

static bool create_piece(demo *self, skid_piece piece) {
    skid *state = self->state;
    mesh model = {0};
    skid_build(&model, piece);
    lofx_hemisphere_desc look = lofx_hemisphere_defaults();
    lofx_planar_shadow_desc shadow = state->shadow_desc;
    look.light = (lofx_sky_light){{1, 0.98f, 0.93f, 1}, {0.26f, 0.29f, 0.42f, 1}, {-0.6f, 1, 0.2f}};
    look.cull = LOFX_CULL_BACK;
    look.geometry = shadow.geometry = mesh_geometry(&model);
    state->looks[piece] = model.failed ? NULL : lofx_hemisphere_create(self->ctx, &look);
    bool made = state->looks[piece] != NULL;
    if (made && piece != SKID_GROUND) {
        state->shadows[piece] = lofx_planar_shadow_create(self->ctx, &shadow);
        made = state->shadows[piece] != NULL;
    }
    /* The fallback's fog, and the two layers of its shadow. */
    self->list_desc.geometry_bytes += 3 * (size_t)model.vertex_count * sizeof(lofx_vertex);
    mesh_destroy(&model);
    return made;
}

/* The smoke preset's puffs, made quick, low and white. */
static lofx_effect *create_tyre_smoke(lofx_context *ctx) {
    lofx_effect *preset = preset_or_file_load(ctx, "smoke");
    if (!preset) {
        return NULL;
    }
    lofx_effect_desc desc = *lofx_effect_get_desc(preset);
    lofx_emitter_desc puffs = desc.emitters[0];
    const lofx_color white = {1, 1, 1, 0.42f};
    const lofx_color gone = {1, 1, 1, 0};
    puffs.capacity = 64;
    puffs.rate = (lofx_range){36, 36};
    puffs.lifetime = (lofx_range){0.8f, 1.3f};
    puffs.size.value = (lofx_range){1.9f, 2.6f};
    puffs.color = (lofx_gradient){
        puffs.color.value, 3, {{0, {gone, gone}}, {0.08f, {white, white}}, {1, {gone, gone}}}};
    desc.emitters = &puffs;
    desc.emitter_count = 1;
    lofx_effect *smoke = lofx_effect_create(ctx, &desc);
    lofx_effect_destroy(preset);
    return smoke;
}

static bool create(demo *self) {
    skid *state = self->state;
    state->shadow_desc = lofx_planar_shadow_defaults();
    state->shadow_desc.light = (lofx_vec3){-1, 0.62f, -0.25f};
    state->shadow_desc.color = (lofx_color){0.06f, 0.12f, 0.32f, 0.6f};
    state->marks_desc = lofx_marks_defaults();
    state->marks_desc.lifetime = 11;
    state->marks_desc.fade = 9;
    self->fog = (lofx_fog){.mode = LOFX_FOG_LINEAR, .color = HORIZON, .start = 18, .end = 90};
    state->smoke = create_tyre_smoke(self->ctx);
    demo_name_effect(self, "tyre_smoke", state->smoke);
    if (!state->smoke ||
        !demo_hold(self, "planar_shadow", lofx_planar_shadow_params(), &state->shadow_desc) ||
        !demo_hold(self, "marks", lofx_marks_params(), &state->marks_desc)) {
        return false;
    }
    budget_add(&self->world_desc, state->smoke, COUNT_OF(state->plumes));
    state->marks = lofx_marks_create(self->ctx, &state->marks_desc);
    bool made = state->marks != NULL;
    for (int piece = 0; made && piece < SKID_PIECES; piece++) {
        made = create_piece(self, (skid_piece)piece);
    }
    if (made) {
        self->list_desc.geometry_bytes +=
            (size_t)state->marks_desc.capacity * sizeof(lofx_vertex[4]);
    }
    return made;
}

static void destroy(demo *self) {
    skid *state = self->state;
    lofx_effect_destroy(state->smoke);
    lofx_marks_destroy(state->marks);
    for (int piece = 0; piece < SKID_PIECES; piece++) {
        lofx_hemisphere_destroy(state->looks[piece]);
    }
    for (int piece = 0; piece < SKID_GROUND; piece++) {
        lofx_planar_shadow_destroy(state->shadows[piece]);
    }
}

static void draw(const demo *self, const lofx_camera *camera, lofx_draw_list *list) {
    const skid *state = self->state;
    sky_draw(self->hint.background, zenith, camera, list);
    demo_charge(self, "hemisphere");
    for (int piece = 0; piece < SKID_PIECES; piece++) {
        lofx_hemisphere_draw(state->looks[piece], camera, list);
    }
    if (demo_shows(self, "marks")) {
        demo_charge(self, "marks");
        lofx_marks_draw(state->marks, camera, list);
    }
    for (int piece = 0; piece < SKID_GROUND && demo_shows(self, "planar_shadow"); piece++) {
        demo_charge(self, "planar_shadow");
        lofx_planar_shadow_draw(state->shadows[piece], camera, list);
    }
}

const demo_type skid_demo = {
    .name = "skid",
    .summary = "planar shadows, tyre trails, footprints and splats; click to throw paint",
    .hint = {.eye = {0, 6.4f, 13.2f},
             .target = {0, 0, 1.3f},
             .fov = 37,
             .time = 6.4f,
             .background = HORIZON},
    .state_size = sizeof(skid),
    .create = create,
    .destroy = destroy,
    .draw = draw,
    .start = start,
    .update = update,
    .touch = touch,
};
