#include "yard.h"

#include <raymath.h>

enum { MOST_CORNERS = 64 * 36 };

static Model ground;
static Texture2D paving;

/* All the stonework, as one mesh that stays on the CPU. */
static Vector3 corners[MOST_CORNERS], normals[MOST_CORNERS];
static Vector2 uvs[MOST_CORNERS];
static Mesh stones = {.vertices = &corners[0].x, .normals = &normals[0].x, .texcoords = &uvs[0].x};

/* A box that stands at (x, y, z). Its texture repeats every 4 metres. */
static void AddStone(float x, float y, float z, Vector3 size) {
    const Mesh box = GenMeshCube(size.x, size.y, size.z);
    for (int i = 0; i < 3 * box.triangleCount; i++) {
        const Vector3 normal = ((const Vector3 *)box.normals)[box.indices[i]];
        const Vector3 at = Vector3Add(((const Vector3 *)box.vertices)[box.indices[i]],
                                      (Vector3){x, y + size.y / 2, z});
        corners[stones.vertexCount] = at;
        normals[stones.vertexCount] = normal;
        uvs[stones.vertexCount++] =
            (Vector2){(normal.x != 0 ? at.z : at.x) / 4, (normal.y != 0 ? at.z : at.y) / 4};
    }
    stones.triangleCount += box.triangleCount;
    UnloadMesh(box);
}

static void BuildWalls(void) {
    AddStone(0, 0, -6, (Vector3){17, 2.2f, 1});
    for (int i = 0; i < 9; i++) {
        AddStone(1.6f * (float)i - 6.2f, 2.2f, -5.8f, (Vector3){0.9f, 0.6f, 0.6f});
    }
    for (int side = -1; side <= 1; side += 2) {
        const float sign = (float)side;
        AddStone(9 * sign, 0, 2, (Vector3){1, 1, 15});
        AddStone(8.5f * sign, 0, -6, (Vector3){2.4f, 3.6f, 2.4f});
        AddStone(8.5f * sign, 3.6f, -6, (Vector3){2.9f, 0.5f, 2.9f});
        AddStone(3 * sign, 0, -4.8f, (Vector3){0.5f, 1.3f, 0.5f}); /* the braziers */
        AddStone(3 * sign, 1.3f, -4.8f, (Vector3){0.8f, 0.2f, 0.8f});
        AddStone(4 + 2.7f * sign, 0, 1.5f, (Vector3){0.4f, 0.35f, 5.8f}); /* the pool's rim */
        AddStone(4, 0, 1.5f + 2.7f * sign, (Vector3){5, 0.35f, 0.4f});
    }
}

/* Rows of blocks, each of its own shade. */
static Image GenImageBlocks(int size, int width, int height, Color color) {
    Image image = GenImageColor(size, size, ColorBrightness(color, -0.3f));
    for (int y = 0; y < size; y += height) {
        for (int x = y / height % 2 * -width / 2; x < size; x += width) {
            const float shade = (float)((x + width) * (x + 7 * y + 3) % 23) / 160 - 0.1f;
            ImageDrawRectangle(&image, x + 1, y + 1, width - 2, height - 2,
                               ColorBrightness(color, shade));
        }
    }
    return image;
}

static void GiveMesh(LofxScene fx, const char *lit, const char *shadow, Mesh mesh) {
    SetLofxMesh(fx, lit, mesh);
    SetLofxMesh(fx, shadow, mesh);
}

/* lofx copies what it is given, so each mesh and image can be unloaded at once. */
static void LoadKegs(LofxScene fx) {
    Image staves = GenImageBlocks(64, 64, 8, (Color){200, 105, 55, 255});
    ImageDrawRectangle(&staves, 10, 0, 6, 64, (Color){60, 56, 66, 255});
    ImageDrawRectangle(&staves, 48, 0, 6, 64, (Color){60, 56, 66, 255});
    const Mesh keg = GenMeshCylinder(0.42f, 1, 14);
    GiveMesh(fx, "kegs", "keg_shadows", keg);
    UnloadMesh(keg);
    SetLofxImage(fx, "kegs.texture", staves);
    UnloadImage(staves);

    const Mesh plank = GenMeshCube(1, 0.06f, 0.22f);
    SetLofxParticleMesh(fx, "planks.model", plank);
    UnloadMesh(plank);
}

void LoadYard(LofxScene fx) {
    const Image slabs = GenImageBlocks(1024, 32, 64, (Color){104, 98, 120, 255});
    paving = LoadTextureFromImage(slabs);
    SetTextureFilter(paving, TEXTURE_FILTER_BILINEAR);
    UnloadImage(slabs);
    ground = LoadModelFromMesh(GenMeshPlane(36, 16, 1, 1));
    ground.transform = MatrixTranslate(0, 0, 2);
    ground.materials[0].maps[MATERIAL_MAP_DIFFUSE].texture = paving;

    BuildWalls();
    SetLofxLevel(fx, (Mesh[]){stones, ground.meshes[0]},
                 (Matrix[]){MatrixIdentity(), ground.transform}, 2);
    GiveMesh(fx, "stones", "stone_shadows", stones);
    const Image bricks = GenImageBlocks(256, 64, 32, (Color){170, 160, 172, 255});
    SetLofxImage(fx, "stones.texture", bricks);
    UnloadImage(bricks);
    LoadKegs(fx);
}

void UnloadYard(void) {
    UnloadModel(ground);
    UnloadTexture(paving);
}

void PlaceKegs(LofxScene fx, const Matrix *transforms, int count) {
    SetLofxMeshTransforms(fx, "kegs", transforms, count);
    SetLofxMeshTransforms(fx, "keg_shadows", transforms, count);
}

void DrawYard(void) {
    ClearBackground((Color){64, 80, 128, 255});
    DrawModel(ground, Vector3Zero(), 1, WHITE);
}

void DrawScore(int left, int clicks) {
    const char *score = left > 0 ? TextFormat("Kegs: %d    Clicks: %d", left, clicks)
                                 : TextFormat("Cleared in %d clicks. Space plays again.", clicks);
    DrawText(score, 16, 504, 20, RAYWHITE);
}
