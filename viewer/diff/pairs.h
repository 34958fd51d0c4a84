/* The pictures of two folders, paired by name and compared. */
#ifndef VIEWER_DIFF_PAIRS_H
#define VIEWER_DIFF_PAIRS_H

#include "inputs.h"
#include "picture.h"

typedef struct pair {
    char *name;        /* from either folder, with any folders between */
    const char *fault; /* why they cannot be compared, or NULL */
    double psnr, ssim, worst_tile;
} pair;

typedef struct pair_list {
    const char *folders[2];
    pair *pairs; /* the worst first */
    int count, room;
} pair_list;

/* Takes the PNG and JPEG files at any depth. Destroy the list whether or not this succeeds. */
bool pairs_compare(pair_list *list, const char *a, const char *b);
void pairs_destroy(pair_list *list);

void pairs_add_to_inputs(const pair_list *list, inputs *read);

/* One side of a pair, 0 or 1. It has no pixels if it is absent or cannot be read. */
picture pair_load(const pair_list *list, const pair *each, int side);

static inline bool pair_fails(const pair *each, double min_psnr) {
    return each->fault || each->psnr < min_psnr;
}

#endif
