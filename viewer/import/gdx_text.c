#include "import/gdx_text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_LINES = 65536 };

static char *trimmed(char *start, char *end) {
    while (start < end && isspace((unsigned char)*start)) {
        start++;
    }
    while (end > start && isspace((unsigned char)end[-1])) {
        end--;
    }
    *end = '\0';
    return start;
}

static gdx_line make_line(char *start, char *end) {
    char *text = trimmed(start, end);
    const size_t length = strlen(text);
    const bool is_heading = length > 2 && text[0] == '-' && text[length - 1] == '-';
    return (gdx_line){is_heading ? trimmed(text + 1, text + length - 1) : text, is_heading, false};
}

bool gdx_open(gdx_text *text, import_job *job, lofx_bytes bytes) {
    *text = (gdx_text){.job = job};
    if (memchr(bytes.data, 0, bytes.size)) {
        return job_fail(job, "it is binary or UTF-16; save it as UTF-8");
    }
    text->storage = strndup(bytes.data, bytes.size);
    text->lines = calloc(bytes.size < MOST_LINES ? bytes.size : MOST_LINES, sizeof *text->lines);
    if (!text->storage || !text->lines) {
        return job_fail(job, "out of memory");
    }
    char *at = text->storage + (strncmp(text->storage, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    while (*at) {
        if (text->count == MOST_LINES) {
            return job_fail(job, "it has more than the limit of %d lines", MOST_LINES);
        }
        char *end = at + strcspn(at, "\r\n");
        char *next = end + strspn(end, "\r");
        next = *next == '\n' ? next + 1 : end + (*end != '\0');
        text->lines[text->count++] = make_line(at, end);
        at = next;
    }
    return true;
}

void gdx_close(gdx_text *text) {
    free(text->storage);
    free(text->lines);
}

/* The line of that heading, or of any if it is NULL; or else `end`. */
static int find_heading(const gdx_text *text, const char *heading, int first, int end) {
    while (first < end && !(text->lines[first].is_heading &&
                            (!heading || strcasecmp(text->lines[first].text, heading) == 0))) {
        first++;
    }
    return first < end ? first : end;
}

/* An emitter's name is the line before its first heading. */
bool gdx_next_emitter(gdx_span *emitter) {
    gdx_text *text = emitter->text;
    const int first = find_heading(text, "Delay", emitter->end, text->count);
    if (first == text->count) {
        return false;
    }
    for (int i = emitter->end; i < first - 1; i++) {
        if (*text->lines[i].text) {
            job_warn(text->job, "line %d: all from here to the first emitter is left out", i + 1);
            break;
        }
    }
    const int next = find_heading(text, "Delay", first + 1, text->count);
    *emitter = (gdx_span){text, first > 0 ? text->lines[first - 1].text : "", first,
                          next < text->count && next > first + 1 ? next - 1 : next};
    return true;
}

bool gdx_has_section(gdx_span emitter, const char *heading) {
    return find_heading(emitter.text, heading, emitter.first, emitter.end) < emitter.end;
}

gdx_span gdx_section(gdx_span emitter, const char *heading) {
    const int at = find_heading(emitter.text, heading, emitter.first, emitter.end);
    if (at == emitter.end) {
        job_fail(emitter.text->job, "line %d: the emitter has no \"- %s -\"%s", emitter.first + 1,
                 heading, emitter.end == emitter.text->count ? "; the file may be cut short" : "");
        return (gdx_span){emitter.text, heading, at, at};
    }
    emitter.text->lines[at].used = true;
    return (gdx_span){emitter.text, heading, at + 1,
                      find_heading(emitter.text, NULL, at + 1, emitter.end)};
}

static const char *find_value(gdx_span section, const char *key, int *line_number) {
    const size_t length = strlen(key);
    for (int i = section.first; i < section.end; i++) {
        gdx_line *line = &section.text->lines[i];
        if (strncasecmp(line->text, key, length) != 0) {
            continue;
        }
        const char *colon = line->text + length + strspn(line->text + length, " \t");
        if (*colon == ':') {
            line->used = true;
            *line_number = i + 1;
            return colon + 1 + strspn(colon + 1, " \t");
        }
    }
    return NULL;
}

float gdx_number(gdx_span section, const char *key) {
    import_job *job = section.text->job;
    int line = section.first;
    const char *value = job->failed ? NULL : find_value(section, key, &line);
    if (!value) {
        job_fail(job, "line %d: %s has no %s%s", line, section.name, key,
                 section.end == section.text->count ? "; the file is cut short" : "");
        return 0;
    }
    char place[128];
    snprintf(place, sizeof place, "line %d: %s, %s", line, section.name, key);
    return job_number(job, place, value);
}

const char *gdx_word(gdx_span section, const char *key) {
    int line = 0;
    const char *value = find_value(section, key, &line);
    return value ? value : "";
}

bool gdx_flag(gdx_span section, const char *key) {
    int line = 0;
    const char *value = find_value(section, key, &line);
    if (value && strcasecmp(value, "true") != 0 && strcasecmp(value, "false") != 0) {
        job_fail(section.text->job, "line %d: %s, %s: \"%.32s\" is neither true nor false", line,
                 section.name, key, value);
    }
    return value && strcasecmp(value, "true") == 0;
}

bool gdx_is_active(gdx_span section) {
    return !*gdx_word(section, "active") || gdx_flag(section, "active");
}

int gdx_list(gdx_span section, const char **items, int most) {
    gdx_line *lines = section.text->lines;
    int count = 0;
    int at = section.first;
    for (; at < section.end && *lines[at].text && count < most; at++) {
        lines[at].used = true;
        items[count++] = lines[at].text;
    }
    while (at < section.end && !*lines[at].text) {
        at++;
    }
    if (at < section.end && count == most) {
        job_fail(section.text->job, "line %d: %s: the limit is %d", at + 1, section.name, most);
    } else if (at < section.end) {
        job_fail(section.text->job,
                 "line %d: \"%.32s\" has no \"- Delay -\" after it; the file may be cut short",
                 at + 1, lines[at].text);
    }
    return count;
}

/* A section that nothing read is named once. */
void gdx_warn_of_the_rest(gdx_span emitter) {
    bool in_known_section = true;
    for (int i = emitter.first; i < emitter.end; i++) {
        const gdx_line *line = &emitter.text->lines[i];
        if (!line->used && *line->text && (in_known_section || line->is_heading)) {
            job_warn(emitter.text->job, "line %d: \"%.64s\" is unknown, and is left out", i + 1,
                     line->text);
        }
        in_known_section = line->is_heading ? line->used : in_known_section;
    }
}
