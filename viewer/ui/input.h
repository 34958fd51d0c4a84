/* A window's events, in order. Dear ImGui looks at its keys and buttons once a frame, so a press
   and its release must reach it in different frames however fast they came. */
#ifndef VIEWER_UI_INPUT_H
#define VIEWER_UI_INPUT_H

#include "ui/window.h"

enum { INPUT_QUEUE_SIZE = 1024, INPUT_PATH_SIZE = 4096 };

typedef enum input_type {
    INPUT_MOVE,
    INPUT_WHEEL,
    INPUT_TEXT,
    INPUT_BUTTON,
    INPUT_KEY,
    INPUT_DROP,
    INPUT_CLOSE,
} input_type;

typedef struct input_event {
    input_type type;
    int code; /* a code point, a button, or a GLFW key by what is printed on it */
    bool down;
    float x, y; /* pixels, or notches of the wheel */
} input_event;

typedef struct input_queue {
    input_event events[INPUT_QUEUE_SIZE];
    unsigned read, written;
    char dropped[INPUT_PATH_SIZE]; /* the file of the latest INPUT_DROP */
} input_queue;

void input_listen(input_queue *queue, GLFWwindow *window);

bool input_is_empty(const input_queue *queue);

/* Gives the next event, if it may share a frame with `previous`, which is NULL at first. */
const input_event *input_next(input_queue *queue, const input_event *previous);

#endif
