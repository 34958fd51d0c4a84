/* lofx's side of the vertex-lighting cases, through the public interface. */
#include "bench/lighting.h"

#include <lofx/lofx.h>
#include <stdlib.h>

typedef struct scene {
    ball mesh;
    lofx_context *ctx;
    lofx_hemisphere *lit;
    lofx_draw_list *list;
    lofx_camera camera;
    float time;
} scene;

static void destroy(void *state) {
    lofx_context_destroy(((scene *)state)->ctx);
    free(state);
}

static void *create(const void *setting) {
    scene *s = calloc(1, sizeof *s);
    if (!s) {
        return NULL;
    }
    lofx_hemisphere_desc desc = lofx_hemisphere_defaults();
    desc.geometry = ball_fill(&s->mesh);
    desc.light = bench_light;
    desc.ripple.amplitude = ((const lighting_setting *)setting)->amplitude;
    const lofx_draw_list_desc list = lofx_draw_list_defaults((lofx_caps){.depth = true});
    s->camera = lofx_camera_perspective(1280, 720, &(lofx_look_at){.eye = {6, 2, 8}});
    s->ctx = bench_context();
    s->lit = s->ctx ? lofx_hemisphere_create(s->ctx, &desc) : NULL;
    s->list = s->lit ? lofx_draw_list_create(s->ctx, &list) : NULL;
    if (!s->list) {
        destroy(s);
        return NULL;
    }
    return s;
}

static double frame(void *state) {
    scene *s = state;
    float model[16];
    s->time += LIGHTING_FRAME_SECONDS;
    lighting_model(s->time, model);
    lofx_hemisphere_set_model(s->lit, model);
    lofx_hemisphere_update(s->lit, LIGHTING_FRAME_SECONDS);
    lofx_draw_list_reset(s->list);
    lofx_hemisphere_draw(s->lit, &s->camera, s->list);
    return BALL_VERTICES;
}

static const contender with_lofx = {create, frame, destroy};

const bench_case lighting_cases[] = {
    {"vertex_lighting", "vertex", &(const lighting_setting){0}, &with_lofx, "plain scalar C",
     BOTH_BUILDS(plain_lighting)},
    {"vertex_lighting_rippled", "vertex", &(const lighting_setting){0.05f}, &with_lofx,
     "plain scalar C", BOTH_BUILDS(plain_lighting)},
    {0},
};
