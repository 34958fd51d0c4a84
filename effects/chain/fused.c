#include "chain/fused.h"

/* ---- The grid, and how much of the picture it draws ---- */

/* The lines of a grid, in fractions of the picture. */
typedef struct grid_lines {
    lofx_grid grid;
    float x[LOFX_FINE_LONG + 1], y[LOFX_FINE_LONG + 1];
} grid_lines;

typedef struct grid_plan {
    lofx_grid grid;
    bool by_channel;
    lofx_rect moved; /* whole pixels, round all that the warps move */
    bool covers;     /* it draws the whole picture, and not only that part */
} grid_plan;

/* The fallback draws a grid for each channel and one for the glow. A blur needs up to four more. */
static const lofx_pass_needs needs[] = {{.images = 1,
                                         .commands = LOFX_FUSED_COMMANDS - 4,
                                         .vertices = 4 * LOFX_GRID_VERTICES + LOFX_CUT_VERTICES},
                                        {.images = 1,
                                         .commands = LOFX_FUSED_COMMANDS,
                                         .vertices = 8 * LOFX_GRID_VERTICES + LOFX_CUT_VERTICES}};

lofx_fused *lofx_fused_create(lofx_context *ctx, bool with_blur) {
    lofx_pass *pass = lofx_pass_create(ctx, &needs[with_blur]);
    lofx_fused *made = pass ? lofx_alloc(ctx, 1, sizeof *made) : NULL;
    if (!made) {
        lofx_pass_destroy(pass);
        return NULL;
    }
    made->pass = pass;
    made->with_blur = with_blur;
    made->samples = lofx_alloc(ctx, 3, sizeof *made->samples);
    made->blurred = lofx_alloc(ctx, LOFX_GRID_VERTICES, sizeof *made->blurred);
    made->indices = lofx_alloc(ctx, LOFX_GRID_VERTICES, sizeof *made->indices);
    made->mesh = lofx_mesh_create(ctx, LOFX_GRID_VERTICES * sizeof(lofx_vertex),
                                  LOFX_FINE_LONG * LOFX_FINE_SHORT * 6);
    if (!made->samples || !made->blurred || !made->indices || !made->mesh) {
        lofx_fused_destroy(made);
        return NULL;
    }
    return made;
}

