#include "particles/soft.h"

#include "core/mistakes.h"
#include "draw/program.h"

#include "lofx_shaders.h"

/* ---- For each pixel ---- */

lofx_program *lofx_soft_program(lofx_context *ctx) {
    static const lofx_program_desc desc = {.name = "soft_edges",
                                           .vertex = lofx_shaders_soft_edges_fade_vert,
                                           .fragment = lofx_shaders_soft_edges_fade_frag,
                                           .uniforms = {{"u_range", 1, 0}, {"u_gap", 2, 0}}};
    return lofx_program_share(ctx, &desc);
}

enum { UNIFORMS = 3 };

/* Along any line of sight, what a depth buffer holds is linear in 1 / w, or if the lines are
   parallel, in depth. Its slope is the same for them all, even under a clip plane. */
static void find_uniforms(const lofx_view *view, float distance, float uniforms[UNIFORMS]) {
    const bool from_zero = view->clip_depth == LOFX_CLIP_DEPTH_AUTO
                               ? view->reversed_depth
                               : view->clip_depth == LOFX_CLIP_DEPTH_ZERO_TO_ONE;
    const float range = from_zero ? 1 : 0.5f;
    const clip_point eye = to_clip(view->transform, view->eye);
    const clip_point ahead = axis_to_clip(
        view->transform, view->orthographic ? view_parallel_sight(view) : view->forward);
    uniforms[0] = range;
    uniforms[1] = view->orthographic ? 0 : 1 / (range * eye.z);
    uniforms[2] =
        (view->orthographic ? 1 / (range * ahead.z * eye.w) : -uniforms[1] / ahead.w) / distance;
}

/* Slabs are drawn before the game has any depth, so an emitter that asks for them keeps to
   vertices. */
static bool fades_pixels(lofx_soft_pass *pass, const lofx_draw_item *item, float distance) {
    lofx_draw_list *list = pass->list;
    if (!pass->depth_texture || !list->desc.caps.fragment_highp || !item->premultiplied ||
        !list_can_shade(list, item->emitter->soft_program) ||
        item->emitter->desc->resolution >= LOFX_RESOLUTION_HALF) {
        return false;
    }
    float wanted[UNIFORMS];
    find_uniforms(item->view, distance, wanted);
    if (!isfinite(wanted[1]) || !isfinite(wanted[2])) {
        return false;
    }
    if (!pass->uniforms || pass->uniforms[2] != wanted[2]) {
        void *room = lofx_draw_list_reserve(list, sizeof wanted);
        pass->uniforms = room ? memcpy(room, wanted, sizeof wanted) : NULL;
    }
    return pass->uniforms != NULL;
}

/* ---- At vertices ---- */

static bool fades_vertices(lofx_soft_pass *pass, const lofx_world *world,
                           const lofx_draw_item *item, float distance) {
    lofx_fader *fader = &pass->fader;
    *fader = (lofx_fader){.level = world->roofs.level,
                          .planes = pass->planes,
                          .distance = distance,
                          .width = item->emitter->usual_width * item->instance->scale};
    for (int i = 0; i < world->surfaces.collider_count; i++) {
        const lofx_collider *c = &world->surfaces.colliders[i];
        if (c->type == LOFX_COLLIDER_PLANE) {
            pass->planes[fader->plane_count++] = plane_through(c->position, c->normal);
        }
    }
    fader->cuts_hidden =
        level_exists(fader->level) && lofx_sight_of(fader->level, item->view, &fader->sight);
    pass->premultiplied = item->premultiplied;
    return fader->level || fader->plane_count > 0;
}

void lofx_soft_begin(lofx_soft_pass *pass, lofx_draw_list *list, const lofx_camera *camera) {
    pass->list = list;
    pass->depth_texture = camera->depth_texture;
    pass->uniforms = NULL;
    pass->softness = SOFT_NONE;
    if (pass->depth_texture && !lofx_texture_get_info(pass->depth_texture)->handle) {
        lofx_mistake(list->ctx, "a camera", "its depth_texture has no handle, so it is not used");
        pass->depth_texture = NULL;
    }
}

void lofx_soft_load(lofx_soft_pass *pass, const lofx_world *world, const lofx_draw_item *item,
                    lofx_draw_state *state) {
    const float distance = f_max(item->emitter->desc->soft_distance * item->instance->scale, 1e-6f);
    if (fades_pixels(pass, item, distance)) {
        pass->softness = SOFT_PIXELS;
        state->shading =
            (lofx_shading){item->emitter->soft_program, pass->uniforms, {pass->depth_texture}};
    } else {
        pass->softness = fades_vertices(pass, world, item, distance) ? SOFT_VERTICES : SOFT_NONE;
    }
}

/* A flat polygon, with its colours and texture coordinates at (0, 0), (1, 0) and (0, 1). */
typedef struct surface {
    lofx_fade_frame frame;
    lofx_rgba8 colors[3];
    lofx_uv uvs[3];
} surface;

static float blend_at(lofx_point p, float origin, float right, float up) {
    return origin + (right - origin) * p.x + (up - origin) * p.y;
}

static uint8_t channel_at(lofx_point p, uint8_t origin, uint8_t right, uint8_t up, float fade) {
    return (uint8_t)(f_clamp(blend_at(p, origin, right, up) * fade, 0, 255) + 0.5f);
}

