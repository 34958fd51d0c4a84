/* Every shader in the project is GLSL ES 1.00 that the weakest GPUs can run. */
#include <criterion/criterion.h>
#include <glob.h>
#include <lofx/lofx.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* VideoCore IV has 8 varyings, and the GMA 950 has 32 texture instructions. */
enum { MOST_VARYINGS = 8, MOST_FETCHES = 32, TEXT_SIZE = 1 << 18 };

typedef struct text {
    char bytes[TEXT_SIZE];
    size_t length;
} text;

static void add_text(text *to, const char *more) {
    to->length += (size_t)snprintf(to->bytes + to->length, TEXT_SIZE - to->length, "%s", more);
    cr_assert_lt(to->length, TEXT_SIZE);
}

static void add_stream(text *to, FILE *stream) {
    cr_assert_not_null(stream);
    to->length += fread(to->bytes + to->length, 1, TEXT_SIZE - 1 - to->length, stream);
    to->bytes[to->length] = 0;
}

static void add_file(text *to, const char *path) {
    FILE *file = fopen(path, "rb");
    add_stream(to, file);
    fclose(file);
}

/* Gives glslangValidator's syntax tree, in which macros are expanded and comments gone. */
static const char *compile(const text *source, bool fragment, const char *name) {
    static text tree;
    char path[] = "/tmp/lofx-shader-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    cr_assert_not_null(file);
    fprintf(file, "#version 100\n%s%s", fragment ? "precision mediump float;\n" : "",
            source->bytes);
    fclose(file);
    char command[128];
    snprintf(command, sizeof command, "glslangValidator -i -S %s %s 2>&1",
             fragment ? "frag" : "vert", path);
    FILE *output = popen(command, "r");
    tree.length = 0;
    add_stream(&tree, output);
    const int status = pclose(output);
    unlink(path);
    cr_assert_eq(status, 0, "%s: %.600s", name, tree.bytes);
    return tree.bytes;
}

/* The tree is printed twice, before linking and after. Each ends with its list of globals. */
static int count(const char *from, const char *to, const char *word) {
    int found = 0;
    for (const char *at = strstr(from, word); at && at < to; at = strstr(at + 1, word)) {
        found++;
    }
    return found;
}

/* The limit that a shader breaks, or NULL. */
static const char *broken_limit(const char *tree, bool fragment) {
    const char *globals = strstr(tree, "Linker Objects");
    cr_assert_not_null(globals);
    const char *end = strstr(globals, "Linked ");
    end = end ? end : globals + strlen(globals);
    const int fetches = count(tree, globals, "  texture");
    if (count(globals, end, fragment ? "smooth in " : "smooth out ") > MOST_VARYINGS) {
        return "too many varyings";
    }
    if (!fragment) {
        return fetches + count(tree, globals, "gl_PointSize") ? "a texture fetch or a point size"
                                                              : NULL;
    }
    if (count(tree, globals, "Branch: Kill")) {
        return "discard";
    }
    if (count(tree, globals, "Test condition and select") + count(tree, globals, "Loop with")) {
        return "a branch";
    }
    return fetches > MOST_FETCHES ? "too many fetches" : NULL;
}

static void check(const text *source, bool fragment, const char *name) {
    const char *limit = broken_limit(compile(source, fragment, name), fragment);
    cr_expect_null(limit, "%s has %s", name, limit);
    const bool guarded = strstr(source->bytes, "GL_FRAGMENT_PRECISION_HIGH");
    cr_expect(!fragment || guarded || !strstr(source->bytes, "highp"), "%s needs highp", name);
}

/* A .glsl file holds functions for the shaders in its folder. */
static void add_shared_code(text *to, const char *path) {
    char pattern[1024];
    snprintf(pattern, sizeof pattern, "%.*s/*.glsl", (int)(strrchr(path, '/') - path), path);
    glob_t files = {0};
    glob(pattern, 0, NULL, &files);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        add_file(to, files.gl_pathv[i]);
    }
    globfree(&files);
}

/* Defines each macro that the file asks about, but for GL's own. */
static void add_options(text *to, const char *source) {
    char name[64];
    for (const char *at = strstr(source, "#ifdef "); at; at = strstr(at + 1, "#ifdef ")) {
        if (sscanf(at, "#ifdef %63s", name) == 1 && strncmp(name, "GL_", 3) != 0) {
            add_text(to, "#define ");
            add_text(to, name);
            add_text(to, "\n");
        }
    }
}

