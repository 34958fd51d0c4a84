#include "reference.h"

#include <ctype.h>
#include <stdio.h>

static const char *const type_names[] = {
    [LOFX_PARAM_BOOL] = "flag",          [LOFX_PARAM_INT] = "whole number",
    [LOFX_PARAM_ENUM] = "choice",        [LOFX_PARAM_FLOAT] = "number",
    [LOFX_PARAM_RANGE] = "range",        [LOFX_PARAM_VEC3] = "vector",
    [LOFX_PARAM_RECT] = "rectangle",     [LOFX_PARAM_COLOR] = "colour",
    [LOFX_PARAM_CURVE] = "curve",        [LOFX_PARAM_GRADIENT] = "gradient",
    [LOFX_PARAM_NAME] = "name",          [LOFX_PARAM_TEXTURE] = "image path",
    [LOFX_PARAM_EFFECT] = "effect path", [LOFX_PARAM_GROUP] = "group",
    [LOFX_PARAM_LIST] = "list",          [LOFX_PARAM_MODEL] = "model path",
};

void print_markdown_heading(void) {
    puts("# Parameters\n\n"
         "A key has the same name in a file, in `--set` and in the C struct.\n"
         "[Effect files](effect-files.md) shows how each type is written. Lengths are in the\n"
         "world's units (metres in the presets), times in seconds and angles in degrees.\n\n"
         "After the environment comes each kind of effect, by the name that a\n"
         "[scene file](scene-files.md) gives it. A parameter marked *fixed* cannot change while\n"
         "its effect runs. In a scene, one that follows the environment starts from that, and\n"
         "not from the default here.\n\n"
         "`ninja -C build reference` writes this page from the parameter tables.");
}

static void print_allowed(const lofx_param *param) {
    if (param->choices) {
        for (int i = 0; param->choices[i]; i++) {
            printf("%s`%s`", i ? ", " : "", param->choices[i]);
        }
    } else if (param->type == LOFX_PARAM_LIST) {
        printf("up to %d", (int)param->max);
    } else if (param->min < param->max) {
        printf("%.7g to %.7g", (double)param->min, (double)param->max);
    }
}

static void print_row(const lofx_param *param) {
    printf("| `%s` | %s%s | ", param->name, type_names[param->type],
           param->fixed ? ", *fixed*" : "");
    json_t *initial = default_json(param);
    if (initial) {
        putchar('`');
        json_dumpf(initial, stdout, DUMP_FLAGS);
        putchar('`');
        json_decref(initial);
    }
    printf(" | ");
    print_allowed(param);
    printf(" | %s |\n", param->help);
}

/* The first of the table's rows from `start` on whose members are `members`, or its count. */
static int next_user(const lofx_param_table *table, const lofx_param_table *members, int start) {
    while (start < table->count && table->params[start].table != members) {
        start++;
    }
    return start;
}

/* Groups that share their members share one heading. */
static void print_table(const lofx_param_table *table, const char *prefix) {
    puts("\n| key | type | default | allowed | meaning |\n| --- | --- | --- | --- | --- |");
    for (int i = 0; i < table->count; i++) {
        print_row(&table->params[i]);
    }
    for (int i = 0; i < table->count; i++) {
        const lofx_param_table *members = table->params[i].table;
        if (!members || next_user(table, members, 0) != i) {
            continue;
        }
        printf("\n###");
        for (int user = i; user < table->count; user = next_user(table, members, user + 1)) {
            printf("%s `%s%s`", user == i ? "" : ",", prefix, table->params[user].name);
        }
        putchar('\n');
        char inner[256];
        snprintf(inner, sizeof inner, "%s%s.", prefix, table->params[i].name);
        print_table(members, inner);
    }
}

void print_markdown_section(const char *title, const char *summary, const lofx_param_table *table) {
    printf("\n## %s\n", title);
    if (summary) {
        printf("\n%c%s.\n", toupper((unsigned char)*summary), summary + 1);
    }
    print_table(table, "");
}
