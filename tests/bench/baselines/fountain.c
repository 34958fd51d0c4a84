/* The fountain as a game would write it for itself: one array of structs, hard-wired to this
   effect, with swap-and-pop removal and interleaved vertices. */
#include "bench/fountain.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct particle {
    float position[3], velocity[3];
    float age, life, size;
    float color[4];
} particle;

typedef struct vertex {
    float position[3], u, v;
    uint8_t color[4];
} vertex;

typedef struct fountain {
    fountain_setting setting;
    particle *particles;
    vertex *vertices;
    int count;
    float owed;
    uint32_t random;
    float right[3], up[3];
} fountain;

static float random_unit(fountain *f) {
    f->random ^= f->random << 13;
    f->random ^= f->random >> 17;
    f->random ^= f->random << 5;
    return (float)(f->random >> 8) / 16777216;
}

static void spawn(fountain *f) {
    const float cosine = 1 - random_unit(f) * (1 - cosf(15 * 3.14159265f / 180));
    const float sine = sqrtf(1 - cosine * cosine);
    const float heading = random_unit(f) * 6.2831853f;
    const float speed = 4 + 2 * random_unit(f);
    f->particles[f->count++] = (particle){
        .velocity = {speed * sine * cosf(heading), speed * cosine, speed * sine * sinf(heading)},
        .life = 1 + random_unit(f)};
}

static void emit(fountain *f) {
    const int batch = f->setting.burst ? f->setting.burst : 1;
    f->owed += f->setting.burst ? bursts_a_frame(&f->setting)
                                : (float)f->setting.live / MEAN_LIFE * FRAME_SECONDS;
    const int whole = (int)f->owed;
    f->owed -= (float)whole;
    for (int i = 0; i < whole * batch && f->count < fountain_capacity(&f->setting); i++) {
        spawn(f);
    }
}

static void update(fountain *f, float dt) {
    static const float gravity[3] = {0, -9.81f, 0};
    static const float first[4] = {1, 208 / 255.0f, 128 / 255.0f, 1};
    static const float last[4] = {1, 32 / 255.0f, 0, 0};
    const float decay = expf(-0.5f * dt);
    for (int i = 0; i < f->count;) {
        particle *p = &f->particles[i];
        p->age += dt;
        if (p->age >= p->life) {
            *p = f->particles[--f->count];
            continue;
        }
        for (int k = 0; k < 3; k++) {
            p->velocity[k] = p->velocity[k] * decay + gravity[k] * dt;
            p->position[k] += p->velocity[k] * dt;
        }
        const float t = p->age / p->life;
        p->size = 0.1f + 0.2f * t;
        for (int k = 0; k < 4; k++) {
            p->color[k] = first[k] + (last[k] - first[k]) * t;
        }
        i++;
    }
}

static void write_quads(const fountain *f, vertex *restrict out) {
    static const float corners[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    for (const particle *p = f->particles; p < f->particles + f->count; p++) {
        uint8_t color[4];
        for (int k = 0; k < 4; k++) {
            color[k] = (uint8_t)(p->color[k] * 255);
        }
        for (int c = 0; c < 4; c++, out++) {
            const float x = corners[c][0] * p->size / 2;
            const float y = corners[c][1] * p->size / 2;
            *out = (vertex){{p->position[0] + f->right[0] * x + f->up[0] * y,
                             p->position[1] + f->right[1] * x + f->up[1] * y,
                             p->position[2] + f->right[2] * x + f->up[2] * y},
                            (corners[c][0] + 1) / 2,
                            (1 - corners[c][1]) / 2,
                            {color[0], color[1], color[2], color[3]}};
        }
    }
}

static double frame(void *state) {
    fountain *f = state;
    emit(f);
    update(f, FRAME_SECONDS);
    if (f->setting.output != OUTPUT_NONE) {
        write_quads(f, f->vertices);
    }
    return f->count;
}

static void destroy(void *state) {
    fountain *f = state;
    free(f->particles);
    free(f->vertices);
    free(f);
}

static void *create(const void *setting) {
    const size_t capacity = (size_t)fountain_capacity(setting);
    fountain *f = malloc(sizeof *f);
    if (!f) {
        return NULL;
    }
    *f = (fountain){.setting = *(const fountain_setting *)setting,
                    .particles = calloc(capacity, sizeof(particle)),
                    .vertices = calloc(capacity * 4, sizeof(vertex)),
                    .random = 1,
                    .right = {0.8f, 0, -0.6f},
                    .up = {0, 1, 0}};
    if (!f->particles || !f->vertices) {
        destroy(f);
        return NULL;
    }
    for (int i = 0; i < WARM_UP_FRAMES; i++) {
        frame(f);
    }
    return f;
}

const contender BASELINE(plain_fountain) = {create, frame, destroy};
