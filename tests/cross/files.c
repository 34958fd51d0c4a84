/* Checks lofx::io where Criterion cannot be had. Run it in the folder where it was built, which has
   a copy of the presets. */
#include "exported_presets.h"

#include <lofx/io.h>
#include <stdio.h>
#include <string.h>

#define FOLDER "\xC3\xA9\xE9\x9B\xAA" /* in UTF-8 */

#ifdef _WIN32
#define SLASH "\\"
#else
#define SLASH "/"
#endif

static int failures;

static void expect_in(const char *text, const char *words) {
    if (!strstr(text, words)) {
        printf("expected \"%s\" in: %s\n", words, text);
        failures++;
    }
}

/* Saving it for another folder works out each texture's path from the current one. */
static void load_and_save(lofx_context *ctx, const char *name) {
    static char text[LOFX_MAX_EFFECT_BYTES];
    char path[256];
    snprintf(path, sizeof path, FOLDER SLASH "presets" SLASH "%s.json", name);
    const lofx_effect *effect = lofx_effect_load(ctx, path);
    if (!effect || !lofx_effect_to_text(ctx, lofx_effect_get_desc(effect), "other/saved.json", text,
                                        sizeof text)) {
        puts(lofx_last_error(ctx));
        failures++;
        return;
    }
    const lofx_effect_desc *desc = lofx_effect_get_desc(effect);
    if (desc->emitters[0].texture) {
        expect_in(text, "\"../" FOLDER "/textures/");
    }
}

static void expect_refusals(lofx_context *ctx) {
    static const char json[] = "{\"lofx\": 1, \"emitters\": [{}, {\"gravity\": [1, 2, 3, 4]}]}";
    lofx_effect_load_memory(ctx, "a.json", (lofx_bytes){json, sizeof json - 1}, NULL);
    expect_in(lofx_last_error(ctx), "emitters[1].gravity");
    expect_in(lofx_last_error(ctx), "a list of 4");
    lofx_effect_load(ctx, FOLDER);
    expect_in(lofx_last_error(ctx), "it is a folder");
    lofx_effect_load(ctx, FOLDER "/absent.json");
    expect_in(lofx_last_error(ctx), FOLDER "/absent.json: cannot be read");
}

int main(void) {
    lofx_context *ctx = lofx_context_create(NULL);
    int count = 0;
    for (; exported_presets[count].name; count++) {
        load_and_save(ctx, exported_presets[count].name);
    }
    expect_refusals(ctx);
    lofx_context_destroy(ctx);
    printf("lofx::io: %d presets, %d failures\n", count, failures);
    return failures > 0 || count == 0;
}
