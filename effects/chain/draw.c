/* Drawing a chain. Idle effects drop out, and the rest gather in groups: a blur, a glow, warps and
   colours, in that order. A group captures the picture once, and draws one composite. A pass is
   recorded again only if its look or its view has changed. */
#include "chain/chain.h"
#include "draw/view.h"

#include <string.h>

typedef struct group {
    lofx_post_role last; /* LOFX_ROLE_PASS while it is empty */
    const char *name;
    lofx_composite *composite;
    const lofx_link *blur, *glow;
    const lofx_link *colors[LOFX_PALETTE_SIZE];
    int color_count;
    bool covers; /* a composite of it would draw the whole picture */
    lofx_recipe recipe;
} group;

typedef struct drawing {
    const lofx_chain *chain;
    const lofx_camera *camera;
    lofx_draw_list *list;
    lofx_pass_view view;
    group group;
    lofx_result result;
} drawing;

static bool succeeded(drawing *job, lofx_result result) {
    job->result = result != LOFX_OK ? result : job->result;
    return result == LOFX_OK;
}

static bool can_run(drawing *job, const char *name, bool captures, bool has_layers) {
    const lofx_pass_view *view = &job->view;
    if ((captures && !view->caps.capture) || (has_layers && !view->caps.targets)) {
        return succeeded(job, lofx_fail(job->chain->ctx, LOFX_ERROR_UNSUPPORTED,
                                        "%s needs a renderer that can capture the picture%s", name,
                                        has_layers ? " and draw into targets" : ""));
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
        job->view.shown = true;
    }
    return stats->passes > before;
}

static void show_input(drawing *job) {
    lofx_pass *pass = job->chain->input_pass;
    const lofx_texture *input = job->view.picture;
    if (!job->view.shown) {
        lofx_pass_begin(pass, &job->view);
        lofx_pass_cover(pass, &(lofx_brush){&pass->frame, &pass->screen, .color = LOFX_WHITE})
            ->command.state.discard = true;
        submit(job, "the chain's input", &pass, 1);
        job->view.picture = input;
    }
}

/* Brings an effect's pass up to date: to make its coat over `under`, or if that is NULL to draw. */
static bool record(drawing *job, const lofx_link *link, const lofx_pass_view *view,
                   const lofx_coat *under) {
    const lofx_post_type *type = link->type;
    lofx_drawn *drawn = link->drawn;
    if (!can_run(job, type->about.name, type->needs.capture, type->needs.layers > 0)) {
        return false;
    }
    if (!lofx_pass_suits(link->pass, view) || drawn->reduced != (under != NULL) ||
        !same_bytes(link->look, drawn->look, type->look_size) ||
        (under && !same_bytes(under, &drawn->under, sizeof *under))) {
        memcpy(drawn->look, link->look, type->look_size);
        drawn->reduced = under != NULL;
        lofx_pass_begin(link->pass, view);
        if (under) {
            memcpy(&drawn->under, under, sizeof *under);
            type->reduce(link->look, link->pass, under, &drawn->coat);
        } else {
            type->draw(link->look, link->pass);
        }
    }
    return succeeded(job, lofx_pass_check(link->pass, type->about.name));
}

static void draw_custom(drawing *job, const lofx_link *link) {
    const lofx_custom_desc *desc = link->type->custom;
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
    desc->draw(link->state, &frame, job->list);
    stats->passes++;
    job->view.picture = NULL;
}

static void draw_alone(drawing *job, const lofx_link *link) {
    show_input(job);
    if (link->type->custom) {
        draw_custom(job, link);
    } else if (record(job, link, &job->view, NULL)) {
        submit(job, link->type->about.name, &link->pass, 1);
    }
}

/* Gives the number of passes that make the group's coats. The first of them captures for all. */
static int record_coats(drawing *job, lofx_pass_view *view, lofx_pass **passes) {
    static const lofx_coat none;
    lofx_recipe *recipe = &job->group.recipe;
    const lofx_link *const links[] = {job->group.blur, job->group.glow};
    lofx_coat *const coats[] = {&recipe->blur, &recipe->glow};
    int count = 0;
    for (int i = 0; i < LOFX_COUNT(links); i++) {
        if (links[i] && record(job, links[i], view, i ? &recipe->blur : &none)) {
            memcpy(coats[i], &links[i]->drawn->coat, sizeof *coats[i]);
            view->picture = links[i]->pass->frame.surface;
            passes[count++] = links[i]->pass;
        }
    }
    return count;
}

/* Leaves the recipe's palette set only if the composite took the colours on. */
static void draw_composite(drawing *job) {
    group *all = &job->group;
    lofx_recipe *recipe = &all->recipe;
    const lofx_composite_programs *programs = &job->chain->programs;
    lofx_pass_view view = job->view;
    lofx_pass *passes[3];
    int count = record_coats(job, &view, passes);
    if (!lofx_composite_program(programs, recipe, view.caps)) {
        recipe->palette = 0;
    }
    if (count + recipe->warp_count + recipe->palette == 0 ||
        !can_run(job, all->name, true, false)) {
        recipe->palette = 0;
        return;
    }
    lofx_composite_record(all->composite, recipe, programs, &view);
    passes[count++] = all->composite->pass;
    if (succeeded(job, lofx_pass_check(all->composite->pass, all->name)) &&
        submit(job, all->name, passes, count)) {
        job->view.picture = all->composite->preview;
    }
}

