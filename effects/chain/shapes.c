#include "chain/shapes.h"

#include <string.h>

/* ---- Polygons ---- */

static void append(lofx_polygon *polygon, const float *corner) {
    if (polygon->count < LOFX_MAX_CORNERS) {
        memcpy(polygon->corners[polygon->count++], corner, sizeof polygon->corners[0]);
    }
}

/* Always from the low end, so that two polygons cut a shared edge at the very same point. */
static void crossing(const float *a, const float *b, int number, float at, float *corner) {
    const float *low = a[number] < b[number] ? a : b;
    const float *high = low == a ? b : a;
    const float t = (at - low[number]) / (high[number] - low[number]);
    for (int i = 0; i < CORNER_NUMBERS; i++) {
        corner[i] = f_mix(low[i], high[i], t);
    }
    corner[number] = at;
}

/* Leaves in `polygon` the part where `number` is beyond `at` in the direction `side`, 1 or -1, and
   gives the rest. */
static lofx_polygon cut(lofx_polygon *polygon, int number, float at, float side) {
    const lofx_polygon whole = *polygon;
    lofx_polygon rest = {0};
    polygon->count = 0;
    for (int i = 0; i < whole.count; i++) {
        const float *a = whole.corners[i];
        const float *b = whole.corners[(i + 1) % whole.count];
        const bool kept = (a[number] - at) * side >= 0;
        append(kept ? polygon : &rest, a);
        if (kept != ((b[number] - at) * side >= 0)) {
            float corner[CORNER_NUMBERS];
            crossing(a, b, number, at, corner);
            append(polygon, corner);
            append(&rest, corner);
        }
    }
    return rest;
}

static void clip(lofx_polygon *polygon, lofx_rect area) {
    cut(polygon, CORNER_X, area.x, 1);
    cut(polygon, CORNER_X, area.x + area.width, -1);
    cut(polygon, CORNER_Y, area.y, 1);
    cut(polygon, CORNER_Y, area.y + area.height, -1);
}

static uint8_t scaled(uint8_t byte, float factor) {
    return unit_to_byte((float)byte / 255 * factor);
}

int lofx_pass_corner(lofx_pass *pass, const float *corner) {
    const float fraction = corner[CORNER_ALPHA];
    lofx_rgba8 color = pass->call.color;
    if (fraction != 1 && pass->call.blend == LOFX_BLEND_NONE) {
        color = (lofx_rgba8){scaled(color.r, fraction), scaled(color.g, fraction),
                             scaled(color.b, fraction), color.a};
    } else if (fraction != 1) {
        color.a = scaled(color.a, fraction);
    }
    const lofx_vertex vertex = {{corner[CORNER_X], corner[CORNER_Y], corner[CORNER_SPREAD]}, color};
    return lofx_pass_vertex(pass, vertex, corner[CORNER_U], corner[CORNER_V]);
}

static void add_fan(lofx_pass *pass, const lofx_polygon *polygon) {
    for (int i = 0; i < polygon->count; i++) {
        const int index = lofx_pass_corner(pass, polygon->corners[i]);
        if (i >= 2) {
            lofx_pass_triangle(pass, index - i, index, index - 1);
        }
    }
}

/* Cuts at the source's left, right, top and bottom, from the `edge`th on. */
static void add_pieces(lofx_pass *pass, lofx_polygon *polygon, int edge) {
    const lofx_pass_image *source = pass->call.source;
    for (; source && polygon->count >= 3 && edge < 4; edge++) {
        const float edges[] = {source->x, source->x + source->width, source->y,
                               source->y + source->height};
        lofx_polygon outside = cut(polygon, CORNER_U + edge / 2, edges[edge], edge % 2 ? -1 : 1);
        add_pieces(pass, &outside, edge + 1);
    }
    if (polygon->count >= 3) {
        add_fan(pass, polygon);
    }
}

void lofx_pass_polygon(lofx_pass *pass, lofx_polygon *polygon) { add_pieces(pass, polygon, 0); }

static void add_rectangle(lofx_pass *pass, lofx_rect area) {
    const float right = area.x + area.width;
    const float bottom = area.y + area.height;
    lofx_polygon rectangle = {4,
                              {{area.x, area.y, area.x, area.y, 1},
                               {right, area.y, right, area.y, 1},
                               {right, bottom, right, bottom, 1},
                               {area.x, bottom, area.x, bottom, 1}}};
    lofx_pass_polygon(pass, &rectangle);
}

lofx_step *lofx_pass_fill(lofx_pass *pass, const lofx_draw_call *call) {
    lofx_step *step = lofx_pass_draw_call(pass, call);
    add_rectangle(pass, image_area(call->target));
    return step;
}

/* One blend multiplies by s + 1 - s.a, so it can at most double, and its factors differ by 1 at
   most. Each further blend makes up what is left. */
