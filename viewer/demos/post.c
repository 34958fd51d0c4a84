#include "demos/post.h"

#include "report.h"

#include <string.h>

const lofx_post_effect *post_effect_named(const char *name) {
    suggestion search = {.typed = name};
    for (int i = 0; lofx_post_effect_at(i); i++) {
        if (strcmp(name, lofx_post_effect_at(i)->name) == 0) {
            return lofx_post_effect_at(i);
        }
        suggestion_offer(&search, lofx_post_effect_at(i)->name);
    }
    report_unknown("post-effect", &search);
    return NULL;
}

void *demo_post_add(demo *self, demo_post *post, const char *name, const void *look) {
    post->shown = post->shown ? post->shown : lofx_chain_create(self->ctx);
    post->left_out = post->left_out ? post->left_out : lofx_chain_create(self->ctx);
    const lofx_post_effect *effect = post_effect_named(name);
    if (!post->shown || !post->left_out || !effect) {
        return NULL;
    }
    void *desc = lofx_chain_add(demo_shows(self, name) ? post->shown : post->left_out, effect);
    if (desc && look) {
        memcpy(desc, look, effect->params->size);
    }
    return desc && demo_hold_live(self, effect->name, effect->params, desc) ? desc : NULL;
}

void demo_post_destroy(demo_post *post) {
    lofx_chain_destroy(post->shown);
    lofx_chain_destroy(post->left_out);
}
