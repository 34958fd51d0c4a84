#include "fixture.h"

#include <lofx/models.h>
#include <lofx/particles.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CORNERS "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\n"
#define TRIANGLE "'positions': [0, 0, 0, 1, 0, 0, 0, 1, 0]"

static lofx_model *read_obj(const char *text) {
    lofx_models_enable(ctx);
    return lofx_model_load_memory(ctx, "a.obj", (lofx_bytes){text, strlen(text)});
}

static void expect_obj_refused(const char *text, const char *words) {
    cr_expect_null(read_obj(text));
    cr_expect(strstr(lofx_last_error(ctx), words), "%s", lofx_last_error(ctx));
}

/* Its triangles must cover `area` of the xy plane, counter-clockwise. */
static void expect_area(const char *text, float area) {
    lofx_model *model = read_obj(text);
    cr_assert(model, "%s", lofx_last_error(ctx));
    const lofx_geometry *g = lofx_model_get_geometry(model);
    const lofx_vec3 *p = g->positions.first;
    float sum = 0;
    for (const uint16_t *t = g->indices; t < g->indices + g->index_count; t += 3) {
        const float twice = (p[t[1]].x - p[t[0]].x) * (p[t[2]].y - p[t[0]].y) -
                            (p[t[1]].y - p[t[0]].y) * (p[t[2]].x - p[t[0]].x);
        cr_expect_geq(twice, 0);
        sum += twice / 2;
    }
    cr_expect_float_eq(sum, area, 1e-6);
    lofx_model_destroy(model);
}

IO_TEST(models, an_obj_file_gives_its_arrays) {
    lofx_model *model = read_obj("v 0 0 0 1 0 0\nv 2 0 0 0 1 0\nv 0 1 0 0 0 0.2\nvt 0.25 1\n"
                                 "vt 1 0.25\nvn 0 0 1\nf 1/1/1 2/2/1 3/1/1\n");
    const lofx_geometry *g = lofx_model_get_geometry(model);
    cr_assert(g->vertex_count == 3 && g->index_count == 3);
    cr_expect_arr_eq(g->positions.first, ((float[]){0, 0, 0, 2, 0, 0, 0, 1, 0}), 36);
    cr_expect_arr_eq(g->normals.first, ((float[]){0, 0, 1, 0, 0, 1, 0, 0, 1}), 36);
    cr_expect_arr_eq(g->uvs.first, ((float[]){0.25f, 0, 1, 0.75f, 0.25f, 0}), 24);
    cr_expect_arr_eq(g->albedos.first, ((uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 51, 255}),
                     12);
    cr_expect_str_eq(lofx_model_get_path(model), "a.obj");
    lofx_model_destroy(model);
}

IO_TEST(models, obj_files_are_read_as_tools_save_them) {
    expect_area(CORNERS "f 1 2 3 4", 2);
    expect_area(CORNERS "f -4 -3 -2 -1 # a quad\n", 2);
    expect_area("\xEF\xBB\xBFv 0 0 0\r\nv 2 0 0\r\n\tv  2 1 0 \r\nf 1 2 3\r\n", 1);
    expect_area("v 0 0 0\rv 2 0 0\rv 2 1 0\rf 1 2 3\r", 1);
    expect_area("mtllib a.mtl\no a\n" CORNERS "usemtl b\ns 1\nf 1 2 3\ng b\nf 1 3 4\nl 1 2\n", 2);
    expect_area(CORNERS "v 1 0.5 0\nf 1 2 3 5 4\n", 1.5f); /* concave */
}

