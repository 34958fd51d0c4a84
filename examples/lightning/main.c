/* A game's own kind of effect, in a scene file. Space strikes, and Up and Down change the forks.

       example-lightning [--shot OUT.png] */
#include "bolt.h"
#include "common.h"

#include <lofx/gl.h>

#include <GLFW/glfw3.h>
#include <stdio.h>
#include <string.h>

/* The scene checks the range, as it does for lofx's own kinds, and refuses what is beyond it. */
static void add_forks(GLFWwindow *window, lofx_scene *storm, float more) {
    float forks[4] = {0};
    lofx_scene_get_floats(storm, "bolt.forks", forks);
    if (lofx_scene_set_float(storm, "bolt.forks", forks[0] + more) == LOFX_OK) {
        char title[64];
        snprintf(title, sizeof title, "Lightning: %g forks", (double)(forks[0] + more));
        glfwSetWindowTitle(window, title);
    }
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode, (void)modifiers;
    lofx_scene *storm = glfwGetWindowUserPointer(window);
    if (action != GLFW_PRESS) {
        return;
    }
    if (key == GLFW_KEY_SPACE) {
        const float x = 16 * scatter((int)(1000 * glfwGetTime())) - 8;
        lofx_scene_play(storm, "strike", (lofx_vec3){x, 0, 0});
    } else if (key == GLFW_KEY_UP || key == GLFW_KEY_DOWN) {
        add_forks(window, storm, key == GLFW_KEY_UP ? 4 : -4);
    } else if (key == GLFW_KEY_ESCAPE) {
        glfwSetWindowShouldClose(window, GLFW_TRUE);
    }
}

static void draw(lofx_gl *gl, lofx_scene *storm, int width, int height) {
    const lofx_preview *hint = &lofx_scene_get_desc(storm)->preview;
    const lofx_look_at look = {hint->eye, hint->target, .fov = hint->fov};
    const lofx_camera camera = lofx_camera_perspective(width, height, &look);
    glViewport(0, 0, width, height);
    glClearColor(hint->background.r, hint->background.g, hint->background.b, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    lofx_gl_draw_scene(gl, storm, &camera, LOFX_STAGE_ALL);
}

static bool play(GLFWwindow *window, lofx_gl *gl, lofx_scene *storm) {
    glfwSwapInterval(1);
    glfwSetWindowUserPointer(window, storm);
    glfwSetKeyCallback(window, on_key);
    add_forks(window, storm, 0);
    for (double before = glfwGetTime(); !glfwWindowShouldClose(window); glfwPollEvents()) {
        const double now = glfwGetTime();
        lofx_scene_update(storm, (float)(now - before));
        before = now;
        int width = 0;
        int height = 0;
        glfwGetFramebufferSize(window, &width, &height);
        draw(gl, storm, width, height);
        glfwSwapBuffers(window);
    }
    return true;
}

/* Waits for the file's cue to strike. */
static bool shoot(lofx_gl *gl, lofx_scene *storm, const char *path) {
    static uint8_t pixels[WIDTH * HEIGHT * 3];
    for (int step = 0; step < 76; step++) {
        lofx_scene_update(storm, SHOT_STEP);
    }
    draw(gl, storm, WIDTH, HEIGHT);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    return save_shot(path, pixels, true);
}

int main(int argc, char **argv) {
    const char *shot = argc == 3 && strcmp(argv[1], "--shot") == 0 ? argv[2] : NULL;
    if (argc > 1 && !shot) {
        fputs("Usage: example-lightning [--shot OUT.png]\n", stderr);
        return 2;
    }
    GLFWwindow *window = glfwInit() ? glfwCreateWindow(WIDTH, HEIGHT, "", NULL, NULL) : NULL;
    if (!window) {
        fputs("cannot open a window\n", stderr);
        return 1;
    }
    glfwMakeContextCurrent(window);

    lofx_context *ctx = create_context();
    lofx_gl_desc gl_desc = lofx_gl_defaults();
    gl_desc.get_function = glfwGetProcAddress;
    lofx_gl *gl = ctx ? lofx_gl_create(ctx, &gl_desc) : NULL;

    /* From here on, a file can name the kind. */
    const bool known = gl && lofx_kind_register(ctx, &bolt_kind) == LOFX_OK;
    lofx_scene *storm = known ? lofx_scene_load(ctx, EXAMPLES "lightning/storm.json") : NULL;
    const bool fine = storm && (shot ? shoot(gl, storm, shot) : play(window, gl, storm));
    lofx_gl_destroy(gl);
    lofx_context_destroy(ctx); /* and all that was made from it */
    glfwTerminate();
    return fine ? 0 : 1;
}
