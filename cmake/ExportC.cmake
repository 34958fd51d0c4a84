# lofx_export_c(NAME PROGRAM FILE...) makes a library, NAME, of effect files written as C by
# PROGRAM: the lofx program's target or its path. The generated "NAME.h" defines NAME[], which has
# {name, create} for each file and then one with a NULL name.

function(lofx_export_c name program)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/exported)
  foreach(path IN LISTS ARGN)
    cmake_path(GET path STEM effect)
    string(APPEND declarations "lofx_effect *create_${effect}_effect(lofx_context *ctx);\n")
    string(APPEND rows "    {\"${effect}\", create_${effect}_effect},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${folder}/${name}.h CONTENT [[
#pragma once
#include <lofx/effect.h>
@declarations@static const struct {
    const char *name;
    lofx_effect *(*create)(lofx_context *ctx);
} @name@[] = {
@rows@    {NULL, NULL}};
]] @ONLY)
  add_custom_command(OUTPUT ${folder}/${name}.c
    COMMAND ${program} export-c ${ARGN} -o ${folder}/${name}.c
    DEPENDS ${program} ${ARGN}
    VERBATIM)
  add_library(${name} STATIC ${folder}/${name}.c)
  lofx_use_warnings(${name})
  set_target_properties(${name} PROPERTIES C_STANDARD 99)
  target_include_directories(${name} SYSTEM PUBLIC ${folder})
  target_link_libraries(${name} PUBLIC lofx::lofx)
endfunction()
