/* Reading and changing a scene's parameters by their keys. */
#include "core/params.h"
#include "scene/particles.h"
#include "scene/scene.h"

#include <math.h>

/* The structs that the first names of a key lead to. */
typedef struct target {
    lofx_member *member; /* NULL for the environment */
    bool in_effect;
    uint64_t emitters;
    const char *rest; /* of the key */
} target;

static bool is_particles(const lofx_member *member) {
    return member && member->kind == lofx_particles_kind();
}

static const lofx_effect_desc *effect_of(const lofx_member *member) {
    return ((const lofx_particles_desc *)lofx_member_get(member))->changed;
}

static const lofx_param_table *table_of(const target *at) {
    return at->emitters    ? lofx_emitter_params()
           : at->in_effect ? lofx_effect_params()
           : at->member    ? at->member->kind->params
                           : lofx_environment_params();
}

/* Of several emitters, the first. */
static const char *struct_of(const lofx_scene *scene, const target *at) {
    if (at->emitters) {
        int first = 0;
        while (!(at->emitters >> first & 1)) {
            first++;
        }
        return (const char *)&effect_of(at->member)->emitters[first];
    }
    return at->in_effect ? (const void *)effect_of(at->member)
           : at->member  ? lofx_member_get(at->member)
                         : &scene->desc.environment;
}

/* Finding what a key names */

/* Copies the key's first name, and gives what follows it. */
static const char *take_name(const char *key, const char *ends, char name[LOFX_NAME_SIZE + 1]) {
    const size_t length = strcspn(key, ends);
    snprintf(name, LOFX_NAME_SIZE + 1, "%.*s",
             length > LOFX_NAME_SIZE ? LOFX_NAME_SIZE : (int)length, key);
    return key + length;
}

/* Reads "[N]", and gives what follows it, or NULL if N is not below `count`. */
static const char *take_index(const char *key, int count, int *index) {
    const char *digit = key + 1;
    for (*index = 0; *digit >= '0' && *digit <= '9' && *index < count; digit++) {
        *index = 10 * *index + (*digit - '0');
    }
    return digit > key + 1 && *digit == ']' && *index < count ? digit + 1 : NULL;
}

static bool begins_in(const lofx_param_table *table, const char *key) {
    char name[LOFX_NAME_SIZE + 1];
    take_name(key, ".[", name);
    return lofx_params_find(table, name) != NULL;
}

static void offer_table(lofx_suggestion *search, const lofx_param_table *table) {
    for (int i = 0; i < table->count; i++) {
        lofx_suggestion_offer(search, table->params[i].name);
    }
}

/* An emitter may be called "glow" or "shape", as a parameter is: what follows tells them apart. */
static bool find_named_emitter(const lofx_effect_desc *effect, target *at) {
    for (int i = 0; i < effect->emitter_count; i++) {
        const char *name = effect->emitters[i].name;
        const size_t length = strlen(name);
        if (length > 0 && strncmp(at->rest, name, length) == 0 && at->rest[length] == '.' &&
            (begins_in(lofx_emitter_params(), at->rest + length + 1) ||
             !(begins_in(lofx_emitter_params(), name) || begins_in(lofx_effect_params(), name)))) {
            at->emitters = (uint64_t)1 << i;
            at->rest += length + 1;
            return true;
        }
    }
    return false;
}

static bool find_numbered_emitter(const lofx_effect_desc *effect, target *at) {
    static const char list[] = "emitters[";
    int index = 0;
    const char *rest = strncmp(at->rest, list, sizeof list - 1) == 0
                           ? take_index(at->rest + sizeof list - 2, effect->emitter_count, &index)
                           : NULL;
    if (rest && *rest == '.') {
        at->emitters = (uint64_t)1 << index;
        at->rest = rest + 1;
    }
    return at->emitters != 0;
}

static lofx_result find_in_particles(lofx_context *ctx, target *at) {
    const lofx_effect_desc *effect = effect_of(at->member);
    if (find_named_emitter(effect, at) || find_numbered_emitter(effect, at) ||
        begins_in(at->member->kind->params, at->rest)) {
        return LOFX_OK;
    }
    at->in_effect = begins_in(lofx_effect_params(), at->rest);
    if (!at->in_effect && begins_in(lofx_emitter_params(), at->rest)) {
        at->emitters = UINT64_MAX >> (64 - effect->emitter_count);
    }
    if (at->in_effect || at->emitters) {
        return LOFX_OK;
    }
    char name[LOFX_NAME_SIZE + 1];
    take_name(at->rest, ".", name);
    lofx_suggestion search = {.typed = name};
    offer_table(&search, lofx_emitter_params());
    offer_table(&search, lofx_effect_params());
    offer_table(&search, at->member->kind->params);
    for (int i = 0; i < effect->emitter_count; i++) {
        if (effect->emitters[i].name[0]) {
            lofx_suggestion_offer(&search, effect->emitters[i].name);
        }
    }
    lofx_fail_unknown(ctx, "parameter or emitter", &search);
    return lofx_fail(ctx, LOFX_ERROR_INVALID, "%s: %s", at->member->name, ctx->message);
}

