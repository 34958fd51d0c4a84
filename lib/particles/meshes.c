#include "particles/meshes.h"

#include "draw/fog_planes.h"
#include "draw/model.h"
#include "particles/face_light.h"
#include "particles/write.h"

enum { WAITING_QUADS = 64, CACHED_VERTICES = 128 };

typedef struct mesh_job {
    const lofx_draw_item *item;
    lofx_draw_list *list;
    lofx_draw_state state;
    bool premultiplied;
    lofx_mesh_pass pass;
    int64_t *faces_left; /* the painter's */
} mesh_job;

/* One particle. A point p of the model lies at origin + axes p. */
typedef struct placed_mesh {
    lofx_vec3 origin, axes[3];
    lofx_vec3 duals[3]; /* the axes that turn a normal, and whose dot products undo `axes` */
    lofx_vec3 eye;      /* in the model's space; with parallel sight, the way toward it */
    lofx_vec3 color;
    float alpha;
    lofx_rect region;
} placed_mesh;

typedef struct cached_vertex {
    uint32_t mesh, key; /* the key is its index and its side */
    lofx_vertex vertex;
} cached_vertex;

typedef struct mesh_writer {
    const mesh_job *job;
    const lofx_model *model;
    bool two_sided;
    lofx_face_light light;
    lofx_fog_planes fog;
    placed_mesh mesh;
    uint32_t mesh_number; /* from 1 */
    cached_vertex cache[CACHED_VERTICES];
    int waiting;
    lofx_vertex vertices[4 * WAITING_QUADS];
    lofx_uv uvs[4 * WAITING_QUADS];
} mesh_writer;

static lofx_vec3 combine(const lofx_vec3 axes[3], lofx_vec3 by) {
    return v3_add_scaled(v3_add_scaled(v3_scale(axes[0], by.x), axes[1], by.y), axes[2], by.z);
}

static lofx_vec3 project(const lofx_vec3 axes[3], lofx_vec3 vector) {
    return v3(v3_dot(axes[0], vector), v3_dot(axes[1], vector), v3_dot(axes[2], vector));
}

static lofx_vec3 color_vector(lofx_rgba8 c) { return v3_scale(v3(c.r, c.g, c.b), 1.0f / 255); }

/* ---- Placing ---- */

/* The same rule as for sprites: see apply_fog() in kernels/view.h. */
static float alpha_in_fog(const mesh_writer *w, const lofx_sprite *record) {
    const lofx_emitter_desc *desc = w->job->item->emitter->desc;
    const float clear = fog_clearness(&w->fog, record->center);
    const float left = desc->blend != LOFX_PARTICLE_ALPHA ? clear
                       : desc->texture                    ? f_min(2 * clear, 1)
                                                          : 1;
    return (float)record->color.a / 255 * left;
}

/* False if there is nothing to draw in this pass. */
static bool place_mesh(mesh_writer *w, const lofx_sprite *record, const lofx_sprite_form *form) {
    const lofx_draw_item *item = w->job->item;
    const lofx_view *view = item->view;
    placed_mesh *m = &w->mesh;
    m->alpha = alpha_in_fog(w, record);
    const bool is_opaque = m->alpha > 0.998f && item->emitter->can_be_opaque;
    const float scale = 2 * record->radius * model_fit(w->model);
    const lofx_vec3 reach = v3_scale(v3(1, 1, 1), 1.74f * record->radius);
    if (w->job->pass == (is_opaque ? MESHES_TRANSLUCENT : MESHES_OPAQUE) ||
        !(scale > 1e-12f && scale < 1e12f) ||
        !lofx_view_may_show(
            view, (lofx_box){v3_sub(record->center, reach), v3_add(record->center, reach)})) {
        return false;
    }
    const lofx_vec3 x = unpack_axis(form->right, scale);
    const lofx_vec3 y = unpack_axis(form->up, scale);
    m->axes[0] = x;
    m->axes[1] = y;
    m->axes[2] = v3_scale(v3_cross(x, v3_unit_or(y, view->up)), item->handedness);
    for (int k = 0; k < 3; k++) {
        m->duals[k] = v3_scale(m->axes[k], 1 / f_max(v3_dot(m->axes[k], m->axes[k]), 1e-32f));
    }
    const lofx_box box = w->model->box;
    m->origin = v3_sub(record->center, combine(m->axes, v3_mix(box.min, box.max, 0.5f)));
    m->eye = project(m->duals, view->orthographic ? v3_scale(view_parallel_sight(view), -1)
                                                  : v3_sub(view->eye, m->origin));
    m->color = color_vector(record->color);
    const uint16_t *edges = form->region;
    m->region =
        (lofx_rect){(float)edges[0] / 65535, (float)edges[1] / 65535,
                    (float)(edges[2] - edges[0]) / 65535, (float)(edges[3] - edges[1]) / 65535};
    w->mesh_number++;
    return true;
}

