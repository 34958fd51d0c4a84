/* The CPU warps the grid. Where the channels part, each has a grid of its own, and is added. */
#include "chain/polygon.h"
#include "warp/warp.h"

/* The part of the grid that moves. */
typedef struct patch {
    lofx_grid whole;
    int left, top, columns, rows;
} patch;

static patch patch_of(const lofx_warp_plan *plan, const lofx_layer *screen) {
    const lofx_rect bounds = plan->bounds;
    const float across = (float)plan->grid.columns / screen->width;
    const float down = (float)plan->grid.rows / screen->height;
    const int left = (int)(bounds.x * across);
    const int top = (int)(bounds.y * down);
    const int right = i_min((int)ceilf((bounds.x + bounds.width) * across), plan->grid.columns);
    const int bottom = i_min((int)ceilf((bounds.y + bounds.height) * down), plan->grid.rows);
    return (patch){plan->grid, left, top, right - left, bottom - top};
}

/* The last effect shows the picture of the one before, so its map comes first. */
static lofx_point look_through(const lofx_warp_run *run, const lofx_layer *screen, lofx_vec3 pixel,
                               float channel) {
    const float half_width = screen->width / screen->height / 2;
    lofx_point p = {pixel.x / screen->height - half_width, pixel.y / screen->height - 0.5f};
    for (int i = LOFX_MAX_POST_EFFECTS - 1; i >= 0; i--) {
        if (run->types[i]) {
            p = (lofx_point){f_clamp(p.x, -half_width, half_width), f_clamp(p.y, -0.5f, 0.5f)};
            p = run->types[i]->map(run->looks[i], p, channel);
        }
    }
    return (lofx_point){(p.x + half_width) * screen->height, (p.y + 0.5f) * screen->height};
}

static void add_vertices(lofx_warp *warp, const patch *part, float channel) {
    lofx_pass *pass = warp->pass;
    lofx_point *sample = warp->samples;
    for (int row = part->top; row <= part->top + part->rows; row++) {
        for (int column = part->left; column <= part->left + part->columns; column++) {
            const lofx_vec3 pixel = {pass->screen.width * (float)column /
                                         (float)part->whole.columns,
                                     pass->screen.height * (float)row / (float)part->whole.rows, 0};
            *sample = look_through(&warp->run, &pass->screen, pixel, channel);
            lofx_pass_vertex(pass, (lofx_vertex){pixel, pass->brush.color}, sample->x, sample->y);
            sample++;
        }
    }
}

/* A bit for each edge of the picture that a sample is beyond, by more than rounding. */
static unsigned edges_passed(lofx_point sample, const lofx_layer *screen) {
    const float slack = 1.0f / 64;
    return (sample.x < -slack ? 1U : 0) | (sample.x > screen->width + slack ? 2U : 0) |
           (sample.y < -slack ? 4U : 0) | (sample.y > screen->height + slack ? 8U : 0);
}

static void add_triangle(lofx_warp *warp, int a, int b, int c) {
    lofx_pass *pass = warp->pass;
    const unsigned edges = edges_passed(warp->samples[a], &pass->screen);
    const bool whole = edges == edges_passed(warp->samples[b], &pass->screen) &&
                       edges == edges_passed(warp->samples[c], &pass->screen);
    /* Ripples along an edge can cross it without end. Past a channel's share of the room, clamping
       the vertices will do. */
    const int room = pass->needs->vertices / 3 - pass->triangles->vertex_count;
    if (whole || room < 9 * LOFX_MAX_CORNERS) {
        lofx_pass_triangle(pass, a, b, c);
        return;
    }
    const int indices[] = {c, b, a};
    lofx_polygon polygon = {.count = 3};
    for (int i = 0; i < 3; i++) {
        float *corner = polygon.corners[i];
        corner[CORNER_X] = pass->triangles->vertices[indices[i]].position.x;
        corner[CORNER_Y] = pass->triangles->vertices[indices[i]].position.y;
        corner[CORNER_U] = warp->samples[indices[i]].x;
        corner[CORNER_V] = warp->samples[indices[i]].y;
        corner[CORNER_ALPHA] = 1;
    }
    lofx_pass_polygon(pass, &polygon);
}

static void add_grid(lofx_warp *warp, const patch *part, float channel, lofx_blend blend,
                     lofx_rgba8 color) {
    lofx_pass *pass = warp->pass;
    lofx_pass_brush(pass,
                    &(lofx_brush){&pass->frame, &pass->screen, .blend = blend, .color = color});
    add_vertices(warp, part, channel);
    for (int cell = 0; !pass->overflowed && cell < part->columns * part->rows; cell++) {
        const int top_left = cell + cell / part->columns;
        const int below = top_left + part->columns + 1;
        add_triangle(warp, top_left, below, below + 1);
        add_triangle(warp, top_left, below + 1, top_left + 1);
    }
}

void lofx_warp_record_fallback(lofx_warp *warp, const lofx_warp_plan *plan) {
    const patch part = patch_of(plan, &warp->pass->screen);
    if (!plan->by_channel) {
        add_grid(warp, &part, 1, LOFX_BLEND_NONE, LOFX_WHITE);
        return;
    }
    add_grid(warp, &part, 1, LOFX_BLEND_NONE, (lofx_rgba8){255, 0, 0, 255});
    add_grid(warp, &part, 2.0f / 3, LOFX_BLEND_ADDITIVE, (lofx_rgba8){0, 255, 0, 255});
    add_grid(warp, &part, 1.0f / 3, LOFX_BLEND_ADDITIVE, (lofx_rgba8){0, 0, 255, 255});
}
