/* lofx for raylib 5.5 and later: particles, world effects and post-effects. docs/raylib.md is its
   manual. Link lofx::gl and lofx::io, and in one C or C++ file write:

       #define LOFX_RAYLIB_IMPLEMENTATION
       #include <lofx_raylib.h>

   That file may first define either of these:

       LOFX_RAYLIB_OBJ     lets effect files name OBJ models; link lofx::models too
       LOFX_RAYLIB_LOADER  a function that finds GL's functions, such as SDL_GL_GetProcAddress

   As in raylib, a failure is reported through TraceLog(), and a call on a scene that did not load
   does nothing. Use scenes between InitWindow() and CloseWindow(). They may be unloaded later. */
#ifndef LOFX_RAYLIB_H
#define LOFX_RAYLIB_H

#include <lofx/gl.h>
#include <lofx/io.h>
#include <lofx/lofx.h>
#include <raylib.h>

/* A set of named effects, with one update and one draw. */
typedef struct LofxScene {
    lofx_scene *scene; /* for the functions of <lofx/scene.h>; NULL if it did not load */
} LofxScene;

/* One play of an effect. Once that has ended, calls that take it do nothing. */
typedef lofx_instance LofxInstance;

#ifdef __cplusplus
extern "C" {
#endif

/* Loading. Files are read with LoadFileData(). */

/* Loads a scene file, and all that it names. */
LofxScene LoadLofxScene(const char *fileName);

/* Makes an empty scene for a 3D game, in metres with y up, with a solid floor at y = 0. */
LofxScene GenLofxScene3D(void);

/* Makes an empty scene for a 2D game that is seen from LOFX_FLAT_SIDE or LOFX_FLAT_TOP. */
LofxScene GenLofxScene2D(lofx_flat_view view, float pixelsPerMeter);

/* Whether it loaded. */
bool IsLofxSceneValid(LofxScene scene);

/* Reads a scene file into a running scene. If the file is broken, the scene stays as it was. */
bool ReloadLofxScene(LofxScene scene, const char *fileName);

/* Frees the scene, and with the last one, lofx's textures and shaders. */
void UnloadLofxScene(LofxScene scene);

/* Adds a particle effect from an effect file, with room for `instances` to play at once. */
bool AddLofxParticles(LofxScene scene, const char *name, const char *fileName, int instances);

/* Adds an effect of any other kind, such as "water", "marks" or "glow", with its defaults. */
bool AddLofxEffect(LofxScene scene, const char *name, const char *kind);

/* Chooses shaders or plain triangles. Like SetConfigFlags(), call it before the first scene. */
void SetLofxPath(lofx_path path);

/* The renderer that all scenes share, for the functions of <lofx/gl.h>. NULL with no scene. */
lofx_gl *GetLofxRenderer(void);

/* The cause of the latest failure. */
const char *GetLofxError(void);

/* Parameters. A key is "EFFECT.PARAMETER", such as "glow.strength" or "scene.wind". */

/* Sets any parameter from text that is written as in a file. It allocates, and may read a file. */
bool SetLofxText(LofxScene scene, const char *key, const char *text);

/* Sets a number. This and the next two may be called in every frame. */
bool SetLofxFloat(LofxScene scene, const char *key, float value);

/* Sets a position or a direction. */
bool SetLofxVector3(LofxScene scene, const char *key, Vector3 value);

/* Sets a colour. */
bool SetLofxColor(LofxScene scene, const char *key, Color color);

/* Sets a texture parameter to a copy of an image, in any format that is not compressed. */
bool SetLofxImage(LofxScene scene, const char *key, Image image);

/* The same for a copy of a texture, which is read back from the GPU. */
bool SetLofxTexture(LofxScene scene, const char *key, Texture2D texture);

/* Uses the texture itself, so that UpdateTexture() shows at once. Its colour must be premultiplied,
   as by ImageAlphaPremultiply(), and it must stay loaded while the scene uses it. */
bool ShareLofxTexture(LofxScene scene, const char *key, Texture2D texture);

/* Meshes. Each is copied from the arrays that raylib keeps on the CPU. */

/* Sets the level: the geometry that particles collide with, and that decals, shadows and lamplight
   fall on. `transforms` places each mesh, and may be NULL. A count of 0 removes the level. */
bool SetLofxLevel(LofxScene scene, const Mesh *meshes, const Matrix *transforms, int count);

/* The same for all of a model's meshes, placed by its own transform. */
bool SetLofxLevelModel(LofxScene scene, Model model);

/* Gives a mesh to a "hemisphere" effect to light, or to a "planar_shadow" effect to cast. Call it
   again after UpdateModelAnimation() to follow an animation. */
bool SetLofxMesh(LofxScene scene, const char *name, Mesh mesh);

/* Places `count` copies of that effect's mesh, as DrawMeshInstanced() does. 0 hides it. */
bool SetLofxMeshTransforms(LofxScene scene, const char *name, const Matrix *transforms, int count);

/* Sets a model parameter, such as "debris.model", so that each particle is drawn as this mesh. */
bool SetLofxParticleMesh(LofxScene scene, const char *key, Mesh mesh);

/* Playing */

/* Starts particles or a composite, leaves a decal, makes a ripple, or sets off a post-effect. */
LofxInstance PlayLofxEffect(LofxScene scene, const char *name, Vector3 position);

/* The same in a 2D game. */
LofxInstance PlayLofxEffect2D(LofxScene scene, const char *name, Vector2 position);

/* The same, standing on a surface that has this normal (zero is upright), scaled and tinted. */
LofxInstance PlayLofxEffectEx(LofxScene scene, const char *name, Vector3 position, Vector3 normal,
                              float scale, Color tint);

/* Plays it at `from`, aimed at `to`, where its tracers and beams end. */
LofxInstance FireLofxEffect(LofxScene scene, const char *name, Vector3 from, Vector3 to);

/* Moves it there during the next update, and spreads new particles along the way. */
void MoveLofxEffect(LofxScene scene, LofxInstance instance, Vector3 position);

/* The same in a 2D game. */
void MoveLofxEffect2D(LofxScene scene, LofxInstance instance, Vector2 position);

/* Moves the point where its tracers and beams end. */
void SetLofxEffectTarget(LofxScene scene, LofxInstance instance, Vector3 target);

/* Stops spawning. Live particles live out their lives. */
void StopLofxEffect(LofxScene scene, LofxInstance instance);

/* Whether it has yet to end. */
bool IsLofxEffectPlaying(LofxScene scene, LofxInstance instance);

/* Each frame. A draw first flushes raylib's batch, and leaves raylib's and GL's state as it was. */

/* Advances every effect by `dt` seconds. */
void UpdateLofxScene(LofxScene scene, float dt);

/* Draws everything through the current mode: BeginMode2D(), BeginMode3D() or none. */
void DrawLofxScene(LofxScene scene);

/* Draws everything through this camera, whatever the mode. */
void DrawLofxScene2D(LofxScene scene, Camera2D camera);

/* The same for a 3D camera. */
void DrawLofxScene3D(LofxScene scene, Camera3D camera);

/* Draws some LOFX_STAGE_ bits through the current mode, so that the game can draw in between. */
void DrawLofxStages(LofxScene scene, unsigned int stages);

/* Draws those stages through one of the next three cameras, to which you can add fog or layers. */
void DrawLofxScenePro(LofxScene scene, lofx_camera camera, unsigned int stages);

/* The camera of the current mode, with any rlPushMatrix() transform. A scene must be loaded. */
lofx_camera GetLofxCamera(void);

/* What BeginMode2D() would see now. */
lofx_camera GetLofxCamera2D(Camera2D camera);

/* What BeginMode3D() would see now. */
lofx_camera GetLofxCamera3D(Camera3D camera);

/* For water with a `mirror`. Inside BeginMode3D(), before clearing for the frame, loop while this
   is true: clear, and draw the game's world and its scenes. They go into the reflection, without
   post-effects. Do not leave the loop early, or begin another mode inside it. */
bool NextLofxReflection(LofxScene scene);

/* The same for the camera that DrawLofxScenePro() will get. Its fog reaches the reflection too. */
bool NextLofxReflectionPro(LofxScene scene, lofx_camera camera);

/* Compiles shaders and uploads textures now, so that the first explosion does not stutter. Call it
   in the mode that the scene will be drawn in. */
void PreloadLofxScene(LofxScene scene);

#ifdef __cplusplus
}
#endif

