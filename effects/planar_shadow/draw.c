/* What both paths work out for each drawing. */
#include "planar_shadow/model.h"

#include "draw/list.h"

/* A point level with a lamp would cast its shadow without end. */
#define LONGEST_STRETCH 64.0f
#define LOWEST_LIGHT 1e-4f

/* Axes in the plane. The origin is under the model's, so that coordinates stay small. */
typedef struct plane {
    lofx_vec3 origin, u, v, normal;
} plane;

static plane find_plane(const lofx_planar_shadow *shadow, const float model[16]) {
    const lofx_vec3 normal = v3_unit_or(shadow->desc.plane_normal, v3(0, 1, 0));
    const lofx_vec3 place = matrix_column(model, 3);
    const float height = v3_dot(v3_sub(place, shadow->desc.plane_point), normal);
    const lofx_vec3 u = v3_perpendicular(normal);
    return (plane){v3_add_scaled(place, normal, -height), u, v3_cross(normal, u), normal};
}

static lofx_linear measure(const float model[16], lofx_vec3 origin, lofx_vec3 axis) {
    const lofx_linear along = linear_before((lofx_linear){axis, 0}, model);
    return (lofx_linear){v3_flush(along.slope),
                         f_flush(v3_dot(v3_sub(matrix_column(model, 3), origin), axis))};
}

static lofx_flattening find_flattening(const lofx_planar_shadow *shadow, const float model[16],
                                       const plane *ground) {
    const bool point = shadow->desc.source == LOFX_PLANAR_SHADOW_POINT;
    const lofx_vec3 toward = point ? v3_sub(shadow->desc.light, ground->origin)
                                   : v3_unit_or(shadow->desc.light, ground->normal);
    const float height = v3_dot(toward, ground->normal);
    return (lofx_flattening){
        .u = measure(model, ground->origin, ground->u),
        .v = measure(model, ground->origin, ground->v),
        .height = measure(model, ground->origin, ground->normal),
        .light = v3_flush(v3(v3_dot(toward, ground->u), v3_dot(toward, ground->v), height)),
        .nearness = point ? 1.0f : 0.0f,
        .ceiling = point ? height * (1 - 1 / LONGEST_STRETCH) : LOFX_FAR,
    };
}

static lofx_range range_over(lofx_linear measured, lofx_box bounds) {
    const lofx_vec3 center = v3_mix(bounds.min, bounds.max, 0.5f);
    const float middle = linear_at(measured, center);
    const float half = v3_dot(v3_abs(measured.slope), v3_sub(bounds.max, center));
    return (lofx_range){middle - half, middle + half};
}

/* Only what lies between the plane and a light above it casts a shadow. */
static bool casts_shadow(const lofx_flattening *f, lofx_box bounds) {
    const lofx_range height = range_over(f->height, bounds);
    return f->light.z > LOWEST_LIGHT && height.max > 0 && height.min < f->ceiling;
}

/* A box round the shadow, from the flattened corners of one round the mesh. */
static lofx_box shadow_bounds(const lofx_flattening *f, const plane *ground, lofx_box bounds) {
    const lofx_range u = range_over(f->u, bounds);
    const lofx_range v = range_over(f->v, bounds);
    const lofx_range heights = range_over(f->height, bounds);
    lofx_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (int corner = 0; corner < 8; corner++) {
        const lofx_vec3 foot = {corner & 1 ? u.max : u.min, corner & 2 ? v.max : v.min, 0};
        const float height = f_clamp(corner & 4 ? heights.max : heights.min, 0, f->ceiling);
        const lofx_vec3 flat = v3_add_scaled(foot, v3_sub(v3_scale(foot, f->nearness), f->light),
                                             height / (f->light.z - f->nearness * height));
        const lofx_vec3 point =
            v3_add_scaled(v3_add_scaled(ground->origin, ground->u, flat.x), ground->v, flat.y);
        box = (lofx_box){v3_min(box.min, point), v3_max(box.max, point)};
    }
    return box;
}

/* What one layer adds to clip z. In perspective, a constant there is a constant fraction of the
   distance. Without it, that is of the picture's height, and at least 4 steps of 16 bits. */
