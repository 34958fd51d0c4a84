/* The CPU warps the grid, which is then drawn once for each picture, and added up. Where the
   channels part, each has a grid of its own. */
#include "chain/polygon.h"
#include "composite/composite.h"

/* What a cell shows. These are bits. */
enum { SHARP = 1, MIXED = 2, BLURRED = 4 };

/* Some channels, which look through the warps as the mean of two do. */
typedef struct part {
    int first, second;
    lofx_rgba8 color;
} part;

/* For a picture in one, two and three parts. */
static const part parts[3][3] = {
    {{1, 1, {255, 255, 255, 255}}},
    {{0, 0, {255, 0, 0, 255}}, {1, 2, {0, 255, 255, 255}}},
    {{0, 0, {255, 0, 0, 255}}, {1, 1, {0, 255, 0, 255}}, {2, 2, {0, 0, 255, 255}}}};

typedef struct painting {
    lofx_composite *composite;
    lofx_pass *pass;
    lofx_lattice lattice;
    int vertex_count;
    int cut_room; /* in vertices */

    /* The command being filled. */
    const part *channels;
    float weight, weight_per_blur;
} painting;

static void find_corner(const painting *job, int vertex, float *corner) {
    const lofx_layer *screen = &job->pass->screen;
    const lofx_vec2 a = job->composite->samples[job->channels->first][vertex];
    const lofx_vec2 b = job->composite->samples[job->channels->second][vertex];
    const int across = job->lattice.grid.columns + 1;
    corner[CORNER_X] = job->lattice.x[vertex % across] * screen->width;
    corner[CORNER_Y] = job->lattice.y[vertex / across] * screen->height;
    corner[CORNER_U] = (a.x + b.x) / 2 * screen->width;
    corner[CORNER_V] = (a.y + b.y) / 2 * screen->height;
    corner[CORNER_ALPHA] = job->weight + job->weight_per_blur * job->composite->blurred[vertex];
    corner[CORNER_SPREAD] = 0;
}

/* A bit for each edge of the source that a sample is beyond, by more than rounding. */
static int edges_passed(const float *corner, const lofx_layer *source) {
    const float slack = 1.0f / 64;
    const float u = corner[CORNER_U] - source->x;
    const float v = corner[CORNER_V] - source->y;
    return (u < -slack ? 1 : 0) | (u > source->width + slack ? 2 : 0) | (v < -slack ? 4 : 0) |
           (v > source->height + slack ? 8 : 0);
}

enum { EDGE_BITS = 4, EDGES = 15 };

/* Adds a vertex when a command first uses it. Gives its index, and below that the edges passed. */
static int use_vertex(painting *job, int vertex) {
    int *known = &job->composite->indices[vertex];
    if (*known < 0) {
        float corner[CORNER_NUMBERS];
        find_corner(job, vertex, corner);
        *known = lofx_pass_corner(job->pass, corner) << EDGE_BITS |
                 edges_passed(corner, job->pass->brush.source);
    }
    return *known;
}

static void add_triangle(painting *job, int a, int b, int c) {
    lofx_pass *pass = job->pass;
    const int first = use_vertex(job, a);
    const int second = use_vertex(job, b);
    const int third = use_vertex(job, c);
    const bool whole = (((first ^ second) | (first ^ third)) & EDGES) == 0;
    /* Ripples along an edge can cross it without end. Once the room for cuts is gone, clamping the
       vertices will do. */
    if (whole || job->cut_room < 9 * LOFX_MAX_CORNERS) {
        lofx_pass_triangle(pass, first >> EDGE_BITS, second >> EDGE_BITS, third >> EDGE_BITS);
        return;
    }
    lofx_polygon polygon = {.count = 3};
    find_corner(job, c, polygon.corners[0]);
    find_corner(job, b, polygon.corners[1]);
    find_corner(job, a, polygon.corners[2]);
    job->cut_room += pass->vertex_count;
    lofx_pass_polygon(pass, &polygon);
    job->cut_room -= pass->vertex_count;
}

static unsigned kind_of(const float *blurred, int top_left, int below) {
    const float sum =
        blurred[top_left] + blurred[top_left + 1] + blurred[below] + blurred[below + 1];
    if (sum == 0) {
        return SHARP;
    }
    return sum == 4 ? BLURRED : MIXED;
}

