/* The list of kinds. Only a program that chooses effects by name links this file, and with it every
   effect. */
#include "core/params.h"

#include <lofx/kind.h>

#include <string.h>

#define LOFX_KIND(name) LOFX_API const lofx_kind *lofx_##name##_kind(void);
#include "lofx_kinds.h"
#undef LOFX_KIND

#define LOFX_KIND(name) lofx_##name##_kind,
static const lofx_kind *(*const built_in[])(void) = {
#include "lofx_kinds.h"
};
#undef LOFX_KIND

enum { BUILT_IN = LOFX_COUNT(built_in) };

/* With no global state there is nowhere to keep them sorted, and they are few. */
static int place_by_rank(int index) {
    const int rank = built_in[index]()->rank;
    int place = 0;
    for (int i = 0; i < BUILT_IN; i++) {
        const int other = built_in[i]()->rank;
        place += other < rank || (other == rank && i < index);
    }
    return place;
}

const lofx_kind *lofx_kind_at(const lofx_context *ctx, int index) {
    for (int i = 0; index < BUILT_IN && i < BUILT_IN; i++) {
        if (place_by_rank(i) == index) {
            return built_in[i]();
        }
    }
    const bool is_the_games = ctx && index >= BUILT_IN && index - BUILT_IN < ctx->kind_count;
    return is_the_games ? ctx->kinds[index - BUILT_IN] : NULL;
}

static const lofx_kind *search_kinds(const lofx_context *ctx, lofx_suggestion *search) {
    for (int i = 0; i < BUILT_IN + ctx->kind_count; i++) {
        const lofx_kind *kind = i < BUILT_IN ? built_in[i]() : ctx->kinds[i - BUILT_IN];
        if (strcmp(kind->name, search->typed) == 0) {
            return kind;
        }
        lofx_suggestion_offer(search, kind->name);
    }
    return NULL;
}

const lofx_kind *lofx_kind_find(lofx_context *ctx, const char *name) {
    lofx_suggestion search = {.typed = name};
    const lofx_kind *kind = search_kinds(ctx, &search);
    if (!kind) {
        lofx_fail_unknown(ctx, "kind of effect", &search);
    }
    return kind;
}

lofx_result lofx_kind_register(lofx_context *ctx, const lofx_kind *kind) {
    _Static_assert(sizeof ctx->kinds / sizeof(void *) == LOFX_MAX_GAME_KINDS, "room for them all");
    if (!kind->name || !kind->summary || !kind->params) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID, "a kind needs a name, a summary and a table");
    }
    const lofx_kind *known = search_kinds(ctx, &(lofx_suggestion){.typed = kind->name});
    if (known) {
        return known == kind ? LOFX_OK
                             : lofx_fail(ctx, LOFX_ERROR_INVALID,
                                         "there is already a kind called \"%s\"", kind->name);
    }
    if (ctx->kind_count == LOFX_MAX_GAME_KINDS) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID, "%s: a context takes %d kinds at most",
                         kind->name, LOFX_MAX_GAME_KINDS);
    }
    ctx->kinds[ctx->kind_count++] = kind;
    return LOFX_OK;
}
