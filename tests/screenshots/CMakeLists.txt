lofx_add_suite(screenshots . lofx_viewer PkgConfig::VIEWER_STB)

add_custom_target(
  goldens
  COMMAND ${CMAKE_COMMAND} -E env LOFX_REFRESH_GOLDENS=1 $<TARGET_FILE:test-screenshots>
          --filter goldens/*
  COMMENT "Refreshing the golden pictures"
  VERBATIM)
