/* Lamps as an effect of a scene. */
#include "lamps/glow.h"
#include "particles/world.h"
#include "typed_kind.h"

LOFX_FORWARD_KIND(lofx_lamps)

/* No file holds the layers or the ground, so they come from the scene. */
static void *create(const lofx_host *host, const void *desc) {
    lofx_lamps_desc whole = *(const lofx_lamps_desc *)desc;
    whole.layers = whole.layers ? whole.layers : UINT32_MAX;
    whole.ground = host->environment->ground;
    lofx_lamps *lamps = lofx_lamps_create(host->ctx, &whole);
    if (lamps && host->world) {
        lamps->clock = &host->world->lighting.seconds;
    }
    return lamps;
}

static lofx_result set(void *effect, const void *desc) {
    const lofx_lamps_desc *old = lofx_lamps_get_desc(effect);
    lofx_lamps_desc whole = *(const lofx_lamps_desc *)desc;
    whole.layers = whole.layers ? whole.layers : old->layers;
    whole.ground = old->ground;
    return lofx_lamps_set(effect, &whole);
}

static void inherit(void *desc, const lofx_environment *environment) {
    lofx_lamps_desc *lamps = desc;
    lamps->up = environment->up;
    lamps->ground_height = environment->floor.height;
    lofx_sky_light light;
    if (lofx_environment_get_sky(environment, &light)) {
        lamps->light = light;
    }
}

static void set_environment(void *effect, const lofx_environment *environment) {
    lofx_lamps *lamps = effect;
    lofx_lamps_desc desc = lamps->desc;
    desc.ground = environment->ground;
    if (desc.max_lamps > 0 && environment->lamp_count > desc.max_lamps) {
        lofx_mistake(lamps->ctx, "lamps",
                     "the scene has more lamps than max_lamps, so the last are not drawn");
    }
    if (environment->level) {
        lofx_tracer_expect_level(lamps->ctx, &lamps->scratch.tracer); /* or else it casts rays */
    }
    lamps->is_from_top = environment->flat.view == LOFX_FLAT_TOP;
    lofx_lamps_take(lamps, &desc, environment->level, environment->lamps, environment->lamp_count);
}

static void update(void *effect, float dt) { lofx_lamps_update(effect, dt); }

/* The fallback takes the most: a copy of each pool's vertices for each pass, in two parts. */
static void reserve(const void *effect, lofx_room *room) {
    const lofx_lamps_desc *desc = lofx_lamps_get_desc(effect);
    const int lamps = i_min(desc->max_lamps, LOFX_MAX_WORLD_LAMPS);
    const int passes = (lamps + desc->max_flashes) * (desc->passes + 1);
    room_add(room, 2 * passes, (size_t)passes * (size_t)desc->max_vertices * sizeof(lofx_vertex),
             2 * passes);
    room_add(room, 2 * lamps, (size_t)lamps * glow_bytes(BEAM_COLUMNS + HALO_SPOKES), 2 * lamps);
}

static lofx_instance play(void *effect, const lofx_play_desc *how) {
    lofx_lamps_flash(effect, how);
    return (lofx_instance){0};
}

const lofx_kind *lofx_lamps_kind(void) {
    static const lofx_kind kind = {
        .name = "lamps",
        .summary = "each lamp's pool of light, cone and halo, and flashes that light the ground",
        .params = &lofx_lamps_table,
        .rank = 150,
        LOFX_FORWARDED_FIELDS,
        .inherit = inherit,
        .set_environment = set_environment,
        .update = update,
        .reserve = reserve,
        .play = play,
    };
    return &kind;
}
