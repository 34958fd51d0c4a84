/* Tests that run once for each GL profile, each in its own process, with `*profile`. */
#ifndef TESTS_SUPPORT_PROFILES_H
#define TESTS_SUPPORT_PROFILES_H

#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <lofx/gl.h>

#define TestProfiles(count, suite, name)                                                           \
    ParameterizedTestParameters(suite, name) { return first_profiles(count); }                     \
    ParameterizedTest(const lofx_gl_profile *profile, suite, name)

#define TestEachProfile(suite, name) TestProfiles(5, suite, name)
#define TestEachShaderProfile(suite, name) TestProfiles(3, suite, name)

/* The three with shaders come first. */
static inline struct criterion_test_params first_profiles(size_t count) {
    static lofx_gl_profile profiles[] = {LOFX_GL_GL3, LOFX_GL_GL2, LOFX_GL_GLES2, LOFX_GL_GL1,
                                         LOFX_GL_GLES1};
    return cr_make_param_array(lofx_gl_profile, profiles, count);
}

static inline bool has_shaders(lofx_gl_profile profile) {
    return profile != LOFX_GL_GL1 && profile != LOFX_GL_GLES1;
}

#endif
