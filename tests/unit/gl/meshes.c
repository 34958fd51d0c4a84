#include "draw/grid.h"
#include "draw/surface.h"
#include "rig.h"
#include "spy.h"

static void fill_grid(lofx_vertex *vertices, lofx_grid grid, lofx_rgba8 color) {
    for (int y = 0; y <= grid.rows; y++) {
        for (int x = 0; x <= grid.columns; x++) {
            *vertices++ = (lofx_vertex){
                {(float)x / (float)grid.columns, (float)y / (float)grid.rows, 0}, color};
        }
    }
}

static void expect_all(lofx_rgba8 color) {
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        expect_pixel(i % WIDTH, i / WIDTH, color, 0);
    }
}

/* Added to black, a gap or an overlap between the bands would show. */
TEST_EVERYWHERE(meshes, a_grid_beyond_65536_vertices_is_uploaded_only_when_changed) {
    const lofx_grid grid = {270, 250};
    lofx_mesh *mesh = lofx_mesh_create(rig.ctx, grid_vertex_count(grid) * sizeof(lofx_vertex),
                                       lofx_grid_index_count(grid));
    const lofx_mesh_info *info = lofx_mesh_get_info(mesh);
    lofx_command whole = {
        .stage = LOFX_STAGE_WATER,
        .state = lofx_picture_state(),
        .as.triangles = {.vertices = info->data, .indices = info->indices, .mesh = mesh}};
    whole.state.blend = LOFX_BLEND_ADDITIVE;
    whole.state.cull = LOFX_CULL_BACK;
    lofx_grid_indices(grid, info->indices);
    add(clearing(BLACK));
    cr_assert(lofx_grid_draw(rig.list, &whole, grid, 0, grid.rows));
    for (int frame = 1; frame < 3; frame++) {
        fill_grid(info->data, grid, rgb(40 * frame, 0, 0));
        lofx_mesh_changed(mesh);
        rig_render();
        expect_all(rgb(40 * frame, 0, 0));
    }
    spy.buffer_uploads = 0;
    rig_render();
    cr_assert_eq(spy.buffer_uploads, 0);
}
