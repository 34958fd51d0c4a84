/* Sets and gets one parameter of a running scene as text. */
#include "io/key.h"
#include "io/layout.h"
#include "io/load.h"
#include "io/writer.h"

#include <string.h>

typedef struct request {
    lofx_reader reader;
    const char *key;  /* the whole of it */
    const char *text; /* to set */
    json_t *value;    /* that was got */
} request;

/* The place of the struct that the scene has found. `rest` is what it left of the key. */
static lofx_reader place_before(const request *r, const char *rest) {
    lofx_reader place = r->reader;
    const int length = (int)(strlen(r->key) - strlen(rest)) - 1;
    snprintf(place.key, sizeof place.key, "%.*s", length, r->key);
    return place;
}

static lofx_result set_one(void *user, const lofx_param_table *table, void *desc, const char *key) {
    const request *r = user;
    const lofx_reader place = place_before(r, key);
    return lofx_key_set_text(&place, table, desc, key, r->text) ? LOFX_OK : place.ctx->result;
}

static lofx_result set(lofx_scene *scene, const char *key, const char *text, lofx_loader loader,
                       bool may_remake) {
    loader.ctx = lofx_scene_get_context(scene);
    request r = {.reader = lofx_load_begin(&loader), .key = key, .text = text};
    return lofx_load_end(&loader, NULL,
                         lofx_scene_edit(scene, key, may_remake, set_one, &r) == LOFX_OK);
}

lofx_result lofx_scene_set(lofx_scene *scene, const char *key, const char *text) {
    return set(scene, key, text, (lofx_loader){.from_disk = true}, false);
}

lofx_result lofx_scene_remake(lofx_scene *scene, const char *key, const char *text) {
    return set(scene, key, text, (lofx_loader){.from_disk = true}, true);
}

lofx_result lofx_scene_set_from(lofx_scene *scene, const char *key, const char *text,
                                const lofx_file_source *source, bool may_remake) {
    return set(scene, key, text, (lofx_loader){.source = source}, may_remake);
}

/* A group is written whole, so that setting the text later brings all of it back. */
static lofx_result get_first(void *user, const lofx_param_table *table, void *desc,
                             const char *key) {
    request *r = user;
    const lofx_reader place = place_before(r, key);
    lofx_key_target target;
    if (!r->value && lofx_key_find(&place, table, desc, key, &target)) {
        lofx_fail(place.ctx, LOFX_ERROR_MEMORY, "out of memory"); /* as in lofx_write_version() */
        r->value = lofx_write_change(&target.reader, NULL, target.param,
                                     (char *)desc + target.owner, NULL);
    }
    return r->value ? LOFX_OK : place.ctx->result;
}

size_t lofx_scene_get(lofx_scene *scene, const char *key, char *text, size_t size) {
    lofx_context *ctx = lofx_scene_get_context(scene);
    const lofx_message_scope scope = lofx_message_begin(ctx);
    request r = {.reader = {.ctx = ctx}, .key = key};
    const size_t length = lofx_scene_edit(scene, key, false, get_first, &r) == LOFX_OK
                              ? lofx_lay_out_line(ctx, r.value, text, size)
                              : 0;
    json_decref(r.value);
    lofx_message_end(ctx, &scope, length > 0);
    return length;
}
