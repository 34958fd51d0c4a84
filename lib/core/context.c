#include "core/context.h"

#include "core/simd.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Lies just before the memory handed out. The links let the context free what is left. */
typedef struct lofx_allocation {
    struct lofx_allocation *previous, *next;
    void *raw;
} lofx_allocation;

static void *system_allocate(void *user, size_t size) {
    (void)user;
    return malloc(size);
}

static void system_release(void *user, void *memory) {
    (void)user;
    free(memory);
}

lofx_context_desc lofx_context_defaults(void) {
    return (lofx_context_desc){.allocate = system_allocate, .release = system_release};
}

static void tell_log(const lofx_context_desc *desc, const char *message) {
    if (desc->log) {
        desc->log(desc->user, message);
    }
}

/* A context on the stack stands in until it has allocated the real one. */
lofx_context *lofx_context_create(const lofx_context_desc *desc) {
    lofx_context early = {.desc = desc ? *desc : lofx_context_defaults(), .quality = 1};
    if (!early.desc.allocate && !early.desc.release) {
        early.desc.allocate = system_allocate;
        early.desc.release = system_release;
    }
    if (!early.desc.allocate || !early.desc.release) {
        tell_log(&early.desc, "a context needs both `allocate` and `release`");
        return NULL;
    }
    if (!lofx_simd_is_available(early.desc.simd)) {
        /* Only an x86 without SSE2 has nothing for `auto`. */
        const char *name = lofx_simd_name(early.desc.simd ? early.desc.simd : LOFX_SIMD_SSE2);
        lofx_fail(&early, LOFX_ERROR_UNSUPPORTED, "this processor or build has no %s instructions",
                  name ? name : "such");
        return NULL;
    }
    if (early.desc.simd == LOFX_SIMD_AUTO) {
        early.desc.simd = lofx_simd_fastest();
    }
    lofx_context *ctx = lofx_alloc(&early, 1, sizeof *ctx);
    if (ctx) {
        *ctx = early;
    }
    return ctx;
}

void lofx_context_destroy(lofx_context *ctx) {
    if (!ctx) {
        return;
    }
    const lofx_context_desc desc = ctx->desc;
    for (lofx_allocation *allocation = ctx->allocations; allocation;) {
        void *raw = allocation->raw;
        allocation = allocation->next;
        desc.release(desc.user, raw);
    }
}

lofx_simd lofx_context_get_simd(const lofx_context *ctx) { return ctx->desc.simd; }

void *lofx_alloc(lofx_context *ctx, size_t count, size_t size) {
    const size_t overhead = sizeof(lofx_allocation) + LOFX_CACHE_LINE;
    const bool fits = size == 0 || count <= (SIZE_MAX - overhead) / size;
    char *raw = fits ? ctx->desc.allocate(ctx->desc.user, count * size + overhead) : NULL;
    if (!raw) {
        lofx_fail(ctx, LOFX_ERROR_MEMORY, "out of memory: %.0f bytes were refused",
                  (double)count * (double)size);
        return NULL;
    }
    char *memory = raw + overhead - (uintptr_t)(raw + overhead) % LOFX_CACHE_LINE;
    lofx_allocation *allocation = (lofx_allocation *)(void *)memory - 1;
    *allocation = (lofx_allocation){.next = ctx->allocations, .raw = raw};
    if (ctx->allocations) {
        ctx->allocations->previous = allocation;
    }
    ctx->allocations = allocation;
    return memset(memory, 0, count * size);
}

void lofx_free(lofx_context *ctx, void *memory) {
    if (!memory) {
        return;
    }
    const lofx_allocation *allocation = (lofx_allocation *)memory - 1;
    *(allocation->previous ? &allocation->previous->next : &ctx->allocations) = allocation->next;
    if (allocation->next) {
        allocation->next->previous = allocation->previous;
    }
    ctx->desc.release(ctx->desc.user, allocation->raw);
}

lofx_result lofx_fail(lofx_context *ctx, lofx_result result, const char *format, ...) {
    char message[LOFX_MESSAGE_SIZE] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(ctx->message, message, sizeof message);
    ctx->result = result;
    if (!ctx->holds_errors) {
        tell_log(&ctx->desc, message);
    }
    return result;
}

void lofx_warn(lofx_context *ctx, const char *format, ...) {
    char message[LOFX_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    tell_log(&ctx->desc, message);
}

/* FNV-1a. */
static uint32_t hash_text(uint32_t hash, const char *text) {
    for (; *text; text++) {
        hash = (hash ^ (uint8_t)*text) * 16777619U;
    }
    return hash;
}

void lofx_mistake(lofx_context *ctx, const char *call, const char *why) {
    const uint32_t hash = hash_text(hash_text(2166136261U, call), why);
    int i = 0;
    while (i < ctx->mistake_count && ctx->mistakes[i] != hash) {
        i++;
    }
    if (i == ctx->mistake_count && i < LOFX_MOST_MISTAKES) {
        ctx->mistakes[ctx->mistake_count++] = hash;
        lofx_warn(ctx, "%s: %s", call, why);
    }
}

void lofx_refuse(lofx_context *ctx, const char *call, const char *why) {
    snprintf(ctx->message, sizeof ctx->message, "%s: %s", call, why);
    ctx->result = LOFX_ERROR_INVALID;
    lofx_mistake(ctx, call, why);
}

lofx_result lofx_last_result(const lofx_context *ctx) { return ctx->result; }

const char *lofx_last_error(const lofx_context *ctx) { return ctx->message; }

lofx_result lofx_set_error(lofx_context *ctx, lofx_result result, const char *message) {
    return lofx_fail(ctx, result, "%s", message);
}
