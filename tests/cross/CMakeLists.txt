# The core library and the determinism program alone, for a compiler that targets another processor.
cmake_minimum_required(VERSION 3.21)
project(lofx_cross LANGUAGES C)

set(LOFX_GL OFF)
set(LOFX_IO OFF)
add_link_options(-static)
add_subdirectory(../.. lofx)
add_subdirectory(../determinism determinism)
