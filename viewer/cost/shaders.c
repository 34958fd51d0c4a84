#include "cost/shaders.h"

#include "maths.h"

#include <stdio.h>

#define WORD_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

/* The plain program's instructions, as Mesa's vc4 and lima drivers compile it. */
static const double plain_length[COST_DEVICES] = {25, 3};

/* Any other is estimated from its source. The prices are fitted to what those drivers make of the
   library's shaders. */
static const double least_length[COST_DEVICES] = {18, 1};
static const struct {
    const char *words;
    double price[COST_DEVICES];
} operations[] = {
    {" texture2D texture2DProj ", {3, 0.6}},
    {" * / mix dot clamp min max abs step floor fract mod ", {3.4, 0.95}},
    {" pow smoothstep length distance normalize sqrt inversesqrt sin cos exp log ", {9, 7}},
};

static double price_of(const char *word, size_t length, cost_device device) {
    char spaced[32];
    snprintf(spaced, sizeof spaced, " %.*s ", (int)length, word);
    for (int i = 0; i < COUNT_OF(operations); i++) {
        if (strstr(operations[i].words, spaced)) {
            return operations[i].price[device];
        }
    }
    return 0;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* A program's variants share a source, and choose their parts of it with #ifdef. `skipped` has a
   bit for each open condition, the innermost lowest. */
static uint64_t after_directive(const lofx_program_desc *desc, const char *line, uint64_t skipped) {
    char definition[80] = "#define ";
    char *name = definition + strlen(definition);
    const bool wanted = sscanf(line, "#ifdef %63s", name) == 1;
    if (wanted || sscanf(line, "#ifndef %63s", name) == 1) {
        return skipped << 1 | (wanted != (desc->common && strstr(desc->common, definition)));
    }
    if (starts_with(line, "#if")) {
        return skipped << 1;
    }
    return starts_with(line, "#endif") ? skipped >> 1 : skipped ^ starts_with(line, "#else");
}

/* The opening brace of the function of that name, or NULL. */
static const char *find_body(const char *source, const char *name, size_t length) {
    char head[80];
    snprintf(head, sizeof head, " %.*s(", (int)length, name);
    for (const char *at = source; at && (at = strstr(at, head)); at++) {
        const char *after = at + strcspn(at, ")");
        after += *after ? 1 + strspn(after + 1, " \t\r\n") : 0;
        if (*after == '{') {
            return after;
        }
    }
    return NULL;
}

/* A function is paid for at each call, since these drivers inline them all. */
static double call_price(const lofx_program_desc *desc, const char *name, size_t name_length,
                         cost_device device, int calls_left) {
    const char *at = find_body(desc->fragment, name, name_length);
    at = at ? at : find_body(desc->common, name, name_length);
    if (!at || calls_left == 0) {
        return price_of(name, name_length, device);
    }
    double price = 0;
    uint64_t skipped = 0;
    int braces = 0;
    do {
        size_t length = strspn(at, WORD_LETTERS);
        if (*at == '#' || starts_with(at, "//")) {
            skipped = *at == '#' ? after_directive(desc, at, skipped) : skipped;
            length = strcspn(at, "\n");
        } else if (!skipped && length > 0 && at[length] == '(') {
            price += call_price(desc, at, length, device, calls_left - 1);
        } else if (!skipped && (*at == '*' || *at == '/')) {
            price += price_of(at, 1, device);
        }
        braces += (*at == '{') - (*at == '}');
        at += length ? length : 1;
    } while (*at && braces > 0);
    return price;
}

double shader_length(const lofx_program *program, cost_device device) {
    enum { DEEPEST_CALL = 5 };
    if (!program) {
        return plain_length[device];
    }
    const lofx_program_desc *desc = &lofx_program_get_info(program)->desc;
    return least_length[device] + call_price(desc, "main", strlen("main"), device, DEEPEST_CALL);
}

static const float *find_uniform(const lofx_shading *shading, const char *name) {
    const lofx_uniform *uniforms = lofx_program_get_info(shading->program)->desc.uniforms;
    const float *values = shading->uniforms;
    for (int i = 0; i < LOFX_MAX_UNIFORMS && uniforms[i].name; i++) {
        if (strcmp(uniforms[i].name, name) == 0) {
            return values;
        }
        values += (ptrdiff_t)uniforms[i].components * (uniforms[i].count ? uniforms[i].count : 1);
    }
    return NULL;
}

/* Water and ripples move vertices too, but too little to change what they cover. */
flattening shader_flattening(const lofx_shading *shading) {
    if (!shading->program) {
        return (flattening){0};
    }
    const flattening how = {find_uniform(shading, "u_to_plane"), find_uniform(shading, "u_light"),
                            find_uniform(shading, "u_ceiling"), false};
    return how.to_plane && how.light && how.ceiling
               ? how
               : (flattening){.is_water = find_uniform(shading, "u_bend") != NULL};
}

static float along(const float plane[4], lofx_vec3 p) {
    return plane[0] * p.x + plane[1] * p.y + plane[2] * p.z + plane[3];
}

/* As shaders/planar_shadow/flatten.vert does. */
lofx_vec3 shader_place(const flattening *how, const lofx_vertex *vertex) {
    if (!how->to_plane) {
        const lofx_vec3 at = vertex->position;
        return (lofx_vec3){at.x, how->is_water ? 0 : at.y, at.z};
    }
    const float *light = how->light;
    const float x = along(how->to_plane, vertex->position);
    const float y = along(how->to_plane + 4, vertex->position);
    const float height = glm_clamp(along(how->to_plane + 8, vertex->position), 0, *how->ceiling);
    const float reach = height / (light[2] - light[3] * height);
    return (lofx_vec3){x + (x * light[3] - light[0]) * reach, y + (y * light[3] - light[1]) * reach,
                       2 - (float)vertex->color.a / 255};
}
