/* Works round the habits of SDL's software renderer. No other port needs this. */
#ifndef SDL_RENDERER_SOFTWARE_H
#define SDL_RENDERER_SOFTWARE_H

#include <SDL.h>

/* Adjusts a triangle for the way that renderer rounds; on any other, does nothing. `texture` may be
   NULL. Draw the triangle alone: given two that make a rectangle, SDL would fill or copy that
   instead, which leaves white strips in a blur and forgets the blend mode. */
void sdl_software_mend(const SDL_RendererInfo *info, SDL_Texture *texture, SDL_Vertex v[3]);

#endif
