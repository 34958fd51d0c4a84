/* What the manual's fragments for raylib take for granted. */
#include <lofx_raylib.h>
#include <raymath.h>

extern LofxScene fx;
extern Camera3D camera;
extern Camera2D camera2d;
extern Model castle;
extern Mesh statue, plank;
extern Texture2D puff;
extern Vector3 point;

void DrawWorld(void);
void DrawHud(void);
