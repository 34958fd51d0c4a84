/* The quality setting, which trades grid cells and blur taps for speed. */
#include "rig.h"

#include <string.h>

typedef struct outcome {
    picture frame;
    int vertices, taps;
} outcome;

/* The fallback draws once for each tap. A blur's program takes five or seven in one draw. */
static int taps_of(const lofx_command *command) {
    const lofx_program *program = command->state.shading.program;
    const char *name = program ? lofx_program_get_info(program)->desc.name : "";
    if (strcmp(name, "seven taps") == 0) {
        return 7;
    }
    return strcmp(name, "five taps") == 0 ? 5 : command->type == LOFX_COMMAND_TRIANGLES;
}

static outcome filter_at(float quality, const picture *input) {
    lofx_context_set_quality(rig.ctx, quality);
    rig_render(input, rig.chain);
    const lofx_draw_list_stats cost =
        lofx_draw_list_get_stats(rig.list, input->width, input->height);
    int taps = 0;
    int count = 0;
    for (const lofx_command *each = lofx_draw_list_get_commands(rig.list, &count); count--;
         each++) {
        taps += taps_of(each);
    }
    return (outcome){rig_read(), cost.vertices, taps};
}

TestEachProfile(quality, the_lowest_draws_less_and_looks_much_the_same) {
    rig_open((headless_desc){.profile = *profile, .width = 640, .height = 480});
    picture input = detailed_picture(640, 480);
    EACH_PATH {
        for (int blurs = 0; blurs < 2; blurs++) {
            if (blurs) { /* wide enough for seven taps: no program has fewer than five */
                lofx_tilt_shift_add(rig_new_chain())->blur = 0.016f;
            } else {
                lofx_fisheye_add(rig_new_chain());
            }
            outcome best = filter_at(1, &input);
            outcome least = filter_at(0, &input);
            cr_expect(blurs ? least.taps < best.taps : least.vertices * 3 < best.vertices, "%s",
                      rig_name());
            cr_expect_gt(compare_psnr(&least.frame, &best.frame),
                         compare_psnr(&input, &best.frame) + 12);
            picture_destroy(&best.frame);
            picture_destroy(&least.frame);
        }
    }
    picture_destroy(&input);
    rig_close();
}
