#include "sheets/contact_sheet.h"

#include "demos/registry.h"
#include "presets.h"
#include "report.h"
#include "studio.h"

enum { COLUMNS = 7, GAP = 2, SMALLEST_CELL = 8 };

static bool paste_preset(picture *sheet, studio *room, const options *given, int index) {
    const char *name = preset_name(index);
    demo *shown = demo_open(room->drawer.ctx, name, &given->settings);
    if (!shown) {
        return false;
    }
    demo_run_to(shown, given->time, given->fps);
    picture cell = studio_shoot(room, shown, name);
    const bool drawn = cell.pixels != NULL;
    if (drawn) {
        picture_paste(sheet, &cell, index % COLUMNS * (cell.width + GAP),
                      index / COLUMNS * (cell.height + GAP));
    }
    picture_destroy(&cell);
    demo_close(shown);
    return drawn;
}

bool contact_sheet_save(lofx_context *ctx, const options *given, const char *path) {
    if (given->given & (OPTION_SET | OPTION_WITHOUT)) {
        report("--set and --without change one scene, preset or file, not the contact sheet");
        return false;
    }
    const bool sized = given->given & OPTION_SIZE;
    const int width = sized ? given->width : 1920;
    const int height = sized ? given->height : 640;
    const int rows = (preset_count() + COLUMNS - 1) / COLUMNS;
    const headless_desc cell = {.profile = given->profile,
                                .width = (width + GAP) / COLUMNS - GAP,
                                .height = (height + GAP) / rows - GAP};
    if (cell.width < SMALLEST_CELL || cell.height < SMALLEST_CELL) {
        report("%dx%d is too small for a contact sheet", width, height);
        return false;
    }
    studio room;
    bool done = studio_open(&room, ctx, &cell, given->path);
    picture sheet = picture_create(width, height);
    done = done && sheet.pixels;
    for (int i = 0; done && i < preset_count(); i++) {
        done = paste_preset(&sheet, &room, given, i);
    }
    done = done && picture_save(&sheet, path);
    picture_destroy(&sheet);
    studio_close(&room);
    return done;
}
