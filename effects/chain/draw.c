/* Drawing a chain. Idle effects drop out, and the rest gather in groups: a blur, a glow, warps and
   colours, in that order. A group captures the picture once, and draws one fused pass. A pass is
   recorded again only if its uniforms or its view have changed. */
#include "chain/chain.h"
#include "draw/view.h"

#include <string.h>

typedef struct group {
    lofx_post_role last; /* LOFX_ROLE_PASS while it is empty */
    const char *name;
    lofx_fused *fused;
    const lofx_chain_entry *blur, *glow;
    const lofx_chain_entry *colors[LOFX_COLOR_RUN_SIZE];
    int color_count;
    bool covers; /* a fused pass of it would draw the whole picture */
    lofx_fused_inputs inputs;
} group;

typedef struct drawing {
    const lofx_chain *chain;
    const lofx_camera *camera;
    lofx_draw_list *list;
    lofx_pass_view view;
    group group;
    lofx_result result;
    void *saved_params; /* only in a rehearsal: room for any effect's */
} drawing;

static bool succeeded(drawing *job, lofx_result result) {
    job->result = result != LOFX_OK ? result : job->result;
    return result == LOFX_OK;
}

static bool can_run(drawing *job, const char *name, bool captures, bool has_images) {
    const lofx_pass_view *view = &job->view;
    if ((captures && !view->caps.capture) || (has_images && !view->caps.targets)) {
        return succeeded(job, lofx_fail(job->chain->ctx, LOFX_ERROR_UNSUPPORTED,
                                        "%s needs a renderer that can capture the picture%s", name,
                                        has_images ? " and draw into targets" : ""));
    }
    return !captures ||
           succeeded(job, lofx_surface_resize(view->frame, view->caps, view->width, view->height));
}

/* Afterwards only the screen holds the picture. */
static bool submit(drawing *job, const char *name, lofx_pass *const *passes, int count) {
    lofx_chain_stats *stats = &job->chain->cache->stats;
    const int before = stats->passes;
    succeeded(job, lofx_passes_submit(passes, count, name, job->list, stats));
    if (stats->passes > before) {
        job->view.picture = NULL;
        job->view.on_screen = true;
    }
    return stats->passes > before;
}

static void show_input(drawing *job) {
    lofx_pass *pass = job->chain->input_pass;
    const lofx_texture *input = job->view.picture;
    if (!job->view.on_screen) {
        lofx_pass_begin(pass, &job->view);
        lofx_pass_fill(pass, &(lofx_draw_call){&pass->frame, &pass->screen, .color = LOFX_WHITE})
            ->command.state.discard = true;
        submit(job, "the chain's input", &pass, 1);
        job->view.picture = input;
    }
}

/* Brings an effect's pass up to date: to make its overlay over `under`, or if that is NULL to draw.
 */
static bool record(drawing *job, const lofx_chain_entry *entry, const lofx_pass_view *view,
                   const lofx_overlay *under) {
    const lofx_post_type *type = entry->type;
    lofx_recorded *recorded = entry->recorded;
    const bool captures =
        type->captures ? type->captures(entry->uniforms, view->caps) : type->needs.capture;
    if (!can_run(job, type->kind.name, captures, type->needs.images > 0)) {
        return false;
    }
    if (!lofx_pass_is_current(entry->pass, view) || recorded->makes_overlay != (under != NULL) ||
        !same_bytes(entry->uniforms, recorded->uniforms, type->uniforms_size) ||
        (under && !same_bytes(under, &recorded->under, sizeof *under))) {
        memcpy(recorded->uniforms, entry->uniforms, type->uniforms_size);
        recorded->makes_overlay = under != NULL;
        lofx_pass_begin(entry->pass, view);
        if (under) {
            memcpy(&recorded->under, under, sizeof *under);
            type->make_overlay(entry->uniforms, entry->pass, under, &recorded->overlay);
        } else {
            type->draw(entry->uniforms, entry->pass);
        }
    }
    return succeeded(job, lofx_pass_check(entry->pass, type->kind.name));
}

