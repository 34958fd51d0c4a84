/* When particles are born. Every birth has its own moment within the step, so the frame rate
   changes neither how many there are nor where they end up. */
#include "core/random.h"
#include "particles/step.h"

enum { MOST_LOOPS_A_STEP = 256, ENVELOPE_PIECES = 128 };
enum {
    DRAW_DELAY,
    DRAW_DURATION,
    DRAW_RATE,
    DRAW_BURSTS,
    DRAW_ENVELOPE = DRAW_BURSTS + LOFX_MAX_BURSTS
};

/* A stretch of one loop that falls within this step, in seconds since the delay ended. */
typedef struct window {
    double start, end;
    double step_end; /* on the same clock */
    bool ends_loop;
    float share; /* of the births that the file asks for */
} window;

double lofx_draw_count(lofx_range range, float rate, uint32_t seed, uint32_t index) {
    const float choices = range.max - range.min + 1;
    const float count = f_min(range.min + floorf(choices * random_unit(seed, index)), range.max);
    return floor((double)count * (double)rate + 0.5);
}

static uint32_t loop_seed(const lofx_source *source) {
    return hash_pair(source->seed, source->schedule.loops);
}

/* `t` is the share of the duration that has gone. */
static lofx_shares shares_at(const lofx_source *source, float t) {
    const lofx_envelope *envelope = &source->emitter->desc->envelope;
    const uint32_t seed = hash_pair(loop_seed(source), DRAW_ENVELOPE);
    return (lofx_shares){lofx_curve_at(&envelope->rate, t, hash_pair(seed, 0)),
                         lofx_curve_at(&envelope->lifetime, t, hash_pair(seed, 1)),
                         lofx_curve_at(&envelope->width, t, hash_pair(seed, 2)),
                         lofx_curve_at(&envelope->height, t, hash_pair(seed, 3))};
}

static void begin_loop(lofx_source *source) {
    const lofx_emitter_desc *desc = source->emitter->desc;
    lofx_schedule *schedule = &source->schedule;
    const uint32_t seed = loop_seed(source);
    schedule->time = -(double)random_in(desc->delay, seed, DRAW_DELAY);
    schedule->duration =
        desc->duration.max > 0 ? random_in(desc->duration, seed, DRAW_DURATION) : INFINITY;
    schedule->rate = random_in(desc->rate, seed, DRAW_RATE);
    schedule->shares =
        source->emitter->has_envelope ? shares_at(source, 0) : (lofx_shares){1, 1, 1, 1};
}

/* Starting half a particle in puts each birth in the middle of its interval. So a rate of 1000
   gives exactly 10 in 10 ms, however the times round. */
void lofx_schedule_start(lofx_source *source) {
    source->schedule = (lofx_schedule){.emitting = true, .owed = 0.5, .owed_distance = 0.5};
    begin_loop(source);
}

/* Local particles are carried along with the effect, so theirs all start from its latest pose. */
static lofx_births births_on_path(const lofx_step *step, const lofx_emitter *emitter) {
    if (emitter->desc->space == LOFX_SPACE_LOCAL) {
        return (lofx_births){.position =
                                 v3_sub(step->playing->pose.position, step->playing->origin),
                             .orientation = step->playing->pose.orientation};
    }
    const lofx_quat a = step->from.orientation;
    const lofx_quat b = step->to.orientation;
    const lofx_vec3 velocity =
        v3_scale(v3_sub(step->to.position, step->from.position), 1 / step->dt);
    return (lofx_births){
        .position = v3_sub(step->to.position, step->playing->origin),
        .travel = velocity,
        .orientation = b,
        .turn = quat_scale((lofx_quat){b.x - a.x, b.y - a.y, b.z - a.z, b.w - a.w}, 1 / step->dt),
        .velocity = step->playing->velocity};
}

/* Births that would be dead by the end of a long step, with nothing to show for it, are skipped. */
static double count_unseen(const lofx_emitter *emitter, double first_age, double rate) {
    const double surplus = first_age - (double)emitter->desc->lifetime.max;
    return surplus > 0 && !emitter->triggers && !emitter->is_tracer ? floor(surplus * rate) : 0;
}

