pkg_check_modules(X11 REQUIRED IMPORTED_TARGET x11)

lofx_add_suite(commands . lofx_viewer PkgConfig::X11)
add_dependencies(test-commands lofx_program example-glfw)
