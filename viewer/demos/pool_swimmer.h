/* How the pool demo's duck swims: in laps round the island, or after the pointer. */
#ifndef VIEWER_DEMOS_POOL_SWIMMER_H
#define VIEWER_DEMOS_POOL_SWIMMER_H

#include "maths.h"

#include <lofx/kind.h>
#include <lofx/water.h>

typedef struct swimmer {
    vec3s position, goal;
    float heading; /* in radians about y */
    float lap;     /* how far round its course, in radians */
    bool led;
} swimmer;

/* The duck's speed is a parameter of the scene, through a kind of the demo's own. */
typedef struct swimmer_desc {
    float speed;
} swimmer_desc;
extern const lofx_kind swimmer_kind;

swimmer swimmer_start(void);

/* While it is `led`, it makes for `point`. */
void swimmer_lead(swimmer *duck, bool led, lofx_vec3 point);

/* Swims on by `dt`, to `time`, and leaves a wake in `water` unless that is NULL. */
void swimmer_update(swimmer *duck, float speed, lofx_water *water, double time, float dt);

#endif
