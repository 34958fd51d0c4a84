/* Paths, images and even spacing. */
#include "rig.h"
#include "support/effects.h"

RIG_SUITE(spawning);

static const double pi = 3.14159265358979;

static lofx_emitter_desc even_burst(lofx_shape_type type, int count) {
    lofx_emitter_desc emitter = burst_of(count);
    emitter.shape.type = type;
    emitter.shape.even = true;
    return emitter;
}

/* Four along x, and then two up y. */
static lofx_emitter_desc corner_path(int count) {
    lofx_emitter_desc emitter = even_burst(LOFX_SHAPE_PATH, count);
    emitter.shape.point_count = 3;
    emitter.shape.points[1].position = (lofx_vec3){4, 0, 0};
    emitter.shape.points[2].position = (lofx_vec3){4, 2, 0};
    return emitter;
}

static void expect_places(const lofx_vec3 *places, int count) {
    cr_assert_eq(rig.count, count);
    for (int i = 0; i < count; i++) {
        assert_place(rig.particles[i].position, places[i], 1e-4);
    }
}

/* The least and the greatest distance from a particle to its nearest neighbour. */
static lofx_range gaps(void) {
    lofx_range found = {INFINITY, 0};
    for (int i = 0; i < rig.count; i++) {
        float nearest = INFINITY;
        for (int k = 0; k < rig.count; k++) {
            const float gap = (float)distance(rig.particles[i].position, rig.particles[k].position);
            nearest = k == i ? nearest : fminf(nearest, gap);
        }
        found = (lofx_range){fminf(found.min, nearest), fmaxf(found.max, nearest)};
    }
    return found;
}

Test(spawning, a_path_is_filled_by_length_and_not_by_segment) {
    lofx_emitter_desc emitter = corner_path(6000);
    emitter.shape.even = false;
    cr_assert_eq(run_anew(&emitter, 0.1f, 10), 6000);
    int on_first = 0;
    for (int i = 0; i < rig.count; i++) {
        const lofx_vec3 p = rig.particles[i].position;
        cr_assert(p.z == 0 && ((p.y == 0 && p.x >= 0 && p.x <= 4) || (p.x == 4 && p.y <= 2)));
        on_first += p.y == 0;
    }
    assert_near(on_first, 4000, 120);
}

Test(spawning, an_even_burst_runs_from_one_end_of_a_path_to_the_other) {
    lofx_emitter_desc emitter = corner_path(4);
    run_anew(&emitter, 0.1f, 10);
    expect_places((lofx_vec3[]){{0, 0, 0}, {2, 0, 0}, {4, 0, 0}, {4, 2, 0}}, 4);

    emitter.shape.points[2].position.y = 3; /* so that it is 12 long when closed */
    emitter.shape.closed = true;
    run_anew(&emitter, 0.1f, 10);
    expect_places((lofx_vec3[]){{0, 0, 0}, {3, 0, 0}, {4, 2, 0}, {2.4f, 1.8f, 0}}, 4);
}

Test(spawning, a_smooth_path_passes_through_its_points_at_a_steady_speed) {
    lofx_emitter_desc emitter = corner_path(200);
    emitter.shape.smooth = true;
    run_anew(&emitter, 0.1f, 10);
    cr_expect_lt(gaps().max, 1.1 * gaps().min);
    assert_place(rig.particles[199].position, ((lofx_vec3){4, 2, 0}), 1e-4);
    double nearest = 1;
    float lowest = 0;
    for (int i = 0; i < rig.count; i++) {
        nearest = fmin(nearest, distance(rig.particles[i].position, (lofx_vec3){4, 0, 0}));
        lowest = fminf(lowest, rig.particles[i].position.y);
    }
    cr_expect_lt(nearest, 0.02);
    assert_near(lowest, -4.0 / 27, 1e-3); /* the least of t^3 - t^2 */
}

