/* The tests of lofx_raylib.h, in a real raylib window. Run it in a folder that holds `files`. */
#include <lofx_raylib.h>
#include <raymath.h>
#include <rlgl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 240, HEIGHT = 160 };

static int checks, failures;
static char warnings[4096];
static Color seen[HEIGHT][WIDTH], expected[HEIGHT][WIDTH];

static const Camera3D above = {{0, 10, 0}, {0, 0, 0}, {0, 0, -1}, 16, CAMERA_ORTHOGRAPHIC};
static const Camera3D ahead = {{2, 3, 8}, {0, 1, 0}, {0, 1, 0}, 45, CAMERA_PERSPECTIVE};

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define EXPECT_DOT(x, y, area) EXPECT(is_dot((Vector2){x, y}, area))
#define EXPECT_REFUSED(call, cause)                                                                \
    (warnings[0] = 0, EXPECT(!(call) && strstr(warnings, cause) && strstr(GetLofxError(), cause)))

static void expect(bool holds, const char *condition, int line) {
    checks++;
    if (!holds) {
        failures++;
        printf("FAILED: suite.c:%d: %s\n%s", line, condition, warnings);
    }
}

static void keep_warning(int level, const char *format, va_list arguments) {
    const size_t used = strlen(warnings);
    if (level >= LOG_WARNING && strncmp(format, "LOFX", 4) == 0) {
        vsnprintf(warnings + used, sizeof warnings - used, format, arguments);
    }
}

/* ---- Pictures ---- */

static void begin(void) {
    BeginDrawing();
    ClearBackground(BLACK);
}

static void end(Color picture[HEIGHT][WIDTH]) {
    rlDrawRenderBatchActive();
    const Image image = LoadImageFromScreen();
    memcpy(picture, image.data, sizeof seen);
    UnloadImage(image);
    EndDrawing();
}

static void shoot(LofxScene fx, const Camera3D *camera, Color picture[HEIGHT][WIDTH]) {
    begin();
    if (camera) {
        DrawLofxScene3D(fx, *camera);
    } else {
        DrawLofxScene(fx);
    }
    end(picture);
}

/* Whether what is bright has its middle there, and about that many pixels; or any, for 0. */
static bool is_dot(Vector2 place, float area) {
    Vector3 sum = {0, 0, 0};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const bool bright = ((seen[y][x].r | seen[y][x].g | seen[y][x].b) & 128) != 0;
            sum = bright ? Vector3Add(sum, (Vector3){(float)x + 0.5f, (float)y + 0.5f, 1}) : sum;
        }
    }
    const Vector2 middle = {sum.x / sum.z, sum.y / sum.z};
    const bool is =
        Vector2Distance(middle, place) < 1 && (area == 0 || fabsf(sum.z / area - 1) < 0.1f);
    if (!is) {
        printf("%g pixels at %g, %g\n", sum.z, middle.x, middle.y);
    }
    return is;
}

static bool is_color(int x, int y, Color color) {
    const Color got = seen[y][x];
    return abs(got.r - color.r) + abs(got.g - color.g) + abs(got.b - color.b) < 12;
}

static double psnr(void) {
    double sum = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const Color a = seen[i / WIDTH][i % WIDTH];
        const Color b = expected[i / WIDTH][i % WIDTH];
        sum += (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
    }
    return 10 * log10(255.0 * 255 * 3 * WIDTH * HEIGHT / sum);
}

/* ---- Scenes ---- */

static const Color red = {255, 0, 0, 255}, green = {0, 255, 0, 255}, blue = {0, 0, 255, 255};

static void run(LofxScene fx, int steps) {
    for (int i = 0; i < steps; i++) {
        UpdateLofxScene(fx, 1.0f / 60);
    }
}

/* Its effect "dot" is a white square, one metre wide, that stays where it is played. */
static LofxScene dot_3d(Vector3 place) {
    const LofxScene fx = GenLofxScene3D();
    EXPECT(AddLofxParticles(fx, "dot", "files/dot.json", 2));
    PlayLofxEffect(fx, "dot", place);
    run(fx, 1);
    return fx;
}

