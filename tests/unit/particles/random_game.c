#include "random_game.h"

#include "determinism/random_effect.h"
#include "rig.h"

int game_roll(random_game *game, int sides) {
    game->state = game->state * 1664525U + 1013904223U;
    return (int)(game->state >> 12) % sides;
}

static float number(random_game *game) { return (float)(game_roll(game, 401) - 200) / 100; }

static lofx_vec3 place(random_game *game) {
    const float x = number(game);
    const float y = number(game);
    return at(x, y, number(game));
}

static lofx_effect *effect_with_sub_effect(void) {
    lofx_emitter_desc spark = burst_of(3);
    spark.lifetime = only(0.2f);
    lofx_emitter_desc emitters[2] = {stream_of(20, 0.1f), stream_of(300, 0.5f)};
    emitters[0].on_death.effect = effect_of(&spark, 1);
    emitters[0].on_death.event = true;
    memcpy(emitters[0].on_birth.play, "scorch", sizeof "scorch");
    emitters[1].gravity = at(0, -9, 0);
    emitters[1].drag = only(0.5f);
    emitters[1].lit = true;
    emitters[1].world_gravity = 0.5f;
    emitters[1].color.value.from.b = emitters[1].color.value.to.b = 0;
    emitters[1].mappings[emitters[1].mapping_count++] =
        (lofx_mapping){"level", {-2, 2}, {0.5f, 0.5f, 0.5f, {1, 0, 0, 1}}, {1, 2, 2, {1, 1, 1, 1}}};
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = emitters;
    desc.emitter_count = 2;
    desc.values[desc.value_count++] = (lofx_value_desc){"level", 1};
    lofx_effect *effect = lofx_effect_create(rig.ctx, &desc);
    lofx_effect_destroy(emitters[0].on_death.effect);
    return effect;
}

random_game game_open(uint32_t seed, bool extreme, const lofx_world_desc *world) {
    random_game game = {.state = seed * 2654435761U, .effects = {effect_with_sub_effect()}};
    for (uint32_t i = 1; i < GAME_EFFECTS; i++) {
        game.effects[i] = random_controlled_effect(rig.ctx, seed * GAME_EFFECTS + i, extreme);
    }
    int count = 0;
    rig_new_world(world);
    draw_for((lofx_caps){.premultiplied = true}, &count);
    return game;
}

void game_close(const random_game *game) {
    for (int i = 0; i < GAME_EFFECTS; i++) {
        lofx_effect_destroy(game->effects[i]);
    }
}

static void play_one(random_game *game, lofx_instance *id) {
    lofx_play_desc desc = lofx_play_defaults();
    desc.position = place(game);
    desc.group = game_roll(game, 3);
    desc.delay = game_roll(game, 4) ? 0 : 0.1f;
    desc.has_target = game_roll(game, 2);
    desc.target = place(game);
    desc.time_scale = (float)game_roll(game, 4) / 2;
    desc.recolor = (lofx_color){0, 0.5f, 1, (float)game_roll(game, 2)};
    const lofx_value level = {"level", number(game)};
    desc.values = &level;
    desc.value_count = game_roll(game, 2);
    desc.user = &rig.particles[game_roll(game, 8)];
    lofx_stop(rig.world, *id);
    *id = lofx_play_with(rig.world, game->effects[game_roll(game, GAME_EFFECTS)], &desc);
    tally_add(&game->seen, id, sizeof *id);
}

static void call_on_instance(random_game *game) {
    lofx_world *world = rig.world;
    lofx_instance *id = &game->ids[game_roll(game, GAME_IDS)];
    const lofx_vec3 v = place(game);
    switch (game_roll(game, 20)) {
    case 0: lofx_move(world, *id, v); break;
    case 1: lofx_teleport(world, *id, at(v.x * 2000, v.y, v.z)); break;
    case 2: lofx_turn(world, *id, (lofx_quat){v.x, v.y, v.z, 1}); break;
    case 3: lofx_set_scale(world, *id, v.x); break;
    case 4: lofx_set_tint(world, *id, (lofx_color){v.x, v.y, v.z, 1}); break;
    case 5: lofx_set_rate(world, *id, fabsf(v.x)); break;
    case 6: lofx_set_velocity(world, *id, v); break;
    case 7: lofx_set_mirror(world, *id, (uint32_t)game_roll(game, 8)); break;
    case 8: lofx_pause(world, *id, v.x > 1); break;
    case 9: lofx_clear(world, *id); break;
    case 10: lofx_stop(world, *id); break;
    case 11: lofx_set_recolor(world, *id, (lofx_color){v.x, v.y, v.z, 0.75f}); break;
    case 12: lofx_set_value(world, *id, "level", v.x); break;
    case 13: lofx_set_time_scale(world, *id, fmaxf(v.x + 1, 0) / 2); break;
    default: play_one(game, id);
    }
}

