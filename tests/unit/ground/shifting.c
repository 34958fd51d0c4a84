/* A game that moves its origin. */
#include "rig.h"

GroundSuite(shifting);

static const lofx_vec3 origin = {0, 0, 0};
static const lofx_vec3 offset = {64, -8, 32};

static lofx_vec3 on_screen(const float m[16], lofx_vec3 p) {
    const float w = m[3] * p.x + m[7] * p.y + m[11] * p.z + m[15];
    return at((m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12]) / w,
              (m[1] * p.x + m[5] * p.y + m[9] * p.z + m[13]) / w, 0);
}

static void expect_alike(const lofx_command *a, const lofx_command *b, const char *name) {
    const lofx_triangles *first = &a->as.triangles;
    const lofx_triangles *second = &b->as.triangles;
    cr_assert_eq(first->vertex_count, second->vertex_count, "%s", name);
    float moved = 0;
    int recoloured = 0;
    for (int i = 0; i < first->vertex_count; i++) {
        const lofx_vertex p = first->vertices[i];
        const lofx_vertex q = second->vertices[i];
        moved = fmaxf(moved, distance(on_screen(a->state.transform, p.position),
                                      on_screen(b->state.transform, q.position)));
        recoloured += abs(p.color.r - q.color.r) > 2 || abs(p.color.a - q.color.a) > 2;
    }
    cr_expect(moved < 1e-3f && recoloured == 0, "%s: %g, %d", name, moved, recoloured);
}

/* The fallback places every vertex, so its list says where everything is on the screen. */
static void expect_same_view(const lofx_kind *kind, const void *still, const void *shifted) {
    int counts[2];
    rig.camera = camera_near(origin);
    const lofx_command *a = draw(kind, still, rig.lists[0], &counts[0]);
    rig.camera = camera_near(offset);
    const lofx_command *b = draw(
        kind, shifted, default_list(rig.ctx, lofx_draw_list_get_caps(rig.lists[0])), &counts[1]);
    cr_assert(counts[0] > 0 && counts[0] == counts[1], "%s", kind->name);
    for (int i = 0; i < counts[0]; i++) {
        if (a[i].type == LOFX_COMMAND_TRIANGLES) {
            expect_alike(&a[i], &b[i], kind->name);
        }
    }
}

Test(shifting, with_the_camera_keeps_the_picture_and_the_motion) {
    for (const subject *s = rig.subjects; s < rig.subjects + SUBJECTS; s++) {
        void *still = make(s->kind, &s->desc);
        void *shifted = make(s->kind, &s->desc);
        run(s, still, 0, 12, origin);
        run(s, shifted, 0, 12, origin);
        const int allocations = rig.counts.made;
        s->kind->shift(shifted, offset);
        cr_expect_eq(rig.counts.made, allocations);
        expect_same_view(s->kind, still, shifted);
        run(s, still, 12, 24, origin);
        run(s, shifted, 12, 24, offset);
        expect_same_view(s->kind, still, shifted);
    }
}

Test(shifting, by_a_number_that_is_not_finite_does_nothing) {
    for (const subject *s = rig.subjects; s < rig.subjects + SUBJECTS; s++) {
        void *effect = make(s->kind, &s->desc);
        run(s, effect, 0, 3, origin);
        const uint64_t before = picture_of(s->kind, effect);
        s->kind->shift(effect, at(NAN, 0, 0));
        s->kind->shift(effect, at(1, 1, INFINITY));
        cr_expect_eq(picture_of(s->kind, effect), before, "%s", s->kind->name);
    }
}

static void drive(lofx_marks *marks, lofx_trail *trail, int first, int end, lofx_vec3 from) {
    for (int i = first; i < end; i++) {
        lofx_mark tread = lofx_mark_defaults();
        tread.position = at(from.x + 0.21f * (float)i, from.y, from.z + sinf((float)i / 5));
        lofx_marks_extend(marks, trail, &tread);
    }
}

Test(shifting, a_trail_carries_on_unbroken) {
    lofx_marks *still = lofx_marks_create(rig.ctx, NULL);
    lofx_marks *shifted = lofx_marks_create(rig.ctx, NULL);
    lofx_trail trails[2] = {0};
    drive(still, &trails[0], 0, 20, origin);
    drive(shifted, &trails[1], 0, 10, origin);
    lofx_marks_shift(shifted, at(60, 0, 0));
    lofx_marks_shift(shifted, at(4, -8, 32));
    drive(shifted, &trails[1], 10, 20, offset);
    expect_same_view(lofx_marks_kind(), still, shifted);
}

static void count_queries(void *user, const lofx_ground_query *query) {
    ++*(int *)user;
    memset(query->height, 0, (size_t)query->count * sizeof(float));
}

Test(shifting, lamps_that_moved_with_the_origin_are_not_raycast_again) {
    int queries = 0;
    rig.environment.ground = (lofx_ground){count_queries, &queries};
    const subject *s = &rig.subjects[SNOW_SPRITES];
    void *shadows = make(s->kind, &s->desc);
    cr_expect_gt(queries, 0);
    queries = 0;
    s->kind->shift(shadows, at(64, 0, 0));
    rig.environment.lamps[0].position.x += 64;
    rig.environment.lamps[1].position.x += 64;
    s->kind->set_environment(shadows, &rig.environment);
    s->kind->set(shadows, &s->desc);
    cr_expect_eq(queries, 0);
}
