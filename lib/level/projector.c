/* Gathers the faces in a projector's volume, and takes from each what the others hide. */
#include "level/projector.h"

#include "level/level.h"

#include <lofx/draw.h>

enum {
    RAY_GRID = 4,     /* a game's caster is asked this many rays each way */
    MOST_SPLITS = 12, /* a patch that more faces hide a part of is left out */
};

/* Below this cosine between a face and a ray, the face hides nothing. */
#define GRAZING 0.02f

typedef struct face {
    lofx_vec3 corners[4];
    lofx_vec3 normal;
    lofx_body body;
    uint8_t count;
    bool two_sided;
    bool receives, hides;
} face;

typedef struct gathering {
    const lofx_projector *projector;
    float tolerance; /* surfaces closer than this are one */
    face faces[PROJECTOR_FACES];
    int count, dropped;
    lofx_vec3 middle_ray;
    int nearest; /* the face whose plane the middle ray meets first, or -1 */
    float nearest_height;
    lofx_patch_visitor *visit;
    void *user;
} gathering;

lofx_ray_hit lofx_receivers_cast(const lofx_receivers *onto, lofx_ray ray) {
    lofx_ray_hit hit;
    lofx_level_cast(onto->level, &ray, &hit, 1);
    const float from = plane_height(onto->floor, ray.from);
    const float to = plane_height(onto->floor, ray.to);
    if (onto->has_floor && from >= 0 && to < 0 && from / (from - to) < hit.fraction) {
        return (lofx_ray_hit){
            .hit = true, .fraction = from / (from - to), .normal = onto->floor.normal};
    }
    return hit;
}

/* The volume */

/* Where a line meets a plane, which it must not lie along. */
static lofx_vec3 slide(lofx_vec3 point, lofx_vec3 ray, lofx_plane plane) {
    return v3_add_scaled(point, ray, -plane_height(plane, point) / v3_dot(ray, plane.normal));
}

bool lofx_projector_aim(lofx_projector *p) {
    const lofx_vec3 *c = p->corners;
    p->middle = v3_mix(v3_mix(c[0], c[2], 0.5f), v3_mix(c[1], c[3], 0.5f), 0.5f);
    const lofx_plane top =
        plane_through(v3_add_scaled(p->middle, p->normal, p->above), v3_scale(p->normal, -1));
    const lofx_plane bottom =
        plane_through(v3_add_scaled(p->middle, p->normal, -p->below), p->normal);
    p->planes[4] = top;
    p->planes[5] = bottom;
    p->bounds = box_empty();
    for (int i = 0; i < 4; i++) {
        const int next = (i + 1) % 4;
        lofx_plane side = edge_plane(c[i], c[next], v3_add(p->rays[i], p->rays[next]));
        const float inward = v3_dot(side.normal, v3_sub(p->middle, c[i]));
        if (inward == 0 || !(v3_dot(p->rays[i], p->normal) > 0)) {
            return false;
        }
        p->planes[i] = inward > 0 ? side : (lofx_plane){v3_scale(side.normal, -1), -side.offset};
        p->bounds = box_union(
            p->bounds, box_between(slide(c[i], p->rays[i], top), slide(c[i], p->rays[i], bottom)));
    }
    return v3_is_sane(p->bounds.min) && v3_is_sane(p->bounds.max);
}

bool lofx_projector_face_wall(const lofx_projector *projector, lofx_patch *patch) {
    bool rises = false;
    for (int i = 0; i < patch->count; i++) {
        rises |= projector_height(projector, patch->corners[i]) > 0.02f * projector->above;
    }
    if ((v3_dot(patch->normal, v3_sub(projector->middle, patch->corners[0])) > 0) != rises) {
        lofx_patch_flip(patch);
    }
    return rises;
}

/* Gathering */

static float area_of(const lofx_patch *patch) {
    const lofx_vec3 *c = patch->corners;
    float twice = 0;
    for (int i = 2; i < patch->count; i++) {
        twice += v3_dot(v3_cross(v3_sub(c[i - 1], c[0]), v3_sub(c[i], c[0])), patch->normal);
    }
    return twice / 2;
}

static void open_face(const face *f, lofx_patch *patch) {
    patch->normal = f->normal;
    patch->body = f->body;
    patch->two_sided = f->two_sided;
    patch->count = f->count;
    for (int i = 0; i < f->count; i++) {
        patch->corners[i] = f->corners[i];
    }
}

static void flip_face(face *f) {
    const lofx_vec3 second = f->corners[1];
    f->corners[1] = f->corners[f->count - 1];
    f->corners[f->count - 1] = second;
    f->normal = v3_scale(f->normal, -1);
}

/* The lowest and highest of a patch's corners above a plane. */
static lofx_range heights_of(const lofx_patch *patch, lofx_plane plane) {
    lofx_range range = {INFINITY, -INFINITY};
    for (int i = 0; i < patch->count; i++) {
        const float height = plane_height(plane, patch->corners[i]);
        range = (lofx_range){f_min(range.min, height), f_max(range.max, height)};
    }
    return range;
}

