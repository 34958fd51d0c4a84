/* What must hold for any effect, tried on seeded random ones. */
#include "determinism/random_effect.h"
#include "rig.h"

#include <stdlib.h>

RIG_SUITE(properties);

enum { EFFECTS = 150 };

static bool is_controlled(uint32_t seed) { return seed % 3 == 0; }

static lofx_effect *effect_for(uint32_t seed, bool extreme) {
    if (seed % 6 == 3) {
        return random_posed_effect(rig.ctx, seed, extreme);
    }
    return (is_controlled(seed) ? random_controlled_effect : random_effect)(rig.ctx, seed, extreme);
}

static lofx_instance fly(uint32_t seed, bool extreme) {
    rig_new_world(NULL);
    lofx_effect *effect = effect_for(seed, extreme);
    const lofx_instance id = lofx_play(rig.world, effect, at(0, 0, 0));
    lofx_effect_destroy(effect);
    if (is_controlled(seed)) {
        random_control(rig.world, id, seed);
    }
    random_flight(rig.world, id, seed, 20);
    return id;
}

enum { MOST_QUADS = 2 * POSED_CAPACITY * 128 }; /* of two emitters of spheres */

/* All that the world draws, as quads in one array. */
typedef struct drawn {
    lofx_vertex vertices[MOST_QUADS * 4];
    lofx_uv uvs[MOST_QUADS * 4];
    int count;
} drawn;

static void draw_all(drawn *out, bool shaders) {
    int count = 0;
    out->count = 0;
    for (const lofx_command *c =
             draw_for((lofx_caps){.shaders = shaders, .premultiplied = true}, &count);
         count--; c++) {
        if (c->type == LOFX_COMMAND_SPRITES) {
            lofx_sprites_expand(&c->as.sprites, out->vertices + out->count, out->uvs + out->count);
            out->count += c->as.sprites.count * 4;
        } else {
            const size_t size = (size_t)c->as.triangles.vertex_count;
            memcpy(out->vertices + out->count, c->as.triangles.vertices,
                   size * sizeof(lofx_vertex));
            memcpy(out->uvs + out->count, c->as.triangles.uvs, size * sizeof(lofx_uv));
            out->count += (int)size;
        }
    }
}

static drawn quads;
static drawn sprites;

Test(properties, sprites_expand_to_the_fallbacks_quads) {
    int compared = 0;
    for (uint32_t seed = 0; seed < EFFECTS; seed++) {
        fly(seed, false);
        draw_all(&quads, false);
        draw_all(&sprites, true);
        cr_assert_eq(quads.count, sprites.count);
        for (int i = 0; i < quads.count; i++, compared++) {
            const lofx_vertex *corner = &quads.vertices[i];
            const double diagonal = distance(corner->position, quads.vertices[i ^ 2].position);
            assert_place(sprites.vertices[i].position, corner->position,
                         1e-4 * diagonal + 1e-6 * length(corner->position));
            assert_near(abs(memcmp(&sprites.vertices[i].color, &corner->color, 4)), 0, 0);
            assert_near(sprites.uvs[i].u, quads.uvs[i].u, 2e-5);
            assert_near(sprites.uvs[i].v, quads.uvs[i].v, 2e-5);
        }
    }
    cr_assert_gt(compared, 50000);
}

static bool snaps_to_the_picture(const lofx_snap *snap) {
    return (snap->position || snap->size) && snap->pixel_size == 0;
}

/* By an amount that depends on the camera. */
static bool widens(lofx_effect *effect) {
    const lofx_emitter_desc *e = lofx_effect_get_desc(effect)->emitters;
    const bool result =
        e[0].min_pixels + e[1].min_pixels + e[0].tracer.speed + e[1].tracer.speed > 0 ||
        snaps_to_the_picture(&e[0].snap) || snaps_to_the_picture(&e[1].snap);
    lofx_effect_destroy(effect);
    return result;
}

Test(properties, bounds_contain_every_quad) {
    int checked = 0;
    for (uint32_t seed = 0; seed < 4 * EFFECTS; seed++) {
        lofx_box box;
        if (widens(effect_for(seed, false)) ||
            !lofx_get_bounds(rig.world, fly(seed, false), &box)) {
            continue;
        }
        draw_all(&quads, false);
        for (int i = 0; i < quads.count; i++, checked++) {
            const lofx_vec3 p = quads.vertices[i].position;
            assert_place(at(fminf(p.x, box.max.x), fminf(p.y, box.max.y), fminf(p.z, box.max.z)), p,
                         1e-5);
            assert_place(at(fmaxf(p.x, box.min.x), fmaxf(p.y, box.min.y), fmaxf(p.z, box.min.z)), p,
                         1e-5);
        }
    }
    cr_assert_gt(checked, 20000);
}

Test(properties, extreme_values_stay_finite_and_within_capacity) {
    for (uint32_t seed = 0; seed < 4 * EFFECTS; seed++) {
        fly(seed, true);
        cr_assert_leq(lofx_world_get_stats(rig.world).particles, 600);
        draw_all(&quads, false);
        for (int i = 0; i < quads.count; i++) {
            assert_near(length(quads.vertices[i].position), 0, 1e30);
            assert_near(quads.uvs[i].u, 0.5, 0.5);
            assert_near(quads.uvs[i].v, 0.5, 0.5);
        }
    }
}

static int check_finite(const lofx_triangles *triangles) {
    for (int i = 0; i < triangles->vertex_count; i++) {
        assert_near(length(triangles->vertices[i].position), 0, 1e30);
        assert_near(triangles->uvs[i].u, 0.5, 0.5);
        assert_near(triangles->uvs[i].v, 0.5, 0.5);
    }
    return triangles->vertex_count;
}

Test(properties, trimmed_sprites_and_slabs_stay_finite_under_a_cap) {
    int in_slabs = 0;
    rig.max_large_sprites = 500;
    for (uint32_t seed = 0; seed < 4 * EFFECTS; seed++) {
        lofx_context_set_quality(rig.ctx, (float)(seed % 5) / 4);
        fly(seed, seed % 2);
        const lofx_caps caps = {.premultiplied = true,
                                .targets = true,
                                .alpha_targets = true,
                                .max_texture_size = 1000};
        int count = 0;
        const lofx_command *commands = draw_for(caps, &count);
        for (const lofx_command *c = commands; c < commands + count; c++) {
            const int checked = c->type == LOFX_COMMAND_CLEAR ? 0 : check_finite(&c->as.triangles);
            in_slabs += c->state.target ? checked : 0;
        }
        lofx_world_set_viewers(rig.world, &rig.camera, 1);
        lofx_world_set_budget(rig.world, &(lofx_budget){.fill = 0.5f, .list = rig.list});
        run(0.1f, 30);
    }
    cr_assert_gt(in_slabs, 1000);
}

Test(properties, drawing_does_not_change_the_simulation) {
    static lofx_particle undrawn[600];
    for (uint32_t seed = 0; seed < 20; seed++) {
        fly(seed, false);
        const int count = run(0.2f, 30);
        memcpy(undrawn, rig.particles, sizeof undrawn);
        fly(seed, false);
        draw_all(&quads, false);
        draw_all(&sprites, true);
        cr_assert_eq(run(0.2f, 30), count);
        for (int i = 0; i < count; i++) {
            assert_place(rig.particles[i].position, undrawn[i].position, 0);
        }
    }
}
