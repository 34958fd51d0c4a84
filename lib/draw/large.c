#include "draw/large.h"

/* Slabs begin at this quality. Above it, sprites are on their way to their sheets. */
static const float slab_quality = 0.9f;

/* The plane that an emitter's sprites slide to. */
typedef struct sheet {
    float depth;
    float size;     /* of a usual sprite, in the world */
    float strength; /* from 0, where they stay put, to 1, where a slab is worth having */
    int scale;
} sheet;

/* 1 up to `limit`, and falling to 0 at half as much again. */
static float within(float value, float limit) {
    return value <= limit ? 1 : f_max(3 - 2 * value / f_max(limit, 1e-12f), 0);
}

static lofx_trimmer trimmer_for(const lofx_large_pass *pass, const lofx_large_sprites *sprites,
                                int scale) {
    return (lofx_trimmer){pass->slabs.view, sprites->outlines,
                          trimming_severity(pass->quality, sprites->all.count), (float)scale,
                          sprites->premultiplied};
}

static void survey(const lofx_large_pass *pass, const lofx_large_sprites *sprites) {
    const lofx_trimmer trimmer = trimmer_for(pass, sprites, 1);
    for (int i = 0; i < sprites->all.count; i++) {
        lofx_trimmed trimmed;
        sprites->footprints[i] =
            lofx_trim(&trimmer, &sprites->all.sprites[i], &sprites->all.forms[i], &trimmed)
                ? lofx_trimmed_footprint(&trimmed, trimmer.view)
                : (lofx_footprint){0};
    }
}

/* Small sprites stay sharp. A slanting one has no single depth, and stays as it is too. */
static float fitness(const lofx_large_pass *pass, const lofx_footprint *print) {
    const float fewest_pixels = 16; /* even in a small picture */
    const float narrowest =
        f_max(pass->slabs.view->height / 24, fewest_pixels) * (2 - pass->quality);
    return print->faces_eye && print->area > 0 ? within(narrowest, print->width) : 0;
}

static float weight_of(const lofx_large_pass *pass, const lofx_footprint *print) {
    return fitness(pass, print) * print->area * print->opacity;
}

/* How much of the way to the sheet a sprite may go: less than the usual sprite's width, and hardly
   at all downward, where the ground usually is. */
static float slide_fraction(const lofx_large_pass *pass, const sheet *s, const lofx_sprite *sprite,
                            const lofx_footprint *print) {
    const lofx_view *view = pass->slabs.view;
    const float fit = fitness(pass, print);
    if (fit == 0) {
        return 0;
    }
    const lofx_vec3 ray = view->orthographic
                              ? view_parallel_sight(view)
                              : v3_scale(v3_sub(sprite->center, view->eye), 1 / print->depth);
    const float way = s->depth - print->depth;
    return fit * within(fabsf(way), 0.75f * s->size) *
           within(-way * v3_dot(ray, pass->up), 0.2f * s->size);
}

/* How far the sprites reach from `middle` toward `sign`. It is never beyond the farthest, and
   unlike that, it does not jump when one fades in or out. */
static float reach_of(const lofx_large_pass *pass, const lofx_large_sprites *sprites, float middle,
                      float sign) {
    float weights = 0;
    float sum = 0;
    for (const lofx_footprint *p = sprites->footprints;
         p < sprites->footprints + sprites->all.count; p++) {
        const float beyond = f_max((p->depth - middle) * sign, 0);
        const float weight = weight_of(pass, p) * beyond * beyond * beyond * beyond;
        weights += weight;
        sum += weight * beyond;
    }
    return weights > 0 ? sum / weights : 0;
}

/* An effect is often played on a wall. A sheet that wandered across that would make all of its
   smoke blink, so it keeps in front of the effect's place, if that is among the sprites. */
static float before_emitter(const lofx_large_pass *pass, const lofx_large_sprites *sprites,
                            float middle, float nearest, float size) {
    const float front = view_depth(pass->slabs.view, sprites->spawn_center) - size / 32;
    return f_mix(middle, f_clamp(front, nearest, middle), within(nearest - front, size / 4));
}

/* The sheet stays among its own sprites, so that what is in front of them all still hides them, and
   what is behind them all does not. Within that, it comes forward under a camera that looks down,
   and snaps to the sheet before it so that the two can share a slab. */
static float place_sheet(const lofx_large_pass *pass, const lofx_large_sprites *sprites,
                         float middle, float size) {
    const float nearest = middle - reach_of(pass, sprites, middle, -1);
    const float farthest = middle + reach_of(pass, sprites, middle, 1);
    const float depth = f_mix(before_emitter(pass, sprites, middle, nearest, size), nearest,
                              f_max(-v3_dot(pass->slabs.view->forward, pass->up), 0));
    const float gap = pass->sheet - depth;
    const float leeway = f_min(gap > 0 ? farthest - depth : depth - nearest, size / 2);
    const float boldness =
        f_clamp(2 * (slab_quality - pass->quality), sprites->scale ? 0.3f : 0, 1);
    const float rounding = 1e-5f * fabsf(depth);
    const float limit = (leeway * boldness + rounding) * pass->hold;
    return pass->hold > 0 && fabsf(gap) <= limit
               ? pass->sheet
               : depth + copysignf(limit * within(fabsf(gap), limit), gap);
}

