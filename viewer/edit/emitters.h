/* Changes to the list of emitters in a sheet's draft, which keep its triggers valid. Those that
   give a number give the place of the emitter to select next. */
#ifndef VIEWER_EDIT_EMITTERS_H
#define VIEWER_EDIT_EMITTERS_H

#include "edit/document.h"

int emitters_count(const sheet *page);

/* A small fountain, sized to the preview so that it shows whatever the unit of length. */
lofx_emitter_desc emitter_plain(const lofx_preview *hint);

/* Whether a trigger of `parent` names `child`. */
bool emitter_sets_off(const lofx_emitter_desc *parent, const lofx_emitter_desc *child);

/* Appends a copy of `model`, or a plain one for NULL, under a name of its own. */
int emitters_add(sheet *page, const lofx_emitter_desc *model);

/* Appends several, which must fit. It renames those in `family` whose names are taken, and their
   triggers follow. */
void emitters_add_family(sheet *page, lofx_emitter_desc *family, int count);

/* The last emitter stays. */
int emitters_remove(sheet *page, int index);

/* `step` is -1 or 1. */
int emitters_move(sheet *page, int index, int step);

void emitters_rename(sheet *page, int index, const char *name);

#endif
