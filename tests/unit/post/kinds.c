/* Post-effects as kinds, and changing a chain while it runs. Chains are compared by the commands
   that they write, so none of this needs GL. */
#include "maths.h"
#include "support/counted_context.h"

#include <criterion/criterion.h>
#include <lofx/lofx.h>

#include <string.h>

static allocation_counts allocations;
static lofx_context *ctx;
static lofx_chain *chain, *other;
static lofx_draw_list *list;
static lofx_camera camera;

static void use_shaders(bool shaders) {
    const lofx_caps caps = {.shaders = shaders,
                            .npot = true,
                            .max_texture_size = 2048,
                            .capture = true,
                            .targets = true,
                            .subtract = true};
    const lofx_draw_list_desc desc = lofx_draw_list_defaults(caps);
    lofx_draw_list_destroy(list);
    list = lofx_draw_list_create(ctx, &desc);
}

static void start_in(lofx_context *context) {
    ctx = context;
    chain = lofx_chain_create(ctx);
    other = lofx_chain_create(ctx);
    camera = lofx_camera_perspective(320, 240, &(lofx_look_at){.eye = {0, 0, 6}});
    list = NULL;
    use_shaders(false);
}

static void start(void) { start_in(counted_context(&allocations)); }

static void finish(void) { lofx_context_destroy(ctx); }

TestSuite(kinds, .init = start, .fini = finish);

static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 1099511628211U;
    }
    return hash;
}

/* A hash of the triangles that a chain draws on the fallback, or 0 if there are none. */
static uint64_t drawn_by(const lofx_chain *which) {
    lofx_draw_list_reset(list);
    cr_assert_eq(lofx_chain_draw(which, &camera, list), LOFX_OK, "%s", lofx_last_error(ctx));
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(list, &count);
    uint64_t hash = 0;
    for (const lofx_command *each = commands; each < commands + count; each++) {
        const lofx_triangles *mesh = &each->as.triangles;
        const size_t vertices =
            each->type == LOFX_COMMAND_TRIANGLES && mesh->uvs ? (size_t)mesh->vertex_count : 0;
        hash = hash_bytes(hash + 1, mesh->vertices, vertices * sizeof(lofx_vertex));
        hash = hash_bytes(hash, mesh->uvs, vertices * sizeof(lofx_uv));
    }
    return hash;
}

static void *create(const lofx_kind *kind) {
    _Alignas(max_align_t) char desc[128];
    cr_assert_leq(kind->params->size, sizeof desc);
    lofx_params_reset(kind->params, desc);
    void *effect = kind->create(&(lofx_host){.ctx = ctx, .kind = kind, .chain = chain}, desc);
    cr_assert_not_null(effect);
    return effect;
}

static lofx_play_desc play_at(float x, float scale) {
    lofx_play_desc how = lofx_play_defaults();
    how.position.x = x;
    how.scale = scale;
    return how;
}

static const lofx_kind *kind_of(int index) {
    return lofx_post_effect_at(index) ? lofx_kind_find(ctx, lofx_post_effect_at(index)->name)
                                      : NULL;
}

static const lofx_control ask = {.type = LOFX_CONTROL_ASK}, stop = {.type = LOFX_CONTROL_STOP};

Test(kinds, each_post_effect_is_one_and_reserves_its_commands) {
    cr_expect_eq(kind_of(0), lofx_tilt_shift_kind());
    cr_expect_eq(kind_of(10), lofx_flash_kind());
    cr_expect_null(lofx_post_effect_at(-1));
    for (int i = 0; kind_of(i); i++) {
        const lofx_kind *kind = kind_of(i);
        cr_expect(kind->post && kind->rank == 1000 + 10 * i, "%s", kind->name);
        cr_expect_eq(kind->params, lofx_post_effect_at(i)->params);
        lofx_room room = {0};
        void *effect = create(kind);
        void *same = lofx_chain_add(other, lofx_post_effect_at(i));
        kind->reserve(effect, &room);
        cr_expect_eq(drawn_by(chain), drawn_by(other), "%s", kind->name);
        int count = 0;
        lofx_draw_list_get_commands(list, &count);
        cr_expect_geq(room.commands, count, "%s", kind->name);
        cr_assert(lofx_chain_remove(chain, effect) == LOFX_OK &&
                  lofx_chain_remove(other, same) == LOFX_OK);
    }
}

