/* Marks as an effect of a scene. */
#include "core/random.h"
#include "core/wide.h"
#include "marks/model.h"
#include "typed_kind.h"

LOFX_FORWARD_KIND(lofx_marks)

/* No file holds the seed, so it comes from the scene. */
static void *create(const lofx_host *host, const void *desc) {
    lofx_marks_desc whole = *(const lofx_marks_desc *)desc;
    whole.seed = whole.seed ? whole.seed : host->seed;
    return lofx_marks_create(host->ctx, &whole);
}

static lofx_result set(void *effect, const void *desc) {
    lofx_marks_desc whole = *(const lofx_marks_desc *)desc;
    whole.seed = whole.seed ? whole.seed : lofx_marks_get_desc(effect)->seed;
    return lofx_marks_set(effect, &whole);
}

static void inherit(void *desc, const lofx_environment *environment) {
    ((lofx_marks_desc *)desc)->up = environment->up;
}

static void set_environment(void *effect, const lofx_environment *environment) {
    lofx_marks *marks = effect;
    lofx_marks_set_level(marks, environment->level);
    marks->onto.has_floor = environment->floor.solid || !marks->onto.level;
    marks->onto.floor = (lofx_plane){environment_up(environment), -environment->floor.height};
    marks->has_other_ground = environment->collider_count > 0 || environment->ground.query;
}

static void update(void *effect, float dt) { lofx_marks_update(effect, dt); }

/* Two runs of the ring, each with its faded vertices or its uniforms. */
static void reserve(const void *effect, lofx_room *room) {
    const size_t capacity = (size_t)lofx_marks_get_desc(effect)->capacity;
    room_add(room, 2, capacity * sizeof(lofx_vertex[4]) + 2 * sizeof(lofx_marks_fading), 2);
}

/* An orientation from lofx_aim() only tilts, and leaves the mark upright. Any twist that it has
   beyond that turns the mark, and so does `turns`. */
static lofx_vec3 find_forward(const lofx_marks *marks, lofx_quat orientation, lofx_vec3 normal,
                              float turns) {
    const lofx_quat tilt = quat_between(marks_up(marks), normal);
    const lofx_quat twist = quat_multiply(orientation, quat_inverse(tilt));
    const lofx_vec3 top = quat_rotate(twist, marks_upright(marks, normal));
    return v3_add_scaled(v3_scale(top, wf_cos_turns(turns)), v3_cross(normal, top),
                         wf_sin_turns(turns));
}

/* Carries a played trail on to the ground under this point, or lifts it if there is none. */
static void lay_trail(lofx_marks *marks, lofx_played_trail *played, lofx_vec3 position) {
    lofx_mark point = played->mark;
    point.position = position;
    point.shape = i_min(point.shape, marks_shape_count(marks) - 1);
    if (marks->desc.reach > 0) {
        const lofx_ray ray = {v3_add_scaled(position, point.normal, marks->desc.reach / 8),
                              v3_add_scaled(position, point.normal, -marks->desc.reach)};
        const lofx_ray_hit hit = lofx_receivers_cast(&marks->onto, ray);
        if (!hit.hit) {
            played->trail = (lofx_trail){0};
            return;
        }
        point.position = v3_mix(ray.from, ray.to, hit.fraction);
        point.normal = hit.normal;
    }
    lofx_marks_extend(marks, &played->trail, &point);
}

static lofx_instance start_trail(lofx_marks *marks, lofx_mark mark) {
    mark.length *= 2;
    for (int i = 0; i < marks->desc.trails; i++) {
        lofx_played_trail *played = &marks->played[i];
        if (played->generation == 0) {
            marks->last_generation = marks->last_generation % UINT32_MAX + 1;
            *played = (lofx_played_trail){.generation = marks->last_generation, .mark = mark};
            lay_trail(marks, played, mark.position);
            return (lofx_instance){(uint32_t)i, played->generation};
        }
    }
    marks->dropped++;
    lofx_mistake(marks->ctx, "marks", "all its trails are playing; stop one, or raise `trails`");
    return (lofx_instance){0};
}

static lofx_color tinted(lofx_color c, lofx_color tint) {
    return (lofx_color){c.r * tint.r, c.g * tint.g, c.b * tint.b, c.a * tint.a};
}

static bool control(void *effect, lofx_instance id, const lofx_control *change) {
    lofx_marks *marks = effect;
    if (id.index >= (uint32_t)marks->desc.trails || id.generation == 0 ||
        marks->played[id.index].generation != id.generation) {
        return false;
    }
    lofx_played_trail *played = &marks->played[id.index];
    switch (change->type) {
    case LOFX_CONTROL_MOVE: lay_trail(marks, played, change->position); break;
    case LOFX_CONTROL_TURN:
        played->mark.normal = quat_rotate(quat_unit(change->orientation), marks_up(marks));
        break;
    case LOFX_CONTROL_TINT: played->mark.color = tinted(marks->desc.color, change->tint); break;
    case LOFX_CONTROL_STOP: played->generation = 0; break;
    default: break;
    }
    return true;
}

static lofx_instance play(void *effect, const lofx_play_desc *how) {
    enum { RANDOM_SIZE, RANDOM_TURN };
    lofx_marks *marks = effect;
    const lofx_marks_desc *desc = &marks->desc;
    if (!(quat_dot(how->orientation, how->orientation) > 1e-12f)) {
        lofx_refuse(marks->ctx, "marks",
                    "the play has no orientation; start from lofx_play_defaults()");
        return (lofx_instance){0};
    }
    const uint32_t seed = how->seed ? how->seed : hash_pair(desc->seed, (uint32_t)marks->next);
    const float size = random_in(desc->size, seed, RANDOM_SIZE) * how->scale;
    const float degrees = random_in((lofx_range){-desc->turn, desc->turn}, seed, RANDOM_TURN);
    const lofx_quat orientation = quat_unit(how->orientation);
    const lofx_vec3 normal = quat_rotate(orientation, marks_up(marks));
    const lofx_vec3 forward = find_forward(marks, orientation, normal, degrees / 360);
    const bool flips_length = (how->mirror & LOFX_MIRROR_Z) != 0;
    const bool mirrored = ((how->mirror & LOFX_MIRROR_X) != 0) != flips_length;
    const lofx_mark mark = {.position = how->position,
                            .normal = normal,
                            .forward = v3_scale(forward, flips_length ? -1 : 1),
                            .width = mirrored ? -size : size,
                            .length = fabsf(size),
                            .color = tinted(desc->color, how->tint),
                            .shape = i_min(desc->shape, marks_shape_count(marks) - 1)};
    if (desc->trails > 0) {
        return start_trail(marks, mark);
    }
    lofx_marks_add(marks, &mark);
    return (lofx_instance){0};
}

const lofx_kind *lofx_marks_kind(void) {
    static const lofx_kind kind = {
        .name = "marks",
        .summary = "decals that stay on the ground and fade: trails, footprints and splats",
        .params = &lofx_marks_table,
        .rank = 300,
        LOFX_FORWARDED_FIELDS,
        .inherit = inherit,
        .set_environment = set_environment,
        .update = update,
        .reserve = reserve,
        .play = play,
        .control = control,
    };
    return &kind;
}
