/* A game's GL state: how to make all of it unusual, and how to tell whether any has changed. */
#ifndef TESTS_GL_GAME_STATE_H
#define TESTS_GL_GAME_STATE_H

typedef struct game_state {
    int count;
    struct game_setting {
        unsigned name;
        int index;
        double values[16];
    } settings[1024];
} game_state;

void game_state_upset(void);

void game_state_read(game_state *state);
void game_state_expect(const game_state *expected);

#endif
