/* Named values, and the multipliers that an instance's emitters map them to. */
#include "particles/instance.h"

#include <string.h>

int lofx_find_value(const lofx_effect_desc *desc, const char *name) {
    for (int i = 0; *name && i < desc->value_count; i++) {
        if (strcmp(desc->values[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

void lofx_instance_set_value(lofx_effect_instance *instance, lofx_value value) {
    const int index = lofx_find_value(&instance->effect->desc, value.name);
    if (index >= 0) {
        instance->values[index] = f_flush(value.value);
        instance->values_set |= 1U << index;
    }
}

void lofx_instance_remap_values(lofx_effect_instance *instance, const lofx_effect_desc *next) {
    float values[LOFX_MAX_VALUES] = {0};
    uint32_t set = 0;
    for (int i = 0; i < next->value_count; i++) {
        const int old = lofx_find_value(&instance->effect->desc, next->values[i].name);
        if (old >= 0 && instance->values_set >> old & 1) {
            values[i] = instance->values[old];
            set |= 1U << i;
        }
    }
    memcpy(instance->values, values, sizeof values);
    instance->values_set = set;
}

/* From 0 at the start of the range to 1 at its end. An empty range is a switch. */
static float fraction_of_range(lofx_range range, float value) {
    if (value >= range.max) {
        return 1;
    }
    return value > range.min ? (value - range.min) / (range.max - range.min) : 0;
}

static void multiply(float *product, float low, float high, float t) {
    *product = f_flush(f_clamp(*product * (low * (1 - t) + high * t), 0, LOFX_MAX_MULTIPLIER));
}

lofx_multipliers lofx_instance_map_values(const lofx_effect_instance *instance,
                                          const lofx_emitter *emitter) {
    lofx_multipliers all = {1, 1, 1, {1, 1, 1, 1}};
    for (int i = 0; i < emitter->desc->mapping_count; i++) {
        const lofx_mapping *m = &emitter->desc->mappings[i];
        if (emitter->mapped_values[i] < 0) {
            continue;
        }
        const float t =
            fraction_of_range(m->range, instance_value(instance, emitter->mapped_values[i]));
        multiply(&all.rate, m->low.rate, m->high.rate, t);
        multiply(&all.size, m->low.size, m->high.size, t);
        multiply(&all.speed, m->low.speed, m->high.speed, t);
        multiply(&all.color.r, m->low.color.r, m->high.color.r, t);
        multiply(&all.color.g, m->low.color.g, m->high.color.g, t);
        multiply(&all.color.b, m->low.color.b, m->high.color.b, t);
        multiply(&all.color.a, m->low.color.a, m->high.color.a, t);
    }
    return all;
}
