/* Finds the lamps in view, and draws each by the chosen method. */
#include "snow_shadows/draw.h"

#include "core/wide.h"
#include "draw/clip.h"
#include "draw/view.h"
#include "snow_shadows/drape.h"

/* ---- A sprite for each shadow, which the fallback expands to a quad ---- */

/* A sprite has one colour. It takes the contribution on its outer side if that is less, as it
   usually is, so that a large one does not take too much there. */
static pool_point sample_under(const snow_pool *pool, float x, float y, float radius) {
    pool_point sample = pool_sample(pool, x, y);
    sample.contribution =
        v3_min(sample.contribution, pool_sample(pool, x + x * radius, y + y * radius).contribution);
    return sample;
}

static void pack_axis(int16_t packed[3], lofx_vec3 axis, float longest) {
    axis = v3_scale(axis, 32766 / longest);
    packed[0] = (int16_t)axis.x;
    packed[1] = (int16_t)axis.y;
    packed[2] = (int16_t)axis.z;
}

/* Writes those of a block's shadows that show, and returns how many. One that lies over an edge of
   the level becomes scraps instead. */
static int write_block(const visible_lamp *lamp, lofx_blend blend, int first, lofx_sprite *sprites,
                       lofx_sprite_form *forms) {
    blob_block blobs;
    lamp->shadows->motion->find(&lamp->moment, first, &blobs);
    int count = 0;
    for (int i = 0; i < i_min(lamp->moment.lod.count - first, BLOB_BLOCK); i++) {
        const float opacity = blobs.opacity[i] * lamp->visibility;
        if (opacity * 255 < 0.5f) {
            continue;
        }
        const snow_blob blob = {{blobs.x[i], blobs.y[i]}, blobs.radius[i], opacity};
        if (lamp->scraps && lofx_snow_drape_cut(lamp->pool, blob, blend, lamp->scraps)) {
            continue;
        }
        const pool_point sample = sample_under(lamp->pool, blobs.x[i], blobs.y[i], blobs.radius[i]);
        const lofx_vec3 reach = v3_max(v3_abs(sample.across), v3_abs(sample.along));
        const float longest = f_max(f_max(reach.x, reach.y), reach.z);
        if (longest > 1e-12f && !v3_is_zero(sample.contribution)) {
            sprites[count] = (lofx_sprite){sample.point, longest * blobs.radius[i],
                                           shadow_color(blend, sample.contribution, opacity)};
            forms[count] = (lofx_sprite_form){.region = {0, 0, UINT16_MAX, UINT16_MAX}};
            pack_axis(forms[count].right, sample.across, longest);
            pack_axis(forms[count].up, sample.along, longest);
            count++;
        }
    }
    return count;
}

static int write_records(const visible_lamp *lamp, lofx_command *command) {
    const int most = lamp->moment.lod.count;
    lofx_sprite *sprites = lofx_draw_list_reserve(lamp->list, (size_t)most * sizeof *sprites);
    lofx_sprite_form *forms = lofx_draw_list_reserve(lamp->list, (size_t)most * sizeof *forms);
    int count = 0;
    for (int first = 0; sprites && forms && first < most; first += BLOB_BLOCK) {
        count += write_block(lamp, command->state.blend, first, sprites + count, forms + count);
    }
    command->type = LOFX_COMMAND_SPRITES;
    command->as.sprites = (lofx_sprites){sprites, forms, count, false};
    return count;
}

/* If the count has been raised since creation, the list must hold the indices. */
static const uint16_t *quad_indices(const visible_lamp *lamp, int count) {
    if (count <= lamp->shadows->indexed_quads) {
        return lamp->shadows->quad_indices;
    }
    uint16_t *indices = lofx_draw_list_reserve(lamp->list, (size_t)count * sizeof(uint16_t[6]));
    if (indices) {
        lofx_quad_indices(count, indices);
    }
    return indices;
}

