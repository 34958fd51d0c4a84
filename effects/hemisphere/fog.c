/* The fallback's fog. It is a second pass, because it differs for each camera and must cover the
   texture too. Fog is not linear across a large triangle, but depth is, so that indexes a ramp. */
#include "hemisphere/model.h"

#include "draw/list.h"
#include "draw/texture.h"

/* The ramp's first row is for linear fog, and its second for exponential. Coordinates may not leave
   it, so most of it is margin: clear before `ZERO`, and solid soon after. */
enum { WIDTH = 512, ZERO = 192, TEXELS_A_UNIT = 8 };

lofx_texture *lofx_fog_ramp_create(lofx_context *ctx) {
    const uint64_t key = 0x6c6f6678666f6772; /* "lofxfogr" */
    lofx_texture *ramp = lofx_texture_find(ctx, key);
    if (ramp || !(ramp = lofx_texture_create_blank(ctx, WIDTH, 2))) {
        return ramp;
    }
    ramp->resource.key = key;
    lofx_rgba8 *texels = (lofx_rgba8 *)lofx_texture_edit(ramp);
    for (int i = ZERO; i < WIDTH; i++) {
        const float units = (float)(i - ZERO) / TEXELS_A_UNIT;
        const uint8_t linear = unit_to_byte(f_min(units, 1));
        const uint8_t exponential = unit_to_byte(1 - expf(-units));
        texels[i] = (lofx_rgba8){linear, linear, linear, linear};
        texels[WIDTH + i] = (lofx_rgba8){exponential, exponential, exponential, exponential};
    }
    return ramp;
}

/* Writes each vertex's place in the ramp. False if none is in fog. */
static bool index_ramp(const lofx_fog_planes *fog, const lofx_vertex *vertices, int count,
                       lofx_uv *uvs) {
    const bool is_linear = !v3_is_zero(fog->ramp.slope);
    bool shows = false;
    for (int i = 0; i < count; i++) {
        const lofx_vec3 at = vertices[i].position;
        const float units =
            is_linear ? 1 - linear_at(fog->ramp, at) : linear_at(fog->thickness, at);
        uvs[i] = (lofx_uv){f_clamp((ZERO + 0.5f + units * TEXELS_A_UNIT) / WIDTH, 0, 1),
                           is_linear ? 0.25f : 0.75f};
        shows = shows || units > 0;
    }
    return shows;
}

static void draw_with_ramp(const lofx_hemisphere *lit, const lofx_fog_planes *fog,
                           lofx_command *command, lofx_draw_list *list) {
    lofx_triangles *triangles = &command->as.triangles;
    lofx_uv *uvs = lofx_draw_list_reserve(list, (size_t)triangles->vertex_count * sizeof *uvs);
    if (uvs && index_ramp(fog, triangles->vertices, triangles->vertex_count, uvs)) {
        triangles->uvs = uvs;
        command->state.texture = lit->fog_ramp;
        command->state.repeat = false;
        command->state.blend =
            list->desc.caps.premultiplied ? LOFX_BLEND_PREMULTIPLIED : LOFX_BLEND_ALPHA;
        lofx_draw_list_add(list, command);
    }
}

static void draw_by_vertex(const lofx_hemisphere *lit, const lofx_fog_planes *fog,
                           lofx_command *command, lofx_vertex *vertices, lofx_draw_list *list) {
    bool shows = false;
    for (int i = 0; i < command->as.triangles.vertex_count; i++) {
        vertices[i].color.a = unit_to_byte(1 - fog_clearness(fog, vertices[i].position));
        shows = shows || vertices[i].color.a > 0;
    }
    command->state.texture = NULL;
    command->state.blend = LOFX_BLEND_ALPHA;
    if (shows) {
        lit_add(lit, command, list);
    }
}

void lofx_hemisphere_draw_fog(const lofx_hemisphere *lit, lofx_lit_drawing *drawing,
                              lofx_draw_list *list) {
    lofx_triangles *triangles = &drawing->command.as.triangles;
    lofx_vertex *fogged =
        lofx_draw_list_reserve(list, (size_t)triangles->vertex_count * sizeof *fogged);
    if (!fogged) {
        return;
    }
    const lofx_vec3 fog = drawing->fog_color;
    const lofx_rgba8 color = {unit_to_byte(fog.x), unit_to_byte(fog.y), unit_to_byte(fog.z), 255};
    for (int i = 0; i < triangles->vertex_count; i++) {
        fogged[i] = (lofx_vertex){triangles->vertices[i].position, color};
    }
    triangles->vertices = fogged;
    /* Where the texture is cut into tiles, fog must be cut alike, or its depths would differ. */
    const lofx_caps *caps = &list->desc.caps;
    if ((lit_repeats(lit) && !caps->repeat) || caps->max_texture_size < WIDTH) {
        draw_by_vertex(lit, &drawing->fog, &drawing->command, fogged, list);
    } else {
        draw_with_ramp(lit, &drawing->fog, &drawing->command, list);
    }
}
