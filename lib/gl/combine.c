/* lofx_combine on fixed-function GL, as two stages of texture combiners. shaders/plain.frag has the
   same sums. */
#include "gl/renderer.h"

/* An operation on up to three sources. The first two give their colour, and the third its alpha. */
typedef struct stage {
    GLenum operation, sources[3];
} stage;

/* A dot product takes 0.5 as zero, so the first stage moves the texel halfway to white. */
static const stage stages[][2] = {
    [LOFX_COMBINE_FOURTH_POWER] = {{GL_MODULATE, {GL_TEXTURE, GL_TEXTURE, GL_CONSTANT}},
                                   {GL_MODULATE, {GL_PREVIOUS, GL_PREVIOUS, GL_CONSTANT}}},
    [LOFX_COMBINE_DOT] = {{GL_INTERPOLATE, {GL_TEXTURE, GL_CONSTANT, GL_CONSTANT}},
                          {GL_DOT3_RGB, {GL_PREVIOUS, GL_PRIMARY_COLOR, GL_CONSTANT}}}};

static void set_stage(lofx_gl_state_cache *cache, int unit, const stage *wanted) {
    const GLenum settings[][2] = {{GL_TEXTURE_ENV_MODE, GL_COMBINE},
                                  {GL_COMBINE_RGB, wanted->operation},
                                  {GL_SRC0_RGB, wanted->sources[0]},
                                  {GL_SRC1_RGB, wanted->sources[1]},
                                  {GL_SRC2_RGB, wanted->sources[2]},
                                  {GL_OPERAND0_RGB, GL_SRC_COLOR},
                                  {GL_OPERAND1_RGB, GL_SRC_COLOR},
                                  {GL_OPERAND2_RGB, GL_SRC_ALPHA},
                                  {GL_RGB_SCALE, 1},
                                  {GL_COMBINE_ALPHA, GL_REPLACE},
                                  {GL_SRC0_ALPHA, GL_PRIMARY_COLOR},
                                  {GL_OPERAND0_ALPHA, GL_SRC_ALPHA},
                                  {GL_ALPHA_SCALE, 1}};
    for (int i = 0; i < LOFX_COUNT(settings); i++) {
        lofx_gl_set_integer(cache, (lofx_gl_key){LOFX_GL_TEXTURE_ENV, settings[i][0], unit},
                            settings[i][1]);
    }
}

void lofx_gl_set_combine(lofx_gl *gl, lofx_combine combine) {
    lofx_gl_state_cache *cache = &gl->cache;
    if (combine == gl->pass.combine) {
        return;
    }
    gl->pass.combine = combine;
    /* A stage runs only if its unit has a texture, even one that it does not read. */
    lofx_gl_set_integer(cache, (lofx_gl_key){LOFX_GL_SWITCH, GL_TEXTURE_2D, 1},
                        combine != LOFX_COMBINE_MODULATE);
    if (combine == LOFX_COMBINE_MODULATE) {
        lofx_gl_set_default(cache, (lofx_gl_key){LOFX_GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, 0});
        return;
    }
    lofx_gl_set_integer(cache, (lofx_gl_key){LOFX_GL_INTEGERS, GL_TEXTURE_BINDING_2D, 1},
                        gl->objects.white);
    lofx_gl_set(cache, (lofx_gl_key){LOFX_GL_FLOATS, GL_TEXTURE_ENV_COLOR, 0},
                &(lofx_gl_value){.f = {1, 1, 1, 0.5f}});
    set_stage(cache, 0, &stages[combine][0]);
    set_stage(cache, 1, &stages[combine][1]);
}
