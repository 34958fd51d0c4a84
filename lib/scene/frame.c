/* A scene at work: playing, updating, shifting and drawing. */
#include "core/params.h"
#include "core/vector.h"
#include "draw/list.h"
#include "draw/view.h"
#include "particles/world.h"
#include "scene/flat.h"
#include "scene/scene.h"

/* Composites multiply one another, so all the plays of one call or one update share a limit. */
enum { MOST_PLAYS = 4096 };

/* Effects ask for their worst case, which thousands of copies of a mesh can make absurd. */
enum { MOST_GEOMETRY_BYTES = 64 << 20 };

static void begin_work(const lofx_scene *scene, const char *name) {
    if (scene->profiler.begin) {
        scene->profiler.begin(scene->profiler.user, name);
    }
}

void lofx_scene_set_profiler(lofx_scene *scene, lofx_profiler profiler) {
    scene->profiler = profiler;
}

/* Playing */

static void enter(lofx_scene *scene) {
    if (scene->depth++ == 0) {
        scene->plays_left = MOST_PLAYS;
    }
    lofx_world_begin_call(scene->world);
    scene_changed(scene);
}

static void leave(lofx_scene *scene) {
    lofx_world_end_call(scene->world);
    scene->depth--;
}

static void refuse_unknown(const lofx_scene *scene, const char *name) {
    lofx_suggestion search = {.typed = name};
    for (int i = 0; i < scene->count; i++) {
        if (scene->members[i]->kind->play) {
            lofx_suggestion_offer(&search, scene->members[i]->name);
        }
    }
    char why[3 * LOFX_NAME_SIZE];
    snprintf(why, sizeof why, "the scene has no such effect to play%s%s%s",
             search.nearest ? "; the nearest is \"" : "", search.nearest ? search.nearest : "",
             search.nearest ? "\"" : "");
    lofx_refuse(scene->ctx, name, why);
}

static const char *why_unplayable(const lofx_scene *scene, const lofx_member *member,
                                  const lofx_play_desc *how) {
    const float turn = quat_dot(how->orientation, how->orientation);
    const lofx_color tint = how->tint;
    return !member->kind->play ? "that kind of effect is always on, and cannot be played"
           : !v3_is_sane(how->position) || (how->has_target && !v3_is_sane(how->target)) ||
                   !isfinite(turn + how->scale + how->delay + how->time_scale + tint.r + tint.g +
                             tint.b + tint.a)
               ? "it was played with a number that is not finite, or is beyond 1e9"
           : turn == 0              ? "its orientation is zero; start from lofx_play_defaults()"
           : scene->plays_left == 0 ? "over 4096 effects were played in one call or one update"
                                    : NULL;
}

/* What the scale of a play is multiplied by. The scale of what has no place, such as a flash, is a
   strength. NULL stands for particles. */
static float unit_of(const lofx_scene *scene, const lofx_member *member) {
    const bool has_lengths = !member || member->group || member->kind->shift;
    return has_lengths ? lofx_environment_get_meter(&scene->desc.environment) : 1;
}

static lofx_instance play_member(lofx_scene *scene, const lofx_member *member, lofx_play_desc how) {
    const char *fault = why_unplayable(scene, member, &how);
    if (fault) {
        lofx_refuse(scene->ctx, member->name, fault);
        return (lofx_instance){0};
    }
    scene->plays_left--;
    if (!member->enabled) {
        /* Turning one effect off must not change how the others look. */
        if (member->group && how.seed == 0) {
            lofx_world_skip_seed(scene->world);
        }
        return (lofx_instance){0};
    }
    how.group = member->group;
    if (how.layers == lofx_play_defaults().layers && !(how.layers & member->layers)) {
        how.layers = LOFX_ALL_LAYERS; /* or no camera would show it */
    }
    how.layers &= member->group ? LOFX_ALL_LAYERS : member->layers;
    how.scale *= unit_of(scene, member);
    const uint64_t dropped = scene->world->dropped_instances;
    lofx_instance id = member->kind->play(member->effect, &how);
    if (member->group && scene->depth == 1 && scene->world->dropped_instances != dropped) {
        lofx_mistake(scene->ctx, member->name,
                     "the scene has no room to play another; raise its `instances`");
    }
    id.index |= id.generation ? member->tag << LOFX_TAG_SHIFT : 0;
    return id;
}

lofx_instance lofx_scene_play_with(lofx_scene *scene, const char *name, const lofx_play_desc *how) {
    const lofx_member *member = scene_member(scene, name);
    if (!member) {
        refuse_unknown(scene, name);
        return (lofx_instance){0};
    }
    enter(scene);
    const lofx_instance id = play_member(scene, member, *how);
    leave(scene);
    return id;
}

