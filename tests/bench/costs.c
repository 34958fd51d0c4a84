/* Each effect's CPU time, fill and memory, on both paths and at three qualities. */
#include "bench/costs.h"

#include "bench/bench.h"
#include "bench/subjects.h"

#include <fnmatch.h>
#include <lofx/io.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SETTLING_FRAMES = 120, FRAMES = 240, REPEATS = 3, SAMPLE_EVERY = 7 };
enum { PATHS = 2, QUALITIES = 3, MOST_SURFACES = 32 };

typedef enum measure { MICROSECONDS, SCREENS, KILOBYTES, MEASURES } measure;

static size_t live_bytes;

static void *allocate(void *user, size_t size) {
    (void)user;
    size_t *block = malloc(sizeof *block + size);
    if (!block) {
        return NULL;
    }
    *block = size;
    live_bytes += size;
    return block + 1;
}

static void release(void *user, void *memory) {
    (void)user;
    size_t *block = (size_t *)memory - 1;
    live_bytes -= *block;
    free(block);
}

static lofx_context *counting_context(void) {
    lofx_context *plain = bench_context();
    const lofx_context_desc desc = {.allocate = allocate,
                                    .release = release,
                                    .simd = plain ? lofx_context_get_simd(plain) : LOFX_SIMD_AUTO};
    lofx_context_destroy(plain);
    return lofx_context_create(&desc);
}

/* Of the surfaces that the list fills, which only the GPU holds. */
static size_t surface_bytes(const lofx_draw_list *list) {
    const lofx_texture *seen[MOST_SURFACES] = {NULL};
    size_t bytes = 0;
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(list, &count);
    for (const lofx_command *c = commands; c < commands + count; c++) {
        const lofx_texture *surface =
            c->type == LOFX_COMMAND_CAPTURE ? c->as.capture.surface : c->state.target;
        int slot = 0;
        while (slot < MOST_SURFACES - 1 && seen[slot] && seen[slot] != surface) {
            slot++;
        }
        if (surface && seen[slot] != surface) {
            const lofx_texture_info *info = lofx_texture_get_info(surface);
            seen[slot] = surface;
            bytes += (size_t)info->width * (size_t)info->height * 4;
        }
    }
    return bytes;
}

static void run_frames(const subject *s, performance *p, int count) {
    for (int i = 0; i < count; i++, p->frame++) {
        lofx_draw_list_reset(p->list);
        s->frame(p);
    }
}

static double time_frames(const subject *s, performance *p) {
    double best = INFINITY;
    for (int i = 0; i < REPEATS; i++) {
        const clock_t began = clock();
        run_frames(s, p, FRAMES);
        best = fmin(best, (double)(clock() - began) * 1e6 / CLOCKS_PER_SEC / FRAMES);
    }
    return best;
}

/* Gives the mean fill, and the most bytes in the list and its surfaces. */
static double sample_frames(const subject *s, performance *p, size_t *most_bytes) {
    const int samples = FRAMES / SAMPLE_EVERY;
    double fill = 0;
    for (int i = 0; i < samples; i++) {
        run_frames(s, p, SAMPLE_EVERY);
        const lofx_draw_list_stats stats =
            lofx_draw_list_get_stats(p->list, SUBJECT_WIDTH, SUBJECT_HEIGHT);
        const size_t bytes = stats.bytes + surface_bytes(p->list);
        *most_bytes = bytes > *most_bytes ? bytes : *most_bytes;
        fill += stats.fill + stats.copied;
    }
    return fill / samples;
}

/* The list and the presets' atlas are shared among effects, so neither counts as one's memory. */
static bool perform(const subject *s, performance *p, bool shaders, double costs[MEASURES]) {
    lofx_draw_list_desc list = lofx_draw_list_defaults(bench_caps(shaders));
    list.geometry_bytes *= 4;
    p->camera =
        lofx_camera_perspective(SUBJECT_WIDTH, SUBJECT_HEIGHT, &(lofx_look_at){.eye = {0, 4, 8}});
    p->list = lofx_draw_list_create(p->ctx, &list);
    const size_t shared_bytes = live_bytes;
    const bool ready = p->list && s->create(p, s);
    if (ready) {
        run_frames(s, p, SETTLING_FRAMES);
    }
    if (ready && !p->cramped) {
        size_t drawn_bytes = 0;
        costs[MICROSECONDS] = time_frames(s, p);
        costs[SCREENS] = sample_frames(s, p, &drawn_bytes);
        costs[KILOBYTES] = (double)(live_bytes - shared_bytes + drawn_bytes) / 1000;
    }
    return ready && lofx_draw_list_get_dropped(p->list) == 0;
}

/* A preset gets the smallest world, by powers of two, that drops none of its particles. */
static bool measure_costs(const subject *s, bool shaders, float quality, double costs[MEASURES]) {
    performance p = {.room = 64, .cramped = true};
    bool ok = true;
    while (ok && p.cramped) {
        p = (performance){.ctx = counting_context(), .room = p.room * 2};
        if (!p.ctx) {
            return false;
        }
        lofx_context_set_quality(p.ctx, quality);
        ok = lofx_texture_load(p.ctx, MEDIA_FOLDER "/textures/atlas.png") &&
             perform(s, &p, shaders, costs);
        if (!ok) {
            fprintf(stderr, "lofx-bench: %s could not run: %s\n", s->name, lofx_last_error(p.ctx));
        }
        lofx_context_destroy(p.ctx);
    }
    return ok;
}

/* One figure if the quality makes no difference. */
static void print_cell(double costs[QUALITIES][MEASURES], measure m) {
    char texts[QUALITIES][16];
    for (int q = 0; q < QUALITIES; q++) {
        const double cost = costs[q][m];
        snprintf(texts[q], sizeof texts[q], "%.*f", m == SCREENS ? 2 : cost < 10, cost);
    }
    if (strcmp(texts[0], texts[1]) == 0 && strcmp(texts[1], texts[2]) == 0) {
        printf(" %s |", texts[0]);
    } else {
        printf(" %s / %s / %s |", texts[0], texts[1], texts[2]);
    }
}

static bool print_row(const subject *s) {
    double costs[PATHS][QUALITIES][MEASURES] = {0};
    for (int path = 0; path < PATHS; path++) {
        for (int q = 0; q < QUALITIES; q++) {
            if (!measure_costs(s, path == 0, (float)q / (QUALITIES - 1), costs[path][q])) {
                return false;
            }
        }
    }
    printf("| %s |", s->name);
    for (measure m = MICROSECONDS; m < MEASURES; m++) {
        print_cell(costs[0], m);
        print_cell(costs[1], m);
    }
    putchar('\n');
    return true;
}

int print_effect_costs(const char *glob) {
    puts("| at quality 0 / 0.5 / 1 | µs, shader | µs, fallback | fill, shader | fill, fallback | "
         "KB, shader | KB, fallback |\n| --- | --- | --- | --- | --- | --- | --- |");
    int printed = 0;
    for (int i = 0; subject_at(i).name; i++) {
        const subject s = subject_at(i);
        if (fnmatch(glob, s.name, 0) != 0) {
            continue;
        }
        if (!print_row(&s)) {
            return 1;
        }
        printed++;
    }
    return printed == 0;
}