/* A metre is 10 pixels. */
static LofxScene dot_2d(Vector2 place) {
    const LofxScene fx = LoadLofxScene("files/scene.json");
    PlayLofxEffect2D(fx, "dot", place);
    run(fx, 1);
    return fx;
}

static void draw_checks(void) {
    for (int i = 0; i < 24 * 16; i++) {
        const int x = i % 24;
        const int y = i / 24;
        DrawRectangle(10 * x, 10 * y, 10, 10,
                      ColorFromHSV((float)(15 * x + 7 * y), 0.6f, (x + y) % 2 ? 0.8f : 0.3f));
    }
}

/* ---- Tests ---- */

static void follows_2d_cameras(void) {
    const LofxScene fx = dot_2d((Vector2){20, 10});
    const Camera2D camera = {{100, 30}, {5, 0}, 90, 2};
    const Vector2 place = GetWorldToScreen2D((Vector2){20, 10}, camera);
    shoot(fx, NULL, seen);
    EXPECT_DOT(20, 10, 100);
    begin();
    BeginMode2D(camera);
    DrawLofxScene(fx);
    EndMode2D();
    end(seen);
    EXPECT(is_dot(place, 400));
    begin();
    DrawLofxScene2D(fx, camera);
    end(seen);
    EXPECT(is_dot(place, 400));
    begin();
    BeginMode2D(camera);
    rlPushMatrix();
    rlTranslatef(10, 0, 0);
    DrawLofxScene(fx);
    rlPopMatrix();
    EndMode2D();
    end(seen);
    EXPECT_DOT(place.x, place.y + 20, 400);
    UnloadLofxScene(fx);

    const LofxScene deep = dot_3d((Vector3){50, 60, 30}); /* not flat, and off the plane */
    SetLofxFloat(deep, "dot.size", 10);
    shoot(deep, NULL, seen);
    EXPECT_DOT(50, 60, 100);
    UnloadLofxScene(deep);
}

static void follows_3d_cameras_and_depth(void) {
    const Vector3 place = {-2, 2, 1};
    const LofxScene fx = dot_3d(place);
    const Camera3D cameras[] = {ahead, above};
    for (const Camera3D *camera = cameras; camera < cameras + 2; camera++) {
        shoot(fx, camera, expected);
        begin();
        BeginMode3D(*camera);
        DrawLofxScene(fx);
        EndMode3D();
        end(seen);
        EXPECT(is_dot(GetWorldToScreen(place, *camera), 0) && psnr() > 60);
    }
    begin();
    BeginMode3D(above);
    DrawCube((Vector3){-3, 4, 1}, 2, 1, 2, (Color){0, 0, 99, 255}); /* hides its left half */
    DrawCube((Vector3){-1, 0, 1}, 2, 1, 2, (Color){0, 0, 99, 255});
    DrawLofxScene(fx);
    EndMode3D();
    end(seen);
    EXPECT_DOT(102.5f, 90, 50);
    UnloadLofxScene(fx);
}

/* Particles, water and post-effects, none of them in the middle. */
static LofxScene busy_scene(void) {
    const LofxScene fx = dot_3d((Vector3){-2, 2, 1});
    EXPECT(AddLofxEffect(fx, "pond", "water") && AddLofxEffect(fx, "blur", "tilt_shift") &&
           AddLofxEffect(fx, "glow", "glow") && SetLofxFloat(fx, "blur.center", 0.2f) &&
           SetLofxText(fx, "pond.tint", "#80c0ff"));
    PlayLofxEffect(fx, "pond", (Vector3){1, 0, 1});
    run(fx, 20);
    return fx;
}

static void draw_busy(LofxScene fx) {
    draw_checks();
    BeginMode3D(ahead);
    DrawLofxScene(fx);
    EndMode3D();
}

