#include "draw/trim.h"

#include "draw/batch.h"

/* Cutting the corners takes eight more vertices, which cost about as much as this many pixels. */
static const float least_saving = 192;

static clip_point clip_at(const lofx_trimmed *t, float x, float y) {
    const clip_point *c = &t->clip_center;
    const clip_point *r = &t->clip_right;
    const clip_point *u = &t->clip_up;
    return (clip_point){c->x + r->x * x + u->x * y, c->y + r->y * x + u->y * y,
                        c->z + r->z * x + u->z * y, c->w + r->w * x + u->w * y};
}

/* How far inside a clip plane its centre is, and how far its corners reach toward that. */
typedef struct clearance {
    float center, reach;
} clearance;

static inline clearance clearance_of(const lofx_trimmed *t, float center, float right, float up) {
    return (clearance){t->clip_center.w + center,
                       fabsf(t->clip_right.w + right) + fabsf(t->clip_up.w + up)};
}

/* False if all of its quad is outside one plane. */
static bool test_planes(lofx_trimmed *t) {
    const clip_point *c = &t->clip_center;
    const clip_point *r = &t->clip_right;
    const clip_point *u = &t->clip_up;
    const clearance planes[CLIP_PLANES] = {
        clearance_of(t, c->x, r->x, u->x), clearance_of(t, -c->x, -r->x, -u->x),
        clearance_of(t, c->y, r->y, u->y), clearance_of(t, -c->y, -r->y, -u->y),
        clearance_of(t, c->z, r->z, u->z), clearance_of(t, -c->z, -r->z, -u->z)};
    float innermost = LOFX_FAR;
    float outermost = LOFX_FAR;
    for (int i = 0; i < CLIP_PLANES; i++) {
        innermost = f_min(innermost, planes[i].center + planes[i].reach);
        outermost = f_min(outermost, planes[i].center - planes[i].reach);
    }
    t->is_clipped = outermost < 0;
    return innermost >= 0;
}

/* The pixels that one unit along `axis` covers at a point. */
static lofx_point pixels_along(const lofx_view *view, clip_point at, clip_point axis) {
    const float half = 0.5f / (at.w * at.w);
    return (lofx_point){(axis.x * at.w - at.x * axis.w) * half * view->width,
                        (axis.y * at.w - at.y * axis.w) * half * view->height};
}

/* The texels that one pixel spans, as GL finds them to choose a mipmap. `a` and `b` are the
   quad's axes in pixels. */
static float minification(lofx_point a, lofx_point b, lofx_point texels) {
    a = (lofx_point){a.x * texels.y, a.y * texels.y};
    b = (lofx_point){b.x * texels.x, b.y * texels.x};
    const float longest = sqrtf(f_max(a.x * a.x + b.x * b.x, a.y * a.y + b.y * b.y));
    return longest * texels.x * texels.y / f_max(2 * fabsf(a.x * b.y - a.y * b.x), 1e-9f);
}

static int frame_along(uint16_t edge, float start, float length, int count) {
    const float frame = ((float)edge / 65535 - start) / length * (float)count + 0.5f;
    return (int)f_clamp(frame, 0, (float)count - 1);
}

static int frame_of(const lofx_frames *frames, const uint16_t region[4]) {
    const lofx_rect *all = &frames->region;
    return frame_along(region[0], all->x, all->width, frames->columns) +
           frame_along(region[1], all->y, all->height, frames->rows) * frames->columns;
}

/* A sprite that keeps back from its frame's edges shows the rest larger. */
static lofx_octagon magnified(lofx_octagon shape, const lofx_frames *frames,
                              const uint16_t region[4]) {
    const float width = (float)(region[2] - region[0] + 2) * (float)frames->columns;
    const float height = (float)(region[3] - region[1] + 2) * (float)frames->rows;
    const float x = f_max(1 - width / (65535 * frames->region.width), 0);
    const float y = f_max(1 - height / (65535 * frames->region.height), 0);
    return x + y > 0 ? octagon_intersection(octagon_grown(shape, x, y), octagon_box(-1, -1, 1, 1))
                     : shape;
}

/* A slanting sprite takes its coarsest mipmap at its farthest corner. */
static bool fit_shape(const lofx_trimmer *trimmer, lofx_trimmed *t) {
    const lofx_outlines *outlines = trimmer->outlines;
    const clip_point farthest = clip_at(t, t->clip_right.w > 0 ? 1 : -1, t->clip_up.w > 0 ? 1 : -1);
    const lofx_point a = pixels_along(trimmer->view, farthest, t->clip_right);
    const lofx_point b = pixels_along(trimmer->view, farthest, t->clip_up);
    const float unit_area = fabsf(a.x * b.y - a.y * b.x);
    t->width = 2 * sqrtf(unit_area);
    t->shape = octagon_box(-1, -1, 1, 1);
    t->quads = 1;
    if (!outlines) {
        return true;
    }
    t->shape = lofx_outline(outlines, frame_of(&outlines->frames, t->region),
                            weakest_texel(trimmer->severity, t->opacity),
                            minification(a, b, outlines->texels) * trimmer->pixel);
    t->shape = magnified(t->shape, &outlines->frames, t->region);
    const lofx_point size = octagon_size(&t->shape);
    const float saving = (size.x * size.y - octagon_area(&t->shape)) * unit_area;
    t->quads = saving > least_saving * trimmer->pixel * trimmer->pixel ? OCTAGON_QUADS : 1;
    return size.x * size.y > 0;
}

