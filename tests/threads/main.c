/* Two threads, each with a lofx context and a GL context of its own, load and draw every scene
   at once. They must get the same pictures, and ThreadSanitizer must find no race. */
#include "demos/registry.h"
#include "headless.h"
#include "presets.h"
#include "renderer.h"
#include "report.h"

#include <lofx/quality.h>

#include <pthread.h>
#include <stdio.h>

enum { WIDTH = 96, HEIGHT = 54, THREADS = 2 };

typedef struct worker {
    pthread_t thread;
    bool drew_all;
    uint64_t hash; /* of every picture */
} worker;

/* Mesa's own start-up and shut-down are not what is tested, so the threads take turns at them. */
static pthread_mutex_t driver_turn = PTHREAD_MUTEX_INITIALIZER;
static pthread_barrier_t start_line;

static bool draw(worker *self, const headless *screen, const demo *shown, lofx_path path) {
    lofx_gl_desc desc = lofx_gl_defaults();
    desc.get_function = headless_get_function;
    desc.path = path;
    renderer drawer;
    const lofx_camera camera = demo_camera(shown, NULL, WIDTH, HEIGHT);
    const bool drawn = renderer_open(&drawer, shown->ctx, &desc) &&
                       renderer_record(&drawer, shown, &camera) &&
                       lofx_gl_render(drawer.gl, drawer.list) == LOFX_OK;
    renderer_close(&drawer);

    uint8_t pixels[WIDTH * HEIGHT * 4];
    headless_read(screen, pixels);
    for (size_t i = 0; i < sizeof pixels; i++) {
        self->hash = self->hash * 31 + pixels[i];
    }
    return drawn;
}

static bool draw_all(worker *self, const headless *screen) {
    static const demo_settings none;
    lofx_context *ctx = reporting_context(LOFX_SIMD_AUTO);
    lofx_context_set_quality(ctx, 0);                /* the sanitizer makes each particle slow */
    bool drawn = preset_or_file_load(ctx, "sparks"); /* keeps the atlas from scene to scene */
    for (int i = 0; drawn && i < demo_type_count(); i++) {
        demo *shown = demo_open(ctx, demo_type_at(i)->name, &none);
        if (shown) {
            demo_run_to(shown, 0.2, 20);
        }
        drawn = shown && draw(self, screen, shown, LOFX_PATH_SHADER) &&
                draw(self, screen, shown, LOFX_PATH_FALLBACK);
        demo_close(shown);
    }
    lofx_context_destroy(ctx);
    return drawn;
}

static void *work(void *user) {
    worker *self = user;
    char error[256];
    pthread_mutex_lock(&driver_turn);
    headless *screen =
        headless_open(&(headless_desc){.width = WIDTH, .height = HEIGHT}, error, sizeof error);
    pthread_mutex_unlock(&driver_turn);
    if (!screen) {
        report("%s", error);
    }
    pthread_barrier_wait(&start_line);

    self->drew_all = screen && draw_all(self, screen);

    pthread_barrier_wait(&start_line);
    pthread_mutex_lock(&driver_turn);
    headless_close(screen);
    pthread_mutex_unlock(&driver_turn);
    return NULL;
}

int main(void) {
    worker workers[THREADS] = {0};
    pthread_barrier_init(&start_line, NULL, THREADS);
    for (int i = 0; i < THREADS; i++) {
        if (pthread_create(&workers[i].thread, NULL, work, &workers[i]) != 0) {
            return 1;
        }
    }
    bool passed = true;
    for (int i = 0; i < THREADS; i++) {
        pthread_join(workers[i].thread, NULL);
        passed = passed && workers[i].drew_all && workers[i].hash == workers[0].hash;
    }
    printf("%d scenes on %d threads: %s\n", demo_type_count(), THREADS,
           passed ? "the same pictures" : "FAILED");
    return passed ? 0 : 1;
}
