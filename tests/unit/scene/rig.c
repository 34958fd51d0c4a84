#include "rig.h"

#include "determinism/tally.h"
#include "exported_presets.h"
#include "support/ball.h"

#include <stdio.h>

allocation_counts allocations;
lofx_context *ctx;
lofx_scene *scene;

static int live_at_start;

void rig_open(void) {
    ctx = counted_context(&allocations);
    live_at_start = allocations.live;
    scene = lofx_scene_create(ctx, NULL);
    cr_assert_not_null(scene, "%s", lofx_last_error(ctx));
}

void rig_close(void) {
    lofx_scene_destroy(scene);
    cr_expect_eq(allocations.live, live_at_start);
    lofx_context_destroy(ctx);
}

lofx_emitter_desc dot_emitter(const char *name, float seconds) {
    lofx_emitter_desc emitter = lofx_emitter_defaults();
    snprintf(emitter.name, sizeof emitter.name, "%s", name);
    emitter.capacity = 4;
    emitter.rate = emitter.speed.value = (lofx_range){0, 0};
    emitter.bursts[emitter.burst_count++].count = (lofx_range){1, 1};
    emitter.lifetime = (lofx_range){seconds, seconds};
    return emitter;
}

lofx_effect *effect_of(const lofx_emitter_desc *emitters, int count) {
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = emitters;
    desc.emitter_count = count;
    lofx_effect *effect = lofx_effect_create(ctx, &desc);
    cr_assert_not_null(effect, "%s", lofx_last_error(ctx));
    return effect;
}

void add_particles(const char *name, lofx_effect *effect) {
    const lofx_particles_desc desc = {.effect = effect, .instances = 8};
    expect_ok(lofx_scene_add(scene, name, lofx_particles_kind(), &desc));
    lofx_effect_destroy(effect);
}

void add_dot(const char *name, float seconds) {
    const lofx_emitter_desc emitter = dot_emitter("dot", seconds);
    add_particles(name, effect_of(&emitter, 1));
}

void add_default(const lofx_kind *kind) {
    expect_ok(lofx_scene_add(scene, kind->name, kind, NULL));
}

void add_cue(const char *name, const char *play, float start, float repeat) {
    lofx_cue_desc desc;
    lofx_params_reset(lofx_cue_kind()->params, &desc);
    snprintf(desc.play, sizeof desc.play, "%s", play);
    desc.start = start;
    desc.repeat = repeat;
    expect_ok(lofx_scene_add(scene, name, lofx_cue_kind(), &desc));
}

void add_composite(const char *name, const char *const *parts, const float *delays) {
    lofx_composite_desc desc;
    lofx_params_reset(lofx_composite_kind()->params, &desc);
    for (int i = 0; parts[i]; i++) {
        lofx_composite_part *part = &desc.parts[desc.part_count++];
        snprintf(part->play, sizeof part->play, "%s", parts[i]);
        part->delay = delays ? delays[i] : 0;
    }
    expect_ok(lofx_scene_add(scene, name, lofx_composite_kind(), &desc));
}

static void give_mesh(const lofx_kind *kind) {
    static ball sphere;
    static const float raised[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1.5f, 0, 1};
    const lofx_geometry geometry = ball_fill(&sphere);
    void *object = lofx_scene_get_object(scene, kind->name, kind);
    if (kind == lofx_hemisphere_kind()) {
        expect_ok(lofx_hemisphere_set_geometry(object, &geometry));
        lofx_hemisphere_set_model(object, raised);
        expect_ok(lofx_scene_set_float(scene, "hemisphere.cull", LOFX_CULL_BACK));
    } else if (kind == lofx_planar_shadow_kind()) {
        expect_ok(lofx_planar_shadow_set_geometry(object, &geometry));
        lofx_planar_shadow_set_model(object, raised);
    }
}

