/* The text of a libGDX .p file: emitters, made of sections, made of "key: value" lines. Headings
   and keys are found by name, in any letter case, so that every generation reads alike. */
#ifndef VIEWER_IMPORT_GDX_TEXT_H
#define VIEWER_IMPORT_GDX_TEXT_H

#include "import/job.h"

typedef struct gdx_line {
    const char *text; /* trimmed; of a heading, what is between the dashes */
    bool is_heading, used;
} gdx_line;

typedef struct gdx_text {
    import_job *job;
    char *storage;
    gdx_line *lines;
    int count;
} gdx_text;

/* The lines from `first` up to `end`. A section that is absent has none. */
typedef struct gdx_span {
    gdx_text *text;
    const char *name;
    int first, end;
} gdx_span;

bool gdx_open(gdx_text *text, import_job *job, lofx_bytes bytes);
void gdx_close(gdx_text *text);

/* Moves on from `emitter`, which starts as {text}. False after the last. */
bool gdx_next_emitter(gdx_span *emitter);

bool gdx_has_section(gdx_span emitter, const char *heading);

/* What is needed and absent fails the job. */
gdx_span gdx_section(gdx_span emitter, const char *heading);
float gdx_number(gdx_span section, const char *key);

/* A key that older generations lack is "", or false. */
const char *gdx_word(gdx_span section, const char *key);
bool gdx_flag(gdx_span section, const char *key);

/* False if the section says that it is not active. */
bool gdx_is_active(gdx_span section);

/* The section's lines up to a blank one. Returns their count. */
int gdx_list(gdx_span section, const char **items, int most);

void gdx_warn_of_the_rest(gdx_span emitter);

#endif
