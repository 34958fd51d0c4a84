lofx_add_suite(post . lofx_viewer lofx_test_glad)
set_source_files_properties(reference.c rig.c PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
