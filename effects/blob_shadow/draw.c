/* Drops each blob onto what is under it. Both paths draw the same plain triangles, since a shader
   would have nothing to add. */
#include "blob_shadow/model.h"

#include "draw/fog_planes.h"
#include "draw/list.h"

/* A patch is a wall or a riser if the cosine between it and the floor is below this. */
#define STEEP 0.3f

typedef struct drawing {
    const lofx_blob_shadow_desc *desc;
    lofx_view view;
    lofx_fog_planes fog;
    lofx_vertex *vertices;
    lofx_uv *uvs;
    int quads, most_quads, dropped;

    /* Of the blob in hand. The projector's quad lies on the ground under its middle. */
    lofx_projector projector;
    float size, opacity, drop;
} drawing;

/* A blob fades with how far each point is below it. */
static lofx_vertex shade(const drawing *d, lofx_vec3 point, float weight) {
    const float drop = d->drop - projector_height(&d->projector, point);
    const lofx_color c = d->desc->color;
    const float alpha = c.a * d->opacity * weight * f_clamp(1 - drop / d->desc->height, 0, 1) *
                        fog_clearness(&d->fog, point);
    return (lofx_vertex){point,
                         {unit_to_byte(c.r * alpha), unit_to_byte(c.g * alpha),
                          unit_to_byte(c.b * alpha), unit_to_byte(alpha)}};
}

/* The blob also fades by `fade` for each unit above or below the ground under its middle. */
static void write_patch(drawing *d, const lofx_patch *patch, float fade) {
    const lofx_projector *p = &d->projector;
    const int count = i_min(patch_quad_count(patch), d->most_quads - d->quads);
    d->dropped += patch_quad_count(patch) - count;
    for (int i = 0; i < 4 * count; i++) {
        const lofx_vec3 point = patch_quad_corner(patch, i / 4, i % 4);
        const int at = 4 * d->quads + i;
        d->vertices[at] = shade(d, point, 1 - fade * fabsf(projector_height(p, point)));
        d->uvs[at] = (lofx_uv){projector_fraction(p, SIDE_LEFT, point),
                               projector_fraction(p, SIDE_FRONT, point)};
    }
    d->quads += count;
}

/* A wall would take a streak all the way down, so the blob fades out a short way along it. */
static void write_wall(drawing *d, lofx_patch *wall) {
    const lofx_projector *p = &d->projector;
    const float reach = d->size / 2;
    lofx_patch halves[2];
    lofx_projector_face_wall(p, wall);
    halves[0] = *wall;
    lofx_patch_cut(&halves[0], plane_through(p->middle, p->normal), &halves[1]);
    for (int i = 0; i < 2; i++) {
        const lofx_vec3 inward = v3_scale(p->normal, i ? 1 : -1);
        const lofx_plane end = plane_through(v3_add_scaled(p->middle, inward, -reach), inward);
        if (lofx_patch_cut(&halves[i], end, NULL)) {
            write_patch(d, &halves[i], 1 / reach);
        }
    }
}

static bool land(void *user, lofx_patch *patch) {
    drawing *d = user;
    if (v3_dot(patch->normal, d->projector.normal) > STEEP) {
        write_patch(d, patch, 0);
    } else {
        write_wall(d, patch);
    }
    return true;
}