Test(kinds, a_played_shockwave_keeps_its_parameters_follows_and_ends) {
    const lofx_kind *kind = lofx_shockwave_kind();
    lofx_shockwave_desc *wave = create(kind);
    wave->progress = 1;
    const lofx_shockwave_desc before = *wave;
    cr_expect_eq(drawn_by(chain), 0);
    const lofx_play_desc how = play_at(1, 2);
    const lofx_instance first = kind->play(wave, &how);
    const lofx_instance id = kind->play(wave, &how);
    cr_expect_not(kind->control(wave, first, &stop));
    kind->update(wave, 0.4f);
    lofx_shockwave_desc *same = lofx_shockwave_add(other);
    *same = (lofx_shockwave_desc){LOFX_ANCHOR_WORLD, {1, 0, 0}, 1.2f, 0.3f, 1, 0.5f, 0};
    cr_expect(drawn_by(chain) != 0 && drawn_by(chain) == drawn_by(other));
    cr_expect(
        kind->control(wave, id, &(lofx_control){.type = LOFX_CONTROL_MOVE, .position = {0, 1, 0}}));
    same->position = (lofx_vec3){0, 1, 0};
    cr_expect_eq(drawn_by(chain), drawn_by(other));
    kind->update(wave, 0.41f);
    cr_expect_not(kind->control(wave, id, &ask));
    cr_expect_eq(drawn_by(chain), 0);
    cr_expect_arr_eq(wave, &before, sizeof before);
}

Test(kinds, a_played_haze_stays_until_it_is_stopped) {
    const lofx_kind *kind = lofx_heat_haze_kind();
    lofx_heat_haze_desc *haze = create(kind);
    const uint64_t at_rest = drawn_by(chain);
    const lofx_play_desc how = play_at(1, 2);
    cr_expect(kind->control(haze, kind->play(haze, &how), &stop));
    cr_expect_eq(drawn_by(chain), at_rest);
    haze->only_when_played = true;
    cr_expect_eq(drawn_by(chain), 0);
    const lofx_instance id = kind->play(haze, &how);
    *lofx_heat_haze_add(other) =
        (lofx_heat_haze_desc){LOFX_ANCHOR_WORLD, {1, 0, 0}, 1.2f, 1.6f, 0.012f, 2.5f, false};
    lofx_chain_update(chain, 100.1f);
    lofx_chain_update(other, 100.1f);
    cr_expect(drawn_by(chain) != 0 && drawn_by(chain) == drawn_by(other));
    cr_expect(kind->control(haze, id, &stop));
    cr_expect_eq(drawn_by(chain), 0);
}

static void expect_last_color(lofx_rgba8 color) {
    cr_assert_neq(drawn_by(chain), 0);
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(list, &count);
    cr_expect_arr_eq(&commands[count - 1].as.triangles.vertices->color, &color, sizeof color);
}

Test(kinds, a_played_flash_takes_the_tint_and_lies_over_a_fade) {
    const lofx_kind *kind = lofx_flash_kind();
    lofx_flash_desc *flash = create(kind);
    *flash = (lofx_flash_desc){0, {1, 0.8f, 1, 1}, 0, 0};
    lofx_play_desc how = play_at(0, 1);
    how.tint = (lofx_color){1, 0.5f, 0, 1};
    kind->play(flash, &how);
    kind->play(flash, &how);
    expect_last_color((lofx_rgba8){255, 102, 0, 255});
    kind->update(flash, 0.24f);
    expect_last_color((lofx_rgba8){255, 102, 0, 51});
    flash->strength = 1;
    expect_last_color((lofx_rgba8){255, 184, 204, 255});
    flash->strength = 0;
    kind->update(flash, 0.07f);
    cr_expect_eq(drawn_by(chain), 0);
}

