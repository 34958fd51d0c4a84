/* Particles and weather in a level. */
#include "rig.h"
#include "support/castle.h"
#include "support/second_thread.h"

#include <stdio.h>

enum { MOST = 6000 };

static allocation_counts counts;
static lofx_context *ctx;
static lofx_world_desc world_desc;
static lofx_world *world;
static lofx_level *level;
static lofx_emitter_desc e;
static lofx_play_desc how;
static lofx_camera camera;
static lofx_particle particles[MOST], before[MOST];
static int count;

static const lofx_vec3 wide_floor[] = {{-9, 0, -9}, {-9, 0, 9}, {9, 0, 9},
                                       {-9, 0, -9}, {9, 0, 9},  {9, 0, -9}};

static void set_up(void) {
    ctx = counted_context(&counts);
    world_desc = lofx_world_defaults();
    how = lofx_play_defaults();
    how.position = at(0, 1, 0);
    how.seed = 5;
    camera =
        lofx_camera_perspective(64, 64, &(lofx_look_at){.eye = {0, 2, 4}, .target = {0, 2, 0}});
    e = lofx_emitter_defaults();
    e.rate = (lofx_range){0, 0};
    e.capacity = MOST;
    e.burst_count = 1;
    e.bursts[0].count = (lofx_range){200, 200};
    e.lifetime = (lofx_range){20, 20};
    e.spread = (lofx_range){180, 180};
    e.speed.value = (lofx_range){1, 3};
    e.gravity = at(0, -9.81f, 0);
    e.collision.response = LOFX_RESPONSE_BOUNCE;
    e.collision.radius = 0.02f;
}

static void tear_down(void) { lofx_context_destroy(ctx); }

TestSuite(particles, .init = set_up, .fini = tear_down);

static void open_level(lofx_level_desc desc) {
    level = lofx_level_create(ctx, &desc);
    world = lofx_world_create(ctx, &world_desc);
    cr_assert(level && world && lofx_world_set_level(world, level) == LOFX_OK);
}

static void open_castle(void) {
    lofx_level_desc desc = lofx_level_defaults();
    desc.mesh = castle_mesh(1, 1500);
    open_level(desc);
    free((void *)desc.mesh.positions.first);
}

static void play(void) {
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = &e;
    desc.emitter_count = 1;
    cr_assert(lofx_play_with(world, lofx_effect_create(ctx, &desc), &how).generation, "%s",
              lofx_last_error(ctx));
}

static void note(void *user, const lofx_particle *particle) {
    (void)user;
    particles[count++] = *particle;
}

static void step(float dt) {
    const int made = counts.made;
    lofx_level_update(level, dt);
    lofx_world_update(world, dt);
    cr_assert_eq(counts.made, made);
}

/* What was there last time is then `before`. */
static void run(int steps, int hz) {
    for (int i = 0; i < steps; i++) {
        step(1 / (float)hz);
    }
    memcpy(before, particles, (size_t)count * sizeof *before);
    count = 0;
    lofx_world_inspect(world, &camera, note, NULL);
}

static int count_within(float reach, lofx_vec3 shift, float scale) {
    int within = 0;
    for (int i = 0; i < count; i++) {
        const lofx_vec3 p = before[i].position;
        within += distance(particles[i].position, at(p.x * scale + shift.x, p.y * scale + shift.y,
                                                     p.z * scale + shift.z)) <= reach;
    }
    return within;
}

static void expect_in_room(const char *what) {
    for (int i = 0; i < count; i++) {
        const lofx_vec3 p = particles[i].position;
        cr_assert(fabsf(p.x) < 4.85f && fabsf(p.z) < 4.85f && p.y > 0 && p.y < CASTLE_HEIGHT,
                  "%s: %d is at %g %g %g", what, i, (double)p.x, (double)p.y, (double)p.z);
    }
}

