/* What both paths share: the capture of the picture below, and the uniforms for a camera. */
#include "water/draw.h"
#include "draw/clip.h"
#include "draw/list.h"
#include "draw/view.h"

/* ---- The part of the picture to capture ---- */

/* A Mali-400 must load a tile before it can copy over only a part of it. */
enum { TILE = 16 };

static float highest(const lofx_water *water) {
    lofx_water_assets *assets = water->assets;
    if (!water->desc.flat && assets->highest_version != water->version) {
        assets->highest_version = water->version;
        assets->highest = water->kernels->highest(&water->field);
    }
    return water->desc.flat ? 0 : assets->highest;
}

typedef struct span {
    int from, to;
} span;

/* From -1..1 to whole tiles of pixels, with a pixel more on each side for filtering. */
static span to_tiles(float least, float most, int pixels) {
    const float half = (float)pixels / 2;
    const int from = (int)((f_clamp(least, -1, 1) + 1) * half) - 1;
    const int to = (int)((f_clamp(most, -1, 1) + 1) * half) + 2;
    return (span){i_max(from, 0) / TILE * TILE, i_min((to + TILE - 1) / TILE * TILE, pixels)};
}

/* The pixels that the water may cover or refract, with no width if it is out of sight. The surface
   lies in a box, whose corners bound it on screen unless one is behind the eye. */
static lofx_area screen_bounds(const lofx_water *water, const float transform[16],
                               const lofx_camera *camera) {
    const lofx_water_desc *desc = &water->desc;
    const float height = highest(water);
    const float bend = desc->refraction * 128 / WATER_SLOPE_SCALE;
    const lofx_vec3 shift = {bend * (fabsf(transform[0]) + fabsf(transform[8])),
                             bend * (fabsf(transform[1]) + fabsf(transform[9])), 0};
    lofx_vec3 least = {1, 1, 0};
    lofx_vec3 most = {-1, -1, 0};
    unsigned all_outside = ~0U;
    int behind = 0;
    for (int i = 0; i < 8; i++) {
        const clip_point p =
            to_clip(transform, v3(i & 1 ? desc->width : 0, i & 2 ? height : -height,
                                  i & 4 ? desc->length : 0));
        all_outside &= clip_code(p, 4);
        behind += !(p.w > 1e-9f);
        const float per_w = 1 / f_max(p.w, 1e-9f);
        least = v3_min(least, v3_scale(v3_sub(v3(p.x, p.y, 0), shift), per_w));
        most = v3_max(most, v3_scale(v3_add(v3(p.x, p.y, 0), shift), per_w));
    }
    if (all_outside || behind == 8) {
        return (lofx_area){0};
    }
    if (behind) {
        return (lofx_area){0, 0, camera->width, camera->height};
    }
    const span across = to_tiles(least.x, most.x, camera->width);
    const span up = to_tiles(least.y, most.y, camera->height);
    return (lofx_area){across.from, camera->height - up.to, across.to - across.from,
                       up.to - up.from};
}

/* ---- Uniforms and the command ---- */

static lofx_vec3 rgb(lofx_color color, float scale) {
    return v3_scale(v3(color.r, color.g, color.b), scale);
}

static lofx_water_uniforms material_uniforms(const lofx_water *water) {
    const lofx_water_desc *desc = &water->desc;
    const float radius = desc->highlight_size * (LOFX_PI / 180);
    return (lofx_water_uniforms){
        .lift = desc->flat ? 0 : 1,
        .per_shore_cell = 1 / WATER_SHORE_CELLS,
        .tint = rgb(desc->tint, 1 - desc->murk.a),
        .reflection = desc->reflection,
        .murk = rgb(desc->murk, desc->murk.a),
        .shading = desc->shading,
        .toward_sun = water_direction(water, v3_unit_or(desc->toward_sun, water->up)),
        .sharpness = 1 / radius,
        .horizon = rgb(desc->horizon, 1),
        .zenith = rgb(desc->zenith, 1),
        .sun = rgb(desc->sun, desc->highlights),
    };
}

