/* One fire file gives orange, blue and green flames, on every profile and path. */
#include "canvas.h"

#include <lofx/io.h>
#include <math.h>

static picture draw_fires(studio *room) {
    const lofx_color colors[] = {{0, 0, 0, 0}, {0.05f, 0.45f, 1, 1}, {0.35f, 1, 0.1f, 1}};
    lofx_context *ctx = room->drawer.ctx;
    lofx_effect *fire = lofx_effect_load(ctx, LOFX_SOURCE_DIR "/media/presets/fire.json");
    lofx_world *world = lofx_world_create(ctx, NULL);
    for (int i = 0; i < 3; i++) {
        lofx_play_desc how = lofx_play_defaults();
        how.position.x = 1.3f * (float)(i - 1);
        how.seed = 1;
        how.recolor = colors[i];
        cr_assert_neq(lofx_play_with(world, fire, &how).generation, 0, "%s", lofx_last_error(ctx));
    }
    for (int frame = 0; frame < 150; frame++) {
        lofx_world_update(world, 1 / 60.0f);
    }
    const lofx_camera camera = lofx_camera_perspective(
        room->width, room->height,
        &(lofx_look_at){.eye = {0, 1.1f, 4.4f}, .target = {0, 0.8f, 0}, .fov = 30});
    lofx_draw_list *list = canvas_begin(room, (lofx_color){0.08f, 0.09f, 0.12f, 1});
    lofx_world_draw(world, &camera, list);
    const picture frame = canvas_finish(room, list);
    lofx_world_destroy(world);
    lofx_effect_destroy(fire);
    return frame;
}

typedef struct flame {
    double light[3]; /* summed over its third of the picture */
    int hot_pixels;
} flame;

static flame measure_flame(const picture *frame, int index) {
    flame found = {{0}, 0};
    for (int y = 0; y < frame->height; y++) {
        for (int x = frame->width * index / 3; x < frame->width * (index + 1) / 3; x++) {
            const uint8_t *pixel = picture_at(frame, x, y);
            for (int channel = 0; channel < 3; channel++) {
                found.light[channel] += pixel[channel] > 128 ? pixel[channel] : 0;
            }
            found.hot_pixels += pixel[0] + pixel[1] + pixel[2] > 600;
        }
    }
    return found;
}

TestEachProfile(recolor, flames_take_their_hue_and_keep_a_hot_core) {
    const int main_channels[] = {0, 2, 1};
    studio room = rig_open(*profile, FRAME_WIDTH, FRAME_HEIGHT);
    do {
        picture frame = draw_fires(&room);
        for (int i = 0; i < 3; i++) {
            const flame found = measure_flame(&frame, i);
            const double others = fmax(found.light[(main_channels[i] + 1) % 3],
                                       found.light[(main_channels[i] + 2) % 3]);
            cr_expect_gt(found.light[main_channels[i]], 1.3 * others, "flame %d on %s", i,
                         rig_name(&room));
            cr_expect_gt(found.hot_pixels, 100, "flame %d on %s", i, rig_name(&room));
        }
        picture_destroy(&frame);
    } while (rig_next_path(&room));
    rig_close(&room);
}
