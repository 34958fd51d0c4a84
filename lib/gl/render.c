/* Runs a list, stage by stage. */
#include "draw/list.h"
#include "draw/texture.h"
#include "gl/renderer.h"

static bool is_empty(const lofx_command *command) {
    return (command->type == LOFX_COMMAND_TRIANGLES && command->as.triangles.index_count < 1) ||
           (command->type == LOFX_COMMAND_SPRITES && command->as.sprites.count < 1);
}

static lofx_result draw(lofx_gl *gl, const lofx_command *command) {
    if (command->state.discard && !gl->pass.confined) {
        lofx_gl_discard(gl, &command->state);
    }
    const lofx_result result = lofx_gl_apply_state(gl, command);
    if (result != LOFX_OK) {
        return result;
    }
    if (command->type == LOFX_COMMAND_TRIANGLES) {
        return lofx_gl_draw_triangles(gl, command);
    }
    lofx_gl_draw_sprites(gl, command);
    return LOFX_OK;
}

static lofx_result run_command(lofx_gl *gl, const lofx_command *command) {
    const char *fault = lofx_gl_fault(gl, command);
    if (fault) {
        return lofx_fail(gl->ctx, LOFX_ERROR_INVALID, "command %d of the list cannot run: %s",
                         (int)(command - gl->pass.list->commands), fault);
    }
    const bool captures = command->type == LOFX_COMMAND_CAPTURE;
    const lofx_result result = lofx_gl_change_target(gl, captures ? NULL : command->state.target);
    if (result != LOFX_OK) {
        return result;
    }
    if (command->type == LOFX_COMMAND_CLEAR) {
        /* The prepare stage clears the picture only to discard it, and a clear ignores stencils. */
        if (command->state.target || command->stage != LOFX_STAGE_PREPARE || !gl->pass.confined) {
            lofx_gl_clear(gl, command);
        }
        return LOFX_OK;
    }
    return captures ? lofx_gl_capture(gl, &command->as.capture) : draw(gl, command);
}

/* lofx_last_error() tells of the latest failure, so that is the one to keep. */
static lofx_result latest(lofx_result earlier, lofx_result later) {
    return later != LOFX_OK ? later : earlier;
}

/* After a capture that failed, this would draw what was never filled in. */
static bool lacks_its_picture(const lofx_gl *gl, const lofx_command *command) {
    const lofx_texture *texture = command->state.texture;
    return gl->pass.capture_failed &&
           (command->stage == LOFX_STAGE_POST || (texture && texture->info.surface));
}

static lofx_result run_stage(lofx_gl *gl, unsigned stage) {
    lofx_result result = LOFX_OK;
    gl->pass.stage = stage;
    gl->pass.capture_failed = false;
    for (const lofx_command *command = gl->pass.list->commands; command < gl->pass.end; command++) {
        if (command->stage == stage && !is_empty(command) && !lacks_its_picture(gl, command)) {
            result = latest(result, run_command(gl, command));
        }
    }
    return latest(result, lofx_gl_change_target(gl, NULL));
}

static lofx_result run_post_stage(lofx_gl *gl) {
    if (!gl->pass.confined || !gl->info.caps.scratch) {
        return run_stage(gl, LOFX_STAGE_POST);
    }
    const lofx_result lifted = lofx_gl_lift_limits(gl);
    if (lifted != LOFX_OK) {
        return lifted;
    }
    const lofx_result result = run_stage(gl, LOFX_STAGE_POST);
    return latest(result, lofx_gl_apply_limits(gl));
}

static bool is_stale(lofx_gl *gl, const lofx_texture *target) {
    const lofx_gl_copy *copy =
        target && target->drawing ? lofx_gl_copy_of(gl, target->info.id) : NULL;
    return copy && copy->drawing != target->drawing;
}

static bool is_slab(const lofx_draw_list *list, const lofx_texture *target) {
    bool found = false;
    for (int i = 0; i < list->slab_surfaces_used; i++) {
        found = found || list->slab_surfaces[i] == target;
    }
    return found;
}

/* The prepare stage fills in slabs for the transparent stage, and other targets for the ground's.
   A game may skip it, or prepare another view meanwhile, and then they are filled in late. */