Test(particles, none_leaves_a_room_at_any_speed_or_frame_rate) {
    static const int rates[] = {3, 20, 60, 300};
    for (int i = 0; i < 24; i++) {
        open_castle();
        e.speed.value = (lofx_range){0, i % 3 == 0 ? 12 : i % 3 == 1 ? 200 : 1e5f};
        e.collision.radius = i % 2 ? 0 : 0.05f;
        e.collision.bounce = i % 5 ? 0.6f : 1;
        e.collision.response = i % 7 == 3 ? LOFX_RESPONSE_STICK : LOFX_RESPONSE_BOUNCE;
        play();
        run(rates[i / 6] * (i < 18 ? 3 : 1), rates[i / 6]);
        cr_assert_eq(count, 200);
        char what[16];
        snprintf(what, sizeof what, "case %d", i);
        expect_in_room(what);
        for (int k = 0; k < count; k++) {
            lofx_nearest nearest = {0};
            cr_assert_not(lofx_level_find_nearest(level, particles[k].position,
                                                  0.9f * e.collision.radius, &nearest),
                          "%s: %d is %g from a surface", what, k, (double)nearest.distance);
        }
    }
}

Test(particles, none_leaves_by_the_tip_of_a_funnel) {
    const lofx_vec3 tip = {0.1f, -3, 0.2f};
    const lofx_vec3 a = {-1, 2, -1};
    const lofx_vec3 b = {1.2f, 2, -1};
    const lofx_vec3 c = {0, 2, 1.3f};
    const lofx_vec3 funnel[] = {tip, a, b, tip, b, c, tip, c, a, a, b, c};
    for (int i = 0; i < 4; i++) {
        open_level(level_of(funnel, 12));
        e.collision.radius = i % 2 ? 0 : 0.02f;
        e.collision.friction = 0.1f;
        e.collision.bounce = 0.2f;
        play();
        run(i < 2 ? 60 : 480, i < 2 ? 15 : 120);
        for (int k = 0; k < count; k++) {
            cr_assert_lt(distance(particles[k].position, tip), 0.4f,
                         "case %d: %d is at a height of %g", i, k, (double)particles[k].position.y);
            cr_assert_not(cast(level, particles[k].position, at(0, 1, 0)).hit);
        }
    }
}

static void cast_at_floor(void *user, const lofx_ray *rays, lofx_ray_hit *hits, int rays_count) {
    (void)user;
    for (int i = 0; i < rays_count; i++) {
        hits[i].fraction = rays[i].from.y / (rays[i].from.y - rays[i].to.y);
        hits[i].hit = rays[i].from.y >= 0 && rays[i].to.y < 0;
        hits[i].normal = at(0, 1, 0);
    }
}

Test(particles, every_kind_of_floor_acts_as_a_plane_does) {
    static const float line[] = {-9, 0, 0.3f, 0, 0.3f, 0, 9, 0};
    static const uint8_t tiles[] = {1, 1, 1, 1, 1, 1};
    const lofx_level_desc floors[] = {level_of(wide_floor, 6),
                                      {.lines = {{line, 0}, 4}},
                                      {.tile_map = {tiles, 6, 1, -9, 0, 3, -1}},
                                      {.caster = {cast_at_floor, NULL}},
                                      {.max_bodies = 1}};
    for (int i = 0; i < 5; i++) {
        open_level((lofx_level_desc){0});
        lofx_world_set_colliders(
            world, &(lofx_collider){.type = LOFX_COLLIDER_PLANE, .normal = {0, 1, 0}}, 1);
        play();
        run(180, 60);
        open_level(floors[i]);
        add_box(level, at(0, -1, 0), at(18, 2, 18));
        play();
        run(180, 60);
        cr_assert_eq(count_within(0.005f, at(0, 0, 0), 1), 200, "floor %d: %d", i,
                     count_within(0.005f, at(0, 0, 0), 1));
    }
}

/* A sheet that rises at 2 units a second, and is hit from either side. */
static void cast_at_lift(void *user, const lofx_ray *rays, lofx_ray_hit *hits, int ray_count) {
    const float height = *(const float *)user;
    for (int i = 0; i < ray_count; i++) {
        const float from = rays[i].from.y - height;
        const float to = rays[i].to.y - height;
        hits[i] = (lofx_ray_hit){.hit = (from >= 0) != (to >= 0),
                                 .fraction = from / (from - to),
                                 .normal = at(0, from >= 0 ? 1 : -1, 0),
                                 .velocity = at(0, 2, 0)};
    }
}