lofx_instance lofx_scene_play(lofx_scene *scene, const char *name, lofx_vec3 position) {
    const lofx_play_desc how = scene_play_at(position);
    return lofx_scene_play_with(scene, name, &how);
}

lofx_instance lofx_scene_play_on(lofx_scene *scene, const char *name, lofx_vec3 position,
                                 lofx_vec3 normal) {
    lofx_play_desc how = scene_play_at(position);
    how.orientation = lofx_aim(scene->world, normal);
    return lofx_scene_play_with(scene, name, &how);
}

lofx_instance lofx_scene_fire(lofx_scene *scene, const char *name, lofx_vec3 from, lofx_vec3 to) {
    lofx_play_desc how = scene_play_at(from);
    how.orientation = lofx_aim(scene->world, v3_sub(to, from));
    how.has_target = true;
    how.target = to;
    return lofx_scene_play_with(scene, name, &how);
}

static bool control_particles(lofx_world *world, lofx_instance id, const lofx_control *control) {
    if (!lofx_is_playing(world, id)) {
        return false;
    }
    switch (control->type) {
    case LOFX_CONTROL_MOVE: lofx_move(world, id, control->position); break;
    case LOFX_CONTROL_TARGET: lofx_set_target(world, id, control->position); break;
    case LOFX_CONTROL_TURN: lofx_turn(world, id, control->orientation); break;
    case LOFX_CONTROL_STOP: lofx_stop(world, id); break;
    case LOFX_CONTROL_TINT: lofx_set_tint(world, id, control->tint); break;
    case LOFX_CONTROL_TIME_SCALE: lofx_set_time_scale(world, id, control->value); break;
    case LOFX_CONTROL_VALUE: lofx_set_value(world, id, control->name, control->value); break;
    case LOFX_CONTROL_RECOLOR: lofx_set_recolor(world, id, control->tint); break;
    case LOFX_CONTROL_SCALE: lofx_set_scale(world, id, control->value); break;
    case LOFX_CONTROL_RATE: lofx_set_rate(world, id, control->value); break;
    default: break;
    }
    return true;
}

static bool is_sane(const lofx_control *control) {
    const lofx_color tint = control->tint;
    const float turn = quat_dot(control->orientation, control->orientation);
    return v3_is_sane(control->position) &&
           isfinite(turn + tint.r + tint.g + tint.b + tint.a + control->value) &&
           (control->type != LOFX_CONTROL_TURN || turn > 0) &&
           (control->type != LOFX_CONTROL_TIME_SCALE || control->value >= 0) &&
           (control->type != LOFX_CONTROL_VALUE || control->name);
}

static lofx_control in_units_of(const lofx_scene *scene, const lofx_member *member,
                                lofx_control control) {
    control.value *= control.type == LOFX_CONTROL_SCALE ? unit_of(scene, member) : 1;
    return control;
}

bool lofx_scene_control(lofx_scene *scene, lofx_instance id, const lofx_control *control) {
    static const lofx_control ask = {.type = LOFX_CONTROL_ASK};
    if (!is_sane(control)) {
        lofx_mistake(scene->ctx, __func__,
                     "a number is not finite or out of range, or a name is NULL");
        control = &ask;
    }
    if (control->type != LOFX_CONTROL_ASK) {
        scene_changed(scene);
    }
    const uint32_t tag = id.index >> LOFX_TAG_SHIFT;
    if (tag == 0) {
        const lofx_control scaled = in_units_of(scene, NULL, *control);
        return control_particles(scene->world, id, &scaled);
    }
    id.index -= tag << LOFX_TAG_SHIFT;
    for (int i = 0; i < scene->count; i++) {
        const lofx_member *member = scene->members[i];
        if (member->tag == tag && member->kind->control) {
            const lofx_control scaled = in_units_of(scene, member, *control);
            return member->kind->control(member->effect, id, &scaled);
        }
    }
    return false;
}

void lofx_scene_move(lofx_scene *scene, lofx_instance id, lofx_vec3 position) {
    lofx_scene_control(scene, id, &(lofx_control){.type = LOFX_CONTROL_MOVE, .position = position});
}

void lofx_scene_set_target(lofx_scene *scene, lofx_instance id, lofx_vec3 position) {
    const lofx_control control = {.type = LOFX_CONTROL_TARGET, .position = position};
    lofx_scene_control(scene, id, &control);
}

void lofx_scene_stop(lofx_scene *scene, lofx_instance id) {
    lofx_scene_control(scene, id, &(lofx_control){.type = LOFX_CONTROL_STOP});
}

