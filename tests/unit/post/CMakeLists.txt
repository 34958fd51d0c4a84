lofx_add_suite(post . lofx_viewer lofx_test_glad)
set_source_files_properties(pictures.c reference.c PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
