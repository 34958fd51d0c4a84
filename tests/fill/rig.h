/* Draws particles the cheap way and as whole quads, and counts their pixels with GL's counter. */
#ifndef TESTS_FILL_RIG_H
#define TESTS_FILL_RIG_H

#include "compare.h"
#include "demos/registry.h"
#include "studio.h"

#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <lofx/lofx.h>
#include <math.h>

typedef enum way { WITH_SHADERS, WITH_FBOS, WITHOUT_FBOS, WAYS } way;

/* Runs a test once for each way, which it finds in `*chosen`. */
#define TestEachWay(suite, name)                                                                   \
    ParameterizedTestParameters(suite, name) {                                                     \
        static way ways[] = {WITH_SHADERS, WITH_FBOS, WITHOUT_FBOS};                               \
        return cr_make_param_array(way, ways, WAYS);                                               \
    }                                                                                              \
    ParameterizedTest(const way *chosen, suite, name, .fini = rig_close)

typedef struct fill_rig {
    lofx_context *ctx;
    studio room;
    const char *name; /* of the way */
    lofx_camera camera;
    lofx_draw_list *cheap, *whole;
    demo_settings settings;
    demo *shown;
    lofx_world *world; /* the scene's, or one of the rig's own */
    /* Adds what a game draws before its particles. NULL clears to a dull blue. */
    void (*backdrop)(lofx_draw_list *list);
} fill_rig;

extern fill_rig rig;

void rig_open(way chosen, int width, int height);
void rig_close(void);

/* A scene or preset, run to its best time, with its camera and backdrop. */
void rig_show(const char *what, float quality);

/* An empty world, seen from `eye`, looking at `target`. */
void rig_empty(float quality, lofx_vec3 eye, lofx_vec3 target);
void rig_look(lofx_vec3 eye, lofx_vec3 target);
lofx_instance rig_play(const lofx_emitter_desc *emitters, int count, lofx_vec3 position);
void rig_play_preset(const char *name, lofx_vec3 position);
void rig_run(float seconds);

/* Empties the list, and writes the frame into it. */
void rig_record(lofx_draw_list *list, bool with_particles);

/* The screens that the particles alone shade and copy. */
double rig_fill(lofx_draw_list *list);

picture rig_picture(lofx_draw_list *list);
picture rig_background(void);

/* Between the cheap way and whole quads: over the frame, and over the pixels that they touch. */
typedef struct likeness {
    double whole, touched;
} likeness;

likeness rig_compare(void);

int commands_in(const lofx_draw_list *list, lofx_stage stage);

/* An opaque rectangle that writes depth, from a corner along two sides. */
void add_wall(lofx_draw_list *list, lofx_vec3 corner, lofx_vec3 across, lofx_vec3 up);

#endif
