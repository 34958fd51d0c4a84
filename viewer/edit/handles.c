#include "edit/handles.h"

#include "maths.h"

#include <float.h>

/* In the panels' units. */
#define AXIS_LENGTH 38.0f
#define ARROW_LENGTH 84.0f
#define PLANE_SIDE 110.0f

/* A force's arrow is as long as the way that it carries a particle in this time. */
#define FORCE_SECONDS 0.5f

enum { CIRCLE_STEPS = 40 };

typedef struct builder {
    handle_set *set;
    const handle_view *view;
    vec3s origin, ahead;
    mat3s turn, upright; /* from the effect's axes, and from those of its gravity, with its scale */
    float scale;
    bool planar;
    handle_tone tone;
} builder;

/* A top-down world is slanted as the scene slants it: what rises moves up the picture. */
handle_view handle_view_of(const demo *shown, lofx_camera camera, float height) {
    const lofx_flat_world *flat = &shown->plan->environment.flat;
    if (flat->view == LOFX_FLAT_TOP) {
        camera.view[9] = flat->slant;
    }
    return (handle_view){camera, height};
}

static mat4s eye_to_world(const handle_view *view) {
    return glms_mat4_inv(from_floats(view->camera.view));
}

static vec3s eye_of(const handle_view *view) { return glms_vec3(eye_to_world(view).col[3]); }

static vec3s ahead_of(const handle_view *view) {
    return glms_vec3_scale_as(glms_vec3(eye_to_world(view).col[2]), -1);
}

/* The length in the world of one unit of the panels. */
static float unit_at(const handle_view *view, vec3s point) {
    const float depth = camera_is_orthographic(&view->camera)
                            ? 1
                            : glms_vec3_dot(glms_vec3_sub(point, eye_of(view)), ahead_of(view));
    return 2 * fmaxf(depth, 1e-6f) / (fabsf(view->camera.projection[5]) * view->height);
}

static vec3s place_of(const builder *b, lofx_vec3 point) {
    return glms_vec3_add(b->origin, glms_mat3_mulv(b->turn, from_lofx(point)));
}

static vec3s heading_of(const builder *b, lofx_vec3 direction) {
    return glms_vec3_normalize(glms_mat3_mulv(b->turn, from_lofx(direction)));
}

/* A unit vector across `axis` that lies flat in the picture, and does not point to its right. */
static vec3s across(const builder *b, vec3s axis) {
    const float *view = b->view->camera.view;
    const vec3s right = xyz(view[0], view[4], view[8]);
    const vec3s side = glms_vec3_cross(axis, b->ahead);
    if (glms_vec3_norm(side) < 0.01f) {
        return glms_vec3_negate(right);
    }
    return glms_vec3_scale_as(side, glms_vec3_dot(side, right) > 0 ? -1 : 1);
}

/* Outlines */

static void line(const builder *b, vec3s from, vec3s to) {
    if (b->set->line_count < MOST_HANDLE_LINES) {
        b->set->lines[b->set->line_count++] = (handle_line){to_lofx(from), to_lofx(to), b->tone};
    }
}

static void arc(const builder *b, vec3s center, vec3s x, vec3s y, lofx_range degrees) {
    vec3s last = center;
    for (int i = 0; i <= CIRCLE_STEPS; i++) {
        const float angle = glm_rad(glm_lerp(degrees.min, degrees.max, (float)i / CIRCLE_STEPS));
        const vec3s next =
            glms_vec3_muladds(x, cosf(angle), glms_vec3_muladds(y, sinf(angle), center));
        if (i > 0) {
            line(b, last, next);
        }
        last = next;
    }
}

static void circle(const builder *b, vec3s center, vec3s axis, float radius) {
    const vec3s x = glms_vec3_scale(across(b, axis), radius);
    arc(b, center, x, glms_vec3_cross(axis, x), (lofx_range){0, 360});
}

