/* The fountain as a game would write it for itself: one array of structs, hard-wired to this
   effect, with swap-and-pop removal and interleaved vertices. */
#include "bench/fountain.h"

#include "bench/baselines/launch.h"
#include "bench/baselines/ranked.h"

#include <stdlib.h>

typedef struct particle {
    float position[3], velocity[3];
    float age, life, size;
    float color[4];
} particle;

typedef struct fountain {
    fountain_setting setting;
    particle *particles;
    vertex *vertices;
    ranked *order;
    int count;
    float owed;
    uint32_t random;
    float right[3], up[3], forward[3];
} fountain;

static void spawn(fountain *f) {
    particle *p = &f->particles[f->count++];
    *p = (particle){.life = 1 + random_unit(&f->random)};
    launch(p->velocity, &f->random);
}

static void emit(fountain *f) {
    f->owed += (float)f->setting.live / MEAN_LIFE * FRAME_SECONDS;
    const int whole = (int)f->owed;
    f->owed -= (float)whole;
    for (int i = 0; i < whole && f->count < fountain_capacity(&f->setting); i++) {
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

static inline void write_quad(const fountain *f, const particle *p, vertex *restrict out) {
    static const float corners[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};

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

static void write_quads(const fountain *f, vertex *restrict out) {
    for (int i = 0; i < f->count; i++, out += 4) {
        write_quad(f, &f->particles[i], out);
    }
}

static void write_sorted_quads(const fountain *f, vertex *restrict out) {
    for (int i = 0; i < f->count; i++) {
        const float *at = f->particles[i].position;
        f->order[i] =
            (ranked){at[0] * f->forward[0] + at[1] * f->forward[1] + at[2] * f->forward[2], i};
    }
    qsort(f->order, (size_t)f->count, sizeof *f->order, far_to_near);
    for (int i = 0; i < f->count; i++, out += 4) {
        write_quad(f, &f->particles[f->order[i].index], out);
    }
}

static double frame(void *state) {
    fountain *f = state;
    emit(f);
    update(f, FRAME_SECONDS);
    (f->setting.sorted ? write_sorted_quads : write_quads)(f, f->vertices);
    return f->count;
}

static void destroy(void *state) {
    fountain *f = state;
    free(f->particles);
    free(f->vertices);
    free(f->order);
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
                    .order = calloc(capacity, sizeof(ranked)),
                    .random = 1,
                    .right = {0.8f, 0, -0.6f},
                    .up = {0, 1, 0},
                    .forward = {-0.6f, -0.2f, -0.8f}};
    if (!f->particles || !f->vertices || !f->order) {
        destroy(f);
        return NULL;
    }
    for (int i = 0; i < WARM_UP_FRAMES; i++) {
        emit(f);
        update(f, FRAME_SECONDS);
    }
    return f;
}

const contender BASELINE(plain_fountain) = {create, frame, destroy};