static void draw_custom(drawing *job, const lofx_chain_entry *entry) {
    const lofx_custom_desc *desc = entry->type->custom;
    lofx_chain_stats *stats = &job->chain->cache->stats;
    lofx_post_frame frame = {.width = job->view.width,
                             .height = job->view.height,
                             .flipped = job->view.flipped,
                             .user = desc->user};
    if (!desc->draw) {
        succeeded(job, lofx_fail(job->chain->ctx, LOFX_ERROR_UNSUPPORTED,
                                 "%s has no `draw`, and its GLSL cannot run here", desc->name));
        return;
    }
    if (!can_run(job, desc->name, desc->reads_picture, false)) {
        return;
    }
    if (desc->reads_picture) {
        frame.texture = job->view.picture ? job->view.picture : job->view.frame;
        const lofx_uv_map map = lofx_picture_map(frame.texture, job->view.caps);
        frame.origin = map.origin;
        frame.scale = map.scale;
    }
    if (frame.texture == job->view.frame) {
        stats->captures += lofx_draw_capture(job->list, LOFX_STAGE_POST, frame.texture, 0, 0);
        stats->copied += 1;
    }
    desc->draw((const void *)entry->state, &frame, job->list);
    stats->passes++;
    job->view.picture = NULL;
}

static void draw_alone(drawing *job, const lofx_chain_entry *entry) {
    show_input(job);
    if (entry->type->custom) {
        draw_custom(job, entry);
    } else if (record(job, entry, &job->view, NULL)) {
        submit(job, entry->type->kind.name, &entry->pass, 1);
    }
}

/* Gives the number of passes that make the group's overlays. The first of them captures for all. */
static int record_overlays(drawing *job, lofx_pass_view *view, lofx_pass **passes) {
    static const lofx_overlay none;
    lofx_fused_inputs *inputs = &job->group.inputs;
    const lofx_chain_entry *const entries[] = {job->group.blur, job->group.glow};
    lofx_overlay *const overlays[] = {&inputs->blur, &inputs->glow};
    int count = 0;
    for (int i = 0; i < LOFX_COUNT(entries); i++) {
        if (entries[i] && record(job, entries[i], view, i ? &inputs->blur : &none)) {
            memcpy(overlays[i], &entries[i]->recorded->overlay, sizeof *overlays[i]);
            view->picture = entries[i]->pass->frame.surface;
            passes[count++] = entries[i]->pass;
        }
    }
    return count;
}

/* Leaves the inputs' colour run set only if the fused pass took the colours on. */
static void draw_fused(drawing *job) {
    group *all = &job->group;
    lofx_fused_inputs *inputs = &all->inputs;
    const lofx_fused_programs *programs = &job->chain->programs;
    lofx_pass_view view = job->view;
    lofx_pass *passes[3];
    int count = record_overlays(job, &view, passes);
    if (!lofx_fused_program(programs, inputs, view.caps)) {
        inputs->color_run = 0;
    }
    if (count + inputs->warp_count + inputs->color_run == 0 ||
        !can_run(job, all->name, true, false)) {
        inputs->color_run = 0;
        return;
    }
    lofx_fused_record(all->fused, inputs, programs, &view);
    passes[count++] = all->fused->pass;
    if (succeeded(job, lofx_pass_check(all->fused->pass, all->name)) &&
        submit(job, all->name, passes, count)) {
        job->view.picture = all->fused->half_size_copy;
    }
}

/* Every colour of the colour run is in the program, and those that are idle change nothing. */
static void add_color_run(drawing *job) {
    const lofx_chain *chain = job->chain;
    lofx_fused_inputs *inputs = &job->group.inputs;
    inputs->color_run = chain->programs.color_run_of[job->group.colors[0]->index];
    for (int i = 0, count = 0; i < chain->count; i++) {
        if (chain->programs.color_run_of[i] == inputs->color_run) {
            memcpy(inputs->colors[count++], chain->entries[i]->uniforms, sizeof inputs->colors[0]);
        }
    }
}

