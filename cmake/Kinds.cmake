# lofx_add_kinds(TARGET SOURCE...) finds the kinds of effect that the sources define, each by a line
# that begins `const lofx_kind *lofx_NAME_kind(void) {`. It lists them in "lofx_kinds.h", as
# LOFX_KIND(NAME) lines.

if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(lofx_add_kinds target)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded/lofx_kinds.h)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} "-Dsources=${ARGN}" -Doutput=${output}
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Listing the kinds of effect"
      VERBATIM)
    target_sources(${target} PRIVATE ${output})
  endfunction()
  return()
endif()

# The rest runs at build time, as a script.
foreach(source IN LISTS sources)
  file(READ ${source} text)
  string(REGEX MATCHALL "\nconst lofx_kind \\*lofx_[a-z0-9_]+_kind\\(void\\) {" found "${text}")
  list(TRANSFORM found REPLACE "^\n.*\\*lofx_(.+)_kind.*" "LOFX_KIND(\\1)\n")
  string(APPEND rows ${found})
endforeach()
file(WRITE ${output} "${rows}")
