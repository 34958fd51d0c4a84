#ifndef VIEWER_DIFF_PAIRS_PAGE_H
#define VIEWER_DIFF_PAIRS_PAGE_H

#include "diff/pairs.h"

/* Writes one HTML file that holds every pair that differs, with a wipe and a heat map. */
bool pairs_page_save(const pair_list *list, double min_psnr, const char *path);

#endif
