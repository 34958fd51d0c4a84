#include "io/effect_file.h"

#include "io/format.h"

lofx_emitter_desc *lofx_read_emitters(const lofx_reader *reader, const json_t *list) {
    lofx_emitter_desc *emitters =
        lofx_reader_check_array(reader, list, LOFX_MAX_EMITTERS)
            ? lofx_alloc(reader->ctx, json_array_size(list), sizeof *emitters)
            : NULL;
    for (size_t i = 0; emitters && i < json_array_size(list); i++) {
        const lofx_reader item = lofx_reader_item(reader, i);
        emitters[i] = lofx_emitter_defaults();
        if (!lofx_read_object(&item, json_array_get(list, i), lofx_emitter_params(), NULL,
                              &emitters[i])) {
            lofx_free(reader->ctx, emitters);
            return NULL;
        }
    }
    return emitters;
}

static lofx_effect *read_root(const lofx_reader *reader, json_t *root) {
    static const char *const own_keys[] = {"lofx", "emitters", "$schema", NULL};
    const lofx_reader at_list = lofx_reader_member(reader, "emitters");
    const json_t *list = json_object_get(root, "emitters");
    lofx_effect_desc desc = lofx_effect_defaults();
    if (!lofx_read_version(reader, root, LOFX_FORMAT_EFFECT) ||
        !lofx_read_object(reader, root, lofx_effect_params(), own_keys, &desc)) {
        return NULL;
    }
    lofx_emitter_desc *emitters = lofx_read_emitters(&at_list, list);
    desc.emitters = emitters;
    desc.emitter_count = (int)json_array_size(list);
    lofx_effect *effect = emitters ? lofx_effect_create(reader->ctx, &desc) : NULL;
    lofx_free(reader->ctx, emitters);
    return effect;
}

lofx_effect *lofx_read_effect(const lofx_reader *reader, lofx_bytes text) {
    json_t *root = lofx_reader_parse(reader, text);
    lofx_effect *effect = root ? read_root(reader, root) : NULL;
    json_decref(root);
    return effect;
}
