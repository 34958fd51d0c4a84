#include "edit/bundle.h"

#include "edit/files.h"
#include "edit/paths.h"
#include "edit/values.h"
#include "output.h"
#include "picture.h"
#include "presets.h"
#include "report.h"

#include <stdlib.h>
#include <string.h>

#define AT_ROOT "/lofx-bundle"

typedef struct packing {
    lofx_context *ctx;
    const char *stash;
    effect_set seen;
} packing;

static char *new_text(void) {
    char *text = malloc(LOFX_MAX_EFFECT_BYTES);
    if (!text) {
        report("out of memory for the text of an effect");
    }
    return text;
}

static char *effect_text(lofx_context *ctx, const lofx_effect_desc *desc, const char *path) {
    char *text = new_text();
    if (text && lofx_effect_to_text(ctx, desc, path, text, LOFX_MAX_EFFECT_BYTES) == 0) {
        free(text);
        return NULL;
    }
    return text;
}

/* A file lies in the stash under its own path, less any start that would lead out of there. */
static bool make_room(path_text place, const char *stash, const char *path) {
    while (*path == '/' || strncmp(path, "../", 3) == 0) {
        path = strchr(path, '/') + 1;
    }
    path_text folder;
    path_join(place, stash, path);
    path_folder(folder, place);
    const bool made = *stash && *place && path_make_folder(folder);
    if (!made) {
        report("there is no folder in which to keep %s", path);
    }
    return made;
}

static bool stash_file(void *user, lofx_param_type type, void *field) {
    packing *job = user;
    const char *path = value_file(type, field);
    const lofx_effect *effect = type == LOFX_PARAM_EFFECT ? *(lofx_effect **)field : NULL;
    path_text place;
    if (file_stamp(path) || builtin_find(path, &(lofx_bytes){0})) {
        return true;
    }
    if (type == LOFX_PARAM_TEXTURE) {
        return make_room(place, job->stash, path) &&
               picture_save_texture(*(lofx_texture **)field, place);
    }
    if (!effect || !effect_set_add(&job->seen, effect)) {
        return true;
    }
    char *text = effect_text(job->ctx, lofx_effect_get_desc(effect), path);
    const bool kept = text && make_room(place, job->stash, path) &&
                      output_write(place, text, strlen(text)) &&
                      effect_visit_files(lofx_effect_get_desc(effect), stash_file, job);
    free(text);
    return kept;
}

char *bundle_effect(lofx_context *ctx, const lofx_effect_desc *desc, const char *stash) {
    packing job = {.ctx = ctx, .stash = stash};
    return effect_visit_files(desc, stash_file, &job) ? effect_text(ctx, desc, AT_ROOT) : NULL;
}

/* A scene's text must name a file for particles, so imported ones become changes to a blank. */
static void give_base(lofx_context *ctx, lofx_particles_desc *particles) {
    static const char blank[] = "{\"lofx\": 1, \"emitters\": [{}]}";
    if (!*value_file(LOFX_PARAM_EFFECT, &particles->effect)) {
        lofx_effect_destroy(particles->effect);
        particles->effect = lofx_effect_load_memory(ctx, "<imported>/blank.json",
                                                    (lofx_bytes){blank, sizeof blank - 1}, NULL);
    }
}

char *bundle_plan(lofx_context *ctx, plan *whole, const char *stash) {
    if (whole->lone) {
        return bundle_effect(ctx, whole->effects[0].particles, stash);
    }
    packing job = {.ctx = ctx, .stash = stash};
    for (const plan_effect *each = whole->effects; each < whole->effects + whole->count; each++) {
        if (each->particles) {
            give_base(ctx, each->desc);
        }
        if (!values_visit_files(each->kind->params, each->desc, stash_file, &job) ||
            (each->particles && !effect_visit_files(each->particles, stash_file, &job))) {
            return NULL;
        }
    }
    lofx_scene *scene = plan_create_scene(ctx, whole);
    char *text = scene ? new_text() : NULL;
    if (text && lofx_scene_to_text(scene, AT_ROOT, text, LOFX_MAX_EFFECT_BYTES) == 0) {
        free(text);
        text = NULL;
    }
    lofx_scene_destroy(scene);
    return text;
}

/* A path that was relative has gained its writer's working folder, so each ending is tried. */
static bool open_named(void *user, const char *path, lofx_bytes *bytes) {
    const char *stash = user;
    if (builtin_find(path, bytes)) {
        void *copy = malloc(bytes->size);
        bytes->data = copy ? memcpy(copy, bytes->data, bytes->size) : NULL;
        return copy != NULL;
    }
    bytes->data = path_read(path, LOFX_MAX_IMAGE_BYTES, &bytes->size);
    for (const char *slash = strchr(path, '/'); *stash && slash && !bytes->data;
         slash = strchr(slash + 1, '/')) {
        path_text place;
        path_join(place, stash, slash + 1);
        bytes->data = path_read(place, LOFX_MAX_IMAGE_BYTES, &bytes->size);
    }
    return bytes->data != NULL;
}

static void close_named(void *user, lofx_bytes bytes) {
    (void)user;
    free((void *)bytes.data);
}

plan *bundle_load(lofx_context *ctx, const char *name, const char *text, const char *stash) {
    const lofx_file_source source = {open_named, close_named, (void *)stash};
    const lofx_bytes bytes = {text, strlen(text)};
    path_text path;
    path_join(path, "/", path_name(name));
    return lofx_file_is_scene_memory(bytes)
               ? plan_from_scene(lofx_scene_load_memory(ctx, path, bytes, &source))
               : plan_from_effect(lofx_effect_load_memory(ctx, path, bytes, &source), path);
}
