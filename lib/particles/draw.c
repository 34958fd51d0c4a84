/* Appends a world's particles to a draw list. */
#include "particles/draw.h"

#include "particles/beam.h"
#include "particles/meshes.h"
#include "particles/ribbon.h"
#include "particles/sweep.h"
#include "particles/trail.h"
#include "particles/write.h"

/* ---- Draw state, and whether sprites are large ---- */

void lofx_painter_begin(lofx_painter *p, const lofx_world *world, const lofx_view *view,
                        lofx_draw_list *list, const lofx_draw_list_desc *desc) {
    p->world = world;
    p->list = list;
    p->faces_left = 8 * (int64_t)desc->max_quads + LOFX_MAX_MODEL_TRIANGLES;
    p->state = (lofx_draw_state){.depth = desc->caps.depth ? LOFX_DEPTH_TEST : LOFX_DEPTH_OFF};
    lofx_view_place(view, &p->state);
    p->large.quality = world->ctx->quality;
    p->large.up = world->surfaces.up;
    p->large.sheet = p->large.hold = p->large.pixels = 0;
    lofx_slabs_begin(&p->large.slabs, list, desc, view, &p->state);
}

static lofx_blend blend_for(lofx_particle_blend blend, const lofx_caps *caps) {
    if (blend == LOFX_PARTICLE_MULTIPLY) {
        return LOFX_BLEND_MULTIPLY;
    }
    if (caps->premultiplied) {
        return LOFX_BLEND_PREMULTIPLIED;
    }
    return blend == LOFX_PARTICLE_ADDITIVE ? LOFX_BLEND_ADDITIVE : LOFX_BLEND_ALPHA;
}

static const int scales[] = {[LOFX_RESOLUTION_AUTO] = 0,
                             [LOFX_RESOLUTION_FULL] = 1,
                             [LOFX_RESOLUTION_HALF] = 2,
                             [LOFX_RESOLUTION_QUARTER] = 4};

static int scale_of(const lofx_emitter *emitter) {
    return emitter->is_pixel_art ? 1 : scales[emitter->desc->resolution];
}

void lofx_painter_load(lofx_painter *p, lofx_draw_item *item) {
    const lofx_caps *caps = &p->large.slabs.desc->caps;
    const lofx_particle_blend blend = item->emitter->desc->blend;
    p->state.texture = item->emitter->texture;
    p->state.blend = blend_for(blend, caps);
    p->state.depth_bias = item->emitter->may_touch_surface && caps->depth ? 1 : 0;
    item->coarseness = (float)i_max(scale_of(item->emitter), 1);
    item->premultiplied = caps->premultiplied || blend == LOFX_PARTICLE_MULTIPLY;
}

/* Whether a quarter of the particles lie within `depths`, by a few blocks from along the chain. */
static bool has_enough_within(const lofx_painter *p, const lofx_draw_item *item, lofx_reader reader,
                              lofx_range depths) {
    enum { SAMPLED_BLOCKS = 4 };
    const int step = (reader.left - 1) / (SAMPLED_BLOCKS * LOFX_BLOCK) + 1;
    int found = 0;
    int sampled = 0;
    for (int block = 0; reader_advance(&reader); block++) {
        if (block % step == 0) {
            found += p->world->kernels->count_within(item, reader.block, reader.count, depths);
            sampled += reader.count;
        }
    }
    return 4 * found >= sampled;
}

/* A few sprites are judged by the largest that they can be. Many are cheap to write in bulk, so
   they are judged by their usual size. */
bool lofx_painter_sees_large(const lofx_painter *p, const lofx_draw_item *item,
                             const lofx_reader *reader) {
    const lofx_emitter *emitter = item->emitter;
    const lofx_view *view = item->view;
    const float width =
        (reader->left <= LOFX_BLOCK ? emitter->widest : emitter->usual_width) * item->scale;
    const float limit = emitter->desc->max_screen_size * view->height;
    /* The most that the picture may span where a sprite is, for that to be large. */
    const float span = width * view->height / LOFX_LARGE_WIDTH;
    if (reader->left > p->large.slabs.desc->max_large_sprites ||
        (limit > 0 && limit < LOFX_LARGE_WIDTH) ||
        (!lofx_outlines_hold(emitter->outlines) && scale_of(emitter) < 2)) {
        return false;
    }
    /* One that lies flat can reach into the picture from behind the eye. */
    const lofx_range depths = {-width, span / f_max(view->span_per_depth, 1e-12f)};
    return view->orthographic ? view->span_at_eye < span
                              : has_enough_within(p, item, *reader, depths);
}

