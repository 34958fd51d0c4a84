pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2>=2.0.18)
find_package(OpenGL REQUIRED)

add_executable(example-glfw glfw.c)
lofx_use_warnings(example-glfw)
target_link_libraries(example-glfw PRIVATE lofx::gl lofx::io PkgConfig::GLFW OpenGL::GL)

add_executable(example-sdl-renderer sdl_renderer.c)
lofx_use_warnings(example-sdl-renderer)
target_link_libraries(example-sdl-renderer PRIVATE lofx::lofx lofx::io PkgConfig::SDL2)
