#include "meters.h"

#include "headless.h"
#include "maths.h"
#include "report.h"

#include <stdlib.h>
#include <string.h>

readings meters;

/* Each block begins with its size. */
static void *allocate(void *user, size_t size) {
    (void)user;
    long *block = malloc(sizeof *block + size);
    if (!block) {
        return NULL;
    }
    *block = (long)size;
    meters.bytes += *block;
    return block + 1;
}

static void release(void *user, void *memory) {
    (void)user;
    long *block = (long *)memory - 1;
    meters.bytes -= *block;
    free(block);
}

static void log_message(void *user, const char *message) {
    (void)user;
    report("%s", message);
}

lofx_context *metered_context(void) {
    lofx_context_desc desc = lofx_context_defaults();
    desc.allocate = allocate;
    desc.release = release;
    desc.log = log_message;
    return lofx_context_create(&desc);
}

/* glGen* and glDelete* take an array of names, in which 0 is no object. */
static void pass_names(const char *function, int change, int count, unsigned *names) {
    ((void (*)(int, unsigned *))headless_get_function(function))(count, names);
    for (int i = 0; i < count; i++) {
        meters.gl_objects += names[i] ? change : 0;
    }
}

#define METER_NAMES(kind)                                                                          \
    static void gen_##kind(int count, unsigned *names) {                                           \
        pass_names("glGen" #kind, 1, count, names);                                                \
    }                                                                                              \
    static void delete_##kind(int count, unsigned *names) {                                        \
        pass_names("glDelete" #kind, -1, count, names);                                            \
    }

METER_NAMES(Textures)
METER_NAMES(Buffers)
METER_NAMES(Framebuffers)
METER_NAMES(Renderbuffers)
METER_NAMES(VertexArrays)

static unsigned create_shader(unsigned type) {
    meters.gl_objects++;
    return ((unsigned (*)(unsigned))headless_get_function("glCreateShader"))(type);
}

static unsigned create_program(void) {
    meters.gl_objects++;
    return ((unsigned (*)(void))headless_get_function("glCreateProgram"))();
}

static void delete_one(const char *function, unsigned name) {
    meters.gl_objects -= name != 0;
    ((void (*)(unsigned))headless_get_function(function))(name);
}

static void delete_shader(unsigned name) { delete_one("glDeleteShader", name); }

static void delete_program(unsigned name) { delete_one("glDeleteProgram", name); }

#define ROW(name, function)                                                                        \
    { name, (lofx_gl_function)(function) }
#define NAME_ROWS(kind) ROW("glGen" #kind, gen_##kind), ROW("glDelete" #kind, delete_##kind)

lofx_gl_function metered_get_function(const char *name) {
    static const struct {
        const char *name;
        lofx_gl_function function;
    } metered[] = {
        NAME_ROWS(Textures),
        NAME_ROWS(Buffers),
        NAME_ROWS(Framebuffers),
        NAME_ROWS(Renderbuffers),
        NAME_ROWS(VertexArrays),
        ROW("glCreateShader", create_shader),
        ROW("glDeleteShader", delete_shader),
        ROW("glCreateProgram", create_program),
        ROW("glDeleteProgram", delete_program),
    };
    for (int i = 0; i < COUNT_OF(metered); i++) {
        if (strcmp(name, metered[i].name) == 0) {
            return metered[i].function;
        }
    }
    return headless_get_function(name);
}
