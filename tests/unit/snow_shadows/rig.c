#include "rig.h"

test_rig rig;

const lofx_caps plain_caps = {.max_texture_size = 1024};
const lofx_caps fixed_caps = {
    .premultiplied = true, .depth = true, .npot = true, .targets = true, .max_texture_size = 1024};
const lofx_caps shader_caps = {.shaders = true,
                               .premultiplied = true,
                               .depth = true,
                               .targets = true,
                               .max_texture_size = 1024};

void rig_open(void) {
    rig.ctx = counted_context(&rig.counts);
    rig.desc = lofx_snow_shadows_defaults();
    rig.desc.baked_frames = 16;
    rig.sky = (lofx_sky_light){{0.1f, 0.2f, 0.4f, 1}, {0, 0, 0, 1}, {0, 1, 0}};
    rig.lamp = lofx_lamp_defaults();
    rig.lamp.angle = 45;
    rig.camera = lofx_camera_defaults(PLAN, PLAN);
    const float down[16] = {[0] = 1, [6] = 1, [9] = -1, [15] = 1};
    const float wide[16] = {[0] = 0.2f, [5] = 0.2f, [10] = -0.05f, [15] = 1};
    memcpy(rig.camera.view, down, sizeof down);
    memcpy(rig.camera.projection, wide, sizeof wide);
}

void rig_close(void) { lofx_context_destroy(rig.ctx); }

void rig_create(void) {
    lofx_snow_shadows_destroy(rig.shadows);
    rig.shadows = lofx_snow_shadows_create(rig.ctx, &rig.desc);
    cr_assert(rig.shadows, "%s", lofx_last_error(rig.ctx));
    cr_assert_eq(lofx_snow_shadows_set_light(rig.shadows, &rig.sky, &rig.lamp, 1), LOFX_OK);
}

const lofx_command *draw_for(lofx_caps caps, int *count) {
    lofx_draw_list_desc desc = lofx_draw_list_defaults(caps);
    desc.max_quads = 0;
    desc.geometry_bytes *= 4;
    lofx_draw_list_destroy(rig.list);
    rig.list = lofx_draw_list_create(rig.ctx, &desc);
    const int allocations = rig.counts.made;
    lofx_snow_shadows_draw(rig.shadows, &rig.camera, rig.list);
    cr_assert_eq(rig.counts.made, allocations);
    cr_assert_eq(lofx_draw_list_get_dropped(rig.list), 0);
    return lofx_draw_list_get_commands(rig.list, count);
}
