/* lofx inside a GLFW game: click to play an effect, and press Escape to quit.

       example-glfw media/presets/sparks.json */
#include <lofx/gl.h>
#include <lofx/io.h>
#include <lofx/lofx.h>

#include <GLFW/glfw3.h>
#include <stdio.h>

static void print_message(void *user, const char *message) {
    (void)user;
    fprintf(stderr, "%s\n", message);
}

static void play(GLFWwindow *window, lofx_effect *effect, lofx_world *world, lofx_gl *gl,
                 lofx_draw_list *list) {
    const lofx_preview *hint = &lofx_effect_get_desc(effect)->preview;
    const lofx_look_at look = {.eye = hint->eye, .target = hint->target, .fov = hint->fov};
    bool was_down = false;
    double before = glfwGetTime();
    while (!glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        const bool down = glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT);
        if (down && !was_down) {
            lofx_play(world, effect, hint->position);
        }
        was_down = down;

        const double now = glfwGetTime();
        lofx_world_update(world, (float)(now - before));
        before = now;

        int width = 0;
        int height = 0;
        glfwGetFramebufferSize(window, &width, &height);
        glViewport(0, 0, width, height);
        const lofx_camera camera = lofx_camera_perspective(width, height, &look);
        lofx_draw_list_reset(list);
        lofx_world_draw(world, &camera, list);

        /* lofx prepares, the game draws its own scene, and lofx draws over that. */
        lofx_gl_render_stages(gl, list, LOFX_STAGE_PREPARE);
        glClearColor(0.08f, 0.09f, 0.12f, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        lofx_gl_render_stages(gl, list, LOFX_STAGE_TRANSPARENT);

        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

static bool run(GLFWwindow *window, lofx_context *ctx, const char *path) {
    lofx_gl_desc gl_desc = lofx_gl_defaults();
    gl_desc.get_function = glfwGetProcAddress;
    lofx_gl *gl = lofx_gl_create(ctx, &gl_desc);
    if (!gl) {
        return false;
    }
    lofx_draw_list_desc list_desc = lofx_draw_list_defaults(lofx_gl_get_info(gl)->caps);
    list_desc.prepares_first = true;
    lofx_draw_list *list = lofx_draw_list_create(ctx, &list_desc);
    lofx_world *world = lofx_world_create(ctx, NULL);
    lofx_effect *effect = lofx_effect_load(ctx, path);
    const bool ready = list && world && effect;
    if (ready) {
        play(window, effect, world, gl, list);
    }
    lofx_gl_destroy(gl);
    return ready;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("Usage: example-glfw EFFECT.json\n", stderr);
        return 2;
    }
    GLFWwindow *window = glfwInit() ? glfwCreateWindow(640, 360, "Click", NULL, NULL) : NULL;
    if (!window) {
        fputs("cannot open a window\n", stderr);
        return 1;
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
    glfwSetInputMode(window, GLFW_STICKY_MOUSE_BUTTONS, GLFW_TRUE);

    lofx_context_desc desc = lofx_context_defaults();
    desc.log = print_message;
    lofx_context *ctx = lofx_context_create(&desc);
    const bool played = ctx && run(window, ctx, argv[1]);
    lofx_context_destroy(ctx); /* and all that was made from it */
    glfwTerminate();
    return played ? 0 : 1;
}
