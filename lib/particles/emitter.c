/* Checks an emitter's description, and works out once all that follows from it. */
#include "particles/emitter.h"

#include "core/context.h"
#include "core/vector.h"
#include "draw/model.h"
#include "draw/texture.h"

#include <float.h>
#include <string.h>

static lofx_vec3 launch_axis(const lofx_emitter_desc *desc) {
    const lofx_vec3 direction = desc->direction;
    return v3_unit_or(v3(direction.x, direction.y, desc->planar ? 0 : direction.z), v3(0, 0, 0));
}

static float last_burst_time(const lofx_emitter_desc *desc) {
    float last = 0;
    for (int i = 0; i < desc->burst_count; i++) {
        last = f_max(last, desc->bursts[i].time);
    }
    return last;
}

/* ---- Checks ----
   What the parameter table cannot refuse: values that are in range, but contradict each other. */

static const char *find_missing_direction(const lofx_emitter_desc *desc) {
    const lofx_vec3 none = {0};
    if (v3_is_zero(launch_axis(desc))) {
        return desc->planar ? "direction: a planar emitter's needs an x or a y"
                            : "direction: it must not be zero";
    }
    if (v3_is_zero(v3_unit_or(desc->axis, none))) {
        return "axis: it must not be zero";
    }
    if (v3_is_zero(v3_unit_or(desc->vortex.axis, none))) {
        return "vortex.axis: it must not be zero";
    }
    for (int i = 0; i < desc->collision.collider_count; i++) {
        const lofx_collider *collider = &desc->collision.colliders[i];
        if (collider->type == LOFX_COLLIDER_PLANE &&
            v3_is_zero(v3_unit_or(collider->normal, none))) {
            return "collision.colliders: a plane's normal must not be zero";
        }
    }
    return NULL;
}

static const char *find_contradiction(const lofx_emitter_desc *desc) {
    const float rounding = 1e-4f;
    if (desc->duration.max > 0 && last_burst_time(desc) > desc->duration.max) {
        return "bursts: one comes after the duration is over";
    }
    if (desc->loop && desc->duration.max == 0 && desc->burst_count > 0) {
        return "loop: to repeat the bursts it needs a duration";
    }
    if (!range_is_zero(desc->speed.from)) {
        return "speed: it takes no \"from\"; course.speed does";
    }
    if (desc->shape.type == LOFX_SHAPE_MESH && !desc->shape.model &&
        desc->shape.mesh == LOFX_MESH_NONE) {
        return "shape.mesh: a shape of this type needs a built-in mesh or a model";
    }
    if (is_trail(desc) && desc->collision.response == LOFX_RESPONSE_STICK) {
        return "collision.response: a trail's points cannot stick; let them bounce, with friction";
    }
    const char *in_flipbook = lofx_flipbook_fault(desc);
    if (in_flipbook) {
        return in_flipbook;
    }
    if (desc->region.x + desc->region.width > 1 + rounding ||
        desc->region.y + desc->region.height > 1 + rounding) {
        return "region: it reaches outside the image";
    }
    const char *fault = lofx_pixel_table_fault(&desc->shape);
    return fault ? fault : find_missing_direction(desc);
}

lofx_result lofx_emitter_check(lofx_context *ctx, const lofx_emitter_desc *desc, const char *path) {
    if (lofx_params_check(ctx, lofx_emitter_params(), desc, path) != LOFX_OK) {
        return LOFX_ERROR_INVALID;
    }
    const char *fault = find_contradiction(desc);
    return fault ? lofx_fail(ctx, LOFX_ERROR_INVALID, "%s.%s", path, fault) : LOFX_OK;
}

/* ---- Estimates ----
   What an emitter will roughly amount to, from its description alone. */

static float middle(lofx_range range) { return (range.min + range.max) / 2; }

