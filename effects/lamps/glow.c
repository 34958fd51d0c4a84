/* A cone and a halo are both webs of spokes and rings, whose vertices' colours are added to the
   picture. That is the cheapest pixel there is, so both paths draw them. Positions here are from
   the bulb. */
#include "lamps/glow.h"

#include "core/wide/light.h"
#include "draw/list.h"

#define SCATTER 0.19f /* of the light along one reach of sight */

typedef struct glow {
    const lofx_lamps *lamps;
    const lamp_pool *pool;
    const lamp_view *seen;
    lofx_spot spot; /* at the origin, and as bright as it is now */
    lofx_vec3 eye;
    int rings;
} glow;

/* ---- Webs ---- */

/* From 0 at the bulb to 1, with the rings closest where the light changes fastest. */
static float ring_share(const glow *g, int ring) {
    return (float)(ring * ring) / (float)(g->rings * g->rings);
}

static lofx_vec3 sight_to(const glow *g, lofx_vec3 point) {
    const lofx_view *view = g->seen->view;
    return view->orthographic ? view->forward : v3_unit_or(v3_sub(point, g->eye), view->forward);
}

static lofx_vertex glow_vertex(const glow *g, lofx_vec3 point, lofx_vec3 light) {
    light = v3_scale(light, fog_clearness(&g->seen->fog, point));
    return (lofx_vertex){
        point, {unit_to_byte(light.x), unit_to_byte(light.y), unit_to_byte(light.z), 255}};
}

static lofx_vertex *reserve_web(const glow *g, int spokes) {
    return lofx_draw_list_reserve(g->seen->list, glow_bytes(spokes));
}

static bool is_black(const lofx_vertex *vertex) {
    return !(vertex->color.r | vertex->color.g | vertex->color.b);
}

/* Joins the vertices up, and leaves out the triangles that are black. */
static void add_web(const glow *g, lofx_vertex *vertices, int spokes) {
    const int vertex_count = spokes * (g->rings + 1);
    uint16_t *indices = (void *)(vertices + vertex_count);
    int count = 0;
    for (int at = 0; at < spokes * g->rings; at++) {
        const int beside = (at + 1) % spokes ? at + 1 : at + 1 - spokes;
        const int fan[3] = {at + spokes, beside + spokes, beside};
        for (int i = 0; i < 2; i++) {
            if (!is_black(&vertices[at]) || !is_black(&vertices[fan[i]]) ||
                !is_black(&vertices[fan[i + 1]])) {
                indices[count++] = (uint16_t)at;
                indices[count++] = (uint16_t)fan[i];
                indices[count++] = (uint16_t)fan[i + 1];
            }
        }
    }
    lofx_command command = {.stage = LOFX_STAGE_TRANSPARENT,
                            .state = g->seen->state,
                            .as.triangles = {.vertices = vertices,
                                             .indices = indices,
                                             .vertex_count = vertex_count,
                                             .index_count = count}};
    command.state.blend = LOFX_BLEND_ADDITIVE;
    if (count > 0) {
        lofx_draw_list_add(g->seen->list, &command);
    }
}

/* ---- The cone. Its near side carries all the light that lies behind it. ---- */

/* How far a line of sight that enters the cone runs, until it leaves or meets the ground. It is 0
   on the far side. */
static float chord_from(const glow *g, lofx_vec3 entry, lofx_vec3 sight) {
    const float rim = g->spot.rim_cosine * g->spot.rim_cosine;
    const float descent = v3_dot(sight, g->spot.axis);
    const float inward = descent * v3_dot(entry, g->spot.axis) - rim * v3_dot(sight, entry);
    const float across = 2 * inward / f_max(rim - descent * descent, 0.01f);
    const lofx_plane floor = g->pool->floor;
    const float fall = -v3_dot(floor.normal, sight);
    const float longest = g->lamps->desc.range * g->spot.reach;
    return f_clamp(across, 0,
                   fall > 0 ? f_clamp(plane_height(floor, entry) / fall, 0, longest) : longest);
}

static lofx_vec3 scattered(const glow *g, lofx_vec3 entry) {
    enum { SAMPLES = 5 };
    const lofx_vec3 sight = sight_to(g, entry);
    const float reach = g->spot.reach;
    const float step = chord_from(g, entry, sight) / SAMPLES;
    lofx_vec3 sum = {0, 0, 0};
    for (int i = 0; step > 0 && i < SAMPLES; i++) {
        const lofx_vec3 point = v3_add_scaled(entry, sight, step * ((float)i + 0.5f));
        const float distance = v3_length(point) / reach;
        /* Close to the bulb, the eye sees a brightness that the ground's gentle falloff lacks. */
        const float glare = 0.5f + 0.75f / (0.025f + distance);
        const w3 light = spot_light(&g->spot, w3_set(point));
        sum = v3_add_scaled(sum, v3(light.x, light.y, light.z),
                            glare * range_fade(distance, g->lamps->desc.range));
    }
    return v3_scale(sum, SCATTER * step / reach);
}

/* From inside, a cone has no near side. So it fades as the eye comes close. */
static float cone_fade(const glow *g) {
    const float down = v3_dot(g->eye, g->spot.axis);
    const float aside = v3_length(v3_add_scaled(g->eye, g->spot.axis, -down));
    const float outside = (aside - down * g->spot.rim_tangent) * g->spot.rim_cosine;
    return g->seen->view->orthographic ? 1 : f_ease(outside / (0.3f * g->spot.reach));
}