Test(particles, a_casters_lift_carries_those_on_it_and_none_under_it) {
    for (int rate = 15; rate <= 240; rate *= 2) {
        for (int side = -1; side < 2; side += 2) {
            float height = 0;
            how.position = at(0, 0.1f * (float)side, 0);
            e.speed.value = (lofx_range){0, 1};
            open_level((lofx_level_desc){.caster = {cast_at_lift, &height}});
            play();
            for (int frame = 0; frame < 4 * rate; frame++) {
                height += 2.0f / (float)rate;
                step(1.0f / (float)rate);
            }
            run(0, rate);
            cr_assert_eq(count, 200);
            for (int i = 0; i < count; i++) {
                const float above = particles[i].position.y - height;
                cr_assert(side > 0 ? fabsf(above - 0.02f) < 0.01f : above < -8, "%g at %d Hz",
                          above, rate);
            }
        }
    }
}

Test(particles, those_born_on_a_surface_are_on_the_side_that_they_are_aimed_at) {
    how.position = at(1, 0, 0);
    for (int sign = -1; sign < 2; sign += 2) {
        open_level(level_of(wide_floor, 6));
        e.direction = at(0, (float)sign, 0);
        play();
        run(20, 60);
        for (int i = 0; i < count; i++) {
            cr_assert_gt(particles[i].position.y * (float)sign, 0.019f);
        }
    }
}

Test(particles, a_hit_on_a_wall_is_told_once_with_its_normal) {
    e.gravity.y = 0;
    e.spread = (lofx_range){0, 0};
    e.direction = at(-1, 0, 0);
    e.speed.value = (lofx_range){5, 500};
    e.on_hit.event = true;
    how.position.y = 3;
    for (int response = LOFX_RESPONSE_DIE; response <= LOFX_RESPONSE_STICK; response++) {
        e.collision.response = (lofx_response)response;
        open_castle();
        play();
        int hits = 0;
        for (int i = 0; i < 90; i++) {
            step(1.0f / 60);
            for (lofx_event event; lofx_world_poll(world, &event); hits++) {
                cr_assert_lt(distance(event.position, at(-4.83f, 3, 0)), 1e-3);
                cr_assert_lt(distance(event.normal, at(1, 0, 0)), 1e-3);
            }
        }
        cr_assert_eq(hits, 200);
        cr_assert_eq(lofx_world_get_stats(world).particles,
                     response == LOFX_RESPONSE_DIE ? 0 : 200);
    }
}

/* It gathers speed gently, rising, travelling and turning. At a low frame rate it does so in jerks,
   at each of which what is only resting on it slips a little. */
static void drive(lofx_body body, int hz) {
    for (int i = 1; i <= 2 * hz; i++) {
        const float t = (float)(i * i) / (float)(4 * hz * hz);
        lofx_level_move_body(level, body, at(3 * t, t, 0), turn_about_y(1.5707963f * t));
        step(1 / (float)hz);
    }
    run(0, hz);
}