static float usual_count(const lofx_emitter_desc *desc) {
    const float life = middle(desc->lifetime);
    const float duration = middle(desc->duration);
    const float cycle = duration + middle(desc->delay);
    const bool repeats = desc->loop && duration > 0;
    float bursts = 0;
    for (int i = 0; i < desc->burst_count; i++) {
        bursts += middle(desc->bursts[i].count);
    }
    const float steady = middle(desc->rate) * (duration > 0 ? f_min(duration, life) : life);
    const float born = (steady + bursts) * (repeats ? f_max(life / cycle, 1) : 1);
    return f_min(f_max(born, (float)desc->min_count), (float)desc->capacity);
}

static float middle_at(const lofx_curve *curve, float t) {
    float value = curve->key_count ? middle(curve->keys[0].value) : 1;
    for (const lofx_curve_key *key = curve->keys + 1; key < curve->keys + curve->key_count; key++) {
        const float weight =
            f_clamp((t - key[-1].time) / f_max(key->time - key[-1].time, 1e-6f), 0, 1);
        value = f_mix(value, middle(key->value), weight);
    }
    return value * middle(curve->value) + (1 - value) * middle(curve->from);
}

static float usual_area(const lofx_emitter_desc *desc) {
    enum { SAMPLES = 16 };
    float area = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const float t = ((float)i + 0.5f) / SAMPLES;
        const float size = middle_at(&desc->size, t);
        const float height =
            curve_is_zero(&desc->height) ? size * desc->aspect : middle_at(&desc->height, t);
        area += size * height / SAMPLES;
    }
    return area;
}

float lofx_curve_peak(const lofx_curve *curve) {
    float peak = curve->key_count ? 0 : 1;
    for (int k = 0; k < curve->key_count; k++) {
        peak = f_max(peak, curve->keys[k].value.max);
    }
    return f_max(peak * curve->value.max, curve->from.max);
}

static float widest(const lofx_emitter_desc *desc) {
    const float width =
        lofx_curve_peak(&desc->size) + f_max(desc->variance.start_size, desc->variance.end_size);
    return sqrtf(width * (curve_is_zero(&desc->height) ? width * desc->aspect
                                                       : lofx_curve_peak(&desc->height)));
}

static float peak_opacity(const lofx_gradient *color) {
    float peak = color->key_count ? 0 : 1;
    for (int k = 0; k < color->key_count; k++) {
        peak = f_max(peak, f_max(color->keys[k].value.from.a, color->keys[k].value.to.a));
    }
    return f_max(peak * f_max(color->value.from.a, color->value.to.a), 1e-3f);
}

static float mesh_shape_radius(const lofx_shape *shape) {
    const lofx_vec3 far = shape->model
                              ? v3_max(v3_abs(shape->model->box.min), v3_abs(shape->model->box.max))
                              : v3(0.5f, 0.5f, 0.5f);
    return v3_length(v3_mul(far, shape->size));
}

static float shape_radius(const lofx_shape *shape) {
    switch (shape->type) {
    case LOFX_SHAPE_POINT: return 0;
    case LOFX_SHAPE_LINE:
    case LOFX_SHAPE_ELLIPSE:
    case LOFX_SHAPE_ELLIPSE_EDGE:
    case LOFX_SHAPE_BOX: return v3_length(shape->size) / 2;
    case LOFX_SHAPE_MESH: return mesh_shape_radius(shape);
    case LOFX_SHAPE_PATH: return lofx_path_radius(shape);
    case LOFX_SHAPE_IMAGE: return v3_length(lofx_image_shape_size(shape)) / 2;
    default: return shape->radius;
    }
}

