/* The queries, against trying every triangle in doubles. */
#include "rig.h"

enum { TRIANGLES = 1500, TRIES = 600 };

static allocation_counts counts;
static lofx_context *ctx;
static lofx_level *level;
static lofx_vec3 soup[3 * TRIANGLES]; /* where they are in the world */
static uint32_t state = 1;

static void set_up(void) { ctx = counted_context(&counts); }
static void tear_down(void) { lofx_context_destroy(ctx); }

TestSuite(queries, .init = set_up, .fini = tear_down);

typedef struct exact {
    double x, y, z;
} exact;

static exact between(lofx_vec3 a, lofx_vec3 b) {
    return (exact){(double)b.x - a.x, (double)b.y - a.y, (double)b.z - a.z};
}
static double dot(exact a, exact b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static exact cross(exact a, exact b) {
    return (exact){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* By Cramer's rule. */
static double first_hit(lofx_vec3 from, lofx_vec3 to) {
    double first = 1;
    for (const lofx_vec3 *t = soup; t < soup + sizeof soup / sizeof *soup; t += 3) {
        const exact e = between(t[0], t[1]);
        const exact f = between(t[0], t[2]);
        const exact back = between(to, from);
        const exact start = between(t[0], from);
        const double whole = dot(back, cross(e, f));
        const double u = dot(back, cross(start, f)) / whole;
        const double v = dot(back, cross(e, start)) / whole;
        const double fraction = dot(start, cross(e, f)) / whole;
        first = u >= 0 && v >= 0 && u + v <= 1 && fraction >= 0 ? fmin(first, fraction) : first;
    }
    return first;
}

static double distance_to(const lofx_vec3 *t, lofx_vec3 point) {
    const exact normal = cross(between(t[0], t[1]), between(t[0], t[2]));
    double least = INFINITY;
    bool is_over = true;
    for (int i = 0; i < 3; i++) {
        const exact edge = between(t[i], t[(i + 1) % 3]);
        const exact to = between(t[i], point);
        const double s = fmin(fmax(dot(to, edge) / dot(edge, edge), 0), 1);
        least = fmin(least, sqrt(dot(to, to) - 2 * s * dot(to, edge) + s * s * dot(edge, edge)));
        is_over &= dot(cross(edge, to), normal) >= 0;
    }
    return is_over ? fabs(dot(between(t[0], point), normal)) / sqrt(dot(normal, normal)) : least;
}

/* Half are fixed and half are a turned body's, and then the origin moves. */
static void make_soup(void) {
    enum { HALF = 3 * TRIANGLES / 2 };
    for (int i = 0; i < 3 * TRIANGLES; i++) {
        soup[i] = i % 3 ? random_near(&state, soup[i - 1], i < 30 ? 9 : 1)
                        : random_near(&state, at(0, 0, 0), 8);
    }
    const lofx_level_desc desc = level_of(soup, HALF);
    const lofx_level_mesh mesh = level_of(soup + HALF, HALF).mesh;
    level = lofx_level_create(ctx, &desc);
    const lofx_body_desc body = {.shape = LOFX_BODY_MESH,
                                 .position = {1, 2, 3},
                                 .orientation = turn_about_y(0.7f),
                                 .mesh = lofx_level_add_mesh(level, &mesh)};
    cr_assert(lofx_level_add_body(level, &body).generation);
    lofx_level_shift(level, at(-2, 0, 1));
    for (int i = 0; i < 3 * TRIANGLES; i++) {
        const lofx_vec3 p = soup[i];
        const float c = cosf(0.7f);
        const float s = sinf(0.7f);
        soup[i] = i < HALF ? at(p.x - 2, p.y, p.z + 1)
                           : at(c * p.x + s * p.z - 1, p.y + 2, c * p.z - s * p.x + 4);
    }
}

Test(queries, a_ray_hits_what_trying_every_triangle_finds) {
    make_soup();
    int hits = 0;
    for (int i = 0; i < TRIES; i++) {
        const lofx_vec3 from = random_near(&state, at(0, 0, 0), 7);
        lofx_vec3 to = random_near(&state, from, i % 2 ? 20 : 2);
        to = i % 5 ? to : at(from.x, to.y, from.z);
        const lofx_ray_hit hit = cast(level, from, to);
        cr_assert_float_eq(hit.fraction, first_hit(from, to), 1e-4, "ray %d", i);
        cr_assert_eq(hit.hit, hit.fraction < 1);
        cr_assert(!hit.hit || dot(between(at(0, 0, 0), hit.normal), between(from, to)) < 0);
        hits += hit.hit;
    }
    cr_assert_gt(hits, TRIES / 5);
}

Test(queries, the_nearest_point_is_what_trying_every_triangle_finds) {
    make_soup();
    for (int i = 0; i < TRIES; i++) {
        const lofx_vec3 point = random_near(&state, at(0, 0, 0), 12);
        const float reach = i % 2 ? 0.5f : INFINITY;
        double least = INFINITY;
        for (int k = 0; k < 3 * TRIANGLES; k += 3) {
            least = fmin(least, distance_to(soup + k, point));
        }
        lofx_nearest nearest = {0};
        cr_assert_eq(lofx_level_find_nearest(level, point, reach, &nearest), least <= reach);
        if (least <= reach) {
            const lofx_vec3 n = nearest.normal;
            const lofx_vec3 p = nearest.point;
            const float d = nearest.distance;
            cr_assert_float_eq(d, least, 1e-4);
            cr_assert_lt(distance(at(p.x + n.x * d, p.y + n.y * d, p.z + n.z * d), point), 1e-4);
        }
    }
}

typedef struct visits {
    int count, most;
    lofx_level_triangle seen[TRIANGLES];
} visits;

static visits found;

static bool note(void *user, const lofx_level_triangle *triangle) {
    visits *all = user;
    all->seen[all->count++] = *triangle;
    return all->count != all->most;
}

static int visit(lofx_box box) {
    found.count = 0;
    lofx_level_visit(level, box, note, &found);
    return found.count;
}

static lofx_box around(lofx_vec3 p, float r) {
    return (lofx_box){{p.x - r, p.y - r, p.z - r}, {p.x + r, p.y + r, p.z + r}};
}

Test(queries, each_triangle_in_a_box_is_visited_once) {
    make_soup();
    for (int i = 0; i < TRIES / 4; i++) {
        const lofx_vec3 middle = random_near(&state, at(0, 0, 0), 8);
        visit(around(middle, 1));
        for (int k = 0; k < 3 * TRIANGLES; k += 3) {
            int times = 0;
            for (const lofx_level_triangle *t = found.seen; t < found.seen + found.count; t++) {
                times += distance(t->corners[0], soup[k]) < 1e-4f &&
                         (t->body.generation != 0) == (k >= 3 * TRIANGLES / 2);
            }
            cr_assert(times == 1 || (times == 0 && distance_to(soup + k, middle) > 0.999));
        }
        cr_assert_lt(found.count, 40);
    }
    cr_assert_eq(visit(around(at(0, 0, 0), INFINITY)), TRIANGLES);
    cr_assert_eq(visit(around(at(NAN, 0, 0), 1)), 0);
    found.most = 7;
    cr_assert_eq(visit(around(at(0, 0, 0), 100)), 7);
}

Test(queries, no_ray_slips_through_the_edges_of_a_fan) {
    enum { BLADES = 17 };
    const lofx_vec3 hub = {0.31f, 0.17f, -0.43f};
    lofx_vec3 fan[BLADES][3];
    for (int i = 0; i < BLADES; i++) {
        const float angle = 6.2831853f * (float)i / BLADES;
        fan[i][0] = hub;
        fan[i][1] = fan[(i + 1) % BLADES][2] = at(cosf(angle), 0.3f * sinf(angle), sinf(angle));
    }
    const lofx_level_desc desc = level_of(&fan[0][0], 3 * BLADES);
    level = lofx_level_create(ctx, &desc);
    for (int i = 0; i < 5000; i++) {
        const lofx_vec3 rim = fan[i % BLADES][1];
        const float s = random_between(&state, 0.001f, 0.9f);
        const lofx_vec3 p = {hub.x + (rim.x - hub.x) * s, hub.y + (rim.y - hub.y) * s,
                             hub.z + (rim.z - hub.z) * s};
        const lofx_vec3 d = random_near(&state, at(0, 3, 0), 0.5f);
        cr_assert(
            cast(level, at(p.x + d.x, p.y + d.y, p.z + d.z), at(p.x - d.x, p.y - d.y, p.z - d.z))
                .hit);
    }
}

/* By the divergence theorem, so it is right only if they close up and face outward. */
static double volume_found(void) {
    double volume = 0;
    for (const lofx_level_triangle *t = found.seen; t < found.seen + found.count; t++) {
        const exact area =
            cross(between(t->corners[0], t->corners[1]), between(t->corners[0], t->corners[2]));
        cr_assert_float_eq(dot(area, between(at(0, 0, 0), t->normal)), sqrt(dot(area, area)), 1e-5);
        cr_assert_not(t->two_sided);
        volume += dot(area, between(at(0, 0, 0), t->corners[0])) / 6;
    }
    return volume;
}

Test(queries, boxes_and_capsules_answer_every_query) {
    level = lofx_level_create(ctx, NULL);
    const lofx_body box = add_box(level, at(0, 0, 0), at(1, 2, 3));
    lofx_level_teleport_body(level, box, at(5, 0, 0), turn_about_y(1.5707963f));
    lofx_body_desc capsule = lofx_body_defaults();
    capsule.shape = LOFX_BODY_CAPSULE;
    lofx_level_add_body(level, &capsule);

    cr_assert_eq(visit(around(at(5, 0, 0), 2)), 12);
    cr_assert_float_eq(volume_found(), 6, 1e-4);
    visit(around(at(0, 0, 0), 2));
    cr_assert_float_eq(volume_found(), 1.309, 0.12);

    const lofx_ray_hit hit = cast(level, at(10, 0, 0), at(0, 0, 0));
    cr_assert_float_eq(hit.fraction, 0.35, 1e-5);
    cr_assert_lt(distance(hit.normal, at(1, 0, 0)), 1e-5);
    cr_assert_eq(hit.body.generation, box.generation);
    cr_assert_float_eq(cast(level, at(5, 0, 0), at(0, 0, 0)).fraction, 0.9, 1e-5);
    cr_assert_float_eq(cast(level, at(0, 2, 0), at(0, 0, 0)).fraction, 0.5, 1e-5);
    cr_assert_lt(distance(cast(level, at(0.3f, 2, 0), at(0.3f, 0, 0)).normal, at(0.6f, 0.8f, 0)),
                 1e-5);
    cr_assert_not(cast(level, at(0, 0, 0), at(0, 3, 0)).hit);

    lofx_nearest nearest;
    cr_assert(lofx_level_find_nearest(level, at(0, 1.25f, 0), 9, &nearest));
    cr_assert_float_eq(nearest.distance, 0.25, 1e-5);
    cr_assert(lofx_level_find_nearest(level, at(3, 0, 0), 9, &nearest));
    cr_assert_lt(distance(nearest.point, at(3.5f, 0, 0)), 1e-5);
}

Test(queries, tiles_answer_as_the_lines_round_them_do) {
    enum { SIDE = 12 };
    uint8_t tiles[SIDE][SIDE];
    float points[SIDE * SIDE * 8][2];
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int row = i / SIDE;
        const int column = i % SIDE;
        tiles[row][column] = random_between(&state, 0, 1) < 0.3f;
        for (int k = 1; tiles[row][column] && k <= 8; k++, count++) {
            points[count][0] = (float)(-3 + 16 * (column + (k / 2 % 4 == 1 || k / 2 % 4 == 2)));
            points[count][1] = (float)(5 - 8 * (row + (k / 2 % 4 >= 2)));
        }
    }
    lofx_level_desc desc = {.tile_map = {&tiles[0][0], SIDE, SIDE, -3, 5, 16, -8}};
    level = lofx_level_create(ctx, &desc);
    desc = (lofx_level_desc){.lines = {{points, 0}, count}};
    const lofx_level *lines = lofx_level_create(ctx, &desc);
    int hits = 0;
    for (int i = 0; i < TRIES; i++) {
        const lofx_vec3 from = random_near(&state, at(90, -45, i % 2 ? 500 : 0), 100);
        const lofx_vec3 to = random_near(&state, from, 100);
        const int column = (int)floorf((from.x + 3) / 16);
        const int row = (int)floorf((5 - from.y) / 8);
        if (column >= 0 && column < SIDE && row >= 0 && row < SIDE && tiles[row][column]) {
            continue;
        }
        const lofx_ray_hit hit = cast(level, from, to);
        const lofx_ray_hit expected = cast(lines, from, to);
        cr_assert_float_eq(hit.fraction, expected.fraction, 1e-5);
        cr_assert_lt(distance(hit.normal, expected.normal), 1e-5);
        lofx_nearest a;
        lofx_nearest b;
        cr_assert(lofx_level_find_nearest(level, from, 500, &a));
        cr_assert(lofx_level_find_nearest(lines, from, 500, &b));
        cr_assert_float_eq(a.distance, b.distance, 1e-3);
        cr_assert_float_eq(a.point.z, from.z, 1e-3);
        hits += hit.hit;
    }
    cr_assert_gt(hits, TRIES / 5);
}

/* A belt at y = 0, with a wrong answer where x is negative. */
static void cast_at_belt(void *user, const lofx_ray *rays, lofx_ray_hit *hits, int count) {
    ++*(int *)user;
    for (int i = 0; i < count; i++) {
        const float fraction = rays[i].from.y / (rays[i].from.y - rays[i].to.y);
        hits[i] =
            (lofx_ray_hit){true, rays[i].from.x < 0 ? NAN : fraction, {0, 2, 0}, {3, 0, 0}, {0, 0}};
    }
}

Test(queries, a_caster_answers_rays_and_nothing_else) {
    int calls = 0;
    lofx_level_desc desc = lofx_level_defaults();
    desc.caster = (lofx_ray_caster){cast_at_belt, &calls};
    level = lofx_level_create(ctx, &desc);
    cr_assert_not(lofx_level_find_nearest(level, at(0, 0, 0), 9, &(lofx_nearest){0}));
    cr_assert_eq(visit(around(at(0, 0, 0), 9)), 0);
    add_box(level, at(5, 0, 0), at(1, 1, 1));
    const lofx_ray rays[3] = {
        {{0, 1, 0}, {0, -3, 0}}, {{5, 1, 0}, {5, -3, 0}}, {{-1, 1, 0}, {0, -3, 0}}};
    lofx_ray_hit hits[3];
    lofx_level_cast(level, rays, hits, 3);
    cr_assert_eq(calls, 1);
    cr_assert(hits[0].fraction == 0.25f && hits[0].normal.y == 1 && hits[0].velocity.x == 3);
    cr_assert(hits[1].fraction == 0.125f && hits[1].body.generation);
    cr_assert_not(hits[2].hit);
}
