/* Runs the program as a user does: from a shell, in an empty folder, with no display. */
#ifndef TESTS_COMMANDS_SHELL_H
#define TESTS_COMMANDS_SHELL_H

#include "picture.h"

#include <criterion/criterion.h>

/* Each test of such a suite has a folder of its own, with `lofx` on its PATH and the project's
   media folder in $MEDIA. */
#define ShellSuite(name) TestSuite(name, .init = shell_enter, .fini = shell_leave)

void shell_enter(void);
void shell_leave(void);

typedef struct outcome {
    int status;
    const char *out, *err; /* they last until the next run */
} outcome;

outcome run(const char *command);

/* Expects status 0 and no message, and gives what it printed. */
const char *succeeds(const char *command);

/* Expects that status, and a message that holds `cause`. */
void fails(const char *command, int status, const char *cause);

void expect_text(const char *text, const char *part);

/* In one step, so that a program which watches the file never finds it half written. */
void write_file(const char *path, const char *text);
picture read_picture(const char *path);

/* One emitter, "dot", that bears one particle at once: it flies along x at 2 a second for 10. */
#define DOT_EFFECT(effect_keys)                                                                    \
    "{\"lofx\": 1, " effect_keys "\"emitters\": [{\"name\": \"dot\", \"lifetime\": 10,"            \
    " \"bursts\": [{\"count\": 1}], \"direction\": [1, 0, 0], \"speed\": 2, \"size\": 0.5,"        \
    " \"color\": \"#ff0033ff\"}]}"

#endif