static void estimate(lofx_emitter *emitter) {
    const lofx_emitter_desc *desc = emitter->desc;
    const float life = middle(desc->lifetime);
    const float gravity =
        v3_length(desc->gravity) + fabsf(desc->world_gravity) * LOFX_EARTH_GRAVITY;
    const float coasting = life / (1 + life * middle(desc->drag));
    const float speed = fabsf(middle(desc->speed.value)) +
                        fabsf(middle_at(&desc->course.speed, 0.5f)) + gravity * life / 2;
    emitter->usual_count = has_births(desc) ? usual_count(desc) : 0;
    emitter->usual_width = sqrtf(usual_area(desc)) * middle_at(&desc->by_speed.size, 0.5f);
    emitter->widest = widest(desc) * emitter->most_by_speed;
    emitter->peak_opacity = f_min(peak_opacity(&desc->color) + f_max(desc->variance.start_color.a,
                                                                     desc->variance.end_color.a),
                                  1);
    emitter->birth_radius = v3_length(desc->shape.offset) + shape_radius(&desc->shape) +
                            fabsf(middle_at(&desc->orbit.radius, 0)) + emitter->usual_width +
                            speed * f_min(desc->head_start.max, desc->lifetime.max);
    emitter->reach = emitter->birth_radius + speed * coasting;
}

/* ---- Seams between frames ---- */

/* One of a texture's two directions, in texels. */
typedef struct cuts {
    float start, step;
    int count; /* of frames */
    int size;
    size_t stride; /* in bytes */
} cuts;

static float cut_at(const cuts *c, int index) { return c->start + (float)index * c->step; }

/* Whether anything shows in one line of texels, from one end of the region to the other. Those of
   the game's own texture are unknown. */
static bool shows(const uint8_t *pixels, const cuts *across, int line, const cuts *along) {
    enum { FAINT = 2 };
    if (line < 0 || line >= across->size) { /* the texture's own border is clamped */
        return false;
    }
    const int last = i_min((int)(cut_at(along, along->count) + 0.5f), along->size - 1);
    int strongest = pixels ? 0 : 255;
    for (int i = i_max((int)(along->start - 0.5f), 0); pixels && i <= last; i++) {
        const uint8_t *t = pixels + (size_t)line * across->stride + (size_t)i * along->stride;
        strongest = i_max(strongest, i_max(i_max(t[0], t[1]), i_max(t[2], t[3])));
    }
    return strongest > FAINT;
}

/* Filtering mixes the two lines of texels whose centres are either side of a cut. At the region's
   own edges only the outer one is foreign. */
static bool has_seam(const uint8_t *pixels, const cuts *across, const cuts *along) {
    bool found = false;
    for (int i = 0; !found && i <= across->count; i++) {
        const int after = (int)(cut_at(across, i) + 0.5f);
        found = (i < across->count && shows(pixels, across, after - 1, along)) ||
                (i > 0 && shows(pixels, across, after, along));
    }
    return found;
}

static bool is_whole(float x) { return fabsf(x - floorf(x + 0.5f)) < 1e-3f; }

static bool is_power_of_two(int size) { return (size & (size - 1)) == 0; }

/* Whether every mipmap has its cuts between texels, down to one texel a frame. */
static bool is_aligned(const cuts *c) {
    return is_power_of_two(c->size) && is_whole(c->step) && c->step >= 0.5f &&
           is_power_of_two((int)(c->step + 0.5f)) && is_whole(c->start / c->step);
}

/* Filtering reaches half a texel, and the coarser of two mipmaps has texels of up to two pixels. A
   texel that lies across a cut adds its own width, as does stretching to a power of two. */
