/* What the chain writes into a draw list. None of this needs GL. */
#include "maths.h"
#include "support/counted_context.h"

#include <criterion/criterion.h>
#include <lofx/lofx.h>

static const lofx_caps old_gl = {
    .max_texture_size = 2048, .capture = true, .targets = true, .scratch = true, .subtract = true};
static const lofx_caps combining_gl = {.max_texture_size = 2048,
                                       .capture = true,
                                       .targets = true,
                                       .scratch = true,
                                       .subtract = true,
                                       .combine = true};
static const lofx_caps new_gl = {.shaders = true,
                                 .npot = true,
                                 .max_texture_size = 8192,
                                 .capture = true,
                                 .targets = true,
                                 .subtract = true};

static allocation_counts allocations;
static lofx_context *ctx;
static lofx_chain *chain;
static lofx_draw_list *list;

static void use_caps(lofx_caps caps) {
    const lofx_draw_list_desc desc = lofx_draw_list_defaults(caps);
    lofx_draw_list_destroy(list);
    list = lofx_draw_list_create(ctx, &desc);
}

static void start(void) {
    ctx = counted_context(&allocations);
    chain = lofx_chain_create(ctx);
    use_caps(old_gl);
}

static void finish(void) { lofx_context_destroy(ctx); }

TestSuite(chain, .init = start, .fini = finish);

static lofx_result draw(int width, int height) {
    const lofx_camera camera = lofx_camera_pixels(width, height);
    lofx_draw_list_reset(list);
    return lofx_chain_draw(chain, &camera, list);
}

static lofx_chain_stats cost_at(int width, int height) {
    cr_assert_eq(draw(width, height), LOFX_OK, "%s", lofx_last_error(ctx));
    return lofx_chain_get_stats(chain);
}

static int command_count(void) {
    int count = 0;
    lofx_draw_list_get_commands(list, &count);
    return count;
}

static bool add_all(lofx_chain *to) {
    bool added = true;
    for (int i = 0; added && lofx_post_effect_at(i); i++) {
        added = lofx_chain_add(to, lofx_post_effect_at(i));
    }
    return added;
}

Test(chain, at_zero_strength_every_effect_costs_nothing) {
    for (int i = 0; lofx_post_effect_at(i); i++) {
        const lofx_param_table *table = lofx_post_effect_at(i)->params;
        const lofx_param *strength = lofx_params_find(table, "strength");
        strength = strength ? strength : lofx_params_find(table, "blur");
        strength = strength ? strength : lofx_params_find(table, "exposure");
        float *value =
            (float *)((char *)lofx_chain_add(chain, lofx_post_effect_at(i)) + strength->offset);
        *value = *value != 0 ? *value : 1;
        cr_expect_eq(cost_at(640, 360).passes, 1, "%s", lofx_post_effect_at(i)->name);
        *value = 0;
        cr_expect_eq(cost_at(640, 360).texture_bytes, 0);
        cr_expect_eq(command_count(), 0, "%s", lofx_post_effect_at(i)->name);
    }
}

Test(chain, neighbouring_warps_share_a_capture_even_across_an_idle_effect) {
    lofx_fisheye_add(chain);
    cr_expect_eq(cost_at(1280, 720).draw_calls, 1);
    lofx_glow_desc *glow = lofx_glow_add(chain);
    lofx_shockwave_add(chain);
    lofx_chromatic_aberration_add(chain);
    cr_expect_eq(cost_at(1280, 720).captures, 3);
    glow->strength = 0;
    cr_expect_eq(cost_at(1280, 720).captures, 1);
    cr_expect_eq(command_count(), 4);
    use_caps(new_gl);
    cr_expect_eq(cost_at(1280, 720).passes, 1);
    cr_expect_eq(command_count(), 2);
}

Test(chain, only_what_changed_is_rebuilt) {
    lofx_tilt_shift_desc *tilt = lofx_tilt_shift_add(chain);
    lofx_fisheye_desc *lens = lofx_fisheye_add(chain);
    cr_expect_eq(cost_at(640, 360).rebuilt, 2);
    lofx_chain_update(chain, 0.1f);
    cr_expect_eq(cost_at(640, 360).rebuilt, 0);
    tilt->angle = 10;
    cr_expect_eq(cost_at(640, 360).rebuilt, 2, "the grid holds the weight of the blur");
    lens->strength = 0.2f;
    cr_expect_eq(cost_at(640, 360).rebuilt, 1);
    cr_expect_eq(cost_at(640, 361).rebuilt, 2);
    use_caps(new_gl);
    cr_expect_eq(cost_at(640, 361).rebuilt, 1);
    lens->strength = 0.3f;
    cr_expect_eq(cost_at(640, 361).rebuilt, 0, "the shader path's grid is static");
}

