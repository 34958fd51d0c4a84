#include "shell.h"

#include "cost/shaders.h"
#include "presets.h"
#include "report.h"
#include "studio.h"
#include "support/first_presets.h"
#include "ui/costing.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>

ShellSuite(cost);

/* The camera sees 2 units of height, so a sprite of size 1 covers a quarter of a square picture. */
#define CAMERA                                                                                     \
    "\"preview\": {\"eye\": [0, 0, 1], \"target\": [0, 0, 0], \"fov\": 90, \"flat\": true},"

/* Its middle is solid to the corners, so nothing can be trimmed from it. */
#define SOLID "\"region\": [0.49, 0.49, 0.02, 0.02], \"speed\": 0, "

#define TWO_EMITTERS                                                                               \
    "{\"lofx\": 1, " CAMERA "\"emitters\": ["                                                      \
    "{\"name\": \"steady\", " SOLID "\"size\": 1, \"lifetime\": 9, \"bursts\": [{\"count\": 2}]}," \
    "{\"name\": \"flash\", " SOLID "\"size\": 2, \"lifetime\": 0.2, \"blend\": \"multiply\","      \
    " \"bursts\": [{\"count\": 5, \"time\": 1}]}]}"

static json_t *report_of(const char *arguments) {
    char command[512];
    snprintf(command, sizeof command, "lofx cost --json %s", arguments);
    json_t *report = json_loads(succeeds(command), 0, NULL);
    cr_assert(report, "%s", command);
    return report;
}

static double figure(const json_t *object, const char *key) {
    cr_assert(json_is_number(json_object_get(object, key)), "no %s", key);
    return json_number_value(json_object_get(object, key));
}

static const char *text(const json_t *object, const char *key) {
    const char *value = json_string_value(json_object_get(object, key));
    return value ? value : "";
}

static json_t *part(const json_t *whole, const char *name) {
    const json_t *parts = json_object_get(whole, "parts");
    for (size_t i = 0; i < json_array_size(parts); i++) {
        if (strcmp(text(json_array_get(parts, i), "name"), name) == 0) {
            return json_array_get(parts, i);
        }
    }
    cr_assert_fail("no part is called %s", name);
    return NULL;
}

static json_t *worst(const json_t *report) { return json_object_get(report, "worst"); }

#define expect_figure(object, key, wanted)                                                         \
    cr_expect_float_eq(figure(object, key), wanted, 0.01, "%s is %g", key, figure(object, key))

Test(cost, finds_the_usual_and_the_worst_frame_by_emitter) {
    write_file("two.json", TWO_EMITTERS);
    json_t *report = report_of("two.json --size 200x200");
    const json_t *usual = json_object_get(report, "usual");
    expect_figure(usual, "shaded", 0.5);
    expect_figure(usual, "draw_calls", 1);
    expect_figure(worst(report), "shaded", 5.5);
    expect_figure(worst(report), "passes", 1);
    expect_figure(worst(report), "copied", 0);
    cr_expect(fabs(figure(worst(report), "time") - 1.1) < 0.11);
    cr_expect_gt(figure(worst(report), "cpu_ms"), 0);
    const json_t *effect = part(part(worst(report), "particles"), "two");
    expect_figure(effect, "draw_calls", 2);
    expect_figure(part(effect, "steady"), "shaded", 0.5);
    expect_figure(part(effect, "flash"), "shaded", 5);
    expect_figure(part(effect, "flash"), "particles", 5);
    cr_expect_str_eq(text(json_array_get(json_object_get(report, "advice"), 0), "about"),
                     "two/flash");
    json_decref(report);
}

