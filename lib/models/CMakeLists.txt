find_package(PkgConfig REQUIRED)
pkg_check_modules(TINYOBJLOADER REQUIRED IMPORTED_TARGET GLOBAL tinyobjloader)

add_library(lofx_models obj.cpp)
add_library(lofx::models ALIAS lofx_models)
lofx_use_library_settings(lofx_models)
set_target_properties(lofx_models PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

# A game that is all C links with the C compiler, which does not add the C++ runtime.
set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime INCLUDE REGEX "^(std)?c\\+\\+$")
set(LOFX_CXX_RUNTIME ${runtime} CACHE INTERNAL "")
target_link_libraries(lofx_models PUBLIC lofx::io PRIVATE PkgConfig::TINYOBJLOADER ${runtime})
