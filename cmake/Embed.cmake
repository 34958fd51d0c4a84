# lofx_embed(TARGET NAME FOLDER FILE...) compiles files, named relative to FOLDER, into TARGET.
# Call it in the directory that defines TARGET. The generated "NAME.h" declares:
#
#   const char NAME_sprite_vert[];  the bytes of sprite.vert, and likewise of each file, then a zero
#   const NAME_file NAME[];         {path, data, size} for each file, then one with a NULL path
#
# Shaders lose their comments and spare spaces, but keep their line numbers.

if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(lofx_embed target name folder)
    get_filename_component(folder ${folder} ABSOLUTE)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name})
    list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE paths)
    add_custom_command(
      OUTPUT ${output}.c ${output}.h
      COMMAND ${CMAKE_COMMAND} -Dname=${name} -Dfolder=${folder} "-Dfiles=${ARGN}"
              -Doutput=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${paths} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Embedding ${name}"
      VERBATIM)
    target_sources(${target} PRIVATE ${output}.c ${output}.h)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
  endfunction()
  return()
endif()

# The rest runs at build time, as a script.
foreach(path IN LISTS files)
  string(MAKE_C_IDENTIFIER ${name}_${path} symbol)
  if(path MATCHES "\\.(vert|frag|glsl)$")
    file(READ ${folder}/${path} text)
    string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
    string(REGEX REPLACE "\n +" "\n" text "${text}")
    string(REGEX REPLACE " ([*/=]) " "\\1" text "${text}")
    string(REPLACE ", " "," text "${text}")
    string(HEX "${text}" hex)
  else()
    file(READ ${folder}/${path} hex HEX)
  endif()
  string(REGEX REPLACE "(................................)" "\\1\n" hex "${hex}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "'\\\\x\\1'," bytes "${hex}")
  string(APPEND declarations "extern const char ${symbol}[];\n")
  string(APPEND arrays "const char ${symbol}[] = {\n${bytes}0};\n")
  string(APPEND rows "    {\"${path}\", ${symbol}, sizeof ${symbol} - 1},\n")
endforeach()

file(WRITE ${output}.h "#pragma once\n#include <stddef.h>\n"
     "typedef struct ${name}_file {\n    const char *path, *data;\n    size_t size;\n"
     "} ${name}_file;\nextern const ${name}_file ${name}[];\n${declarations}")
file(WRITE ${output}.c "#include \"${name}.h\"\n${arrays}"
     "const ${name}_file ${name}[] = {\n${rows}    {NULL, NULL, 0}};\n")
