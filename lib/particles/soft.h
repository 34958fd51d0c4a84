/* Soft edges: sprites and ribbons fade where they near a surface. With the game's depth texture a
   shader does that for each pixel. Otherwise they are cut up, and their vertices fade. */
#ifndef LOFX_PARTICLES_SOFT_H
#define LOFX_PARTICLES_SOFT_H

#include "draw/list.h"
#include "level/fade.h"
#include "particles/world.h"

typedef enum lofx_softness { SOFT_NONE, SOFT_VERTICES, SOFT_PIXELS } lofx_softness;

/* What lasts while one world is drawn for one view. */
typedef struct lofx_soft_pass {
    lofx_draw_list *list;
    const lofx_texture *depth_texture; /* or NULL */
    const float *uniforms;             /* the latest, which emitters share if they can */

    /* Of the emitter that is being drawn. */
    lofx_softness softness;
    bool premultiplied;
    lofx_fader fader;
    lofx_plane planes[LOFX_MAX_WORLD_COLLIDERS];
} lofx_soft_pass;

/* A new reference to the program that reads a depth texture. */
lofx_program *lofx_soft_program(lofx_context *ctx);

void lofx_soft_begin(lofx_soft_pass *pass, lofx_draw_list *list, const lofx_camera *camera);

/* Takes up an emitter that has a soft distance. For SOFT_PIXELS, it gives `state` the shading. */
void lofx_soft_load(lofx_soft_pass *pass, const lofx_world *world, const lofx_draw_item *item,
                    lofx_draw_state *state);

/* For SOFT_VERTICES. Each returns false, having written nothing, if nothing is near or the list
   has no room for the pieces. The first is a lofx_sprite_writer, whose user is the pass. */
bool lofx_soft_write_sprite(void *user, const lofx_trimmed *sprite, const lofx_draw_state *state);
bool lofx_soft_write_quad(const lofx_soft_pass *pass, const lofx_vertex corners[4],
                          const lofx_uv uvs[4], const lofx_draw_state *state);

#endif