bool lofx_trim(const lofx_trimmer *trimmer, const lofx_sprite *sprite, const lofx_sprite_form *form,
               lofx_trimmed *trimmed) {
    const int strength = color_strength(sprite->color, trimmer->premultiplied);
    if (strength == 0 || sprite->radius == 0) {
        return false;
    }
    const float *transform = trimmer->view->transform;
    trimmed->center = sprite->center;
    trimmed->right = unpack_axis(form->right, sprite->radius);
    trimmed->up = unpack_axis(form->up, sprite->radius);
    trimmed->clip_center = to_clip(transform, trimmed->center);
    trimmed->clip_right = axis_to_clip(transform, trimmed->right);
    trimmed->clip_up = axis_to_clip(transform, trimmed->up);
    trimmed->color = sprite->color;
    trimmed->region = form->region;
    trimmed->opacity = (float)strength / 255;
    return test_planes(trimmed) && fit_shape(trimmer, trimmed);
}

int lofx_trimmed_corners(const lofx_trimmed *trimmed, lofx_point corners[OCTAGON_SIDES]) {
    const float *reach = trimmed->shape.reach;
    if (trimmed->quads == OCTAGON_QUADS) {
        octagon_corners(&trimmed->shape, corners);
        return OCTAGON_SIDES;
    }
    corners[0] = (lofx_point){-reach[SIDE_MINUS_X], -reach[SIDE_MINUS_Y]};
    corners[1] = (lofx_point){reach[SIDE_X], -reach[SIDE_MINUS_Y]};
    corners[2] = (lofx_point){reach[SIDE_X], reach[SIDE_Y]};
    corners[3] = (lofx_point){-reach[SIDE_MINUS_X], reach[SIDE_Y]};
    return 4;
}

static void add_polygon(lofx_footprint *print, const clip_polygon *shape, const lofx_view *view) {
    lofx_point points[LOFX_COUNT(shape->corners)];
    for (int i = 0; i < shape->count; i++) {
        const clip_point *p = &shape->corners[i];
        const float half = 0.5f / f_max(p->w, 1e-12f);
        points[i] =
            (lofx_point){(p->w + p->x) * half * view->width, (p->w - p->y) * half * view->height};
        print->hull = octagon_union(print->hull, octagon_at(points[i].x, points[i].y));
    }
    float area = 0;
    for (int i = 0, before = shape->count - 1; i < shape->count; before = i++) {
        area += (points[before].x - points[i].x) * (points[before].y + points[i].y);
    }
    print->area += f_min(fabsf(area) / 2, view->width * view->height);
}

lofx_footprint lofx_trimmed_footprint(const lofx_trimmed *trimmed, const lofx_view *view) {
    const float slant =
        fabsf(v3_dot(trimmed->right, view->forward)) + fabsf(v3_dot(trimmed->up, view->forward));
    lofx_footprint print = {.hull = octagon_empty(),
                            .width = trimmed->width,
                            .opacity = trimmed->opacity,
                            .depth = view_depth(view, trimmed->center),
                            .faces_eye =
                                slant * 1000 < v3_length(v3_add(trimmed->right, trimmed->up))};
    lofx_point corners[OCTAGON_SIDES];
    clip_polygon whole;
    whole.count = lofx_trimmed_corners(trimmed, corners);
    for (int i = 0; i < whole.count; i++) {
        whole.corners[i] = clip_at(trimmed, corners[i].x, corners[i].y);
    }
    if (!trimmed->is_clipped) {
        add_polygon(&print, &whole, view);
        return print;
    }
    /* Clipped whole, an octagon could have more corners than a clip_polygon holds. */
    for (int first = 0; first < 4 * trimmed->quads; first += 4) {
        clip_polygon quad = {.count = 4};
        for (int i = 0; i < 4; i++) {
            quad.corners[i] = whole.corners[octagon_quads[first + i]];
        }
        lofx_clip_polygon(&quad, CLIP_PLANES);
        add_polygon(&print, &quad, view);
    }
    return print;
}

void lofx_trimmed_write(const lofx_trimmed *trimmed, lofx_vertex *vertices, lofx_uv *uvs) {
    const float unit = 1.0f / (2 * 65535);
    const uint16_t *edges = trimmed->region;
    const lofx_point middle = {(float)(edges[0] + edges[2]), (float)(edges[1] + edges[3])};
    const lofx_point half = {(float)(edges[2] - edges[0]), (float)(edges[1] - edges[3])};
    lofx_point corners[OCTAGON_SIDES];
    lofx_vertex places[OCTAGON_SIDES];
    lofx_uv texels[OCTAGON_SIDES];
    const int count = lofx_trimmed_corners(trimmed, corners);
    for (int i = 0; i < count; i++) {
        const lofx_point at = corners[i];
        const lofx_vec3 beside = v3_add_scaled(trimmed->center, trimmed->right, at.x);
        places[i] = (lofx_vertex){v3_add_scaled(beside, trimmed->up, at.y), trimmed->color};
        texels[i] = (lofx_uv){f_clamp((middle.x + half.x * at.x) * unit, 0, 1),
                              f_clamp((middle.y + half.y * at.y) * unit, 0, 1)};
    }
    for (int i = 0; i < (count == 4 ? 4 : 4 * OCTAGON_QUADS); i++) {
        vertices[i] = places[octagon_quads[i]];
        uvs[i] = texels[octagon_quads[i]];
    }
}
