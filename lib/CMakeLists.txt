file(GLOB sources CONFIGURE_DEPENDS core/*.c draw/*.c level/*.c particles/*.c)
file(GLOB effect_sources CONFIGURE_DEPENDS ../effects/*/*.c scene/*.c)
list(APPEND sources ${effect_sources})
set(wide_sources ${sources})
list(FILTER sources EXCLUDE REGEX "\\.wide\\.c$")
list(FILTER wide_sources INCLUDE REGEX "\\.wide\\.c$")

add_library(lofx ${sources})
add_library(lofx::lofx ALIAS lofx)
lofx_use_library_settings(lofx)
lofx_add_wide_sources(lofx ${wide_sources})
lofx_add_kinds(lofx ${effect_sources})

# A shader in shaders/EFFECT/ becomes lofx_shaders_EFFECT_NAME_vert or _frag, in "lofx_shaders.h".
set(shaders ${PROJECT_SOURCE_DIR}/shaders)
file(GLOB effect_shaders CONFIGURE_DEPENDS RELATIVE ${shaders} ${shaders}/*/*)
lofx_embed(lofx lofx_shaders ${shaders} ${effect_shaders})

if(UNIX)
  target_link_libraries(lofx PUBLIC m)
endif()

if(LOFX_IO)
  add_subdirectory(io)
endif()

if(LOFX_MODELS AND LOFX_IO)
  add_subdirectory(models)
endif()

if(LOFX_GL)
  add_subdirectory(gl)
endif()
