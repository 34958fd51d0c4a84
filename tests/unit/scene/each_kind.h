/* Tests that run once for each kind of effect, in a scene that holds a sample of it. */
#ifndef TESTS_SCENE_EACH_KIND_H
#define TESTS_SCENE_EACH_KIND_H

#include "rig.h"

#include <criterion/parameterized.h>

#define TestEachKind(suite, name)                                                                  \
    ParameterizedTestParameters(suite, name) { return each_index(); }                              \
    static void name(const lofx_kind *kind);                                                       \
    ParameterizedTest(const int *index, suite, name) {                                             \
        rig_open();                                                                                \
        add_sample(lofx_kind_at(NULL, *index));                                                    \
        name(lofx_kind_at(NULL, *index));                                                          \
        rig_close();                                                                               \
    }                                                                                              \
    static void name(const lofx_kind *kind)

static inline struct criterion_test_params each_index(void) {
    static int indices[LOFX_MAX_SCENE_EFFECTS];
    int count = 0;
    for (; lofx_kind_at(NULL, count); count++) {
        indices[count] = count;
    }
    return cr_make_param_array(int, indices, (size_t)count);
}

#endif
