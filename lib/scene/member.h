/* One effect of a scene. These functions call its kind, and do the plain thing where the kind has
   no function of its own. */
#ifndef LOFX_SCENE_MEMBER_H
#define LOFX_SCENE_MEMBER_H

#include <lofx/scene.h>

typedef struct lofx_member {
    char name[LOFX_NAME_SIZE];
    const lofx_kind *kind;
    void *effect;
    lofx_host host;
    uint32_t id;  /* never 0, and never reused by the context */
    uint32_t tag; /* marks the ids of what it plays; 0 for particles, whose ids are the world's */
    int group;    /* of the world, for particles */
    bool enabled;
    bool is_described; /* it came from the scene's description, so the next one may drop it */
    uint32_t layers;
    void *drafts[3]; /* room for copies of its parameters */
} lofx_member;

/* A NULL `desc` means the defaults. */
lofx_member *lofx_member_create(const lofx_host *host, const char *name, const void *desc);

/* It fails, and changes nothing, if the chain has no memory to plan again without it. */
lofx_result lofx_member_destroy(lofx_member *member);

/* The same, but it leaves a post-effect in its chain, which is about to go too. */
void lofx_member_free(lofx_member *member);

const void *lofx_member_get(const lofx_member *member);

/* A copy of its parameters, to change and set. */
void *lofx_member_draft(lofx_member *member);
lofx_result lofx_member_set(lofx_member *member, const void *desc);

/* Both follow a change of the host's environment, which was `old`. */
void lofx_member_follow(lofx_member *member, const lofx_environment *old);
void lofx_member_shift(lofx_member *member, const lofx_environment *old, lofx_vec3 offset);

void lofx_member_snapshot(lofx_member *member, lofx_archive *archive);

#endif
