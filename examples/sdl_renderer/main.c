/* lofx with no GL call at all: SDL_Renderer draws fire, water and tilt-shift, or any effect file.

       example-sdl-renderer [--shot OUT.png] [EFFECT.json] */
#include "adapter.h"
#include "demo.h"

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

static bool draw(const screen *sdl, const demo *shown, lofx_draw_list *list) {
    demo_draw(shown, list);
    return checked(sdl_adapter_render(sdl->adapter, list, LOFX_STAGE_ALL, sdl->frame));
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

static bool play(const screen *sdl, demo *shown, lofx_draw_list *list) {
    for (Uint64 before = SDL_GetTicks64(); !wants_to_quit();) {
        const Uint64 now = SDL_GetTicks64();
        demo_update(shown, SDL_min((float)(now - before) / 1000, LONGEST_STEP));
        before = now;
        if (!draw(sdl, shown, list)) {
            return false;
        }
        SDL_SetRenderTarget(sdl->renderer, NULL);
        SDL_RenderCopy(sdl->renderer, sdl->frame, NULL, NULL);
        SDL_RenderPresent(sdl->renderer);
    }
    return true;
}

static bool shoot(const screen *sdl, demo *shown, lofx_draw_list *list, const char *path) {
    static uint8_t pixels[WIDTH * HEIGHT * 3];
    demo_run_to_best_moment(shown);
    return draw(sdl, shown, list) &&
           checked(!SDL_RenderReadPixels(sdl->renderer, NULL, SDL_PIXELFORMAT_RGB24, pixels,
                                         WIDTH * 3)) &&
           save_shot(path, pixels, false);
}

static bool run(const screen *sdl, lofx_context *ctx, const char *effect, const char *shot) {
    const lofx_draw_list_desc desc = lofx_draw_list_defaults(sdl_adapter_caps(sdl->adapter));
    lofx_draw_list *list = lofx_draw_list_create(ctx, &desc);
    demo shown;
    return list && demo_create(&shown, ctx, effect) &&
           (shot ? shoot(sdl, &shown, list, shot) : play(sdl, &shown, list));
}

int main(int argc, char **argv) {
    const char *shot = argc > 2 && SDL_strcmp(argv[1], "--shot") == 0 ? argv[2] : NULL;
    const int rest = shot ? 3 : 1;
    if (argc > rest + 1 || (argc > rest && argv[rest][0] == '-')) {
        fputs("Usage: example-sdl-renderer [--shot OUT.png] [EFFECT.json]\n", stderr);
        return 2;
    }
    screen sdl = {0};
    lofx_context *ctx = create_context();
    const bool played = ctx && checked(open_screen(&sdl)) && run(&sdl, ctx, argv[rest], shot);
    lofx_context_destroy(ctx);
    sdl_adapter_destroy(sdl.adapter);
    SDL_DestroyTexture(sdl.frame);
    SDL_DestroyRenderer(sdl.renderer);
    SDL_DestroyWindow(sdl.window);
    SDL_Quit();
    return played ? 0 : 1;
}
