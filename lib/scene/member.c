#include "scene/member.h"

#include "core/params.h"
#include "core/resource.h"

#include <string.h>

void lofx_scene_get_defaults(const lofx_environment *environment, const lofx_kind *kind,
                             void *desc) {
    lofx_params_reset(kind->params, desc);
    if (kind->inherit) {
        kind->inherit(desc, environment);
    }
}

static void retain(void *user, const lofx_param *param, void *resource) {
    (void)user, (void)param;
    lofx_resource_retain(resource);
}

static void release(void *user, const lofx_param *param, void *resource) {
    (void)user;
    if (param->type == LOFX_PARAM_EFFECT) {
        lofx_effect_destroy(resource);
    } else {
        lofx_resource_release(resource);
    }
}

void lofx_params_retain(const lofx_param_table *table, const void *desc) {
    lofx_params_visit_resources(table, desc, retain, NULL);
}

void lofx_params_release(const lofx_param_table *table, const void *desc) {
    lofx_params_visit_resources(table, desc, release, NULL);
}

/* A kind with no `set` cannot keep its textures and effects alive, so the scene does. */
static void count_references(const lofx_member *member, const void *desc, lofx_visitor *count) {
    if (!member->kind->set) {
        lofx_params_visit_resources(member->kind->params, desc, count, NULL);
    }
}

/* A kind knows itself only by the kind's name, which several effects may share. */
static lofx_result name_failure(const lofx_member *member) {
    lofx_context *ctx = member->host.ctx;
    const size_t length = strlen(member->name);
    const bool is_named =
        strncmp(ctx->message, member->name, length) == 0 && strchr(".:", ctx->message[length]);
    const lofx_result result = ctx->result == LOFX_OK ? LOFX_ERROR_INVALID : ctx->result;
    return is_named ? result : lofx_fail(ctx, result, "%s: %s", member->name, ctx->message);
}

static size_t plain_size(const lofx_kind *kind) {
    return kind->size > kind->params->size ? kind->size : kind->params->size;
}

static void *create_effect(lofx_member *member, const void *desc) {
    const lofx_kind *kind = member->kind;
    if (lofx_params_check(member->host.ctx, kind->params, desc, member->name) != LOFX_OK) {
        return NULL;
    }
    void *effect = kind->create ? kind->create(&member->host, desc)
                                : lofx_alloc(member->host.ctx, 1, plain_size(kind));
    if (!effect) {
        name_failure(member);
        return NULL;
    }
    if (!kind->create) {
        memcpy(effect, desc, kind->params->size);
    }
    count_references(member, desc, retain);
    return effect;
}

lofx_member *lofx_member_create(const lofx_host *host, const char *name, const void *desc) {
    const size_t align = _Alignof(max_align_t);
    const size_t head = (sizeof(lofx_member) + align - 1) / align * align;
    const size_t draft = (host->kind->params->size + align - 1) / align * align;
    lofx_member *member = lofx_alloc(host->ctx, 1, head + 3 * draft);
    if (!member) {
        return NULL;
    }
    *member = (lofx_member){.kind = host->kind,
                            .host = *host,
                            .id = ++host->ctx->last_resource_id,
                            .enabled = true,
                            .layers = LOFX_ALL_LAYERS};
    snprintf(member->name, sizeof member->name, "%s", name);
    for (int i = 0; i < LOFX_COUNT(member->drafts); i++) {
        member->drafts[i] = (char *)member + head + (size_t)i * draft;
    }
    lofx_scene_get_defaults(host->environment, host->kind, member->drafts[0]);
    member->effect = create_effect(member, desc ? desc : member->drafts[0]);
    if (!member->effect) {
        lofx_free(host->ctx, member);
        return NULL;
    }
    if (member->kind->set_environment) {
        member->kind->set_environment(member->effect, host->environment);
    }
    return member;
}

