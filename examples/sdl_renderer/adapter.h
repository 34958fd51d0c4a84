/* Runs draw lists on an SDL_Renderer, from SDL 2.0.18. A game copies this and software.*. */
#ifndef SDL_RENDERER_ADAPTER_H
#define SDL_RENDERER_ADAPTER_H

#include <lofx/draw.h>

#include <SDL.h>

typedef struct sdl_adapter sdl_adapter;

/* Destroy it before the renderer. After SDL_RENDER_DEVICE_RESET, make a new one. A game that
   chooses its render driver must set SDL_HINT_RENDER_BATCHING, or each triangle is a draw call. */
sdl_adapter *sdl_adapter_create(SDL_Renderer *renderer);
void sdl_adapter_destroy(sdl_adapter *sdl);

/* Make draw lists with these. */
lofx_caps sdl_adapter_caps(const sdl_adapter *sdl);

/* Draws the stages whose bits are given into `frame`, a target texture that holds the game's
   picture, and leaves that the target. After a failure, SDL_GetError() has the cause. */
bool sdl_adapter_render(sdl_adapter *sdl, const lofx_draw_list *list, unsigned stages,
                        SDL_Texture *frame);

#endif