Test(spawning, a_path_with_one_point_or_none_is_a_point) {
    lofx_emitter_desc emitter = corner_path(2);
    emitter.shape.points[0].position.x = 7;
    emitter.shape.smooth = emitter.shape.closed = true;
    for (emitter.shape.point_count = 0; emitter.shape.point_count < 2;
         emitter.shape.point_count++) {
        const lofx_vec3 place = {emitter.shape.point_count ? 7 : 0, 0, 0};
        run_anew(&emitter, 0.1f, 10);
        expect_places((lofx_vec3[]){place, place}, 2);
    }
}

Test(spawning, an_even_ring_is_whole_whatever_thins_it) {
    lofx_emitter_desc emitter = even_burst(LOFX_SHAPE_RING, 100);
    emitter.shape.radius = 2;
    cr_assert_eq(run_anew(&emitter, 0.1f, 10), 100);
    assert_near(gaps().min, 4 * sin(pi / 100), 1e-4);
    emitter.capacity = 70;
    cr_assert_eq(run_anew(&emitter, 0.1f, 10), 70);
    assert_near(gaps().min, 4 * sin(pi / 70), 1e-4);
    lofx_context_set_quality(rig.ctx, 0);
    cr_assert_eq(run_anew(&emitter, 0.1f, 10), 25);
    assert_near(gaps().min, 4 * sin(pi / 25), 1e-4);
}

