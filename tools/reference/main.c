#include "reference.h"

#include <lofx/lofx.h>
#include <stdio.h>
#include <string.h>

static void print_markdown(void) {
    print_markdown_heading();
    print_markdown_section("Particle effect", lofx_effect_params());
    print_markdown_section("Emitter", lofx_emitter_params());
    for (int i = 0; lofx_post_effect_at(i); i++) {
        print_markdown_section(lofx_post_effect_at(i)->name, lofx_post_effect_at(i)->params);
    }
    print_markdown_section("Water", lofx_water_params());
    print_markdown_section("Snow shadows", lofx_snow_shadows_params());
    print_markdown_section("Hemispheric lighting", lofx_hemisphere_params());
    print_markdown_section("Planar shadow", lofx_planar_shadow_params());
    print_markdown_section("Marks", lofx_marks_params());
}

static void print_schema(void) {
    json_t *schema = effect_schema();
    json_dumpf(schema, stdout, DUMP_FLAGS | JSON_INDENT(1));
    putchar('\n');
    json_decref(schema);
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "markdown") == 0) {
        print_markdown();
    } else if (argc == 2 && strcmp(argv[1], "schema") == 0) {
        print_schema();
    } else {
        fputs("usage: lofx-reference markdown|schema\n", stderr);
        return 2;
    }
    return fflush(stdout) == 0 ? 0 : 1;
}
