#include "renderer.h"

#include "report.h"

bool renderer_open(renderer *drawer, lofx_context *ctx, const lofx_gl_desc *desc) {
    *drawer = (renderer){.ctx = ctx, .gl_desc = *desc, .gl = lofx_gl_create(ctx, desc)};
    if (drawer->gl) {
        drawer->info = *lofx_gl_get_info(drawer->gl);
    }
    return drawer->gl != NULL;
}

renderer renderer_like(const renderer *model) {
    renderer like = {.ctx = model->ctx, .info = model->info};
    like.info.version = like.info.renderer = ""; /* the model owns these */
    return like;
}

void renderer_close(renderer *drawer) {
    lofx_draw_list_destroy(drawer->list);
    lofx_gl_destroy(drawer->gl);
    *drawer = (renderer){0};
}

bool renderer_set_path(renderer *drawer, lofx_path path) {
    lofx_gl_desc desc = drawer->gl_desc;
    desc.path = path;
    renderer next;
    if (!renderer_open(&next, drawer->ctx, &desc)) {
        return false;
    }
    renderer_close(drawer);
    *drawer = next;
    return true;
}

static bool has_room(const lofx_draw_list_desc *held, const lofx_draw_list_desc *needed) {
    return held->max_quads >= needed->max_quads && held->max_commands >= needed->max_commands &&
           held->geometry_bytes >= needed->geometry_bytes;
}

bool renderer_record(renderer *drawer, const demo *shown, const lofx_camera *camera) {
    /* Capacities are often far above what lives, and a quad takes more memory than a particle. */
    const int live = lofx_world_get_stats(shown->world).particles;
    lofx_draw_list_desc needed = shown->list_desc;
    const lofx_room room = lofx_scene_get_room(shown->scene);
    needed.max_quads += live + (int)room.quads;
    needed.max_commands += (int)(room.emitters + room.commands);
    needed.geometry_bytes += (size_t)room.geometry_bytes;
    const int views = demo_count_views(shown);
    needed.max_quads *= views;
    needed.max_commands *= views;
    needed.geometry_bytes *= (size_t)views;
    if (!drawer->list || !has_room(&drawer->list_desc, &needed)) {
        lofx_draw_list_destroy(drawer->list);
        drawer->list_desc = needed;
        drawer->list_desc.max_quads += live; /* so that it seldom grows again */
        drawer->list_desc.caps = drawer->info.caps;
        drawer->list = lofx_draw_list_create(drawer->ctx, &drawer->list_desc);
    }
    if (!drawer->list) {
        return false;
    }
    lofx_draw_list_reset(drawer->list);
    demo_draw(shown, camera, drawer->list);
    return true;
}

bool renderer_warn_dropped(const renderer *drawer, const demo *shown) {
    const int dropped = lofx_draw_list_get_dropped(drawer->list);
    if (dropped > 0) {
        report("warning: %s: %d quads and commands did not fit the draw list", shown->what,
               dropped);
    }
    return demo_warn_dropped(shown) || dropped > 0;
}
