/* Saving and restoring a world. */
#include "particles/world.h"
#include "random_game.h"
#include "rig.h"

RIG_SUITE(snapshots);

typedef struct saved {
    size_t size;
    uint8_t bytes[1 << 18];
} saved;

static saved first;
static saved second;

static size_t size_needed(void) {
    lofx_archive counter = {0};
    lofx_world_snapshot(rig.world, &counter);
    return counter.used;
}

static void save(saved *to) {
    lofx_archive archive = {to->bytes, 0, false};
    to->size = size_needed();
    assert_near((double)to->size, 0, sizeof to->bytes);
    lofx_world_snapshot(rig.world, &archive);
    assert_near((double)archive.used, (double)to->size, 0);
}

static lofx_result restore(saved *from) {
    lofx_archive archive = {from->bytes, 0, true};
    const lofx_result result = lofx_world_check_snapshot(rig.world, &archive);
    if (result == LOFX_OK) {
        lofx_world_snapshot(rig.world, &archive);
        cr_assert_eq(archive.used, from->size);
    }
    return result;
}

static bool are_same(const saved *a, const saved *b) {
    return a->size == b->size && memcmp(a->bytes, b->bytes, a->size) == 0;
}

Test(snapshots, the_same_calls_give_the_same_bits_and_nothing_is_allocated) {
    const lofx_world_desc tight = {700, 6, 11, 4, 1, {0, 0, 1}};
    long values = 0;
    for (uint32_t seed = 0; seed < 60; seed++) {
        random_game game = game_open(seed, seed % 4 == 3, seed % 3 ? NULL : &tight);
        game_run(&game, 40);
        const int allocations = rig.counts.made;
        random_game again = game;
        save(&first);
        game_run(&game, 30);
        random_game other = game;
        game_run(&other, 20);
        cr_assert_eq(restore(&first), LOFX_OK);
        save(&second);
        cr_assert(are_same(&first, &second), "seed %u", seed);
        game_run(&again, 30);
        cr_assert_eq(again.seen.hash, game.seen.hash, "seed %u", seed);
        cr_assert_eq(rig.counts.made, allocations);
        values += game.seen.values;
        game_close(&game);
    }
    cr_assert_gt(values, 5000000);
}

static void keep_descs(const random_game *game, lofx_emitter_desc descs[GAME_EFFECTS][2]) {
    for (int i = 0; i < GAME_EFFECTS; i++) {
        memcpy(descs[i], lofx_effect_get_desc(game->effects[i])->emitters, sizeof descs[i]);
    }
}

/* The first is left alone, since it holds the only reference to its sub-effect. */
static void set_descs(const random_game *game, lofx_emitter_desc descs[GAME_EFFECTS][2], int turn) {
    for (int i = 1; i < GAME_EFFECTS; i++) {
        lofx_effect_desc desc = *lofx_effect_get_desc(game->effects[i]);
        desc.emitters = descs[(i + turn) % GAME_EFFECTS];
        cr_assert_eq(lofx_effect_set(game->effects[i], &desc), LOFX_OK);
    }
}

Test(snapshots, setting_the_effects_back_first_disturbs_nothing) {
    static lofx_emitter_desc descs[GAME_EFFECTS][2];
    for (uint32_t seed = 0; seed < 30; seed++) {
        random_game game = game_open(seed, false, NULL);
        game_run(&game, 40);
        random_game again = game;
        save(&first);
        keep_descs(&game, descs);
        game_run(&game, 20);
        random_game other = game;
        set_descs(&game, descs, 1);
        game_run(&other, 10);
        set_descs(&game, descs, 0);
        cr_assert_eq(restore(&first), LOFX_OK);
        game_run(&again, 20);
        cr_assert_eq(again.seen.hash, game.seen.hash, "seed %u", seed);
        game_close(&game);
    }
}

Test(snapshots, particles_fit_an_effect_that_has_been_set_since) {
    lofx_emitter_desc emitter = burst_of(100);
    emitter.gravity = at(0, -8, 0);
    lofx_effect *effect = effect_of(&emitter, 1);
    lofx_play(rig.world, effect, at(0, 0, 0));
    run(0.25f, 60);
    save(&first);
    lofx_effect_desc desc = *lofx_effect_get_desc(effect);
    desc.emitters = &emitter;
    emitter.capacity = 10;
    emitter.space = LOFX_SPACE_LOCAL;
    cr_assert_eq(lofx_effect_set(effect, &desc), LOFX_OK);
    cr_assert_eq(restore(&first), LOFX_OK);
    cr_assert_eq(run(0.75f, 60), 10);
    assert_place(rig.particles[0].position, at(0, -4, 0), 1e-4);
}

