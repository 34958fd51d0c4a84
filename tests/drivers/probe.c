/* Draws on whichever driver the environment selects, and prints what happens as lines of JSON.
   check.py runs it, and judges them.

     lofx-probe                  names the scenes and presets
     lofx-probe PROFILE PATH     draws each case in the JSON array on standard input

   A case has a "name", perhaps a "quality", and one of these: a "scene" or a "chain" of
   post-effects, perhaps with a value to "set"; the sources of a "vertex" and a "fragment" shader.
   A scene may set several, with spaces between them.
   A chain with "input" is given a texture, as by a game that has drawn into one.
 */
#include "demos/registry.h"
#include "headless.h"
#include "maths.h"
#include "overrides.h"
#include "renderer.h"
#include "report.h"
#include "watch.h"

#include <jansson.h>
#include <lofx/color_grade.h>
#include <lofx/quality.h>
#include <lofx/shockwave.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 1280, HEIGHT = 720 };

/* The first of two frames takes the cost of making things, and only the second is counted. */
static bool render(const renderer *drawer, const lofx_draw_list *list, bool counted) {
    const lofx_result result = watch_render(drawer->gl, list);
    print_event("{ss sb}", "event", "frame", "counted", counted);
    return result == LOFX_OK && lofx_draw_list_get_dropped(list) == 0;
}

static bool draw_scene(renderer *drawer, const char *name, const char *setting) {
    demo_settings settings = {0};
    char words[256];
    snprintf(words, sizeof words, "%s", setting ? setting : "");
    for (int i = 0; i < MAX_SETTINGS && (i == 0 || settings.set[i - 1]); i++) {
        settings.set[i] = strtok(i == 0 ? words : NULL, " ");
    }
    static const double moments[] = {0.5, 1, 1.5}; /* times its best one */
    demo *shown = demo_open(drawer->ctx, name, &settings);
    bool drawn = shown;
    for (int i = 0; drawn && i < 2 * COUNT_OF(moments); i++) {
        const bool counted = i % 2;
        const double time = shown->hint.time * moments[i / 2];
        demo_run_to(shown, counted ? time : fmax(time - 1.0 / DEMO_FPS, 0), DEMO_FPS);
        const lofx_camera camera = demo_camera(shown, NULL, WIDTH, HEIGHT);
        drawn = renderer_record(drawer, shown, &camera) && render(drawer, drawer->list, counted);
    }
    demo_close(shown);
    return drawn;
}

static void start_frame(lofx_draw_list *list) {
    lofx_draw_list_reset(list);
    lofx_draw_list_add(list, &(lofx_command){.type = LOFX_COMMAND_CLEAR,
                                             .stage = LOFX_STAGE_GROUND,
                                             .as.clear = {.color = true, .depth = true}});
}

static bool add_post_effect(plan *effects, const char *name) {
    const plan_effect *effect = name ? plan_add_post_effect(effects, name) : NULL;
    if (effect && effect->kind == lofx_shockwave_kind()) {
        ((lofx_shockwave_desc *)effect->desc)->progress = 0.5f;
    }
    if (effect && effect->kind == lofx_color_grade_kind()) {
        ((lofx_color_grade_desc *)effect->desc)->exposure = 0.5f;
    }
    return effect != NULL;
}

static bool draw_chain(const renderer *drawer, lofx_draw_list *list, const json_t *names,
                       const char *setting, bool has_input) {
    static const uint8_t grey[] = {128, 128, 128, 255};
    const lofx_camera camera = lofx_camera_pixels(WIDTH, HEIGHT);
    plan *effects = plan_create();
    bool drawn = effects;
    for (size_t i = 0; drawn && i < json_array_size(names); i++) {
        drawn = add_post_effect(effects, json_string_value(json_array_get(names, i)));
    }
    drawn = drawn && overrides_set(drawer->ctx, effects, (const char *[]){setting, NULL});
    lofx_scene *scene = drawn ? plan_create_scene(drawer->ctx, effects) : NULL;
    drawn = scene;
    if (drawn && has_input) {
        lofx_texture *input =
            lofx_texture_create(drawer->ctx, &(lofx_texture_desc){1, 1, .pixels = grey});
        lofx_chain_set_input(lofx_scene_get_chain(scene), input);
        lofx_texture_destroy(input);
    }
    for (int frame = 0; drawn && frame < 2; frame++) {
        start_frame(list);
        drawn = lofx_scene_draw(scene, &camera, list) == LOFX_OK && render(drawer, list, frame);
    }
    if (drawn) {
        const lofx_chain_stats cost = lofx_chain_get_stats(lofx_scene_get_chain(scene));
        print_event("{ss sf}", "event", "chain", "screens", (double)(cost.fill + cost.copied));
    }
    lofx_scene_destroy(scene);
    plan_destroy(effects);
    return drawn;
}

