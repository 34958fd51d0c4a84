/* Prints which GL this raylib was built for. */
#include <rlgl.h>

#include <stdio.h>

int main(void) {
    const int version = rlGetVersion();
    return puts(version == RL_OPENGL_11 ? "1.1" : version == RL_OPENGL_ES_20 ? "es2" : "other") < 0;
}