Test(particles, a_platform_carries_and_turns_those_on_it_and_drops_them_when_it_goes) {
    e.speed.value = (lofx_range){0, 1};
    e.collision.friction = 1;
    for (int i = 0; i < 6; i++) {
        open_level(lofx_level_defaults());
        const lofx_body platform = add_box(level, at(0, 0, 0), at(6, 0.2f, 6));
        if (i >= 4) { /* no camera sees them */
            const lofx_camera away = lofx_camera_perspective(
                64, 64, &(lofx_look_at){.eye = {0, 0, 50}, .target = {0, 0, 60}});
            lofx_world_set_viewers(world, &away, 1);
        }
        e.collision.response = i % 2 ? LOFX_RESPONSE_STICK : LOFX_RESPONSE_BOUNCE;
        play();
        run(180, 60);
        drive(platform, i < 2 ? 10 : 60);
        lofx_world_set_viewers(world, NULL, 0);
        run(0, 60);
        open_level(lofx_level_defaults());
        const lofx_body still = add_box(level, at(0, 0, 0), at(6, 0.2f, 6));
        play();
        run(180, 60);
        cr_assert_eq(count, 200);
        for (int k = 0; k < count; k++) {
            const lofx_vec3 p = particles[k].position;
            const float slip = distance(before[k].position, at(3 + p.z, 1.12f, -p.x));
            cr_assert_lt(slip, i == 0 ? 0.05f : 0.02f, "case %d: %g", i, (double)slip);
        }
        lofx_level_remove_body(level, still);
        run(30, 60);
        cr_assert_eq(count_within(0.1f, at(0, -1.2f, 0), 1), 200);
    }
}

Test(particles, none_leaves_a_cabin_that_rises_and_turns) {
    static const lofx_vec3 corners[] = {{-3, 0, -2}, {3, 0, -2}, {0, 0, 4}, {0, 5, 0}};
    static const uint16_t walls[] = {0, 1, 2, 0, 1, 3, 1, 2, 3, 2, 0, 3};
    const lofx_level_mesh mesh = {
        .positions = {corners, 0}, .vertex_count = 4, .indices = walls, .index_count = 12};
    for (int i = 0; i < 12; i++) {
        open_level(lofx_level_defaults());
        lofx_body_desc desc = lofx_body_defaults();
        desc.shape = LOFX_BODY_MESH;
        desc.mesh = lofx_level_add_mesh(level, &mesh);
        const lofx_body cabin = lofx_level_add_body(level, &desc);
        e.speed.value = (lofx_range){0, i % 3 == 0 ? 12 : i % 3 == 1 ? 200 : 2e4f};
        e.collision.radius = i % 2 ? 0 : 0.02f;
        e.collision.bounce = 0.9f;
        e.collision.response = i < 6 ? LOFX_RESPONSE_BOUNCE : LOFX_RESPONSE_STICK;
        play();
        drive(cabin, 15);
        cr_assert_eq(count, 200);
        int escaped = 0;
        for (int k = 0; k < count; k++) {
            escaped += cast(level, at(3, 2, 0), particles[k].position).hit;
        }
        cr_expect_eq(escaped, 0, "case %d: %d escaped", i, escaped);
    }
}

Test(particles, a_turning_body_puts_none_through_a_wall) {
    e.speed.value = (lofx_range){0, 300};
    e.collision.bounce = 0.9f;
    open_castle();
    const lofx_body paddle = add_box(level, at(2, 1, 2), at(12, 9, 0.1f));
    play();
    for (int i = 1; i <= 30; i++) {
        lofx_level_move_body(level, paddle, at(2, 1, 2), turn_about_y(0.2f * (float)i));
        run(1, 15);
        expect_in_room("paddle");
    }
}

Test(particles, those_played_on_a_thin_lift_are_born_on_top_of_it) {
    const lofx_level_mesh sheet = level_of(wide_floor, 6).mesh;
    e.spread = (lofx_range){0, 80};
    for (int i = 0; i < 16; i++) {
        const int hz = i & 1 ? 60 : 10;
        const float climb = (i & 2 ? 1.5f : -1.5f) / (float)hz;
        open_level(lofx_level_defaults());
        lofx_body_desc desc = lofx_body_defaults();
        desc.shape = i & 4 ? LOFX_BODY_MESH : LOFX_BODY_BOX;
        desc.mesh = lofx_level_add_mesh(level, &sheet);
        desc.size = at(18, 0.01f, 18);
        const lofx_body lift = lofx_level_add_body(level, &desc);
        for (int k = 1; k <= hz; k++) {
            if (k == 3) { /* after it moves, or before */
                const lofx_vec3 place = at(0, climb * (float)(k - (i >> 3)), 0);
                lofx_level_move_body(level, lift, place, UNTURNED);
                how.position = at(1, 1 - 2 * cast(level, at(1, 1, 0), at(1, -1, 0)).fraction, 0);
                play();
            }
            lofx_level_move_body(level, lift, at(0, climb * (float)k, 0), UNTURNED);
            run(1, hz);
        }
        int above = 0;
        for (int k = 0; k < count; k++) {
            above += particles[k].position.y > climb * (float)hz;
        }
        cr_expect_eq(above, 200, "case %d: %d", i, above);
    }
}

