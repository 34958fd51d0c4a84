/* A hash of what a draw list holds, to tell whether two scenes draw the same. */
#ifndef TESTS_LIST_HASH_H
#define TESTS_LIST_HASH_H

#include <lofx/scene.h>

/* Of a frame on each path, from a camera that looks at the origin. */
uint64_t scene_hash(lofx_scene *scene);

/* Plays each effect of the scene once, near the origin. */
void play_each_effect(lofx_scene *scene);

#endif
