#include "export/c_source.h"

#include "export/c_values.h"
#include "report.h"

#include <lofx/particles.h>

#include <inttypes.h>
#include <stdlib.h>

/* Effects, textures or models, in the order in which they must be made. */
typedef struct part_list {
    const void *parts[C_SOURCE_MAX_PARTS];
    int count;
} part_list;

typedef struct inventory {
    part_list textures, models, effects;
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
    int index = find_part(&all->textures, part);
    index = index >= 0 ? index : find_part(&all->models, part);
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

static void add_effect(inventory *all, const lofx_effect *effect);

/* Adds the textures, models and effects that a description names. */
static void add_named(inventory *all, const lofx_param_table *table, const char *desc) {
    for (const lofx_param *param = table->params; param < table->params + table->count; param++) {
        const char *value = desc + param->offset;
        if (param->type == LOFX_PARAM_TEXTURE) {
            add_part(all, &all->textures, *(lofx_texture *const *)value);
        } else if (param->type == LOFX_PARAM_MODEL) {
            add_part(all, &all->models, *(lofx_model *const *)value);
        } else if (param->type == LOFX_PARAM_EFFECT) {
            add_effect(all, *(lofx_effect *const *)value);
        } else if (param->table) {
            const bool is_list = param->type == LOFX_PARAM_LIST;
            const int count = is_list ? *(const int *)(desc + param->count_offset) : 1;
            for (int i = 0; i < count; i++) {
                add_named(all, param->table, value + (size_t)i * param->table->size);
            }
        }
    }
}

static void add_effect(inventory *all, const lofx_effect *effect) {
    if (!is_new(all, effect)) {
        return;
    }
    const lofx_effect_desc *desc = lofx_effect_get_desc(effect);
    for (int i = 0; i < desc->emitter_count; i++) {
        add_named(all, lofx_emitter_params(), (const char *)&desc->emitters[i]);
    }
    add_part(all, &all->effects, effect);
}

/* The parameters of a scene's effect. Particles are written as they play, with the scene's changes
   made, and `room` holds their description. */
static const char *entry_params(lofx_scene *scene, const lofx_scene_entry *entry,
                                lofx_particles_desc *room) {
    const lofx_particles *particles = entry->kind == lofx_particles_kind()
                                          ? lofx_scene_get_object(scene, entry->name, entry->kind)
                                          : NULL;
    if (!particles) {
        return entry->desc;
    }
    *room = *(const lofx_particles_desc *)entry->desc;
    room->effect = room->changed ? lofx_particles_get_effect(particles) : room->effect;
    return (const char *)room;
}

static void add_export(inventory *all, const c_export *exported) {
    const lofx_scene_desc *desc = exported->scene ? lofx_scene_get_desc(exported->scene) : NULL;
    for (int i = 0; desc && i < desc->effect_count; i++) {
        const lofx_scene_entry *entry = &desc->effects[i];
        add_named(all, entry->kind->params,
                  entry_params(exported->scene, entry, &(lofx_particles_desc){0}));
    }
    add_effect(all, exported->effect);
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
        report("that passes the limit for one C file of %d effects, %d textures or models, or %d "
               "MiB of pixels",
               C_SOURCE_MAX_PARTS, C_SOURCE_MAX_PARTS, C_SOURCE_MAX_PIXEL_BYTES >> 20);
        return false;
    }
    return true;
}

static void write_signature(FILE *out, const c_export *exported) {
    if (exported->scene) {
        fprintf(out,
                "lofx_scene *create_%s_scene(lofx_context *ctx, const lofx_scene_desc *settings)",
                exported->name);
    } else {
        fprintf(out, "lofx_effect *create_%s_effect(lofx_context *ctx)", exported->name);
    }
}

