#include "import/job.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void say(const import_job *job, const char *prefix, const char *format, va_list arguments) {
    char cause[512];
    char message[1536];
    vsnprintf(cause, sizeof cause, format, arguments);
    snprintf(message, sizeof message, "%s%.1000s: %s", prefix, job->request->path, cause);
    /* Text quoted from a file must not break the line or steer a terminal. */
    for (char *letter = message; *letter; letter++) {
        if ((unsigned char)*letter < ' ') {
            *letter = '?';
        }
    }
    if (job->request->say && !job->failed) {
        job->request->say(message);
    }
}

void job_warn(const import_job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(job, "warning: ", format, arguments);
    va_end(arguments);
}

bool job_fail(import_job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(job, "", format, arguments);
    va_end(arguments);
    job->failed = true;
    return false;
}

float job_number(import_job *job, const char *field, const char *text) {
    char *end = NULL;
    const double number = strtod(text, &end);
    if (end == text || end[strspn(end, " \t\r\n")]) {
        job_fail(job, "%s: \"%.32s\" is not a number%s", field, text,
                 *end == ',' ? "; write it with a decimal point and no commas" : "");
    } else if (!(fabs(number) <= LARGEST_NUMBER)) {
        job_fail(job, "%s: %.32s is beyond the limit of %d", field, text, LARGEST_NUMBER);
    }
    return job->failed ? 0 : (float)number;
}

lofx_emitter_desc *job_add_emitter(import_job *job, const char *name, float pool) {
    lofx_emitter_desc *emitter = &job->emitters[job->emitter_count++];
    *emitter = lofx_emitter_defaults();
    /* As much of the name as fits and is UTF-8. */
    char kept[LOFX_NAME_SIZE];
    snprintf(kept, sizeof kept, "%s", name);
    while (*kept && lofx_params_set(job->quiet, lofx_emitter_params(), emitter, "name", kept)) {
        kept[strlen(kept) - 1] = '\0';
    }
    if (strcmp(kept, name) != 0) {
        job_warn(job, "an emitter's name is too long or not UTF-8, and is cut to \"%s\"", kept);
    }
    emitter->capacity = (int)pool;
    emitter->planar = emitter->skip_when_full = true;
    return emitter;
}

/* Looks before opening, because opening a pipe waits for a writer. */
blob read_file(const char *path, const char **cause) {
    struct stat status;
    if (stat(path, &status) != 0) {
        *cause = strerror(errno);
        return (blob){0};
    }
    if (!S_ISREG(status.st_mode) || status.st_size > LARGEST_FILE) {
        *cause = S_ISREG(status.st_mode) ? "it is larger than the limit of 16 MiB"
                                         : "it is not an ordinary file";
        return (blob){0};
    }
    blob file = {malloc((size_t)status.st_size + 1), (size_t)status.st_size};
    FILE *stream = file.data ? fopen(path, "rb") : NULL;
    if (!stream || fread(file.data, 1, file.size, stream) != file.size) {
        *cause = strerror(errno);
        free(file.data);
        file = (blob){0};
    }
    if (stream) {
        fclose(stream);
    }
    return file;
}

blob read_input(const import_request *request, const char *path, const char **cause) {
    if (request->reads) {
        request->reads(request->user, path);
    }
    return read_file(path, cause);
}

const char *last_part(const char *path) {
    const char *part = path + strlen(path);
    while (part > path && part[-1] != '/' && part[-1] != '\\') {
        part--;
    }
    return part;
}
