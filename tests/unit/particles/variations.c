/* Palettes, and size and colour by speed. */
#include "rig.h"

RIG_SUITE(variations);

Test(variations, each_particle_keeps_one_colour_of_the_palette) {
    lofx_emitter_desc emitter = burst_of(3000);
    emitter.palette_count = 3;
    emitter.palette[0].color = (lofx_color){1, 0, 0, 1};
    emitter.palette[1].color = (lofx_color){0, 1, 0, 1};
    emitter.palette[2].color = (lofx_color){0, 0, 1, 1};
    emitter.color.value = plain(0.5f, 0.5f, 0.5f, 1);
    run_anew(&emitter, 0.1f, 10);
    const lofx_color first = rig.particles[0].color;
    run(1, 10);
    cr_expect(first.r == rig.particles[0].color.r && first.g == rig.particles[0].color.g);
    const lofx_triangles *quads = draw_quads();
    int counts[3] = {0};
    for (int i = 0; i < quads->vertex_count; i += 4) {
        const lofx_rgba8 c = quads->vertices[i].color;
        cr_assert(c.r + c.g + c.b == 128 && (c.r | c.g | c.b) == 128);
        counts[(c.g + 2 * c.b) / 128]++;
    }
    for (int i = 0; i < 3; i++) {
        assert_near(counts[i], 1000, 80);
    }
}

Test(variations, size_and_colour_follow_the_speed_at_any_scale) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.gravity.y = -1;
    emitter.size.value = only(1);
    emitter.height.value = only(2);
    emitter.by_speed =
        (lofx_by_speed){{1, 3},
                        {only(1), 2, {{0, only(1)}, {1, only(5)}}},
                        {plain(1, 1, 1, 1), 2, {{0, plain(1, 0, 0, 1)}, {1, plain(0, 0, 1, 1)}}}};
    lofx_play_desc how = lofx_play_defaults();
    how.scale = 2;
    const lofx_instance id = play_with(&emitter, &how);
    const float fractions[] = {0, 0, 0.25f, 0.5f, 0.75f, 1, 1};
    for (int i = 0; i < 7; i++) {
        const float size = 2 * (1 + 4 * fractions[i]);
        run(0.5f, 60);
        assert_near(rig.particles[0].size, size, 1e-3);
        assert_near(rig.particles[0].color.b, fractions[i], 1e-4);
        const lofx_vertex *corners = draw_quads()->vertices;
        assert_near(corners[2].position.y - corners[0].position.y, 2 * size, 1e-3);
        lofx_box box;
        cr_assert(lofx_get_bounds(rig.world, id, &box));
        cr_expect(box.min.y <= corners[0].position.y && box.max.x >= corners[2].position.x);
    }
}
