#include "commands/command.h"
#include "cost/print.h"
#include "studio.h"

/* A list is made for what the renderer can do, which is all that is asked of GL. */
static bool find_renderer(lofx_context *ctx, const options *given, renderer *found) {
    studio room;
    const bool opened = studio_open(
        &room, ctx, &(headless_desc){.profile = given->profile, .width = 1, .height = 1},
        given->path);
    *found = renderer_like(&room.drawer);
    studio_close(&room);
    return opened;
}

static bool run(lofx_context *ctx, const options *given) {
    cost_subject subject = {.what = given->operands[0],
                            .settings = given->settings,
                            .width = given->width,
                            .height = given->height,
                            .fps = given->fps,
                            .quality = (float)given->quality};
    if (!find_renderer(ctx, given, &subject.drawer)) {
        return false;
    }
    const bool timed = given->given & (OPTION_TIME | OPTION_DURATION);
    survey *job = survey_open(&subject, given->given & OPTION_TIME ? given->time : 0,
                              timed ? given->duration : SURVEY_WHOLE_SPAN);
    bool done = job != NULL;
    while (done && !survey_is_done(job)) {
        done = survey_step(job);
    }
    if (done) {
        renderer_warn_dropped(&job->playing.gauge.drawer, job->playing.shown);
        if (given->given & OPTION_JSON) {
            done = cost_print_json(job);
        } else {
            cost_print_text(job);
        }
    }
    survey_close(job);
    return done;
}

const command cost_command = {
    .name = "cost",
    .usage = "WHAT",
    .summary = "Profiles an effect's overdraw, draw calls and CPU time",
    .details =
        "WHAT is the name of a demo scene or a preset, or the path of a scene file or an\n"
        "effect file. The command plays it, and shows the cost of each effect and emitter\n"
        "in a typical frame and in the worst frame. It then estimates the GPU time on a\n"
        "Raspberry Pi 3 and a Mali-400, and suggests the changes that would save the most.\n"
        "--time alone measures one frame. --duration measures that many seconds, starting at\n"
        "--time or at 0.\n\n"
        "Examples:\n"
        "  lofx cost firefight\n"
        "  lofx cost wall --quality 0.5 --gl gles2\n"
        "  lofx cost my_effect.json --time 0.4 --size 800x480 --json\n",
    .least_operands = 1,
    .most_operands = 1,
    .accepted = OPTION_JSON | OPTION_DURATION | OPTIONS_SIMULATION | OPTIONS_DRAWING,
    .run = run,
};
