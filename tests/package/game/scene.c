/* The README's game: it loads a scene, changes it, plays a name in it, and draws it.

   usage: scene SCENE.json NAME */
#include "headless.h"

#include <glad/gl.h>
#include <lofx/gl.h>
#include <lofx/io.h>

#include <stdio.h>

enum { WIDTH = 160, HEIGHT = 120 };

/* How bright the picture is, or -1 if it cannot be drawn. */
static long draw(const headless *screen, lofx_gl *gl, lofx_scene *scene) {
    static uint8_t pixels[WIDTH * HEIGHT * 4];
    const lofx_camera camera =
        lofx_camera_perspective(WIDTH, HEIGHT, &(lofx_look_at){.eye = {0, 1, 2}});
    lofx_scene_update(scene, 0.1f);
    if (lofx_gl_draw_scene(gl, scene, &camera, LOFX_STAGE_ALL) != LOFX_OK) {
        return -1;
    }
    headless_read(screen, pixels);
    long red = 0;
    for (size_t i = 0; i < sizeof pixels; i += 4) {
        red += pixels[i];
    }
    return red;
}

static bool lights_up(const headless *screen, lofx_gl *gl, lofx_scene *scene, const char *name) {
    const long before = draw(screen, gl, scene);
    const lofx_instance played = lofx_scene_play(scene, name, (lofx_vec3){0, 0, 0});
    const long after = draw(screen, gl, scene);
    printf("the picture's red went from %ld to %ld\n", before, after);
    return lofx_scene_is_playing(scene, played) && before >= 0 && after > before + 10000;
}

int main(int argc, char **argv) {
    char error[256] = "usage: scene SCENE.json NAME";
    const headless_desc desc = {.profile = LOFX_GL_GL2, .width = WIDTH, .height = HEIGHT};
    headless *screen = argc == 3 ? headless_open(&desc, error, sizeof error) : NULL;
    if (!screen) {
        fprintf(stderr, "%s\n", error);
        return 1;
    }
    GladGLContext api;
    gladLoadGLContext(&api, headless_get_function);
    api.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    lofx_context *ctx = lofx_context_create(NULL);
    lofx_gl *gl = lofx_gl_create(ctx, &(lofx_gl_desc){.get_function = headless_get_function});
    lofx_scene *scene = gl ? lofx_scene_load(ctx, argv[1]) : NULL;
    const bool passed = scene && lofx_scene_set(scene, "glow.strength", "0.6") == LOFX_OK &&
                        lights_up(screen, gl, scene, argv[2]) &&
                        lofx_scene_reload(scene, argv[1]) == LOFX_OK;
    fputs(lofx_last_error(ctx), stderr);
    lofx_gl_destroy(gl);
    lofx_context_destroy(ctx);
    headless_close(screen);
    return passed ? 0 : 1;
}
