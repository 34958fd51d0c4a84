# The `dist` target packs the sources, with the generated GL loader, as lofx-VERSION.tar.gz.

function(lofx_escape_regex result text)
  string(REGEX REPLACE "[][.*+?^$()|]" "\\\\\\0" escaped "${text}")
  set(${result} "${escaped}" PARENT_SCOPE)
endfunction()

lofx_escape_regex(source_pattern ${PROJECT_SOURCE_DIR})
lofx_escape_regex(binary_pattern ${PROJECT_BINARY_DIR})

set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_GENERATOR TGZ)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME lofx-${PROJECT_VERSION})
set(CPACK_SOURCE_IGNORE_FILES "^${source_pattern}/(\\.git|build[^/]*|lofx-presets\\.png)(/|$)" "^${binary_pattern}/"
    "^${source_pattern}/bindings/js/(node_modules|dist|media|[^/]*\\.tgz)(/|$)")

# CPack runs this once it has gathered the files. It fails if the loader is not generated yet.
file(CONFIGURE OUTPUT add-loader.cmake CONTENT [[
if(CPACK_TOPLEVEL_TAG STREQUAL CPACK_SOURCE_TOPLEVEL_TAG)
  file(COPY "@PROJECT_BINARY_DIR@/glad/src" "@PROJECT_BINARY_DIR@/glad/include"
       DESTINATION "${CPACK_TEMPORARY_DIRECTORY}/cmake/glad")
endif()
]] @ONLY)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_BINARY_DIR}/add-loader.cmake)
include(CPack)

add_custom_target(dist COMMAND ${CMAKE_CPACK_COMMAND} --config CPackSourceConfig.cmake VERBATIM)
add_dependencies(dist lofx_glad)
