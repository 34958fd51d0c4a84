#include "commands/command.h"
#include "contact_sheet.h"
#include "scenes/registry.h"
#include "studio.h"

#include <string.h>

static bool save_frame(lofx_context *ctx, scene *shown, const options *given) {
    const headless_desc screen = {
        .profile = given->profile, .width = given->width, .height = given->height};
    studio room;
    picture frame = {0};
    if (studio_open(&room, ctx, &screen, given->path)) {
        scene_run_to(shown, given->time, given->fps);
        frame = studio_shoot(&room, shown, NULL);
    }
    const bool saved = frame.pixels && picture_save(&frame, given->output);
    picture_destroy(&frame);
    studio_close(&room);
    return saved;
}

static bool run(lofx_context *ctx, const options *given) {
    if (strcmp(given->operands[0], "presets") == 0) {
        return contact_sheet_save(ctx, given, given->output);
    }
    scene *shown = scene_open(ctx, given->operands[0], &given->settings);
    const bool saved = shown && save_frame(ctx, shown, given);
    scene_close(shown);
    return saved;
}

const command render_command = {
    .name = "render",
    .usage = "WHAT -o OUT.png",
    .summary = "Draws one frame, with no display",
    .details = "WHAT is a scene, a preset, an effect file, or \"presets\" for a contact sheet.\n\n"
               "Examples:\n"
               "  lofx render explosion -o boom.png --time 0.4 --size 640x360\n"
               "  lofx render my_effect.json -o old_phone.png --gl gles1\n"
               "  lofx render sparks -o moon.png --set 'sparks.gravity=[0,-1.6,0]'\n"
               "  lofx render presets -o sheet.png\n",
    .least_operands = 1,
    .most_operands = 1,
    .accepted = OPTION_OUTPUT | OPTIONS_SIMULATION | OPTIONS_DRAWING,
    .required = OPTION_OUTPUT,
    .run = run,
};
