/* The build runs `lofx export-c` and compiles the result. It must give what loading gives. */
#include "exported_odd.h"
#include "exported_presets.h"
#include "support/counted_context.h"

#include <criterion/criterion.h>
#include <lofx/io.h>
#include <stdio.h>
#include <string.h>

static void expect_same_texture(const lofx_texture *made, const lofx_texture *loaded) {
    cr_assert_eq(!made, !loaded);
    if (made) {
        const lofx_texture_info *a = lofx_texture_get_info(made);
        const lofx_texture_info *b = lofx_texture_get_info(loaded);
        cr_assert(a->width == b->width && a->height == b->height && a->mipmaps == b->mipmaps);
        cr_expect_eq(memcmp(a->pixels, b->pixels, (size_t)a->width * a->height * 4), 0);
    }
}

static void expect_same_array(const void *a, const void *b, size_t bytes) {
    cr_assert_eq(!a, !b);
    cr_expect(!a || memcmp(a, b, bytes) == 0);
}

static void expect_same_model(const lofx_model *made, const lofx_model *loaded) {
    cr_assert_eq(!made, !loaded);
    if (made) {
        const lofx_geometry *a = lofx_model_get_geometry(made);
        const lofx_geometry *b = lofx_model_get_geometry(loaded);
        const size_t count = (size_t)a->vertex_count;
        cr_assert(a->vertex_count == b->vertex_count && a->index_count == b->index_count);
        expect_same_array(a->positions.first, b->positions.first, 12 * count);
        expect_same_array(a->normals.first, b->normals.first, 12 * count);
        expect_same_array(a->uvs.first, b->uvs.first, 8 * count);
        expect_same_array(a->albedos.first, b->albedos.first, 4 * count);
        expect_same_array(a->indices, b->indices, 2 * (size_t)a->index_count);
    }
}

static void expect_same_effect(const lofx_effect *made, const lofx_effect *loaded);

/* Compares what the pointers lead to, and clears them so that the rest compares as bytes. */
static void follow_pointers(const lofx_param_table *table, char *made, char *loaded) {
    for (const lofx_param *param = table->params; param < table->params + table->count; param++) {
        void *a = made + param->offset;
        void *b = loaded + param->offset;
        if (param->type == LOFX_PARAM_GROUP) {
            follow_pointers(param->table, a, b);
        } else if (param->type == LOFX_PARAM_TEXTURE) {
            expect_same_texture(*(lofx_texture **)a, *(lofx_texture **)b);
            *(lofx_texture **)a = *(lofx_texture **)b = NULL;
        } else if (param->type == LOFX_PARAM_MODEL) {
            expect_same_model(*(lofx_model **)a, *(lofx_model **)b);
            *(lofx_model **)a = *(lofx_model **)b = NULL;
        } else if (param->type == LOFX_PARAM_EFFECT) {
            expect_same_effect(*(lofx_effect **)a, *(lofx_effect **)b);
            *(lofx_effect **)a = *(lofx_effect **)b = NULL;
        }
    }
}

/* Defaults zero the padding, so equal descriptions have equal bytes. */
static void expect_same_bytes(const lofx_param_table *table, void *made, void *loaded) {
    follow_pointers(table, made, loaded);
    cr_expect_eq(memcmp(made, loaded, table->size), 0);
}

static void expect_same_effect(const lofx_effect *made, const lofx_effect *loaded) {
    cr_assert_eq(!made, !loaded);
    if (!made) {
        return;
    }
    lofx_effect_desc a = *lofx_effect_get_desc(made);
    lofx_effect_desc b = *lofx_effect_get_desc(loaded);
    cr_assert_eq(a.emitter_count, b.emitter_count);
    for (int i = 0; i < a.emitter_count; i++) {
        lofx_emitter_desc pair[] = {a.emitters[i], b.emitters[i]};
        expect_same_bytes(lofx_emitter_params(), &pair[0], &pair[1]);
    }
    a.emitters = b.emitters = NULL;
    expect_same_bytes(lofx_effect_params(), &a, &b);
}

static void expect_as_loaded(lofx_effect *(*create)(lofx_context *ctx), const char *path) {
    lofx_context *ctx = lofx_context_create(NULL);
    const lofx_effect *loaded = lofx_effect_load(ctx, path);
    cr_assert_not_null(loaded, "%s", lofx_last_error(ctx));
    expect_same_effect(create(ctx), loaded);
    lofx_context_destroy(ctx);
}

Test(export, every_preset_keeps_every_bit) {
    for (int i = 0; exported_presets[i].name; i++) {
        char path[1024];
        snprintf(path, sizeof path, LOFX_SOURCE_DIR "/media/presets/%s.json",
                 exported_presets[i].name);
        expect_as_loaded(exported_presets[i].create, path);
    }
}

Test(export, names_that_look_like_c_awkward_numbers_and_sub_effects_survive) {
    expect_as_loaded(create_odd_effect, LOFX_SOURCE_DIR "/tests/export/files/odd.json");
}

Test(export, separate_files_share_a_texture) {
    lofx_context *ctx = lofx_context_create(NULL);
    const lofx_effect *inner =
        lofx_effect_get_desc(create_odd_effect(ctx))->emitters->on_birth.effect;
    const lofx_texture *atlas = lofx_effect_get_desc(create_sparks_effect(ctx))->emitters->texture;
    cr_expect(atlas && atlas == lofx_effect_get_desc(inner)->emitters->texture);
    lofx_context_destroy(ctx);
}

static bool create_and_destroy(lofx_context *ctx) {
    lofx_effect *effect = create_odd_effect(ctx);
    lofx_effect_destroy(effect);
    return effect != NULL;
}

Test(export, running_out_of_memory_leaks_nothing) { fail_each_allocation(create_and_destroy); }