static void draws_into_a_render_texture(void) {
    const LofxScene fx = busy_scene();
    begin();
    draw_busy(fx);
    end(expected);
    const RenderTexture2D whole = LoadRenderTexture(WIDTH, HEIGHT);
    BeginTextureMode(whole);
    ClearBackground(BLACK);
    draw_busy(fx);
    EndTextureMode();
    begin();
    DrawTextureRec(whole.texture, (Rectangle){0, 0, WIDTH, -HEIGHT}, Vector2Zero(), WHITE);
    end(seen);
    EXPECT(psnr() > 60);
    UnloadLofxScene(fx);

    const LofxScene dot = dot_3d((Vector3){4, 0, 2});
    const RenderTexture2D small = LoadRenderTexture(64, 64);
    BeginTextureMode(small);
    ClearBackground(BLANK);
    DrawLofxScene3D(dot, above);
    EndTextureMode();
    begin();
    DrawTextureRec(small.texture, (Rectangle){0, 0, 64, -64}, Vector2Zero(), WHITE);
    end(seen);
    EXPECT_DOT(48, 40, 16);
    UnloadLofxScene(dot);
    UnloadRenderTexture(small);
    UnloadRenderTexture(whole);
}

static void stays_inside_the_scissor(void) {
    static Color whole[HEIGHT][WIDTH];
    const LofxScene fx = busy_scene();
    begin();
    draw_busy(fx);
    end(whole);
    begin();
    draw_checks();
    end(expected);
    memcpy(seen, whole, sizeof seen);
    EXPECT(psnr() < 25);
    for (int y = 30; y < 130; y++) {
        memcpy(&expected[y][40], &whole[y][40], 90 * sizeof(Color));
    }
    begin();
    draw_checks();
    BeginScissorMode(40, 30, 90, 100);
    DrawLofxScene3D(fx, ahead);
    EndScissorMode();
    end(seen);
    EXPECT(psnr() > 40); /* the blur reads beyond the scissor, where the water was left out */
    for (int y = 30; y < 130; y++) {
        memcpy(&expected[y][40], &seen[y][40], 90 * sizeof(Color));
    }
    EXPECT(isinf(psnr()));
    UnloadLofxScene(fx);
}

/* raylib's drawing must not change for a scene that is drawn, out of sight, in the midst of it. */
static void draw_around(LofxScene fx, Texture2D texture, Shader shader, Model model) {
    BeginShaderMode(shader);
    BeginBlendMode(BLEND_ADDITIVE);
    DrawTexture(texture, 0, 0, WHITE);
    BeginScissorMode(0, 0, 1, 1);
    DrawLofxScene3D(fx, ahead);
    EndScissorMode();
    DrawTexture(texture, 20, 20, WHITE);
    DrawText("batch", 100, 10, 20, GREEN);
    EndBlendMode();
    EndShaderMode();
    BeginMode3D(ahead);
    DrawModel(model, Vector3Zero(), 1, WHITE);
    BeginScissorMode(0, 0, 1, 1);
    DrawLofxScene(fx);
    EndScissorMode();
    DrawCube((Vector3){1, 0, -1}, 2, 2, 2, Fade(RED, 0.5f));
    DrawModel(model, (Vector3){-1, 0.5f, -1}, 1, SKYBLUE);
    DrawGrid(8, 1);
    EndMode3D();
    DrawCircle(200, 120, 30, Fade(YELLOW, 0.5f));
    DrawPixel(0, 0, BLACK);
}

static void leaves_raylib_as_it_was(void) {
    static const char swapped[] =
        "#version %s\nprecision mediump float; %s vec2 fragTexCoord; uniform sampler2D texture0; %s"
        "void main() { %s(texture0, fragTexCoord).bgra; }";
    const bool is_es = rlGetVersion() == RL_OPENGL_ES_20;
    const Shader shader = LoadShaderFromMemory(
        NULL, is_es ? TextFormat(swapped, "100", "varying", "", "gl_FragColor = texture2D")
                    : TextFormat(swapped, "330", "in", "out vec4 color;", "color = texture"));
    const Image image = GenImageChecked(64, 64, 8, 8, ORANGE, DARKBLUE);
    const Texture2D texture = LoadTextureFromImage(image);
    const Model model = LoadModelFromMesh(GenMeshCube(2, 2, 2));
    model.materials[0].maps[MATERIAL_MAP_DIFFUSE].texture = texture;
    begin();
    draw_around((LofxScene){NULL}, texture, shader, model);
    end(expected);
    const LofxScene fx = busy_scene();
    begin();
    draw_around(fx, texture, shader, model);
    end(seen);
    EXPECT(isinf(psnr()));
    UnloadLofxScene(fx);
    UnloadModel(model);
    UnloadTexture(texture);
    UnloadImage(image);
    UnloadShader(shader);
}

