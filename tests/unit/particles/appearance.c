/* Which texels a sprite shows, where a ribbon runs, and which effect covers which: on the cases
   that went wrong, and on seeded random ones. */
#include "rig.h"

RIG_SUITE(appearance);

static uint32_t dice;

static float random_between(float low, float high) {
    dice = dice * 1664525U + 1013904223U;
    return low + (high - low) * (float)(dice >> 8) / 0x1p24f;
}

static int roll(int sides) { return (int)random_between(0, (float)sides - 1e-3f); }

static lofx_vec3 random_place(float reach) {
    lofx_vec3 place;
    place.x = random_between(-reach, reach);
    place.y = random_between(-reach, reach);
    place.z = random_between(-reach, reach);
    return place;
}

static lofx_emitter_desc ribbon_of(float rate) {
    lofx_emitter_desc emitter = stream_of(rate, 100);
    emitter.facing = LOFX_FACING_RIBBON;
    return emitter;
}

static float travelled;

/* Carries it along x at 10 m/s. */
static void travel(lofx_instance id, float seconds, int hz) {
    for (long i = 0; i < lroundf(seconds * (float)hz); i++) {
        travelled += 10 / (float)hz;
        lofx_move(rig.world, id, at(travelled, 0, 0));
        lofx_world_update(rig.world, 1 / (float)hz);
    }
}

/* The stretches of x that the ribbons cover. Returns how many there are. */
static int find_strands(lofx_range strands[8]) {
    int count = 0;
    const lofx_triangles *strip = draw_quads();
    for (const lofx_vertex *v = strip->vertices; v < strip->vertices + strip->vertex_count;
         v += 4) {
        if (count == 0 || fabsf(v[0].position.x - strands[count - 1].max) > 1e-4f) {
            cr_assert_lt(count, 8);
            strands[count++].min = v[0].position.x;
        }
        strands[count - 1].max = v[3].position.x;
    }
    return count;
}

Test(appearance, a_ribbon_reaches_its_emitter_and_stays_there_when_stopped) {
    const lofx_emitter_desc emitter = ribbon_of(10);
    const lofx_instance id = play(&emitter);
    lofx_range strands[8];
    lofx_box bounds;
    travel(id, 0.1f, 60);
    for (int frame = 0; frame < 26; frame++) {
        travel(id, 1 / 60.0f, 60);
        cr_assert_eq(find_strands(strands), 1);
        assert_near(strands[0].max, travelled, 1e-4);
        cr_assert(lofx_get_bounds(rig.world, id, &bounds) && bounds.max.x >= travelled);
    }
    const float end = travelled;
    lofx_stop(rig.world, id);
    travel(id, 1, 60);
    cr_assert_eq(find_strands(strands), 1);
    assert_near(strands[0].max, end, 1e-4);
    cr_assert(lofx_get_bounds(rig.world, id, &bounds) && bounds.max.x >= end);
}

Test(appearance, a_ribbon_has_a_gap_where_its_envelope_or_its_loop_rests) {
    lofx_emitter_desc emitters[2] = {ribbon_of(20), ribbon_of(20)};
    emitters[0].duration = only(1);
    emitters[0].envelope.rate =
        (lofx_curve){.value = {1, 1}, .key_count = 2, .keys = {{0.499f, {1, 1}}, {0.501f, {0, 0}}}};
    emitters[1].duration = emitters[1].delay = only(0.5f);
    for (int i = 0; i < 2; i++) {
        lofx_range strands[8];
        emitters[i].loop = true;
        rig_new_world(NULL);
        travelled = i ? -5 : 0;
        lofx_play_desc desc = lofx_play_defaults();
        desc.position.x = travelled;
        travel(play_with(&emitters[i], &desc), i ? 1.8f : 1.2f, 15);
        cr_assert_eq(find_strands(strands), 2);
        assert_near(strands[0].max, 5, 1e-3);
        assert_near(strands[1].min, 10.25, 0.01);
    }
}

Test(appearance, a_ribbon_breaks_however_many_jumps_it_makes_and_when_moved_while_paused) {
    const lofx_emitter_desc emitter = ribbon_of(60);
    const lofx_instance id = play(&emitter);
    lofx_range strands[8];
    travel(id, 0.2f, 60);
    for (int i = 0; i < 16; i++) {
        travelled++;
        lofx_teleport(rig.world, id, at(travelled, 0, 0));
    }
    travel(id, 0.2f, 60);
    lofx_pause(rig.world, id, true);
    travel(id, 0.2f, 60);
    lofx_pause(rig.world, id, false);
    travel(id, 0.2f, 60);
    cr_assert_eq(find_strands(strands), 3);
}

Test(appearance, any_ribbon_has_a_gap_while_its_rate_is_0) {
    for (uint32_t seed = 0; seed < 100; seed++) {
        dice = seed * 2654435761U;
        const int hz = 10 * (2 + roll(23));
        const float rate = random_between(8, 100);
        lofx_emitter_desc emitter = ribbon_of(roll(2) ? rate : 0);
        emitter.rate_per_distance = emitter.rate.max > 0 ? 0 : rate / 10;
        rig_new_world(NULL);
        travelled = 0;
        const lofx_instance id = play(&emitter);
        travel(id, 0.5f, hz);
        lofx_set_rate(rig.world, id, 0);
        travel(id, (float)(1 + roll(8)) / 10, hz);
        const float resumed = travelled;
        lofx_set_rate(rig.world, id, 1);
        travel(id, 0.5f, hz);
        lofx_range strands[8];
        cr_assert_eq(find_strands(strands), 2);
        assert_near(strands[0].max, 5, 1e-3);
        assert_near(strands[1].min, resumed + 5 / rate, 5 / rate + 1e-3);
        assert_near(strands[1].max, travelled, 1e-3);
    }
}

