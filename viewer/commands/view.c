#include "commands/command.h"
#include "report.h"
#include "sheets/contact_sheet.h"
#include "ui/workbench.h"

#include <limits.h>
#include <stdlib.h>

static bool save_sheet_instead(lofx_context *ctx, const options *given) {
    const char *name = "lofx-presets.png";
    if (!contact_sheet_save(ctx, given, name)) {
        return false;
    }
    char path[PATH_MAX];
    report("there is no display, so here is a contact sheet of the presets: %s",
           realpath(name, path) ? path : name);
    return true;
}

static bool run(lofx_context *ctx, const options *given) {
    const char *what = given->operand_count > 0 ? given->operands[0] : NULL;
    if (window_system_open(given->profile)) {
        const bool played = workbench_run(ctx, what ? what : "showcase", given);
        glfwTerminate();
        return played;
    }
    if (!what) {
        return save_sheet_instead(ctx, given);
    }
    report("there is no display; \"lofx render %s -o OUT.png\" needs none", what);
    return false;
}

const command view_command = {
    .name = "view",
    .usage = "[WHAT]",
    .summary = "Opens the viewer, to preview and edit effects",
    .details = "WHAT is the name of a demo scene or a preset, or the path of a scene file or an\n"
               "effect file. With --time, the viewer opens paused at that time.\n"
               "With no display and no WHAT, it writes a picture of all the presets to\n"
               "lofx-presets.png instead.\n\n"
               "Controls:\n" WORKBENCH_HELP "\n\nExamples:\n"
               "  lofx view\n"
               "  lofx view fire --gl gl1\n"
               "  lofx view my_effect.json --time 0.5\n",
    .most_operands = 1,
    .accepted = OPTION_DENSITY | OPTIONS_SIMULATION | OPTIONS_DRAWING,
    .run = run,
};