void lofx_fused_destroy(lofx_fused *fused) {
    if (fused) {
        lofx_context *ctx = fused->pass->ctx;
        lofx_mesh_destroy(fused->mesh);
        lofx_free(ctx, fused->indices);
        lofx_free(ctx, fused->blurred);
        lofx_free(ctx, fused->samples);
        lofx_pass_destroy(fused->pass);
        lofx_free(ctx, fused);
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

/* The lines of `grid` that enclose a part of the picture. With `framed`, its edges too. */
static grid_lines lines_over(lofx_grid grid, lofx_rect part, bool framed) {
    grid_lines lines;
    lines.grid.columns = add_lines(lines.x, grid.columns, part.x, part.width, framed);
    lines.grid.rows = add_lines(lines.y, grid.rows, part.y, part.height, framed);
    return lines;
}

/* The last effect shows the picture of the one before, so its map comes first. */
static lofx_vec2 apply_warps(const lofx_fused_inputs *inputs, float aspect, lofx_vec2 at,
                             float channel) {
    lofx_vec2 p = {(at.x - 0.5f) * aspect, at.y - 0.5f};
    for (int i = inputs->warp_count - 1; i >= 0; i--) {
        p = (lofx_vec2){f_clamp(p.x, -aspect / 2, aspect / 2), f_clamp(p.y, -0.5f, 0.5f)};
        p = inputs->warps[i].type->warp.map(inputs->warps[i].uniforms, p, channel);
    }
    return (lofx_vec2){p.x / aspect + 0.5f, p.y + 0.5f};
}

/* Fills `samples`: green alone, unless `by_channel`. */
static void sample_warps(lofx_fused *fused, const grid_lines *lines, bool by_channel) {
    const float aspect = fused->pass->screen.width / fused->pass->screen.height;
    for (int channel = by_channel ? 0 : 1; channel < (by_channel ? 3 : 2); channel++) {
        lofx_vec2 *sample = fused->samples[channel];
        for (int row = 0; row <= lines->grid.rows; row++) {
            for (int column = 0; column <= lines->grid.columns; column++) {
                const lofx_vec2 at = {lines->x[column], lines->y[row]};
                *sample++ = apply_warps(&fused->inputs, aspect, at, (float)(3 - channel) / 3);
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

static lofx_grid grid_for(const lofx_fused_inputs *inputs, const lofx_pass_view *view) {
    lofx_grid grid = {LOFX_SMOOTH_LONG, LOFX_SMOOTH_SHORT};
    if (inputs->warp_count == 0 && !inputs->blur.image.surface) {
        return (lofx_grid){1, 1};
    }
    for (int i = 0; i < inputs->warp_count; i++) {
        const lofx_post_type *type = inputs->warps[i].type;
        grid =
            type->warp.bounds || type->custom ? (lofx_grid){LOFX_FINE_LONG, LOFX_FINE_SHORT} : grid;
    }
    grid.columns -= grid.columns * view->quality_drop / (2 * LOFX_QUALITY_STEPS);
    grid.rows -= grid.rows * view->quality_drop / (2 * LOFX_QUALITY_STEPS);
    return view->height > view->width ? (lofx_grid){grid.rows, grid.columns} : grid;
}

static grid_plan plan_for(const lofx_fused_inputs *inputs, const lofx_pass *pass) {
    const lofx_pass_image *screen = &pass->screen;
    const lofx_rect everywhere = {-LOFX_FAR, -LOFX_FAR, 2 * LOFX_FAR, 2 * LOFX_FAR};
    grid_plan plan = {.grid = grid_for(inputs, &pass->view)};
    lofx_vec2 low = {LOFX_FAR, LOFX_FAR};
    lofx_vec2 high = {-LOFX_FAR, -LOFX_FAR};
    for (const lofx_warp *each = inputs->warps; each < inputs->warps + inputs->warp_count; each++) {
        const lofx_warp_type *type = &each->type->warp;
        const lofx_rect bounds = type->bounds ? type->bounds(each->uniforms) : everywhere;
        low = (lofx_vec2){f_min(low.x, bounds.x), f_min(low.y, bounds.y)};
        high = (lofx_vec2){f_max(high.x, bounds.x + bounds.width),
                           f_max(high.y, bounds.y + bounds.height)};
        plan.by_channel = plan.by_channel || type->by_channel;
    }
    to_pixels(low.x, high.x, screen->height, screen->width, plan.grid.columns, &plan.moved.x,
              &plan.moved.width);
    to_pixels(low.y, high.y, screen->height, screen->height, plan.grid.rows, &plan.moved.y,
              &plan.moved.height);
    plan.covers = !pass->view.on_screen || inputs->blur.image.surface ||
                  inputs->glow.image.surface || inputs->color_run ||
                  (plan.moved.width == screen->width && plan.moved.height == screen->height);
    return plan;
}

/* Local warps read a little beyond what they move, and the fallback draws whole cells. */
static lofx_rect part_read(const lofx_fused_inputs *inputs, const grid_plan *plan,
                           const lofx_pass_image *screen) {
    float reach =
        f_max(screen->width / (float)plan->grid.columns, screen->height / (float)plan->grid.rows) +
        1;
    for (int i = 0; i < inputs->warp_count; i++) {
        reach += fabsf(inputs->warps[i].numbers[0]) * screen->height;
    }
    return rect_grown(plan->moved, reach);
}

/* ---- With shaders ---- */

/* A vertex shader warps a flat grid that stays on the GPU. If its slots cannot hold all the warps
   that are active, the CPU tells each vertex where to look, and it is still one pass. */

/* Its positions are fractions of the picture, so it lasts through a resize. */
static lofx_triangles flat_grid(lofx_fused *fused, lofx_grid grid) {
    const lofx_mesh_info *mesh = lofx_mesh_get_info(fused->mesh);
    lofx_vertex *vertices = mesh->data;
    const int count = (int)grid_vertex_count(grid);
    if (grid.columns != fused->mesh_grid.columns || grid.rows != fused->mesh_grid.rows) {
        for (int i = 0; i < count; i++) {
            const int row = i / (grid.columns + 1);
            vertices[i].position = v3((float)(i % (grid.columns + 1)) / (float)grid.columns,
                                      (float)row / (float)grid.rows, 0);
        }
        lofx_grid_indices(grid, mesh->indices);
        lofx_mesh_changed(fused->mesh);
        fused->mesh_grid = grid;
    }
    return (lofx_triangles){.vertices = vertices,
                            .indices = mesh->indices,
                            .vertex_count = count,
                            .index_count = lofx_grid_index_count(grid),
                            .mesh = fused->mesh};
}

/* Gives each warp, in order, the next slot of its kind. If one finds none, all are left idle. */
static bool fill_slots(lofx_fused *fused, const lofx_slots *slots) {
    const lofx_fused_inputs *inputs = &fused->inputs;
    float uniforms[LOFX_MOST_SLOTS][LOFX_UNIFORM_FLOATS] = {{0}};
    int placed = 0;
    for (int i = 0; i < slots->count && placed < inputs->warp_count; i++) {
        if (slots->types[i]->glsl == inputs->warps[placed].type->glsl) {
            memcpy(uniforms[i], inputs->warps[placed++].numbers, sizeof uniforms[i]);
        }
    }
    if (placed < inputs->warp_count) {
        memset(uniforms, 0, sizeof uniforms);
    }
    memcpy(fused->uniforms.warps, uniforms, sizeof uniforms);
    return placed == inputs->warp_count;
}

static lofx_triangles warped_grid(lofx_fused *fused, const grid_plan *plan,
                                  const lofx_slots *slots) {
    lofx_triangles triangles = flat_grid(fused, plan->grid);
    const bool in_slots = fill_slots(fused, slots);
    if (!in_slots) {
        const grid_lines lines = lines_over(plan->grid, (lofx_rect){0, 0, 1, 1}, false);
        sample_warps(fused, &lines, plan->by_channel);
    }
    static const int channels[] = {1, 0, 2};
    for (int i = 0; i < (plan->by_channel ? 3 : 1); i++) {
        triangles.streams[i] =
            in_slots ? (lofx_stream){&triangles.vertices->position.x, 2, sizeof(lofx_vertex)}
                     : (lofx_stream){&fused->samples[channels[i]]->x, 2, 0};
    }
    return triangles;
}

/* From picture heights about the centre to an image's texture coordinates. */
static void write_map(float *map, const lofx_pass *pass, const lofx_pass_image *image) {
    if (image->surface) {
        const lofx_pass_image *screen = &pass->screen;
        const lofx_uv_map own = lofx_pass_image_map(pass, image);
        map[0] = own.origin.u + own.scale.u * (screen->width / 2 - image->x) / image->width;
        map[1] = own.origin.v + own.scale.v * (screen->height / 2 - image->y) / image->height;
        map[2] = own.scale.u * screen->height / image->width;
        map[3] = own.scale.v * screen->height / image->height;
    }
}

static void write_uniforms(lofx_fused *fused) {
    const lofx_pass *pass = fused->pass;
    const lofx_fused_inputs *inputs = &fused->inputs;
    const float height = pass->screen.height;
    const float half_width = pass->screen.width / height / 2;
    write_map(fused->uniforms.maps[0], pass, &pass->frame);
    write_map(fused->uniforms.maps[1], pass, &inputs->blur.image);
    write_map(fused->uniforms.maps[2], pass, &inputs->glow.image);
    if (inputs->blur.image.surface) {
        const lofx_region_shape *shape = &inputs->blur.shape;
        const float ramp = inputs->blur.to - inputs->blur.from;
        const float focus[2][4] = {{shape->x / height - half_width, shape->y / height - 0.5f,
                                    shape->across_x, shape->across_y},
                                   {shape->round, height / ramp, -inputs->blur.from / ramp}};
        memcpy(fused->uniforms.focus, focus, sizeof focus);
    }
    fused->uniforms.half_size[0] = half_width;
    fused->uniforms.half_size[1] = 0.5f;
    fused->uniforms.glow = inputs->glow.strength;
    memcpy(fused->uniforms.colors, inputs->colors, sizeof inputs->colors);
}

static lofx_draw_state *draw_into(lofx_fused *fused, const lofx_texture *target,
                                  const lofx_triangles *triangles, lofx_program *program) {
    const lofx_fused_inputs *inputs = &fused->inputs;
    lofx_pass *pass = fused->pass;
    const lofx_pass_image unit_square = {target, .width = 1, .height = 1,
                                         .flipped = pass->view.flipped};
    lofx_command *command =
        &lofx_pass_draw_call(pass, &(lofx_draw_call){&pass->frame, .target = &unit_square})
             ->command;
    command->state.shading =
        (lofx_shading){program,
                       (const float *)&fused->uniforms,
                       {inputs->blur.image.surface, inputs->glow.image.surface}};
    command->as.triangles = *triangles;
    return &command->state;
}

static void draw_with_shader(lofx_fused *fused, const grid_plan *plan, const lofx_slots *slots,
                             lofx_program *program) {
    lofx_pass *pass = fused->pass;
    const lofx_triangles triangles = warped_grid(fused, plan, slots);
    write_uniforms(fused);
    /* A quarter of a screen, where a capture would have the GPU store the screen and load it back.
     */
    if (fused->inputs.half_size_copy && pass->view.caps.targets && !pass->view.caps.scratch &&
        plan->covers) {
        fused->half_size_copy = lofx_pass_add_patch(pass, image_area(&pass->screen), 2)->surface;
        draw_into(fused, fused->half_size_copy, &triangles, program);
    }
    lofx_draw_state *state = draw_into(fused, NULL, &triangles, program);
    state->discard = plan->covers;
    state->scissor = plan->covers ? (lofx_rect){0} : pass_flip(pass, plan->moved);
}

/* ---- The fallback ---- */

/* The CPU warps the grid, which is then drawn once for each picture, and added up. Where the
   channels part, each has a grid of its own. */

/* What a cell shows. These are bits. */
enum { SHARP = 1, MIXED = 2, BLURRED = 4 };

/* Some channels, which look through the warps as the mean of two do. */
typedef struct part {
    int first, second;
    lofx_rgba8 color;
} part;

/* For a picture in one, two and three parts. */
static const part parts[3][3] = {
    {{1, 1, {255, 255, 255, 255}}},
    {{0, 0, {255, 0, 0, 255}}, {1, 2, {0, 255, 255, 255}}},
    {{0, 0, {255, 0, 0, 255}}, {1, 1, {0, 255, 0, 255}}, {2, 2, {0, 0, 255, 255}}}};

typedef struct grid_builder {
    lofx_fused *fused;
    lofx_pass *pass;
    grid_lines lines;
    int vertex_count;
    int cut_room; /* in vertices */

    /* The command being filled. */
    const part *channels;
    float weight, weight_per_blur;
} grid_builder;

static void find_corner(const grid_builder *job, int vertex, float *corner) {
    const lofx_pass_image *screen = &job->pass->screen;
    const lofx_vec2 a = job->fused->samples[job->channels->first][vertex];
    const lofx_vec2 b = job->fused->samples[job->channels->second][vertex];
    const int across = job->lines.grid.columns + 1;
    corner[CORNER_X] = job->lines.x[vertex % across] * screen->width;
    corner[CORNER_Y] = job->lines.y[vertex / across] * screen->height;
    corner[CORNER_U] = (a.x + b.x) / 2 * screen->width;
    corner[CORNER_V] = (a.y + b.y) / 2 * screen->height;
    corner[CORNER_ALPHA] = job->weight + job->weight_per_blur * job->fused->blurred[vertex];
    corner[CORNER_SPREAD] = 0;
}

/* A bit for each edge of the source that a sample is beyond, by more than rounding. */
static int edges_passed(const float *corner, const lofx_pass_image *source) {
    const float slack = 1.0f / 64;
    const float u = corner[CORNER_U] - source->x;
    const float v = corner[CORNER_V] - source->y;
    return (u < -slack ? 1 : 0) | (u > source->width + slack ? 2 : 0) | (v < -slack ? 4 : 0) |
           (v > source->height + slack ? 8 : 0);
}

enum { EDGE_BITS = 4, EDGES = 15 };

/* Adds a vertex when a command first uses it. Gives its index, and below that the edges passed. */
static int use_vertex(grid_builder *job, int vertex) {
    int *known = &job->fused->indices[vertex];
    if (*known < 0) {
        float corner[CORNER_NUMBERS];
        find_corner(job, vertex, corner);
        *known = lofx_pass_corner(job->pass, corner) << EDGE_BITS |
                 edges_passed(corner, job->pass->call.source);
    }
    return *known;
}

static void add_triangle(grid_builder *job, int a, int b, int c) {
    lofx_pass *pass = job->pass;
    const int first = use_vertex(job, a);
    const int second = use_vertex(job, b);
    const int third = use_vertex(job, c);
    const bool whole = (((first ^ second) | (first ^ third)) & EDGES) == 0;
    /* Ripples along an edge can cross it without end. Once the room for cuts is gone, clamping the
       vertices will do. */
    if (whole || job->cut_room < 9 * LOFX_MAX_CORNERS) {
        lofx_pass_triangle(pass, first >> EDGE_BITS, second >> EDGE_BITS, third >> EDGE_BITS);
        return;
    }
    lofx_polygon polygon = {.count = 3};
    find_corner(job, c, polygon.corners[0]);
    find_corner(job, b, polygon.corners[1]);
    find_corner(job, a, polygon.corners[2]);
    job->cut_room += pass->vertex_count;
    lofx_pass_polygon(pass, &polygon);
    job->cut_room -= pass->vertex_count;
}

static unsigned kind_of(const float *blurred, int top_left, int below) {
    const float sum =
        blurred[top_left] + blurred[top_left + 1] + blurred[below] + blurred[below + 1];
    if (sum == 0) {
        return SHARP;
    }
    return sum == 4 ? BLURRED : MIXED;
}

static void add_cells(grid_builder *job, const lofx_pass_image *source, const part *channels,
                      lofx_blend blend, unsigned kinds) {
    lofx_pass *pass = job->pass;
    const lofx_grid grid = job->lines.grid;
    lofx_pass_draw_call(pass,
                        &(lofx_draw_call){source, &pass->screen, blend, .color = channels->color});
    job->channels = channels;
    memset(job->fused->indices, -1, (size_t)job->vertex_count * sizeof(int));
    for (int row = 0; row < grid.rows && !pass->overflowed; row++) {
        for (int column = 0; column < grid.columns; column++) {
            const int top_left = row * (grid.columns + 1) + column;
            const int below = top_left + grid.columns + 1;
            if (kind_of(job->fused->blurred, top_left, below) & kinds) {
                add_triangle(job, top_left, below, below + 1);
                add_triangle(job, top_left, below + 1, top_left + 1);
            }
        }
    }
}

/* The first part of a picture replaces the cells that are `fresh`. All else is added. */
static void add_picture(grid_builder *job, const lofx_pass_image *source, int count, unsigned fresh,
                        unsigned painted) {
    const part *each = parts[count - 1];
    add_cells(job, source, each, LOFX_BLEND_NONE, fresh);
    if (painted) {
        add_cells(job, source, each, LOFX_BLEND_ADDITIVE, painted);
    }
    for (int i = 1; i < count; i++) {
        add_cells(job, source, &each[i], LOFX_BLEND_ADDITIVE, fresh | painted);
    }
}

static void find_blurred(grid_builder *job) {
    const lofx_overlay *blur = &job->fused->inputs.blur;
    const lofx_pass_image *screen = &job->pass->screen;
    memset(job->fused->blurred, 0, (size_t)job->vertex_count * sizeof(float));
    for (int i = 0; blur->image.surface && i < job->vertex_count; i++) {
        const lofx_vec2 at = job->fused->samples[1][i];
        const float distance =
            lofx_region_distance(&blur->shape, f_clamp(at.x, 0, 1) * screen->width,
                                 f_clamp(at.y, 0, 1) * screen->height);
        job->fused->blurred[i] = f_clamp((distance - blur->from) / (blur->to - blur->from), 0, 1);
    }
}

/* The farthest that a channel looks from the next, in picture heights. */
static float widest_fringe(const grid_builder *job) {
    const float aspect = job->pass->screen.width / job->pass->screen.height;
    const lofx_vec2 *red = job->fused->samples[0];
    const lofx_vec2 *blue = job->fused->samples[2];
    float widest = 0;
    for (int i = 0; i < job->vertex_count; i++) {
        widest = f_max(widest, fabsf(red[i].x - blue[i].x) * aspect + fabsf(red[i].y - blue[i].y));
    }
    return widest / 2;
}

/* As few as leave no channel farther than `tolerance` from its place. */
static int parts_for(float fringe, float tolerance) {
    return 1 + (fringe > tolerance) + (fringe / 2 > tolerance);
}

static void draw_fallback(lofx_fused *fused, const grid_plan *plan) {
    lofx_pass *pass = fused->pass;
    const lofx_fused_inputs *inputs = &fused->inputs;
    const lofx_pass_image *screen = &pass->screen;
    const lofx_rect moved = {plan->moved.x / screen->width, plan->moved.y / screen->height,
                             plan->moved.width / screen->width,
                             plan->moved.height / screen->height};
    const lofx_rect fine = inputs->blur.image.surface ? (lofx_rect){0, 0, 1, 1} : moved;
    grid_builder job = {fused, pass, lines_over(plan->grid, fine, plan->covers),
                        .cut_room = LOFX_CUT_VERTICES};
    job.vertex_count = (int)grid_vertex_count(job.lines.grid);
    sample_warps(fused, &job.lines, plan->by_channel);
    find_blurred(&job);

    /* A channel that is out by a pixel and a half in 720 does not show in a blur. */
    const float fringe = plan->by_channel ? widest_fringe(&job) : 0;
    const float unseen = 1.0f / 480;
    const float drop = (float)pass->view.quality_drop / LOFX_QUALITY_STEPS;
    const int first = pass->step_count;
    job.weight = 1;
    job.weight_per_blur = -1;
    add_picture(&job, &pass->frame, parts_for(fringe, unseen * 1.5f * drop), SHARP | MIXED, 0);
    if (inputs->blur.image.surface) {
        job.weight = 0;
        job.weight_per_blur = 1;
        add_picture(&job, &inputs->blur.image, parts_for(fringe, unseen * (1 + 2 * drop)), BLURRED,
                    MIXED);
    }
    if (inputs->glow.image.surface) {
        job.weight = inputs->glow.strength;
        job.weight_per_blur = 0;
        add_cells(&job, &inputs->glow.image, parts[0], LOFX_BLEND_ADDITIVE,
                  SHARP | MIXED | BLURRED);
    }
    pass->steps[first].command.state.discard = plan->covers;
}

/* ---- Recording ---- */

void lofx_fused_record(lofx_fused *fused, const lofx_fused_inputs *inputs,
                       const lofx_fused_programs *programs, const lofx_pass_view *view) {
    lofx_pass *pass = fused->pass;
    lofx_program *program = lofx_fused_program(programs, inputs, view->caps);
    /* The shader path has little but uniforms to write, which is no dearer than comparing them. */
    if (!program && !fused->shaded && lofx_pass_is_current(pass, view) &&
        same_bytes(inputs, &fused->inputs, sizeof *inputs)) {
        return;
    }
    memcpy(&fused->inputs, inputs, sizeof *inputs);
    fused->shaded = program != NULL;
    fused->half_size_copy = NULL;
    lofx_pass_begin(pass, view);
    const grid_plan plan = plan_for(inputs, pass);
    if (!plan.covers && plan.moved.width * plan.moved.height == 0) {
        return;
    }
    lofx_pass_capture_part(pass, plan.covers ? image_area(&pass->screen)
                                             : part_read(inputs, &plan, &pass->screen));
    if (program) {
        draw_with_shader(fused, &plan, &programs->slots[plan.by_channel], program);
    } else {
        draw_fallback(fused, &plan);
    }
}
