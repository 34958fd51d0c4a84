/* Linked into the windowed programs of a sanitized build. Closing a window unloads Mesa's driver,
   whose globals hold the last pointers to a few blocks, and LeakSanitizer would blame the program.
   With nothing ever unloaded, it reports only real leaks. */
#include <dlfcn.h>

int dlclose(void *handle) {
    (void)handle;
    return 0;
}