lofx_seams lofx_find_seams(const lofx_frames *frames) {
    const lofx_texture_info *info = &frames->texture->info;
    const lofx_rect region = frames->region;
    const float width = (float)info->width;
    const float height = (float)info->height;
    const cuts x = {region.x * width, region.width * width / (float)frames->columns,
                    frames->columns, info->width, 4};
    const cuts y = {region.y * height, region.height * height / (float)frames->rows, frames->rows,
                    info->height, 4 * (size_t)info->width};
    if (!(f_min(x.step, y.step) > 1e-3f) ||
        !(has_seam(info->pixels, &x, &y) || has_seam(info->pixels, &y, &x))) {
        return (lofx_seams){0};
    }
    if (info->nearest) { /* only rounding can reach across */
        return (lofx_seams){
            f_max(f_max(width, height), 256) / 32768, 1.0f / 64, {x.step, y.step}, false};
    }
    const bool cuts_between = is_power_of_two(x.size) && is_power_of_two(y.size) &&
                              is_whole(x.start) && is_whole(x.step) && is_whole(y.start) &&
                              is_whole(y.step);
    const float per_pixel = is_aligned(&x) && is_aligned(&y) ? 1 : 3;
    return (lofx_seams){cuts_between ? 0.5f : 1.5f,
                        info->mipmaps ? per_pixel : 0,
                        {x.step, y.step},
                        !has_seam(info->pixels, &x, &y)};
}

/* ---- Preparation ---- */

static bool curve_is_one(const lofx_curve *curve) {
    return curve->value.min == 1 && curve->key_count == 0;
}

static void add_script_corner(lofx_emitter *emitter, float time) {
    float *corners = emitter->script_corners;
    int at = 0;
    while (at < emitter->script_corner_count && corners[at] < time) {
        at++;
    }
    if (time > 1e-6f && (at == emitter->script_corner_count || corners[at] > time)) {
        memmove(corners + at + 1, corners + at,
                (size_t)(emitter->script_corner_count++ - at) * sizeof *corners);
        corners[at] = time;
    }
}

/* A step is at most a twelfth of a life, so to it a steeper line is a jump. The corners lie just
   outside the line, with their middle past its start, whatever the rounding. */
static void find_script_corners(lofx_emitter *emitter, const lofx_emitter_desc *desc) {
    const lofx_curve *const curves[] = {&desc->orbit.radius, &desc->course.speed,
                                        &desc->course.turn,  &desc->course.x,
                                        &desc->course.y,     &desc->speed};
    emitter->script_corner_count = 0;
    for (int c = 0; c < 6 && (emitter->has_orbit || emitter->has_course); c++) {
        const lofx_curve_key *keys = curves[c]->keys;
        for (int k = 1; k < curves[c]->key_count; k++) {
            if (keys[k].time - keys[k - 1].time < 1.0f / 12) {
                add_script_corner(emitter, keys[k - 1].time - 1e-5f);
                add_script_corner(emitter, keys[k].time + 1.4e-5f);
            }
        }
    }
}

static void prepare_script(lofx_emitter *emitter, const lofx_emitter_desc *desc) {
    const lofx_course *course = &desc->course;
    const lofx_envelope *envelope = &desc->envelope;
    emitter->has_envelope = !curve_is_one(&envelope->rate) || !curve_is_one(&envelope->lifetime) ||
                            !curve_is_one(&envelope->width) || !curve_is_one(&envelope->height);
    emitter->has_orbit = has_births(desc) && !curve_is_zero(&desc->orbit.radius);
    emitter->has_course =
        has_births(desc) && (!curve_is_zero(&course->speed) || !curve_is_zero(&course->x) ||
                             !curve_is_zero(&course->y));
    lofx_ramp_from_curve(&emitter->orbit_radius, &desc->orbit.radius, RANDOM_ORBIT_RADIUS);
    lofx_ramp_from_curve(&emitter->course_speed, &course->speed, RANDOM_COURSE_SPEED);
    lofx_ramp_from_curve(&emitter->course_turn, &course->turn, RANDOM_COURSE_TURN);
    lofx_ramp_from_curve(&emitter->course_x, &course->x, RANDOM_COURSE_X);
    lofx_ramp_from_curve(&emitter->course_y, &course->y, RANDOM_COURSE_Y);
    find_script_corners(emitter, desc);
}

