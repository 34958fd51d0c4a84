add_executable(lofx-reference main.c markdown.c schema.c values.c)
lofx_use_warnings(lofx-reference)
target_link_libraries(lofx-reference PRIVATE lofx::io ${LOFX_JANSSON})

set(docs ${PROJECT_SOURCE_DIR}/docs)
add_custom_target(reference
  COMMAND lofx-reference markdown > ${docs}/parameters.md
  COMMAND lofx-reference schema > ${docs}/effect.schema.json)

set(is_current [["$0" "$1" | diff -u "$2" - || { echo 'Stale: run `ninja -C build reference`'; exit 1; }]])
add_test(NAME reference-is-current
  COMMAND sh -c "${is_current}" $<TARGET_FILE:lofx-reference> markdown ${docs}/parameters.md)
add_test(NAME schema-is-current
  COMMAND sh -c "${is_current}" $<TARGET_FILE:lofx-reference> schema ${docs}/effect.schema.json)
