#include "rig.h"

#include "core/random.h"

lofx_context *ctx;

void rig_open(void) { ctx = lofx_context_create(NULL); }

void rig_close(void) { lofx_context_destroy(ctx); }

lofx_water_desc lossless(int resolution) {
    lofx_water_desc desc = lofx_water_defaults();
    desc.resolution = resolution;
    desc.damping = 0.01f;
    desc.viscosity = 0;
    return desc;
}

lofx_water *make(const lofx_water_desc *desc) {
    lofx_water *water = lofx_water_create(ctx, desc);
    cr_assert_not_null(water, "%s", lofx_last_error(ctx));
    return water;
}

void add_wall(lofx_water *water, float from, float to) {
    uint8_t mask[80];
    for (int i = 0; i < LOFX_COUNT(mask); i++) {
        const float x = ((float)i + 0.5f) / 10 - 4;
        mask[i] = x > from && x < to;
    }
    cr_assert_eq(lofx_water_set_obstacles(water, mask, LOFX_COUNT(mask), 1), LOFX_OK);
}

void run(lofx_water *water, float seconds) {
    for (long frames = lroundf(seconds * 100); frames > 0; frames--) {
        lofx_water_update(water, 0.01f);
    }
}

float height_at(const lofx_water *water, float x, float z) {
    return lofx_water_at(water, v3(x, 0, z)).height;
}

float peak(const lofx_water *water) {
    float most = 0;
    for (size_t i = 0; i < field_size(&water->field); i++) {
        const float height = water->field.height[i];
        most = isnan(height) ? INFINITY : fmaxf(most, fabsf(height));
    }
    return most;
}

double volume(const lofx_water *water) {
    double sum = 0;
    for (size_t i = 0; i < field_size(&water->field); i++) {
        sum += water->field.height[i];
    }
    return sum * water->field.cell_x * water->field.cell_z;
}

static double tension(const lofx_water *water, size_t a, size_t b) {
    const lofx_water_field *f = &water->field;
    const double gap = (double)f->height[b] - f->height[a];
    const double gain = (double)f->velocity[b] - f->velocity[a];
    return f->open[a] * f->open[b] * (gap * (gap + gain) - water->step.lead * gain * gain / 2);
}

/* An absorbing rim stands for half a cell. */
static double share(const lofx_water *water, int point, int count) {
    return water->desc.edges == LOFX_WATER_ABSORB && (point == 0 || point == count - 1) ? 0.5 : 1;
}

double energy(const lofx_water *water) {
    const lofx_water_field *f = &water->field;
    double sum = 0;
    for (int row = 0; row < f->rows; row++) {
        for (int column = 0; column < f->columns; column++) {
            const size_t i = field_index(f, column, row);
            const double wide = share(water, column, f->columns);
            const double deep = share(water, row, f->rows);
            sum += wide * deep * f->velocity[i] * f->velocity[i];
            sum += column > 0 ? deep * water->step.pull_x * tension(water, i - 1, i) : 0;
            sum +=
                row > 0 ? wide * water->step.pull_z * tension(water, i - (size_t)f->columns, i) : 0;
        }
    }
    return sum;
}

lofx_vec3 random_place(uint32_t index) {
    const lofx_range range = {-4.5f, 4.5f};
    return v3(random_in(range, 1, index), 0, random_in(range, 2, index));
}

lofx_draw_list *make_list(const lofx_water *water, lofx_caps caps) {
    caps.max_texture_size = 2048;
    lofx_draw_list_desc desc = lofx_draw_list_defaults(caps);
    desc.geometry_bytes = lofx_water_get_stats(water).list_bytes;
    lofx_draw_list *list = lofx_draw_list_create(ctx, &desc);
    cr_assert_not_null(list);
    return list;
}
