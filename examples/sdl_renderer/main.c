/* lofx with no GL call at all: SDL_Renderer draws fire, water and tilt-shift, or any file.

       example-sdl-renderer [--shot OUT.png] [SCENE_OR_EFFECT.json] */
#include "adapter.h"
#include "level.h"

#include <stdio.h>

typedef struct screen {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *frame; /* SDL cannot copy from a window, so the picture is drawn here */
    sdl_adapter *adapter;
} screen;

/* Passes `done` on, and prints SDL's reason if it is false. */
static bool checked(bool done) {
    if (!done) {
        fprintf(stderr, "%s\n", SDL_GetError());
    }
    return done;
}

static bool open_screen(screen *sdl) {
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    if (SDL_Init(SDL_INIT_VIDEO) ||
        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &sdl->window, &sdl->renderer)) {
        return false;
    }
    SDL_SetWindowTitle(sdl->window, "lofx on SDL_Renderer");
    sdl->frame = SDL_CreateTexture(sdl->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET,
                                   WIDTH, HEIGHT);
    sdl->adapter = sdl_adapter_create(sdl->renderer);
    return sdl->frame && sdl->adapter;
}

static bool draw(const screen *sdl, const level *shown) {
    const lofx_draw_list *effects = lofx_scene_get_list(shown->fx, sdl_adapter_caps(sdl->adapter),
                                                        &shown->camera, LOFX_STAGE_ALL);
    return effects &&
           checked(sdl_adapter_render(sdl->adapter, shown->backdrop, LOFX_STAGE_ALL, sdl->frame) &&
                   sdl_adapter_render(sdl->adapter, effects, LOFX_STAGE_ALL, sdl->frame));
}

static bool wants_to_quit(void) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
            return true;
        }
    }
    return false;
}

static bool play(const screen *sdl, level *shown) {
    for (Uint64 before = SDL_GetTicks64(); !wants_to_quit();) {
        const Uint64 now = SDL_GetTicks64();
        lofx_scene_update(shown->fx, SDL_min((float)(now - before) / 1000, LONGEST_STEP));
        before = now;
        if (!draw(sdl, shown)) {
            return false;
        }
        SDL_SetRenderTarget(sdl->renderer, NULL);
        SDL_RenderCopy(sdl->renderer, sdl->frame, NULL, NULL);
        SDL_RenderPresent(sdl->renderer);
    }
    return true;
}

static bool shoot(const screen *sdl, level *shown, const char *path) {
    static uint8_t pixels[WIDTH * HEIGHT * 3];
    level_run_to_best_moment(shown);
    return draw(sdl, shown) &&
           checked(!SDL_RenderReadPixels(sdl->renderer, NULL, SDL_PIXELFORMAT_RGB24, pixels,
                                         WIDTH * 3)) &&
           save_shot(path, pixels, false);
}

int main(int argc, char **argv) {
    const char *shot = argc > 2 && SDL_strcmp(argv[1], "--shot") == 0 ? argv[2] : NULL;
    const int rest = shot ? 3 : 1;
    if (argc > rest + 1 || (argc > rest && argv[rest][0] == '-')) {
        fputs("Usage: example-sdl-renderer [--shot OUT.png] [SCENE_OR_EFFECT.json]\n", stderr);
        return 2;
    }
    screen sdl = {0};
    lofx_context *ctx = create_context();
    level shown;
    const bool played = ctx && checked(open_screen(&sdl)) &&
                        level_create(&shown, ctx, sdl_adapter_caps(sdl.adapter), argv[rest]) &&
                        (shot ? shoot(&sdl, &shown, shot) : play(&sdl, &shown));
    lofx_context_destroy(ctx);
    sdl_adapter_destroy(sdl.adapter);
    SDL_DestroyTexture(sdl.frame);
    SDL_DestroyRenderer(sdl.renderer);
    SDL_DestroyWindow(sdl.window);
    SDL_Quit();
    return played ? 0 : 1;
}
