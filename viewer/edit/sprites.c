#include "edit/sprites.h"

#include "edit/files.h"
#include "edit/textures.h"
#include "presets.h"

#include <string.h>

/* A test holds these to the tables in docs/presets.md. */
static const atlas_sprite first[] = {
    {"smoke", {0, 0, 256, 256}, 2, 2, LOFX_FLIPBOOK_RANDOM},
    {"flame", {256, 0, 256, 256}, 4, 4, LOFX_FLIPBOOK_LOOP},
    {"fireball", {0, 256, 256, 256}, 4, 4, LOFX_FLIPBOOK_LIFE},
    {"star", {256, 256, 128, 64}, 2, 1, LOFX_FLIPBOOK_RANDOM},
    {"glow", {384, 256, 64, 64}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {"ring", {448, 256, 64, 64}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {"jet", {256, 320, 128, 96}, 2, 1, LOFX_FLIPBOOK_RANDOM},
    {"spray", {384, 320, 128, 96}, 2, 1, LOFX_FLIPBOOK_RANDOM},
    {"snowflake", {256, 432, 64, 64}, 2, 2, LOFX_FLIPBOOK_RANDOM},
    {"chip", {336, 432, 64, 64}, 2, 2, LOFX_FLIPBOOK_RANDOM},
    {"dot", {416, 432, 16, 16}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {"droplet", {464, 432, 16, 16}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {"spark", {416, 464, 8, 32}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {"tracer", {448, 464, 8, 32}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {"rain", {480, 464, 8, 32}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {.name = NULL},
};

static const atlas_sprite second[] = {
    {"beam", {0, 368, 32, 128}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {"bolt", {32, 368, 32, 128}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {"bubble", {256, 384, 64, 64}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {"chip", {384, 480, 128, 32}, 4, 1, LOFX_FLIPBOOK_RANDOM},
    {"coin", {448, 128, 64, 64}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {"dot", {192, 320, 32, 32}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {"drop", {128, 320, 64, 32}, 2, 1, LOFX_FLIPBOOK_RANDOM},
    {"dust", {192, 0, 192, 192}, 2, 2, LOFX_FLIPBOOK_RANDOM},
    {"fog", {256, 192, 128, 128}, 1, 2, LOFX_FLIPBOOK_RANDOM},
    {"glow", {384, 128, 64, 64}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {"leaf", {384, 192, 128, 128}, 2, 2, LOFX_FLIPBOOK_RANDOM},
    {"paper", {0, 320, 128, 32}, 4, 1, LOFX_FLIPBOOK_RANDOM},
    {"pixel_blast", {256, 448, 256, 32}, 8, 1, LOFX_FLIPBOOK_LIFE},
    {"pixel_puff", {256, 488, 128, 16}, 8, 1, LOFX_FLIPBOOK_LIFE},
    {"plasma", {64, 368, 32, 128}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {"plus", {448, 384, 64, 64}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {"pop", {256, 320, 256, 64}, 4, 1, LOFX_FLIPBOOK_LIFE},
    {"ray", {224, 448, 32, 64}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {"runes", {0, 0, 192, 192}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {"shock", {128, 192, 128, 128}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {"slash", {128, 368, 64, 128}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {"solid", {232, 400, 16, 16}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {"spark", {232, 328, 16, 48}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {"splat", {0, 192, 128, 128}, 2, 2, LOFX_FLIPBOOK_RANDOM},
    {"swirl", {384, 0, 128, 128}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {"trail", {192, 368, 32, 128}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {"twinkle", {320, 384, 128, 64}, 2, 1, LOFX_FLIPBOOK_RANDOM},
    {"vapor", {96, 368, 32, 128}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {.name = NULL},
};

static const atlas_sprite pixel_art[] = {
    {"explosion", {0, 0, 256, 192}, 4, 3, LOFX_FLIPBOOK_LIFE},
    {"puff", {0, 200, 128, 16}, 8, 1, LOFX_FLIPBOOK_LIFE},
    {"wizard", {0, 224, 32, 32}, 1, 1, LOFX_FLIPBOOK_LIFE},
    {.name = NULL},
};

const atlas builtin_atlases[ATLAS_COUNT] = {
    {"Atlas 1", BUILTIN_FOLDER "textures/atlas.png", 512, first},
    {"Atlas 2", BUILTIN_FOLDER "textures/atlas2.png", 512, second},
    {"Pixels", BUILTIN_FOLDER "textures/pixel_art.png", 256, pixel_art},
};

file_slot slot_of_emitter(sheet *page, int emitter, const char *name) {
    const lofx_param_table *table = lofx_emitter_params();
    return (file_slot){page, table, lofx_params_find(table, name), &page->emitters[emitter]};
}

void *slot_field(const file_slot *slot) { return (char *)slot->owner + slot->param->offset; }

/* A table lists a texture's region next. */
lofx_rect *slot_region(const file_slot *slot) {
    const lofx_param *next = slot->param + 1;
    const bool found = slot->param->type == LOFX_PARAM_TEXTURE &&
                       next < slot->table->params + slot->table->count &&
                       next->type == LOFX_PARAM_RECT;
    return found ? (lofx_rect *)((char *)slot->owner + next->offset) : NULL;
}

const lofx_param *slot_flipbook_param(const file_slot *slot) {
    return slot_region(slot) ? lofx_params_find(slot->table, "flipbook") : NULL;
}

lofx_flipbook *slot_flipbook(const file_slot *slot) {
    const lofx_param *param = slot_flipbook_param(slot);
    return param ? (lofx_flipbook *)((char *)slot->owner + param->offset) : NULL;
}

static lofx_area size_in(const file_slot *slot) {
    const lofx_texture *texture = slot_region(slot) ? *(lofx_texture **)slot_field(slot) : NULL;
    const lofx_texture_info *info = texture ? lofx_texture_get_info(texture) : NULL;
    return info ? (lofx_area){0, 0, info->width, info->height} : (lofx_area){0};
}

static void cut(const file_slot *slot, lofx_rect region) {
    *slot_region(slot) = region;
    if (slot_flipbook(slot)) {
        lofx_params_reset(slot_flipbook_param(slot)->table, slot_flipbook(slot));
    }
}

bool slot_load(document *doc, const file_slot *slot, const char *path) {
    const lofx_area before = size_in(slot);
    if (!sheet_name_file(doc, slot->page, slot->param->type, slot_field(slot), path)) {
        return false;
    }
    const lofx_area after = size_in(slot);
    if (before.width > 0 && (before.width != after.width || before.height != after.height)) {
        cut(slot, (lofx_rect){0, 0, 1, 1});
    }
    return document_commit(doc, slot->page);
}

typedef struct likeness {
    const lofx_texture *pixels;
    lofx_texture *found;
} likeness;

static bool look_further(void *user, lofx_param_type type, void *field) {
    likeness *search = user;
    if (type == LOFX_PARAM_TEXTURE &&
        textures_look_alike(*(lofx_texture **)field, search->pixels)) {
        search->found = *(lofx_texture **)field;
    }
    return !search->found;
}

bool slot_load_atlas(document *doc, const file_slot *slot, const atlas *source,
                     const lofx_texture *pixels) {
    likeness search = {pixels, NULL};
    if (sheet_visit_files(slot->page, look_further, &search)) {
        return slot_load(doc, slot, source->path);
    }
    *(lofx_texture **)slot_field(slot) = search.found;
    return document_commit(doc, slot->page);
}

bool slot_take_sprite(document *doc, const file_slot *slot, const atlas_sprite *sprite) {
    const lofx_area texels = sprite->texels;
    const float side = (float)size_in(slot).width;
    cut(slot, (lofx_rect){(float)texels.x / side, (float)texels.y / side,
                          (float)texels.width / side, (float)texels.height / side});
    lofx_flipbook *frames = slot_flipbook(slot);
    if (frames) {
        frames->columns = sprite->columns;
        frames->rows = sprite->rows;
        frames->mode = sprite->mode;
        frames->first_frame = frames->frame_count = 0;
    }
    return document_commit(doc, slot->page);
}