/* A hundred particles in ten instances, after a crowd of `crowd` has come and gone. */
static size_t size_after_crowd(const lofx_world_desc *desc, int crowd) {
    const lofx_emitter_desc emitter = burst_of(10);
    lofx_effect *effect = effect_of(&emitter, 1);
    lofx_play_desc how = lofx_play_defaults();
    rig_new_world(desc);
    for (int i = 0; i < crowd + 10; i++) {
        how.group = i < crowd;
        lofx_play_with(rig.world, effect, &how);
    }
    lofx_world_update(rig.world, 0.01f);
    lofx_world_clear_group(rig.world, 1);
    cr_assert_eq(lofx_world_get_stats(rig.world).particles, 100);
    return size_needed();
}

static void expect_opaque_meshes(int instances) {
    int count = 0;
    const lofx_command *commands = draw_for((lofx_caps){.depth = true}, &count);
    cr_expect_eq(count > 0 && commands->state.depth == LOFX_DEPTH_WRITE, instances > 0);
    cr_expect_eq(rig.world->opaque_mesh_count, instances);
}

Test(snapshots, the_count_of_opaque_meshes_follows_edits_and_restores) {
    lofx_emitter_desc emitter = burst_of(1);
    lofx_effect *sprite = effect_of(&emitter, 1);
    lofx_effect *effect = effect_of(&emitter, 1);
    lofx_effect_desc desc = *lofx_effect_get_desc(effect);
    desc.emitters = &emitter;
    lofx_play(rig.world, effect, at(0, 0, 0));
    lofx_play(rig.world, effect, at(1, 0, 0));
    run(0.1f, 60);
    save(&first);
    expect_opaque_meshes(0);
    emitter.mesh = LOFX_MESH_BOX;
    cr_assert_eq(lofx_effect_set(effect, &desc), LOFX_OK);
    expect_opaque_meshes(2);
    run(11, 15);
    expect_opaque_meshes(0);
    cr_assert_eq(restore(&first), LOFX_OK);
    expect_opaque_meshes(2);
    lofx_world_replace_effect(rig.world, effect, sprite);
    expect_opaque_meshes(0);
    cr_assert_eq(restore(&first), LOFX_OK);
    emitter.mesh = LOFX_MESH_NONE;
    cr_assert_eq(lofx_effect_set(effect, &desc), LOFX_OK);
    expect_opaque_meshes(0);
}

Test(snapshots, the_size_follows_what_is_alive) {
    const lofx_world_desc small = {100, 10, 10, 0, 0, {0, 1, 0}};
    const lofx_world_desc huge = {4000000, 16384, 16384, 4096, 0, {0, 1, 0}};
    const size_t size = size_after_crowd(&small, 0);
    cr_assert_lt(size, 100 * 36 + 10 * 640 + 400);
    cr_assert_eq(size_after_crowd(&huge, 16374), size);
}

/* It would have to, if it rebuilt a free list or read the generations. */
Test(snapshots, neither_direction_touches_what_has_never_been_used) {
    const lofx_world_desc desc = {100000, 1000, 1000, 0, 0, {0, 1, 0}};
    size_after_crowd(&desc, 0);
    const lofx_world *world = rig.world;
    uint8_t *const unused[] = {(uint8_t *)&world->slots[11], (uint8_t *)&world->order[11],
                               (uint8_t *)&world->emitters[11], (uint8_t *)&world->pool.links[11],
                               (uint8_t *)&world->pool.blocks[11]};
    enum { MARKED = 3000, MARK = 0xa5 };
    save(&first);
    for (int i = 0; i < LOFX_COUNT(unused); i++) {
        memset(unused[i], MARK, MARKED);
    }
    cr_assert_eq(restore(&first), LOFX_OK);
    save(&second);
    cr_assert(are_same(&first, &second));
    for (int i = 0; i < LOFX_COUNT(unused) * MARKED; i++) {
        const uint8_t byte = unused[i / MARKED][i % MARKED];
        assert_near(byte, MARK, 0);
    }
}

Test(snapshots, references_are_counted) {
    const lofx_emitter_desc emitter = burst_of(1);
    const int allocations = rig.counts.live;
    save(&first);
    const lofx_instance id = play(&emitter); /* the instance holds the only reference */
    run(0.1f, 10);
    save(&second);
    const lofx_instance later = play(&emitter);
    cr_assert_eq(restore(&second), LOFX_OK);
    cr_assert_eq(restore(&second), LOFX_OK);
    cr_assert(lofx_is_playing(rig.world, id));
    cr_assert_not(lofx_is_playing(rig.world, later));
    cr_assert_eq(run(0.1f, 10), 1);
    cr_assert_eq(restore(&first), LOFX_OK);
    cr_assert_eq(rig.counts.live, allocations);
    cr_assert_eq(restore(&second), LOFX_ERROR_INVALID);
    cr_assert_not_null(strstr(lofx_last_error(rig.ctx), "has been freed"));
}

