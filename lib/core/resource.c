#include "core/resource.h"

void *lofx_resource_create(lofx_context *ctx, size_t size) {
    lofx_resource *resource = lofx_alloc(ctx, 1, size);
    if (resource) {
        *resource = (lofx_resource){
            .ctx = ctx, .next = ctx->resources, .id = ++ctx->last_resource_id, .references = 1};
        ctx->resources = resource;
    }
    return resource;
}

void *lofx_resource_find(lofx_context *ctx, lofx_key_kind kind, uint64_t key) {
    lofx_resource *resource = key ? ctx->resources : NULL;
    while (resource && (resource->key != key || resource->key_kind != kind)) {
        resource = resource->next;
    }
    lofx_resource_retain(resource);
    return resource;
}

void lofx_resource_retain(void *object) {
    if (object) {
        ((lofx_resource *)object)->references++;
    }
}

void lofx_resource_release(void *object) {
    lofx_resource *resource = object;
    if (!resource || --resource->references > 0) {
        return;
    }
    lofx_context *ctx = resource->ctx;
    lofx_resource **link = &ctx->resources;
    while (*link != resource) {
        link = &(*link)->next;
    }
    *link = resource->next;
    ctx->resources_destroyed++;
    lofx_free(ctx, resource->path);
    lofx_free(ctx, resource);
}

lofx_resource *lofx_resource_by_id(const lofx_context *ctx, uint32_t id) {
    lofx_resource *resource = ctx->resources;
    while (resource && resource->id != id) {
        resource = resource->next;
    }
    return resource;
}

bool lofx_resource_exists(const lofx_context *ctx, uint32_t id) {
    return lofx_resource_by_id(ctx, id) != NULL;
}
