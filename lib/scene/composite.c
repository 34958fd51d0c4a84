/* A composite: one name, and one id, for several effects with delays. */
#include "core/params.h"
#include "core/vector.h"
#include "scene/particles.h"
#include "scene/scene.h"

#include <lofx/composite.h>

/* Asking whether one still plays asks all that lie inside it. Delayed parts that play each other
   would nest without end. */
enum { DEEPEST_NESTING = 8 };

/* One play of a composite. */
typedef struct performance {
    lofx_play_desc how;
    double age;
    uint64_t updated; /* the scene's update that last moved it on */
    uint32_t generation;
    uint32_t waiting; /* a bit for each part that has not started */
    int nesting;      /* 1, unless it is a part of another */
    float time_scale;
    bool is_stopped;
    lofx_instance parts[LOFX_MAX_COMPOSITE_PARTS];
    int value_count;
    lofx_value_desc values[LOFX_MAX_VALUES];
} performance;

typedef struct composite {
    lofx_composite_desc desc;
    uint32_t plays;
    int count;
    bool is_starting_parts;
    lofx_scene *scene;
    performance live[]; /* oldest first */
} composite;

#define LOFX_OWNER lofx_composite_part
static const lofx_param part_rows[] = {
    LOFX_PLAIN(NAME, play, "The name of an effect in the scene"),
    LOFX_NUMBERS(FLOAT, delay, 0, 1e6f, "The seconds to wait before playing it", 0),
    LOFX_NUMBERS(VEC3, offset, -1e6f, 1e6f,
                 "Its position in the composite's local space, with y up", 0),
    LOFX_NUMBERS(FLOAT, scale, -1e4f, 1e4f, "Multiplies its size", 1),
    LOFX_NUMBERS(COLOR, tint, 0, 1, "Multiplies its colour", 1, 1, 1, 1),
};
static const lofx_param_table part_table = LOFX_TABLE(part_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_composite_desc
static const lofx_param rows[] = {
    LOFX_LIST(parts, part_count, LOFX_MAX_COMPOSITE_PARTS, part_table,
              "The effects that the composite plays"),
    LOFX_FIXED(INT, instances, 1, LOFX_MOST_COPIES,
               "How many can play at once. Beyond that, the oldest can no longer be controlled", 8),
};
static const lofx_param_table table = LOFX_TABLE(rows);
#undef LOFX_OWNER

/* Starting its parts */

static lofx_vec3 part_position(const composite *self, const lofx_play_desc *how, int part) {
    const lofx_vec3 up = v3_unit_or(self->scene->desc.environment.up, v3(0, 1, 0));
    const lofx_vec3 mirror =
        v3(how->mirror & LOFX_MIRROR_X ? -1 : 1, how->mirror & LOFX_MIRROR_Y ? -1 : 1,
           how->mirror & LOFX_MIRROR_Z ? -1 : 1);
    const lofx_vec3 own = v3_scale(v3_mul(self->desc.parts[part].offset, mirror), how->scale);
    const lofx_vec3 upright = quat_rotate(quat_between(v3(0, 1, 0), up), own);
    return v3_add(how->position, quat_rotate(how->orientation, upright));
}

/* A flat world has multiplied the composite's scale, and will multiply the part's. */
static float part_scale(const composite *self, int part) {
    return self->desc.parts[part].scale /
           lofx_environment_get_meter(&self->scene->desc.environment);
}

static lofx_color part_tint(const composite *self, const lofx_play_desc *how, int part) {
    const lofx_color a = how->tint;
    const lofx_color b = self->desc.parts[part].tint;
    return (lofx_color){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

/* It is no mistake that only some of the parts declare a value. */
static bool takes_value(const composite *self, int part, const char *name) {
    const lofx_member *member = scene_member(self->scene, self->desc.parts[part].play);
    return member && (!member->group || lofx_particles_has_value(member->effect, name));
}

static void keep_value(performance *play, const char *name, float value) {
    int i = 0;
    while (i < play->value_count && strcmp(play->values[i].name, name) != 0) {
        i++;
    }
    if (i < LOFX_MAX_VALUES) {
        snprintf(play->values[i].name, LOFX_NAME_SIZE, "%s", name);
        play->values[i].initial = value;
        play->value_count = i_max(play->value_count, i + 1);
    }
}

static void start_part(const composite *self, performance *play, int part, double delay) {
    lofx_value values[LOFX_MAX_VALUES];
    lofx_play_desc how = play->how;
    how.values = values;
    for (const lofx_value_desc *kept = play->values; kept < play->values + play->value_count;
         kept++) {
        if (takes_value(self, part, kept->name)) {
            values[how.value_count++] = (lofx_value){kept->name, kept->initial};
        }
    }
    how.position = part_position(self, &play->how, part);
    how.tint = part_tint(self, &play->how, part);
    how.scale *= part_scale(self, part);
    how.seed += how.seed ? (uint32_t)part : 0;
    how.time_scale = play->time_scale;
    how.delay = (float)delay;
    play->waiting &= ~(1u << part);
    const int outer = self->scene->nesting;
    self->scene->nesting = play->nesting;
    play->parts[part] = lofx_scene_play_with(self->scene, self->desc.parts[part].play, &how);
    self->scene->nesting = outer;
}

/* Starts the parts that are due within `dt`. Particles wait out the rest of their delay. */
static void advance(composite *self, performance *play, float dt) {
    const double end = play->age + (double)dt * play->time_scale;
    self->is_starting_parts = true;
    for (int i = 0; i < self->desc.part_count; i++) {
        const double due = self->desc.parts[i].delay;
        if ((play->waiting >> i & 1) && due <= end + 1e-6 && play->time_scale > 0) {
            start_part(self, play, i, fmax(due - play->age, 0) / play->time_scale);
        }
    }
    self->is_starting_parts = false;
    play->waiting &= (1u << self->desc.part_count) - 1;
    play->age = end;
    play->updated = self->scene->updates;
}

static bool is_playing(const composite *self, const performance *play) {
    bool playing = play->waiting != 0;
    for (int i = 0; !playing && i < LOFX_MAX_COMPOSITE_PARTS; i++) {
        playing = lofx_scene_is_playing(self->scene, play->parts[i]);
    }
    return playing;
}

static void forget(composite *self, int place) {
    memmove(&self->live[place], &self->live[place + 1],
            (size_t)(--self->count - place) * sizeof(performance));
}

static bool has_endless_part(const composite *self) {
    bool is_endless = false;
    for (int i = 0; !is_endless && i < self->desc.part_count; i++) {
        const lofx_member *part = scene_member(self->scene, self->desc.parts[i].play);
        is_endless = part && part->group && lofx_particles_longest_run(part->effect) == INFINITY;
    }
    return is_endless;
}

/* One that has been stopped is only dying down, so it goes before the oldest. */
static void make_room(composite *self) {
    for (int i = 0; i < self->count; i++) {
        if (self->live[i].is_stopped || !is_playing(self, &self->live[i])) {
            forget(self, i);
            return;
        }
    }
    if (self->live[0].waiting || has_endless_part(self)) {
        lofx_mistake(self->scene->ctx, scene_member_of(self->scene, self)->name,
                     "more play at once than its `instances`, so the oldest can no longer be "
                     "stopped, and skips the parts that it has not started");
    }
    forget(self, 0);
}

static lofx_instance play_parts(void *effect, const lofx_play_desc *how) {
    composite *self = effect;
    if (self->is_starting_parts || self->scene->nesting == DEEPEST_NESTING) {
        lofx_refuse(self->scene->ctx, scene_member_of(self->scene, self)->name,
                    self->is_starting_parts
                        ? "it plays itself, directly or through another"
                        : "composites are nested more than 8 deep; do two play each other?");
        return (lofx_instance){0};
    }
    if (self->count == self->desc.instances) {
        make_room(self);
    }
    performance *play = memset(&self->live[self->count++], 0, sizeof *play);
    self->plays += self->plays == UINT32_MAX ? 2 : 1;
    play->how = *how;
    play->how.orientation = quat_unit(how->orientation);
    play->how.values = NULL;
    play->how.value_count = 0;
    for (int i = 0; how->values && i < how->value_count && how->values[i].name; i++) {
        keep_value(play, how->values[i].name, how->values[i].value);
    }
    play->time_scale = how->time_scale > 0 ? how->time_scale : 1;
    play->age = -(double)how->delay * play->time_scale;
    play->generation = self->plays;
    play->waiting = UINT32_MAX;
    play->nesting = self->scene->nesting + 1;
    /* If another effect's update has played it, it takes part in that update, whatever the order.
     */
    advance(self, play, self->scene->step);
    return (lofx_instance){0, play->generation};
}

static void update(void *effect, float dt) {
    composite *self = effect;
    for (int i = 0; i < self->count; i++) {
        if (self->live[i].updated != self->scene->updates) {
            advance(self, &self->live[i], dt);
        }
    }
    for (int i = self->count - 1; i >= 0; i--) {
        if (!is_playing(self, &self->live[i])) {
            forget(self, i);
        }
    }
}

/* Controlling them */

/* The parts that have not started yet will take it from here. */
static void remember(performance *play, const lofx_control *control) {
    switch (control->type) {
    case LOFX_CONTROL_MOVE: play->how.position = control->position; break;
    case LOFX_CONTROL_TARGET:
        play->how.has_target = true;
        play->how.target = control->position;
        break;
    case LOFX_CONTROL_TURN: play->how.orientation = quat_unit(control->orientation); break;
    case LOFX_CONTROL_STOP:
        play->waiting = 0;
        play->is_stopped = true;
        break;
    case LOFX_CONTROL_TINT: play->how.tint = control->tint; break;
    case LOFX_CONTROL_TIME_SCALE: play->time_scale = control->value; break;
    case LOFX_CONTROL_VALUE: keep_value(play, control->name, control->value); break;
    case LOFX_CONTROL_RECOLOR: play->how.recolor = control->tint; break;
    case LOFX_CONTROL_SCALE: play->how.scale = control->value; break;
    case LOFX_CONTROL_RATE: play->how.rate = control->value; break;
    default: break;
    }
}

static void control_part(const composite *self, const performance *play, int part,
                         lofx_control control) {
    if (control.type == LOFX_CONTROL_VALUE && !takes_value(self, part, control.name)) {
        return;
    }
    if (control.type != LOFX_CONTROL_TARGET) { /* the parts share one target */
        control.position = part_position(self, &play->how, part);
    }
    if (control.type == LOFX_CONTROL_TINT) {
        control.tint = part_tint(self, &play->how, part);
    } else if (control.type == LOFX_CONTROL_SCALE) {
        control.value *= part_scale(self, part);
    }
    lofx_scene_control(self->scene, play->parts[part], &control);
    if (control.type == LOFX_CONTROL_TURN || control.type == LOFX_CONTROL_SCALE) {
        lofx_scene_move(self->scene, play->parts[part], control.position);
    }
}

/* A binary search, by how many plays ago each began, since generations wrap round. */
static performance *find_play(composite *self, uint32_t generation) {
    int low = 0;
    for (int high = self->count; low < high;) {
        const int middle = (low + high) / 2;
        if (self->plays - self->live[middle].generation > self->plays - generation) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < self->count && self->live[low].generation == generation ? &self->live[low] : NULL;
}

static bool control_parts(void *effect, lofx_instance id, const lofx_control *control) {
    composite *self = effect;
    performance *play = find_play(self, id.generation);
    if (!play || !is_playing(self, play)) {
        return false;
    }
    remember(play, control);
    for (int i = 0; control->type != LOFX_CONTROL_ASK && i < LOFX_MAX_COMPOSITE_PARTS; i++) {
        if (play->parts[i].generation) {
            control_part(self, play, i, *control);
        }
    }
    return true;
}

/* The rest of its kind */

static void shift(void *effect, lofx_vec3 offset) {
    composite *self = effect;
    for (performance *play = self->live; play < self->live + self->count; play++) {
        play->how.position = v3_add(play->how.position, offset);
        play->how.target = v3_add(play->how.target, offset);
    }
}

static void reserve(const void *effect, lofx_room *room) {
    const composite *self = effect;
    for (int i = 0; i < self->desc.part_count; i++) {
        const lofx_member *part = scene_member(self->scene, self->desc.parts[i].play);
        if (part && part->group) {
            lofx_particles_reserve(part->effect, self->desc.instances, room);
        }
    }
}

static void snapshot(void *effect, lofx_archive *archive) {
    composite *self = effect;
    lofx_archive_copy(archive, self, offsetof(composite, is_starting_parts));
    lofx_archive_copy(archive, self->live, (size_t)self->count * sizeof(performance));
}

static void *create(const lofx_host *host, const void *given) {
    const lofx_composite_desc *desc = given;
    composite *self =
        lofx_alloc(host->ctx, 1, sizeof *self + (size_t)desc->instances * sizeof(performance));
    if (self) {
        self->desc = *desc;
        self->scene = host->scene;
    }
    return self;
}

static void destroy(void *effect) {
    composite *self = effect;
    for (const performance *play = self->live; play < self->live + self->count; play++) {
        for (int i = 0; i < LOFX_MAX_COMPOSITE_PARTS; i++) {
            lofx_scene_stop(self->scene, play->parts[i]);
        }
    }
    lofx_free(self->scene->ctx, self);
}

const lofx_kind *lofx_composite_kind(void) {
    static const lofx_kind kind = {
        .name = "composite",
        .summary = "Plays several effects as one, with delays",
        .params = &table,
        .rank = 700,
        .create = create,
        .destroy = destroy,
        .snapshot = snapshot,
        .update = update,
        .shift = shift,
        .reserve = reserve,
        .play = play_parts,
        .control = control_parts,
        .plays_others = true,
    };
    return &kind;
}
