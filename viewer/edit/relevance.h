/* Which of an emitter's parameters the panels show, and where. A key is a parameter's path from
   the emitter, with no indices: "collision.colliders.radius". */
#ifndef VIEWER_EDIT_RELEVANCE_H
#define VIEWER_EDIT_RELEVANCE_H

#include <lofx/effect.h>

/* The last holds the effect's own parameters, and none of an emitter's. */
typedef enum param_tab {
    TAB_SPAWN,
    TAB_LAUNCH,
    TAB_MOTION,
    TAB_LOOK,
    TAB_COLOR,
    TAB_EFFECT,
} param_tab;

enum { MOST_TAB_ROWS = 128, KEY_SIZE = 128, CONDITION_SIZE = 256 };

/* The common parameters come first. */
typedef struct tab_rows {
    const lofx_param *params[MOST_TAB_ROWS];
    int count, common_count;
} tab_rows;

tab_rows relevance_rows(param_tab tab);

/* Whether the parameter, a member of `owner`, can do anything to this emitter. If not, `condition`
   says when it would, as "facing is velocity". The groups that hold it are not looked at. */
bool relevance_applies(const char *key, const lofx_emitter_desc *emitter, const void *owner,
                       char condition[CONDITION_SIZE]);

/* Whether each word of `query`, in any case, is in the key or, with `in_help`, in the help. */
bool relevance_matches(const char *query, const char *key, const lofx_param *param, bool in_help);

/* The same for it or any parameter within it. */
bool relevance_holds_match(const char *query, const char *key, const lofx_param *param,
                           bool in_help);

/* The table behind relevance_applies(). A parameter applies if each rule for its key has a clause
   that holds. A rule does not cover the parameters that its own clauses name. */

typedef struct clause {
    const char *key;     /* with a dot first, it is a member of the same owner */
    const char *choices; /* it is one of these, between spaces; for NULL, it is not its default */
    bool negated;
} clause;

typedef struct rule {
    const char *keys; /* a pattern, as in a shell */
    clause any[5];
} rule;

/* It ends with a rule that has no keys. */
extern const rule relevance_rules[];

#endif