static void draw_blob(drawing *d, const lofx_blob *blob) {
    lofx_projector *p = &d->projector;
    const lofx_vec3 up = p->normal;
    const float height = d->desc->height;
    d->size = d->desc->size * fabsf(blob->scale);
    d->opacity = f_min(blob->opacity, 1);
    const lofx_vec3 lowest = v3_add_scaled(blob->position, up, -height);
    if (!(d->size > 0 && d->opacity > 0) ||
        !lofx_view_may_show(&d->view, box_grown(box_between(blob->position, lowest), d->size))) {
        return;
    }
    /* Feet may sink a little into the ground. */
    const lofx_vec3 caster = v3_add_scaled(blob->position, up, d->size / 16);
    const lofx_ray_hit hit = lofx_receivers_cast(&p->onto, (lofx_ray){caster, lowest});
    const lofx_vec3 ground = v3_mix(caster, lowest, hit.fraction);
    const lofx_vec3 right = v3_scale(v3_perpendicular(up), d->size / 2);
    const lofx_vec3 ahead = v3_cross(up, right);
    for (int i = 0; i < 4; i++) {
        p->corners[i] = v3_add_scaled(v3_add_scaled(ground, ahead, i < 2 ? -1 : 1), right,
                                      i == 1 || i == 2 ? 1 : -1);
    }
    d->drop = v3_dot(v3_sub(blob->position, ground), up);
    p->above = d->drop + d->size / 2;
    p->below = height - d->drop;
    p->caster = &caster;
    if (lofx_projector_aim(p)) {
        d->dropped += lofx_projector_visit(p, land, d, NULL);
    }
    p->caster = NULL;
}

static void add_command(const lofx_blob_shadow *shadow, const drawing *d, lofx_draw_list *list) {
    uint16_t *indices = lofx_draw_list_reserve(list, (size_t)d->quads * sizeof(uint16_t[6]));
    if (!indices) {
        return;
    }
    lofx_quad_indices(d->quads, indices);
    const bool depth = list->desc.caps.depth;
    lofx_command command = {
        .stage = LOFX_STAGE_GROUND,
        .state = {.texture = d->desc->texture ? d->desc->texture : shadow->built_in,
                  .blend = LOFX_BLEND_MULTIPLY,
                  .depth = depth ? LOFX_DEPTH_TEST : LOFX_DEPTH_OFF,
                  .depth_bias = depth ? d->desc->depth_bias : 0},
        .as.triangles = {.vertices = d->vertices,
                         .uvs = d->uvs,
                         .indices = indices,
                         .vertex_count = 4 * d->quads,
                         .index_count = 6 * d->quads},
    };
    lofx_view_place(&d->view, &command.state);
    if (shadow->level) { /* so that none shows from under a floor with no thickness */
        command.state.cull = view_reverses_winding(&d->view) ? LOFX_CULL_FRONT : LOFX_CULL_BACK;
    }
    lofx_draw_list_add(list, &command);
}

void lofx_blob_shadow_draw(const lofx_blob_shadow *shadow, const lofx_camera *camera,
                           lofx_draw_list *list) {
    const int count = lofx_blob_shadow_get_count(shadow);
    const lofx_vec3 up = v3_unit_or(shadow->desc.up, v3(0, 1, 0));
    drawing d = {
        .desc = &shadow->desc,
        .most_quads = blob_quad_limit(shadow, count),
        .projector = {.onto = {shadow->level,
                               shadow->has_solid_floor || !shadow->level,
                               {up, -shadow->desc.floor_height}},
                      .rays = {up, up, up, up},
                      .normal = up},
    };
    if (!lofx_view_to_draw(shadow->ctx, &d.view, camera) || count == 0) {
        return;
    }
    const size_t corners = 4 * (size_t)d.most_quads;
    d.vertices = lofx_draw_list_reserve(list, corners * (sizeof(lofx_vertex) + sizeof(lofx_uv)));
    if (!d.vertices) {
        return;
    }
    d.uvs = (void *)(d.vertices + corners);
    d.fog = fog_planes_of(&d.view);
    for (int i = 0; i < shadow->slot_count; i++) {
        draw_blob(&d, &shadow->slots[i].blob); /* a free slot has no size */
    }
    for (int i = 0; i < shadow->batch_count; i++) {
        draw_blob(&d, &shadow->batch[i]);
    }
    lofx_draw_list_drop(list, d.dropped);
    if (d.quads > 0) {
        add_command(shadow, &d, list);
    }
}
