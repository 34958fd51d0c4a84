#include "determinism/random_effect.h"

#include <math.h>
#include <string.h>

typedef struct dice {
    uint32_t state;
    bool extreme;
    bool controlled; /* it also fills what was added later */
    bool posed;      /* and meshes and tumbling */
} dice;

static int roll(dice *d, int sides) {
    d->state = d->state * 1664525U + 1013904223U;
    return (int)(d->state >> 12) % sides;
}

static float number(dice *d, const lofx_param *param) {
    float value = (float)(roll(d, 2001) - 1000) / 256;
    if (d->extreme && roll(d, 4) == 0) {
        const float ends[] = {param->min, param->max, 1e-41f, 1e-20f, 1e-10f, 100};
        value = ends[roll(d, 6)];
    } else if (param->min >= 0) {
        value = fabsf(value) / (param->max <= 1 ? 4.0f : 2.0f);
    }
    return fminf(fmaxf(value, param->min), param->max);
}

static void fill_numbers(dice *d, const lofx_param *param, void *numbers, int count) {
    for (int i = 0; i < count; i++) {
        ((float *)numbers)[i] = number(d, param);
    }
}

static lofx_range range(dice *d, const lofx_param *param) {
    const float a = number(d, param);
    const float b = roll(d, 2) ? a : number(d, param);
    return (lofx_range){a < b ? a : b, a < b ? b : a};
}

static void fill_curve(dice *d, const lofx_param *param, lofx_curve *curve) {
    curve->value = range(d, param);
    curve->key_count = roll(d, 4);
    for (int k = 0; k < curve->key_count; k++) {
        curve->keys[k] = (lofx_curve_key){(float)(k + roll(d, 2)) / 3, range(d, param)};
    }
    if (strcmp(param->name, "speed") != 0 && roll(d, 4) == 0) {
        curve->from = range(d, param);
        for (int k = 0; k < curve->key_count; k++) {
            curve->keys[k].value = range(d, &(lofx_param){.max = 1});
        }
    }
}

static void fill_gradient(dice *d, const lofx_param *param, lofx_gradient *gradient) {
    fill_numbers(d, param, &gradient->value, 8);
    gradient->key_count = roll(d, 4);
    for (int k = 0; k < gradient->key_count; k++) {
        gradient->keys[k].time = (float)k / 2;
        fill_numbers(d, param, &gradient->keys[k].value, 8);
    }
}

/* A plain random effect has only the first release's choices. Strips draw many quads for a
   particle, so they have random effects of their own. */
static int count_choices(const dice *d, const lofx_param *param) {
    int count = 1;
    while (param->choices[count] && strcmp(param->choices[count], "trail") != 0 &&
           (d->controlled || strcmp(param->choices[count], "path") != 0) &&
           (d->posed || strcmp(param->choices[count], "mesh") != 0)) {
        count++;
    }
    return count;
}

/* A plain random effect leaves these out, so that a seed gives the effect that it always has, and
   hashes can be compared with an older build's. */
static bool was_added_later(const lofx_param *param) {
    static const char *const names[] = {
        "play",        "scale",       "world_gravity", "keep_color",      "mappings",
        "first_frame", "frame_count", "blend_frames",  "pivot",           "mesh",
        "model",       "two_sided",   "tumble",        "back_color",      "shading",
        "shine",       "even",        "steps",         "points",          "smooth",
        "closed",      "image",       "image_region",  "alpha_threshold", "wipe",
        "max_speed",   "homing",      "on_arrival",    "by_speed",        "palette",
        "filter",      "snap"};
    bool found = false;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        found |= strcmp(param->name, names[i]) == 0;
    }
    return found;
}

static bool is_mesh_of_shape(const lofx_param_table *table, const lofx_param *param) {
    return table == lofx_params_find(lofx_emitter_params(), "shape")->table &&
           (strcmp(param->name, "mesh") == 0 || param->type == LOFX_PARAM_MODEL);
}

