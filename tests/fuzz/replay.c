/* Stands in for libFuzzer in the normal build: runs a target once on each file named. */
#include "target.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool replay(const char *path) {
    static uint8_t buffer[1 << 20];
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        return false;
    }
    const size_t size = fread(buffer, 1, sizeof buffer, file);
    fclose(file);
    /* A copy of the exact size lets AddressSanitizer see a read past the end. */
    uint8_t *data = malloc(size ? size : 1);
    if (!data) {
        return false;
    }
    fprintf(stderr, "%s\n", path);
    LLVMFuzzerTestOneInput(memcpy(data, buffer, size), size);
    free(data);
    return true;
}

int main(int argc, char **argv) {
    bool ok = argc > 1;
    for (int i = 1; ok && i < argc; i++) {
        ok = replay(argv[i]);
    }
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
