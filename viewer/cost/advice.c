#include "cost/advice.h"

#include "maths.h"

#include <stdio.h>

/* A smaller share of a cost is not worth anyone's time. */
#define WORTHWHILE_OF_A_PART 0.2
#define WORTHWHILE_OF_THE_FRAME 0.1
#define NOTICEABLE 0.03
#define NOTICEABLE_MS 0.2 /* on each device */

#define SAFE_IN_A_SHELL "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"

/* A change that can be tried. With no value, it halves the parameter. */
typedef struct remedy {
    const char *kind; /* NULL for an emitter */
    const char *key, *value, *text;
} remedy;

static const remedy remedies[] = {
    {NULL, "resolution", "half", "Draw it at half size, which suits soft sprites."},
    {NULL, "resolution", "quarter", "Draw it at a quarter of the size, if its sprites are soft."},
    {NULL, "rate", NULL, "Bear half as many particles, and make them more opaque to match."},
    {"water", "resolution", NULL, "Give it a coarser grid."},
    {"water", "mirror", "0", "Reflect a still sky in place of the scene."},
    {"snow_shadows", "count", NULL, "Draw fewer shadows."},
    {"snow_shadows", "method", "baked", "Play a baked loop in place of the sprites."},
    {"lamps", "cone", "0", "Leave out the cones."},
    {"lamps", "passes", "1", "Add more of the light, and multiply less of it."},
    {"lamps", "range", NULL, "End the pools sooner."},
    {"marks", "capacity", NULL, "Keep fewer marks."},
};

/* Where no remedy helps. */
static const char *const for_emitters[COST_CAUSES] = {
    [COST_SHADING] = "Make its sprites fewer or smaller: 0.7 of the size is half the pixels.",
    [COST_MEMORY] = "Drawing it small takes a pass of its own; try \"resolution\": \"full\".",
    [COST_GEOMETRY] = "Bear fewer particles, or shorten their lives.",
    [COST_CALLS] = "Give neighbouring emitters one atlas, so that they share draw calls.",
};
static const char *const for_effects[COST_CAUSES] = {
    [COST_SHADING] = "Let it cover less of the picture.",
    [COST_MEMORY] = "It copies the picture, so draw it only while it is in view.",
    [COST_GEOMETRY] = "Give it a coarser mesh.",
    [COST_CALLS] = "Join its meshes.",
};

static const char *const causes[COST_CAUSES] = {"shading pixels", "passes and copies", "vertices",
                                                "draw calls"};

/* What --set would reach. */
typedef struct target {
    const char *name, *kind; /* an emitter has no kind */
    const lofx_param_table *table;
    const void *desc;
} target;

typedef struct adviser {
    advice *found;
    const cost_frame *frame;
    const cost_subject *subject;
    const demo *model;
    bool failed;
} adviser;

/* Keeps the option if it takes at least `wanted` off the frame's weight. */
static bool try_subject(adviser *job, const cost_subject *changed, const char *option,
                        double wanted) {
    cost_frame tried = {0};
    job->failed = job->failed || !cost_of_moment(&tried, changed, job->frame->time, false);
    const bool saves =
        !job->failed && cost_weight(&job->frame->total) - cost_weight(&tried.total) >= wanted;
    if (saves) {
        snprintf(job->found->option, sizeof job->found->option, "%s", option);
        job->found->with_option = tried.total;
    }
    cost_frame_destroy(&tried);
    return saves;
}

/* With `sets` it is a --set, and otherwise a --without. */
static bool try_setting(adviser *job, bool sets, const char *setting, double wanted) {
    cost_subject changed = *job->subject;
    const char **list = sets ? changed.settings.set : changed.settings.without;
    int count = 0;
    while (list[count]) {
        count++;
    }
    if (count == MAX_SETTINGS) {
        return false;
    }
    list[count] = setting;
    list[count + 1] = NULL;
    char option[sizeof job->found->option];
    const char *quote = strchr(setting, '[') ? "'" : "";
    snprintf(option, sizeof option, "%s %s%s%s", sets ? "--set" : "--without", quote, setting,
             quote);
    return try_subject(job, &changed, option, wanted);
}

static void write_half(char *text, size_t size, const lofx_param *param, const void *desc) {
    const void *value = (const char *)desc + param->offset;
    const lofx_range *range = value;
    if (param->type == LOFX_PARAM_INT) {
        const int half = *(const int *)value / 2;
        snprintf(text, size, "%.0f", fmax(half, param->min));
    } else if (param->type == LOFX_PARAM_FLOAT) {
        snprintf(text, size, "%g", fmax(*(const float *)value / 2.0, param->min));
    } else if (range->min == range->max) {
        snprintf(text, size, "%g", range->min / 2.0);
    } else {
        snprintf(text, size, "[%g,%g]", range->min / 2.0, range->max / 2.0);
    }
}

