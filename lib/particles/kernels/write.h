/* Output: quads for the fallback, and sprite records for shaders. */
#ifndef LOFX_PARTICLES_KERNELS_WRITE_H
#define LOFX_PARTICLES_KERNELS_WRITE_H

#include "particles/kernels/inset.h"
#include "particles/kernels/posed.h"

static inline void store_quads(int count, const lofx_sprite_data *d, const oriented *o,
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

static inline void store_sprites(int count, const lofx_sprite_data *d, const oriented *o,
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

/* A sprite too faint to round to any colour is given no width, and so fills nothing. */
static inline void collapse_invisible(int count, lofx_sprite_data *d) {
    WIDE_EACH (i, count) {
        const wi shows = wf_less(wf_set(0.5f / 255), wf_load(d->color[3] + i));
        wf_store(d->half_width + i, wf_keep(shows, wf_load(d->half_width + i)));
    }
}

static inline void write_block(const lofx_draw_item *item, const lofx_reader *reader,
                               lofx_output out) {
    const lofx_block *block = reader->block;
    const int count = reader->count;
    lofx_sprite_data d;
    oriented o;
    LANES_ALIGNED lofx_lanes edges[EDGES];
    d.out = out;
    find_places(item, block, count, reader->next, &d);
    shade(item, block, count, &d);
    if (item->emitter->is_posed) {
        apply_depth(item, block, count, false, &d);
        collapse_invisible(count, &d);
        pose(item, block, count, &d, &o);
    } else {
        apply_view(item, block, count, &d);
        collapse_invisible(count, &d);
        orient(item, block, count, &d, &o);
        if (item->emitter->has_pivot) {
            apply_pivot(item->emitter->desc->pivot, count, &d, &o);
        }
    }
    if (item->emitter->snaps && !item->emitter->model) {
        lofx_snap_sprites(item, count, d.center, o.right, o.up, o.radius);
    }
    if (out.vertices) {
        store_quads(count, &d, &o, out.vertices);
    } else {
        store_sprites(count, &d, &o, out.sprites);
    }
    if (!out.uvs && !out.forms) {
        return;
    }
    find_regions(item->emitter, block, count, &d, edges);
    if (item->emitter->seams.least > 0) {
        inset_regions(item, count, &d, &o, edges);
    }
    if (out.uvs) {
        store_uvs(count, edges, out.uvs);
    } else {
        store_forms(count, &o, edges, out.forms);
    }
}

static inline void write_particles(const lofx_draw_item *item, lofx_reader *reader,
                                   const lofx_output *out) {
    for (int first = 0; reader_advance(reader); first += reader->count) {
        write_block(item, reader, output_from(*out, first));
    }
}

#endif
