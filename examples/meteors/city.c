#include "city.h"

#include <GLES2/gl2.h>
#include <stdio.h>

enum { MAX_BOXES = 2048, STARS = 120, FAR_TOWERS = 45 };

typedef struct corner {
    float x, y;
    lofx_rgba8 color;
} corner;

typedef struct batch {
    corner corners[6 * MAX_BOXES];
    int count;
} batch;

static const char vertex_source[] = "uniform mat4 transform;"
                                    "attribute vec2 position;"
                                    "attribute vec4 color;"
                                    "varying lowp vec4 tint;"
                                    "void main() {"
                                    "    gl_Position = transform * vec4(position, 0.0, 1.0);"
                                    "    tint = color;"
                                    "}";
static const char fragment_source[] = "varying lowp vec4 tint;"
                                      "void main() { gl_FragColor = tint; }";

static void attach(GLuint program, GLenum type, const char *source) {
    const GLuint shader = glCreateShader(type);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

bool city_set_up(const lofx_camera *camera) {
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex_source);
    attach(program, GL_FRAGMENT_SHADER, fragment_source);
    glBindAttribLocation(program, 0, "position");
    glBindAttribLocation(program, 1, "color");
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        fputs("the city's shaders do not build\n", stderr);
        return false;
    }
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "transform"), 1, GL_FALSE, camera->projection);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    return true;
}

/* Each box is added twice: the second is its reflection, upside down and foreshortened. */
static void add_box(batch *b, lofx_rect box, lofx_rgba8 bottom, lofx_rgba8 top) {
    static const float steps[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    for (int i = 0; i < 12 && b->count < 6 * MAX_BOXES; i++) {
        const float *step = steps[i % 6];
        b->corners[b->count++] = (corner){box.x + step[0] * box.width,
                                          (box.y + step[1] * box.height) * (i < 6 ? 1 : -0.7f),
                                          step[1] > 0 ? top : bottom};
    }
}

static void add_sky(batch *b) {
    const lofx_rgba8 sunset = {215, 110, 95, 255};
    const lofx_rgba8 dusk = {75, 52, 110, 255};
    const lofx_rgba8 night = {12, 16, 44, 255};
    const lofx_rgba8 star = {200, 205, 240, 255};
    const lofx_rgba8 haze = {82, 52, 96, 255};
    const float left = tower_left(0);
    add_box(b, (lofx_rect){left, 0, VIEW_WIDTH, 6}, sunset, dusk);
    add_box(b, (lofx_rect){left, 6, VIEW_WIDTH, VIEW_HEIGHT - BAY_DEPTH - 6}, dusk, night);
    for (int i = 0; i < STARS; i++) {
        const float size = 0.03f + 0.03f * scatter(3 * i);
        const float x = left + VIEW_WIDTH * scatter(3 * i + 1);
        add_box(b, (lofx_rect){x, 6.5f + 7 * scatter(3 * i + 2), size, size}, star, star);
    }
    for (int i = 0; i < FAR_TOWERS; i++) {
        const float x = left + VIEW_WIDTH * (float)i / FAR_TOWERS;
        add_box(b, (lofx_rect){x, 0, 0.8f, 1.5f + 3.3f * scatter(500 + i)}, sunset, haze);
    }
}

static void add_tower(batch *b, int tower, int floors) {
    const lofx_rgba8 foot = {16, 18, 38, 255};
    const lofx_rgba8 roof = {32, 32, 62, 255};
    const lofx_rgba8 lamp = {255, 212, 125, 255};
    const float left = tower_left(tower) + 0.1f;
    add_box(b, (lofx_rect){left, 0, TOWER_WIDTH - 0.2f, floor_height(floors) + 0.1f}, foot, roof);
    for (int i = 0; i < 4 * floors; i++) {
        if (scatter(64 * tower + i) < 0.45f) {
            const float x = left + 0.17f + 0.3f * (float)(i % 4);
            add_box(b, (lofx_rect){x, floor_height(i / 4) + 0.15f, 0.16f, 0.2f}, lamp, lamp);
        }
    }
}

void city_draw(const game *g) {
    static batch b;
    b.count = 0;
    add_sky(&b);
    for (int i = 0; i < TOWERS; i++) {
        add_tower(&b, i, g->floors[i]);
    }
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT); /* particles test depth */
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(corner), &b.corners[0].x);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(corner), &b.corners[0].color);
    glDrawArrays(GL_TRIANGLES, 0, b.count);
}
