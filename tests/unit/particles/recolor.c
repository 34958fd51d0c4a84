/* Changing the hue of one instance. */
#include "rig.h"

RIG_SUITE(recolor);

static const lofx_color azure = {0, 0.5f, 1, 1};

static lofx_emitter_desc dot_of(float r, float g, float b) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.color.value = plain(r, g, b, 1);
    return emitter;
}

static lofx_vec3 color_now(int index) {
    run(0.1f, 60);
    const lofx_color c = rig.particles[index].color;
    return at(c.r, c.g, c.b);
}

static lofx_vec3 recolored(lofx_emitter_desc emitter, lofx_color color) {
    rig_new_world(NULL);
    lofx_set_recolor(rig.world, play(&emitter), color);
    return color_now(0);
}

Test(recolor, orange_becomes_the_colour_and_the_rest_of_a_flame_lies_either_side) {
    assert_place(recolored(dot_of(1, 0.5f, 0), azure), at(0, 0.5f, 1), 1e-6);
    assert_place(recolored(dot_of(0.6f, 0, 0), azure), at(0, 0, 0.6f), 1e-6);
    assert_place(recolored(dot_of(1, 0.9f, 0.7f), azure), at(0.7f, 0.9f, 1), 1e-6);
    assert_place(recolored(dot_of(0.2f, 0.4f, 0.9f), (lofx_color){1, 0.5f, 0, 1}),
                 at(0.9f, 0.4f, 0.2f), 1e-6);
}

Test(recolor, greys_and_emitters_that_keep_their_colour_stay_and_alpha_says_how_far) {
    assert_place(recolored(dot_of(0.4f, 0.4f, 0.4f), azure), at(0.4f, 0.4f, 0.4f), 1e-6);
    lofx_emitter_desc orange = dot_of(1, 0.5f, 0);
    assert_place(recolored(orange, (lofx_color){0, 0.5f, 1, 0}), at(1, 0.5f, 0), 0);
    assert_place(recolored(orange, (lofx_color){0, 0.5f, 1, 0.25f}), at(0.75f, 0.5f, 0.25f), 1e-6);
    orange.keep_color = true;
    assert_place(recolored(orange, azure), at(1, 0.5f, 0), 0);
}

Test(recolor, sub_effects_inherit_it_and_the_tint_comes_after) {
    const lofx_emitter_desc child = dot_of(1, 0.5f, 0);
    lofx_emitter_desc parent = burst_of(1);
    parent.lifetime = only(0.01f);
    parent.on_death.effect = effect_of(&child, 1);
    lofx_play_desc how = lofx_play_defaults();
    how.recolor = azure;
    how.tint.b = 0.5f;
    play_with(&parent, &how);
    assert_place(color_now(0), at(0, 0.5f, 0.5f), 1e-6);
}

Test(recolor, plain_sprites_and_ribbons_are_drawn_in_it) {
    for (int is_ribbon = 0; is_ribbon < 2; is_ribbon++) {
        lofx_emitter_desc emitter = stream_of(100, 1);
        emitter.color.value = plain(1, 0.2f, 0, 1);
        emitter.speed.value = only(1);
        emitter.facing = is_ribbon ? LOFX_FACING_RIBBON : LOFX_FACING_CAMERA;
        recolored(emitter, azure);
        const lofx_rgba8 drawn = draw_quads()->vertices[0].color;
        cr_expect(drawn.r == 0 && drawn.g == 51 && drawn.b == 255);
    }
}
