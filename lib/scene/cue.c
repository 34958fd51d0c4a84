/* A cue: a timetable that plays another effect. */
#include "core/params.h"
#include "core/sine.h"
#include "particles/effect.h"
#include "scene/particles.h"
#include "scene/scene.h"

#include <lofx/cue.h>

/* A file cannot make an update spin by repeating faster than this. */
#define SHORTEST_REPEAT 0.01

struct lofx_cue {
    lofx_cue_desc desc;
    double time, last; /* now and of its last play, since it started; `last` is -1 before that */
    lofx_instance instance;
    uint32_t played; /* the id of the effect that it last played, or 0 if that was not there */
    lofx_scene *scene;
};

#define LOFX_OWNER lofx_cue_desc
static const lofx_param rows[] = {
    LOFX_PLAIN(NAME, play, "The name of the effect in the scene to play"),
    LOFX_NUMBERS(VEC3, position, -LOFX_FAR, LOFX_FAR, "Where to play the effect", 0),
    LOFX_NUMBERS(VEC3, aim, -LOFX_FAR, LOFX_FAR,
                 "The direction of the effect's y axis. Zero means up", 0),
    LOFX_NUMBERS(FLOAT, scale, -1e4f, 1e4f,
                 "Multiplies the effect's size. A negative scale mirrors it", 1),
    LOFX_NUMBERS(FLOAT, rate, 0, 1e3f, "Multiplies the number of particles that the effect spawns",
                 1),
    LOFX_NUMBERS(COLOR, tint, 0, 1, "Multiplies the effect's colour", 1, 1, 1, 1),
    LOFX_NUMBERS(FLOAT, start, 0, 1e6f, "The seconds before it first plays", 0),
    LOFX_NUMBERS(FLOAT, repeat, 0, 1e6f, "The seconds between plays. 0 plays it once", 0),
    LOFX_PLAIN(BOOL, has_target, "Whether it plays the effect with a target"),
    LOFX_NUMBERS(VEC3, target, -LOFX_FAR, LOFX_FAR,
                 "The effect's target, where its tracers and beams end", 0),
    LOFX_GROUP(movement, lofx_movement_table, "How the effect moves after each play"),
    LOFX_GROUP(target_movement, lofx_movement_table, "How its target moves after each play"),
};
static const lofx_param_table table = LOFX_TABLE(rows);
#undef LOFX_OWNER

static double period(const lofx_cue *cue) { return fmax(cue->desc.repeat, SHORTEST_REPEAT); }

/* Times closer than this are one instant: 0.1f in a file and six steps of 1.0f / 60 differ only by
   rounding, which grows with the time. */
static double instant(double time) { return 2e-7 * time; }

static double next_time(const lofx_cue *cue) {
    return cue->last < 0          ? cue->desc.start
           : cue->desc.repeat > 0 ? cue->last + period(cue)
                                  : INFINITY;
}

static lofx_quat orientation(const lofx_cue *cue) {
    return v3_has_direction(cue->desc.aim) ? lofx_aim(cue->scene->world, cue->desc.aim)
                                           : (lofx_quat){0, 0, 0, 1};
}

static uint32_t playable_id(const lofx_cue *cue) {
    const lofx_member *target = scene_member(cue->scene, cue->desc.play);
    return target && target->enabled ? target->id : 0;
}

static void fire(lofx_cue *cue, double delay) {
    lofx_play_desc how = scene_play_at(cue->desc.position);
    how.orientation = orientation(cue);
    how.scale = cue->desc.scale;
    how.rate = cue->desc.rate;
    how.tint = cue->desc.tint;
    const uint32_t layers = scene_member_of(cue->scene, cue)->layers;
    how.layers &= layers ? layers : LOFX_ALL_LAYERS;
    how.has_target = cue->desc.has_target;
    how.target = cue->desc.target;
    how.delay = (float)delay;
    cue->played = playable_id(cue);
    cue->instance = lofx_scene_play_with(cue->scene, cue->desc.play, &how);
}

/* How many times over a movement has been made. */
static double progress_of(const lofx_movement *movement, double seconds) {
    const double laps = seconds / fmax(movement->duration, 1e-3);
    switch (movement->mode) {
    case LOFX_MOVEMENT_ONCE: return f_ease((float)laps);
    case LOFX_MOVEMENT_PING_PONG: return f_ease((float)fabs(laps - 2 * floor(laps / 2 + 0.5)));
    default: return laps;
    }
}

/* Where a point that was at `start` when the cue last played is now. */
static lofx_vec3 moved(const lofx_cue *cue, const lofx_movement *movement, lofx_vec3 start) {
    if (movement->duration == 0 || cue->last < 0) {
        return start;
    }
    const double progress = progress_of(movement, cue->time - cue->last);
    const double turns = progress * movement->angle / 360;
    const lofx_quat turn =
        quat_turns(v3_unit_or(movement->axis, v3(0, 1, 0)), (float)(turns - floor(turns)));
    const lofx_vec3 arm = v3_sub(v3_sub(start, cue->desc.position), movement->pivot);
    return v3_add_scaled(v3_add(start, v3_sub(quat_rotate(turn, arm), arm)), movement->travel,
                         (float)progress);
}

