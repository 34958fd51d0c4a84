#include "particles/weather.h"

enum { MOST_TILES_ACROSS = 32 };

static const lofx_vec3 world_axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static int main_axis(lofx_vec3 direction) {
    const lofx_vec3 d = v3_abs(direction);
    if (d.y >= d.x && d.y >= d.z) {
        return 1;
    }
    return d.x > d.z ? 0 : 2;
}

/* The layer lies level under a camera that looks down on it, and otherwise faces the camera. One
   with no height, such as the rings that rain makes, is always level. */
static int layer_axis(const lofx_draw_item *item, lofx_vec3 up) {
    const int level = main_axis(up);
    const float slope = fabsf(v3_dot(item->view->forward, world_axes[level]));
    const bool is_flat = v3_dot(item->weather, world_axes[level]) == 0;
    return slope > (is_flat ? 1e-3f : 0.25f) ? level : main_axis(item->view->forward);
}

/* Slides a vector along the line of sight, until it lies in the layer. */
static lofx_vec3 into_layer(const lofx_view *view, lofx_vec3 normal, lofx_vec3 vector) {
    return v3_add_scaled(vector, view->forward,
                         -v3_dot(vector, normal) / v3_dot(view->forward, normal));
}

/* How far a sprite may reach from its centre, but for its trail. */
static float sprite_margin(const lofx_draw_item *item) {
    return item->emitter->widest * item->scale + item->view->span_at_eye / 32;
}

/* An orthographic camera has no near and far to go by, and may be any width. It sees a layer, one
   volume thick, that passes through the effect's place and is as wide as the picture needs. */
static weather_tiles tile_layer(lofx_draw_item *item, lofx_vec3 up, lofx_vec3 place, int most) {
    const lofx_view *view = item->view;
    const int thin = layer_axis(item, up);
    const lofx_vec3 normal = world_axes[thin];
    const lofx_vec3 thickness = v3_scale(normal, v3_dot(item->weather, normal));
    const float margin = 2 * sprite_margin(item);
    const lofx_vec3 edges[3] = {v3_scale(view->right, view_width(view) + margin),
                                v3_scale(view->up, view->span_at_eye + margin), thickness};
    lofx_vec3 seen = {0};
    for (int i = 0; i < 3; i++) {
        seen = v3_add(seen, v3_abs(into_layer(view, normal, edges[i])));
    }
    weather_tiles tiles = {.first =
                               v3_add(place, into_layer(view, normal, v3_sub(view->eye, place)))};
    const float most_across = f_clamp(floorf(sqrtf((float)most)), 1, MOST_TILES_ACROSS);
    for (int i = 0; i < 2; i++) {
        const lofx_vec3 axis = world_axes[(thin + 1 + i) % 3];
        const float side = v3_dot(item->weather, axis);
        const float width = v3_dot(seen, axis);
        const float count = side > 0 ? f_clamp(ceilf(width / side), 1, most_across) : 1;
        /* If there are too few to fill the picture, they are spread over it. */
        tiles.steps[i] = v3_scale(axis, f_max(side, width / count));
        tiles.counts[i] = (int)count;
        tiles.first = v3_add_scaled(tiles.first, tiles.steps[i], (1 - count) / 2);
    }
    item->weather_fade = thickness;
    return tiles;
}

/* In perspective there is one copy. It sits ahead of the eye, because what is behind is wasted. */
weather_tiles place_weather(lofx_draw_item *item, const lofx_world *world,
                            const lofx_effect_instance *instance, int most) {
    const lofx_view *view = item->view;
    item->weather = item->weather_fade = world_weather(world, item->emitter, instance->scale);
    item->shelters = world->shelters;
    item->shelter_count = world->shelter_count;
    const lofx_vec3 ahead = v3_add_scaled(view->eye, v3_mul(view->forward, item->weather), 0.35f);
    const weather_tiles tiles =
        view->orthographic ? tile_layer(item, world->surfaces.up, instance->pose.position, most)
                           : (weather_tiles){.first = ahead, .counts = {1, 1}};
    item->weather_center = tiles.first;
    return tiles;
}

bool select_weather_tile(lofx_draw_item *item, const weather_tiles *tiles, int index) {
    const int row = index / tiles->counts[0];
    const int column = index % tiles->counts[0];
    const lofx_vec3 center = v3_add_scaled(
        v3_add_scaled(tiles->first, tiles->steps[0], (float)column), tiles->steps[1], (float)row);
    const lofx_vec3 sides = item->weather;
    const float margin = sprite_margin(item);
    /* Where it does not wrap, its particles may be anywhere. */
    const lofx_vec3 half = {sides.x > 0 ? sides.x / 2 + margin : LOFX_FAR,
                            sides.y > 0 ? sides.y / 2 + margin : LOFX_FAR,
                            sides.z > 0 ? sides.z / 2 + margin : LOFX_FAR};
    item->weather_center = center;
    return tiles->counts[0] * tiles->counts[1] == 1 ||
           lofx_view_may_show(item->view, (lofx_box){v3_sub(center, half), v3_add(center, half)});
}
