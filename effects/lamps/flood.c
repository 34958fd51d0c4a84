/* Triangles are halved until the light is near enough to linear along each edge. Only the edge
   decides that, so neighbours agree and leave no cracks. */
#include "lamps/flood.h"

enum { MOST_WAITING = 64 };

typedef struct flood {
    const lofx_beam *beam;
    lofx_welder *welder;
} flood;

typedef struct triangle {
    lofx_vec3 corners[3];
} triangle;

/* Where the longest of the edges that are too long begins, or -1. */
static int edge_to_halve(const triangle *t, float range) {
    int found = -1;
    float longest = 0.003f * range * range;
    for (int i = 0; i < 3; i++) {
        const lofx_vec3 edge = v3_sub(t->corners[(i + 1) % 3], t->corners[i]);
        const lofx_vec3 middle = v3_add_scaled(t->corners[i], edge, 0.5f);
        const float square = v3_dot(edge, edge);
        if (square > longest && square > 0.25f * v3_dot(middle, middle)) {
            longest = square;
            found = i;
        }
    }
    return found;
}

static bool add_triangle(void *user, const lofx_level_triangle *found) {
    const flood *f = user;
    const float range = f->beam->span.max;
    lofx_triangle whole;
    if (!lofx_beam_face(f->beam, found, &whole)) {
        return true;
    }
    const lofx_vec3 normals[3] = {whole.normal, whole.normal, whole.normal};
    triangle waiting[MOST_WAITING];
    waiting[0] = (triangle){{whole.a, whole.b, whole.c}};
    for (int count = 1; count > 0 && !f->welder->mesh->is_full;) {
        const triangle t = waiting[--count];
        if (!comes_within(t.corners[0], t.corners[1], t.corners[2], range)) {
            continue;
        }
        const int from = edge_to_halve(&t, range);
        if (from < 0 || count + 2 > MOST_WAITING) {
            lofx_welder_add(f->welder, t.corners, normals, 3);
            continue;
        }
        const int to = (from + 1) % 3;
        waiting[count] = waiting[count + 1] = t;
        waiting[count].corners[from] = waiting[count + 1].corners[to] =
            v3_scale(v3_add(t.corners[from], t.corners[to]), 0.5f);
        count += 2;
    }
    return !f->welder->mesh->is_full;
}

void lofx_beam_flood(const lofx_beam *beam, const lofx_level *level, lofx_level_walk *visit,
                     lofx_welder *welder) {
    const lofx_box box = box_grown((lofx_box){0}, beam->span.max);
    visit(level, box_moved(box, beam->bulb), add_triangle, &(flood){beam, welder});
    welder->mesh->watched = box;
}
