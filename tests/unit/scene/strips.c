/* Trails and beams in a scene: its draw list, and flat worlds. */
#include "rig.h"

#include <math.h>

TestSuite(strips, .init = rig_open, .fini = rig_close);

enum { METER = 32 };

static const lofx_draw_list *list_for(lofx_camera camera) {
    return lofx_scene_get_list(scene, (lofx_caps){.premultiplied = true}, &camera,
                               LOFX_WORLD_STAGES);
}

Test(strips, its_list_has_room_for_every_branch_of_every_instance) {
    lofx_emitter_desc bolts = dot_emitter("bolts", 9);
    bolts.capacity = 4;
    bolts.bursts[0].count = (lofx_range){4, 4};
    bolts.facing = LOFX_FACING_BEAM;
    bolts.strip.segments = LOFX_MAX_STRIP_SEGMENTS;
    bolts.beam.branches = LOFX_MAX_BRANCHES;
    bolts.beam.core_width = 0.5f;
    add_particles("bolts", effect_of(&bolts, 1));
    for (int i = 0; i < 8; i++) {
        lofx_scene_play(scene, "bolts", ORIGIN);
    }
    run(1);
    int count = 0;
    int quads = 0;
    const lofx_command *c =
        lofx_draw_list_get_commands(list_for(camera_at(ORIGIN, 320, 180)), &count);
    for (; count > 0; count--, c++) {
        quads += c->as.triangles.vertex_count / 4;
    }
    cr_expect_eq(quads, 8 * 4 * 2 * (64 + 8 * (32 + 16)));
}

/* The box round what is drawn. */
static lofx_box drawn_in_pixels(void) {
    lofx_box box = {{INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, 0}};
    int count = 0;
    const lofx_command *c =
        lofx_draw_list_get_commands(list_for(lofx_camera_pixels(320, 240)), &count);
    for (; count > 0; count--, c++) {
        for (int i = 0; i < c->as.triangles.vertex_count; i++) {
            const lofx_vec3 p = c->as.triangles.vertices[i].position;
            box = (lofx_box){{fminf(box.min.x, p.x), fminf(box.min.y, p.y), 0},
                             {fmaxf(box.max.x, p.x), fmaxf(box.max.y, p.y), 0}};
        }
    }
    return box;
}

static void expect_drawn(float left, float top, float right, float bottom) {
    const lofx_box b = drawn_in_pixels();
    const float error = fabsf(b.min.x - left) + fabsf(b.min.y - top) + fabsf(b.max.x - right) +
                        fabsf(b.max.y - bottom);
    cr_expect_lt(error, 1, "it is from %g %g to %g %g", b.min.x, b.min.y, b.max.x, b.max.y);
}

static lofx_instance fire_flat(lofx_flat_view view, const lofx_emitter_desc *emitters, int count) {
    lofx_scene_desc desc = lofx_scene_defaults();
    desc.environment = lofx_environment_flat(view, METER);
    lofx_scene_destroy(scene);
    scene = lofx_scene_create(ctx, &desc);
    add_particles("strip", effect_of(emitters, count));
    return lofx_scene_fire(scene, "strip", (lofx_vec3){100, 120, 0}, (lofx_vec3){200, 120, 0});
}

/* Each is 0.25 m wide, which is 8 pixels. */
Test(strips, are_measured_in_metres_between_ends_in_pixels_in_a_flat_world) {
    lofx_emitter_desc pair[2] = {dot_emitter("dot", 9), dot_emitter("strip", 0.5f)};
    lofx_emitter_desc *strip = &pair[1];
    pair[0].size.value = (lofx_range){0, 0};
    pair[0].speed.value = (lofx_range){2, 2};
    strip->capacity = 64;
    strip->size.value = (lofx_range){0.25f, 0.25f};
    for (lofx_flat_view view = LOFX_FLAT_SIDE; view <= LOFX_FLAT_TOP; view++) {
        strip->facing = LOFX_FACING_BEAM;
        fire_flat(view, strip, 1);
        run(1);
        expect_drawn(100, 116, 200, 124);

        strip->facing = LOFX_FACING_SWEEP;
        const lofx_instance blade = fire_flat(view, strip, 1);
        lofx_scene_set_target(scene, blade, (lofx_vec3){100, 20, 0});
        run(1);
        expect_drawn(100, 20, 200, 120);

        strip->facing = LOFX_FACING_TRAIL;
        strip->trail = (lofx_particle_trail){.follows = "dot"};
        fire_flat(view, pair, 2);
        run(60);
        expect_drawn(132, 116, 164, 124);
    }
}
