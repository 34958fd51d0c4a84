#include "target.h"

#include <lofx/io.h>
#include <lofx/lofx.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static bool open_any(void *user, const char *path, lofx_bytes *bytes) {
    static const char pixel[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\0\0\0\0:~\x9bU"
                                "\0\0\0\nIDATx\x9c\x63\xf8\x0f\0\1\1\1\0\xb1\x38\xf6\x14"
                                "\0\0\0\0IEND\xae\x42`\x82";
    /* As a sub-effect, this multiplies the work of whatever plays it. */
    static const char effect[] =
        "{\"lofx\": 1, \"prewarm\": 4, \"emitters\": [{\"duration\": 9, \"rate\": 1e7, "
        "\"lifetime\": 0, \"on_death\": {\"emitter\": \"b\"}}, "
        "{\"name\": \"b\", \"lifetime\": 0, \"bursts\": [{}]}]}";
    (void)user;
    *bytes = !strstr(path, ".json") ? (lofx_bytes){pixel, sizeof pixel - 1}
                                    : (lofx_bytes){effect, sizeof effect - 1};
    return true;
}

const lofx_file_source any_files = {.open = open_any};

lofx_effect *load_with_any_files(lofx_context *ctx, const char *path, const void *data,
                                 size_t size) {
    return lofx_effect_load_memory(ctx, path, (lofx_bytes){data, size}, &any_files);
}

void require(lofx_context *ctx, bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "%s; the last error is \"%s\"\n", what, lofx_last_error(ctx));
        abort();
    }
}

/* The first load may rename textures, because here they are all one image. */
static void save_and_load(lofx_context *ctx, const lofx_effect *effect) {
    static char texts[2][LOFX_MAX_EFFECT_BYTES];
    const char *path = "fuzz/saved.json";
    lofx_effect *copy = NULL;
    for (int round = 0; round < 3; round++) {
        char *text = texts[round % 2];
        const size_t length = lofx_effect_to_text(ctx, lofx_effect_get_desc(copy ? copy : effect),
                                                  path, text, sizeof texts[0]);
        require(ctx, length > 0, "it cannot be saved");
        lofx_effect_destroy(copy);
        copy = round < 2 ? load_with_any_files(ctx, path, text, length) : NULL;
        require(ctx, copy || round == 2, "what was saved cannot be loaded");
    }
    require(ctx, strcmp(texts[0], texts[1]) == 0, "saving and loading changed it");
}

/* Of the processor's time. A world this small bounds the work to about a hundredth of it. */
enum { MOST_SECONDS = 2 };

static void play(lofx_context *ctx, lofx_effect *effect) {
    lofx_world_desc world_desc = lofx_world_defaults();
    world_desc.max_particles = 128;
    world_desc.max_instances = 32;
    world_desc.max_emitters = LOFX_MAX_EMITTERS;
    lofx_draw_list_desc list_desc = lofx_draw_list_defaults((lofx_caps){
        .premultiplied = true, .targets = true, .alpha_targets = true, .max_texture_size = 2048});
    list_desc.max_quads = 128;
    list_desc.geometry_bytes = 1 << 15;
    lofx_world *world = lofx_world_create(ctx, &world_desc);
    lofx_draw_list *list = lofx_draw_list_create(ctx, &list_desc);
    require(ctx, world && list, "there is no world");
    const lofx_camera camera = lofx_camera_perspective(640, 480, &(lofx_look_at){.eye = {0, 1, 9}});
    const clock_t start = clock();
    lofx_play(world, effect, (lofx_vec3){0});
    lofx_world_update(world, 0.02f);
    lofx_world_update(world, 0.1f);
    lofx_world_draw(world, &camera, list);
    lofx_context_set_quality(ctx, 0.5f); /* for slabs */
    lofx_draw_list_reset(list);
    lofx_world_draw(world, &camera, list);
    require(ctx, clock() - start < MOST_SECONDS * CLOCKS_PER_SEC, "it would freeze a game");
    lofx_draw_list_destroy(list);
    lofx_world_destroy(world);
}

void exercise(lofx_context *ctx, lofx_effect *effect) {
    if (effect) {
        save_and_load(ctx, effect);
        play(ctx, effect);
        lofx_effect_destroy(effect);
    }
}
