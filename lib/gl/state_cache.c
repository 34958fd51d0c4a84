#include "gl/state_cache.h"

#include <string.h>

static bool is_array(lofx_gl_key key) {
    return key.kind == LOFX_GL_CLIENT_ARRAY || key.name == GL_VERTEX_ATTRIB_ARRAY_POINTER;
}

static bool is_client(lofx_gl_key key) {
    return key.kind == LOFX_GL_CLIENT_SWITCH || key.kind == LOFX_GL_CLIENT_ARRAY;
}

static GLenum matrix_mode(GLenum name) {
    switch (name) {
    case GL_MODELVIEW_MATRIX: return GL_MODELVIEW;
    case GL_PROJECTION_MATRIX: return GL_PROJECTION;
    case GL_TEXTURE_MATRIX: return GL_TEXTURE;
    default: return 0;
    }
}

/* Some settings are reached through another, such as the active texture unit. That one enters the
   cache first, so it is restored last. */
static void reach(lofx_gl_state_cache *cache, lofx_gl_key key) {
    const lofx_gl_api *api = &cache->driver->api;
    if (key.index != LOFX_GL_NO_UNIT && key.kind != LOFX_GL_ATTRIBUTE && api->ActiveTexture) {
        gl_integer(cache, is_client(key) ? GL_CLIENT_ACTIVE_TEXTURE : GL_ACTIVE_TEXTURE,
                   GL_TEXTURE0 + (GLuint)key.index);
    }
    if (matrix_mode(key.name)) {
        gl_integer(cache, GL_MATRIX_MODE, matrix_mode(key.name));
    }
    if (is_array(key) && api->BindBuffer) {
        lofx_gl_before(cache, GL_ARRAY_BUFFER_BINDING);
    }
}

static lofx_gl_value assumed(const lofx_gl_state_cache *cache, lofx_gl_key key) {
    const lofx_gl_frame *frame = cache->frame;
    lofx_gl_value value = lofx_gl_setting_default(key);
    if (key.name == GL_VIEWPORT || key.name == GL_SCISSOR_BOX) {
        memcpy(value.i, &frame->viewport, sizeof value.i);
    } else if (key.name == GL_DRAW_FRAMEBUFFER_BINDING || key.name == GL_READ_FRAMEBUFFER_BINDING) {
        value.words[0] = frame->framebuffer;
    } else if (key.name == GL_CLIP_ORIGIN) {
        value.words[0] = frame->clip_origin ? frame->clip_origin : GL_LOWER_LEFT;
        value.words[1] = frame->clip_depth ? frame->clip_depth : GL_NEGATIVE_ONE_TO_ONE;
    } else if (key.name == GL_FRAMEBUFFER_SRGB) {
        value.words[0] = cache->driver->es; /* where it starts on */
    }
    return value;
}

static lofx_gl_record first_record(const lofx_gl_state_cache *cache, lofx_gl_key key) {
    const bool in_vertex_array = is_client(key) || key.kind == LOFX_GL_ATTRIBUTE ||
                                 key.name == GL_ELEMENT_ARRAY_BUFFER_BINDING;
    if (in_vertex_array && cache->own_vertex_array) {
        /* It is left at its defaults each time, but for where its arrays point. */
        return (lofx_gl_record){.known = !is_array(key), .restore = !is_array(key)};
    }
    if (cache->frame) {
        /* The game's depth means nothing without these two, so they are never reset. */
        const bool known = key.name == GL_CLIP_ORIGIN || key.name == GL_DEPTH_RANGE;
        const lofx_gl_value value = assumed(cache, key);
        return (lofx_gl_record){value, value, known, !is_array(key)};
    }
    const lofx_gl_value value = lofx_gl_setting_read(cache->driver, key);
    return (lofx_gl_record){.before = value, .now = value, .known = true, .restore = true};
}

