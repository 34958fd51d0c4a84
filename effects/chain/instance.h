/* One play of a post-effect. It is kept beside the parameters, so playing never changes them. An
   effect has one at a time, and playing again makes the earlier id stale. */
#ifndef LOFX_CHAIN_INSTANCE_H
#define LOFX_CHAIN_INSTANCE_H

#include <lofx/kind.h>

typedef struct lofx_post_instance {
    uint32_t generation;
    bool playing;
    float age; /* in seconds; below 0 until its delay is over */
    float time_scale;
    lofx_vec3 position;
    float scale;     /* never negative */
    lofx_color tint; /* from 0 to 1 */
} lofx_post_instance;

lofx_instance lofx_post_instance_start(lofx_post_instance *instance, const lofx_play_desc *how);

/* Ages it, and ends it at `lifetime` seconds. */
void lofx_post_instance_update(lofx_post_instance *instance, float dt, float lifetime);

/* As lofx_kind.control. Stopping ends it at once. */
bool lofx_post_instance_control(lofx_post_instance *instance, lofx_instance id,
                                const lofx_control *control);

static inline bool post_instance_shows(const lofx_post_instance *instance) {
    return instance->playing && instance->age >= 0;
}

#endif
