/* Each run is drawn on the fallback path, where the CPU computes every vertex and texel. */
#include "determinism/effects.h"

#include "determinism/tally.h"

#include <lofx/lofx.h>

#include <string.h>

enum { SEEDS = 6, FRAMES = 20 };

typedef struct run {
    lofx_context *ctx;
    lofx_draw_list *list;
    lofx_camera camera;
    uint32_t seed, dice;
    tally sum;
} run;

static float between(run *r, float low, float high) {
    r->dice = r->dice * 1664525U + 1013904223U;
    return low + (high - low) * (float)(r->dice >> 16) / 65536;
}

/* One draw a statement: C leaves the order within an initialiser to the compiler. */
static lofx_vec3 point_within(run *r, float reach) {
    lofx_vec3 point;
    point.x = between(r, -reach, reach);
    point.y = between(r, -reach, reach);
    point.z = between(r, -reach, reach);
    return point;
}

/* From above, and written out, because a field of view would go through the C library's tanf. */
static lofx_camera overhead_camera(void) {
    static const float view[16] = {1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, -12, 1};
    static const float projection[16] = {1.5f, 0, 0, 0, 0, 2, 0, 0, 0, 0, -1.02f, -1, 0, 0, -1, 0};
    lofx_camera camera = lofx_camera_defaults(320, 240);
    memcpy(camera.view, view, sizeof view);
    memcpy(camera.projection, projection, sizeof projection);
    return camera;
}

static void add_command(tally *sum, const lofx_command *command) {
    const lofx_triangles *triangles = &command->as.triangles;
    for (int i = 0; i < triangles->index_count; i++) {
        tally_add(sum, &triangles->vertices[triangles->indices[i]], sizeof(lofx_vertex));
        if (command->state.texture) {
            tally_add(sum, &triangles->uvs[triangles->indices[i]], sizeof(lofx_uv));
        }
    }
    const lofx_texture_info *info =
        command->state.texture ? lofx_texture_get_info(command->state.texture) : NULL;
    if (info && info->pixels) {
        tally_add(sum, info->pixels, (size_t)info->width * (size_t)info->height * 4);
    }
}

static void add_drawn(run *r) {
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(r->list, &count);
    for (int i = 0; i < count; i++) {
        if (commands[i].type == LOFX_COMMAND_TRIANGLES) {
            add_command(&r->sum, &commands[i]);
        }
    }
    lofx_draw_list_reset(r->list);
}

static void run_water(run *r) {
    static const uint8_t island[4][4] = {{0}, {0, 1}};
    lofx_water_desc desc = lofx_water_defaults();
    desc.resolution = 29 + (int)r->seed * 3; /* rows that end part of the way through a vector */
    desc.edges = r->seed % 2 ? LOFX_WATER_ABSORB : LOFX_WATER_REFLECT;
    desc.swell_height = r->seed % 3 ? 0.05f : 0;
    desc.absorption = desc.caustics = desc.foam = r->seed % 3 ? 0.75f : 0;
    lofx_water *water = lofx_water_create(r->ctx, &desc);
    lofx_water_set_obstacles(water, r->seed < 3 ? island[0] : NULL, 4, 4);
    for (int frame = 0; frame < FRAMES; frame++) {
        lofx_vec3 place = point_within(r, 3.5f);
        place.y = 0;
        lofx_water_drop(water, place, 0.5f, between(r, 0.01f, 0.1f));
        lofx_water_swim(water, place, (lofx_vec3){place.x + 0.1f, 0, place.z}, 0.4f, 0.1f);
        lofx_water_update(water, between(r, 0.005f, 0.05f));
        const lofx_water_point point = lofx_water_at(water, place);
        tally_add(&r->sum, &point.height, sizeof point.height);
        tally_add(&r->sum, &point.normal, sizeof point.normal);
        lofx_water_draw(water, &r->camera, r->list);
        add_drawn(r);
    }
    /* Waves die away through the smallest numbers, which some processors flush to zero. */
    for (int frame = 0; frame < 600; frame++) {
        lofx_water_update(water, 0.05f);
    }
    lofx_water_draw(water, &r->camera, r->list);
    add_drawn(r);
    lofx_water_destroy(water);
}