Test(kinds, jolts_add_up_and_die_away) {
    const lofx_kind *kind = lofx_screen_shake_kind();
    lofx_screen_shake_desc *shake = create(kind);
    shake->strength = 0;
    shake->jolt = 0.25f;
    const lofx_play_desc how = play_at(0, 1);
    kind->play(shake, &how);
    const lofx_instance id = kind->play(shake, &how);
    lofx_screen_shake_add(other)->strength = 0.5f;
    cr_expect_eq(drawn_by(chain), drawn_by(other));
    kind->update(shake, 0.24f);
    cr_expect(drawn_by(chain) != 0 && kind->control(shake, id, &ask));
    kind->update(shake, 0.02f);
    cr_expect(drawn_by(chain) == 0 && !kind->control(shake, id, &ask));
}

static void *create_idle(const lofx_kind *kind) {
    void *effect = create(kind);
    if (kind == lofx_shockwave_kind()) {
        ((lofx_shockwave_desc *)effect)->progress = 1;
    } else if (kind == lofx_heat_haze_kind()) {
        ((lofx_heat_haze_desc *)effect)->only_when_played = true;
    } else if (kind == lofx_lens_splash_kind()) {
        ((lofx_lens_splash_desc *)effect)->drops = 0;
    } else {
        *(float *)effect = 0; /* the strength */
    }
    return effect;
}

Test(kinds, each_that_plays_waits_for_its_delay_and_allocates_nothing) {
    int playable = 0;
    for (int i = 0; kind_of(i); i++) {
        const lofx_kind *kind = kind_of(i);
        if (!kind->play) {
            continue;
        }
        void *effect = create_idle(kind);
        const int made = allocations.made;
        lofx_play_desc how = play_at(0, 1);
        how.delay = 0.5f;
        kind->play(effect, &how);
        kind->update(effect, 0.45f);
        cr_expect_eq(drawn_by(chain), 0, "%s", kind->name);
        kind->update(effect, 0.1f);
        cr_expect_neq(drawn_by(chain), 0, "%s", kind->name);
        cr_expect_eq(allocations.made, made);
        lofx_chain_remove(chain, effect);
        playable++;
    }
    cr_expect_eq(playable, 5);
}

Test(kinds, a_copy_of_the_state_restores_each) {
    for (int i = 0; kind_of(i); i++) {
        const lofx_kind *kind = kind_of(i);
        void *effect = create(kind);
        char saved[4096];
        cr_assert_leq(kind->size, sizeof saved);
        memcpy(saved, effect, kind->size);
        uint64_t runs[2] = {0};
        for (int frame = 0; frame < 8; frame++) {
            const lofx_play_desc how = play_at(0.2f * (float)(frame % 4), 1);
            if (frame == 4) {
                memcpy(effect, saved, kind->size);
            }
            runs[frame / 4] = 3 * runs[frame / 4] + drawn_by(chain);
            if (kind->play) {
                kind->play(effect, &how);
            }
            lofx_chain_update(chain, 0.1f);
        }
        cr_expect_eq(runs[0], runs[1], "%s", kind->name);
        lofx_chain_remove(chain, effect);
    }
}

Test(kinds, a_shift_moves_what_is_in_the_world_and_nothing_else) {
    lofx_tilt_shift_desc *tilt = lofx_tilt_shift_add(chain);
    lofx_heat_haze_desc *haze = lofx_heat_haze_add(chain);
    lofx_shockwave_desc *wave = lofx_shockwave_add(chain);
    tilt->anchor = haze->anchor = LOFX_ANCHOR_WORLD;
    const lofx_play_desc how = play_at(1, 1);
    lofx_shockwave_kind()->play(wave, &how);
    lofx_chain_update(chain, 0.3f);
    camera = lofx_camera_pixels(320, 240);
    haze->width = haze->height = wave->radius = 100;
    haze->position = tilt->position = (lofx_vec3){160, 128, 0};
    const uint64_t before = drawn_by(chain);
    lofx_chain_shift(chain, (lofx_vec3){0, 0, 0.25f});
    cr_expect(tilt->position.z == 0.25f && haze->position.z == 0.25f && wave->position.z == 0);
    cr_expect_eq(drawn_by(chain), before);
    lofx_chain_remove(chain, tilt);
    lofx_chain_remove(chain, haze);
    lofx_chain_shift(chain, (lofx_vec3){99, 50, 0});
    *lofx_shockwave_add(other) =
        (lofx_shockwave_desc){LOFX_ANCHOR_WORLD, {100, 50, 0.25f}, 100, 0.3f, 1, 0.3f / 0.8f, 0};
    cr_expect_eq(drawn_by(chain), drawn_by(other));
}