static lofx_plane plane_of(const face *f) { return plane_through(f->corners[0], f->normal); }

static void add_face(gathering *g, face f) {
    const float facing = v3_dot(f.normal, projector_ray(g->projector, f.corners[0]));
    f.hides = fabsf(facing) > (g->projector->from_point ? 0 : GRAZING);
    f.receives = f.two_sided || facing > 0 || !f.hides;
    if (facing < 0 && f.hides) {
        flip_face(&f);
    }
    lofx_patch patch;
    open_face(&f, &patch);
    if (!lofx_patch_clip(&patch, g->projector->planes, PROJECTOR_PLANES)) {
        return;
    }
    if (g->count == PROJECTOR_FACES) {
        g->dropped++;
        return;
    }
    const float height = -plane_height(plane_of(&f), g->projector->middle) /
                         f_max(v3_dot(f.normal, g->middle_ray), GRAZING);
    if (f.receives && f.hides && height > g->nearest_height) {
        g->nearest = g->count;
        g->nearest_height = height;
    }
    g->faces[g->count++] = f;
}

static bool passes_through(const lofx_projector *p, lofx_body id) {
    const lofx_body_state *body = level_body(p->onto.level, id);
    if (body && body->shape == LOFX_BODY_CAPSULE) {
        return id.generation != p->capsule.generation;
    }
    if (!body || !p->caster) {
        return false;
    }
    const lofx_vec3 at = v3_abs(pose_undo(body->pose, v3_sub(*p->caster, p->onto.level->origin)));
    return at.x < body->half.x && at.y < body->half.y && at.z < body->half.z;
}

static bool add_triangle(void *user, const lofx_level_triangle *t) {
    gathering *g = user;
    if (!passes_through(g->projector, t->body)) {
        add_face(g, (face){.corners = {t->corners[0], t->corners[1], t->corners[2]},
                           .normal = t->normal,
                           .body = t->body,
                           .count = 3,
                           .two_sided = t->two_sided});
    }
    return true;
}

static lofx_vec3 mix_four(const lofx_vec3 four[4], float across, float along) {
    return v3_mix(v3_mix(four[0], four[1], across), v3_mix(four[3], four[2], across), along);
}

/* What the square of the quad from (across, along), with that side, covers of a plane. False if
   some of its rays miss the plane. */
static bool cover_plane(const lofx_projector *p, lofx_plane plane, float across, float along,
                        float side, face *f) {
    *f = (face){.normal = plane.normal, .count = 4};
    for (int i = 0; i < 4; i++) {
        const float s = across + (i == 1 || i == 2 ? side : 0);
        const float t = along + (i >= 2 ? side : 0);
        const lofx_vec3 ray = mix_four(p->rays, s, t);
        if (!(v3_dot(ray, plane.normal) > GRAZING * v3_length(ray))) {
            return false;
        }
        f->corners[i] = slide(mix_four(p->corners, s, t), ray, plane);
    }
    const lofx_vec3 *c = f->corners;
    if (v3_dot(v3_cross(v3_sub(c[2], c[0]), v3_sub(c[3], c[1])), plane.normal) < 0) {
        flip_face(f);
        f->normal = plane.normal;
    }
    return true;
}

/* Rays find no edges, so each stands for a tile of the plane that it hits. */
static void add_tiles(gathering *g) {
    enum { COUNT = RAY_GRID * RAY_GRID };
    const lofx_projector *p = g->projector;
    const float side = 1.0f / RAY_GRID;
    lofx_ray rays[COUNT];
    lofx_ray_hit hits[COUNT];
    lofx_uv starts[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const int row = i / RAY_GRID;
        starts[i] = (lofx_uv){(float)(i % RAY_GRID) * side, (float)row * side};
        const float across = starts[i].u + side / 2;
        const float along = starts[i].v + side / 2;
        const lofx_vec3 point = mix_four(p->corners, across, along);
        const lofx_vec3 ray = mix_four(p->rays, across, along);
        rays[i] = (lofx_ray){slide(point, ray, p->planes[4]), slide(point, ray, p->planes[5])};
    }
    lofx_level_cast(p->onto.level, rays, hits, COUNT);
    for (int i = 0; i < COUNT; i++) {
        const lofx_vec3 point = v3_mix(rays[i].from, rays[i].to, hits[i].fraction);
        lofx_nearest triangle;
        face tile;
        if (hits[i].hit &&
            !lofx_level_find_nearest(p->onto.level, point, g->tolerance, &triangle) &&
            cover_plane(p, plane_through(point, hits[i].normal), starts[i].u, starts[i].v, side,
                        &tile)) {
            tile.body = hits[i].body;
            add_face(g, tile);
        }
    }
}

/* Hiding */

/* Writes the planes round what face `by` hides, and returns how many, or 0 if it hides nothing of
   this patch of face `own`. Of two faces in one plane, the later hides the earlier. */
