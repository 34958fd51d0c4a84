# Needs only lofx::lofx, so that it can be built for other platforms (see tests/cross).
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(lofx-fingerprint ${sources})
target_include_directories(lofx-fingerprint PRIVATE ..)
target_compile_options(lofx-fingerprint PRIVATE -ffp-contract=off)
target_link_libraries(lofx-fingerprint PRIVATE lofx::lofx exported_presets)

add_test(NAME determinism COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compare $<TARGET_FILE:lofx-fingerprint>)
