/* Turns a command's state into GL's. */
#include "core/vector.h"
#include "gl/renderer.h"

static int nearest_pixel(float position, int size) {
    return (int)lroundf(f_clamp(position, 0, (float)size));
}

static void set_scissor(lofx_gl *gl, lofx_rect rect, bool always) {
    lofx_area box = gl->pass.viewport;
    gl_switch(&gl->journal, GL_SCISSOR_TEST, always || rect.width != 0);
    if (rect.width != 0) {
        const int left = nearest_pixel(rect.x, box.width);
        const int top = nearest_pixel(rect.y, box.height);
        const int right = i_max(nearest_pixel(rect.x + rect.width, box.width), left);
        const int bottom = i_max(nearest_pixel(rect.y + rect.height, box.height), top);
        box = (lofx_area){box.x + left, box.y + box.height - bottom, right - left, bottom - top};
    } else if (!always) {
        return;
    }
    gl_integers(&gl->journal, GL_SCISSOR_BOX, box.x, box.y, box.width, box.height);
}

static void set_blend(lofx_gl *gl, lofx_blend blend) {
    static const GLint factors[][2] = {
        [LOFX_BLEND_PREMULTIPLIED] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [LOFX_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA},
        [LOFX_BLEND_ALPHA] = {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
        [LOFX_BLEND_ADDITIVE] = {GL_SRC_ALPHA, GL_ONE},
        [LOFX_BLEND_SUBTRACT] = {GL_ONE, GL_ONE},
    };
    const GLint source = factors[blend][0];
    const GLint destination = factors[blend][1];
    gl_switch(&gl->journal, GL_BLEND, blend != LOFX_BLEND_NONE);
    if (blend == LOFX_BLEND_NONE) {
        return;
    }
    if (gl->info.caps.subtract) {
        const GLint equation =
            blend == LOFX_BLEND_SUBTRACT ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD;
        gl_integers(&gl->journal, GL_BLEND_EQUATION, equation, GL_FUNC_ADD, 0, 0);
    }
    if (gl->driver.api.BlendFuncSeparate) {
        gl_integers(&gl->journal, GL_BLEND_SRC_RGB, source, destination, source, destination);
    } else {
        gl_integers(&gl->journal, GL_BLEND_SRC, source, destination, 0, 0);
    }
}

static void set_depth(lofx_gl_journal *journal, lofx_depth depth, float bias) {
    gl_switch(journal, GL_DEPTH_TEST, depth != LOFX_DEPTH_OFF);
    if (depth == LOFX_DEPTH_OFF) {
        return;
    }
    gl_integer(journal, GL_DEPTH_FUNC, depth == LOFX_DEPTH_ONCE ? GL_LESS : GL_LEQUAL);
    gl_integer(journal, GL_DEPTH_WRITEMASK, depth != LOFX_DEPTH_TEST);
    gl_switch(journal, GL_POLYGON_OFFSET_FILL, bias != 0);
    if (bias != 0) {
        lofx_gl_set(journal, gl_key(LOFX_GL_FLOATS, GL_POLYGON_OFFSET_FACTOR),
                    &(lofx_gl_value){.f = {-bias, -2 * bias}});
    }
}

/* Alpha is the game's own: it is written only with all three colours, and never by a target. */
static void set_color_mask(lofx_gl *gl, unsigned masked) {
    const bool scratch = gl->pass.target && gl->info.caps.scratch;
    gl_integers(&gl->journal, GL_COLOR_WRITEMASK, !(masked & LOFX_CHANNEL_RED),
                !(masked & LOFX_CHANNEL_GREEN), !(masked & LOFX_CHANNEL_BLUE), !masked && !scratch);
}

static lofx_result bind_textures(lofx_gl *gl, const lofx_draw_state *state) {
    const int count = state->shading.program ? 1 + LOFX_MAX_MORE_TEXTURES : 1;
    GLuint names[1 + LOFX_MAX_MORE_TEXTURES];
    /* An upload takes over unit 0, so all of them come first. */
    for (int unit = 0; unit < count; unit++) {
        names[unit] = lofx_gl_texture_name(gl, unit ? state->shading.more_textures[unit - 1]
                                                    : state->texture);
        if (!names[unit]) {
            return LOFX_ERROR_MEMORY;
        }
    }
    for (int unit = 0; unit < count; unit++) {
        lofx_gl_set_integer(&gl->journal,
                            (lofx_gl_key){LOFX_GL_INTEGERS, GL_TEXTURE_BINDING_2D, unit},
                            names[unit]);
        if (gl->driver.api.BindSampler) {
            lofx_gl_set_default(&gl->journal,
                                (lofx_gl_key){LOFX_GL_INTEGERS, GL_SAMPLER_BINDING, unit});
        }
    }
    return LOFX_OK;
}

/* Whether they agree in all that set_tests() reads. A run of batches does. */
static bool same_tests(const lofx_draw_state *a, const lofx_draw_state *b) {
    return a->target == b->target && a->depth == b->depth && a->depth_bias == b->depth_bias &&
           a->cull == b->cull && a->masked_channels == b->masked_channels &&
           a->scissor.width == 0 && b->scissor.width == 0;
}

static void set_tests(lofx_gl *gl, const lofx_draw_state *state) {
    lofx_gl_journal *journal = &gl->journal;
    set_depth(journal, state->target ? LOFX_DEPTH_OFF : state->depth, state->depth_bias);
    gl_switch(journal, GL_CULL_FACE, state->cull != LOFX_CULL_NONE);
    if (state->cull != LOFX_CULL_NONE) {
        gl_integer(journal, GL_CULL_FACE_MODE, state->cull == LOFX_CULL_BACK ? GL_BACK : GL_FRONT);
    }
    set_color_mask(gl, state->masked_channels);
    set_scissor(gl, state->scissor, false);
}

lofx_result lofx_gl_apply_state(lofx_gl *gl, const lofx_draw_state *state) {
    const lofx_draw_state *last = gl->pass.state;
    gl->pass.state = state;
    if (!last || last->blend != state->blend) {
        set_blend(gl, state->blend);
    }
    if (!last || !same_tests(last, state)) {
        set_tests(gl, state);
    }
    return bind_textures(gl, state);
}

void lofx_gl_clear(lofx_gl *gl, const lofx_command *command) {
    lofx_gl_journal *journal = &gl->journal;
    const lofx_clearing *clear = &command->as.clear;
    GLbitfield buffers = 0;
    gl->pass.state = NULL;
    if (clear->color) {
        const lofx_color color = clear->value;
        lofx_gl_set(journal, gl_key(LOFX_GL_FLOATS, GL_COLOR_CLEAR_VALUE),
                    &(lofx_gl_value){.f = {color.r, color.g, color.b, color.a}});
        set_color_mask(gl, 0);
        buffers |= GL_COLOR_BUFFER_BIT;
    }
    if (clear->depth && !command->state.target) {
        lofx_gl_set_default(journal, gl_key(LOFX_GL_FLOATS, GL_DEPTH_CLEAR_VALUE));
        gl_integer(journal, GL_DEPTH_WRITEMASK, GL_TRUE);
        buffers |= GL_DEPTH_BUFFER_BIT;
    }
    /* glClear ignores the viewport. Only a target's own framebuffer can be cleared whole. */
    set_scissor(gl, command->state.scissor, !command->state.target || gl->info.caps.scratch);
    gl->driver.api.Clear(buffers);
}
