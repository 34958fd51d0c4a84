/* A demo's life: creation, time and drawing. */
#include "demos/demo.h"

#include "maths.h"
#include "overrides.h"
#include "report.h"

#include <lofx/composite.h>
#include <lofx/water.h>

#include <inttypes.h>
#include <stdlib.h>

static bool add_lone_cue(plan *next) {
    next->preview = next->effects[0].particles->preview;
    const lofx_cue_desc cue = plan_preview_cue(PLAN_LONE_EFFECT, &next->preview);
    return plan_add(
        next, &(lofx_scene_entry){.name = DEMO_LONE_CUE, .kind = lofx_cue_kind(), .desc = &cue});
}

bool demo_complete_plan(const demo *self, plan *next) {
    if (self->type->prepare) {
        self->type->prepare(next);
    }
    for (int i = 0; !demo_shows(self, DEMO_PARTICLES) && i < next->count; i++) {
        next->effects[i].hidden_layers |= next->effects[i].particles ? LOFX_ALL_LAYERS : 0;
    }
    return overrides_leave_out(next, self->settings->without, self->settings->edited) &&
           (!next->lone || add_lone_cue(next));
}

bool demo_refresh(demo *self, bool attach) {
    self->hint = self->plan->preview;
    if (attach && self->type->attach && !self->type->attach(self)) {
        return false;
    }
    if (self->type->update) {
        self->type->update(self, 0);
    }
    return true;
}

static bool start(demo *self) {
    if (!demo_complete_plan(self, self->plan)) {
        return false;
    }
    lofx_scene_entry entries[LOFX_MAX_SCENE_EFFECTS];
    lofx_scene_desc desc = plan_describe(self->plan, entries);
    desc.seed = self->settings->seed;
    desc.max_particles = LOFX_MAX_CAPACITY;
    desc.ignores_cameras = true; /* so that drawing never changes what is simulated */
    self->hint = desc.preview;
    self->scene = lofx_scene_create(self->ctx, &desc);
    if (!self->scene) {
        return false;
    }
    self->world = lofx_scene_get_world(self->scene);
    const lofx_world_desc for_clicks = lofx_world_defaults();
    if (lofx_world_reserve(self->world, &for_clicks) != LOFX_OK ||
        (self->type->create && !self->type->create(self)) || !demo_refresh(self, true)) {
        return false;
    }
    lofx_scene_update(self->scene, 0); /* plays the cues that start at once */
    return true;
}

demo *demo_create(lofx_context *ctx, const demo_type *type, const char *what,
                  const demo_settings *settings, plan *first) {
    if (!first) {
        return NULL;
    }
    demo *self = calloc(1, sizeof *self);
    void *state = calloc(1, type->state_size);
    if (!self || !state) {
        report("out of memory for %s", what);
        plan_destroy(first);
        free(self);
        free(state);
        return NULL;
    }
    *self = (demo){.type = type,
                   .what = what,
                   .ctx = ctx,
                   .settings = settings,
                   .plan = first,
                   .state = state,
                   .list_desc = lofx_draw_list_defaults((lofx_caps){0})};
    self->list_desc.prepares_first = true; /* a demo's clear is in the list */
    if (!start(self)) {
        demo_close(self);
        return NULL;
    }
    return self;
}

void demo_close(demo *self) {
    if (!self) {
        return;
    }
    lofx_scene_destroy(self->scene);
    if (self->type->destroy) {
        self->type->destroy(self);
    }
    plan_destroy(self->plan);
    free(self->state);
    free(self);
}

void demo_set_profiler(demo *self, lofx_profiler profiler) {
    self->profiler = profiler;
    lofx_scene_set_profiler(self->scene, profiler);
}

static void begin_work(const demo *self, const char *name) {
    if (self->profiler.begin) {
        self->profiler.begin(self->profiler.user, name);
    }
}

bool demo_shows(const demo *self, const char *name) {
    const char *const *without = self->settings->without;
    while (*without && strcmp(*without, name) != 0) {
        without++;
    }
    return *without == NULL;
}

void *demo_find_object(const demo *self, const char *name, const lofx_kind *kind) {
    const lofx_scene_desc *desc = lofx_scene_get_desc(self->scene);
    for (int i = 0; i < desc->effect_count; i++) {
        if (desc->effects[i].kind == kind && strcmp(desc->effects[i].name, name) == 0) {
            return lofx_scene_get_object(self->scene, name, kind);
        }
    }
    return NULL;
}