/* `next` is the effect that ends the group, or NULL. */
static void draw_group(drawing *job, const lofx_chain_entry *next) {
    group *all = &job->group;
    lofx_fused_inputs *inputs = &all->inputs;
    const lofx_caps caps = job->view.caps;
    if (all->color_count > 0 && all->fused && (all->covers || !job->view.on_screen) &&
        caps.shaders && caps.npot) {
        add_color_run(job);
    }
    inputs->half_size_copy = next && next->type->needs.reads_half_size;
    if (all->glow || inputs->warp_count > 0 || inputs->color_run) {
        draw_fused(job);
    } else if (all->blur) {
        draw_alone(job, all->blur);
    }
    for (int i = 0; !inputs->color_run && i < all->color_count; i++) {
        draw_alone(job, all->colors[i]);
    }
    memset(all, 0, sizeof *all);
}

static bool can_join(const drawing *job, const lofx_chain_entry *entry, lofx_post_role role) {
    const group *all = &job->group;
    const int *color_run_of = job->chain->programs.color_run_of;
    return role_follows(role, all->last) &&
           (all->color_count == 0 ||
            color_run_of[entry->index] == color_run_of[all->colors[0]->index]);
}

static void join(group *all, const lofx_chain_entry *entry) {
    const lofx_post_type *type = entry->type;
    lofx_fused_inputs *inputs = &all->inputs;
    all->last = type->role;
    all->name = all->name ? all->name : type->kind.name;
    all->fused = all->fused ? all->fused : entry->fused;
    all->covers = all->covers || !(type->blends || type->warp.bounds);
    if (type->role == LOFX_ROLE_WARP) {
        lofx_warp *warp = &inputs->warps[inputs->warp_count++];
        warp->type = type;
        warp->uniforms = entry->uniforms;
        memcpy(warp->numbers, entry->uniforms, sizeof warp->numbers);
    } else if (type->role == LOFX_ROLE_COLOR) {
        all->colors[all->color_count++] = entry;
    } else {
        *(type->role == LOFX_ROLE_BLUR ? &all->blur : &all->glow) = entry;
    }
}

/* A game that never sets an effect's layers need not set its camera's. */
static bool is_shown(const lofx_chain_entry *entry, const lofx_camera *camera) {
    return entry->layers == UINT32_MAX ||
           (entry->layers != 0 &&
            lofx_camera_shows(entry->ctx, camera, entry->layers, entry->type->kind.name));
}

/* An idle or hidden colour stays in its neighbours' shader, where zeroed uniforms change nothing.
 */
static bool is_active(drawing *job, const lofx_chain_entry *entry) {
    const lofx_post_type *type = entry->type;
    memset(entry->uniforms, 0, type->uniforms_size);
    return is_shown(entry, job->camera) &&
           succeeded(job, lofx_params_check(job->chain->ctx, type->kind.params, entry->state,
                                            type->kind.name)) &&
           type->get_uniforms(entry->state, job->camera, entry->uniforms);
}

/* A game's own effect is left idle, since drawing it would call the game. */
static bool wakes_to_rehearse(const drawing *job, const lofx_chain_entry *entry) {
    const lofx_post_type *type = entry->type;
    if (!job->saved_params || type->custom) {
        return false;
    }
    void *state = job->chain->entries[entry->index]->state;
    memcpy(job->saved_params, state, type->kind.params->size);
    lofx_params_reset(type->kind.params, state);
    memset(entry->uniforms, 0, type->uniforms_size);
    const bool active = type->get_uniforms(state, job->camera, entry->uniforms);
    memcpy(state, job->saved_params, type->kind.params->size);
    return active;
}

