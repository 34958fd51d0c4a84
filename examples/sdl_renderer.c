/* lofx with no GL at all: SDL_RenderGeometry runs the draw list. A renderer for any other API that
   draws textured triangles has the same three parts: textures, blending and projection.

       example-sdl-renderer media/presets/fire.json            plays it in a window
       example-sdl-renderer media/presets/fire.json fire.bmp   saves its best moment */
#include <lofx/io.h>
#include <lofx/lofx.h>

#include <SDL.h>
#include <stdio.h>

enum { WIDTH = 640, HEIGHT = 360, FPS = 60, MAX_TEXTURES = 64 };

typedef struct sdl_backend {
    SDL_Renderer *renderer;
    uint32_t texture_ids[MAX_TEXTURES];
    SDL_Texture *textures[MAX_TEXTURES];
    SDL_Vertex corners[LOFX_MAX_COMMAND_QUADS * 6];
} sdl_backend;

/* SDL blends straight alpha, so it gets a straight copy. Multiplying is premultiplied always. */
static SDL_Texture *upload(SDL_Renderer *renderer, const lofx_texture *texture, bool straight) {
    const lofx_texture_info *info = lofx_texture_get_info(texture);
    uint8_t *copy = SDL_calloc((size_t)info->width * (size_t)info->height, 4);
    SDL_Texture *result = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                            SDL_TEXTUREACCESS_STATIC, info->width, info->height);
    if (copy && result) {
        lofx_texture_copy_straight(texture, copy);
        SDL_UpdateTexture(result, NULL, straight ? copy : info->pixels, info->width * 4);
        SDL_SetTextureScaleMode(result, SDL_ScaleModeLinear);
    }
    SDL_free(copy);
    return result;
}

static SDL_Texture *find_texture(sdl_backend *sdl, const lofx_draw_state *state) {
    const bool straight = state->blend != LOFX_BLEND_MULTIPLY;
    for (int i = 0; state->texture && i < MAX_TEXTURES; i++) {
        const uint32_t id = lofx_texture_get_info(state->texture)->id * 2 + straight;
        if (!sdl->texture_ids[i]) {
            sdl->texture_ids[i] = id;
            sdl->textures[i] = upload(sdl->renderer, state->texture, straight);
        }
        if (sdl->texture_ids[i] == id) {
            return sdl->textures[i];
        }
    }
    return NULL;
}

static SDL_BlendMode blend_mode(lofx_blend blend) {
    switch (blend) {
    case LOFX_BLEND_NONE: return SDL_BLENDMODE_NONE;
    case LOFX_BLEND_ADD: return SDL_BLENDMODE_ADD;
    case LOFX_BLEND_MULTIPLY: return SDL_BLENDMODE_MUL;
    default: return SDL_BLENDMODE_BLEND;
    }
}

/* SDL is 2D and does not clip in depth: false for a vertex behind the near plane. */
static bool project(const float m[16], const lofx_triangles *mesh, int index, SDL_Vertex *corner) {
    const lofx_vec3 p = mesh->vertices[index].position;
    const lofx_rgba8 color = mesh->vertices[index].color;
    const lofx_uv uv = mesh->uvs ? mesh->uvs[index] : (lofx_uv){0, 0};
    float clip[4];
    for (int i = 0; i < 4; i++) {
        clip[i] = m[i] * p.x + m[4 + i] * p.y + m[8 + i] * p.z + m[12 + i];
    }
    if (clip[2] <= -clip[3]) {
        return false;
    }
    const SDL_FPoint pixel = {(1 + clip[0] / clip[3]) * WIDTH / 2,
                              (1 - clip[1] / clip[3]) * HEIGHT / 2};
    *corner = (SDL_Vertex){pixel, {color.r, color.g, color.b, color.a}, {uv.u, uv.v}};
    return true;
}

/* With no capabilities, a world writes nothing but triangles. */
static bool draw_triangles(sdl_backend *sdl, const lofx_command *command) {
    const lofx_triangles *mesh = &command->as.triangles;
    int count = 0;
    for (int i = 0; i < mesh->index_count; i += 3) {
        bool visible = true;
        for (int k = 0; visible && k < 3; k++) {
            visible = project(command->state.transform, mesh, mesh->indices[i + k],
                              &sdl->corners[count + k]);
        }
        count += visible ? 3 : 0;
    }
    SDL_Texture *texture = find_texture(sdl, &command->state);
    SDL_SetTextureBlendMode(texture, blend_mode(command->state.blend));
    return SDL_RenderGeometry(sdl->renderer, texture, sdl->corners, count, NULL, 0) == 0;
}

