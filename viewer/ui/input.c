#include "ui/input.h"

#include <ctype.h>
#include <stdio.h>

static void push(GLFWwindow *window, input_event event) {
    input_queue *queue = glfwGetWindowUserPointer(window);
    if (queue->written - queue->read < INPUT_QUEUE_SIZE) {
        queue->events[queue->written++ % INPUT_QUEUE_SIZE] = event;
    }
}

static void on_move(GLFWwindow *window, double x, double y) {
    int width = 0;
    int pixels = 0;
    glfwGetWindowSize(window, &width, NULL);
    glfwGetFramebufferSize(window, &pixels, NULL);
    const double scale = width > 0 ? (double)pixels / width : 1;
    push(window, (input_event){INPUT_MOVE, .x = (float)(x * scale), .y = (float)(y * scale)});
}

static void on_wheel(GLFWwindow *window, double x, double y) {
    push(window, (input_event){INPUT_WHEEL, .x = (float)x, .y = (float)y});
}

static void on_text(GLFWwindow *window, unsigned code_point) {
    push(window, (input_event){INPUT_TEXT, .code = (int)code_point});
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    (void)modifiers;
    if (button <= GLFW_MOUSE_BUTTON_MIDDLE) {
        push(window, (input_event){INPUT_BUTTON, .code = button, .down = action == GLFW_PRESS});
    }
}

/* GLFW names keys by their place on a US keyboard, and Ctrl+Z belongs on the key marked Z. */
static int as_printed(int key) {
    const char *name = key < GLFW_KEY_ESCAPE ? glfwGetKeyName(key, 0) : NULL;
    return name && !name[1] && (unsigned char)name[0] < 128 ? toupper(name[0]) : key;
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode;
    (void)modifiers;
    if (key != GLFW_KEY_UNKNOWN && action != GLFW_REPEAT) {
        push(window,
             (input_event){INPUT_KEY, .code = as_printed(key), .down = action == GLFW_PRESS});
    }
}

static void on_drop(GLFWwindow *window, int count, const char **paths) {
    input_queue *queue = glfwGetWindowUserPointer(window);
    if (count > 0) {
        snprintf(queue->dropped, sizeof queue->dropped, "%s", paths[0]);
        push(window, (input_event){.type = INPUT_DROP});
    }
}

static void on_close(GLFWwindow *window) { push(window, (input_event){.type = INPUT_CLOSE}); }

void input_listen(input_queue *queue, GLFWwindow *window) {
    glfwSetWindowUserPointer(window, queue);
    glfwSetCursorPosCallback(window, on_move);
    glfwSetScrollCallback(window, on_wheel);
    glfwSetCharCallback(window, on_text);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetKeyCallback(window, on_key);
    glfwSetDropCallback(window, on_drop);
    glfwSetWindowCloseCallback(window, on_close);
    double x = 0;
    double y = 0;
    glfwGetCursorPos(window, &x, &y);
    on_move(window, x, y);
}

/* Moves may pile up, and a letter comes with the key that made it. */
static bool may_follow(const input_event *next, const input_event *previous) {
    switch (previous->type) {
    case INPUT_MOVE:
    case INPUT_WHEEL: return next->type == INPUT_MOVE || next->type == INPUT_WHEEL;
    case INPUT_KEY: return previous->down && next->type == INPUT_TEXT;
    default: return false;
    }
}

bool input_is_empty(const input_queue *queue) { return queue->read == queue->written; }

const input_event *input_next(input_queue *queue, const input_event *previous) {
    const input_event *next = &queue->events[queue->read % INPUT_QUEUE_SIZE];
    if (input_is_empty(queue) || (previous && !may_follow(next, previous))) {
        return NULL;
    }
    queue->read++;
    return next;
}
