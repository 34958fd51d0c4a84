add_executable(lofx-reference main.c markdown.c schema.c values.c)
lofx_use_warnings(lofx-reference)
target_link_libraries(lofx-reference PRIVATE lofx::io ${LOFX_JANSSON})

find_package(Python3 3.9 REQUIRED)

set(docs ${PROJECT_SOURCE_DIR}/docs)
set(umbrella ${CMAKE_COMMAND} -Dfolder=${PROJECT_SOURCE_DIR}/lib/include/lofx)
set(script -P ${CMAKE_CURRENT_SOURCE_DIR}/Umbrella.cmake)
add_custom_target(reference
  COMMAND ${umbrella} ${script}
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/api.py > ${docs}/api.md
  COMMAND lofx-reference markdown > ${docs}/parameters.md
  COMMAND lofx-reference schema > ${docs}/effect.schema.json
  COMMAND lofx-reference scene-schema > ${docs}/scene.schema.json)

set(is_current [["$0" "$1" | diff -u "$2" - || { echo 'Stale: run `ninja -C build reference`'; exit 1; }]])
add_test(NAME reference-is-current
  COMMAND sh -c "${is_current}" $<TARGET_FILE:lofx-reference> markdown ${docs}/parameters.md)
add_test(NAME schema-is-current
  COMMAND sh -c "${is_current}" $<TARGET_FILE:lofx-reference> schema ${docs}/effect.schema.json)
add_test(NAME scene-schema-is-current
  COMMAND sh -c "${is_current}" $<TARGET_FILE:lofx-reference> scene-schema ${docs}/scene.schema.json)
add_test(NAME umbrella-is-current COMMAND ${umbrella} -Dcheck=ON ${script})
