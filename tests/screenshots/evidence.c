/* What a failed comparison leaves, and the report that is made of it when the run ends. */
#include "rig.h"

#include "diff/pairs_page.h"
#include "report.h"

#include <criterion/hooks.h>
#include <glob.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <sys/stat.h>

#define EXPECTED FAILURE_FOLDER "/expected"
#define ACTUAL FAILURE_FOLDER "/actual"

static const char *path_in(const char *folder, const char *label) {
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s.png", folder, label);
    return path;
}

void leave_evidence(const char *label, const picture *expected, const picture *actual) {
    picture_save(expected, path_in(EXPECTED, label));
    picture_save(actual, path_in(ACTUAL, label));
}

bool take_evidence_away(const char *label) {
    const bool had_expected = remove(path_in(EXPECTED, label)) == 0;
    return remove(path_in(ACTUAL, label)) == 0 && had_expected;
}

ReportHook(PRE_ALL)(struct criterion_test_set *tests) {
    (void)tests;
    mkdir(FAILURE_FOLDER, 0777);
    mkdir(EXPECTED, 0777);
    mkdir(ACTUAL, 0777);
    remove(FAILURE_REPORT);
    glob_t old;
    if (glob(FAILURE_FOLDER "/*/*.png", 0, NULL, &old) == 0) {
        for (size_t i = 0; i < old.gl_pathc; i++) {
            remove(old.gl_pathv[i]);
        }
        globfree(&old);
    }
}

/* As `lofx diff expected actual -o report.html` does. Every pair there has failed. */
ReportHook(POST_ALL)(struct criterion_global_stats *stats) {
    (void)stats;
    pair_list list;
    if (pairs_compare(&list, EXPECTED, ACTUAL) && list.count > 0 &&
        pairs_page_save(&list, INFINITY, FAILURE_REPORT)) {
        report("the pictures that failed are in %s", FAILURE_REPORT);
    }
    pairs_destroy(&list);
}
