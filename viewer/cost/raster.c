#include "cost/raster.h"

#include "cost/shaders.h"
#include "maths.h"
#include "report.h"

#include <stdlib.h>

/* The least difference that a depth buffer of 24 bits holds. */
#define DEPTH_UNIT (1.0 / (1 << 24))

/* In clip space, and then in samples from the top left, with a depth from 0 to 1. */
typedef struct point {
    double x, y, z, w;
} point;

/* One command's drawing. */
typedef struct scan {
    const lofx_draw_state *state;
    int columns, rows;
    int left, top, right, bottom;      /* the scissor */
    double pixels_across, pixels_down; /* in one sample */
    float *depths;                     /* NULL with no depth test */
    int64_t covered, passed;
} scan;

/* Depth over the samples. */
typedef struct slope {
    double at_origin, per_column, per_row;
} slope;

/* The first sample whose centre lies at or past `position`. */
static int first_from(double position, int low, int high) {
    const double centre = position - 0.5;
    if (!(centre > low) || centre >= high) {
        return centre >= high ? high : low;
    }
    const int whole = (int)centre;
    return whole + (whole < centre);
}

static int fewer(int pixels, double scale) { return (int)ceil(pixels * scale); }

bool raster_open(raster *self, int width, int height, int most_samples) {
    const double scale = fmin(sqrt(most_samples / ((double)width * height)), 1);
    *self = (raster){width, height, fewer(width, scale), fewer(height, scale), NULL};
    self->depths = malloc((size_t)self->columns * (size_t)self->rows * sizeof *self->depths);
    if (!self->depths) {
        report("out of memory to count the pixels of %dx%d", width, height);
        return false;
    }
    raster_run(self, &(lofx_command){.type = LOFX_COMMAND_CLEAR, .as.clear.depth = true});
    return true;
}

void raster_close(raster *self) {
    free(self->depths);
    *self = (raster){0};
}

static scan scan_start(const raster *self, const lofx_draw_state *state) {
    const lofx_area whole = state->target ? lofx_texture_get_info(state->target)->picture
                                          : (lofx_area){0, 0, self->width, self->height};
    scan s = {.state = state, .columns = self->columns, .rows = self->rows};
    s.columns = s.right = whole.width < s.columns ? whole.width : s.columns;
    s.rows = s.bottom = whole.height < s.rows ? whole.height : s.rows;
    s.pixels_across = (double)whole.width / s.columns;
    s.pixels_down = (double)whole.height / s.rows;
    s.depths = state->target || state->depth == LOFX_DEPTH_OFF ? NULL : self->depths;
    const lofx_rect box = state->scissor;
    if (box.width != 0) {
        s.left = first_from(roundf(box.x) / s.pixels_across, 0, s.columns);
        s.top = first_from(roundf(box.y) / s.pixels_down, 0, s.rows);
        s.right = first_from(roundf(box.x + box.width) / s.pixels_across, s.left, s.columns);
        s.bottom = first_from(roundf(box.y + box.height) / s.pixels_down, s.top, s.rows);
    }
    return s;
}

static int test_span(float *held, int count, float first, float step, lofx_depth mode) {
    int passed = 0;
    if (mode == LOFX_DEPTH_TEST) {
        for (int i = 0; i < count; i++) {
            passed += first + step * (float)i <= held[i];
        }
        return passed;
    }
    for (int i = 0; i < count; i++) {
        const float depth = first + step * (float)i;
        passed += mode == LOFX_DEPTH_ONCE ? depth < held[i] : depth <= held[i];
        held[i] = depth < held[i] ? depth : held[i];
    }
    return passed;
}

static double x_at(const point *from, const point *to, double y) {
    return from->x + (to->x - from->x) * (y - from->y) / (to->y - from->y);
}

static void order_by_row(const point **above, const point **below) {
    if ((*above)->y > (*below)->y) {
        const point *swapped = *above;
        *above = *below;
        *below = swapped;
    }
}

static void scan_rows(scan *s, const point *a, const point *b, const point *c, slope depth) {
    order_by_row(&a, &b);
    order_by_row(&b, &c);
    order_by_row(&a, &b);
    const int end = first_from(c->y, s->top, s->bottom);
    for (int row = first_from(a->y, s->top, s->bottom); row < end; row++) {
        const double y = row + 0.5;
        const int one = first_from(x_at(a, c, y), s->left, s->right);
        const int other = first_from(y < b->y ? x_at(a, b, y) : x_at(b, c, y), s->left, s->right);
        const int first = one < other ? one : other;
        const int count = abs(one - other);
        const double z = depth.at_origin + depth.per_column * (first + 0.5) + depth.per_row * y;
        s->covered += count;
        /* Demos draw with depth the usual way. Only water's mask reverses a test, to find what is
           in front of it. */
        const bool wants_hidden = s->depths && s->state->reversed_depth;
        const int passed = s->depths
                               ? test_span(s->depths + (ptrdiff_t)row * s->columns + first, count,
                                           (float)z, (float)depth.per_column, s->state->depth)
                               : count;
        s->passed += wants_hidden ? count - passed : passed;
    }
}

