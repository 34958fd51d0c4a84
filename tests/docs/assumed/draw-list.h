#include "../../../lib/draw/surface.h"

extern lofx_texture *frame, *half;
