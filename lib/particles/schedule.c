#include "particles/schedule.h"

#include "particles/births.h"
#include "particles/budget.h"
#include "particles/ribbon.h"
#include "particles/spawn.h"

enum { MOST_LOOPS_A_STEP = 256, ENVELOPE_PIECES = 128 };
enum {
    LOOP_RANDOM_DELAY,
    LOOP_RANDOM_DURATION,
    LOOP_RANDOM_RATE,
    LOOP_RANDOM_BURSTS,
    LOOP_RANDOM_ENVELOPE = LOOP_RANDOM_BURSTS + LOFX_MAX_BURSTS
};

/* A stretch of one loop that falls within this step, in seconds since the delay ended. */
typedef struct window {
    double start, end;
    double step_end; /* on the same clock */
    bool ends_loop;
    float multiplier; /* of the births that the file asks for */
} window;

static uint32_t loop_seed(const lofx_emitter_instance *em) {
    return hash_pair(em->seed, em->schedule.loops);
}

/* `t` is the fraction of the duration that has gone. */
static lofx_envelope_values envelope_at(const lofx_emitter_instance *em, float t) {
    const lofx_envelope *curves = &em->emitter->desc->envelope;
    const uint32_t seed = hash_pair(loop_seed(em), LOOP_RANDOM_ENVELOPE);
    return (lofx_envelope_values){lofx_curve_at(&curves->rate, t, hash_pair(seed, 0)),
                                  lofx_curve_at(&curves->lifetime, t, hash_pair(seed, 1)),
                                  lofx_curve_at(&curves->width, t, hash_pair(seed, 2)),
                                  lofx_curve_at(&curves->height, t, hash_pair(seed, 3))};
}

static double loop_delay(const lofx_emitter_instance *em, const lofx_emitter_desc *desc) {
    return (double)random_in(desc->delay, loop_seed(em), LOOP_RANDOM_DELAY);
}

void lofx_schedule_fit(lofx_emitter_instance *em) {
    const lofx_emitter_desc *desc = em->emitter->desc;
    lofx_schedule *schedule = &em->schedule;
    const uint32_t seed = loop_seed(em);
    schedule->duration =
        desc->duration.max > 0 ? random_in(desc->duration, seed, LOOP_RANDOM_DURATION) : INFINITY;
    schedule->rate = random_in(desc->rate, seed, LOOP_RANDOM_RATE);
    if (schedule->time > (double)schedule->duration) {
        schedule->time = (double)schedule->duration;
    }
}

static void set_envelope(lofx_emitter_instance *em, float t) {
    em->schedule.envelope =
        em->emitter->has_envelope ? envelope_at(em, t) : (lofx_envelope_values){1, 1, 1, 1};
}

static void begin_loop(lofx_emitter_instance *em) {
    em->schedule.time = -loop_delay(em, em->emitter->desc);
    lofx_schedule_fit(em);
    set_envelope(em, 0);
}

/* Whether it has births to come, in the rest of this loop or in another. */
static bool has_more_to_emit(const lofx_emitter_instance *em) {
    const lofx_emitter_desc *desc = em->emitter->desc;
    const lofx_schedule *schedule = &em->schedule;
    if (is_trail(desc)) { /* it lasts as long as what it follows */
        return false;
    }
    return (desc->loop && desc->duration.max > 0) ||
           (schedule->time < (double)schedule->duration &&
            (emits_steadily(desc) || schedule->had_rate ||
             schedule->time <= (double)em->emitter->last_burst_time));
}

void lofx_schedule_adapt(const lofx_effect_instance *instance, lofx_emitter_instance *em,
                         const lofx_emitter_desc *old) {
    const lofx_emitter_desc *desc = em->emitter->desc;
    lofx_schedule *schedule = &em->schedule;
    const double delay = loop_delay(em, desc);
    if (!schedule->emitting && schedule->loops == 0) { /* its own clock has stopped */
        schedule->time = fmax(schedule->time, instance->age - delay);
    } else if (schedule->time <= 0) {
        schedule->time = fmin(schedule->time + (loop_delay(em, old) - delay), 0);
    }
    /* A game that turns a rate down to 0 expects to turn it up again. What ended must still end. */
    schedule->had_rate = (schedule->had_rate || emits_steadily(old)) &&
                         (desc->duration.max > 0 || old->duration.max == 0);
    lofx_schedule_fit(em);
    if (DESC_DIFFERS(old, desc, envelope)) {
        set_envelope(em, f_max((float)schedule->time, 0) / f_max(schedule->duration, 1e-9f));
    }
    schedule->emitting |= !instance->stopped && has_more_to_emit(em);
}

/* Starting half a particle in puts each birth in the middle of its interval. So a rate of 1000
   gives exactly 10 in 10 ms, however the times round. */
void lofx_schedule_start(lofx_emitter_instance *em) {
    em->schedule =
        (lofx_schedule){.emitting = true, .accumulator = 0.5, .distance_accumulator = 0.5};
    begin_loop(em);
}

