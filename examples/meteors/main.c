/* An SDL2 game on OpenGL ES 2. Click on the meteors before they reach the city.

       example-meteors [--shot OUT.png] */
#include "city.h"

#include <lofx/gl.h>

#include <GLES2/gl2.h>
#include <SDL.h>
#include <stdio.h>

typedef struct app {
    SDL_Window *window;
    lofx_gl *gl;
    lofx_camera camera;
    game state;
} app;

/* The game's own orthographic matrix goes straight into the camera. */
static lofx_camera side_view(void) {
    lofx_camera camera = lofx_camera_defaults(WIDTH, HEIGHT);
    camera.projection[0] = 2 / VIEW_WIDTH;
    camera.projection[5] = 2 / VIEW_HEIGHT;
    camera.projection[10] = -1 / VIEW_WIDTH;
    camera.projection[13] = 2 * BAY_DEPTH / VIEW_HEIGHT - 1;
    return camera;
}

static void draw(app *a) {
    city_draw(&a->state);
    lofx_gl_draw_scene(a->gl, a->state.fx, &a->camera, LOFX_STAGE_ALL);
}

/* False once the player has had enough. */
static bool take_input(game *g) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_MOUSEBUTTONDOWN) {
            const float x = ((float)event.button.x / WIDTH - 0.5f) * VIEW_WIDTH;
            const float y = (1 - (float)event.button.y / HEIGHT) * VIEW_HEIGHT - BAY_DEPTH;
            game_shoot(g, (lofx_vec3){x, y, 0});
        } else if (event.type == SDL_QUIT ||
                   (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
            return false;
        }
    }
    return true;
}

static void play(app *a) {
    int shown_score = -1;
    for (Uint64 before = SDL_GetTicks64(); take_input(&a->state);) {
        if (shown_score != a->state.score) {
            char title[64];
            shown_score = a->state.score;
            snprintf(title, sizeof title, "Meteors: %d shot", shown_score);
            SDL_SetWindowTitle(a->window, title);
        }
        const Uint64 now = SDL_GetTicks64();
        game_update(&a->state, SDL_min((float)(now - before) / 1000, LONGEST_STEP));
        before = now;
        draw(a);
        SDL_GL_SwapWindow(a->window);
    }
}

/* Shoots one meteor, lets the others through, and shoots again. */
static bool shoot(app *a, const char *path) {
    static uint8_t pixels[WIDTH * HEIGHT * 4];
    game *g = &a->state;
    for (int step = 0; step < 560; step++) {
        if (step == 0 || step == 130 || step == 542) {
            game_shoot(g, g->meteors[1].position);
        }
        game_update(g, SHOT_STEP);
    }
    draw(a);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels); /* GLES2 has no RGB */
    for (size_t i = 0; i < sizeof pixels / 4; i++) {
        SDL_memmove(&pixels[3 * i], &pixels[4 * i], 3);
    }
    return save_shot(path, pixels, true);
}

/* SDL gives an object pointer, which ISO C cannot cast to a function pointer. */
static lofx_gl_function get_function(const char *name) {
    const union {
        void *address;
        lofx_gl_function function;
    } found = {SDL_GL_GetProcAddress(name)};
    return found.function;
}

static bool load(app *a, lofx_context *ctx) {
    lofx_gl_desc gl_desc = lofx_gl_defaults();
    gl_desc.get_function = get_function;
    gl_desc.profile = LOFX_GL_GLES2; /* even where the driver offers more */
    a->gl = lofx_gl_create(ctx, &gl_desc);
    a->camera = side_view();
    return a->gl && city_set_up(&a->camera) && game_create(&a->state, ctx);
}

static SDL_Window *open_window(void) {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 2);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    return SDL_CreateWindow("Meteors", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH,
                            HEIGHT, SDL_WINDOW_OPENGL);
}

int main(int argc, char **argv) {
    const char *shot = argc == 3 && SDL_strcmp(argv[1], "--shot") == 0 ? argv[2] : NULL;
    if (argc > 1 && !shot) {
        fputs("Usage: example-meteors [--shot OUT.png]\n", stderr);
        return 2;
    }
    app a = {.window = SDL_Init(SDL_INIT_VIDEO) == 0 ? open_window() : NULL};
    SDL_GLContext context = a.window ? SDL_GL_CreateContext(a.window) : NULL;
    if (!context) {
        fprintf(stderr, "cannot open a window: %s\n", SDL_GetError());
        SDL_Quit();
        return 1;
    }
    SDL_GL_SetSwapInterval(1);

    lofx_context *ctx = create_context();
    const bool fine = ctx && load(&a, ctx) && (!shot || shoot(&a, shot));
    if (fine && !shot) {
        play(&a);
    }
    lofx_gl_destroy(a.gl);
    lofx_context_destroy(ctx); /* and all that was made from it */
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(a.window);
    SDL_Quit();
    return fine ? 0 : 1;
}
