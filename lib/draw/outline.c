#include "draw/outline.h"

#include "core/random.h"
#include "draw/texture.h"

#include <stdlib.h>
#include <string.h>

static const uint8_t levels[LOFX_OUTLINE_LEVELS] = {1,  2,  3,  4,  6,  8,   12,  16,
                                                    24, 32, 48, 64, 96, 128, 192, 255};

/* One frame: its exact place in texels, and the whole texels that it touches. */
typedef struct frame_area {
    lofx_point middle, half;
    int left, top, right, bottom;
} frame_area;

/* Sums over the steps from each texel to the next. */
typedef struct edge_sums {
    uint64_t squares, cubes;
    int peak;
} edge_sums;

static const uint8_t *texel_at(const lofx_texture_info *info, int x, int y) {
    return info->pixels + ((size_t)y * (size_t)info->width + (size_t)x) * 4;
}

static int largest_step(const uint8_t a[4], const uint8_t b[4]) {
    return i_max(i_max(abs(a[0] - b[0]), abs(a[1] - b[1])),
                 i_max(abs(a[2] - b[2]), abs(a[3] - b[3])));
}

static const uint8_t clear[4];

/* Premultiplied colour can add light with no alpha, so every channel counts. */
static int strength_of(const uint8_t texel[4]) { return largest_step(texel, clear); }

static frame_area area_of(const lofx_outlines *outlines, int frame) {
    const lofx_frames *frames = &outlines->frames;
    const lofx_texture_info *info = &frames->texture->info;
    const lofx_point size = outlines->texels;
    const int column = frame % frames->columns;
    const int row = frame / frames->columns;
    const float left = frames->region.x * (float)info->width + (float)column * size.x;
    const float top = frames->region.y * (float)info->height + (float)row * size.y;
    const int first_x = i_min((int)left, info->width - 1);
    const int first_y = i_min((int)top, info->height - 1);
    return (frame_area){{left + size.x / 2, top + size.y / 2},
                        {size.x / 2, size.y / 2},
                        first_x,
                        first_y,
                        i_max(i_min((int)ceilf(left + size.x), info->width), first_x + 1),
                        i_max(i_min((int)ceilf(top + size.y), info->height), first_y + 1)};
}

/* Only the first texel of each level, from either end of a row, can be a corner. */
static void scan_row(const lofx_texture_info *info, const frame_area *area, int y, int step,
                     lofx_octagon shapes[LOFX_OUTLINE_LEVELS]) {
    int level = 0;
    for (int x = step > 0 ? area->left : area->right - 1; x >= area->left && x < area->right;
         x += step) {
        const int strength = strength_of(texel_at(info, x, y));
        for (; level < LOFX_OUTLINE_LEVELS && strength >= levels[level]; level++) {
            shapes[level] = octagon_union(
                shapes[level], octagon_at(((float)x + 0.5f - area->middle.x) / area->half.x,
                                          (area->middle.y - (float)y - 0.5f) / area->half.y));
        }
    }
}

/* Beyond the frame is nothing, so a picture that fills its quad has a hard edge. */
static void sum_edges(const lofx_texture_info *info, const frame_area *area, int y,
                      edge_sums *sums) {
    for (int x = area->left; x < area->right; x++) {
        const uint8_t *texel = texel_at(info, x, y);
        const int strength = strength_of(texel);
        const bool on_border =
            x == area->left || y == area->top || x + 1 == area->right || y + 1 == area->bottom;
        const uint64_t step =
            (uint64_t)(on_border ? strength
                                 : i_max(largest_step(texel, texel_at(info, x - 1, y)),
                                         largest_step(texel, texel_at(info, x, y - 1))));
        sums->squares += step * step;
        sums->cubes += step * step * step;
        sums->peak = i_max(sums->peak, strength);
    }
}

