/* Reading back the strips that a world draws. */
#ifndef TESTS_PARTICLES_STRIPS_H
#define TESTS_PARTICLES_STRIPS_H

#include "rig.h"

#include <stdio.h>

enum { MOST_STRIP_QUADS = 4096 };

/* A quad runs from the head toward the tail: corners 0 and 1 are across its start. */
typedef struct quad {
    lofx_vertex corners[4];
    lofx_uv uvs[4];
} quad;

typedef struct strips {
    quad quads[MOST_STRIP_QUADS];
    int count;
} strips;

/* Of one emitter of an effect. */
static inline const strips *draw_strips_of(const lofx_effect *effect, int emitter) {
    static strips drawn;
    lofx_draw_list_desc desc = lofx_draw_list_defaults((lofx_caps){0});
    desc.max_large_sprites = 0; /* so that none is trimmed */
    lofx_draw_list *list = lofx_draw_list_create(rig.ctx, &desc);
    lofx_world_draw_only(rig.world, &rig.camera, list, effect, emitter);
    int count = 0;
    drawn.count = 0;
    for (const lofx_command *c = lofx_draw_list_get_commands(list, &count); count--; c++) {
        const lofx_triangles *t = &c->as.triangles;
        for (int i = 0; i < t->vertex_count && drawn.count < MOST_STRIP_QUADS; i += 4) {
            quad *q = &drawn.quads[drawn.count++];
            memcpy(q->corners, t->vertices + i, sizeof q->corners);
            memcpy(q->uvs, t->uvs + i, sizeof q->uvs);
        }
    }
    lofx_draw_list_destroy(list);
    return &drawn;
}

static inline lofx_vec3 between(lofx_vec3 a, lofx_vec3 b, float t) {
    return at(a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t);
}

static inline lofx_vec3 start_of(const quad *q) {
    return between(q->corners[0].position, q->corners[1].position, 0.5f);
}

static inline lofx_vec3 end_of(const quad *q) {
    return between(q->corners[2].position, q->corners[3].position, 0.5f);
}

static inline float start_width(const quad *q) {
    return distance(q->corners[0].position, q->corners[1].position);
}

static inline float end_width(const quad *q) {
    return distance(q->corners[2].position, q->corners[3].position);
}

static inline const quad *last_of(const strips *s) { return &s->quads[s->count - 1]; }

/* From 1 to 0. */
static inline void taper(lofx_curve *curve) {
    curve->key_count = 2;
    curve->keys[0] = (lofx_curve_key){0, {1, 1}};
    curve->keys[1] = (lofx_curve_key){1, {0, 0}};
}

/* No region of it has seams to keep back from. */
static inline lofx_texture *clear_texture(void) {
    static const uint8_t pixels[16 * 16 * 4];
    lofx_texture_desc desc = lofx_texture_defaults();
    desc.width = desc.height = 16;
    desc.pixels = pixels;
    return lofx_texture_create(rig.ctx, &desc);
}

static inline lofx_effect *checked_effect_of(const lofx_emitter_desc *emitters, int count) {
    lofx_effect *effect = effect_of(emitters, count);
    cr_assert_not_null(effect, "%s", lofx_last_error(rig.ctx));
    return effect;
}

#endif
