#include "progress.h"

#include "report.h"

#include <stdio.h>
#include <unistd.h>

enum { LONG_JOB = 100, LINES = 10 };

void progress_show(const char *unit, int done, int total) {
    if (isatty(STDERR_FILENO)) {
        /* The cursor goes back, so that a message or the next count writes over this one. */
        fputs("\033[K", stderr);
        if (done < total) {
            fprintf(stderr, "%s %d of %d\r", unit, done, total);
        }
    } else if (total >= LONG_JOB && done * LINES / total > (done - 1) * LINES / total) {
        report("%s %d of %d", unit, done, total);
    }
}
