/* A world in a room, drawn with GL. */
#ifndef TESTS_WALLS_STUDIO_H
#define TESTS_WALLS_STUDIO_H

#include "room.h"
#include "support/game_gl.h"

typedef struct studio {
    int width, height;
    headless *screen;
    GladGLContext api;
    lofx_context *ctx;
    lofx_gl *gl;
    lofx_draw_list *list;
    lofx_world *world;
    lofx_level *level;
    room walls;
    lofx_rgba8 wall_color;
    bool is_reversed;
} studio;

static inline bool studio_open(studio *s, lofx_gl_profile profile, lofx_path path) {
    char error[256];
    s->screen = headless_open(&(headless_desc){profile, s->width, s->height, false, false}, error,
                              sizeof error);
    s->ctx = lofx_context_create(NULL);
    s->gl = s->screen
                ? lofx_gl_create(s->ctx, &(lofx_gl_desc){headless_get_function, profile, path})
                : NULL;
    if (s->gl) {
        load_game_gl(&s->api, profile);
        lofx_draw_list_desc desc = lofx_draw_list_defaults(lofx_gl_get_info(s->gl)->caps);
        desc.prepares_first = true;
        s->list = lofx_draw_list_create(s->ctx, &desc);
    }
    return s->list != NULL;
}

/* An empty world among the walls as they now are. */
static inline void studio_start(studio *s) {
    lofx_world_destroy(s->world);
    lofx_level_destroy(s->level);
    s->world = lofx_world_create(s->ctx, NULL);
    s->level = room_level(s->ctx, &s->walls);
    lofx_world_set_level(s->world, s->level);
}

static inline void studio_close(studio *s) {
    lofx_world_destroy(s->world);
    lofx_level_destroy(s->level);
    lofx_gl_destroy(s->gl);
    lofx_context_destroy(s->ctx);
    headless_close(s->screen);
}

/* Returns the particles' fill, or -1 if it could not be drawn. */
static inline float studio_draw(studio *s, const lofx_camera *camera, uint8_t *picture) {
    lofx_draw_list_reset(s->list);
    lofx_world_draw(s->world, camera, s->list);
    const float fill = lofx_draw_list_get_stats(s->list, s->width, s->height).fill;
    draw_room(&s->walls, camera, s->is_reversed, s->wall_color, s->list);
    const bool is_drawn =
        lofx_gl_render(s->gl, s->list) == LOFX_OK && lofx_draw_list_get_dropped(s->list) == 0;
    headless_read(s->screen, picture);
    return is_drawn ? fill : -1;
}

static inline GLuint attach_texture(const studio *s, GLenum point, GLenum format, GLenum type) {
    GLuint name = 0;
    s->api.GenTextures(1, &name);
    s->api.BindTexture(GL_TEXTURE_2D, name);
    s->api.TexImage2D(GL_TEXTURE_2D, 0, (GLint)format, s->width, s->height, 0, format, type, NULL);
    s->api.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    s->api.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    s->api.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    s->api.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    s->api.FramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, name, 0);
    return name;
}

/* Draws the walls into a new depth texture. */
static inline lofx_texture *studio_depth(studio *s, const lofx_camera *camera) {
    GLint screen = 0;
    GLuint framebuffer = 0;
    s->api.GetIntegerv(GL_FRAMEBUFFER_BINDING, &screen);
    s->api.GenFramebuffers(1, &framebuffer);
    s->api.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach_texture(s, GL_COLOR_ATTACHMENT0, GL_RGBA, GL_UNSIGNED_BYTE);
    const GLuint depth =
        attach_texture(s, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT);
    lofx_draw_list_reset(s->list);
    draw_room(&s->walls, camera, s->is_reversed, s->wall_color, s->list);
    lofx_gl_render(s->gl, s->list);
    s->api.BindFramebuffer(GL_FRAMEBUFFER, (GLuint)screen);
    return lofx_texture_create(
        s->ctx, &(lofx_texture_desc){.width = s->width, .height = s->height, .handle = depth});
}

#endif
