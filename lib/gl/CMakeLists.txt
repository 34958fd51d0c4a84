include(${PROJECT_SOURCE_DIR}/cmake/Glad.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(lofx_gl ${sources})
add_library(lofx::gl ALIAS lofx_gl)
lofx_use_library_settings(lofx_gl)
target_link_libraries(lofx_gl PUBLIC lofx::lofx)
lofx_add_glad(lofx_gl)
lofx_embed(lofx_gl lofx_gl_shaders ${PROJECT_SOURCE_DIR}/shaders plain.vert plain.frag sprite.vert)
