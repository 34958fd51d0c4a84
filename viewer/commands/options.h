/* The command line. Each option is described once, and each command names those that it takes. */
#ifndef VIEWER_COMMANDS_OPTIONS_H
#define VIEWER_COMMANDS_OPTIONS_H

#include "demos/demo.h"

#include <lofx/gl.h>

typedef enum option_bit {
    OPTION_OUTPUT = 1 << 0,
    OPTION_SIZE = 1 << 1,
    OPTION_TIME = 1 << 2,
    OPTION_FPS = 1 << 3,
    OPTION_SEED = 1 << 4,
    OPTION_SET = 1 << 5,
    OPTION_WITHOUT = 1 << 6,
    OPTION_MIN_PSNR = 1 << 7,
    OPTION_PATH = 1 << 8,
    OPTION_GL = 1 << 9,
    OPTION_SIMD = 1 << 10,
    OPTION_HELP = 1 << 11,
    OPTION_EFFECT = 1 << 12,
    OPTION_FRAMES = 1 << 13,
    OPTION_DURATION = 1 << 14,
    OPTION_SHEET = 1 << 15,
    OPTION_DENSITY = 1 << 16,
    OPTION_FLIP_Y = 1 << 17,
    OPTION_QUALITY = 1 << 18,
    OPTION_JSON = 1 << 19,

    OPTIONS_SIMULATION =
        OPTION_TIME | OPTION_FPS | OPTION_SEED | OPTION_SET | OPTION_QUALITY | OPTION_SIMD,
    OPTIONS_DRAWING = OPTION_SIZE | OPTION_WITHOUT | OPTION_PATH | OPTION_GL,
} option_bit;

typedef struct options {
    unsigned given; /* option bits */
    char **operands;
    int operand_count;
    const char *output;
    int width, height;
    double time; /* or DEMO_BEST_TIME */
    double fps;
    uint32_t frames;
    double duration;
    double density;
    double quality;
    double min_psnr;
    demo_settings settings;
    const char *effects[MAX_SETTINGS + 1]; /* up to the first NULL */
    lofx_path path;
    lofx_gl_profile profile;
    lofx_simd simd;
} options;

/* Reads what follows the command's name, which is argv[0]. Reports bad usage. */
bool options_parse(options *parsed, unsigned accepted, int argc, char **argv);

void options_print_help(unsigned accepted);

#endif
