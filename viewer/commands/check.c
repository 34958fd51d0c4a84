#include "commands/command.h"
#include "presets.h"

#include <limits.h>
#include <stdio.h>

static bool run(lofx_context *ctx, const options *given) {
    bool all_valid = true;
    for (int i = 0; i < given->operand_count; i++) {
        lofx_effect *effect = effect_file_load(ctx, given->operands[i]);
        if (effect) {
            printf("%s: ok\n", given->operands[i]);
        }
        all_valid = all_valid && effect;
        lofx_effect_destroy(effect);
    }
    return all_valid;
}

const command check_command = {
    .name = "check",
    .usage = "FILE...",
    .summary = "Validates effect files",
    .details = "Each file is loaded as a game would load it, with its textures and sub-effects.\n"
               "The exit status is 1 if any is refused.\n\nExample:\n"
               "  lofx check effects/*.json\n",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .run = run,
};
