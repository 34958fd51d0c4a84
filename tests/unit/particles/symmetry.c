/* A seeded random effect draws the same quads when it and its camera are scaled, turned, mirrored
   or shifted together. */
#include "determinism/random_effect.h"
#include "rig.h"

#include <stdlib.h>

RIG_SUITE(symmetry);

enum { EFFECTS = 200, FRAMES = 24, MOST_CORNERS = 2 * 4 * 1004 };

typedef struct change {
    float scale;
    lofx_quat turn;
    uint32_t mirror;
    lofx_vec3 place;
    lofx_vec3 shift; /* of the world, halfway through */
} change;

static const change unchanged = {.scale = 1, .turn.w = 1};

static lofx_vec3 cross(lofx_vec3 a, lofx_vec3 b) {
    return at(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static lofx_vec3 plus(lofx_vec3 a, lofx_vec3 b, float times) {
    return at(a.x + b.x * times, a.y + b.y * times, a.z + b.z * times);
}

static lofx_vec3 changed_direction(const change *c, lofx_vec3 v) {
    const lofx_vec3 axis = {c->turn.x, c->turn.y, c->turn.z};
    v = at(v.x * (c->mirror & LOFX_MIRROR_X ? -c->scale : c->scale),
           v.y * (c->mirror & LOFX_MIRROR_Y ? -c->scale : c->scale),
           v.z * (c->mirror & LOFX_MIRROR_Z ? -c->scale : c->scale));
    return plus(plus(v, cross(axis, v), 2 * c->turn.w), cross(axis, cross(axis, v)), 2);
}

static lofx_vec3 changed_point(const change *c, lofx_vec3 v, bool is_shifted) {
    return plus(plus(c->place, c->shift, is_shifted), changed_direction(c, v), 1);
}

/* Takes out what belongs to the world and so cannot follow the change. A hit stands what it sets
   off on the surface, with a twist that is the world's, and so is the top of a planar sprite.
   The pixel grid is the world's too. */
static void leave_the_world_out(lofx_emitter_desc *e, const change *c) {
    const bool flips_x_at_most = c->scale > 0 && c->mirror <= LOFX_MIRROR_X;
    if (c->turn.w != 1 || c->mirror || c->scale < 0 || length(c->place) > 1000) {
        e->weather = at(0, 0, 0);
    }
    e->snap.position &= length(c->place) + length(c->shift) == 0 && c->scale > 0 && !c->mirror;
    if (length(c->place) > 0 && e->space == LOFX_SPACE_WORLD) {
        e->turbulence.strength = 0;
    }
    if (c->turn.w != 1) {
        e->gravity = e->wind = at(0, 0, 0);
        e->flutter.strength = only(0);
        e->on_hit.chance = 0;
    }
    if (e->planar && e->facing == LOFX_FACING_CAMERA && (c->turn.w != 1 || !flips_x_at_most)) {
        e->course.aligned = true;
    }
}

/* Rounding decides which way a ribbon faces between joints that have stopped at one place, and the
   world's up decides the way out of a sphere's very centre. */
static void avoid_ties(lofx_emitter_desc *e) {
    const bool stops = e->tracer.speed > 0 || e->collision.response != LOFX_RESPONSE_NONE;
    if (stops && e->facing == LOFX_FACING_RIBBON) {
        e->facing = LOFX_FACING_CAMERA;
    }
    for (int i = 0; i < e->collision.collider_count; i++) {
        lofx_collider *collider = &e->collision.colliders[i];
        collider->position = plus(collider->position, at(0.3f, -0.2f, 0.1f), 1);
    }
    e->sort = false; /* rounding decides between equal depths too */
}

static lofx_effect *effect_for(uint32_t seed, const change *c) {
    lofx_effect *random =
        (seed % 3 == 2 ? random_controlled_effect : random_effect)(rig.ctx, seed, false);
    lofx_effect_desc desc = *lofx_effect_get_desc(random);
    lofx_emitter_desc emitters[2];
    desc.emitters = memcpy(emitters, desc.emitters, sizeof emitters);
    lofx_effect_destroy(random);
    for (lofx_emitter_desc *e = emitters; e < emitters + 2; e++) {
        avoid_ties(e);
        leave_the_world_out(e, c);
        e->capacity = 1000;
    }
    return lofx_effect_create(rig.ctx, &desc);
}

typedef struct picture {
    lofx_vertex corners[MOST_CORNERS];
    lofx_uv uvs[MOST_CORNERS];
    int count;
} picture;

static void take_picture(picture *out, const change *c) {
    const lofx_look_at look = {.eye = changed_point(c, at(2, 3, 8), true),
                               .target = changed_point(c, at(0, 0, 0), true),
                               .up = changed_direction(c, at(0, 1, 0))};
    rig.camera = lofx_camera_perspective(400, 400, &look);
    int count = 0;
    out->count = 0;
    for (const lofx_command *command = draw_for((lofx_caps){.premultiplied = true}, &count);
         count--; command++) {
        const lofx_triangles *t = &command->as.triangles;
        memcpy(out->corners + out->count, t->vertices,
               (size_t)t->vertex_count * sizeof(lofx_vertex));
        memcpy(out->uvs + out->count, t->uvs, (size_t)t->vertex_count * sizeof(lofx_uv));
        out->count += t->vertex_count;
    }
}

/* The world's gravity follows no instance, so it is changed along with it. */
static void control(lofx_instance id, uint32_t seed, const change *c) {
    const lofx_vec3 center = changed_point(c, at(3, -4, 2), false);
    random_control(rig.world, id, seed);
    lofx_world_set_gravity(rig.world, changed_direction(c, at(2, -9, 4)));
    lofx_world_set_gravity_center(rig.world, seed % 2 ? &center : NULL);
}

/* Its path is in eighths of a metre, which a float holds exactly however far away it is. */
static void fly(lofx_effect *effect, uint32_t seed, const change *c, picture *out) {
    rig_new_world(NULL);
    lofx_play_desc desc = lofx_play_defaults();
    desc.position = c->place;
    desc.orientation = c->turn;
    desc.scale = c->scale;
    desc.mirror = c->mirror;
    const lofx_instance id = lofx_play_with(rig.world, effect, &desc);
    if (lofx_effect_get_desc(effect)->value_count > 0) {
        control(id, seed, c);
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame == FRAMES / 2) {
            lofx_world_shift(rig.world, c->shift);
        }
        const float way = (float)(frame / 4 % 4) / 8;
        lofx_move(rig.world, id, changed_point(c, at(way, -way, way), frame >= FRAMES / 2));
        lofx_world_update(rig.world, 1 / 64.0f);
    }
    take_picture(out, c);
}

static int count_alike(const picture *a, const picture *b, const change *c, float tolerance) {
    int alike = 0;
    for (int i = 0; i < a->count && i < b->count; i++) {
        const lofx_vertex *p = &a->corners[i];
        const lofx_vertex *q = &b->corners[i];
        const float reach = fabsf(c->scale) * (1 + length(p->position)) * tolerance;
        alike += distance(changed_point(c, p->position, true), q->position) <= reach &&
                 abs(p->color.r - q->color.r) <= 3 && abs(p->color.a - q->color.a) <= 3 &&
                 fabsf(a->uvs[i].u - b->uvs[i].u) + fabsf(a->uvs[i].v - b->uvs[i].v) < 0.05f;
    }
    return alike;
}

/* Rounding may decide whether a particle that grazes a surface meets it, so a few can differ. Far
   away, it may also decide whether one has reached its target yet. */
static void expect_symmetry(change c, float tolerance) {
    static picture plain_one;
    static picture changed;
    int compared = 0;
    for (uint32_t seed = 0; seed < EFFECTS; seed++) {
        lofx_effect *effect = effect_for(seed, &c);
        fly(effect, seed, &unchanged, &plain_one);
        fly(effect, seed, &c, &changed);
        lofx_effect_destroy(effect);
        const int alike = count_alike(&plain_one, &changed, &c, tolerance);
        const int spare = length(c.place) > 1000 ? 4 : 0;
        if (abs(changed.count - plain_one.count) > spare || alike + 8 < 0.95 * plain_one.count) {
            cr_expect_fail("seed %u: %d corners of %d are alike, and there were %d", seed, alike,
                           changed.count, plain_one.count);
        }
        compared += alike;
    }
    cr_assert_gt(compared, 200 * EFFECTS);
}

Test(symmetry, scaled) {
    expect_symmetry((change){.scale = 0.01f, .turn.w = 1}, 2e-3f);
    expect_symmetry((change){.scale = 100, .turn.w = 1}, 2e-3f);
}

Test(symmetry, turned) {
    expect_symmetry((change){.scale = 1, .turn = {0.1f, 0.5f, -0.5f, 0.7f}}, 2e-3f);
}

Test(symmetry, mirrored) {
    expect_symmetry((change){.scale = 1, .turn.w = 1, .mirror = LOFX_MIRROR_X}, 2e-3f);
    expect_symmetry((change){.scale = 1, .turn.w = 1, .mirror = LOFX_MIRROR_Y}, 2e-3f);
    expect_symmetry((change){.scale = -1, .turn.w = 1}, 2e-3f);
}

Test(symmetry, shifted) {
    expect_symmetry((change){.scale = 1, .turn.w = 1, .place = {5, -3, 7}}, 2e-3f);
    expect_symmetry((change){.scale = 1, .turn.w = 1, .shift = {700, 3, -90}}, 2e-3f);
}

/* The corners are rounded there, to 8 mm. So is the camera, round which weather would fade. */
Test(symmetry, a_hundred_kilometres_away) {
    expect_symmetry((change){.scale = 1, .turn.w = 1, .place = {1e5f, 2000, -3e4f}}, 0.05f);
}
