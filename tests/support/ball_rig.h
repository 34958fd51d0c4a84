/* What the tests of an effect on a game's mesh share: a ball, a context, a list and a camera. */
#ifndef TESTS_BALL_RIG_H
#define TESTS_BALL_RIG_H

#include "ball.h"
#include "counted_context.h"
#include "effects.h"

#include <criterion/criterion.h>
#include <lofx/lofx.h>

static ball sphere;
static allocation_counts counts;
static lofx_context *ctx;
static lofx_draw_list *list;
static lofx_camera camera;

static inline void use_caps(lofx_caps caps) { list = default_list(ctx, caps); }

/* Starts on the fallback, and gives the ball. */
static inline lofx_geometry ball_rig_open(void) {
    ctx = counted_context(&counts);
    use_caps((lofx_caps){.depth = true});
    return ball_fill(&sphere);
}

static inline void ball_rig_close(void) { lofx_context_destroy(ctx); }

/* Expects `effect`_create to refuse the test's `desc` after that change, with those words. */
#define EXPECT_REFUSED(effect, change, words)                                                      \
    expect_change_refused(effect, ctx, desc, change, words)

#endif
