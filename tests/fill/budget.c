/* A cap on fill, against the fill that is then drawn. */
#include "rig.h"

typedef struct held {
    double mean, most; /* as shares of the cap */
} held;

static double listed_fill(void) {
    lofx_draw_list_reset(rig.cheap);
    lofx_world_draw(rig.world, &rig.camera, rig.cheap);
    const lofx_draw_list_stats stats =
        lofx_draw_list_get_stats(rig.cheap, rig.room.width, rig.room.height);
    return stats.fill + stats.copied;
}

static void set_cap(double cap) {
    lofx_world_set_viewers(rig.world, &rig.camera, 1);
    lofx_world_set_budget(rig.world, &(lofx_budget){.fill = (float)cap, .list = rig.cheap});
}

/* Over three seconds, beginning half a second after the cap. */
static held hold_to(double cap) {
    enum { LOOKS = 36 };
    held found = {0};
    set_cap(cap);
    rig_run(0.5f);
    for (int i = 0; i < LOOKS; i++) {
        rig_run(3.0f / LOOKS);
        const double share = rig_fill(rig.cheap) / cap;
        found.mean += share / LOOKS;
        found.most = fmax(found.most, share);
    }
    return found;
}

static void expect_held(const char *what, float quality, double cap) {
    const held found = hold_to(cap);
    cr_log_info("%s: %s at %g, capped at %.3g: %.2f of that, and %.2f at most", rig.name, what,
                quality, cap, found.mean, found.most);
    cr_expect(found.mean > 0.8 && found.most < 1.2, "%s: %s at %g", rig.name, what, quality);
}

TestEachWay(budget, holds_for_the_wall_from_outside_and_inside) {
    static const struct {
        float quality, cap;
    } rows[] = {{1, 8}, {1, 3}, {0.75f, 3}, {0.75f, 2}, {0, 2}};
    rig_open(*chosen, 480, 270);
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        rig_show("wall", rows[i].quality);
        expect_held("the wall", rows[i].quality, rows[i].cap);
        rig_show("wall", rows[i].quality);
        rig_look((lofx_vec3){0.5f, 2, 1.8f}, (lofx_vec3){0.5f, 2, 0});
        expect_held("inside it", rows[i].quality, rows[i].cap);
    }
}

Test(budget, halves_each_steady_preset, .fini = rig_close) {
    static const char *const steady[] = {"fire", "flamethrower", "rain", "smoke", "snow"};
    rig_open(WITH_SHADERS, 640, 360);
    for (size_t i = 0; i < sizeof steady / sizeof *steady; i++) {
        rig_show(steady[i], 1);
        rig_run(3);
        const double ratio = hold_to(listed_fill() / 2).mean;
        cr_log_info("%s fills %.2f times its cap", steady[i], ratio);
        cr_expect(ratio > 0.8 && ratio < 1.2, "%s", steady[i]);
    }
}

Test(budget, gives_back_every_sprite_when_there_is_room, .fini = rig_close) {
    rig_open(WITH_SHADERS, 640, 360);
    rig_show("wall", 1);
    rig_run(4);
    const double uncapped = listed_fill();
    rig_show("wall", 1);
    set_cap(2);
    rig_run(1);
    cr_assert_lt(listed_fill(), 2.4);
    set_cap(100);
    rig_run(3);
    cr_expect_eq(listed_fill(), uncapped);
}