static void run_lighting(run *r) {
    enum { VERTICES = 51 };
    lofx_vec3 positions[VERTICES];
    lofx_vec3 normals[VERTICES];
    float occlusion[VERTICES];
    uint16_t indices[VERTICES];
    for (int i = 0; i < VERTICES; i++) {
        positions[i] = point_within(r, 2);
        normals[i] = point_within(r, 1);
        occlusion[i] = between(r, 0, 1);
        indices[i] = (uint16_t)i;
    }
    lofx_hemisphere_desc desc = lofx_hemisphere_defaults();
    desc.geometry = (lofx_geometry){.positions = {positions},
                                    .normals = {normals},
                                    .occlusion = {occlusion},
                                    .vertex_count = VERTICES,
                                    .indices = indices,
                                    .index_count = VERTICES};
    desc.ripple.amplitude = r->seed % 2 ? 0.1f : 0;
    lofx_hemisphere *lit = lofx_hemisphere_create(r->ctx, &desc);
    for (int frame = 0; frame < FRAMES; frame++) {
        float model[16] = {[15] = 1};
        for (int i = 0; i < 15; i++) {
            model[i] = i % 4 < 3 ? between(r, -1, 1) : 0;
        }
        lofx_hemisphere_set_model(lit, model);
        lofx_hemisphere_update(lit, between(r, 0.005f, 0.05f));
        lofx_hemisphere_draw(lit, &r->camera, r->list);
        add_drawn(r);
    }
    lofx_hemisphere_destroy(lit);
}

static void run_snow_shadows(run *r) {
    lofx_snow_shadows_desc desc = lofx_snow_shadows_defaults();
    desc.method = (lofx_snow_shadows_method)(r->seed % 3);
    desc.count = 101;
    desc.baked_size = 32;
    desc.seed = r->seed;
    lofx_snow_shadows *shadows = lofx_snow_shadows_create(r->ctx, &desc);
    lofx_lamp lamp = lofx_lamp_defaults();
    lamp.direction.x = between(r, -0.3f, 0.3f);
    lamp.angle = between(r, 20, 50);
    lofx_snow_shadows_set_light(shadows, NULL, &lamp, 1);
    lofx_snow_shadows_set_wind(shadows, point_within(r, 2));
    for (int frame = 0; frame < FRAMES; frame++) {
        lofx_snow_shadows_update(shadows, between(r, 0.005f, 0.2f));
        lofx_snow_shadows_draw(shadows, &r->camera, r->list);
        add_drawn(r);
    }
    lofx_snow_shadows_destroy(shadows);
}

static void run_lamps(run *r) {
    lofx_level *level = lofx_level_create(r->ctx, NULL);
    lofx_body_desc box = lofx_body_defaults();
    box.size = (lofx_vec3){6, 0.2f, 6};
    lofx_level_add_body(level, &box);
    box.size = (lofx_vec3){0.5f, 2, 0.7f};
    const lofx_body post = lofx_level_add_body(level, &box);
    lofx_lamps *lamps = lofx_lamps_create(r->ctx, NULL);
    lofx_lamp lamp = lofx_lamp_defaults();
    lamp.point = r->seed % 2;
    lamp.flicker = 0.5f;
    lofx_lamps_set_level(lamps, level);
    lofx_lamps_set_light(lamps, NULL, &lamp, 1);
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame % 16 == 0) {
            lofx_level_move_body(level, post, point_within(r, 1), box.orientation);
        }
        lofx_lamps_update(lamps, between(r, 0.005f, 0.2f));
        lofx_lamps_draw(lamps, &r->camera, r->list);
        add_drawn(r);
    }
    lofx_lamps_destroy(lamps);
    lofx_level_destroy(level);
}

void print_effect_runs(lofx_context *ctx) {
    static const struct {
        const char *name;
        void (*play)(run *r);
    } effects[] = {
        {"water", run_water},
        {"lighting", run_lighting},
        {"snow shadows", run_snow_shadows},
        {"lamps", run_lamps},
    };
    const lofx_draw_list_desc desc = lofx_draw_list_defaults((lofx_caps){.premultiplied = true,
                                                                         .depth = true,
                                                                         .npot = true,
                                                                         .max_texture_size = 2048,
                                                                         .capture = true,
                                                                         .targets = true});
    lofx_draw_list *list = lofx_draw_list_create(ctx, &desc);
    for (size_t i = 0; i < sizeof effects / sizeof *effects; i++) {
        for (uint32_t seed = 0; seed < SEEDS; seed++) {
            run r = {ctx, list, overhead_camera(), seed, .dice = seed};
            effects[i].play(&r);
            tally_print(&r.sum, effects[i].name, seed);
        }
    }
    lofx_draw_list_destroy(list);
}
