# lofx_export_c(NAME PROGRAM FILE... [SCENES FILE...]) makes a library, NAME, of effect files and
# scene files written as C by PROGRAM: the lofx program's target or its path. The generated "NAME.h"
# defines NAME[], which has {name, create} for each effect file and then one with a NULL name, and
# NAME_scenes[], which has the same for the scene files.

function(lofx_export_c name program)
  cmake_parse_arguments(given "" "" SCENES ${ARGN})
  set(paths ${given_UNPARSED_ARGUMENTS} ${given_SCENES})
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/exported)
  foreach(path IN LISTS given_UNPARSED_ARGUMENTS)
    cmake_path(GET path STEM effect)
    string(APPEND declarations "lofx_effect *create_${effect}_effect(lofx_context *ctx);\n")
    string(APPEND rows "    {\"${effect}\", create_${effect}_effect},\n")
  endforeach()
  foreach(path IN LISTS given_SCENES)
    cmake_path(GET path STEM scene)
    string(APPEND declarations
           "lofx_scene *create_${scene}_scene(lofx_context *ctx, const lofx_scene_desc *settings);\n")
    string(APPEND scene_rows "    {\"${scene}\", create_${scene}_scene},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${folder}/${name}.h CONTENT [[
#pragma once
#include <lofx/scene.h>
@declarations@static const struct {
    const char *name;
    lofx_effect *(*create)(lofx_context *ctx);
} @name@[] = {
@rows@    {NULL, NULL}};
static const struct {
    const char *name;
    lofx_scene *(*create)(lofx_context *ctx, const lofx_scene_desc *settings);
} @name@_scenes[] = {
@scene_rows@    {NULL, NULL}};
]] @ONLY)
  add_custom_command(OUTPUT ${folder}/${name}.c
    COMMAND ${program} export-c ${paths} -o ${folder}/${name}.c
    DEPENDS ${program} ${paths}
    VERBATIM)
  add_library(${name} STATIC ${folder}/${name}.c)
  lofx_use_warnings(${name})
  set_target_properties(${name} PROPERTIES C_STANDARD 99)
  target_include_directories(${name} SYSTEM PUBLIC ${folder})
  target_link_libraries(${name} PUBLIC lofx::lofx)
endfunction()
