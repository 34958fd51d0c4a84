# A script that makes lofx.h include every header in `folder` that belongs to lofx::lofx. With
# `check`, it fails instead if that would change the file.
file(GLOB headers RELATIVE ${folder} ${folder}/*.h)
list(REMOVE_ITEM headers lofx.h gl.h io.h models.h)
list(TRANSFORM headers REPLACE "^.+$" "#include <lofx/\\0>\n")
string(JOIN "" includes ${headers})

file(READ ${folder}/lofx.h old)
string(REGEX REPLACE "(#include <[^>]+>\n)+" "${includes}" new "${old}")
if(new STREQUAL old)
  return()
elseif(check)
  message(FATAL_ERROR "lofx.h is stale: run `ninja -C build reference`")
endif()
file(WRITE ${folder}/lofx.h "${new}")
