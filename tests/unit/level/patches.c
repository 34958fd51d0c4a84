/* Cutting a level's surfaces to a volume. */
#include "level/patch.h"
#include "rig.h"

/* Negative if its corners run the wrong way. */
static float area_of(const lofx_patch *patch) {
    float twice = 0;
    for (int i = 2; i < patch->count; i++) {
        twice += v3_dot(patch->normal, v3_cross(v3_sub(patch->corners[i - 1], patch->corners[0]),
                                                v3_sub(patch->corners[i], patch->corners[0])));
    }
    return twice / 2;
}

static const lofx_patch square = {
    .normal = {0, 0, 1}, .count = 4, .corners = {{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, 0}}};

Test(patches, a_cut_loses_nothing) {
    uint32_t state = 1;
    for (int i = 0; i < 200; i++) {
        const lofx_vec3 point = random_near(&state, at(1, 1, 0), 2);
        const lofx_plane plane = plane_through(point, random_near(&state, at(0, 0, 0), 1));
        lofx_patch kept = square;
        lofx_patch rest;
        lofx_patch_cut(&kept, plane, &rest);
        cr_assert_float_eq(area_of(&kept) + area_of(&rest), 4, 1e-5);
        for (int k = 0; k < kept.count; k++) {
            cr_assert_geq(plane_height(plane, kept.corners[k]), -1e-5);
        }
        lofx_patch_flip(&kept);
        cr_assert_float_eq(area_of(&kept) + area_of(&rest), 4, 1e-5);
    }
}

Test(patches, touching_a_plane_leaves_no_sliver) {
    lofx_patch kept = square;
    lofx_patch rest;
    cr_assert(lofx_patch_cut(&kept, plane_through(at(0, 0, 0), at(1, 0, 0)), &rest));
    cr_assert(kept.count == 4 && rest.count == 0);
    cr_assert_not(lofx_patch_cut(&kept, plane_through(at(2, 0, 0), at(1, 0, 0)), &rest));
    cr_assert_eq(rest.count, 4);
}

static bool add_area(void *user, lofx_patch *patch) {
    *(float *)user += area_of(patch);
    return true;
}

Test(patches, fold_over_the_edge_of_a_box) {
    lofx_context *ctx = lofx_context_create(NULL);
    lofx_level *level = lofx_level_create(ctx, NULL);
    add_box(level, at(0, 0, 0), at(2, 2, 2));
    const lofx_plane planes[] = {
        plane_through(at(0.5f, 0, 0), at(1, 0, 0)), plane_through(at(0, 0.75f, 0), at(0, 1, 0)),
        plane_through(at(0, 0, -0.5f), at(0, 0, 1)), plane_through(at(0, 0, 0.5f), at(0, 0, -1))};
    float area = 0;
    lofx_patches_visit(level, (lofx_box){{0, 0, -1}, {2, 2, 1}}, planes, 4, add_area, &area);
    cr_assert_float_eq(area, 0.5 + 0.25, 1e-5);
    lofx_context_destroy(ctx);
}
