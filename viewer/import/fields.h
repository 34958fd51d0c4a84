/* The flat list of named values that a .plist or a .pex holds. Names match in any letter case. */
#ifndef VIEWER_IMPORT_FIELDS_H
#define VIEWER_IMPORT_FIELDS_H

#include "import/job.h"

enum { MOST_FIELDS = 255 };

typedef struct field {
    char name[LOFX_NAME_SIZE];
    blob value; /* text, with a 0 after it */
    bool used;
} field;

typedef struct fields {
    import_job *job;
    int count;
    field items[MOST_FIELDS];
} fields;

/* A field with no value yet. NULL if the job fails. */
field *fields_add(fields *all, const char *name, const char *suffix);
void fields_append(fields *all, field *item, const void *bytes, size_t size);
void fields_free(fields *all);

/* These mark the field as used. */
const field *fields_find(fields *all, const char *name, const char *suffix);
float fields_number(fields *all, const char *name, const char *suffix, float otherwise);

/* Each fills `all` from a file's bytes, or fails the job. */
void fields_from_xml_plist(fields *all, lofx_bytes bytes);
void fields_from_binary_plist(fields *all, lofx_bytes bytes);
void fields_from_pex(fields *all, lofx_bytes bytes);

#endif
