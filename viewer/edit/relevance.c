#include "edit/relevance.h"

#include "edit/values.h"
#include "maths.h"

#include <fnmatch.h>
#include <stdio.h>
#include <strings.h>

/* Each tab begins with these, in this order. */
static const char *const common[TAB_EFFECT] = {
    [TAB_SPAWN] = "rate bursts lifetime delay duration loop",
    [TAB_LAUNCH] = "speed direction spread shape",
    [TAB_MOTION] = "gravity drag wind turbulence attractor vortex collision",
    [TAB_LOOK] = "texture size rotation spin facing trail beam strip axis stretch mesh model",
    [TAB_COLOR] = "color palette blend glow",
};

/* The library's table is cut at these parameters, and the rest of each piece goes in a tab. */
static const char *const cuts[TAB_EFFECT] = {
    [TAB_SPAWN] = "capacity",      [TAB_LAUNCH] = "shape", [TAB_MOTION] = "gravity",
    [TAB_LOOK] = "texture facing", [TAB_COLOR] = "color",
};

/* clang-format off */
#define IS(key, choices) {key, choices, false}
#define IS_NOT(key, choices) {key, choices, true}
#define SET(key) {key, NULL, false}
#define UNSET(key) {key, NULL, true}
#define MESH IS_NOT("mesh", "none"), SET("model")
#define SPRITES IS("facing", "camera velocity axis flat")
#define NO_STRIP IS_NOT("facing", "trail sweep beam")
#define SPAWNS IS_NOT("facing", "trail sweep")
#define TUMBLES SET("tumble.speed"), SET("tumble.angle")

