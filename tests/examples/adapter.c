/* The SDL_Renderer adapter on commands that the example's scenes never write. */
#include "sdl_renderer/adapter.h"

#include <criterion/criterion.h>
#include <lofx/lofx.h>

enum { SIDE = 16, CACHED = 64, BLACK = 0, WHITE = 0xffffff };

static struct {
    lofx_context *ctx;
    lofx_draw_list *list;
    SDL_Surface *window;
    SDL_Renderer *renderer;
    SDL_Texture *frame;
    sdl_adapter *adapter;
    uint32_t pixels[SIDE][SIDE];
} rig;

static void set_up(void) {
    rig.ctx = lofx_context_create(NULL);
    rig.window = SDL_CreateRGBSurfaceWithFormat(0, SIDE, SIDE, 32, SDL_PIXELFORMAT_RGB888);
    rig.renderer = SDL_CreateSoftwareRenderer(rig.window);
    rig.frame = SDL_CreateTexture(rig.renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET,
                                  SIDE, SIDE);
    cr_assert(rig.frame, "%s", SDL_GetError());
    rig.adapter = sdl_adapter_create(rig.renderer);
    const lofx_draw_list_desc desc = lofx_draw_list_defaults(sdl_adapter_caps(rig.adapter));
    rig.list = lofx_draw_list_create(rig.ctx, &desc);
}

static void tear_down(void) {
    sdl_adapter_destroy(rig.adapter);
    SDL_DestroyTexture(rig.frame);
    SDL_DestroyRenderer(rig.renderer);
    SDL_FreeSurface(rig.window);
    SDL_Quit();
    lofx_context_destroy(rig.ctx);
}

TestSuite(adapter, .init = set_up, .fini = tear_down);

/* A white quad over the whole picture. Its lower right half faces the eye, and the other away. */
static lofx_command quad(void) {
    static const lofx_vertex corners[4] = {{{-1, -1, 0}, {255, 255, 255, 255}},
                                           {{1, -1, 0}, {255, 255, 255, 255}},
                                           {{1, 1, 0}, {255, 255, 255, 255}},
                                           {{-1, 1, 0}, {255, 255, 255, 255}}};
    static const lofx_uv uvs[4] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    static const uint16_t indices[6] = {0, 1, 2, 0, 3, 2};
    return (lofx_command){.stage = LOFX_STAGE_TRANSPARENT,
                          .state.transform = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                          .as.triangles = {corners, uvs, indices, 4, 6}};
}

static lofx_command clearing(lofx_color color) {
    return (lofx_command){.type = LOFX_COMMAND_CLEAR,
                          .stage = LOFX_STAGE_GROUND,
                          .as.clear = {.color = true, .value = color}};
}

static void render_over_black(const lofx_command *commands, int count) {
    const lofx_command black = clearing((lofx_color){0, 0, 0, 1});
    lofx_draw_list_reset(rig.list);
    lofx_draw_list_add(rig.list, &black);
    for (int i = 0; i < count; i++) {
        cr_assert(lofx_draw_list_add(rig.list, &commands[i]));
    }
    cr_assert(sdl_adapter_render(rig.adapter, rig.list, LOFX_STAGE_ALL, rig.frame), "%s",
              SDL_GetError());
    cr_assert_eq(SDL_RenderReadPixels(rig.renderer, NULL, SDL_PIXELFORMAT_RGB888, rig.pixels,
                                      sizeof *rig.pixels),
                 0);
}

static uint32_t color_at(int x, int y) { return rig.pixels[y][x] & WHITE; }

Test(adapter, culls_the_faces_asked_for) {
    lofx_command command = quad();
    for (lofx_cull cull = LOFX_CULL_NONE; cull <= LOFX_CULL_FRONT; cull++) {
        command.state.cull = cull;
        render_over_black(&command, 1);
        cr_expect_eq(color_at(12, 12), cull == LOFX_CULL_FRONT ? BLACK : WHITE);
        cr_expect_eq(color_at(3, 3), cull == LOFX_CULL_BACK ? BLACK : WHITE);
    }
}

