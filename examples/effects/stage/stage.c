#include "stage.h"

#include "props.h"

#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool failed;

static void print_error(void *user, const char *message) {
    (void)user;
    fprintf(stderr, "%s\n", message);
    failed = true;
}

static void start_lofx(stage *self) {
    lofx_context_desc desc = lofx_context_defaults();
    desc.log = print_error;
    self->ctx = lofx_context_create(&desc);

    lofx_gl_desc gl_desc = lofx_gl_defaults();
    gl_desc.get_function = glfwGetProcAddress;
    self->gl = self->ctx ? lofx_gl_create(self->ctx, &gl_desc) : NULL;

    lofx_scene_desc scene_desc = lofx_scene_defaults();
    scene_desc.environment.floor.solid = true;
    self->scene = self->gl ? lofx_scene_create(self->ctx, &scene_desc) : NULL;
}

stage stage_open(int argc, char **argv, float shot_time) {
    stage self = {.look = {.eye = {2.5f, 3.2f, 7}, .target = {0, 0.8f, 0}, .fov = 38},
                  .shot = argc == 3 && strcmp(argv[1], "--shot") == 0 ? argv[2] : NULL,
                  .shot_time = shot_time};
    if (argc > 1 && !self.shot) {
        fprintf(stderr, "Usage: %s [--shot OUT.png]\n", argv[0]);
        exit(2);
    }
    self.window = glfwInit() ? glfwCreateWindow(WIDTH, HEIGHT, "lofx example", NULL, NULL) : NULL;
    if (!self.window) {
        fputs("cannot open a window\n", stderr);
        exit(1);
    }
    glfwMakeContextCurrent(self.window);
    glfwSwapInterval(1);
    glfwSetInputMode(self.window, GLFW_STICKY_KEYS, GLFW_TRUE);
    start_lofx(&self);
    if (!self.scene) {
        exit(1);
    }
    return self;
}

static void shoot(const char *path) {
    static uint8_t pixels[WIDTH * HEIGHT * 3];
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    failed |= !save_shot(path, pixels, true);
}

bool stage_is_open(stage *self) {
    if (self->shot) {
        self->ticks_due = (int)lroundf(self->shot_time / STEP);
        if (self->drawn) {
            shoot(self->shot);
        }
        return !self->drawn;
    }
    if (self->drawn) {
        glfwSwapBuffers(self->window);
    }
    glfwPollEvents();
    glfwSetTime(fmin(glfwGetTime(), self->time + LONGEST_STEP));
    self->ticks_due = (int)(glfwGetTime() / STEP);
    return !glfwWindowShouldClose(self->window) && !glfwGetKey(self->window, GLFW_KEY_ESCAPE);
}

bool stage_tick(stage *self) {
    if (self->ticks >= self->ticks_due) {
        return false;
    }
    self->time = (float)++self->ticks * STEP;
    return true;
}

bool stage_every(const stage *self, float seconds) {
    return (self->ticks - 1) % lroundf(seconds / STEP) == 0;
}

void stage_draw(stage *self) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(self->window, &width, &height);
    self->camera = lofx_camera_perspective(width, height, &self->look);
    glViewport(0, 0, width, height);
    lofx_gl_load_camera(self->gl, &self->camera);
    draw_yard(self->night);
    self->drawn = true;
}

int stage_close(stage *self) {
    lofx_gl_destroy(self->gl);
    lofx_context_destroy(self->ctx); /* and all that was made from it */
    glfwTerminate();
    return failed;
}
