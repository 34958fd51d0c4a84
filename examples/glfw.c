/* lofx inside a GLFW game. Click to play the scene's "click", and press R to reload its file.

       example-glfw examples/glfw.json */
#include <lofx/gl.h>
#include <lofx/io.h>

#include <GLFW/glfw3.h>
#include <stdio.h>

static void print_message(void *user, const char *message) {
    (void)user;
    fprintf(stderr, "%s\n", message);
}

static void play(GLFWwindow *window, lofx_gl *gl, lofx_scene *scene, const char *path) {
    bool was_down = false;
    double before = glfwGetTime();
    while (!glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        const lofx_preview hint = lofx_scene_get_desc(scene)->preview;
        const bool click = glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT);
        const bool reload = glfwGetKey(window, GLFW_KEY_R);
        if (click && !was_down) {
            lofx_scene_play(scene, "click", hint.position);
        } else if (reload && !was_down) {
            lofx_scene_reload(scene, path); /* a broken file changes nothing */
        }
        was_down = click || reload;

        const double now = glfwGetTime();
        lofx_scene_update(scene, (float)(now - before));
        before = now;

        int width = 0;
        int height = 0;
        glfwGetFramebufferSize(window, &width, &height);
        glViewport(0, 0, width, height);
        glClearColor(0.08f, 0.09f, 0.12f, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT); /* a game draws its level here */
        const lofx_look_at look = {.eye = hint.eye, .target = hint.target, .fov = hint.fov};
        const lofx_camera camera = lofx_camera_perspective(width, height, &look);
        lofx_gl_draw_scene(gl, scene, &camera, LOFX_STAGE_ALL);

        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("Usage: example-glfw SCENE.json\n", stderr);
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
    lofx_gl_desc gl_desc = lofx_gl_defaults();
    gl_desc.get_function = glfwGetProcAddress;
    lofx_gl *gl = ctx ? lofx_gl_create(ctx, &gl_desc) : NULL;
    lofx_scene *scene = gl ? lofx_scene_load(ctx, argv[1]) : NULL;
    if (scene) {
        play(window, gl, scene, argv[1]);
    }
    lofx_gl_destroy(gl);
    lofx_context_destroy(ctx); /* and all that was made from it */
    glfwTerminate();
    return scene ? 0 : 1;
}