static int write_quads(const visible_lamp *lamp, lofx_command *command) {
    const int most = lamp->moment.lod.count;
    lofx_vertex *vertices = lofx_draw_list_reserve(lamp->list, (size_t)most * 4 * sizeof *vertices);
    lofx_uv *uvs = lofx_draw_list_reserve(lamp->list, (size_t)most * 4 * sizeof *uvs);
    int count = 0;
    for (int first = 0; vertices && uvs && first < most; first += BLOB_BLOCK) {
        lofx_sprite sprites[BLOB_BLOCK];
        lofx_sprite_form forms[BLOB_BLOCK];
        const int shown = write_block(lamp, command->state.blend, first, sprites, forms);
        lofx_sprites_expand(&(lofx_sprites){sprites, forms, shown, false},
                            vertices + (size_t)count * 4, uvs + (size_t)count * 4);
        count += shown;
    }
    command->as.triangles = (lofx_triangles){.vertices = vertices,
                                             .uvs = uvs,
                                             .indices = quad_indices(lamp, count),
                                             .vertex_count = count * 4,
                                             .index_count = count * 6};
    return command->as.triangles.indices ? count : 0;
}

/* Appends the lamp's shadows as quads, with the stage and state of `how`: multiplied over the
   ground or, if there is a target, painted over white. */
static void draw_sprites(visible_lamp *lamp, const lofx_command *how) {
    const snow_drape *drape = lamp->pool->drape;
    snow_scraps scraps = {0};
    if (drape && (drape->has_rough || drape->has_bodies)) {
        /* At a lower quality the shadows are fewer, but each has more pieces. */
        scraps = lofx_snow_scraps_reserve(lamp->list, lamp->shadows->desc.count);
        lamp->scraps = &scraps;
    }
    lofx_command command = {.stage = how->stage, .state = how->state};
    command.state.texture = lamp->shadows->blob;
    command.state.cull = LOFX_CULL_NONE;
    if ((lamp->list->desc.caps.shaders ? write_records : write_quads)(lamp, &command) > 0) {
        lofx_draw_list_add(lamp->list, &command);
    }
    if (scraps.index_count > 0) {
        command.type = LOFX_COMMAND_TRIANGLES;
        command.state.cull = lamp->ground.state.cull;
        command.as.triangles = (lofx_triangles){.vertices = scraps.vertices,
                                                .uvs = scraps.uvs,
                                                .indices = scraps.indices,
                                                .vertex_count = scraps.vertex_count,
                                                .index_count = scraps.index_count};
        lofx_draw_list_add(lamp->list, &command);
    }
    lofx_draw_list_drop(lamp->list, scraps.dropped);
    lamp->scraps = NULL;
}

/* ---- Culling, and the three methods ---- */

static float fog_visibility(const lofx_view *view, lofx_vec3 point) {
    const lofx_fog *fog = &view->fog;
    const float depth = view_depth(view, point);
    switch (fog->mode) {
    case LOFX_FOG_LINEAR:
        return f_clamp((fog->end - depth) / f_max(fog->end - fog->start, 1e-6f), 0, 1);
    case LOFX_FOG_EXPONENTIAL: return wf_fade(f_max(depth * fog->density, 0));
    default: return 1;
    }
}

/* False if the box is out of view. One that reaches behind the eye may cover all of it. */
static bool find_extent(const lofx_box *box, const lofx_view *view, lofx_rect *extent) {
    lofx_draw_state state;
    float transform[16];
    lofx_view_place(view, &state);
    lofx_clip_split(&state, transform);
    lofx_vec3 low = {1, 1, 0};
    lofx_vec3 high = {-1, -1, 0};
    unsigned all_outside = ~0U;
    for (unsigned i = 0; i < 8; i++) {
        const clip_point corner =
            to_clip(transform, v3(i & 1 ? box->max.x : box->min.x, i & 2 ? box->max.y : box->min.y,
                                  i & 4 ? box->max.z : box->min.z));
        const lofx_vec3 seen = {f_clamp(corner.x / corner.w, -1, 1),
                                f_clamp(corner.y / corner.w, -1, 1), 0};
        low = v3_min(low, corner.w > 0 ? seen : v3(-1, -1, 0));
        high = v3_max(high, corner.w > 0 ? seen : v3(1, 1, 0));
        all_outside &= clip_code(corner, CLIP_ALL_BUT_FAR);
    }
    *extent = (lofx_rect){low.x, low.y, high.x - low.x, high.y - low.y};
    return !all_outside && extent->width > 0 && extent->height > 0;
}