#endif

#if defined(LOFX_RAYLIB_IMPLEMENTATION) && !defined(LOFX_RAYLIB_IMPLEMENTED)
#define LOFX_RAYLIB_IMPLEMENTED

#include <raymath.h>
#include <rlgl.h>
#ifdef LOFX_RAYLIB_OBJ
#include <lofx/models.h>
#endif

#include <stdio.h>
#include <string.h>

#ifdef _WIN32
typedef void(__stdcall *LofxGetIntegers)(unsigned int name, int *values);
#else
typedef void (*LofxGetIntegers)(unsigned int name, int *values);
#endif

/* What all scenes share. It is made with the first, and freed with the last. */
static struct {
    lofx_context *ctx;
    lofx_gl *gl;
    lofx_path path;
    int sceneCount;
    LofxGetIntegers getIntegers;
    float16 *matrices; /* room for SetLofxMeshTransforms() to reorder them in */
    int matrixCount;
    bool reflecting;
    lofx_camera viewer, mirror;           /* of the latest reflection */
    Matrix gameProjection, gameModelview; /* raylib's, to put back afterwards */
    Matrix mirrorView;                    /* LofxCurrentView() as the loop's body starts */
    char error[1024];
} lofxState;

/* ---- Finding GL ---- */

/* raylib 6 hands out its own loader, except in its GL 1.1 build. Otherwise it is GLFW's, which a
   weak reference leaves optional. */
