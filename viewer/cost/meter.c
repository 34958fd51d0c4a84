#include "cost/meter.h"

#include "cost/shaders.h"

/* A tiled GPU draws in passes. Each stores its buffer when it ends, and loads the buffer first
   unless it begins with a clear. */
typedef struct tiler {
    meter *with;
    double screen; /* in pixels */
    bool in_pass;
    const lofx_texture *target;
    const lofx_command *previous; /* the last draw */
} tiler;

bool meter_open(meter *self, const lofx_gl_info *gl, int width, int height, int samples) {
    *self = (meter){.gl = *gl};
    return raster_open(&self->pixels, width, height, samples);
}

void meter_close(meter *self) { raster_close(&self->pixels); }

void meter_note(meter *self, const lofx_draw_list *list) {
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(list, &count);
    for (int i = 0; i < count; i++) {
        uploads_changed(&self->sent, &self->gl, &commands[i]);
    }
}

static double pixels_in(lofx_area area) { return (double)area.width * area.height; }

static double pixels_of(const lofx_texture *surface) {
    return pixels_in(lofx_texture_get_info(surface)->picture);
}

static void add_pass(cost_figures *figures, double pixels_moved) {
    figures->of[COST_PASSES]++;
    cost_estimate(figures, &(cost_work){.pixels_moved = pixels_moved});
}

static void add_copy(const tiler *gpu, cost_figures *figures, double pixels) {
    figures->of[COST_COPIED] += pixels / gpu->screen;
    add_pass(figures, 2 * pixels);
}

static void begin_pass(tiler *gpu, const lofx_command *command, cost_figures *figures) {
    const lofx_texture *target = command->state.target;
    const bool scratch = target && gpu->with->gl.caps.scratch;
    const bool clears = command->type == LOFX_COMMAND_CLEAR && command->as.clear.color;
    const bool loads = (scratch || !target) && !clears && !command->state.discard;
    add_pass(figures, (loads ? 2 : 1) * (target ? pixels_of(target) : gpu->screen));
    if (scratch) {
        add_copy(gpu, figures,
                 pixels_of(target)); /* from the corner of the screen where it is drawn */
    }
    gpu->in_pass = true;
    gpu->target = target;
}

static int vertices_of(const lofx_command *command) {
    if (command->type == LOFX_COMMAND_SPRITES) {
        return 4 * command->as.sprites.count;
    }
    const bool draws =
        command->type == LOFX_COMMAND_TRIANGLES && command->as.triangles.index_count > 0;
    return draws ? command->as.triangles.vertex_count : 0;
}

static void add_draw(tiler *gpu, const lofx_command *command, cost_figures *figures) {
    meter *with = gpu->with;
    const pixel_count pixels = raster_run(&with->pixels, command);
    cost_work work = {.vertices = vertices_of(command), .draw_calls = 1};
    work.uploaded_bytes = (double)(uploads_changed(&with->sent, &with->gl, command) +
                                   uploads_streamed(&with->gl, command, gpu->previous));
    for (int device = 0; device < COST_DEVICES; device++) {
        work.instructions[device] =
            pixels.shaded * shader_length(command->state.shading.program, (cost_device)device);
    }
    cost_estimate(figures, &work);
    figures->of[COST_SHADED] += pixels.shaded / gpu->screen;
    figures->of[COST_HIDDEN] += pixels.hidden / gpu->screen;
    figures->of[COST_DRAW_CALLS] += work.draw_calls;
    figures->of[COST_VERTICES] += work.vertices;
    figures->of[COST_UPLOADED] += work.uploaded_bytes;
    gpu->previous = command;
}

static void run_command(tiler *gpu, const lofx_command *command, cost_figures *figures) {
    const bool clears = command->type == LOFX_COMMAND_CLEAR;
    if (command->type == LOFX_COMMAND_CAPTURE) {
        const lofx_capture *capture = &command->as.capture;
        add_copy(gpu, figures,
                 capture->needed.width > 0 ? pixels_in(capture->needed)
                                           : pixels_of(capture->surface));
        gpu->in_pass = false;
    } else if (clears || vertices_of(command) > 0) {
        if (!gpu->in_pass || gpu->target != command->state.target) {
            begin_pass(gpu, command, figures);
        }
        if (clears) {
            raster_run(&gpu->with->pixels, command);
        } else {
            add_draw(gpu, command, figures);
        }
    }
}

static void run_stages(tiler *gpu, const lofx_draw_list *list, unsigned stages,
                       const meter_share *shares, int share_count) {
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(list, &count);
    for (unsigned stage = LOFX_STAGE_PREPARE; stage <= LOFX_STAGE_POST; stage *= 2) {
        for (int i = 0, share = 0; i < count; i++) {
            while (share + 1 < share_count && shares[share + 1].first <= i) {
                share++;
            }
            if (commands[i].stage & stage & stages) {
                run_command(gpu, &commands[i], shares[share].figures);
            }
        }
        gpu->in_pass = gpu->in_pass && !gpu->target;
    }
}

static tiler tiler_for(meter *self) {
    return (tiler){.with = self, .screen = (double)self->pixels.width * self->pixels.height};
}

void meter_frame(meter *self, const lofx_draw_list *list, const meter_share *shares, int count) {
    tiler gpu = tiler_for(self);
    run_stages(&gpu, list, LOFX_STAGE_ALL, shares, count);
}

cost_figures meter_addition(meter *self, const lofx_draw_list *list) {
    cost_figures figures = {0};
    const meter_share all = {0, &figures};
    tiler gpu = tiler_for(self);
    run_stages(&gpu, list, LOFX_STAGE_PREPARE, &all, 1);
    /* The frame has paid for the screen's first pass. */
    gpu.in_pass = true;
    gpu.target = NULL;
    run_stages(&gpu, list, LOFX_STAGE_ALL & ~LOFX_STAGE_PREPARE, &all, 1);
    return figures;
}
