/* A first day with scenes, from the manual alone. It writes its files in the current folder, which
   must hold lofx's media folder as `media`. */
#include <lofx/io.h>
#include <lofx/lofx.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

static lofx_context *ctx;
static lofx_scene *fx;
static char heard[512];
static int failures;

static const lofx_vec3 origin = {0, 0, 0};

static void hear(void *user, const char *message) {
    (void)user;
    snprintf(heard, sizeof heard, "%s", message);
}

static void check(bool holds, int line) {
    if (!holds) {
        fprintf(stderr, "tour.c:%d does not hold; the log last heard: %s\n", line, heard);
        failures++;
    }
}

#define CHECK(condition) check(condition, __LINE__)
#define OK(call) CHECK((call) == LOFX_OK)
#define REFUSED(call, words) CHECK((call) != LOFX_OK && strstr(heard, words))

/* The game's own kind counts how often it has been played. */
typedef struct bell {
    float loudness;
    float rung;
} bell;

static lofx_instance ring(void *effect, const lofx_play_desc *how) {
    bell *self = effect;
    self->rung += self->loudness * how->scale;
    return (lofx_instance){0};
}

static const lofx_param bell_row = {
    .name = "loudness", .help = "Of a ring", .type = LOFX_PARAM_FLOAT, .max = 10, .initial = {1}};
static const lofx_param_table bell_table = {&bell_row, 1, offsetof(bell, rung)};
static const lofx_kind bell_kind = {
    .name = "bell", .summary = "Rings", .params = &bell_table, .size = sizeof(bell), .play = ring};

static void write_file(const char *path, const char *text, const char *more, const char *end) {
    FILE *file = fopen(path, "w");
    CHECK(file && fprintf(file, "%s%s%s", text, more, end) > 0 && fclose(file) == 0);
}

static void write_scene(const char *water) {
    write_file("look.json",
               "{\"lofx_scene\": 1, \"environment\": {\"floor\": {\"solid\": true}}, \"effects\": ["
               "{\"name\": \"statue\", \"kind\": \"hemisphere\", \"layers\": [2]},"
               "{\"name\": \"scorch\", \"kind\": \"marks\", \"layers\": [1]},"
               "{\"kind\": \"bell\", \"loudness\": 2}, {\"kind\": \"shockwave\", \"progress\": 1},"
               "{\"name\": \"fire\", \"kind\": \"particles\", \"layers\": [1],"
               " \"effect\": \"media/presets/fire.json\"},"
               "{\"name\": \"pebble\", \"kind\": \"particles\", \"effect\": \"pebble.json\"},"
               "{\"name\": \"grenade\", \"kind\": \"composite\", \"parts\": [{\"play\": \"fire\"},"
               " {\"play\": \"shockwave\"}, {\"play\": \"water\"}, {\"play\": \"bell\"},"
               " {\"play\": \"scorch\", \"delay\": 0.2}]},"
               "{\"kind\": \"water\", \"layers\": [1]",
               water, "}]}");
}

static void run(int steps) {
    for (int i = 0; i < steps; i++) {
        lofx_scene_update(fx, 1.0f / 60);
    }
}

static int particles(void) { return lofx_world_get_stats(lofx_scene_get_world(fx)).particles; }

static int marks(void) {
    return lofx_marks_get_count(lofx_scene_get_object(fx, "scorch", lofx_marks_kind()));
}

static float wave_at(lofx_vec3 position) {
    return lofx_water_at(lofx_scene_get_object(fx, "water", lofx_water_kind()), position).height;
}

static float rung(void) { return ((bell *)lofx_scene_get_object(fx, "bell", &bell_kind))->rung; }

static float number(const char *key) {
    float values[4] = {NAN};
    lofx_scene_get_floats(fx, key, values);
    return values[0];
}

static int commands_on(uint32_t layers, lofx_stage stage) {
    lofx_camera camera = lofx_camera_perspective(64, 48, &(lofx_look_at){.eye = {0, 3, 6}});
    camera.layers = layers;
    int count = 0;
    int found = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(
        lofx_scene_get_list(fx, (lofx_caps){0}, &camera, LOFX_STAGE_ALL), &count);
    for (int i = 0; i < count; i++) {
        found += commands[i].stage == stage;
    }
    return found;
}