#if !defined(LOFX_RAYLIB_LOADER) &&                                                                \
    (defined(__ELF__) || RAYLIB_VERSION_MAJOR < 6 || defined(GRAPHICS_API_OPENGL_11))
#define LOFX_RAYLIB_TRIES_GLFW
#ifdef __ELF__
LOFX_LINKAGE lofx_gl_function glfwGetProcAddress(const char *name) __attribute__((weak));
#else
LOFX_LINKAGE lofx_gl_function glfwGetProcAddress(const char *name);
#endif
#endif

static lofx_gl_function LofxFindFunction(const char *name) {
    lofx_gl_function function = NULL;
#ifdef LOFX_RAYLIB_LOADER
    function = (lofx_gl_function)(uintptr_t)LOFX_RAYLIB_LOADER(name);
#elif RAYLIB_VERSION_MAJOR >= 6
    const void *address = rlGetProcAddress(name);
    memcpy(&function, &address, sizeof function);
#endif
#ifdef LOFX_RAYLIB_TRIES_GLFW
    lofx_gl_function (*const glfw)(const char *) = glfwGetProcAddress;
    function = function || !glfw ? function : glfw(name);
#endif
    return function;
}

/* ---- The shared state ---- */

static void LofxLog(void *user, const char *message) {
    (void)user;
    snprintf(lofxState.error, sizeof lofxState.error, "%s", message);
    TraceLog(LOG_WARNING, "LOFX: %s", message);
}

static bool LofxRefuse(const char *name, const char *why) {
    char message[512];
    snprintf(message, sizeof message, "%s: %s", name, why);
    LofxLog(NULL, message);
    return false;
}

static void LofxRelease(void) {
    if (--lofxState.sceneCount == 0) {
        if (lofxState.gl && !IsWindowReady()) {
            lofx_gl_context_lost(lofxState.gl); /* its objects went with the window */
        }
        lofx_gl_destroy(lofxState.gl);
        lofx_context_destroy(lofxState.ctx);
        MemFree(lofxState.matrices);
        lofxState.gl = NULL;
        lofxState.ctx = NULL;
        lofxState.matrices = NULL;
        lofxState.matrixCount = 0;
    }
}

static bool LofxAcquire(void) {
    if (!IsWindowReady()) {
        return LofxRefuse("a scene needs a window", "call InitWindow() first");
    }
    if (lofxState.sceneCount++ > 0) {
        return true;
    }
    lofx_context_desc desc = lofx_context_defaults();
    desc.log = LofxLog;
    lofx_gl_desc renderer = lofx_gl_defaults();
    renderer.get_function = LofxFindFunction;
    renderer.path = lofxState.path;
    lofxState.getIntegers = (LofxGetIntegers)LofxFindFunction("glGetIntegerv");
    if (!lofxState.getIntegers) {
        LofxRefuse("this raylib does not share its GL loader", "define LOFX_RAYLIB_LOADER");
    } else {
        lofxState.ctx = lofx_context_create(&desc);
    }
    lofxState.gl = lofxState.ctx ? lofx_gl_create(lofxState.ctx, &renderer) : NULL;
    if (!lofxState.gl) {
        LofxRelease();
        return false;
    }
#ifdef LOFX_RAYLIB_OBJ
    lofx_models_enable(lofxState.ctx);
#endif
    lofx_gl_follow_scissor(lofxState.gl, true);
    return true;
}

void SetLofxPath(lofx_path path) { lofxState.path = path; }

lofx_gl *GetLofxRenderer(void) { return lofxState.gl; }

const char *GetLofxError(void) { return lofxState.error; }

/* ---- Files ---- */

/* No file may be larger than an image, so one that is need not be read. */
static bool LofxOpenFile(void *user, const char *path, lofx_bytes *bytes) {
    (void)user;
    if (!path) {
        return LofxRefuse("a file cannot be read", "the file name is NULL");
    }
    int size = FileExists(path) && !DirectoryExists(path) ? GetFileLength(path) : 0;
    if (size > LOFX_MAX_IMAGE_BYTES) {
        return LofxRefuse(path, "it is larger than the limit of 64 MiB");
    }
    bytes->data = LoadFileData(path, &size);
    bytes->size = (size_t)size;
    return bytes->data || LofxRefuse(path, "cannot be read");
}

static void LofxCloseFile(void *user, lofx_bytes bytes) {
    (void)user;
    UnloadFileData((unsigned char *)bytes.data);
}

