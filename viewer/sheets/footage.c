#include "sheets/footage.h"

#include "maths.h"
#include "progress.h"
#include "report.h"

/* Alpha below this does not widen the framing. */
enum { FAINTEST = 4 };

/* A frame buffer's alpha says nothing of added light, so each frame is drawn over black and over
   white, and its alpha is how much of the difference it hides. */
typedef struct matte {
    picture black, white;
} matte;

static int frame_count(const footage *film) { return film->columns * film->rows; }

/* The frames past the end are faded into those at the start. */
static int take_count(const footage *film) {
    return frame_count(film) + (film->endless ? frame_count(film) / 3 : 0);
}

static void draw_nothing(const demo *self, const lofx_camera *camera, lofx_draw_list *list) {
    (void)self;
    (void)camera;
    (void)list;
}

static picture shoot_over(float grey, studio *room, const demo *shown, const lofx_camera *camera) {
    static const demo_type empty_stage = {.draw = draw_nothing};
    demo bare = *shown;
    bare.type = &empty_stage;
    bare.hint.background = (lofx_color){grey, grey, grey, 1};
    return renderer_record(&room->drawer, &bare, camera) ? studio_render(room, room->drawer.list)
                                                         : (picture){0};
}

static void matte_destroy(matte *shot) {
    picture_destroy(&shot->black);
    picture_destroy(&shot->white);
}

/* Each frame shows the middle of the time that it stands for. */
static bool matte_shoot(matte *shot, const footage *film, int take, studio *room, demo *shown,
                        const lofx_camera *camera) {
    demo_run_to(shown, film->start + (take + 0.5) * film->duration / frame_count(film), film->fps);
    *shot = (matte){shoot_over(0, room, shown, camera), shoot_over(1, room, shown, camera)};
    if (!shot->black.pixels || !shot->white.pixels) {
        matte_destroy(shot);
        return false;
    }
    return true;
}

static uint8_t matte_alpha(const matte *shot, int x, int y) {
    const uint8_t *black = picture_at(&shot->black, x, y);
    const uint8_t *white = picture_at(&shot->white, x, y);
    int alpha = 0;
    for (int channel = 0; channel < 3; channel++) {
        const int hidden = 255 - (white[channel] - black[channel]);
        alpha = hidden > alpha ? hidden : alpha;
    }
    return (uint8_t)(alpha < 255 ? alpha : 255);
}

static void widen(vec2s *low, vec2s *high, const matte *shot) {
    for (int y = 0; y < shot->black.height; y++) {
        for (int x = 0; x < shot->black.width; x++) {
            if (matte_alpha(shot, x, y) >= FAINTEST) {
                *low = glms_vec2_minv(*low, (vec2s){{(float)x, (float)y}});
                *high = glms_vec2_maxv(*high, (vec2s){{(float)x + 1, (float)y + 1}});
            }
        }
    }
}

bool footage_frame(const footage *film, studio *room, demo *shown, const lofx_camera *camera,
                   framing *found) {
    vec2s low = {{INFINITY, INFINITY}};
    vec2s high = {{0, 0}};
    for (int take = 0; take < take_count(film); take++) {
        matte shot;
        if (!matte_shoot(&shot, film, take, room, shown, camera)) {
            return false;
        }
        widen(&low, &high, &shot);
        matte_destroy(&shot);
        progress_show("framing", take + 1, take_count(film));
    }
    if (low.x > high.x) {
        report("%s shows nothing from %g to %g s through its preview camera", shown->what,
               film->start, film->start + film->duration);
        return false;
    }
    /* A clear margin keeps filtering from mixing neighbouring frames. */
    const float margin = 1.06f;
    const float width = (float)room->width;
    const float height = (float)room->height;
    *found =
        (framing){(low.x + high.x) / width - 1, 1 - (low.y + high.y) / height,
                  (high.x - low.x + 1) / width * margin, (high.y - low.y + 1) / height * margin};
    return true;
}

static void paste(const footage *film, int take, const matte *shot, uint8_t *pixels) {
    const int frames = frame_count(film);
    const int frame = take % frames;
    const float share =
        take < frames ? 1 : 1 - (float)(frame + 1) / (float)(take_count(film) - frames + 1);
    const size_t width = (size_t)shot->black.width;
    for (int y = 0; y < shot->black.height; y++) {
        const int row = frame / film->columns * shot->black.height + y;
        const int cell = row * film->columns + frame % film->columns;
        uint8_t *texel = pixels + (size_t)cell * width * 4;
        for (int x = 0; x < shot->black.width; x++) {
            const uint8_t *rgb = picture_at(&shot->black, x, y);
            const uint8_t rgba[] = {rgb[0], rgb[1], rgb[2], matte_alpha(shot, x, y)};
            for (int channel = 0; channel < 4; channel++, texel++) {
                *texel = (uint8_t)lroundf(glm_lerp(*texel, rgba[channel], share));
            }
        }
    }
}

bool footage_shoot(const footage *film, studio *room, demo *shown, const lofx_camera *camera,
                   framing part, uint8_t *pixels) {
    lofx_camera zoomed = *camera;
    zoomed.projection[0] /= part.half_width;
    zoomed.projection[5] /= part.half_height;
    zoomed.projection[8] = part.x / part.half_width;
    zoomed.projection[9] = part.y / part.half_height;
    for (int take = 0; take < take_count(film); take++) {
        matte shot;
        if (!matte_shoot(&shot, film, take, room, shown, &zoomed)) {
            return false;
        }
        paste(film, take, &shot, pixels);
        matte_destroy(&shot);
        progress_show("frame", take + 1, take_count(film));
    }
    renderer_warn_dropped(&room->drawer, shown);
    return true;
}
