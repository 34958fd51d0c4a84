/* For a renderer that cannot repeat a texture, triangles are cut along the edges of its tiles, by
   Sutherland and Hodgman's method, and each piece takes coordinates within one tile. */
#include "draw/repeat.h"

#include "core/vector.h"
#include "draw/list.h"

enum { MOST_CORNERS = 3 + 4, MOST_VERTICES = 65536, MOST_TILES = 8192 };

typedef struct corner {
    float uv[2];
    lofx_vec3 position;
    float color[4];
} corner;

typedef struct polygon {
    corner corners[MOST_CORNERS + 2]; /* rounding may add corners that geometry cannot */
    int count;
} polygon;

/* Whole tiles, from `first` to before `end`. */
typedef struct span {
    int first, end;
} span;

/* With no arrays, the pieces are only counted. */
typedef struct pieces {
    lofx_vertex *vertices;
    lofx_uv *uvs;
    uint16_t *indices;
    int vertex_count, index_count;
} pieces;

static span tiles_under(const polygon *shape, int axis) {
    const float farthest = 1e6f;
    float least = farthest;
    float most = -farthest;
    for (int i = 0; i < shape->count; i++) {
        least = f_min(least, shape->corners[i].uv[axis]);
        most = f_max(most, shape->corners[i].uv[axis]);
    }
    const int first = (int)floorf(f_clamp(least, -farthest, farthest));
    return (span){first, i_max((int)ceilf(f_clamp(most, -farthest, farthest)), first + 1)};
}

static int64_t count_tiles(const polygon *shape) {
    const span across = tiles_under(shape, 0);
    const span down = tiles_under(shape, 1);
    return (int64_t)(across.end - across.first) * (down.end - down.first);
}

/* Always from the lower end, so that two triangles cut the edge between them at one point. */
static corner crossing(const corner *a, const corner *b, int axis, float edge) {
    const corner *low = a->uv[axis] < b->uv[axis] ? a : b;
    const corner *high = low == a ? b : a;
    const float t = (edge - low->uv[axis]) / (high->uv[axis] - low->uv[axis]);
    corner point = {.position = v3_mix(low->position, high->position, t)};
    point.uv[axis] = edge;
    point.uv[1 - axis] = f_mix(low->uv[1 - axis], high->uv[1 - axis], t);
    for (int i = 0; i < 4; i++) {
        point.color[i] = f_mix(low->color[i], high->color[i], t);
    }
    return point;
}

/* Keeps what is above `edge` if `side` is 1, and below it if that is -1. */
static polygon cut(const polygon *whole, int axis, int edge, float side) {
    polygon part = {.count = 0};
    for (int i = 0; i < whole->count && part.count + 2 <= LOFX_COUNT(part.corners); i++) {
        const corner *from = &whole->corners[i];
        const corner *to = &whole->corners[(i + 1) % whole->count];
        const float here = side * (from->uv[axis] - (float)edge);
        if (here >= 0) {
            part.corners[part.count++] = *from;
        }
        if (here * (to->uv[axis] - (float)edge) * side < 0) {
            part.corners[part.count++] = crossing(from, to, axis, (float)edge);
        }
    }
    return part;
}

static polygon cut_strip(const polygon *whole, int axis, int tile) {
    const polygon above = cut(whole, axis, tile, 1);
    return cut(&above, axis, tile + 1, -1);
}

static void add_piece(pieces *out, const polygon *piece, int column, int row) {
    const int first = out->vertex_count;
    for (int i = 0; out->vertices && i < piece->count; i++) {
        const corner *at = &piece->corners[i];
        out->vertices[first + i] =
            (lofx_vertex){at->position,
                          {(uint8_t)(at->color[0] + 0.5f), (uint8_t)(at->color[1] + 0.5f),
                           (uint8_t)(at->color[2] + 0.5f), (uint8_t)(at->color[3] + 0.5f)}};
        out->uvs[first + i] = (lofx_uv){f_clamp(at->uv[0] - (float)column, 0, 1),
                                        f_clamp(at->uv[1] - (float)row, 0, 1)};
    }
    for (int i = 0; out->indices && i < 3 * (piece->count - 2); i++) {
        out->indices[out->index_count + i] = (uint16_t)(first + (i % 3 ? i / 3 + i % 3 : 0));
    }
    out->vertex_count += piece->count;
    out->index_count += 3 * (piece->count - 2);
}

