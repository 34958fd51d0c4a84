/* A game that draws a floor of its own, and the rig's scene, with GL. */
#ifndef TESTS_SCENE_STUDIO_H
#define TESTS_SCENE_STUDIO_H

#include "rig.h"
#include "support/game_gl.h"

enum { WIDTH = 320, HEIGHT = 180, BYTES = 4 * WIDTH * HEIGHT };

typedef struct studio {
    headless *screen;
    GladGLContext api;
    lofx_gl
        *renderers[2]; /* with shaders, and without; a profile that has none has only the first */
    int paths;
    lofx_gl *gl; /* the one in use */
    lofx_texture *floor;
    lofx_color sky;
    bool is_plain; /* the floor has the sky's colour, in place of its tiles */
} studio;

studio open_studio(lofx_gl_profile profile);
void close_studio(const studio *room);

/* Renders one command of the game's. */
void draw_own(const studio *room, const lofx_command *command);
void clear_to_sky(const studio *room);

/* Clears first. */
void draw_floor(const studio *room, const lofx_camera *camera);
void draw_scene(const studio *room, const lofx_camera *camera, unsigned stages);

static inline const uint8_t *pixel_of(const uint8_t *picture, int x, int y) {
    return picture + (ptrdiff_t)4 * (y * WIDTH + x);
}

double psnr(const uint8_t *a, const uint8_t *b);
double psnr_within(const uint8_t *a, const uint8_t *b, lofx_area area);

#endif
