# The web page, built with Emscripten: see docs/platforms.md. LOFX_PROGRAM is the path of a native
# lofx, which writes the presets and scenes as C.
cmake_minimum_required(VERSION 3.21)
project(lofx_web LANGUAGES C)

set(LOFX_IO OFF)
add_subdirectory(../.. lofx)

include(../../cmake/ExportC.cmake)
file(GLOB presets CONFIGURE_DEPENDS ${lofx_SOURCE_DIR}/media/presets/*.json)
file(GLOB scenes CONFIGURE_DEPENDS ${lofx_SOURCE_DIR}/media/scenes/*.json)
lofx_export_c(exported_presets ${LOFX_PROGRAM} ${presets} SCENES ${scenes})

# cglm is headers alone, so the system's copy will do, once it is apart from the system's libc.
find_path(LOFX_CGLM_DIR cglm/cglm.h PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(COPY ${LOFX_CGLM_DIR}/cglm DESTINATION include)

file(GLOB sources CONFIGURE_DEPENDS *.c ../demos/*.c)
add_executable(page ${sources} ../plan.c ../renderer.c ../report.c ../ui/orbit.c)
lofx_use_warnings(page)
set_target_properties(page PROPERTIES OUTPUT_NAME lofx RUNTIME_OUTPUT_DIRECTORY site)
target_compile_definitions(page PRIVATE _XOPEN_SOURCE=700)
target_include_directories(page PRIVATE ..)
target_include_directories(page SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/include)
target_link_libraries(page PRIVATE lofx::gl exported_presets)

set(functions _page_start _page_name _page_show _page_advance _page_draw _page_drag _page_zoom
              _page_context_lost)
list(JOIN functions , functions)
target_link_options(page PRIVATE --no-entry -sMODULARIZE -sEXPORT_NAME=loadLofx -sENVIRONMENT=web
                    -sALLOW_MEMORY_GROWTH -sEXPORTED_FUNCTIONS=${functions}
                    -sEXPORTED_RUNTIME_METHODS=GL,UTF8ToString)

configure_file(index.html site/index.html COPYONLY)
configure_file(page.js site/page.js COPYONLY)
