/* Messages for the user. All go to standard error. */
#ifndef VIEWER_REPORT_H
#define VIEWER_REPORT_H

#include <lofx/context.h>

#ifdef __GNUC__
#define FORMAT_CHECKED __attribute__((format(printf, 1, 2)))
#else
#define FORMAT_CHECKED
#endif

FORMAT_CHECKED void report(const char *format, ...);
void report_line(const char *message);

/* The last thing reported, and how many have been, for a window to show. */
const char *report_latest(void);
unsigned report_count(void);

/* A context that reports its own errors and warnings, so that callers need not. */
lofx_context *reporting_context(lofx_simd simd);

/* Looks for the valid name that is nearest to a mistyped one. */
typedef struct suggestion {
    const char *typed;
    const char *nearest;
} suggestion;

void suggestion_offer(suggestion *search, const char *name);

/* Says that there is no such `kind` of thing, and what may have been meant. */
void report_unknown(const char *kind, const suggestion *search);

#endif
