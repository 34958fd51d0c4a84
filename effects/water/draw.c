/* What both paths share: the capture of the picture below, the uniforms for a camera, the mirror,
   and caustics. */
#include "water/draw.h"
#include "core/mistakes.h"
#include "draw/clip.h"
#include "draw/list.h"
#include "draw/view.h"
#include "water/patch.h"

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

/* The colours that deep water lacks are the first to go. */
static lofx_vec3 absorption_of(const lofx_water_desc *desc) {
    const lofx_color deep = desc->deep;
    const float brightest = f_max(f_max(deep.r, deep.g), f_max(deep.b, 1e-6f));
    return v3_scale(v3_sub(v3(1, 1, 1), rgb(deep, 0.7f / brightest)), desc->absorption);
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
        .deep = rgb(desc->deep, 1 - desc->murk.a),
        .absorption = absorption_of(desc),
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

/* From x and y in clip space, over w. */
static lofx_uv_map map_from_clip(const lofx_texture *surface) {
    const lofx_uv_map map = lofx_surface_map(surface);
    return (lofx_uv_map){uv_at(map, 0.5f, 0.5f), {map.scale.u / 2, -map.scale.v / 2}};
}

static void add_refraction_uniforms(lofx_water_uniforms *uniforms, const lofx_water *water,
                                    const float *transform) {
    const lofx_texture *below = water->assets->below;
    const lofx_uv_map map = lofx_surface_map(below);
    const lofx_uv half = map_from_clip(below).scale;
    /* With no pass to spare for the mask, it is refraction that goes. */
    const bool is_straight =
        water->desc.masks_foreground && !water->desc.flat && !water_has_passes_to_spare(water);
    const float shift = is_straight ? 0 : water->desc.refraction;
    uniforms->below = map_from_clip(below);
    uniforms->bend_x = (lofx_uv){transform[0] * shift * half.u, transform[1] * shift * half.v};
    uniforms->bend_z = (lofx_uv){transform[8] * shift * half.u, transform[9] * shift * half.v};
    uniforms->least = (lofx_uv){map.origin.u, uniforms->below.origin.v - fabsf(half.v)};
    uniforms->most =
        (lofx_uv){map.origin.u + map.scale.u, uniforms->below.origin.v + fabsf(half.v)};
}

static void transform_of(const lofx_water *water, const lofx_view *view, float transform[16]) {
    water_model_matrix(water, transform);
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

/* ---- The reflection ---- */

static bool is_seen_from_above(const lofx_water *water, const lofx_view *view) {
    return view->orthographic ? v3_dot(view->forward, water->up) < 0
                              : water_position(water, view->eye).y > 0;
}

/* A reflection and a flip each reverse windings, so with both the game culls as it always does. */
static lofx_camera mirror_of(const lofx_water *water, const lofx_camera *camera, bool flipped) {
    const lofx_plane surface = {water->up, -v3_dot(water->up, water->desc.center)};
    const float scale = water->desc.mirror * f_mix(1, 0.5f, (float)water->lod / WATER_COARSEST_LOD);
    lofx_camera mirror = lofx_camera_mirror(camera, surface);
    mirror.clip_plane.offset += water->desc.swell_height; /* so that a trough shows no gap */
    mirror.width = i_max((int)((float)camera->width * scale), 1);
    mirror.height = i_max((int)((float)camera->height * scale), 1);
    mirror.flip = flipped ? LOFX_FLIP_NO : LOFX_FLIP_YES;
    for (int y = 1; y < 16; y += 4) {
        mirror.projection[y] *= -1;
    }
    return mirror;
}

const lofx_texture *lofx_water_begin_reflection(lofx_water *water, lofx_caps caps,
                                                const lofx_camera *camera, lofx_camera *mirror) {
    lofx_water_assets *assets = water->assets;
    lofx_view view;
    float transform[16];
    if (!water_has_mirror(water) || !caps.capture || !(camera->layers & water->desc.layers) ||
        !lofx_view_to_draw(water->ctx, &view, camera) || !is_seen_from_above(water, &view)) {
        return NULL;
    }
    transform_of(water, &view, transform);
    const lofx_camera found = mirror_of(water, camera, view.flipped);
    if (screen_bounds(water, transform, camera).width == 0 ||
        lofx_surface_resize(assets->reflection, caps, found.width, found.height) != LOFX_OK) {
        return NULL;
    }
    assets->reflected = *camera;
    *mirror = assets->mirror = found;
    return assets->reflection;
}

static void choose_reflection(lofx_water_drawing *drawing, const lofx_camera *camera) {
    const lofx_water *water = drawing->water;
    const lofx_water_assets *assets = water->assets;
    lofx_water_uniforms *uniforms = &drawing->uniforms;
    if (water_has_mirror(water) && lofx_views_are_same(camera, &assets->reflected)) {
        drawing->reflected = assets->reflection;
        uniforms->mirror = map_from_clip(assets->reflection);
        uniforms->mirror.scale.v *= -1;
        uniforms->mirror_distance = water->desc.mirror_distance;
    } else if (water->desc.sky) {
        drawing->reflected = water->desc.sky;
        uniforms->mirror = (lofx_uv_map){{0.5f, 0.5f}, {0.5f, 0.5f}};
        uniforms->reflects_sky = 1;
    }
    if (water_has_mirror(water) && assets->reflected.width == 0 && drawing->command.state.texture &&
        is_seen_from_above(water, &drawing->view)) {
        lofx_mistake(water->ctx, "water",
                     "its mirror is on, but no reflection has been taken; see "
                     "lofx_gl_next_reflection()");
    }
}

/* ---- Caustics ---- */

/* Where sunlight enters, in cells from where it lands. Entering bends it toward the vertical. */
static int cells_toward_sun(const lofx_water *water, float across, float up, float cell,
                            int count) {
    const float index = 1.33f;
    const float tangent = across / sqrtf(index * index - 1 + up * up);
    const float most = (float)count / 4;
    return water->desc.flat ? 0 : (int)f_clamp(water->desc.depth * tangent / cell, -most, most);
}

/* The grid is laid on the bottom, each point where the surface sends its light. So it folds into
   lines that are finer than its cells, and the picture below has them before it is refracted. */
static void draw_caustics(const lofx_water_drawing *drawing) {
    const lofx_water *water = drawing->water;
    const lofx_water_desc *desc = &water->desc;
    const lofx_water_field *field = &water->field;
    const bool has_depth = drawing->command.state.depth != LOFX_DEPTH_OFF;
    if (desc->caustics == 0 || !water_has_passes_to_spare(water) || !(has_depth || desc->flat) ||
        (water->asleep && desc->swell_height == 0)) {
        return;
    }
    lofx_vertex *vertices =
        lofx_draw_list_reserve(drawing->list, field_size(field) * sizeof *vertices);
    if (!vertices) {
        return;
    }
    const lofx_vec3 sun = drawing->uniforms.toward_sun;
    const lofx_water_caustics caustics = {
        .toward_sun_x = cells_toward_sun(water, sun.x, sun.y, field->cell_x, field->columns),
        .toward_sun_z = cells_toward_sun(water, sun.z, sun.y, field->cell_z, field->rows),
        .focus = desc->caustic_focus,
        .lift = f_min(water_cell(water), desc->depth / 16),
        .per_shallow_depth = 4 / f_max(desc->depth, 1e-6f),
        .color = rgb(desc->sun, desc->caustics)};
    water_vertex_kernels(water)->focus(water, &drawing->uniforms, &caustics, vertices);
    lofx_command command = drawing->command;
    command.state.blend = LOFX_BLEND_MULTIPLY; /* with no alpha, it brightens */
    command.state.depth = has_depth ? LOFX_DEPTH_TEST : LOFX_DEPTH_OFF;
    command.state.depth_bias = has_depth ? 1 : 0;
    command.as.triangles.vertices = vertices;
    draw_grid(drawing, &command);
}

/* ---- The whole ---- */

static bool can_mask(const lofx_water_drawing *drawing, const lofx_camera *camera) {
    const lofx_water *water = drawing->water;
    const lofx_draw_state *state = &drawing->command.state;
    const bool refracts =
        water->desc.refraction > 0 && !(water->asleep && water->desc.swell_height == 0);
    return water->desc.masks_foreground && refracts && water_has_passes_to_spare(water) &&
           state->texture && state->depth != LOFX_DEPTH_OFF &&
           lofx_surface_resize(water->assets->masked, lofx_draw_list_get_caps(drawing->list),
                               camera->width, camera->height) == LOFX_OK;
}

static lofx_command surface_command(const lofx_water *water, const lofx_view *view,
                                    lofx_caps caps) {
    const bool fades = water->field.obstructed || view->fog.mode != LOFX_FOG_NONE;
    const bool solid = caps.depth && !water->desc.flat;
    lofx_command command = {
        .stage = LOFX_STAGE_WATER,
        .state = {.blend = fades ? LOFX_BLEND_ALPHA : LOFX_BLEND_NONE,
                  .depth = solid ? LOFX_DEPTH_WRITE : LOFX_DEPTH_OFF},
        .as.triangles = {.indices = lofx_mesh_get_info(water->assets->mesh)->indices,
                         .mesh = water->assets->mesh}};
    lofx_view_place(view, &command.state);
    transform_of(water, view, command.state.transform);
    return command;
}

void lofx_water_draw(const lofx_water *water, const lofx_camera *camera, lofx_draw_list *list) {
    lofx_water_drawing d = {.water = water, .list = list};
    if (!lofx_camera_shows(water->ctx, camera, water->desc.layers, "water") ||
        !lofx_view_to_draw(water->ctx, &d.view, camera) ||
        lofx_views_are_same(camera, &water->assets->mirror)) {
        return;
    }
    d.command = surface_command(water, &d.view, lofx_draw_list_get_caps(list));
    d.needed = screen_bounds(water, d.command.state.transform, camera);
    if (d.needed.width == 0) {
        return;
    }
    d.uniforms = material_uniforms(water);
    add_view_uniforms(&d.uniforms, water, &d.view);
    draw_caustics(&d);
    d.command.state.texture = capture(water, camera, d.needed, list);
    d.masks = can_mask(&d, camera);
    add_refraction_uniforms(&d.uniforms, water, d.command.state.transform);
    choose_reflection(&d, camera);
    if (!lofx_water_draw_shader(&d)) {
        lofx_water_draw_fallback(&d);
    }
    lofx_water_draw_foam(&d);
}

size_t lofx_water_list_bytes(const lofx_water_desc *desc, size_t points) {
    enum { RESERVATIONS = 6, ALIGNMENT = 32 };
    const size_t textured = sizeof(lofx_vertex) + sizeof(lofx_uv);
    const size_t for_each_point =
        textured + sizeof(lofx_vertex) + (desc->mirror > 0 || desc->sky ? textured : 0) +
        (desc->masks_foreground ? textured : 0) + (desc->caustics > 0 ? sizeof(lofx_vertex) : 0);
    const size_t patches = (desc->highlights > 0 ? 1U : 0) + (desc->foam > 0 ? 1U : 0);
    return points * for_each_point + (size_t)RESERVATIONS * ALIGNMENT +
           patches * patch_bytes(most_patch_vertices(points));
}
