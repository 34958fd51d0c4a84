/* A scene's effects and environment: making, changing and ordering them. */
#include "scene/scene.h"

#include "core/light.h"
#include "core/params.h"
#include "core/vector.h"
#include "particles/world.h"
#include "scene/particles.h"

#include <lofx/quality.h>

/* Every scene has this much of a world, for effects that the game plays there itself. */
static const lofx_room least_room = {.particles = 1024, .instances = 32, .emitters = 64};

enum { DEFAULT_MAX_PARTICLES = 1 << 18, LEAST_EVENTS = 256, PARTICLES_AN_EVENT = 32 };

/* Room */

static int at_most(int64_t wanted, int most) { return wanted < most ? (int)wanted : most; }

lofx_room lofx_scene_get_room(const lofx_scene *scene) {
    lofx_room room = least_room;
    for (int i = 0; i < scene->count; i++) {
        const lofx_member *member = scene->members[i];
        if (member->kind->reserve) {
            member->kind->reserve(member->effect, &room);
        }
    }
    room.particles = at_most(room.particles, scene->desc.max_particles);
    room.instances = at_most(room.instances, LOFX_MOST_SCENE_INSTANCES);
    room.emitters = at_most(room.emitters, LOFX_MOST_SCENE_EMITTERS);
    return room;
}

static lofx_result grow_world(lofx_scene *scene) {
    const lofx_room room = lofx_scene_get_room(scene);
    lofx_world_desc desc = scene->world_desc;
    desc.max_particles = i_max(desc.max_particles, (int)room.particles);
    desc.max_instances = i_max(desc.max_instances, (int)room.instances);
    desc.max_emitters = i_max(desc.max_emitters, (int)room.emitters);
    desc.max_events = i_max(LEAST_EVENTS, desc.max_particles / PARTICLES_AN_EVENT);
    const lofx_result result = lofx_world_reserve(scene->world, &desc);
    if (result == LOFX_OK) {
        scene->world_desc = desc;
        scene->room_quads = i_max(scene->room_quads, (int)room.quads);
    }
    return result;
}

/* The environment */

static void query_ground(void *user, const lofx_ground_query *query) {
    const lofx_scene *scene = user;
    const lofx_ground *terrain = &scene->desc.environment.ground;
    if (terrain->query) {
        terrain->query(terrain->user, query);
    }
    for (int i = 0; i < scene->count; i++) {
        const lofx_member *member = scene->members[i];
        if (member->enabled && member->kind->raise_ground) {
            member->kind->raise_ground(member->effect, query);
        }
    }
}

void lofx_scene_publish(lofx_scene *scene) {
    bool has_ground = scene->desc.environment.ground.query != NULL;
    for (int i = 0; i < scene->count; i++) {
        const lofx_member *member = scene->members[i];
        has_ground |= member->enabled && member->kind->raise_ground;
        if (member->kind->post) {
            lofx_chain_set_layers(scene->chain, member->effect, member_drawn_layers(member));
        } else if (member->group) {
            lofx_world_set_group(scene->world, member->group, member_drawn_layers(member),
                                 !member->enabled);
        }
    }
    /* Particles collide faster in a world that has no ground to ask. */
    lofx_world_set_ground(scene->world, (lofx_ground){has_ground ? query_ground : NULL, scene});
    scene_changed(scene);
}

static lofx_result share_solids(lofx_world *world, const lofx_environment *shared) {
    lofx_collider solids[LOFX_MAX_SCENE_COLLIDERS + 1];
    memcpy(solids, shared->colliders, sizeof shared->colliders);
    const lofx_vec3 up = v3_unit_or(shared->up, v3(0, 1, 0));
    solids[shared->collider_count] = (lofx_collider){
        .type = LOFX_COLLIDER_PLANE, .position = v3_scale(up, shared->floor.height), .normal = up};
    return lofx_world_set_colliders(world, solids, shared->collider_count + shared->floor.solid);
}

static void share_light(lofx_world *world, const lofx_environment *shared) {
    lofx_sky_light sky;
    const bool is_lit = lofx_environment_get_sky(shared, &sky) || shared->lamp_count > 0;
    lofx_world_set_light(world, is_lit ? &sky : NULL, shared->lamps, shared->lamp_count);
}

