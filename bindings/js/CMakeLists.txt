# The WebAssembly modules of the JavaScript package and its gallery. scripts/build-wasm runs this
# once for each choice of the two options.
cmake_minimum_required(VERSION 3.21)
project(lofx_js LANGUAGES C)

option(LOFX_JS_WORLD "With levels and world effects" OFF)
option(LOFX_JS_SIMD "For browsers that have WebAssembly SIMD" OFF)
set(LOFX_JANSSON_DIR "" CACHE PATH "Jansson's source")
set(LOFX_PROGRAM "" CACHE FILEPATH "A native lofx, for the tests")
set(CMAKE_DISABLE_FIND_PACKAGE_PkgConfig ON) # it would find the host's Jansson

add_compile_definitions(LOFX_NO_HELP STBI_NO_THREAD_LOCALS)
if(NOT LOFX_JS_WORLD)
  add_compile_definitions(LOFX_NO_LEVELS)
endif()
if(LOFX_JS_SIMD)
  # Every browser that has the first of these has the others.
  add_compile_options(-msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext)
  set(kernels simd)
  set(kernel_objects lofx::wasm_simd)
else()
  set(kernels scalar)
endif()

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
target_compile_options(jansson PRIVATE -w)
target_include_directories(jansson SYSTEM PUBLIC ${LOFX_JANSSON_DIR}/src ${PROJECT_BINARY_DIR}/jansson)

set(LOFX_GL ON)
set(LOFX_IO ON)
set(LOFX_MODELS OFF)
add_subdirectory(../.. lofx EXCLUDE_FROM_ALL)
set(viewer ${lofx_SOURCE_DIR}/viewer)

# The download is kept small by optimising for size. A browser's own compiler makes up for nearly all
# of that, except in the code that runs for each large sprite and each emitter.
# Emscripten would stop inlining at this level, which makes the vector maths larger and slower.
foreach(target IN ITEMS lofx lofx_gl lofx_io lofx_scalar lofx_wasm_simd jansson)
  target_compile_options(${target} PRIVATE -Oz -finline-functions)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
endforeach()
set(busy draw/batch.c draw/outline.c draw/trim.c particles/walk.c)
list(TRANSFORM busy PREPEND ${lofx_SOURCE_DIR}/lib/)
set_source_files_properties(${busy} TARGET_DIRECTORY lofx PROPERTIES COMPILE_OPTIONS -Os)

function(add_host_objects target)
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${ARGN})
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
target_link_options(no_world INTERFACE -Wl,--wrap=lofx_kind_find)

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

# The target NAME-module makes NAME-scalar.wasm or NAME-simd.wasm, with none of Emscripten's JavaScript.
function(add_module name)
  set(target ${name}-module)
  add_executable(${target} EXCLUDE_FROM_ALL)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name}-${kernels} SUFFIX .wasm)
  target_link_libraries(${target} PRIVATE ${ARGN} ${kernel_objects})
  target_link_options(${target} PRIVATE -Oz --no-entry -sALLOW_MEMORY_GROWTH -sEXPORTED_FUNCTIONS=${exports}
                      -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 -sAUTO_JS_LIBRARIES=0
                      -sMALLOC=emmalloc -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=0,-Oz)
endfunction()

if(LOFX_JS_WORLD)
  add_module(lofx-world host world)
  add_module(gallery host stage)
else()
  add_module(lofx host no_world)
endif()

# The determinism program, for Node.js.
if(LOFX_PROGRAM AND LOFX_JS_WORLD)
  include(${lofx_SOURCE_DIR}/cmake/ExportC.cmake)
  file(GLOB presets CONFIGURE_DEPENDS ${lofx_SOURCE_DIR}/media/presets/*.json)
  lofx_export_c(exported_presets ${LOFX_PROGRAM} ${presets})
  file(GLOB sources CONFIGURE_DEPENDS ${lofx_SOURCE_DIR}/tests/determinism/*.c)
  add_executable(fingerprint-module EXCLUDE_FROM_ALL ${sources})
  set_target_properties(fingerprint-module PROPERTIES OUTPUT_NAME fingerprint-${kernels})
  target_include_directories(fingerprint-module PRIVATE ${lofx_SOURCE_DIR}/tests)
  target_compile_options(fingerprint-module PRIVATE -ffp-contract=off)
  target_link_libraries(fingerprint-module PRIVATE lofx::lofx exported_presets ${kernel_objects})
  target_link_options(fingerprint-module PRIVATE -Oz -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME -sENVIRONMENT=node
                      -sWASM_ASYNC_COMPILATION=0)
endif()
