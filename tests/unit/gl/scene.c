#include "scene.h"

#include "draw/surface.h"

#include <string.h>

static const lofx_program_desc tinted = {
    .name = "tinted",
    .vertex = "uniform mat4 u_transform; attribute vec4 a_position; attribute vec2 a_stream2;"
              "varying vec2 v_uv;"
              "void main() { gl_Position = u_transform * a_position; v_uv = a_stream2; }",
    .fragment = "uniform sampler2D u_texture2; uniform vec4 u_tint; varying vec2 v_uv;"
                "void main() { gl_FragColor = texture2D(u_texture2, v_uv) * u_tint; }",
    .uniforms = {{"u_tint", 4}}};

static void add_mesh(const scene *made) {
    lofx_command command = quad((lofx_rect){4, 4, 60, 40}, 0, WHITE);
    const lofx_mesh_info *info = lofx_mesh_get_info(made->mesh);
    lofx_triangles *triangles = &command.as.triangles;
    lofx_vertex *vertices = memcpy(info->data, triangles->vertices, info->data_bytes);
    vertices[0].color = RED;
    triangles->vertices = vertices;
    triangles->indices = memcpy(info->indices, triangles->indices, 6 * sizeof(uint16_t));
    triangles->mesh = made->mesh;
    command.state.texture = made->texture;
    command.state.depth = LOFX_DEPTH_WRITE;
    command.state.cull = LOFX_CULL_BACK;
    add(command);
}

static void add_shader_path(const scene *made) {
    static const float tint[] = {1, 0.5f, 1, 1};
    static const lofx_sprite sprites[] = {{{70, 10, 0}, 6, {255, 255, 0, 255}},
                                          {{70, 25, 0}, 6, {0, 255, 255, 255}}};
    static const lofx_sprite_form forms[] = {{{32767}, {0, 32767}, {0, 0, 65535, 65535}},
                                             {{16000}, {0, 32767}, {0, 0, 30000, 30000}}};
    lofx_command command = quad((lofx_rect){2, 48, 20, 10}, 0, WHITE);
    command.state.shading = (lofx_shading){made->program, tint, {NULL, made->texture}};
    command.as.triangles.streams[2] = (lofx_stream){&command.as.triangles.uvs->u, 2};
    add(command);
    command = quad(WHOLE, 0, WHITE);
    command.type = LOFX_COMMAND_SPRITES;
    command.state.texture = made->texture;
    command.as.sprites = (lofx_sprites){sprites, forms, 2};
    add(command);
}

/* Whichever way the renderer has to mix channels. */
static void add_grey(const scene *made) {
    lofx_draw_state state = lofx_picture_state();
    state.texture = made->frame;
    state.scissor = (lofx_rect){40, 0, 10, HEIGHT};
    state.combine = rig.caps.combine ? LOFX_COMBINE_DOT : LOFX_COMBINE_MODULATE;
    add((lofx_command){.type = LOFX_COMMAND_CAPTURE,
                       .stage = LOFX_STAGE_POST,
                       .as.capture = {made->frame, .grey = rig.caps.grey_capture}});
    lofx_draw_surface(rig.list, LOFX_STAGE_POST, &state, rgb(170, 170, 170));
}

static void add_post(const scene *made) {
    add_grey(made);
    lofx_draw_state state = lofx_picture_state();
    lofx_draw_capture(rig.list, LOFX_STAGE_POST, made->frame, 0, 0);
    state.texture = made->frame;
    state.target = made->half;
    lofx_draw_surface(rig.list, LOFX_STAGE_POST, &state, WHITE);
    state.target = NULL;
    lofx_draw_surface(rig.list, LOFX_STAGE_POST, &state, WHITE);
    state.texture = made->half;
    state.blend = LOFX_BLEND_ALPHA;
    state.masked_channels = LOFX_CHANNEL_GREEN;
    state.scissor = (lofx_rect){0, 0, WIDTH, 30};
    lofx_draw_surface(rig.list, LOFX_STAGE_POST, &state, (lofx_rgba8){255, 255, 255, 128});
}

scene scene_create(void) {
    const scene made = {pattern_texture(13, 7), lofx_surface_create(rig.ctx),
                        lofx_surface_create(rig.ctx),
                        lofx_mesh_create(rig.ctx, 4 * sizeof(lofx_vertex), 6),
                        lofx_program_create(rig.ctx, &tinted)};
    lofx_surface_resize(made.frame, rig.caps, WIDTH, HEIGHT);
    lofx_surface_resize(made.half, rig.caps, WIDTH / 2, HEIGHT / 2);
    lofx_draw_list_reset(rig.list);
    add(clearing(rgb(20, 40, 60)));
    add_mesh(&made);
    lofx_command decal = quad((lofx_rect){30, 30, 45, 25}, 0, (lofx_rgba8){0, 100, 0, 100});
    decal.state.blend = LOFX_BLEND_PREMULTIPLIED;
    decal.state.depth = LOFX_DEPTH_TEST;
    decal.state.depth_bias = 1;
    add(decal);
    if (rig.caps.shaders) {
        add_shader_path(&made);
    }
    add_post(&made);
    return made;
}

void scene_destroy(const scene *made) {
    lofx_draw_list_reset(rig.list);
    lofx_texture_destroy(made->texture);
    lofx_texture_destroy(made->frame);
    lofx_texture_destroy(made->half);
    lofx_mesh_destroy(made->mesh);
    lofx_program_destroy(made->program);
}
