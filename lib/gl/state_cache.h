/* Every change to GL's state goes through the state cache. It reads a setting of the game's only
   when lofx first needs that setting, drops changes that change nothing, and at the end puts back
   only what differs. */
#ifndef LOFX_GL_STATE_CACHE_H
#define LOFX_GL_STATE_CACHE_H

#include "gl/setting.h"

/* No fixed-function driver has more units or planes, and with these every setting has room. */
enum { LOFX_GL_MOST_UNITS = 8, LOFX_GL_MOST_CLIP_PLANES = 8, LOFX_GL_MOST_SETTINGS = 240 };
enum { LOFX_GL_SLOTS = 512 };

typedef struct lofx_gl_record {
    lofx_gl_value before, now;
    bool known; /* whether `now` is what GL holds */
    bool restore;
} lofx_gl_record;

typedef struct lofx_gl_state_cache {
    const lofx_gl_driver *driver;
    const lofx_gl_frame *frame; /* if given, nothing is read, and defaults are left behind */
    bool own_vertex_array;      /* then the arrays are not the game's, and need not be read */
    int count;
    uint8_t slots[LOFX_GL_SLOTS]; /* a hash table of places in `keys`, counted from 1 */
    lofx_gl_key keys[LOFX_GL_MOST_SETTINGS];
    lofx_gl_record records[LOFX_GL_MOST_SETTINGS];
} lofx_gl_state_cache;

static inline lofx_gl_key gl_key(lofx_gl_kind kind, GLenum name) {
    return (lofx_gl_key){kind, name, LOFX_GL_NO_UNIT};
}

void lofx_gl_set(lofx_gl_state_cache *cache, lofx_gl_key key, const lofx_gl_value *value);
void lofx_gl_set_integer(lofx_gl_state_cache *cache, lofx_gl_key key, GLuint value);
void lofx_gl_set_default(lofx_gl_state_cache *cache, lofx_gl_key key);

static inline void gl_switch(lofx_gl_state_cache *cache, GLenum name, bool on) {
    lofx_gl_set_integer(cache, gl_key(LOFX_GL_SWITCH, name), on);
}

static inline void gl_integer(lofx_gl_state_cache *cache, GLenum name, GLuint value) {
    lofx_gl_set_integer(cache, gl_key(LOFX_GL_INTEGERS, name), value);
}

static inline void gl_integers(lofx_gl_state_cache *cache, GLenum name, GLint a, GLint b, GLint c,
                               GLint d) {
    const lofx_gl_value value = {{(uint32_t)a, (uint32_t)b, (uint32_t)c, (uint32_t)d}};
    lofx_gl_set(cache, gl_key(LOFX_GL_INTEGERS, name), &value);
}

/* What the game had. */
bool lofx_gl_was_on(lofx_gl_state_cache *cache, GLenum name);
const GLint *lofx_gl_before(lofx_gl_state_cache *cache, GLenum name);
const GLfloat *lofx_gl_floats_before(lofx_gl_state_cache *cache, GLenum name);

/* Says that a draw call may have changed a setting. */
void lofx_gl_spoil(lofx_gl_state_cache *cache, lofx_gl_key key);

/* Binds a texture to unit 0 and makes that unit active, as uploads and copies need. */
void lofx_gl_edit_texture(lofx_gl_state_cache *cache, GLuint texture);

/* Undoes every change, and empties the state cache. */
void lofx_gl_restore(lofx_gl_state_cache *cache);

#endif
