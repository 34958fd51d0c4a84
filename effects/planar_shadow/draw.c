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

static plane find_plane(const float model[16], lofx_vec3 point, lofx_vec3 normal) {
    const lofx_vec3 place = matrix_column(model, 3);
    const float height = v3_dot(v3_sub(place, point), normal);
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

/* One copy of the mesh, as it is being drawn. */
typedef struct casting {
    const lofx_planar_shadow *shadow;
    const float *model;
    const lofx_view *view;
    float step; /* see layer_step() */
    lofx_draw_list *list;

    /* On a level */
    lofx_projector projector;
    bool is_whole;
    plane ground; /* that `clipping` is for */
    lofx_shadow_clipping clipping;
} casting;

static lofx_shadow_drawing drawing_on(const casting *c, const plane *ground) {
    const lofx_planar_shadow *shadow = c->shadow;
    const lofx_mesh_info *mesh = lofx_mesh_get_info(shadow->mesh);
    lofx_shadow_drawing drawing = {
        .command = {.stage = LOFX_STAGE_GROUND,
                    .state = {.blend = LOFX_BLEND_MULTIPLY, .depth = LOFX_DEPTH_ONCE},
                    .as.triangles = {.vertices = mesh->data,
                                     .indices = mesh->indices,
                                     .vertex_count = 2 * shadow->vertex_count,
                                     .index_count = shadow->index_count,
                                     .mesh = shadow->mesh}},
        .flattening = find_flattening(shadow, c->model, ground),
        .color = find_color(shadow, c->model, c->view),
    };
    lofx_view_place(c->view, &drawing.command.state);
    find_transform(c->view, ground, c->step, drawing.command.state.transform);
    return drawing;
}

static void draw_on_plane(const casting *c, const plane *ground) {
    const lofx_planar_shadow *shadow = c->shadow;
    lofx_shadow_drawing drawing = drawing_on(c, ground);
    if (drawing.flattening.light.z < 0) {
        lofx_mistake(shadow->ctx, "lofx_planar_shadow_draw",
                     "the light is under the plane; a direction points toward the light");
    }
    if (drawing.color.a == 0 || !casts_shadow(&drawing.flattening, shadow->bounds) ||
        (shadow->models.count > 1 &&
         !lofx_view_may_show(c->view,
                             shadow_bounds(&drawing.flattening, ground, shadow->bounds)))) {
        return;
    }
    if (c->list->desc.caps.depth && list_can_shade(c->list, shadow->program)) {
        lofx_planar_shadow_draw_shader(shadow, &drawing, c->list);
    } else {
        lofx_planar_shadow_draw_fallback(shadow, &drawing, c->list);
    }
}

static bool faces_eye(const lofx_view *view, const lofx_patch *patch) {
    return v3_dot(patch->normal, view->orthographic ? v3_scale(view->forward, -1)
                                                    : v3_sub(view->eye, patch->corners[0])) > 0;
}

static bool lies_in(const plane *ground, const lofx_patch *patch) {
    const lofx_vec3 gap = v3_sub(patch->corners[0], ground->origin);
    return v3_dot(patch->normal, ground->normal) > 0.999999f &&
           fabsf(v3_dot(gap, ground->normal)) <= 1e-5f * v3_length(gap);
}

/* A shadow that lands wholly on one plane needs no clipping, and stays on the GPU. */
static bool draw_on_patch(void *user, lofx_patch *patch) {
    casting *c = user;
    if (!faces_eye(c->view, patch)) {
        return true;
    }
    const plane ground = find_plane(c->model, patch->corners[0], patch->normal);
    if (c->is_whole) {
        draw_on_plane(c, &ground);
        return true;
    }
    if (!lies_in(&c->ground, patch)) {
        lofx_planar_shadow_draw_clipped(&c->clipping, c->list);
        c->ground = ground;
        c->clipping.drawing = drawing_on(c, &ground);
    }
    if (casts_shadow(&c->clipping.drawing.flattening, c->shadow->bounds)) {
        lofx_planar_shadow_clip(c->shadow, c->model, &c->projector, patch, &c->clipping, c->list);
    }
    return true;
}

static void draw_on_level(casting *c) {
    const lofx_planar_shadow *shadow = c->shadow;
    const lofx_vec3 center = box_middle(lofx_model_place_box(c->model, shadow->bounds));
    lofx_projector *p = &c->projector;
    if (find_color(shadow, c->model, c->view).a == 0 ||
        !lofx_planar_shadow_aim(shadow, c->model, &center, p) ||
        !lofx_view_may_show(c->view, p->bounds)) {
        return;
    }
    if (!c->list->desc.caps.depth) {
        const plane behind =
            find_plane(c->model, v3_add_scaled(p->middle, p->normal, -p->below), p->normal);
        const lofx_flattening flattening = find_flattening(shadow, c->model, &behind);
        c->clipping.outline = lofx_planar_shadow_outline(shadow, &flattening, c->list);
        if (!c->clipping.outline) {
            return;
        }
    }
    p->eye = &c->view->eye; /* so that a ledge's shadow hides the one beyond its edge */
    const int dropped = lofx_projector_visit(p, draw_on_patch, c, &c->is_whole);
    lofx_planar_shadow_draw_clipped(&c->clipping, c->list);
    lofx_draw_list_drop(c->list, dropped);
}

void lofx_planar_shadow_draw(const lofx_planar_shadow *shadow, const lofx_camera *camera,
                             lofx_draw_list *list) {
    if (!shadow->positions) {
        lofx_mistake(shadow->ctx, __func__,
                     "it has no mesh; call lofx_planar_shadow_set_geometry()");
    }
    lofx_view view;
    if (shadow->index_count == 0 || !lofx_view_to_draw(shadow->ctx, &view, camera)) {
        return;
    }
    const float step = list->desc.caps.depth ? layer_step(&view, camera, shadow->desc.lift) : 0;
    const lofx_vec3 normal = v3_unit_or(shadow->desc.plane_normal, v3(0, 1, 0));
    for (int i = 0; i < shadow->models.count; i++) {
        casting c = {.shadow = shadow,
                     .model = shadow->models.matrices[i],
                     .view = &view,
                     .step = step,
                     .list = list};
        if (shadow_falls_on_level(shadow)) {
            draw_on_level(&c);
        } else {
            const plane ground = find_plane(c.model, shadow->desc.plane_point, normal);
            draw_on_plane(&c, &ground);
        }
    }
}