IO_TEST(models, a_bad_obj_file_is_refused_by_its_line) {
    expect_obj_refused("", "a.obj: it is empty");
    expect_obj_refused(CORNERS, "it has no faces");
    expect_obj_refused(CORNERS "f 1 2 3 5", "line 5: a face names vertex 5, but 4 come before it");
    expect_obj_refused(CORNERS "f 0 1 2", "line 5: a face names vertex 0");
    expect_obj_refused(CORNERS "f -5 1 2", "line 5: a face names vertex -5");
    expect_obj_refused(CORNERS "f 1//1 2//1 3//1", "line 5: a face names normal 1, but 0");
    expect_obj_refused(CORNERS "f 1 2", "line 5: a face must have from 3 to 255 corners");
    expect_obj_refused(CORNERS "f 1 1 2", "no triangle with any area");
    expect_obj_refused("\r\nv 0,5 0 0", "line 2: \"0,5\" is not a number; write decimals");
    expect_obj_refused("v nan 0 0", "line 1: \"nan\" is not a number");
    expect_obj_refused("v 1 2", "line 1: \"v\" needs 3 numbers");
    expect_obj_refused(CORNERS "v 1e30 0 0\nf 1 5 4", "is beyond 1e6");
    cr_expect_null(lofx_model_load_memory(ctx, "a.glb", (lofx_bytes){"glTF\2\0\0", 8}));
    cr_expect(strstr(lofx_last_error(ctx), "export the model as Wavefront OBJ"));
}

IO_TEST(models, an_oversized_obj_file_is_refused) {
    char *text = calloc(LOFX_MAX_MODEL_BYTES + 2, 1);
    char *end = text + sprintf(text, CORNERS);
    for (int i = 0; i <= LOFX_MAX_MODEL_TRIANGLES; i++) {
        end += sprintf(end, "f 1 2 3\n");
    }
    expect_obj_refused(text, "line 65541: the model passes the limit of 65536 triangles");
    memset(text, ' ', LOFX_MAX_MODEL_BYTES + 1);
    expect_obj_refused(text, "the limit is 16 MiB");
    free(text);
}

IO_TEST(models, without_the_reader_the_error_says_what_to_do) {
    write_text("rock.obj", CORNERS "f 1 2 3");
    write_text("a.json", EMITTER("'model': 'rock.obj'"));
    expect_file_refused("a.json", "rock.obj: to read a model file, link lofx::models and call "
                                  "lofx_models_enable()");
}

static bool open_rock(void *user, const char *path, lofx_bytes *bytes) {
    *bytes = (lofx_bytes){user, strlen(user)};
    return strcmp(path, "fx/rock.obj") == 0;
}

IO_TEST(models, an_effect_fetches_its_model_from_the_source_and_saves_its_name) {
    lofx_models_enable(ctx);
    const char *text = EMITTER("'model': 'rock.obj'");
    const lofx_file_source source = {.open = open_rock, .user = CORNERS "f 1 2 3 4"};
    lofx_effect *effect =
        lofx_effect_load_memory(ctx, "fx/a.json", (lofx_bytes){text, strlen(text)}, &source);
    cr_assert(effect, "%s", lofx_last_error(ctx));
    const lofx_effect_desc *desc = lofx_effect_get_desc(effect);
    cr_expect_eq(lofx_model_get_geometry(desc->emitters->model)->index_count, 6);
    char saved[512];
    cr_assert(lofx_effect_to_text(ctx, desc, "b.json", saved, sizeof saved));
    cr_expect(strstr(saved, "\"model\": \"fx/rock.obj\""), "%s", saved);
    lofx_effect_destroy(effect);
}

IO_TEST(models, inline_arrays_are_saved_and_read_back_as_the_same_model) {
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = emitter_of(EMITTER(
        "'model': {" TRIANGLE ", 'normals': [0, 0, 1, 0, 0.1, 1, 0, 0, 3], 'indices': [2, 0, 1],"
        "'uvs': [0, 0, 1, 0, 0, 0.3], 'colors': [1, 2, 3, 4, 5, 6, 7, 8, 9]}"));
    desc.emitter_count = 1;
    const lofx_geometry *g = lofx_model_get_geometry(desc.emitters->model);
    cr_expect_arr_eq(g->indices, ((uint16_t[]){2, 0, 1}), 6);
    cr_expect_arr_eq(g->albedos.first, ((uint8_t[]){1, 2, 3, 255, 4, 5, 6, 255}), 8);
    cr_expect_eq(((const float *)g->uvs.first)[5], 0.3f);
    char saved[1024];
    const size_t length = lofx_effect_to_text(ctx, &desc, "b.json", saved, sizeof saved);
    lofx_effect *again = lofx_effect_load_memory(ctx, "b.json", (lofx_bytes){saved, length}, NULL);
    cr_assert(again, "%s", lofx_last_error(ctx));
    cr_expect_eq(lofx_effect_get_desc(again)->emitters->model, desc.emitters->model);
    lofx_effect_destroy(again);
}

