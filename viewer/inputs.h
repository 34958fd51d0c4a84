/* The files that a command reads, so that it never writes over one, under any of its names. */
#ifndef VIEWER_INPUTS_H
#define VIEWER_INPUTS_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct input_file {
    dev_t device;
    ino_t inode;
    char *path;
} input_file;

/* All zeros is empty. */
typedef struct inputs {
    input_file *files;
    int count;
    bool failed; /* it ran out of memory */
} inputs;

/* Takes `inputs *`, as a callback may. Anything but an ordinary file is ignored. */
void inputs_add_file(void *self, const char *path);

/* Adds a scene file or an effect file of any format, and every file that it names, directly or not.
   A preset adds nothing. */
void inputs_add_effect(inputs *self, const char *what);

/* False, once that is reported, if writing to `output` would replace one of them. */
bool inputs_spare(const inputs *self, const char *output);

void inputs_destroy(inputs *self);

#endif