Test(chain, reports_its_fill_copies_and_memory) {
    lofx_chromatic_aberration_add(chain);
    const lofx_chain_stats fringes = cost_at(1280, 720);
    cr_expect_float_eq(fringes.fill, 3, 0.01);
    cr_expect_float_eq(fringes.copied, 1, 0);
    cr_expect_eq(fringes.texture_bytes, (size_t)2048 * 1024 * 4);

    /* Three multiplies and their copy, then the sharp picture and the glow. */
    chain = lofx_chain_create(ctx);
    lofx_glow_add(chain);
    const lofx_chain_stats glow = cost_at(1280, 720);
    cr_expect(glow.fill > 3 + 2 && glow.fill < 6.8f);
    cr_expect(glow.copied > 2 && glow.copied < 2.3f);
}

static void add_the_five(void) {
    cr_assert(lofx_tilt_shift_add(chain) && lofx_glow_add(chain) && lofx_fisheye_add(chain) &&
              lofx_chromatic_aberration_add(chain) && lofx_vignette_add(chain));
}

static float screens_at(lofx_caps caps, float quality) {
    use_caps(caps);
    lofx_context_set_quality(ctx, quality);
    const lofx_chain_stats cost = cost_at(1280, 720);
    cr_log_info("shaders %d, combiners %d, quality %g: %.2f + %.2f", caps.shaders, caps.combine,
                quality, cost.fill, cost.copied);
    return cost.fill + cost.copied;
}

Test(chain, five_effects_keep_to_their_budget) {
    add_the_five();
    cr_expect_leq(screens_at(new_gl, 1), 4);
    cr_expect_eq(lofx_chain_get_stats(chain).captures, 1);
    cr_expect_leq(screens_at(new_gl, 0), 3);
    cr_expect_leq(screens_at(old_gl, 1), 10);
    cr_expect_leq(screens_at(old_gl, 0), 7);
    cr_expect_leq(screens_at(combining_gl, 1), 10);
    cr_expect_leq(screens_at(combining_gl, 0), 7);

    lofx_texture *own = lofx_texture_create(ctx, &(lofx_texture_desc){1280, 720, .handle = 7});
    lofx_chain_set_input(chain, own);
    lofx_texture_destroy(own);
    cr_expect_leq(screens_at(new_gl, 1), 3);
    cr_expect_eq(lofx_chain_get_stats(chain).captures, 0);
    cr_expect_leq(screens_at(new_gl, 0), 2);
    cr_expect_leq(screens_at(old_gl, 1), 9);
    cr_expect_leq(screens_at(old_gl, 0), 6);
    cr_expect_leq(screens_at(combining_gl, 1), 9);
    cr_expect_leq(screens_at(combining_gl, 0), 6);
}

Test(chain, with_combiners_glow_copies_the_screen_once) {
    lofx_glow_add(chain);
    cr_expect_leq(screens_at(old_gl, 1), 9.1);
    cr_expect_leq(screens_at(combining_gl, 1), 6.2);
    cr_expect_eq(lofx_chain_get_stats(chain).captures, 1);
}

Test(chain, with_shaders_a_shake_a_grade_and_a_flash_add_no_pass) {
    use_caps(new_gl);
    lofx_tilt_shift_add(chain);
    lofx_glow_add(chain);
    const lofx_chain_stats before = cost_at(1280, 720);
    lofx_screen_shake_add(chain);
    lofx_color_grade_add(chain)->saturation = 0.5f;
    lofx_vignette_add(chain);
    lofx_flash_add(chain);
    const lofx_chain_stats after = cost_at(1280, 720);
    cr_expect_eq(after.draw_calls, before.draw_calls);
    cr_expect_eq(after.fill + after.copied, before.fill + before.copied);
}

static const lofx_command *last_command(void) {
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(list, &count);
    cr_assert_gt(count, 0);
    return &commands[count - 1];
}

