# .ci/run builds these with ThreadSanitizer, and runs them.
add_executable(lofx-threads main.c)
lofx_use_warnings(lofx-threads)
target_link_libraries(lofx-threads PRIVATE lofx_viewer Threads::Threads)

add_executable(lofx-parallel parallel.c)
lofx_use_warnings(lofx-parallel)
target_link_libraries(lofx-parallel PRIVATE second_thread)
