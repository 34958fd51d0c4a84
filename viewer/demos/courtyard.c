/* A courtyard on a snowy night. It gives lofx its triangles and one moving body, as a game would,
   and the scene file does the rest: lamps, snow that stops at the roofs, a basin that reflects, and
   sparks that bounce down the stairs. A watchman leaves footprints, and some ride the lift.
   Touch the snow to let off a firecracker. */
#include "demos/courtyard.h"

#include "demos/demo.h"
#include "demos/sky.h"
#include "maths.h"

#include <lofx/blob_shadow.h>
#include <lofx/marks.h>

#define STEP_SECONDS 0.4

/* Flakes catch light from all sides, and so outshine the ground. */
#define FLAKE_DAZZLE 5
static const lofx_sky_light on_flakes = {
    {0.42f, 0.5f, 0.7f, 1}, {0.42f, 0.48f, 0.64f, 1}, {0, 1, 0}};

static const lofx_color zenith = {0.04f, 0.06f, 0.15f, 1};
static const lofx_quat unturned = {0, 0, 0, 1};

typedef struct courtyard {
    lofx_texture *textures[MATERIALS];
    model yard, lift;
    mesh walker, rope;
    lofx_body lift_body;
    int next_step;
} courtyard;

/* The meshes hold only the sky's light, and a little that has bounced. */
static lighting ambient_of(const lofx_environment *environment) {
    lighting light = {.sky = environment->light.sky,
                      .ground = environment->light.ground,
                      .toward_sun = {-0.5f, 0.6f, 0.6f},
                      .sun = {0.03f, 0.05f, 0.075f, 1}};
    for (int i = 0; i < environment->lamp_count; i++) {
        const lofx_lamp *bulb = &environment->lamps[i];
        const vec3s bounced = glms_vec3_scale(rgb_of(bulb->color), 0.05f);
        light.lamps[i] = (lamp){bulb->position, {bounced.r, bounced.g, bounced.b, 1}, bulb->reach};
    }
    return light;
}

static bool create(demo *self) {
    courtyard *state = self->state;
    state->next_step = -45; /* he has been walking for a while */
    courtyard_build(&state->yard);
    courtyard_build_lift(&state->lift);
    walker_build(&state->walker);
    for (int side = -1; side <= 1; side += 2) {
        mesh_add_box(&state->rope,
                     (shape){{0.98f * (float)side, 0, 0}, {0.035f, 1, 0.035f}, .color = 0x403024});
    }
    const lighting light = ambient_of(&self->plan->environment);
    return materials_create(self->ctx, state->textures) &&
           model_finish(&state->yard, self->ctx, &light) &&
           model_finish(&state->lift, self->ctx, &light) && !state->walker.failed &&
           !state->rope.failed;
}

static void destroy(demo *self) {
    courtyard *state = self->state;
    materials_destroy(state->textures);
    model_destroy(&state->yard);
    model_destroy(&state->lift);
    mesh_destroy(&state->walker);
    mesh_destroy(&state->rope);
}

static bool set_level(demo *self) {
    courtyard *state = self->state;
    if (lofx_scene_get_level(self->scene)) {
        return true;
    }
    lofx_level_desc desc = lofx_level_defaults();
    desc.mesh = mesh_for_level(&state->yard.solid);
    if (lofx_scene_set_level(self->scene, &desc) != LOFX_OK) {
        return false;
    }
    lofx_level *level = lofx_scene_get_level(self->scene);
    const lofx_level_mesh deck = mesh_for_level(&state->lift.solid);
    lofx_body_desc lift = lofx_body_defaults();
    lift.shape = LOFX_BODY_MESH;
    lift.mesh = lofx_level_add_mesh(level, &deck);
    lift.position = lift_position(self->time);
    state->lift_body = lofx_level_add_body(level, &lift);
    return state->lift_body.generation != 0;
}

