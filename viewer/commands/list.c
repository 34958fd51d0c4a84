#include "commands/command.h"
#include "demos/registry.h"
#include "presets.h"

#include <lofx/chain.h>

#include <stdio.h>

static bool run(lofx_context *ctx, const options *given) {
    (void)ctx;
    (void)given;
    puts("Scenes:");
    for (int i = 0; i < demo_type_count(); i++) {
        printf("  %-14s %s\n", demo_type_at(i)->name, demo_type_at(i)->summary);
    }
    puts("Presets:");
    for (int i = 0; i < preset_count(); i++) {
        printf("  %s\n", preset_name(i));
    }
    puts("Post-effects:");
    for (int i = 0; lofx_post_effect_at(i); i++) {
        printf("  %-21s %s\n", lofx_post_effect_at(i)->name, lofx_post_effect_at(i)->summary);
    }
    return true;
}

const command list_command = {
    .name = "list",
    .usage = "",
    .summary = "Names the scenes, presets and post-effects",
    .details = "Give a scene or a preset to view, render and dump, and post-effects to filter.\n\n"
               "Example:\n"
               "  lofx list\n",
    .run = run,
};
