# What `cmake --install` copies. Nothing in it holds the prefix, so the whole can be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/lofx)
set(data_dir ${CMAKE_INSTALL_DATADIR}/lofx)

# Sets `result` to the path from one absolute folder to another.
function(lofx_path_between result from to)
  cmake_path(RELATIVE_PATH to BASE_DIRECTORY ${from} OUTPUT_VARIABLE path)
  set(${result} ${path} PARENT_SCOPE)
endfunction()

function(lofx_find_libraries_from target folder)
  lofx_path_between(path ${folder} ${CMAKE_INSTALL_FULL_LIBDIR})
  if(BUILD_SHARED_LIBS AND NOT CMAKE_INSTALL_RPATH)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH
                          "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${path}")
  endif()
endfunction()

# Installs lofx::NAME. Each library has an export of its own, so that one can be found without
# what another needs. REQUIRES and LIBS go into its pkg-config file.
function(lofx_install_library target name description)
  cmake_parse_arguments(PARSE_ARGV 3 pc "" "REQUIRES;LIBS" "")
  # Until 1.0, a minor version may change the binary interface.
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} VERSION ${PROJECT_VERSION}
                        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  lofx_find_libraries_from(${target} ${CMAKE_INSTALL_FULL_LIBDIR})
  install(TARGETS ${target} EXPORT ${target}-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${target}-targets NAMESPACE lofx:: DESTINATION ${package_dir})

  string(REPLACE _ - module ${target})
  set(here ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  lofx_path_between(to_headers ${here} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  lofx_path_between(to_data ${here} ${CMAKE_INSTALL_FULL_DATADIR})
  configure_file(cmake/lofx.pc.in ${module}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${module}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

if(UNIX)
  set(maths -lm)
endif()
lofx_install_library(lofx lofx "Particles and post-effects for low-end GPUs" LIBS "${maths}")
if(LOFX_GL)
  lofx_install_library(lofx_gl gl "lofx's OpenGL renderer" REQUIRES lofx)
endif()
if(LOFX_IO)
  if(NOT BUILD_SHARED_LIBS)
    set(jansson jansson)
  endif()
  lofx_install_library(lofx_io io "lofx's effect files and images" REQUIRES "lofx ${jansson}")
endif()

if(TARGET lofx_models)
  if(NOT BUILD_SHARED_LIBS)
    set(tinyobjloader tinyobjloader)
    list(TRANSFORM LOFX_CXX_RUNTIME PREPEND -l OUTPUT_VARIABLE cxx_runtime)
  endif()
  lofx_install_library(lofx_models models "lofx's reader of OBJ model files"
                       REQUIRES "lofx-io ${tinyobjloader}" LIBS "${cxx_runtime}")
endif()

if(LOFX_TOOLS)
  lofx_find_libraries_from(lofx_program ${CMAKE_INSTALL_FULL_BINDIR})
  install(TARGETS lofx_program)
endif()

install(DIRECTORY lib/include/lofx TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
# These keep their places relative to each other, because the presets name the others.
install(DIRECTORY media/presets media/scenes media/textures DESTINATION ${data_dir}/media
        FILES_MATCHING PATTERN *.json PATTERN *.png)
install(FILES docs/effect.schema.json docs/scene.schema.json DESTINATION ${data_dir}/docs)

configure_package_config_file(cmake/lofx-config.cmake.in lofx-config.cmake
                              INSTALL_DESTINATION ${package_dir} PATH_VARS data_dir)
write_basic_package_version_file(lofx-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/lofx-config.cmake ${PROJECT_BINARY_DIR}/lofx-config-version.cmake
        DESTINATION ${package_dir})
