/* The quality setting, which trades grid cells and blur taps for speed. */
#include "rig.h"

#include <string.h>

typedef struct outcome {
    picture frame;
    int vertices, taps;
} outcome;

/* The fallback draws once for each tap. A blur's program takes them all in one draw. */
static int taps_of(const lofx_command *command) {
    static const char *const names[] = {"three taps", "five taps", "seven taps"};
    const lofx_program *program = command->state.shading.program;
    for (int i = 0; program && i < 3; i++) {
        if (strcmp(lofx_program_get_info(program)->desc.name, names[i]) == 0) {
            return 3 + 2 * i;
        }
    }
    return command->type == LOFX_COMMAND_TRIANGLES;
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

/* Leaves the costs in `best` and `least`, without their frames. */
static void expect_much_the_same(const picture *input, outcome *best, outcome *least) {
    *best = filter_at(1, input);
    *least = filter_at(0, input);
    cr_expect_gt(compare_psnr(&least->frame, &best->frame), compare_psnr(input, &best->frame) + 12,
                 "%s", rig_name());
    picture_destroy(&best->frame);
    picture_destroy(&least->frame);
}

TestEachProfile(quality, the_lowest_draws_less_and_looks_much_the_same) {
    static const float blurs[] = {0.01f, 0.016f}; /* five taps at best, and seven */
    rig_open((headless_desc){.profile = *profile, .width = 640, .height = 480});
    picture input = detailed_picture(640, 480);
    outcome best;
    outcome least;
    EACH_PATH {
        lofx_fisheye_add(rig_new_chain());
        expect_much_the_same(&input, &best, &least);
        cr_expect_lt(least.vertices * 3, best.vertices, "%s", rig_name());
        for (int i = 0; i < 2; i++) {
            lofx_tilt_shift_add(rig_new_chain())->blur = blurs[i];
            expect_much_the_same(&input, &best, &least);
            cr_expect_lt(least.taps, best.taps, "%s, blur %g", rig_name(), blurs[i]);
        }
    }
    picture_destroy(&input);
    rig_close();
}
