/* What must hold for any trail, swept trail or beam, tried on seeded random ones. */
#include "determinism/random_effect.h"
#include "particles/world.h"
#include "strips.h"

RIG_SUITE(strip_properties);

enum { EFFECTS = 240 };

static lofx_effect *effect;
static lofx_instance id;
static strips kept;

static const strips *fly_on(uint32_t seed, int frames) {
    random_strip_flight(rig.world, id, seed, frames);
    return draw_strips_of(effect, 1);
}

static const strips *fly(uint32_t seed, bool extreme) {
    rig_new_world(NULL);
    lofx_effect_destroy(effect);
    effect = random_strip_effect(rig.ctx, seed, extreme);
    id = lofx_play(rig.world, effect, at(0, 0, 0));
    return fly_on(seed, 15);
}

static void check_finite(const strips *s) {
    for (int i = 0; i < 4 * s->count; i++) {
        assert_near(length(s->quads[i / 4].corners[i % 4].position), 0, 1e30);
        assert_near(s->quads[i / 4].uvs[i % 4].u, 0.5, 0.5);
        assert_near(s->quads[i / 4].uvs[i % 4].v, 0.5, 0.5);
    }
}

Test(strip_properties, extreme_values_stay_finite_with_texture_coordinates_from_0_to_1) {
    int quads[3] = {0};
    for (uint32_t seed = 0; seed < 2 * EFFECTS; seed++) {
        const strips *s = fly(seed, true);
        check_finite(s);
        quads[seed % 3] += s->count;
    }
    cr_assert(quads[0] > 1000 && quads[1] > 1000 && quads[2] > 1000);
}

Test(strip_properties, bounds_contain_every_quad) {
    int checked = 0;
    for (uint32_t seed = 0; seed < 2 * EFFECTS; seed++) {
        const strips *s = fly(seed, false);
        lofx_box box;
        if (lofx_effect_get_desc(effect)->emitters[1].min_pixels > 0 || s->count == 0) {
            continue;
        }
        cr_assert(lofx_get_bounds(rig.world, id, &box));
        for (int i = 0; i < 4 * s->count; i++, checked++) {
            const lofx_vec3 p = s->quads[i / 4].corners[i % 4].position;
            const lofx_vec3 inside =
                at(fmaxf(fminf(p.x, box.max.x), box.min.x), fmaxf(fminf(p.y, box.max.y), box.min.y),
                   fmaxf(fminf(p.z, box.max.z), box.min.z));
            assert_place(inside, p, 1e-4);
        }
    }
    cr_assert_gt(checked, 20000);
}

Test(strip_properties, a_snapshot_brings_back_the_same_bits) {
    static uint8_t bytes[1 << 16];
    int compared = 0;
    for (uint32_t seed = 0; seed < EFFECTS; seed++) {
        fly(seed, false);
        lofx_world_snapshot(rig.world, &(lofx_archive){bytes, 0, false});
        kept = *fly_on(seed + 1, 3);
        lofx_world_snapshot(rig.world, &(lofx_archive){bytes, 0, true});
        const strips *s = fly_on(seed + 1, 3);
        cr_assert_eq(s->count, kept.count);
        /* NOLINTNEXTLINE(*-suspicious-memory-comparison): the bits are what is meant */
        cr_assert_eq(memcmp(s->quads, kept.quads, (size_t)s->count * sizeof(quad)), 0);
        compared += s->count;
    }
    cr_assert_gt(compared, 10000);
}

Test(strip_properties, a_shift_moves_every_quad) {
    for (uint32_t seed = 0; seed < EFFECTS; seed++) {
        kept = *fly(seed, false);
        const lofx_camera camera = rig.camera;
        lofx_world_shift(rig.world, at(16, 0, 0));
        rig.camera.view[12] -= 16;
        const strips *s = draw_strips_of(effect, 1);
        rig.camera = camera;
        for (int i = 0; i < s->count && s->count == kept.count; i++) {
            const lofx_vec3 p = start_of(&kept.quads[i]);
            assert_place(start_of(&s->quads[i]), at(p.x + 16, p.y, p.z), 1e-3);
        }
        assert_near(s->count, kept.count, 4); /* rounding may move a repeat past a joint */
    }
}

/* They may be slow. */
static bool has_tracers(const lofx_effect *played) {
    const lofx_emitter_desc *e = lofx_effect_get_desc(played)->emitters;
    return e[0].tracer.speed + e[1].tracer.speed > 0;
}

Test(strip_properties, any_can_become_any_other_as_it_plays) {
    for (uint32_t seed = 0; seed < EFFECTS; seed++) {
        fly(seed, seed % 2);
        const bool may_fly_on = has_tracers(effect) || seed % 2;
        lofx_effect *other = seed % 4 ? random_strip_effect(rig.ctx, seed / 2 + 999, false)
                                      : random_effect(rig.ctx, seed, false);
        cr_assert_eq(lofx_effect_set(effect, lofx_effect_get_desc(other)), LOFX_OK);
        check_finite(fly_on(seed, 0));
        check_finite(fly_on(seed, 4));
        lofx_effect_destroy(other);
        lofx_stop(rig.world, id);
        run(20, 1);
        cr_assert(may_fly_on || has_tracers(effect) || !lofx_is_playing(rig.world, id), "seed %u",
                  seed);
    }
}
