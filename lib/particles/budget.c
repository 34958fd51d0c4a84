/* Keeps what a world costs within its quality and its budget. */
#include "particles/budget.h"

#include "draw/list.h"
#include "particles/beam.h"
#include "particles/sweep.h"

#include <string.h>

/* The fraction of what is wanted that fits in what is left of a cap. */
static inline float fraction_within(float left, float wanted) {
    return wanted > left ? f_max(left, 0) / f_max(wanted, 1e-9f) : 1;
}

/* ---- Particles ----
   How many of its particles each instance spawns. Quality and distance thin an emitter and make up
   for it with bolder sprites; a cap on particles just thins it. Both act on births, so nothing
   pops. */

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
    const lofx_shape *shape = &emitter->desc->shape;
    const bool is_pattern = shape->even && (emitter->pixels || shape->steps > 0);
    const bool can_thin = !is_pattern && !emitter->is_tracer && !draws_strips(emitter->desc) &&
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
                         emitter_multipliers(instance, emitter).rate *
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
        if (!instance_is_waiting(instance)) {
            add_demand(&demands[instance->effect->desc.priority], world, instance);
        }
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

/* ---- Fill ----
   Holds a world to its cap on fill. After each update it finds what every viewer would really be
   sent, and moves the fraction of sprites that are drawn toward what fits. Unlike thinning births,
   that answers in a few frames when the camera steps into smoke. */

/* Seconds in which the fraction goes most of the way. It falls fast, to save the frame rate. */
static const float falling_time = 0.06f;
static const float rising_time = 0.2f;

/* A fraction too small to measure anything by. */
static const float least_shown = 0.002f;

typedef struct fill_meter {
    lofx_painter painter;
    float screens[LOFX_PRIORITIES];
    float counted; /* of those, the screens of emitters that were not merely sampled */
} fill_meter;

enum { MOST_SAMPLES = 192, MOST_SAMPLED_BLOCKS = 32 };

typedef struct sample {
    lofx_sprite sprites[MOST_SAMPLES];
    lofx_sprite_form forms[MOST_SAMPLES];
    lofx_footprint footprints[MOST_SAMPLES];
    int count;
} sample;

static int divided_up(int count, int by) { return (count + by - 1) / by; }

/* All of a small emitter's sprites, and of a large one's, some from each part of its chain. */
static void take_sample(const lofx_painter *p, const lofx_draw_item *item, lofx_reader reader,
                        sample *taken) {
    const int block_step = divided_up(reader.left, MOST_SAMPLED_BLOCKS * LOFX_BLOCK);
    const int lane_step =
        divided_up(i_min(reader.left, MOST_SAMPLED_BLOCKS * LOFX_BLOCK), MOST_SAMPLES);
    lofx_sprite sprites[LOFX_BLOCK];
    lofx_sprite_form forms[LOFX_BLOCK];
    int lane = lane_step / 2;
    taken->count = 0;
    for (int block = 0, at = reader.at; reader_advance(&reader); block++, at = reader.at) {
        if (block % block_step != 0) {
            continue;
        }
        lofx_reader one = {.pool = reader.pool, .at = at, .left = reader.count};
        p->world->kernels->write(item, &one, &(lofx_output){.sprites = sprites, .forms = forms});
        for (; lane < reader.count && taken->count < MOST_SAMPLES; lane += lane_step) {
            taken->sprites[taken->count] = sprites[lane];
            taken->forms[taken->count++] = forms[lane];
        }
        lane = i_max(lane - reader.count, 0);
    }
}

/* From far to near. The order decides which sprites can share a slab. */
static void sort_sample(const lofx_view *view, sample *taken) {
    uint32_t ranks[LOFX_SORT_WORDS * MOST_SAMPLES];
    lofx_sprite sprites[MOST_SAMPLES];
    lofx_sprite_form forms[MOST_SAMPLES];
    memcpy(sprites, taken->sprites, (size_t)taken->count * sizeof *sprites);
    memcpy(forms, taken->forms, (size_t)taken->count * sizeof *forms);
    for (int i = 0; i < taken->count; i++) {
        ranks[i] = sort_key(view_depth(view, sprites[i].center));
    }
    lofx_rank(ranks, taken->count);
    for (int i = 0; i < taken->count; i++) {
        taken->sprites[ranks[i]] = sprites[i];
        taken->forms[ranks[i]] = forms[i];
    }
}

