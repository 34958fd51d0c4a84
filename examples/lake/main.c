/* A GLFW game on OpenGL 1.1. Steer with the arrows, and clear the lake of mines with Space.

       example-lake [--shot OUT.png] */
#include "game.h"

#include <lofx/gl.h>

#include <GLFW/glfw3.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct app {
    GLFWwindow *window;
    lofx_gl *gl;
    models art;
    game state;
} app;

/* Once is enough: lofx puts back whatever it changes. */
static void set_gl_state(void) {
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glEnable(GL_NORMALIZE);
    glEnable(GL_COLOR_MATERIAL);
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, (float[]){0.5f, 0.56f, 0.66f, 1});
    glLightfv(GL_LIGHT0, GL_DIFFUSE, (float[]){0.68f, 0.6f, 0.45f, 1});
    glLightfv(GL_LIGHT0, GL_POSITION, (float[]){0.7f, 0.6f, 0.4f, 0});
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_NORMAL_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glClearColor(0.45f, 0.66f, 0.3f, 1);
}

static void draw_model(const model *m) {
    glVertexPointer(3, GL_FLOAT, sizeof(vertex), &m->vertices[0].position);
    glNormalPointer(GL_FLOAT, sizeof(vertex), &m->vertices[0].normal);
    glColorPointer(4, GL_UNSIGNED_BYTE, sizeof(vertex), &m->vertices[0].color);
    glDrawElements(GL_TRIANGLES, m->index_count, GL_UNSIGNED_SHORT, m->indices);
}

static void draw(app *a, int width, int height) {
    const lofx_look_at look = {{0, 11, 12}, {0, 0, -0.3f}, .fov = 33, .near_plane = 1};
    const lofx_camera camera = lofx_camera_perspective(width, height, &look);

    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadMatrixf(camera.projection);
    glMatrixMode(GL_MODELVIEW);
    glLoadMatrixf(camera.view);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    /* The water refracts what is drawn before it, so all that stands above it comes after. */
    draw_model(&a->art.land);
    lofx_gl_draw_scene(a->gl, a->state.fx, &camera, LOFX_STAGE_WATER);
    draw_model(&a->art.scenery);
    lofx_gl_draw_scene(a->gl, a->state.fx, &camera,
                       LOFX_STAGE_GROUND | LOFX_STAGE_TRANSPARENT | LOFX_STAGE_POST);
}

static float axis(GLFWwindow *window, int plus, int minus) {
    return (float)(glfwGetKey(window, plus) - glfwGetKey(window, minus));
}

static void play(app *a) {
    int shown_score = -1;
    double before = glfwGetTime();
    while (!glfwWindowShouldClose(a->window) && !glfwGetKey(a->window, GLFW_KEY_ESCAPE)) {
        const controls input = {axis(a->window, GLFW_KEY_UP, GLFW_KEY_DOWN),
                                axis(a->window, GLFW_KEY_LEFT, GLFW_KEY_RIGHT),
                                glfwGetKey(a->window, GLFW_KEY_SPACE)};
        const double now = glfwGetTime();
        game_update(&a->state, input, fminf((float)(now - before), LONGEST_STEP));
        before = now;
        if (shown_score != a->state.score) {
            char title[64];
            shown_score = a->state.score;
            snprintf(title, sizeof title, "Lake: %d cleared", shown_score);
            glfwSetWindowTitle(a->window, title);
        }
        int width = 0;
        int height = 0;
        glfwGetFramebufferSize(a->window, &width, &height);
        draw(a, width, height);
        glfwSwapBuffers(a->window);
        glfwPollEvents();
    }
}

/* Sails at the first mine, shoots it, and turns away. */
static bool shoot(app *a, const char *path) {
    static uint8_t pixels[WIDTH * HEIGHT * 3];
    for (int step = 0; step < 122; step++) {
        const controls input = {1, step > 100 ? -1 : 0, step == 100};
        game_update(&a->state, input, SHOT_STEP);
    }
    draw(a, WIDTH, HEIGHT);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    return save_shot(path, pixels, true);
}

static bool load(app *a, lofx_context *ctx) {
    set_gl_state();
    build_models(&a->art);
    lofx_gl_desc gl_desc = lofx_gl_defaults();
    gl_desc.get_function = glfwGetProcAddress;
    gl_desc.profile = LOFX_GL_GL1; /* even where the driver offers more */
    a->gl = lofx_gl_create(ctx, &gl_desc);
    return a->gl && game_create(&a->state, ctx, &a->art);
}

int main(int argc, char **argv) {
    const char *shot = argc == 3 && strcmp(argv[1], "--shot") == 0 ? argv[2] : NULL;
    if (argc > 1 && !shot) {
        fputs("Usage: example-lake [--shot OUT.png]\n", stderr);
        return 2;
    }
    static app a;
    a.window = glfwInit() ? glfwCreateWindow(WIDTH, HEIGHT, "Lake", NULL, NULL) : NULL;
    if (!a.window) {
        fputs("cannot open a window\n", stderr);
        return 1;
    }
    glfwMakeContextCurrent(a.window);
    glfwSwapInterval(1);
    glfwSetInputMode(a.window, GLFW_STICKY_KEYS, GLFW_TRUE);

    lofx_context *ctx = create_context();
    const bool fine = ctx && load(&a, ctx) && (!shot || shoot(&a, shot));
    if (fine && !shot) {
        play(&a);
    }
    lofx_gl_destroy(a.gl);
    lofx_context_destroy(ctx); /* and all that was made from it */
    glfwTerminate();
    return fine ? 0 : 1;
}