static lofx_result find_target(const lofx_scene *scene, const char *key, target *at) {
    char name[LOFX_NAME_SIZE + 1];
    const char *dot = take_name(key, ".", name);
    if (*dot != '.') {
        lofx_fail(scene->ctx, LOFX_ERROR_INVALID,
                  "\"%s\": a key is EFFECT.PARAMETER, such as \"scene.wind\"", key);
        return LOFX_ERROR_INVALID;
    }
    *at = (target){.rest = dot + 1};
    if (strcmp(name, "scene") == 0) {
        return LOFX_OK;
    }
    at->member = lofx_scene_require(scene, name);
    if (!at->member) {
        return LOFX_ERROR_INVALID;
    }
    return is_particles(at->member) ? find_in_particles(scene->ctx, at) : LOFX_OK;
}

/* Follows `key` down through groups and lists, and adds up the offset. */
static const lofx_param *find_param(lofx_context *ctx, const lofx_param_table *table,
                                    const char *desc, const char *key, uint32_t *offset) {
    char name[LOFX_NAME_SIZE + 1];
    const char *rest = take_name(key, ".[", name);
    const lofx_param *param = lofx_params_find(table, name);
    if (!param) {
        lofx_suggestion search = {.typed = name};
        offer_table(&search, table);
        lofx_fail_unknown(ctx, "parameter", &search);
        return NULL;
    }
    size_t step = param->offset;
    if (param->type == LOFX_PARAM_LIST && *rest == '[') {
        const int count = *(const int *)(const void *)(desc + param->count_offset);
        int index = 0;
        rest = take_index(rest, count, &index);
        if (!rest) {
            lofx_fail(ctx, LOFX_ERROR_INVALID, "there is no such item: %s has %d", name, count);
            return NULL;
        }
        step += (size_t)index * param->table->size;
    } else if (*rest && (param->type != LOFX_PARAM_GROUP || *rest != '.')) {
        lofx_fail(ctx, LOFX_ERROR_INVALID, "%s has no part \"%s\"", name, rest);
        return NULL;
    }
    *offset += (uint32_t)step;
    return *rest == '.' ? find_param(ctx, param->table, desc + step, rest + 1, offset) : param;
}

/* Changing it */

static lofx_result edit_environment(lofx_scene *scene, const target *at, lofx_edit_function *edit,
                                    void *user) {
    lofx_environment draft;
    memcpy(&draft, &scene->desc.environment, sizeof draft);
    const lofx_result result = edit(user, table_of(at), &draft, at->rest);
    /* NOLINTNEXTLINE(*-suspicious-memory-comparison): one is a copy of the other's bytes */
    const bool is_same = memcmp(&draft, &scene->desc.environment, sizeof draft) == 0;
    return result != LOFX_OK || is_same ? result : lofx_scene_set_environment(scene, &draft);
}

static lofx_result edit_effect(lofx_scene *scene, const target *at, lofx_edit_function *edit,
                               void *user) {
    const lofx_effect_desc *now = effect_of(at->member);
    const lofx_param_table *table = table_of(at);
    lofx_effect_draft *draft = lofx_particles_draft(at->member->effect);
    lofx_result result = at->in_effect ? edit(user, table, &draft->desc, at->rest) : LOFX_OK;
    lofx_effect_desc own = draft->desc;
    own.emitters = now->emitters;
    bool changed = memcmp(&own, now, table->size * at->in_effect) != 0;
    for (int i = 0; result == LOFX_OK && i < now->emitter_count; i++) {
        if (at->emitters >> i & 1) {
            result = edit(user, table, &draft->emitters[i], at->rest);
            changed |= memcmp(&draft->emitters[i], &now->emitters[i], table->size) != 0;
        }
    }
    lofx_particles_desc *desc = lofx_member_draft(at->member);
    desc->changed = &draft->desc;
    return result != LOFX_OK || !changed ? result
                                         : lofx_scene_set_member(scene, at->member, desc, false);
}

