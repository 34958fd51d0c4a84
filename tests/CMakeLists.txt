pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

# Optimising test code further would take longer than it saves.
set(lightly_optimised $<$<CONFIG:Release>:-O1>)
set(unoptimised $<$<CONFIG:Release>:-O0>)

add_library(lofx_test_support STATIC support/counted_context.c)
target_include_directories(lofx_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(lofx_test_support PUBLIC lofx::lofx PkgConfig::CRITERION)
target_compile_definitions(lofx_test_support PUBLIC LOFX_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           LOFX_BINARY_DIR="${PROJECT_BINARY_DIR}")

find_package(Threads REQUIRED)
add_library(second_thread STATIC support/second_thread.c)
target_include_directories(second_thread PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(second_thread PUBLIC lofx::lofx Threads::Threads)

# Makes one Criterion program, test-NAME, of the C files in FOLDER, linked to the other arguments.
function(lofx_add_suite name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  add_executable(test-${name} ${sources})
  target_link_libraries(test-${name} PRIVATE lofx_test_support ${ARGN})
  target_compile_options(test-${name} PRIVATE ${lightly_optimised})
  add_test(NAME ${name} COMMAND test-${name})
  # This spares llvmpipe from optimising shaders that draw only a few frames.
  set_tests_properties(${name} PROPERTIES ENVIRONMENT GALLIVM_PERF=nopt)
endfunction()

# Makes a test of a Python script, which leaves no cache in the source tree.
find_package(Python3 3.9 REQUIRED)
function(lofx_add_script name script)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${script})
endfunction()

file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/media/presets/*.json)
lofx_export_c(exported_presets lofx_program ${presets})
target_compile_options(exported_presets PRIVATE ${unoptimised})

# For suites that play a game with a GLAD of its own, which must not clash with the library's.
add_library(lofx_test_glad OBJECT ${PROJECT_BINARY_DIR}/glad/src/gl.c)
add_dependencies(lofx_test_glad lofx_glad)
target_compile_options(lofx_test_glad PRIVATE ${unoptimised})
target_include_directories(lofx_test_glad SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/glad/include)

lofx_add_suite(core unit/core)
lofx_add_suite(draw unit/draw)
target_include_directories(test-draw PRIVATE ${PROJECT_SOURCE_DIR}/lib)
lofx_add_suite(gl unit/gl lofx::gl lofx_headless lofx_test_glad)
target_include_directories(test-gl PRIVATE ${PROJECT_SOURCE_DIR}/lib)
add_subdirectory(unit/io)

lofx_add_suite(particles unit/particles exported_presets)
target_include_directories(test-particles PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_sources(test-particles PRIVATE determinism/random_effect.c determinism/tally.c)
target_link_libraries(test-particles PRIVATE second_thread)
lofx_add_suite(water unit/water)
target_include_directories(test-water PRIVATE ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/effects)
lofx_add_suite(snow_shadows unit/snow_shadows)
lofx_add_suite(hemisphere unit/hemisphere)
lofx_add_suite(planar_shadow unit/planar_shadow)
lofx_add_suite(marks unit/marks)
add_subdirectory(unit/post)
add_subdirectory(determinism)
add_subdirectory(docs)
lofx_add_script(includes layers/includes.py)
add_subdirectory(export)
add_subdirectory(package)
add_subdirectory(soak)
add_subdirectory(threads)
add_subdirectory(web)
add_subdirectory(commands)
add_subdirectory(import)
add_subdirectory(screenshots)
add_subdirectory(examples)
add_subdirectory(pictures)
add_subdirectory(bench)
add_subdirectory(released)
add_subdirectory(scaling)
add_subdirectory(fuzz)
