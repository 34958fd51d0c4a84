/* Effect files and scene files that a release saved still open, whole. Never edit one to make this
 * pass. */
#include <criterion/criterion.h>
#include <glob.h>
#include <jansson.h>
#include <lofx/io.h>

#define RELEASED LOFX_SOURCE_DIR "/tests/released"

/* A later release writes its own format's number. */
static json_t *without_version(json_t *file) {
    cr_assert(json_object_del(file, "lofx") == 0 || json_object_del(file, "lofx_scene") == 0);
    return file;
}

static bool load_and_save(lofx_context *ctx, const char *path, char *text, size_t size) {
    if (lofx_file_is_scene(ctx, path)) {
        lofx_scene *scene = lofx_scene_load(ctx, path);
        const bool saved = scene && lofx_scene_to_text(scene, path, text, size);
        lofx_scene_destroy(scene);
        return saved;
    }
    const lofx_effect *effect = lofx_effect_load(ctx, path);
    return effect && lofx_effect_to_text(ctx, lofx_effect_get_desc(effect), path, text, size);
}

static void expect_saved_as(const char *path, const char *expected_path) {
    static char text[LOFX_MAX_EFFECT_BYTES];
    lofx_context *ctx = lofx_context_create(NULL);
    cr_assert(load_and_save(ctx, path, text, sizeof text), "%s", lofx_last_error(ctx));
    json_t *saved = without_version(json_loads(text, JSON_DECODE_INT_AS_REAL, NULL));
    json_t *expected =
        without_version(json_load_file(expected_path, JSON_DECODE_INT_AS_REAL, NULL));
    cr_expect(json_equal(saved, expected), "%s is now saved as\n%s", path, text);
    json_decref(expected);
    json_decref(saved);
    lofx_context_destroy(ctx);
}

Test(released, every_file_keeps_every_value) {
    glob_t found;
    cr_assert_eq(glob(RELEASED "/format-*/*.json", 0, NULL, &found), 0);
    cr_assert_eq(glob(RELEASED "/scene-format-*/*.json", GLOB_APPEND, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        expect_saved_as(found.gl_pathv[i], found.gl_pathv[i]);
    }
    globfree(&found);
}

/* A saved file leaves out the defaults, so a new default would change what it means. */
Test(released, what_a_file_leaves_out_keeps_its_meaning) {
    expect_saved_as(RELEASED "/defaults.json", RELEASED "/format-1/bare.json");
    expect_saved_as(RELEASED "/scene-defaults/defaults.json", RELEASED "/scene-format-1/bare.json");
    expect_saved_as(RELEASED "/defaults_0.2.json", RELEASED "/format-1/bare_0.2.json");
    expect_saved_as(RELEASED "/scene-defaults/defaults_0.2.json",
                    RELEASED "/scene-format-1/bare_0.2.json");
}
