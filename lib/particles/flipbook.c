#include "particles/flipbook.h"

#include "core/random.h"
#include "core/vector.h"
#include "draw/texture.h"

#include <string.h>

/* The finest steps are worth a texture of the first side, and fewer steps one of the second. */
enum { MOST_STEPS = 8, MODEST_SIDE = 1024, LARGEST_SIDE = 2048 };

static lofx_reel plain_reel(const lofx_emitter_desc *desc) {
    const lofx_flipbook *book = &desc->flipbook;
    const int rest = book->columns * book->rows - book->first_frame;
    return (lofx_reel){desc->region,
                       book->columns,
                       book->rows,
                       book->first_frame,
                       book->frame_count > 0 ? book->frame_count : rest,
                       book->fps,
                       1};
}

static bool blends(const lofx_emitter_desc *desc) {
    return desc->flipbook.blend_frames && desc->flipbook.mode != LOFX_FLIPBOOK_RANDOM &&
           desc->texture && desc->facing < LOFX_FACING_RIBBON && plain_reel(desc).count > 1;
}

/* One of the description's frames, in whole texels. */
static lofx_area frame_area(const lofx_emitter_desc *desc, int frame) {
    const lofx_texture_info *info = &desc->texture->info;
    const int columns = desc->flipbook.columns;
    const int row = frame / columns;
    const float width = desc->region.width * (float)info->width / (float)columns;
    const float height = desc->region.height * (float)info->height / (float)desc->flipbook.rows;
    const float x = desc->region.x * (float)info->width + (float)(frame % columns) * width;
    const float y = desc->region.y * (float)info->height + (float)row * height;
    lofx_area area = {0, 0, (int)f_clamp(width + 0.5f, 1, (float)info->width),
                      (int)f_clamp(height + 0.5f, 1, (float)info->height)};
    area.x = i_min((int)(x + 0.5f), info->width - area.width);
    area.y = i_min((int)(y + 0.5f), info->height - area.height);
    return area;
}

/* Lays the frames out in a grid that is about square. False if a side is longer than `limit`. */
static bool lay_out(const lofx_emitter_desc *desc, int steps, int limit, lofx_reel *reel) {
    const lofx_area cell = frame_area(desc, 0);
    const lofx_reel plain = plain_reel(desc);
    const bool loops = desc->flipbook.mode == LOFX_FLIPBOOK_LOOP;
    const int count = loops ? plain.count * steps : (plain.count - 1) * steps + 1;
    *reel = (lofx_reel){{0, 0, 1, 1}, 1, 1, 0, count, plain.fps * (float)steps, steps};
    while (reel->columns * reel->rows < count) {
        const bool is_narrow = reel->columns * cell.width <= reel->rows * cell.height;
        *(is_narrow ? &reel->columns : &reel->rows) *= 2;
    }
    return reel->columns * cell.width <= limit && reel->rows * cell.height <= limit;
}

lofx_reel lofx_reel_of(const lofx_emitter_desc *desc) {
    lofx_reel reel;
    for (int steps = MOST_STEPS; steps > 1 && blends(desc); steps /= 2) {
        if (lay_out(desc, steps, steps == MOST_STEPS ? MODEST_SIDE : LARGEST_SIDE, &reel)) {
            return reel;
        }
    }
    return plain_reel(desc);
}

const char *lofx_flipbook_fault(const lofx_emitter_desc *desc) {
    const lofx_flipbook *book = &desc->flipbook;
    if (book->first_frame >= book->columns * book->rows) {
        return "flipbook.first_frame: there is no such frame; they are counted from 0";
    }
    if (book->first_frame + book->frame_count > book->columns * book->rows) {
        return "flipbook.frame_count: the run goes past the last frame";
    }
    if (blends(desc) && !desc->texture->info.pixels) {
        return "flipbook.blend_frames: it needs a texture that was made from pixels, not a handle";
    }
    if (blends(desc) && lofx_reel_of(desc).steps == 1) {
        return "flipbook.blend_frames: twice as many frames would not fit in 2048 by 2048 texels; "
               "use smaller frames, or fewer";
    }
    return NULL;
}

bool lofx_reels_blend_alike(const lofx_emitter_desc *a, const lofx_emitter_desc *b) {
    return blends(a) == blends(b) &&
           (!blends(a) || (a->flipbook.mode == b->flipbook.mode &&
                           a->flipbook.first_frame == b->flipbook.first_frame &&
                           a->flipbook.frame_count == b->flipbook.frame_count));
}

/* ---- The texture of cross-fades ---- */

static size_t offset_of(const lofx_texture *texture, int x, int y) {
    return 4 * ((size_t)y * (size_t)texture->info.width + (size_t)x);
}

/* Texels are premultiplied, so a plain mix keeps both opacity and colour right. */
static void cross_fade(const lofx_emitter_desc *desc, const lofx_reel *reel, int cell,
                       lofx_texture *made) {
    const lofx_texture *source = desc->texture;
    const lofx_reel plain = plain_reel(desc);
    const int frame = cell / reel->steps;
    const int weight = cell % reel->steps * 256 / reel->steps;
    const lofx_area a = frame_area(desc, plain.first + frame);
    const lofx_area b = frame_area(desc, plain.first + (frame + 1) % plain.count);
    for (int y = 0; y < a.height; y++) {
        const uint8_t *from = source->pixels + offset_of(source, a.x, a.y + y);
        const uint8_t *to = source->pixels + offset_of(source, b.x, b.y + y);
        uint8_t *out = made->pixels + offset_of(made, cell % reel->columns * a.width,
                                                cell / reel->columns * a.height + y);
        for (int i = 0; i < 4 * a.width; i++) {
            out[i] = (uint8_t)((from[i] * (256 - weight) + to[i] * weight + 128) >> 8);
        }
    }
}

static uint64_t key_of(const lofx_emitter_desc *desc) {
    const lofx_flipbook *book = &desc->flipbook;
    uint32_t words[10] = {desc->texture->info.version, (uint32_t)book->columns,
                          (uint32_t)book->rows,        (uint32_t)book->mode,
                          (uint32_t)book->first_frame, (uint32_t)book->frame_count};
    memcpy(words + 6, &desc->region, sizeof desc->region);
    uint32_t hash = 0;
    for (int i = 0; i < LOFX_COUNT(words); i++) {
        hash = hash_pair(hash, words[i]);
    }
    return (uint64_t)desc->texture->info.id << 32 | hash;
}

lofx_texture *lofx_reel_take_texture(const lofx_emitter_desc *desc) {
    if (!blends(desc)) {
        lofx_resource_retain(desc->texture);
        return desc->texture;
    }
    lofx_context *ctx = desc->texture->resource.ctx;
    lofx_texture *made = lofx_resource_find(ctx, LOFX_FLIPBOOK_KEY, key_of(desc));
    if (made) {
        return made;
    }
    const lofx_reel reel = lofx_reel_of(desc);
    const lofx_area cell = frame_area(desc, 0);
    made = lofx_texture_create_blank(ctx, reel.columns * cell.width, reel.rows * cell.height);
    if (made) {
        made->resource.key_kind = LOFX_FLIPBOOK_KEY;
        made->resource.key = key_of(desc);
        made->info.mipmaps = desc->texture->info.mipmaps;
        for (int i = 0; i < reel.count; i++) {
            cross_fade(desc, &reel, i, made);
        }
    }
    return made;
}
