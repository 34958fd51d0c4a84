#include "gl/api.h"

#include "core/context.h"

#include <stdio.h>
#include <string.h>

enum { ON_DESKTOP = 1, ON_ES1 = 2, ON_ES2 = 4 };

enum {
    EVERYWHERE,
    DESKTOP,
    ES,
    ES2,
    GENERATION_3,
    FIXED_FUNCTION,
    UNITS,
    CLIENT_UNITS,
    BUFFERS,
    SHADERS,
    FRAMEBUFFERS,
    BLIT,
    SAMPLERS,
    VERTEX_ARRAYS,
    EQUATION,
    SEPARATE_EQUATIONS,
    SEPARATE_FACTORS,
    INSTANCES,
    DIVISORS,
    INDEXED_SWITCHES,
    INDEXED_BLENDS,
    VIEWPORT_ARRAYS,
    PIPELINES,
    COLOR_CLAMP,
    CLIP_CONTROL,
    OFFSET_CLAMP,
};

/* Names lie end to end, each with its zero: pointers to them would take more room than they do. */
#define FUNCTION_NAME(name, type, group) #name "\0"
#define FUNCTION_ROW(name, type, group) {offsetof(lofx_gl_api, name), group},
#define EXTENSION_NAME(name, kinds) #name "\0"
#define EXTENSION_ROW(name, kinds) {offsetof(lofx_gl_api, name), kinds},

static const char function_names[] = LOFX_GL_FUNCTIONS(FUNCTION_NAME);
static const char extension_names[] = LOFX_GL_EXTENSIONS(EXTENSION_NAME);

static const struct { uint16_t offset, group; } functions[] = {LOFX_GL_FUNCTIONS(FUNCTION_ROW)};

static const struct { uint16_t offset, kinds; } extensions[] = {LOFX_GL_EXTENSIONS(EXTENSION_ROW)};

/* Such as "2.1 Mesa 22.3", "OpenGL ES-CM 1.1" or "OpenGL ES 3.2". */
static void read_version(lofx_gl_api *api, const char *text) {
    static const char es[] = "OpenGL ES";
    const char *number = text + strcspn(text, "0123456789");
    const bool fixed_point = strstr(text, "ES-CL") != NULL;
    if (!fixed_point && number[0] && number[1] == '.' && number[2] >= '0' && number[2] <= '9') {
        const int version = (number[0] - '0') * 10 + number[2] - '0';
        *(strncmp(text, es, sizeof es - 1) == 0 ? &api->es : &api->desktop) = version;
    }
}

static bool *extension_flag(lofx_gl_api *api, size_t offset) {
    return (bool *)((char *)api + offset);
}

static void note_extension(lofx_gl_api *api, const char *word, size_t length) {
    const int kind = api->desktop ? ON_DESKTOP : api->es < 20 ? ON_ES1 : ON_ES2;
    if (strncmp(word, "GL_", 3) != 0) {
        return;
    }
    const char *name = extension_names;
    for (int i = 0; i < LOFX_COUNT(extensions); i++, name += strlen(name) + 1) {
        if ((extensions[i].kinds & kind) && strlen(name) == length - 3 &&
            memcmp(word + 3, name, length - 3) == 0) {
            *extension_flag(api, extensions[i].offset) = true;
        }
    }
}

static void note_extensions(lofx_gl_api *api, const GLubyte *text) {
    for (const char *word = (const char *)text; word && *word; word += strspn(word, " ")) {
        const size_t length = strcspn(word, " ");
        note_extension(api, word, length);
        word += length;
    }
}

/* A core context has no single string of them. */
static void find_extensions(lofx_gl_api *api) {
    if (!api->GetStringi) {
        note_extensions(api, api->GetString(GL_EXTENSIONS));
        return;
    }
    GLint count = 0;
    api->GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++) {
        note_extensions(api, api->GetStringi(GL_EXTENSIONS, (GLuint)i));
    }
}

/* Fills in those that are still missing. Some loaders give an address for any name at all, so this
   is only for a group that the driver promises. */
static void load_group(lofx_gl_api *api, const lofx_gl_desc *desc, int group, const char *suffix) {
    const char *name = function_names;
    for (int i = 0; i < LOFX_COUNT(functions); i++, name += strlen(name) + 1) {
        lofx_gl_function function = NULL;
        char *field = (char *)api + functions[i].offset;
        memcpy((void *)&function, field, sizeof function);
        if (functions[i].group == group && !function) {
            char full_name[64];
            snprintf(full_name, sizeof full_name, "gl%.50s%.5s", name, suffix);
            function = desc->get_function(full_name);
            memcpy(field, (const void *)&function, sizeof function);
        }
    }
}

static void load_by_version(lofx_gl_api *api, const lofx_gl_desc *desc) {
    /* The first version of desktop GL and of ES that has each group. */
    enum { NEVER = 255 };
    static const uint8_t since[][2] = {
        [EVERYWHERE] = {11, 10},
        [DESKTOP] = {11, NEVER},
        [ES] = {NEVER, 10},
        [ES2] = {NEVER, 20},
        [GENERATION_3] = {30, 30},
        [FIXED_FUNCTION] = {11, 10},
        [UNITS] = {13, 10},
        [CLIENT_UNITS] = {13, 10},
        [BUFFERS] = {15, 10},
        [SHADERS] = {20, 20},
        [FRAMEBUFFERS] = {30, 20},
        [BLIT] = {30, 30},
        [SAMPLERS] = {33, 30},
        [VERTEX_ARRAYS] = {30, 30},
        [EQUATION] = {14, 20},
        [SEPARATE_EQUATIONS] = {20, 20},
        [SEPARATE_FACTORS] = {14, 20},
        [INSTANCES] = {31, 30},
        [DIVISORS] = {33, 30},
        [INDEXED_SWITCHES] = {30, 32},
        [INDEXED_BLENDS] = {40, 32},
        [VIEWPORT_ARRAYS] = {41, NEVER},
        [PIPELINES] = {41, NEVER}, /* they matter only to fixed-function drawing */
        [COLOR_CLAMP] = {30, NEVER},
        [CLIP_CONTROL] = {45, NEVER},
        [OFFSET_CLAMP] = {46, NEVER},
    };
    for (int group = 0; group < LOFX_COUNT(since); group++) {
        const bool dropped = api->es >= 20 && (group == FIXED_FUNCTION || group == CLIENT_UNITS);
        if (!dropped && (api->desktop >= since[group][0] || api->es >= since[group][1])) {
            load_group(api, desc, group, "");
        }
    }
}

