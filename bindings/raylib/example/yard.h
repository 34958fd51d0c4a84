/* The castle yard's art. raylib draws its ground, and lofx lights and shades its meshes. */
#ifndef YARD_H
#define YARD_H

#include <lofx_raylib.h>

void LoadYard(LofxScene fx);
void UnloadYard(void);
void PlaceKegs(LofxScene fx, const Matrix *transforms, int count);

/* Clears, and draws the ground. Call it inside BeginMode3D(). */
void DrawYard(void);
void DrawScore(int left, int clicks);

#endif
