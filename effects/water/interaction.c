/* How a game touches the water: height queries, drops, swimmers and particle hits. */
#include "water/model.h"

/* ---- The surface at a point, for buoyancy and for particles ---- */

/* The height at a point of the grid as y, between its slopes along x and z. */
static lofx_vec3 grid_sample(const lofx_water_field *field, int column, int row) {
    const int left = i_max(column - 1, 0);
    const int right = i_min(column + 1, field->columns - 1);
    const int above = i_max(row - 1, 0);
    const int below = i_min(row + 1, field->rows - 1);
    const float *in_row = field->surface + field_index(field, 0, row);
    const float *in_column = field->surface + column;
    const float gain_z =
        in_column[field_index(field, 0, below)] - in_column[field_index(field, 0, above)];
    return v3((in_row[right] - in_row[left]) / ((float)(right - left) * field->cell_x),
              in_row[column], gain_z / ((float)(below - above) * field->cell_z));
}

static lofx_vec3 sample(const lofx_water_field *field, float x, float z) {
    const int column = i_min((int)x, field->columns - 2);
    const int row = i_min((int)z, field->rows - 2);
    lofx_vec3 rows[2];
    for (int i = 0; i < 2; i++) {
        rows[i] = v3_mix(grid_sample(field, column, row + i),
                         grid_sample(field, column + 1, row + i), x - (float)column);
    }
    return v3_mix(rows[0], rows[1], z - (float)row);
}

lofx_water_point lofx_water_at(const lofx_water *water, lofx_vec3 position) {
    const lofx_water_field *field = &water->field;
    const lofx_water_point calm = {false, v3_dot(water->desc.center, water->up), water->up};
    const lofx_vec3 at = water_position(water, position);
    if (!(at.x >= 0 && at.x <= water->desc.width && at.z >= 0 && at.z <= water->desc.length)) {
        return calm;
    }
    const float x = at.x / field->cell_x;
    const float z = at.z / field->cell_z;
    if (field->open[field_index(field, (int)(x + 0.5f), (int)(z + 0.5f))] == 0) {
        return calm;
    }
    const lofx_vec3 found = sample(field, x, z);
    const lofx_vec3 normal =
        v3_add_scaled(v3_add_scaled(water->up, water->across, -found.x), water->along, -found.z);
    return (lofx_water_point){true, calm.height + found.y, v3_unit_or(normal, water->up)};
}

static void find_ground(void *user, const lofx_ground_query *query) {
    for (int i = 0; i < query->count; i++) {
        const lofx_water_point point =
            lofx_water_at(user, v3(query->x[i], query->y[i], query->z[i]));
        if (point.wet && point.height > query->height[i]) {
            query->height[i] = point.height;
            query->normal_x[i] = point.normal.x;
            query->normal_y[i] = point.normal.y;
            query->normal_z[i] = point.normal.z;
        }
    }
}

lofx_ground lofx_water_get_ground(lofx_water *water) { return (lofx_ground){find_ground, water}; }

/* ---- Drops and swimmers ---- */

/* Both take water from under one bump and put it under another, so the volume never changes. */

/* A narrower bump would ring the grid, and spread as a square. */
#define NARROWEST_CELLS 2.5f

/* The heap round a drop, over the dent's radius. */
#define HEAP_RADIUS 1.7f

typedef struct bump {
    float x, z, radius;
    int left, right, top, bottom; /* the points that it may touch */
} bump;

static int clamped_point(float position, float cell, int count) {
    return (int)f_clamp(position / cell, 0, (float)(count - 1));
}

static bump bump_at(const lofx_water *water, lofx_vec3 position, float radius) {
    const lofx_water_field *field = &water->field;
    const lofx_vec3 at = water_position(water, position);
    return (bump){at.x,
                  at.z,
                  radius,
                  clamped_point(at.x - radius, field->cell_x, field->columns),
                  clamped_point(at.x + radius, field->cell_x, field->columns),
                  clamped_point(at.z - radius, field->cell_z, field->rows),
                  clamped_point(at.z + radius, field->cell_z, field->rows)};
}

/* 1 in the middle, falling smoothly to 0 at the radius. */
static float weight(const lofx_water_field *field, const bump *shape, int column, int row) {
    const float x = ((float)column * field->cell_x - shape->x) / shape->radius;
    const float z = ((float)row * field->cell_z - shape->z) / shape->radius;
    const float inside = f_max(1 - x * x - z * z, 0);
    return inside * inside * inside * field->open[field_index(field, column, row)];
}

static float total_weight(const lofx_water_field *field, const bump *shape) {
    double total = 0;
    for (int row = shape->top; row <= shape->bottom; row++) {
        for (int column = shape->left; column <= shape->right; column++) {
            total += weight(field, shape, column, row);
        }
    }
    return (float)total;
}

static void lift(const lofx_water_field *field, const bump *shape, float height) {
    for (int row = shape->top; row <= shape->bottom; row++) {
        for (int column = shape->left; column <= shape->right; column++) {
            const size_t i = field_index(field, column, row);
            const float change = f_flush(height * weight(field, shape, column, row));
            field->height[i] += change;
            if (field->surface != field->height) {
                field->surface[i] += change;
            }
        }
    }
}