static const lofx_file_source lofxFiles = {LofxOpenFile, LofxCloseFile, NULL};

/* ---- Scenes ---- */

/* Follows a LofxAcquire() that succeeded. */
static LofxScene LofxKeep(lofx_scene *made) {
    const LofxScene scene = {made};
    if (!made) {
        LofxRelease();
    }
    return scene;
}

LofxScene LoadLofxScene(const char *fileName) {
    LofxScene scene = {NULL};
    lofx_bytes bytes;
    if (LofxOpenFile(NULL, fileName, &bytes)) {
        if (LofxAcquire()) {
            scene = LofxKeep(lofx_scene_load_memory(lofxState.ctx, fileName, bytes, &lofxFiles));
        }
        LofxCloseFile(NULL, bytes);
    }
    return scene;
}

static LofxScene LofxGenScene(lofx_environment environment) {
    const LofxScene none = {NULL};
    lofx_scene_desc desc = lofx_scene_defaults();
    desc.environment = environment;
    return LofxAcquire() ? LofxKeep(lofx_scene_create(lofxState.ctx, &desc)) : none;
}

LofxScene GenLofxScene3D(void) {
    lofx_environment environment = lofx_environment_defaults();
    environment.floor.solid = true;
    return LofxGenScene(environment);
}

LofxScene GenLofxScene2D(lofx_flat_view view, float pixelsPerMeter) {
    return LofxGenScene(lofx_environment_flat(view, pixelsPerMeter));
}

bool IsLofxSceneValid(LofxScene scene) { return scene.scene != NULL; }

bool ReloadLofxScene(LofxScene scene, const char *fileName) {
    lofx_bytes bytes;
    if (!scene.scene || !LofxOpenFile(NULL, fileName, &bytes)) {
        return false;
    }
    const lofx_result result = lofx_scene_reload_memory(scene.scene, fileName, bytes, &lofxFiles);
    LofxCloseFile(NULL, bytes);
    return result == LOFX_OK;
}

void UnloadLofxScene(LofxScene scene) {
    if (scene.scene) {
        lofx_scene_destroy(scene.scene);
        LofxRelease();
    }
}

bool AddLofxParticles(LofxScene scene, const char *name, const char *fileName, int instances) {
    lofx_bytes bytes;
    if (!scene.scene || !LofxOpenFile(NULL, fileName, &bytes)) {
        return false;
    }
    lofx_particles_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.effect = lofx_effect_load_memory(lofxState.ctx, fileName, bytes, &lofxFiles);
    desc.instances = instances;
    const bool added =
        desc.effect && lofx_scene_add(scene.scene, name, lofx_particles_kind(), &desc) == LOFX_OK;
    lofx_effect_destroy(desc.effect);
    LofxCloseFile(NULL, bytes);
    return added;
}

bool AddLofxEffect(LofxScene scene, const char *name, const char *kind) {
    const lofx_kind *found = scene.scene ? lofx_kind_find(lofxState.ctx, kind) : NULL;
    return found && lofx_scene_add(scene.scene, name, found, NULL) == LOFX_OK;
}

/* ---- Parameters ---- */

bool SetLofxText(LofxScene scene, const char *key, const char *text) {
    return scene.scene && lofx_scene_set_from(scene.scene, key, text, &lofxFiles, false) == LOFX_OK;
}

static bool LofxSetFloats(LofxScene scene, const char *key, const float *values, int count) {
    return scene.scene && lofx_scene_set_floats(scene.scene, key, values, count) == LOFX_OK;
}

bool SetLofxFloat(LofxScene scene, const char *key, float value) {
    return LofxSetFloats(scene, key, &value, 1);
}

bool SetLofxVector3(LofxScene scene, const char *key, Vector3 value) {
    return LofxSetFloats(scene, key, Vector3ToFloatV(value).v, 3);
}

bool SetLofxColor(LofxScene scene, const char *key, Color color) {
    const Vector4 c = ColorNormalize(color);
    const float values[] = {c.x, c.y, c.z, c.w};
    return LofxSetFloats(scene, key, values, 4);
}

static bool LofxSetTexture(LofxScene scene, const char *key, const lofx_texture_desc *desc) {
    lofx_texture *texture = scene.scene ? lofx_texture_create(lofxState.ctx, desc) : NULL;
    const bool set = texture && lofx_scene_set_texture(scene.scene, key, texture) == LOFX_OK;
    lofx_texture_destroy(texture);
    return set;
}

bool SetLofxImage(LofxScene scene, const char *key, Image image) {
    if (!IsImageValid(image) || image.format >= PIXELFORMAT_COMPRESSED_DXT1_RGB) {
        return LofxRefuse(key, "the image is empty or compressed");
    }
    Color *pixels = LoadImageColors(image);
    lofx_texture_desc desc = lofx_texture_defaults();
    desc.width = image.width;
    desc.height = image.height;
    desc.pixels = (const uint8_t *)pixels;
    const bool set = LofxSetTexture(scene, key, &desc);
    UnloadImageColors(pixels);
    return set;
}

