/* One import under way, and what the readers share. */
#ifndef VIEWER_IMPORT_JOB_H
#define VIEWER_IMPORT_JOB_H

#include "import/import.h"

#ifdef __GNUC__
#define JOB_FORMAT __attribute__((format(printf, 2, 3)))
#else
#define JOB_FORMAT
#endif

enum {
    LARGEST_FILE = 16 << 20, /* an effect's or an image's */
    LARGEST_INFLATED = 32 << 20,
    LARGEST_IMAGE_SIDE = 4096,
    LARGEST_NUMBER = 10000000,
};

/* The runtimes take a step of about this long before they look at the clock. */
#define ONE_FRAME (1.0f / 60)

typedef struct import_job {
    lofx_context *ctx;
    lofx_context *quiet; /* for attempts that may fail without a word */
    const import_request *request;
    bool failed;
    imported result;
    lofx_vec3 position; /* where the file's own editor showed it */
    float prewarm;
    int emitter_count;
    lofx_emitter_desc emitters[LOFX_MAX_EMITTERS];
} import_job;

JOB_FORMAT void job_warn(const import_job *job, const char *format, ...);

/* Only the first failure is told, so a reader can carry on and look at `failed` later. Returns
   false. */
JOB_FORMAT bool job_fail(import_job *job, const char *format, ...);

/* The number that is all of `text`. Otherwise the job fails, naming `field`. */
float job_number(import_job *job, const char *field, const char *text);

/* A planar emitter whose capacity is a pool: births wait, or are skipped, while it is full. */
lofx_emitter_desc *job_add_emitter(import_job *job, const char *name, float pool);

/* Reads an ordinary file of at most LARGEST_FILE bytes, or gives the reason why not. */
blob read_file(const char *path, const char **cause);

/* The same for a file that is being imported, which the request hears of. */
blob read_input(const import_request *request, const char *path, const char **cause);

/* What follows the last "/" or "\". */
const char *last_part(const char *path);

/* The readers. Each adds emitters, with y up. */
void read_plist(import_job *job, lofx_bytes bytes);
void read_pex(import_job *job, lofx_bytes bytes);
void read_libgdx(import_job *job, lofx_bytes bytes);

/* Runs the effect to choose the camera, the moment and the background that show it best at
   the preview's position. */
void frame_preview(lofx_context *ctx, lofx_effect *effect, lofx_preview *preview);

#endif
