/* What the user changes in a demo, and how it reaches the effects that the demo holds. */
#ifndef VIEWER_DEMOS_SETTINGS_H
#define VIEWER_DEMOS_SETTINGS_H

#include <lofx/effect.h>

enum { MAX_SETTINGS = 64 };

/* Something that a demo holds by name: an effect, or an emitter of a particle effect. */
typedef struct demo_part {
    const char *name;
    const char *owner; /* the particle effect that an emitter is in; otherwise NULL */
    const lofx_param_table *table;
    void *desc;
    bool live; /* the effect reads `desc` in every frame, so a change needs no new demo */
} demo_part;

/* Gives a demo the user's edits in place of what it would load and hold. */
typedef struct demo_editor {
    const lofx_effect_desc *(*effect)(void *user, const char *name); /* NULL loads it as usual */
    void (*apply)(void *user, const demo_part *part);
    void *user;
} demo_editor;

/* Each list ends at its first NULL. */
typedef struct demo_settings {
    uint32_t seed;
    const char *set[MAX_SETTINGS + 1];     /* "EFFECT.PARAMETER=VALUE" */
    const char *without[MAX_SETTINGS + 1]; /* names of effects, or "particles" */
    demo_editor editor;                    /* optional */
} demo_settings;

/* Applies, in order, the settings that name the part. Those that name a particle effect go to
   its own parameters if it has them, and otherwise to each of its emitters. */
bool settings_apply(lofx_context *ctx, const demo_settings *settings, const demo_part *part);

bool settings_leave_out(const demo_settings *settings, const char *name);

/* Refuses a setting that names none of the parts, since it would quietly do nothing. */
bool settings_check(const demo_settings *settings, const demo_part *parts, int count);

#endif
