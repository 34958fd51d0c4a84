#include "import/motion.h"

lofx_curve line_between(lofx_range start, lofx_range end) {
    if (!is_random(start) && !is_random(end) && start.min == end.min) {
        return (lofx_curve){.value = start};
    }
    return (lofx_curve){.value = {1, 1}, .key_count = 2, .keys = {{0, start}, {1, end}}};
}

/* So that a right angle gives exactly 0. */
static float rounded(double unit) { return (float)(round(unit * 1e7) / 1e7) + 0.0f; }

void set_launch(lofx_emitter_desc *emitter, lofx_range speed, lofx_range angle) {
    const float spread = (angle.max - angle.min) / 2;
    if (spread > 180 && fmodf(spread, 180) != 0) { /* it overlaps itself, as no cone does */
        emitter->course.speed.value = speed;
        emitter->course.angle = angle;
        return;
    }
    const double radians = middle(angle) * M_PI / 180;
    emitter->direction = (lofx_vec3){rounded(cos(radians)), rounded(sin(radians)), 0};
    emitter->spread = exactly(fminf(spread, 180));
    emitter->speed.value = speed;
}

static void negate_curve(lofx_curve *curve) {
    curve->value = times(curve->value, -1);
    curve->from = times(curve->from, -1);
}

void mirror_motion(lofx_emitter_desc *emitter) {
    if (!is_zero(emitter->speed.value)) {
        emitter->direction.y = 0 - emitter->direction.y;
    }
    if (emitter->shape.type == LOFX_SHAPE_LINE) {
        emitter->shape.size.y = 0 - emitter->shape.size.y;
    }
    emitter->shape.arc = times(emitter->shape.arc, -1);
    emitter->shape.offset.y = 0 - emitter->shape.offset.y;
    emitter->gravity.y = 0 - emitter->gravity.y;
    emitter->tangential_acceleration = times(emitter->tangential_acceleration, -1);
    emitter->orbit.angle = times(emitter->orbit.angle, -1);
    emitter->orbit.speed = times(emitter->orbit.speed, -1);
    emitter->course.angle = times(emitter->course.angle, -1);
    negate_curve(&emitter->course.turn);
    negate_curve(&emitter->course.y);
}
