/* Vector arithmetic that shares no code with the library's. */
#ifndef TESTS_SUPPORT_VECTORS_H
#define TESTS_SUPPORT_VECTORS_H

#include <lofx/base.h>
#include <math.h>

static inline lofx_vec3 at(float x, float y, float z) { return (lofx_vec3){x, y, z}; }

static inline float distance(lofx_vec3 a, lofx_vec3 b) {
    return hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z);
}

static inline float length(lofx_vec3 a) { return distance(a, at(0, 0, 0)); }

#endif
