#include "fixture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

lofx_particle dumped[4096];

void enter_copy(void) {
    shell_enter();
    setenv("REFUSED", LOFX_SOURCE_DIR "/tests/import/refused", 1);
    succeeds("cp '" LOFX_SOURCE_DIR "'/tests/import/files/* .");
}

void set_field(const char *file, const char *name, const char *value) {
    char command[512];
    snprintf(command, sizeof command,
             "grep -qi '[<>]%s[< ]' %s && sed -Ei 's#(<key>%s</key><[a-z]+>|<%s "
             "[a-z]+=\")[^<\"]*#\\1%s#I' %s",
             name, file, name, name, value, file);
    succeeds(command);
}

int dump(const char *file, const char *emitter, double time) {
    char command[256];
    snprintf(command, sizeof command, "lofx dump %s --time %g | sed -n '1!s/^%s,//p'", file, time,
             emitter);
    int count = 0;
    for (char *at = (char *)succeeds(command); *at; count++) {
        float n[12];
        for (int i = 0; i < 12; i++, at++) {
            n[i] = strtof(at, &at);
        }
        dumped[count] = (lofx_particle){emitter,
                                        n[0],
                                        {n[1], n[2], n[3]},
                                        {n[4], n[5], n[6]},
                                        n[7],
                                        {n[8], n[9], n[10], n[11]}};
    }
    return count;
}

void expect_near(double actual, double expected, double tolerance) {
    cr_assert(fabs(actual - expected) <= tolerance, "%g is not within %g of %g", actual, tolerance,
              expected);
}
