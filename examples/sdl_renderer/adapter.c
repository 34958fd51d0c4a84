#include "adapter.h"
#include "software.h"

#include <math.h>

enum { MAX_TEXTURES = 64 };

typedef struct cached {
    uint64_t key, last_use;
    uint32_t version;
    SDL_Texture *texture;
} cached;

struct sdl_adapter {
    SDL_Renderer *renderer;
    SDL_RendererInfo info;
    uint64_t uses;
    cached cache[MAX_TEXTURES];
};

sdl_adapter *sdl_adapter_create(SDL_Renderer *renderer) {
    sdl_adapter *sdl = SDL_calloc(1, sizeof *sdl);
    if (sdl) {
        sdl->renderer = renderer;
        SDL_GetRendererInfo(renderer, &sdl->info);
    }
    return sdl;
}

void sdl_adapter_destroy(sdl_adapter *sdl) {
    for (int i = 0; sdl && i < MAX_TEXTURES && sdl->cache[i].key; i++) {
        SDL_DestroyTexture(sdl->cache[i].texture);
    }
    SDL_free(sdl);
}

lofx_caps sdl_adapter_caps(const sdl_adapter *sdl) {
    const int limit = sdl->info.max_texture_width;
    const int size = limit > 0 ? limit : LOFX_MAX_TEXTURE_SIZE;
    return (lofx_caps){.npot = true, .capture = true, .targets = true, .max_texture_size = size};
}

/* A surface becomes a target with no alpha. */
static SDL_Texture *upload(SDL_Renderer *renderer, const lofx_texture *source, bool straight) {
    const lofx_texture_info *info = lofx_texture_get_info(source);
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, info->surface ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_RGBA32,
                          info->surface ? SDL_TEXTUREACCESS_TARGET : SDL_TEXTUREACCESS_STATIC,
                          info->width, info->height);
    uint8_t *copy = info->pixels ? SDL_calloc((size_t)info->width * (size_t)info->height, 4) : NULL;
    if (copy) {
        lofx_texture_copy_straight(source, copy);
        SDL_UpdateTexture(texture, NULL, straight ? copy : info->pixels, info->width * 4);
    }
    SDL_free(copy);
    SDL_SetTextureScaleMode(texture, info->nearest ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
    return texture;
}

/* SDL blends straight alpha, so it gets a straight copy; but multiplying is always premultiplied.
   A texture that is not in the cache takes the place of the one longest unused. */
static SDL_Texture *find_texture(sdl_adapter *sdl, const lofx_texture *source, lofx_blend blend) {
    const lofx_texture_info *info = lofx_texture_get_info(source);
    const bool straight = blend != LOFX_BLEND_MULTIPLY || info->surface;
    const uint64_t key = (uint64_t)info->id * 2 + straight;
    cached *slot = sdl->cache;
    for (cached *each = slot; each < sdl->cache + MAX_TEXTURES && slot->key != key; each++) {
        slot = each->key == key || each->last_use < slot->last_use ? each : slot;
    }
    if (slot->key != key || slot->version != info->version) {
        SDL_DestroyTexture(slot->texture);
        *slot = (cached){key, 0, info->version, upload(sdl->renderer, source, straight)};
    }
    slot->last_use = ++sdl->uses;
    return slot->texture;
}

/* SDL is 2D and does not clip in depth: false for a vertex beyond the near or far plane. */
static bool project(const lofx_command *command, int place, SDL_Rect view, SDL_Vertex *corner) {
    const lofx_triangles *mesh = &command->as.triangles;
    const float *m = command->state.transform;
    const lofx_vec3 p = mesh->vertices[mesh->indices[place]].position;
    const lofx_rgba8 color = mesh->vertices[mesh->indices[place]].color;
    const lofx_uv uv = mesh->uvs ? mesh->uvs[mesh->indices[place]] : (lofx_uv){0, 0};
    float clip[4];
    for (int i = 0; i < 4; i++) {
        clip[i] = m[i] * p.x + m[4 + i] * p.y + m[8 + i] * p.z + m[12 + i];
    }
    const SDL_FPoint pixel = {(1 + clip[0] / clip[3]) * (float)view.w / 2,
                              (1 - clip[1] / clip[3]) * (float)view.h / 2};
    *corner = (SDL_Vertex){pixel, {color.r, color.g, color.b, color.a}, {uv.u, uv.v}};
    return clip[2] > -clip[3] && clip[2] <= clip[3];
}

