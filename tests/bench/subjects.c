#include "bench/subjects.h"

#include "bench/lighting.h"

#include <lofx/io.h>
#include <math.h>
#include <stdio.h>

static float seconds(const performance *p) { return (float)p->frame * SUBJECT_FRAME_SECONDS; }

static void look(performance *p, lofx_look_at at) {
    p->camera = lofx_camera_perspective(SUBJECT_WIDTH, SUBJECT_HEIGHT, &at);
}

static bool create_preset(performance *p, const subject *self) {
    char path[sizeof MEDIA_FOLDER + LOFX_NAME_SIZE];
    snprintf(path, sizeof path, MEDIA_FOLDER "/presets/%s.json", self->name);
    lofx_world_desc desc = lofx_world_defaults();
    desc.max_particles = p->room;
    desc.max_instances = 8;
    desc.max_emitters = 32;
    desc.max_events = 16;
    p->effect = lofx_effect_load(p->ctx, path);
    p->world = p->effect ? lofx_world_create(p->ctx, &desc) : NULL;
    if (p->world) {
        const lofx_preview *preview = &lofx_effect_get_desc(p->effect)->preview;
        look(p,
             (lofx_look_at){.eye = preview->eye, .target = preview->target, .fov = preview->fov});
    }
    return p->world != NULL;
}

/* As its preview shows it, and started again as soon as it ends. */
static void preset_frame(performance *p) {
    const lofx_world_stats stats = lofx_world_get_stats(p->world);
    p->cramped = stats.dropped_particles > 0;
    if (stats.instances == 0) {
        const lofx_preview *preview = &lofx_effect_get_desc(p->effect)->preview;
        lofx_play_desc play = lofx_play_defaults();
        play.position = preview->position;
        play.orientation = lofx_aim(p->world, preview->aim);
        lofx_play_with(p->world, p->effect, &play);
    }
    lofx_world_update(p->world, SUBJECT_FRAME_SECONDS);
    lofx_world_draw(p->world, &p->camera, p->list);
}

static bool create_water(performance *p, const subject *self) {
    (void)self;
    p->effect = lofx_water_create(p->ctx, NULL);
    return p->effect != NULL;
}

static void water_frame(performance *p) {
    if (p->frame % 10 == 0) {
        const lofx_vec3 at = {3 * sinf(seconds(p) * 7), 0, 3 * cosf(seconds(p) * 5)};
        lofx_water_drop(p->effect, at, 0.2f, 0.05f);
    }
    lofx_water_update(p->effect, SUBJECT_FRAME_SECONDS);
    lofx_water_draw(p->effect, &p->camera, p->list);
}

static bool create_snow_shadows(performance *p, const subject *self) {
    const lofx_lamp lamp = lofx_lamp_defaults();
    lofx_snow_shadows_desc desc = lofx_snow_shadows_defaults();
    desc.method = (lofx_snow_shadows_method)self->variant;
    desc.max_lamps = 1;
    p->effect = lofx_snow_shadows_create(p->ctx, &desc);
    return p->effect && lofx_snow_shadows_set_light(p->effect, NULL, &lamp, 1) == LOFX_OK;
}

static void snow_shadows_frame(performance *p) {
    lofx_snow_shadows_update(p->effect, SUBJECT_FRAME_SECONDS);
    lofx_snow_shadows_draw(p->effect, &p->camera, p->list);
}

/* A floor, and a capsule to walk on it. */
static bool create_level(performance *p) {
    static const lofx_vec3 corners[] = {{-20, 0, -20}, {-20, 0, 20}, {20, 0, 20},
                                        {-20, 0, -20}, {20, 0, 20},  {20, 0, -20}};
    lofx_level_desc desc = lofx_level_defaults();
    desc.mesh = (lofx_level_mesh){{corners, sizeof *corners}, 6};
    lofx_body_desc walker = lofx_body_defaults();
    walker.shape = LOFX_BODY_CAPSULE;
    walker.size = (lofx_vec3){0.6f, 1.8f, 0.6f};
    walker.position = (lofx_vec3){1, 0.9f, 0};
    p->level = lofx_level_create(p->ctx, &desc);
    p->body = p->level ? lofx_level_add_body(p->level, &walker) : (lofx_body){0};
    return p->body.generation != 0;
}

static bool create_lamps(performance *p, const subject *self) {
    (void)self;
    const lofx_lamp lamp = lofx_lamp_defaults();
    const lofx_sky_light night = {{0.2f, 0.2f, 0.3f, 1}, {0.1f, 0.1f, 0.1f, 1}, {0, 1, 0}};
    lofx_lamps_desc desc = lofx_lamps_defaults();
    desc.max_lamps = 1;
    desc.max_flashes = 0;
    p->effect = create_level(p) ? lofx_lamps_create(p->ctx, &desc) : NULL;
    return p->effect && lofx_lamps_set_level(p->effect, p->level) == LOFX_OK &&
           lofx_lamps_set_light(p->effect, &night, &lamp, 1) == LOFX_OK;
}

static void lamps_frame(performance *p) {
    lofx_lamps_update(p->effect, SUBJECT_FRAME_SECONDS);
    lofx_lamps_draw(p->effect, &p->camera, p->list);
}

static void walked_lamps_frame(performance *p) {
    const lofx_vec3 at = {cosf(seconds(p)), 0.9f, sinf(seconds(p))};
    lofx_level_move_body(p->level, p->body, at, (lofx_quat){0, 0, 0, 1});
    lamps_frame(p);
}

