/* Setting an effect's description while it plays. */
#include "determinism/random_effect.h"
#include "particles/world.h"
#include "random_game.h"
#include "rig.h"

RIG_SUITE(editing);

static lofx_effect *effect;
static lofx_instance id;

static void begin(const lofx_emitter_desc *emitters, int count) {
    rig_new_world(NULL);
    effect = effect_of(emitters, count);
    id = lofx_play(rig.world, effect, at(0, 0, 0));
}

static lofx_result set_emitters(lofx_effect *edited, const lofx_emitter_desc *emitters) {
    lofx_effect_desc desc = *lofx_effect_get_desc(edited);
    desc.emitters = emitters;
    return lofx_effect_set(edited, &desc);
}

/* Sets the effect, and reads the particles again. */
static int set(const lofx_emitter_desc *emitters) {
    cr_assert_eq(set_emitters(effect, emitters), LOFX_OK, "%s", lofx_last_error(rig.ctx));
    return snapshot();
}

static void assert_refused(lofx_result result, const char *message) {
    cr_assert_eq(result, LOFX_ERROR_INVALID);
    cr_assert_not_null(strstr(lofx_last_error(rig.ctx), message), "%s", lofx_last_error(rig.ctx));
}

static void look_away(void) {
    const lofx_camera away =
        lofx_camera_perspective(400, 400, &(lofx_look_at){{0, 0, 60}, {0, 0, 70}});
    lofx_world_set_viewers(rig.world, &away, 1);
}

/* ---- What follows ---- */

Test(editing, live_particles_take_the_new_look_in_every_world) {
    lofx_emitter_desc emitter = burst_of(5);
    begin(&emitter, 1);
    lofx_world *other = lofx_world_create(rig.ctx, NULL);
    lofx_play(other, effect, at(0, 0, 0));
    lofx_world_update(other, 0.1f);
    run(0.1f, 10);
    emitter.color.value = plain(0, 1, 0, 0.5f);
    emitter.size.value = only(3);
    emitter.capacity = 2;
    cr_assert_eq(set(&emitter), 2);
    assert_near(rig.particles[0].size, 3, 1e-6);
    assert_near(rig.particles[0].color.a, 0.5, 1e-6);
    cr_assert_eq(lofx_world_get_stats(other).particles, 2);
}

Test(editing, the_rate_changes_within_a_loop_and_comes_back_from_zero) {
    lofx_emitter_desc emitter = stream_of(100, 1);
    begin(&emitter, 1);
    cr_assert_eq(run(0.2f, 50), 20);
    emitter.rate = only(1000);
    set(&emitter);
    cr_assert_eq(run(0.2f, 50), 220);
    emitter.rate = only(0);
    set(&emitter);
    cr_assert_eq(run(2, 50), 0);
    emitter.rate = only(50);
    set(&emitter);
    cr_assert_eq(run(0.2f, 50), 10);
    lofx_stop(rig.world, id);
    emitter.rate = only(60);
    set(&emitter);
    cr_assert_eq(run(0.2f, 50), 10);
}

Test(editing, an_idle_emitter_starts_for_what_is_left_of_its_duration) {
    lofx_emitter_desc emitters[2] = {burst_of(1), stream_of(0, 10)};
    emitters[1].duration = only(2);
    begin(emitters, 2);
    run(1.5f, 50);
    emitters[1].rate = only(100);
    set(emitters);
    cr_assert_eq(run(2, 50), 51);
}

Test(editing, the_delay_the_duration_and_the_envelope_follow) {
    lofx_emitter_desc emitter = stream_of(100, 10);
    emitter.delay = only(5);
    begin(&emitter, 1);
    run(0.5f, 50);
    emitter.delay = only(1);
    set(&emitter);
    cr_assert_eq(run(1, 50), 50);
    emitter.envelope.rate.value = only(0.5f);
    set(&emitter);
    cr_assert_eq(run(1, 50), 100);
    emitter.duration = only(0.1f);
    set(&emitter);
    cr_assert_eq(run(1, 50), 100);
    cr_assert_eq(run(10, 50), 0);
    cr_assert_not(lofx_is_playing(rig.world, id));
}

