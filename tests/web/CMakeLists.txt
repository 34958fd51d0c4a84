# The C of the JavaScript package also compiles natively, which lets the usual warnings and clang-tidy see it.
set(package ${PROJECT_SOURCE_DIR}/bindings/js)
file(GLOB sources CONFIGURE_DEPENDS ${package}/wasm/*.c ${package}/wasm/variants/*.c ${package}/gallery/*.c)
add_library(lofx_web_sources OBJECT ${sources})
lofx_use_warnings(lofx_web_sources)
target_include_directories(lofx_web_sources PRIVATE ${package}/wasm ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(lofx_web_sources PRIVATE lofx_viewer ${LOFX_JANSSON})
