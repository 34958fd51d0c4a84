/* Each test has a context that must end without a leak, and an empty folder to work in. */
#ifndef TESTS_IO_FIXTURE_H
#define TESTS_IO_FIXTURE_H

#include "support/counted_context.h"

#include <criterion/criterion.h>
#include <lofx/io.h>

/* `text` with each ' turned to ", valid until the next call. */
const char *json(const char *text);

#define EMITTER(keys) json("{'lofx': 1, 'emitters': [{" keys "}]}")

/* Not Criterion's .fini, in which a failed check does not fail the test. */
#define IO_TEST(suite, name)                                                                       \
    static void name(void);                                                                        \
    Test(suite, name) {                                                                            \
        set_up();                                                                                  \
        name();                                                                                    \
        tear_down();                                                                               \
    }                                                                                              \
    static void name(void)

extern lofx_context *ctx;

void set_up(void);
void tear_down(void);

void write_bytes(const char *path, const void *data, size_t size);
void write_text(const char *path, const char *text);

/* An image of one opaque grey. */
void write_png(const char *path, int width, int height, uint8_t grey);

/* These load an effect that must be valid, and return its first emitter. The fixture frees it.
   `text` is loaded as "a.json". */
const lofx_emitter_desc *emitter_at(const char *path);
const lofx_emitter_desc *emitter_of(const char *text);

/* The load must fail, with a message that starts with `message`. */
void expect_file_refused(const char *path, const char *message);
void expect_refused(const char *text, const char *message);

#endif
