/* Live particles against values worked out from each runtime's rules. */
#include "fixture.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

ImportSuite(meaning);

/* The fixtures' property lists have a sourcePosition, and the others have none. */
static void expect_place(const char *file, const lofx_particle *p, double x, double y) {
    const bool is_placed = strstr(file, ".plist");
    expect_near(p->position.x, x + (is_placed ? 160 : 0), 0.01);
    expect_near(p->position.y, y + (is_placed ? 240 : 0), 0.01);
    expect_near(p->position.z, 0, 0);
}

/* Every jet lives 2 s, grows from 10 to 30, and turns from orange to blue. */
static void expect_jet_look(const lofx_particle *p, double alpha) {
    expect_near(p->size, 10 + 10 * p->age, 1e-3);
    expect_near(p->color.r, 1 - p->age / 2, 1e-4);
    expect_near(p->color.g, 0.5 - p->age / 4, 1e-4);
    expect_near(p->color.b, p->age / 2, 1e-4);
    expect_near(p->color.a, alpha, 1e-4);
}

/* Ten a second leave at 100 along 90 degrees, under a gravity of (20, -50). */
static void expect_jet(const char *file, double x_sign, double y_sign) {
    cr_assert_eq(dump(file, "emitter", 1.5), 15);
    for (const lofx_particle *p = dumped; p < dumped + 15; p++) {
        const double t = p->age;
        expect_place(file, p, x_sign * 10 * t * t, y_sign * (100 * t - 25 * t * t));
        expect_jet_look(p, 1 - t / 4);
    }
    cr_expect_eq(dump(file, "emitter", 9), 20); /* those born from 7.05 s to 8.95 s */
}

Test(meaning, y_is_up_in_a_plist_and_down_in_a_pex) {
    expect_jet("jet.plist", 1, 1);
    expect_jet("binary.plist", 1, 1);
    expect_jet("jet.pex", 1, -1);
    expect_jet("jet.lap", 1, -1);
    succeeds("lofx import jet.pex --flip-y -o up.json");
    expect_jet("up.json", 1, 1);
    set_field("jet.plist", "yCoordFlipped", "-1");
    expect_jet("jet.plist", -1, -1);
}

static void expect_spiral(const char *file, double y_sign, double shrinking) {
    set_field(file, "emitterType", "1");
    cr_assert_eq(dump(file, "emitter", 1.5), 15);
    for (const lofx_particle *p = dumped; p < dumped + 15; p++) {
        const double radius = 50 - shrinking * p->age;
        const double angle = (1 + p->age) * M_PI / 2;
        expect_place(file, p, -radius * cos(angle), -y_sign * radius * sin(angle));
    }
}

Test(meaning, radius_mode_spirals_from_the_far_side) {
    expect_spiral("jet.plist", 1, 20);
    expect_spiral("jet.pex", -1, 20);
    set_field("jet.plist", "minRadius", "-1");
    set_field("jet.plist", "yCoordFlipped", "-1");
    expect_spiral("jet.plist", -1, 0);
}

Test(meaning, radial_and_tangential_forces_follow_the_runtime) {
    set_field("jet.plist", "gravityx", "0");
    set_field("jet.plist", "radialAcceleration", "50");
    dump("jet.plist", "emitter", 1.5);
    /* It cancels gravity. The runtime misses a frame of it, for the centre has no direction. */
    const double t = dumped[0].age;
    expect_near(dumped[0].position.y, 240 + 100 * t, 0.01);
    set_field("jet.pex", "gravity", "0");
    set_field("jet.pex", "tangentialAcceleration", "10");
    dump("jet.pex", "emitter", 0.5);
    expect_near(dumped[0].velocity.x, -10 * dumped[0].age, 0.2); /* (-n.y, n.x), with n down */
}

Test(meaning, a_lifetime_of_0_is_a_burst_or_a_full_pool) {
    set_field("jet.plist", "maxParticles", "800");
    set_field("jet.plist", "particleLifespan", "0");
    set_field("jet.plist", "particleLifespanVariance", "1");
    cr_expect_eq(dump("jet.plist", "emitter", 3), 800);
    set_field("jet.plist", "duration", "0.01");
    expect_near(dump("jet.plist", "emitter", 0.5), 200, 35); /* a quarter draw more than 0.5 */
    cr_expect_eq(dump("jet.plist", "emitter", 1.1), 0);
}

