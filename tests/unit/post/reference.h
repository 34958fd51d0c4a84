/* The definitions of the effects, computed pixel by pixel. They share no code with the library. */
#ifndef TESTS_POST_REFERENCE_H
#define TESTS_POST_REFERENCE_H

#include "picture.h"

typedef struct defocus {
    double center, angle, band, falloff, blur;
    bool round;
} defocus;

#define DEFAULT_DEFOCUS ((defocus){0.5, 0, 0.08, 0.37, 0.011, false})

picture reference_tilt_shift(const picture *input, defocus focus);

/* A fish-eye and then chromatic aberration, sampled once. Either strength may be 0. */
picture reference_warp(const picture *input, double fisheye, double aberration, bool radial);

#endif
