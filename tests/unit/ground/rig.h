/* The five effects that lie on the ground or light a mesh, each driven through its kind. */
#ifndef TESTS_UNIT_GROUND_RIG_H
#define TESTS_UNIT_GROUND_RIG_H

#include "support/counted_context.h"
#include "support/effects.h"
#include "support/vectors.h"

#include <lofx/lofx.h>

#define GroundSuite(name) TestSuite(name, .init = rig_open, .fini = rig_close)

typedef union any_desc {
    lofx_water_desc water;
    lofx_snow_shadows_desc snow_shadows;
    lofx_marks_desc marks;
    lofx_hemisphere_desc hemisphere;
    lofx_planar_shadow_desc planar_shadow;
} any_desc;

/* A kind, with settings under which as many parameters as possible show. */
typedef struct subject {
    const lofx_kind *kind;
    any_desc desc;
    /* Does what a game does in a frame, near `origin`. */
    void (*act)(void *effect, int frame, lofx_vec3 origin);
} subject;

enum { WATER, SNOW_SPRITES, SNOW_BUFFER, SNOW_BAKED, MARKS, HEMISPHERE, PLANAR_SHADOW, SUBJECTS };

typedef struct test_rig {
    allocation_counts counts;
    lofx_context *ctx;
    lofx_environment environment;
    lofx_geometry ball;
    lofx_texture *texture;
    lofx_camera camera;
    lofx_draw_list *lists[2]; /* the fallback's and the shader path's */
    subject subjects[SUBJECTS];
} test_rig;

extern test_rig rig;

void rig_open(void);
void rig_close(void);

lofx_camera camera_near(lofx_vec3 origin);

/* What a scene starts a kind from in rig.environment. */
any_desc inherited(const lofx_kind *kind);

/* Makes it as a scene does. make() also gives the ball to a kind that takes a mesh. */
void *make_bare(const lofx_kind *kind, const any_desc *desc);
void *make(const lofx_kind *kind, const any_desc *desc);

/* Acts and updates, for the frames from `first` up to `end`. */
void run(const subject *s, void *effect, int first, int end, lofx_vec3 origin);

void play_at(const lofx_kind *kind, void *effect, lofx_vec3 position);

/* Resets the list and draws into it. */
const lofx_command *draw(const lofx_kind *kind, const void *effect, lofx_draw_list *list,
                         int *count);

/* A hash of all that a renderer would read, on both paths. */
uint64_t picture_of(const lofx_kind *kind, const void *effect);

/* Gives the parameter another valid value. */
void change(const lofx_param *param, void *value);

/* Calls `visit` with each parameter, also those in groups, and its offset in the description. */
typedef void param_visitor(const subject *s, const lofx_param *param, size_t offset);
void for_each_param(param_visitor *visit);

#endif
