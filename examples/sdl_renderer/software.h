/* Works round the habits of SDL's software renderer. No other port needs this. */
#ifndef SDL_RENDERER_SOFTWARE_H
#define SDL_RENDERER_SOFTWARE_H

#include <SDL.h>
#include <stdbool.h>

/* Takes the place of SDL_RenderGeometry. `texture` may be NULL. */
bool sdl_software_draw(SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Vertex *corners,
                       int count);

#endif
