/* Keeps world effects out of the smaller modules, by standing in for the functions through which
   the linker would reach them. */
#include "host.h"

#include "core/context.h"

/* A kind with no parameters is a stand-in, which keeps only its name. */
#define STAND_IN(kind)                                                                             \
    const lofx_kind *lofx_##kind##_kind(void) {                                                    \
        static const lofx_kind stand_in = {.name = #kind};                                         \
        return &stand_in;                                                                          \
    }

STAND_IN(blob_shadow)
STAND_IN(hemisphere)
STAND_IN(lamps)
STAND_IN(marks)
STAND_IN(planar_shadow)
STAND_IN(snow_shadows)
STAND_IN(water)

/* This replaces the library's function: see --wrap in CMakeLists.txt. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */

const lofx_kind *__real_lofx_kind_find(lofx_context *ctx, const char *name);

const lofx_kind *__wrap_lofx_kind_find(lofx_context *ctx, const char *name) {
    const lofx_kind *kind = __real_lofx_kind_find(ctx, name);
    if (kind && !kind->params) {
        lofx_fail(ctx, LOFX_ERROR_UNSUPPORTED,
                  "\"%s\" is a world effect, and needs createLofx(gl, { world: true })", name);
        return NULL;
    }
    return kind;
}

/* NOLINTEND(bugprone-reserved-identifier) */
