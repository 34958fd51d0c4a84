# The page's C also compiles natively, which lets the usual warnings and clang-tidy see it.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/viewer/web/*.c)
add_library(lofx_web_sources OBJECT ${sources})
lofx_use_warnings(lofx_web_sources)
target_compile_definitions(lofx_web_sources PRIVATE EGL_NO_X11)
target_link_libraries(lofx_web_sources PRIVATE lofx_viewer exported_presets)
