#include "cost/frame.h"

#include "cost/ledger.h"
#include "maths.h"
#include "report.h"

#include <lofx/water.h>

#include <stdio.h>
#include <stdlib.h>

/* Effects may nest without limit, and each row takes a drawing of its own. */
enum { MOST_EFFECTS = 128 };

/* Seconds: enough to move a post-effect, and too few to change what it covers. */
#define SLIGHT_STEP 1e-4f

/* A particle effect that the scene may play, and how many particles each emitter has now. */
typedef struct census_entry {
    char name[COST_NAME_SIZE];
    const lofx_effect *effect;
    int live[LOFX_MAX_EMITTERS];
} census_entry;

typedef struct itemising {
    cost_frame *frame;
    cost_gauge *gauge;
    const demo *shown;
    lofx_camera camera;
    census_entry effects[MOST_EFFECTS];
    int effect_count;
} itemising;

static bool add_row(cost_frame *frame, const char *name, cost_kind kind, int level,
                    const cost_figures *figures) {
    cost_row *rows = realloc(frame->rows, (size_t)(frame->row_count + 1) * sizeof *rows);
    if (!rows) {
        report("out of memory for the cost of %s", name);
        return false;
    }
    frame->rows = rows;
    cost_row *row = &rows[frame->row_count++];
    *row = (cost_row){.kind = kind, .level = level, .figures = *figures};
    snprintf(row->name, sizeof row->name, "%s", name);
    return true;
}

void cost_frame_destroy(cost_frame *frame) {
    free(frame->rows);
    *frame = (cost_frame){0};
}

static lofx_camera camera_for(const cost_gauge *gauge, const demo *shown) {
    return demo_camera(shown, NULL, gauge->with.pixels.width, gauge->with.pixels.height);
}

static cost_kind kind_of(const char *name) {
    static const char *const names[] = {[COST_OF_SCENE] = DEMO_OWN,
                                        [COST_OF_POST] = DEMO_POST,
                                        [COST_OF_PARTICLES] = DEMO_PARTICLES};
    for (int kind = 0; kind < COUNT_OF(names); kind++) {
        if (names[kind] && strcmp(name, names[kind]) == 0) {
            return (cost_kind)kind;
        }
    }
    return COST_OF_EFFECT;
}

/* What a frame uploads and rebuilds depends on the one before. */
static bool draw_frame_before(cost_gauge *gauge, demo *shown, double time) {
    const double before = (ceil(time * gauge->fps - 1e-4) - 1) / gauge->fps;
    const lofx_camera camera = camera_for(gauge, shown);
    demo_run_to(shown, fmax(before, 0), gauge->fps);
    if (!renderer_record(&gauge->drawer, shown, &camera)) {
        return false;
    }
    meter_note(&gauge->with, gauge->drawer.list);
    return true;
}

static bool has_post_effects(const plan *effects) {
    bool found = false;
    for (int i = 0; i < effects->count; i++) {
        found = found || effects->effects[i].kind->post;
    }
    return found;
}

bool cost_frame_measure(cost_frame *frame, cost_gauge *gauge, demo *shown, double time) {
    const lofx_camera camera = camera_for(gauge, shown);
    ledger books;
    cost_frame_destroy(frame);
    if (!draw_frame_before(gauge, shown, time) ||
        !ledger_run(&books, shown, time, gauge->fps, &gauge->drawer, &camera)) {
        return false;
    }
    meter_frame(&gauge->with, gauge->drawer.list, books.shares, books.share_count);
    frame->time = time;
    bool added = true;
    for (int kind = COST_OF_SCENE; kind <= COST_OF_PARTICLES; kind++) {
        for (account *each = books.accounts; each < books.accounts + books.account_count; each++) {
            if (kind_of(each->name) != (cost_kind)kind ||
                (kind == COST_OF_POST && !has_post_effects(shown->plan))) {
                continue;
            }
            if (kind == COST_OF_PARTICLES) {
                each->figures.of[COST_PARTICLES] = lofx_world_get_stats(shown->world).particles;
            }
            cost_add(&frame->total, &each->figures);
            added = added && add_row(frame, each->name, (cost_kind)kind, 0, &each->figures);
        }
    }
    return added;
}

/* Draws only the post-effect called `name`, or all of them for NULL. */
static void show_post_effects(const demo *shown, const char *name) {
    const plan_effect *end = shown->plan->effects + shown->plan->count;
    for (const plan_effect *each = shown->plan->effects; each < end; each++) {
        if (each->kind->post) {
            const bool drawn = !name || strcmp(name, each->name) == 0;
            lofx_scene_set_layers(shown->scene, each->name, drawn ? ~each->hidden_layers : 0);
        }
    }
}