static void draw_entry(drawing *job, const lofx_chain_entry *entry) {
    const lofx_post_type *type = entry->type;
    const bool alone = type->can_fuse && !type->can_fuse(entry->uniforms, job->camera);
    const lofx_post_role role = alone ? LOFX_ROLE_PASS : type->role;
    if (!can_join(job, entry, role)) {
        draw_group(job, entry);
    }
    if (role == LOFX_ROLE_PASS) {
        draw_alone(job, entry);
    } else {
        join(&job->group, entry);
    }
    if (job->view.picture != job->chain->input) {
        job->view.picture = NULL; /* a half-size copy is for that one effect */
    }
}

static bool is_flipped(const lofx_camera *camera) {
    lofx_view view;
    return lofx_view_from_camera(&view, camera) && view.flipped;
}

static lofx_result draw_all(const lofx_chain *chain, const lofx_camera *camera,
                            lofx_draw_list *list, void *saved_params) {
    lofx_chain_cache *cache = chain->cache;
    drawing job = {.chain = chain,
                   .camera = camera,
                   .list = list,
                   .view = {lofx_draw_list_get_caps(list), camera->width, camera->height,
                            (int)((1 - chain->ctx->quality) * LOFX_QUALITY_STEPS + 0.5f),
                            cache->frame, chain->input, !chain->input, is_flipped(camera)},
                   .saved_params = saved_params};
    cache->stats = (lofx_chain_stats){0};
    if (camera->width < 1 || camera->height < 1) {
        lofx_mistake(chain->ctx, "lofx_chain_draw",
                     "the camera has no pixels, so nothing is drawn");
        return LOFX_OK;
    }
    for (int i = 0; i < chain->count; i++) {
        if (is_active(&job, chain->entries[i]) || wakes_to_rehearse(&job, chain->entries[i])) {
            draw_entry(&job, chain->entries[i]);
        }
    }
    draw_group(&job, NULL);
    show_input(&job);
    cache->stats.texture_bytes += cache->stats.captures > 0 ? surface_bytes(cache->frame) : 0;
    return job.result;
}

lofx_result lofx_chain_draw(const lofx_chain *chain, const lofx_camera *camera,
                            lofx_draw_list *list) {
    return draw_all(chain, camera, list, NULL);
}

/* A colour grade is idle at its defaults, and a game's own effect is not woken. All that they can
   need is the captured frame. */
static void rehearse_capture(const lofx_chain *chain, const lofx_camera *camera,
                             lofx_draw_list *list) {
    const lofx_caps caps = lofx_draw_list_get_caps(list);
    lofx_texture *frame = chain->cache->frame;
    bool may_capture = false;
    for (int i = 0; i < chain->count; i++) {
        const lofx_post_type *type = chain->entries[i]->type;
        may_capture = may_capture || type->captures || type->custom;
    }
    if (may_capture && caps.capture &&
        lofx_surface_resize(frame, caps, camera->width, camera->height) == LOFX_OK) {
        lofx_draw_list_add(list, &(lofx_command){.type = LOFX_COMMAND_CAPTURE,
                                                 .stage = LOFX_STAGE_POST,
                                                 .as.capture = {frame, .grey = caps.grey_capture}});
    }
}

lofx_result lofx_chain_rehearse(lofx_chain *chain, const lofx_camera *camera,
                                lofx_draw_list *list) {
    size_t largest = 1;
    for (int i = 0; i < chain->count; i++) {
        const size_t size = chain->entries[i]->type->kind.size;
        largest = size > largest ? size : largest;
    }
    void *saved_params = lofx_alloc(chain->ctx, 1, largest);
    if (!saved_params) {
        return LOFX_ERROR_MEMORY;
    }
    const lofx_result result = draw_all(chain, camera, list, saved_params);
    lofx_free(chain->ctx, saved_params);
    rehearse_capture(chain, camera, list);
    return result;
}