void lofx_pass_multiply(lofx_pass *pass, const lofx_pass_image *target, lofx_vec3 factors) {
    float left[] = {factors.x, factors.y, factors.z};
    for (int blend = 0; blend < LOFX_MOST_MULTIPLIES; blend++) {
        const float most = f_max(f_max(left[0], left[1]), left[2]);
        const float least = f_min(f_min(left[0], left[1]), left[2]);
        if (most < 1.004f && least > 0.996f) {
            return;
        }
        const uint8_t kept = unit_to_byte(most - 1);
        uint8_t own[3];
        for (int i = 0; i < 3; i++) {
            own[i] = unit_to_byte(left[i] - (float)kept / 255);
            const bool reached = left[i] >= (float)kept / 255 && left[i] <= 1 + (float)kept / 255;
            left[i] = reached ? 1 : left[i] * 255 / (float)(own[i] + kept);
        }
        lofx_pass_fill(pass,
                       &(lofx_draw_call){NULL, target, LOFX_BLEND_MULTIPLY,
                                         .color = {own[0], own[1], own[2], (uint8_t)(255 - kept)}});
    }
}

/* ---- Regions ---- */

/* A contour meets each side of a piece at origin + distance * step. */
typedef struct ray {
    float x, y, step_x, step_y;
} ray;

static ray spoke(const lofx_region_shape *shape, int sector) {
    const float angle = 2 * LOFX_PI * (float)(sector % LOFX_REGION_SECTORS) / LOFX_REGION_SECTORS;
    /* The corners lie a little outside the true circle, as far as the sides lie inside it. */
    const float fit = 2 / (1 + cosf(LOFX_PI / LOFX_REGION_SECTORS));
    return (ray){shape->x, shape->y, fit * cosf(angle) * shape->across_x,
                 fit * sinf(angle) * shape->across_y};
}

/* Leaves the line at right angles, from `along` pixels down it. */
static ray rung(const lofx_region_shape *shape, float along, float side) {
    return (ray){shape->x + along * shape->across_y, shape->y - along * shape->across_x,
                 side * shape->across_x, side * shape->across_y};
}

static void set_corner(float *corner, ray side, lofx_contour contour) {
    corner[CORNER_X] = side.x + side.step_x * contour.distance;
    corner[CORNER_Y] = side.y + side.step_y * contour.distance;
    corner[CORNER_ALPHA] = contour.alpha;
    corner[CORNER_SPREAD] = contour.spread;
}

static void add_piece(lofx_pass *pass, const lofx_region *region, ray left, ray right,
                      float shift_x, float shift_y) {
    for (const lofx_contour *inner = region->contours; inner + 1 < region->contours + region->count;
         inner++) {
        if (inner[1].distance <= inner[0].distance) {
            continue;
        }
        lofx_polygon polygon = {.count = 4};
        set_corner(polygon.corners[0], left, inner[0]);
        set_corner(polygon.corners[1], left, inner[1]);
        set_corner(polygon.corners[2], right, inner[1]);
        set_corner(polygon.corners[3], right, inner[0]);
        clip(&polygon, region->area);
        for (int i = 0; i < polygon.count; i++) {
            float *corner = polygon.corners[i];
            corner[CORNER_U] = corner[CORNER_X] + corner[CORNER_SPREAD] * shift_x;
            corner[CORNER_V] = corner[CORNER_Y] + corner[CORNER_SPREAD] * shift_y;
        }
        lofx_pass_polygon(pass, &polygon);
    }
}

/* Along the line, to beyond the area. */
static float reach_of(const lofx_region *region) {
    return fabsf(region->shape.x) + fabsf(region->shape.y) + region->area.width +
           region->area.height;
}

lofx_rect lofx_region_bounds(const lofx_region *region) {
    const lofx_contour last = region->contours[region->count - 1];
    lofx_region_shape line = region->shape;
    const float along = line.round ? last.distance : reach_of(region);
    line.across_x = line.round ? 0 : line.across_x;
    lofx_polygon strip = {.count = 4};
    for (int i = 0; i < 4; i++) {
        set_corner(strip.corners[i], rung(&line, i < 2 ? along : -along, i % 3 ? -1 : 1), last);
    }
    clip(&strip, region->area);
    lofx_vec3 low = v3(LOFX_FAR, LOFX_FAR, 0);
    lofx_vec3 high = v3(-LOFX_FAR, -LOFX_FAR, 0);
    for (int i = 0; i < strip.count; i++) {
        const lofx_vec3 corner = v3(strip.corners[i][CORNER_X], strip.corners[i][CORNER_Y], 0);
        low = v3_min(low, corner);
        high = v3_max(high, corner);
    }
    return strip.count ? (lofx_rect){low.x, low.y, high.x - low.x, high.y - low.y} : (lofx_rect){0};
}

void lofx_pass_region(lofx_pass *pass, const lofx_region *region, float shift_x, float shift_y) {
    const lofx_region_shape *shape = &region->shape;
    if (shape->round) {
        for (int i = 0; i < LOFX_REGION_SECTORS; i++) {
            add_piece(pass, region, spoke(shape, i), spoke(shape, i + 1), shift_x, shift_y);
        }
        return;
    }
    const float reach = reach_of(region);
    add_piece(pass, region, rung(shape, reach, 1), rung(shape, -reach, 1), shift_x, shift_y);
    add_piece(pass, region, rung(shape, -reach, -1), rung(shape, reach, -1), shift_x, shift_y);
}