static void keeps_its_place_in_the_batch(void) {
    const LofxScene fx = dot_2d((Vector2){20, 10});
    begin();
    DrawRectangle(0, 0, 20, 20, red);
    DrawLofxScene(fx);
    DrawRectangle(20, 0, 20, 20, blue);
    end(seen);
    EXPECT(is_color(5, 10, red) && is_color(17, 10, WHITE) && is_color(22, 10, blue));

    EXPECT(AddLofxEffect(fx, "flash", "flash") && SetLofxColor(fx, "flash.color", green) &&
           SetLofxFloat(fx, "flash.strength", 1));
    begin();
    DrawLofxStages(fx, LOFX_WORLD_STAGES);
    end(seen);
    EXPECT_DOT(20, 10, 100);
    shoot(fx, NULL, seen);
    EXPECT(is_color(100, 100, green));
    UnloadLofxScene(fx);
}

static void takes_textures(void) {
    const LofxScene fx = dot_2d((Vector2){20, 10});
    Image image = GenImageColor(16, 16, red);
    ImageDrawRectangle(&image, 0, 8, 16, 8, (Color){0, 255, 0, 128});
    const Texture2D straight = LoadTextureFromImage(image);
    EXPECT(SetLofxTexture(fx, "dot.texture", straight));
    UnloadTexture(straight);
    shoot(fx, NULL, seen);
    EXPECT(is_color(20, 6, red) && is_color(20, 13, (Color){0, 128, 0, 255}));

    const Texture2D shared = LoadTextureFromImage(image);
    EXPECT(ShareLofxTexture(fx, "dot.texture", shared));
    shoot(fx, NULL, seen);
    EXPECT(is_color(20, 6, red));
    ImageClearBackground(&image, blue);
    UpdateTexture(shared, image.data);
    shoot(fx, NULL, seen);
    EXPECT(is_color(20, 6, blue));

    ImageClearBackground(&image, green);
    ImageFormat(&image, PIXELFORMAT_UNCOMPRESSED_R8G8B8);
    EXPECT(SetLofxImage(fx, "dot.texture", image));
    shoot(fx, NULL, seen);
    EXPECT(is_color(20, 6, green));
    UnloadLofxScene(fx);
    UnloadTexture(shared);
    UnloadImage(image);
}

/* How high a ball that flies up from (x, 1, 0) is when it hits something, or 0. */
static float height_of_hit(LofxScene fx, float x) {
    lofx_event event = {0};
    PlayLofxEffect(fx, "ball", (Vector3){x, 1, 0});
    for (int i = 0; i < 60 && !lofx_scene_poll(fx.scene, &event); i++) {
        run(fx, 1);
    }
    return event.position.y;
}

