#include "bench/bench.h"
#include "bench/costs.h"

#include <fnmatch.h>
#include <getopt.h>
#include <lofx/context.h>
#include <stdio.h>
#include <string.h>

/* Each is a file of this folder. */
extern const bench_case frame_cases[];
extern const bench_case level_cases[];
extern const bench_case lighting_cases[];
extern const bench_case particle_cases[];
extern const bench_case sort_cases[];
extern const bench_case water_cases[];
extern const bench_case tilt_shift_cases[];
extern const bench_case gl_cases[];

static const bench_case *const groups[] = {
    frame_cases,    particle_cases, level_cases,      sort_cases,
    lighting_cases, water_cases,    tilt_shift_cases, gl_cases,
};

static const char usage[] =
    "usage: lofx-bench [--only GLOB] [--json | --costs | --calls] [--simd "
    "auto|scalar|sse2|avx2|neon]\n"
    "Times whole frames, and parts of lofx, each beside a baseline in the same run.\n"
    "--costs prints each effect's time, fill and memory; --calls, what the gl cases ask of GL.\n"
    "example: lofx-bench --only 'frame_wall_*'\n";

static struct {
    const char *only;
    bool json, help;
    int (*print_table)(const char *glob);
    lofx_simd simd;
} options = {.only = "*"};

lofx_context *bench_context(void) {
    lofx_context_desc desc = lofx_context_defaults();
    desc.simd = options.simd;
    return lofx_context_create(&desc);
}

lofx_caps bench_caps(bool shaders) {
    return (lofx_caps){.shaders = shaders,
                       .premultiplied = true,
                       .depth = true,
                       .color_mask = true,
                       .npot = shaders,
                       .max_texture_size = 2048,
                       .fragment_highp = shaders,
                       .capture = true,
                       .targets = true,
                       .scratch = !shaders,
                       .bottom_up = true,
                       .alpha_targets = shaders};
}

static bool choose_simd(const char *name) {
    for (options.simd = LOFX_SIMD_AUTO; lofx_simd_name(options.simd); options.simd++) {
        if (strcmp(name, lofx_simd_name(options.simd)) == 0 &&
            lofx_simd_is_available(options.simd)) {
            return true;
        }
    }
    fprintf(stderr, "lofx-bench: this processor has no instructions called '%s'\n", name);
    return false;
}

static bool parse(int argc, char **argv) {
    static const struct option known[] = {{"only", required_argument, NULL, 'o'},
                                          {"simd", required_argument, NULL, 's'},
                                          {"json", no_argument, NULL, 'j'},
                                          {"costs", no_argument, NULL, 'c'},
                                          {"calls", no_argument, NULL, 'g'},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
    bool ok = true;
    for (int option; ok && (option = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        switch (option) {
        case 'o': options.only = optarg; break;
        case 's': ok = choose_simd(optarg); break;
        case 'j': options.json = true; break;
        case 'c': options.print_table = print_effect_costs; break;
        case 'g': options.print_table = print_gl_calls; break;
        case 'h': options.help = true; break;
        default: ok = false;
        }
    }
    return ok && optind == argc && !(options.json && options.print_table);
}

static void print(const bench_case *c, bench_result r, bool first) {
    if (options.json) {
        printf("%s\n  {\"name\": \"%s\", \"ns\": %.4f, \"baseline\": \"%s\", \"baseline_ns\": "
               "%.4f, \"per\": \"%s\"}",
               first ? "[" : ",", c->name, r.ns, c->baseline, r.baseline_ns, c->item);
    } else {
        const bool slow = r.ns > 1e4;
        const double unit = slow ? 1e6 : 1;
        printf("%-30s %8.3f %s a %-9s %5.2fx as fast as %s (%.3f)\n", c->name, r.ns / unit,
               slow ? "ms" : "ns", c->item, r.baseline_ns / r.ns, c->baseline,
               r.baseline_ns / unit);
    }
    fflush(stdout);
}

static int run_cases(void) {
    int printed = 0;
    int failed = 0;
    for (size_t g = 0; g < sizeof groups / sizeof(const bench_case *); g++) {
        for (const bench_case *c = groups[g]; c->name; c++) {
            bench_result result;
            if (fnmatch(options.only, c->name, 0) != 0) {
                continue;
            }
            if (bench_measure(c, &result)) {
                print(c, result, printed++ == 0);
            } else {
                fprintf(stderr, "lofx-bench: %s could not run\n", c->name);
                failed++;
            }
        }
    }
    if (options.json) {
        puts(printed ? "\n]" : "[]");
    }
    if (printed + failed == 0) {
        fprintf(stderr, "lofx-bench: no case matches '%s'\n", options.only);
    }
    return failed > 0 || printed == 0;
}

int main(int argc, char **argv) {
    if (!parse(argc, argv)) {
        fputs(usage, stderr);
        return 2;
    }
    if (options.help) {
        return fputs(usage, stdout) < 0;
    }
    return options.print_table ? options.print_table(options.only) : run_cases();
}
