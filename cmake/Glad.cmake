# Generates GLAD. lofx::gl takes only the header's declarations; the tests use the loader too.

function(lofx_generate_glad folder)
  if(NOT LOFX_GLAD)
    message(FATAL_ERROR "lofx::gl needs GLAD 2. Install Debian's python3-glad or Python's glad2,  "
                        "use lofx's source archive, or set LOFX_GL to OFF.")
  endif()
  set(extensions
      GL_ANGLE_instanced_arrays GL_ARB_compatibility
      GL_ARB_draw_instanced GL_ARB_fragment_program
      GL_ARB_framebuffer_object GL_ARB_instanced_arrays GL_ARB_pixel_buffer_object
      GL_ARB_texture_cube_map GL_ARB_texture_non_power_of_two GL_ARB_texture_rectangle
      GL_ARB_vertex_array_object GL_ARB_vertex_program GL_ARB_viewport_array
      GL_EXT_instanced_arrays GL_EXT_texture3D
      GL_EXT_texture_sRGB_decode GL_EXT_unpack_subimage GL_NV_pixel_buffer_object
      GL_OES_blend_equation_separate
      GL_OES_blend_func_separate GL_OES_blend_subtract GL_OES_texture_cube_map
      GL_OES_texture_half_float GL_OES_texture_npot GL_OES_vertex_array_object GL_SGIS_texture_edge_clamp)
  list(JOIN extensions "," extensions)
  add_custom_command(
    OUTPUT ${folder}/src/gl.c ${folder}/include/glad/gl.h
    # With --alias, an extension's function stands in for the core one of the same meaning.
    COMMAND ${LOFX_GLAD} --quiet --reproducible --merge --out-path ${folder}
            --api gl:compatibility=4.6,gles1=1.0,gles2=3.2 --extensions ${extensions} c --mx --alias
    COMMENT "Generating the GL loader"
    VERBATIM)
endfunction()

function(lofx_add_glad target)
  set(folder ${PROJECT_BINARY_DIR}/glad)
  if(EXISTS ${lofx_shipped_glad})
    file(COPY ${lofx_shipped_glad}/ DESTINATION ${folder})
  else()
    lofx_generate_glad(${folder})
  endif()
  add_custom_target(lofx_glad DEPENDS ${folder}/src/gl.c)
  add_dependencies(${target} lofx_glad)
  target_sources(${target} PRIVATE ${folder}/include/glad/gl.h)
  target_include_directories(${target} SYSTEM PRIVATE ${folder}/include)
endfunction()
