#pragma GCC system_header /* the library's own headers are C11 */
#include "../../../lib/draw/surface.h"

extern lofx_texture *frame, *half;
