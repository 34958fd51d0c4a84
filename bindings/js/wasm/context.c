/* The context, and the page's files in place of a disk. */
#include "host.h"

#include "core/context.h"
#include "io/file.h"

#include <errno.h>
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

host_state host;

static void tell_page(void *user, const char *message) {
    (void)user;
    host_log(message);
}

/* The OBJ reader is C++, whose runtime would be larger than all the rest. */
static lofx_model *refuse_model(lofx_context *ctx, lofx_bytes file) {
    (void)file;
    lofx_set_error(ctx, LOFX_ERROR_UNSUPPORTED,
                   "the JavaScript package reads no model files; `lofx inline` puts a model into "
                   "its effect file");
    return NULL;
}

EXPORT lofx_context *js_start(void) {
    json_object_seed(1); /* or Jansson would ask the system for one */
    lofx_context_desc desc = lofx_context_defaults();
    desc.log = tell_page;
    host.ctx = lofx_context_create(&desc);
    if (host.ctx) {
        lofx_context_set_model_reader(host.ctx, refuse_model);
    }
    return host.ctx;
}

EXPORT float *js_numbers(void) { return host.numbers; }

EXPORT bool js_has_simd(void) { return lofx_context_get_simd(host.ctx) == LOFX_SIMD_WASM; }

/* The linker sends three of lofx::io's calls here: see --wrap in CMakeLists.txt. */

/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
bool __wrap_lofx_file_read(lofx_context *ctx, const char *path, size_t limit, lofx_bytes *bytes) {
    const char *fault = host_file_fault(path);
    if (fault) {
        lofx_fail(ctx, LOFX_ERROR_FILE, "cannot be read: %s", fault);
        return false;
    }
    const size_t size = host_file_size(path);
    void *data = lofx_file_check_size(ctx, size, limit) ? lofx_alloc(ctx, size, 1) : NULL;
    if (data) {
        host_file_copy(path, data);
        *bytes = (lofx_bytes){data, size};
    }
    return data != NULL;
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
bool __wrap_lofx_current_folder(lofx_context *ctx, char *folder, size_t size) {
    (void)ctx;
    snprintf(folder, size, "/");
    return true;
}

/* It is only given whole JSON numbers. The page's own parser rounds alike, and is no download. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
double __wrap_strtod(const char *text, char **end) {
    const double value = host_parse_number(text);
    errno = isinf(value) ? ERANGE : errno;
    if (end) {
        *end = strchr(text, 0);
    }
    return value;
}
