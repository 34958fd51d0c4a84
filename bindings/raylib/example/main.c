/* Powder kegs: click on a keg to set it off, and clear the yard in as few clicks as you can. */
#define LOFX_RAYLIB_IMPLEMENTATION
#include <lofx_raylib.h>

#include "yard.h"

#include <raymath.h>
#include <rlgl.h>

typedef struct Keg {
    Vector3 position;
    float fuse; /* the seconds left, once it is lit */
    bool lit, gone;
} Keg;

enum { KEG_COUNT = 10 };

static const Vector2 places[KEG_COUNT] = {
    {-5.5f, 3},    {-1.5f, -0.5f}, {-2.4f, -2.4f}, {-4.4f, -3},   {-5.2f, -2.2f},
    {0.2f, -3.4f}, {-0.6f, 3.6f},  {0.3f, 4.2f},   {5.6f, -3.6f}, {6.4f, -3}};
static Keg kegs[KEG_COUNT];
static int clicks;

static void StartRound(void) {
    for (int i = 0; i < KEG_COUNT; i++) {
        kegs[i] = (Keg){.position = {places[i].x, 0, places[i].y}};
    }
    clicks = 0;
}

static void Explode(LofxScene fx, Keg *keg) {
    keg->gone = true;
    PlayLofxEffect(fx, "keg", keg->position);
    for (Keg *other = kegs; other < kegs + KEG_COUNT; other++) {
        if (!other->lit && Vector3Distance(other->position, keg->position) < 2.9f) {
            other->lit = true;
            other->fuse = 0.4f;
        }
    }
}

static void Click(LofxScene fx, Ray ray) {
    for (Keg *keg = kegs; keg < kegs + KEG_COUNT; keg++) {
        const Vector3 middle = {keg->position.x, 0.5f, keg->position.z};
        if (!keg->gone && GetRayCollisionSphere(ray, middle, 0.6f).hit) {
            clicks++;
            Explode(fx, keg);
            return;
        }
    }
    const float distance = -ray.position.y / ray.direction.y;
    PlayLofxEffect(fx, "miss", Vector3Add(ray.position, Vector3Scale(ray.direction, distance)));
}

/* Returns how many are left. */
static int UpdateKegs(LofxScene fx, float dt) {
    Matrix transforms[KEG_COUNT];
    int left = 0;
    for (Keg *keg = kegs; keg < kegs + KEG_COUNT; keg++) {
        keg->fuse -= keg->lit ? dt : 0;
        if (!keg->gone && keg->fuse < 0) {
            Explode(fx, keg);
        } else if (!keg->gone) {
            transforms[left++] = MatrixTranslate(keg->position.x, 0, keg->position.z);
        }
    }
    PlaceKegs(fx, transforms, left);
    return left;
}

int main(void) {
    InitWindow(960, 540, "Powder kegs");
    SetTargetFPS(60);
    const LofxScene fx = LoadLofxScene("kegs.json");
    if (!IsLofxSceneValid(fx)) {
        CloseWindow();
        return 1;
    }
    const Camera3D camera = {{2, 7.5f, 14}, {0, 0.6f, 0}, {0, 1, 0}, 38, CAMERA_PERSPECTIVE};
    rlSetClipPlanes(2, 100); /* raylib's ES 2 shader is too coarse for its default range */
    LoadYard(fx);
    StartRound();

    while (!WindowShouldClose()) {
        if (IsMouseButtonPressed(MOUSE_BUTTON_LEFT)) {
            Click(fx, GetScreenToWorldRay(GetMousePosition(), camera));
        }
        if (IsKeyPressed(KEY_SPACE)) {
            StartRound();
        }
        const int left = UpdateKegs(fx, GetFrameTime());
        UpdateLofxScene(fx, GetFrameTime());

        BeginDrawing();
        BeginMode3D(camera);
        while (NextLofxReflection(fx)) {
            DrawYard();
            DrawLofxScene(fx);
        }
        DrawYard();
        DrawLofxScene(fx);
        EndMode3D();
        DrawScore(left, clicks);
        EndDrawing();
    }

    UnloadYard();
    UnloadLofxScene(fx);
    CloseWindow();
    return 0;
}
