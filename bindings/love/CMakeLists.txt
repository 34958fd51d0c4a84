# Builds the one shared library that lofx.lua loads, and installs the package into a game's folder:
#
#   cmake -S bindings/love -B build-love
#   cmake --build build-love --config Release
#   cmake --install build-love --strip --prefix path/to/game
cmake_minimum_required(VERSION 3.21)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)

if(NOT TARGET lofx)
  project(lofx_love LANGUAGES C)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
  if(LOFX_MODELS)
    enable_language(CXX)
  endif()
  set(BUILD_SHARED_LIBS OFF)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(LOFX_GL ON)
  set(LOFX_IO ON)
  add_subdirectory(${root} lofx EXCLUDE_FROM_ALL)
endif()

add_library(lofx_love MODULE lofx_love.c)
lofx_use_warnings(lofx_love)
set_target_properties(lofx_love PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden)
target_link_libraries(lofx_love PRIVATE lofx::gl lofx::io)
if(TARGET lofx::models)
  target_link_libraries(lofx_love PRIVATE lofx::models)
  target_compile_definitions(lofx_love PRIVATE LOFX_LOVE_OBJ)
endif()
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  target_link_options(lofx_love PRIVATE LINKER:--gc-sections,--exclude-libs,ALL)
endif()

install(FILES lofx.lua DESTINATION .)
install(TARGETS lofx_love DESTINATION lofx)
install(FILES ${root}/LICENSE DESTINATION lofx)
install(DIRECTORY ${root}/media/ DESTINATION lofx PATTERN scenes EXCLUDE PATTERN *.[ch] EXCLUDE
        PATTERN CMakeLists.txt EXCLUDE)
