/* Plays a raylib game that it is linked into with --wrap, at a fixed step, and saves its last
   frame. The environment gives SHOT (a PNG file), FRAMES, and CLICKS: the frame and the x, y and z
   in the world of each. */
#include <raylib.h>
#include <rlgl.h>

#include <stdlib.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
void __real_BeginMode3D(Camera3D camera);
void __real_EndDrawing(void);

static int frame;
static Camera3D seen;
static Vector2 pointer;

static int frame_count(void) {
    const char *given = getenv("FRAMES");
    return given ? (int)strtol(given, NULL, 10) : 1;
}

bool __wrap_WindowShouldClose(void) { return frame == frame_count(); }

float __wrap_GetFrameTime(void) { return 1.0f / 60; }

Vector2 __wrap_GetMousePosition(void) { return pointer; }

bool __wrap_IsMouseButtonPressed(int button) {
    for (char *rest = getenv("CLICKS"); button == MOUSE_BUTTON_LEFT && rest && *rest;) {
        const long when = strtol(rest, &rest, 10);
        Vector3 place;
        place.x = strtof(rest, &rest);
        place.y = strtof(rest, &rest);
        place.z = strtof(rest, &rest);
        if (when == frame) {
            pointer = seen.fovy > 0 ? GetWorldToScreen(place, seen) : (Vector2){place.x, place.y};
            return true;
        }
    }
    return false;
}

/* To save time, only the last frames are drawn at full size. */
void __wrap_BeginMode3D(Camera3D camera) {
    seen = camera;
    __real_BeginMode3D(camera);
    if (frame < frame_count() - 2) {
        rlViewport(0, 0, GetRenderWidth() / 8, GetRenderHeight() / 8);
    } else {
        rlViewport(0, 0, GetRenderWidth(), GetRenderHeight());
    }
}

void __wrap_EndDrawing(void) {
    if (++frame == frame_count()) {
        rlDrawRenderBatchActive();
        const Image picture = LoadImageFromScreen();
        ExportImage(picture, getenv("SHOT"));
        UnloadImage(picture);
    }
    __real_EndDrawing();
}
/* NOLINTEND(bugprone-reserved-identifier) */