static void give_a_mesh(void) {
    static const float corners[3][3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    static const float normals[3][3] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    static const uint16_t indices[] = {0, 1, 2};
    const lofx_geometry mesh = {
        {corners, 0}, {normals, 0}, .vertex_count = 3, .indices = indices, .index_count = 3};
    OK(lofx_hemisphere_set_geometry(lofx_scene_get_object(fx, "statue", lofx_hemisphere_kind()),
                                    &mesh));
}

static void play_and_set(void) {
    const float calm = wave_at(origin);
    lofx_scene_play(fx, "grenade", origin);
    run(6);
    CHECK(particles() > 0 && marks() == 0 && wave_at(origin) != calm && rung() == 2);
    run(12);
    const int alive = particles();
    const float wave = wave_at(origin);
    OK(lofx_scene_set(fx, "water.tint", "#ff9060"));
    OK(lofx_scene_set(fx, "fire.rate", "40"));
    OK(lofx_scene_set(fx, "scorch.size", "2"));
    OK(lofx_scene_set(fx, "scene.wind", "[1, 0, 0]"));
    OK(lofx_scene_set(fx, "scene.light.sky", "#804020"));
    OK(lofx_scene_set(fx, "bell.loudness", "3"));
    REFUSED(lofx_scene_set(fx, "watr.tint", "#ffffff"), "\"water\"");
    REFUSED(lofx_scene_set(fx, "water.tnit", "#ffffff"), "\"tint\"");
    REFUSED(lofx_scene_set(fx, "water.resolution", "32"), "resolution");
    REFUSED(lofx_scene_set(fx, "bell.loudness", "11"), "bell.loudness");
    CHECK(number("statue.light.sky") == number("scene.light.sky") && number("bell.loudness") == 3);
    CHECK(particles() == alive && marks() == 1 && wave_at(origin) == wave);
}

static void reload(void) {
    const int alive = particles();
    const float wave = wave_at(origin);
    write_scene(", \"shading\": 0.5, \"sahding\": 1");
    REFUSED(lofx_scene_reload(fx, "look.json"), "sahding");
    write_scene(", \"shading\": ");
    REFUSED(lofx_scene_reload(fx, "look.json"), "look.json");
    CHECK(number("water.shading") != 0.5f && number("bell.loudness") == 3);
    write_scene(", \"shading\": 0.5");
    OK(lofx_scene_reload(fx, "look.json"));
    CHECK(number("water.shading") == 0.5f && number("bell.loudness") == 2);
    CHECK(particles() == alive && marks() == 1 && wave_at(origin) == wave && rung() == 2);
}

/* The mesh was given before the reload. */
static void use_layers(void) {
    CHECK(commands_on(1, LOFX_STAGE_TRANSPARENT) > 0 && commands_on(1, LOFX_STAGE_WATER) > 0);
    CHECK(commands_on(2, LOFX_STAGE_TRANSPARENT) == 0 && commands_on(2, LOFX_STAGE_WATER) == 0);
    CHECK(commands_on(2, LOFX_STAGE_GROUND) == 1 && commands_on(4, LOFX_STAGE_GROUND) == 0);
    commands_on(1, LOFX_STAGE_GROUND);
}

static void roll_back(void) {
    static char state[1 << 20];
    const size_t size = lofx_scene_save_state(fx, state, sizeof state);
    float waves[2];
    int alive[2];
    for (int take = 0; take < 2; take++) {
        lofx_scene_play(fx, "grenade", (lofx_vec3){1, 0, 0});
        OK(lofx_scene_set(fx, "fire.rate", take ? "[9, 9]" : "9"));
        run(20);
        waves[take] = wave_at(origin);
        alive[take] = particles();
        CHECK(marks() == 2 && rung() == 4);
        REFUSED(lofx_scene_restore_state(fx, state, size - 1), "short");
        OK(lofx_scene_restore_state(fx, state, size));
    }
    CHECK(waves[0] == waves[1] && alive[0] == alive[1] && marks() == 1);
}

static void shift(void) {
    const float wave = wave_at(origin);
    lofx_scene_shift(fx, (lofx_vec3){64, 0, 0});
    CHECK(wave_at((lofx_vec3){64, 0, 0}) == wave && number("water.center") == 64);
    lofx_scene_shift(fx, (lofx_vec3){-64, 0, 0});
}

/* The pebble falls with the scene's gravity, and its file says that a hit leaves a mark. */
static void drop_a_pebble(void) {
    OK(lofx_scene_set(fx, "scene.gravity", "[0, 0, 0]"));
    lofx_scene_play(fx, "pebble", (lofx_vec3){0, 1, 3.5f});
    run(60);
    CHECK(marks() == 1);
    OK(lofx_scene_set(fx, "scene.gravity", "[0, -10, 0]"));
    run(60);
    CHECK(marks() == 2);
}

static void light_too_many_fires(void) {
    for (int i = 0; i < 9; i++) {
        lofx_scene_play(fx, "grenade", origin);
    }
    CHECK(strstr(heard, "grenade") && strstr(heard, "instances"));
    for (int i = 0; i < 100; i++) {
        lofx_scene_play(fx, "fire", origin);
    }
    CHECK(strstr(heard, "fire") && strstr(heard, "no room"));
}

int main(void) {
    lofx_context_desc desc = lofx_context_defaults();
    desc.log = hear;
    ctx = lofx_context_create(&desc);
    write_file("pebble.json",
               "{\"lofx\": 1, \"emitters\": [{\"rate\": 0, \"bursts\": [{\"count\": 1}],",
               "\"speed\": 0, \"lifetime\": 9, \"world_gravity\": 1,",
               "\"collision\": {\"response\": \"die\"}, \"on_hit\": {\"play\": \"scorch\"}}]}");
    write_scene("");
    CHECK(!lofx_scene_load(ctx, "look.json") && strstr(heard, "bell"));
    OK(lofx_kind_register(ctx, &bell_kind));
    fx = lofx_scene_load(ctx, "look.json");
    CHECK(fx != NULL);
    if (fx) {
        give_a_mesh();
        play_and_set();
        reload();
        use_layers();
        roll_back();
        shift();
        drop_a_pebble();
        light_too_many_fires();
    }
    lofx_context_destroy(ctx);
    return failures > 0;
}