static void takes_meshes_as_a_level(void) {
    const LofxScene fx = GenLofxScene3D();
    AddLofxParticles(fx, "ball", "files/ball.json", 8);
    const Mesh meshes[] = {GenMeshCube(2, 2, 2), GenMeshCylinder(1, 1, 8)}; /* indexed, and not */
    const Matrix places[] = {MatrixTranslate(0, 5, 0), MatrixTranslate(9, 7, 0.1f)};
    EXPECT(SetLofxLevel(fx, meshes, places, 2));
    EXPECT(fabsf(height_of_hit(fx, 0.2f) - 4) < 0.01f &&
           fabsf(height_of_hit(fx, 9.2f) - 7) < 0.01f);
    Model model = LoadModelFromMesh(meshes[0]);
    model.transform = MatrixTranslate(9, 3, 0);
    EXPECT(SetLofxLevelModel(fx, model));
    EXPECT(fabsf(height_of_hit(fx, 9.2f) - 2) < 0.01f && height_of_hit(fx, 0.2f) == 0);
    meshes[0].indices[0] = 999;
    EXPECT_REFUSED(SetLofxLevel(fx, meshes, NULL, 1), "an index with no vertex");
    EXPECT_REFUSED(SetLofxLevel(fx, &(Mesh){0}, NULL, 1), "no triangles");
    EXPECT_REFUSED(SetLofxLevelModel(fx, LoadModel("absent.obj")), "the model has no meshes");
    EXPECT_REFUSED(SetLofxLevel(fx, meshes, NULL, -1), "the count is negative");
    EXPECT_REFUSED(SetLofxLevel(fx, NULL, NULL, 1), "the meshes are NULL");
    EXPECT(fabsf(height_of_hit(fx, 9.2f) - 2) < 0.01f);
    EXPECT(SetLofxLevel(fx, NULL, NULL, 0) && height_of_hit(fx, 9.2f) == 0);
    UnloadModel(model);
    UnloadMesh(meshes[1]);
    UnloadLofxScene(fx);
}

static void lights_and_shadows_meshes(void) {
    const LofxScene fx = GenLofxScene3D();
    Mesh cube = GenMeshCube(2, 2, 2);
    const Matrix places[] = {MatrixTranslate(-6, 3, 0), MatrixTranslate(2, 3, -4)};
    EXPECT(AddLofxEffect(fx, "lit", "hemisphere") && SetLofxColor(fx, "lit.light.sky", red) &&
           SetLofxMesh(fx, "lit", cube) && SetLofxMeshTransforms(fx, "lit", places, 2));
    shoot(fx, &above, seen);
    EXPECT(is_dot((Vector2){100, 60}, 800) && is_color(60, 80, red));

    EXPECT(AddLofxEffect(fx, "shadow", "planar_shadow") &&
           SetLofxColor(fx, "shadow.color", BLACK) &&
           SetLofxVector3(fx, "shadow.light", (Vector3){-1, 1, 0}) &&
           SetLofxMesh(fx, "shadow", cube) && SetLofxMeshTransforms(fx, "shadow", places, 1));
    BeginDrawing();
    ClearBackground(green);
    DrawLofxScene3D(fx, above);
    end(seen);
    EXPECT(is_color(90, 80, BLACK) && is_color(120, 80, green) && is_color(60, 80, red));

    Vector3 posed[24];
    for (int i = 0; i < 24; i++) {
        posed[i] = Vector3Scale(((const Vector3 *)cube.vertices)[i], 0.5f);
    }
    cube.animVertices = &posed[0].x;
    EXPECT(SetLofxMesh(fx, "lit", cube));
    cube.animVertices = NULL;
    shoot(fx, &above, seen);
    EXPECT_DOT(100, 60, 200);
    EXPECT_REFUSED(SetLofxMesh(fx, "lot", cube), "lot: the scene has no hemisphere");
    EXPECT_REFUSED(SetLofxMeshTransforms(fx, "lit", places, 1 << 30), "LOFX_MAX_MESH_COPIES");
    EXPECT_REFUSED(SetLofxMeshTransforms(fx, "lit", NULL, 1), "the transforms are NULL");
    UnloadMesh(cube);
    UnloadLofxScene(fx);
}

static void draws_particles_as_meshes(void) {
    const LofxScene fx = dot_3d((Vector3){4, 1, 2});
    const Mesh bar = GenMeshCube(4, 1, 1);
    EXPECT(SetLofxParticleMesh(fx, "dot.model", bar) && SetLofxFloat(fx, "dot.size", 4) &&
           SetLofxFloat(fx, "dot.shading", 0));
    UnloadMesh(bar);
    shoot(fx, &above, seen);
    EXPECT_DOT(160, 100, 400);
    EXPECT(SetLofxText(fx, "dot.model", "files/triangle.obj"));
    EXPECT_REFUSED(SetLofxParticleMesh(fx, "dot.model", (Mesh){0}), "model");
    UnloadLofxScene(fx);
}

