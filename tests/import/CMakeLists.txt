lofx_add_suite(import . lofx_viewer)
target_sources(test-import PRIVATE ../commands/shell.c)
add_dependencies(test-import lofx_program)
