/* Moments of a demo to go back to, so that a jump along the timeline runs only a few frames. They
   hold parameters as well as state, so any change to the scene must forget them. */
#ifndef VIEWER_EDIT_SNAPSHOTS_H
#define VIEWER_EDIT_SNAPSHOTS_H

#include "demos/demo.h"

enum { MAX_SNAPSHOTS = 128, MAX_SNAPSHOT_BYTES = 256 << 20 };

typedef struct snapshot {
    double time;
    demo_playback playback;
    size_t size; /* of `bytes`: the demo's own state, and then its scene's */
    char *bytes;
} snapshot;

/* All zeros is empty. The earliest is first. */
typedef struct snapshots {
    snapshot kept[MAX_SNAPSHOTS];
    int count;
} snapshots;

/* Forgets those at `time` and later. */
void snapshots_forget_from(snapshots *self, double time);

/* Keeps this moment, unless one that is kept is later or less than `gap` seconds earlier. Where
   there is no room, every second one goes. A failure only makes seeking slower. */
void snapshots_keep(snapshots *self, const demo *shown, double gap);

/* Goes back, or on, to the latest that is not after `time`. False if there is none. */
bool snapshots_restore(const snapshots *self, demo *shown, double time);

#endif
