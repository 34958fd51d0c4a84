# .ci/run runs this.
add_executable(lofx-soak main.c meters.c)
lofx_use_warnings(lofx-soak)
target_link_libraries(lofx-soak PRIVATE lofx_viewer)
