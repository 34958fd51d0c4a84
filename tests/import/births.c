/* How many particles libGDX has alive. Each count is that of libGDX 1.13.5, updated by 1/60 s. */
#include "fixture.h"

#include <stdio.h>

ImportSuite(births);

#define LEVEL "scalingCount: 1\\nscaling0: 1\\ntimelineCount: 1\\ntimeline0: 0"
#define RISING                                                                                     \
    "scalingCount: 2\\nscaling0: 0\\nscaling1: 1\\ntimelineCount: 2\\ntimeline0: 0\\ntimeline1: 1"
#define FALLING                                                                                    \
    "scalingCount: 2\\nscaling0: 1\\nscaling1: 0.3\\ntimelineCount: 2\\ntimeline0: "               \
    "0\\ntimeline1: 1"
#define PAUSED                                                                                     \
    "scalingCount: 3\\nscaling0: 0\\nscaling1: 0\\nscaling2: 1\\ntimelineCount: 3\\ntimeline0: "   \
    "0\\ntimeline1: 0.5\\ntimeline2: 0.501"

typedef struct emission {
    int delay, duration, rate;
    bool continuous;
    const char *curve;
} emission;

/* The jet, whose particles live for 2 s, with room for 4,000. */
static void write_jet(emission e) {
    char command[1024];
    snprintf(command, sizeof command,
             "sed '/Delay/,/Duration/s/500.0/%d/; /Duration/,/Count/s/1000.0/%d/; "
             "s/^max: 100/max: 4000/; s/continuous: false/continuous: %s/; "
             "/Emission/,/Life/{s/: 10.0/: %d/; /^scaling/d; /^timeline/d; s/^relative.*/&\\n%s/}' "
             "jet.p >a.p",
             e.delay, e.duration, e.continuous ? "true" : "false", e.rate, e.curve);
    succeeds(command);
}

static void expect_alive(int frame, int count, int tolerance) {
    expect_near(dump("a.p", "jet", frame / 60.0), count, tolerance);
}

Test(births, go_on_to_the_end_of_the_frame_that_passes_the_duration) {
    write_jet((emission){2400, 10, 3000, false, LEVEL});
    expect_alive(144, 0, 0);
    expect_alive(150, 49, 0);
    write_jet((emission){0, 100, 1500, false, LEVEL});
    expect_alive(3, 75, 0);
    expect_alive(18, 173, 0);
    expect_alive(123, 74, 0);
}

Test(births, lose_the_fraction_of_a_millisecond_that_each_frame_leaves) {
    write_jet((emission){0, 1000, 290, false, LEVEL});
    expect_alive(30, 141, 1);
    expect_alive(90, 285, 1);
    write_jet((emission){0, 0, 70, true, LEVEL});
    expect_alive(300, 133, 1);
}

Test(births, that_gather_in_a_pause_come_out_at_once) {
    write_jet((emission){0, 1000, 200, false, PAUSED});
    expect_alive(27, 1, 0);
    expect_alive(33, 111, 2);
    expect_alive(90, 204, 2);
    write_jet((emission){0, 1000, 200, true, PAUSED});
    expect_alive(93, 311, 4);
    expect_alive(210, 407, 8);
}

Test(births, follow_a_rising_rate_through_loops_and_delays) {
    write_jet((emission){250, 500, 400, true, RISING});
    expect_alive(45, 102, 4);
    expect_alive(114, 223, 8);
    expect_alive(300, 245, 8);
}

Test(births, of_a_slow_stream_come_on_the_same_frames) {
    write_jet((emission){0, 10000, 3, true, LEVEL});
    expect_alive(18, 1, 0);
    expect_alive(24, 2, 0);
    expect_alive(57, 3, 0);
    expect_alive(63, 4, 0);
}

Test(births, that_are_due_as_a_frame_ends_are_in_that_frame) {
    write_jet((emission){0, 10000, 5, true, LEVEL});
    expect_alive(11, 1, 0);
    expect_alive(12, 2, 0);
    expect_alive(107, 9, 0);
    expect_alive(108, 10, 0);
    expect_alive(131, 9, 0);
    expect_alive(132, 10, 0);
}

Test(births, with_one_lifetime_are_all_seen_for_as_many_frames) {
    write_jet((emission){0, 10000, 600, true, LEVEL});
    succeeds("sed -i '/^- Life -/,/Offset/s/2000.0/100/' a.p");
    expect_alive(60, 50, 1);
    write_jet((emission){0, 10000, 14, true, LEVEL});
    succeeds("sed -i '/^- Life -/,/Offset/s/2000.0/100/' a.p");
    static const int overlaps[] = {5, 9, 13, 22, 26, 35, 108};
    for (int i = 0; i < 7; i++) {
        expect_alive(overlaps[i], 2, 0);
        expect_alive(overlaps[i] + 1, 1, 0);
    }
}

Test(births, of_a_short_emitter_die_on_the_frames_that_its_life_curve_gives) {
    write_jet((emission){0, 100, 1500, false, LEVEL});
    succeeds("sed -i '/^- Life -/,/Offset/{/^scaling/d; /^timeline/d; s/^relative.*/&\\n" FALLING
             "/}' a.p");
    static const int frames[] = {42, 56, 69, 81};
    static const int alive[] = {173, 124, 99, 75, 50};
    for (int i = 0; i < 4; i++) {
        expect_alive(frames[i] - 1, alive[i], 0);
        expect_alive(frames[i], alive[i + 1], 0);
    }
}

/* The jet's red falls from 1 to 0 over its life. */
Test(births, of_a_slow_stream_change_color_on_time) {
    write_jet((emission){0, 10000, 14, true, LEVEL});
    succeeds("sed -i '/^- Life -/,/Offset/s/2000.0/100/' a.p");
    static const double reds[] = {0.84, 0.67, 0.5, 0.34};
    for (int frame = 1; frame <= 4; frame++) {
        expect_alive(frame, 1, 0);
        expect_near(dumped[0].color.r, reds[frame - 1], 0.05);
    }
}
