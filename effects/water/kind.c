/* Water as an effect of a scene. */
#include "core/mistakes.h"
#include "typed_kind.h"
#include "water/draw.h"

LOFX_FORWARD_KIND(lofx_water)

/* No file holds `layers`, and the scene has its own. */
static void *create(const lofx_host *host, const void *desc) {
    lofx_water_desc whole = *(const lofx_water_desc *)desc;
    whole.layers = whole.layers ? whole.layers : UINT32_MAX;
    return lofx_water_create(host->ctx, &whole);
}

static lofx_result set(void *effect, const void *desc) {
    lofx_water_desc whole = *(const lofx_water_desc *)desc;
    whole.layers = whole.layers ? whole.layers : lofx_water_get_desc(effect)->layers;
    return lofx_water_set(effect, &whole);
}

static void inherit(void *desc, const lofx_environment *environment) {
    lofx_water_desc *water = desc;
    const lofx_vec3 up = environment_up(environment);
    water->up = up;
    water->across = fabsf(up.x) > 0.99f ? v3_perpendicular(up) : v3(1, 0, 0);
    water->toward_sun = environment_sun(environment, lofx_water_defaults().toward_sun);
    if (v3_has_direction(environment->sun.direction)) {
        water->sun = environment->sun.color;
    }
    lofx_sky_light light;
    if (lofx_environment_get_sky(environment, &light)) {
        water->zenith = light.sky;
        water->horizon =
            (lofx_color){(light.sky.r + light.ground.r) / 2, (light.sky.g + light.ground.g) / 2,
                         (light.sky.b + light.ground.b) / 2, 1};
    }
}

static void set_environment(void *effect, const lofx_environment *environment) {
    lofx_water *water = effect;
    water->scene_up = environment_up(environment);
    lofx_water_set_level(water, environment->level);
}

static const lofx_texture *begin_reflection(void *effect, lofx_caps caps, const lofx_camera *camera,
                                            lofx_camera *mirror) {
    return lofx_water_begin_reflection(effect, caps, camera, mirror);
}

static void update(void *effect, float dt) { lofx_water_update(effect, dt); }

/* Two captures, foam, the brightest highlights, and six passes over each band of the largest grid
   that it can be resized to. */
static void reserve(const void *effect, lofx_room *room) {
    enum { LEAST_BAND_POINTS = 60000 };
    const lofx_water *water = effect;
    const int bands = (int)(water->capacity / LEAST_BAND_POINTS) + 1;
    room_add(room, 13 + 6 * bands, lofx_water_list_bytes(&water->desc, water->capacity), 0);
}

/* A file can ask for thousands of drops in an update, each as wide as the grid. */
static bool may_drop(const lofx_water *water) {
    enum { MOST_GRIDS = 4, SPARE_POINTS = 1 << 18 };
    const bool may = water->disturbed_points < MOST_GRIDS * water->capacity + SPARE_POINTS;
    if (!may) {
        lofx_mistake(water->ctx, "water",
                     "too many wide drops in one update, so some are left out");
    }
    return may;
}

static lofx_instance play(void *effect, const lofx_play_desc *how) {
    lofx_water *water = effect;
    const lofx_water_desc *desc = &water->desc;
    const float scale = fabsf(how->scale);
    const lofx_water_point surface = lofx_water_at(water, how->position);
    const float gap = fabsf(v3_dot(how->position, water->up) - surface.height);
    if (surface.wet && (desc->flat || gap <= desc->drop_reach * scale) && may_drop(water)) {
        lofx_water_drop(water, how->position, desc->drop_radius * scale, desc->drop_depth * scale);
    }
    return (lofx_instance){0};
}

/* Water that faces another way, such as a 2D game's lake seen from the side, is no ground. */
static void raise_ground(void *effect, const lofx_ground_query *query) {
    lofx_water *water = effect;
    if (v3_is_zero(water->scene_up) || v3_dot(water->up, water->scene_up) > 0.99f) {
        const lofx_ground ground = lofx_water_get_ground(water);
        ground.query(ground.user, query);
    }
}

static bool hit(void *effect, const lofx_event *event) {
    return may_drop(effect) && lofx_water_hit(effect, event);
}

const lofx_kind *lofx_water_kind(void) {
    static const lofx_kind kind = {
        .name = "water",
        .summary = "water that ripples, refracts and reflects",
        .params = &lofx_water_table,
        .rank = 500,
        LOFX_FORWARDED_FIELDS,
        .inherit = inherit,
        .set_environment = set_environment,
        .update = update,
        .reserve = reserve,
        .play = play,
        .raise_ground = raise_ground,
        .hit = hit,
        .begin_reflection = begin_reflection,
    };
    return &kind;
}