Test(chain, drops_after_a_fused_pass_need_no_second_capture) {
    use_caps(new_gl);
    lofx_glow_add(chain);
    lofx_shockwave_add(chain);
    cost_at(1280, 720);
    cr_expect(last_command()->state.discard);
    lofx_lens_splash_add(chain);
    cr_expect_eq(cost_at(1280, 720).captures, 1);
}

static bool the_gpu_warps(void) {
    const lofx_triangles *grid = &last_command()->as.triangles;
    return grid->streams[0].values == &grid->vertices->position.x;
}

Test(chain, idle_warps_crowd_none_out_of_the_vertex_shader) {
    use_caps(new_gl);
    lofx_shockwave_desc *waves[15];
    for (int i = 0; i < COUNT_OF(waves); i++) {
        waves[i] = lofx_shockwave_add(chain);
    }
    lofx_chromatic_aberration_add(chain);
    cr_expect_eq(cost_at(640, 360).draw_calls, 1);
    cr_expect_not(the_gpu_warps());
    for (int i = 0; i < COUNT_OF(waves); i++) {
        waves[i]->progress = i == 9 || i == 14 ? 0.5f : 1;
    }
    cr_expect_eq(cost_at(640, 360).draw_calls, 1);
    cr_expect(the_gpu_warps());
}

Test(chain, a_local_warp_draws_only_where_it_is) {
    lofx_shockwave_desc *wave = lofx_shockwave_add(chain);
    wave->radius = 0.2f;
    cr_expect_lt(cost_at(1280, 720).fill, 0.1);
    cr_expect_lt(cost_at(1280, 720).copied, 0.15);
    wave->position.x = 3;
    cr_expect_eq(cost_at(1280, 720).captures, 0);
}

Test(chain, a_wave_in_the_world_follows_the_camera_and_ends) {
    lofx_shockwave_desc *wave = lofx_shockwave_add(chain);
    *wave = (lofx_shockwave_desc){LOFX_ANCHOR_WORLD, {5, 2.5f, -10}, 1, 0.3f, 1, 0, 2};
    lofx_chain_update(chain, 1);
    lofx_chain_update(chain, NAN);
    lofx_chain_update(chain, -1);
    cr_expect_float_eq(wave->progress, 0.5, 0);
    use_caps(new_gl);
    lofx_camera camera =
        lofx_camera_perspective(800, 400, &(lofx_look_at){.target = {0, 0, -1}, .fov = 90});
    lofx_chain_draw(chain, &camera, list);
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(list, &count);
    cr_assert_eq(count, 2);
    /* At that depth a metre is 20 pixels, and the ring reaches 0.9 of one; a cell is added. */
    const lofx_rect box = commands[1].state.scissor;
    cr_expect_float_eq(box.x + box.width / 2, 500, 1);
    cr_expect_float_eq(box.y + box.height / 2, 150, 1);
    cr_expect_float_eq(box.height, 2 * (18 + 400.0 / 60), 2);

    camera = lofx_camera_perspective(800, 400, &(lofx_look_at){.target = {0, 0, 1}});
    lofx_chain_draw(chain, &camera, list);
    cr_expect_eq(lofx_chain_get_stats(chain).passes, 0, "it is behind the camera");
    *wave = (lofx_shockwave_desc){LOFX_ANCHOR_SCREEN, {0.5f, 0.5f, 0}, 1, 0.3f, 1, 0.5f, 2};
    lofx_chain_update(chain, 60);
    cr_expect_eq(cost_at(800, 400).passes, 0);
}

static float first_drop_y(void) {
    int count = 0;
    cost_at(400, 400);
    const lofx_command *commands = lofx_draw_list_get_commands(list, &count);
    cr_assert_gt(count, 1);
    return commands[1].as.triangles.vertices[0].position.y;
}

Test(chain, a_splat_lands_runs_and_dries) {
    lofx_lens_splash_add(chain)->drops = 0;
    lofx_lens_splash_hit(chain, NAN, 0.5f, 0.1f, (lofx_color){0});
    cr_expect_eq(cost_at(400, 400).passes, 0);
    lofx_lens_splash_hit(chain, 0.5f, 0.25f, 0.1f, (lofx_color){0});
    cr_expect_float_eq(first_drop_y(), 100, 0);
    lofx_chain_update(chain, 3);
    cr_expect_gt(first_drop_y(), 100);
    lofx_chain_update(chain, 1.01f);
    cr_expect_eq(cost_at(400, 400).passes, 0);
}