static void draw_cone(const glow *g) {
    const lamp_pool *pool = g->pool;
    const float strength = g->lamps->desc.cone * cone_fade(g);
    lofx_box box = {0};
    for (int i = 0; i < pool->spokes; i++) {
        box = box_union(box, (lofx_box){pool->rim[i], pool->rim[i]});
    }
    const bool shows = strength > 0 && pool->spokes > 0 &&
                       lofx_view_may_show(g->seen->view, box_moved(box, pool->spot.position));
    lofx_vertex *vertices = shows ? reserve_web(g, pool->spokes) : NULL;
    if (!vertices) {
        return;
    }
    for (int i = 0; i < pool->spokes * (g->rings + 1); i++) {
        const float share = ring_share(g, i / pool->spokes);
        const lofx_vec3 point = v3_scale(pool->rim[i % pool->spokes], share);
        /* A spoke may end on a wall, where it must leave no edge. */
        const float fade = strength * f_ease(5 * (1 - share));
        vertices[i] = glow_vertex(g, point, v3_scale(scattered(g, point), fade));
    }
    add_web(g, vertices, pool->spokes);
}

/* ---- The halo ---- */

static lofx_vec3 spoke_at(const lofx_view *view, lofx_vec3 sight, float turns) {
    const lofx_vec3 right = v3_unit_or(v3_cross(sight, view->up), view->right);
    return v3_add_scaled(v3_scale(right, wf_cos_turns(turns)), v3_cross(sight, right),
                         wf_sin_turns(turns));
}

/* The share of a small disc round the bulb that the level leaves in view. A mirror's eye is behind
   the mirror, so the rays stop there. */
static float bulb_shown(const glow *g, lofx_vec3 sight) {
    enum { RAYS = 12 };
    const lofx_view *view = g->seen->view;
    const lofx_vec3 bulb = g->pool->spot.position;
    float length = view->orthographic ? fabsf(view_depth(view, bulb)) : v3_length(g->eye);
    const float approach = v3_dot(g->seen->clip_plane.normal, sight);
    if (approach > 0) {
        length = f_clamp(0.9f * plane_height(g->seen->clip_plane, bulb) / approach, 0, length);
    }
    const lofx_vec3 start = v3_add_scaled(bulb, sight, -f_min(g->lamps->desc.clearance, length));
    const float radius = f_min(0.02f * g->spot.reach, 0.05f * length);
    lofx_ray rays[RAYS];
    lofx_ray_hit hits[RAYS];
    for (int i = 0; i < RAYS; i++) {
        const lofx_vec3 aside = v3_scale(spoke_at(view, sight, 0.382f * (float)i),
                                         radius * sqrtf(((float)i + 0.5f) / RAYS));
        rays[i] = (lofx_ray){v3_add(start, aside), v3_add_scaled(bulb, sight, -length)};
    }
    lofx_level_cast(g->lamps->setting.terrain.level, rays, hits, RAYS);
    float shown = 0;
    for (int i = 0; i < RAYS; i++) {
        shown += hits[i].hit ? 0 : 1;
    }
    return shown / RAYS;
}

/* It stands a little before the bulb, so that the lamp's own shade does not cut it. */
static void draw_halo(const glow *g) {
    const lofx_lamps_desc *desc = &g->lamps->desc;
    const lofx_view *view = g->seen->view;
    const float radius = desc->halo_size * g->spot.reach;
    const lofx_vec3 bulb = g->pool->spot.position;
    if (desc->halo == 0 || !lofx_view_may_show(view, box_grown((lofx_box){bulb, bulb}, radius))) {
        return;
    }
    const lofx_vec3 sight = sight_to(g, v3(0, 0, 0));
    const float strength = desc->halo * bulb_shown(g, sight);
    lofx_vertex *vertices = strength > 0 ? reserve_web(g, HALO_SPOKES) : NULL;
    if (!vertices) {
        return;
    }
    const lofx_vec3 middle = v3_scale(sight, -f_min(0.27f * radius, v3_length(g->eye) / 2));
    for (int spoke = 0; spoke < HALO_SPOKES; spoke++) {
        const lofx_vec3 outward =
            v3_scale(spoke_at(view, sight, (float)spoke / HALO_SPOKES), radius);
        for (int ring = 0; ring <= g->rings; ring++) {
            const float out = ring_share(g, ring);
            const float share = 0.5f * (1 - out) * (1 - out) / (1 + 90 * out * out);
            vertices[ring * HALO_SPOKES + spoke] = glow_vertex(
                g, v3_add_scaled(middle, outward, out), v3_scale(g->spot.color, share * strength));
        }
    }
    add_web(g, vertices, HALO_SPOKES);
}

void lofx_lamp_draw_glow(const lofx_lamps *lamps, int index, const lamp_view *seen) {
    const lamp_pool *pool = &lamps->pools[index];
    glow g = {.lamps = lamps,
              .pool = pool,
              .seen = seen,
              .spot = pool->spot,
              .eye = v3_sub(seen->view->eye, pool->spot.position),
              .rings = GLOW_RINGS * lamps->setting.columns / BEAM_COLUMNS};
    g.spot.position = v3(0, 0, 0);
    g.spot.color = v3_scale(g.spot.color, lofx_lamps_brightness(lamps, index));
    draw_cone(&g);
    draw_halo(&g);
}