static void write_head(FILE *out, const inventory *all, const c_export *exports, int count) {
    fputs("/* Written by `lofx export-c`. Compile it as C and link lofx::lofx. */\n"
          "#include <lofx/lofx.h>\n\n#include <string.h>\n\n"
          "/* Declare these in the game. NULL is a failure: see lofx_last_error(). */\n",
          out);
    for (int i = 0; i < count; i++) {
        write_signature(out, &exports[i]);
        fputs(";\n", out);
    }
    fprintf(out,
            "\ntypedef struct parts {\n"
            "    lofx_context *ctx;\n"
            "    lofx_texture *textures[%d];\n"
            "    lofx_model *models[%d];\n"
            "    lofx_effect *effects[%d];\n"
            "} parts;\n\n",
            all->textures.count > 0 ? all->textures.count : 1,
            all->models.count > 0 ? all->models.count : 1,
            all->effects.count > 0 ? all->effects.count : 1);
    fputs("/* An effect or a scene holds its own references to what it uses. */\n"
          "static lofx_effect *keep_only(parts *made, lofx_effect *kept) {\n"
          "    for (size_t i = 0; i < sizeof made->textures / sizeof *made->textures; i++) {\n"
          "        lofx_texture_destroy(made->textures[i]);\n"
          "    }\n"
          "    for (size_t i = 0; i < sizeof made->models / sizeof *made->models; i++) {\n"
          "        lofx_model_destroy(made->models[i]);\n"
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

static void write_model_floats(FILE *out, const char *name, lofx_array array, int count) {
    if (array.first) {
        fprintf(out, "    static const float %s[] = {", name);
        c_write_float_array(out, array.first, count);
        fprintf(out, "\n    };\n    geometry.%s.first = %s;\n", name, name);
    }
}

static void write_model(FILE *out, int index, const lofx_geometry *geometry) {
    const int vertices = geometry->vertex_count;
    const uint8_t *albedos = geometry->albedos.first;
    fprintf(out,
            "\nstatic bool make_model_%d(parts *made) {\n"
            "    lofx_geometry geometry = {.vertex_count = %d, .index_count = %d};\n",
            index, vertices, geometry->index_count);
    write_model_floats(out, "positions", geometry->positions, 3 * vertices);
    write_model_floats(out, "normals", geometry->normals, 3 * vertices);
    write_model_floats(out, "uvs", geometry->uvs, 2 * vertices);
    if (albedos) {
        fputs("    static const uint8_t albedos[] = {", out);
        for (int i = 0; i < 4 * vertices; i++) {
            fprintf(out, i % 24 ? "%d," : "\n    %d,", albedos[i]);
        }
        fputs("\n    };\n    geometry.albedos.first = albedos;\n", out);
    }
    fputs("    static const uint16_t indices[] = {", out);
    for (int i = 0; i < geometry->index_count; i++) {
        fprintf(out, i % 18 ? "%d," : "\n    %d,", geometry->indices[i]);
    }
    fprintf(out,
            "\n    };\n    geometry.indices = indices;\n"
            "    made->models[%d] = lofx_model_create(made->ctx, &geometry);\n"
            "    return made->models[%d] != NULL;\n}\n",
            index, index);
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

/* Kind NAME has a lofx_NAME_kind(), and its table describes a lofx_NAME_desc. */
static bool write_entry(const c_writer *writer, lofx_scene *scene, int index) {
    const lofx_scene_desc *desc = lofx_scene_get_desc(scene);
    const lofx_scene_entry *entry = &desc->effects[index];
    const lofx_kind *kind = entry->kind;
    char *defaults = malloc(kind->params->size);
    if (!defaults) {
        report("out of memory for a scene");
        return false;
    }
    lofx_scene_get_defaults(&desc->environment, kind, defaults);
    char prefix[32];
    snprintf(prefix, sizeof prefix, "desc_%d.", index);
    fprintf(writer->out,
            "\n    lofx_%s_desc desc_%d;\n"
            "    lofx_scene_get_defaults(&desc.environment, lofx_%s_kind(), &desc_%d);\n",
            kind->name, index, kind->name, index);
    c_write_fields(writer, prefix, kind->params,
                   entry_params(scene, entry, &(lofx_particles_desc){0}), defaults);
    fprintf(writer->out, "    effects[%d] = (lofx_scene_entry){.name = ", index);
    c_write_string(writer->out, entry->name);
    fprintf(writer->out, ", .kind = lofx_%s_kind(), .desc = &desc_%d%s", kind->name, index,
            entry->disabled ? ", .disabled = true" : "");
    if (entry->hidden_layers) {
        fprintf(writer->out, ", .hidden_layers = 0x%08" PRIx32 "u", entry->hidden_layers);
    }
    fputs("};\n", writer->out);
    free(defaults);
    return true;
}

static bool write_scene(const c_writer *writer, const c_export *exported) {
    const lofx_scene_desc *desc = lofx_scene_get_desc(exported->scene);
    const lofx_scene_desc defaults = lofx_scene_defaults();
    const int count = desc->effect_count;
    fprintf(writer->out,
            "\n/* `settings` gives what no file holds, such as the seed. It may be NULL. */\n"
            "static lofx_scene *make_%s_scene(parts *made, const lofx_scene_desc *settings) {\n"
            "    lofx_scene_entry effects[%d];\n"
            "    const lofx_scene_desc defaults = lofx_scene_defaults();\n"
            "    lofx_scene_desc desc = settings ? *settings : defaults;\n"
            "    const lofx_ground ground = desc.environment.ground;\n"
            "    desc.environment = defaults.environment;\n"
            "    desc.environment.ground = ground;\n"
            "    desc.preview = defaults.preview;\n"
            "    desc.effects = effects;\n"
            "    desc.effect_count = %d;\n",
            exported->name, count > 0 ? count : 1, count);
    c_write_fields(writer, "desc.environment.", lofx_environment_params(),
                   (const char *)&desc->environment, (const char *)&defaults.environment);
    c_write_fields(writer, "desc.preview.",
                   lofx_params_find(lofx_effect_params(), "preview")->table,
                   (const char *)&desc->preview, (const char *)&defaults.preview);
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        ok = write_entry(writer, exported->scene, i);
    }
    fputs("\n    return lofx_scene_create(made->ctx, &desc);\n}\n", writer->out);
    return ok;
}

static void write_creator(FILE *out, const inventory *all, const c_export *exported) {
    inventory needed = {0};
    add_export(&needed, exported);
    fputc('\n', out);
    write_signature(out, exported);
    fputs(" {\n    parts made = {.ctx = ctx};\n    bool ok = true;\n", out);
    for (int i = 0; i < needed.textures.count; i++) {
        fprintf(out, "    ok = ok && make_texture_%d(&made);\n",
                index_of(all, needed.textures.parts[i]));
    }
    for (int i = 0; i < needed.models.count; i++) {
        fprintf(out, "    ok = ok && make_model_%d(&made);\n",
                index_of(all, needed.models.parts[i]));
    }
    for (int i = 0; i < needed.effects.count; i++) {
        fprintf(out, "    ok = ok && make_effect_%d(&made);\n",
                index_of(all, needed.effects.parts[i]));
    }
    if (exported->scene) {
        fprintf(out,
                "    lofx_scene *scene = ok ? make_%s_scene(&made, settings) : NULL;\n"
                "    keep_only(&made, NULL);\n    return scene;\n}\n",
                exported->name);
    } else {
        fprintf(out, "    return keep_only(&made, ok ? made.effects[%d] : NULL);\n}\n",
                index_of(all, exported->effect));
    }
}

bool c_source_write(FILE *out, const c_export *exports, int count) {
    inventory all = {0};
    for (int i = 0; i < count; i++) {
        add_export(&all, &exports[i]);
    }
    if (!check_limits(&all)) {
        return false;
    }
    const c_writer writer = {out, index_of, &all};
    write_head(out, &all, exports, count);
    for (int i = 0; i < all.textures.count; i++) {
        write_texture(out, i, lofx_texture_get_info(all.textures.parts[i]));
    }
    for (int i = 0; i < all.models.count; i++) {
        write_model(out, i, lofx_model_get_geometry(all.models.parts[i]));
    }
    for (int i = 0; i < all.effects.count; i++) {
        write_effect(&writer, i, lofx_effect_get_desc(all.effects.parts[i]));
    }
    for (int i = 0; i < count; i++) {
        if (exports[i].scene && !write_scene(&writer, &exports[i])) {
            return false;
        }
        write_creator(out, &all, &exports[i]);
    }
    return true;
}