static void draw_red_cube(LofxScene fx) {
    ClearBackground(BLACK);
    DrawCube((Vector3){-1, 1.5f, 0}, 1, 1, 1, red);
    DrawLofxScene(fx);
}

static LofxScene dot_over_a_mirror(void) {
    const LofxScene fx = dot_3d((Vector3){2, 1.5f, 0});
    EXPECT(AddLofxEffect(fx, "pond", "water") && SetLofxFloat(fx, "pond.mirror", 1) &&
           SetLofxFloat(fx, "pond.reflection", 1) && SetLofxFloat(fx, "pond.highlights", 0));
    return fx;
}

static bool is_color_at(Vector3 place, Color color) {
    const Vector2 pixel = GetWorldToScreen(place, ahead);
    const Color got = seen[(int)pixel.y][(int)pixel.x];
    return abs(got.r - color.r) < 55 && abs(got.g - color.g) < 55 && abs(got.b - color.b) < 55;
}

static void reflects_the_game_in_water(void) {
    const LofxScene fx = dot_over_a_mirror();
    int reflections = 0;
    BeginDrawing();
    BeginMode3D(ahead);
    for (; NextLofxReflection(fx); reflections++) {
        draw_red_cube(fx);
    }
    draw_red_cube(fx);
    EndMode3D();
    end(seen);
    for (int side = -1; side <= 1; side += 2) {
        EXPECT(is_color_at((Vector3){-1, 1.5f * (float)side, 0}, red));
        EXPECT(is_color_at((Vector3){2, 1.5f * (float)side, 0}, WHITE));
    }
    EXPECT(reflections == 1);
    UnloadLofxScene(fx);
}

/* Water shows a reflection only to the very camera that it was taken for. */
static void reflects_for_a_camera_that_is_passed(void) {
    const LofxScene fx = dot_over_a_mirror();
    Camera3D camera = ahead;
    for (int i = 0; i < 4; i++) {
        camera.fovy += 0.7f;
        BeginDrawing();
        BeginMode3D(camera);
        while (NextLofxReflection(fx)) {
            ClearBackground(red);
        }
        EndMode3D();
        ClearBackground(BLACK);
        DrawLofxScene3D(fx, camera);
        end(seen);
        EXPECT(is_color_at(Vector3Zero(), red));
    }
    BeginDrawing();
    BeginMode3D(ahead);
    lofx_camera foggy = GetLofxCamera();
    foggy.fog = (lofx_fog){.mode = LOFX_FOG_LINEAR, .start = 100, .end = 200};
    while (NextLofxReflectionPro(fx, foggy)) {
        ClearBackground(blue);
    }
    ClearBackground(BLACK);
    DrawLofxScenePro(fx, foggy, LOFX_STAGE_ALL);
    EndMode3D();
    end(seen);
    EXPECT(is_color_at(Vector3Zero(), blue));
    UnloadLofxScene(fx);
}

static void reflects_under_a_pushed_matrix(void) {
    const LofxScene fx = dot_over_a_mirror();
    BeginDrawing();
    BeginMode3D(ahead);
    rlPushMatrix();
    rlTranslatef(1.5f, 0, 0);
    while (NextLofxReflection(fx)) {
        draw_red_cube(fx);
    }
    draw_red_cube(fx);
    rlPopMatrix();
    DrawCube((Vector3){-3, 3, 0}, 1, 1, 1, blue);
    EndMode3D();
    end(seen);
    for (int side = -1; side <= 1; side += 2) {
        EXPECT(is_color_at((Vector3){0.5f, 1.5f * (float)side, 0}, red));
        EXPECT(is_color_at((Vector3){3.5f, 1.5f * (float)side, 0}, WHITE));
    }
    EXPECT(is_color_at((Vector3){-3, 3, 0}, blue));
    UnloadLofxScene(fx);
}

