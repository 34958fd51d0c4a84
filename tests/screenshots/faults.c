/* The suite can fail: each fault here is made on purpose, and must be caught. */
#include "rig.h"

#include "compare.h"
#include "presets.h"

#include <stdio.h>
#include <string.h>

typedef struct subject {
    studio room;
    take moment;
    picture good, bare; /* with and without its particles */
} subject;

static void expect_caught(const subject *tried, const char *fault, picture faulty) {
    char label[256];
    snprintf(label, sizeof label, "fault-%s-%s", tried->moment.name, fault);
    cr_expect_not(golden_matches(&faulty, tried->moment.name, label),
                  "%s passes for the golden picture", label);
    cr_expect(take_evidence_away(label), "%s left no pictures", label);
    const double db = compare_touched_psnr(&tried->good, &faulty, &tried->bare);
    cr_expect_lt(db, 35, "%s passes for the other path, at %.1f dB", label, db);
    picture_destroy(&faulty);
}

/* The backdrop stays right, which is harder to notice than a whole frame gone dim. */
static picture with_particles_faded(const subject *tried, int percent) {
    const picture faded = picture_create(tried->good.width, tried->good.height);
    for (size_t i = 0; i < picture_area(&faded) * 3; i++) {
        faded.pixels[i] =
            (uint8_t)((tried->good.pixels[i] * percent + tried->bare.pixels[i] * (100 - percent)) /
                      100);
    }
    return faded;
}

static picture at_half_brightness(const picture *frame) {
    const picture dim = picture_create(frame->width, frame->height);
    for (size_t i = 0; i < picture_area(&dim) * 3; i++) {
        dim.pixels[i] = frame->pixels[i] / 2;
    }
    return dim;
}

static picture shoot(studio *room, const shot *row, const char *without, take *moment) {
    take_open(moment, room, row, 0, without);
    const picture frame = take_picture(moment, room);
    demo_close(moment->shown);
    return frame;
}

static void prepare(subject *tried, const char *preset) {
    picture_destroy(&tried->good);
    picture_destroy(&tried->bare);
    tried->bare = shoot(&tried->room, &(shot){preset}, "particles", &tried->moment);
    tried->good = shoot(&tried->room, &(shot){preset}, NULL, &tried->moment);
    cr_assert(golden_matches(&tried->good, preset, preset), "%s fails with no fault in it", preset);
}

static void finish(subject *tried) {
    picture_destroy(&tried->good);
    picture_destroy(&tried->bare);
    rig_close(&tried->room);
}

Test(faults, a_blank_or_dim_frame_is_caught_in_every_preset) {
    subject tried = {.room = rig_open(LOFX_GL_GL3, FRAME_WIDTH, FRAME_HEIGHT)};
    for (int i = 0; i < preset_count(); i++) {
        prepare(&tried, preset_name(i));
        expect_caught(&tried, "black", picture_create(FRAME_WIDTH, FRAME_HEIGHT));
        expect_caught(&tried, "no-particles", with_particles_faded(&tried, 0));
        expect_caught(&tried, "half-brightness", at_half_brightness(&tried.good));
        expect_caught(&tried, "half-particles", with_particles_faded(&tried, 50));
    }
    finish(&tried);
}

Test(faults, a_wrong_blend_mode_is_caught) {
    static const shot wrong[] = {
        {"smoke", .set = {"smoke.blend=additive"}},
        {"fire", .set = {"fire.blend=alpha"}},
        {"explosion", .set = {"explosion.blend=additive"}},
        {"sparks", .set = {"sparks.blend=multiply"}},
    };
    subject tried = {.room = rig_open(LOFX_GL_GL3, FRAME_WIDTH, FRAME_HEIGHT)};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        prepare(&tried, wrong[i].what);
        expect_caught(&tried, "blend", shoot(&tried.room, &wrong[i], NULL, &tried.moment));
    }
    finish(&tried);
}

Test(faults, two_paths_that_both_draw_nothing_do_not_agree) {
    picture empty = picture_create(8, 8);
    cr_expect_not(compare_touched_psnr(&empty, &empty, &empty) >= 35);
    picture_destroy(&empty);
}
