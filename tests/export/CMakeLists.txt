set(files ${CMAKE_CURRENT_SOURCE_DIR}/files)
set(every_kind ${CMAKE_CURRENT_BINARY_DIR}/every_kind.json)
file(RELATIVE_PATH sparks ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/media/presets/sparks.json)
add_custom_command(OUTPUT ${every_kind}
  COMMAND lofx-reference every-kind ${sparks} > ${every_kind}
  DEPENDS lofx-reference)

lofx_export_c(exported_odd lofx_program ${files}/odd.json SCENES ${files}/awkward.json ${every_kind})
target_compile_options(exported_odd PRIVATE ${unoptimised})
lofx_add_suite(export . exported_presets exported_odd list_hash lofx::io)
