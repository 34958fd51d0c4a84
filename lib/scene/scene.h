#ifndef LOFX_SCENE_SCENE_H
#define LOFX_SCENE_SCENE_H

#include "core/context.h"
#include "scene/member.h"

#include <string.h>

/* The cameras that have drawn a scene since its last update. */
typedef struct lofx_audience {
    lofx_camera cameras[LOFX_MAX_VIEWERS];
    int count; /* one too many if there were more than the world can take */
} lofx_audience;

/* The scene's own draw list, and what is in it. */
typedef struct lofx_recording {
    lofx_draw_list *list;
    lofx_draw_list_desc desc;
    lofx_camera camera;
    unsigned stages_done; /* all of them once the scene has changed */
} lofx_recording;

struct lofx_scene {
    lofx_context *ctx;
    uint32_t id;
    lofx_scene_desc desc; /* its `effects` are filled in only on request */
    lofx_scene_entry entries[LOFX_MAX_SCENE_EFFECTS];
    lofx_member *members[LOFX_MAX_SCENE_EFFECTS];
    int count;
    uint32_t last_tag;

    lofx_world *world;
    lofx_world_desc world_desc;
    int room_quads; /* the most that its effects have asked for, with meshes and strips */
    lofx_chain *chain;
    lofx_level *level; /* or NULL */

    uint64_t updates;
    float step;     /* of the update in which its effects now are, or 0 */
    int depth;      /* of updates and plays that are under way */
    int plays_left; /* to the outermost of them */
    int nesting;    /* of the composite that is starting a part, or 0 */

    lofx_audience audience;
    lofx_recording recording;
    lofx_camera mirror; /* of the latest reflection */
    lofx_profiler profiler;
};

/* An id is its effect's own, with the effect's tag above these bits of its index. */
enum { LOFX_TAG_SHIFT = 21, LOFX_TAGS = 1 << (32 - LOFX_TAG_SHIFT) };

static inline lofx_member *scene_member(const lofx_scene *scene, const char *name) {
    for (int i = 0; i < scene->count; i++) {
        if (strcmp(scene->members[i]->name, name) == 0) {
            return scene->members[i];
        }
    }
    return NULL;
}

/* The member that holds `effect`, which must be in the scene. */
static inline const lofx_member *scene_member_of(const lofx_scene *scene, const void *effect) {
    int i = 0;
    while (scene->members[i]->effect != effect) {
        i++;
    }
    return scene->members[i];
}

/* A play that leaves its layers to the effect. */
static inline lofx_play_desc scene_play_at(lofx_vec3 position) {
    lofx_play_desc how = lofx_play_defaults();
    how.position = position;
    how.layers = LOFX_ALL_LAYERS;
    return how;
}

static inline uint32_t member_drawn_layers(const lofx_member *member) {
    return member->enabled ? member->layers : 0;
}

/* Makes the next draw write the list again. */
static inline void scene_changed(lofx_scene *scene) {
    scene->recording.stages_done = LOFX_STAGE_ALL;
}

/* The effect of that name. If there is none, the error suggests the nearest. */
lofx_member *lofx_scene_require(const lofx_scene *scene, const char *name);

/* Tells the world and the chain which effects are enabled, on which layers, and which are ground.
 */
void lofx_scene_publish(lofx_scene *scene);

/* Sets an effect's parameters, and grows the world if they need that. */
lofx_result lofx_scene_set_member(lofx_scene *scene, lofx_member *member, const void *desc,
                                  bool may_remake);

/* lofx_scene_get_list(), with the result of drawing. */
LOFX_API lofx_result lofx_scene_record(lofx_scene *scene, lofx_caps caps, const lofx_camera *camera,
                                       unsigned stages, const lofx_draw_list **list);

/* Writes the scene's list only to be preloaded. With `wakes`, idle post-effects draw too. */
LOFX_API lofx_result lofx_scene_rehearse(lofx_scene *scene, lofx_caps caps,
                                         const lofx_camera *camera, bool wakes,
                                         const lofx_draw_list **list);

#endif
