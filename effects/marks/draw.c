/* What both paths work out for each drawing. Marks test depth with a bias and never write it, so
   they fight neither the ground nor each other. */
#include "marks/model.h"

#include "draw/list.h"

static lofx_blend blend_for(const lofx_marks *marks, lofx_caps caps) {
    if (marks->desc.blend == LOFX_MARKS_STAIN) {
        return LOFX_BLEND_MULTIPLY;
    }
    return caps.premultiplied ? LOFX_BLEND_PREMULTIPLIED : LOFX_BLEND_ALPHA;
}

/* A mark fades at the end of its life. It also fades over the last eighth of the ring, so that
   none pops when its slot is taken. `free_slots` more marks would take the slot `first`. */
static lofx_marks_fading find_fading(const lofx_marks *marks, const lofx_view *view, int first,
                                     int free_slots) {
    const lofx_marks_desc *desc = &marks->desc;
    const float now = (float)(marks->time - marks->epoch);
    const lofx_mark_age rate = {1 / f_min(desc->fade, desc->lifetime),
                                1 / f_max((float)desc->capacity / 8, 1)};
    return (lofx_marks_fading){
        rate,
        {(desc->lifetime - now) * rate.spawn_time, (float)(free_slots - first) * rate.slot},
        fog_planes_of(view)};
}

void lofx_marks_draw(const lofx_marks *marks, const lofx_camera *camera, lofx_draw_list *list) {
    lofx_view view;
    if (!lofx_view_to_draw(marks->ctx, &view, camera)) {
        return;
    }
    const lofx_caps caps = list->desc.caps;
    lofx_command command = {
        .stage = LOFX_STAGE_GROUND,
        .state = {.texture = marks->desc.texture ? marks->desc.texture : marks->built_in,
                  .blend = blend_for(marks, caps),
                  .depth = caps.depth ? LOFX_DEPTH_TEST : LOFX_DEPTH_OFF,
                  .depth_bias = caps.depth ? marks->desc.depth_bias : 0},
    };
    lofx_view_place(&view, &command.state);
    if (marks->onto.level) { /* so that none shows from behind a wall with no thickness */
        command.state.cull = view_reverses_winding(&view) ? LOFX_CULL_FRONT : LOFX_CULL_BACK;
    }
    const bool shaded =
        list_can_shade(list, marks->program) && command.state.blend != LOFX_BLEND_ALPHA;

    /* The marks in use make one run, or two where they wrap round the ring's end. */
    const int capacity = marks->desc.capacity;
    int first = (int)(marks->oldest % (uint64_t)capacity);
    for (int left = lofx_marks_get_count(marks); left > 0; first = 0) {
        const int count = i_min(left, capacity - first);
        const size_t corner = 4 * (size_t)first;
        const lofx_marks_fading fading = find_fading(marks, &view, first, capacity - left + 1);
        command.as.triangles = (lofx_triangles){.vertices = marks->vertices + corner,
                                                .uvs = marks->uvs + corner,
                                                .indices = lofx_mesh_get_info(marks->mesh)->indices,
                                                .vertex_count = 4 * count,
                                                .index_count = 6 * count};
        if (shaded) {
            lofx_marks_draw_shader(marks, corner, &fading, &command, list);
        } else {
            lofx_marks_draw_fallback(marks, corner, &fading, &command, list);
        }
        left -= count;
    }
}
