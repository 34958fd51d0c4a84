#include "commands/command.h"
#include "compare.h"
#include "diff/pairs_page.h"
#include "inputs.h"
#include "report.h"

#include <ctype.h>
#include <stdio.h>
#include <sys/stat.h>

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

/* A name cannot break its line, or steer a terminal. */
static void print_pair(const pair *each) {
    if (each->fault) {
        printf("%12s  ", each->fault);
    } else {
        printf("%9.2f dB  ", each->psnr);
    }
    for (const char *letter = each->name; *letter; letter++) {
        putchar(iscntrl((unsigned char)*letter) ? '?' : *letter);
    }
    putchar('\n');
}

static bool judge_pairs(const pair_list *list, const options *given) {
    int failures = 0;
    for (int i = 0; i < list->count; i++) {
        print_pair(&list->pairs[i]);
        failures += pair_fails(&list->pairs[i], given->min_psnr);
    }
    if (list->count == 0) {
        report("neither %s nor %s holds a PNG or JPEG file", list->folders[0], list->folders[1]);
        return false;
    }
    const bool saved = !given->output || pairs_page_save(list, given->min_psnr, given->output);
    if (failures > 0) {
        report("%d of %d pictures fail", failures, list->count);
    }
    return saved && failures == 0;
}

static bool is_folder(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && S_ISDIR(file.st_mode);
}

static bool diff_folders(const options *given, inputs *read) {
    pair_list list;
    const bool compared = pairs_compare(&list, given->operands[0], given->operands[1]);
    pairs_add_to_inputs(&list, read);
    const bool passed = compared && inputs_spare(read, given->output) && judge_pairs(&list, given);
    pairs_destroy(&list);
    return passed;
}

static bool diff_pictures(const options *given, inputs *read) {
    inputs_add_file(read, given->operands[0]);
    inputs_add_file(read, given->operands[1]);
    picture a = picture_load(given->operands[0]);
    picture b = picture_load(given->operands[1]);
    const bool passed =
        a.pixels && b.pixels && inputs_spare(read, given->output) && compare(&a, &b, given);
    picture_destroy(&a);
    picture_destroy(&b);
    return passed;
}

static bool run(lofx_context *ctx, const options *given) {
    (void)ctx;
    inputs read = {0};
    const bool passed = is_folder(given->operands[0]) || is_folder(given->operands[1])
                            ? diff_folders(given, &read)
                            : diff_pictures(given, &read);
    inputs_destroy(&read);
    return passed;
}

const command diff_command = {
    .name = "diff",
    .usage = "A B",
    .summary = "Compares two images, or two folders of images",
    .details =
        "For two images, it prints their PSNR, their SSIM and the tile that differs most.\n"
        "-o writes a heat map of the differences: black for none, then blue, red and yellow,\n"
        "and white for 64 levels of 255 or more.\n"
        "For two folders, it compares the images that have the same name, and lists the worst\n"
        "first. -o writes an HTML report. An image that is in only one folder is a failure.\n\n"
        "Examples:\n"
        "  lofx diff shader.png fallback.png\n"
        "  lofx diff expected.png actual.png --min-psnr 40 -o heat.png\n"
        "  lofx diff expected/ actual/ --min-psnr 40 -o report.html\n",
    .least_operands = 2,
    .most_operands = 2,
    .accepted = OPTION_OUTPUT | OPTION_MIN_PSNR,
    .run = run,
};