static bool create_blob_shadow(performance *p, const subject *self) {
    (void)self;
    p->effect = lofx_blob_shadow_create(p->ctx, NULL);
    return p->effect != NULL;
}

/* Sixteen things go round in circles. */
static void blob_shadow_frame(performance *p) {
    enum { BLOBS = 16 };
    lofx_blob blobs[BLOBS];
    for (int i = 0; i < BLOBS; i++) {
        const float radius = 1 + 0.2f * (float)i;
        const float angle = seconds(p) + (float)i;
        blobs[i] = (lofx_blob){{radius * cosf(angle), 0.2f, radius * sinf(angle)}, 1, 1};
    }
    lofx_blob_shadow_set_batch(p->effect, blobs, BLOBS);
    lofx_blob_shadow_draw(p->effect, &p->camera, p->list);
}

static ball mesh;

static bool create_hemisphere(performance *p, const subject *self) {
    (void)self;
    lofx_hemisphere_desc desc = lofx_hemisphere_defaults();
    desc.geometry = ball_fill(&mesh);
    p->effect = lofx_hemisphere_create(p->ctx, &desc);
    return p->effect != NULL;
}

static void hemisphere_frame(performance *p) {
    float model[16];
    lighting_model(seconds(p), model);
    lofx_hemisphere_set_model(p->effect, model);
    lofx_hemisphere_update(p->effect, SUBJECT_FRAME_SECONDS);
    lofx_hemisphere_draw(p->effect, &p->camera, p->list);
}

static bool create_planar_shadow(performance *p, const subject *self) {
    (void)self;
    lofx_planar_shadow_desc desc = lofx_planar_shadow_defaults();
    desc.geometry = ball_fill(&mesh);
    desc.plane_point.y = -2;
    p->effect = lofx_planar_shadow_create(p->ctx, &desc);
    return p->effect != NULL;
}

static void planar_shadow_frame(performance *p) {
    float model[16];
    lighting_model(seconds(p), model);
    lofx_planar_shadow_set_model(p->effect, model);
    lofx_planar_shadow_draw(p->effect, &p->camera, p->list);
}

static bool create_marks(performance *p, const subject *self) {
    (void)self;
    p->effect = lofx_marks_create(p->ctx, NULL);
    return p->effect != NULL;
}

/* Four wheels go round in circles. */
static void marks_frame(performance *p) {
    lofx_mark point = lofx_mark_defaults();
    for (int wheel = 0; wheel < 4; wheel++) {
        const float radius = 2 + 0.5f * (float)wheel;
        const float angle = 3 * seconds(p);
        point.position = (lofx_vec3){radius * cosf(angle), 0, radius * sinf(angle)};
        lofx_marks_extend(p->effect, &p->trails[wheel], &point);
    }
    lofx_marks_update(p->effect, SUBJECT_FRAME_SECONDS);
    lofx_marks_draw(p->effect, &p->camera, p->list);
}

static bool create_post_effect(performance *p, const subject *self) {
    const lofx_post_effect *kind = lofx_post_effect_at(self->variant);
    const lofx_param *progress = lofx_params_find(kind->params, "progress");
    p->effect = lofx_chain_create(p->ctx);
    char *desc = p->effect ? lofx_chain_add(p->effect, kind) : NULL;
    p->progress = desc && progress ? (float *)(desc + progress->offset) : NULL;
    return desc != NULL;
}

static void post_effect_frame(performance *p) {
    lofx_chain_update(p->effect, SUBJECT_FRAME_SECONDS);
    if (p->progress) {
        *p->progress = fmodf(seconds(p), 1);
    }
    lofx_chain_draw(p->effect, &p->camera, p->list);
}

#define PRESET(name)                                                                               \
    { name, create_preset, preset_frame }

subject subject_at(int index) {
    static const subject listed[] = {
        PRESET("explosion"),
        PRESET("fire"),
        PRESET("flamethrower"),
        PRESET("muzzle_flash"),
        PRESET("rain"),
        PRESET("smoke"),
        PRESET("snow"),
        PRESET("sparks"),
        PRESET("splash"),
        PRESET("tracer"),
        {"water", create_water, water_frame},
        {"snow_shadows, sprites", create_snow_shadows, snow_shadows_frame,
         LOFX_SNOW_SHADOWS_SPRITES},
        {"snow_shadows, buffer", create_snow_shadows, snow_shadows_frame, LOFX_SNOW_SHADOWS_BUFFER},
        {"snow_shadows, baked", create_snow_shadows, snow_shadows_frame, LOFX_SNOW_SHADOWS_BAKED},
        {"lamps", create_lamps, lamps_frame},
        {"lamps, a moving capsule", create_lamps, walked_lamps_frame},
        {"blob_shadow", create_blob_shadow, blob_shadow_frame},
        {"hemisphere", create_hemisphere, hemisphere_frame},
        {"planar_shadow", create_planar_shadow, planar_shadow_frame},
        {"marks", create_marks, marks_frame},
    };
    const int count = (int)(sizeof listed / sizeof *listed);
    if (index < count) {
        return listed[index];
    }
    const lofx_post_effect *kind = lofx_post_effect_at(index - count);
    return (subject){kind ? kind->name : NULL, create_post_effect, post_effect_frame,
                     index - count};
}