static void flat_ground(void *user, const lofx_ground_query *query) {
    (void)user;
    for (int i = 0; i < query->count; i++) {
        query->height[i] = -1;
    }
}

static void move_viewer(random_game *game) {
    const lofx_look_at look = {{0, 0, 30}, {0, 0, game_roll(game, 2) ? 0 : 60}};
    const lofx_camera viewer = lofx_camera_perspective(400, 400, &look);
    lofx_world_set_viewers(rig.world, &viewer, game_roll(game, 4) > 0);
}

static void light_up(lofx_vec3 where, int lamps) {
    lofx_lamp lamp = lofx_lamp_defaults();
    lamp.position = where;
    lofx_world_set_light(rig.world, NULL, &lamp, lamps);
}

static void call_on_world(random_game *game) {
    lofx_world *world = rig.world;
    const lofx_vec3 v = place(game);
    const int few = game_roll(game, 3);
    const lofx_collider ball = {LOFX_COLLIDER_SPHERE, v, {0, 1, 0}, 1};
    const lofx_budget budget = {.particles = 300 * few, .fill = fabsf(v.x) / 20, .list = rig.list};
    switch (game_roll(game, 24)) {
    case 0: lofx_world_set_wind(world, v); break;
    case 1: lofx_world_shift(world, v); break;
    case 2: lofx_world_set_colliders(world, &ball, few > 0); break;
    case 3: lofx_world_set_shelters(world, &(lofx_box){v, {9, 9, 9}}, few > 0); break;
    case 4: lofx_world_set_budget(world, &budget); break;
    case 5: lofx_world_set_group(world, few, v.x > -1, v.y > 1); break;
    case 6: lofx_world_clear_group(world, few); break;
    case 7: lofx_world_replace_effect(world, game->effects[few], game->effects[few + 1]); break;
    case 8: light_up(v, few > 0); break;
    case 9:
    case 10: move_viewer(game); break;
    case 11: lofx_world_set_gravity(world, at(5 * v.x, 5 * v.y, 5 * v.z)); break;
    case 12: lofx_world_set_gravity_center(world, few > 0 ? &v : NULL); break;
    default: break;
    }
}

static void poll_some(random_game *game) {
    lofx_event event;
    for (int left = game_roll(game, 8); left > 0 && lofx_world_poll(rig.world, &event); left--) {
        const int facts[] = {(int)event.type, event.emitter, event.requested,
                             event.play ? (int)strlen(event.play) : -1,
                             event.user ? (int)((lofx_particle *)event.user - rig.particles) : -1};
        const lofx_vec3 vectors[] = {event.position, event.velocity, event.normal, {event.scale}};
        tally_add(&game->seen, facts, sizeof facts);
        tally_add(&game->seen, vectors, sizeof vectors);
        tally_add(&game->seen, &event.instance, sizeof event.instance);
    }
}

static void observe(random_game *game) {
    const lofx_world_stats s = lofx_world_get_stats(rig.world);
    const uint64_t counts[] = {(uint64_t)s.instances, (uint64_t)s.particles, (uint64_t)s.sleeping,
                               s.dropped_instances,   s.dropped_particles,   s.dropped_events};
    tally_add(&game->seen, counts, sizeof counts);
    lofx_draw_list_reset(rig.list);
    lofx_world_draw(rig.world, &rig.camera, rig.list);
    tally_add_list(&game->seen, rig.list);
    poll_some(game);
}

void game_run(random_game *game, int frames) {
    lofx_world_set_ground(rig.world, (lofx_ground){flat_ground, NULL});
    for (int frame = 0; frame < frames; frame++) {
        observe(game);
        call_on_instance(game);
        call_on_world(game);
        lofx_world_update(rig.world, (float)game_roll(game, 100) / 1024);
        poll_some(game);
    }
}
