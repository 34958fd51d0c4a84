/* The depth by which an effect takes its place among others. The mean of its particles' depths
   wavers as they come and go, and would make neighbours swap to and fro. So it counts only once
   they have all left the place where they were born, which otherwise stands for them. */
#include "particles/walk.h"

enum { SAMPLES_A_BLOCK = 8 };

/* From the spawn centre, toward the back. */
static inline float depth_of(const lofx_effect_instance *instance, const lofx_view *view,
                             const lofx_emitter_instance *em, const lofx_block *block, int lane) {
    const lofx_vec3 place = drifted_position(deferred_drift(em), block, lane);
    return v3_dot(v3_sub(v3_add(place, instance->origin), instance->spawn_center), view->forward);
}

/* A particle within this depth of the spawn centre is still there. Beyond twice this, it has left.
 */
static inline float depth_margin(const lofx_effect_instance *instance,
                                 const lofx_emitter_instance *em) {
    return em->emitter->widest * instance->scale / 4 + 1e-9f;
}

/* What to add to the spawn centre's depth, going by a sample from both ends of each chain. */
static float departure(const lofx_world *world, const lofx_effect_instance *instance,
                       const lofx_view *view) {
    float clearance = 2;
    float sum = 0;
    float weights = 0;
    for (const lofx_emitter_instance *em = instance->emitters; em; em = em->next) {
        const lofx_block_chain *chain = &em->chain;
        const float margin = depth_margin(instance, em);
        for (int end = 0; end < 2 && chain->count > end * LOFX_BLOCK; end++) {
            const lofx_block *block = &world->pool.blocks[end ? chain->first : chain->last];
            const int count = end ? LOFX_BLOCK : (chain->count - 1) % LOFX_BLOCK + 1;
            const int step = (count - 1) / SAMPLES_A_BLOCK + 1;
            const float weight = (float)chain->count * (float)step / (float)count;
            for (int lane = 0; lane < count; lane += step) {
                const float depth = depth_of(instance, view, em, block, lane);
                if (fabsf(depth) <= margin || depth * sum < 0) {
                    return 0;
                }
                clearance = f_min(clearance, fabsf(depth) / margin);
                sum += depth * weight;
                weights += weight;
            }
        }
    }
    return (clearance - 1) * sum / weights;
}

/* The newest particle usually settles it. */
float instance_depth(const lofx_world *world, const lofx_effect_instance *instance,
                     const lofx_view *view) {
    const lofx_emitter_instance *em = instance->emitters;
    while (em->chain.count == 0) {
        em = em->next;
    }
    const float newest = depth_of(instance, view, em, &world->pool.blocks[em->chain.last],
                                  (em->chain.count - 1) & (LOFX_BLOCK - 1));
    const float depth = view_depth(view, instance->spawn_center);
    return fabsf(newest) <= depth_margin(instance, em) ? depth
                                                       : depth + departure(world, instance, view);
}
