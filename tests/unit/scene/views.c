/* Every kind of effect in mirrors, behind clip planes, inside a stencil, in several views of one
   frame, and in fog. A new kind is tested here without being named. */
#include "each_kind.h"
#include "studio.h"
#include "support/profiles.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static uint8_t seen[BYTES], expected[BYTES], bare[BYTES];

static void shoot(const studio *room, const lofx_camera *camera, uint8_t *picture) {
    draw_scene(room, camera, LOFX_STAGE_PREPARE);
    draw_floor(room, camera);
    draw_scene(room, camera, LOFX_WORLD_STAGES | LOFX_STAGE_POST);
    headless_read(room->screen, picture);
}

static void shoot_bare(const studio *room, const lofx_camera *camera) {
    draw_floor(room, camera);
    headless_read(room->screen, bare);
}

/* What is wrong must be hard to see, and far less than the effect itself. */
static void expect_alike(const studio *room, const lofx_kind *kind, const char *what,
                         double least) {
    const double apart = psnr(seen, expected);
    const double unseen = psnr(expected, bare);
    const char *path = lofx_gl_get_info(room->gl)->caps.shaders ? "shader" : "fallback";
    cr_expect(apart >= least && apart > unseen + 12, "%s, %s, %s: %.1f dB, and %.1f without it",
              kind->name, path, what, apart, unseen);
}

/* Mirrors */

static void flip(uint8_t *picture, bool sideways) {
    static uint8_t old[BYTES];
    memcpy(old, picture, BYTES);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int x = sideways ? WIDTH - 1 - i % WIDTH : i % WIDTH;
        const int y = sideways ? i / WIDTH : HEIGHT - 1 - i / WIDTH;
        memcpy(picture + (ptrdiff_t)4 * i, pixel_of(old, x, y), 4);
    }
}

static lofx_vec3 reflected(lofx_vec3 p, lofx_plane plane) {
    const lofx_vec3 n = plane.normal;
    const float twice = 2 * (n.x * p.x + n.y * p.y + n.z * p.z + plane.offset);
    return (lofx_vec3){p.x - twice * n.x, p.y - twice * n.y, p.z - twice * n.z};
}

/* The middle of what the effect has changed. */
static lofx_vec3 find_change(const uint8_t *picture) {
    lofx_vec3 sum = {0};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const float changed =
                abs(*pixel_of(picture, x, y) - *pixel_of(bare, x, y)) > 4 ? 1.0f : 0.0f;
            sum = (lofx_vec3){sum.x + changed * (float)x, sum.y + changed * (float)y,
                              sum.z + changed};
        }
    }
    return (lofx_vec3){sum.x / sum.z, sum.y / sum.z, 0};
}

/* A mirror shows what an eye behind it would see, turned over. A post-effect belongs to the lens
   and does not turn over, but one that has a place in the world must be found there. */
static void expect_mirror(const studio *room, const lofx_kind *kind, lofx_plane plane) {
    const lofx_look_at behind = {.eye = {1, 5, 6}, .target = {1.2f, 0.5f, 0.3f}};
    const lofx_look_at before = {reflected(behind.eye, plane), reflected(behind.target, plane)};
    const lofx_camera direct = lofx_camera_perspective(WIDTH, HEIGHT, &behind);
    const lofx_camera viewer = lofx_camera_perspective(WIDTH, HEIGHT, &before);
    const lofx_camera mirror = lofx_camera_mirror(&viewer, plane);
    const bool is_wall = plane.normal.y == 0;
    shoot_bare(room, &mirror);
    shoot(room, &mirror, seen);
    if (kind->post && !(kind->play && kind->shift)) {
        draw_floor(room, &mirror);
        draw_scene(room, &viewer, LOFX_STAGE_POST);
        headless_read(room->screen, expected);
    } else {
        shoot(room, &direct, expected);
        flip(expected, is_wall);
    }
    if (kind->post && kind->play && kind->shift) {
        const lofx_vec3 a = find_change(seen);
        const lofx_vec3 b = find_change(expected);
        cr_expect(fabsf(a.x - b.x) < 4 && fabsf(a.y - b.y) < 4,
                  "%s is at %.0f, %.0f, not %.0f, %.0f", kind->name, a.x, a.y, b.x, b.y);
    } else {
        expect_alike(room, kind, is_wall ? "wall" : "ceiling", 40);
    }
}

