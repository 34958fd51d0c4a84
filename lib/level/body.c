/* The parts of a level that move. */
#include "level/level.h"

#include "core/mistakes.h"

lofx_body_desc lofx_body_defaults(void) {
    return (lofx_body_desc){
        .orientation = {0, 0, 0, 1}, .size = {1, 1, 1}, .radius = 0.5f, .height = 2};
}

static const char *why_misplaced(lofx_vec3 position, lofx_quat orientation) {
    const float square = quat_dot(orientation, orientation);
    return !v3_is_sane(position) || !isfinite(square)
               ? "its position or orientation is not finite, or is beyond 1e9"
           : square < 1e-12f ? "its orientation is zero; {0, 0, 0, 1} does not turn it"
                             : NULL;
}

static const char *why_misshapen(const lofx_level *level, const lofx_body_desc *desc) {
    const lofx_vec3 size = desc->size;
    switch (desc->shape) {
    case LOFX_BODY_BOX:
        return v3_is_sane(size) && size.x >= 0 && size.y >= 0 && size.z >= 0
                   ? NULL
                   : "a box's size must be from 0 to 1e9 along each axis";
    case LOFX_BODY_CAPSULE:
        return v3_is_sane(v3(desc->radius, desc->height, 0)) && desc->radius > 0 &&
                       desc->height >= 0
                   ? NULL
                   : "a capsule's radius must be above 0, and its height from 0 to 1e9";
    case LOFX_BODY_MESH:
        return desc->mesh >= 1 && desc->mesh <= level->mesh_count
                   ? NULL
                   : "its mesh is not one that lofx_level_add_mesh() returned";
    default: return "there is no such shape";
    }
}

static lofx_box own_bounds(const lofx_level *level, const lofx_body_state *body) {
    const lofx_tree *mesh = body->shape == LOFX_BODY_MESH ? &level->meshes[body->mesh - 1] : NULL;
    return mesh && mesh->count ? mesh->bounds : (lofx_box){v3_scale(body->half, -1), body->half};
}

static void place(const lofx_level *level, lofx_body_state *body, lofx_vec3 position,
                  lofx_quat orientation) {
    body->pose = (lofx_pose){v3_sub(position, level->origin), quat_unit(orientation)};
    body->bounds = lofx_box_posed(own_bounds(level, body), body->pose);
}

static void halt(lofx_body_state *body) {
    body->is_moving = false;
    body->swept = body->bounds;
    body->from = body->to = body->pose;
    body->velocity = body->spin = v3(0, 0, 0);
}

static lofx_vec3 half_size(const lofx_body_desc *desc) {
    const float radius = desc->radius;
    return desc->shape == LOFX_BODY_BOX       ? v3_scale(desc->size, 0.5f)
           : desc->shape == LOFX_BODY_CAPSULE ? v3(radius, f_max(desc->height / 2, radius), radius)
                                              : v3(0, 0, 0);
}

lofx_body lofx_level_add_body(lofx_level *level, const lofx_body_desc *desc) {
    int slot = 0;
    while (slot < level->body_count && level->bodies[slot].generation != 0) {
        slot++;
    }
    const char *fault = slot == level->max_bodies ? "the level is full; raise its max_bodies"
                                                  : why_misshapen(level, desc);
    fault = fault ? fault : why_misplaced(desc->position, desc->orientation);
    if (fault) {
        lofx_refuse(level->ctx, __func__, fault);
        return (lofx_body){0};
    }
    level->body_count = i_max(level->body_count, slot + 1);
    level->last_generation = level->last_generation % UINT32_MAX + 1;
    lofx_body_state *body = &level->bodies[slot];
    *body = (lofx_body_state){.generation = level->last_generation,
                              .shape = desc->shape,
                              .mesh = desc->mesh,
                              .see_through = desc->see_through,
                              .half = half_size(desc)};
    place(level, body, desc->position, desc->orientation);
    halt(body);
    level->upheavals++;
    return body_id(level, body);
}

void lofx_level_remove_body(lofx_level *level, lofx_body id) {
    lofx_body_state *body = level_body(level, id);
    if (body) {
        *body = (lofx_body_state){.bounds = box_empty(), .swept = box_empty()};
        level->upheavals++;
    }
    while (body && level->body_count > 0 && level->bodies[level->body_count - 1].generation == 0) {
        level->body_count--;
    }
}

static lofx_body_state *move(lofx_level *level, const char *call, lofx_body id, lofx_vec3 position,
                             lofx_quat orientation) {
    lofx_body_state *body = level_body(level, id);
    const char *fault = body ? why_misplaced(position, orientation) : NULL;
    if (fault) {
        lofx_mistake(level->ctx, call, fault);
        return NULL;
    }
    if (body) {
        place(level, body, position, orientation);
    }
    return body;
}

void lofx_level_move_body(lofx_level *level, lofx_body id, lofx_vec3 position,
                          lofx_quat orientation) {
    move(level, __func__, id, position, orientation);
}

void lofx_level_teleport_body(lofx_level *level, lofx_body id, lofx_vec3 position,
                              lofx_quat orientation) {
    lofx_body_state *body = move(level, __func__, id, position, orientation);
    if (body) {
        level->upheavals += !pose_equal(body->pose, body->to);
        halt(body);
    }
}

bool lofx_level_get_pose(const lofx_level *level, lofx_body id, lofx_pose *pose) {
    const lofx_body_state *body = level_body(level, id);
    *pose = body ? (lofx_pose){v3_add(body->pose.position, level->origin), body->pose.orientation}
                 : (lofx_pose){.orientation = {0, 0, 0, 1}};
    return body != NULL;
}

/* The axis of the shorter turn, times its angle. The arctangent is a Pade approximant, because
   libm's differs between machines. */
static lofx_vec3 turn_between(lofx_quat from, lofx_quat to) {
    const lofx_quat turn = quat_multiply(to, quat_inverse(from));
    const lofx_vec3 quarter = v3_scale(quat_axis(turn), 1 / (turn.w < 0 ? turn.w - 1 : turn.w + 1));
    const float square = v3_dot(quarter, quarter);
    const float ratio = (105 + 55 * square) / (105 + square * (90 + 9 * square));
    return quat_equal(from, to) ? v3(0, 0, 0) : v3_scale(quarter, 4 * ratio);
}

/* A turn takes no point farther from the straight line between its ends than its own arc is long.
 */
static void travel(const lofx_level *level, lofx_body_state *body, float dt) {
    const lofx_box own = own_bounds(level, body);
    const lofx_vec3 turn = turn_between(body->to.orientation, body->pose.orientation);
    const float arc = v3_length(turn) * v3_length(v3_max(v3_abs(own.min), v3_abs(own.max)));
    body->is_moving = true;
    body->from = body->to;
    body->to = body->pose;
    body->swept = box_grown(box_union(lofx_box_posed(own, body->from), body->bounds), arc / 2);
    body->velocity = v3_scale(v3_sub(body->to.position, body->from.position), 1 / dt);
    body->spin = v3_scale(turn, 1 / dt);
}

void lofx_level_update(lofx_level *level, float dt) {
    if (!check_dt(level->ctx, __func__, dt) && dt != 0) {
        return;
    }
    for (int i = 0; i < level->body_count; i++) {
        lofx_body_state *body = &level->bodies[i];
        const bool has_moved = !pose_equal(body->pose, body->to);
        if (has_moved && dt > 1e-9f) {
            travel(level, body, dt);
        } else {
            level->upheavals += has_moved;
            halt(body);
        }
    }
}