void add_sample(const lofx_kind *kind) {
    lofx_environment lit = *lofx_scene_get_environment(scene);
    lit.lamp_count = 1;
    lit.light.sky = lit.light.ground = (lofx_color){0.3f, 0.4f, 0.6f, 1};
    expect_ok(lofx_scene_set_environment(scene, &lit));
    if (kind == lofx_particles_kind()) {
        add_particles(kind->name, create_explosion_effect(ctx));
    } else if (kind == lofx_composite_kind()) {
        add_particles("sparks", create_sparks_effect(ctx));
        add_composite(kind->name, (const char *[]){"sparks", "sparks", NULL}, (float[]){0, 0.1f});
    } else if (kind == lofx_cue_kind()) {
        add_particles("fire", create_fire_effect(ctx));
        add_cue(kind->name, "fire", 0, 0);
    } else {
        add_default(kind);
        give_mesh(kind);
    }
    if (kind == lofx_color_grade_kind()) { /* whose defaults change nothing */
        expect_ok(lofx_scene_set_float(scene, "color_grade.exposure", 0.5f));
    }
}

void provoke(const lofx_kind *kind, lofx_vec3 position) {
    if (kind->play && kind != lofx_cue_kind()) {
        lofx_scene_play(scene, kind->name, position);
    }
}

void run(int steps) {
    for (int i = 0; i < steps; i++) {
        lofx_scene_update(scene, STEP);
    }
}

float get_float(const char *key) {
    float values[4];
    cr_assert_gt(lofx_scene_get_floats(scene, key, values), 0, "%s", lofx_last_error(ctx));
    return values[0];
}

int particle_count(void) { return lofx_world_get_stats(lofx_scene_get_world(scene)).particles; }

int mark_count(void) {
    return lofx_marks_get_count(lofx_scene_get_object(scene, "marks", lofx_marks_kind()));
}

bool is_rippled(void) {
    return !lofx_water_get_stats(lofx_scene_get_object(scene, "water", lofx_water_kind())).asleep;
}

static void keep_first(void *user, const lofx_particle *particle) {
    lofx_particle *first = user;
    *first = first->emitter ? *first : *particle;
}

lofx_particle first_particle(void) {
    const lofx_camera camera = camera_at(ORIGIN, 64, 64);
    lofx_particle first = {0};
    expect_ok(lofx_world_inspect(lofx_scene_get_world(scene), &camera, keep_first, &first));
    cr_assert_not_null(first.emitter);
    return first;
}

lofx_camera camera_at(lofx_vec3 origin, int width, int height) {
    const lofx_look_at look = {.eye = {origin.x + 1, origin.y + 3, origin.z + 6},
                               .target = {origin.x, origin.y + 0.5f, origin.z}};
    return lofx_camera_perspective(width, height, &look);
}

const lofx_command *first_command(lofx_stage stage) {
    const lofx_camera camera = camera_at(ORIGIN, 320, 180);
    const lofx_caps caps = {.npot = true, .max_texture_size = 2048, .capture = true};
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(
        lofx_scene_get_list(scene, caps, &camera, LOFX_STAGE_ALL), &count);
    for (int i = 0; i < count; i++) {
        if (commands[i].stage == stage) {
            return &commands[i];
        }
    }
    return NULL;
}

static void add_drawn(tally *hash, const lofx_command *command) {
    const lofx_triangles *triangles = &command->as.triangles;
    const lofx_sprites *sprites = &command->as.sprites;
    if (command->type == LOFX_COMMAND_TRIANGLES) {
        for (int i = 0; i < triangles->index_count; i++) {
            tally_add(hash, &triangles->vertices[triangles->indices[i]], sizeof(lofx_vertex));
            if (triangles->uvs) {
                tally_add(hash, &triangles->uvs[triangles->indices[i]], sizeof(lofx_uv));
            }
        }
    } else if (command->type == LOFX_COMMAND_SPRITES) {
        tally_add(hash, sprites->sprites, (size_t)sprites->count * sizeof(lofx_sprite));
    }
}

uint64_t drawn_hash(void) {
    const lofx_camera camera = camera_at(ORIGIN, 320, 180);
    tally hash = {0};
    for (int shaders = 0; shaders < 2; shaders++) {
        lofx_draw_list *list = default_list(ctx, (lofx_caps){.shaders = shaders,
                                                             .premultiplied = true,
                                                             .depth = true,
                                                             .color_mask = true,
                                                             .npot = true,
                                                             .max_texture_size = 2048,
                                                             .capture = true,
                                                             .targets = true,
                                                             .subtract = true});
        lofx_scene_draw(scene, &camera, list);
        int count = 0;
        const lofx_command *commands = lofx_draw_list_get_commands(list, &count);
        for (int i = 0; i < count; i++) {
            add_drawn(&hash, &commands[i]);
        }
        lofx_draw_list_destroy(list);
    }
    return hash.hash;
}