static lofx_vec2 zoom(const lofx_custom_params *params, lofx_vec2 p) {
    return (lofx_vec2){p.x * (1 - params->a[0]) + params->b[0], p.y * (1 - params->a[0])};
}

static const lofx_custom_desc zoom_effect = {.name = "zoom", .warp = zoom};

static void *create_zoom(const lofx_host *host, const void *desc) {
    lofx_custom_params *params = lofx_custom_add(host->chain, &zoom_effect);
    return params ? memcpy(params, desc, sizeof *params) : NULL;
}

Test(kinds, a_games_own_post_effect_can_be_one) {
    static const lofx_param rows[] = {{.name = "amount",
                                       .type = LOFX_PARAM_FLOAT,
                                       .offset = offsetof(lofx_custom_params, a),
                                       .max = 1,
                                       .initial = {0.25f}},
                                      {.name = "slide",
                                       .type = LOFX_PARAM_FLOAT,
                                       .offset = offsetof(lofx_custom_params, b),
                                       .max = 1,
                                       .initial = {0.1f}}};
    static const lofx_param_table table = {rows, 2, sizeof(lofx_custom_params)};
    static const lofx_kind own = {.name = "zoom",
                                  .summary = "a closer look",
                                  .params = &table,
                                  .post = true,
                                  .create = create_zoom};
    cr_assert_eq(lofx_kind_register(ctx, &own), LOFX_OK);
    lofx_custom_params *params = create(lofx_kind_find(ctx, "zoom"));
    *lofx_custom_add(other, &zoom_effect) = (lofx_custom_params){{0.25f}, {0.1f}};
    cr_expect(drawn_by(chain) != 0 && drawn_by(chain) == drawn_by(other));
    params->a[0] = 0;
    cr_expect_eq(drawn_by(chain), 0);
    cr_expect_eq(lofx_chain_remove(chain, params), LOFX_OK);
}

/* `other` becomes a new chain of these kinds, as old as `chain`. */
static void expect_order(const int *kinds, int count) {
    lofx_chain_destroy(other);
    other = lofx_chain_create(ctx);
    for (int i = 0; i < count; i++) {
        lofx_chain_add(other, lofx_post_effect_at(kinds[i]));
    }
    lofx_chain_update(other, 0.3f);
    for (int shaders = 0; shaders < 2; shaders++) {
        use_shaders(shaders);
        drawn_by(chain);
        drawn_by(other);
        cr_assert_eq(lofx_chain_get_stats(chain).draw_calls,
                     lofx_chain_get_stats(other).draw_calls);
    }
    use_shaders(false);
    cr_assert_eq(drawn_by(chain), drawn_by(other));
}

Test(kinds, a_chain_that_is_reordered_and_emptied_draws_as_a_new_one_does) {
    enum { COUNT = 11 };
    int order[COUNT];
    void *effects[COUNT];
    for (int i = 0; i < COUNT; i++) {
        order[i] = i;
        effects[i] = lofx_chain_add(chain, lofx_post_effect_at(i));
    }
    lofx_chain_update(chain, 0.3f);
    for (int count = COUNT; count > 0; count--) {
        const int from = 7 * count % 13 % count;
        const int to = 5 * count % 11 % count;
        const int kind = order[from];
        memmove(order + from, order + from + 1, (size_t)(count - 1 - from) * sizeof *order);
        memmove(order + to + 1, order + to, (size_t)(count - 1 - to) * sizeof *order);
        order[to] = kind;
        cr_assert_eq(lofx_chain_move(chain, effects[kind], to), LOFX_OK);
        expect_order(order, count);
        cr_assert_eq(lofx_chain_remove(chain, effects[order[from]]), LOFX_OK);
        memmove(order + from, order + from + 1, (size_t)(count - 1 - from) * sizeof *order);
        expect_order(order, count - 1);
    }
}