/* Local particles are carried along with the effect, so theirs all start from its latest pose. */
static lofx_births births_on_path(const lofx_step *step, const lofx_emitter *emitter) {
    if (moves_with_effect(emitter->desc)) {
        return (lofx_births){.position =
                                 v3_sub(step->instance->pose.position, step->instance->origin),
                             .orientation = step->instance->pose.orientation};
    }
    const lofx_quat a = step->from.orientation;
    const lofx_quat b = step->to.orientation;
    const lofx_vec3 velocity =
        v3_scale(v3_sub(step->to.position, step->from.position), 1 / step->dt);
    return (lofx_births){
        .position = v3_sub(step->to.position, step->instance->origin),
        .travel = velocity,
        .orientation = b,
        .turn = quat_scale((lofx_quat){b.x - a.x, b.y - a.y, b.z - a.z, b.w - a.w}, 1 / step->dt),
        .velocity = step->instance->velocity};
}

/* Births that would be dead by the end of a long step, with nothing to show for it, are skipped. */
static double count_unseen(const lofx_emitter *emitter, double first_age, double rate) {
    const double surplus = first_age - (double)emitter->desc->lifetime.max;
    return surplus > 0 && !emitter->triggers && !emitter->is_tracer ? floor(surplus * rate) : 0;
}

static void emit_steadily(lofx_step *step, int index, const window *w, double rate,
                          double *accumulator) {
    lofx_emitter_instance *em = step->emitters[index];
    const double start = w->start > 0 ? w->start : 0;
    if (rate <= 0 || w->end <= start) {
        return;
    }
    const double first_age = w->step_end - start - (1 - *accumulator) / rate;
    *accumulator += (w->end - start) * rate;
    const double count = floor(*accumulator);
    *accumulator -= count;
    const double unseen = fmin(count_unseen(em->emitter, first_age, rate), count);
    em->births += (uint32_t)fmod(unseen, 0x1p32);
    if (count > unseen) {
        lofx_births births = births_on_path(step, em->emitter);
        births.first_age = (float)(first_age - unseen / rate);
        births.age_step = (float)fmin(1 / rate, (double)step->dt);
        lofx_spawn(step, index, births, count - unseen);
    }
}

static void emit_bursts(lofx_step *step, int index, const window *w) {
    const lofx_emitter_instance *em = step->emitters[index];
    const lofx_emitter_desc *desc = em->emitter->desc;
    for (int i = 0; i < desc->burst_count; i++) {
        const double time = (double)desc->bursts[i].time;
        const bool is_spent = desc->bursts[i].once && em->schedule.loops > 0;
        if (!is_spent && time >= w->start && (time < w->end || (time == w->end && w->ends_loop))) {
            lofx_births births = births_on_path(step, em->emitter);
            births.first_age = (float)(w->step_end - time);
            lofx_spawn(step, index, births,
                       random_count(desc->bursts[i].count, w->multiplier, loop_seed(em),
                                    LOOP_RANDOM_BURSTS + (uint32_t)i));
        }
    }
}

/* Spawns what `min_count` lacks, at `time` on the window's clock. */
static void top_up(lofx_step *step, int index, const window *w, double time) {
    const lofx_emitter_instance *em = step->emitters[index];
    const double wanted = floor(em->emitter->desc->min_count * (double)w->multiplier + 0.5);
    if (wanted > em->chain.count) {
        lofx_births births = births_on_path(step, em->emitter);
        births.first_age = (float)(w->step_end - time);
        lofx_spawn(step, index, births, wanted - em->chain.count);
    }
}

/* Ends a ribbon's strand `ago` seconds before the end of the step. */
static void end_strand(const lofx_step *step, lofx_emitter_instance *em, double ago) {
    if (em->is_strand_open && !is_sweep(em->emitter->desc)) {
        const float fraction = f_clamp(1 - (float)ago / step->dt, 0, 1);
        lofx_strand_end(step->world, step->instance, em,
                        lofx_pose_between(step->from, step->to, fraction));
    }
}

/* Whether an emitter that has a rate has had it brought to nothing. */
static bool is_shut_off(const lofx_emitter_instance *em, float multiplier) {
    const lofx_emitter_desc *desc = em->emitter->desc;
    const lofx_schedule *schedule = &em->schedule;
    return desc->rate_per_distance > 0
               ? multiplier == 0
               : desc->rate.max > 0 && schedule->rate * schedule->envelope.rate * multiplier == 0;
}

