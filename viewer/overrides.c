#include "overrides.h"

#include "edit/values.h"
#include "report.h"

#include <lofx/hemisphere.h>
#include <lofx/io.h>
#include <lofx/water.h>

#include <stdio.h>
#include <string.h>

enum { KEY_SIZE = 256 };

/* One --set, on its way through the structs that its name reaches. */
typedef struct assignment {
    lofx_context *ctx;
    const char *text;
    bool named, taken, failed;

    /* The first that was reached. If none has the parameter, this one words the refusal. */
    const lofx_param_table *table;
    void *desc;
    const char *rest;
} assignment;

/* Copies `text` as far as the first of the characters in `ends`. */
static const char *copy_until(char copy[KEY_SIZE], const char *text, const char *ends) {
    snprintf(copy, KEY_SIZE, "%.*s", (int)strcspn(text, ends), text);
    return copy;
}

/* The "PARAMETER=VALUE" of a setting for `name`, which may have dots of its own; or NULL. */
static const char *after_name(const char *setting, const char *name) {
    const size_t length = strlen(name);
    const bool named = length > 0 && strncmp(setting, name, length) == 0 && setting[length] == '.';
    return named && strchr(setting + length, '=') ? setting + length + 1 : NULL;
}

static bool has_param(const lofx_param_table *table, const char *rest) {
    char head[KEY_SIZE];
    return lofx_params_find(table, copy_until(head, rest, ".[=")) != NULL;
}

static bool set_text(lofx_context *ctx, const lofx_param_table *table, void *desc,
                     const char *rest) {
    char key[KEY_SIZE];
    return lofx_params_set(ctx, table, desc, copy_until(key, rest, "="), strchr(rest, '=') + 1) ==
           LOFX_OK;
}

/* An effect and an emitter may share a name, so a struct without the parameter is passed over. */
static void reach(assignment *job, const lofx_param_table *table, void *desc, const char *rest) {
    if (!rest || job->failed) {
        return;
    }
    if (!job->named) {
        *job = (assignment){job->ctx, job->text, .named = true, .table = table, desc, rest};
    }
    if (has_param(table, rest)) {
        job->taken = true;
        job->failed = !set_text(job->ctx, table, desc, rest);
    }
}

/* An emitter may be called "trail", as a group is. It is meant if the group lacks what follows. */
static bool names_emitter_not_group(const plan_effect *effect, const char *rest) {
    for (int i = 0; rest && i < effect->particles->emitter_count; i++) {
        const char *name = effect->emitters[i].name;
        const lofx_param *group = lofx_params_find(lofx_emitter_params(), name);
        const char *own = after_name(rest, name);
        if (own && group && group->table && !has_param(group->table, own)) {
            return true;
        }
    }
    return false;
}

/* `rest` follows the name of the emitter's effect, or is NULL if the setting has another. */
static void reach_emitter(assignment *job, lofx_emitter_desc *emitter, const char *rest) {
    const lofx_param_table *table = lofx_emitter_params();
    const char *own = after_name(job->text, emitter->name);
    if (rest && !has_param(table, rest) && after_name(rest, emitter->name)) {
        own = after_name(rest, emitter->name);
    }
    reach(job, table, emitter, own ? own : rest);
}

static void reach_effect(assignment *job, plan_effect *effect, const char *rest) {
    if (!effect->particles || (rest && has_param(effect->kind->params, rest))) {
        reach(job, effect->kind->params, effect->desc, rest);
    } else if (rest && has_param(lofx_effect_params(), rest)) {
        reach(job, lofx_effect_params(), effect->particles, rest);
    } else {
        const bool is_named = names_emitter_not_group(effect, rest);
        for (lofx_emitter_desc *e = effect->emitters;
             e < effect->emitters + effect->particles->emitter_count; e++) {
            if (is_named) {
                reach(job, lofx_emitter_params(), e, after_name(rest, e->name));
            } else {
                reach_emitter(job, e, rest);
            }
        }
    }
}

