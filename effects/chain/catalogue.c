/* Only a program that chooses effects by name links this file, and with it every effect. */
#include "chain/effect.h"

extern const lofx_post_type lofx_tilt_shift_type, lofx_fisheye_type, lofx_chromatic_aberration_type,
    lofx_glow_type, lofx_shockwave_type, lofx_heat_haze_type, lofx_lens_splash_type,
    lofx_vignette_type;

const lofx_post_effect *lofx_post_effect_at(int index) {
    static const lofx_post_type *const types[] = {
        &lofx_tilt_shift_type,  &lofx_fisheye_type,   &lofx_chromatic_aberration_type,
        &lofx_glow_type,        &lofx_shockwave_type, &lofx_heat_haze_type,
        &lofx_lens_splash_type, &lofx_vignette_type,
    };
    return index >= 0 && index < LOFX_COUNT(types) ? &types[index]->about : NULL;
}
