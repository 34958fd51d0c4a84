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

static double source_price(const lofx_program_desc *desc, const char *source, cost_device device) {
    double price = 0;
    uint64_t skipped = 0;
    for (const char *at = source; at && *at;) {
        size_t length = strspn(at, WORD_LETTERS);
        if (*at == '#' || starts_with(at, "//")) {
            skipped = *at == '#' ? after_directive(desc, at, skipped) : skipped;
            length = strcspn(at, "\n");
        } else if (!skipped && (at[length] == '(' || *at == '*' || *at == '/')) {
            price += price_of(at, length ? length : 1, device);
        }
        at += length ? length : 1;
    }
    return price;
}

double shader_length(const lofx_program *program, cost_device device) {
    if (!program) {
        return plain_length[device];
    }
    const lofx_program_desc *desc = &lofx_program_get_info(program)->desc;
    return least_length[device] + source_price(desc, desc->common, device) +
           source_price(desc, desc->fragment, device);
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
                            find_uniform(shading, "u_ceiling")};
    return how.to_plane && how.light && how.ceiling ? how : (flattening){0};
}

static float along(const float plane[4], lofx_vec3 p) {
    return plane[0] * p.x + plane[1] * p.y + plane[2] * p.z + plane[3];
}

/* As shaders/planar_shadow/flatten.vert does. */
lofx_vec3 shader_place(const flattening *how, const lofx_vertex *vertex) {
    if (!how->to_plane) {
        return vertex->position;
    }
    const float *light = how->light;
    const float x = along(how->to_plane, vertex->position);
    const float y = along(how->to_plane + 4, vertex->position);
    const float height = glm_clamp(along(how->to_plane + 8, vertex->position), 0, *how->ceiling);
    const float reach = height / (light[2] - light[3] * height);
    return (lofx_vec3){x + (x * light[3] - light[0]) * reach, y + (y * light[3] - light[1]) * reach,
                       2 - (float)vertex->color.a / 255};
}
