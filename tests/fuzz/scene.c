/* A scene that loads must also save, play, draw, roll back and reload, and do so promptly. */
#include "support/list_hash.h"
#include "target.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#define PATH "fuzz/input.json"

/* Work may follow memory, so this bounds how long an honest call takes. */
enum { MOST_BYTES = 24 << 20, MOST_PARTICLES = 128, MOST_SECONDS = 1 };

typedef struct ration {
    size_t taken;
    int live;
} ration;

/* Each block remembers its size. */
typedef union header {
    size_t size;
    max_align_t alignment;
} header;

static void *allocate(void *user, size_t size) {
    ration *memory = user;
    header *block = size <= MOST_BYTES - memory->taken ? malloc(sizeof *block + size) : NULL;
    if (!block) {
        return NULL;
    }
    block->size = size;
    memory->taken += size;
    memory->live++;
    return block + 1;
}

static void release(void *user, void *data) {
    ration *memory = user;
    header *block = (header *)data - 1;
    memory->taken -= block->size;
    memory->live--;
    free(block);
}

static clock_t lap_start;

/* Every effect file here uses all that one call may, so calls are timed one by one. */
static void end_lap(lofx_context *ctx) {
    require(ctx, clock() - lap_start < MOST_SECONDS * CLOCKS_PER_SEC, "it would freeze a game");
    lap_start = clock();
}

static bool reload(lofx_scene *scene, const void *data, size_t size) {
    const lofx_result result =
        lofx_scene_reload_memory(scene, PATH, (lofx_bytes){data, size}, &any_files);
    end_lap(lofx_scene_get_context(scene));
    return result == LOFX_OK;
}

/* Running out of the ration is the one excuse. */
static bool require_unless_full(lofx_context *ctx, bool holds, const char *what) {
    require(ctx, holds || lofx_last_result(ctx) == LOFX_ERROR_MEMORY, what);
    return holds;
}

/* The first reload may rename textures, because here they are all one image. */
static void save_and_reload(lofx_context *ctx, lofx_scene *scene) {
    static char texts[2][LOFX_MAX_EFFECT_BYTES];
    for (int round = 0; round < 3; round++) {
        char *text = texts[round % 2];
        const size_t length = lofx_scene_to_text(scene, PATH, text, sizeof texts[0]);
        if (!require_unless_full(ctx, length > 0, "it cannot be saved") ||
            !require_unless_full(ctx, reload(scene, text, length), "what was saved is refused")) {
            return;
        }
        require(ctx, !reload(scene, text, length / 2), "half of a file was taken");
    }
    require(ctx, strcmp(texts[0], texts[1]) == 0, "saving and reloading changed it");
}

static uint64_t play_a_frame(lofx_scene *scene) {
    lofx_context *ctx = lofx_scene_get_context(scene);
    for (int i = 0; i < lofx_scene_get_desc(scene)->effect_count; i++) {
        const char *name = lofx_scene_get_desc(scene)->effects[i].name;
        lofx_scene_play(scene, name, (lofx_vec3){0.1f * (float)i, 0, 0});
        end_lap(ctx);
    }
    lofx_scene_update(scene, 0.05f);
    end_lap(ctx);
    const uint64_t hash = scene_hash(scene);
    end_lap(ctx);
    return hash;
}

static void roll_back(lofx_context *ctx, lofx_scene *scene) {
    const size_t size = lofx_scene_save_state(scene, NULL, 0);
    void *state = malloc(size);
    require(ctx, state && lofx_scene_save_state(scene, state, size) == size, "no snapshot");
    const uint64_t first = play_a_frame(scene);
    require(ctx, lofx_scene_restore_state(scene, state, size) == LOFX_OK, "no restore");
    require_unless_full(ctx, play_a_frame(scene) == first, "a restored scene plays otherwise");
    free(state);
}

static void exercise_scene(lofx_context *ctx, lofx_scene *scene, const uint8_t *data, size_t size) {
    static const char other[] = "{\"lofx_scene\": 1, \"effects\": [{\"kind\": \"water\", "
                                "\"resolution\": 8}, {\"kind\": \"glow\", \"name\": \"marks\"}]}";
    play_a_frame(scene);
    roll_back(ctx, scene);
    save_and_reload(ctx, scene);
    lofx_scene_shift(scene, (lofx_vec3){1, 0, 2});
    lofx_scene_set_quality(scene, 0.5f);
    play_a_frame(scene);
    reload(scene, other, sizeof other - 1); /* refused if `up` differs */
    lofx_scene_update(scene, 0.02f);
    require_unless_full(ctx, reload(scene, data, size), "it loads but does not reload");
    lofx_scene_update(scene, 0.02f);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ration memory = {0};
    lofx_context_desc desc = lofx_context_defaults();
    desc.allocate = allocate;
    desc.release = release;
    desc.user = &memory;
    lofx_context *ctx = lofx_context_create(&desc);
    lofx_scene_desc settings = lofx_scene_defaults();
    settings.max_particles = MOST_PARTICLES;
    lap_start = clock();
    const lofx_bytes bytes = {data, size};
    lofx_scene *scene = lofx_scene_load_memory_with(ctx, PATH, bytes, &any_files, &settings);
    end_lap(ctx);
    if (scene) {
        exercise_scene(ctx, scene, data, size);
    }
    lofx_scene_destroy(scene);
    end_lap(ctx);
    require(ctx, memory.live == 1, "it leaks");
    lofx_context_destroy(ctx);
    return 0;
}
