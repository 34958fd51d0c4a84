#include "import/blend.h"

#include "import/motion.h"

static int over_opaque(const import_job *job, const char *field, int factor) {
    if (factor != FACTOR_BEHIND_ALPHA && factor != FACTOR_NOT_BEHIND_ALPHA) {
        return factor;
    }
    job_warn(job, "%s: %d reads the picture's alpha, which is taken to be 1", field, factor);
    return factor == FACTOR_BEHIND_ALPHA ? FACTOR_ONE : FACTOR_ZERO;
}

static lofx_range glow_for(float alpha, float variance) {
    return within(between(1 - alpha - variance, 1 - alpha + variance), 0, 1);
}

static void ignore_alpha(lofx_emitter_desc *e) {
    for (int k = 0; k < e->color.key_count; k++) {
        e->color.keys[k].value.from.a = e->color.keys[k].value.to.a = 1;
    }
    e->variance.start_color.a = e->variance.end_color.a = 0;
}

/* s s + d (1 - s) is alpha blending in which each channel is its own alpha. For a grey s, one alpha
   does for all three. */
static void hide_by_brightness(const import_job *job, lofx_emitter_desc *e) {
    ignore_alpha(e);
    bool is_grey = true;
    for (int k = 0; k < e->color.key_count; k++) {
        lofx_color *color = &e->color.keys[k].value.from;
        const lofx_color stray = k == 0 ? e->variance.start_color : e->variance.end_color;
        is_grey = is_grey && color->r == color->g && color->g == color->b &&
                  stray.r + stray.g + stray.b == 0;
        color->a = e->color.keys[k].value.to.a = fmaxf(fmaxf(color->r, color->g), color->b);
    }
    if (!is_grey) {
        job_warn(job, "blendFuncDestination: the colour hides all channels by its brightest");
    }
}

image_alpha set_blend(const import_job *job, int source, int destination, lofx_emitter_desc *e) {
    if (source == FACTOR_COLOR && destination == FACTOR_NOT_COLOR) {
        hide_by_brightness(job, e);
        return ALPHA_FROM_BRIGHTNESS;
    }
    const int ours = over_opaque(job, "blendFuncSource", source);
    const int theirs = over_opaque(job, "blendFuncDestination", destination);
    const bool adds = theirs == FACTOR_ONE || theirs == FACTOR_NOT_COLOR;
    const bool multiplies = ours == FACTOR_BEHIND_COLOR || theirs == FACTOR_COLOR;
    bool exact = (ours == FACTOR_ONE || ours == FACTOR_ALPHA) &&
                 (theirs == FACTOR_ONE || theirs == FACTOR_NOT_ALPHA);
    if (adds) {
        e->blend = LOFX_PARTICLE_ADDITIVE;
    } else if (multiplies) {
        e->blend = LOFX_PARTICLE_MULTIPLY;
        exact = ours == FACTOR_BEHIND_COLOR && theirs == FACTOR_NOT_ALPHA;
    } else if (exact && ours == FACTOR_ONE) { /* alpha sets only how much it hides */
        e->glow = line_between(glow_for(e->color.keys[0].value.to.a, e->variance.start_color.a),
                               glow_for(e->color.keys[1].value.to.a, e->variance.end_color.a));
        ignore_alpha(e);
    }
    if (adds && ours != FACTOR_ALPHA) {
        ignore_alpha(e);
    }
    if (!exact) {
        job_warn(job, "blendFuncSource, blendFuncDestination: %d and %d become \"%s\", the nearest",
                 source, destination,
                 lofx_params_find(lofx_emitter_params(), "blend")->choices[e->blend]);
    }
    return ALPHA_AS_IT_IS;
}