static bool is_for_strips(const lofx_param *param) {
    return strcmp(param->name, "strip") == 0 || strcmp(param->name, "trail") == 0 ||
           strcmp(param->name, "beam") == 0;
}

static void fill(dice *d, const lofx_param_table *table, char *desc) {
    for (const lofx_param *param = table->params; param < table->params + table->count; param++) {
        void *value = desc + param->offset;
        if ((!d->controlled && was_added_later(param)) || is_for_strips(param) ||
            (!d->posed && is_mesh_of_shape(table, param))) {
            continue;
        }
        switch (roll(d, 2) ? param->type : LOFX_PARAM_NAME) {
        case LOFX_PARAM_BOOL: *(bool *)value = roll(d, 2); break;
        case LOFX_PARAM_INT: *(int *)value = 1 + roll(d, 4); break;
        case LOFX_PARAM_ENUM: *(int *)value = roll(d, count_choices(d, param)); break;
        case LOFX_PARAM_FLOAT: fill_numbers(d, param, value, 1); break;
        case LOFX_PARAM_VEC3: fill_numbers(d, param, value, 3); break;
        case LOFX_PARAM_RANGE: *(lofx_range *)value = range(d, param); break;
        case LOFX_PARAM_CURVE: fill_curve(d, param, value); break;
        case LOFX_PARAM_GRADIENT: fill_gradient(d, param, value); break;
        case LOFX_PARAM_GROUP: fill(d, param->table, value); break;
        case LOFX_PARAM_LIST:
            *(int *)(desc + param->count_offset) = 1;
            fill(d, param->table, value);
            break;
        default: break;
        }
    }
}

static lofx_emitter_desc random_emitter(dice *d) {
    lofx_emitter_desc emitter = lofx_emitter_defaults();
    fill(d, lofx_emitter_params(), (char *)&emitter);
    if (!d->posed) { /* most tests count one quad for each particle, which turns with its effect */
        emitter.mesh = LOFX_MESH_NONE;
        emitter.tumble = (lofx_tumble){.sway = 0};
        emitter.flipbook.first_frame = emitter.flipbook.frame_count = 0; /* seldom in range */
    }
    emitter.capacity = d->posed ? POSED_CAPACITY : 300;
    emitter.rate = (lofx_range){100, 400};
    emitter.delay = (lofx_range){0, 0.1f};
    while (d->controlled && emitter.shape.point_count < 4) {
        fill_numbers(d, &(lofx_param){.min = -4, .max = 4},
                     &emitter.shape.points[emitter.shape.point_count++], 3);
    }
    if (roll(d, 3)) {
        emitter.weather = (lofx_vec3){0, 0, 0};
    }
    return emitter;
}

static lofx_effect *roll_effect(lofx_context *ctx, dice d) {
    lofx_effect *effect = NULL;
    while (!effect) { /* some draws contradict each other, and are refused */
        lofx_emitter_desc emitters[2];
        emitters[0] = random_emitter(&d);
        emitters[1] = random_emitter(&d);
        lofx_trigger *triggers[] = {&emitters[0].on_birth, &emitters[0].on_hit,
                                    &emitters[0].on_death};
        memcpy(triggers[roll(&d, 3)]->emitter, "child", sizeof "child");
        memcpy(emitters[1].name, "child", sizeof "child");
        lofx_effect_desc desc = lofx_effect_defaults();
        desc.emitters = emitters;
        desc.emitter_count = 2;
        if (d.controlled) {
            desc.values[desc.value_count++] = (lofx_value_desc){"level", 0.5f};
            lofx_emitter_desc *mapped = &emitters[roll(&d, 2)];
            if (mapped->mapping_count > 0) {
                memcpy(mapped->mappings[0].value, "level", sizeof "level");
            }
        }
        effect = lofx_effect_create(ctx, &desc);
    }
    return effect;
}