static void free_member(lofx_member *member, const void *desc) {
    const lofx_kind *kind = member->kind;
    count_references(member, desc, release);
    if (kind->destroy && !kind->post) {
        kind->destroy(member->effect);
    }
    if (!kind->create) {
        lofx_free(member->host.ctx, member->effect);
    }
    lofx_free(member->host.ctx, member);
}

void lofx_member_free(lofx_member *member) { free_member(member, lofx_member_get(member)); }

lofx_result lofx_member_destroy(lofx_member *member) {
    const void *desc = lofx_member_draft(member); /* the chain frees a post-effect's own */
    if (member->kind->post && lofx_chain_remove(member->host.chain, member->effect) != LOFX_OK) {
        return name_failure(member);
    }
    free_member(member, desc);
    return LOFX_OK;
}

const void *lofx_member_get(const lofx_member *member) {
    return member->kind->get ? member->kind->get(member->effect) : member->effect;
}

void *lofx_member_draft(lofx_member *member) {
    return memcpy(member->drafts[0], lofx_member_get(member), member->kind->params->size);
}

lofx_result lofx_member_set(lofx_member *member, const void *desc) {
    const lofx_kind *kind = member->kind;
    const void *old = lofx_member_get(member);
    if (lofx_params_check_change(member->host.ctx, kind->params, old, desc, member->name) !=
        LOFX_OK) {
        return LOFX_ERROR_INVALID;
    }
    if (kind->set) {
        return kind->set(member->effect, desc) == LOFX_OK ? LOFX_OK : name_failure(member);
    }
    count_references(member, desc, retain);
    count_references(member, old, release);
    memmove(member->effect, desc, kind->params->size);
    return LOFX_OK;
}

/* Takes back from `own` each parameter that differed between `before` and `inherited`. */
static void keep_own(const lofx_param_table *table, char *desc, const char *own, const char *before,
                     const char *inherited) {
    for (const lofx_param *param = table->params; param < table->params + table->count; param++) {
        const size_t at = param->offset;
        const size_t size = lofx_param_get_size(param);
        if (param->type == LOFX_PARAM_GROUP) {
            keep_own(param->table, desc + at, own + at, before + at, inherited + at);
        } else if (memcmp(before + at, inherited + at, size) != 0) {
            memcpy(desc + at, own + at, size);
        }
    }
}

/* A parameter follows the environment if it had the value that it would have started from in the
   old one. `before` is its parameters as they were then. */
static void follow(lofx_member *member, const lofx_environment *old, const void *before) {
    const lofx_kind *kind = member->kind;
    if (kind->inherit) {
        const void *own = lofx_member_get(member);
        void *inherited = member->drafts[1];
        void *desc = memcpy(member->drafts[2], own, kind->params->size);
        lofx_scene_get_defaults(old, kind, inherited);
        kind->inherit(desc, member->host.environment);
        keep_own(kind->params, desc, own, before, inherited);
        if (memcmp(desc, own, kind->params->size) != 0) {
            lofx_member_set(member, desc);
        }
    }
    if (kind->set_environment) {
        kind->set_environment(member->effect, member->host.environment);
    }
}

void lofx_member_follow(lofx_member *member, const lofx_environment *old) {
    follow(member, old, lofx_member_get(member));
}

void lofx_member_shift(lofx_member *member, const lofx_environment *old, lofx_vec3 offset) {
    const void *before = lofx_member_draft(member);
    if (member->kind->shift) {
        member->kind->shift(member->effect, offset);
    }
    follow(member, old, before);
}

void lofx_member_snapshot(lofx_member *member, lofx_archive *archive) {
    lofx_archive_copy(archive, &member->enabled, sizeof member->enabled);
    lofx_archive_copy(archive, &member->layers, sizeof member->layers);
    if (member->kind->snapshot) {
        member->kind->snapshot(member->effect, archive);
    } else {
        lofx_archive_copy(archive, member->effect, plain_size(member->kind));
    }
}
