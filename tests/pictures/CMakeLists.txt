# `./dev pictures` builds the target `pictures`, which writes every picture in docs/pictures.
# Only the two that need an engine are left to tests/love/run and tests/raylib/run.
add_executable(lofx-pictures EXCLUDE_FROM_ALL main.c ../commands/desktop.c ../commands/shell.c
               ../screenshots/rig.c ../screenshots/evidence.c)
target_link_libraries(lofx-pictures PRIVATE lofx_test_support lofx_viewer X11)

set(started ${CMAKE_CURRENT_BINARY_DIR}/started)
set(none_is_older [[! find "$0" -name '*.png' ! -name 'example-love.png' ! -name 'example-raylib.png' ! -newer "$1" -printf 'Nothing draws %p\n' | grep .]])
add_custom_target(
  pictures
  COMMAND ${CMAKE_COMMAND} -E touch ${started}
  COMMAND lofx-pictures
  COMMAND ${PROJECT_SOURCE_DIR}/tools/animate $<TARGET_FILE:lofx_program>
          ${PROJECT_SOURCE_DIR}/docs/pictures/trailer.gif
  COMMAND ${CMAKE_COMMAND} -E env LOFX_REFRESH_GOLDENS=1 $<TARGET_FILE:test-examples>
  COMMAND sh -c "${none_is_older}" ${PROJECT_SOURCE_DIR}/docs/pictures ${started}
  COMMENT "Drawing the manual's pictures"
  VERBATIM)
add_dependencies(pictures lofx_program example-glfw)
