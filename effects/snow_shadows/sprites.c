/* Lays each shadow on the ground as a sprite, which the fallback then expands to a quad. */
#include "snow_shadows/draw.h"

/* A sprite has one colour. It takes the share on its outer side if that is less, as it usually is,
   so that a large one does not take too much there. */
static pool_site site_under(const snow_pool *pool, float x, float y, float radius) {
    pool_site site = pool_sample(pool, x, y);
    site.share = v3_min(site.share, pool_sample(pool, x + x * radius, y + y * radius).share);
    return site;
}

/* In the buffer, shadows paint the ground's light without the lamp over white. However many
   overlap, it gets no darker than that. */
static lofx_rgba8 color_for(lofx_blend blend, lofx_vec3 share, float opacity) {
    if (blend == LOFX_BLEND_MULTIPLY) {
        return shade_color(v3_scale(share, opacity));
    }
    const lofx_vec3 left = v3_sub(v3(1, 1, 1), share);
    return rgba8_of(blend == LOFX_BLEND_ALPHA ? left : v3_scale(left, opacity), opacity);
}

static void pack_axis(int16_t packed[3], lofx_vec3 axis, float longest) {
    axis = v3_scale(axis, 32766 / longest);
    packed[0] = (int16_t)axis.x;
    packed[1] = (int16_t)axis.y;
    packed[2] = (int16_t)axis.z;
}

/* Writes those of a block's shadows that show, and returns how many. */
static int write_block(const seen_lamp *lamp, lofx_blend blend, int first, lofx_sprite *sprites,
                       lofx_sprite_form *forms) {
    blot_block blots;
    lamp->shadows->motion->find(&lamp->moment, first, &blots);
    int count = 0;
    for (int i = 0; i < i_min(lamp->moment.thinning.count - first, BLOT_BLOCK); i++) {
        const float opacity = blots.opacity[i] * lamp->clarity;
        if (opacity * 255 < 0.5f) {
            continue;
        }
        const pool_site site = site_under(lamp->pool, blots.x[i], blots.y[i], blots.radius[i]);
        const lofx_vec3 reach = v3_max(v3_abs(site.across), v3_abs(site.along));
        const float longest = f_max(f_max(reach.x, reach.y), reach.z);
        if (longest > 1e-12f && !v3_is_zero(site.share)) {
            sprites[count] = (lofx_sprite){site.point, longest * blots.radius[i],
                                           color_for(blend, site.share, opacity)};
            forms[count] = (lofx_sprite_form){.region = {0, 0, UINT16_MAX, UINT16_MAX}};
            pack_axis(forms[count].right, site.across, longest);
            pack_axis(forms[count].up, site.along, longest);
            count++;
        }
    }
    return count;
}

static int write_records(const seen_lamp *lamp, lofx_command *command) {
    const int most = lamp->moment.thinning.count;
    lofx_sprite *sprites = lofx_draw_list_reserve(lamp->list, (size_t)most * sizeof *sprites);
    lofx_sprite_form *forms = lofx_draw_list_reserve(lamp->list, (size_t)most * sizeof *forms);
    int count = 0;
    for (int first = 0; sprites && forms && first < most; first += BLOT_BLOCK) {
        count += write_block(lamp, command->state.blend, first, sprites + count, forms + count);
    }
    command->type = LOFX_COMMAND_SPRITES;
    command->as.sprites = (lofx_sprites){sprites, forms, count, false};
    return count;
}

static int write_quads(const seen_lamp *lamp, lofx_command *command) {
    const int most = lamp->moment.thinning.count;
    lofx_vertex *vertices = lofx_draw_list_reserve(lamp->list, (size_t)most * 4 * sizeof *vertices);
    lofx_uv *uvs = lofx_draw_list_reserve(lamp->list, (size_t)most * 4 * sizeof *uvs);
    int count = 0;
    for (int first = 0; vertices && uvs && first < most; first += BLOT_BLOCK) {
        lofx_sprite sprites[BLOT_BLOCK];
        lofx_sprite_form forms[BLOT_BLOCK];
        const int shown = write_block(lamp, command->state.blend, first, sprites, forms);
        lofx_sprites_expand(&(lofx_sprites){sprites, forms, shown, false},
                            vertices + (size_t)count * 4, uvs + (size_t)count * 4);
        count += shown;
    }
    command->as.triangles = (lofx_triangles){.vertices = vertices,
                                             .uvs = uvs,
                                             .indices = lamp->shadows->quad_indices,
                                             .vertex_count = count * 4,
                                             .index_count = count * 6};
    return count;
}

void lofx_snow_draw_sprites(const seen_lamp *lamp, const lofx_command *how) {
    lofx_command command = {.stage = how->stage, .state = how->state};
    command.state.texture = lamp->shadows->blot;
    if ((lamp->list->desc.caps.shaders ? write_records : write_quads)(lamp, &command) > 0) {
        lofx_draw_list_add(lamp->list, &command);
    }
}
