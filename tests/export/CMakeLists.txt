set(files ${CMAKE_CURRENT_SOURCE_DIR}/files)
lofx_export_c(exported_odd lofx_program ${files}/odd.json)
target_compile_options(exported_odd PRIVATE ${unoptimised})
lofx_add_suite(export . exported_presets exported_odd lofx::io)