/* A chain fuses its effects, so each is measured by itself. What moves is built again in each
   frame, so the chain is drawn, moved on by a step, and drawn again. */
static bool add_post_effect(itemising *job, const char *name) {
    cost_gauge *gauge = job->gauge;
    lofx_chain *chain = lofx_scene_get_chain(job->shown->scene);
    lofx_draw_list *list = gauge->drawer.list;
    lofx_draw_list_reset(list);
    lofx_chain_draw(chain, &job->camera, list);
    meter_note(&gauge->with, list);
    lofx_draw_list_reset(list);
    lofx_chain_update(chain, SLIGHT_STEP);
    const double start = cpu_ms();
    lofx_chain_draw(chain, &job->camera, list);
    const double ms = cpu_ms() - start;
    cost_figures figures = meter_addition(&gauge->with, list);
    figures.of[COST_CPU_MS] = ms;
    return add_row(job->frame, name, COST_OF_POST_EFFECT, 1, &figures);
}

static bool add_post_effects(itemising *job) {
    const plan *effects = job->shown->plan;
    bool added = true;
    for (int i = 0; added && i < effects->count; i++) {
        const plan_effect *effect = &effects->effects[i];
        if (effect->kind->post && !effect->disabled) {
            show_post_effects(job->shown, effect->name);
            added = add_post_effect(job, effect->name);
        }
    }
    show_post_effects(job->shown, NULL);
    return added;
}

/* An emitter with no name goes by its place. */
static const char *emitter_name(const lofx_effect_desc *desc, int index,
                                char name[LOFX_NAME_SIZE]) {
    snprintf(name, LOFX_NAME_SIZE, "emitters[%d]", index);
    return desc->emitters[index].name[0] ? desc->emitters[index].name : name;
}

/* A sub-effect is named after the trigger that first plays it: "rocket.shell.on_death". */
static void enrol(itemising *job, const char *name, const lofx_effect *effect) {
    for (int i = 0; i < job->effect_count; i++) {
        effect = job->effects[i].effect == effect ? NULL : effect;
    }
    if (!effect || job->effect_count == MOST_EFFECTS) {
        return;
    }
    census_entry *entry = &job->effects[job->effect_count++];
    entry->effect = effect;
    snprintf(entry->name, sizeof entry->name, "%s", name);
    const lofx_effect_desc *desc = lofx_effect_get_desc(effect);
    for (int i = 0; i < desc->emitter_count; i++) {
        static const char *const keys[] = {"on_birth", "on_hit", "on_death", "on_arrival"};
        const lofx_emitter_desc *e = &desc->emitters[i];
        const lofx_effect *played[] = {e->on_birth.effect, e->on_hit.effect, e->on_death.effect,
                                       e->on_arrival.effect};
        for (int k = 0; k < COUNT_OF(keys); k++) {
            char place[LOFX_NAME_SIZE];
            char path[COST_NAME_SIZE];
            snprintf(path, sizeof path, "%.160s.%s.%s", name, emitter_name(desc, i, place),
                     keys[k]);
            enrol(job, path, played[k]);
        }
    }
}

/* A particle's `emitter` points at the name in its effect's own description. */
static void count_particle(void *user, const lofx_particle *particle) {
    itemising *job = user;
    for (census_entry *entry = job->effects; entry < job->effects + job->effect_count; entry++) {
        const lofx_effect_desc *desc = lofx_effect_get_desc(entry->effect);
        const size_t index =
            ((uintptr_t)particle->emitter - (uintptr_t)desc->emitters) / sizeof *desc->emitters;
        if (index < (size_t)desc->emitter_count) {
            entry->live[index]++;
            return;
        }
    }
}

/* A world updates all its emitters in one call, so its time is shared out by their particles. */
static cost_figures measure_alone(itemising *job, const lofx_effect *effect, int emitter, int live,
                                  const cost_figures *world) {
    if (live == 0) {
        return (cost_figures){0};
    }
    lofx_draw_list *list = job->gauge->drawer.list;
    lofx_draw_list_reset(list);
    lofx_world_draw_only(job->shown->world, &job->camera, list, effect, emitter);
    cost_figures figures = meter_addition(&job->gauge->with, list);
    figures.of[COST_PARTICLES] = live;
    figures.of[COST_CPU_MS] = world->of[COST_CPU_MS] * live / world->of[COST_PARTICLES];
    return figures;
}

