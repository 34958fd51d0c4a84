/* The page's Math in place of the C library's, which would be 5 KB more to download. Particles move
   without these, whose last bits differ from one platform to the next. */
#include "host.h"

#include <math.h>

float sinf(float x) { return (float)host_sin(x); }
float cosf(float x) { return (float)host_cos(x); }
float tanf(float x) { return (float)host_tan(x); }
float asinf(float x) { return (float)host_asin(x); }
float expf(float x) { return (float)host_exp(x); }
float exp2f(float x) { return (float)host_pow(2, x); }
