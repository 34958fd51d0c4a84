# lofx::raylib is a header and the libraries that it needs. The game links raylib itself.
add_library(lofx_raylib INTERFACE)
add_library(lofx::raylib ALIAS lofx_raylib)
target_include_directories(lofx_raylib INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(lofx_raylib INTERFACE lofx::gl lofx::io)

if(LOFX_INSTALL)
  include(GNUInstallDirs)
  file(CONFIGURE OUTPUT lofx-raylib.pc @ONLY CONTENT [[
Name: lofx-raylib
Description: lofx for raylib
Version: @PROJECT_VERSION@
Requires: lofx-gl lofx-io raylib
]])
  install(FILES lofx_raylib.h TYPE INCLUDE)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/lofx-raylib.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
