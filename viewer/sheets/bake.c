#include "sheets/bake.h"

#include "demos/registry.h"
#include "maths.h"
#include "output.h"
#include "report.h"
#include "sheets/footage.h"

#include <lofx/io.h>

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum { USUAL_FRAMES = 32, USUAL_SIDE = 128, LONGEST_ONE_SHOT = 30, MOST_ROWS = 256, HOUR = 3600 };

typedef struct baking {
    lofx_context *ctx;
    const char *what;
    const options *given;
    int width, height; /* of one frame */
    footage film;
    studio room;
    demo *shown;
    lofx_camera camera;
    framing part;
} baking;

/* From the start, and without the repeats of its preview. */
static bool play_once(baking *job) {
    demo_close(job->shown);
    job->shown = demo_open(job->ctx, job->what, &job->given->settings);
    if (job->shown && !job->shown->plan->lone) {
        report("--sheet bakes a preset or an effect file, and %s is a scene", job->what);
        return false;
    }
    if (job->shown) {
        lofx_scene_set_float(job->shown->scene, DEMO_LONE_CUE ".repeat", 0);
    }
    return job->shown != NULL;
}

/* As square as it can be with no cell left over, which a flipbook would play. */
static bool choose_grid(baking *job) {
    const int frames = job->given->given & OPTION_FRAMES ? (int)job->given->frames : USUAL_FRAMES;
    int rows = (int)sqrt(frames);
    while (frames % rows != 0) {
        rows--;
    }
    const int columns = frames / rows;
    if (columns > MOST_ROWS || columns * job->width > LOFX_MAX_TEXTURE_SIZE ||
        rows * job->height > LOFX_MAX_TEXTURE_SIZE) {
        report("%d by %d frames of %dx%d pass a sheet's limit of %d frames and %d pixels each way",
               columns, rows, job->width, job->height, MOST_ROWS, LOFX_MAX_TEXTURE_SIZE);
        return false;
    }
    job->film.columns = columns;
    job->film.rows = rows;
    return true;
}

static bool choose_times(baking *job) {
    const options *given = job->given;
    footage *film = &job->film;
    demo *shown = job->shown;
    while (shown->time < LONGEST_ONE_SHOT && lofx_world_get_stats(shown->world).instances > 0) {
        demo_advance(shown, 1 / given->fps);
    }
    film->fps = given->fps;
    film->endless = shown->time >= LONGEST_ONE_SHOT;
    film->start = film->endless ? shown->hint.time : 0;
    film->start = given->given & OPTION_TIME ? given->time : film->start;
    film->duration = film->endless ? 1 : shown->time - film->start;
    film->duration = given->given & OPTION_DURATION ? given->duration : film->duration;
    if (film->duration <= 0) {
        report("%s has ended by %g s", job->what, film->start);
    }
    return film->duration > 0;
}

static bool only_adds_light(const lofx_effect_desc *desc) {
    bool adds = true;
    for (int i = 0; adds && i < desc->emitter_count; i++) {
        const lofx_emitter_desc *each = &desc->emitters[i];
        adds = each->blend == LOFX_PARTICLE_ADDITIVE && !each->on_birth.effect &&
               !each->on_hit.effect && !each->on_death.effect && !each->on_arrival.effect;
    }
    return adds;
}

static float to_thousandths(float value) { return roundf(value * 1000) / 1000; }

/* The quad covers the framing as the preview camera sees it, at the depth of the effect. */
static void place_quad(const baking *job, lofx_emitter_desc *quad) {
    const lofx_preview *hint = &job->shown->hint;
    const framing part = job->part;
    const vec3s eye = from_lofx(hint->eye);
    const vec3s ahead = camera_ray(&job->camera, 0, 0);
    const vec3s middle = camera_ray(&job->camera, part.x, part.y);
    const float depth = fmaxf(glms_vec3_dot(glms_vec3_sub(from_lofx(hint->position), eye), ahead),
                              glms_vec3_distance(eye, from_lofx(hint->target)) / 4);
    const vec3s center =
        glms_vec3_add(eye, glms_vec3_scale(middle, depth / glms_vec3_dot(middle, ahead)));
    const vec3s offset = glms_vec3_sub(center, from_lofx(hint->position));
    const float width = 2 * depth * part.half_width / job->camera.projection[0];
    const float height = 2 * depth * part.half_height / job->camera.projection[5];
    quad->shape.offset =
        (lofx_vec3){to_thousandths(offset.x), to_thousandths(offset.y), to_thousandths(offset.z)};
    quad->size.value = (lofx_range){width, width};
    quad->aspect = height / width;
}