static void prepare_motion(lofx_emitter *emitter, const lofx_emitter_desc *desc) {
    emitter->direction = launch_axis(desc);
    emitter->side = v3_perpendicular(emitter->direction);
    emitter->third = v3_cross(emitter->side, emitter->direction);
    emitter->is_tracer = desc->tracer.speed > 1e-6f && !is_strip(desc);
    emitter->is_weather = !v3_is_zero(desc->weather) && !is_strip(desc);
    emitter->has_speed_curve = desc->speed.key_count > 0;
    emitter->has_forces = desc->turbulence.strength > 0 || desc->flutter.strength.max > 0 ||
                          desc->attractor.strength != 0 || desc->vortex.strength != 0 ||
                          desc->vortex.pull != 0 || !range_is_zero(desc->radial_acceleration) ||
                          !range_is_zero(desc->tangential_acceleration);
    emitter->has_homing = desc->homing.speed > 1e-6f && !emitter->is_tracer;
    emitter->has_speed_limit = desc->max_speed > 1e-6f && !emitter->is_tracer;
    /* The ballistic kernel does not flush, so it is for velocities that cannot decay that far. */
    const bool decays_far = desc->drag.max * desc->lifetime.max > 20;
    emitter->is_ballistic = !emitter->has_forces && !emitter->has_speed_curve &&
                            !emitter->is_tracer && !emitter->has_orbit && !emitter->has_course &&
                            !emitter->has_homing && !emitter->has_speed_limit &&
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
    emitter->keeps_order = desc->blend != LOFX_PARTICLE_ADDITIVE || draws_strips(desc);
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
    lofx_ramp_from_curve(&emitter->strip_width, &desc->strip.width, RANDOM_STRIP_WIDTH);
    lofx_ramp_from_gradient(&emitter->strip_color, &desc->strip.color, RANDOM_STRIP_COLOR);
    const lofx_variance *variance = &desc->variance;
    lofx_ramp_vary(&emitter->size, (lofx_color){.r = variance->start_size},
                   (lofx_color){.r = variance->end_size}, FLT_MAX, RANDOM_SIZE_VARIANCE);
    lofx_ramp_vary(&emitter->color, variance->start_color, variance->end_color, 1,
                   RANDOM_COLOR_VARIANCE);
    emitter->is_plain = emitter->has_one_form && !emitter->has_glow &&
                        !emitter->size.has_random_keys && !emitter->color.has_random_keys;
}

static void prepare_shape(lofx_emitter *emitter, const lofx_emitter_desc *desc) {
    const lofx_shape *shape = &desc->shape;
    emitter->has_own_places = shape->even || shape->type == LOFX_SHAPE_PATH ||
                              shape->type == LOFX_SHAPE_IMAGE || shape->type == LOFX_SHAPE_MESH;
    if (shape->type == LOFX_SHAPE_PATH || (shape->type == LOFX_SHAPE_ELLIPSE_EDGE && shape->even)) {
        lofx_path_measure(&emitter->path, desc);
    }
}

static bool gradient_is_white(const lofx_gradient *gradient) {
    const lofx_color_range white = {{1, 1, 1, 1}, {1, 1, 1, 1}};
    return gradient->key_count == 0 && !bytes_differ(&gradient->value, &white, sizeof white);
}

static void prepare_variations(lofx_emitter *emitter, const lofx_emitter_desc *desc) {
    const lofx_by_speed *by_speed = &desc->by_speed;
    emitter->has_own_colors = desc->palette_count > 0 || emitter->pixels;
    emitter->has_size_by_speed = !curve_is_one(&by_speed->size) || by_speed->size.value.max != 1;
    emitter->has_color_by_speed = !gradient_is_white(&by_speed->color);
    emitter->most_by_speed = lofx_curve_peak(&by_speed->size);
    lofx_ramp_from_curve(&emitter->size_by_speed, &by_speed->size, RANDOM_SIZE_BY_SPEED);
    lofx_ramp_from_gradient(&emitter->color_by_speed, &by_speed->color, RANDOM_COLOR_BY_SPEED);
    emitter->is_plain &=
        !emitter->has_own_colors && !emitter->has_size_by_speed && !emitter->has_color_by_speed;
}

