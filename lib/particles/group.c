/* Groups: hides, pauses or ends many instances at once, with the sub-effects that they set off. */
#include "particles/update.h"

static bool check_group(const lofx_world *world, int group, const char *call) {
    if (!is_group(group)) {
        lofx_mistake(world->ctx, call, "the group is not from 0 to 255");
    }
    return is_group(group);
}

void lofx_world_set_group(lofx_world *world, int group, uint32_t layers, bool paused) {
    if (!check_group(world, group, __func__)) {
        return;
    }
    const bool begins_pause = paused && !world->paused_groups[group];
    for (int i = 0; begins_pause && i < world->instance_count; i++) {
        if (world_instance(world, i)->group == group) {
            lofx_instance_wake(world, world_instance(world, i));
        }
    }
    world->hidden_layers[group] = ~layers;
    world->paused_groups[group] = paused;
    world->group_count = i_max(world->group_count, group + 1);
}

void lofx_world_clear_group(lofx_world *world, int group) {
    if (!check_group(world, group, __func__)) {
        return;
    }
    for (int i = 0; i < world->instance_count; i++) {
        if (world_instance(world, i)->group == group) {
            lofx_instance_free_emitters(world, world_instance(world, i));
        }
    }
    lofx_instances_free_empty(world);
}