lofx_large_sprites lofx_painter_describe(const lofx_draw_item *item) {
    const lofx_emitter *emitter = item->emitter;
    /* A slab could slide a sprite into the surface that it lies on. */
    const bool stays_put = emitter->may_touch_surface && emitter->is_decal;
    return (lofx_large_sprites){
        .outlines = lofx_outlines_hold(emitter->outlines) ? emitter->outlines : NULL,
        .scale = stays_put ? 1 : scale_of(emitter),
        .premultiplied = item->premultiplied,
        .adds = emitter->desc->blend == LOFX_PARTICLE_ADDITIVE,
        .spawn_center = item->instance->spawn_center,
        .stand_for = 1};
}

/* ---- Writing sprites ---- */

static void pack_axis(int16_t packed[3], lofx_vec3 unit, float length) {
    const lofx_vec3 axis = v3_scale(unit, 32767 * length);
    packed[0] = (int16_t)lrintf(axis.x);
    packed[1] = (int16_t)lrintf(axis.y);
    packed[2] = (int16_t)lrintf(axis.z);
}

static lofx_sprite_form shared_form(const lofx_draw_item *item) {
    const float aspect = item->emitter->desc->aspect;
    lofx_sprite_form form;
    pack_axis(form.right, item->right, f_min(1 / aspect, 1));
    pack_axis(form.up, item->up, f_min(aspect, 1));
    memcpy(form.region, item->emitter->region.edges, sizeof form.region);
    return form;
}

/* Large sprites are triangles on either path. A few small ones that follow them are quads too,
   which costs less than another draw call. */
static bool takes_records(const lofx_painter *p, int count) {
    enum { MOST_TO_JOIN = 256 };
    const lofx_command *open = p->list->batches.open;
    return p->list->desc.caps.shaders && p->soft.softness != SOFT_PIXELS &&
           !(open && open->type == LOFX_COMMAND_TRIANGLES && count <= MOST_TO_JOIN &&
             open->state.texture == p->state.texture && open->state.blend == p->state.blend);
}

/* Spans lie end to end, whichever commands they join. Asking in parts fills each command up. */
static void reserve(const lofx_painter *p, int count, lofx_write_job *job) {
    enum { PART = 1024 };
    const lofx_emitter *emitter = job->item->emitter;
    const bool as_records = takes_records(p, count);
    for (int first = 0; first < count; first += PART) {
        const int part = i_min(count - first, PART);
        const bool is_first = job->room == 0;
        lofx_output out;
        if (as_records) {
            const lofx_sprite_form form = shared_form(job->item);
            const lofx_sprite_span span =
                lofx_batch_sprites(p->list, &p->state, part,
                                   emitter->has_one_form && !job->item->normals_in ? &form : NULL);
            out = (lofx_output){.sprites = span.sprites, .forms = span.forms};
            job->room += span.count;
        } else {
            const lofx_quad_span span = lofx_batch_quads(
                p->list, &p->state, part, emitter->has_own_regions ? NULL : &emitter->region);
            out = (lofx_output){.vertices = span.vertices, .uvs = span.uvs};
            job->room += span.count;
        }
        if (is_first) {
            job->out = out;
        }
    }
}

static void draw_small(lofx_painter *p, const lofx_draw_item *item, lofx_reader *reader,
                       const uint32_t *ranks) {
    const bool is_plain = item->emitter->is_plain && !item->depends_on_depth && !item->normals_in &&
                          !item->is_recolored;
    lofx_write_job job = {
        is_plain ? p->world->plain_kernels->write : p->world->kernels->write, item, ranks, {0}, 0};
    lofx_slabs_close(&p->large.slabs);
    reserve(p, reader->left, &job);
    if (job.room > 0) {
        lofx_write_particles(p->world, &job, reader);
    }
}