bool SetLofxTexture(LofxScene scene, const char *key, Texture2D texture) {
    if (!IsTextureValid(texture)) {
        return LofxRefuse(key, "the texture is not loaded");
    }
    const Image image = LoadImageFromTexture(texture);
    const bool set = SetLofxImage(scene, key, image);
    UnloadImage(image);
    return set;
}

bool ShareLofxTexture(LofxScene scene, const char *key, Texture2D texture) {
    if (!IsTextureValid(texture)) {
        return LofxRefuse(key, "the texture is not loaded");
    }
    lofx_texture_desc desc = lofx_texture_defaults();
    desc.width = texture.width;
    desc.height = texture.height;
    desc.handle = texture.id;
    return LofxSetTexture(scene, key, &desc);
}

/* ---- Meshes ---- */

static lofx_geometry LofxGeometry(Mesh mesh) {
    lofx_geometry geometry;
    memset(&geometry, 0, sizeof geometry);
    geometry.positions.first = mesh.animVertices ? mesh.animVertices : mesh.vertices;
    geometry.normals.first = mesh.animNormals ? mesh.animNormals : mesh.normals;
    geometry.albedos.first = mesh.colors;
    geometry.uvs.first = mesh.texcoords;
    geometry.vertex_count = mesh.vertexCount;
    geometry.indices = mesh.indices;
    geometry.index_count = mesh.indices ? 3 * mesh.triangleCount : 0;
    return geometry;
}

static int LofxCornerCount(Mesh mesh) {
    return mesh.indices ? 3 * mesh.triangleCount : mesh.vertexCount - mesh.vertexCount % 3;
}

/* Writes three corners for each triangle. False if an index has no vertex. */
static bool LofxPlaceMesh(Mesh mesh, Matrix transform, Vector3 *corners) {
    for (int i = 0; i < LofxCornerCount(mesh); i++) {
        const int index = mesh.indices ? mesh.indices[i] : i;
        if (index >= mesh.vertexCount) {
            return LofxRefuse("the level", "a mesh has an index with no vertex");
        }
        const float *at = mesh.vertices + (ptrdiff_t)3 * index;
        const Vector3 position = {at[0], at[1], at[2]};
        corners[i] = Vector3Transform(position, transform);
    }
    return true;
}

/* Each mesh's transform is `step` matrices after the last one's. */
static bool LofxSetLevel(LofxScene scene, const Mesh *meshes, int count, const Matrix *transforms,
                         ptrdiff_t step) {
    if (count < 0 || (count > 0 && !meshes)) {
        return LofxRefuse("the level", count < 0 ? "the count is negative" : "the meshes are NULL");
    }
    int64_t total = 0;
    for (int i = 0; i < count; i++) {
        if (!meshes[i].vertices || LofxCornerCount(meshes[i]) < 3) {
            return LofxRefuse("the level", "a mesh has no triangles on the CPU");
        }
        total += LofxCornerCount(meshes[i]);
    }
    if (total > (int64_t)3 * LOFX_MAX_LEVEL_TRIANGLES) {
        return LofxRefuse("the level", "it has more than LOFX_MAX_LEVEL_TRIANGLES triangles");
    }
    if (!scene.scene || total == 0) {
        return scene.scene && lofx_scene_set_level(scene.scene, NULL) == LOFX_OK;
    }
    Vector3 *corners = (Vector3 *)MemAlloc((unsigned int)((size_t)total * sizeof *corners));
    bool set = corners || LofxRefuse("the level", "out of memory");
    lofx_level_desc desc = lofx_level_defaults();
    desc.mesh.positions.first = corners;
    for (int i = 0; set && i < count; i++) {
        set = LofxPlaceMesh(meshes[i], transforms[i * step], corners + desc.mesh.vertex_count);
        desc.mesh.vertex_count += LofxCornerCount(meshes[i]);
    }
    set = set && lofx_scene_set_level(scene.scene, &desc) == LOFX_OK;
    MemFree(corners);
    return set;
}

bool SetLofxLevel(LofxScene scene, const Mesh *meshes, const Matrix *transforms, int count) {
    const Matrix identity = MatrixIdentity();
    return LofxSetLevel(scene, meshes, count, transforms ? transforms : &identity,
                        transforms != NULL);
}

bool SetLofxLevelModel(LofxScene scene, Model model) {
    if (model.meshCount < 1) {
        return LofxRefuse("the level", "the model has no meshes; did it fail to load?");
    }
    return LofxSetLevel(scene, model.meshes, model.meshCount, &model.transform, 0);
}

