/* When and where a libGDX emitter's particles are born, and how long they live: all that follows
   the emitter's loop rather than a particle's life. */
#ifndef VIEWER_IMPORT_GDX_BIRTHS_H
#define VIEWER_IMPORT_GDX_BIRTHS_H

#include "import/gdx_text.h"

void gdx_read_births(gdx_span emitter, bool continuous, lofx_emitter_desc *e);

/* A slow stream's births fall at the start of each interval in libGDX, and in its middle in lofx.
   Where a prewarm can make up the difference, this readies the emitter and returns that prewarm. */
float gdx_align_births(gdx_span emitter, lofx_emitter_desc *e);

#endif