Test(adapter, drops_only_the_triangle_that_crosses_the_near_or_far_plane) {
    lofx_command command = quad();
    command.state.transform[2] = 0.5f;
    command.state.transform[6] = -0.5f;
    command.state.transform[14] = -0.5f; /* z runs from -1.5 at the top left to 0.5 */
    render_over_black(&command, 1);
    cr_expect(color_at(12, 12) == WHITE && color_at(3, 3) == BLACK);
    command.state.transform[14] = 0.5f; /* from -0.5 to 1.5 */
    render_over_black(&command, 1);
    cr_expect(color_at(12, 12) == BLACK && color_at(3, 3) == WHITE);
}

Test(adapter, keeps_triangles_and_clears_to_their_own_scissor) {
    lofx_command commands[2] = {clearing((lofx_color){1, 0, 0, 1}), quad()};
    commands[0].state.scissor = (lofx_rect){0, 12, 3, 4};
    commands[1].state.scissor = (lofx_rect){4.6f, 2.4f, 7.2f, 3.3f}; /* each edge is rounded */
    render_over_black(commands, 2);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const uint32_t behind = x < 3 && y >= 12 ? 0xff0000 : BLACK;
            const bool in_quad = x >= 5 && x < 12 && y >= 2 && y < 6;
            cr_assert_eq(color_at(x, y), in_quad ? WHITE : behind, "at %d, %d", x, y);
        }
    }
    cr_expect_not(SDL_RenderIsClipEnabled(rig.renderer), "the game draws on with no scissor");
}

static lofx_texture *blue_texture(int level) {
    const uint8_t texel[4] = {0, 0, (uint8_t)level, 255};
    return lofx_texture_create(rig.ctx,
                               &(lofx_texture_desc){.width = 1, .height = 1, .pixels = texel});
}

static uint32_t color_drawn_with(const lofx_texture *texture) {
    lofx_command command = quad();
    command.state.texture = texture;
    render_over_black(&command, 1);
    return color_at(12, 12);
}

Test(adapter, uploads_a_texture_again_when_it_changes) {
    lofx_texture *texture = blue_texture(10);
    cr_expect_eq(color_drawn_with(texture), 10);
    lofx_texture_edit(texture)[2] = 20;
    cr_expect_eq(color_drawn_with(texture), 20);
}

/* A change behind the adapter's back shows only once the texture has been evicted. */
Test(adapter, evicts_the_texture_longest_unused) {
    lofx_texture *busy = blue_texture(1);
    lofx_texture *idle = blue_texture(2);
    uint8_t *busy_texel = lofx_texture_edit(busy);
    uint8_t *idle_texel = lofx_texture_edit(idle);
    cr_assert(color_drawn_with(busy) == 1 && color_drawn_with(idle) == 2);
    busy_texel[2] = idle_texel[2] = 255;
    for (int level = 3; level <= CACHED + 1; level++) {
        cr_assert_eq(color_drawn_with(blue_texture(level)), (uint32_t)level);
        cr_assert_eq(color_drawn_with(busy), 1);
    }
    cr_expect_eq(color_drawn_with(idle), 255);
}

Test(adapter, draws_more_textures_in_one_list_than_it_keeps) {
    static lofx_command commands[SIDE * SIDE / 2];
    for (int i = 0; i < SIDE * SIDE / 2; i++) {
        const int row = i / SIDE;
        commands[i] = quad();
        commands[i].state.texture = blue_texture(i + 1);
        commands[i].state.scissor = (lofx_rect){(float)(i % SIDE), (float)row, 1, 1};
    }
    for (int frame = 0; frame < 2; frame++) {
        render_over_black(commands, SIDE * SIDE / 2);
        for (int i = 0; i < SIDE * SIDE / 2; i++) {
            cr_assert_eq(color_at(i % SIDE, i / SIDE), (uint32_t)i + 1);
        }
    }
}
