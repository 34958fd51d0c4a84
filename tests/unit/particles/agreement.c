/* A seeded random effect agrees with itself across frame rates, and watched and unwatched. */
#include "determinism/random_effect.h"
#include "rig.h"

RIG_SUITE(agreement);

enum { EFFECTS = 320, FINE_HZ = 240 };

/* From the very centre of a force, the least nudge decides the way, however short the steps. */
static void avoid_center(lofx_emitter_desc *e) {
    if (e->shape.type == LOFX_SHAPE_POINT) {
        e->shape.type = LOFX_SHAPE_RING;
        e->shape.radius = 1;
    }
}

/* These also take the world's gravity and a named value, and the game changes them as they play. */
static bool is_controlled(uint32_t seed) { return seed % 3 == 2; }

/* A frame rate above 60 replaces the dead a little sooner, and so does a time scale below 1. */
static bool has_min_count(uint32_t seed) { return seed % 4 == 1 && !is_controlled(seed); }

/* Roomy, so that who gets the last place does not matter, and with no events, so that it dozes.
   Seeds follow the order of births, and a step numbers each kind of birth in turn, so an emitter
   has one kind at a time, but for some that have a rate beside their `min_count`. */
static lofx_effect *roomy_effect(uint32_t seed) {
    lofx_effect *random =
        (is_controlled(seed) ? random_controlled_effect : random_effect)(rig.ctx, seed, false);
    lofx_effect_desc desc = *lofx_effect_get_desc(random);
    lofx_emitter_desc emitters[2];
    desc.emitters = memcpy(emitters, desc.emitters, sizeof emitters);
    lofx_effect_destroy(random);
    for (lofx_emitter_desc *e = emitters; e < emitters + 2; e++) {
        avoid_center(e);
        e->capacity = 8000;
        e->min_count = has_min_count(seed) ? 60 : 0;
        e->bursts[0].time = 0;
        e->rate = (seed % 4 && !has_min_count(seed)) || seed % 8 == 1 ? e->rate : only(0);
        e->rate_per_distance = seed % 4 ? 0 : 300;
        e->on_birth.event = e->on_hit.event = e->on_death.event = e->on_arrival.event = false;
        if (e->homing.speed > 0) { /* it steers a jump in an orbit with the rest of that step */
            e->orbit.radius.key_count = 0;
        }
    }
    return lofx_effect_create(rig.ctx, &desc);
}

static bool is_hidden(void *user, const lofx_box *box, void *instance_user) {
    (void)user;
    (void)box;
    (void)instance_user;
    return true;
}

static int dozes; /* of the plain effects, which new parameters do not draw again */

/* Local particles are carried once a frame, and an emitter's own colliders once a step. */
static bool can_travel(const lofx_emitter_desc *e) {
    return e->space == LOFX_SPACE_WORLD &&
           !(e->collision.response == LOFX_RESPONSE_STICK && e->collision.collider_count > 0);
}

/* Two thirds of a second, in which it sets off, changes its rate and stops emitting. */
static void fly(lofx_effect *effect, uint32_t seed, int hz, bool is_watched) {
    const lofx_emitter_desc *e = lofx_effect_get_desc(effect)->emitters;
    const bool travels = can_travel(&e[0]) && can_travel(&e[1]);
    rig_new_world(NULL);
    const lofx_instance id = lofx_play(rig.world, effect, at(0, 0, 0));
    const int frames = 10 * hz / 15;
    for (int frame = 0; frame < frames; frame++) {
        const bool hidden = !is_watched && frame < frames - 1;
        lofx_world_set_budget(rig.world, &(lofx_budget){.is_hidden = hidden ? is_hidden : NULL});
        if (travels) {
            lofx_move(rig.world, id, at(fmaxf((float)(frame + 1) / (float)hz - 0.2f, 0), 0, 0));
        }
        lofx_set_rate(rig.world, id, frame < 5 * hz / 15 ? 1 : 0.5f);
        if (is_controlled(seed) && frame % (4 * hz / 15) == 0) {
            random_control(rig.world, id, seed + EFFECTS * (uint32_t)(15 * frame / hz));
        }
        if (frame == 8 * hz / 15) {
            lofx_stop(rig.world, id);
        }
        lofx_world_update(rig.world, 1 / (float)hz);
        dozes += is_controlled(seed) ? 0 : lofx_world_get_stats(rig.world).dozing;
    }
    snapshot();
}

/* The first emitter's particles come first. The second's seeds follow the order of their births,
   which the steps decide, so those can only be counted. */
typedef struct cloud {
    lofx_particle particles[RIG_PARTICLES];
    int parents, count;
} cloud;

/* A tracer's age waits a frame on arrival, so that it is seen to arrive. */
static void keep_cloud(cloud *c, const lofx_effect *effect) {
    const bool is_tracer = lofx_effect_get_desc(effect)->emitters[0].tracer.speed > 0;
    memcpy(c->particles, rig.particles, (size_t)rig.count * sizeof(lofx_particle));
    c->count = rig.count;
    for (c->parents = 0; c->parents < c->count && !*c->particles[c->parents].emitter;) {
        c->particles[c->parents++].age *= is_tracer ? 0 : 1;
    }
}

/* The share of `a`'s parents that have a twin in `b`: as old, and within 2 cm and 2% of the way
   that it has come. A particle that only just meets a surface, or misses it, may have none. */
static double share_with_twins(const cloud *a, const cloud *b) {
    int twins = 0;
    for (const lofx_particle *p = a->particles; p < a->particles + a->parents; p++) {
        const double reach = 0.02 + 0.02 * length(p->position);
        const lofx_particle *q = b->particles;
        while (q < b->particles + b->parents &&
               (fabsf(q->age - p->age) > 1e-3f || distance(q->position, p->position) > reach)) {
            q++;
        }
        twins += q < b->particles + b->parents;
    }
    return (twins + 2.0) / (a->parents + 2.0);
}

static void check_against(int first_hz, int hz, bool is_watched) {
    static cloud right;
    static cloud got;
    int compared = 0;
    for (uint32_t seed = 0; seed < EFFECTS; seed++) {
        lofx_effect *effect = roomy_effect(seed);
        fly(effect, seed, has_min_count(seed) ? 60 : first_hz, true);
        keep_cloud(&right, effect);
        fly(effect, seed, hz, is_watched);
        keep_cloud(&got, effect);
        lofx_effect_destroy(effect);
        const double share = fmin(share_with_twins(&right, &got), share_with_twins(&got, &right));
        const double surplus = fabs((double)got.count - right.count);
        cr_expect(share > 0.9 && surplus <= 3 + 2 * sqrt(right.count - right.parents),
                  "seed %u at %d Hz: %.2f have twins, and there are %d for %d", seed, hz, share,
                  got.count, right.count);
        compared += right.parents;
    }
    cr_assert_gt(compared, 40 * EFFECTS);
}

Test(agreement, across_frame_rates) {
    check_against(FINE_HZ, 15, true);
    check_against(FINE_HZ, 60, true);
}

Test(agreement, watched_and_unwatched) {
    check_against(60, 60, false);
    cr_assert_gt(dozes, 12 * (EFFECTS * 2 / 3), "%d", dozes); /* weather never sleeps */
}