bool lofx_scene_is_playing(lofx_scene *scene, lofx_instance id) {
    return lofx_scene_control(scene, id, &(lofx_control){.type = LOFX_CONTROL_ASK});
}

/* Updating */

/* With no draw since the last update, as between a game's fixed steps, the viewers stay. */
static void tell_viewers(lofx_scene *scene) {
    lofx_audience *audience = &scene->audience;
    if (audience->count > 0) {
        lofx_world_set_viewers(scene->world, audience->cameras,
                               audience->count <= LOFX_MAX_VIEWERS ? audience->count : 0);
    }
    audience->count = 0;
}

static void offer_hit(const lofx_scene *scene, const lofx_event *event) {
    for (int i = 0; i < scene->count; i++) {
        const lofx_member *member = scene->members[i];
        const bool is_played = event->play && strcmp(event->play, member->name) == 0;
        if (member->enabled && member->kind->hit && !is_played &&
            member->kind->hit(member->effect, event)) {
            return;
        }
    }
}

/* The last update's hits are offered just before the surfaces step, so that no frame shows a dent
   that has not begun to spread. */
static void offer_hits(lofx_scene *scene) {
    scene->world->events_polled = 0;
    for (lofx_event event; lofx_world_poll(scene->world, &event);) {
        if (event.type == LOFX_EVENT_HIT) {
            offer_hit(scene, &event);
        }
    }
}

/* The events go back into the world's queue afterwards, for the game. */
static void act_on_events(lofx_scene *scene) {
    lofx_event event;
    for (int left = scene->world->event_count; left > 0; left--) {
        lofx_world_poll(scene->world, &event);
        if (event.play) {
            lofx_play_desc how = scene_play_at(event.position);
            how.scale = event.scale / unit_of(scene, NULL);
            how.user = event.user;
            if (v3_has_direction(event.normal)) {
                how.orientation = lofx_aim(scene->world, event.normal);
            }
            lofx_scene_play_with(scene, event.play, &how);
        }
    }
    scene->world->events_polled = 0;
}

static void update_effects(const lofx_scene *scene, bool plays_others, float dt) {
    for (int i = 0; i < scene->count; i++) {
        const lofx_member *member = scene->members[i];
        if (member->enabled && member->kind->update && member->kind->plays_others == plays_others) {
            begin_work(scene, member->kind->post ? "post-effects" : member->name);
            member->kind->update(member->effect, dt);
        }
    }
}

void lofx_scene_update(lofx_scene *scene, float dt) {
    if (!(dt >= 0 && isfinite(dt))) {
        lofx_mistake(scene->ctx, __func__, "dt is below 0, or is not finite");
        return;
    }
    dt = f_min(dt, 1);
    enter(scene);
    tell_viewers(scene);
    offer_hits(scene);
    scene->updates++;
    scene->step = dt;
    if (level_exists(scene->level)) {
        lofx_level_update(scene->level, dt);
    }
    /* Timetables go first, so that what they play takes part in this update. */
    update_effects(scene, true, dt);
    update_effects(scene, false, dt);
    scene->step = 0;
    begin_work(scene, "particles");
    lofx_world_update(scene->world, dt);
    act_on_events(scene);
    leave(scene);
}

bool lofx_scene_poll(lofx_scene *scene, lofx_event *event) {
    while (lofx_world_poll(scene->world, event)) {
        if (event->requested) {
            event->scale /= unit_of(scene, NULL);
            return true;
        }
    }
    return false;
}

static void shift_environment(lofx_environment *shared, lofx_vec3 offset) {
    shared->floor.height += v3_dot(offset, v3_unit_or(shared->up, v3(0, 1, 0)));
    shared->planet.center = v3_add(shared->planet.center, offset);
    for (int i = 0; i < shared->lamp_count; i++) {
        shared->lamps[i].position = v3_add(shared->lamps[i].position, offset);
    }
    for (int i = 0; i < shared->collider_count; i++) {
        shared->colliders[i].position = v3_add(shared->colliders[i].position, offset);
    }
}

static void shift_camera(lofx_camera *camera, lofx_vec3 offset) {
    float *view = camera->view;
    for (int row = 0; row < 3; row++) {
        view[12 + row] -= v3_dot(v3(view[row], view[4 + row], view[8 + row]), offset);
    }
    camera->clip_plane.offset -= v3_dot(camera->clip_plane.normal, offset);
}

