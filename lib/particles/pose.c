/* A particle's own y axis is a mesh's upright one, and a sprite's normal. */
#include "particles/pose.h"

#include "core/sine.h"
#include "draw/model.h"
#include "particles/resting.h"
#include "particles/surface.h"

static const float seconds_to_lie_down = 0.18f;

/* A particle's own axes, as unit vectors in the world, and half its size along each. */
typedef struct body {
    lofx_vec3 axes[3];
    float halves[3];
} body;

/* Without an axis it moves as a thrown thing does: end over end, about a hinge that wanders. */
static lofx_quat tumble(const lofx_emitter *emitter, uint32_t seed, float age, float roll) {
    const lofx_tumble *desc = &emitter->desc->tumble;
    const float turned = particle_random_in(desc->speed, seed, RANDOM_TUMBLE_SPEED) * age / 360;
    const float phase = particle_random_in(desc->angle, seed, RANDOM_TUMBLE_ANGLE) / 360 + turned;
    const float pitch = desc->sway > 0 ? desc->sway / 360 * f_sin_turns(phase) : phase;
    if (v3_has_direction(desc->axis)) {
        return quat_multiply(quat_turns(v3_unit_or(desc->axis, emitter->own_y), pitch),
                             quat_turns(emitter->own_y, roll));
    }
    const uint32_t more = hash_bits(seed);
    const float wander = particle_random_in((lofx_range){-0.3f, 0.3f}, more, RANDOM_TUMBLE_SPEED);
    const float heading = particle_random(more, RANDOM_TUMBLE_ANGLE) + wander * turned;
    return quat_multiply(
        quat_multiply(quat_turns(emitter->own_y, heading), quat_turns(emitter->own_x, pitch)),
        quat_turns(emitter->own_y, roll + particle_random(more, RANDOM_ROTATION)));
}

/* What tumbles in the world has left its instance, and must not turn with that. */
static lofx_quat frame_of(const lofx_draw_item *item) {
    const lofx_emitter *emitter = item->emitter;
    if (emitter->tumbles && emitter->desc->space == LOFX_SPACE_WORLD) {
        return item->world->upright;
    }
    return emitter->stands_on_hits ? lofx_floor_orientation(item->world, item->instance, emitter)
                                   : item->instance->pose.orientation;
}

/* Leaves each one's x and y in `right` and `up`. */
static void find_axes(const lofx_draw_item *item, const lofx_block *block, int count,
                      const lofx_posing *p) {
    const lofx_emitter *emitter = item->emitter;
    const lofx_quat frame = frame_of(item);
    for (int i = 0; i < count; i++) {
        const float roll = p->angles[i] / 360;
        const lofx_quat own = emitter->tumbles ? tumble(emitter, block->seed[i], p->ages[i], roll)
                                               : quat_turns(emitter->own_y, roll);
        set_lane(p->right, i,
                 own_to_world(item->instance, frame, quat_rotate(own, emitter->own_x)));
        set_lane(p->up, i, own_to_world(item->instance, frame, quat_rotate(own, emitter->own_y)));
    }
    if (item->normals_in && !emitter->tumbles) {
        lofx_surface_turn_axes(item, block, count, p->right, p->up);
    }
}

static void turn_body(body *b, lofx_vec3 from, lofx_vec3 to) {
    const lofx_quat turn = quat_between(from, to);
    for (int k = 0; k < 3; k++) {
        b->axes[k] = quat_rotate(turn, b->axes[k]);
    }
}

/* Points its top the way it flies, and lengthens it backward. Returns how its centre moves. */
static lofx_vec3 follow_velocity(body *b, const lofx_sprite_data *d, int lane) {
    const lofx_vec3 trail = LANE(d->trail, lane);
    turn_body(b, b->axes[1], v3_unit_or(LANE(d->velocity, lane), b->axes[1]));
    b->halves[1] += v3_length(trail) / 2;
    return v3_scale(trail, -0.5f);
}

/* Tips it, by the fraction `done`, onto the nearest of its broadest sides. Returns half of its
   thickness as it will then lie. */
static float lie_down(const lofx_emitter *emitter, body *b, lofx_vec3 normal, float done) {
    const lofx_vec3 sides = emitter->model ? model_fitted_sides(emitter->model) : v3(1, 0, 1);
    const float depths[] = {sides.x * b->halves[0], sides.y * b->halves[1], sides.z * b->halves[2]};
    const float least = f_min(f_min(depths[0], depths[1]), depths[2]);
    const bool is_cone = emitter->desc->mesh == LOFX_MESH_CONE && !emitter->desc->model;
    lofx_vec3 top = b->axes[1];
    float depth = least;
    float nearest = -2;
    for (int k = 0; k < 3; k++) {
        const bool turns_over = v3_dot(b->axes[k], normal) < 0 && !(is_cone && k == 1);
        const lofx_vec3 side = v3_scale(b->axes[k], turns_over ? -1 : 1);
        if (depths[k] <= 1.15f * least && v3_dot(side, normal) > nearest) {
            nearest = v3_dot(side, normal);
            top = side;
            depth = depths[k];
        }
    }
    turn_body(b, top, v3_unit_or(v3_mix(top, normal, done), normal));
    return depth;
}

