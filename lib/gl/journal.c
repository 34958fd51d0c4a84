#include "gl/journal.h"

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
   journal first, so it is restored last. */
static void reach(lofx_gl_journal *journal, lofx_gl_key key) {
    const lofx_gl_api *api = &journal->driver->api;
    if (key.index != LOFX_GL_NO_UNIT && key.kind != LOFX_GL_ATTRIBUTE && api->ActiveTexture) {
        gl_integer(journal, is_client(key) ? GL_CLIENT_ACTIVE_TEXTURE : GL_ACTIVE_TEXTURE,
                   GL_TEXTURE0 + (GLuint)key.index);
    }
    if (matrix_mode(key.name)) {
        gl_integer(journal, GL_MATRIX_MODE, matrix_mode(key.name));
    }
    if (is_array(key) && api->BindBuffer) {
        lofx_gl_before(journal, GL_ARRAY_BUFFER_BINDING);
    }
}

static lofx_gl_value assumed(const lofx_gl_journal *journal, lofx_gl_key key) {
    const lofx_gl_frame *frame = journal->frame;
    lofx_gl_value value = lofx_gl_setting_default(key);
    if (key.name == GL_VIEWPORT || key.name == GL_SCISSOR_BOX) {
        memcpy(value.i, &frame->viewport, sizeof value.i);
    } else if (key.name == GL_DRAW_FRAMEBUFFER_BINDING || key.name == GL_READ_FRAMEBUFFER_BINDING) {
        value.words[0] = frame->framebuffer;
    } else if (key.name == GL_CLIP_ORIGIN) {
        value.words[0] = frame->clip_origin ? frame->clip_origin : GL_LOWER_LEFT;
        value.words[1] = frame->clip_depth ? frame->clip_depth : GL_NEGATIVE_ONE_TO_ONE;
    } else if (key.name == GL_FRAMEBUFFER_SRGB) {
        value.words[0] = journal->driver->es; /* where it starts on */
    }
    return value;
}

static lofx_gl_record first_record(const lofx_gl_journal *journal, lofx_gl_key key) {
    const bool in_vertex_array = is_client(key) || key.kind == LOFX_GL_ATTRIBUTE ||
                                 key.name == GL_ELEMENT_ARRAY_BUFFER_BINDING;
    if (in_vertex_array && journal->own_vertex_array) {
        /* It is left at its defaults each time, but for where its arrays point. */
        return (lofx_gl_record){.known = !is_array(key), .restore = !is_array(key)};
    }
    if (journal->frame) {
        /* The game's depth means nothing without these two, so they are never reset. */
        const bool known = key.name == GL_CLIP_ORIGIN || key.name == GL_DEPTH_RANGE;
        const lofx_gl_value value = assumed(journal, key);
        return (lofx_gl_record){value, value, known, !is_array(key)};
    }
    const lofx_gl_value value = lofx_gl_setting_read(journal->driver, key);
    return (lofx_gl_record){.before = value, .now = value, .known = true, .restore = true};
}

/* Where the key's place is noted, or the free slot that it would take. */
static uint8_t *slot_of(lofx_gl_journal *journal, lofx_gl_key key) {
    const uint32_t mixed = (key.name + ((uint32_t)key.index << 16)) * 2654435761U;
    for (uint32_t at = mixed >> 23;; at++) {
        uint8_t *slot = &journal->slots[at % LOFX_GL_SLOTS];
        if (*slot == 0) {
            return slot;
        }
        const lofx_gl_key *other = &journal->keys[*slot - 1];
        if (other->name == key.name && other->index == key.index && other->kind == key.kind) {
            return slot;
        }
    }
}

static lofx_gl_record *add_record(lofx_gl_journal *journal, lofx_gl_key key) {
    reach(journal, key);
    const int place = journal->count++;
    *slot_of(journal, key) = (uint8_t)(place + 1);
    journal->keys[place] = key;
    journal->records[place] = first_record(journal, key);
    return &journal->records[place];
}

static lofx_gl_record *record_of(lofx_gl_journal *journal, lofx_gl_key key) {
    const int slot = *slot_of(journal, key);
    return slot ? &journal->records[slot - 1] : add_record(journal, key);
}

static void change(lofx_gl_journal *journal, lofx_gl_key key, lofx_gl_record *record,
                   const lofx_gl_value *value) {
    if (record->known && memcmp(record->now.words, value->words, sizeof value->words) == 0) {
        return;
    }
    reach(journal, key);
    if (is_array(key) && journal->driver->api.BindBuffer) {
        gl_integer(journal, GL_ARRAY_BUFFER_BINDING, (GLuint)value->array.buffer);
    }
    lofx_gl_setting_write(journal->driver, key, value);
    record->now = *value;
    record->known = true;
}

void lofx_gl_set(lofx_gl_journal *journal, lofx_gl_key key, const lofx_gl_value *value) {
    change(journal, key, record_of(journal, key), value);
}

void lofx_gl_set_integer(lofx_gl_journal *journal, lofx_gl_key key, GLuint value) {
    lofx_gl_record *record = record_of(journal, key);
    if (!record->known || record->now.words[0] != value) {
        change(journal, key, record, &(lofx_gl_value){{value}});
    }
}

void lofx_gl_set_default(lofx_gl_journal *journal, lofx_gl_key key) {
    const lofx_gl_value value = lofx_gl_setting_default(key);
    lofx_gl_set(journal, key, &value);
}

const GLint *lofx_gl_before(lofx_gl_journal *journal, GLenum name) {
    return record_of(journal, gl_key(LOFX_GL_INTEGERS, name))->before.i;
}

const GLfloat *lofx_gl_floats_before(lofx_gl_journal *journal, GLenum name) {
    return record_of(journal, gl_key(LOFX_GL_FLOATS, name))->before.f;
}

void lofx_gl_spoil(lofx_gl_journal *journal, lofx_gl_key key) {
    record_of(journal, key)->known = false;
}

void lofx_gl_edit_texture(lofx_gl_journal *journal, GLuint texture) {
    const lofx_gl_key key = {LOFX_GL_INTEGERS, GL_TEXTURE_BINDING_2D, 0};
    reach(journal, key);
    lofx_gl_set_integer(journal, key, texture);
}

void lofx_gl_restore(lofx_gl_journal *journal) {
    for (int i = journal->count - 1; i >= 0; i--) {
        lofx_gl_record *record = &journal->records[i];
        if (record->restore) {
            change(journal, journal->keys[i], record, &record->before);
        }
    }
    journal->count = 0;
    memset(journal->slots, 0, sizeof journal->slots);
    journal->own_vertex_array = false;
}