static void emit_steadily(lofx_step *step, int index, const window *w, double rate, double *owed) {
    lofx_source *source = step->sources[index];
    const double start = w->start > 0 ? w->start : 0;
    if (rate <= 0 || w->end <= start) {
        return;
    }
    const double first_age = w->step_end - start - (1 - *owed) / rate;
    *owed += (w->end - start) * rate;
    const double count = floor(*owed);
    *owed -= count;
    const double unseen = fmin(count_unseen(source->emitter, first_age, rate), count);
    source->births += (uint32_t)fmod(unseen, 0x1p32);
    if (count > unseen) {
        lofx_births births = births_on_path(step, source->emitter);
        births.first_age = (float)(first_age - unseen / rate);
        births.age_step = (float)fmin(1 / rate, (double)step->dt);
        lofx_step_bear(step, index, births, count - unseen);
    }
}

static void emit_bursts(lofx_step *step, int index, const window *w) {
    const lofx_source *source = step->sources[index];
    const lofx_emitter_desc *desc = source->emitter->desc;
    for (int i = 0; i < desc->burst_count; i++) {
        const double time = (double)desc->bursts[i].time;
        const bool is_spent = desc->bursts[i].once && source->schedule.loops > 0;
        if (!is_spent && time >= w->start && (time < w->end || (time == w->end && w->ends_loop))) {
            lofx_births births = births_on_path(step, source->emitter);
            births.first_age = (float)(w->step_end - time);
            lofx_step_bear(step, index, births,
                           lofx_draw_count(desc->bursts[i].count, w->share, loop_seed(source),
                                           DRAW_BURSTS + (uint32_t)i));
        }
    }
}

/* The first are born as the loop begins. Later ones replace those that this step has lost. */
static void top_up(lofx_step *step, int index, const window *w) {
    const lofx_source *source = step->sources[index];
    const double wanted = floor(source->emitter->desc->min_count * (double)w->share + 0.5);
    if (w->end > 0 && wanted > source->chain.count) {
        lofx_births births = births_on_path(step, source->emitter);
        births.first_age = (float)(w->step_end - (w->start > 0 ? w->end : 0));
        lofx_step_bear(step, index, births, wanted - source->chain.count);
    }
}

/* Ends a ribbon's strand `ago` seconds before the end of the step. */
static void end_strand(const lofx_step *step, lofx_source *source, double ago) {
    if (source->is_strand_open) {
        const float share = f_clamp(1 - (float)ago / step->dt, 0, 1);
        lofx_strand_end(step->world, step->playing, source,
                        lofx_pose_between(step->from, step->to, share));
    }
}

/* Whether an emitter that has a rate has had it brought to nothing. */
static bool is_shut_off(const lofx_source *source, float share) {
    const lofx_emitter_desc *desc = source->emitter->desc;
    const lofx_schedule *schedule = &source->schedule;
    return desc->rate_per_distance > 0
               ? share == 0
               : desc->rate.max > 0 && schedule->rate * schedule->shares.rate * share == 0;
}

static void emit(lofx_step *step, int index, const window *w) {
    lofx_schedule *schedule = &step->sources[index]->schedule;
    const lofx_emitter_desc *desc = step->sources[index]->emitter->desc;
    const double share = (double)w->share;
    if (step->sources[index]->is_strand_open && is_shut_off(step->sources[index], w->share)) {
        end_strand(step, step->sources[index], w->step_end - w->start);
    }
    emit_bursts(step, index, w);
    emit_steadily(step, index, w, (double)schedule->rate * (double)schedule->shares.rate * share,
                  &schedule->owed);
    if (desc->rate_per_distance > 0) {
        const float distance = v3_length(v3_sub(step->to.position, step->from.position));
        const double speed = (double)(distance / step->playing->scale) / (double)step->dt;
        emit_steadily(step, index, w, (double)desc->rate_per_distance * speed * share,
                      &schedule->owed_distance);
    }
    if (desc->min_count > 0) {
        top_up(step, index, w);
    }
}

/* A step's first window is free. Each further one costs about as much as its runs of births. */
static bool allow_window(const lofx_step *step, const lofx_source *source) {
    return allow_births(step->world, 1 + 8 * source->emitter->desc->burst_count) > 0;
}

