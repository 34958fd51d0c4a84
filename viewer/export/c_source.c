#include "export/c_source.h"

#include "export/c_values.h"
#include "report.h"

#include <inttypes.h>

/* Effects, or textures, in the order in which they must be made. */
typedef struct part_list {
    const void *parts[C_SOURCE_MAX_PARTS];
    int count;
} part_list;

typedef struct inventory {
    part_list textures, effects;
    bool overflowed;
} inventory;

static int find_part(const part_list *list, const void *part) {
    for (int i = 0; i < list->count; i++) {
        if (list->parts[i] == part) {
            return i;
        }
    }
    return -1;
}

static int index_of(const void *user, const void *part) {
    const inventory *all = user;
    const int index = find_part(&all->textures, part);
    return index >= 0 ? index : find_part(&all->effects, part);
}

static bool is_new(const inventory *all, const void *part) {
    return part && !all->overflowed && index_of(all, part) < 0;
}

static void add_part(inventory *all, part_list *list, const void *part) {
    if (!is_new(all, part)) {
        return;
    }
    all->overflowed = list->count == C_SOURCE_MAX_PARTS;
    if (!all->overflowed) {
        list->parts[list->count++] = part;
    }
}

static void add_effect(inventory *all, const lofx_effect *effect) {
    if (!is_new(all, effect)) {
        return;
    }
    const lofx_effect_desc *desc = lofx_effect_get_desc(effect);
    for (const lofx_emitter_desc *e = desc->emitters; e < desc->emitters + desc->emitter_count;
         e++) {
        add_part(all, &all->textures, e->texture);
        add_effect(all, e->on_birth.effect);
        add_effect(all, e->on_hit.effect);
        add_effect(all, e->on_death.effect);
    }
    add_part(all, &all->effects, effect);
}

static size_t pixel_bytes(const lofx_texture_info *info) {
    return (size_t)info->width * (size_t)info->height * 4;
}

static bool check_limits(const inventory *all) {
    size_t bytes = 0;
    for (int i = 0; i < all->textures.count; i++) {
        bytes += pixel_bytes(lofx_texture_get_info(all->textures.parts[i]));
    }
    if (all->overflowed || bytes > C_SOURCE_MAX_PIXEL_BYTES) {
        report(
            "that passes the limit for one C file of %d effects, %d textures or %d MiB of pixels",
            C_SOURCE_MAX_PARTS, C_SOURCE_MAX_PARTS, C_SOURCE_MAX_PIXEL_BYTES >> 20);
        return false;
    }
    return true;
}

static void write_head(FILE *out, const inventory *all, const c_export *exports, int count) {
    fputs("/* Written by `lofx export-c`. Compile it as C and link lofx::lofx. */\n"
          "#include <lofx/effect.h>\n\n#include <string.h>\n\n"
          "/* Declare these in the game. NULL is a failure: see lofx_last_error(). */\n",
          out);
    for (int i = 0; i < count; i++) {
        fprintf(out, "lofx_effect *create_%s_effect(lofx_context *ctx);\n", exports[i].name);
    }
    fprintf(out,
            "\ntypedef struct parts {\n"
            "    lofx_context *ctx;\n"
            "    lofx_texture *textures[%d];\n"
            "    lofx_effect *effects[%d];\n"
            "} parts;\n\n",
            all->textures.count > 0 ? all->textures.count : 1, all->effects.count);
    fputs("/* An effect holds its own references to what it uses. */\n"
          "static lofx_effect *keep_only(parts *made, lofx_effect *kept) {\n"
          "    for (size_t i = 0; i < sizeof made->textures / sizeof *made->textures; i++) {\n"
          "        lofx_texture_destroy(made->textures[i]);\n"
          "    }\n"
          "    for (size_t i = 0; i < sizeof made->effects / sizeof *made->effects; i++) {\n"
          "        lofx_effect_destroy(made->effects[i] == kept ? NULL : made->effects[i]);\n"
          "    }\n"
          "    return kept;\n"
          "}\n",
          out);
}