/* ---- Vertices ---- */

static lofx_rgba8 shade(const mesh_writer *w, int index, lofx_vec3 point, lofx_vec3 normal,
                        bool is_back) {
    const placed_mesh *m = &w->mesh;
    const lofx_view *view = w->job->item->view;
    const lofx_particle_blend blend = w->job->item->emitter->desc->blend;
    const lofx_vec3 front =
        w->model->colors ? v3_mul(m->color, color_vector(w->model->colors[index])) : m->color;
    const lofx_vec3 outward = v3_unit_or(combine(m->duals, normal), view->up);
    lofx_vec3 color = lofx_light_face(&w->light, is_back ? color_of_back(&w->light, front) : front,
                                      point, v3_scale(outward, is_back ? -1 : 1));
    if (view->fog.mode != LOFX_FOG_NONE && blend == LOFX_PARTICLE_ALPHA) {
        const lofx_color fog = view->fog.color;
        color = v3_mix(v3(fog.r, fog.g, fog.b), color, fog_clearness(&w->fog, point));
    }
    const bool premultiplied = w->job->premultiplied;
    color = v3_scale(color, premultiplied ? m->alpha : 1);
    return (lofx_rgba8){
        unit_to_byte(color.x), unit_to_byte(color.y), unit_to_byte(color.z),
        unit_to_byte(premultiplied && blend == LOFX_PARTICLE_ADDITIVE ? 0 : m->alpha)};
}

static lofx_vec3 position_of(const mesh_writer *w, int index) {
    return v3_add(w->mesh.origin, combine(w->mesh.axes, w->model->positions[index]));
}

/* Neighbouring faces share a vertex that has a normal of its own, so its light is kept. */
static lofx_vertex smooth_vertex(mesh_writer *w, uint16_t index, bool is_back) {
    cached_vertex *cached = &w->cache[index % CACHED_VERTICES];
    const uint32_t key = 2U * index + is_back;
    if (cached->mesh != w->mesh_number || cached->key != key) {
        const lofx_vec3 point = position_of(w, index);
        *cached =
            (cached_vertex){w->mesh_number,
                            key,
                            {point, shade(w, index, point, w->model->normals[index], is_back)}};
    }
    return cached->vertex;
}

static void flush(mesh_writer *w) {
    const lofx_quad_span span = lofx_batch_quads(w->job->list, &w->job->state, w->waiting, NULL);
    if (span.count > 0) {
        memcpy(span.vertices, w->vertices, 4 * (size_t)span.count * sizeof *w->vertices);
        memcpy(span.uvs, w->uvs, 4 * (size_t)span.count * sizeof *w->uvs);
    }
    w->waiting = 0;
}

static void write_face(mesh_writer *w, const lofx_model_face *face, bool is_back) {
    const lofx_model *model = w->model;
    const lofx_draw_item *item = w->job->item;
    const lofx_rect region = w->mesh.region;
    const bool varies = model->colors || item->lighting || item->view->fog.mode != LOFX_FOG_NONE;
    lofx_vertex *vertices = w->vertices + 4 * (size_t)w->waiting;
    lofx_uv *uvs = w->uvs + 4 * (size_t)w->waiting;
    const lofx_vertex *flat = NULL; /* a corner that has the colour of all those with no normal */
    for (int k = 0; k < 4; k++) {
        const uint16_t index = face->corners[k];
        const lofx_uv uv = model_uv(model, index);
        uvs[k] = (lofx_uv){f_min(region.x + uv.u * region.width, 1),
                           f_min(region.y + uv.v * region.height, 1)};
        if (k == 3 && index == face->corners[2]) {
            vertices[k] = vertices[2];
        } else if (model->normals && !v3_is_zero(model->normals[index])) {
            vertices[k] = smooth_vertex(w, index, is_back);
        } else {
            const lofx_vec3 point = position_of(w, index);
            vertices[k] = (lofx_vertex){
                point, flat ? flat->color : shade(w, index, point, face->normal, is_back)};
            flat = varies ? NULL : &vertices[k];
        }
    }
    if (++w->waiting == WAITING_QUADS) {
        flush(w);
    }
}

/* ---- The order of faces ---- */

static bool shows_back(const mesh_writer *w, const lofx_model_face *face) {
    const lofx_vec3 to_eye = w->job->item->view->orthographic
                                 ? w->mesh.eye
                                 : v3_sub(w->mesh.eye, w->model->positions[face->corners[0]]);
    return v3_dot(face->normal, to_eye) <= 0;
}

static void write_side(mesh_writer *w, bool is_back) {
    const lofx_model_face *faces = w->model->faces;
    for (const lofx_model_face *face = faces; face < faces + w->model->face_count; face++) {
        if (shows_back(w, face) == is_back) {
            write_face(w, face, is_back);
        }
    }
}

