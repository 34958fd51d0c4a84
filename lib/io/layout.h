/* JSON as a person would lay it out. Jansson's own layouts are one line, or one number a line. */
#ifndef LOFX_IO_LAYOUT_H
#define LOFX_IO_LAYOUT_H

#include <jansson.h>

/* Each returns the text's length, which is `size` or more if it did not fit. Numbers are floats. */
size_t lofx_lay_out(json_t *root, char *text, size_t size);
size_t lofx_lay_out_line(json_t *value, char *text, size_t size);

#endif
