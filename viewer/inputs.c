#include "inputs.h"

#include "import/import.h"
#include "presets.h"
#include "report.h"

#include <lofx/models.h>

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_ordinary(const char *path, struct stat *status) {
    return stat(path, status) == 0 && S_ISREG(status->st_mode);
}

void inputs_add_file(void *self, const char *path) {
    inputs *read = self;
    struct stat status;
    if (!is_ordinary(path, &status)) {
        return;
    }
    input_file *files = realloc(read->files, (size_t)(read->count + 1) * sizeof *files);
    char *copy = files ? strdup(path) : NULL;
    read->files = files ? files : read->files;
    read->failed = read->failed || !copy;
    if (copy) {
        files[read->count++] = (input_file){status.st_dev, status.st_ino, copy};
    }
}

static bool open_and_add(void *self, const char *path, lofx_bytes *bytes) {
    struct stat status;
    inputs_add_file(self, path);
    const int descriptor = is_ordinary(path, &status) ? open(path, O_RDONLY) : -1;
    if (descriptor < 0) {
        return false;
    }
    *bytes = (lofx_bytes){mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0),
                          (size_t)status.st_size};
    close(descriptor);
    return bytes->data != MAP_FAILED;
}

static void unmap(void *self, lofx_bytes bytes) {
    (void)self;
    munmap((void *)bytes.data, bytes.size);
}

/* Only a load tells every file: equal images become one texture, which remembers one path. If the
   load fails, the command's own says why. */
void inputs_add_effect(inputs *self, const char *what) {
    for (int i = 0; i < preset_count(); i++) {
        if (strcmp(what, preset_name(i)) == 0) {
            return;
        }
    }
    lofx_context *quiet = lofx_context_create(NULL);
    lofx_bytes bytes;
    if (!quiet) {
        self->failed = true;
        return;
    }
    lofx_models_enable(quiet);
    if (import_recognises(what)) {
        imported result = import_file(
            quiet, &(import_request){.path = what, .reads = inputs_add_file, .user = self});
        imported_free(&result);
    } else if (open_and_add(self, what, &bytes)) {
        const lofx_file_source source = {open_and_add, unmap, self};
        if (lofx_file_is_scene_memory(bytes)) {
            lofx_scene_destroy(lofx_scene_load_memory(quiet, what, bytes, &source));
        } else {
            lofx_effect_destroy(lofx_effect_load_memory(quiet, what, bytes, &source));
        }
        unmap(self, bytes);
    }
    lofx_context_destroy(quiet);
}

bool inputs_spare(const inputs *self, const char *output) {
    struct stat status;
    if (!output || !is_ordinary(output, &status)) {
        return true;
    }
    for (int i = 0; i < self->count; i++) {
        const input_file *file = &self->files[i];
        if (file->device == status.st_dev && file->inode == status.st_ino) {
            report("will not write %s over the input %s; name another file", output, file->path);
            return false;
        }
    }
    if (self->failed) {
        report("out of memory to check that %s is not an input", output);
    }
    return !self->failed;
}

void inputs_destroy(inputs *self) {
    for (int i = 0; i < self->count; i++) {
        free(self->files[i].path);
    }
    free(self->files);
    *self = (inputs){0};
}