static lofx_result catch_up(lofx_gl *gl, unsigned stage) {
    lofx_result result = LOFX_OK;
    gl->pass.is_late = true;
    for (const lofx_command *command = gl->pass.list->commands; command < gl->pass.end; command++) {
        const lofx_texture *target = command->state.target;
        if (command->stage == LOFX_STAGE_PREPARE && target &&
            is_slab(gl->pass.list, target) == (stage == LOFX_STAGE_TRANSPARENT) &&
            (target == gl->pass.target || is_stale(gl, target))) {
            result = latest(result, run_command(gl, command));
        }
    }
    result = latest(result, lofx_gl_change_target(gl, NULL));
    gl->pass.is_late = false;
    return result;
}

static void follow_limits(lofx_gl *gl) {
    gl->pass.has_stencil =
        gl->follows_stencil && (gl->cache.frame || lofx_gl_was_on(&gl->cache, GL_STENCIL_TEST));
    gl->pass.has_scissor = gl->follows_scissor && lofx_gl_was_on(&gl->cache, GL_SCISSOR_TEST);
    gl->pass.confined = gl->pass.has_stencil || gl->pass.has_scissor;
    gl_switch(&gl->cache, GL_STENCIL_TEST, gl->pass.has_stencil);
    if (gl->pass.has_stencil) {
        gl_integers(&gl->cache, GL_STENCIL_WRITEMASK, 0, 0, 0, 0);
    }
}

void lofx_gl_follow_stencil(lofx_gl *gl, bool follows) { gl->follows_stencil = follows; }

void lofx_gl_follow_scissor(lofx_gl *gl, bool follows) { gl->follows_scissor = follows; }

static lofx_result run_stages(lofx_gl *gl, const lofx_draw_list *list, unsigned stages) {
    const GLint *box = lofx_gl_before(&gl->cache, GL_VIEWPORT);
    const lofx_area frame = {box[0], box[1], box[2], box[3]};
    if (frame.width < 1 || frame.height < 1) {
        return LOFX_OK;
    }
    gl->pass = (lofx_gl_pass){.list = list,
                              .end = list->commands + list->command_count,
                              .frame = frame,
                              .viewport = frame};
    if (gl->cache.frame && gl->driver.framebuffers) {
        gl_integer(&gl->cache, GL_DRAW_FRAMEBUFFER_BINDING, gl->frame.framebuffer);
    }
    gl_integers(&gl->cache, GL_VIEWPORT, frame.x, frame.y, frame.width, frame.height);
    lofx_gl_neutral_drawing(gl);
    lofx_gl_neutral_arrays(gl);
    follow_limits(gl);
    if (stages & LOFX_STAGE_TRANSPARENT && list->slab_surfaces_used > 0) {
        list->slab_surfaces[0]->is_late = is_stale(gl, list->slab_surfaces[0]);
    }
    lofx_result result = LOFX_OK;
    for (unsigned stage = LOFX_STAGE_PREPARE; stage <= LOFX_STAGE_POST; stage *= 2) {
        if (stages & stage & (LOFX_STAGE_GROUND | LOFX_STAGE_TRANSPARENT)) {
            result = latest(result, catch_up(gl, stage));
        }
        if (stages & stage) {
            result = latest(result,
                            stage == LOFX_STAGE_POST ? run_post_stage(gl) : run_stage(gl, stage));
        }
    }
    return result;
}

/* On some systems a new context has new function addresses too. */
lofx_result lofx_gl_recover(lofx_gl *gl) {
    const lofx_result result = lofx_gl_driver_load(gl->ctx, &gl->desc, &gl->driver);
    return result == LOFX_OK ? lofx_gl_objects_make(gl) : result;
}

lofx_result lofx_gl_render_stages(lofx_gl *gl, const lofx_draw_list *list, unsigned stages) {
    if (list->ctx != gl->ctx) {
        return lofx_fail(gl->ctx, LOFX_ERROR_INVALID,
                         "the list and the GL renderer were made from different contexts");
    }
    lofx_gl_copies_sweep(gl);
    unsigned present = 0;
    for (int i = 0; i < list->command_count; i++) {
        present |= list->commands[i].stage & stages;
    }
    lofx_result result = present && !gl->objects.made ? lofx_gl_recover(gl) : LOFX_OK;
    if (present && result == LOFX_OK) {
        result = run_stages(gl, list, present);
        lofx_gl_restore(&gl->cache);
    }
    return result;
}

lofx_result lofx_gl_render(lofx_gl *gl, const lofx_draw_list *list) {
    return lofx_gl_render_stages(gl, list, LOFX_STAGE_ALL);
}
