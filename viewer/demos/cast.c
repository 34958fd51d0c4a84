/* The effects that a demo holds: loading them, applying the user's settings, and cues. */
#include "demos/demo.h"

#include "demos/budget.h"
#include "presets.h"
#include "report.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A file cannot make the program spin by repeating faster than this. */
#define SHORTEST_REPEAT 0.01

static bool hold_part(demo *self, demo_part part) {
    assert(self->part_count < DEMO_MAX_PARTS);
    self->parts[self->part_count++] = part;
    const demo_editor *editor = &self->settings->editor;
    if (editor->apply) {
        editor->apply(editor->user, &part);
    }
    return settings_apply(self->ctx, self->settings, &part);
}

bool demo_hold(demo *self, const char *name, const lofx_param_table *table, void *desc) {
    return hold_part(self, (demo_part){name, NULL, table, desc, false});
}

bool demo_hold_live(demo *self, const char *name, const lofx_param_table *table, void *desc) {
    return hold_part(self, (demo_part){name, NULL, table, desc, true});
}

const demo_part *demo_find_part(const demo *self, const char *name, const lofx_param_table *table) {
    for (const demo_part *part = self->parts; part < self->parts + self->part_count; part++) {
        if (!part->owner && part->table == table && strcmp(part->name, name) == 0) {
            return part;
        }
    }
    return NULL;
}

bool demo_shows(const demo *self, const char *name) {
    return !settings_leave_out(self->settings, name);
}

/* "effects/big.fire.json" is called "big.fire". */
static void name_after(demo_actor *actor, const char *what) {
    const char *slash = strrchr(what, '/');
    snprintf(actor->name, sizeof actor->name, "%s", slash ? slash + 1 : what);
    char *dot = strrchr(actor->name, '.');
    if (dot) {
        *dot = 0;
    }
}

static bool hold_emitters(demo *self, demo_actor *actor) {
    const size_t count = (size_t)actor->desc.emitter_count;
    actor->emitters = calloc(count, sizeof *actor->emitters);
    if (!actor->emitters) {
        report("out of memory for %s", actor->name);
        return false;
    }
    actor->desc.emitters =
        memcpy(actor->emitters, actor->desc.emitters, count * sizeof *actor->emitters);
    bool held = true;
    for (lofx_emitter_desc *each = actor->emitters; held && each < actor->emitters + count;
         each++) {
        held = hold_part(self,
                         (demo_part){each->name, actor->name, lofx_emitter_params(), each, false});
    }
    return held;
}

/* What is left out still plays, with nothing to emit, so that the others keep their seeds. */
static lofx_effect *create_silent(lofx_context *ctx, lofx_effect_desc desc) {
    lofx_emitter_desc nothing = lofx_emitter_defaults();
    nothing.capacity = 1;
    nothing.duration = (lofx_range){0.01f, 0.01f};
    desc.emitters = &nothing;
    desc.emitter_count = 1;
    return lofx_effect_create(ctx, &desc);
}

void demo_name_effect(demo *self, const char *name, const lofx_effect *effect) {
    assert(self->effect_count < DEMO_MAX_CAST);
    if (effect) {
        self->effects[self->effect_count++] = (demo_named_effect){name, effect};
    }
}

lofx_effect *demo_cast(demo *self, const char *what, int copies) {
    assert(self->cast_count < DEMO_MAX_CAST);
    demo_actor *actor = &self->cast[self->cast_count++];
    name_after(actor, what);
    const demo_editor *editor = &self->settings->editor;
    const lofx_effect_desc *edited =
        editor->effect ? editor->effect(editor->user, actor->name) : NULL;
    actor->original =
        edited ? lofx_effect_create(self->ctx, edited) : preset_or_file_load(self->ctx, what);
    if (!actor->original) {
        return NULL;
    }
    actor->desc = *lofx_effect_get_desc(actor->original);
    if (!demo_hold(self, actor->name, lofx_effect_params(), &actor->desc) ||
        !hold_emitters(self, actor)) {
        return NULL;
    }
    actor->effect = demo_shows(self, actor->name) ? lofx_effect_create(self->ctx, &actor->desc)
                                                  : create_silent(self->ctx, actor->desc);
    if (actor->effect) {
        budget_add(&self->world_desc, actor->effect, copies);
        demo_name_effect(self, actor->name, actor->effect);
    }
    return actor->effect;
}

lofx_play_desc *demo_add_cue(demo *self, lofx_effect *effect, lofx_vec3 position, double start,
                             double repeat) {
    assert(self->cue_count < DEMO_MAX_CUES);
    demo_cue *cue = &self->cues[self->cue_count++];
    *cue = (demo_cue){.effect = effect,
                      .play = lofx_play_defaults(),
                      .next = start,
                      .repeat = repeat > 0 ? fmax(repeat, SHORTEST_REPEAT) : 0};
    cue->play.position = position;
    budget_add(&self->world_desc, effect, budget_copies(effect, cue->repeat));
    return &cue->play;
}
