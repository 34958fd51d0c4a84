/* Keeps world effects and levels out of the smaller modules, by standing in for the few functions
   through which the linker would reach them. */
#include "host.h"

#include "core/context.h"
#include "level/occlusion.h"
#include "level/roofs.h"
#include "level/search.h"
#include "level/sweep.h"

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

/* The rest replace the library's functions: see --wrap in CMakeLists.txt. */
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

/* Particles call these only in a level, and these modules cannot make one. */

bool __wrap_lofx_level_sweep(const lofx_level *level, const lofx_sweep *sweep, lofx_touch *touch) {
    (void)level, (void)sweep, (void)touch;
    return false;
}

bool __wrap_lofx_level_place_on_turning_body(const lofx_level *level, const lofx_sweep *sweep,
                                             const lofx_touch *touch, const lofx_vec3 *center) {
    (void)level, (void)sweep, (void)touch, (void)center;
    return false;
}

bool __wrap_lofx_level_rewind(const lofx_level *level, float moment, float skin, lofx_vec3 away,
                              const lofx_vec3 *point) {
    (void)level, (void)moment, (void)skin, (void)away, (void)point;
    return false;
}

bool __wrap_lofx_level_carry(const lofx_level *level, lofx_range moments, float radius,
                             const lofx_vec3 *point) {
    (void)level, (void)moments, (void)radius, (void)point;
    return false;
}

void __wrap_lofx_search_tree(const lofx_tree *tree, lofx_search *search) {
    (void)tree, (void)search;
}

bool __wrap_lofx_level_hides_box(const lofx_level *level, const lofx_view *view, lofx_box box,
                                 float pixels) {
    (void)level, (void)view, (void)box, (void)pixels;
    return false;
}

bool __wrap_lofx_level_hides_point(const lofx_level *level, const lofx_view *view,
                                   lofx_vec3 point) {
    (void)level, (void)view, (void)point;
    return false;
}

void __wrap_lofx_roofs_find(const lofx_roofs *roofs, const lofx_vec3 *points, int count,
                            bool only_above, lofx_roof *found) {
    (void)roofs, (void)points, (void)count, (void)only_above, (void)found;
}

/* NOLINTEND(bugprone-reserved-identifier) */
