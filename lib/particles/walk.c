/* Sorts the visible instances for a camera, and makes a draw item of each of their emitters. */
#include "particles/walk.h"

#include "particles/budget.h"
#include "particles/snap.h"
#include "particles/surface.h"
#include "particles/visibility.h"

#include <float.h>

/* ---- Sort depth ----
   The depth by which an effect takes its place among others. The mean of its particles' depths
   wavers as they come and go, and would make neighbours swap to and fro. So it counts only once
   they have all left the place where they were born, which otherwise stands for them. */

enum { SAMPLES_A_BLOCK = 8 };

/* From the spawn centre, toward the back. */
static inline float depth_of(const lofx_effect_instance *instance, const lofx_view *view,
                             const lofx_emitter_instance *em, const lofx_block *block, int lane) {
    const lofx_vec3 place = drifted_position(deferred_drift(em), block, lane);
    return v3_dot(v3_sub(v3_add(place, instance->origin), instance->spawn_center), view->forward);
}

/* A particle within this depth of the spawn centre is still there. Beyond twice this, it has left.
 */
static inline float depth_margin(const lofx_effect_instance *instance,
                                 const lofx_emitter_instance *em) {
    return em->emitter->widest * instance->scale / 4 + 1e-9f;
}

/* What to add to the spawn centre's depth, going by a sample from both ends of each chain. */
static float departure(const lofx_world *world, const lofx_effect_instance *instance,
                       const lofx_view *view) {
    float clearance = 2;
    float sum = 0;
    float weights = 0;
    for (const lofx_emitter_instance *em = instance->emitters; em; em = em->next) {
        const lofx_block_chain *chain = &em->chain;
        const float margin = depth_margin(instance, em);
        for (int end = 0; end < 2 && chain->count > end * LOFX_BLOCK; end++) {
            const lofx_block *block = &world->pool.blocks[end ? chain->first : chain->last];
            const int count = end ? LOFX_BLOCK : (chain->count - 1) % LOFX_BLOCK + 1;
            const int step = (count - 1) / SAMPLES_A_BLOCK + 1;
            const float weight = (float)chain->count * (float)step / (float)count;
            for (int lane = 0; lane < count; lane += step) {
                const float depth = depth_of(instance, view, em, block, lane);
                if (fabsf(depth) <= margin || depth * sum < 0) {
                    return 0;
                }
                clearance = f_min(clearance, fabsf(depth) / margin);
                sum += depth * weight;
                weights += weight;
            }
        }
    }
    return (clearance - 1) * sum / weights;
}

/* The newest particle usually settles it. */
static float instance_depth(const lofx_world *world, const lofx_effect_instance *instance,
                            const lofx_view *view) {
    const lofx_emitter_instance *em = instance->emitters;
    while (em->chain.count == 0) {
        em = em->next;
    }
    const float newest = depth_of(instance, view, em, &world->pool.blocks[em->chain.last],
                                  (em->chain.count - 1) & (LOFX_BLOCK - 1));
    const float depth = view_depth(view, instance->spawn_center);
    return fabsf(newest) <= depth_margin(instance, em) ? depth
                                                       : depth + departure(world, instance, view);
}

/* ---- Billboard axes ----
   The axes of sprites that turn with their instance. */

/* A direction as the picture has it, with y up. */
typedef struct on_screen {
    float x, y;
} on_screen;

static on_screen project(const lofx_view *view, lofx_vec3 vector) {
    return (on_screen){v3_dot(vector, view->right), v3_dot(vector, view->up)};
}

/* 1 if the way from `x` to `y` is counter-clockwise, and otherwise -1. */
static float winding(on_screen x, on_screen y) { return x.x * y.y < x.y * y.x ? -1 : 1; }

/* Turns the camera's axes until the first points along `toward`, and scales each by its sign. */
static void roll(lofx_draw_item *item, on_screen toward, float right_sign, float up_sign) {
    const lofx_view *view = item->view;
    const float length = sqrtf(toward.x * toward.x + toward.y * toward.y);
    const float cosine = length > 1e-6f ? toward.x / length : 1;
    const float sine = length > 1e-6f ? toward.y / length : 0;
    item->right =
        v3_scale(v3_add_scaled(v3_scale(view->right, cosine), view->up, sine), right_sign);
    item->up = v3_scale(v3_add_scaled(v3_scale(view->up, cosine), view->right, -sine), up_sign);
}

