#include "yard.h"

#include "draw/view.h"
#include "support/ball.h"

#include <string.h>

enum { METHODS = LOFX_SNOW_SHADOWS_BAKED + 1 };

static struct {
    lofx_hemisphere *ball;
    lofx_planar_shadow *shadow;
    lofx_marks *marks;
    lofx_snow_shadows *snow[METHODS];
    lofx_water *water;
    lofx_world *world;
} yard;

static void create_ball(void) {
    static const float model[16] = {0.6f, 0, 0, 0, 0, 0.6f, 0, 0, 0, 0, 0.6f, 0, -1, 0.7f, 0, 1};
    static ball sphere;
    lofx_hemisphere_desc lit = lofx_hemisphere_defaults();
    lit.geometry = ball_fill(&sphere);
    lit.cull = LOFX_CULL_BACK;
    lit.texture = texture_of(1, 1, (uint8_t[]){200, 150, 100, 200});
    yard.ball = lofx_hemisphere_create(rig.ctx, &lit);
    lofx_hemisphere_set_model(yard.ball, model);
    lofx_planar_shadow_desc flat = lofx_planar_shadow_defaults();
    flat.geometry = lit.geometry;
    yard.shadow = lofx_planar_shadow_create(rig.ctx, &flat);
    lofx_planar_shadow_set_model(yard.shadow, model);
}

static void create_ground_effects(void) {
    lofx_mark mark = lofx_mark_defaults();
    mark.position = (lofx_vec3){-0.5f, 0, 1.5f};
    mark.width = mark.length = 1.5f;
    yard.marks = lofx_marks_create(rig.ctx, NULL);
    cr_assert(lofx_marks_add(yard.marks, &mark));
    lofx_lamp lamp = lofx_lamp_defaults();
    lamp.angle = 55;
    for (int method = 0; method < METHODS; method++) {
        lofx_snow_shadows_desc desc = lofx_snow_shadows_defaults();
        desc.method = (lofx_snow_shadows_method)method;
        desc.count = 40;
        desc.radius = (lofx_range){0.06f, 0.1f};
        desc.baked_frames = 4;
        yard.snow[method] = lofx_snow_shadows_create(rig.ctx, &desc);
        cr_assert_not_null(yard.snow[method], "%s", lofx_last_error(rig.ctx));
        lofx_snow_shadows_set_light(yard.snow[method], NULL, &lamp, 1);
        lofx_snow_shadows_update(yard.snow[method], 0.5f);
    }
    lofx_water_desc pond = lofx_water_defaults();
    pond.center = (lofx_vec3){2.2f, 0.3f, 2};
    pond.width = 4;
    pond.resolution = 64;
    yard.water = lofx_water_create(rig.ctx, &pond);
    lofx_water_drop(yard.water, (lofx_vec3){1, 0, 1}, 0.5f, 0.1f);
    lofx_water_update(yard.water, 0.1f);
}

/* Sprites with a top and a bottom, some of them behind the ball and under the ground. */
static void create_particles(void) {
    const lofx_rgba8 flag[] = {RED, GREEN, BLUE, WHITE};
    lofx_emitter_desc emitter = lofx_emitter_defaults();
    emitter.rate = (lofx_range){12, 12};
    emitter.lifetime = emitter.speed.value = (lofx_range){2, 2};
    emitter.spread = (lofx_range){0, 100};
    emitter.size.value = (lofx_range){0.6f, 0.6f};
    emitter.texture = texture_of(2, 2, flag);
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = &emitter;
    desc.emitter_count = 1;
    yard.world = lofx_world_create(rig.ctx, NULL);
    lofx_play(yard.world, lofx_effect_create(rig.ctx, &desc), (lofx_vec3){-0.5f, 0.2f, -1});
    for (int i = 0; i < 10; i++) {
        lofx_world_update(yard.world, 0.1f);
    }
}

void yard_create(void) {
    create_ball();
    create_ground_effects();
    create_particles();
}

void yard_add_smoke(void) {
    const lofx_color haze = {0.9f, 0.9f, 0.9f, 0.03f};
    lofx_emitter_desc emitter = lofx_emitter_defaults();
    emitter.burst_count = 1;
    emitter.bursts[0].count = (lofx_range){30, 30};
    emitter.size.value = (lofx_range){5, 5};
    emitter.color.value = (lofx_color_range){haze, haze};
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = &emitter;
    desc.emitter_count = 1;
    lofx_play(yard.world, lofx_effect_create(rig.ctx, &desc), (lofx_vec3){0, 1, -2});
    lofx_world_update(yard.world, 0.01f);
    lofx_context_set_quality(rig.ctx, 0);
}

bool yard_draws_small(void) {
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(rig.list, &count);
    bool found = false;
    for (int i = 0; i < count; i++) {
        const lofx_texture *texture = commands[i].state.texture;
        found = found || (texture && lofx_texture_get_info(texture)->alpha);
    }
    return found;
}

lofx_camera yard_camera(void) {
    const lofx_look_at look = {.eye = {0.3f, 1.3f, 3.5f}, .fov = 60, .far_plane = 50};
    lofx_camera camera = lofx_camera_perspective(WIDTH, HEIGHT, &look);
    camera.fog = (lofx_fog){LOFX_FOG_LINEAR, {0.5f, 0.5f, 0.6f, 1}, 0, 20, 0};
    return camera;
}

lofx_camera yard_orthographic_camera(void) {
    static const float projection[16] = {[0] = 0.3f, [5] = 0.4f, [10] = -0.05f, [15] = 1};
    lofx_camera camera = yard_camera();
    memcpy(camera.projection, projection, sizeof projection);
    return camera;
}

void yard_draw(const lofx_camera *camera) {
    static const float lying[16] = {[0] = 1, [6] = 1, [15] = 1};
    lofx_view view;
    cr_assert(lofx_view_from_camera(&view, camera));
    lofx_draw_list_reset(rig.list);
    lofx_command clear = clearing(rgb(60, 90, 140));
    lofx_command ground = quad((lofx_rect){-8, -8, 16, 16}, 0, rgb(200, 190, 160));
    clear.stage = ground.stage = LOFX_STAGE_GROUND;
    ground.state.depth = LOFX_DEPTH_WRITE;
    lofx_view_place(&view, &clear.state);
    lofx_view_place(&view, &ground.state);
    lofx_matrix_multiply(view.transform, lying, ground.state.transform);
    add(clear);
    add(ground);
    lofx_hemisphere_draw(yard.ball, camera, rig.list);
    lofx_marks_draw(yard.marks, camera, rig.list);
    for (int method = 0; method < METHODS; method++) {
        lofx_snow_shadows_draw(yard.snow[method], camera, rig.list);
    }
    lofx_planar_shadow_draw(yard.shadow, camera, rig.list);
    lofx_water_draw(yard.water, camera, rig.list);
    lofx_world_draw(yard.world, camera, rig.list);
}

lofx_chain *chain_of(const lofx_post_effect *effect) {
    lofx_chain *chain = lofx_chain_create(rig.ctx);
    cr_assert_not_null(lofx_chain_add(chain, effect), "%s", lofx_last_error(rig.ctx));
    lofx_chain_update(chain, 0.2f);
    return chain;
}