static void prepare_pixel_art(lofx_emitter *emitter, const lofx_emitter_desc *desc) {
    const lofx_snap *snap = &desc->snap;
    emitter->snaps = snap->position || snap->size || snap->angle > 0;
    emitter->is_pixel_art = emitter->snaps || snap->color || desc->filter == LOFX_FILTER_NEAREST;
    emitter->has_one_form &= !emitter->snaps;
    emitter->is_plain &= !emitter->snaps;
    if (snap->color) {
        lofx_ramp_hold_keys(&emitter->color, &desc->color);
        lofx_ramp_hold_keys(&emitter->color_by_speed, &desc->by_speed.color);
        lofx_ramp_hold_keys(&emitter->strip_color, &desc->strip.color);
    }
}

/* A sprite in a 2D effect starts facing the eye. Any other lies across its axis. */
static void prepare_pose(lofx_emitter *emitter, const lofx_emitter_desc *desc) {
    const bool is_mesh = draws_meshes(desc);
    const bool is_upright = desc->planar && !is_mesh;
    const lofx_vec3 pivot = v3_abs(desc->pivot);
    emitter->tumbles = desc->facing < LOFX_FACING_RIBBON &&
                       !(range_is_zero(desc->tumble.speed) && range_is_zero(desc->tumble.angle));
    emitter->is_posed = is_mesh || emitter->tumbles;
    emitter->has_pivot = !v3_is_zero(pivot);
    emitter->own_x = is_upright ? v3(1, 0, 0) : emitter->sprite_right;
    emitter->own_y = is_upright ? v3(0, 0, 1) : v3_unit_or(desc->axis, v3(0, 1, 0));
    emitter->reach_factor =
        (is_mesh ? 1.42f : 1) * (1 + 2 * f_max(f_max(pivot.x, pivot.y), pivot.z));
    emitter->has_one_form &= !emitter->is_posed;
    emitter->is_plain &= !emitter->is_posed && !emitter->has_pivot;
    if (is_mesh) {
        emitter->may_touch_surface = desc->mesh == LOFX_MESH_RING && !desc->model;
    } else if (emitter->tumbles) {
        emitter->may_touch_surface = desc->collision.response != LOFX_RESPONSE_NONE;
    }
}

void lofx_emitter_prepare(lofx_emitter *emitter, const lofx_emitter_desc *desc) {
    emitter->desc = desc;
    emitter->last_burst_time = last_burst_time(desc);
    prepare_script(emitter, desc);
    prepare_motion(emitter, desc);
    prepare_axes(emitter, desc);
    prepare_appearance(emitter, desc);
    prepare_shape(emitter, desc);
    prepare_variations(emitter, desc);
    prepare_pixel_art(emitter, desc);
    emitter->reel = lofx_reel_of(desc);
    prepare_pose(emitter, desc);
    estimate(emitter);
    for (int type = 0; has_births(desc) && type < LOFX_TRIGGERS; type++) {
        const lofx_trigger *trigger = emitter_trigger(desc, type);
        if (trigger->emitter[0] || trigger->effect || trigger_queues_event(trigger)) {
            emitter->triggers |= 1U << type;
        }
    }
    emitter->can_settle = !emitter->is_tracer && has_births(desc) &&
                          (desc->collision.response == LOFX_RESPONSE_STICK ||
                           (desc->collision.response == LOFX_RESPONSE_BOUNCE &&
                            (emitter->tumbles || !curve_is_zero(&desc->spin))));
    emitter->can_defer = emitter->is_ballistic && !emitter->triggers && !emitter->is_weather &&
                         !moves_with_effect(desc) && desc->collision.response == LOFX_RESPONSE_NONE;
}
