#include "ui/player.h"

#include "maths.h"
#include "renderer.h"
#include "scenes/registry.h"
#include "ui/orbit.h"
#include "ui/text.h"
#include "ui/window.h"

#include <stdio.h>
#include <string.h>

/* After a stall, the scene slows down rather than jumps. */
#define LONGEST_STEP 0.1

typedef struct player {
    lofx_context *ctx;
    const options *given;
    const char *first;    /* what the command line named: --set and --without are for it alone */
    int first_index;      /* in the catalogue, or just past its end for a file */
    int index;            /* of what is shown */
    scene_settings plain; /* for the others */

    GLFWwindow *window;
    renderer drawer;
    scene *shown;
    orbit view;
    lofx_camera camera;
    double pointer_x, pointer_y;
    bool paused, text_hidden, warned;
    char title[256];
} player;

/* If it cannot be opened, what was playing carries on. */
static bool show(player *self, int index) {
    const bool first = index == self->first_index;
    scene *next = scene_open(self->ctx, first ? self->first : catalogue_name(index),
                             first ? &self->given->settings : &self->plain);
    self->index = index;
    if (!next) {
        return false;
    }
    scene_close(self->shown);
    self->shown = next;
    self->warned = false;
    return true;
}

static void switch_by(player *self, int step) {
    const int count = catalogue_count() + (self->first_index == catalogue_count());
    if (show(self, (self->index + count + step) % count)) {
        self->view = (orbit){0};
        if (self->paused) {
            scene_run_to(self->shown, SCENE_BEST_TIME, self->given->fps);
        }
    }
}

static void swap_paths(player *self) {
    const bool on_shaders = lofx_gl_get_info(self->drawer.gl)->path == LOFX_PATH_SHADER;
    renderer_set_path(&self->drawer, on_shaders ? LOFX_PATH_FALLBACK : LOFX_PATH_SHADER);
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode;
    (void)modifiers;
    player *self = glfwGetWindowUserPointer(window);
    switch (action == GLFW_PRESS ? key : GLFW_KEY_UNKNOWN) {
    case GLFW_KEY_LEFT: switch_by(self, -1); break;
    case GLFW_KEY_RIGHT: switch_by(self, 1); break;
    case GLFW_KEY_P: swap_paths(self); break;
    case GLFW_KEY_SPACE: self->paused = !self->paused; break;
    case GLFW_KEY_R: self->paused = !show(self, self->index) && self->paused; break;
    case GLFW_KEY_H: self->text_hidden = !self->text_hidden; break;
    case GLFW_KEY_ESCAPE: glfwSetWindowShouldClose(window, GLFW_TRUE); break;
    default: break;
    }
}

static void touch_ground(player *self, scene_touch touch) {
    int width = 0;
    int height = 0;
    glfwGetWindowSize(self->window, &width, &height);
    const vec3s eye = from_lofx(orbit_eye(&self->view, &self->shown->hint));
    const vec3s ray = camera_ray(&self->camera, (float)(2 * self->pointer_x / width - 1),
                                 (float)(1 - 2 * self->pointer_y / height));
    /* Above the horizon, the pointer counts as far away, so that no release is lost. */
    const float distance = fabsf(eye.y) / fmaxf(eye.y > 0 ? -ray.y : ray.y, 0.01f);
    const lofx_vec3 point = {eye.x + ray.x * distance, 0, eye.z + ray.z * distance};
    scene_touch_ground(self->shown, touch, point);
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    (void)modifiers;
    if (button == GLFW_MOUSE_BUTTON_RIGHT) {
        touch_ground(glfwGetWindowUserPointer(window),
                     action == GLFW_PRESS ? SCENE_PRESS : SCENE_RELEASE);
    }
}

