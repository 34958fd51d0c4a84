#include "report.h"

#include <lofx/params.h>

#include <stdarg.h>
#include <stdio.h>

static char latest[1024];
static unsigned count;

const char *report_latest(void) { return latest; }

unsigned report_count(void) { return count; }

void report(const char *format, ...) {
    count++;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(latest, sizeof latest, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    fputs("lofx: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

void report_line(const char *message) { report("%s", message); }

static void report_log(void *user, const char *message) {
    (void)user;
    report("%s", message);
}

lofx_context *reporting_context(lofx_simd simd) {
    lofx_context_desc desc = lofx_context_defaults();
    desc.log = report_log;
    desc.simd = simd;
    return lofx_context_create(&desc);
}

void suggestion_offer(suggestion *search, const char *name) {
    if (!search->nearest || lofx_name_distance(search->typed, name) <
                                lofx_name_distance(search->typed, search->nearest)) {
        search->nearest = name;
    }
}

void report_unknown(const char *kind, const suggestion *search) {
    report("unknown %s \"%s\"; the nearest is \"%s\"", kind, search->typed, search->nearest);
}
