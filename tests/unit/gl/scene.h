/* A list that uses everything a renderer can run, to see whether anything disturbs it. */
#ifndef TESTS_GL_SCENE_H
#define TESTS_GL_SCENE_H

#include "rig.h"

typedef struct scene {
    lofx_texture *texture, *frame, *half;
    lofx_mesh *mesh;
    lofx_program *program;
} scene;

/* Fills the rig's list. */
scene scene_create(void);
void scene_destroy(const scene *made);

#endif
