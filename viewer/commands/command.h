/* A command is one file here and one line in main.c. */
#ifndef VIEWER_COMMANDS_COMMAND_H
#define VIEWER_COMMANDS_COMMAND_H

#include "commands/options.h"

typedef struct command {
    const char *name;
    const char *usage; /* what must follow the name */
    const char *summary;
    const char *details; /* the rest of its --help, with examples */
    int least_operands, most_operands;
    unsigned accepted, required; /* option bits */

    /* False, once the cause is reported, if the job failed. */
    bool (*run)(lofx_context *ctx, const options *given);
} command;

extern const command view_command, list_command, render_command, filter_command, diff_command,
    dump_command, cost_command, check_command, import_command, info_command, export_c_command,
    inline_command;

#endif
