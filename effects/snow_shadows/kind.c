/* Snow shadows as an effect of a scene. */
#include "core/context.h"
#include "particles/world.h"
#include "snow_shadows/drape.h"
#include "snow_shadows/model.h"
#include "typed_kind.h"

LOFX_FORWARD_KIND(lofx_snow_shadows)

/* No file holds the seed, the layers or the ground, so they come from the scene. */
static void *create(const lofx_host *host, const void *desc) {
    lofx_snow_shadows_desc whole = *(const lofx_snow_shadows_desc *)desc;
    whole.seed = whole.seed ? whole.seed : host->seed;
    whole.layers = whole.layers ? whole.layers : UINT32_MAX;
    whole.ground = host->environment->ground;
    lofx_snow_shadows *shadows = lofx_snow_shadows_create(host->ctx, &whole);
    if (shadows && host->world) {
        shadows->clock = &host->world->lighting.seconds;
    }
    return shadows;
}

static lofx_result set(void *effect, const void *desc) {
    const lofx_snow_shadows_desc *old = lofx_snow_shadows_get_desc(effect);
    lofx_snow_shadows_desc whole = *(const lofx_snow_shadows_desc *)desc;
    whole.seed = whole.seed ? whole.seed : old->seed;
    whole.layers = whole.layers ? whole.layers : old->layers;
    whole.ground = old->ground;
    return lofx_snow_shadows_set(effect, &whole);
}

static void inherit(void *desc, const lofx_environment *environment) {
    lofx_snow_shadows_desc *shadows = desc;
    shadows->up = environment->up;
    shadows->ground_height = environment->floor.height;
    lofx_sky_light light;
    if (lofx_environment_get_sky(environment, &light)) {
        shadows->light = light;
    }
}

static void set_environment(void *effect, const lofx_environment *environment) {
    lofx_snow_shadows *shadows = effect;
    shadows->terrain.is_from_top = environment->flat.view == LOFX_FLAT_TOP;
    lofx_snow_shadows_set_level(shadows, environment->level);
    lofx_snow_shadows_desc desc = shadows->desc;
    if (desc.ground.query != environment->ground.query ||
        desc.ground.user != environment->ground.user) {
        desc.ground = environment->ground;
        lofx_snow_shadows_set(shadows, &desc);
    }
    if (environment->lamp_count > desc.max_lamps) {
        lofx_mistake(shadows->ctx, "snow_shadows",
                     "the scene has more lamps than max_lamps, so the last have no shadows");
    }
    lofx_snow_set_lamps(shadows, environment->lamps,
                        i_min(environment->lamp_count, desc.max_lamps));
    lofx_snow_shadows_set_wind(shadows, environment->wind);
}

static void update(void *effect, float dt) { lofx_snow_shadows_update(effect, dt); }

/* The fallback takes the most. Of the pool's triangles that it clips, most vanish or stay whole,
   so room for each to become a quad is ample. */
static void reserve(const void *effect, lofx_room *room) {
    const lofx_snow_shadows_desc *desc = lofx_snow_shadows_get_desc(effect);
    const size_t corner = sizeof(lofx_vertex) + sizeof(lofx_uv);
    const size_t quad = 4 * corner + sizeof(uint16_t[6]);
    const bool has_level = ((const lofx_snow_shadows *)effect)->terrain.level != NULL;
    const size_t nodes = (size_t)(has_level ? desc->max_vertices : POOL_NODES);
    const size_t triangles = has_level ? 2 * nodes : POOL_INDICES / 3;
    const size_t projected = has_level ? nodes * (sizeof(float[4]) + 1) : 0;
    const size_t sprites = (size_t)desc->count * quad + (has_level ? scraps_bytes(desc->count) : 0);
    const size_t bytes[] = {
        [LOFX_SNOW_SHADOWS_SPRITES] = sprites,
        [LOFX_SNOW_SHADOWS_BUFFER] = sprites + projected + nodes * corner + triangles * quad,
        [LOFX_SNOW_SHADOWS_BAKED] = nodes * (corner + sizeof(lofx_vertex)),
    };
    room_add(room, 1 + (has_level ? 3 : 2) * desc->max_lamps,
             (size_t)desc->max_lamps * bytes[desc->method], (has_level ? 9 : 6) * desc->max_lamps);
}

const lofx_kind *lofx_snow_shadows_kind(void) {
    static const lofx_kind kind = {
        .name = "snow_shadows",
        .summary = "the shadows of falling snow, on the ground under each lamp",
        .params = &lofx_snow_shadows_table,
        .rank = 200,
        LOFX_FORWARDED_FIELDS,
        .inherit = inherit,
        .set_environment = set_environment,
        .update = update,
        .reserve = reserve,
    };
    return &kind;
}
