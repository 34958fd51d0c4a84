/* Validation of a struct against its parameter table. */
#include "core/params.h"

#include <stdio.h>
#include <string.h>

enum { PATH_SIZE = 256, CAUSE_SIZE = 160 };

/* One step of a key path. Chains check their effects every frame, so only a refusal spells it. */
typedef struct checker {
    lofx_context *ctx;
    const struct checker *owner;
    const char *name; /* NULL for an item of a list */
    int item;
    const lofx_param *param;
} checker;

static bool check_table(const checker *owner, const lofx_param_table *table, const char *desc);

static void write_path(const checker *c, char path[PATH_SIZE]) {
    if (c->owner) {
        write_path(c->owner, path);
    }
    const size_t used = strlen(path);
    if (c->name) {
        snprintf(path + used, PATH_SIZE - used, "%s%s", used ? "." : "", c->name);
    } else {
        snprintf(path + used, PATH_SIZE - used, "[%d]", c->item);
    }
}

static bool refuse(const checker *c, const char *cause) {
    char path[PATH_SIZE] = "";
    write_path(c, path);
    lofx_fail(c->ctx, LOFX_ERROR_INVALID, "%s: %s", path, cause);
    return false;
}

/* Messages quote numbers as a file writes them, whatever the game's locale. */
static const char *number_text(char text[32], double number) {
    snprintf(text, 32, "%.7g", number);
    char *comma = strchr(text, ',');
    if (comma) {
        *comma = '.';
    }
    return text;
}

static bool check_between(const checker *c, double number, float low, float high) {
    if (number >= (double)low && number <= (double)high) {
        return true;
    }
    char texts[3][32];
    char cause[CAUSE_SIZE];
    snprintf(cause, sizeof cause, "%s is out of range; it must be from %s to %s",
             number_text(texts[0], number), number_text(texts[1], (double)low),
             number_text(texts[2], (double)high));
    return refuse(c, cause);
}

static bool check_floats(const checker *c, const void *value, size_t bytes) {
    for (size_t at = 0; at < bytes; at += sizeof(float)) {
        float number;
        memcpy(&number, (const char *)value + at, sizeof number);
        if (!check_between(c, (double)number, c->param->min, c->param->max)) {
            return false;
        }
    }
    return true;
}

static bool check_range(const checker *c, const lofx_range *range) {
    return check_floats(c, range, sizeof *range) &&
           (range->min <= range->max || refuse(c, "in [min, max], min is above max"));
}

static bool check_key_count(const checker *c, int count) {
    if (count >= 0 && count <= LOFX_MAX_KEYS) {
        return true;
    }
    char cause[CAUSE_SIZE];
    snprintf(cause, sizeof cause, "%d keys; the limit is %d", count, LOFX_MAX_KEYS);
    return refuse(c, cause);
}

static bool check_key_time(const checker *c, float time, float previous) {
    return (time >= previous && time <= 1) ||
           refuse(c, "the keys' times must be in order, from 0 to 1");
}

static bool check_curve(const checker *c, const lofx_curve *curve) {
    bool ok = check_range(c, &curve->value) && check_key_count(c, curve->key_count);
    const bool blends = curve->from.min != 0 || curve->from.max != 0;
    ok = ok && (!blends || check_range(c, &curve->from));
    for (int i = 0; ok && i < curve->key_count; i++) {
        const lofx_curve_key *key = &curve->keys[i];
        ok = check_key_time(c, key->time, i ? key[-1].time : 0) && check_range(c, &key->value) &&
             (!blends || (key->value.min >= 0 && key->value.max <= 1) ||
              refuse(c, "beside \"from\", the keys' values must be from 0 to 1"));
    }
    return ok;
}

static bool check_gradient(const checker *c, const lofx_gradient *gradient) {
    bool ok = check_floats(c, &gradient->value, sizeof gradient->value) &&
              check_key_count(c, gradient->key_count);
    for (int i = 0; ok && i < gradient->key_count; i++) {
        const lofx_gradient_key *key = &gradient->keys[i];
        ok = check_key_time(c, key->time, i ? key[-1].time : 0) &&
             check_floats(c, &key->value, sizeof key->value);
    }
    return ok;
}

static bool check_choice(const checker *c, int choice) {
    int count = 0;
    while (c->param->choices[count]) {
        count++;
    }
    return check_between(c, choice, 0, (float)(count - 1));
}

static bool check_list(const checker *c, const char *items, int count) {
    const lofx_param_table *table = c->param->table;
    bool ok = check_between(c, count, 0, c->param->max);
    for (int i = 0; ok && i < count; i++) {
        const checker item = {.ctx = c->ctx, .owner = c, .item = i};
        ok = check_table(&item, table, items + (size_t)i * table->size);
    }
    return ok;
}

static bool check_param(const checker *c, const char *desc) {
    const lofx_param *param = c->param;
    const void *value = desc + param->offset;
    const void *count = desc + param->count_offset;
    switch (param->type) {
    case LOFX_PARAM_INT: return check_between(c, *(const int *)value, param->min, param->max);
    case LOFX_PARAM_ENUM: return check_choice(c, *(const int *)value);
    case LOFX_PARAM_FLOAT: return check_floats(c, value, sizeof(float));
    case LOFX_PARAM_RANGE: return check_range(c, value);
    case LOFX_PARAM_VEC3: return check_floats(c, value, sizeof(lofx_vec3));
    case LOFX_PARAM_RECT:
    case LOFX_PARAM_COLOR: return check_floats(c, value, 4 * sizeof(float));
    case LOFX_PARAM_CURVE: return check_curve(c, value);
    case LOFX_PARAM_GRADIENT: return check_gradient(c, value);
    case LOFX_PARAM_NAME: return memchr(value, 0, LOFX_NAME_SIZE) || refuse(c, "it is too long");
    case LOFX_PARAM_GROUP: return check_table(c, param->table, value);
    case LOFX_PARAM_LIST: return check_list(c, value, *(const int *)count);
    default: return true;
    }
}

static bool check_table(const checker *owner, const lofx_param_table *table, const char *desc) {
    bool ok = true;
    for (const lofx_param *param = table->params; ok && param < table->params + table->count;
         param++) {
        const checker c = {.ctx = owner->ctx, .owner = owner, .name = param->name, .param = param};
        ok = check_param(&c, desc);
    }
    return ok;
}

lofx_result lofx_params_check(lofx_context *ctx, const lofx_param_table *table, const void *desc,
                              const char *prefix) {
    const checker root = {.ctx = ctx, .name = prefix ? prefix : ""};
    return check_table(&root, table, desc) ? LOFX_OK : LOFX_ERROR_INVALID;
}

lofx_result lofx_params_check_change(lofx_context *ctx, const lofx_param_table *table,
                                     const void *old, const void *desc, const char *prefix) {
    const checker root = {.ctx = ctx, .name = prefix ? prefix : ""};
    if (!check_table(&root, table, desc)) {
        return LOFX_ERROR_INVALID;
    }
    const lofx_param *resized = lofx_params_find_resized(table, old, desc);
    if (resized) {
        refuse(&(checker){.ctx = ctx, .owner = &root, .name = resized->name},
               "it is fixed at creation, so it cannot change while the effect runs");
    }
    return resized ? LOFX_ERROR_INVALID : LOFX_OK;
}
