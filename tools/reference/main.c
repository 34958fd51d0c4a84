#include "reference.h"

#include <lofx/io.h>
#include <lofx/lofx.h>
#include <stdio.h>
#include <string.h>

static void print_markdown(void) {
    print_markdown_heading();
    print_markdown_section("Particle effect", NULL, lofx_effect_params());
    print_markdown_section("Emitter", NULL, lofx_emitter_params());
    print_markdown_section("Environment", "What the effects of a scene share",
                           lofx_environment_params());
    const lofx_kind *kind = NULL;
    for (int i = 0; (kind = lofx_kind_at(NULL, i)); i++) {
        print_markdown_section(kind->name, kind->summary, kind->params);
    }
}

static void print_json(json_t *json) {
    json_dumpf(json, stdout, DUMP_FLAGS | JSON_INDENT(1));
    putchar('\n');
    json_decref(json);
}

/* For tests, which then cover a new kind without being told of it. */
static json_t *scene_of_every_kind(const char *particle_file) {
    json_t *effects = json_array();
    const lofx_kind *kind = NULL;
    for (int i = 0; (kind = lofx_kind_at(NULL, i)); i++) {
        json_t *entry = changed_json(kind->params);
        json_object_set_new(entry, "kind", json_string(kind->name));
        if (kind == lofx_particles_kind()) {
            json_object_set_new(entry, "effect", json_string(particle_file));
        }
        json_array_append_new(effects, entry);
    }
    return json_pack("{si so}", "lofx_scene", LOFX_SCENE_FILE_VERSION, "effects", effects);
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "markdown") == 0) {
        print_markdown();
    } else if (argc == 2 && strcmp(argv[1], "schema") == 0) {
        print_json(effect_schema());
    } else if (argc == 2 && strcmp(argv[1], "scene-schema") == 0) {
        print_json(scene_schema());
    } else if (argc == 3 && strcmp(argv[1], "every-kind") == 0) {
        print_json(scene_of_every_kind(argv[2]));
    } else {
        fputs("usage: lofx-reference markdown|schema|scene-schema|every-kind EFFECT.json\n",
              stderr);
        return 2;
    }
    return fflush(stdout) == 0 ? 0 : 1;
}
