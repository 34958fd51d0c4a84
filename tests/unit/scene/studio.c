#include "studio.h"

#include "support/profiles.h"

#include <math.h>

static lofx_texture *create_tiles(void) {
    static lofx_rgba8 tiles[32 * 32];
    for (int i = 0; i < 32 * 32; i++) {
        tiles[i] =
            (i ^ i / 32) & 1 ? (lofx_rgba8){250, 240, 200, 255} : (lofx_rgba8){60, 90, 70, 255};
    }
    return lofx_texture_create(
        ctx, &(lofx_texture_desc){.width = 32, .height = 32, .pixels = &tiles->r, .mipmaps = true});
}

studio open_studio(lofx_gl_profile profile) {
    char error[256];
    studio room = {.paths = has_shaders(profile) ? 2 : 1, .sky = {0.2f, 0.3f, 0.5f, 1}};
    room.screen =
        headless_open(&(headless_desc){.profile = profile, .width = WIDTH, .height = HEIGHT}, error,
                      sizeof error);
    cr_assert_not_null(room.screen, "%s", error);
    load_game_gl(&room.api, profile);
    for (int i = 0; i < room.paths; i++) {
        const lofx_gl_desc desc = {headless_get_function, profile,
                                   i == room.paths - 1 ? LOFX_PATH_FALLBACK : LOFX_PATH_SHADER};
        room.renderers[i] = lofx_gl_create(ctx, &desc);
    }
    room.gl = room.renderers[0];
    room.floor = create_tiles();
    return room;
}

void close_studio(const studio *room) {
    cr_expect_eq(room->api.GetError(), GL_NO_ERROR);
    lofx_texture_destroy(room->floor);
    lofx_gl_destroy(room->renderers[0]);
    lofx_gl_destroy(room->renderers[1]);
    headless_close(room->screen);
}

void draw_own(const studio *room, const lofx_command *command) {
    const lofx_draw_list_desc desc = {lofx_gl_get_info(room->gl)->caps, .max_commands = 1};
    lofx_draw_list *list = lofx_draw_list_create(ctx, &desc);
    cr_assert(lofx_draw_list_add(list, command));
    expect_ok(lofx_gl_render(room->gl, list));
    lofx_draw_list_destroy(list);
}

void clear_to_sky(const studio *room) {
    draw_own(room, &(lofx_command){.type = LOFX_COMMAND_CLEAR,
                                   .stage = LOFX_STAGE_GROUND,
                                   .as.clear = {true, true, room->sky}});
}

void draw_floor(const studio *room, const lofx_camera *camera) {
    static const lofx_vertex corners[] = {{{-8, -0.02f, 8}, {255, 255, 255, 255}},
                                          {{8, -0.02f, 8}, {255, 255, 255, 255}},
                                          {{8, -0.02f, -8}, {255, 255, 255, 255}},
                                          {{-8, -0.02f, -8}, {255, 255, 255, 255}}};
    static const lofx_uv uvs[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    static const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    const unsigned all = LOFX_CHANNEL_RED | LOFX_CHANNEL_GREEN | LOFX_CHANNEL_BLUE;
    lofx_command floor = {.stage = LOFX_STAGE_GROUND,
                          .state = {.texture = room->floor,
                                    .depth = LOFX_DEPTH_WRITE,
                                    .masked_channels = room->is_plain ? all : 0},
                          .as.triangles = {corners, uvs, indices, 4, 6}};
    lofx_camera_transform(camera, floor.state.transform);
    clear_to_sky(room);
    draw_own(room, &floor);
}

void draw_scene(const studio *room, const lofx_camera *camera, unsigned stages) {
    expect_ok(lofx_gl_draw_scene(room->gl, scene, camera, stages));
}

double psnr_within(const uint8_t *a, const uint8_t *b, lofx_area area) {
    double squares = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int i = 0; i < 4 * area.width; i++) {
            const int difference = pixel_of(a, area.x, y)[i] - pixel_of(b, area.x, y)[i];
            squares += difference * difference;
        }
    }
    return 10 * log10(255.0 * 255 * 3 * area.width * area.height / squares);
}

double psnr(const uint8_t *a, const uint8_t *b) {
    return psnr_within(a, b, (lofx_area){0, 0, WIDTH, HEIGHT});
}