/* Sprites with soft edges come this way too, even if they are small. */
static void draw_each(lofx_painter *p, const lofx_draw_item *item, lofx_reader *reader,
                      const uint32_t *ranks, bool are_large) {
    const lofx_large_scratch *scratch = &p->list->large;
    const lofx_output out = {.sprites = scratch->sprites, .forms = scratch->forms};
    lofx_large_sprites sprites = lofx_painter_describe(item);
    sprites.all = (lofx_sprites){scratch->sprites, scratch->forms, reader->left, false};
    sprites.footprints = scratch->footprints;
    sprites.outlines = are_large ? sprites.outlines : NULL;
    sprites.scale = are_large && p->soft.softness != SOFT_PIXELS ? sprites.scale : 1;
    sprites.write = p->soft.softness == SOFT_VERTICES ? lofx_soft_write_sprite : NULL;
    sprites.user = &p->soft;
    lofx_write_particles(
        p->world, &(lofx_write_job){p->world->kernels->write, item, ranks, out, reader->left},
        reader);
    lofx_draw_large(&p->large, &sprites);
}

/* ---- Drawing a world ---- */

typedef struct drawing {
    lofx_painter painter;
    const lofx_effect *only; /* NULL for every effect */
    int only_emitter;
} drawing;

static bool is_wanted(const drawing *d, const lofx_draw_item *item) {
    return !d->only ||
           (item->effect == d->only &&
            (d->only_emitter < 0 || item->emitter - d->only->emitters == d->only_emitter));
}

static void draw_strips(lofx_painter *p, const lofx_draw_item *item, lofx_reader *reader) {
    const lofx_emitter_desc *desc = item->emitter->desc;
    const bool is_large = !is_sweep(desc) && lofx_painter_sees_large(p, item, reader);
    const lofx_outlines *outlines = is_large ? lofx_painter_describe(item).outlines : NULL;
    lofx_strip_builder builder = strip_builder(p, item, outlines);
    lofx_slabs_close(&p->large.slabs);
    switch (desc->facing) {
    case LOFX_FACING_TRAIL: lofx_draw_trails(&builder); break;
    case LOFX_FACING_SWEEP: lofx_draw_sweep(&builder); break;
    case LOFX_FACING_BEAM: lofx_draw_beams(&builder, reader, &p->faces_left); break;
    default: lofx_draw_ribbon(p, item, reader, outlines); break;
    }
}

static void draw_particles(lofx_painter *p, const lofx_draw_item *item, lofx_reader *reader,
                           const uint32_t *ranks) {
    if (draws_strips(item->emitter->desc)) {
        draw_strips(p, item, reader);
        return;
    }
    const bool has_room = reader->left <= list_room(p->list);
    const bool are_large =
        has_room && list_has_spare_commands(p->list) && lofx_painter_sees_large(p, item, reader);
    if (are_large || (p->soft.softness == SOFT_VERTICES && has_room &&
                      reader->left <= p->list->desc.max_large_sprites)) {
        draw_each(p, item, reader, ranks, are_large);
    } else {
        draw_small(p, item, reader, ranks);
    }
}

static void draw_emitter(void *user, lofx_draw_item *item, lofx_reader *reader,
                         const uint32_t *ranks) {
    drawing *d = user;
    lofx_painter *p = &d->painter;
    if (!is_wanted(d, item)) {
        return;
    }
    lofx_painter_load(p, item);
    if (item->emitter->model) {
        lofx_draw_meshes(p, item, reader, ranks);
        return;
    }
    if (item->emitter->soft_program) {
        lofx_soft_load(&p->soft, p->world, item, &p->state);
    }
    draw_particles(p, item, reader, ranks);
    if (p->soft.softness != SOFT_NONE) {
        p->soft.softness = SOFT_NONE;
        p->state.shading = (lofx_shading){0};
    }
}

static void draw_if_opaque(void *user, lofx_draw_item *item, lofx_reader *reader,
                           const uint32_t *ranks) {
    drawing *d = user;
    if (writes_depth(&d->painter, item->emitter) && is_wanted(d, item)) {
        lofx_painter_load(&d->painter, item);
        lofx_draw_meshes(&d->painter, item, reader, ranks);
    }
}

