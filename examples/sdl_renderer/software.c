#include "software.h"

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

/* Triangles go one at a time. Given two that make a rectangle, SDL would fill or copy that instead,
   which leaves white strips in a blur and forgets the blend mode. */
bool sdl_software_draw(SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Vertex *corners,
                       int count) {
    int width = 1;
    int height = 1;
    bool drawn = !texture || !SDL_QueryTexture(texture, NULL, NULL, &width, &height);
    for (int first = 0; drawn && first < count; first += 3) {
        SDL_Vertex v[3];
        for (int i = 0; i < 3; i++) {
            v[i] = corners[first + i];
            v[i].position = (SDL_FPoint){SDL_roundf(v[i].position.x), SDL_roundf(v[i].position.y)};
        }
        mend((float *[]){&v[0].tex_coord.x, &v[1].tex_coord.x, &v[2].tex_coord.x}, width);
        mend((float *[]){&v[0].tex_coord.y, &v[1].tex_coord.y, &v[2].tex_coord.y}, height);
        drawn = !SDL_RenderGeometry(renderer, texture, v, 3, NULL, 0);
    }
    return drawn;
}
