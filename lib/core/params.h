/* Shorthand for writing parameter tables. A table's file defines LOFX_OWNER as the struct that
   it describes, and each row names a field, which is also the parameter's name. */
#ifndef LOFX_CORE_PARAMS_H
#define LOFX_CORE_PARAMS_H

#include "core/context.h"

#include <lofx/params.h>

/* A build that is downloaded, such as the JavaScript package, leaves the help out. */
#ifdef LOFX_NO_HELP
#define LOFX_HELP(text) ""
#else
#define LOFX_HELP(text) (text)
#endif

#define LOFX_FIELD(kind, field)                                                                    \
    .name = #field, .offset = offsetof(LOFX_OWNER, field), .type = LOFX_PARAM_##kind

/* Any type made of numbers. The default comes last, as up to four of them. */
#define LOFX_NUMBERS(kind, field, low, high, text, ...)                                            \
    {                                                                                              \
        LOFX_FIELD(kind, field), .min = (low), .max = (high), .help = LOFX_HELP(text),             \
                                 .initial = {                                                      \
                                     __VA_ARGS__                                                   \
                                 }                                                                 \
    }

/* The same, for one that sizes memory. */
#define LOFX_FIXED(kind, field, low, high, text, ...)                                              \
    {                                                                                              \
        LOFX_FIELD(kind, field), .min = (low), .max = (high), .help = LOFX_HELP(text),             \
                                 .fixed = true, .initial = {                                       \
                                     __VA_ARGS__                                                   \
                                 }                                                                 \
    }

/* A name, texture, model or effect, which starts empty, or a bool that starts false. */
#define LOFX_PLAIN(kind, field, text)                                                              \
    { LOFX_FIELD(kind, field), .help = LOFX_HELP(text) }

/* The first choice is the default. */
#define LOFX_CHOICE(field, text, ...)                                                              \
    {                                                                                              \
        LOFX_FIELD(ENUM, field), .help = LOFX_HELP(text), .choices = (const char *const[]) {       \
            __VA_ARGS__, NULL                                                                      \
        }                                                                                          \
    }

#define LOFX_GROUP(field, members, text)                                                           \
    { LOFX_FIELD(GROUP, field), .help = LOFX_HELP(text), .table = &(members) }

#define LOFX_LIST(field, counter, most, members, text)                                             \
    {                                                                                              \
        LOFX_FIELD(LIST, field), .max = (most), .help = LOFX_HELP(text), .table = &(members),      \
                                 .count_offset = offsetof(LOFX_OWNER, counter)                     \
    }

#define LOFX_TABLE(rows)                                                                           \
    { (rows), LOFX_COUNT(rows), sizeof(LOFX_OWNER) }

/* Whether every parameter has the same bits in both. Padding, and unused keys and items, do not
   count. Only `valid` need have been checked. */
bool lofx_params_equal(const lofx_param_table *table, const void *valid, const void *other);

/* The first `fixed` parameter, in a group or not, that differs between two structs; or NULL. */
const lofx_param *lofx_params_find_resized(const lofx_param_table *table, const void *a,
                                           const void *b);

/* Calls `visit` with each texture, model and effect in a struct, NULL or not. */
typedef void lofx_visitor(void *user, const lofx_param *param, void *resource);
void lofx_params_visit_resources(const lofx_param_table *table, const void *desc,
                                 lofx_visitor *visit, void *user);

/* Finds the valid name that is nearest to a mistyped one. */
typedef struct lofx_suggestion {
    const char *typed, *nearest;
} lofx_suggestion;

void lofx_suggestion_offer(lofx_suggestion *search, const char *name);

/* Records that there is no `what` of that name, with the nearest, and returns the error. */
lofx_result lofx_fail_unknown(lofx_context *ctx, const char *what, const lofx_suggestion *search);

#endif
