/* Draws an emitter's large sprites for as few pixels as it can: trimmed, and in slabs where they
   are soft and overlap enough.

   A slab has one depth, so a sprite that joins one would jump against the walls round it. Instead,
   sprites slide along the line of sight to a sheet in the middle of their emitter, by as much as
   a slab would suit them. That changes smoothly, and moves nothing on the screen. Only sprites
   that have arrived go into a slab, so whether they do changes nothing but their sharpness. */
#ifndef LOFX_DRAW_LARGE_H
#define LOFX_DRAW_LARGE_H

#include "draw/slabs.h"
#include "draw/trim.h"

/* Trimming a sprite takes the CPU about as long as the GPU takes to shade what it saves of one
   this many pixels wide. */
enum { LOFX_LARGE_WIDTH = 36 };

/* What lasts while one world is drawn for one view. */
typedef struct lofx_large_pass {
    lofx_slabs slabs;
    float quality;
    lofx_vec3 up;
    float sheet, hold; /* the latest sheet's depth, and how firmly it draws the next to itself */
    float pixels;      /* of the sprites so far, if there is no list */
} lofx_large_pass;

/* Appends a sprite in a way of its own, or returns false to have it drawn as usual. */
typedef bool lofx_sprite_writer(void *user, const lofx_trimmed *sprite,
                                const lofx_draw_state *state);

/* One emitter's sprites, in the order to draw them. Their state is the pass's. */
typedef struct lofx_large_sprites {
    lofx_sprites all;
    lofx_footprint *footprints;    /* room for one each */
    const lofx_outlines *outlines; /* may be NULL */
    int scale; /* 1, 2 or 4 to ask for a size, or 0 to leave it to the quality */
    bool premultiplied;
    bool adds;                 /* they only add light, so their order does not matter */
    lofx_vec3 spawn_center;    /* where their effect spawned them */
    float stand_for;           /* how many sprites each counts as, if they are a sample */
    lofx_sprite_writer *write; /* may be NULL */
    void *user;
} lofx_large_sprites;

void lofx_draw_large(lofx_large_pass *pass, const lofx_large_sprites *sprites);

/* The pixels that the pass has cost so far, if it has no list. */
static inline float large_pass_pixels(const lofx_large_pass *pass) {
    return pass->pixels + lofx_slabs_overhead(&pass->slabs);
}

#endif