/* A side of zero makes it a rectangle. */
static void box(const builder *b, vec3s center, mat3s halves) {
    for (int corner = 0; corner < 8; corner++) {
        const vec3s signs = xyz(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
        const vec3s from = glms_vec3_add(center, glms_mat3_mulv(halves, signs));
        for (int k = 0; k < 3; k++) {
            if (signs.raw[k] < 0) {
                line(b, from, glms_vec3_muladds(halves.col[k], 2, from));
            }
        }
    }
}

/* Knobs */

static void add(const builder *b, handle knob, vec3s position, mat3s axes) {
    knob.position = to_lofx(position);
    for (int k = 0; k < 3; k++) {
        knob.axes[k] = to_lofx(axes.col[k]);
    }
    knob.tone = b->tone;
    if (b->set->knob_count < MOST_HANDLES) {
        b->set->knobs[b->set->knob_count++] = knob;
    }
}

static bool points_at_eye(const builder *b, vec3s axis) {
    return fabsf(glms_vec3_dot(glms_vec3_normalize(axis), b->ahead)) > 0.95f;
}

static void add_length(const builder *b, const char *name, float *value, float least,
                       vec3s position, vec3s axis) {
    if (!points_at_eye(b, axis)) {
        add(b, (handle){name, HANDLE_LENGTH, .value = value, .least = least}, position,
            (mat3s){.col = {axis}});
    }
}

/* It has a knob for each axis too. Gives where it is. */
static vec3s add_point(const builder *b, const char *name, lofx_vec3 *point) {
    const vec3s position = place_of(b, *point);
    float *const numbers[] = {&point->x, &point->y, &point->z};
    add(b, (handle){name, HANDLE_VECTOR, .value = &point->x}, position, b->turn);
    for (int k = 0; k < (b->planar ? 2 : 3); k++) {
        builder along = *b;
        along.tone = (handle_tone)k;
        const vec3s tip = glms_vec3_muladds(
            b->turn.col[k], AXIS_LENGTH * unit_at(b->view, position) / b->scale, position);
        if (!points_at_eye(b, b->turn.col[k])) {
            line(&along, position, tip);
            add_length(&along, name, numbers[k], -FLT_MAX, tip, b->turn.col[k]);
        }
    }
    return position;
}

static void add_arrow(const builder *b, handle knob, vec3s from, vec3s value, mat3s axes) {
    const vec3s tip = glms_vec3_add(from, glms_mat3_mulv(axes, value));
    line(b, from, tip);
    add(b, knob, tip, axes);
}

static void add_direction(const builder *b, const char *name, lofx_vec3 *direction, vec3s from) {
    add_arrow(b, (handle){name, HANDLE_DIRECTION, .value = &direction->x}, from,
              glms_vec3_normalize(from_lofx(*direction)),
              glms_mat3_scale(b->turn, ARROW_LENGTH * unit_at(b->view, from) / b->scale));
}

static void add_force(const builder *b, const char *name, lofx_vec3 *force, vec3s from,
                      float reach) {
    add_arrow(b, (handle){name, HANDLE_VECTOR, .value = &force->x}, from, from_lofx(*force),
              glms_mat3_scale(b->upright, reach));
}

static void add_circle(const builder *b, const char *name, float *radius, float least, vec3s center,
                       vec3s axis) {
    const vec3s side = glms_vec3_scale(across(b, axis), b->scale);
    circle(b, center, axis, *radius * b->scale);
    add_length(b, name, radius, least, glms_vec3_muladds(side, *radius, center), side);
}

static void add_sphere(const builder *b, const char *name, float *radius, float least,
                       vec3s center) {
    const vec3s normal = heading_of(b, b->planar ? (lofx_vec3){0, 0, 1} : (lofx_vec3){0, 1, 0});
    add_circle(b, name, radius, least, center, b->planar ? normal : b->ahead);
    if (!b->planar) {
        circle(b, center, normal, *radius * b->scale);
    }
}

/* The knobs keep to the far ends of x and z, clear of those of the centre. */
static mat3s add_sides(const builder *b, lofx_vec3 *size, int count, vec3s center) {
    float *const sides[] = {&size->x, &size->y, &size->z};
    mat3s halves = glms_mat3_zero();
    for (int k = 0; k < count; k++) {
        const vec3s axis = glms_vec3_scale(b->turn.col[k], k == 1 ? 0.5f : -0.5f);
        halves.col[k] = glms_vec3_scale(b->turn.col[k], *sides[k] / 2);
        add_length(b, "size", sides[k], 0, glms_vec3_muladds(axis, *sides[k], center), axis);
    }
    return halves;
}

/* An emitter's parts */

static void add_path(builder b, lofx_shape *shape, vec3s center) {
    b.origin = center;
    b.tone = TONE_SOLID;
    for (int i = 0; i < shape->point_count; i++) {
        lofx_vec3 *point = &shape->points[i].position;
        if (i + 1 < shape->point_count || shape->closed) {
            line(&b, place_of(&b, *point),
                 place_of(&b, shape->points[(i + 1) % shape->point_count].position));
        }
        add(&b, (handle){"point", HANDLE_VECTOR, .value = &point->x}, place_of(&b, *point), b.turn);
    }
}

static void add_shape(const builder *b, lofx_shape *shape, vec3s center, vec3s heading) {
    switch (shape->type) {
    case LOFX_SHAPE_LINE:
        line(b, center,
             glms_vec3_muladds(glms_mat3_mulv(b->turn, from_lofx(shape->size)), -0.5f, center));
        add_arrow(b, (handle){"size", HANDLE_VECTOR, .value = &shape->size.x}, center,
                  from_lofx(shape->size), glms_mat3_scale(b->turn, 0.5f));
        break;
    case LOFX_SHAPE_BOX:
        box(b, center, add_sides(b, &shape->size, b->planar ? 2 : 3, center));
        break;
    case LOFX_SHAPE_SPHERE: add_sphere(b, "radius", &shape->radius, 0, center); break;
    case LOFX_SHAPE_DISC:
    case LOFX_SHAPE_RING:
        add_circle(b, "radius", &shape->radius, 0, center,
                   b->planar ? heading_of(b, (lofx_vec3){0, 0, 1}) : heading);
        break;
    case LOFX_SHAPE_ELLIPSE:
    case LOFX_SHAPE_ELLIPSE_EDGE: {
        const mat3s halves = add_sides(b, &shape->size, 2, center);
        arc(b, center, halves.col[0], halves.col[1],
            shape->arc.min < shape->arc.max ? shape->arc : (lofx_range){0, 360});
        break;
    }
    case LOFX_SHAPE_IMAGE: box(b, center, add_sides(b, &shape->size, 2, center)); break;
    case LOFX_SHAPE_PATH: add_path(*b, shape, center); break;
    default: break;
    }
}

/* The cone is longer than the direction's arrow, so that their knobs never meet. */
static void add_spread(const builder *b, lofx_range *spread, vec3s center, vec3s heading) {
    const float length = 1.3f * ARROW_LENGTH * unit_at(b->view, center);
    const float angle = glm_rad(spread->max);
    const vec3s side = glms_vec3_negate(across(b, heading));
    const vec3s middle = glms_vec3_muladds(heading, length * cosf(angle), center);
    const vec3s edge = glms_vec3_muladds(side, length * sinf(angle), middle);
    line(b, center, edge);
    line(b, center, glms_vec3_muladds(side, -length * sinf(angle), middle));
    arc(b, center, glms_vec3_scale(heading, length), glms_vec3_scale(side, length),
        (lofx_range){-spread->max, spread->max});
    add(b, (handle){"spread", HANDLE_SPREAD, .value = &spread->min, .anchor = to_lofx(center)},
        edge, (mat3s){.col = {heading, side, glms_vec3_cross(heading, side)}});
}

static bool applies(const lofx_emitter_desc *e, const char *name) {
    char condition[CONDITION_SIZE];
    return relevance_applies(name, e, e, condition);
}

static void add_launch(builder b, lofx_emitter_desc *e) {
    b.tone = TONE_SHAPE;
    const vec3s heading = heading_of(&b, e->direction);
    const vec3s center = add_point(&b, "offset", &e->shape.offset);
    add_shape(&b, &e->shape, center, heading);
    b.tone = TONE_FORCE;
    add_direction(&b, "direction", &e->direction, center);
    if (applies(e, "spread")) {
        add_spread(&b, &e->spread, center, heading);
    }
}

static void add_collider(const builder *b, lofx_collider *collider) {
    const vec3s center = add_point(b, "collider", &collider->position);
    if (collider->type == LOFX_COLLIDER_SPHERE) {
        add_sphere(b, "collider's radius", &collider->radius, 0, center);
        return;
    }
    const vec3s normal = heading_of(b, collider->normal);
    const vec3s x = glms_vec3_scale(across(b, normal), PLANE_SIDE * unit_at(b->view, center));
    box(b, center,
        (mat3s){.col = {x, glms_vec3_scale(glms_vec3_cross(normal, x), b->planar ? 0.0f : 1.0f)}});
    add_direction(b, "collider's normal", &collider->normal, center);
}

static void add_motion(builder b, lofx_emitter_desc *e) {
    const float least_radius = 0.001f;
    b.tone = TONE_FORCE;
    const vec3s center = place_of(&b, e->shape.offset);
    if (e->attractor.strength != 0) {
        add_sphere(&b, "attractor's radius", &e->attractor.radius, least_radius,
                   add_point(&b, "attractor", &e->attractor.position));
    }
    if (e->vortex.strength != 0 || e->vortex.pull != 0) {
        const vec3s at = add_point(&b, "vortex", &e->vortex.position);
        add_circle(&b, "vortex's radius", &e->vortex.radius, least_radius, at,
                   heading_of(&b, b.planar ? (lofx_vec3){0, 0, 1} : e->vortex.axis));
        if (!b.planar) {
            add_direction(&b, "vortex's axis", &e->vortex.axis, at);
        }
    }
    if (e->homing.speed > 0) {
        add_point(&b, "homing's target", &e->homing.position);
    }
    b.tone = TONE_SOLID;
    for (int i = 0; e->collision.response != LOFX_RESPONSE_NONE && i < e->collision.collider_count;
         i++) {
        add_collider(&b, &e->collision.colliders[i]);
    }
    b.tone = TONE_SHAPE;
    add_force(&b, "gravity", &e->gravity, center, FORCE_SECONDS * FORCE_SECONDS / 2);
    if (e->drag.max > 0 && glms_vec3_norm2(from_lofx(e->wind)) > 0) {
        add_force(&b, "wind", &e->wind, center, FORCE_SECONDS);
    }
}

static lofx_cue_desc cue_of(const session *work, const sheet *page) {
    const plan *shown = work->shown->plan;
    lofx_cue_desc cue = plan_preview_cue("", &work->shown->hint);
    cue.position = work->place;
    for (int i = shown->count - 1; !shown->lone && i >= 0; i--) {
        const lofx_cue_desc *each = shown->effects[i].desc;
        if (shown->effects[i].kind == lofx_cue_kind() && strcmp(each->play, page->name) == 0) {
            cue = *each;
        }
    }
    return cue;
}

void handles_find(handle_set *set, const session *work, const sheet *page, int emitter,
                  param_tab tab, const handle_view *view) {
    const lofx_cue_desc cue = cue_of(work, page);
    const lofx_quat aim = lofx_aim(work->shown->world, cue.aim);
    const versors upright = turn_upright(work->shown->plan->environment.up);
    const versors turn = glms_quat_mul(glms_quat_init(aim.x, aim.y, aim.z, aim.w), upright);
    const float scale =
        fmaxf(cue.scale * lofx_environment_get_meter(&work->shown->plan->environment), 1e-6f);
    lofx_emitter_desc *e = &page->emitters[emitter];
    const builder b = {.set = set,
                       .view = view,
                       .origin = from_lofx(cue.position),
                       .ahead = ahead_of(view),
                       .turn = glms_mat3_scale(glms_quat_mat3(turn), scale),
                       .upright = glms_mat3_scale(glms_quat_mat3(upright), scale),
                       .scale = scale,
                       .planar = e->planar};
    set->knob_count = set->line_count = 0;
    if (tab == TAB_LAUNCH && applies(e, "shape")) {
        add_launch(b, e);
    } else if (tab == TAB_MOTION && applies(e, "gravity")) {
        add_motion(b, e);
    }
}

/* Dragging */

handle_grip handle_press(const handle *knob, float x, float y) {
    handle_grip grip = {.knob = *knob, .x = x, .y = y};
    const int counts[] = {
        [HANDLE_VECTOR] = 3, [HANDLE_DIRECTION] = 3, [HANDLE_LENGTH] = 1, [HANDLE_SPREAD] = 2};
    memcpy(grip.start, knob->value, (size_t)counts[knob->type] * sizeof *grip.start);
    if (knob->type == HANDLE_DIRECTION) {
        glm_vec3_normalize(grip.start);
    }
    return grip;
}

/* Where the pointer is in a plane through the knob. Past the horizon, it counts as far away. */
static vec3s pointer_in_plane(const handle *knob, const handle_view *view, vec3s normal, float x,
                              float y) {
    if (camera_is_orthographic(&view->camera)) {
        const vec3s from = camera_point(&view->camera, x, y);
        const vec3s ahead = ahead_of(view);
        const float gap = glms_vec3_dot(glms_vec3_sub(from_lofx(knob->position), from), normal);
        const float slope = glms_vec3_dot(ahead, normal);
        return glms_vec3_muladds(ahead, gap / copysignf(fmaxf(fabsf(slope), 0.02f), slope), from);
    }
    const vec3s eye = eye_of(view);
    const vec3s ray = camera_ray(&view->camera, x, y);
    const float height = glms_vec3_dot(glms_vec3_sub(from_lofx(knob->position), eye), normal);
    const float slope = glms_vec3_dot(ray, normal) * (height < 0 ? -1.0f : 1.0f);
    return glms_vec3_muladds(ray, fabsf(height) / fmaxf(slope, 0.02f), eye);
}

/* Of the planes that it may move in, the one that most faces the eye. */
static vec3s plane_of(const handle *knob, const handle_view *view) {
    const vec3s sight = camera_is_orthographic(&view->camera)
                            ? ahead_of(view)
                            : glms_vec3_sub(from_lofx(knob->position), eye_of(view));
    vec3s best = glms_vec3_normalize(from_lofx(knob->axes[knob->type == HANDLE_SPREAD ? 2 : 0]));
    if (knob->type == HANDLE_LENGTH) {
        return glms_vec3_normalize(glms_vec3_muladds(best, -glms_vec3_dot(sight, best), sight));
    }
    for (int k = 1; knob->type != HANDLE_SPREAD && k < 3; k++) {
        const vec3s axis = glms_vec3_normalize(from_lofx(knob->axes[k]));
        best = fabsf(glms_vec3_dot(axis, sight)) > fabsf(glms_vec3_dot(best, sight)) ? axis : best;
    }
    return best;
}

/* To a power of ten that is no coarser than `step`. Adding 0 turns a negative zero into zero. */
static float tidy(float value, float step) {
    const double scale = pow(10, -floor(log10((double)step)));
    return (float)(round(value * scale) / scale) + 0.0f;
}

static void drag_spread(const handle_grip *grip, vec3s pointer, float *range) {
    const vec3s arm = glms_vec3_sub(pointer, from_lofx(grip->knob.anchor));
    const float angle = atan2f(fabsf(glms_vec3_dot(arm, from_lofx(grip->knob.axes[1]))),
                               glms_vec3_dot(arm, from_lofx(grip->knob.axes[0])));
    range[1] = roundf(glm_deg(angle));
    range[0] = grip->start[0] == grip->start[1] ? range[1] : fminf(grip->start[0], range[1]);
}

void handle_drag(const handle_grip *grip, const handle_view *view, float x, float y, float *value) {
    const handle *knob = &grip->knob;
    const vec3s normal = plane_of(knob, view);
    const vec3s pointer = pointer_in_plane(knob, view, normal, x, y);
    if (knob->type == HANDLE_SPREAD) {
        drag_spread(grip, pointer, value);
        return;
    }
    const vec3s moved =
        glms_vec3_sub(pointer, pointer_in_plane(knob, view, normal, grip->x, grip->y));
    const float unit = unit_at(view, from_lofx(knob->position));
    vec3s next = xyz(grip->start[0], grip->start[1], grip->start[2]);
    for (int k = 0; k < (knob->type == HANDLE_LENGTH ? 1 : 3); k++) {
        const vec3s axis = from_lofx(knob->axes[k]);
        const float length = glms_vec3_norm(axis);
        const float along = glms_vec3_dot(moved, axis) / length;
        if (fabsf(along) > unit / 2) {
            next.raw[k] = tidy(next.raw[k] + along / length, unit / length);
        }
    }
    if (knob->type == HANDLE_LENGTH) {
        *value = fmaxf(next.x, knob->least);
    } else if (knob->type == HANDLE_VECTOR) {
        memcpy(value, next.raw, sizeof next.raw);
    } else if (glms_vec3_norm(next) > 0.05f) {
        for (int k = 0; k < 3; k++) {
            value[k] = tidy(next.raw[k] / glms_vec3_norm(next), 0.02f);
        }
    }
}