static void reach_scene(assignment *job, plan *target, const char *rest) {
    if (!target->lone && after_name(rest, "preview")) {
        reach(job, plan_preview_params(), &target->preview, after_name(rest, "preview"));
        return;
    }
    const lofx_environment before = target->environment;
    reach(job, lofx_environment_params(), &target->environment, rest);
    for (plan_effect *each = target->effects; each < target->effects + target->count; each++) {
        job->failed =
            job->failed || !values_inherit(each->kind, each->desc, &before, &target->environment);
    }
}

static void offer_names(suggestion *search, const plan *target, bool with_emitters) {
    for (const plan_effect *each = target->effects; each < target->effects + target->count;
         each++) {
        suggestion_offer(search, each->name);
        suggestion_offer(search, each->kind->name);
        for (int i = 0; with_emitters && each->particles && i < each->particles->emitter_count;
             i++) {
            suggestion_offer(search, each->emitters[i].name);
        }
    }
}

static bool set_one(lofx_context *ctx, plan *target, const char *setting) {
    assignment job = {.ctx = ctx, .text = setting};
    for (int i = 0; i < target->count; i++) {
        reach_effect(&job, &target->effects[i], after_name(setting, target->effects[i].name));
    }
    const bool by_kind = !job.taken;
    for (int i = 0; by_kind && i < target->count; i++) {
        reach_effect(&job, &target->effects[i], after_name(setting, target->effects[i].kind->name));
    }
    if (!job.taken && after_name(setting, "scene")) {
        reach_scene(&job, target, after_name(setting, "scene"));
    }
    if (!job.named) {
        char name[KEY_SIZE];
        suggestion search = {.typed = copy_until(name, setting, ".")};
        offer_names(&search, target, true);
        report_unknown("effect or emitter", &search);
        return false;
    }
    if (job.failed || (!job.taken && !set_text(ctx, job.table, job.desc, job.rest))) {
        report("cannot apply --set %s", setting);
        return false;
    }
    return true;
}

bool overrides_set(lofx_context *ctx, plan *target, const char *const *settings) {
    bool applied = true;
    for (; *settings; settings++) {
        applied = set_one(ctx, target, *settings) && applied;
    }
    return applied;
}

static bool is_named(const plan *target, const char *name, const plan_effect *effect) {
    const plan_effect *exact = plan_find(target, name);
    return exact ? exact == effect : !effect->particles && strcmp(name, effect->kind->name) == 0;
}

/* The light is the same from every side, and nothing ripples. */
static void light_evenly(lofx_hemisphere_desc *desc) {
    const lofx_color sky = desc->light.sky;
    const lofx_color ground = desc->light.ground;
    desc->light.sky = desc->light.ground =
        (lofx_color){(sky.r + ground.r) / 2, (sky.g + ground.g) / 2, (sky.b + ground.b) / 2, 1};
    desc->ripple.amplitude = 0;
}

/* Water and lit meshes are part of the scenery, so they stay, and lose only what they add. */
static void leave_out(plan_effect *effect) {
    if (effect->kind == lofx_water_kind()) {
        lofx_water_desc *water = effect->desc;
        water->swell_height = water->hit_depth = 0;
    } else if (effect->kind == lofx_hemisphere_kind()) {
        light_evenly(effect->desc);
    } else {
        effect->disabled = true;
    }
}

bool overrides_leave_out(plan *target, const char *const *names, bool edited) {
    bool all_known = true;
    for (; *names; names++) {
        bool known = edited || strcmp(*names, "particles") == 0;
        for (int i = 0; i < target->count; i++) {
            if (is_named(target, *names, &target->effects[i])) {
                leave_out(&target->effects[i]);
                known = true;
            }
        }
        if (!known) {
            suggestion search = {.typed = *names, .nearest = "particles"};
            offer_names(&search, target, false);
            report_unknown("effect", &search);
            all_known = false;
        }
    }
    return all_known;
}