/* Foam gathers toward the bump's edge, so a swimmer leaves two lines of it. */
static void churn(lofx_water *water, const bump *shape, float amount) {
    const lofx_water_field *field = &water->field;
    if (water->desc.foam == 0 || water->desc.foam_life == 0) {
        return;
    }
    for (int row = shape->top; row <= shape->bottom; row++) {
        for (int column = shape->left; column <= shape->right; column++) {
            float *foam = &water->wake[field_index(field, column, row)];
            const float inside = weight(field, shape, column, row);
            *foam = f_min(*foam + f_flush(amount * f_min(8 * inside, 1.15f - inside)), 1);
            water->wake_peak = f_max(water->wake_peak, *foam);
        }
    }
}

/* The fraction of a move that leaves no point deeper than `draft`: a body cannot push aside water
   that is not there. Without this, one that keeps pace with its own waves digs them ever deeper. */
static float limit_to_draft(const lofx_water_field *field, const bump *source, float taken,
                            const bump *sink, float given, float draft) {
    float fraction = 1;
    for (int row = source->top; row <= source->bottom; row++) {
        for (int column = source->left; column <= source->right; column++) {
            const float fall = taken * weight(field, source, column, row) -
                               given * weight(field, sink, column, row);
            const float room = f_max(draft + field->height[field_index(field, column, row)], 0);
            fraction = fall * fraction > room ? room / fall : fraction;
        }
    }
    return fraction;
}

static bool is_disturbance(const lofx_water *water, const char *call, lofx_vec3 from, lofx_vec3 to,
                           float radius, float depth) {
    const bool is_valid =
        v3_is_sane(from) && v3_is_sane(to) && v3_is_sane(v3(radius, depth, 0)) && radius > 0;
    if (!is_valid) {
        lofx_mistake(water->ctx, call, "the radius is not above 0, or a number is not finite");
    }
    return is_valid;
}

/* It stops short of taking the water further down than `draft`, if that is above 0. */
static void displace(lofx_water *water, lofx_vec3 from, lofx_vec3 to, float radius, float spread,
                     float depth, float draft) {
    /* Widening keeps the volume. No dent is deeper than it is wide. */
    const float wide = f_max(radius, NARROWEST_CELLS * water_cell(water));
    const float most = f_min(wide, f_max(water->desc.width, water->desc.length));
    depth = f_clamp(depth * (radius / wide) * (radius / wide), -most, most);

    const bump source = bump_at(water, from, wide);
    const bump sink = bump_at(water, to, wide * spread);
    water->disturbed_points +=
        (uint64_t)(sink.right - sink.left + 1) * (uint64_t)(sink.bottom - sink.top + 1);
    const float source_weight = total_weight(&water->field, &source);
    const float sink_weight = total_weight(&water->field, &sink);
    float volume = f_flush(depth * f_min(source_weight, sink_weight));
    if (volume != 0 && draft > 0) {
        volume = f_flush(volume * limit_to_draft(&water->field, &source, volume / source_weight,
                                                 &sink, volume / sink_weight, draft));
    }
    if (volume != 0) {
        lift(&water->field, &source, -volume / source_weight);
        lift(&water->field, &sink, volume / sink_weight);
        /* A drop churns by its steepness, and a swimmer by how far it has come as well. */
        const float steepness = f_min(2 * fabsf(depth) / wide, 1);
        const float travel = f_min(v3_length(v3_sub(to, from)) / wide, 1);
        churn(water, &source, draft > 0 ? 1.5f * steepness * travel : steepness * steepness);
        water->asleep = false;
        water->dented = true;
        water->version++;
    }
}

void lofx_water_drop(lofx_water *water, lofx_vec3 position, float radius, float depth) {
    /* The heap fills part of the dent. */
    const float deepened = depth / (1 - 1 / (HEAP_RADIUS * HEAP_RADIUS));
    if (is_disturbance(water, __func__, position, position, radius, deepened)) {
        displace(water, position, position, radius, HEAP_RADIUS, deepened, 0);
    }
}

/* Water heaps up where the body arrives, and leaves a hollow where it was. */
void lofx_water_swim(lofx_water *water, lofx_vec3 from, lofx_vec3 to, float radius, float draft) {
    const lofx_vec3 travel = water_direction(water, v3_sub(to, from));
    if (is_disturbance(water, __func__, from, to, radius, draft) &&
        (travel.x != 0 || travel.z != 0)) {
        displace(water, from, to, radius, 1, draft, draft);
    }
}

bool lofx_water_hit(lofx_water *water, const lofx_event *event) {
    const lofx_water_desc *desc = &water->desc;
    const lofx_water_point point = lofx_water_at(water, event->position);
    const float gap = fabsf(v3_dot(event->position, water->up) - point.height);
    if (event->type != LOFX_EVENT_HIT || !point.wet ||
        !(gap <= f_max(desc->hit_radius, water_cell(water)))) {
        return false;
    }
    lofx_water_drop(water, event->position, desc->hit_radius,
                    desc->hit_depth * v3_length(event->velocity));
    return true;
}
