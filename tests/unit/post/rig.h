/* What the post-effect tests share: a screen on one profile, and a way to filter pictures. */
#ifndef TESTS_POST_RIG_H
#define TESTS_POST_RIG_H

#include "pictures.h"
#include "studio.h"
#include "support/profiles.h"

#include <criterion/criterion.h>
#include <lofx/lofx.h>

/* Runs its body on the fallback and then, if the profile has one, on the shader path. */
#define EACH_PATH for (bool more = rig_first_path(); more; more = rig_next_path())

typedef struct post_rig {
    headless_desc screen;
    lofx_context *ctx;
    studio room;
    lofx_draw_list *list;
    lofx_chain *chain;
} post_rig;

extern post_rig rig;

void rig_open(headless_desc screen);
void rig_close(void);
bool rig_first_path(void);
bool rig_next_path(void);

/* Such as "gl2 shader 641x479". */
const char *rig_name(void);

/* Replaces `rig.chain` with an empty one, and gives it. */
lofx_chain *rig_new_chain(void);

/* Puts a picture in the viewport, and runs a chain, which may be NULL, over it. */
void rig_render(const picture *input, const lofx_chain *chain);

/* Reads the whole screen. */
picture rig_read(void);

/* Both of those, with `rig.chain` and with none. */
picture rig_filter(const picture *input);
picture rig_show(const picture *input);

/* A scene at its best time and the screen's size. `without` may be NULL. */
picture rig_shoot(const char *what, const char *without);

#endif
