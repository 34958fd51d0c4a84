pkg_check_modules(X11 REQUIRED IMPORTED_TARGET x11)
pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)
set(port ${PROJECT_SOURCE_DIR}/examples/sdl_renderer)

lofx_add_suite(examples . lofx_viewer example_common PkgConfig::X11 PkgConfig::SDL2)
target_sources(test-examples PRIVATE ../commands/desktop.c ../commands/shell.c ../screenshots/rig.c
               ../screenshots/evidence.c ${port}/adapter.c ${port}/level.c ${port}/software.c
               ${PROJECT_SOURCE_DIR}/examples/lightning/bolt.c)

get_target_property(short_examples example-effects MANUALLY_ADDED_DEPENDENCIES)
foreach(example example-glfw example-lake example-lightning example-meteors example-sdl-renderer
                ${short_examples})
  add_dependencies(test-examples ${example})
  if(CMAKE_C_FLAGS MATCHES "-fsanitize=address")
    target_sources(${example} PRIVATE ../commands/sanitize/keep_loaded.c)
  endif()
endforeach()

set_property(TEST examples APPEND PROPERTY ENVIRONMENT
             LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp:print_suppressions=0)
target_compile_definitions(test-examples
                           PRIVATE FAILURE_FOLDER="${PROJECT_BINARY_DIR}/example-screenshots")

find_package(OpenGL REQUIRED)
add_library(tutorial_player MODULE player/player.c)
target_link_libraries(tutorial_player PRIVATE PkgConfig::GLFW PkgConfig::VIEWER_STB OpenGL::GL)
add_dependencies(test-examples tutorial_player lofx_program)
target_compile_definitions(test-examples PRIVATE TUTORIAL_PLAYER="$<TARGET_FILE:tutorial_player>")
