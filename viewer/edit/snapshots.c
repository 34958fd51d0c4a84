#include "edit/snapshots.h"

#include <stdlib.h>
#include <string.h>

void snapshots_forget_from(snapshots *self, double time) {
    while (self->count > 0 && self->kept[self->count - 1].time >= time) {
        free(self->kept[--self->count].bytes);
    }
}

static bool has_room(const snapshots *self, size_t size) {
    for (int i = 0; i < self->count; i++) {
        size += self->kept[i].size;
    }
    return self->count < MAX_SNAPSHOTS && size <= MAX_SNAPSHOT_BYTES;
}

static void thin_out(snapshots *self) {
    for (int i = 0; i < self->count; i++) {
        if (i % 2) {
            free(self->kept[i].bytes);
        } else {
            self->kept[i / 2] = self->kept[i];
        }
    }
    self->count = (self->count + 1) / 2;
}

void snapshots_keep(snapshots *self, const demo *shown, double gap) {
    if (self->count > 0 && shown->time < self->kept[self->count - 1].time + gap) {
        return;
    }
    const size_t own = shown->type->state_size;
    const size_t size = own + lofx_scene_save_state(shown->scene, NULL, 0);
    if (!has_room(self, size)) {
        thin_out(self);
    }
    char *bytes = has_room(self, size) ? malloc(size) : NULL;
    if (bytes) {
        memcpy(bytes, shown->state, own);
        lofx_scene_save_state(shown->scene, bytes + own, size - own);
        self->kept[self->count++] = (snapshot){shown->time, shown->playback, size, bytes};
    }
}

bool snapshots_restore(const snapshots *self, demo *shown, double time) {
    int count = self->count;
    while (count > 0 && self->kept[count - 1].time > time) {
        count--;
    }
    const snapshot *found = count > 0 ? &self->kept[count - 1] : NULL;
    const size_t own = shown->type->state_size;
    if (!found ||
        lofx_scene_restore_state(shown->scene, found->bytes + own, found->size - own) != LOFX_OK) {
        return false;
    }
    memcpy(shown->state, found->bytes, own);
    shown->time = found->time;
    shown->playback = found->playback;
    return demo_refresh(shown, false);
}