static void write_corner(const lofx_soft_pass *pass, const surface *s, const lofx_fade_cell *cell,
                         int index, lofx_vertex *vertex, lofx_uv *uv) {
    const lofx_point p = cell->corners[index];
    const lofx_rgba8 *c = s->colors;
    const float fade = f_clamp(slope_at(cell->fade, p), 0, 1);
    const float dim = pass->premultiplied ? fade : 1;
    *vertex = (lofx_vertex){
        v3_add_scaled(v3_add_scaled(s->frame.origin, s->frame.right, p.x), s->frame.up, p.y),
        {channel_at(p, c[0].r, c[1].r, c[2].r, dim), channel_at(p, c[0].g, c[1].g, c[2].g, dim),
         channel_at(p, c[0].b, c[1].b, c[2].b, dim), channel_at(p, c[0].a, c[1].a, c[2].a, fade)}};
    *uv = (lofx_uv){f_clamp(blend_at(p, s->uvs[0].u, s->uvs[1].u, s->uvs[2].u), 0, 1),
                    f_clamp(blend_at(p, s->uvs[0].v, s->uvs[1].v, s->uvs[2].v), 0, 1)};
}

static int quads_in(const lofx_fade_cells *cells) {
    int quads = 0;
    for (int i = 0; i < cells->count; i++) {
        quads += (cells->all[i].count - 1) / 2;
    }
    return quads;
}

/* Each cell is a fan of quads, whose last may be a triangle. */
static void write_cells(const lofx_soft_pass *pass, const surface *s, const lofx_fade_cells *cells,
                        const lofx_draw_state *state) {
    const lofx_quad_span span = lofx_batch_quads(pass->list, state, quads_in(cells), NULL);
    int written = 0;
    for (const lofx_fade_cell *cell = cells->all; cell < cells->all + cells->count; cell++) {
        lofx_vertex vertices[LOFX_CELL_CORNERS];
        lofx_uv uvs[LOFX_CELL_CORNERS];
        for (int i = 0; i < cell->count; i++) {
            write_corner(pass, s, cell, i, &vertices[i], &uvs[i]);
        }
        for (int first = 1; first + 1 < cell->count && written < 4 * span.count; first += 2) {
            const int fan[4] = {0, first, first + 1, i_min(first + 2, cell->count - 1)};
            for (int i = 0; i < 4; i++, written++) {
                span.vertices[written] = vertices[fan[i]];
                span.uvs[written] = uvs[fan[i]];
            }
        }
    }
}

/* Borrows all but the sprite's own quad. A slab without alpha draws them again, for its shade. */
static bool make_room(lofx_draw_list *list, const lofx_draw_state *state, int quads) {
    const bool is_drawn_twice = state->target && !list->desc.caps.alpha_targets;
    const int shade = is_drawn_twice ? i_max(quads - OCTAGON_QUADS, 0) : 0;
    return lofx_batch_borrow(&list->batches, i_max(quads - 1, 0) + shade);
}

bool lofx_soft_write_sprite(void *user, const lofx_trimmed *sprite, const lofx_draw_state *state) {
    const lofx_soft_pass *pass = user;
    const lofx_fade_frame frame = {sprite->center, sprite->right, sprite->up};
    lofx_point corners[OCTAGON_SIDES];
    lofx_fade_cells cells;
    if (!lofx_fade_polygon(&pass->fader, &frame, corners, lofx_trimmed_corners(sprite, corners),
                           &cells) ||
        !make_room(pass->list, state, quads_in(&cells))) {
        return false;
    }
    lofx_uv quad[4];
    lofx_region_corners(sprite->region, quad);
    const lofx_uv middle = {(quad[0].u + quad[2].u) / 2, (quad[0].v + quad[2].v) / 2};
    const surface s = {frame,
                       {sprite->color, sprite->color, sprite->color},
                       {middle, {quad[2].u, middle.v}, {middle.u, quad[2].v}}};
    write_cells(pass, &s, &cells, state);
    return true;
}

/* A ribbon's quad need not be flat, so each of its triangles is a polygon. */
bool lofx_soft_write_quad(const lofx_soft_pass *pass, const lofx_vertex corners[4],
                          const lofx_uv uvs[4], const lofx_draw_state *state) {
    static const lofx_point triangle[3] = {{0, 0}, {1, 0}, {0, 1}};
    const lofx_vec3 origin = corners[0].position;
    surface halves[2];
    lofx_fade_cells cells;
    bool is_changed = false;
    int quads = 0;
    for (int i = 0; i < 2; i++) {
        halves[i] = (surface){{origin, v3_sub(corners[i + 1].position, origin),
                               v3_sub(corners[i + 2].position, origin)},
                              {corners[0].color, corners[i + 1].color, corners[i + 2].color},
                              {uvs[0], uvs[i + 1], uvs[i + 2]}};
        is_changed |= lofx_fade_polygon(&pass->fader, &halves[i].frame, triangle, 3, &cells);
        quads += quads_in(&cells);
    }
    if (!is_changed || !make_room(pass->list, state, quads)) {
        return false;
    }
    /* Cutting the first again spares the stack a second set of cells. */
    write_cells(pass, &halves[1], &cells, state);
    lofx_fade_polygon(&pass->fader, &halves[0].frame, triangle, 3, &cells);
    write_cells(pass, &halves[0], &cells, state);
    return true;
}
