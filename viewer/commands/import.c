#include "import/import.h"
#include "commands/command.h"
#include "import/job.h"
#include "inputs.h"
#include "output.h"
#include "report.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_NAMES_TRIED = 1000 };

static bool holds(const char *path, blob wanted) {
    const char *cause = NULL;
    const blob file = read_file(path, &cause);
    const bool same =
        file.data && file.size == wanted.size && memcmp(file.data, wanted.data, file.size) == 0;
    free(file.data);
    return same;
}

/* Takes the first of name.png, name-2.png... that is free or already the same. Loading it from
   there gives the effect's texture its new path. */
static bool save_image(lofx_context *ctx, const import_image *image, const char *output,
                       inputs *read) {
    const char *slash = strrchr(output, '/');
    const int folder = slash ? (int)(slash - output) + 1 : 0;
    for (int n = 1; n <= MOST_NAMES_TRIED; n++) {
        char path[PATH_MAX];
        char number[16] = "";
        if (n > 1) {
            snprintf(number, sizeof number, "-%d", n);
        }
        if (snprintf(path, sizeof path, "%.*s%s%s.%s", folder, output, image->stem, number,
                     image->extension) >= PATH_MAX) {
            break;
        }
        struct stat status;
        const bool is_free = lstat(path, &status) != 0;
        if (strcmp(path, output) != 0 && (is_free || holds(path, image->file))) {
            const bool is_there =
                !is_free || output_write(path, image->file.data, image->file.size);
            lofx_texture_destroy(lofx_texture_load_memory(
                ctx, path, (lofx_bytes){image->file.data, image->file.size}));
            inputs_add_file(read, path);
            return is_there;
        }
    }
    report("no name is free for %s.%s beside %s", image->stem, image->extension, output);
    return false;
}

static bool run(lofx_context *ctx, const options *given) {
    inputs read = {0};
    const import_request request = {given->operands[0], given->given & OPTION_FLIP_Y, report_line,
                                    inputs_add_file, &read};
    imported result = import_file(ctx, &request);
    bool ok = result.effect && inputs_spare(&read, given->output);
    for (int i = 0; ok && i < result.image_count; i++) {
        ok = save_image(ctx, &result.images[i], given->output, &read);
    }
    /* The output may be a link to where an image has just gone. */
    ok = ok && inputs_spare(&read, given->output) &&
         output_effect(ctx, lofx_effect_get_desc(result.effect), given->output);
    imported_free(&result);
    inputs_destroy(&read);
    return ok;
}

const command import_command = {
    .name = "import",
    .usage = "FILE -o OUT.json",
    .summary = "Converts a Particle Designer, Starling or libGDX effect",
    .details =
        "FILE is a Particle Designer or cocos2d .plist, a Starling .pex or .lap, or a libGDX .p.\n"
        "Its images are saved in the folder of OUT.json, under a new name if a different file\n"
        "is already there. You get a warning for each setting that cannot be converted.\n\n"
        "Examples:\n"
        "  lofx import fire.plist -o effects/fire.json\n"
        "  lofx import sun.pex --flip-y -o sun.json\n",
    .least_operands = 1,
    .most_operands = 1,
    .accepted = OPTION_OUTPUT | OPTION_FLIP_Y,
    .required = OPTION_OUTPUT,
    .run = run,
};
