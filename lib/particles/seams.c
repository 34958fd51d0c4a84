#include "particles/seams.h"

#include "draw/texture.h"

/* One of a texture's two directions, in texels. */
typedef struct cuts {
    float start, step;
    int count; /* of frames */
    int size;
    size_t stride; /* in bytes */
} cuts;

static float cut_at(const cuts *c, int index) { return c->start + (float)index * c->step; }

/* Whether anything shows in one line of texels, from one end of the region to the other. Those of
   the game's own texture are unknown. */
static bool shows(const uint8_t *pixels, const cuts *across, int line, const cuts *along) {
    enum { FAINT = 2 };
    if (line < 0 || line >= across->size) { /* the texture's own border is clamped */
        return false;
    }
    const int last = i_min((int)(cut_at(along, along->count) + 0.5f), along->size - 1);
    int strongest = pixels ? 0 : 255;
    for (int i = i_max((int)(along->start - 0.5f), 0); pixels && i <= last; i++) {
        const uint8_t *t = pixels + (size_t)line * across->stride + (size_t)i * along->stride;
        strongest = i_max(strongest, i_max(i_max(t[0], t[1]), i_max(t[2], t[3])));
    }
    return strongest > FAINT;
}

/* Filtering mixes the two lines of texels whose centres are either side of a cut. At the region's
   own edges only the outer one is foreign. */
static bool has_seam(const uint8_t *pixels, const cuts *across, const cuts *along) {
    bool found = false;
    for (int i = 0; !found && i <= across->count; i++) {
        const int after = (int)(cut_at(across, i) + 0.5f);
        found = (i < across->count && shows(pixels, across, after - 1, along)) ||
                (i > 0 && shows(pixels, across, after, along));
    }
    return found;
}

static bool is_whole(float x) { return fabsf(x - floorf(x + 0.5f)) < 1e-3f; }

static bool is_power_of_two(int size) { return (size & (size - 1)) == 0; }

/* Whether every mipmap has its cuts between texels, down to one texel a frame. */
static bool is_aligned(const cuts *c) {
    return is_power_of_two(c->size) && is_whole(c->step) && c->step >= 0.5f &&
           is_power_of_two((int)(c->step + 0.5f)) && is_whole(c->start / c->step);
}

/* Filtering reaches half a texel, and the coarser of two mipmaps has texels of up to two pixels. A
   texel that lies across a cut adds its own width, as does stretching to a power of two. */
lofx_seams lofx_find_seams(const lofx_frames *frames) {
    const lofx_texture_info *info = &frames->texture->info;
    const lofx_rect region = frames->region;
    const float width = (float)info->width;
    const float height = (float)info->height;
    const cuts x = {region.x * width, region.width * width / (float)frames->columns,
                    frames->columns, info->width, 4};
    const cuts y = {region.y * height, region.height * height / (float)frames->rows, frames->rows,
                    info->height, 4 * (size_t)info->width};
    if (!(f_min(x.step, y.step) > 1e-3f) ||
        !(has_seam(info->pixels, &x, &y) || has_seam(info->pixels, &y, &x))) {
        return (lofx_seams){0};
    }
    const bool cuts_between = is_power_of_two(x.size) && is_power_of_two(y.size) &&
                              is_whole(x.start) && is_whole(x.step) && is_whole(y.start) &&
                              is_whole(y.step);
    const float per_pixel = is_aligned(&x) && is_aligned(&y) ? 1 : 3;
    return (lofx_seams){
        cuts_between ? 0.5f : 1.5f, info->mipmaps ? per_pixel : 0, {x.step, y.step}};
}
