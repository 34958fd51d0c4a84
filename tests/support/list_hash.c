#include "support/list_hash.h"

#define ADD(hash, value) add(hash, &(value), sizeof(value))

/* FNV-1a */
static void add(uint64_t *hash, const void *bytes, size_t size) {
    for (size_t i = 0; bytes && i < size; i++) {
        *hash = (*hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3;
    }
}

static void add_uniforms(uint64_t *hash, const lofx_shading *shading) {
    const lofx_uniform *uniforms = lofx_program_get_info(shading->program)->desc.uniforms;
    size_t floats = 0;
    for (int i = 0; i < LOFX_MAX_UNIFORMS && uniforms[i].name; i++) {
        floats +=
            (size_t)uniforms[i].components * (size_t)(uniforms[i].count ? uniforms[i].count : 1);
    }
    add(hash, shading->uniforms, floats * sizeof(float));
}

static void add_triangles(uint64_t *hash, const lofx_triangles *triangles) {
    const size_t vertices = (size_t)triangles->vertex_count;
    add(hash, triangles->vertices, vertices * sizeof(lofx_vertex));
    add(hash, triangles->uvs, vertices * sizeof(lofx_uv));
    add(hash, triangles->indices, (size_t)triangles->index_count * sizeof(uint16_t));
}

static void add_command(uint64_t *hash, const lofx_command *command) {
    const lofx_sprites *sprites = &command->as.sprites;
    ADD(hash, command->type);
    ADD(hash, command->stage);
    ADD(hash, command->state.transform);
    ADD(hash, command->state.blend);
    ADD(hash, command->state.depth);
    ADD(hash, command->state.depth_bias);
    if (command->state.texture) {
        ADD(hash, lofx_texture_get_info(command->state.texture)->width);
    }
    if (command->state.shading.program) {
        add_uniforms(hash, &command->state.shading);
    }
    if (command->type == LOFX_COMMAND_TRIANGLES) {
        add_triangles(hash, &command->as.triangles);
    } else if (command->type == LOFX_COMMAND_SPRITES) {
        add(hash, sprites->sprites, (size_t)sprites->count * sizeof(lofx_sprite));
        add(hash, sprites->forms,
            (size_t)(sprites->one_form ? 1 : sprites->count) * sizeof(lofx_sprite_form));
    }
}

static uint64_t list_hash(const lofx_draw_list *list) {
    uint64_t hash = 0xcbf29ce484222325;
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(list, &count);
    for (int i = 0; i < count; i++) {
        add_command(&hash, &commands[i]);
    }
    return hash;
}

uint64_t scene_hash(lofx_scene *scene) {
    const lofx_camera camera = lofx_camera_perspective(160, 90, &(lofx_look_at){.eye = {0, 3, 9}});
    lofx_caps caps = {.premultiplied = true,
                      .depth = true,
                      .color_mask = true,
                      .max_texture_size = 2048,
                      .capture = true,
                      .targets = true};
    uint64_t hash = 0;
    for (int path = 0; path < 2; path++) {
        caps.shaders = path == 1;
        const lofx_draw_list *list = lofx_scene_get_list(scene, caps, &camera, LOFX_STAGE_ALL);
        hash = hash * 31 + (list ? list_hash(list) : 0);
    }
    return hash;
}

void play_each_effect(lofx_scene *scene) {
    for (int i = 0; i < lofx_scene_get_desc(scene)->effect_count; i++) {
        const char *name = lofx_scene_get_desc(scene)->effects[i].name;
        lofx_scene_play(scene, name, (lofx_vec3){0.1f * (float)i, 0, 0});
    }
}
