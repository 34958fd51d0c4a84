#ifndef VIEWER_PAIRS_PAGE_H
#define VIEWER_PAIRS_PAGE_H

#include "pairs.h"

/* Writes one HTML file that holds every pair that differs, with a wipe and a heat map. */
bool pairs_page_save(const pair_list *list, double min_psnr, const char *path);

#endif
