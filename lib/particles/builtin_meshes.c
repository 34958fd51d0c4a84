/* Each built-in mesh is an outline that is swept round the y axis, as on a lathe. */
#include "particles/builtin_meshes.h"

#include "core/random.h"
#include "core/sine.h"

/* A point of an outline, which runs from the top down, with its normal and texture coordinate. Two
   at one place make a sharp edge. */
typedef struct station {
    float radius, y, normal_out, normal_up, v;
} station;

enum { MOST_STATIONS = 9, MOST_VERTICES = 160, MOST_INDICES = 6 * 128 };

typedef struct lathe {
    int sides, count;
    bool is_faceted; /* it has no normals */
    bool is_stamped; /* its texture is seen from above, and does not wrap round it */
    float roughness; /* how far its corners stray at random */
    station outline[MOST_STATIONS];
} lathe;

static const lathe lathes[] = {
    [LOFX_MESH_SHARD] = {4,
                         3,
                         true,
                         false,
                         0.3f,
                         {{0, 0.5f, 0, 0, 0}, {0.36f, -0.1f, 0, 0, 0.6f}, {0, -0.5f, 0, 0, 1}}},
    [LOFX_MESH_ROCK] = {6,
                        4,
                        true,
                        false,
                        0.16f,
                        {{0, 0.42f, 0, 0, 0},
                         {0.42f, 0.22f, 0, 0, 0.3f},
                         {0.44f, -0.24f, 0, 0, 0.7f},
                         {0, -0.4f, 0, 0, 1}}},
    [LOFX_MESH_RING] = {48, 2, true, false, 0, {{0.25f, 0, 0, 0, 1}, {0.5f, 0, 0, 0, 0}}},
    [LOFX_MESH_TUBE] = {32, 2, false, false, 0, {{0.5f, 0.5f, 1, 0, 0}, {0.5f, -0.5f, 1, 0, 1}}},
    [LOFX_MESH_CONE] = {16,
                        4,
                        false,
                        false,
                        0,
                        {{0, 0.5f, 2, 1, 0},
                         {0.5f, -0.5f, 2, 1, 1},
                         {0.5f, -0.5f, 0, -1, 1},
                         {0, -0.5f, 0, -1, 1}}},
    [LOFX_MESH_SPHERE] = {16, 9, false, false, 0, {{0, 0, 0, 0, 0}}}, /* see station_at() */
    [LOFX_MESH_CYLINDER] = {12,
                            6,
                            false,
                            true,
                            0,
                            {{0, 0.5f, 0, 1, 0},
                             {0.5f, 0.5f, 0, 1, 0},
                             {0.5f, 0.5f, 1, 0, 0},
                             {0.5f, -0.5f, 1, 0, 0},
                             {0.5f, -0.5f, 0, -1, 0},
                             {0, -0.5f, 0, -1, 0}}},
};

typedef struct builder {
    lofx_vec3 positions[MOST_VERTICES], normals[MOST_VERTICES];
    lofx_uv uvs[MOST_VERTICES];
    uint16_t indices[MOST_INDICES];
    int vertex_count, index_count;
} builder;

static void add_vertex(builder *b, lofx_vec3 position, lofx_vec3 normal, lofx_uv uv) {
    b->positions[b->vertex_count] = position;
    b->normals[b->vertex_count] = normal;
    b->uvs[b->vertex_count++] = uv;
}

static void add_triangle(builder *b, int first, int second, int third) {
    b->indices[b->index_count++] = (uint16_t)first;
    b->indices[b->index_count++] = (uint16_t)second;
    b->indices[b->index_count++] = (uint16_t)third;
}

static station station_at(lofx_mesh_type type, int row) {
    const lathe *shape = &lathes[type];
    if (type != LOFX_MESH_SPHERE) {
        return shape->outline[row];
    }
    const float v = (float)row / (float)(shape->count - 1);
    const float out = f_sin_turns(v / 2);
    const float up = f_cos_turns(v / 2);
    return (station){out / 2, up / 2, out, up, v};
}

