# The determinism program, for a compiler that targets another platform. LOFX_PROGRAM is the path
# of a native lofx, which writes the presets as C.
cmake_minimum_required(VERSION 3.21)
project(lofx_cross LANGUAGES C)

option(LOFX_GL "Also compile lofx::gl" OFF)
set(LOFX_IO OFF)
set(LOFX_SCALAR ON)
add_link_options(-static)
add_subdirectory(../.. lofx)

include(../../cmake/ExportC.cmake)
file(GLOB presets CONFIGURE_DEPENDS ${lofx_SOURCE_DIR}/media/presets/*.json)
lofx_export_c(exported_presets ${LOFX_PROGRAM} ${presets})
add_subdirectory(../determinism determinism)
