/* Gives an emitter its texture. One that is missing or damaged is a warning, and leaves the soft
   dot. Each function returns the image's height over its width. */
#ifndef VIEWER_IMPORT_IMAGES_H
#define VIEWER_IMPORT_IMAGES_H

#include "import/job.h"

enum { MOST_FRAMES = 64 };

/* What says how much an image hides of the picture behind it. */
typedef enum image_alpha { ALPHA_AS_IT_IS, ALPHA_FROM_BRIGHTNESS } image_alpha;

/* The file called `name`, or failing that the embedded image. */
float use_image(import_job *job, const char *name, blob base64, image_alpha alpha,
                lofx_emitter_desc *e);

/* Files beside the effect, as the frames of a flipbook. */
float use_frames(import_job *job, const char *const *names, int count, bool premultiplied,
                 lofx_emitter_desc *e);

#endif