static void check_mirrors(const studio *room, const lofx_kind *kind) {
    expect_mirror(room, kind, (lofx_plane){{0, 0, -1}, 5});
    expect_mirror(room, kind, (lofx_plane){{0, -1, 0}, 4.5f});
}

/* Clip planes */

/* The plane passes so near the eye that it cuts the picture within a narrow band. */
static void expect_half(const studio *room, const lofx_kind *kind, float side) {
    enum { BAND = 12, KEPT = WIDTH / 2 - BAND };
    const lofx_look_at look = {.eye = {-0.1f * side, 3, 6}, .target = {-0.1f * side, 0.5f, 0}};
    lofx_camera camera = lofx_camera_perspective(WIDTH, HEIGHT, &look);
    shoot(room, &camera, expected);
    camera.clip_plane = (lofx_plane){{side, 0, 0}, 0};
    shoot_bare(room, &camera);
    shoot(room, &camera, seen);
    const lofx_area left = {0, 0, KEPT, HEIGHT};
    const lofx_area right = {WIDTH - KEPT, 0, KEPT, HEIGHT};
    const double kept = psnr_within(seen, expected, side > 0 ? right : left);
    const double cut = psnr_within(seen, bare, side > 0 ? left : right);
    cr_expect(kept >= 40 && cut >= 60, "%s: %.1f dB on the near side, and %.1f beyond the plane",
              kind->name, kept, cut);
}

static void check_clip_planes(const studio *room, const lofx_kind *kind) {
    lofx_camera camera = camera_at(ORIGIN, WIDTH, HEIGHT);
    camera.clip_plane = (lofx_plane){{0, 0, -1}, -30};
    shoot_bare(room, &camera);
    shoot(room, &camera, seen);
    cr_expect(kind->post || memcmp(seen, bare, BYTES) == 0, "%s shows behind the plane",
              kind->name);
    if (!kind->post) {
        expect_half(room, kind, 1);
        expect_half(room, kind, -1);
    } else if (kind->play && kind->shift) {
        camera.clip_plane = (lofx_plane){{0, 0, 1}, -0.5f};
        draw_floor(room, (lofx_camera[]){camera_at(ORIGIN, WIDTH, HEIGHT)});
        headless_read(room->screen, bare);
        draw_scene(room, &camera, LOFX_STAGE_POST);
        headless_read(room->screen, seen);
        cr_expect_arr_eq(seen, bare, BYTES, "%s shows behind the plane", kind->name);
    }
}

/* Stencils and scissors */

static const lofx_area window = {WIDTH / 2 - 10, 30, 130, HEIGHT - 60};

/* Anything that the stencil's operations were let do would close the window. */
static void open_window(const studio *room) {
    const GladGLContext *api = &room->api;
    api->StencilMask(0xff);
    api->ClearStencil(0);
    api->Clear(GL_STENCIL_BUFFER_BIT);
    api->Enable(GL_SCISSOR_TEST);
    api->Scissor(window.x, window.y, window.width, window.height);
    api->ClearStencil(1);
    api->Clear(GL_STENCIL_BUFFER_BIT);
    api->Disable(GL_SCISSOR_TEST);
    api->StencilFunc(GL_EQUAL, 1, 0xff);
    api->StencilOp(GL_INCR, GL_INCR, GL_INCR);
    api->Enable(GL_STENCIL_TEST);
}

