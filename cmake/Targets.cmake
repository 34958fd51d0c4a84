# What every target of the project has in common.

function(lofx_use_c11 target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
endfunction()

# For everything but tests.
function(lofx_use_warnings target)
  lofx_use_c11(${target})
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wpedantic -Wvla
                           $<$<BOOL:${LOFX_WERROR}>:-Werror>)
  endif()
endfunction()

# Sets `result` to compiler options that only a release build with GCC or Clang takes.
function(lofx_release_options result)
  if(MSVC)
    set(${result} "" PARENT_SCOPE)
  else()
    list(TRANSFORM ARGN REPLACE "(.+)" "$<$<CONFIG:Release>:\\1>" OUTPUT_VARIABLE options)
    set(${result} ${options} PARENT_SCOPE)
  endif()
endfunction()

# What makes a shared library smaller on Linux, of all that this compiler and linker know. The
# parameter tables are full of pointers, whose relocations are large unless packed.
if(BUILD_SHARED_LIBS AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  include(CheckLinkerFlag)
  foreach(flag --gc-sections -Bsymbolic-functions -z,noseparate-code -z,pack-relative-relocs)
    string(MAKE_C_IDENTIFIER LOFX_LINKS${flag} works)
    check_linker_flag(C -Wl,--fatal-warnings,${flag} ${works})
    if(${works})
      list(APPEND lofx_tight_linking -Wl,${flag})
    endif()
  endforeach()
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    set(lofx_whole_library -flto -flto-partition=one)
    set(lofx_tight_packing -fno-align-jumps)
    if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
      list(APPEND lofx_tight_packing -malign-data=abi)
    endif()
  endif()
endif()

# Little of a frame's time is spent outside the kernels and the files named to lofx_favour_speed(),
# so the rest is built for size. Sections let a static link leave out what the game never calls.
function(lofx_favour_size target)
  # A lofx_vec3 takes fewer instructions as one vector.
  set(flags -Os -ftree-slp-vectorize -fno-align-functions ${lofx_tight_packing})
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    list(APPEND flags -ffunction-sections -fdata-sections -fno-asynchronous-unwind-tables
                      -fno-unwind-tables)
  endif()
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "SHARED_LIBRARY")
    list(APPEND flags ${lofx_whole_library})
    lofx_release_options(options ${flags} ${lofx_tight_linking})
    target_link_options(${target} PRIVATE ${options})
  endif()
  lofx_release_options(options ${flags})
  target_compile_options(${target} PRIVATE ${options})
endfunction()

function(lofx_favour_speed)
  lofx_release_options(options -O2)
  set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS ${options})
endfunction()

# For code that goes into one of the three libraries.
function(lofx_use_library_settings target)
  lofx_use_warnings(${target})
  lofx_favour_size(${target})
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib/include>
                             PRIVATE ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/effects)
  if(BUILD_SHARED_LIBS)
    target_compile_definitions(${target} PRIVATE LOFX_BUILDING_SHARED)
  endif()
  if(NOT MSVC)
    # Fused or reordered arithmetic would change the bits from one processor to the next.
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
    if(LOFX_X86 AND CMAKE_SIZEOF_VOID_P EQUAL 4)
      target_compile_options(${target} PRIVATE -msse2 -mfpmath=sse)
    endif()
  endif()
endfunction()