/* The last repeats the first, with the other edge of the texture. */
static void add_circle(builder *b, const lathe *shape, station at, int row) {
    for (int side = 0; side <= shape->sides; side++) {
        const float turns = (float)(side % shape->sides) / (float)shape->sides;
        const lofx_vec3 out = {-f_sin_turns(turns), 0, -f_cos_turns(turns)};
        const uint32_t seed = (uint32_t)(row * 16 + (at.radius > 0 ? side % shape->sides : 0));
        const lofx_vec3 stray = {random_unit(seed, 0) - 0.5f, random_unit(seed, 1) - 0.5f,
                                 random_unit(seed, 2) - 0.5f};
        const lofx_vec3 place = v3_add_scaled(v3(0, at.y, 0), out, at.radius);
        const lofx_uv wrapped = {(float)side / (float)shape->sides, at.v};
        /* The rim stays inside a round picture that fills the texture. */
        const lofx_uv stamped = {0.5f + 0.92f * place.x, 0.5f + 0.92f * place.z};
        add_vertex(b, v3_add_scaled(place, stray, shape->roughness),
                   v3_add_scaled(v3(0, at.normal_up, 0), out, at.normal_out),
                   shape->is_stamped ? stamped : wrapped);
    }
}

/* A flat cap is a fan round one vertex, so that its triangles pair up into quads. The triangles
   that have no area are left out when the model is created. */
static void add_band(builder *b, int sides, int row, station upper, station lower) {
    const int above = (row - 1) * (sides + 1);
    const int below = above + sides + 1;
    for (int i = 0; i < sides; i++) {
        if (upper.y == lower.y && upper.radius == 0) {
            add_triangle(b, above, below + i, below + i + 1);
        } else if (upper.y == lower.y && lower.radius == 0) {
            add_triangle(b, below, above + i + 1, above + i);
        } else {
            add_triangle(b, above + i, below + i, below + i + 1);
            add_triangle(b, above + i, below + i + 1, above + i + 1);
        }
    }
}

static void build_lathe(builder *b, lofx_mesh_type type) {
    const lathe *shape = &lathes[type];
    for (int row = 0; row < shape->count; row++) {
        add_circle(b, shape, station_at(type, row), row);
        if (row > 0) {
            add_band(b, shape->sides, row, station_at(type, row - 1), station_at(type, row));
        }
    }
}

/* Each side shows the whole texture. */
static void build_box(builder *b) {
    static const lofx_vec3 normals[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                        {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    static const lofx_uv corners[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    for (const lofx_vec3 *normal = normals; normal < normals + LOFX_COUNT(normals); normal++) {
        const lofx_vec3 up = normal->y == 0 ? v3(0, 1, 0) : v3(0, 0, -normal->y);
        const lofx_vec3 right = v3_cross(up, *normal);
        const int first = b->vertex_count;
        for (const lofx_uv *uv = corners; uv < corners + LOFX_COUNT(corners); uv++) {
            const lofx_vec3 across = v3_add_scaled(v3_scale(right, uv->u - 0.5f), up, 0.5f - uv->v);
            add_vertex(b, v3_add_scaled(across, *normal, 0.5f), *normal, *uv);
        }
        add_triangle(b, first, first + 1, first + 2);
        add_triangle(b, first, first + 2, first + 3);
    }
}

static lofx_model *build(lofx_context *ctx, lofx_mesh_type type) {
    builder b;
    b.vertex_count = b.index_count = 0;
    if (type == LOFX_MESH_BOX) {
        build_box(&b);
    } else {
        build_lathe(&b, type);
    }
    const bool is_faceted = type == LOFX_MESH_BOX || lathes[type].is_faceted;
    const lofx_geometry geometry = {.positions = {b.positions, 0},
                                    .normals = {is_faceted ? NULL : b.normals, 0},
                                    .uvs = {b.uvs, 0},
                                    .vertex_count = b.vertex_count,
                                    .indices = b.indices,
                                    .index_count = b.index_count};
    return lofx_model_create(ctx, &geometry);
}

bool lofx_take_model(lofx_context *ctx, lofx_model **taken, lofx_model *model,
                     lofx_mesh_type type) {
    if (model || type == LOFX_MESH_NONE) {
        lofx_resource_retain(model);
        *taken = model;
        return true;
    }
    *taken = lofx_model_find(ctx, type);
    if (!*taken && (*taken = build(ctx, type)) != NULL) {
        lofx_model_set_key(*taken, type);
    }
    return *taken != NULL;
}
