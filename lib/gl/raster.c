/* Turns a command's state into GL's. */
#include "core/vector.h"
#include "gl/renderer.h"

static int nearest_pixel(float position, int size) {
    return (int)lroundf(f_clamp(position, 0, (float)size));
}

static void set_scissor(lofx_gl *gl, lofx_rect rect, bool always) {
    lofx_area box = gl->pass.viewport;
    const bool in_games = gl->pass.has_scissor && gl->pass.confined && !gl->pass.target;
    always = always || in_games;
    gl_switch(&gl->cache, GL_SCISSOR_TEST, always || rect.width != 0);
    if (rect.width != 0) {
        const int left = nearest_pixel(rect.x, box.width);
        const int top = nearest_pixel(rect.y, box.height);
        const int right = i_max(nearest_pixel(rect.x + rect.width, box.width), left);
        const int bottom = i_max(nearest_pixel(rect.y + rect.height, box.height), top);
        box = (lofx_area){box.x + left, box.y + box.height - bottom, right - left, bottom - top};
    } else if (!always) {
        return;
    }
    if (in_games) {
        const GLint *games = lofx_gl_before(&gl->cache, GL_SCISSOR_BOX);
        box = gl_intersect(box, (lofx_area){games[0], games[1], games[2], games[3]});
    }
    gl_integers(&gl->cache, GL_SCISSOR_BOX, box.x, box.y, box.width, box.height);
}

/* Whether all that it draws has alpha 1. A program answers for its own alpha. */
static bool is_opaque(lofx_gl *gl, const lofx_command *command) {
    if (command->type != LOFX_COMMAND_TRIANGLES || command->state.shading.program) {
        return command->type == LOFX_COMMAND_TRIANGLES;
    }
    const lofx_triangles *triangles = &command->as.triangles;
    unsigned alpha = 255;
    for (int i = 0; i < triangles->vertex_count; i++) {
        alpha &= triangles->vertices[i].color.a;
    }
    return alpha == 255 && lofx_gl_texture_is_opaque(gl, command->state.texture);
}

/* The game's alpha is coverage: it may rise, but never falls and never passes 1. Says whether
   alpha would break that rule if it were blended as colour is. */
static bool needs_own_alpha(lofx_gl *gl, const lofx_command *command) {
    const lofx_blend blend = command->state.blend;
    if (command->state.target || blend == LOFX_BLEND_PREMULTIPLIED ||
        blend == LOFX_BLEND_MULTIPLY) {
        return false;
    }
    return blend != LOFX_BLEND_NONE || !is_opaque(gl, command);
}

