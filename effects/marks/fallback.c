/* The fallback: the CPU fades each vertex's colour. */
#include "marks/model.h"

static float share_left(const lofx_marks_fading *fading, lofx_mark_age age, lofx_vec3 position) {
    return f_clamp(age.birth * fading->rate.birth + fading->offset.birth, 0, 1) *
           f_clamp(age.place * fading->rate.place + fading->offset.place, 0, 1) *
           fog_clearness(&fading->fog, position);
}

static uint8_t scaled(uint8_t level, float share) { return (uint8_t)((float)level * share + 0.5f); }

void lofx_marks_draw_fallback(const lofx_marks *marks, size_t first,
                              const lofx_marks_fading *fading, lofx_command *command,
                              lofx_draw_list *list) {
    lofx_triangles *triangles = &command->as.triangles;
    const size_t count = (size_t)triangles->vertex_count;
    lofx_vertex *faded = lofx_draw_list_reserve(list, count * sizeof *faded);
    if (!faded) {
        return;
    }
    const bool straight = command->state.blend == LOFX_BLEND_ALPHA;
    for (size_t i = 0; i < count; i++) {
        const lofx_vec3 position = triangles->vertices[i].position;
        const lofx_rgba8 c = triangles->vertices[i].color;
        const float share = share_left(fading, marks->ages[first + i], position);
        const float weight = straight ? 1 : share * (float)c.a * (1.0f / 255);
        faded[i] = (lofx_vertex){
            position,
            {scaled(c.r, weight), scaled(c.g, weight), scaled(c.b, weight), scaled(c.a, share)}};
    }
    triangles->vertices = faded;
    lofx_draw_list_add(list, command);
}
