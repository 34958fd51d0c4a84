/* Output: quads for the fallback, sprite records for shaders, and details for scalar code. */
#ifndef LOFX_PARTICLES_KERNELS_WRITE_H
#define LOFX_PARTICLES_KERNELS_WRITE_H

#include "particles/kernels/orient.h"
#include "particles/kernels/plain.h"

enum { QUAD_BYTES = 4 * sizeof(lofx_vertex) };

/* `rising` and `falling` run from the centre to the top right and bottom right corners. */
WIDE_INLINE void store_corners(lofx_vertex *quads, w3 center, w3 rising, w3 falling, wi color) {
    w3_store_vertices(quads + 0, QUAD_BYTES, w3_sub(center, rising), color);
    w3_store_vertices(quads + 1, QUAD_BYTES, w3_add(center, falling), color);
    w3_store_vertices(quads + 2, QUAD_BYTES, w3_add(center, rising), color);
    w3_store_vertices(quads + 3, QUAD_BYTES, w3_sub(center, falling), color);
}

WIDE_INLINE void store_uvs(lofx_uv *uvs, wide_region r) {
    const size_t stride = 4 * sizeof(lofx_uv);
    wi_store_rows(uvs, stride, wf_bits(r.left), wf_bits(r.bottom), wf_bits(r.right),
                  wf_bits(r.bottom));
    wi_store_rows(uvs + 2, stride, wf_bits(r.right), wf_bits(r.top), wf_bits(r.left),
                  wf_bits(r.top));
}

/* Asks early for the memory that the next block's output will go to. */
WIDE_INLINE void prefetch_output(const void *output, size_t record_bytes, int i) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie past the end, as no pointer may */
    prefetch_share((const void *)((uintptr_t)output + record_bytes * LOFX_BLOCK),
                   record_bytes * LOFX_BLOCK, i);
}

static inline void write_quads(const lofx_look *look, const lofx_block *block,
                               const lofx_block *next, lofx_quad_span span) {
    for (int i = 0; i < span.count; i += WIDE_LANES) {
        prefetch_share(next, sizeof *next, i);
        prefetch_output(span.vertices, QUAD_BYTES, i);
        const particles p = load_current(look, block, i);
        shaded s = shade(look, &p);
        apply_view(look, &p, &s);
        const oriented o = orient(look, &p, &s);
        store_corners(span.vertices + (size_t)i * 4, o.center,
                      w3_scale(w3_add(o.right, o.up), o.radius),
                      w3_scale(w3_sub(o.right, o.up), o.radius), packed_color(look, &s));
        if (span.uvs) {
            store_uvs(span.uvs + (size_t)i * 4, region_of(look->emitter, &p, s.progress));
        }
    }
}

static inline void write_plain_quads(const lofx_look *look, const lofx_block *block,
                                     const lofx_block *next, lofx_quad_span span) {
    const lofx_vec3 right = v3_scale(look->right, f_min(1 / look->emitter->desc->aspect, 1));
    const lofx_vec3 up = v3_scale(look->up, f_min(look->emitter->desc->aspect, 1));
    const w3 rising = w3_set(v3_add(right, up));
    const w3 falling = w3_set(v3_sub(right, up));
    plain_look plain;
    widen_look(&plain, look);
    for (int i = 0; i < span.count; i += WIDE_LANES) {
        prefetch_share(next, offsetof(lofx_block, seed), i);
        prefetch_output(span.vertices, QUAD_BYTES, i);
        const plain_sprite s = shade_plainly(&plain, look, block, i);
        store_corners(span.vertices + (size_t)i * 4, s.center, w3_scale(rising, s.radius),
                      w3_scale(falling, s.radius), s.color);
    }
}

/* Both kinds of sprite record are five words long. */
WIDE_INLINE void store_records(void *records, wi a, wi b, wi c, wi d, wi e) {
    enum { RECORD = 5 * sizeof(uint32_t) };
    _Static_assert(sizeof(lofx_sprite) == RECORD && sizeof(lofx_sprite_form) == RECORD, "packed");
    uint32_t last[WIDE_LANES];
    wi_store(last, e);
    wi_store_rows(records, RECORD, a, b, c, d);
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        memcpy((char *)records + lane * RECORD + 4 * sizeof *last, last + lane, sizeof *last);
    }
}

WIDE_INLINE void store_forms(lofx_sprite_form *forms, const oriented *o, wide_region r) {
    const w3 right = w3_scale(o->right, wf_set(32767));
    const w3 up = w3_scale(o->up, wf_set(32767));
    store_records(forms, wf_pack_shorts(right.x, right.y), wf_pack_shorts(right.z, up.x),
                  wf_pack_shorts(up.y, up.z),
                  wf_pack_shorts(wf_scale(r.left, 65535), wf_scale(r.top, 65535)),
                  wf_pack_shorts(wf_scale(r.right, 65535), wf_scale(r.bottom, 65535)));
}

static inline void write_sprites(const lofx_look *look, const lofx_block *block,
                                 const lofx_block *next, lofx_sprite_span span) {
    for (int i = 0; i < span.count; i += WIDE_LANES) {
        prefetch_share(next, sizeof *next, i);
        prefetch_output(span.sprites, sizeof(lofx_sprite), i);
        const particles p = load_current(look, block, i);
        shaded s = shade(look, &p);
        apply_view(look, &p, &s);
        const oriented o = orient(look, &p, &s);
        store_records(span.sprites + i, wf_bits(o.center.x), wf_bits(o.center.y),
                      wf_bits(o.center.z), wf_bits(o.radius), packed_color(look, &s));
        if (span.forms) {
            store_forms(span.forms + i, &o, region_of(look->emitter, &p, s.progress));
        }
    }
}

static inline void write_plain_sprites(const lofx_look *look, const lofx_block *block,
                                       const lofx_block *next, lofx_sprite_span span) {
    plain_look plain;
    widen_look(&plain, look);
    for (int i = 0; i < span.count; i += WIDE_LANES) {
        prefetch_share(next, offsetof(lofx_block, seed), i);
        prefetch_output(span.sprites, sizeof(lofx_sprite), i);
        const plain_sprite s = shade_plainly(&plain, look, block, i);
        store_records(span.sprites + i, wf_bits(s.center.x), wf_bits(s.center.y),
                      wf_bits(s.center.z), wf_bits(s.radius), s.color);
    }
}

static inline void find_depths(const lofx_look *look, const lofx_block *block, int count,
                               float *depths) {
    for (int i = 0; i < count; i += WIDE_LANES) {
        wf_store(depths + i,
                 depth_of(look->view, drawn_position(look, load_current(look, block, i).position)));
    }
}

static inline void detail(const lofx_look *look, const lofx_block *block, int count,
                          lofx_details *details) {
    for (int i = 0; i < count; i += WIDE_LANES) {
        const particles p = load_current(look, block, i);
        shaded s = shade(look, &p);
        store3(details->velocity, i, paced_velocity(look->emitter, &p, s.progress));

        wf_store(details->size + i, wf_scale(s.half_width, 2));
        wf_store(details->progress + i, s.progress);
        for (int channel = 0; channel < 4; channel++) {
            wf_store(details->color[channel] + i, s.color[channel]);
        }
        apply_view(look, &p, &s);
        store3(details->center, i, s.center);
        wf_store(details->half_width + i, s.half_width);
        wi_store(details->packed_color + i, packed_color(look, &s));
    }
}

#endif
