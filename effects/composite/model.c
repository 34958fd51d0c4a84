/* What both paths share: the grid, how much of the picture is drawn, and the warps on the CPU. */
#include "composite/composite.h"

/* The fallback draws a grid for each channel and one for the glow. A blur needs up to four more. */
static const lofx_pass_needs needs[] = {
    {.layers = 1, .commands = 5, .vertices = 4 * LOFX_GRID_VERTICES + LOFX_CUT_VERTICES},
    {.layers = 1, .commands = 9, .vertices = 8 * LOFX_GRID_VERTICES + LOFX_CUT_VERTICES}};

lofx_composite *lofx_composite_create(lofx_context *ctx, bool with_blur) {
    lofx_pass *pass = lofx_pass_create(ctx, &needs[with_blur]);
    lofx_composite *made = pass ? lofx_alloc(ctx, 1, sizeof *made) : NULL;
    if (!made) {
        lofx_pass_destroy(pass);
        return NULL;
    }
    made->pass = pass;
    made->samples = lofx_alloc(ctx, 3, sizeof *made->samples);
    made->blurred = lofx_alloc(ctx, LOFX_GRID_VERTICES, sizeof *made->blurred);
    made->indices = lofx_alloc(ctx, LOFX_GRID_VERTICES, sizeof *made->indices);
    made->mesh = lofx_mesh_create(ctx, LOFX_GRID_VERTICES * sizeof(lofx_vertex),
                                  LOFX_FINE_LONG * LOFX_FINE_SHORT * 6);
    if (!made->samples || !made->blurred || !made->indices || !made->mesh) {
        lofx_composite_destroy(made);
        return NULL;
    }
    return made;
}

void lofx_composite_destroy(lofx_composite *composite) {
    if (composite) {
        lofx_context *ctx = composite->pass->ctx;
        lofx_mesh_destroy(composite->mesh);
        lofx_free(ctx, composite->indices);
        lofx_free(ctx, composite->blurred);
        lofx_free(ctx, composite->samples);
        lofx_pass_destroy(composite->pass);
        lofx_free(ctx, composite);
    }
}

/* Gives the number of cells. */
static int add_lines(float *lines, int cells, float start, float length, bool framed) {
    const int first = i_min((int)(start * (float)cells), cells);
    const int last = i_min((int)ceilf((start + length) * (float)cells), cells);
    int count = 0;
    if (framed && first > 0) {
        lines[count++] = 0;
    }
    for (int i = first; i <= last; i++) {
        lines[count++] = (float)i / (float)cells;
    }
    if (framed && last < cells) {
        lines[count++] = 1;
    }
    return count - 1;
}

lofx_lattice lofx_lattice_over(lofx_grid grid, lofx_rect part, bool framed) {
    lofx_lattice lattice;
    lattice.grid.columns = add_lines(lattice.x, grid.columns, part.x, part.width, framed);
    lattice.grid.rows = add_lines(lattice.y, grid.rows, part.y, part.height, framed);
    return lattice;
}

/* The last effect shows the picture of the one before, so its map comes first. */
static lofx_vec2 look_through(const lofx_recipe *recipe, float aspect, lofx_vec2 at,
                              float channel) {
    lofx_vec2 p = {(at.x - 0.5f) * aspect, at.y - 0.5f};
    for (int i = recipe->warp_count - 1; i >= 0; i--) {
        p = (lofx_vec2){f_clamp(p.x, -aspect / 2, aspect / 2), f_clamp(p.y, -0.5f, 0.5f)};
        p = recipe->warps[i].type->warp.map(recipe->warps[i].look, p, channel);
    }
    return (lofx_vec2){p.x / aspect + 0.5f, p.y + 0.5f};
}

void lofx_composite_sample(lofx_composite *composite, const lofx_lattice *lattice,
                           bool by_channel) {
    const float aspect = composite->pass->screen.width / composite->pass->screen.height;
    for (int channel = by_channel ? 0 : 1; channel < (by_channel ? 3 : 2); channel++) {
        lofx_vec2 *sample = composite->samples[channel];
        for (int row = 0; row <= lattice->grid.rows; row++) {
            for (int column = 0; column <= lattice->grid.columns; column++) {
                const lofx_vec2 at = {lattice->x[column], lattice->y[row]};
                *sample++ = look_through(&composite->recipe, aspect, at, (float)(3 - channel) / 3);
            }
        }
    }
}

