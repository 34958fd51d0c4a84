/* A game with a GLAD and an stb_image of its own, which it uses beside lofx's. It makes the
   texture of its sparks itself.

   usage: own_libraries SPARKS.json ATLAS.png */
#include "headless.h"

#include <glad/gl.h>
#include <lofx/io.h>
#include <lofx/lofx.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>
#include <stdio.h>

enum { WIDTH = 160, HEIGHT = 120 };

/* The atlas's shapes, in pure green. */
static lofx_texture *load_green(lofx_context *ctx, const GladGLContext *api, const char *path) {
    lofx_texture_desc desc = lofx_texture_defaults();
    uint8_t *pixels = stbi_load(path, &desc.width, &desc.height, NULL, 4);
    for (int i = 0; pixels && i < desc.width * desc.height * 4; i += 4) {
        pixels[i] = pixels[i + 2] = 0;
        pixels[i + 1] = pixels[i + 3];
    }
    GLuint name = 0;
    api->GenTextures(1, &name);
    api->BindTexture(GL_TEXTURE_2D, name);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    api->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, desc.width, desc.height, 0, GL_RGBA,
                    GL_UNSIGNED_BYTE, pixels);
    stbi_image_free(pixels);
    desc.handle = name;
    return lofx_texture_create(ctx, &desc);
}

static lofx_effect *with_texture(lofx_context *ctx, const lofx_effect *effect,
                                 lofx_texture *texture) {
    static lofx_emitter_desc emitters[LOFX_MAX_EMITTERS];
    lofx_effect_desc desc = *lofx_effect_get_desc(effect);
    for (int i = 0; i < desc.emitter_count; i++) {
        emitters[i] = desc.emitters[i];
        emitters[i].texture = texture;
    }
    desc.emitters = emitters;
    return lofx_effect_create(ctx, &desc);
}

static bool draw(lofx_context *ctx, lofx_effect *effect) {
    lofx_gl_desc gl_desc = lofx_gl_defaults();
    gl_desc.get_function = headless_get_function;
    lofx_gl *gl = lofx_gl_create(ctx, &gl_desc);
    const lofx_draw_list_desc list_desc = lofx_draw_list_defaults(lofx_gl_get_info(gl)->caps);
    lofx_draw_list *list = lofx_draw_list_create(ctx, &list_desc);
    lofx_world *world = lofx_world_create(ctx, NULL);
    const lofx_camera camera =
        lofx_camera_perspective(WIDTH, HEIGHT, &(lofx_look_at){.eye = {0, 1, 2}});
    lofx_play(world, effect, (lofx_vec3){0, 0, 0});
    lofx_world_update(world, 0.1f);
    lofx_world_draw(world, &camera, list);
    const bool drawn = lofx_gl_render(gl, list) == LOFX_OK;
    lofx_gl_destroy(gl);
    return drawn;
}

static bool shows_only_green(const headless *screen) {
    static uint8_t pixels[WIDTH * HEIGHT * 4];
    headless_read(screen, pixels);
    int green = 0;
    int other = 0;
    for (size_t i = 0; i < sizeof pixels; i += 4) {
        green += pixels[i + 1] > 32;
        other += pixels[i] || pixels[i + 2];
    }
    printf("%d green pixels, and %d of other colours\n", green, other);
    return green > 10 && other == 0;
}

int main(int argc, char **argv) {
    char error[256] = "usage: own_libraries SPARKS.json ATLAS.png";
    const headless_desc desc = {.profile = LOFX_GL_GL2, .width = WIDTH, .height = HEIGHT};
    headless *screen = argc == 3 ? headless_open(&desc, error, sizeof error) : NULL;
    GladGLContext api;
    if (!screen || !gladLoadGLContext(&api, headless_get_function)) {
        fprintf(stderr, "%s\n", error);
        return 1;
    }
    api.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    lofx_context *ctx = lofx_context_create(NULL);
    const lofx_effect *sparks = lofx_effect_load(ctx, argv[1]);
    lofx_texture *green = load_green(ctx, &api, argv[2]);
    const bool passed =
        sparks && green && draw(ctx, with_texture(ctx, sparks, green)) && shows_only_green(screen);
    fputs(lofx_last_error(ctx), stderr);
    lofx_context_destroy(ctx);
    headless_close(screen);
    return passed ? 0 : 1;
}
