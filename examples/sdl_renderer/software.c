#include "software.h"

#include <stdbool.h>

/* SDL cuts coordinates down to whole texels, and takes one more off a triangle's largest. Left
   alone, that drags each pass of a blur a little farther across the picture. */
static void mend(float *coordinates[3], int texels) {
    int whole[3];
    for (int i = 0; i < 3; i++) {
        whole[i] = (int)SDL_lroundf(*coordinates[i] * (float)texels);
    }
    const int largest = SDL_max(whole[0], SDL_max(whole[1], whole[2]));
    const bool same = whole[0] == whole[1] && whole[1] == whole[2]; /* nothing is taken off these */
    for (int i = 0; i < 3; i++) {
        const int texel = same ? SDL_min(largest, texels - 1) : whole[i] + (whole[i] == largest);
        *coordinates[i] = SDL_min(((float)texel + 0.5f) / (float)texels, 1);
    }
}

void sdl_software_mend(const SDL_RendererInfo *info, SDL_Texture *texture, SDL_Vertex v[3]) {
    if (!(info->flags & SDL_RENDERER_SOFTWARE)) {
        return;
    }
    for (int i = 0; i < 3; i++) {
        v[i].position = (SDL_FPoint){SDL_roundf(v[i].position.x), SDL_roundf(v[i].position.y)};
    }
    int width = 0;
    int height = 0;
    if (texture && !SDL_QueryTexture(texture, NULL, NULL, &width, &height)) {
        mend((float *[]){&v[0].tex_coord.x, &v[1].tex_coord.x, &v[2].tex_coord.x}, width);
        mend((float *[]){&v[0].tex_coord.y, &v[1].tex_coord.y, &v[2].tex_coord.y}, height);
    }
}
