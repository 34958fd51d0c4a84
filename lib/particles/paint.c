#include "particles/paint.h"

void lofx_painter_begin(lofx_painter *p, const lofx_world *world, const lofx_view *view,
                        lofx_draw_list *list, const lofx_draw_list_desc *desc) {
    p->world = world;
    p->list = list;
    p->state = (lofx_draw_state){.depth = desc->caps.depth ? LOFX_DEPTH_TEST : LOFX_DEPTH_OFF};
    lofx_view_place(view, &p->state);
    p->large.quality = world->ctx->quality;
    p->large.up = world->surfaces.up;
    p->large.sheet = p->large.hold = p->large.pixels = 0;
    lofx_slabs_begin(&p->large.slabs, list, desc, view, &p->state);
}

static lofx_blend blend_for(lofx_particle_blend blend, const lofx_caps *caps) {
    if (blend == LOFX_PARTICLE_MULTIPLY) {
        return LOFX_BLEND_MULTIPLY;
    }
    if (caps->premultiplied) {
        return LOFX_BLEND_PREMULTIPLIED;
    }
    return blend == LOFX_PARTICLE_ADDITIVE ? LOFX_BLEND_ADDITIVE : LOFX_BLEND_ALPHA;
}

static const int scales[] = {[LOFX_RESOLUTION_AUTO] = 0,
                             [LOFX_RESOLUTION_FULL] = 1,
                             [LOFX_RESOLUTION_HALF] = 2,
                             [LOFX_RESOLUTION_QUARTER] = 4};

void lofx_painter_load(lofx_painter *p, lofx_draw_item *item) {
    const lofx_caps *caps = &p->large.slabs.desc->caps;
    const lofx_particle_blend blend = item->emitter->desc->blend;
    p->state.texture = item->emitter->texture;
    p->state.blend = blend_for(blend, caps);
    p->state.depth_bias = item->emitter->may_touch_surface && caps->depth ? 1 : 0;
    item->coarseness = (float)i_max(scales[item->emitter->desc->resolution], 1);
    item->premultiplied = caps->premultiplied || blend == LOFX_PARTICLE_MULTIPLY;
}

/* Whether a quarter of the particles lie within `depths`, by a few blocks from along the chain. */
static bool has_enough_within(const lofx_painter *p, const lofx_draw_item *item, lofx_reader reader,
                              lofx_range depths) {
    enum { SAMPLED_BLOCKS = 4 };
    const int step = (reader.left - 1) / (SAMPLED_BLOCKS * LOFX_BLOCK) + 1;
    int found = 0;
    int sampled = 0;
    for (int block = 0; reader_advance(&reader); block++) {
        if (block % step == 0) {
            found += p->world->kernels->count_within(item, reader.block, reader.count, depths);
            sampled += reader.count;
        }
    }
    return 4 * found >= sampled;
}

/* A few sprites are judged by the largest that they can be. Many are cheap to write in bulk, so
   they are judged by their usual size. */
bool lofx_painter_sees_large(const lofx_painter *p, const lofx_draw_item *item,
                             const lofx_reader *reader) {
    const lofx_emitter *emitter = item->emitter;
    const lofx_view *view = item->view;
    const float width =
        (reader->left <= LOFX_BLOCK ? emitter->widest : emitter->usual_width) * item->scale;
    const float limit = emitter->desc->max_screen_size * view->height;
    /* The most that the picture may span where a sprite is, for that to be large. */
    const float span = width * view->height / LOFX_LARGE_WIDTH;
    if (reader->left > p->large.slabs.desc->max_large_sprites ||
        (limit > 0 && limit < LOFX_LARGE_WIDTH) ||
        (!lofx_outlines_hold(emitter->outlines) &&
         emitter->desc->resolution < LOFX_RESOLUTION_HALF)) {
        return false;
    }
    /* One that lies flat can reach into the picture from behind the eye. */
    const lofx_range depths = {-width, span / f_max(view->span_per_depth, 1e-12f)};
    return view->orthographic ? view->span_at_eye < span
                              : has_enough_within(p, item, *reader, depths);
}

lofx_large_sprites lofx_painter_describe(const lofx_draw_item *item) {
    const lofx_emitter *emitter = item->emitter;
    /* A slab could slide a sprite into the surface that it lies on. */
    const bool stays_put = emitter->may_touch_surface && emitter->is_decal;
    return (lofx_large_sprites){
        .outlines = lofx_outlines_hold(emitter->outlines) ? emitter->outlines : NULL,
        .scale = stays_put ? 1 : scales[emitter->desc->resolution],
        .premultiplied = item->premultiplied,
        .adds = emitter->desc->blend == LOFX_PARTICLE_ADDITIVE,
        .source = item->instance->spawn_center,
        .stand_for = 1};
}