/* A difference in padding or in the sign of a zero only passes a value on again. */
static bool differ(const lofx_environment *a, const lofx_environment *b, size_t at, size_t size) {
    return !a || memcmp((const char *)a + at, (const char *)b + at, size) != 0;
}

#define DIFFER(field) differ(old, shared, offsetof(lofx_environment, field), sizeof shared->field)

/* Passes on only what has changed, so that what a game has set on the world itself stays. */
static lofx_result share_with_world(lofx_world *world, const lofx_environment *shared,
                                    const lofx_environment *old) {
    const bool has_new_solids =
        DIFFER(floor.height) || DIFFER(floor.solid) || DIFFER(collider_count) || DIFFER(colliders);
    if (has_new_solids && share_solids(world, shared) != LOFX_OK) {
        return LOFX_ERROR_INVALID;
    }
    if (DIFFER(light) || DIFFER(lamp_count) || DIFFER(lamps)) {
        share_light(world, shared);
    }
    world->is_flat = shared->flat.view != LOFX_FLAT_NONE;
    world->level_sprite_height =
        shared->flat.view == LOFX_FLAT_SIDE ? 0.4f * shared->flat.slant : 0;
    if (DIFFER(wind)) {
        lofx_world_set_wind(world, shared->wind);
    }
    if (DIFFER(gravity)) {
        lofx_world_set_gravity(world, shared->gravity);
    }
    if (DIFFER(planet.center) || DIFFER(planet.attracts)) {
        lofx_world_set_gravity_center(world,
                                      shared->planet.attracts ? &shared->planet.center : NULL);
    }
    return LOFX_OK;
}

static lofx_result check_environment(lofx_context *ctx, const lofx_environment *old,
                                     const lofx_environment *shared) {
    if (lofx_params_check_change(ctx, lofx_environment_params(), old, shared, "scene") != LOFX_OK) {
        return LOFX_ERROR_INVALID;
    }
    if (!v3_has_direction(shared->up)) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID, "scene.up: it must not be zero");
    }
    const lofx_vec3 up = shared->up;
    if (shared->flat.view == LOFX_FLAT_TOP ? up.x != 0 || up.y != 0
                                           : shared->flat.view == LOFX_FLAT_SIDE && up.z != 0) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID,
                         "scene.up: it must be along z in a world that is seen from the top, and "
                         "across z in one that is seen from the side; see lofx_environment_flat()");
    }
    return lofx_light_check(ctx, NULL, shared->lamps, shared->lamp_count, LOFX_MAX_WORLD_LAMPS);
}

const lofx_environment *lofx_scene_get_environment(const lofx_scene *scene) {
    return &scene->desc.environment;
}

lofx_result lofx_scene_set_environment(lofx_scene *scene, const lofx_environment *environment) {
    const lofx_environment old = scene->desc.environment;
    if (check_environment(scene->ctx, &old, environment) != LOFX_OK ||
        share_with_world(scene->world, environment, &old) != LOFX_OK) {
        return LOFX_ERROR_INVALID;
    }
    memmove(&scene->desc.environment, environment, sizeof old);
    scene->desc.environment.level = scene->level;
    for (int i = 0; i < scene->count; i++) {
        lofx_member_follow(scene->members[i], &old);
    }
    lofx_scene_publish(scene);
    return LOFX_OK;
}

lofx_result lofx_scene_set_level(lofx_scene *scene, const lofx_level_desc *desc) {
    lofx_level *level = desc ? lofx_level_create(scene->ctx, desc) : NULL;
    if ((desc && !level) || lofx_world_set_level(scene->world, level) != LOFX_OK) {
        lofx_level_destroy(level);
        return lofx_last_result(scene->ctx);
    }
    const lofx_environment old = scene->desc.environment;
    lofx_level *old_level = scene->level;
    scene->desc.environment.level = scene->level = level;
    for (int i = 0; i < scene->count; i++) {
        lofx_member_follow(scene->members[i], &old);
    }
    lofx_level_destroy(old_level);
    lofx_scene_publish(scene);
    return LOFX_OK;
}

lofx_level *lofx_scene_get_level(lofx_scene *scene) { return scene->level; }

void lofx_scene_set_quality(lofx_scene *scene, float quality) {
    lofx_context_set_quality(scene->ctx, quality);
    scene_changed(scene);
}

/* Its effects */

