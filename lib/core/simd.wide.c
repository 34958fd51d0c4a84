/* Tells a WebAssembly module which build of the kernels it holds. */
#include "core/simd.h"
#include "core/wide.h"

#ifdef __wasm__
const lofx_simd lofx_linked_simd = WIDE_LANES > 1 ? LOFX_SIMD_WASM : LOFX_SIMD_SCALAR;
#endif