/* As a lamp dims, it has less of the light to lose. This is exact where it is brightest. */
static float flicker_visibility(const lofx_snow_shadows *shadows, int index) {
    const snow_pool *pool = &shadows->pools[index];
    const float brightness = lofx_spot_brightness(&pool->spot, index, *shadows->clock);
    return brightness < 1 ? brightness / f_max(f_mix(1, brightness, pool->peak), 1e-6f) : 1;
}

static bool prepare_lamp(const lofx_snow_shadows *shadows, int index, const lofx_view *view,
                         lofx_draw_list *list, visible_lamp *lamp) {
    const snow_pool *pool = &shadows->pools[index];
    const lofx_box bounds =
        pool->drape && pool->drape->has_bodies
            ? box_union(pool->bounds, box_moved(pool->drape->surfaces.bounds, pool->spot.position))
            : pool->bounds;
    if (pool->index_count == 0 || (pool->drape && pool->drape->is_under_roof) ||
        !find_extent(&bounds, view, &lamp->extent)) {
        return false;
    }
    const lofx_mesh_info *mesh = lofx_mesh_get_info(pool->mesh);
    const bool depth = list->desc.caps.depth;
    lamp->shadows = shadows;
    lamp->pool = pool;
    lamp->list = list;
    lamp->moment = lofx_snow_moment(shadows, index);
    lamp->visibility = fog_visibility(view, pool->samples[POOL_NODES / 2].point) *
                       flicker_visibility(shadows, index);
    lamp->scraps = NULL;
    lamp->ground = (lofx_command){
        .stage = LOFX_STAGE_GROUND,
        .state = {.blend = LOFX_BLEND_MULTIPLY,
                  .depth = depth ? LOFX_DEPTH_TEST : LOFX_DEPTH_OFF,
                  .depth_bias = depth ? 1 : 0},
        .as.triangles = {mesh->data, shadows->node_uvs, mesh->indices, POOL_NODES,
                         pool->index_count, .mesh = pool->mesh},
    };
    const snow_drape *drape = pool->drape;
    if (drape) {
        lamp->ground.state.cull = view_far_side(view);
        lamp->ground.as.triangles = (lofx_triangles){drape->vertices,
                                                     drape->uvs,
                                                     lofx_mesh_get_info(drape->mesh)->indices,
                                                     drape->surfaces.vertex_count,
                                                     pool->index_count,
                                                     .mesh = drape->mesh};
    }
    lofx_view_place(view, &lamp->ground.state);
    return lamp->visibility * 255 >= 1;
}

/* A lower quality shortens the blend from each frame to the next, and at 0 there is none. */
static void draw_baked(const visible_lamp *lamp) {
    const lofx_snow_shadows *shadows = lamp->shadows;
    const int count = shadows->desc.baked_frames;
    const float place = lamp->moment.phase * (float)count;
    const int frame = (int)place;
    const float blend = 0.5f + (place - (float)frame - 0.5f) / f_max(shadows->quality, 1e-9f);
    const frame_pair frames = {shadows->frames[frame % count], shadows->frames[(frame + 1) % count],
                               f_clamp(blend, 0, 1)};
    if (list_can_shade(lamp->list, shadows->program)) {
        lofx_snow_draw_baked_shader(lamp, frames);
    } else {
        lofx_snow_draw_baked_fallback(lamp, frames);
    }
}

/* The buffer is cut into strips, and each lamp's part of the screen is stretched over its own. So
   no texel is spent where there is no lamp, and pools that overlap do not show each other's
   shadows twice. A lamp that is taller on screen has a taller strip. */
typedef struct strips {
    int count;
    float extents; /* the sum of the lamps' heights on screen */
    int spare;     /* the rows beyond each strip's least */
    int used;
} strips;

enum { LEAST_STRIP = 4 };

/* Makes the buffer white. False if the renderer cannot hold one with room for the strips. */
static bool begin_buffer(const lofx_snow_shadows *shadows, const lofx_camera *camera,
                         lofx_draw_list *list, strips *layout) {
    const lofx_caps caps = list->desc.caps;
    const float scale = shadows->desc.buffer_scale;
    const int width = (int)f_min((float)camera->width * scale, (float)caps.max_texture_size);
    const int height = (int)f_min((float)camera->height * scale, (float)caps.max_texture_size);
    layout->spare = height - layout->count * LEAST_STRIP;
    const lofx_command clear = {.type = LOFX_COMMAND_CLEAR,
                                .stage = LOFX_STAGE_PREPARE,
                                .state.target = shadows->buffer,
                                .as.clear = {.color = true, .value = {1, 1, 1, 1}}};
    surface_redraw(shadows->buffer);
    return caps.targets && width >= LEAST_STRIP && layout->spare >= 0 &&
           lofx_surface_resize(shadows->buffer, caps, width, height) == LOFX_OK &&
           lofx_draw_list_add(list, &clear);
}