const void *demo_find_desc(const demo *self, const char *name, const lofx_kind *kind) {
    const plan_effect *effect = plan_find(self->plan, name);
    return effect && effect->kind == kind && !effect->disabled ? effect->desc : NULL;
}

/* Times closer than this are one instant: 0.1f in a file and the sixth step at 60 Hz differ only
   by rounding, which grows with the time. */
static double instant(double time) { return 1e-7 * time; }

static double next_cue(const demo *self) {
    double next = self->playback.replay_time > 0 ? self->playback.replay_time : INFINITY;
    for (int i = 0; i < self->plan->count; i++) {
        const plan_effect *each = &self->plan->effects[i];
        if (each->kind == lofx_cue_kind() && !each->disabled) {
            const lofx_cue *cue = lofx_scene_get_object(self->scene, each->name, each->kind);
            const double wait = lofx_cue_get_wait(cue);
            next = self->time + wait > self->time ? fmin(next, self->time + wait) : next;
        }
    }
    return next;
}

/* A step is cut at each cue, so that effects take their seeds in one order at any frame rate. */
static void step_to(demo *self, double end) {
    while (self->time < end) {
        const double cue = next_cue(self);
        const double stop = cue < end - instant(end) ? cue : end;
        const float dt = (float)(stop - self->time);
        self->time = stop;
        if (self->type->update) {
            begin_work(self, DEMO_OWN);
            self->type->update(self, dt);
        }
        lofx_scene_update(self->scene, dt);
        if (self->playback.replay_time > 0 && self->playback.replay_time <= stop) {
            self->playback.replay_time = 0;
            lofx_scene_play(self->scene, DEMO_LONE_CUE, self->hint.position);
        }
    }
}

void demo_advance(demo *self, double dt) { step_to(self, self->time + dt); }

void demo_run_to(demo *self, double time, double fps) {
    time = time == DEMO_BEST_TIME ? self->hint.time : time;
    for (long step = (long)(self->time * fps) + 1; self->time < time; step++) {
        const double end = (double)step / fps;
        step_to(self, end < time - instant(time) ? end : time);
    }
}

double demo_span(const demo *self) {
    const double shortest = 2;
    const lofx_preview *hint = &self->hint;
    const double repeats = hint->repeat > 0 ? ceil(shortest / hint->repeat) * hint->repeat : 0;
    return repeats > hint->time ? repeats : fmax(shortest, ceil(2.0 * hint->time));
}

bool demo_replay_finished(demo *self) {
    const double rest = 0.4;
    const bool finished = self->plan->lone && self->hint.repeat == 0 &&
                          self->playback.replay_time == 0 &&
                          lofx_world_get_stats(self->world).instances == 0;
    if (finished) {
        self->playback.replay_time = self->time + rest;
    }
    return finished;
}

/* Particles play as their own preview asks: as high over the ground, and aimed the same way. */
void demo_play_effect(demo *self, demo_touch touch, lofx_vec3 point, const char *name) {
    const plan_effect *effect = plan_find(self->plan, name);
    if (!effect || !effect->kind->play) {
        return;
    }
    lofx_play_desc how = lofx_play_defaults();
    how.position = point;
    if (effect->particles) {
        const lofx_preview *preview = &effect->particles->preview;
        how.position.y += self->hint.flat || demo_is_flat(self) ? 0 : preview->position.y;
        how.has_target = preview->has_target;
        how.target = preview->target_position;
        if (glms_vec3_norm2(from_lofx(preview->aim)) > 0) {
            const versors upright = turn_upright(self->plan->environment.up);
            how.orientation =
                lofx_aim(self->world, to_lofx(glms_quat_rotatev(upright, from_lofx(preview->aim))));
        }
    }
    if (touch == DEMO_PRESS) {
        self->playback.held =
            lofx_scene_play_with(self->scene, plan_scene_name(self->plan, effect), &how);
    } else if (touch == DEMO_DRAG) {
        lofx_scene_move(self->scene, self->playback.held, how.position);
    } else if (effect->kind != lofx_composite_kind()) { /* which would lose its delayed parts */
        lofx_scene_stop(self->scene, self->playback.held);
    }
}

void demo_touch_ground(demo *self, demo_touch touch, lofx_vec3 point, const char *name) {
    if (self->type->touch) {
        self->type->touch(self, touch, point);
    } else {
        demo_play_effect(self, touch, point, name);
    }
}