/* Chooses the scale, and says how well the sprites would tolerate it. `edge` is the usual width of
   their edges, in pixels, and must still span a few texels, or half as many again to go below the
   finest scale. Thinning makes sprites larger, and so softer, which allows the two coarsest. */
static float choose_scale(const lofx_large_pass *pass, const lofx_large_sprites *sprites,
                          float edge, int *scale) {
    static const int scales[] = {8, 5, 4, 3, 2};
    const float coarsest = edge / f_mix(2, 4, pass->quality);
    const int wanted = scales[(int)(pass->quality * 4 + 0.5f)];
    /* Drawn twice at half size, they would seldom save anything. */
    const int finest =
        sprites->scale ? sprites->scale : 1 + slab_passes(&pass->slabs, !sprites->adds);
    *scale = i_max(finest, (int)f_min(coarsest / 1.5f, (float)wanted));
    return sprites->scale ? 1
                          : within((float)finest, coarsest) *
                                f_min((1 - pass->quality) / (1 - slab_quality), 1);
}

static void add_to_load(lofx_slab_load *load, const lofx_footprint *print, float fraction) {
    load->hull = octagon_union(load->hull, print->hull);
    load->area += print->area * fraction;
    load->count++;
}

static lofx_slab_load empty_load(const lofx_large_sprites *sprites, const sheet *s) {
    return (lofx_slab_load){.hull = octagon_empty(),
                            .depth = s->depth,
                            .scale = s->scale,
                            .covers = !sprites->adds,
                            .lights = sprites->adds};
}

/* 1 if a slab is likely to save pixels. It need not quite do so alone, as it may be shared. */
static float promise_of(const lofx_large_pass *pass, const lofx_slab_load *load) {
    const lofx_view *view = pass->slabs.view;
    return within(lofx_slab_cost(&pass->slabs, load), 1.1f * load->area) *
           within(view->width * view->height / 40, load->area);
}

/* The sprites that could reach the sheet must be most of them, or the emitter is too deep. */
static float promise_at(const lofx_large_pass *pass, const lofx_large_sprites *sprites,
                        const sheet *s) {
    lofx_slab_load load = empty_load(sprites, s);
    float area = 0;
    for (int i = 0; i < sprites->all.count; i++) {
        const lofx_footprint *print = &sprites->footprints[i];
        const float fraction = slide_fraction(pass, s, &sprites->all.sprites[i], print);
        area += fitness(pass, print) * print->area * sprites->stand_for;
        if (fraction > 0) {
            add_to_load(&load, print, fraction * sprites->stand_for);
        }
    }
    return load.count > 0 ? promise_of(pass, &load) * within(area - load.area, area / 5) : 0;
}

static sheet find_sheet(const lofx_large_pass *pass, const lofx_large_sprites *sprites) {
    const lofx_view *view = pass->slabs.view;
    const lofx_footprint *prints = sprites->footprints;
    float weights = 0;
    float depths = 0;
    float sizes = 0;
    float opacities = 0;
    float widths = 0;
    for (const lofx_footprint *p = prints; p < prints + sprites->all.count; p++) {
        const float weight = weight_of(pass, p);
        const float span = view->span_at_eye + view->span_per_depth * p->depth;
        weights += weight;
        depths += weight * p->depth;
        sizes += weight * p->width * span / view->height;
        opacities += fitness(pass, p) * p->opacity;
        widths += fitness(pass, p) * p->opacity * p->width;
    }
    if (!(weights > 0)) {
        return (sheet){0};
    }
    sheet s = {.size = sizes / weights};
    s.depth = place_sheet(pass, sprites, depths / weights, s.size);
    const float softness = sprites->outlines ? sprites->outlines->softness : 0;
    s.strength = choose_scale(pass, sprites, softness * widths / opacities, &s.scale);
    s.strength *= promise_at(pass, sprites, &s);
    return s;
}

static void remember(lofx_large_pass *pass, const sheet *s) {
    const float hold = s->strength + pass->hold * (1 - s->strength);
    pass->sheet = s->strength == 1 ? s->depth : f_mix(pass->sheet, s->depth, s->strength / hold);
    pass->hold = s->strength == 1 ? 1 : hold;
}

static void slide(const lofx_view *view, float from, float to, lofx_trimmed *t) {
    if (view->orthographic) {
        t->center = v3_add_scaled(t->center, view_parallel_sight(view), to - from);
        return;
    }
    t->center = v3_mix(view->eye, t->center, to / from);
    t->right = v3_scale(t->right, to / from);
    t->up = v3_scale(t->up, to / from);
}