static void place(const lofx_cue *cue, bool position, bool target) {
    const lofx_cue_desc *desc = &cue->desc;
    if (position) {
        lofx_scene_move(cue->scene, cue->instance, moved(cue, &desc->movement, desc->position));
    }
    if (target && desc->has_target) {
        lofx_scene_set_target(cue->scene, cue->instance,
                              moved(cue, &desc->target_movement, desc->target));
    }
}

static void update(void *effect, float dt) {
    lofx_cue *cue = effect;
    const double now = cue->time;
    const double end = now + dt;
    cue->time = end;
    /* What plays once, such as snow, starts again if its effect is added or enabled later. */
    if (cue->last >= 0 && cue->desc.repeat == 0 && playable_id(cue) &&
        playable_id(cue) != cue->played) {
        fire(cue, 0);
    }
    for (double next; (next = next_time(cue)) <= end + instant(end) && cue->last < end;) {
        cue->last = fmax(next, now); /* after a change of `repeat`, it does not catch up */
        fire(cue, fmin(cue->last - now, dt));
    }
    if (cue->last >= 0) {
        place(cue, cue->desc.movement.duration > 0, cue->desc.target_movement.duration > 0);
    }
}

/* Plays nothing itself, so cues that name each other cannot loop. */
static lofx_instance restart(void *effect, const lofx_play_desc *how) {
    (void)how;
    lofx_cue *cue = effect;
    cue->time = 0;
    cue->last = -1;
    return (lofx_instance){0};
}

static void steer(const lofx_cue *cue) {
    const lofx_control controls[] = {
        {.type = LOFX_CONTROL_TURN, .orientation = orientation(cue)},
        {.type = LOFX_CONTROL_TINT, .tint = cue->desc.tint},
        {.type = LOFX_CONTROL_SCALE, .value = cue->desc.scale},
        {.type = LOFX_CONTROL_RATE, .value = cue->desc.rate},
    };
    place(cue, true, false);
    for (int i = 0; i < LOFX_COUNT(controls); i++) {
        lofx_scene_control(cue->scene, cue->instance, &controls[i]);
    }
}

static lofx_result set(void *effect, const void *given) {
    lofx_cue *cue = effect;
    const lofx_cue_desc old = cue->desc;
    memmove(&cue->desc, given, sizeof old);
    const size_t from = offsetof(lofx_cue_desc, position);
    if (strcmp(old.play, cue->desc.play) != 0) {
        lofx_scene_stop(cue->scene, cue->instance);
    } else if (memcmp((const char *)&old + from, (const char *)&cue->desc + from,
                      offsetof(lofx_cue_desc, start) - from) != 0) {
        steer(cue);
    }
    place(cue, false,
          old.has_target != cue->desc.has_target || !v3_equal(old.target, cue->desc.target));
    return LOFX_OK;
}

static void shift(void *effect, lofx_vec3 offset) {
    lofx_cue *cue = effect;
    cue->desc.position = v3_add(cue->desc.position, offset);
    cue->desc.target = v3_add(cue->desc.target, offset);
}

static void reserve(const void *effect, lofx_room *room) {
    const lofx_cue *cue = effect;
    const lofx_member *target = scene_member(cue->scene, cue->desc.play);
    if (target && target->group) {
        const double overlapping =
            cue->desc.repeat > 0 ? ceil(lofx_particles_longest_run(target->effect) / period(cue))
                                 : 0;
        lofx_particles_reserve(target->effect, (int)fmin(overlapping + 1, LOFX_MOST_COPIES), room);
    }
}

static void *create(const lofx_host *host, const void *desc) {
    lofx_cue *cue = lofx_alloc(host->ctx, 1, sizeof *cue);
    if (cue) {
        cue->desc = *(const lofx_cue_desc *)desc;
        cue->last = -1;
        cue->scene = host->scene;
    }
    return cue;
}

static void destroy(void *effect) {
    lofx_cue *cue = effect;
    lofx_scene_stop(cue->scene, cue->instance);
    lofx_free(cue->scene->ctx, cue);
}

/* Stops what it played last. A cue that plays once starts that again in its next update. */
static void interrupt(void *effect) {
    lofx_cue *cue = effect;
    if (lofx_scene_is_playing(cue->scene, cue->instance)) {
        lofx_scene_stop(cue->scene, cue->instance);
        cue->played = 0;
    }
}

lofx_instance lofx_cue_get_instance(const lofx_cue *cue) { return cue->instance; }

double lofx_cue_get_wait(const lofx_cue *cue) { return fmax(next_time(cue) - cue->time, 0); }

const lofx_kind *lofx_cue_kind(void) {
    static const lofx_kind kind = {
        .name = "cue",
        .summary = "Plays another effect automatically, once or repeatedly",
        .params = &table,
        .rank = 800,
        .size = sizeof(lofx_cue),
        .create = create,
        .destroy = destroy,
        .set = set,
        .update = update,
        .shift = shift,
        .reserve = reserve,
        .play = restart,
        .plays_others = true,
        .disable = interrupt,
    };
    return &kind;
}
