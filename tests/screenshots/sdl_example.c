/* The draw list is neutral: SDL's software renderer draws the presets as GL does. */
#include "rig.h"

#include "compare.h"
#include "presets.h"
#include "scenes/registry.h"

#include <limits.h>
#include <math.h>
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>

/* The example's own background, with no backdrop. */
static picture draw_with_gl(studio *room, const char *preset, bool with_particles) {
    lofx_context *ctx = room->drawer.ctx;
    lofx_effect *effect = preset_or_file_load(ctx, preset);
    const lofx_preview *hint = &lofx_effect_get_desc(effect)->preview;
    lofx_world *world = lofx_world_create(ctx, NULL);
    lofx_world_set_colliders(world, &(lofx_collider){.normal = {0, 1, 0}}, 1);
    if (with_particles) {
        lofx_play_desc play = lofx_play_defaults();
        play.position = hint->position;
        play.orientation = lofx_aim(world, hint->aim);
        lofx_play_with(world, effect, &play);
    }
    for (long step = lroundf(hint->time * 60); step > 0; step--) {
        lofx_world_update(world, 1.0f / 60);
    }
    const lofx_draw_list_desc desc =
        lofx_draw_list_defaults(lofx_gl_get_info(room->drawer.gl)->caps);
    lofx_draw_list *list = lofx_draw_list_create(ctx, &desc);
    const lofx_color background = {32 / 255.0f, 40 / 255.0f, 56 / 255.0f, 1};
    lofx_draw_list_add(list, &(lofx_command){.type = LOFX_COMMAND_CLEAR,
                                             .stage = LOFX_STAGE_GROUND,
                                             .as.clear = {true, true, background}});
    const lofx_look_at look = {.eye = hint->eye, .target = hint->target, .fov = hint->fov};
    const lofx_camera camera = lofx_camera_perspective(room->width, room->height, &look);
    lofx_world_draw(world, &camera, list);
    const picture frame = studio_render(room, list);
    lofx_draw_list_destroy(list);
    lofx_world_destroy(world);
    lofx_effect_destroy(effect);
    return frame;
}

static picture draw_with_sdl(const char *preset) {
    const char *shot = LOFX_BINARY_DIR "/sdl-example.bmp";
    char command[3 * PATH_MAX];
    snprintf(command, sizeof command,
             "SDL_VIDEODRIVER=dummy SDL_RENDER_DRIVER=software '%s/bin/example-sdl-renderer' "
             "'%s/media/presets/%s.json' '%s'",
             LOFX_BINARY_DIR, LOFX_SOURCE_DIR, preset, shot);
    cr_assert_eq(system(command), 0, "%s failed", command);
    picture frame = {0};
    frame.pixels = stbi_load(shot, &frame.width, &frame.height, NULL, 3);
    remove(shot);
    cr_assert(frame.width == FRAME_WIDTH && frame.height == FRAME_HEIGHT);
    return frame;
}

/* The software renderer snaps corners to whole pixels and neither filters nor mipmaps, so thin
   sprites land a pixel away from GL's. At an eighth of the size, what is left is where the light
   is, and how much. */
static picture shrunk(picture frame) {
    for (int i = 0; i < 3; i++) {
        const picture half = picture_halved(&frame);
        picture_destroy(&frame);
        frame = half;
    }
    return frame;
}

Test(sdl_example, draws_every_preset_as_gl_does) {
    studio room = rig_open(LOFX_GL_GL3, FRAME_WIDTH, FRAME_HEIGHT);
    for (int i = 0; i < preset_count(); i++) {
        const char *preset = preset_name(i);
        picture gl = shrunk(draw_with_gl(&room, preset, true));
        picture bare = shrunk(draw_with_gl(&room, preset, false));
        picture sdl = shrunk(draw_with_sdl(preset));
        const double db = compare_psnr(&gl, &sdl);
        const double bare_db = compare_psnr(&gl, &bare);
        cr_log_info("%s: SDL is %.1f dB from GL, and an empty frame %.1f", preset, db, bare_db);
        char label[128];
        snprintf(label, sizeof label, "%s-sdl", preset);
        const bool alike = db >= 33 && db >= bare_db + 6;
        if (!alike) {
            leave_evidence(label, &gl, &sdl);
        }
        cr_expect(alike, "SDL is %.1f dB from GL, and an empty frame %.1f: see %s/%s-*.png", db,
                  bare_db, FAILURE_FOLDER, label);
        picture_destroy(&gl);
        picture_destroy(&bare);
        picture_destroy(&sdl);
    }
    rig_close(&room);
}
