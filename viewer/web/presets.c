/* The page has no files and does not link lofx::io: its presets come from `lofx export-c`. */
#include "presets.h"

#include "exported_presets.h"
#include "maths.h"
#include "report.h"

#include <lofx/io.h>

#include <string.h>

int preset_count(void) { return COUNT_OF(exported_presets) - 1; }

const char *preset_name(int index) { return exported_presets[index].name; }

lofx_effect *preset_or_file_load(lofx_context *ctx, const char *what) {
    for (int i = 0; i < preset_count(); i++) {
        if (strcmp(what, preset_name(i)) == 0) {
            return exported_presets[i].create(ctx);
        }
    }
    report("%s is not a preset", what);
    return NULL;
}

/* Scenes call this for --set alone, which the page does not offer. */
lofx_result lofx_params_set(lofx_context *ctx, const lofx_param_table *table, void *desc,
                            const char *key, const char *value) {
    (void)ctx;
    (void)table;
    (void)desc;
    report("cannot set %s to %s without lofx::io", key, value);
    return LOFX_ERROR_UNSUPPORTED;
}