bool demo_is_flat(const demo *self) { return self->plan->environment.flat.view != LOFX_FLAT_NONE; }

/* A 2D game's view of what the preview's camera would see at its target. */
static lofx_camera flat_camera(const demo *self, const lofx_preview *hint, int width, int height) {
    const lofx_environment *environment = &self->plan->environment;
    const float distance = glms_vec3_distance(from_lofx(hint->eye), from_lofx(hint->target));
    const float zoom = (float)height / (2 * distance * tanf(glm_rad(hint->fov) / 2));
    const bool y_runs_up =
        (environment->flat.view == LOFX_FLAT_TOP ? environment->up.z : environment->up.y) > 0;
    lofx_camera camera = lofx_camera_pixels(width, height);
    camera.projection[0] *= zoom;
    camera.projection[5] *= y_runs_up ? -zoom : zoom;
    camera.projection[12] = -camera.projection[0] * hint->target.x;
    camera.projection[13] = -camera.projection[5] * hint->target.y;
    return camera;
}

lofx_camera demo_camera(const demo *self, const lofx_preview *view, int width, int height) {
    const lofx_preview *hint = view ? view : &self->hint;
    if (demo_is_flat(self)) {
        return flat_camera(self, hint, width, height);
    }
    lofx_look_at look = {.eye = hint->eye,
                         .target = hint->target,
                         .up = self->plan->environment.up,
                         .fov = hint->fov};
    /* The clipping planes follow the distance, so that any unit of length works. */
    const float distance = glms_vec3_distance(from_lofx(look.eye), from_lofx(look.target));
    look.near_plane = distance / 50;
    look.far_plane = distance * 500;
    lofx_camera camera = lofx_camera_perspective(width, height, &look);
    camera.fog = self->fog;
    return camera;
}

static void draw_view(const demo *self, const lofx_camera *camera, lofx_draw_list *list) {
    lofx_command clear = {
        .type = LOFX_COMMAND_CLEAR,
        .stage = DEMO_OPAQUE,
        .as.clear = {.color = true, .depth = true, .value = self->hint.background},
    };
    clear.as.clear.value.a = 1;
    lofx_draw_list_add(list, &clear);
    self->type->draw(self, camera, list);
    lofx_scene_draw(self->scene, camera, list);
}

/* All that a reflection draws is charged to the effect that asked for it. */
static void draw_reflections(const demo *self, const lofx_camera *camera, lofx_draw_list *list) {
    const lofx_caps caps = lofx_draw_list_get_caps(list);
    const lofx_texture *surface = NULL;
    lofx_camera mirror;
    int index = 0;
    lofx_scene_set_profiler(self->scene, (lofx_profiler){0});
    while ((surface = lofx_scene_next_reflection(self->scene, &index, caps, camera, &mirror))) {
        int first = 0;
        lofx_draw_list_get_commands(list, &first);
        begin_work(self, lofx_scene_get_desc(self->scene)->effects[index - 1].name);
        mirror.layers &= ~self->type->unreflected;
        draw_view(self, &mirror, list);
        lofx_draw_list_redirect(list, first, surface, camera->width, camera->height);
    }
    lofx_scene_set_profiler(self->scene, self->profiler);
}

void demo_draw(const demo *self, const lofx_camera *camera, lofx_draw_list *list) {
    draw_reflections(self, camera, list);
    begin_work(self, DEMO_OWN);
    draw_view(self, camera, list);
}

int demo_count_views(const demo *self) {
    const lofx_scene_desc *desc = lofx_scene_get_desc(self->scene);
    int views = 1;
    for (const lofx_scene_entry *each = desc->effects; each < desc->effects + desc->effect_count;
         each++) {
        views +=
            each->kind == lofx_water_kind() && ((const lofx_water_desc *)each->desc)->mirror > 0;
    }
    return views;
}

bool demo_warn_dropped(const demo *self) {
    const lofx_world_stats stats = lofx_world_get_stats(self->world);
    const bool dropped = stats.dropped_particles > 0 || stats.dropped_instances > 0;
    if (dropped) {
        report("warning: %s: %" PRIu64 " particles and %" PRIu64 " plays did not fit", self->what,
               stats.dropped_particles, stats.dropped_instances);
    }
    return dropped;
}
