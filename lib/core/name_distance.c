/* The edit distance between two names, for suggesting the one that was meant. */
#include "core/params.h"
#include "core/vector.h"

/* Not tolower(), which follows the locale. */
static bool same_letter(char a, char b) {
    const int lower = a | 0x20;
    return a == b || (lower >= 'a' && lower <= 'z' && lower == (b | 0x20));
}

static int compared_length(const char *name) {
    int length = 0;
    while (length < LOFX_NAME_SIZE && name[length]) {
        length++;
    }
    return length;
}

int lofx_name_distance(const char *a, const char *b) {
    const int a_length = compared_length(a);
    const int b_length = compared_length(b);
    uint8_t cost[LOFX_NAME_SIZE + 1][LOFX_NAME_SIZE + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            int best = i + j;
            if (i > 0 && j > 0) {
                best = i_min(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = i_min(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                best = i_min(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

void lofx_suggestion_offer(lofx_suggestion *search, const char *name) {
    if (!search->nearest || lofx_name_distance(search->typed, name) <
                                lofx_name_distance(search->typed, search->nearest)) {
        search->nearest = name;
    }
}

lofx_result lofx_fail_unknown(lofx_context *ctx, const char *what, const lofx_suggestion *search) {
    return search->nearest
               ? lofx_fail(ctx, LOFX_ERROR_INVALID, "there is no %s \"%s\"; the nearest is \"%s\"",
                           what, search->typed, search->nearest)
               : lofx_fail(ctx, LOFX_ERROR_INVALID, "there is no %s \"%s\"", what, search->typed);
}
