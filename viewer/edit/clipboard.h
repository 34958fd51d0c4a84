/* Emitters as text for the system's clipboard: a bundle, so it carries their textures to another
   effect or another editor. Failures are reported. */
#ifndef VIEWER_EDIT_CLIPBOARD_H
#define VIEWER_EDIT_CLIPBOARD_H

#include "edit/document.h"

/* The emitter, all that it sets off, and the values that they map. The caller frees the text. */
char *clipboard_copy(lofx_context *ctx, const sheet *page, int index);

/* Appends the emitters in the text of an effect, under names of their own, and commits. Gives the
   place of the first, or -1 if nothing has changed. */
int clipboard_paste(document *doc, sheet *page, const char *text);

#endif
