/* Pivots, runs of a flipbook's frames, and blending between them. */
#include "rig.h"

#include "support/effects.h"

RIG_SUITE(frames);

Test(frames, a_sprite_turns_about_its_pivot) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.size.value = only(2);
    emitter.aspect = 2;
    emitter.pivot = (lofx_vec3){0.25f, -0.5f, 0};
    run_anew(&emitter, 0.1f, 60);
    assert_place(draw_quads()->vertices[0].position, ((lofx_vec3){-1.5f, 0, 0}), 1e-4);
    emitter.rotation = only(90);
    run_anew(&emitter, 0.1f, 60);
    assert_place(draw_quads()->vertices[2].position, ((lofx_vec3){-4, 0.5f, 0}), 1e-3);
}

/* Four frames of one texel each. All are half opaque, and their reds are 0, 40, 80 and 120. */
static lofx_emitter_desc four_frames(void) {
    static const uint8_t pixels[] = {0, 0, 0, 128, 40, 0, 0, 128, 80, 0, 0, 128, 120, 0, 0, 128};
    lofx_emitter_desc emitter = burst_of(1);
    emitter.texture = lofx_texture_create(
        rig.ctx,
        &(lofx_texture_desc){.width = 2, .height = 2, .pixels = pixels, .premultiplied = true});
    emitter.flipbook.columns = emitter.flipbook.rows = 2;
    return emitter;
}

static int red_shown(int particle) {
    int count = 0;
    const lofx_command *command = draw_for((lofx_caps){0}, &count);
    const lofx_texture_info *info = lofx_texture_get_info(command->state.texture);
    const lofx_uv *uvs = command->as.triangles.uvs + 4 * (size_t)particle;
    const size_t x = (size_t)((uvs[0].u + uvs[2].u) / 2 * (float)info->width);
    const size_t y = (size_t)((uvs[0].v + uvs[2].v) / 2 * (float)info->height);
    const uint8_t *texel = info->pixels + 4 * (y * (size_t)info->width + x);
    cr_assert(count == 1 && command->as.triangles.vertices->color.a == 255 && texel[3] == 128);
    return texel[0];
}

Test(frames, a_run_plays_only_its_own_frames) {
    lofx_emitter_desc emitter = four_frames();
    emitter.flipbook.first_frame = 1;
    emitter.flipbook.frame_count = 2;
    run_anew(&emitter, 4.9f, 10);
    cr_expect_eq(red_shown(0), 40);
    run(5, 10);
    cr_expect_eq(red_shown(0), 80);

    emitter.bursts[0].count = only(40);
    emitter.flipbook.first_frame = 2;
    emitter.flipbook.frame_count = 0;
    for (int mode = LOFX_FLIPBOOK_RANDOM; mode <= LOFX_FLIPBOOK_LOOP; mode++) {
        emitter.flipbook.mode = mode;
        run_anew(&emitter, 1, 10);
        int seen = 0;
        for (int i = 0; i < 40; i++) {
            seen |= 1 << red_shown(i) / 40;
        }
        cr_expect_eq(seen, 4 | 8);
    }
}

Test(frames, blending_goes_from_the_first_frame_to_the_last_in_eighths) {
    lofx_emitter_desc emitter = four_frames();
    emitter.flipbook.blend_frames = true;
    run_anew(&emitter, 0.2f, 10);
    for (int step = 0; step <= 24; step++) {
        cr_assert_eq(red_shown(0), 5 * step);
        run(0.4f, 10);
    }
}

Test(frames, a_blended_loop_keeps_its_rate_and_fades_back_to_its_first_frame) {
    lofx_emitter_desc emitter = four_frames();
    emitter.flipbook = (lofx_flipbook){2, 2, LOFX_FLIPBOOK_LOOP, 1.25f, 1, 2, true};
    run_anew(&emitter, 0.1f, 10);
    const int first = red_shown(0);
    for (int step = 0, last = first; step < 16; step++) {
        run(0.1f, 10);
        const int red = red_shown(0);
        cr_assert(abs(red - last) == 5 && red >= 40 && red <= 80, "%d follows %d", red, last);
        last = red;
    }
    cr_expect_eq(red_shown(0), first);
}

static void expect_refusal(const lofx_emitter_desc *emitter, const char *words) {
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = emitter;
    desc.emitter_count = 1;
    cr_expect_null(lofx_effect_create(rig.ctx, &desc));
    expect_invalid(rig.ctx, words);
}

Test(frames, what_cannot_be_played_is_refused) {
    lofx_emitter_desc emitter = four_frames();
    emitter.flipbook.first_frame = 4;
    expect_refusal(&emitter, "flipbook.first_frame: there is no such frame");
    emitter.flipbook.first_frame = emitter.flipbook.frame_count = 3;
    expect_refusal(&emitter, "flipbook.frame_count: the run goes past the last frame");
    emitter.flipbook = (lofx_flipbook){.columns = 2, .rows = 1, .blend_frames = true};
    emitter.texture =
        lofx_texture_create(rig.ctx, &(lofx_texture_desc){.width = 8, .height = 8, .handle = 1});
    expect_refusal(&emitter, "blend_frames: it needs a texture that was made from pixels");
    static const uint8_t wide[4 * 4200];
    emitter.texture = lofx_texture_create(rig.ctx, &(lofx_texture_desc){4200, 1, wide});
    expect_refusal(&emitter, "would not fit in 2048 by 2048 texels");
}
