/* Post-effects for tools that choose by name. Only a program that does so links this file, and with
   it every kind. */
#include "chain/chain.h"

_Static_assert(offsetof(lofx_post_effect, params) == offsetof(lofx_kind, params),
               "a lofx_post_effect is the start of a kind");

/* Takes the next of lofx's own post-effects from the list of kinds, or gives NULL. The kind of each
   is the start of its type. */
static const lofx_post_type *next_type(int *kind_index) {
    const lofx_kind *kind = NULL;
    do {
        kind = lofx_kind_at(NULL, (*kind_index)++);
    } while (kind && !kind->post);
    return (const lofx_post_type *)kind;
}

const lofx_post_effect *lofx_post_effect_at(int index) {
    int at = 0;
    for (const lofx_post_type *type = next_type(&at); type; type = next_type(&at)) {
        if (index >= 0 && index-- == 0) {
            return &type->about;
        }
    }
    return NULL;
}

void *lofx_chain_add(lofx_chain *chain, const lofx_post_effect *effect) {
    int at = 0;
    for (const lofx_post_type *type = next_type(&at); type; type = next_type(&at)) {
        if (effect == &type->about) {
            return lofx_chain_append(chain, type, NULL);
        }
    }
    lofx_fail(chain->ctx, LOFX_ERROR_INVALID,
              "there is no such post-effect: take one from lofx_post_effect_at(), or add your own "
              "with lofx_custom_add()");
    return NULL;
}
