/* The axes of sprites that turn with their instance. */
#include "particles/walk.h"

/* A direction as the picture has it, with y up. */
typedef struct on_screen {
    float x, y;
} on_screen;

static on_screen project(const lofx_view *view, lofx_vec3 vector) {
    return (on_screen){v3_dot(vector, view->right), v3_dot(vector, view->up)};
}

/* 1 if the way from `x` to `y` is counter-clockwise, and otherwise -1. */
static float winding(on_screen x, on_screen y) { return x.x * y.y < x.y * y.x ? -1 : 1; }

/* Turns the camera's axes until the first points along `toward`, and scales each by its sign. */
static void roll(lofx_draw_item *item, on_screen toward, float right_sign, float up_sign) {
    const lofx_view *view = item->view;
    const float length = sqrtf(toward.x * toward.x + toward.y * toward.y);
    const float cosine = length > 1e-6f ? toward.x / length : 1;
    const float sine = length > 1e-6f ? toward.y / length : 0;
    item->right =
        v3_scale(v3_add_scaled(v3_scale(view->right, cosine), view->up, sine), right_sign);
    item->up = v3_scale(v3_add_scaled(v3_scale(view->up, cosine), view->right, -sine), up_sign);
}

/* A heading is measured in the effect's xy plane, so the sprite takes the axes that come nearest
   to that plane's, as the camera sees them. */
static void follow_course(lofx_draw_item *item, const lofx_effect_instance *instance) {
    const lofx_quat turn = instance->pose.orientation;
    const on_screen x = project(item->view, own_to_world(instance, turn, v3(1, 0, 0)));
    const on_screen y = project(item->view, own_to_world(instance, turn, v3(0, 1, 0)));
    const float sign = winding(x, y);
    roll(item, (on_screen){x.x + sign * y.y, x.y - sign * y.x}, 1, sign);
}

/* Any other planar sprite is upright in the picture until its instance turns about z. */
static void follow_twist(lofx_draw_item *item, const lofx_world *world,
                         const lofx_effect_instance *instance) {
    const lofx_quat turn = instance->pose.orientation;
    const lofx_quat own = quat_multiply(quat_inverse(world->upright), turn);
    const float sign = winding(project(item->view, quat_rotate(turn, v3(1, 0, 0))),
                               project(item->view, quat_rotate(turn, v3(0, 1, 0))));
    roll(item, (on_screen){own.w * own.w - own.z * own.z, 2 * own.w * own.z * sign},
         instance->mirror.x, instance->mirror.y);
}

static void follow_axis(lofx_draw_item *item, const lofx_effect_instance *instance) {
    const lofx_emitter *emitter = item->emitter;
    item->right = own_to_world(instance, instance->pose.orientation, emitter->sprite_right);
    item->up = own_to_world(instance, instance->pose.orientation, emitter->sprite_up);
}

void orient_draw_item(lofx_draw_item *item, const lofx_world *world,
                      const lofx_effect_instance *instance) {
    const lofx_emitter_desc *desc = item->emitter->desc;
    if (desc->facing != LOFX_FACING_CAMERA) {
        follow_axis(item, instance);
    } else if (desc->course.aligned) {
        follow_course(item, instance);
    } else {
        follow_twist(item, world, instance);
    }
}
