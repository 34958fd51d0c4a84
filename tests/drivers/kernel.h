/* A preloaded library that stands in front of Mesa's drm-shim. It answers what the shim lacks, and
   prints the jobs that a tiled GPU's driver submits. */
#ifndef TESTS_DRIVERS_KERNEL_H
#define TESTS_DRIVERS_KERNEL_H

#include <stdbool.h>

/* Passes a request on to the shim. */
int shim_ioctl(int fd, unsigned long request, void *argument);

/* One pass over this many pixels of a target, which may begin by loading their colours. */
void print_job(int pixels, bool reloads);

int lima_ioctl(int fd, unsigned long request, void *argument);

#endif
