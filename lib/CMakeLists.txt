file(GLOB sources CONFIGURE_DEPENDS core/*.c draw/*.c particles/*.c)
set(wide_sources ${sources})
list(FILTER sources EXCLUDE REGEX "\\.wide\\.c$")
list(FILTER wide_sources INCLUDE REGEX "\\.wide\\.c$")

add_library(lofx ${sources})
add_library(lofx::lofx ALIAS lofx)
lofx_use_library_settings(lofx)
if(UNIX)
  target_link_libraries(lofx PUBLIC m)
endif()

if(LOFX_IO)
  add_subdirectory(io)
endif()

if(LOFX_GL)
  add_subdirectory(gl)
endif()
