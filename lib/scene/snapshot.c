/* Saving a scene's state in the caller's buffer, and going back to it. */
#include "core/params.h"
#include "core/resource.h"
#include "level/level.h"
#include "particles/world.h"
#include "scene/particles.h"
#include "scene/scene.h"

/* A snapshot holds addresses, so it is good only for the objects that it was taken from. */
typedef struct header {
    uint64_t magic, build, scene, effects;
    uint64_t size, world_at; /* in bytes, from the start of the header */
    uint64_t checksum;
} header;

#define MAGIC 0x70616e7378666f6cu /* "lofxsnap" */

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 29;
}

/* Fletcher's two sums, over words, which is about as fast as copying them. */
static uint64_t checksum(const uint8_t *bytes, size_t size) {
    uint64_t sum = 0;
    uint64_t sum_of_sums = 0;
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        sum += word ^ word >> 32;
        sum_of_sums += sum;
    }
    for (; at < size; at++) {
        sum = mix(sum, bytes[at]);
    }
    return mix(mix(0, sum), sum_of_sums);
}

static void mix_resource(void *user, const lofx_param *param, void *resource) {
    (void)param;
    uint64_t *hash = user;
    *hash = mix(mix(*hash, (uintptr_t)resource), resource ? ((lofx_resource *)resource)->id : 0);
}

/* Of all that a restore cannot bring back: the level, and the effects with what they hold. */
static uint64_t effects_fingerprint(const lofx_scene *scene) {
    uint64_t hash = scene->level ? scene->level->id : 0;
    for (int i = 0; i < scene->count; i++) {
        const lofx_member *member = scene->members[i];
        hash = mix(mix(hash, member->id), (uintptr_t)member->effect);
        hash = mix(hash, member->group ? lofx_particles_get_layout(member->effect) : 0);
        lofx_params_visit_resources(member->kind->params, lofx_member_get(member), mix_resource,
                                    &hash);
    }
    return hash;
}

static header identify(const lofx_scene *scene) {
    static const char version[] = LOFX_VERSION;
    const uint64_t sizes = mix(sizeof(lofx_scene), sizeof(lofx_world));
    return (header){.magic = MAGIC,
                    .build = mix(mix(checksum((const uint8_t *)version, sizeof version), sizes),
                                 (uintptr_t)version),
                    .scene = mix(mix(0, (uintptr_t)scene), scene->id),
                    .effects = effects_fingerprint(scene)};
}

/* The game's ground is a callback, and stays as it is now. */
static void snapshot_effects(lofx_scene *scene, lofx_archive *archive) {
    lofx_audience *audience = &scene->audience;
    lofx_archive_copy(archive, &scene->desc.environment, offsetof(lofx_environment, ground));
    lofx_archive_copy(archive, &scene->ctx->quality, sizeof scene->ctx->quality);
    lofx_archive_copy(archive, &scene->updates, sizeof scene->updates);
    lofx_archive_copy(archive, &audience->count, sizeof audience->count);
    lofx_archive_copy(archive, audience->cameras,
                      (size_t)i_min(audience->count, LOFX_MAX_VIEWERS) * sizeof(lofx_camera));
    if (level_exists(scene->level)) {
        lofx_level_snapshot(scene->level, archive);
    }
    for (int i = 0; i < scene->count; i++) {
        lofx_member_snapshot(scene->members[i], archive);
    }
}

static header save(lofx_scene *scene, uint8_t *bytes) {
    header head = identify(scene);
    lofx_archive archive = {.used = sizeof head};
    archive.bytes = bytes;
    snapshot_effects(scene, &archive);
    head.world_at = archive.used;
    lofx_world_snapshot(scene->world, &archive);
    head.size = archive.used;
    return head;
}

static uint64_t checksum_of(const header *head, const uint8_t *bytes) {
    return mix(checksum(bytes + sizeof *head, (size_t)head->size - sizeof *head), head->world_at);
}

size_t lofx_scene_save_state(lofx_scene *scene, void *buffer, size_t size) {
    const size_t needed = (size_t)save(scene, NULL).size;
    if (buffer && needed <= size) {
        header head = save(scene, buffer);
        head.checksum = checksum_of(&head, buffer);
        memcpy(buffer, &head, sizeof head);
    }
    return needed;
}

static const char *why_refused(const lofx_scene *scene, const header *head, const uint8_t *bytes,
                               size_t size) {
    const header own = identify(scene);
    if (size < sizeof own) {
        return "the buffer is too short";
    }
    if (head->magic != own.magic) {
        return "the buffer holds no snapshot";
    }
    if (head->build != own.build) {
        return "it is from another build, or another run of the program";
    }
    if (head->scene != own.scene) {
        return "it is from another scene";
    }
    if (head->effects != own.effects) {
        return "the scene's effects, their textures or its level have changed";
    }
    if (head->size > size) {
        return "the buffer is too short";
    }
    const bool is_whole = head->size >= sizeof own && head->checksum == checksum_of(head, bytes);
    return is_whole ? NULL : "it is damaged";
}

lofx_result lofx_scene_restore_state(lofx_scene *scene, const void *buffer, size_t size) {
    header head = {0};
    size = buffer ? size : 0;
    if (size >= sizeof head) {
        memcpy(&head, buffer, sizeof head);
    }
    const char *fault = why_refused(scene, &head, buffer, size);
    if (fault) {
        return lofx_fail(scene->ctx, LOFX_ERROR_INVALID, "cannot restore the snapshot: %s", fault);
    }
    lofx_archive effects = {(uint8_t *)buffer, sizeof head, true};
    lofx_archive world = {(uint8_t *)buffer, (size_t)head.world_at, true};
    if (lofx_world_check_snapshot(scene->world, &world) != LOFX_OK) {
        return LOFX_ERROR_INVALID;
    }
    /* The world comes last, since setting an effect's parameters touches its instances. */
    snapshot_effects(scene, &effects);
    lofx_scene_publish(scene);
    lofx_world_snapshot(scene->world, &world);
    return LOFX_OK;
}