static lofx_result edit_target(lofx_scene *scene, const target *at, bool may_remake,
                               lofx_edit_function *edit, void *user) {
    if (!at->member) {
        return edit_environment(scene, at, edit, user);
    }
    if (at->in_effect || at->emitters) {
        return edit_effect(scene, at, edit, user);
    }
    const lofx_param_table *table = table_of(at);
    void *draft = lofx_member_draft(at->member);
    const lofx_result result = edit(user, table, draft, at->rest);
    return result != LOFX_OK || memcmp(draft, lofx_member_get(at->member), table->size) == 0
               ? result
               : lofx_scene_set_member(scene, at->member, draft, may_remake);
}

lofx_result lofx_scene_edit(lofx_scene *scene, const char *key, bool may_remake,
                            lofx_edit_function *edit, void *user) {
    target at;
    const lofx_result result = find_target(scene, key, &at);
    return result == LOFX_OK ? edit_target(scene, &at, may_remake, edit, user) : result;
}

/* Numbers */

/* How many a parameter takes, at least and at most. A curve or a gradient begins with them. */
typedef struct arity {
    int least, most;
} arity;

static arity arity_of(lofx_param_type type) {
    switch (type) {
    case LOFX_PARAM_BOOL:
    case LOFX_PARAM_INT:
    case LOFX_PARAM_ENUM:
    case LOFX_PARAM_FLOAT: return (arity){1, 1};
    case LOFX_PARAM_RANGE:
    case LOFX_PARAM_CURVE: return (arity){1, 2};
    case LOFX_PARAM_VEC3: return (arity){3, 3};
    case LOFX_PARAM_RECT: return (arity){4, 4};
    case LOFX_PARAM_COLOR:
    case LOFX_PARAM_GRADIENT: return (arity){3, 4};
    default: return (arity){0, 0};
    }
}

static bool is_whole(lofx_param_type type) {
    return type == LOFX_PARAM_BOOL || type == LOFX_PARAM_INT || type == LOFX_PARAM_ENUM;
}

lofx_result lofx_scene_find_param(lofx_scene *scene, const char *key, lofx_scene_param *param) {
    lofx_context *ctx = scene->ctx;
    *param = (lofx_scene_param){0};
    target at;
    if (find_target(scene, key, &at) != LOFX_OK) {
        return LOFX_ERROR_INVALID;
    }
    uint32_t offset = 0;
    const lofx_param *found =
        find_param(ctx, table_of(&at), struct_of(scene, &at), at.rest, &offset);
    if (!found || arity_of(found->type).most == 0) {
        lofx_fail(ctx, LOFX_ERROR_INVALID, "%s: %s", key,
                  found ? "it is not made of numbers; set it from text" : ctx->message);
        return LOFX_ERROR_INVALID;
    }
    *param = (lofx_scene_param){.param = found,
                                .effect = at.member ? at.member->id : scene->id,
                                .emitter_layout = at.member && at.emitters
                                                      ? lofx_particles_get_layout(at.member->effect)
                                                      : 0,
                                .emitters = at.emitters,
                                .offset = offset,
                                .in_effect = at.in_effect};
    return LOFX_OK;
}

static lofx_result revive(const lofx_scene *scene, const lofx_scene_param *param, target *at) {
    *at = (target){.in_effect = param->in_effect, .emitters = param->emitters, .rest = ""};
    for (int i = 0; i < scene->count; i++) {
        at->member = scene->members[i]->id == param->effect ? scene->members[i] : at->member;
    }
    const bool exists = at->member
                            ? !at->emitters || param->emitter_layout ==
                                                   lofx_particles_get_layout(at->member->effect)
                            : param->effect == scene->id;
    if (!param->param) {
        lofx_fail(scene->ctx, LOFX_ERROR_INVALID, "the parameter has not been found");
        return LOFX_ERROR_INVALID;
    }
    return exists ? LOFX_OK
                  : lofx_fail(scene->ctx, LOFX_ERROR_INVALID,
                              "%s: its effect has gone or changed since it was looked up",
                              param->param->name);
}

typedef struct assignment {
    const lofx_scene_param *param;
    float numbers[8];
} assignment;

static lofx_result assign(void *user, const lofx_param_table *table, void *desc, const char *key) {
    (void)table, (void)key;
    const assignment *job = user;
    const lofx_param_type type = job->param->param->type;
    void *value = (char *)desc + job->param->offset;
    if (type == LOFX_PARAM_BOOL) {
        *(bool *)value = job->numbers[0] != 0;
    } else if (is_whole(type)) {
        *(int *)value = (int)job->numbers[0];
    } else {
        const int count = type == LOFX_PARAM_GRADIENT ? 8 : arity_of(type).most;
        memcpy(value, job->numbers, (size_t)count * sizeof(float));
    }
    return LOFX_OK;
}

