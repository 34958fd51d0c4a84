/* What both paths work out for each drawing. */
#include "hemisphere/model.h"

#include "draw/list.h"

static float largest_part(lofx_vec3 a) { return f_max(fabsf(a.x), f_max(fabsf(a.y), fabsf(a.z))); }

/* The cofactors are the inverse transpose times the determinant: they keep normals at right angles
   to a stretched surface, with no division. Returns whether the model is mirrored. */
static bool find_normal_matrix(const float model[16], lofx_vec3 columns[3]) {
    lofx_vec3 axes[3];
    float size = 1e-18f;
    for (size_t i = 0; i < 3; i++) {
        size = f_max(size, largest_part(matrix_column(model, i)));
    }
    for (size_t i = 0; i < 3; i++) {
        axes[i] = v3_scale(matrix_column(model, i), 1 / size);
    }
    const bool mirrored = v3_dot(axes[0], v3_cross(axes[1], axes[2])) < 0;
    for (size_t i = 0; i < 3; i++) {
        const lofx_vec3 cofactors = v3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
        columns[i] = v3_flush(v3_scale(cofactors, mirrored ? -1.0f : 1.0f));
    }
    return mirrored;
}

static lofx_vec3 tinted(lofx_color light, lofx_color albedo) {
    return v3(light.r * albedo.r, light.g * albedo.g, light.b * albedo.b);
}

static lofx_lighting find_light_and_ripple(const lofx_hemisphere *lit) {
    const lofx_hemisphere_desc *desc = &lit->desc;
    const lofx_ripple *ripple = &desc->ripple;
    lofx_lighting lighting = {.up = v3_flush(v3_unit_or(desc->light.up, v3(0, 1, 0))),
                              .sky = tinted(desc->light.sky, desc->albedo),
                              .ground = tinted(desc->light.ground, desc->albedo),
                              .amplitude = f_flush(ripple->amplitude)};
    if (lighting.amplitude > 0) {
        const lofx_vec3 direction = v3_unit_or(ripple->direction, v3(0, 1, 0));
        lighting.wave = v3_flush(v3_scale(direction, 1 / ripple->wavelength));
        lighting.phase = (float)lit->phase;
    }
    return lighting;
}

static lofx_cull other_side(lofx_cull cull) {
    static const lofx_cull others[] = {LOFX_CULL_NONE, LOFX_CULL_FRONT, LOFX_CULL_BACK};
    return others[cull];
}

/* Points at a cache's arrays, and brings its texture coordinates and indices up to date. */
static lofx_triangles triangles_of(const lofx_hemisphere *lit, const lofx_lit_cache *cache) {
    const lofx_mesh_info *info = lofx_mesh_get_info(cache->mesh);
    lofx_vertex *vertices = info->data;
    lofx_uv *uvs = lit->uvs ? (void *)(vertices + padded_count(lit->vertex_count)) : NULL;
    if (!cache->current) {
        memcpy(info->indices, lit->indices, (size_t)lit->index_count * sizeof *lit->indices);
        for (int i = 0; uvs && i < lit->vertex_count; i++) {
            const lofx_uv uv = lit->uvs[i];
            uvs[i] = lit->desc.repeat ? uv : (lofx_uv){f_clamp(uv.u, 0, 1), f_clamp(uv.v, 0, 1)};
        }
    }
    return (lofx_triangles){.vertices = vertices,
                            .uvs = lit->desc.texture ? uvs : NULL,
                            .indices = info->indices,
                            .vertex_count = lit->vertex_count,
                            .index_count = lit->index_count,
                            .mesh = cache->mesh};
}

static bool may_show(const lofx_hemisphere *lit, const float model[16], const lofx_view *view) {
    const float ripple = lit->desc.ripple.amplitude;
    const lofx_vec3 margin = {ripple, ripple, ripple};
    const lofx_box own = {v3_sub(lit->bounds.min, margin), v3_add(lit->bounds.max, margin)};
    return lofx_view_may_show(view, lofx_model_place_box(model, own));
}

static void draw_copy(const lofx_hemisphere *lit, const float model[16], const lofx_lighting *first,
                      const lofx_view *view, lofx_draw_list *list) {
    const lofx_color haze = view->fog.color;
    lofx_lit_drawing drawing = {
        .command.stage = LOFX_STAGE_GROUND,
        .lighting = *first,
        .first_lighting = first,
        .foggy = view->fog.mode != LOFX_FOG_NONE,
        .fog = fog_planes_before(view, model),
        .fog_color = {f_clamp(haze.r, 0, 1), f_clamp(haze.g, 0, 1), f_clamp(haze.b, 0, 1)},
    };
    const bool mirrored = find_normal_matrix(model, drawing.lighting.normal_matrix);
    lofx_draw_state *state = &drawing.command.state;
    state->texture = lit->desc.texture;
    state->repeat = lit_repeats(lit) && list->desc.caps.repeat;
    state->depth = list->desc.caps.depth ? LOFX_DEPTH_WRITE : LOFX_DEPTH_OFF;
    state->cull =
        mirrored != view_reverses_winding(view) ? other_side(lit->desc.cull) : lit->desc.cull;
    lofx_view_place(view, state);
    lofx_matrix_multiply(view->transform, model, state->transform);
    if (list_can_shade(list, lit->program) && state->repeat == lit_repeats(lit)) {
        drawing.command.as.triangles = triangles_of(lit, lit->for_shader);
        lofx_hemisphere_draw_shader(lit, &drawing, list);
    } else {
        drawing.command.as.triangles = triangles_of(lit, lit->for_fallback);
        lofx_hemisphere_draw_fallback(lit, &drawing, list);
    }
}

void lofx_hemisphere_draw(const lofx_hemisphere *lit, const lofx_camera *camera,
                          lofx_draw_list *list) {
    if (!lit->blocks) {
        lofx_mistake(lit->ctx, __func__, "it has no mesh; call lofx_hemisphere_set_geometry()");
    }
    lofx_view view;
    if (lit->index_count == 0 || lit->models.count == 0 ||
        !lofx_view_to_draw(lit->ctx, &view, camera)) {
        return;
    }
    lofx_lighting first = find_light_and_ripple(lit);
    find_normal_matrix(lit->models.matrices[0], first.normal_matrix);
    for (int i = 0; i < lit->models.count; i++) {
        if (lit->models.count == 1 || may_show(lit, lit->models.matrices[i], &view)) {
            draw_copy(lit, lit->models.matrices[i], &first, &view, list);
        }
    }
}