/* Fog fades the water into the picture below, which the game has fogged already. */
static void add_view_uniforms(lofx_water_uniforms *uniforms, const lofx_water *water,
                              const lofx_view *view) {
    uniforms->forward = water_direction(water, view->forward);
    uniforms->eye_depth = view_depth(view, water->origin);
    if (water->desc.flat) {
        uniforms->eye = v3(0, 1, 0);
    } else if (view->orthographic) {
        uniforms->eye = v3_scale(uniforms->forward, -1);
    } else {
        uniforms->eye = water_position(water, view->eye);
        uniforms->perspective = 1;
    }
    const float reach = v3_length(v3_sub(water->desc.center, view->eye)) + water->desc.width;
    uniforms->per_w = view->orthographic ? 1 : 16 / reach;

    const lofx_fog *fog = &view->fog;
    const bool linear = fog->mode == LOFX_FOG_LINEAR;
    uniforms->fog_slope = linear ? 1 / f_max(fog->end - fog->start, 1e-6f) : 0;
    uniforms->fog_clear = linear ? fog->end * uniforms->fog_slope : 1;
    uniforms->fog_density = fog->mode == LOFX_FOG_EXPONENTIAL ? f_max(fog->density, 0) : 0;
}

static void add_refraction_uniforms(lofx_water_uniforms *uniforms, const lofx_water *water,
                                    const float *transform) {
    const lofx_texture *below = water->assets->below;
    const lofx_uv_map map = lofx_surface_map(below);
    const lofx_uv half = {map.scale.u / 2, -map.scale.v / 2};
    const float shift = water->desc.refraction;
    uniforms->below = (lofx_uv_map){uv_at(map, 0.5f, 0.5f), half};
    uniforms->bend_x = (lofx_uv){transform[0] * shift * half.u, transform[1] * shift * half.v};
    uniforms->bend_z = (lofx_uv){transform[8] * shift * half.u, transform[9] * shift * half.v};
    uniforms->least = (lofx_uv){map.origin.u, uniforms->below.origin.v - fabsf(half.v)};
    uniforms->most =
        (lofx_uv){map.origin.u + map.scale.u, uniforms->below.origin.v + fabsf(half.v)};
}

static void transform_of(const lofx_water *water, const lofx_view *view, float transform[16]) {
    const lofx_vec3 columns[4] = {water->across, water->up, water->along, water->origin};
    for (size_t i = 0; i < 4; i++) {
        transform[4 * i] = columns[i].x;
        transform[4 * i + 1] = columns[i].y;
        transform[4 * i + 2] = columns[i].z;
        transform[4 * i + 3] = i == 3 ? 1 : 0;
    }
    lofx_matrix_multiply(view->transform, transform, transform);
}

/* The picture so far, or NULL if this renderer cannot give it. */
static const lofx_texture *capture(const lofx_water *water, const lofx_camera *camera,
                                   lofx_area needed, lofx_draw_list *list) {
    lofx_texture *below = water->assets->below;
    const lofx_caps caps = lofx_draw_list_get_caps(list);
    const lofx_command command = {.type = LOFX_COMMAND_CAPTURE,
                                  .stage = LOFX_STAGE_WATER,
                                  .as.capture = {.surface = below, .needed = needed}};
    const bool captured =
        caps.capture &&
        lofx_surface_resize(below, caps, camera->width, camera->height) == LOFX_OK &&
        lofx_draw_list_add(list, &command);
    return captured ? below : NULL;
}

void lofx_water_draw(const lofx_water *water, const lofx_camera *camera, lofx_draw_list *list) {
    lofx_view view;
    if (!lofx_camera_shows(water->ctx, camera, water->desc.layers, "water") ||
        !lofx_view_to_draw(water->ctx, &view, camera)) {
        return;
    }
    const bool fades = water->field.obstructed || view.fog.mode != LOFX_FOG_NONE;
    const lofx_caps caps = lofx_draw_list_get_caps(list);
    const bool solid = caps.depth && !water->desc.flat;
    lofx_command command = {
        .stage = LOFX_STAGE_WATER,
        .state = {.blend = fades ? LOFX_BLEND_ALPHA : LOFX_BLEND_NONE,
                  .depth = solid ? LOFX_DEPTH_WRITE : LOFX_DEPTH_OFF},
        .as.triangles = {.indices = lofx_mesh_get_info(water->assets->mesh)->indices,
                         .mesh = water->assets->mesh}};
    lofx_view_place(&view, &command.state);
    transform_of(water, &view, command.state.transform);
    const lofx_area needed = screen_bounds(water, command.state.transform, camera);
    if (needed.width == 0) {
        return;
    }
    command.state.texture = capture(water, camera, needed, list);

    lofx_water_uniforms uniforms = material_uniforms(water);
    add_view_uniforms(&uniforms, water, &view);
    add_refraction_uniforms(&uniforms, water, command.state.transform);
    if (command.state.texture && list_can_shade(list, lofx_water_program_for(water, caps))) {
        lofx_water_draw_shader(water, &uniforms, &command, list);
    } else {
        lofx_water_draw_fallback(water, &uniforms, &command, list);
    }
}