/* Finds the effect of that name as one of the two kinds that take a mesh. */
static bool LofxFindMeshEffect(LofxScene scene, const char *name, lofx_hemisphere **lit,
                               lofx_planar_shadow **shadow) {
    if (!scene.scene) {
        return false;
    }
    const lofx_scene_desc *desc = lofx_scene_get_desc(scene.scene);
    for (int i = 0; i < desc->effect_count; i++) {
        const lofx_kind *kind = desc->effects[i].kind;
        const bool isLit = kind == lofx_hemisphere_kind();
        if ((isLit || kind == lofx_planar_shadow_kind()) && !strcmp(desc->effects[i].name, name)) {
            void *effect = lofx_scene_get_object(scene.scene, name, kind);
            *lit = isLit ? (lofx_hemisphere *)effect : NULL;
            *shadow = isLit ? NULL : (lofx_planar_shadow *)effect;
            return true;
        }
    }
    return LofxRefuse(name, "the scene has no hemisphere or planar_shadow effect of that name");
}

bool SetLofxMesh(LofxScene scene, const char *name, Mesh mesh) {
    lofx_hemisphere *lit = NULL;
    lofx_planar_shadow *shadow = NULL;
    const lofx_geometry geometry = LofxGeometry(mesh);
    return LofxFindMeshEffect(scene, name, &lit, &shadow) &&
           (lit ? lofx_hemisphere_set_geometry(lit, &geometry)
                : lofx_planar_shadow_set_geometry(shadow, &geometry)) == LOFX_OK;
}

/* raylib keeps a Matrix row by row, and lofx takes one column by column. */
static bool LofxReorderMatrices(const char *name, const Matrix *transforms, int count) {
    if (count < 0 || count > LOFX_MAX_MESH_COPIES) {
        return LofxRefuse(name, "the count must be from 0 to LOFX_MAX_MESH_COPIES");
    }
    if (count > 0 && !transforms) {
        return LofxRefuse(name, "the transforms are NULL");
    }
    if (count > lofxState.matrixCount) {
        void *room =
            MemRealloc(lofxState.matrices, (unsigned int)((size_t)count * sizeof(float16)));
        if (!room) {
            return LofxRefuse(name, "out of memory");
        }
        lofxState.matrices = (float16 *)room;
        lofxState.matrixCount = count;
    }
    for (int i = 0; i < count; i++) {
        lofxState.matrices[i] = MatrixToFloatV(transforms[i]);
    }
    return true;
}

bool SetLofxMeshTransforms(LofxScene scene, const char *name, const Matrix *transforms, int count) {
    lofx_hemisphere *lit = NULL;
    lofx_planar_shadow *shadow = NULL;
    if (!LofxFindMeshEffect(scene, name, &lit, &shadow) ||
        !LofxReorderMatrices(name, transforms, count)) {
        return false;
    }
    const float *models = (const float *)lofxState.matrices;
    return (lit ? lofx_hemisphere_set_models(lit, models, count)
                : lofx_planar_shadow_set_models(shadow, models, count)) == LOFX_OK;
}

bool SetLofxParticleMesh(LofxScene scene, const char *key, Mesh mesh) {
    const lofx_geometry geometry = LofxGeometry(mesh);
    lofx_model *model = scene.scene ? lofx_model_create(lofxState.ctx, &geometry) : NULL;
    const bool set = model && lofx_scene_set_model(scene.scene, key, model) == LOFX_OK;
    lofx_model_destroy(model);
    return set;
}

/* ---- Playing ---- */

static const LofxInstance lofxNoInstance = {0, 0};

static lofx_vec3 LofxVector(Vector3 v) {
    const lofx_vec3 same = {v.x, v.y, v.z};
    return same;
}

LofxInstance PlayLofxEffect(LofxScene scene, const char *name, Vector3 position) {
    return scene.scene ? lofx_scene_play(scene.scene, name, LofxVector(position)) : lofxNoInstance;
}

LofxInstance PlayLofxEffect2D(LofxScene scene, const char *name, Vector2 position) {
    const Vector3 place = {position.x, position.y, 0};
    return PlayLofxEffect(scene, name, place);
}

LofxInstance PlayLofxEffectEx(LofxScene scene, const char *name, Vector3 position, Vector3 normal,
                              float scale, Color tint) {
    if (!scene.scene) {
        return lofxNoInstance;
    }
    const Vector4 c = ColorNormalize(tint);
    const lofx_color color = {c.x, c.y, c.z, c.w};
    lofx_play_desc how = lofx_play_defaults();
    how.position = LofxVector(position);
    how.scale = scale;
    how.tint = color;
    if (Vector3LengthSqr(normal) > 0) {
        how.orientation = lofx_aim(lofx_scene_get_world(scene.scene), LofxVector(normal));
    }
    return lofx_scene_play_with(scene.scene, name, &how);
}

