file(GLOB sources CONFIGURE_DEPENDS *.c)
file(GLOB baselines CONFIGURE_DEPENDS baselines/*.c)

add_library(baselines_o2 OBJECT ${baselines})
target_compile_options(baselines_o2 PRIVATE -O2)
add_library(baselines_native OBJECT ${baselines})
target_compile_options(baselines_native PRIVATE -O3 -march=native -DBASELINE_NATIVE)
add_library(baselines_scalar OBJECT baselines/water.c)
target_compile_options(baselines_scalar PRIVATE -O3 -march=native -fno-tree-vectorize -DBASELINE_SCALAR)
add_executable(lofx-bench ${sources})
target_link_libraries(lofx-bench PRIVATE baselines_o2 baselines_native baselines_scalar lofx::gl
                      lofx::io lofx_headless second_thread)
target_include_directories(lofx-bench PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_compile_definitions(lofx-bench PRIVATE MEDIA_FOLDER="${PROJECT_SOURCE_DIR}/media")
foreach(target baselines_o2 baselines_native baselines_scalar lofx-bench)
  target_include_directories(${target} PRIVATE .. ${PROJECT_SOURCE_DIR}/lib/include)
endforeach()

# Checks the output's form, and never the times.
add_test(NAME bench COMMAND lofx-bench --only fountain_quads_10k --json)
set_tests_properties(bench PROPERTIES PASS_REGULAR_EXPRESSION
  "^.\n  {\"name\": \"fountain_quads_10k\", \"ns\": [0-9.]+, \"baseline\": \"[a-z ]+\", \"baseline_ns\": [0-9.]+,")
add_test(NAME bench_frames COMMAND lofx-bench --only cpu_wall_fallback)
set_tests_properties(bench_frames PROPERTIES PASS_REGULAR_EXPRESSION
  "^cpu_wall_fallback +[0-9.]+ .s a frame +[0-9.]+x as fast as whole quads")
add_test(NAME bench_costs COMMAND lofx-bench --costs --only "s[hp]*")
set_tests_properties(bench_costs PROPERTIES PASS_REGULAR_EXPRESSION
  "\n. sparks [0-9./| ]+\n. splash [0-9./| ]+\n. shockwave [0-9./| ]+\n$")
add_test(NAME bench_calls COMMAND lofx-bench --calls --only gl_fallback_1_told)
set_tests_properties(bench_calls PROPERTIES PASS_REGULAR_EXPRESSION "_told` . [0-9]+ . 0 . 960 .\n$")
lofx_add_script(bench_chart chart.py)