const rule relevance_rules[] = {
    {"loop", {SET("duration")}},
    {"head_start", {UNSET("tracer.speed")}},
    {"envelope.width", {IS_NOT("shape.type", "point")}},
    {"envelope.height", {IS_NOT("shape.type", "point")}},

    {"shape.size", {IS("shape.type", "line box ellipse ellipse_edge image mesh")}},
    {"shape.radius", {IS("shape.type", "sphere disc ring")}},
    {"shape.outward", {IS_NOT("shape.type", "point")}},
    {"shape.arc", {IS("shape.type", "ellipse ellipse_edge")}},
    {"shape.steps", {SET("shape.even")}},
    {"shape.points", {IS("shape.type", "path")}},
    {"shape.smooth", {IS("shape.type", "path")}},
    {"shape.closed", {IS("shape.type", "path")}},
    {"shape.image*", {IS("shape.type", "image")}},
    {"shape.alpha_threshold", {IS("shape.type", "image")}},
    {"shape.wipe", {IS("shape.type", "path image")}},
    {"shape.mesh", {IS("shape.type", "mesh")}},
    {"shape.mesh", {UNSET("shape.model")}},
    {"shape.model", {IS("shape.type", "mesh")}},
    {"hollow", {SET("spread")}},
    {"speed", {UNSET("tracer.speed")}},
    {"inherit_velocity", {UNSET("tracer.speed")}},
    {"tracer.*", {SET("tracer.speed")}},
    {"tracer.length", {IS("facing", "velocity")}},

    {"wind", {SET("drag"), SET("turbulence.strength")}},
    {"turbulence.*", {SET("turbulence.strength")}},
    {"flutter.*", {SET("flutter.strength")}},
    {"attractor.*", {SET("attractor.strength")}},
    {"vortex.*", {SET("vortex.strength"), SET("vortex.pull")}},
    {"orbit.*", {SET("orbit.radius")}},
    {"course.angle", {SET("course.speed"), SET("course.aligned")}},
    {"course.turn", {SET("course.speed"), SET("course.aligned")}},
    {"max_speed", {UNSET("tracer.speed")}},
    {"homing", {UNSET("tracer.speed")}},
    {"homing.*", {SET("homing.speed")}},
    {"on_arrival", {SET("homing.speed")}},
    {"collision.*", {IS_NOT("collision.response", "none")}},
    {"collision.bounce", {IS("collision.response", "bounce")}},
    {"collision.friction", {IS("collision.response", "bounce")}},
    {"collision.colliders.normal", {IS(".type", "plane")}},
    {"collision.colliders.radius", {IS(".type", "sphere")}},
    {"on_hit", {IS_NOT("collision.response", "none"), SET("tracer.speed")}},
    {"on_*.count", {SET(".emitter")}},
    {"on_*.scale", {SET(".play")}},
    {"on_*.chance", {SET(".emitter"), SET(".effect"), SET(".event"), SET(".play")}},

    {"region", {SET("texture")}},
    {"flipbook", {SET("texture")}},
    {"flipbook.*", {SET("flipbook.columns"), SET("flipbook.rows")}},
    {"flipbook.fps", {IS("flipbook.mode", "loop")}},
    {"flipbook.blend_frames", {IS_NOT("flipbook.mode", "random")}},
    {"aspect", {UNSET("height")}},
    {"rotation", {IS("facing", "camera flat"), MESH, TUMBLES}},
    {"spin", {IS("facing", "camera flat"), MESH, TUMBLES}},
    {"turn", {IS("facing", "camera flat"), MESH, TUMBLES}},
    {"axis", {IS("facing", "axis flat"), MESH, TUMBLES}},
    {"stretch", {IS("facing", "velocity")}},
    {"glow", {IS("blend", "alpha")}},
    {"pivot", {SPRITES}},
    {"mesh", {SPRITES}},
    {"mesh", {UNSET("model")}},
    {"model", {SPRITES}},
    {"two_sided", {MESH}},
    {"tumble", {SPRITES}},
    {"tumble.*", {TUMBLES}},
    {"back_color", {MESH, TUMBLES}},
    {"shading", {MESH, TUMBLES}},
    {"shine", {MESH, TUMBLES}},
    {"snap.pixel_size", {SET("snap.position"), SET("snap.size")}},
    {"sort", {SPRITES}},

    {"strip", {IS("facing", "trail sweep beam")}},
    {"strip.length", {IS("facing", "sweep beam")}},
    {"strip.span", {IS("facing", "sweep beam")}},
    {"trail", {IS("facing", "trail")}},
    {"beam", {IS("facing", "beam")}},
    {"beam.branch_*", {SET("beam.branches")}},
    {"beam.core_color", {SET("beam.core_width")}},
    {"size", {IS_NOT("facing", "sweep")}},
    {"space", {IS_NOT("facing", "beam")}},
    {"rate", {SPAWNS}},
    {"rate_per_distance", {SPAWNS}},
    {"bursts", {SPAWNS}},
    {"min_count", {SPAWNS}},
    {"envelope", {SPAWNS}},
    {"head_start", {SPAWNS}},
    {"spread", {SPAWNS}},
    {"speed", {SPAWNS}},
    {"gravity", {IS_NOT("facing", "sweep")}},
    {"drag", {IS_NOT("facing", "sweep")}},
    {"turbulence", {IS_NOT("facing", "sweep")}},
    {"attractor", {IS_NOT("facing", "sweep")}},
    {"vortex", {IS_NOT("facing", "sweep")}},
    {"collision", {IS_NOT("facing", "sweep")}},
    {"orbit", {SPAWNS}},
    {"course", {SPAWNS}},
    {"on_birth", {SPAWNS}},
    {"on_hit", {SPAWNS}},
    {"on_death", {SPAWNS}},
    {"on_arrival", {SPAWNS}},
    {"delay", {IS_NOT("facing", "trail")}},
    {"duration", {IS_NOT("facing", "trail")}},
    {"shape", {IS_NOT("facing", "trail")}},
    {"direction", {IS_NOT("facing", "trail")}},
    {"tracer", {NO_STRIP}},
    {"weather", {NO_STRIP}},
    {"flipbook", {NO_STRIP}},
    {"aspect", {NO_STRIP}},
    {"height", {NO_STRIP}},
    {"resolution", {NO_STRIP}},
    {.keys = NULL},
};
/* clang-format on */

/* Moves `text` past its next word, and copies that. False if there is none. */
static bool next_word(const char **text, const char *separators, char word[KEY_SIZE]) {
    *text += strspn(*text, separators);
    const int length = (int)strcspn(*text, separators);
    snprintf(word, KEY_SIZE, "%.*s", length, *text);
    *text += length;
    return length > 0;
}

static bool has_word(const char *words, const char *wanted) {
    char word[KEY_SIZE];
    while (next_word(&words, " ", word)) {
        if (strcmp(word, wanted) == 0) {
            return true;
        }
    }
    return false;
}

/* The tab whose list has that name, or else `otherwise`. */
static int tab_listing(const char *const lists[TAB_EFFECT], const char *name, int otherwise) {
    for (int tab = 0; tab < TAB_EFFECT; tab++) {
        if (has_word(lists[tab], name)) {
            return tab;
        }
    }
    return otherwise;
}

