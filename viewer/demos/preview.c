/* One preset or effect file, as its "preview" asks to be shown. */
#include "demos/backdrop.h"
#include "demos/demo.h"

typedef struct preview {
    backdrop stage;
    lofx_effect *effect;
    lofx_instance held;
} preview;

/* An effect that knows of no ground, such as one that falls from the origin, is shown whole. */
static bool expects_ground(const lofx_effect_desc *desc) {
    bool expects = false;
    for (const lofx_emitter_desc *e = desc->emitters; e < desc->emitters + desc->emitter_count;
         e++) {
        expects = expects || e->collision.response != LOFX_RESPONSE_NONE || e->weather.y > 0;
    }
    return expects;
}

static bool create(demo *self) {
    preview *state = self->state;
    state->effect = demo_cast(self, self->what, 1);
    if (!state->effect) {
        return false;
    }
    self->hint = lofx_effect_get_desc(state->effect)->preview;
    demo_add_cue(self, state->effect, self->hint.position, 0, self->hint.repeat);
    self->cues[0].aim = self->hint.aim;
    const bool created = backdrop_create(&state->stage, self->ctx, &self->hint);
    state->stage.solid = expects_ground(lofx_effect_get_desc(state->effect));
    return created;
}

static void destroy(demo *self) {
    preview *state = self->state;
    backdrop_destroy(&state->stage);
}

static void draw(const demo *self, const lofx_camera *camera, lofx_draw_list *list) {
    const preview *state = self->state;
    if (!self->hint.flat) {
        backdrop_draw(&state->stage, camera, list);
    }
}

/* Plays another copy under the pointer, which follows it until the button is let go. */
static void touch(demo *self, demo_touch phase, lofx_vec3 point) {
    preview *state = self->state;
    point.y = self->hint.flat ? point.y : self->hint.position.y;
    if (phase == DEMO_PRESS) {
        lofx_play_desc play = self->cues[0].play;
        play.position = point;
        state->held = lofx_play_with(self->world, state->effect, &play);
    } else if (phase == DEMO_DRAG) {
        lofx_move(self->world, state->held, point);
    } else {
        lofx_stop(self->world, state->held);
    }
}

const demo_type preview_demo = {
    .state_size = sizeof(preview),
    .create = create,
    .destroy = destroy,
    .draw = draw,
    .touch = touch,
};
