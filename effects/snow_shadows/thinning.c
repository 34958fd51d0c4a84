/* Fewer and bolder shadows at a lower quality. */
#include "snow_shadows/motion.h"

#include "core/vector.h"

#define FEWEST 8.0f
#define LEAST_SHARE 0.25f
#define BAND_SHARE 0.125f /* of the slots, that are part grown */

snow_thinning lofx_snow_thinning(const lofx_snow_shadows_desc *desc, float quality) {
    const float all = (float)desc->count;
    if (quality == 1 || all <= FEWEST) {
        return (snow_thinning){desc->count, all, 1, 1, 1};
    }
    const float band = f_max(all * BAND_SHARE, 1);
    const float edge = f_mix(f_max(all * LEAST_SHARE, FEWEST) + band / 2, all + band, quality);
    const float beyond = f_max(edge - all, 0);
    const float kept = edge - band / 2 - beyond * beyond / (2 * band);

    /* Opacity costs no fill, so in the buffer it takes up to half of the load. Sprites only grow:
       more opaque ones would sooner take more than the lamp's light where they overlap. */
    const float load = all / kept;
    const float opacity = desc->method == LOFX_SNOW_SHADOWS_BUFFER
                              ? f_min(sqrtf(load), 1 / f_max(desc->opacity.max, 1e-3f))
                              : 1;
    return (snow_thinning){.count = i_min((int)ceilf(edge), desc->count),
                           .edge = edge,
                           .swelling = 1 / band,
                           .size = sqrtf(load / opacity),
                           .opacity = opacity};
}