static void leave_footprint(lofx_marks *marks, const lofx_level *level, int step) {
    const double time = step * STEP_SECONDS;
    const lofx_vec3 here = walker_position(time);
    const lofx_vec3 before = walker_position(time - STEP_SECONDS);
    const lofx_vec3 heading = walker_heading(time);
    const float side = step % 2 ? 1 : -1;
    const lofx_vec3 foot = beside(here, -0.1f * side * heading.z, 0, 0.1f * side * heading.x);
    const lofx_ray down = {beside(foot, 0, 0.4f, 0), beside(foot, 0, -0.6f, 0)};
    lofx_ray_hit hit;
    lofx_level_cast(level, &down, &hit, 1);
    if (hit.hit && hypotf(here.x - before.x, here.z - before.z) > 0.1f) {
        lofx_marks_add(marks, &(lofx_mark){.position = beside(down.from, 0, -hit.fraction, 0),
                                           .normal = hit.normal,
                                           .forward = heading,
                                           .width = 0.2f * side,
                                           .length = 0.36f,
                                           .color = lofx_marks_get_desc(marks)->color,
                                           .shape = LOFX_MARK_FOOTPRINT});
    }
}

static void walk(demo *self) {
    courtyard *state = self->state;
    lofx_level *level = lofx_scene_get_level(self->scene);
    lofx_marks *marks = demo_find_object(self, "marks", lofx_marks_kind());
    for (; state->next_step * STEP_SECONDS <= self->time; state->next_step++) {
        if (state->next_step <= 0) {
            lofx_level_teleport_body(level, state->lift_body,
                                     lift_position(state->next_step * STEP_SECONDS), unturned);
        }
        if (marks) {
            leave_footprint(marks, level, state->next_step);
        }
    }
    lofx_level_move_body(level, state->lift_body, lift_position(self->time), unturned);
    lofx_blob_shadow *shadow = demo_find_object(self, "blob_shadow", lofx_blob_shadow_kind());
    if (shadow) {
        const lofx_blob under = {beside(walker_position(self->time), 0, 0.25f, 0), 1, 1};
        lofx_blob_shadow_set_batch(shadow, &under, 1);
    }
}

static void update(demo *self, float dt) {
    (void)dt;
    walk(self);
    lofx_environment dazzling = *lofx_scene_get_environment(self->scene);
    for (int i = 0; i < dazzling.lamp_count; i++) {
        const vec3s color = glms_vec3_scale(rgb_of(dazzling.lamps[i].color),
                                            dazzling.lamps[i].point ? 0.5f : FLAKE_DAZZLE);
        dazzling.lamps[i].color = (lofx_color){color.r, color.g, color.b, 1};
    }
    lofx_world_set_light(self->world, &on_flakes, dazzling.lamps, dazzling.lamp_count);
}

static void touch(demo *self, demo_touch touch, lofx_vec3 point) {
    if (touch == DEMO_PRESS && lofx_scene_has(self->scene, "firecracker")) {
        lofx_scene_play(self->scene, "firecracker", beside(point, 0, 0.45f, 0));
    }
}

static void draw_ropes(const courtyard *state, lofx_vec3 lift, const lofx_camera *camera,
                       lofx_draw_list *list) {
    lofx_command command = mesh_command(&state->rope, camera, DEMO_OPAQUE);
    mat4s place = glms_translate(from_floats(command.state.transform), from_lofx(lift));
    place = glms_scale(place, xyz(1, HOIST_HEIGHT - lift.y, 1));
    memcpy(command.state.transform, place.raw, sizeof place.raw);
    lofx_draw_list_add(list, &command);
}

static void draw(const demo *self, const lofx_camera *camera, lofx_draw_list *list) {
    const courtyard *state = self->state;
    const lofx_vec3 lift = lift_position(self->time);
    sky_draw(self->hint.background, zenith, camera, list);
    model_draw(&state->yard, state->textures, (lofx_vec3){0, 0, 0}, camera, list);
    model_draw(&state->lift, state->textures, lift, camera, list);
    draw_ropes(state, lift, camera, list);
    walker_draw(&state->walker, self->time, lofx_scene_get_environment(self->scene), camera, list);
}

const demo_type courtyard_demo = {
    .name = "courtyard",
    .summary = "lamps, snow, water, sparks and footprints in a level with stairs and a lift",
    .state_size = sizeof(courtyard),
    .create = create,
    .destroy = destroy,
    .attach = set_level,
    .update = update,
    .touch = touch,
    .draw = draw,
    .unreflected = 1 << 1, /* the snow, and what lies flat on the ground */
};