static void on_pointer(GLFWwindow *window, double x, double y) {
    player *self = glfwGetWindowUserPointer(window);
    if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS) {
        int height = 0;
        glfwGetWindowSize(window, NULL, &height);
        orbit_drag(&self->view, &self->shown->hint, (float)((x - self->pointer_x) / height),
                   (float)((y - self->pointer_y) / height));
    }
    self->pointer_x = x;
    self->pointer_y = y;
    if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_RIGHT) == GLFW_PRESS) {
        touch_ground(self, SCENE_DRAG);
    }
}

static void on_wheel(GLFWwindow *window, double sideways, double notches) {
    (void)sideways;
    player *self = glfwGetWindowUserPointer(window);
    orbit_zoom(&self->view, (float)notches);
}

static void listen_to_input(player *self) {
    glfwSetWindowUserPointer(self->window, self);
    glfwGetCursorPos(self->window, &self->pointer_x, &self->pointer_y);
    glfwSetKeyCallback(self->window, on_key);
    glfwSetMouseButtonCallback(self->window, on_button);
    glfwSetCursorPosCallback(self->window, on_pointer);
    glfwSetScrollCallback(self->window, on_wheel);
}

static void update_title(player *self, const char *status) {
    char title[sizeof self->title];
    snprintf(title, sizeof title, "lofx: %s", status);
    if (strcmp(title, self->title) != 0) {
        memcpy(self->title, title, sizeof title);
        glfwSetWindowTitle(self->window, title);
    }
}

static bool draw_frame(player *self) {
    int width = 0;
    int height = 0;
    window_fit_viewport(self->window, &width, &height);
    const lofx_vec3 eye = orbit_eye(&self->view, &self->shown->hint);
    self->camera = scene_camera(self->shown, &eye, width, height);
    if (!renderer_record(&self->drawer, self->shown, &self->camera)) {
        return false;
    }
    const lofx_gl_info *info = lofx_gl_get_info(self->drawer.gl);
    char status[200];
    snprintf(status, sizeof status, "%.150s - %s path on %s%s", self->shown->what,
             lofx_path_name(info->path), lofx_gl_profile_name(info->profile),
             self->paused ? " - paused" : "");
    if (!self->text_hidden) {
        text_draw(self->drawer.list, &self->camera, TEXT_HEADING, status);
        text_draw(self->drawer.list, &self->camera, TEXT_FOOTER,
                  PLAYER_MOUSE_HELP "\n" PLAYER_KEY_HELP);
    }
    self->warned = self->warned || renderer_warn_dropped(&self->drawer, self->shown);
    const bool rendered = lofx_gl_render(self->drawer.gl, self->drawer.list) == LOFX_OK;
    glfwSwapBuffers(self->window);
    update_title(self, status);
    return rendered;
}

static bool play(player *self) {
    listen_to_input(self);
    while (!glfwWindowShouldClose(self->window)) {
        const double start = glfwGetTime();
        if (!draw_frame(self)) {
            return false;
        }
        if (self->paused) {
            glfwWaitEvents();
            continue;
        }
        scene_replay_finished(self->shown);
        scene_advance(self->shown, fmin(glfwGetTime() - start, LONGEST_STEP));
        glfwPollEvents();
    }
    return true;
}

static bool open_window(player *self) {
    self->window = window_open(self->given->profile, self->given->width, self->given->height);
    lofx_gl_desc gl = lofx_gl_defaults();
    gl.get_function = glfwGetProcAddress;
    gl.profile = self->given->profile;
    gl.path = self->given->path;
    return self->window && renderer_open(&self->drawer, self->ctx, &gl);
}

bool player_run(lofx_context *ctx, const char *what, const options *given) {
    player self = {.ctx = ctx,
                   .given = given,
                   .first = what,
                   .first_index = catalogue_find(what),
                   .plain.seed = given->settings.seed,
                   .paused = given->given & OPTION_TIME};
    const bool ready = show(&self, self.first_index) && open_window(&self);
    if (ready && self.paused) {
        scene_run_to(self.shown, given->time, given->fps);
    }
    const bool played = ready && play(&self);
    renderer_close(&self.drawer);
    scene_close(self.shown);
    glfwDestroyWindow(self.window);
    return played;
}
