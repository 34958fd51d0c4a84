#include "commands/command.h"
#include "presets.h"
#include "scenes/registry.h"

#include <stdio.h>

static bool run(lofx_context *ctx, const options *given) {
    (void)ctx;
    (void)given;
    puts("Scenes:");
    for (int i = 0; i < scene_type_count(); i++) {
        printf("  %-14s %s\n", scene_type_at(i)->name, scene_type_at(i)->summary);
    }
    puts("Presets:");
    for (int i = 0; i < preset_count(); i++) {
        printf("  %s\n", preset_name(i));
    }
    return true;
}

const command list_command = {
    .name = "list",
    .usage = "",
    .summary = "Names the scenes and presets",
    .details = "Any of these names can be given to view, render and dump.\n\nExample:\n"
               "  lofx list\n",
    .run = run,
};
