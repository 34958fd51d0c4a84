#include "particles/ribbon.h"

typedef struct joint {
    lofx_vec3 center;
    float half_width, progress;
    lofx_rgba8 color;
    uint32_t strand;
} joint;

/* The strip's two vertices at a joint. */
typedef struct rung {
    lofx_vertex left, right;
    float v;
} rung;

/* A joint's rung depends on both its neighbours, so the strip is built one joint behind. */
typedef struct strip {
    const lofx_look *look;
    const lofx_draw_state *state;
    lofx_draw_list *list;
    int joints; /* in this strand so far */
    joint before, current;
    rung previous;
    lofx_vec3 side;
} strip;

static rung make_rung(strip *s, lofx_vec3 after) {
    const lofx_view *view = s->look->view;
    const lofx_rect *region = &s->look->emitter->desc->region;
    const joint *j = &s->current;
    const lofx_vec3 sight = view->orthographic ? view->forward : v3_sub(j->center, view->eye);
    s->side = v3_unit_or(v3_cross(sight, v3_sub(after, s->before.center)), s->side);
    return (rung){{v3_add_scaled(j->center, s->side, -j->half_width), j->color},
                  {v3_add_scaled(j->center, s->side, j->half_width), j->color},
                  f_clamp(region->y + region->height * j->progress, 0, 1)};
}

static void add_quad(const strip *s, const rung *older, const rung *younger) {
    const lofx_rect *region = &s->look->emitter->desc->region;
    const float right = f_min(region->x + region->width, 1);
    const lofx_quad_span span = lofx_batch_quads(s->list, s->state, 1, NULL);
    if (span.count == 1) {
        const lofx_vertex corners[4] = {older->left, older->right, younger->right, younger->left};
        const lofx_uv uvs[4] = {
            {region->x, older->v}, {right, older->v}, {right, younger->v}, {region->x, younger->v}};
        memcpy(span.vertices, corners, sizeof corners);
        memcpy(span.uvs, uvs, sizeof uvs);
    }
}

static void finish_current(strip *s, lofx_vec3 after) {
    const rung r = make_rung(s, after);
    if (s->joints > 1) {
        add_quad(s, &s->previous, &r);
    }
    s->previous = r;
}

static void end_strand(strip *s) {
    if (s->joints > 1) {
        finish_current(s, s->current.center);
    }
    s->joints = 0;
}

static void add_joint(strip *s, const joint *next) {
    if (next->strand != s->current.strand) {
        end_strand(s);
    }
    if (s->joints > 0) {
        finish_current(s, next->center);
    }
    s->before = s->joints > 0 ? s->current : *next;
    s->current = *next;
    s->joints++;
}

void lofx_draw_ribbon(const lofx_particle_kernels *kernels, const lofx_look *look,
                      lofx_reader *reader, const lofx_draw_state *state, lofx_draw_list *list) {
    strip s = {.look = look, .state = state, .list = list, .side = look->view->right};
    lofx_details filled;
    const lofx_details *details = &filled;
    while (reader_advance(reader)) {
        kernels->describe(look, reader->block, reader->count, &filled);
        kernels->apply_view(look, reader->block, reader->count, &filled);
        for (int i = 0; i < reader->count; i++) {
            joint j = {.center = lane_vector(details->center, i),
                       .half_width = details->half_width[i],
                       .progress = details->progress[i],
                       .strand = reader->block->seed[i] & LOFX_STRAND_BITS};
            memcpy(&j.color, &details->packed_color[i], sizeof j.color);
            add_joint(&s, &j);
        }
    }
    end_strand(&s);
}
