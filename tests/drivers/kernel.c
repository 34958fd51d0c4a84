#include "kernel.h"

#include <dlfcn.h>
#include <fnmatch.h>
#include <i915_drm.h>
#include <radeon_drm.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vc4_drm.h>

#define EXPORTED __attribute__((visibility("default")))

enum { VC4_TILE_PIXELS = 64 * 64 };

static bool driver_is(const char *name) {
    const char *driver = getenv("MESA_LOADER_DRIVER_OVERRIDE");
    return driver && strcmp(driver, name) == 0;
}

int shim_ioctl(int fd, unsigned long request, void *argument) {
    int (*next)(int, unsigned long, ...) = NULL;
    *(void **)&next = dlsym(RTLD_NEXT, "ioctl");
    return next(fd, request, argument);
}

void print_job(int pixels, bool reloads) {
    printf("{\"event\": \"job\", \"pixels\": %d, \"reloads\": %s}\n", pixels,
           reloads ? "true" : "false");
}

static int vc4_ioctl(int fd, unsigned long request, void *argument) {
    switch (request) {
    case DRM_IOCTL_VC4_SUBMIT_CL: {
        const struct drm_vc4_submit_cl *job = argument;
        const int tiles =
            (job->max_x_tile - job->min_x_tile + 1) * (job->max_y_tile - job->min_y_tile + 1);
        print_job(tiles * VC4_TILE_PIXELS, job->color_read.hindex != UINT32_MAX);
        return 0;
    }
    case DRM_IOCTL_VC4_CREATE_SHADER_BO: {
        struct drm_vc4_create_shader_bo *shader = argument;
        struct drm_vc4_create_bo buffer = {.size = shader->size};
        const int result = shim_ioctl(fd, DRM_IOCTL_VC4_CREATE_BO, &buffer);
        shader->handle = buffer.handle;
        return result;
    }
    case DRM_IOCTL_VC4_WAIT_SEQNO:
    case DRM_IOCTL_VC4_WAIT_BO:
    case DRM_IOCTL_VC4_SET_TILING: return 0;
    default: return shim_ioctl(fd, request, argument);
    }
}

EXPORTED int ioctl(int fd, unsigned long request, ...) {
    va_list arguments;
    va_start(arguments, request);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    if (driver_is("vc4")) {
        return vc4_ioctl(fd, request, argument);
    }
    if (driver_is("lima")) {
        return lima_ioctl(fd, request, argument);
    }
    const bool ignored = (driver_is("i915") && request == DRM_IOCTL_I915_GEM_PWRITE) ||
                         (driver_is("r300") && request == DRM_IOCTL_RADEON_GEM_BUSY);
    return ignored ? 0 : shim_ioctl(fd, request, argument);
}

/* The Radeon shim lacks the files by which libdrm finds a PCI device. */
static char *radeon_file(const char *path) {
    static struct {
        char pattern[48], text[32];
    } files[] = {
        {"/sys/dev/char/226:*/device/uevent", "PCI_SLOT_NAME=0000:01:00.0\n"},
        {"/sys/dev/char/226:*/device/*vendor", "0x1002\n"},
        {"/sys/dev/char/226:*/device/*device", "0x4150\n"},
        {"/sys/dev/char/226:*/device/revision", "0x00\n"},
    };
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
        if (fnmatch(files[i].pattern, path, 0) == 0) {
            return files[i].text;
        }
    }
    return NULL;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved */
EXPORTED FILE *fopen64(const char *path, const char *mode) {
    char *text = driver_is("r300") ? radeon_file(path) : NULL;
    FILE *(*next)(const char *, const char *) = NULL;
    *(void **)&next = dlsym(RTLD_NEXT, "fopen64");
    return text ? fmemopen(text, strlen(text), "r") : next(path, mode);
}