static void add_cells(painting *job, const lofx_layer *source, const part *channels,
                      lofx_blend blend, unsigned kinds) {
    lofx_pass *pass = job->pass;
    const lofx_grid grid = job->lattice.grid;
    lofx_pass_brush(pass, &(lofx_brush){source, &pass->screen, blend, .color = channels->color});
    job->channels = channels;
    memset(job->composite->indices, -1, (size_t)job->vertex_count * sizeof(int));
    for (int row = 0; row < grid.rows && !pass->overflowed; row++) {
        for (int column = 0; column < grid.columns; column++) {
            const int top_left = row * (grid.columns + 1) + column;
            const int below = top_left + grid.columns + 1;
            if (kind_of(job->composite->blurred, top_left, below) & kinds) {
                add_triangle(job, top_left, below, below + 1);
                add_triangle(job, top_left, below + 1, top_left + 1);
            }
        }
    }
}

/* The first part of a picture replaces the cells that are `fresh`. All else is added. */
static void add_picture(painting *job, const lofx_layer *source, int count, unsigned fresh,
                        unsigned painted) {
    const part *each = parts[count - 1];
    add_cells(job, source, each, LOFX_BLEND_NONE, fresh);
    if (painted) {
        add_cells(job, source, each, LOFX_BLEND_ADDITIVE, painted);
    }
    for (int i = 1; i < count; i++) {
        add_cells(job, source, &each[i], LOFX_BLEND_ADDITIVE, fresh | painted);
    }
}

static void find_blurred(painting *job) {
    const lofx_coat *blur = &job->composite->recipe.blur;
    const lofx_layer *screen = &job->pass->screen;
    memset(job->composite->blurred, 0, (size_t)job->vertex_count * sizeof(float));
    for (int i = 0; blur->layer.surface && i < job->vertex_count; i++) {
        const lofx_vec2 at = job->composite->samples[1][i];
        const float distance = lofx_zone_distance(&blur->shape, f_clamp(at.x, 0, 1) * screen->width,
                                                  f_clamp(at.y, 0, 1) * screen->height);
        job->composite->blurred[i] =
            f_clamp((distance - blur->from) / (blur->to - blur->from), 0, 1);
    }
}

/* The farthest that a channel looks from the next, in picture heights. */
static float widest_fringe(const painting *job) {
    const float aspect = job->pass->screen.width / job->pass->screen.height;
    const lofx_vec2 *red = job->composite->samples[0];
    const lofx_vec2 *blue = job->composite->samples[2];
    float widest = 0;
    for (int i = 0; i < job->vertex_count; i++) {
        widest = f_max(widest, fabsf(red[i].x - blue[i].x) * aspect + fabsf(red[i].y - blue[i].y));
    }
    return widest / 2;
}

/* As few as leave no channel farther than `tolerance` from its place. */
static int parts_for(float fringe, float tolerance) {
    return 1 + (fringe > tolerance) + (fringe / 2 > tolerance);
}

void lofx_composite_fallback(lofx_composite *composite, const lofx_composite_plan *plan) {
    lofx_pass *pass = composite->pass;
    const lofx_recipe *recipe = &composite->recipe;
    const lofx_layer *screen = &pass->screen;
    const lofx_rect moved = {plan->moved.x / screen->width, plan->moved.y / screen->height,
                             plan->moved.width / screen->width,
                             plan->moved.height / screen->height};
    const lofx_rect fine = recipe->blur.layer.surface ? (lofx_rect){0, 0, 1, 1} : moved;
    painting job = {composite, pass, lofx_lattice_over(plan->grid, fine, plan->covers),
                    .cut_room = LOFX_CUT_VERTICES};
    job.vertex_count = (int)grid_vertex_count(job.lattice.grid);
    lofx_composite_sample(composite, &job.lattice, plan->by_channel);
    find_blurred(&job);

    /* A channel that is out by a pixel and a half in 720 does not show in a blur. */
    const float fringe = plan->by_channel ? widest_fringe(&job) : 0;
    const float unseen = 1.0f / 480;
    const float thrift = (float)pass->view.economy / LOFX_MOST_ECONOMY;
    const int first = pass->step_count;
    job.weight = 1;
    job.weight_per_blur = -1;
    add_picture(&job, &pass->frame, parts_for(fringe, unseen * 1.5f * thrift), SHARP | MIXED, 0);
    if (recipe->blur.layer.surface) {
        job.weight = 0;
        job.weight_per_blur = 1;
        add_picture(&job, &recipe->blur.layer, parts_for(fringe, unseen * (1 + 2 * thrift)),
                    BLURRED, MIXED);
    }
    if (recipe->glow.layer.surface) {
        job.weight = recipe->glow.strength;
        job.weight_per_blur = 0;
        add_cells(&job, &recipe->glow.layer, parts[0], LOFX_BLEND_ADDITIVE,
                  SHARP | MIXED | BLURRED);
    }
    pass->steps[first].command.state.discard = plan->covers;
}
