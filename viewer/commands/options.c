#include "commands/options.h"

#include "demos/demo.h"
#include "maths.h"
#include "report.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FRAMES = 9999, HIGHEST_DENSITY = 4 };
enum { LONGEST_TIME = 3600, HIGHEST_FPS = 1000, LARGEST_SIDE = 8192, HIGHEST_PSNR = 1000 };

typedef struct option_row {
    option_bit bit;
    char letter;
    const char *name, *value, *help;
} option_row;

static const option_row rows[] = {
    {OPTION_OUTPUT, 'o', "output", "FILE", "the file to write"},
    {OPTION_EFFECT, 0, "effect", "NAME...", "the post-effects to apply, in order"},
    {OPTION_SIZE, 0, "size", "WxH", "pixels, up to 8192 each way (default 1280x720)"},
    {OPTION_TIME, 0, "time", "S", "the seconds to simulate first, up to 3600"},
    {OPTION_FPS, 0, "fps", "N", "simulation steps a second, 1 to 1000 (default 60)"},
    {OPTION_FRAMES, 0, "frames", "N", "the number of frames to render, up to 9999"},
    {OPTION_DURATION, 0, "duration", "S", "the seconds that the frames span, up to 3600"},
    {OPTION_SHEET, 0, "sheet", NULL, "bakes the frames into one sprite sheet"},
    {OPTION_DENSITY, 0, "density", "N", "the UI scale, 1 to 4 (default: the screen's)"},
    {OPTION_SEED, 0, "seed", "N", "the random seed, 0 to 4294967295 (default 0)"},
    {OPTION_SET, 0, "set", "EFFECT.PARAMETER=VALUE", "overrides a parameter; you can give several"},
    {OPTION_WITHOUT, 0, "without", "EFFECT", "turns off an effect, a kind, or \"particles\""},
    {OPTION_QUALITY, 0, "quality", "Q", "from 0 (fastest) to 1 (best, and the default)"},
    {OPTION_MIN_PSNR, 0, "min-psnr", "DB", "fails if the PSNR is below this many dB"},
    {OPTION_FLIP_Y, 0, "flip-y", NULL, "flips the effect's motion vertically"},
    {OPTION_JSON, 0, "json", NULL, "prints the report as JSON"},
    {OPTION_PATH, 0, "path", "PATH", "auto, shader or fallback"},
    {OPTION_GL, 0, "gl", "PROFILE", "auto, gl1, gles1, gl2, gles2 or gl3"},
    {OPTION_SIMD, 0, "simd", "SET", "auto, scalar, sse2, avx2 or neon"},
    {OPTION_HELP, 'h', "help", NULL, "prints this help"},
};

/* What getopt_long returns for rows[0]: beyond every letter. */
enum { FIRST_CODE = 256 };

static bool read_number(const char *name, const char *text, int low, int high, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    const bool decimal = text[strspn(text, "0123456789.eE+-")] == 0;
    if (!decimal || end == text || *end || *number < low || *number > high) {
        report("--%s takes a number from %d to %d, not \"%s\"", name, low, high, text);
        return false;
    }
    return true;
}

/* Gives what follows the digits, or NULL if there are none or they are out of range. */
static const char *read_digits(const char *text, uint32_t low, uint32_t high, uint32_t *number) {
    const size_t digits = strspn(text, "0123456789");
    const unsigned long long value = strtoull(text, NULL, 10);
    *number = (uint32_t)value;
    return digits > 0 && value >= low && value <= high ? text + digits : NULL;
}

static bool read_whole(const char *name, const char *text, uint32_t low, uint32_t high,
                       uint32_t *number) {
    const char *rest = read_digits(text, low, high, number);
    if (!rest || *rest) {
        report("--%s takes a whole number from %u to %u, not \"%s\"", name, low, high, text);
        return false;
    }
    return true;
}

static bool read_duration(const char *text, double *duration) {
    if (!read_number("duration", text, 0, LONGEST_TIME, duration)) {
        return false;
    }
    if (*duration == 0) {
        report("--duration must be above 0");
    }
    return *duration > 0;
}

static bool read_size(const char *text, options *parsed) {
    uint32_t width = 0;
    uint32_t height = 0;
    const char *rest = read_digits(text, 1, LARGEST_SIDE, &width);
    const bool crossed = rest && (*rest == 'x' || *rest == 'X');
    rest = crossed ? read_digits(rest + 1, 1, LARGEST_SIDE, &height) : NULL;
    if (!rest || *rest) {
        report("--size takes WIDTHxHEIGHT, each from 1 to %d, not \"%s\"", LARGEST_SIDE, text);
        return false;
    }
    parsed->width = (int)width;
    parsed->height = (int)height;
    return true;
}

static const char *choice_name(option_bit bit, int index) {
    switch (bit) {
    case OPTION_PATH: return lofx_path_name((lofx_path)index);
    case OPTION_GL: return lofx_gl_profile_name((lofx_gl_profile)index);
    default: return lofx_simd_name((lofx_simd)index);
    }
}

/* The enum's value, or -1. */
static int read_choice(const option_row *row, const char *text) {
    suggestion search = {.typed = text};
    for (int i = 0; choice_name(row->bit, i); i++) {
        if (strcmp(text, choice_name(row->bit, i)) == 0) {
            return i;
        }
        suggestion_offer(&search, choice_name(row->bit, i));
    }
    report("--%s takes %s, not \"%s\"; the nearest is \"%s\"", row->name, row->help, text,
           search.nearest);
    return -1;
}

