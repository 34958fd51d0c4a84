/* Each test has a shell in a copy of files/, and the refused files in $REFUSED. */
#ifndef TESTS_IMPORT_FIXTURE_H
#define TESTS_IMPORT_FIXTURE_H

#include "commands/shell.h"

#include <lofx/lofx.h>

#define ImportSuite(name) TestSuite(name, .init = enter_copy, .fini = shell_leave)

void enter_copy(void);

/* Gives one field of a .plist, .pex or .lap another value, in place. */
void set_field(const char *file, const char *name, const char *value);

/* What `lofx dump` prints for the emitter of that name, which must need no warning. */
extern lofx_particle dumped[4096];
int dump(const char *file, const char *emitter, double time);

void expect_near(double actual, double expected, double tolerance);

#endif
