#include "commands/command.h"
#include "studio.h"

#include <stdio.h>

static void print_feature(const char *name, bool present) {
    printf("%s: %s\n", name, present ? "yes" : "no");
}

static void print_simd(const lofx_context *ctx) {
    printf("simd: %s\nsimd available:", lofx_simd_name(lofx_context_get_simd(ctx)));
    for (lofx_simd simd = LOFX_SIMD_SCALAR; lofx_simd_name(simd); simd++) {
        if (lofx_simd_is_available(simd)) {
            printf(" %s", lofx_simd_name(simd));
        }
    }
    putchar('\n');
}

static void print_gl(const lofx_gl_info *info) {
    printf("renderer: %s\nGL version: %s\n", info->renderer, info->version);
    printf("profile: %s\n", lofx_gl_profile_name(info->profile));
    printf("path: %s\n", lofx_path_name(info->path));
    print_feature("shaders", info->caps.shaders);
    print_feature("instancing", info->instancing);
    print_feature("vertex buffers", info->vertex_buffers);
    print_feature("framebuffers", info->framebuffers);
    print_feature("NPOT textures", info->caps.npot);
    print_feature("premultiplied blending", info->caps.premultiplied);
    print_feature("depth", info->caps.depth);
    print_feature("colour mask", info->caps.color_mask);
    printf("largest texture: %d\n", info->caps.max_texture_size);
}

static bool run(lofx_context *ctx, const options *given) {
    puts("lofx: " LOFX_VERSION);
    print_simd(ctx);
    const headless_desc screen = {.profile = given->profile, .width = 16, .height = 16};
    studio room;
    const bool opened = studio_open(&room, ctx, &screen, given->path);
    if (opened) {
        print_gl(lofx_gl_get_info(room.drawer.gl));
    }
    studio_close(&room);
    return opened;
}

const command info_command = {
    .name = "info",
    .usage = "",
    .summary = "Prints the GL capabilities, the drawing path and the SIMD instruction set",
    .details = "It shows what \"lofx render\" would use with the same options.\n\n"
               "Examples:\n"
               "  lofx info\n"
               "  lofx info --gl gles2 --path fallback\n",
    .accepted = OPTION_PATH | OPTION_GL | OPTION_SIMD,
    .run = run,
};