static lofx_emitter_desc puff_of(float red) {
    lofx_emitter_desc emitter = burst_of(20);
    emitter.size.value = only(1);
    emitter.color.value = plain(red, 1 - red, 0, 1);
    return emitter;
}

static bool red_is_on_top(void) {
    const lofx_triangles *quads = draw_quads();
    return quads->vertices[quads->vertex_count - 1].color.r > 0;
}

Test(appearance, an_effect_that_leaves_its_particles_behind_keeps_their_order) {
    const lofx_emitter_desc green = puff_of(0);
    lofx_emitter_desc red = puff_of(1);
    for (int still_emits = 0; still_emits < 2; still_emits++) {
        red.rate = only(still_emits ? 10 : 0);
        rig_new_world(NULL);
        lofx_play_desc desc = lofx_play_defaults();
        desc.position.z = 2;
        const lofx_instance id = play_with(&red, &desc);
        play(&green);
        run(0.1f, 10);
        lofx_teleport(rig.world, id, at(0, 0, -2));
        run(0.2f, 10);
        cr_assert(red_is_on_top());
    }
}

/* It gets there by an offset, by flying, by being carried, or by being left behind. */
static void put_puff(float red, lofx_vec3 place) {
    lofx_emitter_desc emitter = puff_of(red);
    lofx_play_desc desc = lofx_play_defaults();
    const lofx_vec3 way = random_place(5);
    const int how = roll(4);
    desc.position = how == 3 ? place : at(place.x - way.x, place.y - way.y, place.z - way.z);
    emitter.shape.offset = how == 0 ? way : at(0, 0, 0);
    emitter.direction = way;
    emitter.speed.value = only(how == 1 ? length(way) : 0);
    emitter.space = how == 2 ? LOFX_SPACE_LOCAL : LOFX_SPACE_WORLD;
    emitter.drag = only(how == 1 ? 1 : 0); /* which stops it after just that far */
    emitter.lifetime = only(100);
    const lofx_instance id = play_with(&emitter, &desc);
    run(0.1f, 10);
    lofx_move(rig.world, id, how == 2 ? place : random_place(5));
}

Test(appearance, any_two_puffs_are_drawn_in_the_order_of_their_particles) {
    for (uint32_t seed = 0; seed < 200; seed++) {
        dice = seed * 2654435761U;
        const lofx_vec3 red = random_place(3);
        const lofx_vec3 green = random_place(3);
        rig_new_world(NULL);
        put_puff(1, red);
        put_puff(0, green);
        run(8, 2);
        if (fabsf(red.z - green.z) > 0.6f) {
            cr_assert_eq(red_is_on_top(), red.z > green.z, "seed %u", seed);
        }
    }
}

/* Whether `low` to `high` keeps half a texel inside one of `frames`. All are in texels. */
static bool keeps_to_a_frame(float low, float high, float start, float width, int frames) {
    const float side = width / (float)frames;
    const float edge = start + floorf(((low + high) / 2 - start) / side) * side;
    return low >= edge + 0.49f && high <= edge + side - 0.49f;
}

Test(appearance, any_sprite_keeps_to_its_own_frame_whole_or_trimmed) {
    static uint8_t pixels[128 * 128][4];
    memset(pixels, 255, sizeof pixels);
    lofx_texture *texture = lofx_texture_create(
        rig.ctx,
        &(lofx_texture_desc){.width = 128, .height = 128, .pixels = *pixels, .mipmaps = true});
    for (uint32_t seed = 0; seed < 200; seed++) {
        dice = seed * 2654435761U;
        lofx_emitter_desc emitter = stream_of(100, 0.3f);
        const lofx_rect r = {random_between(0.1f, 0.4f), 0.25f, random_between(0.3f, 0.5f), 0.5f};
        emitter.texture = texture;
        emitter.region = r;
        emitter.facing = (lofx_facing)roll(5);
        emitter.flipbook.columns = emitter.facing == LOFX_FACING_RIBBON ? 1 : 1 + roll(5);
        emitter.size.value = (lofx_range){0.01f, random_between(0.1f, 8)};
        emitter.speed.value = only(3);
        emitter.axis = random_place(1);
        rig.max_large_sprites = 100 * roll(2);
        run_anew(&emitter, 0.3f, 10);
        const lofx_triangles *quads = draw_quads();
        for (const lofx_uv *uv = quads->uvs; uv < quads->uvs + quads->vertex_count; uv += 4) {
            if (!keeps_to_a_frame(128 * fminf(uv[0].u, uv[2].u), 128 * fmaxf(uv[0].u, uv[2].u),
                                  128 * r.x, 128 * r.width, emitter.flipbook.columns) ||
                !keeps_to_a_frame(128 * fminf(uv[0].v, uv[2].v), 128 * fmaxf(uv[0].v, uv[2].v), 32,
                                  64, 1)) {
                cr_assert_fail("seed %u", seed);
            }
        }
    }
}
