/* Other tools' files have no camera, so one is found by watching the effect. */
#include "import/job.h"
#include "import/motion.h"

#include <lofx/world.h>

enum { MOMENTS = 24, MOST_PARTICLES = 8192 };

static const float longest_watch = 10;

/* Places along one axis. */
typedef struct scatter {
    lofx_range span;
    double sum, squares;
} scatter;

/* What can be seen of the particles at one moment. */
typedef struct sighting {
    scatter x, y;
    int count;
    float half_size;  /* the largest */
    float ink, light; /* their area times opacity, and that times brightness */
} sighting;

static lofx_range joined(lofx_range a, lofx_range b) {
    return (lofx_range){fminf(a.min, b.min), fmaxf(a.max, b.max)};
}

static void add_place(scatter *axis, float place, bool is_first) {
    axis->span = is_first ? exactly(place) : joined(axis->span, exactly(place));
    axis->sum += place;
    axis->squares += (double)place * place;
}

static void see(void *user, const lofx_particle *p) {
    sighting *seen = user;
    if (p->color.a > 0.05f && p->size > 0) {
        add_place(&seen->x, p->position.x, seen->count == 0);
        add_place(&seen->y, p->position.y, seen->count == 0);
        seen->count++;
        seen->half_size = fmaxf(seen->half_size, p->size / 2);
        const float ink = p->size * p->size * p->color.a;
        seen->ink += ink;
        seen->light += ink * fmaxf(fmaxf(p->color.r, p->color.g), p->color.b);
    }
}

/* A few strays do not get to shrink the rest of the picture. */
static lofx_range bulk(const sighting *seen, const scatter *axis) {
    const double count = fmax(seen->count, 1);
    const double mean = axis->sum / count;
    const double reach = 2.5 * sqrt(fmax(axis->squares / count - mean * mean, 0));
    return plus(within(axis->span, (float)(mean - reach), (float)(mean + reach)),
                between(-seen->half_size, seen->half_size));
}

static float longer_side(lofx_range x, lofx_range y) { return fmaxf(x.max - x.min, y.max - y.min); }

/* The best moment has the most to see, spread the widest. Spread stops counting where a picture
   that held it would shrink the particles to specks. */
static float merit(const sighting *seen) {
    const float legible = 100 * sqrtf(seen->ink / fmaxf((float)seen->count, 1));
    const float side = longer_side(bulk(seen, &seen->x), bulk(seen, &seen->y));
    return sqrtf(seen->ink) * fminf(side, legible);
}

/* Until it has ended, or is as full as it will get. */
static float seconds_to_watch(const lofx_effect_desc *desc) {
    float seconds = 0.1f;
    for (const lofx_emitter_desc *e = desc->emitters; e < desc->emitters + desc->emitter_count;
         e++) {
        seconds = fmaxf(seconds, e->delay.max + e->duration.max + e->lifetime.max);
    }
    return seconds;
}

static bool has_alpha_blend(const lofx_effect_desc *desc) {
    for (int i = 0; i < desc->emitter_count; i++) {
        if (desc->emitters[i].blend != LOFX_PARTICLE_ADDITIVE) {
            return true;
        }
    }
    return false;
}

/* Holds the effect's position, and every moment that is half as good as the best. */
static void aim_camera(const sighting *moments, const sighting *best, lofx_preview *preview) {
    const float far = 1e5f;
    lofx_range x = exactly(preview->position.x);
    lofx_range y = exactly(preview->position.y);
    for (const sighting *seen = moments; seen < moments + MOMENTS; seen++) {
        if (seen->count > 0 && merit(seen) >= merit(best) / 2) {
            x = joined(x, bulk(seen, &seen->x));
            y = joined(y, bulk(seen, &seen->y));
        }
    }
    const float distance = longer_side(x, y) * 0.55f / tanf(preview->fov / 360 * (float)M_PI);
    preview->target.x = roundf(clamped(middle(x), -far, far)) + 0;
    preview->target.y = roundf(clamped(middle(y), -far, far)) + 0;
    preview->eye =
        (lofx_vec3){preview->target.x, preview->target.y, ceilf(clamped(distance, 2, far))};
}

void frame_preview(lofx_context *ctx, lofx_effect *effect, lofx_preview *preview) {
    const lofx_effect_desc *desc = lofx_effect_get_desc(effect);
    const lofx_camera camera = lofx_camera_pixels(1, 1);
    lofx_world_desc small = lofx_world_defaults();
    small.max_particles = MOST_PARTICLES;
    small.max_instances = 1;
    small.max_emitters = LOFX_MAX_EMITTERS;
    lofx_world *world = lofx_world_create(ctx, &small);
    if (!world) {
        return;
    }
    lofx_play(world, effect, preview->position);
    const float hundredths = ceilf(fminf(seconds_to_watch(desc), longest_watch) / MOMENTS * 100);
    sighting moments[MOMENTS] = {0};
    const sighting *best = moments;
    for (sighting *now = moments; now < moments + MOMENTS; now++) {
        lofx_world_update(world, hundredths / 100);
        lofx_world_inspect(world, &camera, see, now);
        best = merit(now) > merit(best) ? now : best;
    }
    lofx_world_destroy(world);

    aim_camera(moments, best, preview);
    preview->time = (float)(best - moments + 1) * hundredths / 100;
    preview->flat = true;
    if (has_alpha_blend(desc) && best->light < 0.3f * best->ink) {
        preview->background = (lofx_color){0.6f, 0.6f, 0.6f, 1};
    }
}
