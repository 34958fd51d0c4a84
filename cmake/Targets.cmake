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

# For code that goes into one of the libraries.
function(lofx_use_library_settings target)
  lofx_use_warnings(${target})
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib/include>
                             PRIVATE ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/effects)
  if(BUILD_SHARED_LIBS)
    target_compile_definitions(${target} PRIVATE LOFX_BUILDING_SHARED)
  endif()
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    # Unwind tables, which 32-bit ARM leaves out unless asked, let a game's crash report pass through
    # lofx. Sections let a static link leave out what the game never calls.
    target_compile_options(${target} PRIVATE -funwind-tables -ffunction-sections -fdata-sections)
  endif()
  if(NOT MSVC)
    # CMake's -O3 makes more code, and saves under 2% of a frame's instructions.
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)
    # Fused or reordered arithmetic would change the bits from one processor to the next.
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
    if(LOFX_X86 AND CMAKE_SIZEOF_VOID_P EQUAL 4)
      target_compile_options(${target} PRIVATE -msse2 -mfpmath=sse)
    endif()
  endif()
endfunction()