/* A heading is measured in the effect's xy plane, so the sprite takes the axes that come nearest
   to that plane's, as the camera sees them. */
static void follow_course(lofx_draw_item *item, const lofx_effect_instance *instance) {
    const lofx_quat turn = instance->pose.orientation;
    const on_screen x = project(item->view, own_to_world(instance, turn, v3(1, 0, 0)));
    const on_screen y = project(item->view, own_to_world(instance, turn, v3(0, 1, 0)));
    const float sign = winding(x, y);
    roll(item, (on_screen){x.x + sign * y.y, x.y - sign * y.x}, 1, sign);
}

/* Any other planar sprite is upright in the picture until its instance turns about z. */
static void follow_twist(lofx_draw_item *item, const lofx_world *world,
                         const lofx_effect_instance *instance) {
    const lofx_quat turn = instance->pose.orientation;
    const lofx_quat own = quat_multiply(quat_inverse(world->upright), turn);
    const float sign = winding(project(item->view, quat_rotate(turn, v3(1, 0, 0))),
                               project(item->view, quat_rotate(turn, v3(0, 1, 0))));
    roll(item, (on_screen){own.w * own.w - own.z * own.z, 2 * own.w * own.z * sign},
         instance->mirror.x, instance->mirror.y);
}

/* Lays a sprite's axes into the xy plane. What ran along z runs along its normal instead, and is
   shorter, so that a ring on the ground shows as an ellipse. */
static void tip_toward_eye(lofx_draw_item *item, float height) {
    const lofx_vec3 normal = v3_cross(item->right, item->up);
    const lofx_vec3 along =
        v3_scale(v3(normal.x, normal.y, 0), normal.z > 1e-3f ? -height : height);
    item->right = v3_add_scaled(v3(item->right.x, item->right.y, 0), along, item->right.z);
    item->up = v3_add_scaled(v3(item->up.x, item->up.y, 0), along, item->up.z);
}

static void follow_axis(lofx_draw_item *item, const lofx_world *world,
                        const lofx_effect_instance *instance) {
    const lofx_emitter *emitter = item->emitter;
    const lofx_quat turn = emitter->stands_on_hits
                               ? lofx_floor_orientation(world, instance, emitter)
                               : instance->pose.orientation;
    item->right = own_to_world(instance, turn, emitter->sprite_right);
    item->up = own_to_world(instance, turn, emitter->sprite_up);
    item->normals_in = item->em->has_normals ? world : NULL;
    if (world->level_sprite_height > 0 && emitter->desc->facing == LOFX_FACING_FLAT) {
        tip_toward_eye(item, world->level_sprite_height);
    }
}

static void orient_draw_item(lofx_draw_item *item, const lofx_world *world,
                             const lofx_effect_instance *instance) {
    const lofx_emitter_desc *desc = item->emitter->desc;
    if (desc->facing != LOFX_FACING_CAMERA) {
        follow_axis(item, world, instance);
    } else if (desc->course.aligned) {
        follow_course(item, instance);
    } else {
        follow_twist(item, world, instance);
    }
}

/* ---- Weather ----
   Weather is one volume of particles, repeated through the world. This finds the copies of it that
   a camera draws. */

/* A grid of copies that lie side by side. */
typedef struct weather_tiles {
    lofx_vec3 first;    /* the centre of one in a corner */
    lofx_vec3 steps[2]; /* from one to the next */
    int counts[2];
} weather_tiles;

enum { MOST_TILES_ACROSS = 32 };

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
    const float slope = fabsf(v3_dot(item->view->forward, v3_unit(level)));
    const bool is_flat = v3_dot(item->weather, v3_unit(level)) == 0;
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
    const lofx_vec3 normal = v3_unit(thin);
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
        const lofx_vec3 axis = v3_unit((thin + 1 + i) % 3);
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

/* Fills in a draw item's weather, finds up to `most` copies, and leaves it with the first.
   In perspective there is one copy. It sits ahead of the eye, because what is behind is wasted. */
