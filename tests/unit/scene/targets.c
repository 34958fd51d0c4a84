/* Moving a playing effect's target, from the game and from a cue. */
#include "rig.h"

#include "support/vectors.h"

#include <math.h>

TestSuite(targets, .init = rig_open, .fini = rig_close);

/* Its one particle is a tracer that reaches the target in every step. */
static void add_pointer(void) {
    lofx_emitter_desc emitter = dot_emitter("dot", 1e-4f);
    emitter.burst_count = 0;
    emitter.rate = (lofx_range){60, 60};
    emitter.tracer.speed = 1e5f;
    add_particles("pointer", effect_of(&emitter, 1));
}

static void expect_dot_at(lofx_vec3 expected) {
    const lofx_vec3 found = first_particle().position;
    cr_expect_lt(distance(found, expected), 1e-4, "it is at %g %g %g", found.x, found.y, found.z);
}

static void set_cue(const char *key, float x, float y, float z) {
    expect_ok(lofx_scene_set_floats(scene, key, (float[]){x, y, z}, 3));
}

Test(targets, the_game_gives_one_and_moves_it) {
    add_pointer();
    const lofx_instance id = lofx_scene_play(scene, "pointer", ORIGIN);
    lofx_scene_set_target(scene, id, at(1, 2, 3));
    run(3);
    expect_dot_at(at(1, 2, 3));
    lofx_set_target(lofx_scene_get_world(scene), id, at(-4, 0, 1));
    lofx_set_target(lofx_scene_get_world(scene), id, at(NAN, 0, 1));
    run(3);
    expect_dot_at(at(-4, 0, 1));
}

Test(targets, a_composite_passes_it_to_parts_now_and_later_without_their_offsets) {
    add_pointer();
    add_composite("gun", (const char *[]){"pointer", NULL}, (float[]){0.1f});
    set_cue("gun.parts[0].offset", 1, 0, 0);
    const lofx_instance id = lofx_scene_play(scene, "gun", ORIGIN);
    lofx_scene_set_target(scene, id, at(0, 5, 0));
    run(10);
    expect_dot_at(at(0, 5, 0));
    lofx_scene_set_target(scene, id, at(0, 0, 2));
    run(3);
    expect_dot_at(at(0, 0, 2));
}

static lofx_cue_desc cue_of(const char *play) {
    add_cue("cue", play, 0, 0);
    return *(const lofx_cue_desc *)lofx_scene_get_desc(scene)->effects[1].desc;
}

Test(targets, a_cue_turns_it_round_a_pivot_and_steers_it_when_changed) {
    add_pointer();
    lofx_cue_desc cue = cue_of("pointer");
    cue.position = at(10, 0, 0);
    cue.has_target = true;
    cue.target = at(13, 0, 0);
    cue.target_movement = (lofx_movement){1, LOFX_MOVEMENT_STEADY, .angle = 180, .axis = {0, 0, 2},
                                          .pivot = {1, 0, 0}};
    expect_ok(lofx_scene_set_desc(scene, "cue", &cue, false));
    run(30);
    expect_dot_at(at(11, 2, 0));
    run(60);
    expect_dot_at(at(11, -2, 0));
    expect_ok(lofx_scene_set_float(scene, "cue.target_movement.duration", 0));
    set_cue("cue.target", 7, 7, 7);
    run(3);
    expect_dot_at(at(7, 7, 7));
}

Test(targets, a_cue_moves_the_effect_once_or_there_and_back) {
    lofx_emitter_desc emitter = dot_emitter("dot", 9);
    emitter.space = LOFX_SPACE_LOCAL;
    add_particles("dot", effect_of(&emitter, 1));
    lofx_cue_desc cue = cue_of("dot");
    cue.movement = (lofx_movement){1, LOFX_MOVEMENT_PING_PONG, .travel = {0, 32, 0}};
    expect_ok(lofx_scene_set_desc(scene, "cue", &cue, false));
    run(15);
    expect_dot_at(at(0, 5, 0));
    run(75);
    expect_dot_at(at(0, 16, 0));
    cue.movement.mode = LOFX_MOVEMENT_ONCE;
    expect_ok(lofx_scene_set_desc(scene, "cue", &cue, false));
    run(1);
    expect_dot_at(at(0, 32, 0));
}
