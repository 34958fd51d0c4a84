#include "bolt.h"

#include "common.h"

#include <math.h>

/* Each line is a ribbon of three vertices a point: clear at the edges, and bright down the middle.
   A branch is two lines, a wide halo and a white core. */
enum { POINTS = 65, VERTICES = 3 * POINTS, INDICES = 12 * (POINTS - 1), MOST_FORKS = 24 };
enum { LINE_BYTES = VERTICES * sizeof(lofx_vertex) + INDICES * sizeof(uint16_t) };

/* Plain data that begins with its parameters, so the scene can make, set and save it. */
typedef struct bolt {
    lofx_color color;
    float height, width, roughness, duration;
    int forks;

    lofx_vec3 foot;
    float life; /* falls from 1 to 0 */
    int strikes;
} bolt;

#define ROW(field, kind, least, most, text, ...)                                                   \
    {                                                                                              \
        .name = #field, .help = (text), .type = LOFX_PARAM_##kind,                                 \
        .offset = offsetof(bolt, field), .min = (least), .max = (most), .initial = {               \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

static const lofx_param rows[] = {
    ROW(color, COLOR, 0, 1, "Of its halo", 0.5f, 0.6f, 1, 1),
    ROW(height, FLOAT, 0, 1e4f, "From the cloud to where it strikes", 10),
    ROW(width, FLOAT, 0, 100, "Of the trunk's core", 0.1f),
    ROW(roughness, FLOAT, 0, 1, "How far it strays from a straight line", 0.4f),
    ROW(duration, FLOAT, 0.01f, 1e4f, "The seconds in which it fades", 0.6f),
    ROW(forks, INT, 0, MOST_FORKS, "How many branches leave the trunk", 6),
};
static const lofx_param_table table = {rows, sizeof rows / sizeof *rows, offsetof(bolt, foot)};

static lofx_instance play(void *effect, const lofx_play_desc *how) {
    bolt *self = effect;
    self->foot = how->position;
    self->life = 1;
    self->strikes = (self->strikes + 1) % 1000;
    return (lofx_instance){0}; /* it is too brief to steer */
}

static void update(void *effect, float dt) {
    bolt *self = effect;
    self->life = fmaxf(self->life - dt / self->duration, 0);
}

static lofx_vec3 plus(lofx_vec3 a, lofx_vec3 b, float times) {
    return (lofx_vec3){a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}

static void shift(void *effect, lofx_vec3 offset) {
    bolt *self = effect;
    self->foot = plus(self->foot, offset, 1);
}

/* The same for the same seed, so that drawing changes nothing and each camera sees one shape. */
static lofx_vec3 sideways(int seed) {
    return (lofx_vec3){scatter(2 * seed) - 0.5f, 0, scatter(2 * seed + 1) - 0.5f};
}

/* Midpoint displacement: fills in the points between the first and the last. */
static void zigzag(lofx_vec3 points[POINTS], float roughness, int seed) {
    float stray = roughness * (points[0].y - points[POINTS - 1].y);
    for (int step = POINTS / 2; step > 0; step /= 2) {
        for (int i = step; i < POINTS; i += 2 * step) {
            const lofx_vec3 span = plus(points[i + step], points[i - step], -1);
            points[i] = plus(plus(points[i - step], span, 0.5f), sideways(seed + i), stray);
        }
        stray *= 0.6f;
    }
}

/* `taper` is how much of its width and light it has lost by the end. */
static void draw_line(const lofx_vec3 points[POINTS], float width, float taper, lofx_color color,
                      const lofx_camera *camera, lofx_draw_list *list) {
    lofx_vertex *vertices = lofx_draw_list_reserve(list, LINE_BYTES);
    if (!vertices) {
        return;
    }
    const lofx_vec3 right = {camera->view[0], camera->view[4], camera->view[8]};
    for (int i = 0; i < VERTICES; i++) {
        const int point = i / 3;
        const int side = i % 3 - 1;
        const float left = 1 - taper * (float)point / (POINTS - 1);
        vertices[i] =
            (lofx_vertex){plus(points[point], right, (float)side * width * left),
                          {(uint8_t)(255 * color.r), (uint8_t)(255 * color.g),
                           (uint8_t)(255 * color.b), (uint8_t)(side ? 0 : 255 * color.a * left)}};
    }
    uint16_t *indices = (uint16_t *)(vertices + VERTICES);
    static const int two_quads[12] = {0, 3, 1, 1, 3, 4, 1, 4, 2, 2, 4, 5};
    for (int i = 0; i < INDICES; i++) {
        indices[i] = (uint16_t)(i / 12 * 3 + two_quads[i % 12]);
    }
    const bool has_depth = lofx_draw_list_get_caps(list).depth;
    lofx_command command = {.type = LOFX_COMMAND_TRIANGLES,
                            .stage = LOFX_STAGE_TRANSPARENT,
                            .state = {.blend = LOFX_BLEND_ADDITIVE,
                                      .depth = has_depth ? LOFX_DEPTH_TEST : LOFX_DEPTH_OFF},
                            .as.triangles = {.vertices = vertices,
                                             .indices = indices,
                                             .vertex_count = VERTICES,
                                             .index_count = INDICES}};
    lofx_camera_transform(camera, command.state.transform);
    lofx_draw_list_add(list, &command);
}

static void draw_branch(const bolt *self, const lofx_vec3 points[POINTS], float width, float taper,
                        const lofx_camera *camera, lofx_draw_list *list) {
    const float light = sqrtf(self->life) * (0.8f + 0.2f * cosf(25 * (1 - self->life)));
    lofx_color halo = self->color;
    halo.a *= 0.5f * light;
    draw_line(points, 7 * width, taper, halo, camera, list);
    draw_line(points, width, taper, (lofx_color){1, 1, 1, light}, camera, list);
}

static void draw(const void *effect, const lofx_camera *camera, lofx_draw_list *list) {
    const bolt *self = effect;
    if (self->life == 0) {
        return;
    }
    int seed = self->strikes * POINTS * (MOST_FORKS + 1);
    const lofx_vec3 up = {0, self->height, 0};
    lofx_vec3 trunk[POINTS] = {plus(self->foot, up, 1), [POINTS - 1] = self->foot};
    zigzag(trunk, self->roughness, seed);
    draw_branch(self, trunk, self->width, 0.1f, camera, list);
    for (int i = 0; i < self->forks; i++) {
        seed += POINTS;
        lofx_vec3 fork[POINTS] = {trunk[(int)(scatter(seed) * POINTS * 0.65f)]};
        fork[POINTS - 1] = plus(plus(fork[0], up, -0.33f), sideways(seed), 0.7f * self->height);
        zigzag(fork, self->roughness, seed);
        draw_branch(self, fork, 0.6f * self->width, 0.85f, camera, list);
    }
}

static void reserve(const void *effect, lofx_room *room) {
    (void)effect;
    const int64_t lines = 2 * (int64_t)(MOST_FORKS + 1);
    room->commands += lines;
    room->geometry_bytes += lines * LINE_BYTES;
}

const lofx_kind bolt_kind = {
    .name = "bolt",
    .summary = "forked lightning",
    .params = &table,
    .size = sizeof(bolt),
    .play = play,
    .update = update,
    .shift = shift,
    .draw = draw,
    .reserve = reserve,
};