Test(particles, a_fast_body_pushes_those_that_rest_on_the_floor) {
    e.speed.value = (lofx_range){0, 0.3f};
    open_level(level_of(wide_floor, 6));
    const lofx_body blade = add_box(level, at(-3, 0, 0), at(0.01f, 4, 9));
    play();
    run(180, 60);
    for (int i = 1; i <= 6; i++) {
        lofx_level_move_body(level, blade, at((float)i - 3, 0, 0), UNTURNED);
        run(1, 60);
        for (int k = 0; k < count; k++) {
            cr_assert_gt(particles[k].position.x, (float)i - 3);
        }
    }
}

Test(particles, those_at_rest_wake_to_a_dug_tile_and_to_wind) {
    e.speed.value = (lofx_range){0, 0.3f};
    e.drag = (lofx_range){1, 1};
    open_level((lofx_level_desc){.tile_map = {(const uint8_t[]){1, 1}, 1, 2, -9, 0, 18, -1}});
    play();
    run(180, 60);
    lofx_level_set_tile(level, 0, 0, 0);
    run(180, 60);
    cr_assert_eq(count_within(1e-3f, at(0, -1, 0), 1), 200);
    lofx_world_set_wind(world, at(9, 0, 0));
    run(30, 60);
    cr_assert_eq(count_within(0.3f, at(0, 0, 0), 1), 0);
}

/* A bounce off an edge magnifies any rounding, so a few may part ways. */
Test(particles, frame_rate_place_and_scale_change_nothing) {
    e.speed.value = (lofx_range){2, 8};
    open_castle();
    play();
    run(360, 240);
    open_castle();
    play();
    run(45, 30);
    cr_assert_geq(count_within(0.03f, at(0, 0, 0), 1), 185, "%d",
                  count_within(0.03f, at(0, 0, 0), 1));

    const lofx_vec3 away = {8192, -4096, 16384};
    open_castle();
    lofx_level_shift(level, away);
    how.position = at(away.x, away.y + 1, away.z);
    play();
    run(45, 30);
    cr_assert_geq(count_within(0.005f, away, 1), 197, "%d", count_within(0.005f, away, 1));

    lofx_level_desc desc = {.mesh = castle_mesh(1, 1500)};
    lofx_vec3 *corners = (lofx_vec3 *)desc.mesh.positions.first;
    for (lofx_vec3 *p = corners; p < corners + desc.mesh.vertex_count; p++) {
        *p = at(64 * p->x, 64 * p->y, 64 * p->z);
    }
    open_level(desc);
    free(corners);
    how.position = at(0, 64, 0);
    how.scale = 64;
    play();
    run(45, 30);
    cr_assert_geq(count_within(0.32f, at(-64 * away.x, -64 * away.y, -64 * away.z), 64), 197);
}

