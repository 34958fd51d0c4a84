/* Drawing a chain: idle effects drop out, neighbouring warps fuse, and a pass is recorded again
   only if its look or its view has changed. */
#include "chain/chain.h"

#include <string.h>

typedef struct drawing {
    const lofx_chain *chain;
    const lofx_camera *camera;
    lofx_draw_list *list;
    lofx_pass_view view;
    lofx_warp_run run; /* the warps met since the last pass */
    const lofx_link *run_start;
    lofx_result result;
} drawing;

static bool succeeded(drawing *job, lofx_result result) {
    job->result = result != LOFX_OK ? result : job->result;
    return result == LOFX_OK;
}

static bool can_run(drawing *job, const char *name, const lofx_pass_needs *needs) {
    const lofx_pass_view *view = &job->view;
    if ((needs->capture && !view->caps.capture) || (needs->layers > 0 && !view->caps.targets)) {
        return succeeded(job, lofx_fail(job->chain->ctx, LOFX_ERROR_UNSUPPORTED,
                                        "%s needs a renderer that can capture the picture%s", name,
                                        needs->layers > 0 ? " and draw into targets" : ""));
    }
    return !needs->capture ||
           succeeded(job, lofx_surface_resize(view->frame, view->caps, view->width, view->height));
}

static void submit(drawing *job, const char *name, lofx_pass *pass) {
    succeeded(job, lofx_pass_submit(pass, name, job->list, &job->chain->cache->stats));
}

static void draw_warps(drawing *job) {
    const lofx_link *first = job->run_start;
    if (first && can_run(job, first->type->about.name, first->warp->pass->needs)) {
        lofx_warp_record(first->warp, &job->run, &job->chain->warp_programs, &job->view);
        submit(job, first->type->about.name, first->warp->pass);
    }
    job->run = (lofx_warp_run){0};
    job->run_start = NULL;
}

static void draw_pass(drawing *job, const lofx_link *link) {
    const lofx_post_type *type = link->type;
    if (!can_run(job, type->about.name, &type->needs)) {
        return;
    }
    if (!lofx_pass_suits(link->pass, &job->view) ||
        memcmp(link->look, link->drawn_look, type->look_size) != 0) {
        memcpy(link->drawn_look, link->look, type->look_size);
        lofx_pass_begin(link->pass, &job->view);
        type->draw(link->look, link->pass);
    }
    submit(job, type->about.name, link->pass);
}

static bool is_active(drawing *job, const lofx_link *link) {
    const lofx_post_type *type = link->type;
    memset(link->look, 0, type->look_size);
    return succeeded(job, lofx_params_check(job->chain->ctx, type->about.params, link->state,
                                            type->about.name)) &&
           type->look(link->state, job->camera, link->look);
}

lofx_result lofx_chain_draw(const lofx_chain *chain, const lofx_camera *camera,
                            lofx_draw_list *list) {
    lofx_chain_cache *cache = chain->cache;
    drawing job = {.chain = chain,
                   .camera = camera,
                   .list = list,
                   .view = {lofx_draw_list_get_caps(list), camera->width, camera->height,
                            cache->frame,
                            (int)((1 - chain->ctx->quality) * LOFX_MOST_ECONOMY + 0.5f)}};
    cache->stats = (lofx_chain_stats){0};
    for (int i = 0; camera->width > 0 && camera->height > 0 && i < chain->count; i++) {
        const lofx_link *link = &chain->links[i];
        if (!is_active(&job, link)) {
            continue;
        }
        if (link->warp) {
            job.run_start = job.run_start ? job.run_start : link;
            job.run.types[i] = &link->type->warp;
            memcpy(job.run.looks[i], link->look, link->type->look_size);
        } else {
            draw_warps(&job);
            draw_pass(&job, link);
        }
    }
    draw_warps(&job);
    cache->stats.texture_bytes += cache->stats.captures > 0 ? surface_bytes(cache->frame) : 0;
    return job.result;
}
