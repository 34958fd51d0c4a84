/* JSON as a person would lay it out. Jansson's own layouts are one line, or one number a line. */
#ifndef LOFX_IO_LAYOUT_H
#define LOFX_IO_LAYOUT_H

#include <jansson.h>
#include <lofx/context.h>

/* Each returns the text's length, or 0 if it did not fit. Numbers are floats. In a whole file,
   objects down to `open_depth` are opened up even if they would fit on a line. */
size_t lofx_lay_out(lofx_context *ctx, json_t *root, int open_depth, char *text, size_t size);
size_t lofx_lay_out_line(lofx_context *ctx, json_t *value, char *text, size_t size);

#endif