/* Every colour of the palette is in the program, and those that are idle change nothing. */
static void add_palette(drawing *job) {
    const lofx_chain *chain = job->chain;
    lofx_recipe *recipe = &job->group.recipe;
    recipe->palette = chain->programs.palette_of[job->group.colors[0] - chain->links];
    for (int i = 0, count = 0; i < chain->count; i++) {
        if (chain->programs.palette_of[i] == recipe->palette) {
            memcpy(recipe->colors[count++], chain->links[i].look, sizeof recipe->colors[0]);
        }
    }
}

/* `next` is the effect that ends the group, or NULL. */
static void draw_group(drawing *job, const lofx_link *next) {
    group *all = &job->group;
    lofx_recipe *recipe = &all->recipe;
    const lofx_caps caps = job->view.caps;
    if (all->color_count > 0 && all->composite && (all->covers || !job->view.shown) &&
        caps.shaders && caps.npot) {
        add_palette(job);
    }
    recipe->preview = next && next->type->needs.glances;
    if (all->glow || recipe->warp_count > 0 || recipe->palette) {
        draw_composite(job);
    } else if (all->blur) {
        draw_alone(job, all->blur);
    }
    for (int i = 0; !recipe->palette && i < all->color_count; i++) {
        draw_alone(job, all->colors[i]);
    }
    memset(all, 0, sizeof *all);
}

static bool can_join(const drawing *job, const lofx_link *link, lofx_post_role role) {
    const group *all = &job->group;
    const int *palette_of = job->chain->programs.palette_of;
    const lofx_link *links = job->chain->links;
    return role_follows(role, all->last) &&
           (all->color_count == 0 ||
            palette_of[link - links] == palette_of[all->colors[0] - links]);
}

static void join(group *all, const lofx_link *link) {
    const lofx_post_type *type = link->type;
    lofx_recipe *recipe = &all->recipe;
    all->last = type->role;
    all->name = all->name ? all->name : type->about.name;
    all->composite = all->composite ? all->composite : link->composite;
    all->covers = all->covers || !(type->blends || type->warp.bounds);
    if (type->role == LOFX_ROLE_WARP) {
        lofx_warp *warp = &recipe->warps[recipe->warp_count++];
        warp->type = type;
        warp->look = link->look;
        memcpy(warp->numbers, link->look, sizeof warp->numbers);
    } else if (type->role == LOFX_ROLE_COLOR) {
        all->colors[all->color_count++] = link;
    } else {
        *(type->role == LOFX_ROLE_BLUR ? &all->blur : &all->glow) = link;
    }
}

static bool is_active(drawing *job, const lofx_link *link) {
    const lofx_post_type *type = link->type;
    memset(link->look, 0, type->look_size);
    return succeeded(job, lofx_params_check(job->chain->ctx, type->about.params, link->state,
                                            type->about.name)) &&
           type->look(link->state, job->camera, link->look);
}

static void draw_link(drawing *job, const lofx_link *link) {
    const lofx_post_type *type = link->type;
    const bool alone = type->can_reduce && !type->can_reduce(link->look, job->camera);
    const lofx_post_role role = alone ? LOFX_ROLE_PASS : type->role;
    if (!can_join(job, link, role)) {
        draw_group(job, link);
    }
    if (role == LOFX_ROLE_PASS) {
        draw_alone(job, link);
    } else {
        join(&job->group, link);
    }
    if (job->view.picture != job->chain->input) {
        job->view.picture = NULL; /* a preview is for that one effect */
    }
}

static bool is_flipped(const lofx_camera *camera) {
    lofx_view view;
    return lofx_view_from_camera(&view, camera) && view.flipped;
}

lofx_result lofx_chain_draw(const lofx_chain *chain, const lofx_camera *camera,
                            lofx_draw_list *list) {
    lofx_chain_cache *cache = chain->cache;
    drawing job = {.chain = chain,
                   .camera = camera,
                   .list = list,
                   .view = {lofx_draw_list_get_caps(list), camera->width, camera->height,
                            (int)((1 - chain->ctx->quality) * LOFX_MOST_ECONOMY + 0.5f),
                            cache->frame, chain->input, !chain->input, is_flipped(camera)}};
    cache->stats = (lofx_chain_stats){0};
    if (camera->width < 1 || camera->height < 1) {
        return LOFX_OK;
    }
    for (const lofx_link *link = chain->links; link < chain->links + chain->count; link++) {
        if (is_active(&job, link)) {
            draw_link(&job, link);
        }
    }
    draw_group(&job, NULL);
    show_input(&job);
    cache->stats.texture_bytes += cache->stats.captures > 0 ? surface_bytes(cache->frame) : 0;
    return job.result;
}
