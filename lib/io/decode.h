/* Image files to textures. */
#ifndef LOFX_IO_DECODE_H
#define LOFX_IO_DECODE_H

#include <lofx/io.h>

/* Takes `size` from `budget`, which is what is left of LOFX_MAX_LOAD_BYTES, or refuses. */
bool lofx_spend(lofx_context *ctx, size_t *budget, size_t size);

/* 64-bit FNV-1a. */
uint64_t lofx_hash_bytes(lofx_bytes file);

/* A new reference to the texture of an image file. Pixels are paid for before decoding. */
lofx_texture *lofx_decode_texture(lofx_context *ctx, lofx_bytes file, size_t *budget);

#endif
