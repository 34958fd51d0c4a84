/* The fallback works out the pool's texture coordinates on the CPU. */
#include "snow_shadows/draw.h"

#include "draw/clip.h"

/* The point that the wind carries to `p`. baked.vert does the same. */
static disc_point upwind(disc_point p, disc_point wind_offset) {
    const float inside = f_max(1 - p.x * p.x - p.y * p.y, 0);
    const float b = 1 - 2 * (p.x * wind_offset.x + p.y * wind_offset.y);
    const float offset_square = wind_offset.x * wind_offset.x + wind_offset.y * wind_offset.y;
    const float carried = 2 * inside / (b + sqrtf(b * b + 4 * offset_square * inside));
    return (disc_point){p.x - wind_offset.x * carried, p.y - wind_offset.y * carried};
}

static void draw_frame(const visible_lamp *lamp, const lofx_uv *uvs, const lofx_texture *frame,
                       float weight) {
    if (weight == 0) {
        return;
    }
    const lofx_triangles *pool = &lamp->ground.as.triangles;
    lofx_vertex *vertices =
        lofx_draw_list_reserve(lamp->list, (size_t)pool->vertex_count * sizeof *vertices);
    if (!vertices) {
        return;
    }
    for (int i = 0; i < pool->vertex_count; i++) {
        vertices[i] = (lofx_vertex){
            pool->vertices[i].position,
            shade_color(v3_scale(pool_contribution(lamp->pool, i), weight * lamp->visibility))};
    }
    lofx_command command = lamp->ground;
    command.state.texture = frame;
    command.as.triangles.vertices = vertices;
    command.as.triangles.uvs = uvs;
    lofx_draw_list_add(lamp->list, &command);
}

/* With one texture unit, the two frames take a pass each. */
void lofx_snow_draw_baked_fallback(const visible_lamp *lamp, frame_pair frames) {
    const lofx_triangles *pool = &lamp->ground.as.triangles;
    lofx_uv *uvs = lofx_draw_list_reserve(lamp->list, (size_t)pool->vertex_count * sizeof *uvs);
    if (!uvs) {
        return;
    }
    for (int i = 0; i < pool->vertex_count; i++) {
        const lofx_uv still = pool->uvs[i];
        uvs[i] = frame_uv(
            upwind((disc_point){2 * still.u - 1, 2 * still.v - 1}, lamp->moment.wind_offset));
    }
    draw_frame(lamp, uvs, frames.first, 1 - frames.blend);
    draw_frame(lamp, uvs, frames.second, frames.blend);
}

/* The buffer's coordinates must run evenly over the screen, and a renderer would correct them for
   perspective. So the pool is projected here, and therefore clipped here too. */

typedef struct projection {
    lofx_uv_map map;
    clip_point *nodes;
    uint8_t *codes;
    lofx_vertex *vertices; /* NULL while they are only counted */
    lofx_uv *uvs;
    uint16_t *indices;
    int vertex_count, index_count;
} projection;

static void add_vertex(projection *out, clip_point p) {
    if (out->vertices) {
        const lofx_vec3 at = {f_clamp(p.x / p.w, -1, 1), f_clamp(p.y / p.w, -1, 1),
                              f_clamp(p.z / p.w, -1, 2)};
        out->vertices[out->vertex_count] = (lofx_vertex){at, {255, 255, 255, 255}};
        out->uvs[out->vertex_count] =
            (lofx_uv){f_clamp(out->map.origin.u + out->map.scale.u * at.x, 0, 1),
                      f_clamp(out->map.origin.v + out->map.scale.v * at.y, 0, 1)};
    }
    out->vertex_count++;
}

static void add_triangle(projection *out, int a, int b, int c) {
    if (out->vertices) {
        const uint16_t corners[3] = {(uint16_t)a, (uint16_t)b, (uint16_t)c};
        memcpy(out->indices + out->index_count, corners, sizeof corners);
    }
    out->index_count += 3;
}

static void add_clipped(projection *out, const uint16_t at[3]) {
    clip_polygon shape = {{out->nodes[at[0]], out->nodes[at[1]], out->nodes[at[2]]}, 3};
    lofx_clip_polygon(&shape, CLIP_ALL_BUT_FAR);
    const int first = out->vertex_count;
    for (int i = 0; i < shape.count; i++) {
        add_vertex(out, shape.corners[i]);
        if (i >= 2) {
            add_triangle(out, first, first + i - 1, first + i);
        }
    }
}

static void project(projection *out, const lofx_triangles *pool) {
    out->vertex_count = out->index_count = 0;
    for (int i = 0; i < pool->vertex_count; i++) {
        add_vertex(out, out->nodes[i]);
    }
    const uint8_t *codes = out->codes;
    for (const uint16_t *at = pool->indices; at < pool->indices + pool->index_count; at += 3) {
        if (!(codes[at[0]] | codes[at[1]] | codes[at[2]])) {
            add_triangle(out, at[0], at[1], at[2]);
        } else if (!(codes[at[0]] & codes[at[1]] & codes[at[2]])) {
            add_clipped(out, at);
        }
    }
}

void lofx_snow_draw_buffer_fallback(const visible_lamp *lamp, lofx_uv_map map) {
    const lofx_triangles *pool = &lamp->ground.as.triangles;
    clip_point nodes[POOL_NODES];
    uint8_t codes[POOL_NODES];
    projection out = {.map = map, .nodes = nodes, .codes = codes};
    if (pool->vertex_count > POOL_NODES) {
        out.nodes = lofx_draw_list_reserve(lamp->list, (size_t)pool->vertex_count * sizeof *nodes);
        out.codes = lofx_draw_list_reserve(lamp->list, (size_t)pool->vertex_count);
    }
    if (!out.nodes || !out.codes) {
        return;
    }
    lofx_command command = lamp->ground;
    float transform[16];
    lofx_clip_split(&command.state, transform);
    for (int i = 0; i < pool->vertex_count; i++) {
        out.nodes[i] = to_clip(transform, pool->vertices[i].position);
        out.codes[i] = (uint8_t)clip_code(out.nodes[i], CLIP_ALL_BUT_FAR);
    }
    project(&out, pool);
    out.vertices =
        lofx_draw_list_reserve(lamp->list, (size_t)out.vertex_count * sizeof(lofx_vertex));
    out.uvs = lofx_draw_list_reserve(lamp->list, (size_t)out.vertex_count * sizeof(lofx_uv));
    out.indices = lofx_draw_list_reserve(lamp->list, (size_t)out.index_count * sizeof(uint16_t));
    if (!out.vertices || !out.uvs || !out.indices || out.index_count == 0) {
        return;
    }
    project(&out, pool);
    command.state.texture = lamp->shadows->buffer;
    command.as.triangles = (lofx_triangles){.vertices = out.vertices,
                                            .uvs = out.uvs,
                                            .indices = out.indices,
                                            .vertex_count = out.vertex_count,
                                            .index_count = out.index_count};
    lofx_draw_list_add(lamp->list, &command);
}