void lofx_scene_shift(lofx_scene *scene, lofx_vec3 offset) {
    if (!v3_is_sane(offset)) {
        lofx_mistake(scene->ctx, __func__, "the offset is not finite, or is beyond 1e9");
        return;
    }
    const lofx_environment old = scene->desc.environment;
    shift_environment(&scene->desc.environment, offset);
    if (level_exists(scene->level)) {
        lofx_level_shift(scene->level, offset);
    }
    lofx_world_shift(scene->world, offset);
    for (int i = 0; i < scene->count; i++) {
        lofx_member_shift(scene->members[i], &old, offset);
    }
    for (int i = 0; i < LOFX_MAX_VIEWERS; i++) {
        shift_camera(&scene->audience.cameras[i], offset);
    }
    scene_changed(scene);
}

/* Drawing */

const lofx_texture *lofx_scene_next_reflection(lofx_scene *scene, int *index, lofx_caps caps,
                                               const lofx_camera *camera, lofx_camera *mirror) {
    while (*index >= 0 && *index < scene->count) {
        const lofx_member *member = scene->members[(*index)++];
        const lofx_texture *surface =
            member->kind->begin_reflection && (member_drawn_layers(member) & camera->layers)
                ? member->kind->begin_reflection(member->effect, caps, camera, mirror)
                : NULL;
        if (surface) {
            scene->mirror = *mirror;
            scene_changed(scene);
            return surface;
        }
    }
    return NULL;
}

/* What holds a copy of the picture stays out of a reflection, which would resize that copy. */
static bool is_reflection(const lofx_scene *scene, const lofx_camera *camera) {
    return camera->width > 0 && lofx_views_are_same(camera, &scene->mirror);
}

static void draw_effects(const lofx_scene *scene, const lofx_camera *camera, bool reflects,
                         lofx_draw_list *list) {
    for (int i = 0; i < scene->count; i++) {
        const lofx_member *member = scene->members[i];
        if (member->kind->draw && !member->kind->post &&
            !(reflects && member->kind->begin_reflection) &&
            (member_drawn_layers(member) & camera->layers)) {
            begin_work(scene, member->name);
            member->kind->draw(member->effect, camera, list);
        }
    }
    begin_work(scene, "particles");
    lofx_world_draw(scene->world, camera, list);
}

static void draw_world(const lofx_scene *scene, const lofx_camera *camera, lofx_draw_list *list) {
    lofx_camera own = *camera;
    const bool is_flat = lofx_flatten_camera(&scene->desc.environment, &own);
    const int first = list->command_count;
    draw_effects(scene, &own, is_reflection(scene, camera), list);
    if (is_flat) {
        lofx_flatten_commands(list, first);
    }
}

static lofx_result draw_post(const lofx_scene *scene, const lofx_camera *camera,
                             lofx_draw_list *list) {
    if (is_reflection(scene, camera)) {
        return LOFX_OK;
    }
    begin_work(scene, "post-effects");
    lofx_camera own = *camera;
    lofx_flatten_camera(&scene->desc.environment, &own);
    return lofx_chain_draw(scene->chain, &own, list);
}

lofx_result lofx_scene_draw(const lofx_scene *scene, const lofx_camera *camera,
                            lofx_draw_list *list) {
    draw_world(scene, camera, list);
    return draw_post(scene, camera, list);
}

/* Only effects that draw are asked, since the world's size is known. */
static lofx_draw_list_desc list_needed(const lofx_scene *scene, lofx_caps caps) {
    lofx_room room = {0};
    for (int i = 0; i < scene->count; i++) {
        const lofx_member *member = scene->members[i];
        if (member->kind->reserve && (member->kind->draw || member->kind->post)) {
            member->kind->reserve(member->effect, &room);
        }
    }
    lofx_draw_list_desc desc = lofx_draw_list_defaults(caps);
    desc.max_quads = scene->world_desc.max_particles + i_max((int)room.quads, scene->room_quads);
    desc.max_commands += scene->world_desc.max_emitters + (int)room.commands;
    desc.geometry_bytes += (size_t)fmin(
        (double)(room.geometry_bytes + (caps.repeat ? 0 : room.repeat_bytes)), MOST_GEOMETRY_BYTES);
    desc.prepares_first = scene->desc.prepares_first;
    return desc;
}

static bool have_same_caps(const lofx_caps *a, const lofx_caps *b) {
    return a->shaders == b->shaders && a->premultiplied == b->premultiplied &&
           a->depth == b->depth && a->color_mask == b->color_mask && a->npot == b->npot &&
           a->max_texture_size == b->max_texture_size && a->fragment_highp == b->fragment_highp &&
           a->capture == b->capture && a->targets == b->targets && a->scratch == b->scratch &&
           a->bottom_up == b->bottom_up && a->coarse_targets == b->coarse_targets &&
           a->alpha_targets == b->alpha_targets && a->subtract == b->subtract &&
           a->repeat == b->repeat && a->combine == b->combine && a->grey_capture == b->grey_capture;
}

