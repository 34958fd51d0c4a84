#include "draw/slabs.h"

#include "draw/clip.h"
#include "draw/surface.h"
#include "draw/texture.h"

/* A texel round each slab, for filtering to reach into. */
enum { BORDER = 1 };

void lofx_slabs_begin(lofx_slabs *slabs, lofx_draw_list *list, const lofx_draw_list_desc *desc,
                      const lofx_view *view, const lofx_draw_state *state) {
    slabs->list = list;
    slabs->desc = desc;
    slabs->view = view;
    slabs->state = state;
    slabs->surface = NULL;
    slabs->count = slabs->width = slabs->height = 0;
    slabs->is_open = false;
    slabs->saving = 0;
    slabs->shelf = (lofx_area){0};
}

bool lofx_slabs_are_possible(const lofx_draw_list_desc *desc) {
    const lofx_caps *caps = &desc->caps;
    const bool may_prepare = desc->prepares_first || (caps->alpha_targets && !caps->scratch);
    return may_prepare && caps->targets && caps->premultiplied && !caps->coarse_targets;
}

/* Planning */

/* The polygon that is laid over the picture. Filtering spreads the sprites a little. */
static lofx_octagon polygon_of(const lofx_slabs *slabs, const lofx_slab_load *load) {
    const float margin = (float)load->scale / 2;
    return octagon_intersection(octagon_grown(load->hull, margin, margin),
                                octagon_box(0, 0, slabs->view->width, slabs->view->height));
}

/* A whole number of rows fills the viewport, so that a flipped camera has the same ones. */
static float texel_height(const lofx_slabs *slabs, const lofx_slab_load *load) {
    return slabs->view->height / ceilf(slabs->view->height / (float)load->scale);
}

/* The part of the viewport that a slab holds, in its own texels. They are fixed to the screen,
   whatever the slab's shape, or the picture would crawl. */
static lofx_area window_of(const lofx_slabs *slabs, const lofx_slab_load *load) {
    const lofx_octagon polygon = polygon_of(slabs, load);
    const float scale = (float)load->scale;
    const float row = texel_height(slabs, load);
    const int left = (int)(-polygon.reach[SIDE_MINUS_X] / scale) - BORDER;
    const int top = (int)(-polygon.reach[SIDE_MINUS_Y] / row) - BORDER;
    return (lofx_area){left, top, (int)ceilf(polygon.reach[SIDE_X] / scale) + BORDER - left,
                       (int)ceilf(polygon.reach[SIDE_Y] / row) + BORDER - top};
}

static float overhead_of(const lofx_slabs *slabs, const lofx_slab_load *load) {
    const lofx_octagon polygon = polygon_of(slabs, load);
    const lofx_point size = octagon_size(&polygon);
    const float copied =
        slabs->desc->caps.scratch ? size.x * size.y / (float)(load->scale * load->scale) : 0;
    return (float)slab_passes(slabs, load->covers) * (octagon_area(&polygon) + copied);
}

float lofx_slab_cost(const lofx_slabs *slabs, const lofx_slab_load *load) {
    const float passes = (float)slab_passes(slabs, load->covers);
    return passes * load->area / (float)(load->scale * load->scale) + overhead_of(slabs, load);
}

float lofx_slabs_overhead(const lofx_slabs *slabs) {
    float sum = 0;
    for (int i = 0; i < slabs->count; i++) {
        sum += overhead_of(slabs, &slabs->all[i].load);
    }
    return sum;
}

/* The target's greatest size along a side of the viewport. With a little more than that, two
   half-size slabs of the whole picture fit side by side. */
static int largest_side(const lofx_slabs *slabs, float side) {
    const lofx_caps *caps = &slabs->desc->caps;
    const int wanted = (int)f_min(side, LOFX_MAX_TEXTURE_SIZE) + (caps->scratch ? 0 : 8 * BORDER);
    const int largest = i_min(caps->max_texture_size, LOFX_MAX_TEXTURE_SIZE);
    return i_min(wanted, caps->npot ? largest : power_of_two_from(largest + 1) / 2);
}

