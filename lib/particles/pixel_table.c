#include "particles/pixel_table.h"

#include "core/vector.h"
#include "draw/texture.h"

#include <string.h>

static int edge_at(float fraction, int size) {
    return i_min((int)(fraction * (float)size + 0.5f), size);
}

static lofx_area area_of(const lofx_shape *shape) {
    const lofx_texture_info *info = &shape->image->info;
    const lofx_rect r = shape->image_region;
    const int x = edge_at(r.x, info->width);
    const int y = edge_at(r.y, info->height);
    return (lofx_area){x, y, edge_at(r.x + r.width, info->width) - x,
                       edge_at(r.y + r.height, info->height) - y};
}

static int least_alpha_of(const lofx_shape *shape) {
    return i_max((int)ceilf(shape->alpha_threshold * 255), 1);
}

static lofx_rgba8 straight_color(const uint8_t *texel) {
    uint8_t c[3];
    for (int i = 0; i < 3; i++) {
        c[i] = (uint8_t)i_min((texel[i] * 255 + texel[3] / 2) / texel[3], 255);
    }
    return (lofx_rgba8){c[0], c[1], c[2], texel[3]};
}

/* The first opaque pixel of a square of the area, or NULL. */
static const uint8_t *find_opaque(const lofx_texture_info *info, lofx_area square, int least) {
    for (int y = square.y; info->pixels && y < square.y + square.height; y++) {
        for (int x = square.x; x < square.x + square.width; x++) {
            const uint8_t *texel = info->pixels + ((size_t)y * (size_t)info->width + (size_t)x) * 4;
            if (texel[3] >= least) {
                return texel;
            }
        }
    }
    return NULL;
}

/* Counts the squares that have an opaque pixel, until there are too many. Lists them in `pixels`,
   unless that is NULL. */
static int list_squares(const lofx_shape *shape, int stride, lofx_pixel *pixels) {
    const lofx_area area = area_of(shape);
    const int least = least_alpha_of(shape);
    int count = 0;
    for (int y = 0; y < area.height && count <= LOFX_MAX_SHAPE_PIXELS; y += stride) {
        for (int x = 0; x < area.width; x += stride) {
            const lofx_area square = {area.x + x, area.y + y, i_min(stride, area.width - x),
                                      i_min(stride, area.height - y)};
            const uint8_t *texel = find_opaque(&shape->image->info, square, least);
            if (texel && pixels) {
                pixels[count] = (lofx_pixel){(uint16_t)x, (uint16_t)y, straight_color(texel)};
            }
            count += texel != NULL;
        }
    }
    return count;
}

static bool needs_table(const lofx_shape *shape) {
    return shape->type == LOFX_SHAPE_IMAGE && shape->image;
}

const char *lofx_pixel_table_fault(const lofx_shape *shape) {
    const lofx_rect r = shape->image_region;
    if (!needs_table(shape)) {
        return NULL;
    }
    if (!shape->image->info.pixels) {
        return "shape.image: it needs a texture made from pixels, and not from a handle";
    }
    if (f_max(r.x + r.width, r.y + r.height) > 1.0001f) {
        return "shape.image_region: it reaches outside the image";
    }
    return find_opaque(&shape->image->info, area_of(shape), least_alpha_of(shape))
               ? NULL
               : "shape.image: no pixel of its region is as opaque as alpha_threshold";
}

static bool fits(const lofx_pixel_table *table, const lofx_shape *shape) {
    const lofx_area area = area_of(shape);
    return table->image_id == shape->image->info.id &&
           table->image_version == shape->image->info.version &&
           memcmp(&table->area, &area, sizeof area) == 0 &&
           table->least_alpha == least_alpha_of(shape);
}

static lofx_pixel_table *create(lofx_context *ctx, const lofx_shape *shape) {
    int stride = 1;
    int count = list_squares(shape, stride, NULL);
    while (count > LOFX_MAX_SHAPE_PIXELS) {
        stride *= 2;
        count = list_squares(shape, stride, NULL);
    }
    lofx_pixel_table *table =
        lofx_resource_create(ctx, sizeof *table + (size_t)count * sizeof(lofx_pixel));
    if (table) {
        table->image_id = shape->image->info.id;
        table->image_version = shape->image->info.version;
        table->area = area_of(shape);
        table->least_alpha = least_alpha_of(shape);
        table->stride = stride;
        table->count = list_squares(shape, stride, table->pixels);
    }
    return table;
}

bool lofx_pixel_table_take(lofx_context *ctx, lofx_pixel_table **table, const lofx_shape *shape,
                           lofx_pixel_table *old) {
    if (!needs_table(shape)) {
        *table = NULL;
        return true;
    }
    if (old && fits(old, shape)) {
        lofx_resource_retain(old);
        *table = old;
    } else {
        *table = create(ctx, shape);
    }
    return *table != NULL;
}

lofx_vec3 lofx_image_shape_size(const lofx_shape *shape) {
    const lofx_area area = shape->image ? area_of(shape) : (lofx_area){0, 0, 1, 1};
    const float in_proportion = fabsf(shape->size.x) * (float)area.height / (float)area.width;
    return v3(shape->size.x, shape->size.y != 0 ? shape->size.y : in_proportion, 0);
}