/* Many beams are judged by the first few. */
static float measure_strips(const lofx_painter *p, const lofx_draw_item *item, lofx_reader reader) {
    enum { MOST_BEAMS = 16 };
    lofx_strip_builder builder = strip_builder(p, item, NULL);
    if (is_sweep(item->emitter->desc)) {
        lofx_draw_sweep(&builder);
        return builder.screens;
    }
    const float each = f_max((float)reader.left / MOST_BEAMS, 1);
    reader.left = i_min(reader.left, MOST_BEAMS);
    lofx_draw_beams(&builder, &reader, &(int64_t){INT64_MAX});
    return builder.screens * each;
}

/* A ribbon or a trail counts as a row of sprites. */
static void measure_emitter_fill(void *user, lofx_draw_item *item, lofx_reader *reader,
                                 const uint32_t *ranks) {
    fill_meter *g = user;
    lofx_large_pass *pass = &g->painter.large;
    const float before = large_pass_pixels(pass);
    sample taken;
    (void)ranks;
    lofx_painter_load(&g->painter, item);
    if (is_beam(item->emitter->desc) || is_sweep(item->emitter->desc)) {
        g->screens[item->effect->desc.priority] += measure_strips(&g->painter, item, *reader);
        return;
    }
    take_sample(&g->painter, item, *reader, &taken);
    if (item->emitter->desc->sort) {
        sort_sample(item->view, &taken);
    }
    lofx_large_sprites sprites = lofx_painter_describe(item);
    sprites.all = (lofx_sprites){taken.sprites, taken.forms, taken.count, false};
    sprites.footprints = taken.footprints;
    sprites.stand_for = (float)reader->left / (float)i_max(taken.count, 1);
    if (!lofx_painter_sees_large(&g->painter, item, reader)) {
        sprites.outlines = NULL;
        sprites.scale = 1;
    }
    lofx_draw_large(pass, &sprites);
    const float screens =
        (large_pass_pixels(pass) - before) / (item->view->width * item->view->height);
    g->screens[item->effect->desc.priority] += screens;
    g->counted += taken.count == reader->left ? screens : 0;
}

/* For the viewer that sees most of each priority. Returns the most that was counted. */
static float measure_fill(const lofx_world *world, float screens[LOFX_PRIORITIES]) {
    float counted = 0;
    for (const lofx_view *view = world->viewers; view < world->viewers + world->viewer_count;
         view++) {
        fill_meter g;
        g.counted = 0;
        memset(g.screens, 0, sizeof g.screens);
        lofx_painter_begin(&g.painter, world, view, NULL, &world->budget_list);
        lofx_walk_world(&(lofx_walk){.world = world,
                                     .view = view,
                                     .scratch = world->walk_scratch,
                                     .room = world->desc.max_instances,
                                     .unsorted = true,
                                     .max_sprites = world->budget_list.max_quads,
                                     .visit = measure_emitter_fill,
                                     .user = &g});
        for (int i = 0; i < LOFX_PRIORITIES; i++) {
            screens[i] = f_max(screens[i], g.screens[i]);
        }
        counted = f_max(counted, g.counted);
    }
    return counted;
}

/* Moves the fractions on by `dt`. Returns the fill that it counted before that. */
static float adjust_hidden_fractions(lofx_world *world, float dt, bool may_rise) {
    float screens[LOFX_PRIORITIES] = {0};
    const float counted = measure_fill(world, screens);
    float left = world->budget.fill;
    for (int priority = LOFX_PRIORITIES - 1; priority >= 0; priority--) {
        const float shown = 1 - world->hidden_fractions[priority];
        const float wanted = screens[priority] / f_max(shown, least_shown);
        const float aim =
            f_min(fraction_within(left, wanted), may_rise ? 2 * shown + least_shown : shown);
        const float next =
            f_mix(shown, aim, dt / f_max(aim < shown ? falling_time : rising_time, dt));
        world->hidden_fractions[priority] = aim == 1 && next > 0.999f ? 0 : 1 - next;
        left -= wanted;
    }
    return counted;
}

/* Well over the cap, by more than a sample's luck, it measures again and goes further in the same
 * frame. */
void lofx_budget_limit_fill(lofx_world *world, float dt) {
    enum { MOST_TRIES = 4 };
    const float cap = world->budget.fill;
    float found = cap > 0 ? adjust_hidden_fractions(world, dt, true) : 0;
    for (int tries = 1; cap > 0 && found > 1.1f * cap && tries < MOST_TRIES; tries++) {
        found = adjust_hidden_fractions(world, falling_time, false);
    }
}
