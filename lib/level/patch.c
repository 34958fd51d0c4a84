/* Cuts patches by Sutherland and Hodgman's method. */
#include "level/patch.h"

/* A corner that does not fit is left out, which shaves a sliver off. */
static void add_corner(lofx_patch *patch, lofx_vec3 corner) {
    if (patch->count < PATCH_CORNERS) {
        patch->corners[patch->count++] = corner;
    }
}

/* Writes the part of `whole` whose heights, times `side`, are not negative. */
static void keep_side(const lofx_patch *whole, const float *heights, float side, lofx_patch *part) {
    part->count = 0;
    for (int from = 0; from < whole->count; from++) {
        const int to = from + 1 < whole->count ? from + 1 : 0;
        if (heights[from] * side >= 0) {
            add_corner(part, whole->corners[from]);
        }
        /* Always from the upper end, whichever way the edge runs. */
        const int upper = heights[from] > heights[to] ? from : to;
        const int lower = from + to - upper;
        if (heights[upper] > 0 && heights[lower] < 0) {
            add_corner(part, v3_mix(whole->corners[upper], whole->corners[lower],
                                    heights[upper] / (heights[upper] - heights[lower])));
        }
    }
    part->count = part->count >= 3 ? part->count : 0;
}

bool lofx_patch_cut(lofx_patch *patch, lofx_plane plane, lofx_patch *rest) {
    float heights[PATCH_CORNERS];
    bool is_before = false;
    bool is_behind = false;
    for (int i = 0; i < patch->count; i++) {
        heights[i] = plane_height(plane, patch->corners[i]);
        is_before |= heights[i] > 0;
        is_behind |= heights[i] < 0;
    }
    if (rest && is_behind) {
        *rest = *patch;
    } else if (rest) {
        rest->count = 0;
    }
    if (is_before && is_behind) {
        const lofx_patch whole = *patch;
        keep_side(&whole, heights, 1, patch);
        if (rest) {
            keep_side(&whole, heights, -1, rest);
        }
    } else if (is_behind) {
        patch->count = 0;
    }
    return patch->count > 0;
}

bool lofx_patch_clip(lofx_patch *patch, const lofx_plane *planes, int count) {
    for (int i = 0; i < count && patch->count > 0; i++) {
        lofx_patch_cut(patch, planes[i], NULL);
    }
    return patch->count > 0;
}

void lofx_patch_flip(lofx_patch *patch) {
    patch->normal = v3_scale(patch->normal, -1);
    for (int first = 0, last = patch->count - 1; first < last; first++, last--) {
        const lofx_vec3 corner = patch->corners[first];
        patch->corners[first] = patch->corners[last];
        patch->corners[last] = corner;
    }
}

typedef struct volume {
    const lofx_plane *planes;
    int plane_count;
    lofx_patch_visitor *visit;
    void *user;
} volume;

static bool clip_triangle(void *user, const lofx_level_triangle *triangle) {
    const volume *in = user;
    lofx_patch patch = {triangle->normal,
                        triangle->body,
                        triangle->two_sided,
                        3,
                        {triangle->corners[0], triangle->corners[1], triangle->corners[2]}};
    return !lofx_patch_clip(&patch, in->planes, in->plane_count) || in->visit(in->user, &patch);
}

void lofx_patches_visit(const lofx_level *level, lofx_box bounds, const lofx_plane *planes,
                        int plane_count, lofx_patch_visitor *visit, void *user) {
    volume in = {planes, plane_count, visit, user};
    lofx_level_visit(level, bounds, clip_triangle, &in);
}