lofx_member *lofx_scene_require(const lofx_scene *scene, const char *name) {
    lofx_member *member = scene_member(scene, name);
    if (!member) {
        lofx_suggestion search = {.typed = name};
        for (int i = 0; i < scene->count; i++) {
            lofx_suggestion_offer(&search, scene->members[i]->name);
        }
        lofx_fail_unknown(scene->ctx, "effect", &search);
    }
    return member;
}

static int place_of(const lofx_scene *scene, const lofx_member *member) {
    int place = 0;
    while (scene->members[place] != member) {
        place++;
    }
    return place;
}

static lofx_result check_name(const lofx_scene *scene, const char *name) {
    const char *fault = !name || !*name                  ? "an effect needs a name"
                        : strlen(name) >= LOFX_NAME_SIZE ? "the name is longer than 63 bytes"
                        : strchr(name, '.')              ? "an effect's name cannot have a dot"
                        : strcmp(name, "scene") == 0     ? "that is the name of the environment"
                        : scene_member(scene, name)      ? "there is already an effect of that name"
                                                         : NULL;
    return fault ? lofx_fail(scene->ctx, LOFX_ERROR_INVALID, "\"%s\": %s", name ? name : "", fault)
                 : LOFX_OK;
}

static lofx_result check_kind(lofx_context *ctx, const char *name, const lofx_kind *kind) {
    const char *fault = !kind || !kind->params        ? "it needs a kind, with a table"
                        : kind->post && !kind->create ? "a post-effect's kind needs `create`"
                        : kind->get && (!kind->set || !kind->snapshot)
                            ? "a kind that has `get` needs `set` and `snapshot` too"
                            : NULL;
    return fault ? lofx_fail(ctx, LOFX_ERROR_INVALID, "%s: %s", name, fault) : LOFX_OK;
}

static bool is_taken(const lofx_scene *scene, uint32_t tag, int group) {
    for (int i = 0; i < scene->count; i++) {
        if (scene->members[i]->tag == tag && scene->members[i]->group == group) {
            return true;
        }
    }
    return false;
}

/* Tags go round in turn, so that a stale id does not reach the next effect to be added. */
static void label(lofx_scene *scene, lofx_member *member) {
    const bool is_particles = member->kind == lofx_particles_kind();
    do {
        if (is_particles) {
            member->group++;
        } else {
            member->tag = scene->last_tag = scene->last_tag % (LOFX_TAGS - 1) + 1;
        }
    } while (is_taken(scene, member->tag, member->group));
}

static lofx_member *create_member(lofx_scene *scene, const char *name, const lofx_kind *kind,
                                  const void *desc) {
    const lofx_host host = {.ctx = scene->ctx,
                            .kind = kind,
                            .scene = scene,
                            .world = scene->world,
                            .chain = scene->chain,
                            .environment = &scene->desc.environment,
                            .seed = scene->desc.seed};
    lofx_member *member = lofx_member_create(&host, name, desc);
    if (member) {
        label(scene, member);
    }
    return member;
}

/* Moves one effect in the list, and leaves the chain alone. */
static void move_member(lofx_scene *scene, int from, int to) {
    lofx_member *member = scene->members[from];
    for (int step = to > from ? 1 : -1; from != to; from += step) {
        scene->members[from] = scene->members[from + step];
    }
    scene->members[to] = member;
}

static lofx_result remove_member(lofx_scene *scene, lofx_member *member) {
    const int place = place_of(scene, member);
    const int group = member->group;
    move_member(scene, place, --scene->count);
    const lofx_result result = lofx_member_destroy(member);
    if (result != LOFX_OK) {
        move_member(scene, scene->count++, place);
    } else if (group) {
        lofx_world_clear_group(scene->world, group);
    }
    lofx_scene_publish(scene);
    return result;
}

static lofx_result reorder_member(lofx_scene *scene, lofx_member *member, int index) {
    const int place = place_of(scene, member);
    move_member(scene, place, index);
    int posts_before = 0;
    for (int i = 0; i < index; i++) {
        posts_before += scene->members[i]->kind->post;
    }
    const lofx_result result = member->kind->post && place != index
                                   ? lofx_chain_move(scene->chain, member->effect, posts_before)
                                   : LOFX_OK;
    if (result != LOFX_OK) {
        move_member(scene, index, place);
    }
    scene_changed(scene);
    return result;
}

