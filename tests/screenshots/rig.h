/* What the screenshot tests share: a studio on one profile, and judging its pictures. */
#ifndef TESTS_SCREENSHOTS_RIG_H
#define TESTS_SCREENSHOTS_RIG_H

#include "shots.h"
#include "studio.h"
#include "support/profiles.h"

#include <criterion/criterion.h>

#define GOLDEN_FOLDER LOFX_SOURCE_DIR "/tests/screenshots/goldens"
#ifndef FAILURE_FOLDER /* each suite empties its own when it starts */
#define FAILURE_FOLDER LOFX_BINARY_DIR "/screenshots"
#endif
#define FAILURE_REPORT FAILURE_FOLDER "/report.html"

/* A frame is twice a golden picture's size each way. */
enum { FRAME_WIDTH = 640, FRAME_HEIGHT = 360 };

/* Starts on the fallback. With no GL context, the test fails. */
studio rig_open(lofx_gl_profile profile, int width, int height);
void rig_close(studio *room);

/* Moves from the fallback to the shader path. False on the shader path, and on the two profiles
   that have none, so `do { ... } while (rig_next_path(&room))` covers every path. */
bool rig_next_path(studio *room);

/* Such as "gl2-shader". */
const char *rig_name(const studio *room);

/* The scene of a shot at one of its times, with what the user would have typed. */
typedef struct take {
    char name[128];
    demo_settings settings;
    demo *shown;
} take;

int take_count(const shot *row);

/* `without` may be NULL. */
void take_open(take *moment, const studio *room, const shot *row, int index, const char *without);
picture take_picture(const take *moment, studio *room);

/* Averaging keeps golden files small, and forgives which side of an edge a rasteriser picks. */
picture picture_halved(const picture *frame);

const char *golden_path(const char *name);

/* Whether a frame matches the golden picture of that name. If not, leaves evidence as `label`. */
bool golden_matches(const picture *frame, const char *name, const char *label);

/* Puts the pair into FAILURE_REPORT, under that label. */
void leave_evidence(const char *label, const picture *expected, const picture *actual);

/* For a failure that was meant. False if there was no such pair. */
bool take_evidence_away(const char *label);

#endif