static void check_scissor(const studio *room, const lofx_camera *camera, const lofx_kind *kind) {
    draw_floor(room, camera);
    room->api.Enable(GL_SCISSOR_TEST);
    room->api.Scissor(window.x, window.y, window.width, window.height);
    lofx_gl_follow_scissor(room->gl, true);
    draw_scene(room, camera, LOFX_STAGE_ALL);
    lofx_gl_follow_scissor(room->gl, false);
    lofx_area box = {0};
    room->api.GetIntegerv(GL_SCISSOR_BOX, (GLint *)&box);
    cr_expect(room->api.IsEnabled(GL_SCISSOR_TEST) && memcmp(&box, &window, sizeof box) == 0);
    room->api.Disable(GL_SCISSOR_TEST);
    headless_read(room->screen, seen);
    expect_alike(room, kind, "scissor", 60);
}

static void check_stencil(const studio *room, const lofx_kind *kind) {
    const lofx_camera camera = camera_at(ORIGIN, WIDTH, HEIGHT);
    shoot_bare(room, &camera);
    shoot(room, &camera, seen);
    memcpy(expected, bare, BYTES);
    for (int y = window.y; y < window.y + window.height; y++) {
        memcpy((uint8_t *)pixel_of(expected, window.x, y), pixel_of(seen, window.x, y),
               4 * (size_t)window.width);
    }
    draw_floor(room, &camera);
    open_window(room);
    lofx_gl_follow_stencil(room->gl, true);
    draw_scene(room, &camera, LOFX_STAGE_ALL);
    lofx_gl_follow_stencil(room->gl, false);
    headless_read(room->screen, seen);
    GLint mask = 0;
    room->api.GetIntegerv(GL_STENCIL_WRITEMASK, &mask);
    cr_expect(room->api.IsEnabled(GL_STENCIL_TEST) && mask == 0xff);
    room->api.Disable(GL_STENCIL_TEST);
    expect_alike(room, kind, "stencil", 60);
    check_scissor(room, &camera, kind);
}

/* Several views */

static void draw_inset(const studio *room, unsigned stages) {
    const lofx_camera viewer = camera_at((lofx_vec3){1, 0, 0}, WIDTH / 2, HEIGHT / 2);
    const lofx_camera mirror = lofx_camera_mirror(&viewer, (lofx_plane){{0, 0, 1}, 3});
    headless_set_viewport(room->screen, 0, 0, WIDTH / 2, HEIGHT / 2);
    draw_scene(room, &mirror, stages);
    headless_set_viewport(room->screen, 0, 0, WIDTH, HEIGHT);
}

/* Another view comes between this one's prepare stage and the rest. */
static void check_second_view(const studio *room, const lofx_kind *kind) {
    const lofx_camera camera = camera_at(ORIGIN, WIDTH, HEIGHT);
    shoot_bare(room, &camera);
    shoot(room, &camera, expected);
    for (int frame = 0; frame < 2; frame++) {
        const int made = allocations.made;
        draw_scene(room, &camera, LOFX_STAGE_PREPARE);
        draw_inset(room, LOFX_STAGE_ALL);
        cr_expect(frame == 0 || allocations.made == made, "%s allocates", kind->name);
        draw_floor(room, &camera);
        draw_scene(room, &camera, LOFX_WORLD_STAGES | LOFX_STAGE_POST);
    }
    headless_read(room->screen, seen);
    expect_alike(room, kind, "second view", 60);
}

/* Fog */

/* Over a floor of the fog's own colour, half of whatever an effect changes must remain, or none. */
static void check_fog(const studio *tiled, const lofx_kind *kind) {
    studio room = *tiled;
    room.is_plain = true;
    room.sky = (lofx_color){0.4f, 0.4f, 0.4f, 1};
    lofx_camera camera = camera_at(ORIGIN, WIDTH, HEIGHT);
    shoot_bare(&room, &camera);
    shoot(&room, &camera, expected);
    camera.fog = (lofx_fog){LOFX_FOG_LINEAR, room.sky, .start = -1000, .end = 1014};
    shoot(&room, &camera, seen);
    for (int i = 0; i < BYTES; i++) { /* half of what was too bright to show is unknown */
        expected[i] = expected[i] == 255 ? seen[i] : (uint8_t)((expected[i] + bare[i] + 1) / 2);
    }
    expect_alike(&room, kind, "half fog", 30);
    const lofx_fog solid[] = {{LOFX_FOG_LINEAR, room.sky, .end = 1},
                              {LOFX_FOG_EXPONENTIAL, room.sky, .density = 5}};
    for (int i = 0; i < 2; i++) {
        camera.fog = solid[i];
        shoot(&room, &camera, seen);
        cr_expect_geq(psnr(seen, bare), 60, "%s shows through fog %d: %.1f dB", kind->name, i,
                      psnr(seen, bare));
    }
}

