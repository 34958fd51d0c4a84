# The determinism program, for another compiler or platform. LOFX_PROGRAM is the path of a native
# lofx, which writes the presets as C.
cmake_minimum_required(VERSION 3.21)
project(lofx_cross LANGUAGES C)

option(LOFX_GL "Also compile lofx::gl" OFF)
option(LOFX_IO "Also build lofx::io, and the program that checks it" OFF)
set(CMAKE_DISABLE_FIND_PACKAGE_PkgConfig ON) # it would find the host's Jansson
set(CMAKE_POLICY_DEFAULT_CMP0063 NEW)
set(LOFX_SCALAR ON)
add_link_options(-static)
add_subdirectory(../.. lofx)

include(../../cmake/ExportC.cmake)
file(GLOB presets CONFIGURE_DEPENDS ${lofx_SOURCE_DIR}/media/presets/*.json)
lofx_export_c(exported_presets ${LOFX_PROGRAM} ${presets})
add_subdirectory(../determinism determinism)
if(LOFX_X86 AND CMAKE_SIZEOF_VOID_P EQUAL 4) # or the x87 would round the runs' inputs differently
  target_compile_options(lofx-fingerprint PRIVATE -msse2 -mfpmath=sse)
endif()

add_executable(lofx-start start.c)
target_link_libraries(lofx-start PRIVATE lofx::lofx)

if(LOFX_IO)
  # Debian's Jansson is older than the pinned one, and does not say where its header is.
  get_target_property(jansson_folder jansson BINARY_DIR)
  target_include_directories(jansson SYSTEM INTERFACE ${jansson_folder}/include)
  target_compile_options(jansson PRIVATE -w)
  # A name that no Windows code page holds.
  file(COPY ${lofx_SOURCE_DIR}/media/presets DESTINATION é雪)
  file(COPY ${lofx_SOURCE_DIR}/media/textures DESTINATION é雪 FILES_MATCHING PATTERN *.png)
  add_executable(lofx-files files.c)
  target_link_libraries(lofx-files PRIVATE lofx::io exported_presets)
endif()