static lofx_emitter_desc describe_quad(const baking *job, lofx_texture *texture) {
    const footage *film = &job->film;
    const float life = film->endless ? HOUR : (float)film->duration;
    lofx_emitter_desc quad = lofx_emitter_defaults();
    snprintf(quad.name, sizeof quad.name, "sheet");
    quad.capacity = 2;
    quad.burst_count = 1;
    quad.bursts[0] = (lofx_burst){.count = {1, 1}};
    quad.lifetime = (lofx_range){life, life};
    quad.space = LOFX_SPACE_LOCAL;
    quad.texture = texture;
    quad.flipbook.columns = film->columns;
    quad.flipbook.rows = film->rows;
    if (film->endless) {
        quad.duration = quad.lifetime;
        quad.loop = true;
        quad.flipbook.mode = LOFX_FLIPBOOK_LOOP;
        quad.flipbook.fps = (float)fmin(film->columns * film->rows / film->duration, 1000);
    }
    if (only_adds_light(job->shown->plan->effects[0].particles)) {
        quad.blend = LOFX_PARTICLE_ADDITIVE;
    }
    place_quad(job, &quad);
    return quad;
}

const char *bake_effect_path(char path[PATH_MAX], const char *output) {
    snprintf(path, PATH_MAX, "%.*s.sheet.json", output_stem_length(output), output);
    return path;
}

static bool save_effect(const baking *job) {
    const char *output = job->given->output;
    lofx_texture *texture = lofx_texture_load(job->ctx, output);
    const lofx_emitter_desc quad = describe_quad(job, texture);
    const lofx_preview *hint = &job->shown->hint;
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = &quad;
    desc.emitter_count = 1;
    desc.preview.eye = hint->eye;
    desc.preview.target = hint->target;
    desc.preview.fov = hint->fov;
    desc.preview.position = hint->position;
    desc.preview.background = hint->background;
    desc.preview.flat = hint->flat;
    desc.preview.time = fmaxf(hint->time - (float)job->film.start, 0.1f);
    desc.preview.repeat = job->film.endless ? 0 : (float)job->film.duration;
    char path[PATH_MAX];
    const bool saved = texture && output_effect(job->ctx, &desc, bake_effect_path(path, output));
    lofx_texture_destroy(texture);
    return saved;
}

static bool save_sheet(baking *job) {
    const lofx_texture_desc desc = {.width = job->film.columns * job->width,
                                    .height = job->film.rows * job->height,
                                    .premultiplied = true};
    uint8_t *pixels = calloc((size_t)desc.width * (size_t)desc.height, 4);
    if (!pixels) {
        report("out of memory for a sheet of %dx%d", desc.width, desc.height);
        return false;
    }
    lofx_texture_desc filled = desc;
    filled.pixels = pixels;
    lofx_texture *texture =
        footage_shoot(&job->film, &job->room, job->shown, &job->camera, job->part, pixels)
            ? lofx_texture_create(job->ctx, &filled)
            : NULL;
    const bool saved = texture && picture_save_texture(texture, job->given->output);
    lofx_texture_destroy(texture);
    free(pixels);
    return saved;
}

/* It looks through the whole of a 16:9 preview, whatever the shape of a frame. */
static bool find_framing(baking *job) {
    job->camera = demo_camera(job->shown, NULL, job->width, job->height);
    job->camera.projection[0] = job->camera.projection[5] * 9 / 16;
    return footage_frame(&job->film, &job->room, job->shown, &job->camera, &job->part);
}

bool bake_save(lofx_context *ctx, const char *what, const options *given) {
    const bool sized = given->given & OPTION_SIZE;
    baking job = {.ctx = ctx,
                  .what = what,
                  .given = given,
                  .width = sized ? given->width : USUAL_SIDE,
                  .height = sized ? given->height : USUAL_SIDE};
    const headless_desc screen = {
        .profile = given->profile, .width = job.width, .height = job.height};
    const bool saved = choose_grid(&job) && play_once(&job) && choose_times(&job) &&
                       studio_open(&job.room, ctx, &screen, given->path) && play_once(&job) &&
                       find_framing(&job) && play_once(&job) && save_sheet(&job) &&
                       save_effect(&job);
    studio_close(&job.room);
    demo_close(job.shown);
    return saved;
}
