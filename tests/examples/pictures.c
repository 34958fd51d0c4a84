#include "pictures.h"

#include "screenshots/rig.h"

#include <stdio.h>
#include <stdlib.h>

picture take_shot(const char *program, const char *arguments) {
    char command[512];
    snprintf(command, sizeof command, "%s --shot shot.png %s", program, arguments);
    succeeds(command);
    const picture frame = read_picture("shot.png");
    remove("shot.png");
    return frame;
}

void expect_as_documented(const picture *frame, const char *name) {
    char from_goldens[128];
    snprintf(from_goldens, sizeof from_goldens, "../../../docs/pictures/%s", name);
    if (getenv("LOFX_REFRESH_GOLDENS")) {
        picture half = picture_halved(frame);
        cr_assert(picture_save(&half, golden_path(from_goldens)));
        picture_destroy(&half);
    }
    cr_expect(golden_matches(frame, from_goldens, name), "see %s in %s", name, FAILURE_REPORT);
}
