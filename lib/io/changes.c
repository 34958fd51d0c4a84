#include "io/changes.h"

#include "io/effect_file.h"
#include "io/key.h"
#include "io/writer.h"

#include <stdlib.h>
#include <string.h>

#define EMITTERS "emitters"

enum { KEY_SIZE = 2 * LOFX_NAME_SIZE };

/* One member of the object. */
typedef struct change {
    const char *key;
    size_t skipped;    /* the length of the part that names an emitter, with its dot; or 0 */
    uint64_t emitters; /* a bit for each that it reaches; none for the effect's own parameters */
    json_t *value;
} change;

static const lofx_param *find_head(const lofx_param_table *table, const char *key) {
    char name[LOFX_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(key, ".["), key);
    return lofx_params_find(table, name);
}

/* A key may begin with "emitters[N]." or with a name, which several emitters can share. It reaches
   none if it names neither an emitter nor a parameter of one. */
static change resolve(const lofx_effect_desc *desc, const char *key) {
    change found = {.key = key};
    size_t index = 0;
    const char *rest = strncmp(key, EMITTERS, strlen(EMITTERS)) == 0
                           ? lofx_key_skip_index(key + strlen(EMITTERS), &index)
                           : NULL;
    if (rest) {
        found.skipped = (size_t)(rest - key);
        found.emitters = index < (size_t)desc->emitter_count ? UINT64_C(1) << index : 0;
        return found;
    }
    const size_t length = strcspn(key, ".");
    for (int i = 0; length > 0 && key[length] && i < desc->emitter_count; i++) {
        const char *name = desc->emitters[i].name;
        if (strlen(name) == length && strncmp(name, key, length) == 0) {
            found.skipped = length + 1;
            found.emitters |= UINT64_C(1) << i;
        }
    }
    /* An emitter called "shape" does not hide "shape.radius". */
    if (find_head(lofx_emitter_params(), key) &&
        !(found.emitters && find_head(lofx_emitter_params(), key + found.skipped))) {
        return (change){.key = key, .emitters = UINT64_MAX};
    }
    return found;
}

/* Reading */

/* The order of an object's members means nothing, so the narrower key goes last, and wins. */
static int compare_changes(const void *first, const void *second) {
    const change *a = first;
    const change *b = second;
    const int by_reach = (a->skipped > 0) - (b->skipped > 0);
    const int by_member = strcmp(a->key + a->skipped, b->key + b->skipped);
    if (by_reach || by_member) {
        return by_reach ? by_reach : by_member;
    }
    return strcmp(a->key, b->key);
}

static bool refuse_unknown(const lofx_reader *reader, const lofx_effect_desc *desc,
                           const change *c) {
    if (c->skipped) {
        return lofx_reader_refuse(reader, "no %.*s in an effect with %d", (int)c->skipped - 1,
                                  c->key, desc->emitter_count);
    }
    const lofx_param_table *own = lofx_effect_params();
    char head[LOFX_NAME_SIZE];
    snprintf(head, sizeof head, "%.*s", (int)strcspn(c->key, ".["), c->key);
    const char *others[LOFX_MAX_EMITTERS + 3] = {own->params->name, EMITTERS};
    for (int i = 1; i < own->count; i++) {
        if (lofx_name_distance(head, own->params[i].name) < lofx_name_distance(head, others[0])) {
            others[0] = own->params[i].name;
        }
    }
    for (int i = 0, count = 2; i < desc->emitter_count; i++) {
        if (*desc->emitters[i].name) {
            others[count++] = desc->emitters[i].name;
        }
    }
    return lofx_reader_unknown(reader, "key or emitter", head, lofx_emitter_params(), others);
}

static bool apply_change(const lofx_reader *reader, const change *c, lofx_effect_desc *desc) {
    if (!c->emitters) {
        return !c->skipped && find_head(lofx_effect_params(), c->key)
                   ? lofx_key_set(reader, lofx_effect_params(), desc, c->key, c->value)
                   : refuse_unknown(reader, desc, c);
    }
    char name[KEY_SIZE];
    snprintf(name, sizeof name, "%.*s", c->skipped ? (int)c->skipped - 1 : 0, c->key);
    const lofx_reader place = c->skipped ? lofx_reader_member(reader, name) : *reader;
    lofx_emitter_desc *emitters = (lofx_emitter_desc *)desc->emitters;
    bool ok = true;
    for (int i = 0; ok && i < desc->emitter_count; i++) {
        ok = !(c->emitters >> i & 1) || lofx_key_set(&place, lofx_emitter_params(), &emitters[i],
                                                     c->key + c->skipped, c->value);
    }
    return ok;
}

