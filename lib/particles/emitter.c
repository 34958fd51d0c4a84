#include "particles/emitter.h"

#include "core/vector.h"

#include <float.h>

lofx_vec3 launch_axis(const lofx_emitter_desc *desc) {
    const lofx_vec3 direction = desc->direction;
    return v3_unit_or(v3(direction.x, direction.y, desc->planar ? 0 : direction.z), v3(0, 0, 0));
}

float last_burst_time(const lofx_emitter_desc *desc) {
    float last = 0;
    for (int i = 0; i < desc->burst_count; i++) {
        last = f_max(last, desc->bursts[i].time);
    }
    return last;
}

static bool curve_is_one(const lofx_curve *curve) {
    return curve->value.min == 1 && curve->key_count == 0;
}

static void prepare_script(lofx_emitter *emitter, const lofx_emitter_desc *desc) {
    const lofx_course *course = &desc->course;
    const lofx_envelope *envelope = &desc->envelope;
    emitter->has_envelope = !curve_is_one(&envelope->rate) || !curve_is_one(&envelope->lifetime) ||
                            !curve_is_one(&envelope->width) || !curve_is_one(&envelope->height);
    emitter->has_orbit = !curve_is_zero(&desc->orbit.radius);
    emitter->has_course =
        !curve_is_zero(&course->speed) || !curve_is_zero(&course->x) || !curve_is_zero(&course->y);
    lofx_ramp_from_curve(&emitter->orbit_radius, &desc->orbit.radius, RANDOM_ORBIT_RADIUS);
    lofx_ramp_from_curve(&emitter->course_speed, &course->speed, RANDOM_COURSE_SPEED);
    lofx_ramp_from_curve(&emitter->course_turn, &course->turn, RANDOM_COURSE_TURN);
    lofx_ramp_from_curve(&emitter->course_x, &course->x, RANDOM_COURSE_X);
    lofx_ramp_from_curve(&emitter->course_y, &course->y, RANDOM_COURSE_Y);
}

static void prepare_motion(lofx_emitter *emitter, const lofx_emitter_desc *desc) {
    emitter->direction = launch_axis(desc);
    emitter->side = v3_perpendicular(emitter->direction);
    emitter->third = v3_cross(emitter->side, emitter->direction);
    emitter->is_tracer = desc->tracer.speed > 1e-6f;
    emitter->is_weather = !v3_is_zero(desc->weather);
    emitter->has_speed_curve = desc->speed.key_count > 0;
    emitter->has_forces = desc->turbulence.strength > 0 || desc->flutter.strength.max > 0 ||
                          desc->attractor.strength != 0 || desc->vortex.strength != 0 ||
                          desc->vortex.pull != 0 || !range_is_zero(desc->radial_acceleration) ||
                          !range_is_zero(desc->tangential_acceleration);
    /* The ballistic kernel does not flush, so it is for velocities that cannot decay that far. */
    const bool decays_far = desc->drag.max * desc->lifetime.max > 20;
    emitter->is_ballistic = !emitter->has_forces && !emitter->has_speed_curve &&
                            !emitter->is_tracer && !emitter->has_orbit && !emitter->has_course &&
                            desc->drag.min == desc->drag.max && !decays_far;
    lofx_curve speed_scale = desc->speed;
    speed_scale.value = (lofx_range){1, 1};
    lofx_ramp_from_curve(&emitter->speed_scale, &speed_scale, RANDOM_SPEED_SCALE);
}

static uint16_t pack_edge(float fraction) { return (uint16_t)lrintf(f_min(fraction, 1) * 65535); }

static void prepare_axes(lofx_emitter *emitter, const lofx_emitter_desc *desc) {
    const bool is_flat = desc->facing == LOFX_FACING_FLAT;
    const lofx_vec3 axis = v3_unit_or(desc->axis, v3(0, 1, 0));
    const lofx_vec3 top = v3_top_on(axis, v3(0, 1, 0), v3_cross(axis, v3_perpendicular(axis)));
    emitter->sprite_right = v3_cross(top, axis);
    emitter->sprite_up = is_flat ? top : axis;
    emitter->may_touch_surface = is_flat && v3_dot(desc->shape.offset, axis) < 0.005f;
    emitter->is_decal = is_flat && axis.x == 0 && axis.z == 0;
    emitter->turns_sprites =
        is_flat || desc->facing == LOFX_FACING_AXIS ||
        (desc->facing == LOFX_FACING_CAMERA && (desc->planar || desc->course.aligned));
}