/* Finds room after the closed slabs: on their shelf, or on a new one below it. */
static bool find_place(const lofx_slabs *slabs, const lofx_slab_load *load, lofx_area *place) {
    const lofx_area shelf = slabs->shelf;
    const int widest = largest_side(slabs, slabs->view->width);
    *place = window_of(slabs, load);
    const int width = place->width * slab_passes(slabs, load->covers);
    const bool beside = shelf.width + width <= widest;
    place->x = beside ? shelf.width : 0;
    place->y = beside ? shelf.y : shelf.y + shelf.height;
    return width <= widest && place->y + place->height <= largest_side(slabs, slabs->view->height);
}

/* The picture clips light at white before smoke dims it. A slab would dim all of it, so smoke
   never joins light. */
static bool join(lofx_slabs *slabs, const lofx_slab_load *load) {
    lofx_slab *slab = &slabs->all[slabs->count - 1];
    lofx_slab_load both = slab->load;
    both.hull = octagon_union(both.hull, load->hull);
    both.area += load->area;
    both.lights |= load->lights;
    both.scale = i_min(both.scale, load->scale);
    lofx_area place;
    if (both.depth != load->depth || (slab->load.lights && load->covers) ||
        lofx_slab_cost(slabs, &both) >
            lofx_slab_cost(slabs, &slab->load) + f_min(lofx_slab_cost(slabs, load), load->area) ||
        !find_place(slabs, &both, &place)) {
        return false;
    }
    slab->load = both;
    slab->place = place;
    return true;
}

/* Commands. Their places in the target are filled in at the end, when its size is known. */

static void add_clear(const lofx_slabs *slabs, float value) {
    const lofx_command clear = {.type = LOFX_COMMAND_CLEAR,
                                .stage = LOFX_STAGE_PREPARE,
                                .state.target = slabs->surface,
                                .as.clear = {.color = true, .value = {value, value, value, value}}};
    lofx_draw_list_add(slabs->list, &clear);
}

/* The game has yet to clear. Doing so now saves a tiled GPU from loading the last frame, only to
   draw in its corner. */
static void discard_picture(lofx_draw_list *list) {
    lofx_draw_list_add(list, &(lofx_command){.type = LOFX_COMMAND_CLEAR,
                                             .stage = LOFX_STAGE_PREPARE,
                                             .as.clear = {.color = true, .depth = true}});
}

static lofx_quad_span add_composite(const lofx_slabs *slabs, lofx_blend blend) {
    lofx_draw_state state = *slabs->state;
    state.texture = slabs->surface;
    state.blend = blend;
    lofx_batch_close(&slabs->list->batches);
    return lofx_batch_quads(slabs->list, &state, OCTAGON_QUADS, NULL);
}

static void begin_commands(lofx_slabs *slabs, lofx_slab *slab) {
    lofx_draw_list *list = slabs->list;
    if (!slabs->surface) {
        slabs->surface = list->slab_surfaces[list->slab_surfaces_used++];
        if (slabs->desc->caps.scratch) {
            discard_picture(list);
        }
        add_clear(slabs, 0);
    }
    if (slab_passes(slabs, slab->load.covers) == 2) {
        slab->composites[1] = add_composite(slabs, LOFX_BLEND_MULTIPLY);
    }
    slab->composites[0] = add_composite(slabs, LOFX_BLEND_PREMULTIPLIED);
    lofx_batch_close(&list->batches);
    slab->first_command = list->command_count;
}

/* The same sprites again, in black on white. */
static void add_shade(const lofx_slabs *slabs, const lofx_slab *slab) {
    lofx_draw_list *list = slabs->list;
    add_clear(slabs, 1);
    for (int i = slab->first_command; i < slab->first_shade; i++) {
        const lofx_triangles *light = &list->commands[i].as.triangles;
        const lofx_quad_span span =
            lofx_batch_quads(list, &list->commands[i].state, light->vertex_count / 4, NULL);
        for (int v = 0; v < 4 * span.count; v++) {
            const lofx_vertex *vertex = &light->vertices[v];
            span.vertices[v] = (lofx_vertex){vertex->position, {.a = vertex->color.a}};
            span.uvs[v] = light->uvs[v];
        }
    }
}

