/* Memory and errors. The exported functions here are for lofx's own libraries, not for games. */
#ifndef LOFX_CORE_CONTEXT_H
#define LOFX_CORE_CONTEXT_H

#include <lofx/context.h>

#include <stdio.h>

#define LOFX_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* To MinGW, "printf" is Microsoft's old one, with no %zu. Its header names the one in use. */
#if defined(__MINGW_PRINTF_FORMAT)
#define LOFX_PRINTF(format_index)                                                                  \
    __attribute__((format(__MINGW_PRINTF_FORMAT, format_index, (format_index) + 1)))
#elif defined(__GNUC__)
#define LOFX_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define LOFX_PRINTF(format_index)
#endif

enum { LOFX_CACHE_LINE = 64, LOFX_MESSAGE_SIZE = 1024, LOFX_MOST_MISTAKES = 64 };

struct lofx_context {
    lofx_context_desc desc;
    struct lofx_allocation *allocations;
    struct lofx_resource *resources;
    struct lofx_world *worlds; /* for lofx_effect_set() to find an effect's instances in */
    uint32_t last_resource_id;
    uint32_t resources_destroyed; /* tells a renderer when to sweep its cache */
    float quality;
    lofx_result result;
    char message[LOFX_MESSAGE_SIZE];
    bool holds_errors;                     /* from the log, while a message is still being built */
    uint32_t mistakes[LOFX_MOST_MISTAKES]; /* hashes of those that the log has heard */
    int mistake_count;
    const struct lofx_kind *kinds[32]; /* the game's own */
    int kind_count;
    void (*model_reader)(void); /* a lofx_model_reader, which only lofx::io knows; or NULL */
};

/* Zeroed memory that starts on a cache line. On failure, records the error and returns NULL. */
LOFX_API void *lofx_alloc(lofx_context *ctx, size_t count, size_t size);
LOFX_API void lofx_free(lofx_context *ctx, void *memory);

/* Records and logs an error, and returns `result`. An argument may be the previous message. */
LOFX_API lofx_result lofx_fail(lofx_context *ctx, lofx_result result, const char *format, ...)
    LOFX_PRINTF(3);

/* Tells the log of something that the library worked round. */
LOFX_API void lofx_warn(lofx_context *ctx, const char *format, ...) LOFX_PRINTF(2);

/* Tells the log why a call does nothing, unless it has been told so before: a game would repeat
   the mistake in every frame. `call` is its name, or what it was given. */
LOFX_API void lofx_mistake(lofx_context *ctx, const char *call, const char *why);

/* The same, for a call whose result shows that it failed. It records the error every time. */
void lofx_refuse(lofx_context *ctx, const char *call, const char *why);

#endif
