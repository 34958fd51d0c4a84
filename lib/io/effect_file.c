#include "io/effect_file.h"

/* Comes first, because a newer file's unknown keys are not the user's mistake. */
static bool check_version(const lofx_reader *reader, const json_t *root) {
    json_t *json = json_object_get(root, "lofx");
    if (!json) {
        return lofx_reader_refuse(reader, "not a lofx effect: it needs an object with \"lofx\": %d",
                                  LOFX_FILE_VERSION);
    }
    const lofx_reader member = lofx_reader_member(reader, "lofx");
    const lofx_param whole_number = {.type = LOFX_PARAM_INT};
    int version = 0;
    if (!lofx_read_param(&member, json, &whole_number, &version)) {
        return false;
    }
    if (version > LOFX_FILE_VERSION) {
        return lofx_reader_refuse(&member,
                                  "format version %d needs a newer lofx; this one reads %d",
                                  version, LOFX_FILE_VERSION);
    }
    return version >= 1 || lofx_reader_refuse(&member, "there is no format version %d", version);
}

static bool read_emitters(const lofx_reader *reader, const json_t *list,
                          lofx_emitter_desc *emitters) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const lofx_reader item = lofx_reader_item(reader, i);
        emitters[i] = lofx_emitter_defaults();
        if (!lofx_read_object(&item, json_array_get(list, i), lofx_emitter_params(), NULL,
                              &emitters[i])) {
            return false;
        }
    }
    return true;
}

static lofx_effect *read_root(const lofx_reader *reader, json_t *root) {
    static const char *const own_keys[] = {"lofx", "emitters", "$schema", NULL};
    const lofx_reader at_list = lofx_reader_member(reader, "emitters");
    const json_t *list = json_object_get(root, "emitters");
    lofx_effect_desc desc = lofx_effect_defaults();
    if (!check_version(reader, root) ||
        !lofx_read_object(reader, root, lofx_effect_params(), own_keys, &desc) ||
        !lofx_reader_check_array(&at_list, list, LOFX_MAX_EMITTERS)) {
        return NULL;
    }
    lofx_emitter_desc *emitters = lofx_alloc(reader->ctx, json_array_size(list), sizeof *emitters);
    desc.emitters = emitters;
    desc.emitter_count = (int)json_array_size(list);
    lofx_effect *effect = emitters && read_emitters(&at_list, list, emitters)
                              ? lofx_effect_create(reader->ctx, &desc)
                              : NULL;
    lofx_free(reader->ctx, emitters);
    return effect;
}

lofx_effect *lofx_read_effect(const lofx_reader *reader, lofx_bytes text) {
    json_t *root = lofx_reader_parse(reader, text);
    lofx_effect *effect = root ? read_root(reader, root) : NULL;
    json_decref(root);
    return effect;
}
