/* Solo and mute. They change what the editor shows, and are neither edits nor saved. A hidden
   emitter still runs, so the emitters that it sets off look as they would with it. */
#ifndef VIEWER_EDIT_MIXER_H
#define VIEWER_EDIT_MIXER_H

#include "edit/document.h"
#include "plan.h"

bool mixer_is_on(const sheet *page, int emitter, mixer_switch which);
void mixer_flip(document *doc, sheet *page, int emitter, mixer_switch which);

/* While any emitter of an effect is solo, only those show, whether they are muted or not. */
bool mixer_shows(const sheet *page, int emitter);

/* Makes the hidden emitters in a plan of the document draw nothing. */
void mixer_apply(const document *doc, plan *shown);

#endif
