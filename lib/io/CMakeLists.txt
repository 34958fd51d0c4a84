include(${PROJECT_SOURCE_DIR}/cmake/Dependencies.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(lofx_io ${sources})
add_library(lofx::io ALIAS lofx_io)
lofx_use_library_settings(lofx_io)
target_include_directories(lofx_io SYSTEM PRIVATE ${LOFX_STB_DIR})
target_link_libraries(lofx_io PUBLIC lofx::lofx PRIVATE ${LOFX_JANSSON})
if(NOT MSVC)
  # A static stb_image declares functions that it then neither defines nor uses.
  set_source_files_properties(decode.c PROPERTIES COMPILE_OPTIONS -Wno-unused-function)
endif()