static void check_paths(studio *room, const lofx_kind *kind, bool in_fog) {
    for (int path = 0; path < room->paths; path++) {
        room->gl = room->renderers[path];
        check_mirrors(room, kind);
        check_clip_planes(room, kind);
        check_stencil(room, kind);
        check_second_view(room, kind);
        if (in_fog) {
            check_fog(room, kind);
        }
    }
}

static void check_all(lofx_gl_profile profile, const lofx_kind *kind) {
    studio room = open_studio(profile);
    expect_ok(lofx_scene_set_floats(scene, "scene.light.ground", (float[]){0.4f, 0.2f, 0.1f}, 3));
    if (kind == lofx_heat_haze_kind()) { /* whose defaults move no pixel far enough to find it */
        expect_ok(lofx_scene_set_float(scene, "heat_haze.strength", 0.1f));
    }
    provoke(kind, ORIGIN);
    run(10);
    check_paths(&room, kind, !kind->post);
    close_studio(&room);
}

/* The buffer is filled in the prepare stage. */
TestEachProfile(views, hold_for_the_other_methods_of_snow_shadows) {
    const lofx_kind *kind = lofx_snow_shadows_kind();
    rig_open();
    add_sample(kind);
    studio room = open_studio(*profile);
    for (int method = LOFX_SNOW_SHADOWS_BUFFER; method <= LOFX_SNOW_SHADOWS_BAKED; method++) {
        lofx_snow_shadows_desc desc =
            *lofx_snow_shadows_get_desc(lofx_scene_get_object(scene, kind->name, kind));
        desc.method = (lofx_snow_shadows_method)method;
        expect_ok(lofx_scene_set_desc(scene, kind->name, &desc, true));
        run(10);
        check_paths(&room, kind, !kind->post);
    }
    close_studio(&room);
    rig_close();
}

static bool uses_a_target(const studio *room) {
    const lofx_camera camera = camera_at(ORIGIN, WIDTH, HEIGHT);
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(
        lofx_scene_get_list(scene, lofx_gl_get_info(room->gl)->caps, &camera, LOFX_STAGE_ALL),
        &count);
    while (count > 0 && !commands[count - 1].state.target) {
        count--;
    }
    return count > 0;
}

/* Smoke that is drawn small goes through a target, in the prepare stage or else late. */
TestEachProfile(views, hold_for_slabs) {
    rig_open();
    lofx_emitter_desc smoke = dot_emitter("smoke", 9);
    smoke.bursts[0].count = (lofx_range){24, 24};
    smoke.size.value = (lofx_range){3, 4};
    smoke.shape.offset.y = 2;
    smoke.resolution = LOFX_RESOLUTION_HALF;
    smoke.capacity = 24;
    smoke.color.value.from.a = smoke.color.value.to.a = 0.2f;
    lofx_scene_desc desc = lofx_scene_defaults();
    desc.prepares_first = true;
    lofx_scene_destroy(scene);
    scene = lofx_scene_create(ctx, &desc);
    add_particles("particles", effect_of(&smoke, 1));
    studio room = open_studio(*profile);
    provoke(lofx_particles_kind(), ORIGIN);
    run(1);
    cr_expect(uses_a_target(&room));
    check_paths(&room, lofx_particles_kind(), false);
    close_studio(&room);
    rig_close();
}

TestEachKind(views, hold_on_both_paths) { check_all(LOFX_GL_GLES2, kind); }

/* There, targets borrow a corner of the game's picture. */
TestEachKind(views, hold_without_framebuffers) { check_all(LOFX_GL_GL1, kind); }