static bool draw_alike(const lofx_camera *a, const lofx_camera *b) {
    return lofx_cameras_are_same(a, b) && a->depth_texture == b->depth_texture &&
           a->see_through == b->see_through;
}

static bool make_list(lofx_scene *scene, lofx_caps caps) {
    lofx_recording *recording = &scene->recording;
    const lofx_draw_list_desc *held = &recording->desc;
    const lofx_draw_list_desc needed = list_needed(scene, caps);
    if (!recording->list || !have_same_caps(&held->caps, &caps) ||
        held->max_quads < needed.max_quads || held->max_commands < needed.max_commands ||
        held->geometry_bytes < needed.geometry_bytes) {
        lofx_draw_list_destroy(recording->list);
        recording->list = lofx_draw_list_create(scene->ctx, &needed);
        recording->desc = needed;
    }
    return recording->list != NULL;
}

/* It keeps only what decides which effects are seen. One camera that draws layer after layer is one
   viewer. */
static void note_viewer(lofx_audience *audience, lofx_camera camera, const lofx_caps *caps) {
    camera.depth_texture = NULL;
    camera.see_through |= !caps->depth;
    for (int i = 0; i < i_min(audience->count, LOFX_MAX_VIEWERS); i++) {
        lofx_camera *known = &audience->cameras[i];
        if (lofx_views_are_same(known, &camera) && known->see_through == camera.see_through) {
            known->layers |= camera.layers;
            return;
        }
    }
    if (audience->count < LOFX_MAX_VIEWERS) {
        audience->cameras[audience->count] = camera;
    }
    audience->count = i_min(audience->count + 1, LOFX_MAX_VIEWERS + 1);
}

/* The post stage may enlarge a smaller canvas, so its camera need only be in the same place. */
static bool carries_on(const lofx_recording *recording, lofx_caps caps, const lofx_camera *camera,
                       unsigned stages) {
    const unsigned first_stage = stages & -stages;
    lofx_camera sized_alike = *camera;
    if (first_stage == LOFX_STAGE_POST) {
        sized_alike.width = recording->camera.width;
        sized_alike.height = recording->camera.height;
        memcpy(sized_alike.projection, recording->camera.projection, sizeof camera->projection);
    }
    return recording->list && recording->stages_done < first_stage &&
           draw_alike(&recording->camera, &sized_alike) &&
           have_same_caps(&recording->desc.caps, &caps);
}

/* Post-effects are written only when their stage comes, since the game may first hand them its
 * picture. */
lofx_result lofx_scene_record(lofx_scene *scene, lofx_caps caps, const lofx_camera *camera,
                              unsigned stages, const lofx_draw_list **list) {
    lofx_recording *recording = &scene->recording;
    const bool is_written = carries_on(recording, caps, camera, stages);
    recording->stages_done = stages;
    const bool has_list = is_written || make_list(scene, caps);
    *list = recording->list;
    if (!has_list) {
        return lofx_last_result(scene->ctx);
    }
    if (!is_written) {
        recording->camera = *camera;
        if (!scene->desc.ignores_cameras) {
            lofx_camera viewer = *camera;
            lofx_flatten_camera(&scene->desc.environment, &viewer);
            note_viewer(&scene->audience, viewer, &caps);
        }
        lofx_draw_list_reset(recording->list);
        draw_world(scene, camera, recording->list);
    }
    return stages & LOFX_STAGE_POST ? draw_post(scene, camera, recording->list) : LOFX_OK;
}

lofx_result lofx_scene_rehearse(lofx_scene *scene, lofx_caps caps, const lofx_camera *camera,
                                bool wakes, const lofx_draw_list **list) {
    scene_changed(scene);
    const bool has_list = make_list(scene, caps);
    lofx_draw_list *own = scene->recording.list;
    *list = own;
    if (!has_list) {
        return lofx_last_result(scene->ctx);
    }
    lofx_draw_list_reset(own);
    draw_world(scene, camera, own);
    return wakes ? lofx_chain_rehearse(scene->chain, camera, own) : draw_post(scene, camera, own);
}

const lofx_draw_list *lofx_scene_get_list(lofx_scene *scene, lofx_caps caps,
                                          const lofx_camera *camera, unsigned stages) {
    const lofx_draw_list *list = NULL;
    lofx_scene_record(scene, caps, camera, stages, &list);
    return list;
}
