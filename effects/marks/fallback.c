/* The fallback: the CPU fades each vertex's colour. */
#include "marks/model.h"

static float opacity_of(const lofx_marks_fading *fading, lofx_mark_age age, lofx_vec3 position) {
    return f_clamp(age.spawn_time * fading->rate.spawn_time + fading->offset.spawn_time, 0, 1) *
           f_clamp(age.slot * fading->rate.slot + fading->offset.slot, 0, 1) *
           fog_clearness(&fading->fog, position);
}

static uint8_t scaled(uint8_t level, float fraction) {
    return (uint8_t)((float)level * fraction + 0.5f);
}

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
        const float fraction = opacity_of(fading, marks->ages[first + i], position);
        const float weight = straight ? 1 : fraction * (float)c.a * (1.0f / 255);
        faded[i] = (lofx_vertex){
            position,
            {scaled(c.r, weight), scaled(c.g, weight), scaled(c.b, weight), scaled(c.a, fraction)}};
    }
    triangles->vertices = faded;
    lofx_draw_list_add(list, command);
}