/* Deferred steps and slept steps were both taken under the old gravity. */
Test(editing, a_new_force_acts_only_from_then_on) {
    for (int way = 0; way < 4; way++) {
        lofx_emitter_desc emitter = burst_of(1);
        emitter.gravity = at(0, -8, 0);
        begin(&emitter, 1);
        if (way & 1) {
            look_away();
        }
        run(0.2f, 60);
        cr_assert_eq(lofx_world_get_stats(rig.world).sleeping, way & 1);
        emitter.gravity = at(2, 0, 0);
        emitter.space = way & 2 ? LOFX_SPACE_LOCAL : LOFX_SPACE_WORLD;
        cr_assert_eq(set_emitters(effect, &emitter), LOFX_OK);
        lofx_world_set_viewers(rig.world, NULL, 0);
        cr_assert_eq(run(1, 60), 1);
        assert_place(rig.particles[0].position, at(1, -0.16f - 1.6f, 0), 1e-4);
    }
}

Test(editing, a_new_color_wakes_nothing_and_a_new_size_is_measured) {
    lofx_emitter_desc emitter = burst_of(1);
    begin(&emitter, 1);
    look_away();
    run(0.1f, 60);
    emitter.color.value = plain(1, 0, 0, 1);
    cr_assert_eq(set(&emitter), 1);
    cr_assert_lt(rig.particles[0].age, 0.05f);
    rig.camera = lofx_camera_perspective(400, 400, &(lofx_look_at){{50, 0, 10}, {50, 0, 0}});
    cr_assert_eq(snapshot(), 0);
    emitter.size.value = only(200);
    cr_assert_eq(set(&emitter), 1);
    assert_near(rig.particles[0].age, 0.1, 1e-5);
}

Test(editing, the_old_orbit_and_course_leave_nothing_behind) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.planar = true;
    emitter.orbit.radius.value = only(1);
    emitter.orbit.speed = only(90);
    begin(&emitter, 1);
    run(1, 60);
    emitter.orbit.radius.value = only(2);
    set(&emitter);
    run(1, 60);
    assert_place(rig.particles[0].position, at(-2, 0, 0), 1e-3);
    emitter.orbit.radius.value = only(0);
    emitter.course.y.value = only(3);
    set(&emitter);
    run(1, 60);
    assert_place(rig.particles[0].position, at(0, 3, 0), 1e-3);
}

Test(editing, a_tracer_hits_once_and_on_time_whatever_happens_to_its_lifetime) {
    lofx_emitter_desc emitter = burst_of(50);
    emitter.tracer = (lofx_tracer){.speed = 10, .range = 3.05f};
    emitter.on_hit.event = true;
    begin(&emitter, 1);
    for (int frame = 1; frame <= 60; frame++) {
        emitter.lifetime = (lofx_range){1, 1 + 0.37f * (float)(frame % 7)};
        set(&emitter);
        run(0.01f, 100);
        int hits = 0;
        for (lofx_event event; lofx_world_poll(rig.world, &event);) {
            hits++;
        }
        cr_assert_eq(hits, frame == 31 ? 50 : 0, "frame %d", frame);
    }
    emitter.tracer.speed = 0;
    set(&emitter);
    cr_assert_eq(run(0.1f, 100), 50);
    assert_place(rig.particles[0].position, at(0, 3.05f, 0), 1e-3);
}

Test(editing, sprites_that_can_now_settle_keep_their_angle) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.lifetime = only(3.3f);
    emitter.size.value = only(1);
    emitter.spin.value = only(100);
    begin(&emitter, 1);
    run(0.5f, 60);
    const lofx_vec3 corner = draw_quads()->vertices[0].position;
    emitter.collision.response = LOFX_RESPONSE_BOUNCE;
    set(&emitter);
    assert_place(draw_quads()->vertices[0].position, corner, 1e-3);
}