static bool draw(sdl_backend *sdl, const lofx_world *world, const lofx_preview *hint,
                 lofx_draw_list *list) {
    const lofx_look_at look = {.eye = hint->eye, .target = hint->target, .fov = hint->fov};
    const lofx_camera camera = lofx_camera_perspective(WIDTH, HEIGHT, &look);
    lofx_draw_list_reset(list);
    lofx_world_draw(world, &camera, list);

    SDL_SetRenderDrawColor(sdl->renderer, 32, 40, 56, 255);
    bool drawn = SDL_RenderClear(sdl->renderer) == 0;
    int count = 0;
    const lofx_command *commands = lofx_draw_list_commands(list, &count);
    for (int i = 0; drawn && i < count; i++) {
        drawn = draw_triangles(sdl, &commands[i]);
    }
    return drawn;
}

static bool save(SDL_Renderer *renderer, const char *path) {
    SDL_Surface *shot = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 24, SDL_PIXELFORMAT_RGB24);
    const bool saved = shot &&
                       SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB24, shot->pixels,
                                            shot->pitch) == 0 &&
                       SDL_SaveBMP(shot, path) == 0;
    SDL_FreeSurface(shot);
    return saved;
}

static void start(lofx_world *world, lofx_effect *effect, const lofx_preview *hint) {
    lofx_play_desc desc = lofx_play_defaults();
    desc.position = hint->position;
    desc.orientation = lofx_aim(world, hint->aim);
    lofx_play_with(world, effect, &desc);
}

static bool play(sdl_backend *sdl, lofx_effect *effect, lofx_world *world, lofx_draw_list *list,
                 const char *shot) {
    const lofx_preview *hint = &lofx_effect_get_desc(effect)->preview;
    start(world, effect, hint);
    if (shot) {
        for (long step = SDL_lroundf(hint->time * FPS); step > 0; step--) {
            lofx_world_update(world, 1.0f / FPS);
        }
        return draw(sdl, world, hint, list) && save(sdl->renderer, shot);
    }
    for (Uint64 before = SDL_GetTicks64(); !SDL_QuitRequested();) {
        if (lofx_world_get_stats(world).instances == 0) {
            start(world, effect, hint);
        }
        const Uint64 now = SDL_GetTicks64();
        lofx_world_update(world, (float)(now - before) / 1000);
        before = now;
        if (!draw(sdl, world, hint, list)) {
            return false;
        }
        SDL_RenderPresent(sdl->renderer);
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
    }
    return true;
}

static bool run(sdl_backend *sdl, lofx_context *ctx, const char *path, const char *shot) {
    const lofx_draw_list_desc list_desc = lofx_draw_list_defaults((lofx_caps){0});
    lofx_draw_list *list = lofx_draw_list_create(ctx, &list_desc);
    lofx_world *world = lofx_world_create(ctx, NULL);
    lofx_effect *effect = lofx_effect_load(ctx, path);
    if (!list || !world || !effect) {
        SDL_SetError("%s", lofx_last_error(ctx));
        return false;
    }
    const lofx_collider ground = {.type = LOFX_COLLIDER_PLANE, .normal = {0, 1, 0}};
    lofx_world_set_colliders(world, &ground, 1);
    return play(sdl, effect, world, list, shot);
}

int main(int argc, char **argv) {
    if (argc < 2 || argc > 3) {
        fputs("Usage: example-sdl-renderer EFFECT.json [SHOT.bmp]\n", stderr);
        return 2;
    }
    static sdl_backend sdl;
    SDL_Window *window = NULL;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    lofx_context *ctx = lofx_context_create(NULL);
    const bool played =
        ctx && SDL_Init(SDL_INIT_VIDEO) == 0 &&
        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &sdl.renderer) == 0 &&
        run(&sdl, ctx, argv[1], argv[2]);
    if (!played) {
        fprintf(stderr, "%s\n", SDL_GetError());
    }
    lofx_context_destroy(ctx);
    SDL_DestroyRenderer(sdl.renderer); /* and its textures */
    SDL_DestroyWindow(window);
    SDL_Quit();
    return played ? 0 : 1;
}
