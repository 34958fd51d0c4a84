# Makes fuzz-NAME, whose seeds are its kept finds and the files that match the other arguments.
# Built by ./run it is a fuzzer. Otherwise it is a test that replays the seeds.
function(lofx_add_fuzzer name source)
  add_executable(fuzz-${name} ${source} exercise.c)
  target_link_libraries(fuzz-${name} PRIVATE lofx::io)
  file(GLOB seeds CONFIGURE_DEPENDS finds/${name}-* ${ARGN})
  if(CMAKE_C_FLAGS MATCHES fuzzer-no-link)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    file(COPY ${seeds} DESTINATION ${PROJECT_BINARY_DIR}/corpus/${name})
  else()
    target_sources(fuzz-${name} PRIVATE replay.c)
    add_test(NAME fuzz-${name} COMMAND fuzz-${name} ${seeds})
  endif()
endfunction()

lofx_add_fuzzer(effect effect.c ${PROJECT_SOURCE_DIR}/media/presets/*.json ../unit/io/files/*.json)
lofx_add_fuzzer(scene scene.c ${PROJECT_SOURCE_DIR}/media/scenes/*.json ../export/files/awkward.json
                ../released/scene-*/*.json)
target_link_libraries(fuzz-scene PRIVATE list_hash)

set(files ${PROJECT_SOURCE_DIR}/tests/import/files)
lofx_add_fuzzer(plist import.c ${files}/*.plist)
lofx_add_fuzzer(pex import.c ${files}/*.pex ${files}/*.lap)
lofx_add_fuzzer(libgdx import.c ${files}/*.p)
set(families plist pex libgdx)
set(extensions plist pex p)
foreach(name extension IN ZIP_LISTS families extensions)
  target_link_libraries(fuzz-${name} PRIVATE lofx_import)
  target_compile_definitions(fuzz-${name} PRIVATE INPUT_PATH="${files}/input.${extension}")
endforeach()

# Instrumented kernels take minutes to compile. The replays check them in the sanitize build.
if(CMAKE_C_FLAGS MATCHES fuzzer-no-link)
  foreach(set IN LISTS lofx_wide_sets)
    target_compile_options(lofx_${set} PRIVATE -fno-sanitize=all -g0)
  endforeach()
endif()