static weather_tiles place_weather(lofx_draw_item *item, const lofx_world *world,
                                   const lofx_effect_instance *instance, int most) {
    const lofx_view *view = item->view;
    item->weather = item->weather_fade = world_weather(world, item->emitter, instance->scale);
    item->shelters = world->shelters;
    item->shelter_count = world->shelter_count;
    const lofx_level *level = world->roofs.level;
    item->roofs = level ? &world->roofs : NULL;
    item->is_splash = level && v3_dot(item->weather, v3_abs(world->roofs.up)) == 0;
    item->has_floor = level && (world->surfaces.collider_count > 0 ||
                                world->surfaces.ground.query || !level_has_ground(level));
    const lofx_vec3 ahead = v3_add_scaled(view->eye, v3_mul(view->forward, item->weather), 0.35f);
    const weather_tiles tiles =
        view->orthographic ? tile_layer(item, world->surfaces.up, instance->pose.position, most)
                           : (weather_tiles){.first = ahead, .counts = {1, 1}};
    item->weather_center = tiles.first;
    return tiles;
}

/* Gives a draw item one of the copies. False if that is out of view. */
static bool select_weather_tile(lofx_draw_item *item, const weather_tiles *tiles, int index) {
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

/* ---- The walk ---- */

static void apply_multipliers(lofx_draw_item *item, lofx_multipliers by) {
    const lofx_color tint = item->tint;
    item->scale *= by.size;
    item->tint = (lofx_color){f_flush(tint.r * by.color.r), f_flush(tint.g * by.color.g),
                              f_flush(tint.b * by.color.b), f_flush(tint.a * by.color.a)};
}

/* The new primary and secondary lie either side of `color`, as red and yellow do of orange. So a
   flame still runs from a deep hue through a light one to white, and orange becomes `color`. */
static void apply_recolor(lofx_draw_item *item, lofx_color color) {
    const lofx_vec3 tint = {item->tint.r, item->tint.g, item->tint.b};
    const lofx_vec3 twice = v3_scale(v3(color.r, color.g, color.b), 2);
    const float peak = f_max(f_max(color.r, color.g), color.b);
    const lofx_vec3 secondary = v3_min(twice, v3(peak, peak, peak));
    const lofx_vec3 white = v3_flush(v3_scale(tint, color.a));
    item->is_recolored = true;
    item->palette = (lofx_palette){.white = white,
                                   .secondary = v3_flush(v3_mul(secondary, white)),
                                   .primary = v3_flush(v3_mul(v3_sub(twice, secondary), white)),
                                   .kept = v3_flush(v3_sub(tint, white))};
    item->tint.r = item->tint.g = item->tint.b = 1;
}

/* Weather's part is left unset for other emitters: zeroing it would cost more than the rest. */
static void init_draw_item(lofx_draw_item *item, const lofx_walk *walk,
                           const lofx_effect_instance *instance, const lofx_emitter_instance *em) {
    const lofx_emitter *emitter = em->emitter;
    const lofx_boost boost = detail_boost(em);
    const lofx_emitter_desc *desc = emitter->desc;
    const lofx_view *view = walk->view;
    item->world = walk->world;
    item->effect = instance->effect;
    item->emitter = emitter;
    item->view = view;
    item->instance = instance;
    item->em = em;
    item->deferred = deferred_drift(em);
    item->origin = instance->origin;
    item->scale = instance->scale * boost.size;
    item->tint = instance->tint;
    item->tint.a *= boost.opacity;
    item->is_recolored = false;
    if (desc->mapping_count > 0) {
        apply_multipliers(item, lofx_instance_map_values(instance, emitter));
    }
    if (instance->recolor.a > 0 && !desc->keep_color) {
        apply_recolor(item, instance->recolor);
    }
    item->premultiplied = item->has_true_velocities = false;
    item->stays_bright = walk->world->is_flat && !emitter->is_weather;
    item->lighting = desc->lit && walk->world->has_light ? &walk->world->lighting : NULL;
    item->shown = 1 - walk->world->hidden_fractions[instance->effect->desc.priority];
    item->depends_on_depth = item->shown < 1 || emitter->depends_on_depth || item->lighting ||
                             view->fog.mode != LOFX_FOG_NONE;
    item->near_fade = f_flush(desc->near_fade * instance->scale);
    item->coarseness = 1;
    item->pixel_size = emitter->snaps ? lofx_snap_pixel_size(walk->world, instance, emitter) : 0;
    item->handedness = instance_handedness(instance);
    item->right = v3_scale(view->right, item->handedness);
    item->up = view->up;
    item->normals_in = NULL;
    if (emitter->turns_sprites) {
        orient_draw_item(item, walk->world, instance);
    }
}

static uint32_t *rank_particles(const lofx_walk *walk, const lofx_draw_item *item,
                                lofx_reader reader) {
    uint32_t *keys = walk->scratch + 2 * (size_t)walk->room;
    const int count = reader.left;
    walk->world->kernels->find_sort_keys(item, &reader, keys);
    lofx_rank(keys, count);
    return keys;
}

static inline void visit_particles(const lofx_walk *walk, lofx_draw_item *item,
                                   lofx_reader reader) {
    const lofx_emitter_desc *desc = item->emitter->desc;
    const bool wants_order =
        desc->sort || (item->emitter->model && desc->blend == LOFX_PARTICLE_ALPHA);
    const bool sorted =
        wants_order && !walk->unsorted && !draws_strips(desc) && reader.left <= walk->room;
    walk->visit(walk->user, item, &reader, sorted ? rank_particles(walk, item, reader) : NULL);
}

/* Copies that would not all fit have fewer particles each, so that they still fill the picture. */
static void visit_weather(const lofx_walk *walk, lofx_draw_item *item,
                          const lofx_effect_instance *instance, lofx_reader reader) {
    const float spare = 0.75f * (float)walk->max_sprites / (float)walk->world->pool.particle_count;
    const int sprites = walk->max_sprites > 0 ? (int)((float)reader.left * f_max(spare, 1)) : 1;
    const weather_tiles tiles = place_weather(item, walk->world, instance, sprites);
    const int count = tiles.counts[0] * tiles.counts[1];
    int shown = 0;
    for (int i = 0; i < count; i++) {
        shown += select_weather_tile(item, &tiles, i);
    }
    reader.left = shown > 1 ? i_min(reader.left, sprites / shown) : reader.left;
    for (int i = 0; i < count; i++) {
        if (select_weather_tile(item, &tiles, i)) {
            visit_particles(walk, item, reader);
        }
    }
}

static void visit_instance(const lofx_walk *walk, const lofx_effect_instance *instance) {
    for (const lofx_emitter_instance *em = instance->emitters; em; em = em->next) {
        if (em->chain.count == 0) {
            continue;
        }
        lofx_draw_item item;
        init_draw_item(&item, walk, instance, em);
        const lofx_reader reader = chain_reader(&walk->world->pool, &em->chain);
        if (em->emitter->is_weather) {
            visit_weather(walk, &item, instance, reader);
        } else {
            visit_particles(walk, &item, reader);
        }
    }
}

/* Lists the slots of the effects to draw, from far to near. Returns how many wanted a place. */
static int order_effects(const lofx_walk *walk, uint32_t *order) {
    const lofx_world *world = walk->world;
    uint32_t *slots = order + walk->room;
    uint32_t *keys = slots + walk->room;
    int shown = 0;
    for (int i = 0; i < world->instance_count; i++) {
        const lofx_effect_instance *instance = world_instance(world, i);
        if (lofx_instance_is_in_view(world, instance, walk->view) &&
            instance_has_particles(instance) && shown++ < walk->room) {
            /* Weather surrounds the camera, so it goes on top. */
            const float depth = instance->effect->has_weather
                                    ? -FLT_MAX
                                    : instance_depth(world, instance, walk->view);
            slots[shown - 1] = instance->id.index;
            keys[shown - 1] = sort_key(f_flush(depth));
        }
    }
    const int count = i_min(shown, walk->room);
    lofx_rank(keys, count);
    for (int i = 0; i < count; i++) {
        order[keys[i]] = slots[i];
    }
    return shown;
}

int lofx_walk_world(const lofx_walk *walk) {
    uint32_t *order = walk->scratch;
    const int shown = order_effects(walk, order);
    const int count = i_min(shown, walk->room);
    for (int i = 0; i < count; i++) {
        visit_instance(walk, &walk->world->slots[order[i]]);
    }
    return shown - count;
}
