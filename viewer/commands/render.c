#include "commands/command.h"
#include "demos/registry.h"
#include "inputs.h"
#include "output.h"
#include "progress.h"
#include "report.h"
#include "sheets/bake.h"
#include "sheets/contact_sheet.h"
#include "studio.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

static bool save_frame(studio *room, demo *shown, double time, double fps, const char *path) {
    demo_run_to(shown, time, fps);
    picture frame = studio_shoot(room, shown, NULL);
    const bool saved = frame.pixels && picture_save(&frame, path);
    picture_destroy(&frame);
    return saved;
}

static const char *frame_path(char path[PATH_MAX], const char *output, int index) {
    snprintf(path, PATH_MAX, "%.*s-%04d.png", output_stem_length(output), output, index + 1);
    return path;
}

static bool save_sequence(studio *room, demo *shown, const options *given) {
    const int frames = (int)given->frames;
    const double start = given->given & OPTION_TIME ? given->time : 0;
    const double duration = given->given & OPTION_DURATION ? given->duration : frames / given->fps;
    bool saved = true;
    for (int i = 0; saved && i < frames; i++) {
        char path[PATH_MAX];
        frame_path(path, given->output, i);
        saved = save_frame(room, shown, start + duration * i / frames, given->fps, path);
        progress_show("frame", i + 1, frames);
    }
    return saved;
}

static bool save_scene(lofx_context *ctx, demo *shown, const options *given) {
    const headless_desc screen = {
        .profile = given->profile, .width = given->width, .height = given->height};
    studio room;
    const bool saved = studio_open(&room, ctx, &screen, given->path) &&
                       (given->given & OPTION_FRAMES
                            ? save_sequence(&room, shown, given)
                            : save_frame(&room, shown, given->time, given->fps, given->output));
    studio_close(&room);
    return saved;
}

/* Every file is checked before the first is written. */
static bool spares_inputs(const char *what, const options *given) {
    inputs read = {0};
    char path[PATH_MAX];
    if (catalogue_find(what) == catalogue_count()) {
        inputs_add_effect(&read, what);
    }
    bool spared = true;
    if (given->given & OPTION_SHEET) {
        spared = inputs_spare(&read, given->output) &&
                 inputs_spare(&read, bake_effect_path(path, given->output));
    } else if (given->given & OPTION_FRAMES) {
        for (int i = 0; spared && i < (int)given->frames; i++) {
            spared = inputs_spare(&read, frame_path(path, given->output, i));
        }
    } else {
        spared = inputs_spare(&read, given->output);
    }
    inputs_destroy(&read);
    return spared;
}

static bool run(lofx_context *ctx, const options *given) {
    const char *what = given->operands[0];
    if (strcmp(what, "presets") == 0) {
        if (given->given & (OPTION_FRAMES | OPTION_SHEET)) {
            report("--frames and --sheet take one scene, preset or file, not the contact sheet");
            return false;
        }
        return contact_sheet_save(ctx, given, given->output);
    }
    if (!spares_inputs(what, given)) {
        return false;
    }
    if (given->given & OPTION_SHEET) {
        return bake_save(ctx, what, given);
    }
    demo *shown = demo_open(ctx, what, &given->settings);
    const bool saved = shown && save_scene(ctx, shown, given);
    demo_close(shown);
    return saved;
}

const command render_command = {
    .name = "render",
    .usage = "WHAT -o OUT.png",
    .summary = "Renders a frame, an image sequence or a sprite sheet, with no display",
    .details =
        "WHAT is the name of a demo scene or a preset, or the path of a scene file or an\n"
        "effect file. \"presets\" renders all the presets in one picture.\n\n"
        "By default it renders one frame, at --time or at the effect's preview time.\n"
        "--frames renders a sequence named OUT-0001.png and so on, from --time or from 0.\n"
        "--sheet renders a transparent sprite sheet, and writes OUT.sheet.json, an effect that\n"
        "plays it as a flipbook. The default is 32 frames of 128x128.\n\n"
        "Examples:\n"
        "  lofx render explosion -o boom.png --time 0.4 --size 640x360\n"
        "  lofx render my_effect.json -o old_phone.png --gl gles1\n"
        "  lofx render sparks -o moon.png --set 'sparks.gravity=[0,-1.6,0]'\n"
        "  lofx render fire -o fire.png --frames 60 --duration 2\n"
        "  lofx render explosion -o boom.png --sheet\n"
        "  lofx render presets -o sheet.png\n",
    .least_operands = 1,
    .most_operands = 1,
    .accepted = OPTION_OUTPUT | OPTION_FRAMES | OPTION_DURATION | OPTION_SHEET |
                OPTIONS_SIMULATION | OPTIONS_DRAWING,
    .required = OPTION_OUTPUT,
    .run = run,
};
