#include "commands/command.h"
#include "demos/registry.h"
#include "presets.h"

#include <lofx/kind.h>

#include <stdio.h>

static void print_kinds(const lofx_context *ctx, const char *heading, bool only_post) {
    puts(heading);
    for (int i = 0; lofx_kind_at(ctx, i); i++) {
        const lofx_kind *kind = lofx_kind_at(ctx, i);
        if (kind->post || !only_post) {
            printf("  %-21s %s\n", kind->name, kind->summary);
        }
    }
}

static bool run(lofx_context *ctx, const options *given) {
    (void)given;
    puts("Scenes:");
    for (int i = 0; i < demo_type_count(); i++) {
        printf("  %-14s %s\n", demo_type_at(i)->name, demo_type_at(i)->summary);
    }
    puts("Presets:");
    for (int i = 0; i < preset_count(); i++) {
        printf("  %s\n", preset_name(i));
    }
    print_kinds(ctx, "Post-effects:", true);
    print_kinds(ctx, "Kinds:", false);
    return true;
}

const command list_command = {
    .name = "list",
    .usage = "",
    .summary = "Lists the demo scenes, presets, post-effects and kinds of effect",
    .details =
        "Pass the name of a scene or a preset to view, render, dump or cost, and the name of\n"
        "a post-effect to filter. The kinds are the types of effect that a scene file can use.\n\n"
        "Example:\n"
        "  lofx list\n",
    .run = run,
};
