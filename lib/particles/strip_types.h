/* What an emitter's description says of the strips that it draws. */
#ifndef LOFX_PARTICLES_STRIP_TYPES_H
#define LOFX_PARTICLES_STRIP_TYPES_H

#include <lofx/effect.h>

/* Past this many repeats along one strip, the texture is stretched. */
#define LOFX_MOST_REPEATS 64

enum { LOFX_SWEEP_COLUMNS = 4 };

static inline bool is_trail(const lofx_emitter_desc *desc) {
    return desc->facing == LOFX_FACING_TRAIL;
}
static inline bool is_sweep(const lofx_emitter_desc *desc) {
    return desc->facing == LOFX_FACING_SWEEP;
}
static inline bool is_beam(const lofx_emitter_desc *desc) {
    return desc->facing == LOFX_FACING_BEAM;
}

/* Whether its `strip` applies. */
static inline bool is_strip(const lofx_emitter_desc *desc) {
    return is_trail(desc) || is_sweep(desc) || is_beam(desc);
}

static inline bool draws_strips(const lofx_emitter_desc *desc) {
    return is_strip(desc) || desc->facing == LOFX_FACING_RIBBON;
}

/* The particles of trails are points that are put there, whatever its rate and bursts. */
static inline bool has_births(const lofx_emitter_desc *desc) {
    return !is_trail(desc) && !is_sweep(desc);
}

static inline bool tiles_texture(const lofx_emitter_desc *desc) {
    return is_strip(desc) && (desc->strip.tile_length > 0 || desc->strip.scroll != 0);
}

/* Of one beam, if each limb is cut so many times by repeats of its texture. */
static inline int beam_quads(const lofx_emitter_desc *desc, int cuts) {
    const int segments = desc->strip.segments;
    const int branch = (segments + 1) / 2 + (segments + 3) / 4 + cuts;
    return (segments + cuts + desc->beam.branches * branch) * (desc->beam.core_width > 0 ? 2 : 1);
}

/* A beam starts at its particle, which must keep up with the effect. */
static inline bool moves_with_effect(const lofx_emitter_desc *desc) {
    return desc->space == LOFX_SPACE_LOCAL || is_beam(desc);
}

#endif