static lofx_vec3 pivot_offset(const lofx_emitter *emitter, const body *b) {
    const lofx_vec3 given = emitter->desc->pivot;
    const lofx_vec3 pivot = emitter->model ? v3_mul(given, model_fitted_sides(emitter->model))
                                           : v3(given.x, 0, -given.y);
    const lofx_vec3 across = v3_add_scaled(v3_scale(b->axes[0], pivot.x * b->halves[0]), b->axes[2],
                                           pivot.z * b->halves[2]);
    return v3_scale(v3_add_scaled(across, b->axes[1], pivot.y * b->halves[1]), -2);
}

/* Returns how its centre moves. Each lies at a slightly different height, so that two which overlap
   do not flicker. A 2D game sees surfaces edge-on, so there a sprite turns to the eye instead. */
static lofx_vec3 rest(const lofx_draw_item *item, body *b, lofx_vec3 normal, float done,
                      uint32_t seed) {
    const lofx_emitter *emitter = item->emitter;
    if (!emitter->model && (emitter->desc->planar || item->world->is_flat)) {
        lie_down(emitter, b, v3_scale(item->view->forward, -1), done);
        return pivot_offset(emitter, b);
    }
    const float height = lie_down(emitter, b, normal, done) +
                         0.04f * b->halves[0] * particle_random(seed, RANDOM_RESTING_HEIGHT);
    const lofx_vec3 offset = pivot_offset(emitter, b);
    const float now =
        emitter->desc->collision.radius * item->instance->scale + v3_dot(offset, normal);
    return v3_add_scaled(offset, normal, (height - now) * done);
}

/* A mesh's third axis is found from these two, so neither may round to nothing. */
static void store(const lofx_posing *p, int lane, const body *b, bool is_mesh) {
    const float height = b->halves[is_mesh ? 1 : 2];
    const float radius = b->halves[0] > 0 ? f_max(b->halves[0], height) : 0;
    const float inverse = 1 / f_max(radius, 1e-12f);
    const float least = is_mesh ? 1e-3f : 0;
    const lofx_vec3 up = is_mesh ? b->axes[1] : v3_scale(b->axes[2], -1);
    set_lane(p->right, lane,
             v3_flush(v3_scale(b->axes[0], f_clamp(b->halves[0] * inverse, least, 1))));
    set_lane(p->up, lane, v3_flush(v3_scale(up, f_clamp(height * inverse, least, 1))));
    p->radius[lane] = f_flush(radius);
}

void lofx_pose_particles(const lofx_draw_item *item, const lofx_block *block, int count,
                         lofx_sprite_data *d, const lofx_posing *p) {
    const lofx_emitter *emitter = item->emitter;
    const bool flies = !emitter->tumbles && emitter->desc->facing == LOFX_FACING_VELOCITY;
    lofx_vec3 normals[LOFX_BLOCK];
    uint64_t resting = 0;
    for (int i = 0; i < count; i++) {
        resting |= (uint64_t)(p->ages[i] < block->age[i]) << i;
    }
    if (resting) {
        lofx_find_resting_normals(item, resting, count, d, normals);
    }
    find_axes(item, block, count, p);
    for (int i = 0; i < count; i++) {
        const lofx_vec3 x = LANE(p->right, i);
        const lofx_vec3 y = LANE(p->up, i);
        const float width = d->half_width[i];
        const float height = p->half_heights[i];
        body b = {{x, y, v3_scale(v3_cross(x, y), item->handedness)},
                  {width, emitter->model ? height : 0, emitter->model ? width : height}};
        lofx_vec3 center = LANE(d->center, i);
        if (flies) {
            center = v3_add(center, follow_velocity(&b, d, i));
        }
        if (resting >> i & 1) {
            const float done = f_ease((block->age[i] - p->ages[i]) / seconds_to_lie_down);
            center = v3_add(center, rest(item, &b, normals[i], done, block->seed[i]));
        } else if (emitter->has_pivot) {
            center = v3_add(center, pivot_offset(emitter, &b));
        }
        set_lane(d->center, i, v3_flush(center));
        store(p, i, &b, emitter->model != NULL);
    }
}
