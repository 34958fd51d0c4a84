# Needs only lofx::lofx, so that it can be built for other processors (see tests/cross).
add_executable(lofx-fingerprint main.c pack.c random_effect.c)
target_include_directories(lofx-fingerprint PRIVATE ..)
target_compile_options(lofx-fingerprint PRIVATE -ffp-contract=off)
target_link_libraries(lofx-fingerprint PRIVATE lofx::lofx)

if(TARGET lofx::io)
  target_link_libraries(lofx-fingerprint PRIVATE lofx::io)
  target_compile_definitions(lofx-fingerprint PRIVATE PACK_WITH_IO)
  add_test(NAME determinism COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compare
           $<TARGET_FILE:lofx-fingerprint> ${PROJECT_SOURCE_DIR}/media/presets)
endif()
