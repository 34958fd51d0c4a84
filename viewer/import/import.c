/* Picks the reader, and makes an effect of what it read. */
#include "import/job.h"
#include "import/motion.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct format {
    const char *extension;
    void (*read)(import_job *job, lofx_bytes bytes);
} format;

static const format *format_of(const char *path) {
    static const format formats[] = {
        {".plist", read_plist}, {".pex", read_pex}, {".lap", read_pex}, {".p", read_libgdx}, {0}};
    const char *extension = strrchr(path, '.');
    for (const format *each = formats; extension && each->extension; each++) {
        if (strcasecmp(extension, each->extension) == 0) {
            return each;
        }
    }
    return NULL;
}

bool import_recognises(const char *path) { return format_of(path); }

static lofx_effect *create_effect(import_job *job) {
    for (int i = 0; job->request->flip_y && i < job->emitter_count; i++) {
        mirror_motion(&job->emitters[i]);
    }
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = job->emitters;
    desc.emitter_count = job->emitter_count;
    desc.prewarm = job->prewarm;
    lofx_effect *trial = lofx_effect_create(job->quiet, &desc);
    if (!trial) {
        job_fail(job, "it is beyond lofx's limits: %s", lofx_last_error(job->quiet));
        return NULL;
    }
    desc.preview.position = job->position;
    frame_preview(job->quiet, trial, &desc.preview);
    lofx_effect_destroy(trial);
    return lofx_effect_create(job->ctx, &desc);
}

static void run(import_job *job, lofx_bytes bytes) {
    const format *kind = format_of(job->request->path);
    if (!kind) {
        job_fail(job, "only files named .plist, .pex, .lap or .p can be imported");
    } else if (bytes.size == 0) {
        job_fail(job, "it is empty");
    } else {
        kind->read(job, bytes);
    }
    job->result.effect = job->failed ? NULL : create_effect(job);
}

imported import_bytes(lofx_context *ctx, const import_request *request, lofx_bytes bytes) {
    import_job job = {.ctx = ctx, .quiet = lofx_context_create(NULL), .request = request};
    if (job.quiet) {
        run(&job, bytes);
    } else {
        job_fail(&job, "out of memory");
    }
    lofx_context_destroy(job.quiet);
    return job.result;
}

imported import_file(lofx_context *ctx, const import_request *request) {
    const char *cause = NULL;
    const blob file = read_input(request, request->path, &cause);
    if (!file.data) {
        job_fail(&(import_job){.request = request}, "cannot be read: %s", cause);
        return (imported){0};
    }
    const imported result = import_bytes(ctx, request, (lofx_bytes){file.data, file.size});
    free(file.data);
    return result;
}

void imported_free(imported *result) {
    lofx_effect_destroy(result->effect);
    for (int i = 0; i < result->image_count; i++) {
        lofx_texture_destroy(result->images[i].texture);
        free(result->images[i].file.data);
    }
    *result = (imported){0};
}
