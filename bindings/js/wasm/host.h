/* The C side of the JavaScript package. WebAssembly calls pass only numbers, so these functions
   build the library's structs, and src/wasm.ts never needs to know their layout. */
#ifndef LOFX_JS_HOST_H
#define LOFX_JS_HOST_H

#include <lofx/gl.h>
#include <lofx/io.h>

/* Emscripten exports a function that is marked as used. */
#define EXPORT __attribute__((used))

enum { HOST_NUMBERS = 64 };

/* Each instance of the module has its own memory, and so its own copy of this. */
typedef struct host_state {
    lofx_context *ctx;
    float numbers[HOST_NUMBERS]; /* the vectors that go to a call, and come back from it */
    lofx_camera camera;          /* for the next draw */
} host_state;

extern host_state host;

static inline lofx_vec3 host_vec3(int at) {
    return (lofx_vec3){host.numbers[at], host.numbers[at + 1], host.numbers[at + 2]};
}

static inline lofx_color host_color(int at) {
    const float *n = host.numbers + at;
    return (lofx_color){n[0], n[1], n[2], n[3]};
}

static inline lofx_quat host_quat(int at) {
    const float *n = host.numbers + at;
    return (lofx_quat){n[0], n[1], n[2], n[3]};
}

static inline void host_put_vec3(int at, lofx_vec3 v) {
    host.numbers[at] = v.x;
    host.numbers[at + 1] = v.y;
    host.numbers[at + 2] = v.z;
}

/* Writes what a list costs for the camera: draw calls, vertices, fill, copied pixels and drops. */
void host_put_cost(const lofx_draw_list *list);

/* JavaScript supplies these. */
void host_log(const char *message);
double host_parse_number(const char *text);
double host_sin(double x), host_cos(double x), host_tan(double x), host_asin(double x);
double host_exp(double x), host_pow(double x, double y);
/* Why the file at `path` cannot be read, or NULL if it can. */
const char *host_file_fault(const char *path);
size_t host_file_size(const char *path);
void host_file_copy(const char *path, void *to);
void host_parameter(const char *key, const char *type, float min, float max,
                    const char *const *choices, bool fixed, bool changed);

#endif