/* Leaves the world as large as it was. */
static lofx_member *append(lofx_scene *scene, const char *name, const lofx_kind *kind,
                           const void *desc) {
    if (check_name(scene, name) != LOFX_OK || check_kind(scene->ctx, name, kind) != LOFX_OK) {
        return NULL;
    }
    if (scene->count == LOFX_MAX_SCENE_EFFECTS) {
        lofx_fail(scene->ctx, LOFX_ERROR_INVALID, "%s: a scene holds %d effects at most", name,
                  LOFX_MAX_SCENE_EFFECTS);
        return NULL;
    }
    lofx_member *member = create_member(scene, name, kind, desc);
    if (member) {
        scene->members[scene->count++] = member;
    }
    return member;
}

lofx_result lofx_scene_add(lofx_scene *scene, const char *name, const lofx_kind *kind,
                           const void *desc) {
    lofx_member *member = append(scene, name, kind, desc);
    if (!member) {
        return lofx_last_result(scene->ctx);
    }
    const lofx_result result = grow_world(scene);
    if (result != LOFX_OK) {
        remove_member(scene, member);
    }
    lofx_scene_publish(scene);
    return result;
}

lofx_result lofx_scene_remove(lofx_scene *scene, const char *name) {
    lofx_member *member = lofx_scene_require(scene, name);
    return member ? remove_member(scene, member) : LOFX_ERROR_INVALID;
}

lofx_result lofx_scene_reorder(lofx_scene *scene, const char *name, int index) {
    lofx_member *member = lofx_scene_require(scene, name);
    if (member && (index < 0 || index >= scene->count)) {
        return lofx_fail(scene->ctx, LOFX_ERROR_INVALID,
                         "%s: there is no place %d; it must be from 0 to %d", name, index,
                         scene->count - 1);
    }
    return member ? reorder_member(scene, member, index) : LOFX_ERROR_INVALID;
}

static void set_enabled(lofx_member *member, bool enabled) {
    if (member->enabled && !enabled && member->kind->disable) {
        member->kind->disable(member->effect);
    }
    member->enabled = enabled;
}

lofx_result lofx_scene_enable(lofx_scene *scene, const char *name, bool enabled) {
    lofx_member *member = lofx_scene_require(scene, name);
    if (member) {
        set_enabled(member, enabled);
        lofx_scene_publish(scene);
    }
    return member ? LOFX_OK : LOFX_ERROR_INVALID;
}

lofx_result lofx_scene_set_layers(lofx_scene *scene, const char *name, uint32_t layers) {
    lofx_member *member = lofx_scene_require(scene, name);
    if (member) {
        member->layers = layers;
        lofx_scene_publish(scene);
    }
    return member ? LOFX_OK : LOFX_ERROR_INVALID;
}

bool lofx_scene_has(const lofx_scene *scene, const char *name) {
    return scene_member(scene, name) != NULL;
}

void *lofx_scene_get_object(lofx_scene *scene, const char *name, const lofx_kind *kind) {
    const lofx_member *member = lofx_scene_require(scene, name);
    if (member && member->kind != kind) {
        lofx_fail(scene->ctx, LOFX_ERROR_INVALID, "%s: its kind is %s, not %s", name,
                  member->kind->name, kind->name);
    }
    return member && member->kind == kind ? member->effect : NULL;
}

/* The new effect is made first, so that a refusal loses nothing. */
static lofx_result remake(lofx_scene *scene, lofx_member *old, const void *desc) {
    lofx_member *member = create_member(scene, old->name, old->kind, desc);
    if (!member) {
        return lofx_last_result(scene->ctx);
    }
    member->enabled = old->enabled;
    member->layers = old->layers;
    member->is_described = old->is_described;
    const int place = place_of(scene, old);
    const lofx_result result = remove_member(scene, old);
    if (result != LOFX_OK) {
        lofx_member_destroy(member);
        return result;
    }
    scene->members[scene->count++] = member;
    lofx_scene_publish(scene);
    return reorder_member(scene, member, place);
}

static lofx_result set_or_remake(lofx_scene *scene, lofx_member *member, const void *desc,
                                 bool may_remake) {
    scene_changed(scene);
    return may_remake &&
                   lofx_params_find_resized(member->kind->params, lofx_member_get(member), desc)
               ? remake(scene, member, desc)
               : lofx_member_set(member, desc);
}