void lofx_slabs_close(lofx_slabs *slabs) {
    if (!slabs->is_open) {
        return;
    }
    slabs->is_open = false;
    lofx_slab *slab = &slabs->all[slabs->count - 1];
    const lofx_area place = slab->place;
    const int passes = slab_passes(slabs, slab->load.covers);
    const int height = i_max(place.x > 0 ? slabs->shelf.height : 0, place.height);
    slabs->shelf = (lofx_area){0, place.y, place.x + place.width * passes, height};
    slabs->width = i_max(slabs->width, slabs->shelf.width);
    slabs->height = place.y + height;
    if (slabs->list) {
        slab->first_shade = slabs->list->command_count;
        if (passes == 2) {
            add_shade(slabs, slab);
        }
        slab->end_command = slabs->list->command_count;
        lofx_batch_close(&slabs->list->batches);
    }
}

/* Borrows the quads that a load needs beyond its sprites' own: its shade's and its polygons'. */
static bool make_room(const lofx_slabs *slabs, const lofx_slab_load *load) {
    lofx_draw_list *list = slabs->list;
    const int shade = slabs->desc->caps.alpha_targets ? 0 : load->count;
    return !list || (!list->skips_slabs &&
                     (slabs->surface || list->slab_surfaces_used < LOFX_SLAB_SURFACES) &&
                     list_has_spare_commands(list) &&
                     lofx_batch_borrow(&list->batches, OCTAGON_QUADS * (shade + 2)));
}

/* A slab must save enough pixels to pay for its draw calls. The first pays for a pass too, by
   itself or with those that were passed over. */
static bool is_worth_opening(lofx_slabs *slabs, const lofx_slab_load *load) {
    const float saving =
        (load->area - lofx_slab_cost(slabs, load)) / (slabs->view->width * slabs->view->height);
    slabs->saving += f_max(saving, 0);
    return saving > 0.01f && slabs->saving > 0.06f;
}

/* In a full target it is made coarser. */
static bool open_slab(lofx_slabs *slabs, lofx_slab_load load) {
    lofx_slabs_close(slabs);
    lofx_area place;
    load.scale = find_place(slabs, &load, &place) ? load.scale : i_max(load.scale, 4);
    if (slabs->count == LOFX_MOST_SLABS || !find_place(slabs, &load, &place) ||
        !is_worth_opening(slabs, &load)) {
        return false;
    }
    lofx_slab *slab = &slabs->all[slabs->count++];
    *slab = (lofx_slab){.load = load, .place = place};
    slabs->is_open = true;
    if (slabs->list) {
        begin_commands(slabs, slab);
    }
    return true;
}

const lofx_slab *lofx_slabs_add(lofx_slabs *slabs, lofx_slab_load load) {
    if (slabs->list) {
        slabs->list->slab_saving += f_max(load.area - lofx_slab_cost(slabs, &load), 0) /
                                    (slabs->view->width * slabs->view->height);
    }
    if (!make_room(slabs, &load) ||
        !((slabs->is_open && join(slabs, &load)) || open_slab(slabs, load))) {
        return NULL;
    }
    slabs->inside = *slabs->state;
    slabs->inside.target = slabs->surface;
    slabs->inside.depth = LOFX_DEPTH_OFF;
    return &slabs->all[slabs->count - 1];
}

/* Ending */

/* A new size makes the renderer make a new texture, so the old one stays while it is of use. */
static int steady_side(int held, int needed, int largest) {
    enum { STEP = 32 };
    const bool serves = held >= needed && held <= i_min(needed + needed / 2 + 2 * STEP, largest);
    return serves ? held : i_min((needed / STEP + 2) * STEP, largest);
}