static void scan_triangle(scan *s, const point *a, const point *b, const point *c) {
    const point u = {b->x - a->x, b->y - a->y, b->z - a->z, 0};
    const point v = {c->x - a->x, c->y - a->y, c->z - a->z, 0};
    const double area = u.x * v.y - u.y * v.x; /* below 0 for a front face, since y runs down */
    if (!isnormal(area) || s->state->cull == (area < 0 ? LOFX_CULL_FRONT : LOFX_CULL_BACK)) {
        return;
    }
    slope depth = {0, (u.z * v.y - v.z * u.y) / area, (v.z * u.x - u.z * v.x) / area};
    const double steepest =
        fmax(fabs(depth.per_column) / s->pixels_across, fabs(depth.per_row) / s->pixels_down);
    depth.at_origin = a->z - depth.per_column * a->x - depth.per_row * a->y -
                      s->state->depth_bias * (steepest + 2 * DEPTH_UNIT);
    scan_rows(s, a, b, c, depth);
}

/* Cuts a polygon at the near plane, whose `side` is 1, or at the far one. The viewport's sides
   need no cut, since spans stop at them. */
static int clip(const point *whole, int count, double side, point *kept) {
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        const point *p = &whole[i];
        const point *q = &whole[i + 1 < count ? i + 1 : 0];
        const double from = p->w + side * p->z;
        const double to = q->w + side * q->z;
        if (from >= 0) {
            kept[kept_count++] = *p;
        }
        if ((from >= 0) != (to >= 0)) {
            const double t = from / (from - to);
            kept[kept_count++] = (point){p->x + t * (q->x - p->x), p->y + t * (q->y - p->y),
                                         p->z + t * (q->z - p->z), p->w + t * (q->w - p->w)};
        }
    }
    return kept_count;
}

static point transformed(const float m[16], lofx_vec3 p) {
    return (point){m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12],
                   m[1] * p.x + m[5] * p.y + m[9] * p.z + m[13],
                   m[2] * p.x + m[6] * p.y + m[10] * p.z + m[14],
                   m[3] * p.x + m[7] * p.y + m[11] * p.z + m[15]};
}

static void scan_triangles(scan *s, const lofx_triangles *triangles) {
    const flattening how = shader_flattening(&s->state->shading);
    for (int first = 0; first + 2 < triangles->index_count; first += 3) {
        point corners[8];
        point near_cut[4];
        for (int i = 0; i < 3; i++) {
            const lofx_vertex *vertex = &triangles->vertices[triangles->indices[first + i]];
            corners[i] = transformed(s->state->transform, shader_place(&how, vertex));
        }
        const int count = clip(near_cut, clip(corners, 3, 1, near_cut), -1, corners);
        for (point *p = corners; p < corners + count; p++) {
            const double half = 0.5 / p->w;
            *p = (point){(0.5 + p->x * half) * s->columns, (0.5 - p->y * half) * s->rows,
                         0.5 + p->z * half, 1};
        }
        for (int i = 2; i < count; i++) {
            scan_triangle(s, &corners[0], &corners[i - 1], &corners[i]);
        }
    }
}

static void scan_sprites(scan *s, const lofx_sprites *all) {
    enum { PART = 64 };
    lofx_vertex vertices[4 * PART];
    lofx_uv uvs[4 * PART];
    uint16_t indices[6 * PART];
    lofx_quad_indices(PART, indices);
    for (int first = 0; first < all->count; first += PART) {
        const int count = all->count - first < PART ? all->count - first : PART;
        const lofx_sprites part = {all->sprites + first, all->forms + (all->one_form ? 0 : first),
                                   count, all->one_form};
        lofx_sprites_expand(&part, vertices, uvs);
        scan_triangles(s, &(lofx_triangles){
                              .vertices = vertices, .indices = indices, .index_count = 6 * count});
    }
}

pixel_count raster_run(raster *self, const lofx_command *command) {
    if (command->type == LOFX_COMMAND_CAPTURE) {
        return (pixel_count){0};
    }
    scan s = scan_start(self, &command->state);
    if (command->type == LOFX_COMMAND_TRIANGLES) {
        scan_triangles(&s, &command->as.triangles);
    } else if (command->type == LOFX_COMMAND_SPRITES) {
        scan_sprites(&s, &command->as.sprites);
    } else if (command->as.clear.depth && !command->state.target) {
        for (int row = s.top; row < s.bottom; row++) {
            for (int column = s.left; column < s.right; column++) {
                self->depths[row * s.columns + column] = 1;
            }
        }
    }
    const double pixels = s.pixels_across * s.pixels_down;
    return (pixel_count){(double)s.passed * pixels, (double)(s.covered - s.passed) * pixels};
}