Test(kinds, a_wrong_pointer_or_index_changes_nothing) {
    void *lens = lofx_fisheye_add(chain);
    const uint64_t before = drawn_by(chain);
    cr_expect_eq(lofx_chain_remove(chain, lofx_glow_add(other)), LOFX_ERROR_INVALID);
    cr_expect_eq(lofx_chain_move(chain, NULL, 0), LOFX_ERROR_INVALID);
    cr_expect_not_null(strstr(lofx_last_error(ctx), "not an effect of this chain"));
    cr_expect_eq(lofx_chain_move(chain, lens, 1), LOFX_ERROR_INVALID);
    cr_expect_eq(lofx_chain_move(chain, lens, -1), LOFX_ERROR_INVALID);
    cr_expect_eq(drawn_by(chain), before);
}

static bool reorder_a_chain(lofx_context *context) {
    lofx_chain *made = lofx_chain_create(context);
    void *glow = made ? lofx_glow_add(made) : NULL;
    void *lens = glow ? lofx_fisheye_add(made) : NULL;
    const lofx_draw_list_desc desc = lofx_draw_list_defaults(lofx_draw_list_get_caps(list));
    lofx_draw_list *own = lens ? lofx_draw_list_create(context, &desc) : NULL;
    const bool moved = own && lofx_chain_move(made, lens, 0) == LOFX_OK;
    const bool removed = moved && lofx_chain_remove(made, glow) == LOFX_OK;
    if (own) {
        cr_assert_eq(lofx_chain_draw(made, &camera, own), LOFX_OK);
        cr_expect_eq(lofx_chain_get_stats(made).passes, moved && !removed ? 2 : 1);
    }
    lofx_draw_list_destroy(own);
    lofx_chain_destroy(made);
    return removed;
}

Test(kinds, a_move_or_a_removal_with_no_memory_changes_nothing) {
    fail_each_allocation(reorder_a_chain);
}

Test(kinds, layers_choose_the_cameras_that_draw_an_effect) {
    void *lens = lofx_fisheye_add(chain);
    const uint64_t shown = drawn_by(chain);
    const int made = allocations.made;
    const uint32_t cases[][3] = {
        {UINT32_MAX, 0, 1}, {0, UINT32_MAX, 0}, {6, 3, 1}, {6, 1, 0}, {6, 0, 0}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        lofx_chain_set_layers(chain, lens, cases[i][0]);
        camera.layers = cases[i][1];
        cr_expect_eq(drawn_by(chain), cases[i][2] ? shown : 0, "%d", i);
    }
    cr_expect_eq(allocations.made, made);
}

static char heard[2048];

static void hear(void *user, const char *message) {
    (void)user;
    snprintf(heard + strlen(heard), sizeof heard - strlen(heard), "%s\n", message);
}

Test(kinds, the_log_hears_of_each_likely_mistake_once) {
    finish();
    lofx_context_desc desc = lofx_context_defaults();
    desc.log = hear;
    start_in(lofx_context_create(&desc));
    lofx_shockwave_add(chain)->anchor = LOFX_ANCHOR_WORLD;
    lofx_chain_set_layers(other, lofx_lens_splash_add(other), 0);
    lofx_chain_update(chain, 0);
    cr_expect(drawn_by(other) == 0 && !heard[0], "%s", heard);
    for (int repeat = 0; repeat < 2; repeat++) {
        lofx_chain_update(chain, NAN);
        lofx_chain_shift(chain, (lofx_vec3){INFINITY, 0, 0});
        lofx_chain_set_layers(chain, &desc, 1);
        lofx_lens_splash_hit(chain, 0.5f, 0.5f, 0.1f, (lofx_color){0});
        lofx_lens_splash_hit(other, 0.5f, 0.5f, 0, (lofx_color){0});
        lofx_chain_draw(chain, &(lofx_camera){0}, list);
        lofx_chain_draw(chain, &(lofx_camera){.width = 8, .height = 8}, list);
    }
    const char *const causes[] = {"dt is negative", "the offset", "not an effect",
                                  "no lens_splash", "the radius", "has no pixels, so",
                                  "singular"};
    for (int i = 0; i < COUNT_OF(causes); i++) {
        const char *first = strstr(heard, causes[i]);
        cr_expect(first && !strstr(first + 1, causes[i]), "%s: %s", causes[i], heard);
    }
}