lofx_result lofx_scene_set_member(lofx_scene *scene, lofx_member *member, const void *desc,
                                  bool may_remake) {
    const bool may_grow = member->kind->reserve && !member->kind->post;
    const lofx_result result = set_or_remake(scene, member, desc, may_remake);
    return result == LOFX_OK && may_grow ? grow_world(scene) : result;
}

lofx_result lofx_scene_set_desc(lofx_scene *scene, const char *name, const void *desc,
                                bool may_remake) {
    lofx_member *member = lofx_scene_require(scene, name);
    return member ? lofx_scene_set_member(scene, member, desc, may_remake) : LOFX_ERROR_INVALID;
}

/* The whole scene */

lofx_scene_desc lofx_scene_defaults(void) {
    return (lofx_scene_desc){.environment = lofx_environment_defaults(),
                             .preview = lofx_effect_defaults().preview,
                             .max_particles = DEFAULT_MAX_PARTICLES};
}

static lofx_result check_desc(lofx_context *ctx, const lofx_scene_desc *desc) {
    if (desc->max_particles < 1 || desc->max_particles > LOFX_MAX_CAPACITY) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID,
                         "a scene's max_particles is %d; it must be from 1 to %d",
                         desc->max_particles, LOFX_MAX_CAPACITY);
    }
    if (desc->effect_count < 0 || desc->effect_count > LOFX_MAX_SCENE_EFFECTS ||
        (desc->effect_count > 0 && !desc->effects)) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID,
                         "effects: there are %d; there must be an array of 0 to %d",
                         desc->effect_count, LOFX_MAX_SCENE_EFFECTS);
    }
    const lofx_param *preview = lofx_params_find(lofx_effect_params(), "preview");
    const lofx_result result = lofx_params_check(ctx, preview->table, &desc->preview, "preview");
    return result == LOFX_OK ? check_environment(ctx, &desc->environment, &desc->environment)
                             : result;
}

static void take_settings(lofx_member *member, const lofx_scene_entry *entry) {
    set_enabled(member, !entry->disabled);
    member->layers = ~entry->hidden_layers;
    member->is_described = true;
}

static bool fill(lofx_scene *scene, const lofx_scene_desc *desc) {
    for (int i = 0; i < desc->effect_count; i++) {
        const lofx_scene_entry *entry = &desc->effects[i];
        lofx_member *member = append(scene, entry->name, entry->kind, entry->desc);
        if (!member) {
            return false;
        }
        take_settings(member, entry);
    }
    lofx_scene_publish(scene);
    return share_with_world(scene->world, &desc->environment, NULL) == LOFX_OK;
}

/* With a world of the least size. */
static lofx_scene *create_small(lofx_context *ctx, const lofx_scene_desc *desc) {
    lofx_scene *scene = check_desc(ctx, desc) == LOFX_OK ? lofx_alloc(ctx, 1, sizeof *scene) : NULL;
    if (!scene) {
        return NULL;
    }
    scene->ctx = ctx;
    scene->id = ++ctx->last_resource_id;
    scene->desc = *desc;
    scene->desc.environment.level = NULL;
    scene->world_desc = (lofx_world_desc){.max_particles = 1,
                                          .max_instances = 1,
                                          .max_emitters = 1,
                                          .seed = desc->seed,
                                          .up = desc->environment.up,
                                          .parallel = desc->parallel};
    scene->world = lofx_world_create(ctx, &scene->world_desc);
    scene->chain = scene->world ? lofx_chain_create(ctx) : NULL;
    if (!scene->chain || !fill(scene, desc)) {
        lofx_scene_destroy(scene);
        return NULL;
    }
    return scene;
}

lofx_scene *lofx_scene_create(lofx_context *ctx, const lofx_scene_desc *desc) {
    const lofx_scene_desc chosen = desc ? *desc : lofx_scene_defaults();
    lofx_scene *scene = create_small(ctx, &chosen);
    if (scene && grow_world(scene) != LOFX_OK) {
        lofx_scene_destroy(scene);
        return NULL;
    }
    return scene;
}

void lofx_scene_destroy(lofx_scene *scene) {
    if (!scene) {
        return;
    }
    while (scene->count > 0) {
        lofx_member_free(scene->members[--scene->count]);
    }
    lofx_draw_list_destroy(scene->recording.list);
    lofx_chain_destroy(scene->chain);
    lofx_world_destroy(scene->world);
    lofx_level_destroy(scene->level);
    lofx_free(scene->ctx, scene);
}

