lofx_add_suite(import . lofx_viewer)
target_sources(test-import PRIVATE ../commands/shell.c)
add_dependencies(test-import lofx_program)

# A fresh clone has no such folder, and must pass.
add_test(NAME import-without-public-files COMMAND test-import --filter public/*)
set_tests_properties(import-without-public-files PROPERTIES ENVIRONMENT LOFX_EFFECT_FILES=absent)
