/* Names for emitters and effects. */
#ifndef VIEWER_EDIT_NAMES_H
#define VIEWER_EDIT_NAMES_H

#include <lofx/scene.h>

/* Writes `wanted`, and from number 2 on "wanted_2". One that is too long is cut between letters,
   since a name that is not UTF-8 cannot be saved. */
void name_numbered(char name[LOFX_NAME_SIZE], const char *wanted, int number);

#endif
