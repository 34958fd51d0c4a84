/* The lofx program: finds the command, reads its options and runs it. */
#include "commands/command.h"
#include "maths.h"
#include "report.h"

#include <lofx/models.h>
#include <lofx/quality.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

static const command *const commands[] = {
    &view_command,   &list_command, &render_command,   &filter_command,
    &diff_command,   &dump_command, &cost_command,     &check_command,
    &import_command, &info_command, &export_c_command, &inline_command,
};

static void print_overview(FILE *out) {
    fputs("Usage: lofx COMMAND [OPTIONS]\n       lofx --version\n\n"
          "Previews, renders, profiles and converts particle effects and scenes.\n\nCommands:\n",
          out);
    for (int i = 0; i < COUNT_OF(commands); i++) {
        fprintf(out, "  %-8s  %s\n", commands[i]->name, commands[i]->summary);
    }
    fputs("\nRun \"lofx COMMAND --help\" for a command's options. The exit status is 0 for\n"
          "success, 1 for a failure or bad input, and 2 for wrong usage.\n\nExamples:\n"
          "  lofx view\n"
          "  lofx render sparks -o sparks.png\n"
          "  lofx render --help\n",
          out);
}

static void print_help(const command *chosen) {
    printf("Usage: lofx %s [OPTIONS]%s%s\n\n%s.\n\nOptions:\n", chosen->name,
           *chosen->usage ? " " : "", chosen->usage, chosen->summary);
    options_print_help(chosen->accepted);
    printf("\n%s", chosen->details);
}

static const command *find_command(const char *name) {
    suggestion search = {.typed = name};
    for (int i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(name, commands[i]->name) == 0) {
            return commands[i];
        }
        suggestion_offer(&search, commands[i]->name);
    }
    report_unknown("command", &search);
    return NULL;
}

static bool is_complete(const command *chosen, const options *given) {
    if (given->operand_count > chosen->most_operands) {
        report("unexpected argument \"%s\"", given->operands[chosen->most_operands]);
        return false;
    }
    if (given->operand_count < chosen->least_operands || (chosen->required & ~given->given)) {
        report("%s needs %s", chosen->name, chosen->usage);
        return false;
    }
    return true;
}

static int run_command(const command *chosen, int argc, char **argv) {
    options given;
    const bool parsed = options_parse(&given, chosen->accepted, argc, argv);
    if (parsed && (given.given & OPTION_HELP)) {
        print_help(chosen);
        return EXIT_SUCCESS;
    }
    if (!parsed || !is_complete(chosen, &given)) {
        fprintf(stderr, "Try \"lofx %s --help\".\n", chosen->name);
        return EXIT_USAGE;
    }
    lofx_context *ctx = reporting_context(given.simd);
    if (ctx) {
        lofx_models_enable(ctx);
        lofx_context_set_quality(ctx, (float)given.quality);
    }
    const bool done = ctx && chosen->run(ctx, &given);
    lofx_context_destroy(ctx);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        print_overview(stdout);
        return EXIT_SUCCESS;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("lofx " LOFX_VERSION);
        return EXIT_SUCCESS;
    }
    const command *chosen = find_command(argv[1]);
    if (!chosen) {
        fputs("Try \"lofx --help\".\n", stderr);
        return EXIT_USAGE;
    }
    return run_command(chosen, argc - 1, argv + 1);
}

int main(int argc, char **argv) {
    const int status = run(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        report("cannot write to standard output: %s", strerror(errno));
        return EXIT_FAILURE;
    }
    return status;
}
