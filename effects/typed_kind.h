/* Helps an effect that has typed functions, such as lofx_water_draw(), to be a kind as well. */
#ifndef LOFX_TYPED_KIND_H
#define LOFX_TYPED_KIND_H

#include "core/vector.h"

#include <lofx/kind.h>

/* Defines a kind's functions that only forward to the typed ones. C does not allow a call through
   a function pointer of another type. */
#define LOFX_FORWARD_KIND(type)                                                                    \
    static void destroy(void *effect) { type##_destroy(effect); }                                  \
    static const void *get(const void *effect) { return type##_get_desc(effect); }                 \
    static void snapshot(void *effect, lofx_archive *archive) {                                    \
        type##_snapshot(effect, archive);                                                          \
    }                                                                                              \
    static void shift(void *effect, lofx_vec3 offset) { type##_shift(effect, offset); }            \
    static void draw(const void *effect, const lofx_camera *camera, lofx_draw_list *list) {        \
        type##_draw(effect, camera, list);                                                         \
    }

/* Those functions, and the file's own `create` and `set`, in the initialiser of a lofx_kind. */
#define LOFX_FORWARDED_FIELDS                                                                      \
    .create = create, .destroy = destroy, .get = get, .set = set, .snapshot = snapshot,            \
    .draw = draw, .shift = shift

/* Adds `count` commands, which between them reserve `bytes` of a list in `pieces` calls. */
static inline void room_add(lofx_room *room, int count, size_t bytes, int pieces) {
    enum { ALIGNMENT = 32 };
    room->commands += count;
    room->geometry_bytes += (int64_t)bytes + (int64_t)pieces * ALIGNMENT;
}

static inline lofx_vec3 environment_up(const lofx_environment *environment) {
    return v3_unit_or(environment->up, v3(0, 1, 0));
}

/* Toward the sun. If there is none, it is `otherwise`, which is given for y up. */
static inline lofx_vec3 environment_sun(const lofx_environment *environment, lofx_vec3 otherwise) {
    return v3_has_direction(environment->sun.direction)
               ? environment->sun.direction
               : quat_rotate(quat_between(v3(0, 1, 0), environment_up(environment)), otherwise);
}

#endif