Test(chain, a_window_of_no_size_draws_nothing) {
    cr_assert(add_all(chain));
    cr_expect_eq(cost_at(0, 0).passes, 0);
    cr_expect_eq(cost_at(640, 0).passes, 0);
    cr_expect_eq(command_count(), 0);
}

static void expect_refusal(lofx_result result, const char *cause) {
    cr_expect_neq(result, LOFX_OK);
    cr_expect_not_null(strstr(lofx_last_error(ctx), cause), "%s", lofx_last_error(ctx));
    cr_expect_eq(command_count(), 0);
}

Test(chain, what_cannot_run_is_left_out_whole_with_its_cause) {
    lofx_tilt_shift_desc *tilt = lofx_tilt_shift_add(chain);
    expect_refusal(draw(2560, 1440), "2560x1440 does not fit the renderer's largest texture");
    tilt->blur = NAN;
    expect_refusal(draw(640, 360), "tilt_shift.blur");
    tilt->blur = 0.02f;
    use_caps((lofx_caps){.max_texture_size = 2048});
    expect_refusal(draw(640, 360), "tilt_shift needs a renderer that can capture");
    tilt->blur = 0;
    lofx_glow_desc *glow = lofx_glow_add(chain);
    glow->threshold = 0.5f;
    use_caps((lofx_caps){.max_texture_size = 2048, .capture = true, .targets = true});
    expect_refusal(draw(640, 360), "glow needs a renderer that can subtract");
    tilt->blur = 0.02f;
    list = lofx_draw_list_create(ctx, &(lofx_draw_list_desc){old_gl, .max_commands = 8});
    expect_refusal(draw(640, 360), "no room");
    while (lofx_vignette_add(chain)) {
    }
    expect_refusal(lofx_last_result(ctx), "16 effects at most");
}

Test(chain, refuses_a_kind_that_it_did_not_make) {
    const lofx_post_effect copy = *lofx_post_effect_at(0);
    cr_expect_null(lofx_chain_add(chain, &copy));
    expect_refusal(lofx_last_result(ctx), "lofx_custom_add");
    cr_expect_null(lofx_chain_add(chain, NULL));
}

static void expect_plain_triangles(void) {
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(list, &count);
    for (const lofx_command *each = commands; each < commands + count; each++) {
        const lofx_triangles *triangles = &each->as.triangles;
        bool plain = each->stage == LOFX_STAGE_POST && !each->state.shading.program;
        for (int i = 0; each->type == LOFX_COMMAND_TRIANGLES && i < triangles->index_count; i++) {
            const int index = triangles->indices[i];
            const lofx_uv uv = triangles->uvs[index];
            const lofx_vec3 at = triangles->vertices[index].position;
            plain = plain && index < triangles->vertex_count && uv.u >= 0 && uv.u <= 1 &&
                    uv.v >= -1e-6f && uv.v <= 1 && isfinite(at.x + at.y + at.z);
        }
        cr_assert(plain, "command %d", (int)(each - commands));
    }
}

static float roll(uint32_t *dice) {
    *dice = *dice * 1664525 + 1013904223;
    return (float)(*dice >> 8) / 0x1p24f;
}

/* Each number is its default, one of its limits, or anywhere between them. */
static void scramble(const lofx_param_table *table, char *desc, uint32_t *dice) {
    lofx_params_reset(table, desc);
    for (const lofx_param *param = table->params; param < table->params + table->count; param++) {
        const float share = glm_clamp_zo(1.6f * roll(dice) - 0.3f);
        const float value = glm_lerp(param->min, param->max, share);
        if (roll(dice) < 0.4f) {
            continue;
        }
        if (param->type == LOFX_PARAM_FLOAT) {
            *(float *)(desc + param->offset) = glm_clamp(value, param->min, param->max);
        } else if (param->type == LOFX_PARAM_INT || param->type == LOFX_PARAM_ENUM) {
            *(int *)(desc + param->offset) = param->choices ? 1 : (int)value;
        } else if (param->type == LOFX_PARAM_BOOL) {
            *(bool *)(desc + param->offset) = true;
        }
    }
}