Test(particles, every_instruction_set_and_thread_gives_the_same_bits) {
    second_thread *helper = second_thread_start();
    e.bursts[0].count = (lofx_range){4200, 4200};
    e.speed.value = (lofx_range){2, 12};
    for (int response = LOFX_RESPONSE_BOUNCE; response <= LOFX_RESPONSE_STICK; response += 2) {
        e.collision.response = (lofx_response)response;
        for (lofx_simd simd = LOFX_SIMD_SCALAR; lofx_simd_name(simd); simd++) {
            lofx_context_desc desc = lofx_context_defaults();
            desc.simd = simd;
            lofx_context *other = lofx_context_create(&desc);
            if (!other) {
                continue;
            }
            lofx_context_destroy(ctx);
            ctx = other;
            world_desc.parallel =
                simd == LOFX_SIMD_SCALAR ? (lofx_parallel){0} : second_thread_parallel(helper);
            open_castle();
            lofx_body_desc capsule = lofx_body_defaults();
            capsule.shape = LOFX_BODY_CAPSULE;
            capsule.position.x = -2;
            const lofx_body body = lofx_level_add_body(level, &capsule);
            play();
            for (int i = 0; i < 40; i++) {
                lofx_level_move_body(level, body, at(0.08f * (float)i - 2, 0, 0), UNTURNED);
                step(0.05f);
            }
            run(0, 60);
            expect_in_room(lofx_simd_name(simd));
            cr_assert(simd == LOFX_SIMD_SCALAR || count_within(0, at(0, 0, 0), 1) == 4200);
        }
    }
    second_thread_stop(helper);
}

/* Weather */

/* A floor, a sloping roof over x < 0 that rises from 2 to 4, and a box overhead. */
static void open_arcade(void) {
    const lofx_vec3 roof[] = {{0, 2, -9}, {-9, 4, 9},  {0, 2, 9},
                              {0, 2, -9}, {-9, 4, -9}, {-9, 4, 9}};
    lofx_vec3 corners[12];
    memcpy(corners, wide_floor, sizeof wide_floor);
    memcpy(corners + 6, roof, sizeof roof);
    open_level(level_of(corners, 12));
    add_box(level, at(2, 2.5f, 0), at(1, 1, 30));
    e.collision.response = LOFX_RESPONSE_NONE;
    e.gravity.y = 0;
    e.speed.value = (lofx_range){0, 0};
    how.position = at(0, 0, 0);
}

static float arcade_height(float x) { return x < 0 ? 2 - x * 2 / 9 : fabsf(x - 2) < 0.5f ? 3 : 0; }

static const lofx_vertex *draw_quads(int expected) {
    lofx_draw_list_desc desc = lofx_draw_list_defaults((lofx_caps){0});
    lofx_draw_list *list = lofx_draw_list_create(ctx, &desc);
    e.size.value = (lofx_range){0.01f, 0.01f};
    e.bursts[0].count = (lofx_range){(float)expected, (float)expected};
    play();
    step(0.01f);
    lofx_world_draw(world, &camera, list);
    int commands = 0;
    const lofx_triangles *quads = &lofx_draw_list_get_commands(list, &commands)->as.triangles;
    cr_assert(commands == 1 && quads->vertex_count == 4 * expected);
    return quads->vertices;
}

Test(particles, weather_shows_exactly_where_nothing_is_over_it) {
    enum { FLAKES = 2000 };
    open_arcade();
    e.weather = at(8, 8, 8);
    const lofx_vertex *sheltered = draw_quads(FLAKES);
    open_level((lofx_level_desc){0});
    const lofx_vertex *open = draw_quads(FLAKES);
    int hidden = 0;
    for (int i = 0; i < 4 * FLAKES; i += 4) {
        const lofx_vec3 a = open[i].position;
        const lofx_vec3 b = open[i + 2].position;
        const float clearance = (a.y + b.y) / 2 - arcade_height((a.x + b.x) / 2);
        cr_assert(fabsf(clearance) < 1e-3f ||
                  sheltered[i].color.a == (clearance > 0 ? open[i].color.a : 0));
        hidden += sheltered[i].color.a != open[i].color.a;
    }
    cr_assert(hidden > FLAKES / 4 && hidden < 3 * FLAKES / 4);
}

Test(particles, splashes_lie_on_the_highest_surface) {
    open_arcade();
    e.weather = at(8, 0, 8);
    e.shape.offset.y = 0.01f;
    e.facing = LOFX_FACING_FLAT;
    const lofx_vertex *corners = draw_quads(300);
    int off = 0; /* corners that hang over an edge */
    for (int i = 0; i < 4 * 300; i++) {
        off += fabsf(corners[i].position.y - 0.01f - arcade_height(corners[i].position.x)) > 2e-4f;
    }
    cr_assert_lt(off, 10);
}
