/* A game's own effect, as one of lofx's. */
#include "chain/chain.h"

#include <string.h>

enum { USUAL_INSTRUCTIONS = 20 };

/* The chain frees this with the effect. */
typedef struct custom_type {
    lofx_post_type type;
    lofx_custom_desc desc;
} custom_type;

/* The state is the parameters alone. */
typedef struct custom_uniforms {
    lofx_custom_params params;
    const lofx_custom_desc *desc;
} custom_uniforms;

#define NUMBER(array, index, first)                                                                \
    {                                                                                              \
        .name = #array "[" #index "]", .type = LOFX_PARAM_FLOAT,                                   \
        .offset = offsetof(lofx_custom_params, array) + (index) * sizeof(float), .min = -LOFX_FAR, \
        .max = LOFX_FAR, .initial = {                                                              \
            first                                                                                  \
        }                                                                                          \
    }
static const lofx_param rows[] = {NUMBER(a, 0, 1), NUMBER(a, 1, 0), NUMBER(a, 2, 0),
                                  NUMBER(a, 3, 0), NUMBER(b, 0, 0), NUMBER(b, 1, 0),
                                  NUMBER(b, 2, 0), NUMBER(b, 3, 0)};
static const lofx_param_table table = {rows, LOFX_COUNT(rows), sizeof(lofx_custom_params)};

static bool get_uniforms(const void *state, const lofx_camera *camera, void *uniforms) {
    (void)camera;
    const lofx_custom_params *params = state;
    *(custom_uniforms *)uniforms = (custom_uniforms){*params, entry_of(state)->type->custom};
    return params->a[0] != 0;
}

static lofx_vec2 map(const void *uniforms, lofx_vec2 p, float channel) {
    (void)channel;
    const custom_uniforms *own = uniforms;
    const lofx_vec2 from = own->desc->warp(&own->params, p);
    return v3_is_sane(v3(from.x, from.y, 0)) ? from : p;
}

static bool is_identifier(const char *name) {
    static const char letters[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const size_t length = name ? strspn(name, letters) : 0;
    return length > 0 && length < LOFX_NAME_SIZE && !name[length] && name[0] > '9';
}

static const char *fault_of(const lofx_custom_desc *desc) {
    if (!is_identifier(desc->name)) {
        return "needs a name that could be a function's, of fewer than 64 characters";
    }
    if (!desc->warp == !(desc->color_glsl || desc->draw)) {
        return "needs either `warp`, or else `color_glsl`, `draw` or both";
    }
    if (desc->warp_glsl && !desc->warp) {
        return "needs `warp` beside `warp_glsl`, for the fallback";
    }
    if (desc->instructions < 0 ||
        (desc->color_glsl && desc->instructions > LOFX_COLOR_RUN_INSTRUCTIONS)) {
        return "needs `instructions` from 0, and up to 40 for a colour: make a longer one a pass";
    }
    return NULL;
}

static lofx_post_role role_of(const lofx_custom_desc *desc) {
    if (desc->warp) {
        return LOFX_ROLE_WARP;
    }
    return desc->color_glsl ? LOFX_ROLE_COLOR : LOFX_ROLE_PASS;
}

lofx_custom_params *lofx_custom_add(lofx_chain *chain, const lofx_custom_desc *desc) {
    const char *fault = fault_of(desc);
    if (fault) {
        lofx_fail(chain->ctx, LOFX_ERROR_INVALID, "a custom post-effect %s", fault);
        return NULL;
    }
    custom_type *made = lofx_alloc(chain->ctx, 1, sizeof *made);
    if (!made) {
        return NULL;
    }
    made->desc = *desc;
    made->type = (lofx_post_type){
        .kind = {.name = desc->name, .params = &table, .size = sizeof(lofx_custom_params)},
        .role = role_of(desc),

        .uniforms_size = sizeof(custom_uniforms),
        .get_uniforms = get_uniforms,
        .needs.capture = desc->reads_picture,
        .warp.map = map,
        .glsl = desc->warp ? desc->warp_glsl : desc->color_glsl,
        .instructions = desc->instructions ? i_min(desc->instructions, 1000) : USUAL_INSTRUCTIONS,
        .custom = &made->desc};
    lofx_custom_params *params = lofx_chain_append(chain, &made->type, NULL);
    if (!params) {
        lofx_free(chain->ctx, made);
        return NULL;
    }
    chain->entries[chain->count - 1]->own_type = made;
    return params;
}