Test(meaning, variances_are_drawn_either_way_and_then_clamped) {
    set_field("jet.plist", "maxParticles", "4000");
    set_field("jet.plist", "sourcePositionVariancex", "-8");
    set_field("jet.plist", "gravityx", "0");
    set_field("jet.plist", "startParticleSizeVariance", "20");
    set_field("jet.plist", "startColorVarianceGreen", "1");
    const int count = dump("jet.plist", "emitter", 1);
    cr_assert_eq(count, 2000);
    int no_size = 0;
    int full_green = 0;
    int far_left = 0;
    for (const lofx_particle *p = dumped; p < dumped + count; p++) {
        expect_near(p->position.x, 160, 8);
        far_left += p->position.x < 156;
        no_size += p->size < 15 * p->age + 1e-3;
        full_green += p->color.g > 1 - p->age / 2 - 1e-4;
    }
    expect_near(far_left, 500, 70);
    expect_near(no_size, 500, 70);
    expect_near(full_green, 500, 70);
}

static void expect_blend(const char *file, const char *source, const char *destination,
                         const char *json) {
    char command[128];
    set_field(file, "blendFuncSource", source);
    set_field(file, "blendFuncDestination", destination);
    snprintf(command, sizeof command,
             "lofx import %s -o a.json 2>&1 && tr -d '\\n' <a.json | tr -s ' '", file);
    expect_text(succeeds(command), json);
}

Test(meaning, blend_factors_rotation_and_aspect) {
    expect_blend("jet.plist", "770", "1", "[0, 0, 1, 0.5]]]}, \"blend\": \"additive\"");
    expect_blend("jet.plist", "1", "1", "\"#0000ff\"]]}, \"blend\": \"additive\"");
    expect_blend("jet.plist", "1", "771", "[0, 0, 1, 0.5]]]} }");
    expect_blend("jet.pex", "1", "771", "\"glow\": {\"over_life\": [[0, 0], [1, 0.5]]}");
    expect_blend("jet.pex", "774", "771", "\"multiply\"");
    expect_blend("jet.pex", "770", "772", "blendFuncDestination: 772 reads the picture's alpha");
    expect_blend("jet.pex", "1", "769", "1 and 769 become \"additive\"");
    expect_text(succeeds("cat a.json"), "\"turn\": {\"over_life\": [[0, 0], [1, -90]]}");
    expect_text(succeeds("cat a.json"), "\"aspect\": 0.5");
}

/* Under 768 and 769 a source s over a picture d gives s s + d (1 - s). */
Test(meaning, a_sprite_that_hides_by_its_colour_is_exact_in_grey) {
    expect_blend("jet.pex", "768", "769", "the colour hides all channels by its brightest");
    write_file("grey.pex",
               "<particleEmitterConfig><maxParticles value='2'/><particleLifespan value='2'/>"
               "<startParticleSize value='9'/><finishParticleSize value='9'/>"
               "<startColor red='.5' green='.5' blue='.5' alpha='.1'/>"
               "<finishColor red='.5' green='.5' blue='.5' alpha='.1'/><texture name='wide.png'/>"
               "<blendFuncSource value='768'/><blendFuncDestination value='769'/>"
               "</particleEmitterConfig>");
    cr_expect_str_empty(run("lofx import grey.pex -o a.json").err);
    cr_assert_eq(dump("a.json", "emitter", 2), 1);
    expect_near(dumped[0].color.r, 0.5, 1e-6);
    expect_near(dumped[0].color.a, 0.5, 1e-6);
    succeeds("! grep blend a.json");
}

Test(meaning, the_editors_name_and_position_are_kept) {
    succeeds("sed -i 's#<speed #<configName value=\"flare\"/><sourcePosition x=\"3\" y=\"4\"/>&#' "
             "jet.pex && lofx import jet.pex -o a.json");
    cr_expect_eq(dump("a.json", "flare", 1.5), 15);
    expect_text(succeeds("cat a.json"), "\"position\": [3, -4, 0]");
}

/* One at once, then ten in the second after the delay. Wind and Gravity are velocities. */
static void expect_libgdx_jet(void) {
    cr_assert_eq(dump("jet.p", "jet", 0.45), 0);
    cr_assert_eq(dump("jet.p", "jet", 2), 11);
    for (const lofx_particle *p = dumped; p < dumped + 11; p++) {
        const double t = p->age;
        expect_place("jet.p", p, 5 + 20 * t, 100 * t - 25 * t * t);
        expect_jet_look(p, 1 - fabs(t - 1));
    }
}