LofxInstance FireLofxEffect(LofxScene scene, const char *name, Vector3 from, Vector3 to) {
    return scene.scene ? lofx_scene_fire(scene.scene, name, LofxVector(from), LofxVector(to))
                       : lofxNoInstance;
}

void MoveLofxEffect(LofxScene scene, LofxInstance instance, Vector3 position) {
    if (scene.scene) {
        lofx_scene_move(scene.scene, instance, LofxVector(position));
    }
}

void MoveLofxEffect2D(LofxScene scene, LofxInstance instance, Vector2 position) {
    const Vector3 place = {position.x, position.y, 0};
    MoveLofxEffect(scene, instance, place);
}

void SetLofxEffectTarget(LofxScene scene, LofxInstance instance, Vector3 target) {
    if (scene.scene) {
        lofx_scene_set_target(scene.scene, instance, LofxVector(target));
    }
}

void StopLofxEffect(LofxScene scene, LofxInstance instance) {
    if (scene.scene) {
        lofx_scene_stop(scene.scene, instance);
    }
}

bool IsLofxEffectPlaying(LofxScene scene, LofxInstance instance) {
    return scene.scene && lofx_scene_is_playing(scene.scene, instance);
}

void UpdateLofxScene(LofxScene scene, float dt) {
    if (scene.scene) {
        lofx_scene_update(scene.scene, dt);
    }
}

/* ---- Cameras ---- */

/* raylib's own sizes are stale after EndTextureMode() or rlViewport(), so this asks GL. */
static lofx_camera LofxPixelCamera(void) {
    const unsigned int viewportName = 0x0BA2; /* GL_VIEWPORT */
    int viewport[4] = {0, 0, 0, 0};
    if (lofxState.gl) {
        lofxState.getIntegers(viewportName, viewport);
    }
    return lofx_camera_pixels(viewport[2], viewport[3]);
}

static void LofxCopyMatrix(float to[16], Matrix from) {
    const float16 columns = MatrixToFloatV(from);
    memcpy(to, columns.v, sizeof columns.v);
}

static Matrix LofxMatrixOf(const float m[16]) {
    const Matrix rows = {m[0], m[4], m[8],  m[12], m[1], m[5], m[9],  m[13],
                         m[2], m[6], m[10], m[14], m[3], m[7], m[11], m[15]};
    return rows;
}

/* Except on GL 1.1, raylib keeps what follows rlPushMatrix() apart from the modelview. */
static Matrix LofxCurrentView(void) {
    return MatrixMultiply(rlGetMatrixTransform(), rlGetMatrixModelview());
}

/* The reflection's camera, with any transform that the game has added inside the loop. Without one
   it must be exact, since that is how a scene knows its own reflection. */
static lofx_camera LofxMirrorCamera(void) {
    lofx_camera camera = lofxState.mirror;
    const float16 start = MatrixToFloatV(lofxState.mirrorView);
    const Matrix view = LofxCurrentView();
    const float16 now = MatrixToFloatV(view);
    bool moved = false;
    for (int i = 0; i < 16; i++) {
        moved = moved || now.v[i] != start.v[i];
    }
    if (moved) {
        const Matrix added = MatrixMultiply(view, MatrixInvert(lofxState.mirrorView));
        const lofx_plane plane = camera.clip_plane;
        const Vector4 row = {plane.normal.x, plane.normal.y, plane.normal.z, plane.offset};
        const Vector4 local = QuaternionTransform(row, MatrixTranspose(added));
        const lofx_plane clip = {{local.x, local.y, local.z}, local.w};
        camera.clip_plane = clip;
        LofxCopyMatrix(camera.view, view);
    }
    return camera;
}

lofx_camera GetLofxCamera(void) {
    if (lofxState.reflecting) {
        return LofxMirrorCamera();
    }
    lofx_camera camera = LofxPixelCamera();
    Matrix projection = rlGetMatrixProjection();
    /* raylib's 2D projection runs from z = 0 to -1, and would cut off most of a 3D effect. */
    if (projection.m10 == -2 && projection.m14 == -1 && projection.m11 == 0) {
        projection.m10 = camera.projection[10];
        projection.m14 = camera.projection[14];
    }
    LofxCopyMatrix(camera.projection, projection);
    LofxCopyMatrix(camera.view, LofxCurrentView());
    return camera;
}

lofx_camera GetLofxCamera2D(Camera2D camera) {
    lofx_camera made = LofxPixelCamera();
    LofxCopyMatrix(made.view, GetCameraMatrix2D(camera));
    return made;
}

static bool LofxAreAlike(const float a[16], const float b[16]) {
    bool alike = true;
    for (int i = 0; i < 16; i++) {
        alike = alike && FloatEquals(a[i], b[i]);
    }
    return alike;
}