Test(editing, shuffled_sprites_become_one_ribbon_in_order_of_age) {
    lofx_emitter_desc emitter = stream_of(1000, 0.5f);
    emitter.blend = LOFX_PARTICLE_ADDITIVE;
    emitter.speed.value = only(1);
    begin(&emitter, 1);
    const int count = run(0.8f, 60);
    emitter.facing = LOFX_FACING_RIBBON;
    cr_assert_eq(set(&emitter), count);
    for (int i = 1; i < count; i++) {
        assert_near(rig.particles[i - 1].age - rig.particles[i].age, 0.001, 1e-4);
        assert_near(rig.particles[i].position.y, rig.particles[i].age, 1e-4);
    }
    cr_assert_eq(draw_quads()->vertex_count, 4 * count);
}

Test(editing, new_decals_stand_upright_on_their_wall) {
    lofx_emitter_desc emitter = burst_of(1);
    lofx_play_desc how = lofx_play_defaults();
    how.orientation = lofx_aim(rig.world, at(1, 0, 1));
    effect = effect_of(&emitter, 1);
    lofx_play_with(rig.world, effect, &how);
    run(0.1f, 10);
    emitter.facing = LOFX_FACING_FLAT;
    set(&emitter);
    const lofx_vertex *corners = draw_quads()->vertices;
    assert_near(corners[3].position.y - corners[0].position.y, 0.1, 1e-4);
}

/* ---- Refusals and memory ---- */

Test(editing, a_refusal_names_its_cause_and_changes_nothing) {
    lofx_emitter_desc emitters[2] = {stream_of(100, 10), stream_of(100, 10)};
    begin(emitters, 2);
    lofx_effect_desc desc = *lofx_effect_get_desc(effect);
    desc.emitter_count = 1;
    assert_refused(lofx_effect_set(effect, &desc), "emitters: there are 1, but the effect has 2");
    desc.emitter_count = 2;
    desc.priority = 10;
    assert_refused(lofx_effect_set(effect, &desc), "priority: 10 is out of range");
    emitters[0].rate = only(7);
    emitters[1].size.key_count = 1000;
    assert_refused(set_emitters(effect, emitters), "emitters[1].size: 1000 keys");
    emitters[1].size.key_count = 0;
    emitters[1].on_hit.emitter[0] = 'x';
    assert_refused(set_emitters(effect, emitters), "emitters[1].on_hit.emitter: none is called");
    cr_assert_eq(lofx_effect_get_desc(effect)->priority, 5);
    cr_assert_eq(run(1, 50), 200);
}

Test(editing, only_new_frames_allocate_and_a_failure_changes_nothing) {
    lofx_emitter_desc emitters[2] = {stream_of(100, 10), stream_of(100, 10)};
    begin(emitters, 2);
    const allocation_counts start = rig.counts;
    emitters[0].turbulence.strength = 1;
    emitters[1].facing = LOFX_FACING_RIBBON;
    cr_assert_eq(set_emitters(effect, emitters), LOFX_OK);
    cr_assert_eq(rig.counts.made, start.made);
    emitters[0].rate = only(7);
    emitters[0].flipbook.rows = 2;
    emitters[1].facing = LOFX_FACING_CAMERA;
    emitters[1].flipbook.rows = 4;
    for (int refused = 1; refused <= 2; refused++) {
        rig.counts.fail_at = rig.counts.made + refused;
        cr_assert_eq(set_emitters(effect, emitters), LOFX_ERROR_MEMORY);
        cr_assert_eq(rig.counts.live, start.live);
    }
    cr_assert_eq(run(1, 50), 200);
    cr_assert_eq(set_emitters(effect, emitters), LOFX_OK);
    cr_assert_eq(run(1, 50), 307);
}

/* ---- Sub-effects ---- */

static lofx_emitter_desc holder_of(lofx_effect *sub) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.lifetime = only(1);
    emitter.on_death.effect = sub;
    return emitter;
}