/* Into `slab`, or if that is NULL, straight into the picture. */
static void draw_one(lofx_large_pass *pass, const lofx_large_sprites *sprites, const sheet *s,
                     int index, const lofx_slab *slab) {
    const lofx_sprite *sprite = &sprites->all.sprites[index];
    const lofx_trimmer trimmer = trimmer_for(pass, sprites, slab ? slab->load.scale : 1);
    lofx_slabs *slabs = &pass->slabs;
    lofx_trimmed trimmed;
    if (!lofx_trim(&trimmer, sprite, &sprites->all.forms[index], &trimmed)) {
        return;
    }
    if (!slab) {
        lofx_slabs_close(slabs);
    }
    if (!slabs->list) {
        const float passes = slab ? (float)slab_passes(slabs, slab->load.covers) : 1;
        pass->pixels += lofx_trimmed_footprint(&trimmed, slabs->view).area * sprites->stand_for *
                        passes / (trimmer.pixel * trimmer.pixel);
        return;
    }
    const lofx_footprint *print = &sprites->footprints[index];
    const float fraction = slab || s->strength == 0 ? 0 : slide_fraction(pass, s, sprite, print);
    if (fraction > 0) {
        slide(slabs->view, print->depth, f_mix(print->depth, s->depth, fraction * s->strength),
              &trimmed);
    }
    const lofx_draw_state *state = slab ? &slabs->inside : slabs->state;
    if (sprites->write) {
        if (slab) { /* it must meet the walls where its slab will */
            slide(slabs->view, print->depth, s->depth, &trimmed);
        }
        if (sprites->write(sprites->user, &trimmed, state)) {
            return;
        }
    }
    if (!lofx_batch_borrow(&slabs->list->batches, trimmed.quads - 1)) {
        trimmed.quads = 1;
    }
    const lofx_quad_span span = lofx_batch_quads(slabs->list, state, trimmed.quads, NULL);
    if (span.count > 0) {
        lofx_trimmed_write(&trimmed, span.vertices, span.uvs);
    }
}

static bool has_arrived(const lofx_large_pass *pass, const lofx_large_sprites *sprites,
                        const sheet *s, int index) {
    return slide_fraction(pass, s, &sprites->all.sprites[index], &sprites->footprints[index]) == 1;
}

/* A slab keeps the order, so it takes one unbroken run of sprites: that with the most pixels. */
typedef struct run {
    int first, end;
    lofx_slab_load load;
} run;

static run find_run(const lofx_large_pass *pass, const lofx_large_sprites *sprites,
                    const sheet *s) {
    run current = {0, 0, empty_load(sprites, s)};
    run best = current;
    for (int i = 0; i < sprites->all.count; i++) {
        const lofx_footprint *print = &sprites->footprints[i];
        if (has_arrived(pass, sprites, s, i)) {
            add_to_load(&current.load, print, sprites->stand_for);
            current.end = i + 1;
            best = current.load.area > best.load.area ? current : best;
        } else if (print->area > 0 && !sprites->adds) {
            current = (run){i + 1, i + 1, empty_load(sprites, s)};
        }
    }
    return best;
}

/* False if it has drawn nothing, because there is no slab worth having. */
static bool draw_with_slab(lofx_large_pass *pass, const lofx_large_sprites *sprites,
                           const sheet *s) {
    const run chosen = find_run(pass, sprites, s);
    if (chosen.load.count == 0) {
        return false;
    }
    for (int i = 0; i < chosen.first; i++) {
        draw_one(pass, sprites, s, i, NULL);
    }
    const lofx_slab *slab = lofx_slabs_add(&pass->slabs, chosen.load);
    for (int i = chosen.first; i < chosen.end; i++) {
        if (has_arrived(pass, sprites, s, i)) {
            draw_one(pass, sprites, s, i, slab);
        }
    }
    for (int i = chosen.first; i < sprites->all.count; i++) {
        if (sprites->footprints[i].area > 0 &&
            (i >= chosen.end || !has_arrived(pass, sprites, s, i))) {
            draw_one(pass, sprites, s, i, NULL);
        }
    }
    return true;
}

void lofx_draw_large(lofx_large_pass *pass, const lofx_large_sprites *sprites) {
    /* A clip plane would cut the sheet, and not the sprites where they are. */
    const bool is_wanted =
        !pass->slabs.view->clipped && (sprites->scale ? sprites->scale > 1 : pass->quality < 1);
    sheet s = {0};
    if (is_wanted && pass->slabs.state->blend == LOFX_BLEND_PREMULTIPLIED &&
        lofx_slabs_are_possible(pass->slabs.desc)) {
        survey(pass, sprites);
        s = find_sheet(pass, sprites);
    }
    if (s.strength > 0) {
        remember(pass, &s);
    }
    if (s.strength < 1 || !draw_with_slab(pass, sprites, &s)) {
        for (int i = 0; i < sprites->all.count; i++) {
            draw_one(pass, sprites, &s, i, NULL);
        }
    }
}