/* They come first, so that depth hides whatever is behind them, of any effect. */
static void draw_opaque_meshes(drawing *d, lofx_walk walk) {
    lofx_painter *p = &d->painter;
    p->mesh_pass = MESHES_ALL;
    if (walk.world->opaque_mesh_count > 0 && p->list->desc.caps.depth && !walk.world->is_flat) {
        p->mesh_pass = MESHES_OPAQUE;
        walk.visit = draw_if_opaque;
        walk.unsorted = true;
        lofx_walk_world(&walk);
        p->mesh_pass = MESHES_TRANSLUCENT;
    }
}

void lofx_world_draw_only(const lofx_world *world, const lofx_camera *camera, lofx_draw_list *list,
                          const lofx_effect *effect, int emitter) {
    lofx_view view;
    if (!lofx_view_to_draw(world->ctx, &view, camera) ||
        !lofx_camera_shows(world->ctx, camera, UINT32_MAX, "a world")) {
        return;
    }
    lofx_view_stand_upright(&view, world->surfaces.up);
    view.see_through |= !list->desc.caps.depth;
    drawing d;
    d.only = effect;
    d.only_emitter = emitter;
    lofx_painter_begin(&d.painter, world, &view, list, &list->desc);
    lofx_soft_begin(&d.painter.soft, list, camera);
    const lofx_walk walk = {world, &view, list->sort_scratch,  list->desc.max_quads, draw_emitter,
                            &d,    false, list->desc.max_quads};
    lofx_batch_close(&list->batches);
    draw_opaque_meshes(&d, walk);
    lofx_draw_list_drop(list, lofx_walk_world(&walk));
    lofx_slabs_end(&d.painter.large.slabs);
}

void lofx_world_draw(const lofx_world *world, const lofx_camera *camera, lofx_draw_list *list) {
    lofx_world_draw_only(world, camera, list, NULL, -1);
}

/* ---- Inspection ----
   Reading particles back one by one, for tools and tests. */

typedef struct inspector {
    const lofx_particle_kernels *kernels;
    lofx_particle *particles; /* room for one emitter's */
    void (*visit)(void *user, const lofx_particle *particle);
    void *user;
} inspector;

static void inspect_emitter(void *user, lofx_draw_item *item, lofx_reader *reader,
                            const uint32_t *ranks) {
    const inspector *in = user;
    uint32_t count = 0;
    while (reader_advance(reader)) {
        lofx_sprite_data details[2];
        const lofx_sprite_data *own = &details[0];
        const lofx_sprite_data *drawn = &details[1];
        in->kernels->describe(item, reader->block, reader->count, &details[0]);
        details[1] = details[0];
        in->kernels->apply_view(item, reader->block, reader->count, &details[1]);
        for (int i = 0; i < reader->count; i++, count++) {
            in->particles[ranks ? ranks[count] : count] = (lofx_particle){
                .emitter = item->emitter->desc->name,
                .age = reader->block->age[i],
                .position = lane_vector(drawn->center, i),
                .velocity = lane_vector(own->velocity, i),
                .size = 2 * own->half_width[i],
                .color = {own->color[0][i], own->color[1][i], own->color[2][i], own->color[3][i]},
            };
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        in->visit(in->user, &in->particles[i]);
    }
}

lofx_result lofx_world_inspect(const lofx_world *world, const lofx_camera *camera,
                               void (*visit)(void *user, const lofx_particle *particle),
                               void *user) {
    lofx_view view;
    if (!lofx_view_from_camera(&view, camera)) {
        return lofx_fail(world->ctx, LOFX_ERROR_INVALID,
                         "the camera has no pixels, or a matrix that is singular or not finite");
    }
    view.see_through = true;
    const int room = world->pool.particle_count;
    uint32_t *scratch = lofx_alloc(world->ctx, sort_scratch_words(room), sizeof *scratch);
    inspector in = {world->kernels, lofx_alloc(world->ctx, (size_t)room, sizeof(lofx_particle)),
                    visit, user};
    const bool has_memory = scratch && in.particles;
    if (has_memory) {
        lofx_walk_world(&(lofx_walk){world, &view, scratch, room, inspect_emitter, &in, false, 0});
    }
    lofx_free(world->ctx, in.particles);
    lofx_free(world->ctx, scratch);
    return has_memory ? LOFX_OK : LOFX_ERROR_MEMORY;
}