static bool is_culled(lofx_cull cull, SDL_FPoint a, SDL_FPoint b, SDL_FPoint c) {
    const bool front = (b.x - a.x) * (c.y - a.y) < (b.y - a.y) * (c.x - a.x); /* y is down */
    return cull == (front ? LOFX_CULL_FRONT : LOFX_CULL_BACK);
}

/* Triangles go one at a time, and SDL gathers them into batches. */
static bool draw_triangles(sdl_adapter *sdl, const lofx_command *command) {
    static const SDL_BlendMode modes[] = {[LOFX_BLEND_NONE] = SDL_BLENDMODE_NONE,
                                          [LOFX_BLEND_MULTIPLY] = SDL_BLENDMODE_MUL,
                                          [LOFX_BLEND_ALPHA] = SDL_BLENDMODE_BLEND,
                                          [LOFX_BLEND_ADDITIVE] = SDL_BLENDMODE_ADD};
    const lofx_draw_state *state = &command->state;
    SDL_Texture *texture = state->texture ? find_texture(sdl, state->texture, state->blend) : NULL;
    bool drawn = state->texture ? !SDL_SetTextureBlendMode(texture, modes[state->blend])
                                : !SDL_SetRenderDrawBlendMode(sdl->renderer, modes[state->blend]);
    SDL_Rect view;
    SDL_RenderGetViewport(sdl->renderer, &view);
    for (int i = 0; drawn && i < command->as.triangles.index_count; i += 3) {
        SDL_Vertex v[3];
        if (project(command, i, view, &v[0]) && project(command, i + 1, view, &v[1]) &&
            project(command, i + 2, view, &v[2]) &&
            !is_culled(state->cull, v[0].position, v[1].position, v[2].position)) {
            sdl_software_mend(&sdl->info, texture, v);
            drawn = !SDL_RenderGeometry(sdl->renderer, texture, v, 3, NULL, 0);
        }
    }
    return drawn;
}

/* SDL_RenderClear would ignore the scissor. */
static bool clear(SDL_Renderer *renderer, const lofx_clearing *how) {
    const lofx_color c = how->value;
    SDL_SetRenderDrawColor(renderer, (Uint8)lroundf(c.r * 255), (Uint8)lroundf(c.g * 255),
                           (Uint8)lroundf(c.b * 255), 255);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_NONE);
    return !how->color || !SDL_RenderFillRect(renderer, NULL);
}

static bool aim(sdl_adapter *sdl, const lofx_texture *surface, SDL_Texture *frame, lofx_rect r) {
    SDL_Texture *target = surface ? find_texture(sdl, surface, LOFX_BLEND_NONE) : frame;
    const int x = (int)lroundf(r.x);
    const int y = (int)lroundf(r.y);
    const SDL_Rect scissor = {x, y, (int)lroundf(r.x + r.width) - x,
                              (int)lroundf(r.y + r.height) - y};
    return target && !SDL_SetRenderTarget(sdl->renderer, target) &&
           !SDL_RenderSetClipRect(sdl->renderer, r.width > 0 ? &scissor : NULL);
}

static bool capture(sdl_adapter *sdl, const lofx_capture *what, SDL_Texture *frame) {
    SDL_Rect place = {-what->x, -what->y, 0, 0};
    SDL_QueryTexture(frame, NULL, NULL, &place.w, &place.h);
    return aim(sdl, what->surface, frame, (lofx_rect){0}) &&
           !SDL_RenderCopy(sdl->renderer, frame, NULL, &place);
}

/* Without `shaders` there are no sprites. */
static bool run(sdl_adapter *sdl, const lofx_command *command, SDL_Texture *frame) {
    if (command->type == LOFX_COMMAND_CAPTURE) {
        return capture(sdl, &command->as.capture, frame);
    }
    return aim(sdl, command->state.target, frame, command->state.scissor) &&
           (command->type == LOFX_COMMAND_CLEAR ? clear(sdl->renderer, &command->as.clear)
                                                : draw_triangles(sdl, command));
}

bool sdl_adapter_render(sdl_adapter *sdl, const lofx_draw_list *list, unsigned stages,
                        SDL_Texture *frame) {
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(list, &count);
    bool drawn = true;
    for (unsigned stage = LOFX_STAGE_PREPARE; stage <= LOFX_STAGE_POST; stage *= 2) {
        for (int i = 0; drawn && i < count; i++) {
            drawn = commands[i].stage != (stages & stage) || run(sdl, &commands[i], frame);
        }
    }
    return aim(sdl, NULL, frame, (lofx_rect){0}) && drawn;
}
