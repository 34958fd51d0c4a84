/* Changes to the list of emitters in a sheet's draft, which keep its triggers valid. Those that
   give a number give the place of the emitter to select next. */
#ifndef VIEWER_EDIT_EMITTERS_H
#define VIEWER_EDIT_EMITTERS_H

#include "edit/document.h"

int emitters_count(const sheet *page);

/* Appends a copy of `model`, or a small fountain for NULL, under a name of its own. */
int emitters_add(sheet *page, const lofx_emitter_desc *model);

/* The last emitter stays. */
int emitters_remove(sheet *page, int index);

/* `step` is -1 or 1. */
int emitters_move(sheet *page, int index, int step);

void emitters_rename(sheet *page, int index, const char *name);

#endif
