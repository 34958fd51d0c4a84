/* Three wide floats: one vector in each lane. */
#ifndef LOFX_CORE_WIDE_VECTOR_H
#define LOFX_CORE_WIDE_VECTOR_H

typedef struct w3 {
    wf x, y, z;
} w3;

WIDE_INLINE w3 w3_set(lofx_vec3 a) { return (w3){wf_set(a.x), wf_set(a.y), wf_set(a.z)}; }
WIDE_INLINE w3 w3_add(w3 a, w3 b) {
    return (w3){wf_add(a.x, b.x), wf_add(a.y, b.y), wf_add(a.z, b.z)};
}
WIDE_INLINE w3 w3_sub(w3 a, w3 b) {
    return (w3){wf_sub(a.x, b.x), wf_sub(a.y, b.y), wf_sub(a.z, b.z)};
}
WIDE_INLINE w3 w3_mul(w3 a, w3 b) {
    return (w3){wf_mul(a.x, b.x), wf_mul(a.y, b.y), wf_mul(a.z, b.z)};
}
WIDE_INLINE w3 w3_scale(w3 a, wf s) { return w3_mul(a, (w3){s, s, s}); }
WIDE_INLINE w3 w3_add_scaled(w3 a, w3 b, wf s) { return w3_add(a, w3_scale(b, s)); }
WIDE_INLINE w3 w3_sub_scaled(w3 a, w3 b, wf s) { return w3_sub(a, w3_scale(b, s)); }
WIDE_INLINE w3 w3_flush(w3 a) { return (w3){wf_flush(a.x), wf_flush(a.y), wf_flush(a.z)}; }

WIDE_INLINE wf w3_dot(w3 a, w3 b) {
    return wf_mul_add(a.z, b.z, wf_mul_add(a.y, b.y, wf_mul(a.x, b.x)));
}

WIDE_INLINE w3 w3_cross(w3 a, w3 b) {
    return w3_sub(w3_mul((w3){a.y, a.z, a.x}, (w3){b.z, b.x, b.y}),
                  w3_mul((w3){a.z, a.x, a.y}, (w3){b.y, b.z, b.x}));
}

/* A zero vector stays zero. */
WIDE_INLINE w3 w3_unit(w3 a) { return w3_scale(a, wf_inverse_root(w3_dot(a, a))); }

/* `a` without its part along the unit vector `normal`. */
WIDE_INLINE w3 w3_across(w3 a, w3 normal) { return w3_sub_scaled(a, normal, w3_dot(a, normal)); }

/* a x + b y */
WIDE_INLINE w3 w3_combine(lofx_vec3 a, wf x, lofx_vec3 b, wf y) {
    return w3_add_scaled(w3_scale(w3_set(a), x), w3_set(b), y);
}

WIDE_INLINE w3 w3_select(wi mask, w3 yes, w3 no) {
    return (w3){wf_select(mask, yes.x, no.x), wf_select(mask, yes.y, no.y),
                wf_select(mask, yes.z, no.z)};
}

/* Rotates by the unit quaternion (axis, w). */
WIDE_INLINE w3 w3_rotate(w3 axis, wf w, w3 v) {
    const w3 twice = w3_scale(w3_cross(axis, v), wf_set(2));
    return w3_add(w3_add_scaled(v, twice, w), w3_cross(axis, twice));
}

/* Writes a lofx_vertex for each lane, `stride` bytes apart. */
WIDE_INLINE void w3_store_vertices(void *to, size_t stride, w3 position, wi color) {
    wi_store_rows(to, stride, wf_bits(position.x), wf_bits(position.y), wf_bits(position.z), color);
}

#endif