static lofx_result check_numbers(lofx_context *ctx, const target *at, const lofx_param *param,
                                 const float *values, int count) {
    const char *owner = at->member ? at->member->name : "scene";
    const arity takes = arity_of(param->type);
    if (count < takes.least || count > takes.most) {
        return takes.least == takes.most
                   ? lofx_fail(ctx, LOFX_ERROR_INVALID, "%s.%s: it takes %d number%s, not %d",
                               owner, param->name, takes.most, takes.most == 1 ? "" : "s", count)
                   : lofx_fail(ctx, LOFX_ERROR_INVALID, "%s.%s: it takes %d or %d numbers, not %d",
                               owner, param->name, takes.least, takes.most, count);
    }
    const float first = values[0];
    if (param->type == LOFX_PARAM_BOOL && first != 0 && first != 1) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID, "%s.%s: it must be 0 or 1", owner, param->name);
    }
    if (is_whole(param->type) && !(fabsf(first) < 0x1p31f && first == floorf(first))) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID, "%s.%s: it must be a whole number", owner,
                         param->name);
    }
    return LOFX_OK;
}

lofx_result lofx_scene_set_param(lofx_scene *scene, lofx_scene_param param, const float *values,
                                 int count) {
    target at;
    if (revive(scene, &param, &at) != LOFX_OK ||
        check_numbers(scene->ctx, &at, param.param, values, count) != LOFX_OK) {
        return LOFX_ERROR_INVALID;
    }
    /* One number is both ends of a range, a colour is opaque, and a gradient has it at both ends.
     */
    assignment job = {&param, {values[0], values[0], 0, 1}};
    memcpy(job.numbers, values, (size_t)count * sizeof(float));
    memcpy(job.numbers + 4, job.numbers, 4 * sizeof(float));
    return edit_target(scene, &at, false, assign, &job);
}

int lofx_scene_get_param(lofx_scene *scene, lofx_scene_param param, float values[4]) {
    target at;
    if (revive(scene, &param, &at) != LOFX_OK) {
        return 0;
    }
    const lofx_param_type type = param.param->type;
    const void *value = struct_of(scene, &at) + param.offset;
    if (is_whole(type)) {
        values[0] = (float)(type == LOFX_PARAM_BOOL ? *(const bool *)value : *(const int *)value);
    } else {
        memcpy(values, value, (size_t)arity_of(type).most * sizeof(float));
    }
    return arity_of(type).most;
}

lofx_result lofx_scene_set_floats(lofx_scene *scene, const char *key, const float *values,
                                  int count) {
    lofx_scene_param param;
    const lofx_result result = lofx_scene_find_param(scene, key, &param);
    return result == LOFX_OK ? lofx_scene_set_param(scene, param, values, count) : result;
}

lofx_result lofx_scene_set_float(lofx_scene *scene, const char *key, float value) {
    return lofx_scene_set_floats(scene, key, &value, 1);
}

int lofx_scene_get_floats(lofx_scene *scene, const char *key, float values[4]) {
    lofx_scene_param param;
    return lofx_scene_find_param(scene, key, &param) == LOFX_OK
               ? lofx_scene_get_param(scene, param, values)
               : 0;
}

/* Resources */

typedef struct attachment {
    lofx_context *ctx;
    const char *key; /* the whole of it */
    lofx_param_type type;
    const char *noun;
    void *resource;
} attachment;

static lofx_result attach(void *user, const lofx_param_table *table, void *desc, const char *key) {
    const attachment *job = user;
    uint32_t offset = 0;
    const lofx_param *found = find_param(job->ctx, table, desc, key, &offset);
    if (!found) {
        return lofx_fail(job->ctx, LOFX_ERROR_INVALID, "%s: %s", job->key, job->ctx->message);
    }
    if (found->type != job->type) {
        return lofx_fail(job->ctx, LOFX_ERROR_INVALID, "%s: it is not a %s", job->key, job->noun);
    }
    memcpy((char *)desc + offset, &job->resource, sizeof job->resource);
    return LOFX_OK;
}

lofx_result lofx_scene_set_texture(lofx_scene *scene, const char *key, lofx_texture *texture) {
    attachment job = {scene->ctx, key, LOFX_PARAM_TEXTURE, "texture", texture};
    return lofx_scene_edit(scene, key, false, attach, &job);
}

lofx_result lofx_scene_set_model(lofx_scene *scene, const char *key, lofx_model *model) {
    attachment job = {scene->ctx, key, LOFX_PARAM_MODEL, "model", model};
    return lofx_scene_edit(scene, key, false, attach, &job);
}
