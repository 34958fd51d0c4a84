#include "particles/weather.h"

enum { MOST_TILES_ACROSS = 32 };

static const lofx_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static int main_axis(lofx_vec3 direction) {
    const lofx_vec3 d = v3_abs(direction);
    if (d.y >= d.x && d.y >= d.z) {
        return 1;
    }
    return d.x > d.z ? 0 : 2;
}

/* The layer lies level under a camera that looks down on it, and otherwise faces the camera. One
   with no height, such as the rings that rain makes, is always level. */
static int layer_axis(const lofx_look *look, lofx_vec3 up) {
    const int level = main_axis(up);
    const float slope = fabsf(v3_dot(look->view->forward, axes[level]));
    const bool is_flat = v3_dot(look->weather, axes[level]) == 0;
    return slope > (is_flat ? 1e-3f : 0.25f) ? level : main_axis(look->view->forward);
}

/* Slides a vector along the line of sight, until it lies in the layer. */
static lofx_vec3 into_layer(const lofx_view *view, lofx_vec3 normal, lofx_vec3 vector) {
    return v3_add_scaled(vector, view->forward,
                         -v3_dot(vector, normal) / v3_dot(view->forward, normal));
}

/* How far a sprite may reach from its centre, but for its trail. */
static float margin_of(const lofx_look *look) {
    return look->emitter->widest * look->scale + look->view->span_at_eye / 32;
}

/* An orthographic camera has no near and far to go by, and may be any width. It sees a layer, one
   volume thick, that passes through the effect's place and is as wide as the picture needs. */
static lofx_weather_tiles tile_layer(lofx_look *look, lofx_vec3 up, lofx_vec3 place, int most) {
    const lofx_view *view = look->view;
    const int thin = layer_axis(look, up);
    const lofx_vec3 normal = axes[thin];
    const lofx_vec3 thickness = v3_scale(normal, v3_dot(look->weather, normal));
    const float margin = 2 * margin_of(look);
    const lofx_vec3 edges[3] = {v3_scale(view->right, view_width(view) + margin),
                                v3_scale(view->up, view->span_at_eye + margin), thickness};
    lofx_vec3 seen = {0};
    for (int i = 0; i < 3; i++) {
        seen = v3_add(seen, v3_abs(into_layer(view, normal, edges[i])));
    }
    lofx_weather_tiles tiles = {
        .first = v3_add(place, into_layer(view, normal, v3_sub(view->eye, place)))};
    const float most_across = f_clamp(floorf(sqrtf((float)most)), 1, MOST_TILES_ACROSS);
    for (int i = 0; i < 2; i++) {
        const lofx_vec3 axis = axes[(thin + 1 + i) % 3];
        const float side = v3_dot(look->weather, axis);
        const float width = v3_dot(seen, axis);
        const float count = side > 0 ? f_clamp(ceilf(width / side), 1, most_across) : 1;
        /* If there are too few to fill the picture, they are spread over it. */
        tiles.steps[i] = v3_scale(axis, f_max(side, width / count));
        tiles.counts[i] = (int)count;
        tiles.first = v3_add_scaled(tiles.first, tiles.steps[i], (1 - count) / 2);
    }
    look->weather_fade = thickness;
    return tiles;
}

/* In perspective there is one copy. It sits ahead of the eye, because what is behind is wasted. */
lofx_weather_tiles lofx_weather_place(lofx_look *look, const lofx_world *world,
                                      const lofx_playing *playing, int most) {
    const lofx_view *view = look->view;
    look->weather = look->weather_fade = world_weather(world, look->emitter, playing->scale);
    look->shelters = world->shelters;
    look->shelter_count = world->shelter_count;
    const lofx_vec3 ahead = v3_add_scaled(view->eye, v3_mul(view->forward, look->weather), 0.35f);
    const lofx_weather_tiles tiles =
        view->orthographic ? tile_layer(look, world->surfaces.up, playing->pose.position, most)
                           : (lofx_weather_tiles){.first = ahead, .counts = {1, 1}};
    look->weather_center = tiles.first;
    return tiles;
}

bool lofx_weather_select(lofx_look *look, const lofx_weather_tiles *tiles, int index) {
    const int row = index / tiles->counts[0];
    const int column = index % tiles->counts[0];
    const lofx_vec3 center = v3_add_scaled(
        v3_add_scaled(tiles->first, tiles->steps[0], (float)column), tiles->steps[1], (float)row);
    const lofx_vec3 sides = look->weather;
    const float margin = margin_of(look);
    /* Where it does not wrap, its particles may be anywhere. */
    const lofx_vec3 half = {sides.x > 0 ? sides.x / 2 + margin : LOFX_FAR,
                            sides.y > 0 ? sides.y / 2 + margin : LOFX_FAR,
                            sides.z > 0 ? sides.z / 2 + margin : LOFX_FAR};
    look->weather_center = center;
    return tiles->counts[0] * tiles->counts[1] == 1 ||
           lofx_view_may_show(look->view, (lofx_box){v3_sub(center, half), v3_add(center, half)});
}
