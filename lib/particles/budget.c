/* How many of its particles each instance spawns. Quality and distance thin an emitter and make up
   for it with bolder sprites; a cap on particles just thins it. Both act on births, so nothing
   pops. */
#include "draw/list.h"
#include "particles/world.h"

#include <string.h>

/* An emitter this small is a few key shapes, such as a flash, and is kept whole. */
static const float fewest_particles = 8;
static const float least_detail = 0.25f;

/* An effect that reaches across less of the picture's height than this begins to thin. */
static const float full_detail_size = 0.1f;

lofx_budget lofx_budget_defaults(void) { return (lofx_budget){0}; }

/* The world height that the picture covers at an instance, for the viewer that sees it largest. */
static float span_at(const lofx_world *world, const lofx_effect_instance *instance) {
    float least = INFINITY;
    for (const lofx_view *view = world->viewers; view < world->viewers + world->viewer_count;
         view++) {
        const float distance = v3_length(v3_sub(instance->pose.position, view->eye));
        least = f_min(least, view->span_at_eye + view->span_per_depth * distance);
    }
    return f_max(least, 1e-6f);
}

static float detail_of(const lofx_world *world, const lofx_effect_instance *instance) {
    const float detail = f_mix(least_detail, 1, world->ctx->quality);
    if (world->viewer_count == 0 || instance->effect->has_weather) {
        return detail;
    }
    const float size = instance->effect->reach * instance->scale / span_at(world, instance);
    return detail * f_clamp(size / full_detail_size, least_detail, 1);
}

float lofx_emitter_detail(const lofx_world *world, const lofx_effect_instance *instance,
                          const lofx_emitter *emitter) {
    const bool can_thin = !emitter->is_tracer && emitter->desc->facing != LOFX_FACING_RIBBON &&
                          emitter->usual_count > fewest_particles;
    return can_thin ? f_max(detail_of(world, instance), fewest_particles / emitter->usual_count)
                    : 1;
}

/* The particles that those of one priority will need: `spent` on some that no cap can thin now, and
   `wanted` by steady emitters, and by bursts that are still to come. */
typedef struct demand {
    float spent, wanted;
} demand;

static void add_demand(demand *d, const lofx_world *world, const lofx_effect_instance *instance) {
    for (const lofx_emitter_instance *em = instance->emitters; em; em = em->next) {
        const lofx_emitter *emitter = em->emitter;
        if (em->schedule.emitting && emitter->usual_count > 0) {
            d->wanted += emitter->usual_count * instance->rate *
                         lofx_emitter_detail(world, instance, emitter);
        } else {
            d->spent += (float)em->chain.count;
        }
    }
}

/* Plans from what emitters usually hold, not from what they hold now, so it cannot oscillate. */
void lofx_budget_limit_particles(lofx_world *world) {
    if (world->budget.particles <= 0) {
        return;
    }
    demand demands[LOFX_PRIORITIES] = {0};
    for (int i = 0; i < world->instance_count; i++) {
        const lofx_effect_instance *instance = world_instance(world, i);
        add_demand(&demands[instance->effect->desc.priority], world, instance);
    }
    float left = (float)world->budget.particles;
    for (int priority = LOFX_PRIORITIES - 1; priority >= 0; priority--) {
        left -= demands[priority].spent;
        world->cuts[priority] = 1 - fraction_within(left, demands[priority].wanted);
        left -= demands[priority].wanted;
    }
}

void lofx_world_set_budget(lofx_world *world, const lofx_budget *budget) {
    world->budget = *budget;
    world->budget_list = budget->list ? budget->list->desc
                                      : lofx_draw_list_defaults((lofx_caps){.premultiplied = true});
    /* Without the game's promise, a list may give up its slabs. */
    world->budget_list.caps.targets &= world->budget_list.prepares_first;
    memset(world->cuts, 0, sizeof world->cuts);
    if (!(budget->fill > 0)) {
        memset(world->hidden_fractions, 0, sizeof world->hidden_fractions);
    }
}
