# The atlases are committed, so that a game needs no build step. The `atlas` target paints them.
find_path(LOFX_STB_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

add_executable(lofx-atlas EXCLUDE_FROM_ALL atlas.c clouds.c liquids.c magic.c noise.c pixels.c
               pixel_art.c shapes.c strips.c things.c)
lofx_use_warnings(lofx-atlas)
target_include_directories(lofx-atlas SYSTEM PRIVATE ${LOFX_STB_DIR})
if(UNIX)
  target_link_libraries(lofx-atlas PRIVATE m)
endif()

add_custom_target(atlas COMMAND lofx-atlas ${CMAKE_CURRENT_SOURCE_DIR})