static void check_file(const char *path) {
    static text body;
    static text source;
    body.length = 0;
    add_shared_code(&body, path);
    if (strstr(path, ".glsl")) {
        add_text(&body, "void main() {}\n");
    } else {
        add_file(&body, path);
    }
    const bool fragment = strstr(path, ".frag");
    check(&body, fragment, path);
    source.length = 0;
    add_options(&source, body.bytes);
    if (source.length > 0) {
        add_text(&source, body.bytes);
        check(&source, fragment, path);
    }
}

Test(shaders, every_file_is_valid_and_within_the_limits) {
    glob_t files;
    cr_assert_eq(glob(LOFX_SOURCE_DIR "/shaders/*.*", 0, NULL, &files), 0);
    cr_assert_eq(glob(LOFX_SOURCE_DIR "/shaders/*/*", GLOB_APPEND, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        check_file(files.gl_pathv[i]);
    }
    globfree(&files);
}

static void check_program(const lofx_program_desc *desc) {
    static text source;
    for (int fragment = 0; fragment < 2; fragment++) {
        source.length = 0;
        add_text(&source, desc->common);
        add_text(&source, fragment ? desc->fragment : desc->vertex);
        check(&source, fragment, desc->name);
    }
}

Test(shaders, so_are_those_that_a_chain_puts_together) {
    lofx_context *ctx = lofx_context_create(NULL);
    lofx_chain *chain = lofx_chain_create(ctx);
    cr_assert(lofx_tilt_shift_add(chain) && lofx_glow_add(chain));
    for (int i = 0; i < 2; i++) {
        cr_assert(lofx_fisheye_add(chain) && lofx_shockwave_add(chain) &&
                  lofx_heat_haze_add(chain) && lofx_screen_shake_add(chain));
    }
    lofx_chromatic_aberration_desc *fringes = lofx_chromatic_aberration_add(chain);
    cr_assert(lofx_color_grade_add(chain) && lofx_vignette_add(chain) && lofx_flash_add(chain));
    const lofx_draw_list_desc desc = lofx_draw_list_defaults((lofx_caps){
        .shaders = true, .npot = true, .max_texture_size = 256, .capture = true, .targets = true});
    lofx_draw_list *list = lofx_draw_list_create(ctx, &desc);
    const lofx_camera camera = lofx_camera_pixels(256, 256);
    for (int apart = 0; apart < 2; apart++) {
        fringes->strength = 0.01f * (float)apart;
        cr_assert_eq(lofx_chain_draw(chain, &camera, list), LOFX_OK);
        cr_assert_eq(lofx_chain_get_stats(chain).passes, 1);
        int count = 0;
        const lofx_command *commands = lofx_draw_list_get_commands(list, &count);
        check_program(&lofx_program_get_info(commands[count - 1].state.shading.program)->desc);
    }
    lofx_context_destroy(ctx);
}

Test(shaders, the_check_notices_each_broken_limit) {
#define FETCH "c += texture2D(t, c.xy);"
#define ELEVEN FETCH FETCH FETCH FETCH FETCH FETCH FETCH FETCH FETCH FETCH FETCH
    static const char *const faults[][2] = {
        {"discard", "void main() { discard; }"},
        {"a branch", "varying float v; void main() { gl_FragColor = vec4(v > 0.0 ? v : 1.0); }"},
        {"too many varyings", "varying vec2 a, b, c, d, e, f, g, h, i; void main() {}"},
        {"too many fetches", "uniform sampler2D t; void main() { vec4 c;" ELEVEN ELEVEN ELEVEN "}"},
        {"a texture fetch or a point size", "uniform sampler2D t; void main() { vec4 c;" FETCH "}"},
    };
    static text source;
    const size_t kinds = sizeof faults / sizeof *faults;
    for (size_t i = 0; i < kinds; i++) {
        const bool fragment = i + 1 < kinds;
        source.length = 0;
        add_text(&source, faults[i][1]);
        const char *found = broken_limit(compile(&source, fragment, faults[i][0]), fragment);
        cr_expect_str_eq(found ? found : "nothing", faults[i][0]);
    }
}
