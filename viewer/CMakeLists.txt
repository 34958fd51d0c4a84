pkg_check_modules(VIEWER_STB REQUIRED IMPORTED_TARGET GLOBAL stb)
pkg_check_modules(CGLM REQUIRED cglm)
pkg_check_modules(GLFW REQUIRED IMPORTED_TARGET GLOBAL glfw3)
pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET GLOBAL imgui)
find_file(LOFX_FONT Roboto-Regular.ttf REQUIRED DOC "The TrueType font of the viewer's panels"
          PATHS /usr/share/fonts/truetype/roboto/unhinted/RobotoTTF)

add_subdirectory(import)

# All of the program but main(), so that tests can draw as it does.
file(GLOB sources CONFIGURE_DEPENDS *.c commands/*.c cost/*.c diff/*.c edit/*.c export/*.c
                                    demos/*.c sheets/*.c ui/*.c ui/*.cpp)
list(FILTER sources EXCLUDE REGEX "/viewer/(main|headless)\\.c$")
add_library(lofx_viewer STATIC ${sources})
lofx_use_warnings(lofx_viewer)
set_target_properties(lofx_viewer PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
target_compile_definitions(lofx_viewer PUBLIC _XOPEN_SOURCE=700)
target_include_directories(lofx_viewer PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(lofx_viewer SYSTEM PUBLIC ${CGLM_INCLUDE_DIRS})
target_link_libraries(lofx_viewer PUBLIC lofx::lofx lofx::gl lofx::io lofx::models lofx_headless lofx_import
                      PRIVATE PkgConfig::IMGUI PkgConfig::VIEWER_STB PkgConfig::GLFW ${LOFX_JANSSON})

cmake_path(GET LOFX_FONT PARENT_PATH font_folder)
cmake_path(GET LOFX_FONT FILENAME font_file)
lofx_embed(lofx_viewer font ${font_folder} ${font_file})

set(media ${PROJECT_SOURCE_DIR}/media)
file(GLOB presets CONFIGURE_DEPENDS RELATIVE ${media} ${media}/presets/*.json)
file(GLOB textures CONFIGURE_DEPENDS RELATIVE ${media} ${media}/textures/*.png)
file(GLOB_RECURSE scenes CONFIGURE_DEPENDS RELATIVE ${media} ${media}/scenes/*.json)
lofx_embed(lofx_viewer media ${media} ${presets} ${scenes} ${textures})
list(TRANSFORM presets REPLACE "presets/(.*)\\.json" "\"\\1\"" OUTPUT_VARIABLE preset_names)
list(JOIN preset_names ", " preset_names)
file(CONFIGURE OUTPUT embedded/preset_names.h CONTENT "${preset_names}\n")

add_executable(lofx_program main.c)
lofx_use_warnings(lofx_program)
set_target_properties(lofx_program PROPERTIES OUTPUT_NAME lofx)
target_link_libraries(lofx_program PRIVATE lofx_viewer)
