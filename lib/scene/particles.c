/* Particles as a kind: a private copy of an effect, which plays in the scene's world. */
#include "scene/particles.h"

#include "core/params.h"
#include "core/resource.h"
#include "draw/model.h"
#include "particles/spine.h"

#include <math.h>
#include <string.h>

/* Particles are stored in blocks, and an emitter's first and last may be partly empty. */
enum { BLOCK_SLACK = 128 };

/* The quads beyond which a scene makes no more room for mesh particles and strips. */
enum { MOST_QUADS = 1 << 17 };

struct lofx_particles {
    lofx_particles_desc desc;
    lofx_context *ctx;
    lofx_world *world;
    lofx_effect *current;
    lofx_effect_draft draft;

    /* A snapshot holds only the emitters that differ from these. */
    lofx_emitter_desc *baseline;
    uint64_t edited;
    uint32_t layout;
};

#define LOFX_OWNER lofx_particles_desc
static const lofx_param rows[] = {
    LOFX_PLAIN(EFFECT, effect, "The particle effect's file"),
    LOFX_NUMBERS(
        INT, instances, 0, LOFX_MOST_SCENE_INSTANCES,
        "How many copies the game plays at once. The scene adds those of cues and composites", 8),
};
static const lofx_param_table table = LOFX_TABLE(rows);
#undef LOFX_OWNER

/* Parameters */

static bool has_same_layout(const lofx_emitter_desc *a, const lofx_emitter_desc *b) {
    return strcmp(a->name, b->name) == 0 && a->texture == b->texture && a->model == b->model &&
           a->shape.model == b->shape.model && a->on_birth.effect == b->on_birth.effect &&
           a->on_hit.effect == b->on_hit.effect && a->on_death.effect == b->on_death.effect &&
           a->on_arrival.effect == b->on_arrival.effect && a->shape.image == b->shape.image;
}

static void take_baseline(lofx_particles *particles) {
    const lofx_effect_desc *now = lofx_effect_get_desc(particles->current);
    memcpy(particles->baseline, now->emitters, (size_t)now->emitter_count * sizeof *now->emitters);
    particles->edited = 0;
    particles->layout = ++particles->ctx->last_resource_id;
}

static void note_edits(lofx_particles *particles) {
    const lofx_effect_desc *now = lofx_effect_get_desc(particles->current);
    particles->edited = 0;
    for (int i = 0; i < now->emitter_count; i++) {
        const lofx_emitter_desc *first = &particles->baseline[i];
        if (!has_same_layout(first, &now->emitters[i])) {
            take_baseline(particles);
            return;
        }
        /* NOLINTNEXTLINE(*-suspicious-memory-comparison): padding costs only a larger snapshot */
        particles->edited |= (uint64_t)(memcmp(first, &now->emitters[i], sizeof *first) != 0) << i;
    }
}

/* For another number of emitters, which live particles cannot follow. */
static lofx_result replace_effect(lofx_particles *particles, const lofx_effect_desc *desc) {
    lofx_context *ctx = particles->ctx;
    lofx_effect *effect = lofx_effect_create(ctx, desc);
    lofx_emitter_desc *emitters =
        effect ? lofx_alloc(ctx, 2 * (size_t)desc->emitter_count, sizeof *emitters) : NULL;
    if (!emitters) {
        lofx_effect_destroy(effect);
        return lofx_last_result(ctx);
    }
    if (particles->current) {
        lofx_world_replace_effect(particles->world, particles->current, effect);
    }
    particles->baseline = emitters + desc->emitter_count;
    lofx_effect_destroy(particles->current);
    lofx_free(ctx, particles->draft.emitters);
    particles->current = effect;
    particles->draft.emitters = emitters;
    take_baseline(particles);
    return LOFX_OK;
}

static lofx_result set(void *effect, const void *given) {
    lofx_particles *particles = effect;
    lofx_particles_desc desc = *(const lofx_particles_desc *)given;
    if (!desc.effect) {
        return lofx_fail(particles->ctx, LOFX_ERROR_INVALID, "effect: particles need an effect");
    }
    /* A copy of its own parameters with another effect in it means that effect as it is. */
    const bool is_stale =
        desc.changed == particles->desc.changed && desc.effect != particles->desc.effect;
    const lofx_effect_desc *wanted =
        desc.changed && !is_stale ? desc.changed : lofx_effect_get_desc(desc.effect);
    const bool fits =
        particles->current &&
        wanted->emitter_count == lofx_effect_get_desc(particles->current)->emitter_count;
    const lofx_result result =
        fits ? lofx_effect_set(particles->current, wanted) : replace_effect(particles, wanted);
    if (result == LOFX_OK) {
        note_edits(particles);
        desc.changed = lofx_effect_get_desc(particles->current);
        lofx_resource_retain(desc.effect);
        lofx_effect_destroy(particles->desc.effect);
        particles->desc = desc;
    }
    return result;
}

static void destroy(void *effect) {
    lofx_particles *particles = effect;
    lofx_effect_destroy(particles->current);
    lofx_effect_destroy(particles->desc.effect);
    lofx_free(particles->ctx, particles->draft.emitters);
    lofx_free(particles->ctx, particles);
}