static lofx_scene_entry describe(const lofx_member *member) {
    return (lofx_scene_entry){member->name, member->kind, lofx_member_get(member), !member->enabled,
                              ~member->layers};
}

const lofx_scene_desc *lofx_scene_get_desc(lofx_scene *scene) {
    for (int i = 0; i < scene->count; i++) {
        scene->entries[i] = describe(scene->members[i]);
    }
    scene->desc.effects = scene->entries;
    scene->desc.effect_count = scene->count;
    return &scene->desc;
}

static const lofx_scene_entry *find_entry(const lofx_scene_desc *desc, const char *name) {
    for (int i = 0; i < desc->effect_count; i++) {
        if (desc->effects[i].name && strcmp(desc->effects[i].name, name) == 0) {
            return &desc->effects[i];
        }
    }
    return NULL;
}

/* Makes the scene that applying `desc` would leave, so that whatever is wrong shows first. */
static lofx_result rehearse(const lofx_scene *scene, const lofx_scene_desc *desc) {
    lofx_context *ctx = scene->ctx;
    lofx_scene *trial = create_small(ctx, desc);
    bool ok =
        trial && check_environment(ctx, &scene->desc.environment, &desc->environment) == LOFX_OK;
    for (int i = 0; ok && i < scene->count; i++) {
        const lofx_member *added = scene->members[i];
        if (!added->is_described && !find_entry(desc, added->name)) {
            ok = append(trial, added->name, added->kind, lofx_member_get(added)) != NULL;
        }
    }
    lofx_scene_destroy(trial);
    return ok ? LOFX_OK : lofx_last_result(ctx);
}

static lofx_result drop_leavers(lofx_scene *scene, const lofx_scene_desc *desc) {
    lofx_result result = LOFX_OK;
    for (int i = scene->count - 1; result == LOFX_OK && i >= 0; i--) {
        lofx_member *member = scene->members[i];
        const lofx_scene_entry *entry = find_entry(desc, member->name);
        if (entry ? entry->kind != member->kind : member->is_described) {
            result = remove_member(scene, member);
        }
    }
    return result;
}

static lofx_result apply_entry(lofx_scene *scene, const lofx_scene_entry *entry, int place) {
    lofx_member *member = scene_member(scene, entry->name);
    char name[LOFX_NAME_SIZE]; /* the entry's may be that of an effect which is made again */
    snprintf(name, sizeof name, "%s", entry->name);
    if (member) {
        void *defaults = member->drafts[0];
        lofx_scene_get_defaults(&scene->desc.environment, member->kind, defaults);
        if (set_or_remake(scene, member, entry->desc ? entry->desc : defaults, true) != LOFX_OK) {
            return lofx_last_result(scene->ctx);
        }
    } else if (!append(scene, name, entry->kind, entry->desc)) {
        return lofx_last_result(scene->ctx);
    }
    member = scene_member(scene, name);
    take_settings(member, entry);
    return reorder_member(scene, member, place);
}

lofx_result lofx_scene_apply(lofx_scene *scene, const lofx_scene_desc *desc) {
    lofx_scene_desc next = scene->desc;
    next.environment = desc->environment;
    next.effects = desc->effects;
    next.effect_count = desc->effect_count;
    next.preview = desc->preview;
    if (!next.environment.ground.query) {
        next.environment.ground = scene->desc.environment.ground;
    }
    lofx_result result = rehearse(scene, &next);
    if (result != LOFX_OK) {
        return result;
    }
    scene->desc.preview = next.preview;
    lofx_scene_set_environment(scene, &next.environment);
    result = drop_leavers(scene, &next);
    for (int i = 0; result == LOFX_OK && i < next.effect_count; i++) {
        result = apply_entry(scene, &next.effects[i], i);
    }
    lofx_scene_publish(scene);
    return result == LOFX_OK ? grow_world(scene) : result;
}

lofx_world *lofx_scene_get_world(lofx_scene *scene) { return scene->world; }
lofx_chain *lofx_scene_get_chain(lofx_scene *scene) { return scene->chain; }
lofx_context *lofx_scene_get_context(const lofx_scene *scene) { return scene->ctx; }
