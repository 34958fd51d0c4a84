/* Runs a fallback list for an orthographic camera, with nearest texels and no depth. */
#include "rig.h"

static plan picture, buffer;

typedef struct corner {
    float x, y;
    float values[6]; /* red, green, blue, alpha, u and v */
} corner;

static corner corner_of(const lofx_command *command, int index, float size) {
    const lofx_triangles *triangles = &command->as.triangles;
    const lofx_vertex vertex = triangles->vertices[triangles->indices[index]];
    const lofx_uv uv = triangles->uvs[triangles->indices[index]];
    const float *m = command->state.transform;
    const lofx_vec3 p = vertex.position;
    const lofx_rgba8 c = vertex.color;
    return (corner){
        (1 + m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12]) * size / 2,
        (1 - m[1] * p.x - m[5] * p.y - m[9] * p.z - m[13]) * size / 2,
        {(float)c.r / 255, (float)c.g / 255, (float)c.b / 255, (float)c.a / 255, uv.u, uv.v}};
}

static void blend(const lofx_draw_state *state, const float values[6], float pixel[3]) {
    const lofx_texture_info *info = lofx_texture_get_info(state->texture);
    const int x = (int)fminf(values[4] * (float)info->width, (float)info->width - 1);
    const int y = (int)fminf(values[5] * (float)info->height, (float)info->height - 1);
    const uint8_t *texel = info->surface ? NULL : info->pixels + 4 * (size_t)(y * info->width + x);
    const float alpha = values[3] * (texel ? (float)texel[3] / 255 : 1);
    for (int i = 0; i < 3; i++) {
        const float source = values[i] * (texel ? (float)texel[i] / 255 : buffer.left[y][x][i]);
        pixel[i] =
            source * (state->blend == LOFX_BLEND_MULTIPLY ? pixel[i] : 1) + pixel[i] * (1 - alpha);
    }
}

static double area(corner a, corner b, double x, double y) {
    return (a.x - x) * (b.y - y) - (a.y - y) * (b.x - x);
}

static void fill(const lofx_draw_state *state, corner a, corner b, corner c, float size) {
    const double whole = area(a, b, c.x, c.y);
    const int left = (int)fmaxf(fminf(a.x, fminf(b.x, c.x)), 0);
    const int right = (int)fminf(fmaxf(a.x, fmaxf(b.x, c.x)), size - 1);
    const int bottom = (int)fminf(fmaxf(a.y, fmaxf(b.y, c.y)), size - 1);
    for (int y = (int)fmaxf(fminf(a.y, fminf(b.y, c.y)), 0); y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            /* A little off centre, so that no sample lies on an edge. */
            const double of_a = area(b, c, x + 0.5013, y + 0.4971) / whole;
            const double of_b = area(c, a, x + 0.5013, y + 0.4971) / whole;
            const double of_c = 1 - of_a - of_b;
            float values[6];
            for (int i = 0; i < 6; i++) {
                values[i] = (float)(of_a * a.values[i] + of_b * b.values[i] + of_c * c.values[i]);
            }
            if (of_a > 0 && of_b > 0 && of_c > 0) {
                blend(state, values, (state->target ? &buffer : &picture)->left[y][x]);
            }
        }
    }
}

static void whiten(plan *image) {
    for (int i = 0; i < PLAN * PLAN * 3; i++) {
        image->left[i / 3 / PLAN][i / 3 % PLAN][i % 3] = 1;
    }
}

const plan *draw_plan(void) {
    whiten(&picture);
    int count;
    const lofx_command *commands = draw_for(fixed_caps, &count);
    for (const lofx_command *command = commands; command < commands + count; command++) {
        const lofx_texture *target = command->state.target;
        const float size = target ? (float)lofx_texture_get_info(target)->width : PLAN;
        if (command->type == LOFX_COMMAND_CLEAR) {
            whiten(&buffer);
            continue;
        }
        for (int i = 0; i < command->as.triangles.index_count; i += 3) {
            fill(&command->state, corner_of(command, i, size), corner_of(command, i + 1, size),
                 corner_of(command, i + 2, size), size);
        }
    }
    return &picture;
}

lofx_vec3 plan_point(int row, int column) {
    return at(((float)column + 0.5f) * 10 / PLAN - 5, 0, ((float)row + 0.5f) * 10 / PLAN - 5);
}

double total_taken(int channel) {
    const plan *seen = draw_plan();
    double sum = 0;
    for (int i = 0; i < PLAN * PLAN; i++) {
        sum += 1 - seen->left[i / PLAN][i % PLAN][channel];
    }
    return sum;
}
