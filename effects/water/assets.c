/* The mesh, texture and programs that the water is drawn with. */
#include "water/look.h"
#include "water/model.h"

void lofx_water_assets_fit(lofx_water *water) {
    const lofx_water_field *field = &water->field;
    lofx_water_assets *assets = water->assets;
    const lofx_mesh_info *mesh = lofx_mesh_get_info(assets->mesh);
    lofx_vertex *vertex = mesh->data;
    for (int row = 0; row < field->rows; row++) {
        for (int column = 0; column < field->columns; column++, vertex++) {
            *vertex = (lofx_vertex){
                .position = v3((float)column * field->cell_x, 0, (float)row * field->cell_z)};
        }
    }
    assets->shore = (float *)vertex;
    lofx_grid_indices(field_grid(field), mesh->indices);
}

/* A big grid is drawn in bands, and a coarser one's may hold more cells. */
static int most_indices(const lofx_water *water) {
    int most = 0;
    for (int economy = 0; economy <= WATER_MOST_ECONOMY; economy++) {
        const lofx_water_field grid = lofx_water_grid(&water->desc, economy);
        most = i_max(most, lofx_grid_index_count(field_grid(&grid)));
    }
    return most;
}

bool lofx_water_assets_create(lofx_water *water) {
    const lofx_water_field *field = &water->finest;
    lofx_context *ctx = water->ctx;
    lofx_water_assets *assets = water->assets = lofx_alloc(ctx, 1, sizeof *assets);
    if (!assets) {
        return false;
    }
    assets->mesh = lofx_mesh_create(ctx, field_size(field) * (sizeof(lofx_vertex) + sizeof(float)),
                                    most_indices(water));
    assets->below = lofx_surface_create(ctx);
    assets->slopes = lofx_alloc(ctx, field_size(field), sizeof *assets->slopes);
    bool whole = assets->mesh && assets->below && assets->slopes;
    for (int i = 0; whole && i < WATER_VARIANTS; i++) {
        assets->programs[i] = lofx_water_program_create(ctx, (lofx_water_variant)i);
        whole = assets->programs[i] != NULL;
    }
    return whole;
}

void lofx_water_assets_destroy(lofx_water *water) {
    lofx_water_assets *assets = water->assets;
    if (assets) {
        lofx_mesh_destroy(assets->mesh);
        lofx_texture_destroy(assets->below);
        lofx_free(water->ctx, assets->slopes);
        for (int i = 0; i < WATER_VARIANTS; i++) {
            lofx_program_destroy(assets->programs[i]);
        }
        lofx_free(water->ctx, assets);
    }
}