void lofx_emitter_set_seams(lofx_emitter *emitter, lofx_seams seams) {
    const bool has_seams = seams.least > 0;
    emitter->seams = seams;
    emitter->has_own_regions = emitter->has_frames || has_seams;
    emitter->has_one_form &= !has_seams;
    emitter->is_plain &= !has_seams;
}

static void prepare_appearance(lofx_emitter *emitter, const lofx_emitter_desc *desc) {
    const lofx_rect region = desc->region;
    const bool can_rotate = desc->facing == LOFX_FACING_CAMERA || desc->facing == LOFX_FACING_FLAT;
    emitter->keeps_order =
        desc->blend != LOFX_PARTICLE_ADDITIVE || desc->facing == LOFX_FACING_RIBBON;
    emitter->has_height = !curve_is_zero(&desc->height);
    emitter->has_turn = !curve_is_zero(&desc->turn) || desc->course.aligned;
    emitter->has_glow = !curve_is_zero(&desc->glow) && desc->blend == LOFX_PARTICLE_ALPHA;
    emitter->has_rotation =
        !range_is_zero(desc->rotation) || !curve_is_zero(&desc->spin) || emitter->has_turn;
    emitter->has_frames = desc->flipbook.columns * desc->flipbook.rows > 1;
    emitter->has_one_form =
        can_rotate && !emitter->has_rotation && !emitter->has_frames && !emitter->has_height;
    /* A soft sprite must be two pixels wide for its bright middle to always cover one. */
    emitter->min_pixels = f_max(desc->min_pixels, emitter->is_tracer ? 2 : 0);
    emitter->depends_on_depth = emitter->is_weather || emitter->min_pixels > 0 ||
                                desc->near_fade > 0 || desc->max_screen_size > 0;
    emitter->region =
        (lofx_region){{pack_edge(region.x), pack_edge(region.y), pack_edge(region.x + region.width),
                       pack_edge(region.y + region.height)}};
    lofx_ramp_from_curve(&emitter->size, &desc->size, RANDOM_SIZE);
    lofx_ramp_from_curve(&emitter->spin, &desc->spin, RANDOM_SPIN);
    lofx_ramp_from_gradient(&emitter->color, &desc->color, RANDOM_COLOR);
    lofx_ramp_from_curve(&emitter->height, &desc->height, RANDOM_HEIGHT);
    lofx_ramp_from_curve(&emitter->turn, &desc->turn, RANDOM_TURN);
    lofx_ramp_from_curve(&emitter->glow, &desc->glow, RANDOM_GLOW);
    const lofx_variance *variance = &desc->variance;
    lofx_ramp_vary(&emitter->size, (lofx_color){.r = variance->start_size},
                   (lofx_color){.r = variance->end_size}, FLT_MAX, RANDOM_SIZE_VARIANCE);
    lofx_ramp_vary(&emitter->color, variance->start_color, variance->end_color, 1,
                   RANDOM_COLOR_VARIANCE);
    emitter->is_plain = emitter->has_one_form && !emitter->has_glow &&
                        !emitter->size.has_random_keys && !emitter->color.has_random_keys;
}

void lofx_emitter_prepare(lofx_emitter *emitter, const lofx_emitter_desc *desc) {
    emitter->desc = desc;
    emitter->last_burst_time = last_burst_time(desc);
    prepare_script(emitter, desc);
    prepare_motion(emitter, desc);
    prepare_axes(emitter, desc);
    prepare_appearance(emitter, desc);
    estimate(emitter);
    for (int type = 0; type < LOFX_TRIGGERS; type++) {
        const lofx_trigger *trigger = emitter_trigger(desc, type);
        if (trigger->emitter[0] || trigger->effect || trigger->event) {
            emitter->triggers |= 1U << type;
        }
    }
    emitter->can_settle = desc->collision.response == LOFX_RESPONSE_BOUNCE && !emitter->is_tracer &&
                          !curve_is_zero(&desc->spin);
    emitter->can_defer = emitter->is_ballistic && !emitter->triggers && !emitter->is_weather &&
                         desc->space == LOFX_SPACE_WORLD &&
                         desc->collision.response == LOFX_RESPONSE_NONE;
}
