# A game that takes lofx by one of three routes. ../run adds the files that are not here.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

if(SUBDIRECTORY)
  add_subdirectory(${SUBDIRECTORY} lofx)
elseif(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(lofx GIT_REPOSITORY ${GIT_URL} GIT_TAG release)
  FetchContent_MakeAvailable(lofx)
else()
  # A game that asks for an earlier release gets this one.
  find_package(lofx 0.0.1 REQUIRED COMPONENTS ${COMPONENTS})
endif()

add_executable(bare bare.c sparks.c)
target_link_libraries(bare PRIVATE lofx::lofx)

add_executable(crash_report crash_report.c)
target_link_libraries(crash_report PRIVATE lofx::lofx)

if(TARGET lofx::models)
  add_executable(rock rock.c)
  target_link_libraries(rock PRIVATE lofx::models)
endif()

if(TARGET lofx::gl AND TARGET lofx::io AND NOT ONLY_BARE)
  find_path(STB_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
  foreach(game own_libraries scene)
    add_executable(${game} ${game}.c headless.c glad/src/gl.c)
    target_include_directories(${game} PRIVATE . glad/include ${STB_DIR})
    target_link_libraries(${game} PRIVATE lofx::gl lofx::io EGL)
  endforeach()
  add_executable(tour tour.c)
  target_link_libraries(tour PRIVATE lofx::io)
endif()
