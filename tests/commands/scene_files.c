/* Scene files on the command line, and the names that --set and --without take. */
#include "shell.h"

#include <lofx/kind.h>

#define SMALL " --size 96x54"
#define TWO_DOTS                                                                                   \
    "{\"lofx_scene\": 1, \"effects\": ["                                                           \
    "{\"name\": \"left\", \"kind\": \"particles\", \"effect\": \"dot.json\"},"                     \
    "{\"name\": \"right\", \"kind\": \"particles\", \"effect\": \"dot.json\"},"                    \
    "{\"name\": \"a\", \"kind\": \"cue\", \"play\": \"left\"},"                                    \
    "{\"name\": \"b\", \"kind\": \"cue\", \"play\": \"right\", \"start\": 0.5}]}"

/* How far along x each dot of the scene has flown. */
#define XS(options)                                                                                \
    "lofx dump a.json --time 1 " options " | awk -F, 'NR > 1 {printf \"%.2f\\n\", $3}' | sort"

ShellSuite(scene_files);

Test(scene_files, set_reaches_an_effect_an_emitter_a_kind_and_the_environment) {
    write_file("dot.json", DOT_EFFECT(""));
    write_file("a.json", TWO_DOTS);
    cr_expect_str_eq(succeeds(XS("")), "1.00\n2.00\n");
    cr_expect_str_eq(succeeds(XS("--set left.speed=4")), "1.00\n4.00\n");
    cr_expect_str_eq(succeeds(XS("--set right.dot.speed=6")), "2.00\n3.00\n");
    cr_expect_str_eq(succeeds(XS("--set dot.speed=6")), "3.00\n6.00\n");
    cr_expect_str_eq(succeeds(XS("--set cue.start=0.75")), "0.50\n0.50\n");
    cr_expect_str_eq(succeeds(XS("--set dot.world_gravity=1 --set 'scene.gravity=[8,0,0]'")),
                     "2.00\n6.00\n");
    fails("lofx dump a.json --set lift.speed=1", 1, "the nearest is \"left\"");
    fails("lofx dump a.json --set a.strat=1", 1, "start");
    fails("lofx render a.json -o dot.json", 1, "over the input");
}

Test(scene_files, a_composite_shows_each_of_its_parts_alike_on_both_paths) {
    succeeds(
        "shoot() { lofx render \"$MEDIA/scenes/grenade.json\" --time 2.15 --size 192x108 \"$@\"; };"
        " shoot -o all.png && shoot -o fallback.png --path fallback &&"
        " lofx diff all.png fallback.png --min-psnr 35 &&"
        " for part in blast scorch shockwave flash; do"
        "   shoot -o less.png --without $part || exit;"
        "   ! lofx diff all.png less.png --min-psnr 45 2>&1 || exit;"
        " done");
}

Test(scene_files, cost_names_each_effect_and_list_each_kind) {
    const char *report = succeeds("lofx cost \"$MEDIA/scenes/grenade.json\" --time 2.2" SMALL);
    const char *const names[] = {"scorch", "pond", "blast", "shockwave"};
    for (int i = 0; i < 4; i++) {
        expect_text(report, names[i]);
    }
    const char *listed = succeeds("lofx list");
    for (int i = 0; lofx_kind_at(NULL, i); i++) {
        expect_text(listed, lofx_kind_at(NULL, i)->summary);
    }
}

/* A dot half a metre wide, at 32 pixels a metre, that has flown 2 m from (20, 10). */
Test(scene_files, a_flat_world_is_drawn_in_its_own_pixels) {
    write_file("dot.json", DOT_EFFECT(""));
    write_file("a.json",
               "{\"lofx_scene\": 1, \"environment\": {\"flat\": {\"view\": \"top\", \"slant\": 0,"
               " \"pixels_per_meter\": 32}}, \"preview\": {\"eye\": [48, 27, -27], \"fov\": 90,"
               " \"target\": [48, 27, 0], \"background\": \"#000000\"}, \"effects\": ["
               "{\"name\": \"dot\", \"kind\": \"particles\", \"effect\": \"dot.json\"},"
               "{\"kind\": \"cue\", \"play\": \"dot\", \"position\": [20, 10, -500]}]}");
    succeeds("lofx render a.json -o a.png --time 1" SMALL);
    picture drawn = read_picture("a.png");
    cr_expect_gt(*picture_at(&drawn, 84, 10), 200);
    cr_expect_eq(*picture_at(&drawn, 84, 19) + *picture_at(&drawn, 75, 10), 0);
    picture_destroy(&drawn);
}