IO_TEST(models, bad_inline_arrays_are_refused_by_their_key) {
#define AT "a.json: emitters[0].model"
    expect_refused(EMITTER("'model': {}"), AT ".positions: expected a list, found nothing");
    expect_refused(EMITTER("'model': {'positions': [0, 1]}"), AT ".positions: it has 2 numbers");
    expect_refused(EMITTER("'model': {" TRIANGLE ", 'indices': [0, 1, 3]}"),
                   AT ".indices[2]: expected a whole number from 0 to 2");
    expect_refused(EMITTER("'model': {" TRIANGLE ", 'uvs': [0]}"),
                   AT ".uvs: it has 1 numbers, and needs 2 for each of 3 vertices");
    expect_refused(EMITTER("'model': {" TRIANGLE ", 'normal': []}"),
                   AT ": unknown key \"normal\"; the nearest is \"normals\"");
    expect_refused(EMITTER("'model': {" TRIANGLE ", 'indices': [0, 1, 1]}"),
                   AT ": it has no triangle with any area");
}

IO_TEST(models, arrays_from_c_are_checked) {
    float positions[] = {0, 0, 0, 1, 0, 0, 0, 1, NAN};
    lofx_geometry geometry = {.positions = {positions}, .vertex_count = 3};
    cr_expect_null(lofx_model_create(ctx, &geometry));
    cr_expect(strstr(lofx_last_error(ctx), "model.positions: vertex 2"));
    positions[8] = 0;
    geometry.indices = (uint16_t[]){0, 1, 3};
    geometry.index_count = 3;
    cr_expect_null(lofx_model_create(ctx, &geometry));
    cr_expect(strstr(lofx_last_error(ctx), "there is no vertex 3 among 3"));
}

static int indices_in_scene(lofx_scene *scene) {
    const lofx_particles *particles = lofx_scene_get_object(scene, "rocks", lofx_particles_kind());
    const lofx_effect_desc *desc = lofx_effect_get_desc(lofx_particles_get_effect(particles));
    return lofx_model_get_geometry(desc->emitters->model)->index_count;
}

IO_TEST(models, a_scene_reloads_and_sets_a_model) {
    lofx_models_enable(ctx);
    write_text("rock.obj", CORNERS "f 1 2 3");
    write_text("a.json", EMITTER("'model': 'rock.obj'"));
    write_text("s.json", json("{'lofx_scene': 1, 'effects': "
                              "[{'name': 'rocks', 'kind': 'particles', 'effect': 'a.json'}]}"));
    lofx_scene *scene = lofx_scene_load(ctx, "s.json");
    cr_assert(scene, "%s", lofx_last_error(ctx));
    cr_expect_eq(indices_in_scene(scene), 3);
    write_text("rock.obj", CORNERS "f 1 2 3 4");
    cr_assert_eq(lofx_scene_reload(scene, "s.json"), LOFX_OK);
    cr_expect_eq(indices_in_scene(scene), 6);
    write_text("other.obj", CORNERS "f 1 2 3 4\nf 3 2 1");
    cr_assert_eq(lofx_scene_set(scene, "rocks.model", "other.obj"), LOFX_OK, "%s",
                 lofx_last_error(ctx));
    cr_expect_eq(indices_in_scene(scene), 9);
    lofx_scene_destroy(scene);
}
