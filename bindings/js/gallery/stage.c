/* The gallery's module is the package's with this added: the viewer's demonstrations, which give
   each scene its scenery and actors, and show any other file on a backdrop. */
#include "host.h"

#include "demos/registry.h"
#include "overrides.h"
#include "presets.h"
#include "renderer.h"
#include "report.h"
#include "ui/orbit.h"

#include <stdlib.h>
#include <string.h>

extern const demo_type preview_demo;

typedef struct stage {
    demo *shown;
    orbit view;
    renderer drawers[2]; /* only their lists are used: without shaders, and with them */
} stage;

/* What viewer/demos needs of the program. The gallery changes parameters through the scene. */

bool overrides_set(lofx_context *ctx, plan *target, const char *const *settings) {
    (void)ctx, (void)target;
    return !*settings;
}

bool overrides_leave_out(plan *target, const char *const *names, bool edited) {
    (void)target, (void)edited;
    return !*names;
}

plan *any_file_load(lofx_context *ctx, const char *path) {
    return lofx_file_is_scene(ctx, path) ? plan_from_scene(lofx_scene_load(ctx, path))
                                         : plan_from_effect(lofx_effect_load(ctx, path), path);
}

EXPORT void stage_close(stage *self) {
    renderer_close(&self->drawers[0]);
    renderer_close(&self->drawers[1]);
    demo_close(self->shown);
    free(self);
}

/* Shows a file in the demonstration called `scenery`, or on the backdrop if there is none. */
EXPORT stage *stage_open(const char *path, const char *scenery) {
    static const demo_settings none;
    const demo_type *type = &preview_demo;
    for (int i = 0; i < demo_type_count(); i++) {
        type = strcmp(scenery, demo_type_at(i)->name) == 0 ? demo_type_at(i) : type;
    }
    stage *self = calloc(1, sizeof *self);
    if (!self) {
        lofx_set_error(host.ctx, LOFX_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->shown = demo_create(host.ctx, type, "the scene", &none,
                              demo_load_file(host.ctx, type, path, &none));
    if (!self->shown) {
        stage_close(self);
        return NULL;
    }
    return self;
}

EXPORT lofx_scene *stage_scene(const stage *self) { return self->shown->scene; }

/* Whether it shows an effect file, and not a scene file. */
EXPORT bool stage_is_lone(const stage *self) { return self->shown->plan->lone; }

/* The name of the effect that the demonstration added to the file's, or NULL. */
EXPORT const char *stage_actor(const stage *self) {
    const lofx_kind *actor = self->shown->type->actor;
    return stage_is_lone(self) ? DEMO_LONE_CUE : actor ? actor->name : NULL;
}

EXPORT void stage_run_to_best_time(stage *self) {
    demo_run_to(self->shown, DEMO_BEST_TIME, DEMO_FPS);
}

EXPORT void stage_advance(stage *self, double dt) {
    demo_replay_finished(self->shown);
    demo_advance(self->shown, dt);
}

EXPORT void stage_orbit(stage *self, float right, float down, float notches) {
    orbit_drag(&self->view, self->shown, right, down);
    orbit_zoom(&self->view, self->shown, notches, 0, 0);
}

EXPORT lofx_result stage_draw(stage *self, lofx_gl *gl, int width, int height, bool measures) {
    const lofx_gl_info *info = lofx_gl_get_info(gl);
    renderer *drawer = &self->drawers[info->caps.shaders];
    drawer->ctx = host.ctx;
    drawer->info = *info;
    const lofx_preview seen = orbit_preview(&self->view, self->shown);
    host.camera = demo_camera(self->shown, &seen, width, height);
    if (!renderer_record(drawer, self->shown, &host.camera)) {
        return LOFX_ERROR_MEMORY;
    }
    if (measures) {
        host_put_cost(drawer->list);
        return LOFX_OK;
    }
    return lofx_gl_render(gl, drawer->list);
}
