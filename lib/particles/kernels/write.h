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

WIDE_SHARED void write_plain_quads(const lofx_look *look, lofx_reader *reader, lofx_vertex *quads) {
    const lofx_vec3 right = v3_scale(look->right, f_min(1 / look->emitter->desc->aspect, 1));
    const lofx_vec3 up = v3_scale(look->up, f_min(look->emitter->desc->aspect, 1));
    const w3 rising = w3_set(v3_add(right, up));
    const w3 falling = w3_set(v3_sub(right, up));
    plain_look plain;
    widen_look(&plain, look);
    for (lofx_reader r = *reader; reader_advance(&r); quads += (size_t)r.count * 4) {
        WIDE_EACH (i, r.count) {
            prefetch_lanes(r.next, i);
            prefetch_output(quads, QUAD_BYTES, i);
            const plain_sprite s = shade_plainly(&plain, look, r.block, i);
            store_corners(quads + (size_t)i * 4, s.center, w3_scale(rising, s.radius),
                          w3_scale(falling, s.radius), s.color);
        }
        prefetch_rest(&r);
    }
}

WIDE_SHARED void write_plain_sprites(const lofx_look *look, lofx_reader *reader,
                                     lofx_sprite *sprites) {
    plain_look plain;
    widen_look(&plain, look);
    for (lofx_reader r = *reader; reader_advance(&r); sprites += r.count) {
        WIDE_EACH (i, r.count) {
            prefetch_lanes(r.next, i);
            prefetch_output(sprites, sizeof *sprites, i);
            const plain_sprite s = shade_plainly(&plain, look, r.block, i);
            store_records(sprites + i, wf_bits(s.center.x), wf_bits(s.center.y),
                          wf_bits(s.center.z), wf_bits(s.radius), s.color);
        }
        prefetch_rest(&r);
    }
}

static inline void write_particles(const lofx_look *look, lofx_reader *reader,
                                   const lofx_output *out) {
    if (!look->emitter->is_plain || look->depends_on_depth) {
        for (int first = 0; reader_advance(reader); first += reader->count) {
            write_block(look, reader, output_from(*out, first));
        }
    } else if (out->vertices) {
        write_plain_quads(look, reader, out->vertices);
    } else {
        write_plain_sprites(look, reader, out->sprites);
    }
}

#endif
