# .ci/run builds this with ThreadSanitizer, and runs it.
find_package(Threads REQUIRED)
add_executable(lofx-threads main.c)
lofx_use_warnings(lofx-threads)
target_link_libraries(lofx-threads PRIVATE lofx_viewer Threads::Threads)