/* The envelope holds still through each of a loop's equal pieces, wherever the steps fall. */
static void emit_in_pieces(lofx_step *step, int index, const window *whole) {
    lofx_source *source = step->sources[index];
    const double length = (double)f_max(source->schedule.duration, 1e-9f) / ENVELOPE_PIECES;
    window w = *whole;
    for (int piece = (int)(fmax(w.start, 0) / length);; piece++) {
        const bool is_last = piece >= ENVELOPE_PIECES - 1 || (piece + 1) * length >= whole->end ||
                             step->forgotten || !allow_window(step, source);
        w.end = is_last ? whole->end : fmax((piece + 1) * length, w.start);
        w.ends_loop = is_last && whole->ends_loop;
        source->schedule.shares = shares_at(source, ((float)piece + 0.5f) / ENVELOPE_PIECES);
        emit(step, index, &w);
        if (is_last) {
            return;
        }
        w.start = w.end;
    }
}

/* The live particles change over to a new level of detail only as they are replaced. */
static float follow_detail(const lofx_step *step, lofx_source *source) {
    const lofx_playing *playing = step->playing;
    const lofx_emitter_desc *desc = source->emitter->desc;
    const float detail = lofx_source_detail(step->world, playing, source->emitter);
    const float life = (desc->lifetime.min + desc->lifetime.max) / 2;
    const float replaced = source->chain.count > 0 ? 2 * step->dt / f_max(life, 2 * step->dt) : 1;
    source->detail =
        fabsf(detail - source->detail) < 1e-3f ? detail : f_mix(source->detail, detail, replaced);
    return playing->rate * detail * (1 - step->world->cuts[playing->effect->desc.priority]);
}

/* Counts what about `seconds` of loops, which there is no time to run, would have borne. */
static void drop_loops(const lofx_step *step, const lofx_source *source, double seconds,
                       float share) {
    const lofx_emitter_desc *desc = source->emitter->desc;
    const double duration = (double)(desc->duration.min + desc->duration.max) / 2;
    const double cycle = duration + (double)(desc->delay.min + desc->delay.max) / 2;
    double each = duration * (double)(desc->rate.min + desc->rate.max) / 2;
    for (const lofx_burst *burst = desc->bursts; burst < desc->bursts + desc->burst_count;
         burst++) {
        each += burst->once ? 0 : (double)(burst->count.min + burst->count.max) / 2;
    }
    const double count = each * (double)share * seconds / fmax(cycle, 1e-12);
    step->world->dropped_particles += step->forgotten ? 0 : (uint64_t)fmin(count + 0.5, INT32_MAX);
}

void lofx_schedule_run(lofx_step *step, int index) {
    lofx_source *source = step->sources[index];
    lofx_schedule *schedule = &source->schedule;
    const lofx_emitter_desc *desc = source->emitter->desc;
    const float share = follow_detail(step, source);
    double left = (double)step->dt;
    for (int loops = 1;; loops++) {
        window w = {.start = schedule->time, .step_end = schedule->time + left, .share = share};
        w.ends_loop = w.step_end >= (double)schedule->duration;
        w.end = w.ends_loop ? (double)schedule->duration : w.step_end;
        (source->emitter->has_envelope && desc->duration.max > 0 ? emit_in_pieces
                                                                 : emit)(step, index, &w);
        schedule->time = w.end;
        if (!w.ends_loop || !desc->loop) {
            const bool repeats = desc->loop && desc->duration.max > 0;
            schedule->emitting =
                !w.ends_loop && (repeats || emits_steadily(desc) ||
                                 w.end <= (double)source->emitter->last_burst_time);
            if (w.ends_loop && emits_steadily(desc)) {
                end_strand(step, source, w.step_end - w.end);
            }
            return;
        }
        left = w.step_end - w.end;
        schedule->loops++;
        begin_loop(source);
        if (schedule->time < 0) {
            end_strand(step, source, left);
        }
        if (loops == MOST_LOOPS_A_STEP || !allow_window(step, source)) {
            drop_loops(step, source, left, share);
            return;
        }
    }
}
