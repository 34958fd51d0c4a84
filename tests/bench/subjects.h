/* Each effect as a game might use it, at its defaults, for the table of costs. */
#ifndef TESTS_BENCH_SUBJECTS_H
#define TESTS_BENCH_SUBJECTS_H

#include <lofx/lofx.h>

#define SUBJECT_FRAME_SECONDS (1.0f / 60)

enum { SUBJECT_WIDTH = 1280, SUBJECT_HEIGHT = 720 };

/* One effect at work. The context owns all that it points to. */
typedef struct performance {
    lofx_context *ctx;
    lofx_draw_list *list;
    lofx_camera camera;
    int frame;
    int room;     /* for particles */
    bool cramped; /* whether that was too little */
    void *effect;
    lofx_world *world;
    lofx_level *level;
    lofx_body body;
    lofx_trail trails[4];
    float *progress; /* of a post-effect that ends */
} performance;

typedef struct subject {
    const char *name;
    bool (*create)(performance *p, const struct subject *self);
    void (*frame)(performance *p); /* updates and draws */
    int variant;
} subject;

/* From index 0; the name is NULL after the last. */
subject subject_at(int index);

#endif