static void load_by_extension(lofx_gl_api *api, const lofx_gl_desc *desc) {
#define SOURCE(extension, group, suffix)                                                           \
    { offsetof(lofx_gl_api, extension), group, suffix }
    static const struct {
        uint16_t extension, group;
        char suffix[6];
    } sources[] = {
        SOURCE(ARB_multitexture, UNITS, "ARB"),
        SOURCE(ARB_multitexture, CLIENT_UNITS, "ARB"),
        SOURCE(ARB_vertex_buffer_object, BUFFERS, "ARB"),
        SOURCE(ARB_framebuffer_object, FRAMEBUFFERS, ""),
        SOURCE(ARB_framebuffer_object, BLIT, ""),
        SOURCE(EXT_framebuffer_object, FRAMEBUFFERS, "EXT"),
        SOURCE(EXT_framebuffer_blit, BLIT, "EXT"),
        SOURCE(ARB_sampler_objects, SAMPLERS, ""),
        SOURCE(ARB_vertex_array_object, VERTEX_ARRAYS, ""),
        SOURCE(OES_vertex_array_object, VERTEX_ARRAYS, "OES"),
        SOURCE(ARB_imaging, EQUATION, ""),
        SOURCE(EXT_blend_minmax, EQUATION, "EXT"),
        SOURCE(EXT_blend_subtract, EQUATION, "EXT"),
        SOURCE(OES_blend_subtract, EQUATION, "OES"),
        SOURCE(EXT_blend_equation_separate, SEPARATE_EQUATIONS, "EXT"),
        SOURCE(OES_blend_equation_separate, SEPARATE_EQUATIONS, "OES"),
        SOURCE(EXT_blend_func_separate, SEPARATE_FACTORS, "EXT"),
        SOURCE(INGR_blend_func_separate, SEPARATE_FACTORS, "INGR"),
        SOURCE(OES_blend_func_separate, SEPARATE_FACTORS, "OES"),
        SOURCE(ANGLE_instanced_arrays, INSTANCES, "ANGLE"),
        SOURCE(ARB_draw_instanced, INSTANCES, "ARB"),
        SOURCE(EXT_draw_instanced, INSTANCES, "EXT"),
        SOURCE(EXT_instanced_arrays, INSTANCES, "EXT"),
        SOURCE(NV_draw_instanced, INSTANCES, "NV"),
        SOURCE(ANGLE_instanced_arrays, DIVISORS, "ANGLE"),
        SOURCE(ARB_instanced_arrays, DIVISORS, "ARB"),
        SOURCE(EXT_instanced_arrays, DIVISORS, "EXT"),
        SOURCE(NV_instanced_arrays, DIVISORS, "NV"),
        SOURCE(EXT_draw_buffers_indexed, INDEXED_SWITCHES, "EXT"),
        SOURCE(OES_draw_buffers_indexed, INDEXED_SWITCHES, "OES"),
        SOURCE(ARB_draw_buffers_blend, INDEXED_BLENDS, "ARB"),
        SOURCE(EXT_draw_buffers_indexed, INDEXED_BLENDS, "EXT"),
        SOURCE(OES_draw_buffers_indexed, INDEXED_BLENDS, "OES"),
        SOURCE(ARB_viewport_array, VIEWPORT_ARRAYS, ""),
        SOURCE(OES_viewport_array, VIEWPORT_ARRAYS, "OES"),
        SOURCE(ARB_separate_shader_objects, PIPELINES, ""),
        SOURCE(ARB_color_buffer_float, COLOR_CLAMP, "ARB"),
        SOURCE(ARB_clip_control, CLIP_CONTROL, ""),
        SOURCE(EXT_clip_control, CLIP_CONTROL, "EXT"),
        SOURCE(ARB_polygon_offset_clamp, OFFSET_CLAMP, ""),
        SOURCE(EXT_polygon_offset_clamp, OFFSET_CLAMP, "EXT"),
    };
    for (int i = 0; i < LOFX_COUNT(sources); i++) {
        if (*extension_flag(api, sources[i].extension)) {
            load_group(api, desc, sources[i].group, sources[i].suffix);
        }
    }
}

bool lofx_gl_api_load(lofx_gl_api *api, const lofx_gl_desc *desc, const char *version) {
    *api = (lofx_gl_api){0};
    read_version(api, version);
    load_by_version(api, desc);
    if (!api->GetString || !api->GetIntegerv) {
        return false;
    }
    find_extensions(api);
    load_by_extension(api, desc);
    if (api->EXT_draw_buffers2 &&
        !api->Enablei) { /* whose names are not the core's with a suffix */
        api->ColorMaski = (PFNGLCOLORMASKIPROC)desc->get_function("glColorMaskIndexedEXT");
        api->Disablei = (PFNGLDISABLEIPROC)desc->get_function("glDisableIndexedEXT");
        api->Enablei = (PFNGLENABLEIPROC)desc->get_function("glEnableIndexedEXT");
    }
    return true;
}
