/* A kind of the game's own, made with the public headers alone. */
#include "rig.h"

TestSuite(own_kind, .init = rig_open, .fini = rig_close);

typedef struct beacon {
    float speed;
    lofx_texture *texture;
    float angle;
} beacon;

static const lofx_param rows[] = {
    {.name = "speed", .type = LOFX_PARAM_FLOAT, .max = 10, .initial = {2}},
    {.name = "texture", .type = LOFX_PARAM_TEXTURE, .offset = offsetof(beacon, texture)},
};
static const lofx_param_table table = {rows, 2, offsetof(beacon, angle)};

static void turn(void *effect, float dt) {
    beacon *self = effect;
    self->angle += self->speed * dt;
}

static const lofx_kind kind = {
    .name = "beacon", .summary = "Turns", .params = &table, .size = sizeof(beacon), .update = turn};

Test(own_kind, is_found_once_registered) {
    cr_expect_null(lofx_kind_find(ctx, "beacon"));
    expect_ok(lofx_kind_register(ctx, &kind));
    expect_ok(lofx_kind_register(ctx, &kind));
    int count = 0;
    while (lofx_kind_at(NULL, count)) {
        count++;
    }
    cr_expect(lofx_kind_at(ctx, count) == &kind && !lofx_kind_at(ctx, count + 1));
    cr_expect_eq(lofx_kind_find(ctx, "beacon"), &kind);
    cr_expect_null(lofx_kind_find(ctx, "bacon"));
    expect_invalid(ctx, "the nearest is \"beacon\"");
    lofx_kind rival = kind;
    rival.name = "water";
    expect_refused(lofx_kind_register(ctx, &rival), "already a kind called \"water\"");
    expect_refused(lofx_kind_register(ctx, &(lofx_kind){.name = "bare"}), "needs");
}

Test(own_kind, plain_data_needs_no_functions_to_be_set_or_saved) {
    uint8_t state[16384];
    add_default(&kind);
    const beacon *self = lofx_scene_get_object(scene, "beacon", &kind);
    lofx_scene_update(scene, 0.5f);
    const size_t size = lofx_scene_save_state(scene, state, sizeof state);
    expect_ok(lofx_scene_set_float(scene, "beacon.speed", 4));
    expect_refused(lofx_scene_set_float(scene, "beacon.speed", 11), "beacon.speed: 11");
    lofx_scene_update(scene, 0.5f);
    cr_expect_eq(self->angle, 3);
    expect_ok(lofx_scene_restore_state(scene, state, size));
    cr_expect(self->angle == 1 && self->speed == 2);
}

Test(own_kind, the_scene_keeps_its_texture_alive) {
    const lofx_texture_desc texel = {
        .width = 1, .height = 1, .pixels = (uint8_t[4]){1, 2, 3, 4}, .key = 7};
    const beacon desc = {.texture = lofx_texture_create(ctx, &texel)};
    expect_ok(lofx_scene_add(scene, "beacon", &kind, &desc));
    lofx_texture_destroy(desc.texture);
    expect_ok(lofx_scene_set_float(scene, "beacon.speed", 4));
    cr_expect_eq(lofx_texture_find(ctx, 7), desc.texture);
    lofx_texture_destroy(desc.texture);
    expect_ok(lofx_scene_set_desc(scene, "beacon", &(beacon){0}, false));
    cr_expect_null(lofx_texture_find(ctx, 7));
}

static void rewind_beacon(void *effect) { ((beacon *)effect)->angle = 0; }

Test(own_kind, is_told_when_it_is_disabled) {
    lofx_kind told = kind;
    told.disable = rewind_beacon;
    add_default(&told);
    const beacon *self = lofx_scene_get_object(scene, "beacon", &told);
    lofx_scene_update(scene, 0.5f);
    expect_ok(lofx_scene_enable(scene, "beacon", true));
    cr_expect_eq(self->angle, 1);
    expect_ok(lofx_scene_enable(scene, "beacon", false));
    cr_expect_eq(self->angle, 0);
    expect_ok(lofx_scene_remove(scene, "beacon"));
}
