/* Plays and drops a million effects, in rounds like a game's levels. Each round loads every scene
   and preset afresh and changes the viewport's size at every frame, and the GL context is lost
   every few rounds. After each, lofx must hold just what it held after the first. */
#include "demos/registry.h"
#include "headless.h"
#include "meters.h"
#include "presets.h"
#include "renderer.h"
#include "report.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    ROUNDS = 10, /* on each path */
    PLAYS_A_ROUND = 50000,
    PLAYS_A_FRAME = 200,
    ROUNDS_A_CONTEXT = 4,
    FRAMES_A_SCENE = 6,
    LARGEST_SIDE = 96,
};

typedef struct game {
    lofx_context *ctx;
    headless *screen;
    renderer drawer;
    lofx_world *world;
    lofx_draw_list *list;
    lofx_instance held[PLAYS_A_FRAME];
    long played;
} game;

static void require(bool condition, const char *what) {
    if (!condition) {
        report("FAILED: %s", what);
        exit(EXIT_FAILURE);
    }
}

static void open_screen(game *self) {
    char error[256];
    headless_close(self->screen);
    const headless_desc desc = {.width = LARGEST_SIDE, .height = LARGEST_SIDE};
    self->screen = headless_open(&desc, error, sizeof error);
    require(self->screen, error);
    meters.gl_objects = 0;
}

static lofx_area resize(const game *self, int frame) {
    const lofx_area area = {0, 0, LARGEST_SIDE - frame * 37 % 80, LARGEST_SIDE - frame * 23 % 80};
    headless_set_viewport(self->screen, 0, 0, area.width, area.height);
    return area;
}

static void show_scene(game *self, const char *name) {
    static const demo_settings none;
    demo *shown = demo_open(self->ctx, name, &none);
    require(shown, "a scene opens");
    for (int frame = 0; frame < FRAMES_A_SCENE; frame++) {
        const lofx_area area = resize(self, frame);
        demo_advance(shown, 0.05);
        const lofx_camera camera = demo_camera(shown, NULL, area.width, area.height);
        require(renderer_record(&self->drawer, shown, &camera) &&
                    lofx_gl_render(self->drawer.gl, self->drawer.list) == LOFX_OK,
                "a scene is drawn");
    }
    demo_close(shown);
}

static void drop_held(game *self) {
    for (int i = 0; i < PLAYS_A_FRAME; i++) {
        lofx_stop(self->world, self->held[i]);
        /* A few are left to run out by themselves. */
        if (i % 50 != 0) {
            lofx_clear(self->world, self->held[i]);
        }
    }
}

static void draw_world(game *self, int frame) {
    const lofx_area area = resize(self, frame);
    const lofx_camera camera =
        lofx_camera_perspective(area.width, area.height, &(lofx_look_at){.eye = {0, 10, 80}});
    lofx_draw_list_reset(self->list);
    lofx_world_draw(self->world, &camera, self->list);
    require(lofx_gl_render(self->drawer.gl, self->list) == LOFX_OK, "the effects are drawn");
}

/* With no prewarming, which would take most of the run's time. */
static lofx_effect *load_cold(lofx_context *ctx, const char *name) {
    lofx_effect *preset = preset_or_file_load(ctx, name);
    require(preset, "a preset loads");
    lofx_effect_desc desc = *lofx_effect_get_desc(preset);
    desc.prewarm = 0;
    lofx_effect *effect = lofx_effect_create(ctx, &desc);
    lofx_effect_destroy(preset);
    return effect;
}

/* The effect is destroyed while its last instances still play. */
static void play_preset(game *self, const char *name, int frames) {
    lofx_effect *effect = load_cold(self->ctx, name);
    lofx_play_desc play = lofx_play_defaults();
    play.rate = 0.02f; /* so that the time goes on plays, and not on particles */
    for (int frame = 0; frame < frames; frame++) {
        for (int i = 0; i < PLAYS_A_FRAME; i++) {
            play.position.x = (float)(i % 40 - 20);
            self->held[i] = lofx_play_with(self->world, effect, &play);
            self->played += lofx_is_playing(self->world, self->held[i]);
        }
        lofx_world_update(self->world, 0.05f);
        draw_world(self, frame);
        drop_held(self);
    }
    lofx_effect_destroy(effect);
}

static void play_round(game *self) {
    for (int i = 0; i < demo_type_count(); i++) {
        show_scene(self, demo_type_at(i)->name);
    }
    const int frames = PLAYS_A_ROUND / PLAYS_A_FRAME / preset_count() + 1;
    for (int i = 0; i < preset_count(); i++) {
        play_preset(self, preset_name(i), frames);
    }
    for (int seconds = 0; lofx_world_get_stats(self->world).instances > 0; seconds++) {
        require(seconds < 60, "stopped effects finish");
        lofx_world_update(self->world, 1);
    }
    draw_world(self, 0); /* GL objects go at the first render after their resources */
}

static void soak(game *self, lofx_path path) {
    const long bytes_before = meters.bytes;
    lofx_gl_desc desc = lofx_gl_defaults();
    desc.get_function = metered_get_function;
    desc.path = path;
    require(renderer_open(&self->drawer, self->ctx, &desc), "the renderer opens");
    const lofx_draw_list_desc list_desc =
        lofx_draw_list_defaults(lofx_gl_get_info(self->drawer.gl)->caps);
    self->list = lofx_draw_list_create(self->ctx, &list_desc);

    readings first = {0};
    for (int round = 1; round <= ROUNDS; round++) {
        if (round % ROUNDS_A_CONTEXT == 0) {
            open_screen(self);
            lofx_gl_context_lost(self->drawer.gl);
        }
        play_round(self);
        printf("%s, round %d: %ld played, %ld bytes, %ld GL objects\n", lofx_path_name(path), round,
               self->played, meters.bytes, meters.gl_objects);
        fflush(stdout);
        first = round == 1 ? meters : first;
        require(meters.bytes == first.bytes, "memory stays flat");
        require(meters.gl_objects == first.gl_objects, "the count of GL objects stays flat");
    }
    lofx_draw_list_destroy(self->list);
    renderer_close(&self->drawer);
    require(first.gl_objects > 0 && meters.gl_objects == 0, "every GL object is deleted");
    require(meters.bytes == bytes_before, "all memory is given back");
}

int main(void) {
    game self = {.ctx = metered_context()};
    lofx_world_desc desc = lofx_world_defaults();
    desc.max_instances = 2000;
    desc.max_emitters = 16000;
    self.world = lofx_world_create(self.ctx, &desc);
    open_screen(&self);
    soak(&self, LOFX_PATH_SHADER);
    soak(&self, LOFX_PATH_FALLBACK);
    require(self.played >= 1000000, "a million effects play");
    lofx_context_destroy(self.ctx);
    headless_close(self.screen);
    return EXIT_SUCCESS;
}