static bool draw_program(const renderer *drawer, lofx_draw_list *list,
                         const lofx_program_desc *desc) {
    static const lofx_vertex vertices[] = {
        {.position = {0, 0, 0}}, {.position = {1, 0, 0}}, {.position = {0, 1, 0}}};
    static const uint16_t indices[] = {0, 1, 2};
    const lofx_command triangle = {
        .stage = LOFX_STAGE_GROUND,
        .state = {.transform = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                  .shading.program = lofx_program_create(drawer->ctx, desc)},
        .as.triangles = {
            .vertices = vertices, .indices = indices, .vertex_count = 3, .index_count = 3}};
    start_frame(list);
    const bool drawn = triangle.state.shading.program && lofx_draw_list_add(list, &triangle) &&
                       render(drawer, list, true);
    lofx_program_destroy(triangle.state.shading.program);
    return drawn;
}

static bool draw_case(renderer *drawer, lofx_draw_list *list, json_t *given) {
    lofx_program_desc program = {0};
    const char *what = NULL;
    const char *setting = NULL;
    json_t *chain = NULL;
    double quality = 1;
    int has_input = 0;
    if (json_unpack(given, "{ss s?F s?s s?s s?o s?b s?s s?s !}", "name", &program.name, "quality",
                    &quality, "scene", &what, "set", &setting, "chain", &chain, "input", &has_input,
                    "vertex", &program.vertex, "fragment", &program.fragment) != 0) {
        report("a case has no name, or an unknown key");
        return false;
    }
    print_event("{ss ss}", "event", "case", "name", program.name);
    lofx_context_set_quality(drawer->ctx, (float)quality);
    if (what) {
        return draw_scene(drawer, what, setting);
    }
    return chain ? draw_chain(drawer, list, chain, setting, has_input)
                 : draw_program(drawer, list, &program);
}

static bool draw_cases(renderer *drawer, const json_t *cases) {
    const lofx_gl_info *info = lofx_gl_get_info(drawer->gl);
    print_event("{ss ss}", "event", "renderer", "name", info->renderer);
    const lofx_draw_list_desc desc = lofx_draw_list_defaults(info->caps);
    lofx_draw_list *list = lofx_draw_list_create(drawer->ctx, &desc);
    for (size_t i = 0; list && i < json_array_size(cases); i++) {
        if (!draw_case(drawer, list, json_array_get(cases, i))) {
            report("it was not drawn whole");
        }
    }
    lofx_draw_list_destroy(list);
    return list;
}

/* A context with shaders keeps all that its driver offers, as a game's would. */
static bool probe(lofx_gl_profile profile, lofx_path path, const json_t *cases) {
    const bool fixed_function = profile == LOFX_GL_GL1 || profile == LOFX_GL_GLES1;
    const headless_desc desc = {
        .profile = profile, .width = WIDTH, .height = HEIGHT, .newest = !fixed_function};
    char error[256];
    headless *screen = headless_open(&desc, error, sizeof error);
    if (!screen) {
        report("%s", error);
        return false;
    }
    watch_start();
    lofx_gl_desc gl = lofx_gl_defaults();
    gl.get_function = watch_get_function;
    gl.profile = fixed_function ? profile : LOFX_GL_AUTO;
    gl.path = path;
    lofx_context *ctx = reporting_context(LOFX_SIMD_AUTO);
    renderer drawer = {0};
    const bool drawn = ctx && renderer_open(&drawer, ctx, &gl) && draw_cases(&drawer, cases);
    renderer_close(&drawer);
    lofx_context_destroy(ctx);
    headless_close(screen);
    return drawn;
}

int main(int argc, char **argv) {
    if (argc == 1) {
        for (int i = 0; i < catalogue_count(); i++) {
            puts(catalogue_name(i));
        }
        return EXIT_SUCCESS;
    }
    lofx_gl_profile profile = LOFX_GL_GL1;
    while (lofx_gl_profile_name(profile) && strcmp(argv[1], lofx_gl_profile_name(profile)) != 0) {
        profile++;
    }
    json_t *cases = argc == 3 && lofx_gl_profile_name(profile) ? json_loadf(stdin, 0, NULL) : NULL;
    if (!json_is_array(cases)) {
        report("usage: lofx-probe [PROFILE shader|fallback <CASES.json]");
        return EXIT_FAILURE;
    }
    /* A driver complains on standard error, and must be heard in its turn. */
    setvbuf(stdout, NULL, _IOLBF, 1 << 18);
    const bool shaders = strcmp(argv[2], "shader") == 0;
    const bool drawn = probe(profile, shaders ? LOFX_PATH_SHADER : LOFX_PATH_FALLBACK, cases);
    json_decref(cases);
    return drawn ? EXIT_SUCCESS : EXIT_FAILURE;
}