static void cut_into_tiles(pieces *out, const polygon *triangle) {
    const span columns = tiles_under(triangle, 0);
    for (int column = columns.first; column < columns.end; column++) {
        const polygon strip = cut_strip(triangle, 0, column);
        const span rows = tiles_under(&strip, 1);
        for (int row = rows.first; strip.count >= 3 && row < rows.end; row++) {
            const polygon piece = cut_strip(&strip, 1, row);
            if (piece.count >= 3) {
                add_piece(out, &piece, column, row);
            }
        }
    }
}

static polygon triangle_at(const lofx_triangles *triangles, int first) {
    polygon shape = {.count = 3};
    for (int i = 0; i < 3; i++) {
        const int index = triangles->indices[first + i];
        const lofx_vertex vertex =
            triangles->vertices ? triangles->vertices[index] : (lofx_vertex){0};
        shape.corners[i] =
            (corner){{triangles->uvs[index].u, triangles->uvs[index].v},
                     vertex.position,
                     {vertex.color.r, vertex.color.g, vertex.color.b, vertex.color.a}};
    }
    return shape;
}

/* Cuts triangles from index `first` until 16-bit indices might not reach the next one's pieces, and
   returns where it stopped. */
static int cut_run(pieces *out, const lofx_triangles *triangles, int first, int *too_large) {
    *too_large = 0;
    for (; first + 3 <= triangles->index_count; first += 3) {
        const polygon triangle = triangle_at(triangles, first);
        const int64_t tiles = count_tiles(&triangle);
        if (tiles > MOST_TILES) {
            ++*too_large;
        } else if (out->vertex_count + tiles * MOST_CORNERS > MOST_VERTICES) {
            break;
        } else {
            cut_into_tiles(out, &triangle);
        }
    }
    return first;
}

static size_t bytes_of(int64_t vertices, int64_t indices) {
    return (size_t)vertices * (sizeof(lofx_vertex) + sizeof(lofx_uv)) +
           (size_t)indices * sizeof(uint16_t);
}

static bool add_run(lofx_draw_list *list, const lofx_command *whole, int first,
                    const pieces *counted) {
    pieces out = {.vertices = lofx_draw_list_reserve(
                      list, bytes_of(counted->vertex_count, counted->index_count))};
    if (!out.vertices) {
        return false;
    }
    out.uvs = (void *)(out.vertices + counted->vertex_count);
    out.indices = (void *)(out.uvs + counted->vertex_count);
    int too_large = 0;
    cut_run(&out, &whole->as.triangles, first, &too_large);
    lofx_command command = *whole;
    command.state.repeat = false;
    command.as.triangles = (lofx_triangles){.vertices = out.vertices,
                                            .uvs = out.uvs,
                                            .indices = out.indices,
                                            .vertex_count = out.vertex_count,
                                            .index_count = out.index_count};
    return lofx_draw_list_add(list, &command);
}

bool lofx_draw_list_add_repeating(lofx_draw_list *list, const lofx_command *command) {
    const lofx_triangles *triangles = &command->as.triangles;
    if (list->desc.caps.repeat) {
        lofx_command repeating = *command;
        repeating.state.repeat = true;
        return lofx_draw_list_add(list, &repeating);
    }
    if (command->type != LOFX_COMMAND_TRIANGLES || !triangles->uvs ||
        command->state.shading.program) {
        lofx_mistake(list->ctx, __func__,
                     "without caps.repeat, it takes only triangles with uvs and no program");
        return false;
    }
    bool is_whole = true;
    for (int first = 0; first + 3 <= triangles->index_count;) {
        pieces counted = {0};
        int too_large = 0;
        const int end = cut_run(&counted, triangles, first, &too_large);
        lofx_draw_list_drop(list, too_large);
        is_whole &= !too_large;
        is_whole &= counted.index_count == 0 || add_run(list, command, first, &counted);
        first = end;
    }
    return is_whole;
}

int64_t lofx_repeat_bytes(const lofx_triangles *triangles) {
    const lofx_triangles outline = {.uvs = triangles->uvs, .indices = triangles->indices};
    int64_t bytes = 0;
    for (int first = 0; first + 3 <= triangles->index_count; first += 3) {
        const polygon triangle = triangle_at(&outline, first);
        const int64_t tiles = count_tiles(&triangle);
        const int64_t corners = tiles == 1 ? 3 : MOST_CORNERS;
        bytes += tiles > MOST_TILES ? 0 : tiles * (int64_t)bytes_of(corners, 3 * (corners - 2));
    }
    return bytes;
}
