cmake_minimum_required(VERSION 3.21)
project(lofx VERSION 0.1.0 LANGUAGES C)

option(LOFX_GL "Build lofx::gl" ON)
option(LOFX_IO "Build lofx::io" ON)
option(LOFX_TOOLS "Build the lofx program, the examples and the tests" ${PROJECT_IS_TOP_LEVEL})
option(LOFX_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
endif()

include(cmake/Embed.cmake)
include(cmake/Targets.cmake)
include(cmake/Wide.cmake)

add_subdirectory(lib)

if(LOFX_TOOLS)
  find_package(PkgConfig REQUIRED)
  include(cmake/Headless.cmake)
  enable_testing()
  add_subdirectory(media/textures)
  add_subdirectory(tools/reference)
  add_subdirectory(tests)
endif()
