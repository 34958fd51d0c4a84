# Builds each *.wide.c file once for every instruction set that the target's processors may have.

include(CheckCSourceCompiles)

function(lofx_check_processor result condition)
  check_c_source_compiles("#if !(${condition})\n#error\n#endif\nint main(void) { return 0; }" ${result})
endfunction()

lofx_check_processor(LOFX_X86 "__x86_64__ || __i386__ || _M_X64 || _M_IX86")
lofx_check_processor(LOFX_ARM64 "__aarch64__ || _M_ARM64")
lofx_check_processor(LOFX_ARM32 "__arm__ && __ARM_FP")
lofx_check_processor(LOFX_ARMV6 "__arm__ && __ARM_ARCH == 6")

set(lofx_wide_sets)
set(lofx_wide_definitions)
if(LOFX_X86)
  list(APPEND lofx_wide_sets sse2 avx2)
  list(APPEND lofx_wide_definitions LOFX_HAS_X86)
  set(lofx_wide_flags_avx2 $<IF:$<BOOL:${MSVC}>,/arch:AVX2,-mavx2>)
elseif(LOFX_ARM64 OR LOFX_ARM32)
  list(APPEND lofx_wide_sets neon)
  list(APPEND lofx_wide_definitions LOFX_HAS_NEON)
  if(LOFX_ARM32)
    set(lofx_wide_flags_neon -march=armv7-a -mfpu=neon $<$<BOOL:${LOFX_ARMV6}>:-DLOFX_ARMV6>)
  endif()
endif()

# Where every processor has vectors, the scalar build is only a reference to check the others by.
if(EMSCRIPTEN)
  set(lofx_wide_sets scalar)
elseif(LOFX_SCALAR OR NOT (LOFX_X86 OR LOFX_ARM64))
  list(APPEND lofx_wide_sets scalar)
  list(APPEND lofx_wide_definitions LOFX_HAS_SCALAR)
endif()

# A browser without SIMD refuses a whole module that has any, so a module holds one build of the
# kernels. The library has the scalar one, and a program that links lofx::wasm_simd gets those objects
# in its place.
function(lofx_add_wasm_simd)
  add_library(lofx_wasm_simd OBJECT EXCLUDE_FROM_ALL ${ARGN})
  add_library(lofx::wasm_simd ALIAS lofx_wasm_simd)
  lofx_use_library_settings(lofx_wasm_simd)
  target_compile_definitions(lofx_wasm_simd PRIVATE LOFX_WIDE_WASM)
  target_compile_options(lofx_wasm_simd PRIVATE -msimd128)
endfunction()

function(lofx_add_wide_sources target)
  if(EMSCRIPTEN)
    lofx_add_wasm_simd(${ARGN})
  endif()
  target_compile_definitions(${target} PRIVATE ${lofx_wide_definitions})
  if(LOFX_X86 AND CMAKE_SIZEOF_VOID_P EQUAL 4 AND NOT MSVC)
    # These two find out whether the processor has SSE2, so they must run without it.
    set_source_files_properties(${PROJECT_SOURCE_DIR}/lib/core/context.c ${PROJECT_SOURCE_DIR}/lib/core/simd.c
                                PROPERTIES COMPILE_OPTIONS "-mno-sse;-mfpmath=387")
  endif()
  foreach(set IN LISTS lofx_wide_sets)
    string(TOUPPER ${set} upper)
    add_library(${target}_${set} OBJECT ${ARGN})
    lofx_use_library_settings(${target}_${set})
    target_compile_definitions(${target}_${set} PRIVATE LOFX_WIDE_${upper})
    target_compile_options(${target}_${set} PRIVATE ${lofx_wide_flags_${set}})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_${set}>)
  endforeach()
endfunction()