/* It has a transform of its own, and a post-effect that would turn the whole reflection green. */
static void reflects_another_scene(void) {
    const LofxScene fx = dot_over_a_mirror();
    const LofxScene other = dot_3d((Vector3){0, -2, 0});
    EXPECT(AddLofxEffect(other, "flash", "flash") && SetLofxColor(other, "flash.color", green) &&
           SetLofxFloat(other, "flash.strength", 1) && SetLofxColor(other, "dot.color", blue));
    BeginDrawing();
    BeginMode3D(ahead);
    while (NextLofxReflection(fx)) {
        draw_red_cube(fx);
        rlPushMatrix();
        rlTranslatef(0.5f, 3.5f, 0);
        DrawLofxScene(other);
        rlPopMatrix();
    }
    draw_red_cube(fx);
    EndMode3D();
    end(seen);
    EXPECT(is_color_at((Vector3){-1, -1.5f, 0}, red));
    EXPECT(is_color_at((Vector3){0.5f, -1.5f, 0}, blue));
    UnloadLofxScene(other);
    UnloadLofxScene(fx);
}

static void plays_and_steers(void) {
    const LofxScene fx = GenLofxScene2D(LOFX_FLAT_SIDE, 10);
    AddLofxParticles(fx, "ball", "files/ball.json", 8);
    PreloadLofxScene(fx);
    const LofxInstance id = PlayLofxEffectEx(fx, "ball", Vector3Zero(), (Vector3){1, 0, 0}, 2, red);
    MoveLofxEffect2D(fx, id, (Vector2){20, 50});
    UpdateLofxScene(fx, 0);
    run(fx, 30);
    shoot(fx, NULL, seen);
    EXPECT(is_dot((Vector2){120, 50}, 400) && is_color(120, 50, red));
    EXPECT(IsLofxEffectPlaying(fx, id));
    run(fx, 300);
    EXPECT(!IsLofxEffectPlaying(fx, id));

    AddLofxParticles(fx, "tracer", "media/presets/tracer.json", 1);
    SetLofxText(fx, "tracer.on_death", "{\"event\": true}");
    const LofxInstance shot = FireLofxEffect(fx, "tracer", Vector3Zero(), (Vector3){200, 0, 0});
    SetLofxEffectTarget(fx, shot, (Vector3){90, 0, 0});
    lofx_event event = {0};
    for (int i = 0; i < 60 && !lofx_scene_poll(fx.scene, &event); i++) {
        run(fx, 1);
    }
    EXPECT(fabsf(event.position.x - 90) < 2);

    AddLofxParticles(fx, "fire", "media/presets/fire.json", 1);
    const LofxInstance fire = PlayLofxEffect2D(fx, "fire", (Vector2){100, 100});
    run(fx, 200);
    EXPECT(IsLofxEffectPlaying(fx, fire));
    StopLofxEffect(fx, fire);
    run(fx, 200);
    EXPECT(!IsLofxEffectPlaying(fx, fire));
    UnloadLofxScene(fx);
}

/* Serves "packed/NAME" from "files/NAME", as a game's archive might. */
static unsigned char *load_packed(const char *name, int *size) {
    SetLoadFileDataCallback(NULL);
    unsigned char *data = LoadFileData(TextFormat("files/%s", GetFileName(name)), size);
    SetLoadFileDataCallback(load_packed);
    return data;
}

static void reads_through_raylib(void) {
    SetLoadFileDataCallback(load_packed);
    const LofxScene fx = LoadLofxScene("packed/scene.json");
    EXPECT(SetLofxText(fx, "dot.texture", "packed/white.png") && SetLofxFloat(fx, "dot.size", 3));
    PlayLofxEffect2D(fx, "dot", (Vector2){20, 20});
    run(fx, 1);
    EXPECT(ReloadLofxScene(fx, "packed/scene.json"));
    SetLoadFileDataCallback(NULL);
    EXPECT_REFUSED(ReloadLofxScene(fx, "files/dot.json"), "a scene file is needed");
    shoot(fx, NULL, seen);
    EXPECT_DOT(20, 20, 100);
    UnloadLofxScene(fx);
}

