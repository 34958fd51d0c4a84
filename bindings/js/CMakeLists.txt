# The WebAssembly modules of the JavaScript package and its gallery. scripts/build-wasm runs this.
cmake_minimum_required(VERSION 3.21)
project(lofx_js LANGUAGES C)

set(LOFX_JANSSON_DIR "" CACHE PATH "Jansson's source")
set(LOFX_PROGRAM "" CACHE FILEPATH "A native lofx, for the tests")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/wasm)
set(CMAKE_DISABLE_FIND_PACKAGE_PkgConfig ON) # it would find the host's Jansson

# These are headers alone, so the system's copies will do, once they are apart from its libc.
find_path(LOFX_STB_DIR stb_image.h PATHS /usr/include /usr/local/include PATH_SUFFIXES stb
          NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_path(LOFX_CGLM_DIR cglm/cglm.h PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(COPY ${LOFX_CGLM_DIR}/cglm DESTINATION include)

# Jansson's own build would spend a minute in asking Emscripten what it has.
set(json_inline inline)
set(json_have_long_long 1)
set(json_have_localeconv 0)
set(json_have_atomic_builtins 0)
set(json_have_sync_builtins 0)
configure_file(${LOFX_JANSSON_DIR}/src/jansson_config.h.in jansson/jansson_config.h @ONLY)
file(CONFIGURE OUTPUT jansson/jansson_private_config.h CONTENT "#define HAVE_STDINT_H 1\n")
file(GLOB sources ${LOFX_JANSSON_DIR}/src/*.c)
add_library(jansson STATIC ${sources})
target_compile_definitions(jansson PRIVATE HAVE_CONFIG_H)
target_compile_options(jansson PRIVATE -w -Oz)
target_include_directories(jansson SYSTEM PUBLIC ${LOFX_JANSSON_DIR}/src ${PROJECT_BINARY_DIR}/jansson)

set(LOFX_GL ON)
set(LOFX_IO ON)
set(LOFX_MODELS OFF)
add_subdirectory(../.. lofx EXCLUDE_FROM_ALL)
set(viewer ${lofx_SOURCE_DIR}/viewer)

# The download is kept small by optimising for size all but the kernels. A browser's own compiler
# does much of the rest.
# Emscripten would stop inlining at these levels, which makes the vector maths larger and slower.
foreach(target IN ITEMS lofx lofx_gl lofx_io)
  target_compile_options(${target} PRIVATE -Oz -finline-functions)
endforeach()
target_compile_definitions(lofx PRIVATE LOFX_NO_HELP)
file(GLOB busy ${lofx_SOURCE_DIR}/lib/particles/*.c ${lofx_SOURCE_DIR}/lib/draw/*.c)
list(FILTER busy EXCLUDE REGEX "\\.wide\\.c$")
set_source_files_properties(${busy} TARGET_DIRECTORY lofx PROPERTIES COMPILE_OPTIONS -Os)
set_target_properties(lofx lofx_gl lofx_io lofx_scalar lofx_wasm_simd PROPERTIES POSITION_INDEPENDENT_CODE OFF)

function(add_host_objects target)
  add_library(${target} OBJECT ${ARGN})
  lofx_use_warnings(${target})
  target_compile_options(${target} PRIVATE -Oz)
  target_include_directories(${target} PUBLIC wasm PRIVATE ${lofx_SOURCE_DIR}/lib)
  target_link_libraries(${target} PUBLIC lofx::gl lofx::io jansson)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS wasm/*.c)
add_host_objects(host ${sources})
add_host_objects(world wasm/variants/world.c)
add_host_objects(no_world wasm/variants/no_world.c)
foreach(name IN ITEMS lofx_file_read lofx_current_folder strtod)
  target_link_options(host INTERFACE -Wl,--wrap=${name})
endforeach()
foreach(name IN ITEMS kind_find level_sweep level_place_on_turning_body level_rewind level_carry
                      level_hides_box level_hides_point roofs_find search_tree)
  target_link_options(no_world INTERFACE -Wl,--wrap=lofx_${name})
endforeach()

file(GLOB sources CONFIGURE_DEPENDS ${viewer}/demos/*.c)
add_library(stage OBJECT EXCLUDE_FROM_ALL gallery/stage.c ${sources} ${viewer}/plan.c ${viewer}/renderer.c
                                          ${viewer}/report.c ${viewer}/ui/orbit.c)
lofx_use_warnings(stage)
target_compile_options(stage PRIVATE -Os -finline-functions)
target_compile_definitions(stage PRIVATE _XOPEN_SOURCE=700)
target_include_directories(stage PRIVATE ${viewer})
target_include_directories(stage SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/include)
target_link_libraries(stage PRIVATE host)

# Those of the library's functions that JavaScript can call as they are.
set(exports malloc free lofx_last_error lofx_context_set_quality lofx_context_get_quality
    lofx_gl_destroy lofx_gl_context_lost lofx_gl_end_reflection
    lofx_scene_destroy lofx_scene_reload lofx_scene_to_text lofx_scene_remove lofx_scene_reorder
    lofx_scene_enable lofx_scene_set_layers lofx_scene_has lofx_scene_remake lofx_scene_get
    lofx_scene_set_floats lofx_scene_get_floats lofx_scene_update lofx_scene_get_level
    lofx_scene_save_state lofx_scene_restore_state)
list(TRANSFORM exports PREPEND _)
list(JOIN exports , exports)

# Makes NAME-scalar.wasm and NAME-simd.wasm. They come with none of Emscripten's JavaScript.
function(add_modules name)
  foreach(target IN ITEMS ${name}-scalar ${name}-simd)
    add_executable(${target} EXCLUDE_FROM_ALL)
    set_target_properties(${target} PROPERTIES SUFFIX .wasm)
    target_link_libraries(${target} PRIVATE ${ARGN})
    target_link_options(${target} PRIVATE -Oz --no-entry -sALLOW_MEMORY_GROWTH -sEXPORTED_FUNCTIONS=${exports}
                        -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 -sAUTO_JS_LIBRARIES=0
                        -sMALLOC=emmalloc -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=0)
  endforeach()
  target_link_libraries(${name}-simd PRIVATE lofx::wasm_simd)
  add_custom_target(${name}-modules DEPENDS ${name}-scalar ${name}-simd)
endfunction()

add_modules(lofx host no_world)
add_modules(lofx-world host world)
add_modules(gallery host stage)

# The determinism program, for Node.js, with each build of the kernels.
if(LOFX_PROGRAM)
  include(${lofx_SOURCE_DIR}/cmake/ExportC.cmake)
  file(GLOB presets CONFIGURE_DEPENDS ${lofx_SOURCE_DIR}/media/presets/*.json)
  lofx_export_c(exported_presets ${LOFX_PROGRAM} ${presets})
  file(GLOB sources CONFIGURE_DEPENDS ${lofx_SOURCE_DIR}/tests/determinism/*.c)
  add_library(fingerprint OBJECT EXCLUDE_FROM_ALL ${sources})
  target_include_directories(fingerprint PRIVATE ${lofx_SOURCE_DIR}/tests)
  target_compile_options(fingerprint PRIVATE -ffp-contract=off)
  target_link_libraries(fingerprint PUBLIC lofx::lofx exported_presets)
  foreach(target IN ITEMS fingerprint-scalar fingerprint-wasm)
    add_executable(${target} EXCLUDE_FROM_ALL)
    target_link_libraries(${target} PRIVATE fingerprint)
    target_link_options(${target} PRIVATE -Oz -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME -sENVIRONMENT=node
                        -sWASM_ASYNC_COMPILATION=0)
  endforeach()
  target_link_libraries(fingerprint-wasm PRIVATE lofx::wasm_simd)
  add_custom_target(fingerprint-modules DEPENDS fingerprint-scalar fingerprint-wasm)
endif()