/* The key is a hash (FNV-1a) of the picture, so that separate exports share one texture. */
static void write_texture(FILE *out, int index, const lofx_texture_info *info) {
    uint64_t key = 0xcbf29ce484222325u ^ (uint64_t)info->width;
    fprintf(out, "\nstatic const uint8_t pixels_%d[] = {", index);
    for (size_t i = 0; i < pixel_bytes(info); i++) {
        fprintf(out, i % 24 ? "%d," : "\n%d,", info->pixels[i]);
        key = (key * 0x100000001b3u) ^ info->pixels[i];
    }
    fprintf(out,
            "\n};\n\nstatic bool make_texture_%d(parts *made) {\n"
            "    lofx_texture_desc desc = lofx_texture_defaults();\n"
            "    desc.width = %d;\n"
            "    desc.height = %d;\n"
            "    desc.pixels = pixels_%d;\n"
            "    desc.premultiplied = true;\n"
            "    desc.key = UINT64_C(0x%016" PRIx64 ");\n"
            "    lofx_texture *found = lofx_texture_find(made->ctx, desc.key);\n"
            "    made->textures[%d] = found ? found : lofx_texture_create(made->ctx, &desc);\n"
            "    return made->textures[%d] != NULL;\n}\n",
            index, info->width, info->height, index, key, index, index);
}

static void write_effect(const c_writer *writer, int index, const lofx_effect_desc *desc) {
    const lofx_effect_desc effect_defaults = lofx_effect_defaults();
    const lofx_emitter_desc emitter_defaults = lofx_emitter_defaults();
    fprintf(writer->out,
            "\nstatic bool make_effect_%d(parts *made) {\n"
            "    lofx_emitter_desc emitters[%d];\n"
            "    lofx_emitter_desc *e;\n"
            "    lofx_effect_desc desc = lofx_effect_defaults();\n"
            "    desc.emitters = emitters;\n"
            "    desc.emitter_count = %d;\n",
            index, desc->emitter_count, desc->emitter_count);
    c_write_fields(writer, "desc.", lofx_effect_params(), (const char *)desc,
                   (const char *)&effect_defaults);
    for (int i = 0; i < desc->emitter_count; i++) {
        fprintf(writer->out, "\n    e = &emitters[%d];\n    *e = lofx_emitter_defaults();\n", i);
        c_write_fields(writer, "e->", lofx_emitter_params(), (const char *)&desc->emitters[i],
                       (const char *)&emitter_defaults);
    }
    fprintf(writer->out,
            "\n    made->effects[%d] = lofx_effect_create(made->ctx, &desc);\n"
            "    return made->effects[%d] != NULL;\n}\n",
            index, index);
}

static void write_creator(FILE *out, const inventory *all, const c_export *exported) {
    inventory needed = {0};
    add_effect(&needed, exported->effect);
    fprintf(out,
            "\nlofx_effect *create_%s_effect(lofx_context *ctx) {\n"
            "    parts made = {.ctx = ctx};\n"
            "    const bool ok =",
            exported->name);
    for (int i = 0; i < needed.textures.count; i++) {
        fprintf(out, " make_texture_%d(&made) &&", index_of(all, needed.textures.parts[i]));
    }
    for (int i = 0; i < needed.effects.count; i++) {
        fprintf(out, "%s make_effect_%d(&made)", i ? " &&" : "",
                index_of(all, needed.effects.parts[i]));
    }
    fprintf(out, ";\n    return keep_only(&made, ok ? made.effects[%d] : NULL);\n}\n",
            index_of(all, exported->effect));
}

bool c_source_write(FILE *out, const c_export *exports, int count) {
    inventory all = {0};
    for (int i = 0; i < count; i++) {
        add_effect(&all, exports[i].effect);
    }
    if (!check_limits(&all)) {
        return false;
    }
    const c_writer writer = {out, index_of, &all};
    write_head(out, &all, exports, count);
    for (int i = 0; i < all.textures.count; i++) {
        write_texture(out, i, lofx_texture_get_info(all.textures.parts[i]));
    }
    for (int i = 0; i < all.effects.count; i++) {
        write_effect(&writer, i, lofx_effect_get_desc(all.effects.parts[i]));
    }
    for (int i = 0; i < count; i++) {
        write_creator(out, &all, &exports[i]);
    }
    return true;
}
