/* Draws the pools. A blend can at most double the picture, so a bright pool takes several passes,
   each over only the triangles that need it. Light that is left after the last is added. */
#include "draw/fog_planes.h"
#include "draw/list.h"
#include "lamps/glow.h"
#include "lamps/model.h"

/* The uniforms of pool.vert, in order. Colours are as they would show on a typical surface. */
typedef struct pool_pass {
    lofx_fog_planes fog;
    lofx_vec3 own, rival, albedo, fog_color;
    float gained;     /* by the earlier passes, over what the picture held before them */
    float multiplies; /* 1 + `gained`, or 0 if this pass adds */
    float adds;       /* 1 or 0 */
} pool_pass;

static float pass_channel(const pool_pass *pass, float wanted, float held) {
    held = f_max(held, 1e-5f);
    return (wanted - pass->gained * held) / (pass->multiplies * held + pass->adds);
}

/* pool.vert does the same. Fog is no surface, so the gain allows for its part of the picture. */
static lofx_rgba8 pass_color(const pool_pass *pass, lofx_vec3 position, const pool_light *light) {
    const float clear = fog_clearness(&pass->fog, position);
    const lofx_vec3 wanted = v3_scale(pass->own, light->own * clear);
    const lofx_vec3 surface =
        v3_add_scaled(v3_mul(light->before, pass->albedo), pass->rival, light->rival);
    const lofx_vec3 held = v3_mix(pass->fog_color, surface, clear);
    return (lofx_rgba8){unit_to_byte(pass_channel(pass, wanted.x, held.x)),
                        unit_to_byte(pass_channel(pass, wanted.y, held.y)),
                        unit_to_byte(pass_channel(pass, wanted.z, held.z)),
                        unit_to_byte(pass->adds)};
}

static void add_fallback(const pool_part *part, const pool_pass *pass, lofx_command command,
                         lofx_draw_list *list) {
    const int count = command.as.triangles.vertex_count;
    lofx_vertex *vertices = lofx_draw_list_reserve(list, (size_t)count * sizeof *vertices);
    if (vertices) {
        for (int i = 0; i < count; i++) {
            const lofx_vec3 position = part->vertices[i].position;
            vertices[i] = (lofx_vertex){position, pass_color(pass, position, &part->lights[i])};
        }
        command.as.triangles.vertices = vertices;
        lofx_draw_list_add(list, &command);
    }
}

static void add_shaded(const pool_part *part, const pool_pass *pass, lofx_program *program,
                       lofx_command command, lofx_draw_list *list) {
    float *uniforms = lofx_draw_list_reserve(list, sizeof *pass);
    if (uniforms) {
        memcpy(uniforms, pass, sizeof *pass);
        lofx_stream *streams = command.as.triangles.streams;
        streams[0] = (lofx_stream){&part->lights->before.x, 4, sizeof(pool_light)};
        streams[1] = (lofx_stream){&part->lights->rival, 1, sizeof(pool_light)};
        command.state.shading = (lofx_shading){.program = program, .uniforms = uniforms};
        lofx_draw_list_add(list, &command);
    }
}

static lofx_vec3 channels_of(lofx_color color) { return v3(color.r, color.g, color.b); }

static lofx_vec3 shown_color(const lofx_lamps *lamps, int index) {
    return v3_scale(v3_mul(lamps->pools[index].spot.color, channels_of(lamps->desc.albedo)),
                    lamps->desc.pool * lofx_lamps_brightness(lamps, index));
}

/* At the lowest quality, one pass keeps the texture and the rest of the light is added. */
static int count_passes(const lofx_lamps *lamps) {
    const int most = lamps->desc.passes;
    return (int)(f_mix((float)i_min(most, 1), (float)most, lamps->ctx->quality) + 0.5f);
}

