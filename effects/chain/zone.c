#include "chain/zone.h"

#include "chain/polygon.h"

/* A contour meets each side of a piece at origin + distance * step. */
typedef struct ray {
    float x, y, step_x, step_y;
} ray;

static ray spoke(const lofx_zone_shape *shape, int sector) {
    const float angle = 2 * LOFX_PI * (float)(sector % LOFX_ZONE_SECTORS) / LOFX_ZONE_SECTORS;
    /* The corners lie a little outside the true circle, as far as the sides lie inside it. */
    const float fit = 2 / (1 + cosf(LOFX_PI / LOFX_ZONE_SECTORS));
    return (ray){shape->x, shape->y, fit * cosf(angle) * shape->across_x,
                 fit * sinf(angle) * shape->across_y};
}

/* Leaves the line at right angles, from `along` pixels down it. */
static ray rung(const lofx_zone_shape *shape, float along, float side) {
    return (ray){shape->x + along * shape->across_y, shape->y - along * shape->across_x,
                 side * shape->across_x, side * shape->across_y};
}

static void set_corner(float *corner, ray side, lofx_contour contour) {
    corner[CORNER_X] = side.x + side.step_x * contour.distance;
    corner[CORNER_Y] = side.y + side.step_y * contour.distance;
    corner[CORNER_ALPHA] = contour.alpha;
    corner[CORNER_SPREAD] = contour.spread;
}

static void add_piece(lofx_pass *pass, const lofx_zone *zone, ray left, ray right, float shift_x,
                      float shift_y) {
    for (const lofx_contour *inner = zone->contours; inner + 1 < zone->contours + zone->count;
         inner++) {
        if (inner[1].distance <= inner[0].distance) {
            continue;
        }
        lofx_polygon polygon = {.count = 4};
        set_corner(polygon.corners[0], left, inner[0]);
        set_corner(polygon.corners[1], left, inner[1]);
        set_corner(polygon.corners[2], right, inner[1]);
        set_corner(polygon.corners[3], right, inner[0]);
        lofx_polygon_clip(&polygon, zone->area);
        for (int i = 0; i < polygon.count; i++) {
            float *corner = polygon.corners[i];
            corner[CORNER_U] = corner[CORNER_X] + corner[CORNER_SPREAD] * shift_x;
            corner[CORNER_V] = corner[CORNER_Y] + corner[CORNER_SPREAD] * shift_y;
        }
        lofx_pass_polygon(pass, &polygon);
    }
}

/* Along the line, to beyond the area. */
static float reach_of(const lofx_zone *zone) {
    return fabsf(zone->shape.x) + fabsf(zone->shape.y) + zone->area.width + zone->area.height;
}

lofx_rect lofx_zone_bounds(const lofx_zone *zone) {
    const lofx_contour last = zone->contours[zone->count - 1];
    lofx_zone_shape line = zone->shape;
    const float along = line.round ? last.distance : reach_of(zone);
    line.across_x = line.round ? 0 : line.across_x;
    lofx_polygon strip = {.count = 4};
    for (int i = 0; i < 4; i++) {
        set_corner(strip.corners[i], rung(&line, i < 2 ? along : -along, i % 3 ? -1 : 1), last);
    }
    lofx_polygon_clip(&strip, zone->area);
    lofx_vec3 low = v3(LOFX_FAR, LOFX_FAR, 0);
    lofx_vec3 high = v3(-LOFX_FAR, -LOFX_FAR, 0);
    for (int i = 0; i < strip.count; i++) {
        const lofx_vec3 corner = v3(strip.corners[i][CORNER_X], strip.corners[i][CORNER_Y], 0);
        low = v3_min(low, corner);
        high = v3_max(high, corner);
    }
    return strip.count ? (lofx_rect){low.x, low.y, high.x - low.x, high.y - low.y} : (lofx_rect){0};
}

void lofx_pass_zone(lofx_pass *pass, const lofx_zone *zone, float shift_x, float shift_y) {
    const lofx_zone_shape *shape = &zone->shape;
    if (shape->round) {
        for (int i = 0; i < LOFX_ZONE_SECTORS; i++) {
            add_piece(pass, zone, spoke(shape, i), spoke(shape, i + 1), shift_x, shift_y);
        }
        return;
    }
    const float reach = reach_of(zone);
    add_piece(pass, zone, rung(shape, reach, 1), rung(shape, -reach, 1), shift_x, shift_y);
    add_piece(pass, zone, rung(shape, -reach, -1), rung(shape, reach, -1), shift_x, shift_y);
}
