#include "cost/figures.h"

const cost_column cost_columns[COST_FIGURES] = {
    [COST_PASSES] = {"passes", "passes", "Runs of drawing into one buffer, and copies", 0},
    [COST_SHADED] = {"shaded", "shaded", "Screens of pixels that pass the depth test", 3},
    [COST_HIDDEN] = {"hidden", "hidden", "Screens of pixels that fail the depth test", 2},
    [COST_COPIED] = {"copied", "copied", "Screens of pixels copied to a texture", 2},
    [COST_DRAW_CALLS] = {"draw_calls", "calls", "Draw calls", 0},
    [COST_VERTICES] = {"vertices", "vertices", "Vertices; a sprite has four", 0},
    [COST_UPLOADED] = {"uploaded_bytes", "bytes", "Bytes uploaded in this frame", 0},
    [COST_PARTICLES] = {"particles", "alive", "Live particles", 0},
    [COST_CPU_MS] = {"cpu_ms", "CPU ms", "This machine's time to update and write the list", 3},
    [COST_DEVICE_MS +
        COST_PI3] = {"estimated_pi3_ms", "~Pi 3", "Estimated milliseconds on a Raspberry Pi 3", 1},
    [COST_DEVICE_MS + COST_MALI400] = {"estimated_mali400_ms", "~Mali",
                                       "Estimated milliseconds on a Mali-400 MP2", 1},
};

const char *const cost_device_names[COST_DEVICES] = {"Pi 3", "Mali-400"};
const char *const cost_cause_keys[COST_CAUSES] = {"shading", "memory", "vertices", "draw_calls"};

/* Each is for one millisecond. docs/cost.md says where they come from. */
static const double instruction_rates[COST_DEVICES] = {[COST_PI3] = 12e6, [COST_MALI400] = 1e6};
static const double byte_rate = 2e6;
static const double vertex_rate = 20e3;
static const double call_rate = 40;

void cost_estimate(cost_figures *figures, const cost_work *work) {
    for (int device = 0; device < COST_DEVICES; device++) {
        const double ms[COST_CAUSES] = {
            [COST_SHADING] = work->instructions[device] / instruction_rates[device],
            [COST_MEMORY] = 4 * work->pixels_moved / byte_rate,
            [COST_GEOMETRY] = work->vertices / vertex_rate + work->uploaded_bytes / byte_rate,
            [COST_CALLS] = work->draw_calls / call_rate,
        };
        for (int cause = 0; cause < COST_CAUSES; cause++) {
            figures->ms[device][cause] += ms[cause];
            figures->of[COST_DEVICE_MS + device] += ms[cause];
        }
    }
}

void cost_add(cost_figures *sum, const cost_figures *more) {
    for (int i = 0; i < COST_FIGURES; i++) {
        sum->of[i] += more->of[i];
    }
    for (int device = 0; device < COST_DEVICES; device++) {
        for (int cause = 0; cause < COST_CAUSES; cause++) {
            sum->ms[device][cause] += more->ms[device][cause];
        }
    }
}

void cost_subtract(cost_figures *from, const cost_figures *less) {
    for (int i = 0; i < COST_FIGURES; i++) {
        from->of[i] = from->of[i] > less->of[i] ? from->of[i] - less->of[i] : 0;
    }
    for (int device = 0; device < COST_DEVICES; device++) {
        for (int cause = 0; cause < COST_CAUSES; cause++) {
            const double rest = from->ms[device][cause] - less->ms[device][cause];
            from->ms[device][cause] = rest > 0 ? rest : 0;
        }
    }
}

static double weight_of(const cost_figures *figures, int cause) {
    return figures->ms[COST_PI3][cause] + figures->ms[COST_MALI400][cause];
}

double cost_weight(const cost_figures *figures) {
    return figures->of[COST_DEVICE_MS + COST_PI3] + figures->of[COST_DEVICE_MS + COST_MALI400];
}

cost_cause cost_main_cause(const cost_figures *figures) {
    int most = 0;
    for (int cause = 1; cause < COST_CAUSES; cause++) {
        most = weight_of(figures, cause) > weight_of(figures, most) ? cause : most;
    }
    return (cost_cause)most;
}