static int find_shadow(const gathering *g, const lofx_patch *patch, int own, int by,
                       lofx_plane planes[5]) {
    const face *f = &g->faces[by];
    if (by == own || !f->hides) {
        return 0;
    }
    const lofx_plane plane = plane_of(f);
    const lofx_range heights = heights_of(patch, plane);
    const bool is_behind = heights.min < -g->tolerance;
    if (!is_behind && (heights.max > g->tolerance || by < own || !f->receives)) {
        return 0;
    }
    int count = 0;
    for (; count < f->count; count++) {
        const lofx_vec3 corner = f->corners[count];
        planes[count] = edge_plane(corner, f->corners[(count + 1) % f->count],
                                   projector_ray(g->projector, corner));
        if (heights_of(patch, planes[count]).max <= g->tolerance) {
            return 0;
        }
    }
    if (is_behind) {
        planes[count++] = (lofx_plane){v3_scale(plane.normal, -1), -plane.offset};
    }
    lofx_patch hidden = *patch;
    for (int i = 0; i < count; i++) {
        const lofx_plane within = {planes[i].normal, planes[i].offset - g->tolerance};
        lofx_patch_cut(&hidden, within, NULL);
    }
    return hidden.count ? count : 0;
}

/* Visits what the faces from `first` on leave of a patch. Returns whether to go on. */
static bool visit_unhidden(gathering *g, lofx_patch *patch, int own, int first, int splits) {
    for (int by = first; by < g->count; by++) {
        lofx_plane planes[5];
        const int count = find_shadow(g, patch, own, by, planes);
        for (int i = 0; i < count && patch->count; i++) {
            lofx_patch rest;
            if (heights_of(patch, planes[i]).min < -g->tolerance) {
                lofx_patch_cut(patch, planes[i], &rest);
                if (splits == MOST_SPLITS) {
                    g->dropped++;
                } else if (rest.count && !visit_unhidden(g, &rest, own, by + 1, splits + 1)) {
                    return false;
                }
            }
        }
        if (count) {
            return true;
        }
    }
    return g->visit(g->user, patch);
}

/* Whether the faces of one body fill one plane, with nothing before it. That is the usual case, and
   it then writes their one patch. */
static bool find_whole(const gathering *g, lofx_patch *patch) {
    face whole;
    if (g->nearest < 0 ||
        !cover_plane(g->projector, plane_of(&g->faces[g->nearest]), 0, 0, 1, &whole)) {
        return false;
    }
    whole.body = g->faces[g->nearest].body;
    float area = 0;
    for (const face *f = g->faces; f < g->faces + g->count; f++) {
        open_face(f, patch);
        lofx_patch_clip(patch, g->projector->planes, PROJECTOR_PLANES);
        const lofx_range heights = heights_of(patch, plane_of(&whole));
        const bool is_level = heights.min > -g->tolerance && f->receives;
        if (heights.max > g->tolerance ||
            (is_level && f->body.generation != whole.body.generation)) {
            return false;
        }
        area += is_level ? area_of(patch) : 0;
    }
    open_face(&whole, patch);
    return fabsf(area_of(patch) - area) <= 2e-3f * area;
}

static void order_faces(const gathering *g, uint8_t order[PROJECTOR_FACES]) {
    const lofx_vec3 *eye = g->projector->eye;
    float distances[PROJECTOR_FACES];
    for (int i = 0; i < g->count; i++) {
        distances[i] = eye ? plane_height(plane_of(&g->faces[i]), *eye) : 0;
        int at = i;
        for (; at > 0 && distances[order[at - 1]] > distances[i]; at--) {
            order[at] = order[at - 1];
        }
        order[at] = (uint8_t)i;
    }
}

int lofx_projector_visit(const lofx_projector *p, lofx_patch_visitor *visit, void *user,
                         bool *is_whole) {
    gathering g; /* its faces are left unset, since most go unused */
    g.projector = p;
    g.tolerance = 2e-4f * v3_length(v3_sub(p->corners[2], p->corners[0])) + box_rounding(p->bounds);
    g.count = g.dropped = 0;
    g.middle_ray = projector_ray(p, p->middle);
    g.nearest = -1;
    g.nearest_height = -INFINITY;
    g.visit = visit;
    g.user = user;
    face floor;
    if (p->onto.has_floor && cover_plane(p, p->onto.floor, 0, 0, 1, &floor)) {
        add_face(&g, floor);
    }
    if (lofx_level_has_caster(p->onto.level)) {
        add_tiles(&g);
    }
    lofx_level_visit(p->onto.level, p->bounds, add_triangle, &g);

    lofx_patch patch;
    const bool whole = find_whole(&g, &patch);
    if (is_whole) {
        *is_whole = whole;
    }
    if (whole) {
        visit(user, &patch);
        return 0;
    }
    uint8_t order[PROJECTOR_FACES];
    order_faces(&g, order);
    for (int i = 0; i < g.count; i++) {
        const face *f = &g.faces[order[i]];
        open_face(f, &patch);
        if (f->receives && lofx_patch_clip(&patch, p->planes, PROJECTOR_PLANES) &&
            !visit_unhidden(&g, &patch, order[i], 0, 0)) {
            break;
        }
    }
    return g.dropped;
}