static void read_texture(lofx_outlines *outlines) {
    const lofx_frames *frames = &outlines->frames;
    const lofx_texture_info *info = &frames->texture->info;
    edge_sums sums = {0};
    for (int frame = 0; frame < frames->columns * frames->rows; frame++) {
        const frame_area area = area_of(outlines, frame);
        for (int level = 0; level < LOFX_OUTLINE_LEVELS; level++) {
            outlines->shapes[frame][level] = octagon_empty();
        }
        for (int y = area.top; y < area.bottom; y++) {
            scan_row(info, &area, y, 1, outlines->shapes[frame]);
            scan_row(info, &area, y, -1, outlines->shapes[frame]);
            sum_edges(info, &area, y, &sums);
        }
    }
    /* The steep steps count most. An edge is as wide as it takes them to climb to the peak. */
    const float steepness = (float)(sums.cubes + 1) / (float)(sums.squares + 1);
    outlines->softness =
        (float)sums.peak / steepness / sqrtf(outlines->texels.x * outlines->texels.y);
}

static lofx_point texels_in(const lofx_frames *frames) {
    const lofx_texture_info *info = &frames->texture->info;
    return (lofx_point){frames->region.width * (float)info->width / (float)frames->columns,
                        frames->region.height * (float)info->height / (float)frames->rows};
}

bool lofx_can_outline(const lofx_frames *frames) {
    const lofx_point texels = texels_in(frames);
    return frames->texture->info.pixels && f_min(texels.x, texels.y) >= 1 &&
           frames->columns * frames->rows <= LOFX_MOST_OUTLINED_FRAMES;
}

static uint64_t key_of(const lofx_frames *frames) {
    uint32_t words[4];
    memcpy(words, &frames->region, sizeof words);
    uint32_t hash = hash_pair((uint32_t)frames->columns, (uint32_t)frames->rows);
    for (int i = 0; i < 4; i++) {
        hash = hash_pair(hash, words[i]);
    }
    return (uint64_t)frames->texture->info.id << 32 | hash;
}

static bool same_frames(const lofx_frames *a, const lofx_frames *b) {
    return a->columns == b->columns && a->rows == b->rows && a->region.x == b->region.x &&
           a->region.y == b->region.y && a->region.width == b->region.width &&
           a->region.height == b->region.height;
}

lofx_outlines *lofx_outlines_share(lofx_context *ctx, const lofx_frames *frames) {
    const uint64_t key = key_of(frames);
    lofx_outlines *outlines = lofx_resource_find(ctx, LOFX_OUTLINE_KEY, key);
    if (outlines && same_frames(&outlines->frames, frames)) {
        return outlines;
    }
    lofx_resource_release(outlines);
    const size_t count = (size_t)frames->columns * (size_t)frames->rows;
    outlines = lofx_resource_create(ctx, sizeof *outlines + count * sizeof outlines->shapes[0]);
    if (outlines) {
        outlines->resource.key = key;
        outlines->resource.key_kind = LOFX_OUTLINE_KEY;
        outlines->frames = *frames;
        outlines->texels = texels_in(frames);
        read_texture(outlines);
    }
    return outlines;
}

bool lofx_outlines_hold(const lofx_outlines *outlines) {
    return outlines && outlines->frames.texture->info.version == 1;
}

static bool is_power_of_two(int size) { return (size & (size - 1)) == 0; }

/* How many texels from its centre a texel can be felt. The two mipmaps that are mixed have texels
   of up to two pixels, and a renderer may first have stretched the texture to a power of two. */
static float filter_reach(const lofx_texture_info *info, float minified) {
    const float stretched = is_power_of_two(info->width) && is_power_of_two(info->height) ? 0 : 1;
    return stretched + (info->mipmaps && minified > 1 ? 2.5f * minified : 1);
}

lofx_octagon lofx_outline(const lofx_outlines *outlines, int frame, float least, float minified) {
    int level = 0;
    while (level + 1 < LOFX_OUTLINE_LEVELS && (float)levels[level + 1] - 1 < least) {
        level++;
    }
    const float reach = 2 * f_min(filter_reach(&outlines->frames.texture->info, minified), 1e4f);
    return octagon_intersection(octagon_grown(outlines->shapes[frame][level],
                                              reach / outlines->texels.x,
                                              reach / outlines->texels.y),
                                octagon_box(-1, -1, 1, 1));
}