lofx_camera GetLofxCamera3D(Camera3D camera) {
    if (lofxState.reflecting) {
        return lofxState.mirror;
    }
    lofx_camera made = LofxPixelCamera();
    const double aspect = made.height > 0 ? (double)made.width / made.height : 1;
    const double nearest = rlGetCullDistanceNear();
    const double farthest = rlGetCullDistanceFar();
    const double top = camera.fovy / 2;
    LofxCopyMatrix(made.view, GetCameraMatrix(camera));
    LofxCopyMatrix(made.projection,
                   camera.projection == CAMERA_ORTHOGRAPHIC
                       ? MatrixOrtho(-top * aspect, top * aspect, -top, top, nearest, farthest)
                       : MatrixPerspective(camera.fovy * DEG2RAD, aspect, nearest, farthest));
    /* Water shows a reflection only to the very camera that it was taken for, and BeginMode3D()
       rounds differently. */
    const lofx_camera *viewer = &lofxState.viewer;
    if (LofxAreAlike(made.view, viewer->view) &&
        LofxAreAlike(made.projection, viewer->projection)) {
        memcpy(made.view, viewer->view, sizeof made.view);
        memcpy(made.projection, viewer->projection, sizeof made.projection);
    }
    return made;
}

/* ---- Drawing ---- */

void DrawLofxScenePro(LofxScene scene, lofx_camera camera, unsigned int stages) {
    if (scene.scene) {
        rlDrawRenderBatchActive();
        const unsigned int skipped = lofxState.reflecting ? (unsigned int)LOFX_STAGE_POST : 0U;
        lofx_gl_draw_scene(lofxState.gl, scene.scene, &camera, stages & ~skipped);
    }
}

void DrawLofxStages(LofxScene scene, unsigned int stages) {
    DrawLofxScenePro(scene, GetLofxCamera(), stages);
}

void DrawLofxScene(LofxScene scene) { DrawLofxStages(scene, LOFX_STAGE_ALL); }

void DrawLofxScene2D(LofxScene scene, Camera2D camera) {
    DrawLofxScenePro(scene, GetLofxCamera2D(camera), LOFX_STAGE_ALL);
}

void DrawLofxScene3D(LofxScene scene, Camera3D camera) {
    DrawLofxScenePro(scene, GetLofxCamera3D(camera), LOFX_STAGE_ALL);
}

/* Only GL 1.1 may use rlMatrixMode(). Elsewhere it would break an rlPushMatrix() that is open. */
static void LofxSetMatrices(Matrix projection, Matrix modelview) {
    if (rlGetVersion() != RL_OPENGL_11) {
        rlSetMatrixProjection(projection);
        rlSetMatrixModelview(modelview);
        return;
    }
    const float16 columns[] = {MatrixToFloatV(projection), MatrixToFloatV(modelview)};
    for (int i = 0; i < 2; i++) {
        rlMatrixMode(i == 0 ? RL_PROJECTION : RL_MODELVIEW);
        rlLoadIdentity();
        rlMultMatrixf(columns[i].v);
    }
}

/* The mirror's view includes any rlPushMatrix() transform, which raylib will apply again. */
static void LofxLoadMirror(void) {
    float projection[16];
    lofx_camera_projection(&lofxState.mirror, projection);
    const Matrix undo = MatrixInvert(rlGetMatrixTransform());
    LofxSetMatrices(LofxMatrixOf(projection),
                    MatrixMultiply(undo, LofxMatrixOf(lofxState.mirror.view)));
    lofxState.mirrorView = LofxCurrentView();
}

bool NextLofxReflection(LofxScene scene) { return NextLofxReflectionPro(scene, GetLofxCamera()); }

bool NextLofxReflectionPro(LofxScene scene, lofx_camera camera) {
    if (!scene.scene) {
        return false;
    }
    rlDrawRenderBatchActive();
    const bool wasReflecting = lofxState.reflecting;
    if (!wasReflecting) {
        lofxState.viewer = camera;
        lofxState.gameProjection = rlGetMatrixProjection();
        lofxState.gameModelview = rlGetMatrixModelview();
    }
    lofxState.reflecting =
        lofx_gl_next_reflection(lofxState.gl, scene.scene, &lofxState.viewer, &lofxState.mirror);
    if (lofxState.reflecting) {
        LofxLoadMirror();
    } else if (wasReflecting) {
        LofxSetMatrices(lofxState.gameProjection, lofxState.gameModelview);
    }
    return lofxState.reflecting;
}

void PreloadLofxScene(LofxScene scene) {
    if (scene.scene) {
        const lofx_camera camera = GetLofxCamera();
        lofx_gl_preload_scene(lofxState.gl, scene.scene, &camera);
    }
}

#endif
