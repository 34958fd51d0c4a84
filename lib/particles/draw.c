/* Appends a world's particles to a draw list. */
#include "draw/list.h"
#include "particles/ribbon.h"

typedef struct painter {
    const lofx_particle_kernels *kernels;
    lofx_draw_list *list;
    lofx_draw_state state;
} painter;

static lofx_blend blend_for(lofx_particle_blend blend, const lofx_caps *caps) {
    if (blend == LOFX_PARTICLE_MULTIPLY) {
        return LOFX_BLEND_MULTIPLY;
    }
    if (caps->premultiplied) {
        return LOFX_BLEND_PREMULTIPLIED;
    }
    return blend == LOFX_PARTICLE_ADDITIVE ? LOFX_BLEND_ADD : LOFX_BLEND_ALPHA;
}

static void pack_axis(int16_t packed[3], lofx_vec3 unit, float length) {
    const lofx_vec3 axis = v3_scale(unit, 32767 * length);
    packed[0] = (int16_t)lrintf(axis.x);
    packed[1] = (int16_t)lrintf(axis.y);
    packed[2] = (int16_t)lrintf(axis.z);
}

static lofx_sprite_form shared_form(const lofx_look *look) {
    const float aspect = look->emitter->desc->aspect;
    lofx_sprite_form form;
    pack_axis(form.right, look->right, f_min(1 / aspect, 1));
    pack_axis(form.up, look->up, f_min(aspect, 1));
    memcpy(form.region, look->emitter->region.edges, sizeof form.region);
    return form;
}

static bool is_plain(const lofx_look *look) {
    return look->emitter->is_plain && !look->depends_on_depth;
}

static void paint_sprites(const painter *p, const lofx_look *look, lofx_reader *reader) {
    const lofx_sprite_form form = shared_form(look);
    const lofx_sprite_form *shared = look->emitter->has_one_form ? &form : NULL;
    lofx_sprite_writer *write =
        is_plain(look) ? p->kernels->write_plain_sprites : p->kernels->write_sprites;
    while (lofx_reader_advance(reader)) {
        write(look, reader->block, reader->next,
              lofx_batch_sprites(p->list, &p->state, reader->count, shared));
    }
}

static void paint_quads(const painter *p, const lofx_look *look, lofx_reader *reader) {
    const lofx_region *shared = look->emitter->has_frames ? NULL : &look->emitter->region;
    lofx_quad_writer *write =
        is_plain(look) ? p->kernels->write_plain_quads : p->kernels->write_quads;
    while (lofx_reader_advance(reader)) {
        write(look, reader->block, reader->next,
              lofx_batch_quads(p->list, &p->state, reader->count, shared));
    }
}

static void paint(void *user, lofx_look *look, lofx_reader *reader) {
    painter *p = user;
    const lofx_caps *caps = &p->list->desc.caps;
    const lofx_emitter_desc *desc = look->emitter->desc;
    p->state.texture = look->emitter->texture;
    p->state.blend = blend_for(desc->blend, caps);
    look->premultiplied = caps->premultiplied || desc->blend == LOFX_PARTICLE_MULTIPLY;
    if (desc->facing == LOFX_FACING_RIBBON) {
        lofx_draw_ribbon(p->kernels, look, reader, &p->state, p->list);
    } else if (caps->shaders) {
        paint_sprites(p, look, reader);
    } else {
        paint_quads(p, look, reader);
    }
}

void lofx_world_draw(const lofx_world *world, const lofx_camera *camera, lofx_draw_list *list) {
    lofx_view view;
    if (!lofx_view_from_camera(&view, camera)) {
        return;
    }
    painter p = {.kernels = world->kernels, .list = list};
    p.state.depth = list->desc.caps.depth ? LOFX_DEPTH_TEST : LOFX_DEPTH_OFF;
    memcpy(p.state.transform, view.transform, sizeof view.transform);
    const lofx_walk walk = {world, &view, list->sort_scratch, list->desc.max_quads, paint, &p};
    lofx_batch_close(&list->batches);
    lofx_draw_list_drop(list, lofx_walk_world(&walk));
}
