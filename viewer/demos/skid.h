/* The skid demo's geometry. Whatever moves faces +z. */
#ifndef VIEWER_DEMOS_SKID_H
#define VIEWER_DEMOS_SKID_H

#include "demos/mesh.h"

/* Where the wheels touch the ground, each way from the car's middle. */
#define SKID_HALF_TRACK 0.78f
#define SKID_HALF_WHEELBASE 1.15f

/* Limbs hang from their own origins. The ground alone casts no shadow. */
typedef enum skid_piece {
    SKID_CAR,
    SKID_BODY,
    SKID_LEFT_LEG,
    SKID_RIGHT_LEG,
    SKID_LEFT_ARM,
    SKID_RIGHT_ARM,
    SKID_BALL,
    SKID_PROPS,
    SKID_GROUND,
    SKID_PIECES
} skid_piece;

void skid_build(mesh *model, skid_piece piece);

#endif
