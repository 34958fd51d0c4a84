#include "rig.h"

#include "presets.h"
#include "report.h"

#include <GL/glcorearb.h>
#include <stdlib.h>
#include <string.h>

fill_rig rig;

/* GL 1.1 has no counter, so every way runs on one GL 2.1 context. */
void rig_open(way chosen, int width, int height) {
    static const char *const names[] = {"shaders", "fallback with FBOs", "fallback without FBOs"};
    const headless_desc screen = {.profile = LOFX_GL_GL2, .width = width, .height = height};
    rig = (fill_rig){.ctx = reporting_context(LOFX_SIMD_AUTO), .name = names[chosen]};
    cr_assert(studio_open(&rig.room, rig.ctx, &screen, LOFX_PATH_SHADER));
    rig.room.drawer.gl_desc.profile = chosen == WITHOUT_FBOS ? LOFX_GL_GL1 : LOFX_GL_GL2;
    cr_assert(renderer_set_path(&rig.room.drawer,
                                chosen == WITH_SHADERS ? LOFX_PATH_SHADER : LOFX_PATH_FALLBACK));
    lofx_draw_list_desc desc = lofx_draw_list_defaults(lofx_gl_get_info(rig.room.drawer.gl)->caps);
    cr_assert_eq(desc.caps.scratch, chosen == WITHOUT_FBOS);
    desc.prepares_first = true;
    rig.cheap = lofx_draw_list_create(rig.ctx, &desc);
    desc.max_large_sprites = 0;
    rig.whole = lofx_draw_list_create(rig.ctx, &desc);
}

static void end_world(void) {
    if (rig.shown) {
        demo_close(rig.shown);
    } else {
        lofx_world_destroy(rig.world);
    }
    rig.shown = NULL;
    rig.world = NULL;
}

void rig_close(void) {
    end_world();
    studio_close(&rig.room);
    lofx_context_destroy(rig.ctx);
}

void rig_show(const char *what, float quality) {
    end_world();
    lofx_context_set_quality(rig.ctx, quality);
    rig.shown = demo_open(rig.ctx, what, &rig.settings);
    cr_assert_not_null(rig.shown);
    demo_run_to(rig.shown, DEMO_BEST_TIME, DEMO_FPS);
    rig.world = rig.shown->world;
    rig.camera = demo_camera(rig.shown, NULL, rig.room.width, rig.room.height);
}

void rig_look(lofx_vec3 eye, lofx_vec3 target) {
    rig.camera = lofx_camera_perspective(rig.room.width, rig.room.height,
                                         &(lofx_look_at){.eye = eye, .target = target});
}

void rig_empty(float quality, lofx_vec3 eye, lofx_vec3 target) {
    end_world();
    lofx_context_set_quality(rig.ctx, quality);
    rig.world = lofx_world_create(rig.ctx, NULL);
    rig_look(eye, target);
}

static lofx_instance play_once(lofx_effect *effect, lofx_vec3 position) {
    cr_assert_not_null(effect, "%s", lofx_last_error(rig.ctx));
    const lofx_instance id = lofx_play(rig.world, effect, position);
    lofx_effect_destroy(effect);
    return id;
}

lofx_instance rig_play(const lofx_emitter_desc *emitters, int count, lofx_vec3 position) {
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = emitters;
    desc.emitter_count = count;
    return play_once(lofx_effect_create(rig.ctx, &desc), position);
}

void rig_play_preset(const char *name, lofx_vec3 position) {
    play_once(preset_or_file_load(rig.ctx, name), position);
}

void rig_run(float seconds) {
    for (long frame = lroundf(seconds * DEMO_FPS); frame > 0; frame--) {
        lofx_world_update(rig.world, 1.0f / DEMO_FPS);
    }
}

void rig_record(lofx_draw_list *list, bool with_particles) {
    const lofx_command clear = {.type = LOFX_COMMAND_CLEAR,
                                .stage = LOFX_STAGE_GROUND,
                                .as.clear = {true, true, {0.24f, 0.34f, 0.45f, 1}}};
    lofx_draw_list_reset(list);
    lofx_draw_list_add(list, &clear);
    if (rig.shown) {
        rig.shown->type->draw(rig.shown, &rig.camera, list);
    }
    if (rig.backdrop) {
        rig.backdrop(list);
    }
    if (with_particles) {
        lofx_world_draw(rig.world, &rig.camera, list);
    }
    cr_assert_eq(lofx_draw_list_get_dropped(list), 0);
}

#define GL(type, name) ((type)headless_get_function(name))

double rig_fill(lofx_draw_list *list) {
    GLuint query = 0;
    GLuint samples = 0;
    lofx_draw_list_reset(list);
    lofx_world_draw(rig.world, &rig.camera, list);
    GL(PFNGLCLEARPROC, "glClear")(GL_DEPTH_BUFFER_BIT);
    GL(PFNGLGENQUERIESPROC, "glGenQueries")(1, &query);
    GL(PFNGLBEGINQUERYPROC, "glBeginQuery")(GL_SAMPLES_PASSED, query);
    cr_assert_eq(lofx_gl_render(rig.room.drawer.gl, list), LOFX_OK);
    GL(PFNGLENDQUERYPROC, "glEndQuery")(GL_SAMPLES_PASSED);
    GL(PFNGLGETQUERYOBJECTUIVPROC, "glGetQueryObjectuiv")(query, GL_QUERY_RESULT, &samples);
    GL(PFNGLDELETEQUERIESPROC, "glDeleteQueries")(1, &query);
    return (double)samples / (rig.room.width * rig.room.height) +
           lofx_draw_list_get_stats(list, rig.room.width, rig.room.height).copied;
}

picture rig_picture(lofx_draw_list *list) {
    rig_record(list, true);
    const picture frame = studio_render(&rig.room, list);
    cr_assert_not_null(frame.pixels);
    return frame;
}

picture rig_background(void) {
    rig_record(rig.whole, false);
    return studio_render(&rig.room, rig.whole);
}

likeness rig_compare(void) {
    picture cheap = rig_picture(rig.cheap);
    picture whole = rig_picture(rig.whole);
    picture background = rig_background();
    const likeness found = {compare_psnr(&cheap, &whole),
                            compare_touched_psnr(&cheap, &whole, &background)};
    picture_destroy(&cheap);
    picture_destroy(&whole);
    picture_destroy(&background);
    return found;
}

int commands_in(const lofx_draw_list *list, lofx_stage stage) {
    int count = 0;
    int found = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(list, &count);
    for (int i = 0; i < count; i++) {
        found += commands[i].stage == stage;
    }
    return found;
}

void add_wall(lofx_draw_list *list, lofx_vec3 corner, lofx_vec3 across, lofx_vec3 up) {
    static const uint16_t indices[] = {0, 1, 2, 2, 1, 3};
    lofx_vertex *vertices = lofx_draw_list_reserve(list, 4 * sizeof *vertices);
    for (int i = 0; i < 4; i++) {
        const float x = i % 2 ? 1 : 0;
        const float y = i / 2 ? 1 : 0;
        vertices[i] =
            (lofx_vertex){{corner.x + across.x * x + up.x * y, corner.y + across.y * x + up.y * y,
                           corner.z + across.z * x + up.z * y},
                          {120, 50, 30, 255}};
    }
    lofx_command wall = {
        .stage = LOFX_STAGE_GROUND,
        .state.depth = LOFX_DEPTH_WRITE,
        .as.triangles = {
            .vertices = vertices, .indices = indices, .vertex_count = 4, .index_count = 6}};
    lofx_camera_transform(&rig.camera, wall.state.transform);
    lofx_draw_list_add(list, &wall);
}
