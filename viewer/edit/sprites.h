/* The sprites in the built-in atlases, and giving one, or any file, to a parameter. */
#ifndef VIEWER_EDIT_SPRITES_H
#define VIEWER_EDIT_SPRITES_H

#include "edit/document.h"

enum { ATLAS_COUNT = 3 };

typedef struct atlas_sprite {
    const char *name;
    lofx_area texels;
    int columns, rows;
    lofx_flipbook_mode mode;
} atlas_sprite;

typedef struct atlas {
    const char *title, *path;
    int side;
    const atlas_sprite *sprites; /* they end with one that has no name */
} atlas;

extern const atlas builtin_atlases[ATLAS_COUNT];

/* A parameter of a sheet's draft that names a file. `owner` is the struct that `table` describes.
 */
typedef struct file_slot {
    sheet *page;
    const lofx_param_table *table;
    const lofx_param *param;
    void *owner;
} file_slot;

/* Of the emitter's parameter that is called `name`. */
file_slot slot_of_emitter(sheet *page, int emitter, const char *name);
void *slot_field(const file_slot *slot);

/* What cuts up a texture, in the same owner; NULL if there is no such parameter. */
lofx_rect *slot_region(const file_slot *slot);
const lofx_param *slot_flipbook_param(const file_slot *slot);
lofx_flipbook *slot_flipbook(const file_slot *slot);

/* Each of these commits, and reports a failure. */

/* An empty path takes the file away. An image of another size than the last is used whole. */
bool slot_load(document *doc, const file_slot *slot, const char *path);

/* Gives it an atlas, whose `pixels` these are. A copy that the sheet names already is preferred. */
bool slot_load_atlas(document *doc, const file_slot *slot, const atlas *source,
                     const lofx_texture *pixels);

/* Sets the region and the flipbook, to those of a sprite in the atlas that the slot holds. */
bool slot_take_sprite(document *doc, const file_slot *slot, const atlas_sprite *sprite);

#endif
