/* Counts what a context's log hears, for the tests of likely mistakes. */
#ifndef TESTS_SUPPORT_LOG_LISTENER_H
#define TESTS_SUPPORT_LOG_LISTENER_H

#include <criterion/criterion.h>
#include <lofx/context.h>
#include <stdio.h>
#include <string.h>

static int heard;
static char latest[256];

static inline void hear(void *user, const char *message) {
    (void)user;
    heard++;
    snprintf(latest, sizeof latest, "%s", message);
}

static inline lofx_context *listened_context(void) {
    lofx_context_desc desc = lofx_context_defaults();
    desc.log = hear;
    return lofx_context_create(&desc);
}

/* Makes the call twice, and expects one message with these words. */
#define EXPECT_NAMED(call, words)                                                                  \
    heard = 0;                                                                                     \
    call;                                                                                          \
    call;                                                                                          \
    cr_expect(heard == 1 && strstr(latest, words), "%d of: %s", heard, latest)

#endif
