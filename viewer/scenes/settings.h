/* What the user changes in a scene, and how it reaches the effects that the scene holds. */
#ifndef VIEWER_SCENES_SETTINGS_H
#define VIEWER_SCENES_SETTINGS_H

#include <lofx/effect.h>

enum { MAX_SETTINGS = 64 };

/* Something that a scene holds by name: an effect, or an emitter of a particle effect. */
typedef struct scene_part {
    const char *name;
    const char *owner; /* the particle effect that an emitter is in; otherwise NULL */
    const lofx_param_table *table;
    void *desc;
    bool live; /* the effect reads `desc` in every frame, so a change needs no new scene */
} scene_part;

/* Gives a scene the user's edits in place of what it would load and hold. */
typedef struct scene_editor {
    const lofx_effect_desc *(*effect)(void *user, const char *name); /* NULL loads it as usual */
    void (*apply)(void *user, const scene_part *part);
    void *user;
} scene_editor;

/* Each list ends at its first NULL. */
typedef struct scene_settings {
    uint32_t seed;
    const char *set[MAX_SETTINGS + 1];     /* "EFFECT.PARAMETER=VALUE" */
    const char *without[MAX_SETTINGS + 1]; /* names of effects, or "particles" */
    scene_editor editor;                   /* optional */
} scene_settings;

/* Applies, in order, the settings that name the part. Those that name a particle effect go to
   its own parameters if it has them, and otherwise to each of its emitters. */
bool settings_apply(lofx_context *ctx, const scene_settings *settings, const scene_part *part);

bool settings_leave_out(const scene_settings *settings, const char *name);

/* Refuses a setting that names none of the parts, since it would quietly do nothing. */
bool settings_check(const scene_settings *settings, const scene_part *parts, int count);

#endif