static bool add_particle_effect(itemising *job, const census_entry *entry,
                                const cost_figures *world) {
    const lofx_effect_desc *desc = lofx_effect_get_desc(entry->effect);
    int live = 0;
    for (int i = 0; i < desc->emitter_count; i++) {
        live += entry->live[i];
    }
    const cost_figures whole = measure_alone(job, entry->effect, -1, live, world);
    bool added = add_row(job->frame, entry->name, COST_OF_PARTICLE_EFFECT, 1, &whole);
    for (int i = 0; added && i < desc->emitter_count; i++) {
        char place[LOFX_NAME_SIZE];
        const cost_figures own = entry->live[i] == live
                                     ? whole
                                     : measure_alone(job, entry->effect, i, entry->live[i], world);
        added = add_row(job->frame, emitter_name(desc, i, place), COST_OF_EMITTER, 2, &own);
    }
    return added;
}

static bool add_particle_effects(itemising *job, const cost_figures *world) {
    const demo *shown = job->shown;
    for (int i = 0; demo_shows(shown, DEMO_PARTICLES) && i < shown->plan->count; i++) {
        const plan_effect *each = &shown->plan->effects[i];
        if (each->particles && !each->disabled) {
            const char *name = plan_scene_name(shown->plan, each);
            enrol(job, each->name,
                  lofx_particles_get_effect(demo_find_object(shown, name, each->kind)));
        }
    }
    bool added = lofx_world_inspect(shown->world, &job->camera, count_particle, job) == LOFX_OK;
    for (int i = 0; added && i < job->effect_count; i++) {
        added = add_particle_effect(job, &job->effects[i], world);
    }
    return added;
}

/* The frame as the scene now is. The first drawing uploads what a change has made stale. */
static bool measure_whole(itemising *job, cost_figures *figures) {
    cost_gauge *gauge = job->gauge;
    if (!renderer_record(&gauge->drawer, job->shown, &job->camera)) {
        return false;
    }
    meter_note(&gauge->with, gauge->drawer.list);
    const double start = cpu_ms();
    const bool recorded = renderer_record(&gauge->drawer, job->shown, &job->camera);
    *figures = (cost_figures){.of[COST_CPU_MS] = cpu_ms() - start};
    if (recorded) {
        meter_frame(&gauge->with, gauge->drawer.list, &(meter_share){0, figures}, 1);
    }
    return recorded;
}

/* Each of these parameters turns a part off when it is all zeros. */
static bool add_water_parts(itemising *job, const char *name) {
    static const char *const parts[] = {"mirror",   "sky",  "absorption",
                                        "caustics", "foam", "masks_foreground"};
    lofx_water *water = demo_find_object(job->shown, name, lofx_water_kind());
    bool added = true;
    for (int i = 0; water && added && i < COUNT_OF(parts); i++) {
        const lofx_param *param = lofx_params_find(lofx_water_params(), parts[i]);
        const lofx_water_desc on = *lofx_water_get_desc(water);
        lofx_water_desc off = on;
        char *value = memset((char *)&off + param->offset, 0, lofx_param_get_size(param));
        if (memcmp(value, (const char *)&on + param->offset, lofx_param_get_size(param)) == 0) {
            continue;
        }
        cost_figures with;
        cost_figures without;
        added = measure_whole(job, &with) && lofx_water_set(water, &off) == LOFX_OK &&
                measure_whole(job, &without) && lofx_water_set(water, &on) == LOFX_OK;
        if (added) {
            cost_subtract(&with, &without);
            added = add_row(job->frame, parts[i], COST_OF_PART, 1, &with);
        }
    }
    return added;
}

bool cost_frame_itemise(cost_frame *frame, cost_gauge *gauge, const demo *shown) {
    itemising job = {
        .frame = frame, .gauge = gauge, .shown = shown, .camera = camera_for(gauge, shown)};
    cost_frame parts = *frame;
    frame->rows = NULL;
    frame->row_count = 0;
    bool added = true;
    for (const cost_row *row = parts.rows; added && row < parts.rows + parts.row_count; row++) {
        added = add_row(frame, row->name, row->kind, 0, &row->figures) &&
                (row->kind != COST_OF_EFFECT || add_water_parts(&job, row->name)) &&
                (row->kind != COST_OF_POST || add_post_effects(&job)) &&
                (row->kind != COST_OF_PARTICLES || add_particle_effects(&job, &row->figures));
    }
    cost_frame_destroy(&parts);
    return added;
}
