#include "cost/shaders.h"

#include "maths.h"

#include <stdio.h>

/* As Mesa's vc4 and lima drivers compile the shaders that are mostly arithmetic. */
static const struct {
    const char *name;
    double length[COST_DEVICES];
} compiled[] = {{"water", {143, 49}}, {"hemisphere", {53, 18}}, {"vignette", {43, 15}}};

/* Any other lies on the line from the plain program, with one fetch, to a blur with seven. */
static const double one_fetch[COST_DEVICES] = {23, 2};
static const double seven_fetches[COST_DEVICES] = {70, 9};

static bool is_defined(const lofx_program_desc *desc, const char *name) {
    char line[96];
    snprintf(line, sizeof line, "#define %s", name);
    return desc->common && strstr(desc->common, line);
}

/* A program's variants share a source, and choose their parts of it with #ifdef. */
static int count_fetches(const lofx_program_desc *desc) {
    int fetches = 0;
    uint64_t skipped = 0; /* a bit for each open condition, the innermost lowest */
    for (const char *at = desc->fragment; *at; at++) {
        char name[64];
        if (*at == 't') {
            fetches += !skipped && strncmp(at, "texture2D", strlen("texture2D")) == 0;
        } else if (*at != '#') {
            continue;
        } else if (strncmp(at, "#if", strlen("#if")) == 0) {
            skipped =
                skipped << 1 | (sscanf(at, "#ifdef %63s", name) == 1 && !is_defined(desc, name));
        } else if (strncmp(at, "#else", strlen("#else")) == 0) {
            skipped ^= 1;
        } else if (strncmp(at, "#endif", strlen("#endif")) == 0) {
            skipped >>= 1;
        }
    }
    return fetches;
}

double shader_length(const lofx_program *program, cost_device device) {
    if (!program) {
        return one_fetch[device];
    }
    const lofx_program_desc *desc = &lofx_program_get_info(program)->desc;
    for (int i = 0; i < COUNT_OF(compiled); i++) {
        if (strcmp(desc->name, compiled[i].name) == 0) {
            return compiled[i].length[device];
        }
    }
    const double each = (seven_fetches[device] - one_fetch[device]) / 6;
    return fmax(one_fetch[device] + each * (count_fetches(desc) - 1), 1);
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
