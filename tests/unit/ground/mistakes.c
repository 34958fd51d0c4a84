/* A call that does nothing because of a likely mistake names it, once. */
#include "rig.h"

#include "support/log_listener.h"

static lofx_context *ctx;

static void open_with_log(void) {
    rig_open();
    rig_close(); /* its subjects, ball and camera hold nothing of that context's */
    rig.ctx = ctx = listened_context();
}

TestSuite(mistakes, .init = open_with_log, .fini = rig_close);

Test(mistakes, a_mark_that_is_not_left_says_why) {
    lofx_marks *marks = lofx_marks_create(ctx, NULL);
    lofx_mark mark = lofx_mark_defaults();
    lofx_trail trail = {0};
    EXPECT_NAMED(lofx_marks_add(marks, &(lofx_mark){0}), "lofx_mark_defaults");
    mark.shape = 4;
    EXPECT_NAMED(lofx_marks_add(marks, &mark), "no such shape");
    mark.length = 0;
    EXPECT_NAMED(lofx_marks_add(marks, &mark), "length");
    mark.position.x = NAN;
    EXPECT_NAMED(lofx_marks_extend(marks, &trail, &mark), "lofx_marks_extend: a number");
    EXPECT_NAMED(lofx_marks_kind()->play(marks, &(lofx_play_desc){0}), "lofx_play_defaults");
    cr_expect_eq(lofx_marks_get_count(marks), 0);
}

Test(mistakes, a_bad_time_or_shift_is_named_and_a_pause_is_not) {
    for (const subject *s = rig.subjects; s < rig.subjects + SUBJECTS; s++) {
        if (s == &rig.subjects[SNOW_BUFFER] || s == &rig.subjects[SNOW_BAKED]) {
            continue;
        }
        void *effect = make(s->kind, &s->desc);
        EXPECT_NAMED(s->kind->shift(effect, at(0, NAN, 0)), s->kind->name);
        if (s->kind->update) {
            EXPECT_NAMED(s->kind->update(effect, -1), s->kind->name);
            s->kind->update(effect, 0);
            cr_expect_eq(heard, 1);
        }
    }
}

Test(mistakes, an_effect_that_lacks_its_mesh_or_lamps_says_so) {
    lofx_hemisphere *lit = lofx_hemisphere_create(ctx, NULL);
    lofx_planar_shadow *shadow = lofx_planar_shadow_create(ctx, NULL);
    lofx_snow_shadows *snow = lofx_snow_shadows_create(ctx, NULL);
    lofx_draw_list *list = default_list(ctx, (lofx_caps){0});
    EXPECT_NAMED(lofx_hemisphere_draw(lit, &rig.camera, list), "set_geometry");
    EXPECT_NAMED(lofx_planar_shadow_draw(shadow, &rig.camera, list), "set_geometry");
    EXPECT_NAMED(lofx_snow_shadows_draw(snow, &rig.camera, list), "set_light");
    EXPECT_NAMED(lofx_snow_shadows_set_wind(snow, at(NAN, 0, 0)), "wind");
    EXPECT_NAMED(lofx_hemisphere_set_model(lit, (float[16]){NAN}), "matrix");
    EXPECT_NAMED(lofx_planar_shadow_set_model(shadow, (float[16]){NAN}), "matrix");
    lofx_planar_shadow_set_geometry(shadow, &rig.ball);
    lofx_planar_shadow_set_light(shadow, LOFX_PLANAR_SHADOW_DIRECTIONAL, at(0, -1, 0));
    EXPECT_NAMED(lofx_planar_shadow_draw(shadow, &rig.camera, list), "toward the light");
}
