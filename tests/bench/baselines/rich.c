/* The rich effect as a game would write it for itself: one array of structs, curves baked into
   tables, the same cheap waves for turbulence that lofx uses, and swap-and-pop removal. */
#include "bench/fountain.h"

#include "bench/baselines/launch.h"

#include <stdlib.h>
#include <string.h>

enum { TABLE = 256, FRAMES_ACROSS = 4 };

typedef struct particle {
    float position[3], velocity[3];
    float age, inverse_life, angle, spin;
} particle;

typedef struct embers {
    fountain_setting setting;
    particle *particles;
    vertex *vertices;
    int count;
    float owed, phase;
    uint32_t random;
    float right[3], up[3];
    float half_sizes[TABLE];
    uint8_t colors[TABLE][4];
} embers;

static float along(const float *times, int keys, const float *values, int stride, float t) {
    for (; keys > 2 && t > times[1]; keys--, times++) {
        values += stride;
    }
    return values[0] + (values[stride] - values[0]) * (t - times[0]) / (times[1] - times[0]);
}

static void bake_curves(embers *e) {
    static const float size_times[] = {0, 0.2f, 1};
    static const float sizes[] = {0.05f, 0.3f, 0.1f};
    static const float color_times[] = {0, 0.1f, 0.5f, 1};
    static const float colors[] = {255, 255, 255, 0,   255, 208, 128, 255,
                                   255, 96,  0,   192, 64,  0,   0,   0};
    for (int i = 0; i < TABLE; i++) {
        const float t = (float)i / (TABLE - 1);
        e->half_sizes[i] = along(size_times, 3, sizes, 1, t) / 2;
        for (int k = 0; k < 4; k++) {
            e->colors[i][k] = (uint8_t)along(color_times, 4, colors + k, 4, t);
        }
    }
}

static void emit(embers *e) {
    e->owed += (float)e->setting.live / MEAN_LIFE * FRAME_SECONDS;
    const int whole = (int)e->owed;
    e->owed -= (float)whole;
    for (int i = 0; i < whole && e->count < fountain_capacity(&e->setting); i++) {
        particle *p = &e->particles[e->count++];
        *p = (particle){.inverse_life = 1 / (1 + random_unit(&e->random))};
        p->angle = random_unit(&e->random) * 6.2831853f;
        p->spin = (random_unit(&e->random) - 0.5f) * 6.2831853f;
        launch(p->velocity, &e->random);
    }
}

static inline float wave(float turns) {
    const float x = turns - rintf(turns);
    return x * (8 - 16 * fabsf(x));
}

static inline float eddy(float a, float b, float phase) {
    return 0.65f * wave(0.5f * a + 0.37f * b + phase) +
           0.35f * wave(1.13f * b - 0.83f * a - 2 * phase);
}

static void bounce(particle *p) {
    p->position[1] = 0;
    if (p->velocity[1] < 0) {
        p->velocity[0] *= 0.8f;
        p->velocity[1] *= -0.5f;
        p->velocity[2] *= 0.8f;
    }
}

static void update(embers *e, float dt) {
    const float decay = expf(-0.5f * dt);
    const float phase = e->phase = fmodf(e->phase + dt, 1);
    for (int i = 0; i < e->count;) {
        particle *p = &e->particles[i];
        p->age += dt;
        if (p->age * p->inverse_life >= 1) {
            *p = e->particles[--e->count];
            continue;
        }
        const float *at = p->position;
        const float pull[3] = {3 * eddy(at[1], at[2], phase),
                               3 * eddy(at[2], at[0], phase + 0.31f) - 9.81f,
                               3 * eddy(at[0], at[1], phase + 0.67f)};
        for (int k = 0; k < 3; k++) {
            p->velocity[k] = p->velocity[k] * decay + pull[k] * dt;
            p->position[k] += p->velocity[k] * dt;
        }
        p->angle += p->spin * dt;
        if (p->position[1] < 0) {
            bounce(p);
        }
        i++;
    }
}

static void write_quads(const embers *e, vertex *restrict out) {
    static const float corners[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    for (const particle *p = e->particles; p < e->particles + e->count; p++) {
        const float t = p->age * p->inverse_life;
        const int entry = (int)(t * (TABLE - 1));
        const int frame = (int)(t * FRAMES_ACROSS * FRAMES_ACROSS);
        const int row = frame / FRAMES_ACROSS;
        const float sine = sinf(p->angle) * e->half_sizes[entry];
        const float cosine = cosf(p->angle) * e->half_sizes[entry];
        for (int c = 0; c < 4; c++, out++) {
            const float x = corners[c][0] * cosine - corners[c][1] * sine;
            const float y = corners[c][0] * sine + corners[c][1] * cosine;
            for (int k = 0; k < 3; k++) {
                out->position[k] = p->position[k] + e->right[k] * x + e->up[k] * y;
            }
            out->u = ((float)(frame % FRAMES_ACROSS) + (corners[c][0] + 1) / 2) / FRAMES_ACROSS;
            out->v = ((float)row + (1 - corners[c][1]) / 2) / FRAMES_ACROSS;
            memcpy(out->color, e->colors[entry], sizeof out->color);
        }
    }
}

static double frame(void *state) {
    embers *e = state;
    emit(e);
    update(e, FRAME_SECONDS);
    write_quads(e, e->vertices);
    return e->count;
}

static void destroy(void *state) {
    embers *e = state;
    free(e->particles);
    free(e->vertices);
    free(e);
}

static void *create(const void *setting) {
    const size_t capacity = (size_t)fountain_capacity(setting);
    embers *e = malloc(sizeof *e);
    if (!e) {
        return NULL;
    }
    *e = (embers){.setting = *(const fountain_setting *)setting,
                  .particles = calloc(capacity, sizeof(particle)),
                  .vertices = calloc(capacity * 4, sizeof(vertex)),
                  .random = 1,
                  .right = {0.8f, 0, -0.6f},
                  .up = {0, 1, 0}};
    if (!e->particles || !e->vertices) {
        destroy(e);
        return NULL;
    }
    bake_curves(e);
    for (int i = 0; i < WARM_UP_FRAMES; i++) {
        emit(e);
        update(e, FRAME_SECONDS);
    }
    return e;
}

const contender BASELINE(plain_rich) = {create, frame, destroy};
