/* A demo's life: creation, time and drawing. */
#include "demos/demo.h"

#include "maths.h"
#include "report.h"

#include <inttypes.h>
#include <stdlib.h>

/* Times closer than this are one instant: 0.1f in a file and the sixth step at 60 Hz differ only
   by rounding, which grows with the time. */
static double instant(double time) { return 1e-7 * time; }

static void play_due_cues(demo *self) {
    for (demo_cue *cue = self->cues; cue < self->cues + self->cue_count; cue++) {
        if (cue->next <= self->time + instant(self->time)) {
            if (cue->aim.x != 0 || cue->aim.y != 0 || cue->aim.z != 0) {
                cue->play.orientation = lofx_aim(self->world, cue->aim);
            }
            cue->latest = lofx_play_with(self->world, cue->effect, &cue->play);
            cue->next = cue->repeat > 0 ? cue->next + cue->repeat : INFINITY;
        }
    }
}

static double next_cue(const demo *self) {
    double next = INFINITY;
    for (int i = 0; i < self->cue_count; i++) {
        next = fmin(next, self->cues[i].next);
    }
    return next;
}

static bool create_world(demo *self) {
    const lofx_collider ground = {.type = LOFX_COLLIDER_PLANE, .normal = {0, 1, 0}};
    self->world = lofx_world_create(self->ctx, &self->world_desc);
    self->list_desc.max_commands += self->world_desc.max_emitters;
    return self->world && lofx_world_set_colliders(self->world, &ground, 1) == LOFX_OK;
}

demo *demo_create(lofx_context *ctx, const demo_type *type, const char *what,
                  const demo_settings *settings) {
    demo *self = calloc(1, sizeof *self);
    void *state = calloc(1, type->state_size);
    if (!self || !state) {
        report("out of memory for %s", what);
        free(self);
        free(state);
        return NULL;
    }
    *self = (demo){.type = type,
                   .what = what,
                   .ctx = ctx,
                   .settings = settings,
                   .state = state,
                   .hint = type->hint,
                   .world_desc = lofx_world_defaults(),
                   .list_desc = lofx_draw_list_defaults((lofx_caps){0})};
    self->list_desc.prepares_first = true; /* a demo's clear is in the list */
    self->world_desc.seed = settings->seed;
    if (!type->create(self) || !settings_check(settings, self->parts, self->part_count) ||
        !create_world(self)) {
        demo_close(self);
        return NULL;
    }
    if (type->start) {
        type->start(self);
    }
    play_due_cues(self);
    return self;
}

void demo_close(demo *self) {
    if (!self) {
        return;
    }
    if (self->type->destroy) {
        self->type->destroy(self);
    }
    lofx_world_destroy(self->world);
    for (demo_actor *actor = self->cast; actor < self->cast + self->cast_count; actor++) {
        lofx_effect_destroy(actor->effect);
        lofx_effect_destroy(actor->original);
        free(actor->emitters);
    }
    free(self->state);
    free(self);
}

void demo_charge(const demo *self, const char *name) {
    if (self->accountant.charge) {
        self->accountant.charge(self->accountant.user, name);
    }
}

/* A step is cut at each cue, so that the effect starts on time. */
static void step_to(demo *self, double end) {
    while (self->time < end) {
        const double cue = next_cue(self);
        const double stop = cue < end - instant(end) ? fmax(cue, self->time) : end;
        const float dt = (float)(stop - self->time);
        self->time = stop;
        if (self->type->update) {
            demo_charge(self, DEMO_OWN);
            self->type->update(self, dt);
        }
        demo_charge(self, DEMO_PARTICLES);
        lofx_world_update(self->world, dt);
        play_due_cues(self);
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
    const bool finished = self->cue_count > 0 && isinf(next_cue(self)) &&
                          lofx_world_get_stats(self->world).instances == 0;
    for (int i = 0; finished && i < self->cue_count; i++) {
        self->cues[i].next = self->time + rest;
    }
    return finished;
}

void demo_touch_ground(demo *self, demo_touch touch, lofx_vec3 point) {
    if (self->type->touch) {
        self->type->touch(self, touch, point);
    }
}

lofx_camera demo_camera(const demo *self, const lofx_vec3 *eye, int width, int height) {
    lofx_look_at look = {
        .eye = eye ? *eye : self->hint.eye, .target = self->hint.target, .fov = self->hint.fov};
    /* The clipping planes follow the distance, so that any unit of length works. */
    const float distance = glms_vec3_distance(from_lofx(look.eye), from_lofx(look.target));
    look.near_plane = distance / 50;
    look.far_plane = distance * 500;
    lofx_camera camera = lofx_camera_perspective(width, height, &look);
    camera.fog = self->fog;
    return camera;
}

void demo_draw(const demo *self, const lofx_camera *camera, lofx_draw_list *list) {
    lofx_command clear = {
        .type = LOFX_COMMAND_CLEAR,
        .stage = DEMO_OPAQUE,
        .as.clear = {.color = true, .depth = true, .value = self->hint.background},
    };
    clear.as.clear.value.a = 1;
    demo_charge(self, DEMO_OWN);
    lofx_draw_list_add(list, &clear);
    self->type->draw(self, camera, list);
    if (demo_shows(self, DEMO_PARTICLES)) {
        demo_charge(self, DEMO_PARTICLES);
        lofx_world_draw(self->world, camera, list);
    }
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
