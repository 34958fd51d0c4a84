pkg_check_modules(X11 REQUIRED IMPORTED_TARGET x11)

lofx_add_suite(commands . lofx_viewer PkgConfig::X11 PkgConfig::VIEWER_STB lofx_test_glad
               ${LOFX_JANSSON})
add_dependencies(test-commands lofx_program)

if(CMAKE_C_FLAGS MATCHES "-fsanitize=address")
  target_sources(lofx_program PRIVATE sanitize/keep_loaded.c)
endif()