static void *create(const lofx_host *host, const void *desc) {
    lofx_particles *particles = lofx_alloc(host->ctx, 1, sizeof *particles);
    if (!particles) {
        return NULL;
    }
    particles->ctx = host->ctx;
    particles->world = host->world;
    if (set(particles, desc) != LOFX_OK) {
        destroy(particles);
        return NULL;
    }
    return particles;
}

lofx_effect_draft *lofx_particles_draft(lofx_particles *particles) {
    lofx_effect_draft *draft = &particles->draft;
    draft->desc = *particles->desc.changed;
    draft->desc.emitters = memcpy(draft->emitters, draft->desc.emitters,
                                  (size_t)draft->desc.emitter_count * sizeof *draft->emitters);
    return draft;
}

uint32_t lofx_particles_get_layout(const lofx_particles *particles) { return particles->layout; }

lofx_effect *lofx_particles_get_effect(const lofx_particles *particles) {
    return particles->current;
}

/* Snapshots */

static void snapshot(void *effect, lofx_archive *archive) {
    lofx_particles *particles = effect;
    lofx_effect_desc desc = *particles->desc.changed;
    const uint64_t edited_now = particles->edited;
    lofx_archive_copy(archive, &particles->desc.instances, sizeof particles->desc.instances);
    lofx_archive_copy(archive, &desc, sizeof desc);
    lofx_archive_copy(archive, &particles->edited, sizeof particles->edited);
    /* NOLINTNEXTLINE(*-suspicious-memory-comparison): one is a copy of the other's bytes */
    const bool is_same = memcmp(&desc, particles->desc.changed, sizeof desc) == 0;
    if (is_same && (edited_now | particles->edited) == 0) {
        return;
    }
    lofx_emitter_desc *emitters = particles->draft.emitters;
    for (int i = 0; i < desc.emitter_count; i++) {
        if (particles->edited >> i & 1) {
            emitters[i] = desc.emitters[i];
            lofx_archive_copy(archive, &emitters[i], sizeof emitters[i]);
        } else {
            emitters[i] = particles->baseline[i];
        }
    }
    if (archive->restoring) {
        desc.emitters = emitters;
        lofx_effect_set(particles->current, &desc);
    }
}

/* Room */

static void reserve_effect(const lofx_effect *effect, int copies, lofx_room *room);

/* Each particle of a full emitter may have a sub-effect playing. */
static void reserve_sub_effects(const lofx_emitter_desc *emitter, int copies, lofx_room *room) {
    const lofx_trigger *triggers[] = {&emitter->on_birth, &emitter->on_hit, &emitter->on_death,
                                      &emitter->on_arrival};
    for (int i = 0; i < LOFX_COUNT(triggers); i++) {
        if (triggers[i]->effect) {
            const double plays = ceil((double)copies * emitter->capacity * triggers[i]->chance);
            reserve_effect(triggers[i]->effect, (int)fmin(plays, LOFX_MOST_COPIES), room);
        }
    }
}

/* Each face of a mesh is a quad. */
static void reserve_quads(const lofx_emitter *emitter, int copies, lofx_room *room) {
    const int64_t each = emitter->model
                             ? (int64_t)likely_count(emitter) * emitter->model->face_count
                             : lofx_strip_quads(emitter);
    const int64_t left = room->quads < MOST_QUADS ? MOST_QUADS - room->quads : 0;
    room->quads += copies * each < left ? copies * each : left;
}

/* Sub-effects multiply one another, so it stops once the world is as large as it may be. */
static void reserve_effect(const lofx_effect *effect, int copies, lofx_room *room) {
    if (copies == 0) {
        return;
    }
    const lofx_effect_desc *desc = lofx_effect_get_desc(effect);
    room->instances += copies;
    room->emitters += (int64_t)copies * desc->emitter_count;
    for (int i = 0; i < desc->emitter_count; i++) {
        room->particles += (int64_t)copies * (desc->emitters[i].capacity + BLOCK_SLACK);
        reserve_quads(&effect->emitters[i], copies, room);
        if (room->emitters < LOFX_MOST_SCENE_EMITTERS) {
            reserve_sub_effects(&desc->emitters[i], copies, room);
        }
    }
}

void lofx_particles_reserve(const lofx_particles *particles, int copies, lofx_room *room) {
    reserve_effect(particles->current, copies, room);
}

bool lofx_particles_has_value(const lofx_particles *particles, const char *name) {
    const lofx_effect_desc *desc = particles->desc.changed;
    for (int i = 0; i < desc->value_count; i++) {
        if (strcmp(desc->values[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

double lofx_particles_longest_run(const lofx_particles *particles) {
    return lofx_effect_longest_run(particles->current);
}

static void reserve(const void *effect, lofx_room *room) {
    const lofx_particles *particles = effect;
    reserve_effect(particles->current, particles->desc.instances, room);
}

static lofx_instance play(void *effect, const lofx_play_desc *how) {
    const lofx_particles *particles = effect;
    return lofx_play_with(particles->world, particles->current, how);
}

const lofx_kind *lofx_particles_kind(void) {
    static const lofx_kind kind = {
        .name = "particles",
        .summary = "A particle effect, to play by name",
        .params = &table,
        .rank = 600,
        .create = create,
        .destroy = destroy,
        .set = set,
        .snapshot = snapshot,
        .reserve = reserve,
        .play = play,
    };
    return &kind;
}