Test(editing, holders_keep_their_sub_effects_finite_shallow_and_acyclic) {
    lofx_effect *chain[LOFX_MAX_NESTING + 1];
    lofx_emitter_desc emitter;
    for (int i = 0; i <= LOFX_MAX_NESTING; i++) {
        emitter = holder_of(i ? chain[i - 1] : NULL);
        chain[i] = effect_of(&emitter, 1);
    }
    lofx_effect *top = chain[LOFX_MAX_NESTING];
    emitter = holder_of(chain[3]);
    assert_refused(set_emitters(chain[1], &emitter), "emitters[0].on_death.effect: a cycle");
    assert_refused(set_emitters(chain[3], &emitter), "emitters[0].on_death.effect: a cycle");
    emitter = stream_of(1, 1);
    assert_refused(set_emitters(chain[0], &emitter), "so it must end");
    emitter = holder_of(NULL);
    emitter = holder_of(effect_of(&emitter, 1));
    assert_refused(set_emitters(chain[0], &emitter), "nest more than 8 deep");
    assert_near(lofx_effect_longest_run(top), 9, 0);
    emitter = holder_of(NULL);
    emitter.lifetime = only(20);
    cr_assert_eq(set_emitters(chain[4], &emitter), LOFX_OK);
    assert_near(lofx_effect_longest_run(top), 24, 0);
    emitter = holder_of(top);
    cr_assert_eq(set_emitters(chain[0], &emitter), LOFX_OK);
}

Test(editing, an_effect_can_take_the_description_of_its_own_sub_effect) {
    const int allocations = rig.counts.live;
    const lofx_emitter_desc inner = burst_of(7);
    const lofx_emitter_desc outer = holder_of(effect_of(&inner, 1));
    effect = effect_of(&outer, 1);
    lofx_effect_destroy(outer.on_death.effect);
    cr_assert_eq(lofx_effect_set(effect, lofx_effect_get_desc(outer.on_death.effect)), LOFX_OK);
    assert_near(lofx_effect_get_desc(effect)->emitters[0].bursts[0].count.min, 7, 0);
    lofx_effect_destroy(effect);
    cr_assert_eq(rig.counts.live, allocations);
}

Test(editing, a_playing_sub_effect_ends_even_if_it_is_made_endless) {
    lofx_emitter_desc inner = burst_of(1);
    lofx_effect *sub = effect_of(&inner, 1);
    lofx_emitter_desc outer = holder_of(sub);
    begin(&outer, 1);
    cr_assert_eq(run(2, 10), 1);
    outer.on_death.effect = NULL;
    set(&outer);
    inner.rate = only(100);
    cr_assert_eq(set_emitters(sub, &inner), LOFX_OK);
    run(10, 10);
    cr_assert_eq(lofx_world_get_stats(rig.world).instances, 0);
}

Test(editing, no_play_outlasts_the_longest_run) {
    int ended = 0;
    for (uint32_t seed = 0; seed < 200; seed++) {
        effect = random_effect(rig.ctx, seed, false);
        const double longest = lofx_effect_longest_run(effect);
        rig_new_world(NULL);
        id = lofx_play(rig.world, effect, at(0, 0, 0));
        lofx_effect_destroy(effect);
        for (int step = 0; longest < 20 && step <= longest * 16 + 1; step++) {
            lofx_world_update(rig.world, 1 / 16.0f);
        }
        cr_assert(longest >= 20 || !lofx_is_playing(rig.world, id), "seed %u", seed);
        ended += longest < 20;
    }
    cr_assert_gt(ended, 5);
    const lofx_emitter_desc endless = stream_of(1, 1);
    cr_assert(isinf(lofx_effect_longest_run(effect_of(&endless, 1))));
}

/* ---- Random effects ---- */

/* The copy differs only in bytes that mean nothing. */
static void set_equal_descs(const random_game *game) {
    for (int i = 0; i < GAME_EFFECTS; i++) {
        const lofx_effect_desc *own = lofx_effect_get_desc(game->effects[i]);
        lofx_emitter_desc copy[2] = {own->emitters[0], own->emitters[1]};
        copy[0].name[LOFX_NAME_SIZE - 2]++;
        copy[1].size.keys[LOFX_MAX_KEYS - 1].time++;
        copy[1].bursts[LOFX_MAX_BURSTS - 1].time++;
        assert_near(lofx_effect_set(game->effects[i], own), LOFX_OK, 0);
        assert_near(set_emitters(game->effects[i], copy), LOFX_OK, 0);
    }
}