/* Every key is resolved before any is applied, because one may rename an emitter. */
static bool apply_changes(const lofx_reader *reader, json_t *set, lofx_effect_desc *desc) {
    change *changes = lofx_alloc(reader->ctx, json_object_size(set), sizeof *changes);
    if (!changes) {
        return false;
    }
    size_t count = 0;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(set, key, value) {
        if (strcmp(key, EMITTERS) != 0) {
            changes[count] = resolve(desc, key);
            changes[count++].value = value;
        }
    }
    qsort(changes, count, sizeof *changes, compare_changes);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = apply_change(reader, &changes[i], desc);
    }
    lofx_free(reader->ctx, changes);
    return ok;
}

static lofx_emitter_desc *copy_emitters(lofx_context *ctx, const lofx_effect_desc *desc) {
    const size_t count = (size_t)desc->emitter_count;
    lofx_emitter_desc *copy = lofx_alloc(ctx, count, sizeof *copy);
    return copy ? memcpy(copy, desc->emitters, count * sizeof *copy) : NULL;
}

bool lofx_read_effect_changes(const lofx_reader *reader, json_t *set,
                              const lofx_effect_desc *original, lofx_effect_desc *changed) {
    const lofx_reader at_list = lofx_reader_member(reader, EMITTERS);
    const json_t *list = json_object_get(set, EMITTERS);
    *changed = *original;
    changed->emitters =
        list ? lofx_read_emitters(&at_list, list) : copy_emitters(reader->ctx, original);
    changed->emitter_count = list ? (int)json_array_size(list) : original->emitter_count;
    return changed->emitters && apply_changes(reader, set, changed);
}

/* Writing */

/* By the emitter's name if that leads to it alone, or else by its place. */
static void make_key(char key[KEY_SIZE], const lofx_effect_desc *original, int index,
                     const lofx_param *param) {
    snprintf(key, KEY_SIZE, "%s.%s", original->emitters[index].name, param->name);
    const change found = resolve(original, key);
    if (found.emitters != UINT64_C(1) << index || strcmp(key + found.skipped, param->name) != 0) {
        snprintf(key, KEY_SIZE, EMITTERS "[%d].%s", index, param->name);
    }
}

/* What each emitter that has changed this parameter now holds, under a key of its own. */
static json_t *write_each(const lofx_reader *place, const char *path, const lofx_param *param,
                          const lofx_effect_desc *original, const lofx_effect_desc *changed) {
    json_t *each = json_object();
    for (int i = 0; each && i < original->emitter_count; i++) {
        const void *before = &original->emitters[i];
        const void *now = &changed->emitters[i];
        if (!lofx_same_param(param, now, before)) {
            char key[KEY_SIZE];
            make_key(key, original, i, param);
            const lofx_reader member = lofx_reader_member(place, key);
            each =
                lofx_with_member(each, key, lofx_write_change(&member, path, param, now, before));
        }
    }
    return each;
}

/* The value that all of `count` members hold, if they agree. */
static json_t *shared_value(json_t *each, int count) {
    json_t *first = json_object_iter_value(json_object_iter(each));
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(each, key, value) { count -= json_equal(value, first); }
    return count == 0 ? first : NULL;
}

json_t *lofx_write_effect_changes(const lofx_reader *place, const char *path,
                                  const lofx_effect_desc *original,
                                  const lofx_effect_desc *changed) {
    const lofx_param_table *table = lofx_emitter_params();
    json_t *set = lofx_write_changes(place, path, lofx_effect_params(), changed, original);
    if (set && changed->emitter_count != original->emitter_count) {
        const lofx_reader at_list = lofx_reader_member(place, EMITTERS);
        return lofx_with_member(
            set, EMITTERS,
            lofx_write_array(&at_list, path, table, changed->emitters, changed->emitter_count));
    }
    for (int i = 0; set && i < table->count; i++) {
        json_t *each = write_each(place, path, &table->params[i], original, changed);
        json_t *shared = shared_value(each, original->emitter_count);
        if (shared ? json_object_set(set, table->params[i].name, shared)
                   : json_object_update(set, each)) {
            json_decref(set);
            set = NULL;
        }
        json_decref(each);
    }
    return set;
}
