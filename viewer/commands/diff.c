#include "commands/command.h"
#include "compare.h"
#include "report.h"

#include <stdio.h>

static bool save_heat_map(const picture *a, const picture *b, const char *path) {
    picture heat = compare_heat_map(a, b);
    const bool saved = heat.pixels && picture_save(&heat, path);
    picture_destroy(&heat);
    return saved;
}

static bool compare(const picture *a, const picture *b, const options *given) {
    if (a->width != b->width || a->height != b->height) {
        report("the sizes differ: %s is %dx%d and %s is %dx%d", given->operands[0], a->width,
               a->height, given->operands[1], b->width, b->height);
        return false;
    }
    const double psnr = compare_psnr(a, b);
    const tile worst = compare_worst_tile(a, b);
    printf("PSNR: %.2f dB\nSSIM: %.4f\n", psnr, compare_ssim(a, b));
    printf("worst tile: %.2f dB, %dx%d at %d,%d\n", compare_tile_psnr(a, b, worst), worst.width,
           worst.height, worst.x, worst.y);
    if (given->output && !save_heat_map(a, b, given->output)) {
        return false;
    }
    if (psnr < given->min_psnr) {
        report("the PSNR of %.2f dB is below the bound of %g dB", psnr, given->min_psnr);
        return false;
    }
    return true;
}

static bool run(lofx_context *ctx, const options *given) {
    picture a = picture_load(ctx, given->operands[0]);
    picture b = picture_load(ctx, given->operands[1]);
    const bool passed = a.pixels && b.pixels && compare(&a, &b, given);
    picture_destroy(&a);
    picture_destroy(&b);
    return passed;
}

const command diff_command = {
    .name = "diff",
    .usage = "A B",
    .summary = "Prints the PSNR, SSIM and worst tile of two pictures",
    .details = "With -o, it also writes a heat map: black where they agree, then blue, red and\n"
               "yellow, to white at 64 levels apart.\n\nExamples:\n"
               "  lofx diff shader.png fallback.png\n"
               "  lofx diff expected.png actual.png --min-psnr 40 -o heat.png\n",
    .least_operands = 2,
    .most_operands = 2,
    .accepted = OPTION_OUTPUT | OPTION_MIN_PSNR,
    .run = run,
};
