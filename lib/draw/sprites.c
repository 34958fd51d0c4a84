/* Turning sprite records into quads, for a renderer that cannot do it on the GPU. */
#include "core/vector.h"
#include "draw/batch.h"

void lofx_region_corners(const uint16_t edges[4], lofx_uv corners[4]) {
    const float left = (float)edges[0] / 65535;
    const float top = (float)edges[1] / 65535;
    const float right = (float)edges[2] / 65535;
    const float bottom = (float)edges[3] / 65535;
    corners[0] = (lofx_uv){left, bottom};
    corners[1] = (lofx_uv){right, bottom};
    corners[2] = (lofx_uv){right, top};
    corners[3] = (lofx_uv){left, top};
}

void lofx_sprites_expand(const lofx_sprites *sprites, lofx_vertex *vertices, lofx_uv *uvs) {
    for (int i = 0; i < sprites->count; i++, vertices += 4, uvs += 4) {
        const lofx_sprite *sprite = &sprites->sprites[i];
        const lofx_sprite_form *form = &sprites->forms[sprites->one_form ? 0 : i];
        const lofx_vec3 right = unpack_axis(form->right, sprite->radius);
        const lofx_vec3 up = unpack_axis(form->up, sprite->radius);
        const lofx_vec3 bottom = v3_sub(sprite->center, up);
        const lofx_vec3 top = v3_add(sprite->center, up);
        vertices[0] = (lofx_vertex){v3_sub(bottom, right), sprite->color};
        vertices[1] = (lofx_vertex){v3_add(bottom, right), sprite->color};
        vertices[2] = (lofx_vertex){v3_add(top, right), sprite->color};
        vertices[3] = (lofx_vertex){v3_sub(top, right), sprite->color};
        lofx_region_corners(form->region, uvs);
    }
}

void lofx_quad_indices(int quad_count, uint16_t *indices) {
    static const int corners[6] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < i_min(quad_count, LOFX_MAX_COMMAND_QUADS) * 6; i++) {
        indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    }
}