/* From far to near. It sorts in the list's spare memory, and returns false if that is too small. */
static bool write_sorted(mesh_writer *w) {
    const lofx_model *model = w->model;
    const size_t count = (size_t)model->face_count;
    uint32_t *order =
        lofx_draw_list_scratch(w->job->list, (LOFX_SORT_WORDS + 1) * count * sizeof *order);
    if (!order) {
        return false;
    }
    uint32_t *keys = order + count;
    const lofx_vec3 ahead = project(w->mesh.axes, w->job->item->view->forward);
    for (size_t i = 0; i < count; i++) {
        const uint16_t *corners = model->faces[i].corners;
        float depth = 0;
        for (int k = 0; k < 4; k++) {
            depth += v3_dot(model->positions[corners[k]], ahead);
        }
        keys[i] = sort_key(depth);
    }
    lofx_rank(keys, (int)count);
    for (uint32_t i = 0; i < count; i++) {
        order[keys[i]] = i;
    }
    for (size_t i = 0; i < count; i++) {
        const lofx_model_face *face = &model->faces[order[i]];
        const bool is_back = shows_back(w, face);
        if (!is_back || w->two_sided) {
            write_face(w, face, is_back);
        }
    }
    return true;
}

/* The built-in meshes are convex, so no front face hides another. */
static void write_mesh(mesh_writer *w) {
    const lofx_emitter_desc *desc = w->job->item->emitter->desc;
    if (desc->model && desc->blend == LOFX_PARTICLE_ALPHA && w->job->pass != MESHES_OPAQUE &&
        write_sorted(w)) {
        return;
    }
    if (w->two_sided) {
        write_side(w, true);
    }
    write_side(w, false);
}

/* Draws a mesh at each record that belongs to the job's pass. A record's axes are its mesh's x and
   y, and its colour is unlit, with straight alpha. */
static void draw_records(const mesh_job *job, const lofx_sprites *records) {
    const lofx_emitter_desc *desc = job->item->emitter->desc;
    const bool is_open = desc->mesh == LOFX_MESH_RING || desc->mesh == LOFX_MESH_TUBE;
    mesh_writer w;
    w.job = job;
    w.model = job->item->emitter->model;
    w.two_sided = desc->two_sided || (is_open && !desc->model);
    w.light = lofx_face_light_of(job->item);
    w.fog = fog_planes_of(job->item->view);
    w.mesh_number = 0;
    w.waiting = 0;
    memset(w.cache, 0, sizeof w.cache);
    for (int i = 0; i < records->count; i++) {
        if (!place_mesh(&w, &records->sprites[i], &records->forms[i])) {
            continue;
        }
        if (list_room(job->list) > 0 && *job->faces_left > 0) {
            *job->faces_left -= w.model->face_count;
            write_mesh(&w);
        } else {
            lofx_draw_list_drop(job->list, w.model->face_count);
        }
    }
    flush(&w);
}

void lofx_draw_meshes(lofx_painter *p, lofx_draw_item *item, lofx_reader *reader,
                      const uint32_t *ranks) {
    const lofx_large_scratch *scratch = &p->list->large;
    mesh_job job = {item,
                    p->list,
                    p->state,
                    item->premultiplied,
                    writes_depth(p, item->emitter) ? p->mesh_pass : MESHES_ALL,
                    &p->faces_left};
    job.state.texture = item->emitter->desc->texture ? job.state.texture : NULL;
    if (job.pass == MESHES_OPAQUE) {
        job.state.blend = LOFX_BLEND_NONE;
        job.state.depth = LOFX_DEPTH_WRITE;
    }
    item->premultiplied = false;
    lofx_slabs_close(&p->large.slabs);
    if (ranks && reader->left <= p->list->desc.max_large_sprites) {
        const lofx_sprites all = {scratch->sprites, scratch->forms, reader->left, false};
        const lofx_output out = {.sprites = scratch->sprites, .forms = scratch->forms};
        lofx_write_particles(
            p->world, &(lofx_write_job){p->world->kernels->write, item, ranks, out, all.count},
            reader);
        draw_records(&job, &all);
        return;
    }
    _Alignas(LOFX_CACHE_LINE) lofx_sprite sprites[LOFX_BLOCK];
    _Alignas(LOFX_CACHE_LINE) lofx_sprite_form forms[LOFX_BLOCK];
    for (int at = reader->at; reader_advance(reader); at = reader->at) {
        lofx_reader one = {.pool = reader->pool, .at = at, .left = reader->count};
        p->world->kernels->write(item, &one, &(lofx_output){.sprites = sprites, .forms = forms});
        draw_records(&job, &(lofx_sprites){sprites, forms, reader->count, false});
    }
}