/* A vertex that moves drags the cells round it, so the span grows by a cell each way. */
static void to_pixels(float low, float high, float height, float size, int cells, float *start,
                      float *length) {
    const float cell = size / (float)cells;
    *start = floorf(f_clamp(size / 2 + low * height - cell, 0, size));
    *length = f_max(ceilf(f_clamp(size / 2 + high * height + cell, 0, size)) - *start, 0);
}

static lofx_grid grid_for(const lofx_recipe *recipe, const lofx_pass_view *view) {
    lofx_grid grid = {LOFX_SMOOTH_LONG, LOFX_SMOOTH_SHORT};
    if (recipe->warp_count == 0 && !recipe->blur.layer.surface) {
        return (lofx_grid){1, 1};
    }
    for (int i = 0; i < recipe->warp_count; i++) {
        const lofx_post_type *type = recipe->warps[i].type;
        grid =
            type->warp.bounds || type->custom ? (lofx_grid){LOFX_FINE_LONG, LOFX_FINE_SHORT} : grid;
    }
    grid.columns -= grid.columns * view->economy / (2 * LOFX_MOST_ECONOMY);
    grid.rows -= grid.rows * view->economy / (2 * LOFX_MOST_ECONOMY);
    return view->height > view->width ? (lofx_grid){grid.rows, grid.columns} : grid;
}

static lofx_composite_plan plan_for(const lofx_recipe *recipe, const lofx_pass *pass) {
    const lofx_layer *screen = &pass->screen;
    const lofx_rect everywhere = {-LOFX_FAR, -LOFX_FAR, 2 * LOFX_FAR, 2 * LOFX_FAR};
    lofx_composite_plan plan = {.grid = grid_for(recipe, &pass->view)};
    lofx_vec2 low = {LOFX_FAR, LOFX_FAR};
    lofx_vec2 high = {-LOFX_FAR, -LOFX_FAR};
    for (const lofx_warp *each = recipe->warps; each < recipe->warps + recipe->warp_count; each++) {
        const lofx_warp_type *type = &each->type->warp;
        const lofx_rect bounds = type->bounds ? type->bounds(each->look) : everywhere;
        low = (lofx_vec2){f_min(low.x, bounds.x), f_min(low.y, bounds.y)};
        high = (lofx_vec2){f_max(high.x, bounds.x + bounds.width),
                           f_max(high.y, bounds.y + bounds.height)};
        plan.by_channel = plan.by_channel || type->by_channel;
    }
    to_pixels(low.x, high.x, screen->height, screen->width, plan.grid.columns, &plan.moved.x,
              &plan.moved.width);
    to_pixels(low.y, high.y, screen->height, screen->height, plan.grid.rows, &plan.moved.y,
              &plan.moved.height);
    plan.covers = !pass->view.shown || recipe->blur.layer.surface || recipe->glow.layer.surface ||
                  recipe->palette ||
                  (plan.moved.width == screen->width && plan.moved.height == screen->height);
    return plan;
}

/* Local warps read a little beyond what they move, and the fallback draws whole cells. */
static lofx_rect part_read(const lofx_recipe *recipe, const lofx_composite_plan *plan,
                           const lofx_layer *screen) {
    float reach =
        f_max(screen->width / (float)plan->grid.columns, screen->height / (float)plan->grid.rows) +
        1;
    for (int i = 0; i < recipe->warp_count; i++) {
        reach += fabsf(recipe->warps[i].numbers[0]) * screen->height;
    }
    return rect_grown(plan->moved, reach);
}

void lofx_composite_record(lofx_composite *composite, const lofx_recipe *recipe,
                           const lofx_composite_programs *programs, const lofx_pass_view *view) {
    lofx_pass *pass = composite->pass;
    lofx_program *program = lofx_composite_program(programs, recipe, view->caps);
    /* The shader path has little but uniforms to write, which is no dearer than comparing them. */
    if (!program && !composite->shaded && lofx_pass_suits(pass, view) &&
        same_bytes(recipe, &composite->recipe, sizeof *recipe)) {
        return;
    }
    memcpy(&composite->recipe, recipe, sizeof *recipe);
    composite->shaded = program != NULL;
    composite->preview = NULL;
    lofx_pass_begin(pass, view);
    const lofx_composite_plan plan = plan_for(recipe, pass);
    if (!plan.covers && plan.moved.width * plan.moved.height == 0) {
        return;
    }
    lofx_pass_capture_part(pass, plan.covers ? layer_area(&pass->screen)
                                             : part_read(recipe, &plan, &pass->screen));
    if (program) {
        lofx_composite_shader(composite, &plan, &programs->slots[plan.by_channel], program);
    } else {
        lofx_composite_fallback(composite, &plan);
    }
}