Test(meaning, all_four_generations_of_libgdx_play_alike) {
    expect_libgdx_jet();
    succeeds("sed -i /^independent/d jet.p");
    expect_libgdx_jet();
    succeeds("sed -i 's/X Scale/Scale/; /Y Scale/,+1d; /spriteMode/d; s/Paths/Path/' jet.p");
    expect_libgdx_jet();
    succeeds("sed -i /premultipliedAlpha/d jet.p");
    expect_libgdx_jet();
}

Test(meaning, libgdx_draws_life_once_a_loop_unless_it_is_independent) {
    succeeds("sed -i 's/highMin: 2000/highMin: 1600/' jet.p");
    for (int independent = 0; independent < 2; independent++) {
        dump("jet.p", "jet", 2);
        const double first = 20 * dumped[0].age / (dumped[0].size - 10);
        const double second = 20 * dumped[1].age / (dumped[1].size - 10);
        expect_near(first, 1.8, 0.2);
        cr_expect_eq(fabs(first - second) > 1e-4, independent);
        succeeds("sed -i 's/independent: false/independent: true/' jet.p");
    }
}

/* Half a second is taken in one step, at the Gravity of that age, which is 25. */
Test(meaning, libgdx_life_offset_ages_a_newborn_in_one_step) {
    succeeds("sed -i '/Life Offset/{n;s/.*/active: true\\nlowMin: 0\\nlowMax: 0\\nhighMin: 500\\n"
             "highMax: 500\\nrelative: false\\nscalingCount: 1\\nscaling0: 1\\ntimelineCount: 1\\n"
             "timeline0: 0/}' jet.p");
    cr_expect_str_empty(run("lofx check jet.p").err);
    cr_assert_eq(dump("jet.p", "jet", 1.6), 11);
    const double step = 0.5005; /* with the half millisecond that every burst is given */
    for (const lofx_particle *p = dumped; p < dumped + 11; p++) {
        const double t = p->age;
        expect_place("jet.p", p, 5 + 20 * t,
                     100 * t - 50 * step * step - 25 * (t * t - step * step));
        expect_jet_look(p, 1 - fabs(t - 1));
    }
    expect_near(dumped[0].age, 1.6, 1e-3);
}

Test(meaning, libgdx_aligns_a_particle_at_rest_only_if_its_rotation_is_constant) {
    succeeds("sed -i '/Velocity/,/timeline0/c- Velocity -\\nactive: false' jet.p && "
             "sed -i 's/aligned: false/aligned: true/' jet.p");
    succeeds("lofx import jet.p -o a.json && ! grep aligned a.json");
    succeeds("sed -i '/Rotation/,/timeline1/s/scaling0: 0/scaling0: 1/' jet.p");
    expect_text(succeeds("lofx import jet.p -o a.json && cat a.json"),
                "\"course\": {\"angle\": 90, \"aligned\": true}");
}

static void expect_half_ring(const char *file, double y_sign) {
    cr_assert_eq(dump(file, "ring", 1), 30);
    for (const lofx_particle *p = dumped; p < dumped + 30; p++) {
        cr_assert(p->position.y * y_sign >= 0 && p->velocity.y * y_sign >= 0, "%s", file);
    }
}

Test(meaning, the_top_of_a_libgdx_ellipse_is_its_lower_half) {
    succeeds("sed 's/side: both/side: top/' pair.p >top.p && sed 's/side: both/side: bottom/' "
             "pair.p >bottom.p && lofx import top.p --flip-y -o flipped.json");
    expect_half_ring("top.p", -1);
    expect_half_ring("bottom.p", 1);
    expect_half_ring("flipped.json", 1);
}

Test(meaning, libgdx_emitters_fill_up_leave_an_edge_and_steer) {
    cr_assert_eq(dump("pair.p", "ring", 1), 30);
    for (const lofx_particle *p = dumped; p < dumped + 30; p++) {
        expect_near(hypotf(p->position.x, p->position.y), 20 + 10 * p->age, 0.01);
    }
    cr_assert_eq(dump("pair.p", "curl", 1), 1 + 50);
    for (const lofx_particle *p = dumped; p < dumped + 51; p++) {
        const double life = 4 - 2 * (1 - p->age + 0.016); /* read as its first frame ends */
        const double radius = 100 * life / (2 * M_PI);
        expect_near(hypot(p->position.x + radius, p->position.y), radius, 0.5);
    }
    expect_near(dump("pair.p", "curl", 1.6), 71, 1); /* as libGDX has */
}
