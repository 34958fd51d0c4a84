/* A town from above on a sunny day, which tilt-shift turns into a toy. */
#include "demos/demo.h"
#include "demos/light.h"
#include "demos/miniature_town.h"
#include "maths.h"

enum { CAR_COLORS = 4, BOAT = CAR_COLORS, TRAIN, VEHICLES, CARS_A_LANE = 5 };

typedef struct miniature {
    town place;
    mesh vehicles[VEHICLES];
} miniature;

static const lighting noon = {.sky = {0.62f, 0.66f, 0.76f, 1},
                              .ground = {0.8f, 0.72f, 0.66f, 1},
                              .toward_sun = {-0.5f, 0.8f, 0.6f},
                              .sun = {0.56f, 0.5f, 0.36f, 1}};

static bool light(mesh *model) {
    mesh_light(model, &noon);
    return !model->failed;
}

static bool create(demo *self) {
    static const uint32_t colors[CAR_COLORS] = {0xe83830, 0xffcc20, 0x2878e0, 0xf8f8f8};
    miniature *state = self->state;
    town *place = &state->place;
    town_build(place);
    for (int i = 0; i < CAR_COLORS; i++) {
        town_add_car(&state->vehicles[i], (lofx_vec3){0}, 0, colors[i]);
    }
    town_add_boat(&state->vehicles[BOAT]);
    town_add_train(&state->vehicles[TRAIN]);
    mesh_light(&place->shaded_ground, &(lighting){.sky = {0.54f, 0.6f, 0.74f, 1}});
    bool built = !place->shaded_ground.failed && light(&place->ground) && light(&place->houses) &&
                 light(&place->trees) && light(&place->windows);
    for (int i = 0; i < VEHICLES; i++) {
        built = built && light(&state->vehicles[i]);
    }
    return built;
}

static void destroy(demo *self) {
    miniature *state = self->state;
    mesh_destroy(&state->place.ground);
    mesh_destroy(&state->place.shaded_ground);
    mesh_destroy(&state->place.houses);
    mesh_destroy(&state->place.trees);
    mesh_destroy(&state->place.windows);
    for (int i = 0; i < VEHICLES; i++) {
        mesh_destroy(&state->vehicles[i]);
    }
}

/* The town is drawn twice: flattened into its shadow, and then as it is. */
typedef struct painter {
    lofx_command brush;
    mat4s transform;
    lofx_draw_list *list;
} painter;

static void put(const painter *with, const mesh *model, float x, float z) {
    lofx_command command = with->brush;
    command.as.triangles = (lofx_triangles){.vertices = model->vertices,
                                            .indices = model->indices,
                                            .vertex_count = model->vertex_count,
                                            .index_count = model->index_count};
    const mat4s moved = glms_translate(with->transform, xyz(x, 0, z));
    memcpy(command.state.transform, moved.raw, sizeof moved.raw);
    lofx_draw_list_add(with->list, &command);
}

/* What leaves the town at one end comes back at the other. */
static float travelled(double time, double start, double speed) {
    return (float)remainder(start + speed * time, 2 * TOWN_BLOCKS * TOWN_BLOCK);
}

static void put_solids(const painter *with, const miniature *state, double time) {
    put(with, &state->place.houses, 0, 0);
    put(with, &state->place.trees, 0, 0);
    for (int lane = 0; lane < 10; lane++) {
        const int street = lane / 2 - 3;
        const float side = lane % 2 ? 1 : -1;
        for (int i = 0; i < CARS_A_LANE; i++) {
            const double start = 19 * i + 7 * lane + 6 * sin(3 * i + lane);
            put(with, &state->vehicles[(i + lane) % CAR_COLORS], travelled(time, start, 3 * side),
                TOWN_BLOCK * (float)street + 0.65f * side);
        }
    }
    for (int i = 0; i < 6; i++) {
        const float side = i % 2 ? 1 : -1;
        put(with, &state->vehicles[BOAT], travelled(time, 16 * i + 6, 0.9f * side),
            TOWN_CANAL_Z + 0.1f + 0.8f * side);
    }
    put(with, &state->vehicles[TRAIN], travelled(time, -6, 4), TOWN_RAILWAY_Z);
}

/* The flattened town marks the depth buffer as near, which keeps the sunlit ground off it. */
static void mark_shadows(painter mark, const miniature *state, double time) {
    const lofx_vec3 sun = noon.toward_sun;
    mat4s flatten = glms_mat4_identity();
    flatten.col[1] = (vec4s){{-sun.x / sun.y, 0, -sun.z / sun.y, 0}};
    mark.transform = glms_mat4_mul(mark.transform, flatten);
    for (int i = 0; i < 4; i++) {
        mark.transform.raw[i][2] = 0;
    }
    mark.brush.state.masked_channels = LOFX_CHANNEL_RED | LOFX_CHANNEL_GREEN | LOFX_CHANNEL_BLUE;
    put_solids(&mark, state, time);
}

static void draw(const demo *self, const lofx_camera *camera, lofx_draw_list *list) {
    const miniature *state = self->state;
    painter solid = {.brush = mesh_command(&state->place.houses, camera, DEMO_OPAQUE),
                     .list = list};
    solid.transform = from_floats(solid.brush.state.transform);
    painter flat = solid;
    flat.brush.state.depth = LOFX_DEPTH_TEST;
    put(&flat, &state->place.shaded_ground, 0, 0);
    mark_shadows(solid, state, self->time);
    put(&flat, &state->place.ground, 0, 0);
    const lofx_command unmark = {
        .type = LOFX_COMMAND_CLEAR, .stage = DEMO_OPAQUE, .as.clear.depth = true};
    lofx_draw_list_add(list, &unmark);
    put_solids(&solid, state, self->time);
    put(&solid, &state->place.windows, 0, 0);
}

const demo_type miniature_demo = {
    .name = "miniature",
    .summary = "a toy town from above, under tilt-shift",
    .state_size = sizeof(miniature),
    .create = create,
    .destroy = destroy,
    .draw = draw,
};