Test(spawning, a_rate_visits_its_steps_in_turn_at_any_frame_rate) {
    lofx_emitter_desc emitter = stream_of(6, 10);
    emitter.shape = (lofx_shape){.type = LOFX_SHAPE_RING, .radius = 1, .even = true, .steps = 4};
    emitter.planar = true;
    for (int hz = 1; hz < 200; hz *= 12) {
        run_anew(&emitter, 1, hz);
        expect_places(
            (lofx_vec3[]){{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {1, 0, 0}, {0, 1, 0}}, 6);
    }
    emitter.shape.steps = 0; /* each then splits one of the widest gaps */
    emitter.rate = only(50);
    run_anew(&emitter, 1, 60);
    cr_expect_gt(gaps().min, 0.6 * 2 * pi / 50);
}

Test(spawning, an_even_ellipse_is_spaced_by_length) {
    lofx_emitter_desc emitter = even_burst(LOFX_SHAPE_ELLIPSE_EDGE, 120);
    emitter.shape.size = (lofx_vec3){6, 2, 0};
    run_anew(&emitter, 0.1f, 10);
    assert_near(gaps().min, 13.3649 / 120, 1e-3);
    assert_near(gaps().max, 13.3649 / 120, 1e-3);
    emitter.bursts[0].count = only(3);
    emitter.shape.arc = (lofx_range){0, 180};
    run_anew(&emitter, 0.1f, 10);
    expect_places((lofx_vec3[]){{3, 0, 0}, {0, 1, 0}, {-3, 0, 0}}, 3);
}

/* At random, the least gap would be about a thirtieth of these. */
Test(spawning, even_areas_have_no_clumps) {
    const struct {
        lofx_shape_type type;
        double area;
    } shapes[] = {{LOFX_SHAPE_SPHERE, 4 * pi}, {LOFX_SHAPE_DISC, pi}, {LOFX_SHAPE_ELLIPSE, pi / 4}};
    for (int i = 0; i < 3; i++) {
        const lofx_emitter_desc emitter = even_burst(shapes[i].type, 300);
        run_anew(&emitter, 0.1f, 10);
        cr_expect_gt(gaps().min, 0.8 * sqrt(shapes[i].area / 300), "shape %d", i);
        cr_expect_lt(gaps().max, 1.1 * sqrt(shapes[i].area / 300), "shape %d", i);
    }
}

Test(spawning, launch_directions_are_even_too) {
    lofx_emitter_desc emitter = even_burst(LOFX_SHAPE_LINE, 3);
    emitter.shape.size = (lofx_vec3){0, 0, 2};
    emitter.spread = only(90);
    emitter.speed.value = only(1);
    run_anew(&emitter, 1, 10);
    expect_places((lofx_vec3[]){{0, 0, -2}, {0, 1, 0}, {0, 0, 2}}, 3);

    emitter.shape.type = LOFX_SHAPE_RING;
    emitter.spread = only(30);
    emitter.bursts[0].count = only(2);
    run_anew(&emitter, 1, 10);
    expect_places((lofx_vec3[]){{1.5f, 0.866025f, 0}, {-1.5f, 0.866025f, 0}}, 2);

    emitter.shape.type = LOFX_SHAPE_POINT;
    emitter.spread = only(180);
    emitter.bursts[0].count = only(200);
    run_anew(&emitter, 1, 10);
    cr_expect_gt(gaps().min, 0.8 * sqrt(4 * pi / 200));
    emitter.planar = true;
    run_anew(&emitter, 1, 10);
    assert_near(gaps().min, 2 * sin(pi / 200), 1e-4);
}

Test(spawning, each_trigger_spaces_its_own_burst) {
    lofx_emitter_desc emitters[2] = {burst_of(2), even_burst(LOFX_SHAPE_LINE, 0)};
    memcpy(emitters[0].on_birth.emitter, "line", sizeof "line");
    memcpy(emitters[1].name, "line", sizeof "line");
    emitters[0].on_birth.count = only(2);
    emitters[1].shape.size = (lofx_vec3){2, 0, 0};
    lofx_play(rig.world, effect_of(emitters, 2), (lofx_vec3){0, 0, 0});
    run(0.1f, 10);
    expect_places((lofx_vec3[]){{0, 0, 0}, {0, 0, 0}, {-1, 0, 0}, {1, 0, 0}, {-1, 0, 0}, {1, 0, 0}},
                  6);
}

/* Red at the top left, a faint blue beside it, and green at the bottom right, of 4 by 2. */
static lofx_emitter_desc image_burst(int count) {
    static const uint8_t pixels[2][4][4] = {{{255, 0, 0, 255}, {0, 0, 255, 51}},
                                            {[3] = {0, 255, 0, 204}}};
    lofx_emitter_desc emitter = even_burst(LOFX_SHAPE_IMAGE, count);
    emitter.shape.image = lofx_texture_create(
        rig.ctx, &(lofx_texture_desc){.width = 4, .height = 2, .pixels = (const uint8_t *)pixels});
    emitter.shape.size = (lofx_vec3){8, 0, 0};
    return emitter;
}

static void expect_color(lofx_color actual, lofx_color expected) {
    assert_place(((lofx_vec3){actual.r, actual.g, actual.b}),
                 ((lofx_vec3){expected.r, expected.g, expected.b}), 1e-5);
    assert_near(actual.a, expected.a, 1e-5);
}

Test(spawning, an_even_burst_puts_one_particle_on_each_opaque_pixel) {
    lofx_emitter_desc emitter = image_burst(1000);
    emitter.color.value = plain(0.5f, 1, 1, 1);
    lofx_context_set_quality(rig.ctx, 0);
    run_anew(&emitter, 0.1f, 10);
    expect_places((lofx_vec3[]){{-3, 1, 0}, {3, -1, 0}}, 2);
    expect_color(rig.particles[0].color, (lofx_color){0.5f, 0, 0, 1});
    expect_color(rig.particles[1].color, (lofx_color){0, 1, 0, 0.8f});
    cr_expect_eq(lofx_world_get_stats(rig.world).dropped_particles, 0);

    emitter.shape.alpha_threshold = 0;
    emitter.shape.image_region = (lofx_rect){0.25f, 0, 0.5f, 1};
    run_anew(&emitter, 0.1f, 10);
    expect_places((lofx_vec3[]){{-2, 2, 0}}, 1);
    expect_color(rig.particles[0].color, (lofx_color){0, 0, 1, 0.2f});
}

Test(spawning, random_particles_keep_the_colour_of_the_pixel_that_they_left) {
    lofx_emitter_desc emitter = image_burst(2000);
    emitter.shape.even = false;
    emitter.direction = (lofx_vec3){0, 0, 1};
    emitter.speed.value = (lofx_range){1, 5};
    emitter.lifetime = (lofx_range){0, 2};
    play(&emitter);
    lofx_texture_destroy(emitter.shape.image);
    assert_near(run(1, 30), 1000, 70);
    int reds = 0;
    for (int i = 0; i < rig.count; i++) {
        const lofx_particle *p = &rig.particles[i];
        reds += p->color.r == 1;
        assert_near(p->position.x, p->color.r == 1 ? -3 : 3, 1);
        assert_near(p->position.y, p->color.r == 1 ? 1 : -1, 1);
    }
    assert_near(reds, rig.count / 2.0, 50);
}

Test(spawning, a_large_image_is_sampled_all_over) {
    enum { SIDE = 300 };
    static uint8_t pixels[SIDE * SIDE * 4];
    memset(pixels, 255, sizeof pixels);
    lofx_emitter_desc emitter = even_burst(LOFX_SHAPE_IMAGE, 4000);
    emitter.shape.image = lofx_texture_create(
        rig.ctx, &(lofx_texture_desc){.width = SIDE, .height = SIDE, .pixels = pixels});
    run_anew(&emitter, 0.1f, 10);
    int quarters[4] = {0};
    for (int i = 0; i < rig.count; i++) {
        quarters[(rig.particles[i].position.x > 0) + 2 * (rig.particles[i].position.y > 0)]++;
    }
    for (int i = 0; i < 4; i++) {
        assert_near(quarters[i], 1000, 20);
    }
}

Test(spawning, a_wipe_orders_lifetimes_by_place) {
    lofx_emitter_desc emitter = corner_path(4);
    emitter.lifetime = (lofx_range){1, 4};
    emitter.shape.wipe = 1;
    run_anew(&emitter, 2.5f, 10);
    expect_places((lofx_vec3[]){{4, 0, 0}, {4, 2, 0}}, 2);

    emitter = image_burst(2);
    emitter.lifetime = (lofx_range){1, 4};
    emitter.shape.wipe = -1;
    run_anew(&emitter, 1.1f, 10);
    expect_places((lofx_vec3[]){{-3, 1, 0}}, 1);
}

Test(spawning, an_image_that_cannot_spawn_is_refused) {
    lofx_emitter_desc emitter = image_burst(1);
    emitter.shape.image_region = (lofx_rect){0.5f, 0, 0.5f, 0.5f};
    cr_expect_null(effect_of(&emitter, 1));
    expect_invalid(rig.ctx, "emitters[0].shape.image: no pixel of its region is as opaque");
    emitter.shape.image_region.width = 1;
    cr_expect_null(effect_of(&emitter, 1));
    expect_invalid(rig.ctx, "shape.image_region: it reaches outside the image");
    emitter.shape.image =
        lofx_texture_create(rig.ctx, &(lofx_texture_desc){.width = 4, .height = 4, .handle = 1});
    cr_expect_null(effect_of(&emitter, 1));
    expect_invalid(rig.ctx, "shape.image: it needs a texture made from pixels");
}

Test(spawning, a_live_edit_reads_a_new_region_and_allocates_for_nothing_else) {
    lofx_emitter_desc emitter = image_burst(2);
    lofx_effect *effect = effect_of(&emitter, 1);
    lofx_effect_desc desc = *lofx_effect_get_desc(effect);
    desc.emitters = &emitter;
    const allocation_counts before = rig.counts;
    emitter.shape.size.x = 4;
    cr_assert_eq(lofx_effect_set(effect, &desc), LOFX_OK);
    cr_expect_eq(rig.counts.made, before.made);
    emitter.shape.image_region = (lofx_rect){0.5f, 0, 0.5f, 1};
    cr_assert_eq(lofx_effect_set(effect, &desc), LOFX_OK);
    cr_expect_eq(rig.counts.live, before.live);
    lofx_play(rig.world, effect, (lofx_vec3){0, 0, 0});
    run(0.1f, 10);
    expect_places((lofx_vec3[]){{1, -1, 0}}, 1);
}
