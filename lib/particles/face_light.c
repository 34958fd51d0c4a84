#include "particles/face_light.h"

#include "core/wide/light.h"
#include "particles/world.h"

/* The built-in light is over the viewer's left shoulder. */
lofx_face_light lofx_face_light_of(const lofx_draw_item *item) {
    const lofx_view *view = item->view;
    const lofx_emitter_desc *desc = item->emitter->desc;
    const lofx_vec3 up = item->world->surfaces.up;
    const lofx_vec3 aside = v3_add_scaled(v3_scale(view->right, -0.45f), view->forward, -0.5f);
    const lofx_vec3 key = v3_unit_or(v3_add_scaled(aside, up, 0.75f), up);
    const lofx_vec3 tint = item->is_recolored ? v3_add(item->palette.white, item->palette.kept)
                                              : v3(item->tint.r, item->tint.g, item->tint.b);
    lofx_face_light light = {
        .item = item,
        .key = key,
        .halfway = v3_unit_or(v3_sub(key, view->forward), key),
        .shading = desc->blend == LOFX_PARTICLE_ALPHA ? desc->shading : 0,
        .shine = desc->shine,
        .back = v3_mul(v3(desc->back_color.r, desc->back_color.g, desc->back_color.b), tint)};
    for (int i = 0; item->lighting && i < item->lighting->spot_count; i++) {
        light.brightness[i] =
            lofx_spot_brightness(&item->lighting->spots[i], i, item->lighting->seconds);
    }
    return light;
}

/* The cosine to the power of 16. */
static float highlight(lofx_vec3 normal, lofx_vec3 halfway) {
    float power = f_max(v3_dot(normal, halfway), 0.1f);
    for (int i = 0; i < 4; i++) {
        power *= power;
    }
    return power;
}

/* Adds each lamp's light, and its highlight. Light passes through a sprite, as through paper. */
static void add_lamps(const lofx_face_light *light, lofx_vec3 point, lofx_vec3 normal,
                      lofx_vec3 *diffuse, lofx_vec3 *gleam) {
    const lofx_draw_item *item = light->item;
    for (int i = 0; i < item->lighting->spot_count; i++) {
        const lofx_spot *spot = &item->lighting->spots[i];
        const lofx_vec3 toward = v3_unit_or(v3_sub(spot->position, point), normal);
        const float cosine = v3_dot(normal, toward);
        if (cosine <= 0 && item->emitter->model) {
            continue;
        }
        const w3 arriving = spot_light(spot, w3_set(point));
        const lofx_vec3 color =
            v3_scale(v3(arriving.x, arriving.y, arriving.z), light->brightness[i]);
        *diffuse = v3_add_scaled(*diffuse, color, fabsf(cosine));
        if (light->shine > 0 && cosine > 0) {
            const lofx_vec3 halfway = v3_unit_or(v3_sub(toward, item->view->forward), toward);
            *gleam = v3_add_scaled(*gleam, color, highlight(normal, halfway));
        }
    }
}

lofx_vec3 lofx_light_face(const lofx_face_light *light, lofx_vec3 color, lofx_vec3 point,
                          lofx_vec3 normal) {
    const lofx_lighting *lighting = light->item->lighting;
    const float glint = light->shine > 0 ? highlight(normal, light->halfway) : 0;
    lofx_vec3 diffuse;
    lofx_vec3 gleam = {glint, glint, glint};
    if (lighting) {
        const lofx_ambient *sky = &lighting->ambient;
        diffuse = v3_add_scaled(sky->level, sky->rise, v3_dot(normal, sky->up));
        gleam = v3_mul(gleam, v3_add(sky->level, sky->rise));
        add_lamps(light, point, normal, &diffuse, &gleam);
    } else {
        const float away = f_min(0.7f * (1 - v3_dot(normal, light->key)), 1);
        const float level = 1 - light->shading * away;
        diffuse = v3(level, level, level);
    }
    const lofx_vec3 sum = v3_add_scaled(v3_mul(color, diffuse), gleam, light->shine);
    return v3_flush(v3_min(sum, v3(1, 1, 1)));
}

void lofx_light_sprites(const lofx_draw_item *item, int count, lofx_sprite_data *d,
                        lofx_lanes *right, lofx_lanes *up) {
    const lofx_face_light light = lofx_face_light_of(item);
    const lofx_view *view = item->view;
    for (int i = 0; i < count; i++) {
        const lofx_vec3 center = LANE(d->center, i);
        const lofx_vec3 front =
            v3_scale(v3_unit_or(v3_cross(LANE(right, i), LANE(up, i)), view->up), item->handedness);
        const lofx_vec3 sight =
            view->orthographic ? view_parallel_sight(view) : v3_sub(center, view->eye);
        const bool is_back = v3_dot(front, sight) > 0;
        const lofx_vec3 color = LANE(d->color, i);
        set_lane(d->color, i,
                 lofx_light_face(&light, is_back ? color_of_back(&light, color) : color, center,
                                 v3_scale(front, is_back ? -1 : 1)));
    }
}