static void set_blend(lofx_gl *gl, lofx_blend blend, bool own_alpha) {
    static const GLint factors[][2] = {
        [LOFX_BLEND_NONE] = {GL_ONE, GL_ZERO},
        [LOFX_BLEND_PREMULTIPLIED] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [LOFX_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA},
        [LOFX_BLEND_ALPHA] = {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
        [LOFX_BLEND_ADDITIVE] = {GL_SRC_ALPHA, GL_ONE},
        [LOFX_BLEND_SUBTRACT] = {GL_ONE, GL_ONE},
    };
    static const GLint keeps[2] = {GL_ZERO, GL_ONE};
    const GLint *covers = factors[LOFX_BLEND_PREMULTIPLIED];
    const GLint *color = factors[blend];
    const bool is_light = blend == LOFX_BLEND_ADDITIVE || blend == LOFX_BLEND_SUBTRACT;
    const GLint *alpha = !own_alpha ? color : is_light ? keeps : covers;
    const bool separate = gl->driver.api.BlendFuncSeparate != NULL;
    const bool blends = blend != LOFX_BLEND_NONE || (own_alpha && separate);
    gl_switch(&gl->cache, GL_BLEND, blends);
    if (blends && gl->info.caps.subtract) {
        const GLint equation =
            blend == LOFX_BLEND_SUBTRACT ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD;
        gl_integers(&gl->cache, GL_BLEND_EQUATION, equation, GL_FUNC_ADD, 0, 0);
    }
    if (blends && separate) {
        gl_integers(&gl->cache, GL_BLEND_SRC_RGB, color[0], color[1], alpha[0], alpha[1]);
    } else if (blends) {
        gl_integers(&gl->cache, GL_BLEND_SRC, color[0], color[1], 0, 0);
    }
}

/* The game's depth buffer was filled under its own depth mode, so that is followed. What has no
   depth gets the wider range, and is clipped as it would be anywhere. */
static void set_clip_control(lofx_gl *gl, bool follows) {
    if (gl->driver.api.ClipControl) {
        const GLint games = lofx_gl_before(&gl->cache, GL_CLIP_ORIGIN)[1];
        gl_integers(&gl->cache, GL_CLIP_ORIGIN, GL_LOWER_LEFT,
                    follows ? games : GL_NEGATIVE_ONE_TO_ONE, 0, 0);
    }
}

/* A game may reverse its depth with the projection, or with glDepthRange. */
static bool nearer_is_greater(lofx_gl *gl, const lofx_draw_state *state) {
    const GLfloat *range = lofx_gl_floats_before(&gl->cache, GL_DEPTH_RANGE);
    return state->reversed_depth != (range[0] > range[1]);
}

static void set_depth(lofx_gl *gl, const lofx_draw_state *state) {
    static const GLenum tests[2][2] = {{GL_LEQUAL, GL_LESS}, {GL_GEQUAL, GL_GREATER}};
    lofx_gl_state_cache *cache = &gl->cache;
    const lofx_depth depth = state->target ? LOFX_DEPTH_OFF : state->depth;
    set_clip_control(gl, depth != LOFX_DEPTH_OFF &&
                             state->clip_depth != LOFX_CLIP_DEPTH_MINUS_ONE_TO_ONE);
    gl_switch(cache, GL_DEPTH_TEST, depth != LOFX_DEPTH_OFF);
    if (depth == LOFX_DEPTH_OFF) {
        return;
    }
    const bool reversed = nearer_is_greater(gl, state);
    const float bias = reversed ? -state->depth_bias : state->depth_bias;
    gl_integer(cache, GL_DEPTH_FUNC, tests[reversed][depth == LOFX_DEPTH_ONCE]);
    gl_integer(cache, GL_DEPTH_WRITEMASK, depth != LOFX_DEPTH_TEST);
    gl_switch(cache, GL_POLYGON_OFFSET_FILL, bias != 0);
    if (bias != 0) {
        lofx_gl_set(cache, gl_key(LOFX_GL_FLOATS, GL_POLYGON_OFFSET_FACTOR),
                    &(lofx_gl_value){.f = {-bias, -2 * bias}});
    }
}

/* Alpha is written only with all three colours. A target that has none leaves alone the game's,
   or that of a texture whose format has to have some. */
static void set_color_mask(lofx_gl *gl, unsigned masked, bool spares_alpha) {
    const bool alpha = !masked && !spares_alpha && !gl->pass.target_spares_alpha;
    gl_integers(&gl->cache, GL_COLOR_WRITEMASK, !(masked & LOFX_CHANNEL_RED),
                !(masked & LOFX_CHANNEL_GREEN), !(masked & LOFX_CHANNEL_BLUE), alpha);
}

static lofx_result bind_textures(lofx_gl *gl, const lofx_draw_state *state) {
    const int count = state->shading.program ? 1 + LOFX_MAX_MORE_TEXTURES : 1;
    GLuint names[1 + LOFX_MAX_MORE_TEXTURES];
    /* An upload takes over unit 0, so all of them come first. */
    for (int unit = 0; unit < count; unit++) {
        names[unit] =
            lofx_gl_texture_name(gl, unit ? state->shading.more_textures[unit - 1] : state->texture,
                                 state->repeat && unit == 0);
        if (!names[unit]) {
            return LOFX_ERROR_MEMORY;
        }
    }
    for (int unit = 0; unit < count; unit++) {
        lofx_gl_set_integer(
            &gl->cache, (lofx_gl_key){LOFX_GL_INTEGERS, GL_TEXTURE_BINDING_2D, unit}, names[unit]);
        if (gl->driver.api.BindSampler) {
            lofx_gl_set_default(&gl->cache,
                                (lofx_gl_key){LOFX_GL_INTEGERS, GL_SAMPLER_BINDING, unit});
        }
        if (gl->driver.fixed_function && gl->driver.api.desktop >= 14) {
            lofx_gl_set_default(&gl->cache,
                                (lofx_gl_key){LOFX_GL_FLOATS, GL_TEXTURE_LOD_BIAS, unit});
        }
    }
    return LOFX_OK;
}

/* Whether they agree in all but their blend, transform and textures. A run of batches does. */
static bool same_tests(const lofx_draw_state *a, const lofx_draw_state *b) {
    return a->target == b->target && a->depth == b->depth && a->depth_bias == b->depth_bias &&
           a->clip_depth == b->clip_depth && a->reversed_depth == b->reversed_depth &&
           a->cull == b->cull && a->masked_channels == b->masked_channels &&
           a->scissor.width == 0 && b->scissor.width == 0;
}

static void set_tests(lofx_gl *gl, const lofx_draw_state *state) {
    lofx_gl_state_cache *cache = &gl->cache;
    set_depth(gl, state);
    gl_switch(cache, GL_CULL_FACE, state->cull != LOFX_CULL_NONE);
    if (state->cull != LOFX_CULL_NONE) {
        gl_integer(cache, GL_CULL_FACE_MODE, state->cull == LOFX_CULL_BACK ? GL_BACK : GL_FRONT);
    }
    set_scissor(gl, state->scissor, false);
}

lofx_result lofx_gl_apply_state(lofx_gl *gl, const lofx_command *command) {
    const lofx_draw_state *state = &command->state;
    const lofx_result result = bind_textures(gl, state);
    if (result != LOFX_OK) {
        return result;
    }
    const lofx_draw_state *last = gl->pass.state;
    const bool same = last && same_tests(last, state);
    gl->pass.state = state;
    if (!same || last->blend != state->blend || state->blend == LOFX_BLEND_NONE) {
        const bool own_alpha = needs_own_alpha(gl, command);
        set_blend(gl, state->blend, own_alpha);
        set_color_mask(gl, state->masked_channels, own_alpha && !gl->driver.api.BlendFuncSeparate);
    }
    if (!same) {
        set_tests(gl, state);
    }
    return LOFX_OK;
}

void lofx_gl_clear(lofx_gl *gl, const lofx_command *command) {
    lofx_gl_state_cache *cache = &gl->cache;
    const lofx_clearing *clear = &command->as.clear;
    GLbitfield buffers = 0;
    gl->pass.state = NULL;
    if (clear->color) {
        const lofx_color color = clear->value;
        lofx_gl_set(cache, gl_key(LOFX_GL_FLOATS, GL_COLOR_CLEAR_VALUE),
                    &(lofx_gl_value){.f = {color.r, color.g, color.b, color.a}});
        set_color_mask(gl, 0, false);
        buffers |= GL_COLOR_BUFFER_BIT;
    }
    if (clear->depth && !command->state.target) {
        lofx_gl_set(cache, gl_key(LOFX_GL_FLOATS, GL_DEPTH_CLEAR_VALUE),
                    &(lofx_gl_value){.f = {nearer_is_greater(gl, &command->state) ? 0 : 1}});
        gl_integer(cache, GL_DEPTH_WRITEMASK, GL_TRUE);
        buffers |= GL_DEPTH_BUFFER_BIT;
    }
    /* glClear ignores the viewport. Only a target's own framebuffer can be cleared whole. */
    set_scissor(gl, command->state.scissor, !command->state.target || gl->info.caps.scratch);
    gl->driver.api.Clear(buffers);
}