/* Makes a command draw the slab's window of the viewport at `place` in the target. */
static void aim(const lofx_slabs *slabs, const lofx_slab *slab, lofx_area place,
                lofx_draw_state *state) {
    const lofx_area window = window_of(slabs, &slab->load);
    const lofx_area target = slabs->surface->info.picture;
    const float across = slabs->view->width / (float)(slab->load.scale * target.width);
    const float down =
        slabs->view->height / (texel_height(slabs, &slab->load) * (float)target.height);
    const float shrink[16] = {
        [0] = across,
        [5] = down,
        [10] = 1,
        [12] = across - 1 + 2 * (float)(place.x - window.x) / (float)target.width,
        [13] = 1 - down - 2 * (float)(place.y - window.y) / (float)target.height,
        [15] = 1};
    lofx_matrix_multiply(shrink, slabs->view->transform, state->transform);
    state->scissor =
        (lofx_rect){(float)place.x, (float)place.y, (float)place.width, (float)place.height};
}

/* The point at `depth` that shows at a pixel of the viewport. */
static lofx_vec3 unproject(const lofx_view *view, lofx_point pixel, float depth) {
    const lofx_vec3 ahead = v3_add_scaled(view->eye, view->forward, depth);
    const clip_point center = to_clip(view->transform, ahead);
    const clip_point right = axis_to_clip(view->transform, view->right);
    const clip_point up = axis_to_clip(view->transform, view->up);
    const float x = (2 * pixel.x / view->width - 1) * center.w - center.x;
    const float y = (1 - 2 * pixel.y / view->height) * center.w - center.y;
    const float determinant = right.x * up.y - right.y * up.x;
    return v3_add_scaled(v3_add_scaled(ahead, view->right, (x * up.y - y * up.x) / determinant),
                         view->up, (y * right.x - x * right.y) / determinant);
}

static void write_composite(const lofx_slabs *slabs, const lofx_slab *slab, lofx_area place,
                            lofx_quad_span span, uint8_t alpha) {
    const lofx_octagon polygon = polygon_of(slabs, &slab->load);
    const lofx_area window = window_of(slabs, &slab->load);
    const lofx_area target = slabs->surface->info.picture;
    const lofx_uv_map map = lofx_surface_map(slabs->surface);
    const float scale = (float)slab->load.scale;
    const float row = texel_height(slabs, &slab->load);
    lofx_point corners[OCTAGON_SIDES];
    octagon_corners(&polygon, corners);
    for (int i = 0; i < 4 * span.count; i++) {
        const lofx_point pixel = corners[octagon_quads[i]];
        span.vertices[i] =
            (lofx_vertex){unproject(slabs->view, pixel, slab->load.depth), {255, 255, 255, alpha}};
        span.uvs[i] =
            uv_at(map, (pixel.x / scale + (float)(place.x - window.x)) / (float)target.width,
                  (pixel.y / row + (float)(place.y - window.y)) / (float)target.height);
    }
}

static void complete(const lofx_slabs *slabs, const lofx_slab *slab) {
    lofx_area shade = slab->place;
    shade.x += shade.width;
    for (int i = slab->first_command; i < slab->end_command; i++) {
        aim(slabs, slab, i < slab->first_shade ? slab->place : shade,
            &slabs->list->commands[i].state);
    }
    write_composite(slabs, slab, slab->place, slab->composites[0],
                    slabs->desc->caps.alpha_targets ? 255 : 0);
    write_composite(slabs, slab, shade, slab->composites[1], 255);
}

void lofx_slabs_end(lofx_slabs *slabs) {
    lofx_slabs_close(slabs);
    lofx_texture *surface = slabs->surface;
    if (!surface) {
        return;
    }
    const lofx_area held = surface->info.picture;
    lofx_surface_resize(
        surface, slabs->desc->caps,
        steady_side(held.width, slabs->width, largest_side(slabs, slabs->view->width)),
        steady_side(held.height, slabs->height, largest_side(slabs, slabs->view->height)));
    surface_redraw(surface);
    for (int i = 0; i < slabs->count; i++) {
        complete(slabs, &slabs->all[i]);
    }
}
