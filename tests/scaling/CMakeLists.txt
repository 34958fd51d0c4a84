# .ci/run has `check` run this under Valgrind.
add_executable(lofx-scaling main.c)
lofx_use_warnings(lofx-scaling)
target_link_libraries(lofx-scaling PRIVATE lofx::lofx)