/* The name comes before the first cut, and has a field of its own. */
tab_rows relevance_rows(param_tab tab) {
    const lofx_param_table *table = lofx_emitter_params();
    tab_rows rows = {.count = 0};
    char name[KEY_SIZE];
    for (const char *rest = tab < TAB_EFFECT ? common[tab] : ""; next_word(&rest, " ", name);) {
        rows.params[rows.count++] = lofx_params_find(table, name);
    }
    rows.common_count = rows.count;
    for (int i = 0, home = -1; i < table->count && rows.count < MOST_TAB_ROWS; i++) {
        const lofx_param *param = &table->params[i];
        home = tab_listing(cuts, param->name, home);
        if (home == (int)tab && tab_listing(common, param->name, -1) < 0) {
            rows.params[rows.count++] = param;
        }
    }
    return rows;
}

/* The parameter at `key`, and where its owner lies in an emitter: for a list, its first item. */
static const lofx_param *locate(const char *key, size_t *owner) {
    const lofx_param *param = NULL;
    char name[KEY_SIZE];
    for (*owner = 0; next_word(&key, ".", name);) {
        *owner += param ? param->offset : 0;
        param = lofx_params_find(param ? param->table : lofx_emitter_params(), name);
    }
    return param;
}

static void key_of_clause(char whole[KEY_SIZE], const clause *test, const char *key) {
    const char *dot = *test->key == '.' ? strrchr(key, '.') : NULL;
    snprintf(whole, KEY_SIZE, "%.*s%s", dot ? (int)(dot - key) : 0, key, test->key);
}

static bool holds(const clause *test, const char *whole, const void *emitter, const void *owner) {
    static lofx_emitter_desc plain;
    if (plain.capacity == 0) {
        plain = lofx_emitter_defaults();
    }
    size_t offset = 0;
    const lofx_param *param = locate(whole, &offset);
    const char *holder = *test->key == '.' ? owner : (const char *)emitter + offset;
    const bool met =
        test->choices
            ? has_word(test->choices, param->choices[*(const int *)(holder + param->offset)])
            : !value_equal(param, holder, (const char *)&plain + offset);
    return met != test->negated;
}

static void append(char text[CONDITION_SIZE], const char *joint, const char *more) {
    const size_t length = strlen(text);
    snprintf(text + length, CONDITION_SIZE - length, "%s%s", length > 0 ? joint : "", more);
}

static void describe(char condition[CONDITION_SIZE], const clause *test) {
    append(condition, ", or ", test->key + (*test->key == '.'));
    append(condition, " ", test->negated ? "is not" : "is");
    const char *joint = " ";
    char word[KEY_SIZE];
    for (const char *rest = test->choices ? test->choices : "set"; next_word(&rest, " ", word);) {
        append(condition, joint, word);
        joint = " or ";
    }
}

bool relevance_applies(const char *key, const lofx_emitter_desc *emitter, const void *owner,
                       char condition[CONDITION_SIZE]) {
    *condition = 0;
    for (const rule *each = relevance_rules; each->keys; each++) {
        bool met = fnmatch(each->keys, key, 0) != 0;
        for (int i = 0; !met && i < COUNT_OF(each->any) && each->any[i].key; i++) {
            char whole[KEY_SIZE];
            key_of_clause(whole, &each->any[i], key);
            met = strcmp(whole, key) == 0 || holds(&each->any[i], whole, emitter, owner);
        }
        if (!met) {
            for (int i = 0; i < COUNT_OF(each->any) && each->any[i].key; i++) {
                describe(condition, &each->any[i]);
            }
            return false;
        }
    }
    return true;
}

static bool contains(const char *text, const char *word) {
    while (*text && strncasecmp(text, word, strlen(word)) != 0) {
        text++;
    }
    return *text != 0;
}

bool relevance_matches(const char *query, const char *key, const lofx_param *param, bool in_help) {
    char word[KEY_SIZE];
    while (next_word(&query, " ._", word)) {
        const char *spelt = strcasecmp(word, "colour") == 0 ? "color" : word;
        if (!contains(key, spelt) && !(in_help && param->help && contains(param->help, word))) {
            return false;
        }
    }
    return true;
}

bool relevance_holds_match(const char *query, const char *key, const lofx_param *param,
                           bool in_help) {
    bool found = relevance_matches(query, key, param, in_help);
    for (int i = 0; !found && param->table && i < param->table->count; i++) {
        char inner[KEY_SIZE];
        snprintf(inner, sizeof inner, "%.80s.%.40s", key, param->table->params[i].name);
        found = relevance_holds_match(query, inner, &param->table->params[i], in_help);
    }
    return found;
}
