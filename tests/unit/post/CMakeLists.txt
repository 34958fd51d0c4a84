lofx_add_suite(post . lofx_viewer)
# The suite plays a game, with a GL loader of its own.
target_sources(test-post PRIVATE ${PROJECT_BINARY_DIR}/glad/src/gl.c)
target_include_directories(test-post SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/glad/include)
