/* lofx's side of the water case. Drawing for the shader path is what packs the slopes. */
#include "bench/water.h"

#include <lofx/water.h>
#include <stdlib.h>

typedef struct pond {
    lofx_context *ctx;
    lofx_water *water;
    lofx_draw_list *list;
    lofx_camera camera;
    int drops;
} pond;

static double frame(void *state) {
    pond *p = state;
    const lofx_water_stats info = lofx_water_get_stats(p->water);
    p->drops++;
    const lofx_vec3 at = {(float)(p->drops * 37 % 7 - 3), 0, (float)(p->drops * 101 % 5 - 2)};
    lofx_water_drop(p->water, at, 0.1f, 0.05f);
    for (int i = 0; i < WATER_STEPS; i++) {
        lofx_water_update(p->water, info.step);
        lofx_draw_list_reset(p->list);
        lofx_water_draw(p->water, &p->camera, p->list);
    }
    return WATER_STEPS * info.columns * info.rows;
}

static void destroy(void *state) {
    lofx_context_destroy(((pond *)state)->ctx);
    free(state);
}

static void *create(const void *setting) {
    (void)setting;
    pond *p = calloc(1, sizeof *p);
    if (!p) {
        return NULL;
    }
    lofx_water_desc desc = lofx_water_defaults();
    desc.resolution = WATER_POINTS;
    const lofx_draw_list_desc list = lofx_draw_list_defaults(
        (lofx_caps){.shaders = true, .capture = true, .max_texture_size = 2048});
    p->camera = lofx_camera_perspective(1280, 720, &(lofx_look_at){.eye = {0, 4, 8}});
    p->ctx = bench_context();
    p->water = p->ctx ? lofx_water_create(p->ctx, &desc) : NULL;
    p->list = p->water ? lofx_draw_list_create(p->ctx, &list) : NULL;
    if (!p->list) {
        destroy(p);
        return NULL;
    }
    return p;
}

static const contender with_lofx = {create, frame, destroy};

const bench_case water_cases[] = {
    {"water_step_normals_256", "point", NULL, &with_lofx, "scalar loops", {&plain_water_scalar}},
    {"water_step_normals_256_vectorised", "point", NULL, &with_lofx, "vectorised loops",
     BOTH_BUILDS(plain_water)},
    {0},
};