static void names_each_failure(void) {
    EXPECT_REFUSED(LoadLofxScene("absent.json").scene, "absent.json: cannot be read");
    EXPECT_REFUSED(LoadLofxScene(NULL).scene, "the file name is NULL");
    EXPECT_REFUSED(LoadLofxScene("files").scene, "files: cannot be read");
    EXPECT_REFUSED(LoadLofxScene("huge.json").scene, "larger than the limit");
    EXPECT_REFUSED(GenLofxScene2D(LOFX_FLAT_SIDE, 0).scene, "pixels_per_meter");
    EXPECT(!GetLofxRenderer());

    const LofxScene fx = dot_2d((Vector2){20, 10});
    EXPECT_REFUSED(AddLofxEffect(fx, "a", "glwo"), "the nearest is \"glow\"");
    EXPECT_REFUSED(AddLofxParticles(fx, "a", "files/scene.json", 1), "files/scene.json");
    EXPECT_REFUSED(SetLofxText(fx, "dot.texture", "gone%s.png"), "gone%s.png");
    EXPECT_REFUSED(SetLofxFloat(fx, "dot.rate", -1), "out of range");
    EXPECT_REFUSED(SetLofxTexture(fx, "dot.texture", (Texture2D){0}), "not loaded");
    EXPECT_REFUSED(ShareLofxTexture(fx, "dot.texture", (Texture2D){0}), "not loaded");
    EXPECT_REFUSED(SetLofxImage(fx, "dot.texture", (Image){0}), "empty");
    EXPECT_REFUSED(PlayLofxEffect2D(fx, "dto", Vector2Zero()).generation, "nearest is \"dot\"");
    shoot(fx, NULL, seen);
    EXPECT_DOT(20, 10, 100);
    UnloadLofxScene(fx);

    const LofxScene none = {NULL};
    const LofxInstance id = PlayLofxEffectEx(none, "a", Vector3Zero(), Vector3Zero(), 1, WHITE);
    MoveLofxEffect(none, id, Vector3Zero());
    run(none, 1);
    shoot(none, &ahead, seen);
    EXPECT(!IsLofxSceneValid(none) && !IsLofxEffectPlaying(none, id) && !NextLofxReflection(none) &&
           !SetLofxFloat(none, "a.b", 1) && !SetLofxLevel(none, NULL, NULL, 0));
    UnloadLofxScene(none);
}

static void run_tests(lofx_path path) {
    SetLofxPath(path);
    const LofxScene first = GenLofxScene3D();
    EXPECT(IsLofxSceneValid(first));
    const lofx_gl_info *info = lofx_gl_get_info(GetLofxRenderer());
    printf("  %s, %s path\n", info->version, lofx_path_name(info->path));
    EXPECT(path == LOFX_PATH_AUTO || info->path == path);
    warnings[0] = 0;
    follows_2d_cameras();
    follows_3d_cameras_and_depth();
    if (rlGetVersion() != RL_OPENGL_11) { /* which has no render textures */
        draws_into_a_render_texture();
    }
    stays_inside_the_scissor();
    leaves_raylib_as_it_was();
    keeps_its_place_in_the_batch();
    takes_textures();
    reflects_the_game_in_water();
    reflects_for_a_camera_that_is_passed();
    reflects_under_a_pushed_matrix();
    reflects_another_scene();
    plays_and_steers();
    EXPECT(!warnings[0]);
    takes_meshes_as_a_level();
    lights_and_shadows_meshes();
    draws_particles_as_meshes();
    reads_through_raylib();
    UnloadLofxScene(first);
    names_each_failure();
}

int main(void) {
    SetTraceLogCallback(keep_warning);
    EXPECT_REFUSED(GenLofxScene3D().scene, "call InitWindow() first");
    for (int round = 0; round < 2; round++) {
        InitWindow(WIDTH, HEIGHT, "lofx");
        run_tests(round == 0 ? LOFX_PATH_AUTO : LOFX_PATH_FALLBACK);
        const LofxScene last = dot_2d((Vector2){20, 10});
        shoot(last, NULL, seen);
        CloseWindow();
        UnloadLofxScene(last); /* as a C++ destructor does, at the end of main() */
        EXPECT(!GetLofxRenderer());
    }
    printf("  %d of %d checks passed\n", checks - failures, checks);
    return failures > 0;
}