static void draw_part(const lofx_lamps *lamps, int index, const pool_part *part,
                      const lamp_view *seen) {
    const lamp_pool *pool = &lamps->pools[index];
    lofx_command command = {.stage = LOFX_STAGE_GROUND, .state = seen->state};
    command.state.depth_bias = seen->list->desc.caps.depth ? 1 : 0;
    /* The dark side of a thin wall is in the same place as its lit side. */
    command.state.cull = view_far_side(seen->view);
    command.as.triangles =
        (lofx_triangles){.vertices = part->vertices, .indices = part->indices, .mesh = part->mesh};
    pool_pass pass = {
        .fog = seen->fog,
        .own = shown_color(lamps, index),
        .rival = pool->rival == NO_RIVAL ? v3(0, 0, 0) : shown_color(lamps, pool->rival),
        .albedo = channels_of(lamps->desc.albedo),
        .fog_color = v3_min(v3_max(channels_of(seen->view->fog.color), v3(0, 0, 0)), v3(1, 1, 1))};
    const int passes = count_passes(lamps);
    for (int i = 0; i <= passes && part->index_counts[i] > 0; i++) {
        pass.gained = (float)(1 << i) - 1;
        pass.adds = i == passes ? 1 : 0;
        pass.multiplies = i == passes ? 0 : 1 + pass.gained;
        command.state.blend = i == passes ? LOFX_BLEND_ADDITIVE : LOFX_BLEND_MULTIPLY;
        command.as.triangles.index_count = part->index_counts[i];
        command.as.triangles.vertex_count = part->vertex_counts[i];
        if (list_can_shade(seen->list, lamps->program)) {
            add_shaded(part, &pass, lamps->program, command, seen->list);
        } else {
            add_fallback(part, &pass, command, seen->list);
        }
    }
}

static void draw_pool(const lofx_lamps *lamps, int index, const lamp_view *seen) {
    const lamp_pool *pool = &lamps->pools[index];
    if ((!pool->has_bodies && pool->fixed.index_counts[0] == 0) ||
        !lofx_view_may_show(seen->view, box_moved(pool->bounds, pool->spot.position))) {
        return;
    }
    draw_part(lamps, index, pool->has_bodies ? &pool->unshaded : &pool->fixed, seen);
    if (pool->has_bodies) {
        draw_part(lamps, index, &pool->overlay, seen);
    }
}

static lamp_view view_lamp(const lamp_pool *pool, const lofx_camera *camera, const lofx_view *view,
                           lofx_draw_list *list) {
    const lofx_vec3 bulb = pool->spot.position;
    const float model[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, bulb.x, bulb.y, bulb.z, 1};
    lamp_view seen = {.view = view,
                      .list = list,
                      .clip_plane = camera->clip_plane,
                      .fog = fog_planes_before(view, model),
                      .state.depth = list->desc.caps.depth ? LOFX_DEPTH_TEST : LOFX_DEPTH_OFF};
    lofx_view_place(view, &seen.state);
    lofx_matrix_multiply(seen.state.transform, model, seen.state.transform);
    return seen;
}

void lofx_lamps_draw(const lofx_lamps *lamps, const lofx_camera *camera, lofx_draw_list *list) {
    lofx_view view;
    if (!lofx_camera_shows(lamps->ctx, camera, lamps->desc.layers, "lamps") ||
        !lofx_view_to_draw(lamps->ctx, &view, camera)) {
        return;
    }
    lofx_lamps_refresh((lofx_lamps *)lamps); /* the pools are only a cache */
    /* Every pool comes first, or one could multiply a glow where the stages run as one. */
    for (int i = 0; i < lamps->pool_count; i++) {
        const lamp_pool *pool = &lamps->pools[i];
        if (pool->source.layers & camera->layers && lofx_lamps_brightness(lamps, i) > 0) {
            const lamp_view seen = view_lamp(pool, camera, &view, list);
            draw_pool(lamps, i, &seen);
        }
    }
    for (int i = 0; i < lamps->desc.max_lamps; i++) {
        if (lofx_lamps_brightness(lamps, i) > 0) {
            const lamp_view seen = view_lamp(&lamps->pools[i], camera, &view, list);
            lofx_lamp_draw_glow(lamps, i, &seen);
        }
    }
}
