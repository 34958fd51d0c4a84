# Looks for what lofx::gl and lofx::io need, and settles LOFX_GL and LOFX_IO as ON or OFF. AUTO
# never fails or downloads, so a game that links only lofx::lofx needs only a C compiler.

# The libraries that nobody asked for: they are compiled only if something links them.
set(lofx_on_demand)

macro(lofx_settle name target at_hand advice)
  if(${name} STREQUAL "AUTO" AND ${at_hand})
    set(${name} ON)
    list(APPEND lofx_on_demand ${target})
  elseif(${name} STREQUAL "AUTO")
    set(${name} OFF)
    message(STATUS "${advice}")
  endif()
endmacro()

if(LOFX_GL)
  # A source archive carries the loader here, so that it needs no Python.
  set(lofx_shipped_glad ${PROJECT_SOURCE_DIR}/cmake/glad)
  find_program(LOFX_GLAD glad DOC "GLAD 2's generator")
  set(has_glad OFF)
  if(LOFX_GLAD OR EXISTS ${lofx_shipped_glad})
    set(has_glad ON)
  endif()
  lofx_settle(LOFX_GL lofx_gl has_glad
              "No lofx::gl: for it, install GLAD 2 (python3-glad) or use lofx's source archive")
endif()

if(LOFX_IO)
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND AND NOT TARGET jansson)
    pkg_check_modules(JANSSON QUIET IMPORTED_TARGET GLOBAL jansson)
  endif()
  find_path(LOFX_STB_DIR stb_image.h PATH_SUFFIXES stb)
  set(has_codecs OFF)
  if(LOFX_STB_DIR AND (TARGET jansson OR TARGET PkgConfig::JANSSON))
    set(has_codecs ON)
  endif()
  lofx_settle(LOFX_IO lofx_io has_codecs
              "No lofx::io: for it, set LOFX_IO to ON, which fetches Jansson and stb_image")
endif()
