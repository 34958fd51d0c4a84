# .ci/run runs these.
pkg_check_modules(DRM libdrm)
if(NOT DRM_FOUND)
  return()
endif()

add_library(lofx-kernel MODULE kernel.c lima.c)
lofx_use_warnings(lofx-kernel)
set_target_properties(lofx-kernel PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
target_compile_definitions(lofx-kernel PRIVATE _GNU_SOURCE)
target_include_directories(lofx-kernel SYSTEM PRIVATE ${DRM_INCLUDE_DIRS})
target_link_libraries(lofx-kernel PRIVATE ${CMAKE_DL_LIBS})

add_executable(lofx-probe probe.c watch.c)
lofx_use_warnings(lofx-probe)
target_link_libraries(lofx-probe PRIVATE lofx_viewer ${LOFX_JANSSON})
add_dependencies(lofx-probe lofx-kernel)

set(shaders ${PROJECT_SOURCE_DIR}/shaders)
file(GLOB_RECURSE vertex_shaders CONFIGURE_DEPENDS RELATIVE ${shaders} ${shaders}/*.vert)
lofx_embed(lofx-probe vertex_shaders ${shaders} ${vertex_shaders})
