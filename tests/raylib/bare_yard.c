/* Stands in for the example's art, of which `lofx render` knows only the background. */
#include "yard.h"

void LoadYard(LofxScene fx) {
    const char *const meshes[] = {"stones", "kegs", "stone_shadows", "keg_shadows"};
    for (int i = 0; i < 4; i++) {
        lofx_scene_enable(fx.scene, meshes[i], false);
    }
}

void UnloadYard(void) {}

void PlaceKegs(LofxScene fx, const Matrix *transforms, int count) {
    (void)fx, (void)transforms, (void)count;
}

void DrawYard(void) { ClearBackground((Color){64, 80, 128, 255}); }

void DrawScore(int left, int clicks) { (void)left, (void)clicks; }
