#include "demos/budget.h"

#include "maths.h"

/* Past these, a world drops what does not fit, and the program warns. */
enum { MOST_COPIES = 1024, MOST_INSTANCES = 16384, MOST_EMITTERS = 32768 };

/* Particles are stored in blocks, and an emitter's first and last may be partly empty. */
enum { BLOCK_SLACK = 128 };

static void add_up_to(int *total, double more, int most) {
    *total = (int)fmin(*total + more, most);
}

/* Each particle of a full emitter may have a sub-effect playing. */
static void add_sub_effects(lofx_world_desc *world, const lofx_emitter_desc *emitter, int copies) {
    const lofx_trigger *triggers[] = {&emitter->on_birth, &emitter->on_hit, &emitter->on_death};
    for (int i = 0; i < COUNT_OF(triggers); i++) {
        if (triggers[i]->effect) {
            const double plays = ceil((double)copies * emitter->capacity * triggers[i]->chance);
            budget_add(world, triggers[i]->effect, (int)fmin(plays, MOST_COPIES));
        }
    }
}

void budget_add(lofx_world_desc *world, const lofx_effect *effect, int copies) {
    if (copies == 0 || world->max_emitters == MOST_EMITTERS) {
        return;
    }
    const lofx_effect_desc *desc = lofx_effect_get_desc(effect);
    add_up_to(&world->max_instances, copies, MOST_INSTANCES);
    add_up_to(&world->max_emitters, copies * desc->emitter_count, MOST_EMITTERS);
    for (int i = 0; i < desc->emitter_count; i++) {
        const double particles = (double)copies * (desc->emitters[i].capacity + BLOCK_SLACK);
        add_up_to(&world->max_particles, particles, LOFX_MAX_CAPACITY);
        add_sub_effects(world, &desc->emitters[i], copies);
    }
}

static double longest_run(const lofx_emitter_desc *emitter) {
    if (emitter->loop || (emitter->duration.max == 0 && emitter->rate.max > 0)) {
        return INFINITY;
    }
    double last_birth = emitter->duration.max;
    for (int i = 0; i < emitter->burst_count; i++) {
        last_birth = fmax(last_birth, emitter->bursts[i].time);
    }
    const double flight =
        emitter->tracer.speed > 0 ? emitter->tracer.range / emitter->tracer.speed : 0;
    return emitter->delay.max + last_birth + flight + emitter->lifetime.max;
}

int budget_copies(const lofx_effect *effect, double repeat) {
    if (repeat == 0) {
        return 1;
    }
    /* Emitters may set each other off, so at worst they run one after another. */
    const lofx_effect_desc *desc = lofx_effect_get_desc(effect);
    double seconds = 0;
    for (int i = 0; i < desc->emitter_count; i++) {
        seconds += longest_run(&desc->emitters[i]);
    }
    return (int)fmin(ceil(seconds / repeat) + 1, MOST_COPIES);
}
