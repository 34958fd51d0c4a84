#ifndef TESTS_SUPPORT_FIRST_PRESETS_H
#define TESTS_SUPPORT_FIRST_PRESETS_H

#include <stdbool.h>
#include <string.h>

/* The first release's presets may never change, so they are held to what was promised of them then.
   The name may have an extension. */
static inline bool is_first_preset(const char *name) {
    static const char *const first[] = {"explosion", "fire",  "flamethrower", "muzzle_flash",
                                        "rain",      "smoke", "snow",         "sparks",
                                        "splash",    "tracer"};
    const size_t length = strcspn(name, ".");
    for (size_t i = 0; i < sizeof first / sizeof *first; i++) {
        if (strlen(first[i]) == length && strncmp(first[i], name, length) == 0) {
            return true;
        }
    }
    return false;
}

#endif