Test(chain, any_parameters_at_any_size_fit_and_allocate_nothing) {
    static const int sides[] = {1, 2, 5, 97, 480, 720, 1080, 2160, 8192};
    lofx_caps roomy = old_gl;
    roomy.max_texture_size = 8192;
    use_caps(roomy);
    char *descs[LOFX_MAX_POST_EFFECTS] = {0};
    for (int i = 0; lofx_post_effect_at(i); i++) {
        descs[i] = lofx_chain_add(chain, lofx_post_effect_at(i));
    }
    const int made = allocations.made;
    uint32_t dice = 1;
    for (int frame = 0; frame < 400; frame++) {
        for (int i = 0; descs[i]; i++) {
            scramble(lofx_post_effect_at(i)->params, descs[i], &dice);
        }
        lofx_lens_splash_hit(chain, roll(&dice), roll(&dice), 0.1f, (lofx_color){1, 0, 0, 1});
        lofx_chain_update(chain, 0.01f);
        lofx_context_set_quality(ctx, frame % 5 ? 1 : roll(&dice));
        cost_at(sides[frame % COUNT_OF(sides)], sides[frame / 7 % COUNT_OF(sides)]);
        expect_plain_triangles();
    }
    cr_expect_eq(allocations.made, made);
}

/* A pass that was recorded twice in a frame would leave two commands on the same memory. */
static void expect_no_shared_recording(void) {
    int count = 0;
    const lofx_command *all = lofx_draw_list_get_commands(list, &count);
    bool shared = false;
    for (int i = 0; i < count * count; i++) {
        const lofx_command *a = &all[i / count];
        const lofx_command *b = &all[i % count];
        shared = shared || (a < b && a->type == LOFX_COMMAND_TRIANGLES && b->type == a->type &&
                            a->state.target == b->state.target &&
                            a->as.triangles.indices == b->as.triangles.indices);
    }
    cr_assert_not(shared);
}

Test(chain, any_order_with_any_effects_idle_draws_on_both_paths) {
    int kinds = 0;
    while (lofx_post_effect_at(kinds)) {
        kinds++;
    }
    uint32_t dice = 7;
    for (int round = 0; round < 60; round++) {
        lofx_chain_destroy(chain);
        chain = lofx_chain_create(ctx);
        for (int i = 0; i < 8; i++) {
            const lofx_post_effect *kind = lofx_post_effect_at((int)(roll(&dice) * (float)kinds));
            char *desc = lofx_chain_add(chain, kind);
            const lofx_param *strength = lofx_params_find(kind->params, "strength");
            scramble(kind->params, desc, &dice);
            if (strength && roll(&dice) < 0.3f) {
                *(float *)(desc + strength->offset) = 0;
            }
        }
        use_caps(round % 3 ? new_gl : old_gl);
        const int made = allocations.made;
        lofx_context_set_quality(ctx, (float)(round % 2));
        cost_at(400, 300);
        cr_assert_eq(allocations.made, made);
        expect_no_shared_recording();
    }
}

Test(chain, the_dearest_tilt_shift_fits) {
    lofx_caps roomy = old_gl;
    roomy.max_texture_size = 8192;
    use_caps(roomy);
    *lofx_tilt_shift_add(chain) =
        (lofx_tilt_shift_desc){0.5f, 0, 0.05f, 0.4f, 0.1f, LOFX_FOCUS_ROUND, 0.5f, 1};
    cr_expect_eq(cost_at(8192, 8192).passes, 1);
}

Test(chain, a_rejected_program_brings_the_fallback) {
    use_caps(new_gl);
    cr_assert(add_all(chain));
    /* A colour that leaves a rejected fused pass tries its own program next. */
    for (int frame = 0; frame < 3; frame++) {
        cost_at(640, 360);
        int count = 0;
        const lofx_command *commands = lofx_draw_list_get_commands(list, &count);
        int shaded = 0;
        for (int i = 0; i < count; i++) {
            if (commands[i].state.shading.program) {
                lofx_program_reject(commands[i].state.shading.program);
                shaded++;
            }
        }
        cr_expect(frame == 1 || (shaded > 0) == (frame == 0));
    }
}

static bool make_a_chain(lofx_context *context) {
    lofx_chain *made = lofx_chain_create(context);
    const bool whole = made && add_all(made);
    lofx_chain_destroy(made);
    return whole;
}

Test(chain, survives_each_refused_allocation) { fail_each_allocation(make_a_chain); }