static bool append(const char *name, const char *text, const char **list) {
    for (int i = 0; i < MAX_SETTINGS; i++) {
        if (!list[i]) {
            list[i] = text;
            return true;
        }
    }
    report("--%s may be given %d times at most", name, MAX_SETTINGS);
    return false;
}

static bool check_assignment(const char *text) {
    const char *dot = strchr(text, '.');
    const char *equals = strchr(text, '=');
    if (!dot || !equals || dot == text || equals <= dot + 1) {
        report("--set takes EFFECT.PARAMETER=VALUE, not \"%s\"", text);
        return false;
    }
    return true;
}

static bool read_value(const option_row *row, const char *text, options *parsed) {
    int choice = 0;
    switch (row->bit) {
    case OPTION_OUTPUT: parsed->output = text; break;
    case OPTION_EFFECT: return append(row->name, text, parsed->effects);
    case OPTION_SIZE: return read_size(text, parsed);
    case OPTION_TIME: return read_number(row->name, text, 0, LONGEST_TIME, &parsed->time);
    case OPTION_FPS: return read_number(row->name, text, 1, HIGHEST_FPS, &parsed->fps);
    case OPTION_FRAMES: return read_whole(row->name, text, 1, MOST_FRAMES, &parsed->frames);
    case OPTION_DURATION: return read_duration(text, &parsed->duration);
    case OPTION_DENSITY: return read_number(row->name, text, 1, HIGHEST_DENSITY, &parsed->density);
    case OPTION_SEED: return read_whole(row->name, text, 0, UINT32_MAX, &parsed->settings.seed);
    case OPTION_SET: return check_assignment(text) && append(row->name, text, parsed->settings.set);
    case OPTION_WITHOUT: return append(row->name, text, parsed->settings.without);
    case OPTION_QUALITY: return read_number(row->name, text, 0, 1, &parsed->quality);
    case OPTION_MIN_PSNR: return read_number(row->name, text, 0, HIGHEST_PSNR, &parsed->min_psnr);
    case OPTION_PATH: parsed->path = (lofx_path)(choice = read_choice(row, text)); break;
    case OPTION_GL: parsed->profile = (lofx_gl_profile)(choice = read_choice(row, text)); break;
    case OPTION_SIMD: parsed->simd = (lofx_simd)(choice = read_choice(row, text)); break;
    default: break;
    }
    return choice >= 0;
}

/* Names go on to the next option, or to a file, whose name has a dot or a slash. */
static bool read_more_effects(int argc, char **argv, options *parsed) {
    bool fits = true;
    while (fits && optind < argc && argv[optind][0] != '-' && !strpbrk(argv[optind], "./")) {
        fits = append("effect", argv[optind++], parsed->effects);
    }
    return fits;
}

static const option_row *row_for(int code) {
    for (int i = 0; i < COUNT_OF(rows); i++) {
        if (code == FIRST_CODE + i || (code && code == rows[i].letter)) {
            return &rows[i];
        }
    }
    return NULL;
}

/* getopt_long has refused `argument`, and left in optopt the letter or code if it knows one. */
static void report_refused(const char *argument, unsigned accepted) {
    const option_row *row = row_for(optopt);
    if (row) {
        report("--%s %s", row->name, row->value ? "needs a value" : "takes no value");
        return;
    }
    if (optopt) {
        report("unknown option -%c", optopt);
        return;
    }
    char typed[LOFX_NAME_SIZE];
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(argument + 2, "="), argument + 2);
    suggestion search = {.typed = typed};
    for (int i = 0; i < COUNT_OF(rows); i++) {
        if (accepted & rows[i].bit) {
            suggestion_offer(&search, rows[i].name);
        }
    }
    report("unknown option --%s; the nearest is --%s", typed, search.nearest);
}

bool options_parse(options *parsed, unsigned accepted, int argc, char **argv) {
    *parsed = (options){
        .width = 1280, .height = 720, .time = DEMO_BEST_TIME, .fps = DEMO_FPS, .quality = 1};
    accepted |= OPTION_HELP;
    struct option known[COUNT_OF(rows) + 1] = {{0}};
    for (int i = 0; i < COUNT_OF(rows); i++) {
        const int has_value = rows[i].value ? required_argument : no_argument;
        known[i] = (struct option){rows[i].name, has_value, NULL, FIRST_CODE + i};
    }
    for (int code; (code = getopt_long(argc, argv, ":ho:", known, NULL)) != -1;) {
        const option_row *row = row_for(code);
        if (!row) {
            report_refused(argv[optind - 1], accepted);
            return false;
        }
        if (!(accepted & row->bit)) {
            report("%s does not take --%s", argv[0], row->name);
            return false;
        }
        if (!read_value(row, optarg, parsed) ||
            (row->bit == OPTION_EFFECT && !read_more_effects(argc, argv, parsed))) {
            return false;
        }
        parsed->given |= row->bit;
    }
    if ((accepted & OPTION_FRAMES) && (parsed->given & OPTION_DURATION) &&
        !(parsed->given & (OPTION_FRAMES | OPTION_SHEET))) {
        report("--duration needs --frames or --sheet");
        return false;
    }
    parsed->operands = argv + optind;
    parsed->operand_count = argc - optind;
    return true;
}

void options_print_help(unsigned accepted) {
    for (const option_row *row = rows; row < rows + COUNT_OF(rows); row++) {
        if ((accepted | OPTION_HELP) & row->bit) {
            char form[64];
            snprintf(form, sizeof form, "--%s %s", row->name, row->value ? row->value : "");
            const char letter[] = {'-', row->letter, ',', 0};
            printf("  %-3s %-29s %s\n", row->letter ? letter : "", form, row->help);
        }
    }
}
