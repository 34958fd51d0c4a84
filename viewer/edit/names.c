#include "edit/names.h"

#include <stdio.h>
#include <string.h>

void name_numbered(char name[LOFX_NAME_SIZE], const char *wanted, int number) {
    const size_t longest_numbered = 48;
    size_t length = strnlen(wanted, number > 1 ? longest_numbered : LOFX_NAME_SIZE - 1);
    while (length > 0 && ((unsigned char)wanted[length] & 0xc0) == 0x80) {
        length--;
    }
    memcpy(name, wanted, length);
    name[length] = 0;
    if (number > 1) {
        snprintf(name + length, LOFX_NAME_SIZE - length, "_%d", number);
    }
}
