lofx_add_suite(released-files . lofx::io ${LOFX_JANSSON})

set(programs LOFX=$<TARGET_FILE:lofx_program> LOFX_BENCH=$<TARGET_FILE:lofx-bench>)
lofx_add_script(released-interface kept.py)
set_property(TEST released-interface PROPERTY ENVIRONMENT ${programs} CC=${CMAKE_C_COMPILER})

add_custom_target(record-release
  COMMAND ${CMAKE_COMMAND} -E env ${programs} ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/record.py
  DEPENDS lofx_program lofx-bench VERBATIM)