static bool try_remedy(adviser *job, const remedy *change, const target *part,
                       const cost_row *row) {
    const bool suits =
        change->kind ? part->kind && strcmp(change->kind, part->kind) == 0 : !part->kind;
    const lofx_param *param = suits ? lofx_params_find(part->table, change->key) : NULL;
    const char *name = part->name;
    if (!param || name[strspn(name, SAFE_IN_A_SHELL)] != 0) {
        return false;
    }
    char half[64] = "";
    if (!change->value) {
        write_half(half, sizeof half, param, part->desc);
    }
    char setting[COST_NAME_SIZE + 128];
    snprintf(setting, sizeof setting, "%s.%s=%s", name, change->key,
             change->value ? change->value : half);
    return try_setting(job, true, setting, WORTHWHILE_OF_A_PART * cost_weight(&row->figures));
}

static const cost_row *effect_of(const cost_row *row) {
    while (row->kind == COST_OF_EMITTER) {
        row--;
    }
    return row;
}

/* It has no name for a sub-effect. */
static target target_of(const demo *model, const cost_row *row) {
    const cost_row *owner = effect_of(row);
    const plan_effect *effect = plan_find(model->plan, owner->name);
    if (!effect || (row != owner && !effect->particles)) {
        return (target){0};
    }
    if (row == owner) {
        return (target){effect->name, effect->kind->name, effect->kind->params, effect->desc};
    }
    const lofx_emitter_desc *emitter = &effect->emitters[row - owner - 1];
    return (target){emitter->name[0] ? emitter->name : effect->name, NULL, lofx_emitter_params(),
                    emitter};
}

/* NULL for a post-effect whose passes the others need anyway. */
static const char *find_remedy(adviser *job, const cost_row *row) {
    if (row->kind == COST_OF_POST_EFFECT) {
        return try_setting(job, false, row->name, NOTICEABLE * cost_weight(&job->frame->total))
                   ? "Leave it out on a weak device, or add it only while it matters."
                   : NULL;
    }
    const target part = target_of(job->model, row);
    for (int i = 0; part.name && i < COUNT_OF(remedies); i++) {
        if (try_remedy(job, &remedies[i], &part, row)) {
            return remedies[i].text;
        }
    }
    return (row->kind == COST_OF_EMITTER ? for_emitters
                                         : for_effects)[cost_main_cause(&row->figures)];
}

static bool can_change(const cost_row *row) {
    return row->kind == COST_OF_EFFECT || row->kind == COST_OF_POST_EFFECT ||
           row->kind == COST_OF_EMITTER;
}

/* The row that has `rank` dearer ones, or NULL. */
static const cost_row *dearest(const cost_frame *frame, int rank) {
    const cost_row *end = frame->rows + frame->row_count;
    for (const cost_row *row = frame->rows; row < end; row++) {
        int dearer = 0;
        for (const cost_row *other = frame->rows; other < end; other++) {
            const double more = cost_weight(&other->figures) - cost_weight(&row->figures);
            dearer += can_change(other) && (more > 0 || (more == 0 && other < row));
        }
        if (can_change(row) && dearer == rank) {
            return row;
        }
    }
    return NULL;
}

static void advise_on_part(adviser *job, int rank) {
    advice *found = job->found;
    const cost_row *row = dearest(job->frame, rank);
    const double share = row ? cost_weight(&row->figures) / cost_weight(&job->frame->total) : 0;
    if (!row || share < NOTICEABLE || cost_weight(&row->figures) < NOTICEABLE_MS * COST_DEVICES) {
        return;
    }
    const char *text = find_remedy(job, row);
    if (!text) {
        return;
    }
    const bool is_emitter = row->kind == COST_OF_EMITTER;
    snprintf(found->about, sizeof found->about, "%s%s%s", is_emitter ? effect_of(row)->name : "",
             is_emitter ? "/" : "", row->name);
    snprintf(found->text, sizeof found->text,
             "%s alone takes %.0f%% of the estimate, mostly for %s. %s", found->about, 100 * share,
             causes[cost_main_cause(&row->figures)], text);
}

static void advise_on_whole(adviser *job, const cost_subject *changed, const char *about,
                            const char *value, const char *text) {
    char option[64];
    snprintf(option, sizeof option, "--%s %s", about, value);
    if (try_subject(job, changed, option,
                    WORTHWHILE_OF_THE_FRAME * cost_weight(&job->frame->total))) {
        snprintf(job->found->about, sizeof job->found->about, "%s", about);
        snprintf(job->found->text, sizeof job->found->text, "%s", text);
    }
}

bool advice_on(advice *found, int topic, const cost_frame *frame, const cost_subject *subject,
               const demo *model) {
    adviser job = {found, frame, subject, model, false};
    cost_subject changed = *subject;
    lofx_gl_info *gl = &changed.drawer.info;
    *found = (advice){0};
    if (topic < ADVICE_PARTS) {
        advise_on_part(&job, topic);
    } else if (topic == ADVICE_PARTS && subject->quality > 0) {
        changed.quality = subject->quality > 0.5f ? 0.5f : 0;
        advise_on_whole(&job, &changed, "quality", changed.quality > 0 ? "0.5" : "0",
                        "Lower the quality on a weak device, or let the governor do so.");
    } else if (topic > ADVICE_PARTS && gl->caps.shaders) {
        gl->path = LOFX_PATH_FALLBACK;
        gl->caps.shaders = gl->caps.fragment_highp = gl->instancing = false;
        advise_on_whole(
            &job, &changed, "path", "fallback",
            "Try the fallback: its pixels are cheaper, though it may ask more of the CPU.");
    }
    return !job.failed;
}