/* Where the key's place is noted, or the free slot that it would take. */
static uint8_t *slot_of(lofx_gl_state_cache *cache, lofx_gl_key key) {
    const uint32_t mixed = (key.name + ((uint32_t)key.index << 16)) * 2654435761U;
    for (uint32_t at = mixed >> 23;; at++) {
        uint8_t *slot = &cache->slots[at % LOFX_GL_SLOTS];
        if (*slot == 0) {
            return slot;
        }
        const lofx_gl_key *other = &cache->keys[*slot - 1];
        if (other->name == key.name && other->index == key.index && other->kind == key.kind) {
            return slot;
        }
    }
}

static lofx_gl_record *add_record(lofx_gl_state_cache *cache, lofx_gl_key key) {
    reach(cache, key);
    const int place = cache->count++;
    *slot_of(cache, key) = (uint8_t)(place + 1);
    cache->keys[place] = key;
    cache->records[place] = first_record(cache, key);
    return &cache->records[place];
}

static lofx_gl_record *record_of(lofx_gl_state_cache *cache, lofx_gl_key key) {
    const int slot = *slot_of(cache, key);
    return slot ? &cache->records[slot - 1] : add_record(cache, key);
}

static void change(lofx_gl_state_cache *cache, lofx_gl_key key, lofx_gl_record *record,
                   const lofx_gl_value *value) {
    if (record->known && memcmp(record->now.words, value->words, sizeof value->words) == 0) {
        return;
    }
    reach(cache, key);
    if (is_array(key) && cache->driver->api.BindBuffer) {
        gl_integer(cache, GL_ARRAY_BUFFER_BINDING, (GLuint)value->array.buffer);
    }
    lofx_gl_setting_write(cache->driver, key, value);
    record->now = *value;
    record->known = true;
}

void lofx_gl_set(lofx_gl_state_cache *cache, lofx_gl_key key, const lofx_gl_value *value) {
    change(cache, key, record_of(cache, key), value);
}

void lofx_gl_set_integer(lofx_gl_state_cache *cache, lofx_gl_key key, GLuint value) {
    lofx_gl_record *record = record_of(cache, key);
    if (!record->known || record->now.words[0] != value) {
        change(cache, key, record, &(lofx_gl_value){{value}});
    }
}

void lofx_gl_set_default(lofx_gl_state_cache *cache, lofx_gl_key key) {
    const lofx_gl_value value = lofx_gl_setting_default(key);
    lofx_gl_set(cache, key, &value);
}

bool lofx_gl_was_on(lofx_gl_state_cache *cache, GLenum name) {
    return record_of(cache, gl_key(LOFX_GL_SWITCH, name))->before.i[0] != 0;
}

const GLint *lofx_gl_before(lofx_gl_state_cache *cache, GLenum name) {
    return record_of(cache, gl_key(LOFX_GL_INTEGERS, name))->before.i;
}

const GLfloat *lofx_gl_floats_before(lofx_gl_state_cache *cache, GLenum name) {
    return record_of(cache, gl_key(LOFX_GL_FLOATS, name))->before.f;
}

void lofx_gl_spoil(lofx_gl_state_cache *cache, lofx_gl_key key) {
    record_of(cache, key)->known = false;
}

void lofx_gl_edit_texture(lofx_gl_state_cache *cache, GLuint texture) {
    const lofx_gl_key key = {LOFX_GL_INTEGERS, GL_TEXTURE_BINDING_2D, 0};
    reach(cache, key);
    lofx_gl_set_integer(cache, key, texture);
}

void lofx_gl_restore(lofx_gl_state_cache *cache) {
    for (int i = cache->count - 1; i >= 0; i--) {
        lofx_gl_record *record = &cache->records[i];
        if (record->restore) {
            change(cache, cache->keys[i], record, &record->before);
        }
    }
    cache->count = 0;
    memset(cache->slots, 0, sizeof cache->slots);
    cache->own_vertex_array = false;
}
