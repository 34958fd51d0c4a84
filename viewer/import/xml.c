/* XML property lists and .pex files to fields. Expat reads both, because it tells where a file is
   broken and leaves numbers as text: libplist takes "0,5" for 0 without a word. */
#include "import/fields.h"

#include <expat.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef struct xml_reader {
    fields *all;
    int depth;
    bool in_key, in_value;
    char key[LOFX_NAME_SIZE];
    field *item;
} xml_reader;

static bool is(const char *name, const char *wanted) { return strcasecmp(name, wanted) == 0; }

/* <plist><dict><key>name</key><real>1</real>... */
static void start_plist_element(void *user, const char *name, const char **attributes) {
    xml_reader *r = user;
    (void)attributes;
    if (++r->depth < 3 && !is(name, r->depth == 1 ? "plist" : "dict")) {
        job_fail(r->all->job, "not a particle effect: it has <%.32s> in place of <%s>", name,
                 r->depth == 1 ? "plist" : "dict");
    }
    if (r->depth != 3) {
        return;
    }
    r->in_key = is(name, "key");
    r->item = r->in_key ? NULL : fields_add(r->all, r->key, "");
    r->in_value = r->item && !is(name, "dict") && !is(name, "array");
    r->key[0] = '\0';
    if (is(name, "true") || is(name, "false")) {
        fields_append(r->all, r->item, name, strlen(name));
    }
}

static void add_plist_text(void *user, const char *text, int length) {
    xml_reader *r = user;
    if (r->in_key) {
        const size_t used = strlen(r->key);
        snprintf(r->key + used, sizeof r->key - used, "%.*s", length, text);
    } else if (r->in_value) {
        fields_append(r->all, r->item, text, (size_t)length);
    }
}

static void end_element(void *user, const char *name) {
    xml_reader *r = user;
    (void)name;
    r->depth--;
    r->in_key = r->in_value = false;
}

/* What a property list adds to the element's name for the same field. */
static const char *suffix_for(const char *element, const char *attribute) {
    if (is(element, "texture") && (is(attribute, "name") || is(attribute, "data"))) {
        return is(attribute, "name") ? "FileName" : "ImageData";
    }
    return is(attribute, "value") ? "" : attribute;
}

static void start_pex_element(void *user, const char *name, const char **attributes) {
    xml_reader *r = user;
    if (++r->depth == 1) {
        if (!is(name, "particleEmitterConfig") && !is(name, "lanicaAnimoParticles")) {
            job_fail(r->all->job,
                     "not a particle effect: it has <%.32s> in place of <particleEmitterConfig>",
                     name);
        }
        return;
    }
    if (!*attributes) {
        fields_add(r->all, name, "");
    }
    for (; *attributes; attributes += 2) {
        fields_append(r->all, fields_add(r->all, name, suffix_for(name, attributes[0])),
                      attributes[1], strlen(attributes[1]));
    }
}

/* Expat lacks the code page in which Windows editors save. It differs from Latin-1 only in
   punctuation. */
static int read_as_latin1(void *user, const char *name, XML_Encoding *encoding) {
    (void)user;
    *encoding = (XML_Encoding){0};
    for (int i = 0; i < 256; i++) {
        encoding->map[i] = i;
    }
    return is(name, "windows-1252");
}

static void parse(fields *all, lofx_bytes bytes, XML_StartElementHandler start,
                  XML_CharacterDataHandler text) {
    XML_Parser parser = XML_ParserCreate(NULL);
    if (!parser) {
        job_fail(all->job, "out of memory");
        return;
    }
    xml_reader reader = {.all = all};
    XML_SetUserData(parser, &reader);
    XML_SetElementHandler(parser, start, end_element);
    XML_SetCharacterDataHandler(parser, text);
    XML_SetUnknownEncodingHandler(parser, read_as_latin1, NULL);
    if (XML_Parse(parser, bytes.data, (int)bytes.size, XML_TRUE) != XML_STATUS_OK) {
        const enum XML_Error error = XML_GetErrorCode(parser);
        const bool cut = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN;
        job_fail(all->job, "line %lu: %s: %s", (unsigned long)XML_GetCurrentLineNumber(parser),
                 cut ? "the file is cut short" : "not valid XML", XML_ErrorString(error));
    }
    XML_ParserFree(parser);
}

void fields_from_xml_plist(fields *all, lofx_bytes bytes) {
    parse(all, bytes, start_plist_element, add_plist_text);
}

void fields_from_pex(fields *all, lofx_bytes bytes) { parse(all, bytes, start_pex_element, NULL); }
