/* What the tests of scene files share. */
#ifndef TESTS_IO_SCENES_H
#define TESTS_IO_SCENES_H

#include "fixture.h"

#include <lofx/lofx.h>

#define EFFECTS(list) json("{'lofx_scene': 1, 'effects': [" list "]}")

/* Its `scene` is destroyed for it. "fire.json" has emitters "core", "smoke" and one with no name,
   whose rates are 1, 2 and 3. The kind "beacon" is a game's own. */
#define SCENE_TEST(suite, name)                                                                    \
    static void name(void);                                                                        \
    Test(suite, name) {                                                                            \
        set_up();                                                                                  \
        set_up_scenes();                                                                           \
        name();                                                                                    \
        lofx_scene_destroy(scene);                                                                 \
        tear_down();                                                                               \
    }                                                                                              \
    static void name(void)

typedef struct beacon_desc {
    char name[LOFX_NAME_SIZE]; /* as a key of every effect is called */
    float power;
    int cells;      /* fixed */
    lofx_vec3 wind; /* the environment's, at first */
} beacon_desc;

extern const lofx_kind beacon_kind;
extern lofx_scene *scene;

void set_up_scenes(void);

/* Replaces `scene` with `text`, loaded as "s.json". */
void load_scene(const char *text);

const lofx_scene_entry *entry_called(const char *name);

/* The particle effect of that name, as it plays. */
const lofx_effect_desc *playing(const char *name);

/* The text of `scene`, to store as "s.json". It lasts until the next call. */
const char *scene_text(void);

void expect_error(const char *start);

#endif
