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

void lofx_pass_zone(lofx_pass *pass, const lofx_zone *zone, float shift_x, float shift_y) {
    const lofx_zone_shape *shape = &zone->shape;
    if (shape->round) {
        for (int i = 0; i < LOFX_ZONE_SECTORS; i++) {
            add_piece(pass, zone, spoke(shape, i), spoke(shape, i + 1), shift_x, shift_y);
        }
        return;
    }
    const float reach = fabsf(shape->x) + fabsf(shape->y) + zone->area.width + zone->area.height;
    add_piece(pass, zone, rung(shape, reach, 1), rung(shape, -reach, 1), shift_x, shift_y);
    add_piece(pass, zone, rung(shape, -reach, -1), rung(shape, reach, -1), shift_x, shift_y);
}