Test(cost, takes_a_moment_or_a_stretch_and_the_usual_options) {
    write_file("two.json", TWO_EMITTERS);
    static const struct {
        const char *arguments;
        double frames, shaded;
    } cases[] = {
        {"two.json --size 200x200 --time 0.5", 1, 0.5},
        {"two.json --size 400x200 --time 1.1 --gl gl1", 1, 2.75},
        {"two.json --size 200x200 --duration 0.5 --fps 30 --path fallback", 15, 0.5},
        {"two.json --size 200x200 --time 0.9 --duration 0.2 --set flash.size=1", 12, 1.75},
        {"two.json --size 200x200 --without particles --seed 4 --quality 0", 120, 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        json_t *report = report_of(cases[i].arguments);
        expect_figure(report, "frames", cases[i].frames);
        expect_figure(worst(report), "shaded", cases[i].shaded);
        json_decref(report);
    }
}

Test(cost, counts_the_bytes_that_each_kind_of_renderer_is_sent) {
    write_file("small.json", "{\"lofx\": 1, " CAMERA "\"emitters\": [{"
                             "\"size\": 0.002, \"lifetime\": 9, \"bursts\": [{\"count\": 100}]}]}");
    static const struct {
        const char *arguments;
        double bytes_a_sprite;
    } cases[] = {{"small.json --time 1 --gl gl3", 20},
                 {"small.json --time 1 --gl gl3 --path fallback", 4 * 24},
                 {"small.json --time 1 --gl gl1", 4 * 24 + 6 * 2}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        json_t *report = report_of(cases[i].arguments);
        expect_figure(worst(report), "vertices", 400);
        expect_figure(worst(report), "uploaded_bytes", 100 * cases[i].bytes_a_sprite);
        json_decref(report);
    }
}

Test(cost, estimates_from_shader_lengths_and_rates) {
    write_file("two.json", TWO_EMITTERS);
    json_t *report = report_of("two.json --size 1000x1000 --time 1.1");
    const json_t *estimates = json_object_get(report, "estimates");
    const json_t *pi = json_object_get(json_array_get(estimates, 0), "worst_ms_by_cause");
    const json_t *mali = json_object_get(json_array_get(estimates, 1), "worst_ms_by_cause");
    expect_figure(pi, "shading", 5.5e6 * 25 / 12e6);
    expect_figure(mali, "shading", 5.5e6 * 3 / 1e6);
    expect_figure(mali, "memory", 2);
    json_decref(report);
}

Test(cost, prices_only_the_parts_of_a_shader_that_are_compiled) {
    lofx_context *ctx = lofx_context_create(NULL);
    const lofx_program_desc desc = {.name = "any",
                                    .common = "#define TWICE\n",
                                    .vertex = "",
                                    .fragment = "vec4 root(vec4 c);\nvoid main() {\n"
                                                "c = texture2D(t, uv); // pow(a * b)\n"
                                                "#ifdef TWICE\nc *= texture2D(t, maximum(uv));\n"
                                                "#ifdef NEVER\nc = sin(c);\n#endif\n"
                                                "#else\nc = cos(c);\n#endif\n"
                                                "#ifndef NEVER\nc = root(root(c));\n#endif\n}\n"
                                                "vec4 root(vec4 c) { return sqrt(c); }\n"
                                                "vec4 unused(vec4 c) { return exp(c); }\n"};
    cr_expect_float_eq(shader_length(lofx_program_create(ctx, &desc), COST_PI3),
                       18 + 2 * 3 + 3.4 + 2 * 9, 1e-6);
    lofx_context_destroy(ctx);
}

Test(cost, keeps_scenery_effects_and_particles_apart) {
    json_t *report = report_of("pool --time 3 --size 320x180");
    const json_t *frame = worst(report);
    const json_t *water = part(frame, "water");
    const json_t *particles = part(frame, "particles");
    cr_expect(figure(water, "copied") > 0 && figure(water, "passes") >= 2);
    cr_expect_gt(figure(water, "uploaded_bytes"), 0);
    cr_expect_gt(figure(part(water, "mirror"), "copied"), 0);
    expect_figure(part(water, "absorption"), "draw_calls", 0);
    expect_figure(part(water, "caustics"), "draw_calls", 1);
    expect_figure(part(water, "foam"), "draw_calls", 1);
    expect_figure(part(frame, "scene"), "copied", 0);
    expect_figure(frame, "shaded",
                  figure(part(frame, "scene"), "shaded") + figure(water, "shaded") +
                      figure(particles, "shaded"));
    expect_figure(particles, "particles",
                  figure(part(particles, "rain"), "particles") +
                      figure(part(particles, "spray"), "particles"));
    json_decref(report);

    report = report_of("firefight --time 5.28 --size 320x180");
    cr_expect_gt(figure(part(part(worst(report), "post-effects"), "glow"), "passes"), 2);
    cr_expect_gt(figure(part(part(worst(report), "particles"), "tracer.head.on_hit"), "shaded"), 0);
    json_decref(report);
}

Test(cost, advice_gives_what_it_promises) {
    json_t *report = report_of("wall --time 6 --size 640x360");
    const json_t *all = json_object_get(report, "advice");
    cr_assert_geq(json_array_size(all), 1);
    for (size_t i = 0; i < json_array_size(all); i++) {
        const json_t *tip = json_array_get(all, i);
        char arguments[256];
        snprintf(arguments, sizeof arguments, "wall --time 6 --size 640x360 %s",
                 text(tip, "option"));
        json_t *followed = report_of(arguments);
        const double ms = figure(worst(followed), "estimated_pi3_ms");
        expect_figure(json_object_get(tip, "with_option"), "estimated_pi3_ms", ms);
        cr_expect_lt(ms, 0.9 * figure(worst(report), "estimated_pi3_ms"));
        json_decref(followed);
    }
    json_decref(report);
}

Test(cost, prints_tables_and_ends_with_estimates_and_advice) {
    write_file("two.json", TWO_EMITTERS);
    const char *out = succeeds("lofx cost two.json --size 200x200");
    static const char *const in_order[] = {
        "120 frames", "A usual frame", "steady",     "The worst frame",     "flash",    " 5.000 ",
        "Estimates",  "Pi 3: ",        "Mali-400: ", "Most worth changing", "two/flash"};
    for (size_t i = 0; i < sizeof in_order / sizeof *in_order; i++) {
        out = strstr(out, in_order[i]);
        cr_assert(out, "no \"%s\"", in_order[i]);
    }
}

Test(cost, a_name_stays_text) {
    write_file("odd\xff.json",
               "{\"lofx\": 1, " CAMERA "\"emitters\": [{\"name\": \"a\\\"; b\\u001b\","
               " \"rate\": 99, \"size\": 1}]}");
    json_t *report = report_of("odd*.json --time 1 --size 200x200");
    cr_expect_str_eq(text(report, "what"), "odd?.json");
    part(part(part(worst(report), "particles"), "odd?"), "a\"; b\x1b");
    cr_expect_str_eq(text(json_array_get(json_object_get(report, "advice"), 0), "option"), "");
    json_decref(report);
    cr_expect_null(strchr(succeeds("lofx cost odd*.json --time 1"), 0x1b));
}

static const double *finish(costing *panel, const session *work, const studio *room) {
    while (costing_continue(panel, work, &room->drawer, 200, 200)) {
    }
    cr_assert(panel->report && survey_is_done(panel->report));
    return panel->report->worst.total.of;
}

Test(cost, the_viewer_has_the_same_figures_and_follows_edits) {
    write_file("two.json", TWO_EMITTERS);
    json_t *report = report_of("two.json --size 200x200");
    lofx_context *ctx = reporting_context(LOFX_SIMD_AUTO);
    studio room;
    cr_assert(studio_open(&room, ctx, &(headless_desc){.width = 1, .height = 1}, LOFX_PATH_AUTO));
    session *work = session_open(ctx, "two.json", &(demo_settings){0}, DEMO_FPS);
    cr_assert(work && session_sync(work, true));
    costing panel = {.shown = true};
    const double *figures = finish(&panel, work, &room);
    for (int i = 0; i < COST_FIGURES; i++) {
        if (i != COST_CPU_MS) {
            expect_figure(worst(report), cost_columns[i].key, figures[i]);
        }
    }
    work->doc.sheets[0].emitters[1].size.value = (lofx_range){1, 1};
    cr_assert(document_commit(&work->doc, &work->doc.sheets[0]) && session_sync(work, true));
    cr_expect_float_eq(finish(&panel, work, &room)[COST_SHADED], 1.75, 0.01);
    costing_close(&panel);
    session_close(work);
    studio_close(&room);
    lofx_context_destroy(ctx);
    json_decref(report);
}

Test(cost, refuses_bad_input) {
    fails("lofx cost", 2, "cost needs WHAT");
    fails("lofx cost fire -o out.txt", 2, "does not take --output");
    fails("lofx cost smoek --json", 1, "smoke");
    fails("lofx cost fire --set fire.nothing=1", 1, "nothing");
    fails("lofx cost fire --gl gl1 --path shader", 1, "shader");
}

Test(cost, each_later_preset_fills_under_one_screen) {
    for (int i = 0; i < preset_count(); i++) {
        if (is_first_preset(preset_name(i))) {
            continue;
        }
        char arguments[128];
        snprintf(arguments, sizeof arguments, "%s --fps 15", preset_name(i));
        json_t *report = report_of(arguments);
        const json_t *particles = part(worst(report), "particles");
        const double fill = figure(particles, "shaded") + figure(particles, "copied");
        cr_log_info("%s: %.2f screens", preset_name(i), fill);
        cr_expect(fill > 0 && fill < 1, "%s fills %.2f screens", preset_name(i), fill);
        json_decref(report);
    }
}
