/* Saving and restoring. */
#include "rig.h"

GroundSuite(snapshots);

static const lofx_vec3 origin = {0, 0, 0};
static uint8_t saved[1 << 18];

static size_t size_of(const lofx_kind *kind, void *effect) {
    lofx_archive archive = {0};
    kind->snapshot(effect, &archive);
    return archive.used;
}

static size_t save(const lofx_kind *kind, void *effect) {
    const size_t size = size_of(kind, effect);
    cr_assert_leq(size, sizeof saved);
    lofx_archive archive = {.bytes = saved};
    kind->snapshot(effect, &archive);
    cr_expect_eq(archive.used, size);
    return size;
}

static void restore(const lofx_kind *kind, void *effect, size_t size) {
    const int allocations = rig.counts.made;
    lofx_archive archive = {.bytes = saved, .restoring = true};
    kind->snapshot(effect, &archive);
    cr_expect_eq(archive.used, size, "%s", kind->name);
    cr_expect_eq(rig.counts.made, allocations);
}

/* Saves, goes on, is upset, and must then go the same way again. */
static void expect_replay(const subject *s, void *effect, const any_desc *upset, const char *name) {
    const lofx_kind *kind = s->kind;
    const uint64_t then = picture_of(kind, effect);
    const size_t size = save(kind, effect);
    run(s, effect, 12, 26, origin);
    const uint64_t later = picture_of(kind, effect);
    cr_expect_neq(later, then, "%s", kind->name);

    cr_expect_eq(kind->set(effect, upset), LOFX_OK);
    kind->shift(effect, at(0.3f, 0.1f, 0));
    run(s, effect, 26, 30, origin);
    picture_of(kind, effect);

    restore(kind, effect, size);
    cr_expect_eq(picture_of(kind, effect), then, "%s after %s", kind->name, name);
    run(s, effect, 12, 26, origin);
    cr_expect_eq(picture_of(kind, effect), later, "%s after %s", kind->name, name);
}

static void replay_after_change(const subject *s, const lofx_param *param, size_t offset) {
    if (!param->fixed) {
        any_desc desc = s->desc;
        change(param, (char *)&desc + offset);
        void *effect = make(s->kind, &s->desc);
        run(s, effect, 0, 12, origin);
        expect_replay(s, effect, &desc, param->name);
        cr_expect_arr_eq((const char *)s->kind->get(effect) + offset,
                         (const char *)&s->desc + offset, lofx_param_get_size(param));
        s->kind->destroy(effect);
    }
}

Test(snapshots, the_same_calls_give_the_same_bits_whatever_changed_between) {
    for_each_param(replay_after_change);
}

Test(snapshots, water_gets_back_its_obstacles_its_grid_and_a_fresh_dent) {
    const subject *s = &rig.subjects[WATER];
    const uint8_t island[9] = {[4] = 1};
    for (int obstructed = 0; obstructed < 2; obstructed++) {
        lofx_context_set_quality(rig.ctx, 1);
        lofx_water *water = make(s->kind, &s->desc);
        lofx_water_set_obstacles(water, obstructed ? island : NULL, 3, 3);
        run(s, water, 0, 12, origin);
        lofx_water_drop(water, at(1.4f, 0, 0), 0.7f, 0.1f);
        const uint64_t then = picture_of(s->kind, water);
        const size_t size = save(s->kind, water);
        lofx_water_set_obstacles(water, obstructed ? NULL : island, 3, 3);
        lofx_context_set_quality(rig.ctx, 0);
        run(s, water, 12, 20, origin);
        restore(s->kind, water, size);
        cr_expect_eq(picture_of(s->kind, water), then);
        cr_expect_eq(lofx_water_at(water, origin).wet, !obstructed);
    }
}

Test(snapshots, sleeping_water_saves_no_heights_and_is_restored_calm) {
    const lofx_kind *kind = lofx_water_kind();
    lofx_water *water = lofx_water_create(rig.ctx, NULL);
    const uint64_t calm = picture_of(kind, water);
    const size_t size = save(kind, water);
    cr_expect_lt(size, 512);
    lofx_water_drop(water, origin, 1, 0.1f);
    cr_expect_eq(size_of(kind, water), size + sizeof(float[2][128][128]));
    cr_expect_neq(picture_of(kind, water), calm);
    restore(kind, water, size);
    cr_expect(lofx_water_get_stats(water).asleep);
    cr_expect_eq(picture_of(kind, water), calm);
}

Test(snapshots, marks_save_only_those_in_use_and_upload_only_what_changed) {
    const lofx_kind *kind = lofx_marks_kind();
    lofx_marks *marks = lofx_marks_create(rig.ctx, NULL);
    const size_t empty = size_of(kind, marks);
    cr_expect_lt(empty, 256);
    play_at(kind, marks, origin);
    const size_t size = save(kind, marks);
    cr_expect_eq(size, empty + 129);

    int count = 0;
    const lofx_mesh_info *mesh =
        lofx_mesh_get_info(draw(kind, marks, rig.lists[1], &count)->as.triangles.mesh);
    uint32_t version = mesh->version;
    restore(kind, marks, size);
    cr_expect_eq(mesh->version, version);
    lofx_marks_shift(marks, at(1, 0, 0));
    version = mesh->version;
    restore(kind, marks, size);
    cr_expect_gt(mesh->version, version);
}

Test(snapshots, snow_shadows_get_back_their_lamps_and_wind) {
    const subject *s = &rig.subjects[SNOW_BAKED];
    void *shadows = make(s->kind, &s->desc);
    const size_t size = save(s->kind, shadows);
    run(s, shadows, 0, 5, origin);
    const uint64_t later = picture_of(s->kind, shadows);
    rig.environment.lamp_count = 1;
    rig.environment.lamps[0].angle = 20;
    rig.environment.wind.x = -9;
    s->kind->set_environment(shadows, &rig.environment);
    cr_expect_lt(size_of(s->kind, shadows), size * 6 / 10);
    restore(s->kind, shadows, size);
    run(s, shadows, 0, 5, origin);
    cr_expect_eq(picture_of(s->kind, shadows), later);
}

Test(snapshots, a_texture_comes_back_unless_it_has_been_freed) {
    const lofx_kind *kind = lofx_hemisphere_kind();
    lofx_hemisphere *lit = make(kind, &rig.subjects[HEMISPHERE].desc);
    lofx_hemisphere_set_texture(lit, rig.texture);
    const size_t size = save(kind, lit);
    lofx_hemisphere_set_texture(lit, NULL);
    restore(kind, lit, size);
    cr_expect_eq(lofx_hemisphere_get_desc(lit)->texture, rig.texture);
    lofx_hemisphere_set_texture(lit, NULL);
    lofx_texture_destroy(rig.texture);
    restore(kind, lit, size);
    cr_expect_null(lofx_hemisphere_get_desc(lit)->texture);
}
