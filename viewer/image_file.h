#ifndef VIEWER_IMAGE_FILE_H
#define VIEWER_IMAGE_FILE_H

#include "picture.h"

/* Reads any format that stb_image knows, where picture_load() takes only those of textures. What
   is transparent comes out as it would look over black. A failure is reported. */
picture image_file_read(const char *path);

#endif