Test(snapshots, a_world_that_has_grown_refuses) {
    save(&first);
    lofx_world_reserve(rig.world, &(lofx_world_desc){.max_instances = 1});
    cr_assert_eq(restore(&first), LOFX_OK);
    lofx_world_reserve(rig.world, &(lofx_world_desc){.max_events = 300});
    cr_assert_eq(restore(&first), LOFX_ERROR_INVALID);
    cr_assert_not_null(strstr(lofx_last_error(rig.ctx), "max_events was 256, and is 300"));
}

/* Only GCC can say which bytes of a struct are padding. Outside a union, GCC 12 loses its place
   after a long array. */
#if defined(__GNUC__) && __GNUC__ >= 11
#define CLEAR_PADDING(type, object) __builtin_clear_padding((union { type only; } *)(object))
#else
#define CLEAR_PADDING(type, object) cr_skip_test("the compiler cannot find padding")
#endif

/* A mask is a struct whose bytes are 0 where they are padding, or not state to save. */
#define MASK(type, name)                                                                           \
    static type name;                                                                              \
    memset(&(name), 1, sizeof(name));                                                              \
    CLEAR_PADDING(type, &(name))
#define EXCEPT(field) memset((void *)&(field), 0, sizeof(field))

/* A byte of 2 is a pointer or a count, which saving follows, so it is not safe to change. */
#define LEAVE(from, to) memset((void *)&(from), 2, (size_t)((char *)(&(to) + 1) - (char *)&(from)))

static void check_bytes(void *object, const void *mask, size_t size, const char *name) {
    save(&first);
    for (size_t i = 0; i < size; i++) {
        const uint8_t wanted = ((const uint8_t *)mask)[i];
        if (wanted == 2) {
            continue;
        }
        ((uint8_t *)object)[i] ^= 1;
        save(&second);
        ((uint8_t *)object)[i] ^= 1;
        if (are_same(&first, &second) == wanted) {
            cr_assert_fail("byte %zu of %s is %s", i, name, wanted ? "not saved" : "padding");
        }
    }
}

Test(snapshots, every_field_of_an_instance_is_saved_and_no_padding) {
    MASK(lofx_effect_instance, instance);
    MASK(lofx_emitter_instance, em);
    MASK(lofx_event, event);
    lofx_emitter_desc emitter = burst_of(1);
    emitter.on_birth.event = true;
    lofx_effect_instance *playing = &rig.world->slots[play(&emitter).index];
    run(0.1f, 10);
    LEAVE(instance.effect, instance.emitters);
    LEAVE(em.next, em.chain);
    EXCEPT(event.play); /* polling fills it in */
    check_bytes(playing, &instance, sizeof instance, "lofx_effect_instance");
    check_bytes(playing->emitters, &em, sizeof em, "lofx_emitter_instance");
    check_bytes(&rig.world->events[0].event, &event, sizeof event, "lofx_event");
}

Test(snapshots, every_field_of_a_world_is_saved_and_no_padding) {
    MASK(lofx_world, w);
    lofx_world *world = rig.world;
    LEAVE(w.ctx, w.free_emitter_count);
    LEAVE(w.events, w.events_polled);
    EXCEPT(w.allowance); /* every call that uses it resets it */
    EXCEPT(w.start_allowance);
    EXCEPT(w.call_depth); /* 0 between calls */
    EXCEPT(w.surfaces.up);
    EXCEPT(w.surfaces.ground);
    EXCEPT(w.roofs);     /* the level saves itself */
    EXCEPT(w.progress);  /* the same between any two updates */
    EXCEPT(w.update_dt); /* each update sets it */
    LEAVE(w.budget.is_hidden, w.budget.user);
    EXCEPT(w.budget.list); /* NOLINT(bugprone-sizeof-expression): the pointer itself is meant */
    EXCEPT(w.walk_scratch);
    world->surfaces.collider_count = LOFX_MAX_WORLD_COLLIDERS;
    world->shelter_count = LOFX_MAX_SHELTERS;
    world->lighting.spot_count = LOFX_MAX_WORLD_LAMPS;
    world->viewer_count = LOFX_MAX_VIEWERS;
    world->group_count = LOFX_GROUPS;
    LEAVE(w.surfaces.collider_count, w.surfaces.collider_count);
    LEAVE(w.shelter_count, w.shelter_count);
    LEAVE(w.lighting.spot_count, w.lighting.spot_count);
    LEAVE(w.viewer_count, w.viewer_count);
    LEAVE(w.group_count, w.group_count);
    check_bytes(world, &w, sizeof w, "lofx_world");
}
