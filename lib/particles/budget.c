/* How many of its particles each instance bears. Quality and distance thin an emitter and make up
   for it with bolder sprites; a cap just thins it. Both act on births, so nothing pops. */
#include "particles/world.h"

#include <string.h>

/* An emitter this small is a few key shapes, such as a flash, and is kept whole. */
static const float fewest_particles = 8;
static const float least_share = 0.25f;

/* An effect that reaches across less of the picture's height than this begins to thin. */
static const float full_detail_size = 0.1f;

lofx_budget lofx_budget_defaults(void) { return (lofx_budget){0}; }

/* The world height that the picture covers at an instance, for the viewer that sees it largest. */
static float span_at(const lofx_world *world, const lofx_playing *playing) {
    float least = INFINITY;
    for (const lofx_view *view = world->viewers; view < world->viewers + world->viewer_count;
         view++) {
        const float distance = v3_length(v3_sub(playing->pose.position, view->eye));
        least = f_min(least, view->span_at_eye + view->span_per_depth * distance);
    }
    return f_max(least, 1e-6f);
}

static float detail_of(const lofx_world *world, const lofx_playing *playing) {
    const float detail = f_mix(least_share, 1, world->ctx->quality);
    if (world->viewer_count == 0 || playing->effect->has_weather) {
        return detail;
    }
    const float size = playing->effect->reach * playing->scale / span_at(world, playing);
    return detail * f_clamp(size / full_detail_size, least_share, 1);
}

float lofx_source_detail(const lofx_world *world, const lofx_playing *playing,
                         const lofx_emitter *emitter) {
    const bool can_thin = !emitter->is_tracer && emitter->desc->facing != LOFX_FACING_RIBBON &&
                          emitter->usual_count > fewest_particles;
    return can_thin ? f_max(detail_of(world, playing), fewest_particles / emitter->usual_count) : 1;
}

typedef struct load {
    float particles, fill;
} load;

/* What those of one priority will need: `spent` on particles that no cap can thin now, and
   `wanted` by steady emitters, and by bursts that are still to come. */
typedef struct demand {
    load spent, wanted;
} demand;

static void add_demand(demand *d, const lofx_world *world, const lofx_playing *playing) {
    for (const lofx_source *source = playing->sources; source; source = source->next) {
        const lofx_emitter *emitter = source->emitter;
        const bool planned = source->schedule.emitting && emitter->usual_count > 0;
        const float count = planned ? emitter->usual_count * playing->rate *
                                          lofx_source_detail(world, playing, emitter)
                                    : (float)source->chain.count;
        load *sum = planned ? &d->wanted : &d->spent;
        sum->particles += count;
        sum->fill += world->budget.fill > 0 ? count * lofx_source_fill(world, playing, source) : 0;
    }
}

static float share_within(float cap, float left, float wanted) {
    return cap > 0 && wanted > left ? f_max(left, 0) / f_max(wanted, 1e-9f) : 1;
}

/* Plans from what emitters usually hold, not from what they hold now, so it cannot oscillate. */
static void divide_budget(lofx_world *world) {
    demand demands[LOFX_PRIORITIES] = {0};
    for (int i = 0; i < world->playing_count; i++) {
        const lofx_playing *playing = world_playing(world, i);
        add_demand(&demands[playing->effect->desc.priority], world, playing);
    }
    const load cap = {(float)world->budget.particles, world->budget.fill};
    load left = cap;
    for (int priority = LOFX_PRIORITIES - 1; priority >= 0; priority--) {
        const demand *d = &demands[priority];
        left = (load){left.particles - d->spent.particles, left.fill - d->spent.fill};
        const float share = f_min(share_within(cap.particles, left.particles, d->wanted.particles),
                                  share_within(cap.fill, left.fill, d->wanted.fill));
        left = (load){left.particles - d->wanted.particles, left.fill - d->wanted.fill};
        world->cuts[priority] = 1 - share;
    }
}

void lofx_world_plan(lofx_world *world) {
    if (world->budget.particles > 0 || world->budget.fill > 0) {
        divide_budget(world);
    }
}

void lofx_world_set_budget(lofx_world *world, const lofx_budget *budget) {
    world->budget = *budget;
    memset(world->cuts, 0, sizeof world->cuts);
}
