/* What the tests of levels share. */
#ifndef TESTS_LEVEL_RIG_H
#define TESTS_LEVEL_RIG_H

#include "support/counted_context.h"
#include "support/vectors.h"

#include <criterion/criterion.h>
#include <lofx/lofx.h>
#include <string.h>

#define UNTURNED ((lofx_quat){0, 0, 0, 1})

static inline float random_between(uint32_t *state, float low, float high) {
    *state = *state * 1664525u + 1013904223u;
    return low + (high - low) * (float)(*state >> 8) * 0x1p-24f;
}

static inline lofx_vec3 random_near(uint32_t *state, lofx_vec3 middle, float reach) {
    const float x = random_between(state, -reach, reach);
    const float y = random_between(state, -reach, reach);
    return at(middle.x + x, middle.y + y, middle.z + random_between(state, -reach, reach));
}

static inline lofx_quat turn_about_y(float radians) {
    return (lofx_quat){0, sinf(radians / 2), 0, cosf(radians / 2)};
}

static inline lofx_level_desc level_of(const lofx_vec3 *corners, int count) {
    lofx_level_desc desc = lofx_level_defaults();
    desc.mesh = (lofx_level_mesh){.positions = {corners, 0}, .vertex_count = count};
    return desc;
}

static inline lofx_ray_hit cast(const lofx_level *level, lofx_vec3 from, lofx_vec3 to) {
    lofx_ray_hit hit;
    lofx_level_cast(level, &(lofx_ray){from, to}, &hit, 1);
    return hit;
}

static inline lofx_body add_box(lofx_level *level, lofx_vec3 position, lofx_vec3 size) {
    lofx_body_desc box = lofx_body_defaults();
    box.position = position;
    box.size = size;
    return lofx_level_add_body(level, &box);
}

#endif
