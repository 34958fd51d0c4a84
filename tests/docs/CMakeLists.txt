pkg_check_modules(DOCS REQUIRED glfw3 sdl2)
list(JOIN DOCS_CFLAGS " " flags)
string(APPEND flags " '-I${PROJECT_SOURCE_DIR}/lib/include' '-I${PROJECT_SOURCE_DIR}/lib'")

lofx_add_script(docs-references references.py)
lofx_add_script(docs-comments comments.py)
lofx_add_script(docs-blocks blocks.py)
set_property(TEST docs-blocks PROPERTY ENVIRONMENT LOFX=$<TARGET_FILE:lofx_program>
             CC=${CMAKE_C_COMPILER} CFLAGS=${flags} CMAKE=${CMAKE_COMMAND})
