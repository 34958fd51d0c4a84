#include "determinism/tally.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void tally_add(tally *t, const void *values, size_t bytes) {
    for (size_t at = 0; at < bytes; at += 4) {
        uint32_t bits;
        memcpy(&bits, (const char *)values + at, sizeof bits);
        t->hash = (t->hash ^ bits) * 0x100000001b3 + (t->hash >> 29);
        t->values++;
    }
}

static void add_command(tally *t, const lofx_command *command) {
    if (command->type == LOFX_COMMAND_SPRITES) {
        const lofx_sprites *sprites = &command->as.sprites;
        for (int i = 0; i < sprites->count; i++) {
            tally_add(t, &sprites->sprites[i], sizeof(lofx_sprite));
            tally_add(t, &sprites->forms[sprites->one_form ? 0 : i], sizeof(lofx_sprite_form));
        }
    } else {
        const lofx_triangles *triangles = &command->as.triangles;
        for (int i = 0; i < triangles->vertex_count; i++) {
            tally_add(t, &triangles->vertices[i], sizeof(lofx_vertex));
            tally_add(t, &triangles->uvs[i], sizeof(lofx_uv));
        }
    }
}

void tally_add_list(tally *t, const lofx_draw_list *list) {
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(list, &count);
    for (int i = 0; i < count; i++) {
        add_command(t, &commands[i]);
    }
}

void tally_print(const tally *t, const char *name, uint32_t seed) {
    printf("%s %" PRIu32 ": %ld values, %016" PRIx64 "\n", name, seed, t->values, t->hash);
}
