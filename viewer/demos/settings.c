#include "demos/settings.h"

#include "report.h"

#include <lofx/io.h>

#include <stdio.h>
#include <string.h>

enum { KEY_SIZE = 256 };

/* Copies `text` as far as the first of the characters in `ends`. */
static const char *copy_until(char copy[KEY_SIZE], const char *text, const char *ends) {
    snprintf(copy, KEY_SIZE, "%.*s", (int)strcspn(text, ends), text);
    return copy;
}

/* The "PARAMETER=VALUE" of a setting for `name`, which may have dots of its own; or NULL. */
static const char *after_name(const char *setting, const char *name) {
    const size_t length = name ? strlen(name) : 0;
    const bool named = length > 0 && strncmp(setting, name, length) == 0 && setting[length] == '.';
    return named && strchr(setting + length, '=') ? setting + length + 1 : NULL;
}

static const char *assignment_for(const char *setting, const demo_part *part) {
    const char *assignment = after_name(setting, part->name);
    assignment = assignment ? assignment : after_name(setting, part->owner);
    if (!assignment) {
        return NULL;
    }
    char head[KEY_SIZE];
    const bool for_effect =
        lofx_params_find(lofx_effect_params(), copy_until(head, assignment, ".="));
    if (part->table == lofx_effect_params()) {
        return for_effect ? assignment : NULL;
    }
    return for_effect && after_name(setting, part->owner) ? NULL : assignment;
}

bool settings_apply(lofx_context *ctx, const demo_settings *settings, const demo_part *part) {
    for (const char *const *setting = settings->set; *setting; setting++) {
        const char *assignment = assignment_for(*setting, part);
        char key[KEY_SIZE];
        if (assignment &&
            lofx_params_set(ctx, part->table, part->desc, copy_until(key, assignment, "="),
                            strchr(assignment, '=') + 1) != LOFX_OK) {
            report("cannot apply --set %s", *setting);
            return false;
        }
    }
    return true;
}

bool settings_leave_out(const demo_settings *settings, const char *name) {
    for (const char *const *without = settings->without; *without; without++) {
        if (strcmp(*without, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool check_set(const char *setting, const demo_part *parts, int count) {
    char name[KEY_SIZE];
    suggestion search = {.typed = copy_until(name, setting, ".")};
    for (int i = 0; i < count; i++) {
        if (after_name(setting, parts[i].name)) {
            return true;
        }
        suggestion_offer(&search, parts[i].name);
    }
    report_unknown("effect or emitter", &search);
    return false;
}

static bool check_without(const char *name, const demo_part *parts, int count) {
    suggestion search = {.typed = name, .nearest = "particles"};
    for (int i = 0; i < count; i++) {
        if (!parts[i].owner) {
            suggestion_offer(&search, parts[i].name);
        }
    }
    if (strcmp(name, search.nearest) != 0) {
        report_unknown("effect", &search);
        return false;
    }
    return true;
}

bool settings_check(const demo_settings *settings, const demo_part *parts, int count) {
    bool known = true;
    for (const char *const *setting = settings->set; *setting; setting++) {
        known = check_set(*setting, parts, count) && known;
    }
    for (const char *const *name = settings->without; *name; name++) {
        known = check_without(*name, parts, count) && known;
    }
    return known;
}
