/* Output: quads for the fallback, and sprite records for shaders. */
#ifndef LOFX_PARTICLES_KERNELS_WRITE_H
#define LOFX_PARTICLES_KERNELS_WRITE_H

#include "particles/kernels/orient.h"
#include "particles/kernels/plain.h"

/* `rising` and `falling` run from the centre to the top right and bottom right corners. */
WIDE_INLINE void store_corners(lofx_vertex *quads, w3 center, w3 rising, w3 falling, wi color) {
    w3_store_vertices(quads + 0, QUAD_BYTES, w3_sub(center, rising), color);
    w3_store_vertices(quads + 1, QUAD_BYTES, w3_add(center, falling), color);
    w3_store_vertices(quads + 2, QUAD_BYTES, w3_add(center, rising), color);
    w3_store_vertices(quads + 3, QUAD_BYTES, w3_sub(center, falling), color);
}

/* Both kinds of sprite record are five words long. */
WIDE_INLINE void store_records(void *records, wi a, wi b, wi c, wi d, wi e) {
    enum { RECORD = 5 * sizeof(uint32_t) };
    _Static_assert(sizeof(lofx_sprite) == RECORD && sizeof(lofx_sprite_form) == RECORD, "packed");
    uint32_t last[WIDE_LANES];
    wi_store(last, e);
    wi_store_rows(records, RECORD, a, b, c, d);
    WIDE_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        memcpy((char *)records + lane * RECORD + 4 * sizeof *last, last + lane, sizeof *last);
    }
}

static inline void store_quads(int count, const lofx_details *d, const oriented *o,
                               lofx_vertex *quads) {
    WIDE_EACH (i, count) {
        const w3 right = LOAD3(o->right, i);
        const w3 up = LOAD3(o->up, i);
        const wf radius = wf_load(o->radius + i);
        store_corners(quads + (size_t)i * 4, LOAD3(d->center, i),
                      w3_scale(w3_add(right, up), radius), w3_scale(w3_sub(right, up), radius),
                      wi_load(d->packed_color + i));
    }
}

static inline void store_uvs(int count, lofx_lanes edges[EDGES], lofx_uv *uvs) {
    WIDE_EACH (i, count) {
        const wi left = wf_bits(wf_load(edges[EDGE_LEFT] + i));
        const wi top = wf_bits(wf_load(edges[EDGE_TOP] + i));
        const wi right = wf_bits(wf_load(edges[EDGE_RIGHT] + i));
        const wi bottom = wf_bits(wf_load(edges[EDGE_BOTTOM] + i));
        wi_store_rows(uvs + (size_t)i * 4, QUAD_UV_BYTES, left, bottom, right, bottom);
        wi_store_rows(uvs + (size_t)i * 4 + 2, QUAD_UV_BYTES, right, top, left, top);
    }
}

static inline void store_sprites(int count, const lofx_details *d, const oriented *o,
                                 lofx_sprite *sprites) {
    WIDE_EACH (i, count) {
        const w3 center = LOAD3(d->center, i);
        store_records(sprites + i, wf_bits(center.x), wf_bits(center.y), wf_bits(center.z),
                      wf_bits(wf_load(o->radius + i)), wi_load(d->packed_color + i));
    }
}

WIDE_INLINE wi pack_edges(const float *low, const float *high) {
    return wf_pack_shorts(wf_scale(wf_load(low), 65535), wf_scale(wf_load(high), 65535));
}

static inline void store_forms(int count, const oriented *o, lofx_lanes edges[EDGES],
                               lofx_sprite_form *forms) {
    WIDE_EACH (i, count) {
        const w3 right = w3_scale(LOAD3(o->right, i), wf_set(32767));
        const w3 up = w3_scale(LOAD3(o->up, i), wf_set(32767));
        store_records(forms + i, wf_pack_shorts(right.x, right.y), wf_pack_shorts(right.z, up.x),
                      wf_pack_shorts(up.y, up.z),
                      pack_edges(edges[EDGE_LEFT] + i, edges[EDGE_TOP] + i),
                      pack_edges(edges[EDGE_RIGHT] + i, edges[EDGE_BOTTOM] + i));
    }
}

static inline void write_block(const lofx_look *look, const lofx_reader *reader, lofx_output out) {
    const lofx_block *block = reader->block;
    const int count = reader->count;
    lofx_details d;
    oriented o;
    LANES_ALIGNED lofx_lanes edges[EDGES];
    d.out = out;
    find_places(look, block, count, reader->next, &d);
    shade(look, block, count, &d);
    apply_view(look, block, count, &d);
    orient(look, block, count, &d, &o);
    if (out.vertices) {
        store_quads(count, &d, &o, out.vertices);
    } else {
        store_sprites(count, &d, &o, out.sprites);
    }
    if (out.uvs) {
        find_regions(look->emitter, block, count, &d, edges);
        store_uvs(count, edges, out.uvs);
    } else if (out.forms) {
        find_regions(look->emitter, block, count, &d, edges);
        store_forms(count, &o, edges, out.forms);
    }
}

WIDE_SHARED void write_plainly(const lofx_look *look, lofx_reader *reader, const lofx_output *out) {
    lofx_vertex *quads = out->vertices;
    lofx_sprite *sprites = out->sprites;
    plain_look plain;
    widen_look(&plain, look);
    for (size_t first = 0; reader_advance(reader); first += (size_t)reader->count) {
        const lofx_block *block = reader->block;
        const lofx_block *next = reader->next;
        const int count = reader->count;
        WIDE_EACH (i, count) {
            const size_t at = first + (size_t)i;
            prefetch_lanes(next, i);
            const plain_sprite s = shade_plainly(&plain, look, block, i);
            if (quads) {
                prefetch_output(quads + first * 4, QUAD_BYTES, i);
                store_corners(quads + at * 4, s.center, w3_scale(plain.rising, s.radius),
                              w3_scale(plain.falling, s.radius), s.color);
            } else {
                prefetch_output(sprites + first, sizeof *sprites, i);
                store_records(sprites + at, wf_bits(s.center.x), wf_bits(s.center.y),
                              wf_bits(s.center.z), wf_bits(s.radius), s.color);
            }
        }
        prefetch_rest(reader);
    }
}

static inline void write_particles(const lofx_look *look, lofx_reader *reader,
                                   const lofx_output *out) {
    if (look->emitter->is_plain && !look->depends_on_depth) {
        write_plainly(look, reader, out);
        return;
    }
    for (int first = 0; reader_advance(reader); first += reader->count) {
        write_block(look, reader, output_from(*out, first));
    }
}

#endif
