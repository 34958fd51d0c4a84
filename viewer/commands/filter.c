#include "commands/command.h"
#include "inputs.h"
#include "overrides.h"
#include "poster.h"
#include "studio.h"

#include <math.h>
#include <stdio.h>

static lofx_scene *create_scene(lofx_context *ctx, const options *given) {
    plan *effects = plan_create();
    bool planned = effects != NULL;
    for (const char *const *name = given->effects; planned && *name; name++) {
        planned = plan_add_post_effect(effects, *name);
    }
    planned = planned && overrides_set(ctx, effects, given->settings.set);
    lofx_scene *scene = planned ? plan_create_scene(ctx, effects) : NULL;
    plan_destroy(effects);
    return scene;
}

static void run_to(lofx_scene *scene, double time) {
    for (int step = 0; step < time * DEMO_FPS; step++) {
        lofx_scene_update(scene, (float)fmin(1.0 / DEMO_FPS, time - (double)step / DEMO_FPS));
    }
}

static picture filter(lofx_context *ctx, studio *room, const lofx_scene *scene,
                      const picture *image) {
    lofx_draw_list_desc desc = lofx_draw_list_defaults(lofx_gl_get_info(room->drawer.gl)->caps);
    desc.max_commands *= 4; /* a full chain of the widest blurs */
    lofx_draw_list *list = lofx_draw_list_create(ctx, &desc);
    const lofx_camera camera = lofx_camera_pixels(image->width, image->height);
    poster sheet = {0};
    picture result = {0};
    if (list && poster_create(&sheet, ctx, image)) {
        poster_draw(&sheet, list);
        if (lofx_scene_draw(scene, &camera, list) == LOFX_OK) {
            result = studio_render(room, list);
        }
    }
    poster_destroy(&sheet);
    lofx_draw_list_destroy(list);
    return result;
}

static void print_cost(lofx_chain_stats cost) {
    printf("passes %d, captures %d, draw calls %d, fill %.2f screens, copied %.2f screens, "
           "textures %zu KiB\n",
           cost.passes, cost.captures, cost.draw_calls, (double)cost.fill, (double)cost.copied,
           cost.texture_bytes / 1024);
}

static bool filter_file(lofx_context *ctx, lofx_scene *scene, const options *given) {
    picture image = picture_load(given->operands[0]);
    const headless_desc screen = {
        .profile = given->profile, .width = image.width, .height = image.height};
    studio room = {0};
    picture result = {0};
    if (image.pixels && studio_open(&room, ctx, &screen, given->path)) {
        result = filter(ctx, &room, scene, &image);
    }
    const bool saved = result.pixels && picture_save(&result, given->output);
    if (saved) {
        print_cost(lofx_chain_get_stats(lofx_scene_get_chain(scene)));
    }
    picture_destroy(&result);
    studio_close(&room);
    picture_destroy(&image);
    return saved;
}

static bool run(lofx_context *ctx, const options *given) {
    inputs read = {0};
    inputs_add_file(&read, given->operands[0]);
    lofx_scene *scene = inputs_spare(&read, given->output) ? create_scene(ctx, given) : NULL;
    if (scene) {
        run_to(scene, given->time);
    }
    const bool done = scene && filter_file(ctx, scene, given);
    lofx_scene_destroy(scene);
    inputs_destroy(&read);
    return done;
}

const command filter_command = {
    .name = "filter",
    .usage = "IN -o OUT.png --effect NAME...",
    .summary = "Applies post-effects to an image",
    .details =
        "IN is a PNG, JPEG, BMP, TGA, GIF, PSD, PNM, PIC or HDR file. The effects run in the\n"
        "order that you give them, and \"lofx list\" lists their names. --time advances animated\n"
        "effects, such as heat haze and lens drops. The command prints the effects' GPU cost.\n\n"
        "Examples:\n"
        "  lofx filter town.jpg -o toy.png --effect tilt_shift --set tilt_shift.center=0.6\n"
        "  lofx filter in.png -o out.png --effect fisheye chromatic_aberration vignette\n",
    .least_operands = 1,
    .most_operands = 1,
    .accepted = OPTION_OUTPUT | OPTION_EFFECT | OPTION_SET | OPTION_TIME | OPTION_QUALITY |
                OPTION_PATH | OPTION_GL | OPTION_SIMD,
    .required = OPTION_OUTPUT | OPTION_EFFECT,
    .run = run,
};
