/* Only a program that chooses effects by name links this file, and with it every effect. */
#include "chain/chain.h"

extern const lofx_post_type lofx_tilt_shift_type, lofx_fisheye_type, lofx_chromatic_aberration_type,
    lofx_glow_type, lofx_shockwave_type, lofx_heat_haze_type, lofx_lens_splash_type,
    lofx_vignette_type, lofx_screen_shake_type, lofx_color_grade_type, lofx_flash_type;

static const lofx_post_type *const types[] = {
    &lofx_tilt_shift_type,  &lofx_fisheye_type,   &lofx_chromatic_aberration_type,
    &lofx_glow_type,        &lofx_shockwave_type, &lofx_heat_haze_type,
    &lofx_lens_splash_type, &lofx_vignette_type,  &lofx_screen_shake_type,
    &lofx_color_grade_type, &lofx_flash_type,
};

const lofx_post_effect *lofx_post_effect_at(int index) {
    return index >= 0 && index < LOFX_COUNT(types) ? &types[index]->about : NULL;
}

void *lofx_chain_add(lofx_chain *chain, const lofx_post_effect *effect) {
    for (int i = 0; i < LOFX_COUNT(types); i++) {
        if (effect == &types[i]->about) {
            return lofx_chain_append(chain, types[i]);
        }
    }
    lofx_fail(chain->ctx, LOFX_ERROR_INVALID,
              "there is no such post-effect: take one from lofx_post_effect_at(), or add your own "
              "with lofx_custom_add()");
    return NULL;
}
