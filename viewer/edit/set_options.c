#include "edit/set_options.h"

#include "edit/values.h"
#include "report.h"

#include <lofx/io.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KEY_SIZE = 512, VALUE_SIZE = 8192 };

static void put_setting(FILE *line, const char *key, const char *value) {
    const bool is_plain = value[strspn(value, "0123456789.+-aeflrstu")] == 0;
    const char *quote = is_plain ? "" : "'";
    fprintf(line, " --set %s%s=", quote, key);
    for (; *value; value++) {
        *value == '\'' ? fputs("'\\''", line) : fputc(*value, line);
    }
    fputs(quote, line);
}

static bool put_changes(lofx_context *ctx, FILE *line, const char *owner,
                        const lofx_param_table *table, const char *edited, const char *plain) {
    bool whole = true;
    for (const lofx_param *param = table->params; whole && param < table->params + table->count;
         param++) {
        char key[KEY_SIZE];
        snprintf(key, sizeof key, "%.400s.%.64s", owner, param->name);
        if (param->type == LOFX_PARAM_GROUP) {
            whole = put_changes(ctx, line, key, param->table, edited + param->offset,
                                plain + param->offset);
        } else if (param->type != LOFX_PARAM_TEXTURE && param->type != LOFX_PARAM_EFFECT &&
                   !value_equal(param, edited, plain)) {
            char value[VALUE_SIZE];
            whole = lofx_params_get(ctx, table, edited, param->name, value, sizeof value) > 0;
            put_setting(line, key, whole ? value : "");
        }
    }
    return whole;
}

/* The sheets were opened with the command line's own --set, so a scene without it is the base. */
static bool put_command(FILE *line, session *work) {
    demo_settings settings = work->given;
    settings.set[0] = NULL;
    demo *plain = demo_create(work->doc.ctx, work->shown->type, work->what, &settings);
    bool whole = plain != NULL;
    fprintf(line, "lofx view %s", work->what);
    for (const char *const *name = settings.without; *name; name++) {
        fprintf(line, " --without %s", *name);
    }
    for (int i = 0; whole && i < work->doc.sheet_count; i++) {
        const sheet *page = &work->doc.sheets[i];
        whole = page->emitters || put_changes(work->doc.ctx, line, page->name, page->table,
                                              edition_desc(&page->current),
                                              demo_find_part(plain, page->name, page->table)->desc);
    }
    demo_close(plain);
    return whole;
}

char *set_options_export(session *work) {
    char *text = NULL;
    size_t size = 0;
    FILE *line = open_memstream(&text, &size);
    bool whole = line && put_command(line, work);
    if (!line || fclose(line) != 0) {
        report("out of memory for the command");
        whole = false;
    }
    for (sheet *page = work->doc.sheets; page < work->doc.sheets + work->doc.sheet_count; page++) {
        whole = whole && (page->emitters || document_mark_saved(&work->doc, page));
    }
    if (!whole) {
        free(text);
    }
    return whole ? text : NULL;
}