lofx_effect *random_effect(lofx_context *ctx, uint32_t seed, bool extreme) {
    return roll_effect(ctx, (dice){seed * 2654435761U, extreme, false});
}

lofx_effect *random_controlled_effect(lofx_context *ctx, uint32_t seed, bool extreme) {
    return roll_effect(ctx, (dice){seed * 2654435761U, extreme, true});
}

lofx_effect *random_posed_effect(lofx_context *ctx, uint32_t seed, bool extreme) {
    return roll_effect(
        ctx,
        (dice){.state = seed * 2654435761U, .extreme = extreme, .controlled = true, .posed = true});
}

lofx_effect *random_strip_effect(lofx_context *ctx, uint32_t seed, bool extreme) {
    dice d = {seed * 2654435761U, extreme, true};
    const lofx_param_table *table = lofx_emitter_params();
    lofx_effect *effect = NULL;
    while (!effect) {
        lofx_emitter_desc emitters[2];
        emitters[0] = random_emitter(&d);
        emitters[1] = random_emitter(&d);
        for (const lofx_param *p = table->params; p < table->params + table->count; p++) {
            if (is_for_strips(p)) {
                fill(&d, p->table, (char *)&emitters[1] + p->offset);
            }
        }
        emitters[1].facing = (lofx_facing)(LOFX_FACING_TRAIL + seed % 3);
        emitters[0].capacity = 12;
        emitters[1].capacity = emitters[1].facing == LOFX_FACING_BEAM ? 2 : 300;
        memcpy(emitters[0].name, "leader", sizeof "leader");
        memcpy(emitters[1].trail.follows, "leader", sizeof "leader");
        lofx_effect_desc desc = lofx_effect_defaults();
        desc.emitters = emitters;
        desc.emitter_count = 2;
        effect = lofx_effect_create(ctx, &desc);
    }
    return effect;
}

void random_strip_flight(lofx_world *world, lofx_instance id, uint32_t seed, int frames) {
    dice d = {seed, false, false};
    for (int frame = 0; frame < frames; frame++) {
        lofx_vec3 target;
        fill_numbers(&d, &(lofx_param){.min = -4, .max = 4}, &target, 3);
        if (roll(&d, 3) == 0) {
            lofx_set_target(world, id, target);
        }
        random_flight(world, id, d.state, 1);
    }
}

void random_control(lofx_world *world, lofx_instance id, uint32_t seed) {
    dice d = {seed * 2654435761U, false, true};
    const lofx_param any = {.min = -4, .max = 4};
    lofx_vec3 vectors[2];
    lofx_color color;
    fill_numbers(&d, &any, vectors, 6);
    fill_numbers(&d, &(lofx_param){.max = 1}, &color, 4);
    lofx_world_set_gravity(world, vectors[0]);
    lofx_world_set_gravity_center(world, roll(&d, 2) ? &vectors[1] : NULL);
    lofx_set_recolor(world, id, color);
    lofx_set_value(world, id, "level", number(&d, &any));
    lofx_set_time_scale(world, id, number(&d, &(lofx_param){.max = 2}));
}

void random_flight(lofx_world *world, lofx_instance id, uint32_t seed, int frames) {
    dice d = {seed, false, false};
    const lofx_param small = {.min = -2, .max = 2};
    for (int frame = 0; frame < frames; frame++) {
        float n[4];
        fill_numbers(&d, &small, n, 4);
        switch (roll(&d, 12)) {
        case 0: lofx_move(world, id, (lofx_vec3){n[0], n[1], n[2]}); break;
        case 1: lofx_teleport(world, id, (lofx_vec3){n[0], n[1], n[2]}); break;
        case 2: lofx_turn(world, id, (lofx_quat){n[0], n[1], n[2], n[3]}); break;
        case 3: lofx_set_scale(world, id, 1 + n[0] / 4); break;
        default: break;
        }
        lofx_world_update(world, (float)(1 + roll(&d, 100)) / 1024);
    }
}