static void draw_buffered(visible_lamp *lamp, strips *layout) {
    const lofx_texture *buffer = lamp->shadows->buffer;
    const lofx_area picture = lofx_texture_get_info(buffer)->picture;
    /* A lower quality uses less of the buffer, which so never needs to be made anew. */
    const float part = f_mix(0.5f, 1, lamp->shadows->quality);
    const int columns = i_max((int)((float)picture.width * part), LEAST_STRIP);
    const int rows =
        LEAST_STRIP + (int)(lamp->extent.height / layout->extents * (float)layout->spare * part);
    const lofx_rect strip = {0, (float)layout->used, (float)columns, (float)rows};
    layout->used += rows;

    /* From the viewport's x and y to fractions of the buffer, with a pixel spare for filtering. */
    const lofx_rect extent = lamp->extent;
    const float scale_x = (strip.width - 2) / (float)picture.width / extent.width;
    const float scale_y = -(strip.height - 2) / (float)picture.height / extent.height;
    const float x = 1 / (float)picture.width - extent.x * scale_x;
    const float y = (strip.y + strip.height - 1) / (float)picture.height - extent.y * scale_y;

    const float to_strip[16] = {[0] = 2 * scale_x, [5] = -2 * scale_y, [10] = 1,
                                [12] = 2 * x - 1,  [13] = 1 - 2 * y,   [15] = 1};
    const bool premultiplied = lamp->list->desc.caps.premultiplied;
    lofx_command fill = {
        .stage = LOFX_STAGE_PREPARE,
        .state = {.blend = premultiplied ? LOFX_BLEND_PREMULTIPLIED : LOFX_BLEND_ALPHA,
                  .scissor = strip,
                  .target = buffer}};
    lofx_matrix_multiply(to_strip, lamp->ground.state.transform, fill.state.transform);
    draw_sprites(lamp, &fill);

    const lofx_uv_map whole = lofx_surface_map(buffer);
    const lofx_uv_map map = {
        {whole.origin.u + whole.scale.u * x, whole.origin.v + whole.scale.v * y},
        {whole.scale.u * scale_x, whole.scale.v * scale_y}};
    if (list_can_shade(lamp->list, lamp->shadows->program)) {
        lofx_snow_draw_buffer_shader(lamp, map);
    } else {
        lofx_snow_draw_buffer_fallback(lamp, map);
    }
}

void lofx_snow_shadows_draw(const lofx_snow_shadows *shadows, const lofx_camera *camera,
                            lofx_draw_list *list) {
    lofx_view view;
    if (!lofx_camera_shows(shadows->ctx, camera, shadows->desc.layers, "snow_shadows") ||
        !lofx_view_to_draw(shadows->ctx, &view, camera)) {
        return;
    }
    if (!shadows->has_had_light) {
        lofx_mistake(shadows->ctx, __func__, "it has no lamps; call lofx_snow_shadows_set_light()");
    }
    /* Here, bodies are followed once however many updates a frame has. */
    lofx_snow_follow_level((lofx_snow_shadows *)shadows);
    visible_lamp lamp;
    strips layout = {0};
    for (int i = 0; shadows->buffer && i < shadows->pool_count; i++) {
        if (prepare_lamp(shadows, i, &view, list, &lamp)) {
            layout.count++;
            layout.extents += lamp.extent.height;
        }
    }
    const bool buffered = layout.count > 0 && begin_buffer(shadows, camera, list, &layout);
    for (int i = 0; i < shadows->pool_count; i++) {
        if (!prepare_lamp(shadows, i, &view, list, &lamp)) {
            continue;
        }
        if (buffered) {
            draw_buffered(&lamp, &layout);
        } else if (shadows->frames) {
            draw_baked(&lamp);
        } else {
            draw_sprites(&lamp, &lamp.ground);
        }
    }
}