static float layer_step(const lofx_view *view, const lofx_camera *camera, float lift) {
    float projection[16];
    lofx_camera_projection(camera, projection);
    const float nearer = view->reversed_depth ? 1 : -1;
    if (view->orthographic) {
        return nearer * f_max(lift * view->span_at_eye * fabsf(projection[10]), 0x1p-13f);
    }
    return nearer * lift * fabsf(projection[14]);
}

/* The layer has a column that moves nothing but depth, so both copies cover the same pixels.
   A depth bias would not do: it varies with each sliver's rounded slope. */
static void find_transform(const lofx_view *view, const plane *ground, float step,
                           float transform[16]) {
    const lofx_vec3 u = ground->u;
    const lofx_vec3 v = ground->v;
    const lofx_vec3 o = ground->origin;
    const float to_world[16] = {u.x, u.y, u.z, 0, v.x, v.y, v.z, 0, 0, 0, 0, 0, o.x, o.y, o.z, 1};
    lofx_matrix_multiply(view->transform, to_world, transform);
    transform[10] = step;
}

/* Fog thins the whole shadow alike, by as much as it hides the middle of the mesh. */
static lofx_rgba8 find_color(const lofx_planar_shadow *shadow, const float model[16],
                             const lofx_view *view) {
    const lofx_fog_planes fog = fog_planes_before(view, model);
    const lofx_vec3 center = v3_mix(shadow->bounds.min, shadow->bounds.max, 0.5f);
    const lofx_color c = shadow->desc.color;
    const float alpha = 255 * c.a * fog_clearness(&fog, center);
    return (lofx_rgba8){(uint8_t)(c.r * alpha + 0.5f), (uint8_t)(c.g * alpha + 0.5f),
                        (uint8_t)(c.b * alpha + 0.5f), (uint8_t)(alpha + 0.5f)};
}

static void draw_copy(const lofx_planar_shadow *shadow, const float model[16],
                      const lofx_camera *camera, const lofx_view *view, lofx_draw_list *list) {
    const plane ground = find_plane(shadow, model);
    const lofx_mesh_info *mesh = lofx_mesh_get_info(shadow->mesh);
    lofx_shadow_drawing drawing = {
        .command = {.stage = LOFX_STAGE_GROUND,
                    .state = {.blend = LOFX_BLEND_MULTIPLY, .depth = LOFX_DEPTH_ONCE},
                    .as.triangles = {.vertices = mesh->data,
                                     .indices = mesh->indices,
                                     .vertex_count = 2 * shadow->vertex_count,
                                     .index_count = shadow->index_count,
                                     .mesh = shadow->mesh}},
        .flattening = find_flattening(shadow, model, &ground),
        .color = find_color(shadow, model, view),
    };
    if (drawing.flattening.light.z < 0) {
        lofx_mistake(shadow->ctx, __func__,
                     "the light is under the plane; a direction points toward the light");
    }
    if (drawing.color.a == 0 || !casts_shadow(&drawing.flattening, shadow->bounds) ||
        (shadow->models.count > 1 &&
         !lofx_view_may_show(view, shadow_bounds(&drawing.flattening, &ground, shadow->bounds)))) {
        return;
    }
    const bool depth = list->desc.caps.depth;
    const float step = depth ? layer_step(view, camera, shadow->desc.lift) : 0;
    lofx_view_place(view, &drawing.command.state);
    find_transform(view, &ground, step, drawing.command.state.transform);
    if (depth && list_can_shade(list, shadow->program)) {
        lofx_planar_shadow_draw_shader(shadow, &drawing, list);
    } else {
        lofx_planar_shadow_draw_fallback(shadow, &drawing, list);
    }
}

void lofx_planar_shadow_draw(const lofx_planar_shadow *shadow, const lofx_camera *camera,
                             lofx_draw_list *list) {
    if (!shadow->positions) {
        lofx_mistake(shadow->ctx, __func__,
                     "it has no mesh; call lofx_planar_shadow_set_geometry()");
    }
    lofx_view view;
    if (shadow->index_count > 0 && lofx_view_to_draw(shadow->ctx, &view, camera)) {
        for (int i = 0; i < shadow->models.count; i++) {
            draw_copy(shadow, shadow->models.matrices[i], camera, &view, list);
        }
    }
}
