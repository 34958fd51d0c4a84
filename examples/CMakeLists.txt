pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2>=2.0.18)
pkg_check_modules(GLES2 REQUIRED IMPORTED_TARGET glesv2)
find_package(OpenGL REQUIRED)

add_executable(example-glfw glfw.c)
lofx_use_warnings(example-glfw)
target_link_libraries(example-glfw PRIVATE lofx::gl lofx::io PkgConfig::GLFW OpenGL::GL)

add_library(example_common STATIC common.c)
lofx_use_warnings(example_common)
target_include_directories(example_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(example_common PUBLIC EXAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/")
target_link_libraries(example_common PUBLIC lofx::lofx lofx::io PRIVATE PkgConfig::VIEWER_STB)

# Makes example-NAME of the C files in FOLDER, linked to the other arguments.
function(lofx_add_example name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  add_executable(example-${name} ${sources})
  lofx_use_warnings(example-${name})
  target_link_libraries(example-${name} PRIVATE example_common ${ARGN})
endfunction()

lofx_add_example(lake lake lofx::gl PkgConfig::GLFW OpenGL::GL)
lofx_add_example(lightning lightning lofx::gl PkgConfig::GLFW OpenGL::GL)
lofx_add_example(meteors meteors lofx::gl PkgConfig::SDL2 PkgConfig::GLES2)
lofx_add_example(sdl-renderer sdl_renderer PkgConfig::SDL2)
