lofx_add_suite(io . lofx::io lofx::models)
target_include_directories(test-io SYSTEM PRIVATE ${LOFX_STB_DIR})
target_sources(test-io PRIVATE ../../determinism/random_effect.c)

# A locale with a decimal comma, which the system need not have installed.
set(locale ${PROJECT_BINARY_DIR}/locales/comma)
add_custom_command(OUTPUT ${locale}/LC_NUMERIC
  COMMAND ${CMAKE_COMMAND} -E make_directory ${locale}
  COMMAND localedef -i de_DE -f ISO-8859-1 ${locale})
target_sources(test-io PRIVATE ${locale}/LC_NUMERIC)

find_program(LOFX_JSONSCHEMA jsonschema)
set(schema ${PROJECT_SOURCE_DIR}/docs/effect.schema.json)
set(files ${CMAKE_CURRENT_SOURCE_DIR}/files)
file(GLOB valid CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/media/presets/*.json ${files}/fountain.json)
list(TRANSFORM valid PREPEND --instance=)
add_test(NAME schema-accepts COMMAND ${LOFX_JSONSCHEMA} ${valid} ${schema})
add_test(NAME schema-refuses COMMAND ${LOFX_JSONSCHEMA} --instance=${files}/misspelt.json ${schema})
set_tests_properties(schema-refuses PROPERTIES PASS_REGULAR_EXPRESSION "'raduis' was unexpected")

set(scene_schema ${PROJECT_SOURCE_DIR}/docs/scene.schema.json)
file(GLOB scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/media/scenes/*.json
     ../../export/files/awkward.json ../../released/scene-*/*.json)
list(TRANSFORM scenes PREPEND --instance=)
add_test(NAME scene-schema-accepts COMMAND ${LOFX_JSONSCHEMA} ${scenes} ${scene_schema})
add_test(NAME scene-schema-refuses
  COMMAND ${LOFX_JSONSCHEMA} --instance=${files}/misspelt_scene.json ${scene_schema})
set_tests_properties(scene-schema-refuses PROPERTIES PASS_REGULAR_EXPRESSION "'tnit' was unexpected")
