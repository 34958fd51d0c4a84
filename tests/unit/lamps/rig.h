/* One lamp over a yard with stairs and a ramp, and a light meter that reads the draw list. */
#ifndef TESTS_LAMPS_RIG_H
#define TESTS_LAMPS_RIG_H

#include "support/counted_context.h"
#include "support/effects.h"
#include "support/vectors.h"

#include <lofx/lofx.h>

#define UP at(0, 1, 0)
#define UNTURNED ((lofx_quat){0, 0, 0, 1})
#define NIGHT 0.2f /* the ambient light, in every channel and from every side */

/* The floor is at y = 0. From x = 1, steps rise along +x. From x = -1, a ramp rises along -x. */
enum { STEPS = 5 };
#define TREAD 0.4f
#define RISER 0.2f
#define RAMP_SLOPE 0.5f

typedef struct test_rig {
    allocation_counts counts;
    lofx_context *ctx;
    lofx_level *level;
    lofx_lamps *lamps;
    lofx_lamp lamp; /* white, 4 above the origin, and wide enough for the stairs and the ramp */
    lofx_sky_light sky;
    lofx_camera camera; /* looks along -z, and sees the whole yard */
    lofx_draw_list *list;
} test_rig;

extern test_rig rig;

void rig_open(void);
void rig_close(void);
#define RIG_SUITE(name) TestSuite(name, .init = rig_open, .fini = rig_close)

lofx_level_desc yard_desc(void);
float yard_height(float x);
lofx_body add_box(lofx_vec3 position, lofx_vec3 size);

/* Hands rig.lamp to rig.lamps, and draws. */
void shine(void);

/* Draws rig.lamps into an emptied rig.list, with nothing allocated or dropped. */
void draw(void);

/* The red light on a surface that was drawn in NIGHT, after the list's ground stage. */
float light_at(lofx_vec3 point);

/* What the manual says that `lamp` adds to that, if nothing is in the way. */
float formula(const lofx_lamp *lamp, lofx_vec3 point, lofx_vec3 normal);

/* The bounds and the total red of the vertices that a stage draws. */
typedef struct drawn {
    int commands;
    double red;
    lofx_box bounds;
} drawn;

drawn drawn_in(lofx_stage stage);

lofx_vec3 world_position(const lofx_command *command, int index);

#endif
