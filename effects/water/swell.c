/* Ambient swell: a few plain waves, laid over the ripples and never simulated. */
#include "water/model.h"

/* Their lengths share no simple ratio, so the pattern does not repeat. The heights sum to 1. */
static const struct {
    float x, z; /* its heading */
    float length, height;
} shapes[WATER_SWELL_WAVES] = {
    {0.940f, 0.342f, 1, 0.27f},       {0.454f, -0.891f, 0.787f, 0.22f},
    {-0.276f, 0.961f, 0.613f, 0.17f}, {-0.906f, -0.423f, 0.479f, 0.14f},
    {0.588f, 0.809f, 0.383f, 0.11f},  {0.875f, -0.485f, 0.307f, 0.09f},
};

void lofx_water_swell_init(lofx_water *water) {
    for (int i = 0; i < WATER_SWELL_WAVES; i++) {
        water->swell_turns[i] = 0.37 * i * i;
    }
}

void lofx_water_swell_fit(lofx_water *water) {
    for (int i = 0; i < WATER_SWELL_WAVES; i++) {
        const float length = shapes[i].length * water->desc.swell_length;
        /* A wave too short for the grid would show as a false, longer one. */
        const bool fits = length >= 3 * water_cell(water);
        water->swell.waves[i] =
            fits ? (lofx_water_wave){.height = shapes[i].height * water->desc.swell_height,
                                     .turns_x = shapes[i].x * water->field.cell_x / length,
                                     .turns_z = shapes[i].z * water->field.cell_z / length}
                 : (lofx_water_wave){0};
    }
    lofx_water_swell_advance(water, 0);
}

/* Each phase wraps by itself, so it is as precise after a year as at the start. */
void lofx_water_swell_advance(lofx_water *water, float dt) {
    const double lengths = (double)dt * water->desc.wave_speed / water->desc.swell_length;
    for (int i = 0; i < WATER_SWELL_WAVES; i++) {
        const double turns = water->swell_turns[i] - lengths / shapes[i].length;
        water->swell_turns[i] = turns - floor(turns);
        water->swell.waves[i].phase = (float)water->swell_turns[i];
    }
}