static void emit(lofx_step *step, int index, const window *w) {
    lofx_schedule *schedule = &step->emitters[index]->schedule;
    const lofx_emitter_desc *desc = step->emitters[index]->emitter->desc;
    const double multiplier = (double)w->multiplier;
    if (step->emitters[index]->is_strand_open &&
        is_shut_off(step->emitters[index], w->multiplier)) {
        end_strand(step, step->emitters[index], w->step_end - w->start);
    }
    emit_bursts(step, index, w);
    const bool tops_up = desc->min_count > 0 && w->end > 0;
    if (tops_up && w->start <= 0) {
        top_up(step, index, w, 0);
    }
    emit_steadily(step, index, w,
                  (double)schedule->rate * (double)schedule->envelope.rate * multiplier,
                  &schedule->accumulator);
    if (desc->rate_per_distance > 0) {
        const float distance = v3_length(v3_sub(step->to.position, step->from.position));
        const double speed = (double)(distance / step->instance->scale) / (double)step->dt;
        emit_steadily(step, index, w, (double)desc->rate_per_distance * speed * multiplier,
                      &schedule->distance_accumulator);
    }
    if (tops_up && w->end == w->step_end && !step->is_partial) {
        top_up(step, index, w, w->end);
    }
}

/* A step's first window is free. Each further one costs about as much as its runs of births. */
static bool allow_window(const lofx_step *step, const lofx_emitter_instance *em) {
    return allow_births(step->world, 1 + 8 * em->emitter->desc->burst_count) > 0;
}

/* The envelope holds still through each of a loop's equal pieces, wherever the steps fall. */
static void emit_in_pieces(lofx_step *step, int index, const window *whole) {
    lofx_emitter_instance *em = step->emitters[index];
    const double length = (double)f_max(em->schedule.duration, 1e-9f) / ENVELOPE_PIECES;
    window w = *whole;
    for (int piece = (int)(fmax(w.start, 0) / length);; piece++) {
        const bool is_last = piece >= ENVELOPE_PIECES - 1 || (piece + 1) * length >= whole->end ||
                             step->counts_only || !allow_window(step, em);
        w.end = is_last ? whole->end : fmax((piece + 1) * length, w.start);
        w.ends_loop = is_last && whole->ends_loop;
        em->schedule.envelope = envelope_at(em, ((float)piece + 0.5f) / ENVELOPE_PIECES);
        emit(step, index, &w);
        if (is_last) {
            return;
        }
        w.start = w.end;
    }
}

/* The live particles change over to a new level of detail only as they are replaced. */
static float follow_detail(const lofx_step *step, lofx_emitter_instance *em) {
    const lofx_effect_instance *instance = step->instance;
    const lofx_emitter_desc *desc = em->emitter->desc;
    const float detail = lofx_emitter_detail(step->world, instance, em->emitter);
    const float life = (desc->lifetime.min + desc->lifetime.max) / 2;
    const float replaced = em->chain.count > 0 ? 2 * step->dt / f_max(life, 2 * step->dt) : 1;
    em->detail = fabsf(detail - em->detail) < 1e-3f ? detail : f_mix(em->detail, detail, replaced);
    return instance->rate * emitter_multipliers(instance, em->emitter).rate * detail *
           (1 - step->world->cuts[instance->effect->desc.priority]);
}

/* Counts what about `seconds` of loops, which there is no time to run, would have spawned. */
static void drop_loops(const lofx_step *step, const lofx_emitter_instance *em, double seconds,
                       float multiplier) {
    const lofx_emitter_desc *desc = em->emitter->desc;
    const double duration = (double)(desc->duration.min + desc->duration.max) / 2;
    const double cycle = duration + (double)(desc->delay.min + desc->delay.max) / 2;
    double each = duration * (double)(desc->rate.min + desc->rate.max) / 2;
    for (const lofx_burst *burst = desc->bursts; burst < desc->bursts + desc->burst_count;
         burst++) {
        each += burst->once ? 0 : (double)(burst->count.min + burst->count.max) / 2;
    }
    const double count = each * (double)multiplier * seconds / fmax(cycle, 1e-12);
    step->world->dropped_particles +=
        step->counts_only ? 0 : (uint64_t)fmin(count + 0.5, INT32_MAX);
}

void lofx_schedule_run(lofx_step *step, int index) {
    lofx_emitter_instance *em = step->emitters[index];
    lofx_schedule *schedule = &em->schedule;
    const lofx_emitter_desc *desc = em->emitter->desc;
    const float multiplier = follow_detail(step, em);
    double left = (double)step->dt;
    for (int loops = 1;; loops++) {
        window w = {
            .start = schedule->time, .step_end = schedule->time + left, .multiplier = multiplier};
        w.ends_loop = w.step_end >= (double)schedule->duration;
        w.end = w.ends_loop ? (double)schedule->duration : w.step_end;
        (em->emitter->has_envelope && desc->duration.max > 0 ? emit_in_pieces : emit)(step, index,
                                                                                      &w);
        schedule->time = w.end;
        if (!w.ends_loop || !desc->loop) {
            schedule->emitting = has_more_to_emit(em);
            if (w.ends_loop && emits_steadily(desc)) {
                end_strand(step, em, w.step_end - w.end);
            }
            return;
        }
        left = w.step_end - w.end;
        schedule->loops++;
        begin_loop(em);
        if (schedule->time < 0) {
            end_strand(step, em, left);
        }
        if (loops == MOST_LOOPS_A_STEP || !allow_window(step, em)) {
            drop_loops(step, em, left, multiplier);
            return;
        }
    }
}
