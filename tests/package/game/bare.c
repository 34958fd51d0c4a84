/* A game with no files and no GL: it links lofx::lofx and the output of `lofx export-c sparks`. */
#include <lofx/lofx.h>

#include <stdio.h>

lofx_effect *create_sparks_effect(lofx_context *ctx);

/* -1 if the instructions are refused. */
static int count_triangles(lofx_simd simd) {
    lofx_context_desc desc = lofx_context_defaults();
    desc.simd = simd;
    lofx_context *ctx = lofx_context_create(&desc);
    if (!ctx) {
        return -1;
    }
    lofx_world *world = lofx_world_create(ctx, NULL);
    const lofx_draw_list_desc list_desc = lofx_draw_list_defaults((lofx_caps){0});
    lofx_draw_list *list = lofx_draw_list_create(ctx, &list_desc);
    const lofx_camera camera = lofx_camera_perspective(64, 48, &(lofx_look_at){.eye = {0, 1, 3}});

    lofx_play(world, create_sparks_effect(ctx), (lofx_vec3){0, 0, 0});
    lofx_world_update(world, 0.1f);
    lofx_world_draw(world, &camera, list);

    int count = 0;
    int triangles = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(list, &count);
    for (int i = 0; i < count; i++) {
        triangles += commands[i].as.triangles.index_count / 3;
    }
    lofx_context_destroy(ctx);
    return triangles;
}

/* Some builds leave the scalar kernels out, and must then say so. */
int main(void) {
    const int expected = count_triangles(LOFX_SIMD_AUTO);
    bool passed = expected > 10;
    for (lofx_simd simd = LOFX_SIMD_SCALAR; lofx_simd_name(simd); simd++) {
        const int triangles = count_triangles(simd);
        printf("%s: %d triangles\n", lofx_simd_name(simd), triangles);
        passed = passed && triangles == (lofx_simd_is_available(simd) ? expected : -1);
    }
    return passed ? 0 : 1;
}