Test(editing, an_equal_description_changes_no_bit) {
    for (uint32_t seed = 0; seed < 30; seed++) {
        random_game plain_game = game_open(seed, false, NULL);
        game_run(&plain_game, 50);
        random_game game = game_open(seed, false, NULL);
        for (int frame = 0; frame < 50; frame++) {
            set_equal_descs(&game);
            game_run(&game, 1);
        }
        cr_assert_eq(game.seen.hash, plain_game.seen.hash, "seed %u", seed);
        game_close(&plain_game);
        game_close(&game);
    }
}

Test(editing, a_set_effect_plays_as_one_that_was_created_so) {
    for (uint32_t seed = 0; seed < 30; seed++) {
        random_game created = game_open(seed, seed % 2, NULL);
        game_run(&created, 40);
        random_game game = game_open(seed + 1000, false, NULL);
        game.state = seed * 2654435761U;
        for (int i = 0; i < GAME_EFFECTS; i++) {
            cr_assert_eq(lofx_effect_set(game.effects[i], lofx_effect_get_desc(created.effects[i])),
                         LOFX_OK);
        }
        game_run(&game, 40);
        cr_assert_eq(game.seen.hash, created.seen.hash, "seed %u", seed);
        game_close(&created);
        game_close(&game);
    }
}

/* Takes all of another effect's parameters, or a few. Those few may contradict the rest. */
static void set_at_random(random_game *game, bool extreme) {
    const lofx_param_table *table = lofx_emitter_params();
    lofx_effect *edited = game->effects[game_roll(game, GAME_EFFECTS)];
    lofx_effect *source = random_controlled_effect(rig.ctx, game->state, extreme);
    const lofx_emitter_desc *own = lofx_effect_get_desc(edited)->emitters;
    const lofx_emitter_desc *other = lofx_effect_get_desc(source)->emitters;
    lofx_emitter_desc mixed[2] = {own[0], own[1]};
    for (int i = 0; i < 12; i++) {
        const lofx_param *param = &table->params[game_roll(game, table->count)];
        memcpy((char *)&mixed[i % 2] + param->offset, (const char *)&other[i % 2] + param->offset,
               lofx_param_get_size(param));
    }
    if (game_roll(game, 2) || set_emitters(edited, mixed) != LOFX_OK) {
        assert_near(set_emitters(edited, other), LOFX_OK, 0);
    }
    lofx_effect_destroy(source);

    lofx_effect_desc desc = *lofx_effect_get_desc(edited);
    desc.value_count = 1 + game_roll(game, 2);
    desc.values[0] = (lofx_value_desc){"other", 0};
    desc.values[desc.value_count - 1] = (lofx_value_desc){"level", (float)game_roll(game, 3)};
    assert_near(lofx_effect_set(edited, &desc), LOFX_OK, 0);
}

static int check_finite(void) {
    int count = 0;
    int vertices = 0;
    for (const lofx_command *c = lofx_draw_list_get_commands(rig.list, &count); count--; c++) {
        for (int i = 0; i < c->as.triangles.vertex_count; i++, vertices++) {
            assert_near(length(c->as.triangles.vertices[i].position), 0, 1e30);
            assert_near(c->as.triangles.uvs[i].u, 0.5, 0.5);
            assert_near(c->as.triangles.uvs[i].v, 0.5, 0.5);
        }
    }
    for (int i = snapshot() - 1; i >= 0; i--) {
        assert_near(length(rig.particles[i].position), 0, 1e30);
        assert_near(length(rig.particles[i].velocity), 0, 1e30);
    }
    return vertices;
}

Test(editing, any_sequence_of_sets_stays_finite_and_leaks_nothing) {
    int vertices = 0;
    int allocations = 0;
    for (uint32_t seed = 0; seed < 80; seed++) {
        random_game game = game_open(seed, seed % 2, NULL);
        for (int frame = 0; frame < 50; frame++) {
            set_at_random(&game, seed % 2);
            game_run(&game, 1);
            vertices += check_finite();
        }
        game_close(&game);
        rig_new_world(NULL);
        allocations = seed ? allocations : rig.counts.live;
        cr_assert_eq(rig.counts.live, allocations);
    }
    cr_assert_gt(vertices, 500000);
}
