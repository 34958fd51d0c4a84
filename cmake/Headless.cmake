# The windowless GL context that the program and the tests share.

pkg_check_modules(EGL REQUIRED IMPORTED_TARGET egl)

add_library(lofx_headless STATIC ${PROJECT_SOURCE_DIR}/viewer/headless.c)
lofx_use_warnings(lofx_headless)
target_compile_definitions(lofx_headless PRIVATE _POSIX_C_SOURCE=200809L EGL_NO_X11)
target_include_directories(lofx_headless PUBLIC ${PROJECT_SOURCE_DIR}/viewer)
target_link_libraries(lofx_headless PUBLIC lofx::lofx PRIVATE PkgConfig::EGL)
