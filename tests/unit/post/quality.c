/* The quality setting, which trades grid cells and blur taps for speed. */
#include "rig.h"

typedef struct outcome {
    picture frame;
    lofx_draw_list_stats cost;
} outcome;

static outcome filter_at(float quality, const picture *input) {
    lofx_context_set_quality(rig.ctx, quality);
    rig_render(input, rig.chain);
    const lofx_draw_list_stats cost =
        lofx_draw_list_get_stats(rig.list, input->width, input->height);
    return (outcome){rig_read(), cost};
}

Test(quality, the_lowest_draws_less_and_looks_much_the_same) {
    rig_open((headless_desc){.profile = LOFX_GL_GL1, .width = 640, .height = 480});
    picture input = detailed_picture(640, 480);
    EACH_PATH {
        for (int blurs = 0; blurs < 2; blurs++) {
            rig_new_chain();
            cr_assert(blurs ? (void *)lofx_tilt_shift_add(rig.chain)
                            : (void *)lofx_fisheye_add(rig.chain));
            outcome best = filter_at(1, &input);
            outcome least = filter_at(0, &input);
            cr_expect(blurs ? least.cost.draw_calls < best.cost.draw_calls
                            : least.cost.vertices * 3 < best.cost.vertices);
            cr_expect_gt(compare_psnr(&least.frame, &best.frame),
                         compare_psnr(&input, &best.frame) + 12);
            picture_destroy(&best.frame);
            picture_destroy(&least.frame);
        }
    }
    picture_destroy(&input);
    rig_close();
}
