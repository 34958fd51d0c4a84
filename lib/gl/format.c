/* Desktop GL converts whatever it copies. ES copies only between formats of one type, size and
   encoding, and can seldom draw into one that has three channels. */
#include "gl/format.h"

#include "core/context.h"

#define FIXED GL_UNSIGNED_NORMALIZED

/* clang-format off */
static const struct known_format {
    uint16_t sized, captured, drawn, type;
    uint8_t red_bits;
    bool alpha, srgb;
} formats[] = {
    {GL_RGBA8,          GL_RGB8,           GL_RGB8,         FIXED,    8,  true,  false},
    {GL_RGB8,           GL_RGB8,           GL_RGB8,         FIXED,    8,  false, false},
    {GL_RGBA4,          GL_RGB8,           GL_RGB8,         FIXED,    4,  true,  false},
    {GL_RGB5_A1,        GL_RGB8,           GL_RGB8,         FIXED,    5,  true,  false},
    {GL_RGB565,         GL_RGB8,           GL_RGB8,         FIXED,    5,  false, false},
    {GL_RGB10_A2,       GL_RGB8,           GL_RGB8,         FIXED,    10, true,  false},
    {GL_RGB10,          GL_RGB8,           GL_RGB8,         FIXED,    10, false, false},
    {GL_SRGB8_ALPHA8,   GL_SRGB8,          GL_SRGB8_ALPHA8, FIXED,    8,  true,  true},
    {GL_SRGB8,          GL_SRGB8,          GL_SRGB8_ALPHA8, FIXED,    8,  false, true},
    {GL_RGBA16,         GL_RGB16,          GL_RGBA16,       FIXED,    16, true,  false},
    {GL_RGB16,          GL_RGB16,          GL_RGBA16,       FIXED,    16, false, false},
    {GL_R11F_G11F_B10F, GL_R11F_G11F_B10F, GL_RGBA16F,      GL_FLOAT, 11, false, false},
    {GL_RGBA16F,        GL_RGB16F,         GL_RGBA16F,      GL_FLOAT, 16, true,  false},
    {GL_RGB16F,         GL_RGB16F,         GL_RGBA16F,      GL_FLOAT, 16, false, false},
    {GL_RGBA32F,        GL_RGB32F,         GL_RGBA16F,      GL_FLOAT, 32, true,  false},
    {GL_RGB32F,         GL_RGB32F,         GL_RGBA16F,      GL_FLOAT, 32, false, false},
};
/* clang-format on */

static GLenum ask(const lofx_gl_api *api, GLenum attachment, GLenum name) {
    GLint value = 0;
    api->GetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, attachment, name, &value);
    return (GLenum)value;
}

static GLenum read_attachment(const lofx_gl_api *api, GLenum attachment) {
    const GLenum type = ask(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
    const GLenum red_bits = ask(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    const bool alpha = ask(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) > 0;
    const bool srgb = ask(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
    if (!alpha && api->es && ask(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_BLUE_SIZE) == 0) {
        return 0;
    }
    for (const struct known_format *row = formats; row < formats + LOFX_COUNT(formats); row++) {
        if (row->type == type && row->red_bits == red_bits && row->alpha == alpha &&
            row->srgb == srgb) {
            return row->sized;
        }
    }
    return api->desktop && (type == FIXED || type == GL_SIGNED_NORMALIZED) ? GL_RGBA8 : 0;
}

GLenum lofx_gl_format_read(const lofx_gl_driver *driver, bool window) {
    const lofx_gl_api *api = &driver->api;
    if (window) { /* only ES 3 minds a window's format */
        return api->es >= 30 ? read_attachment(api, GL_BACK) : GL_RGBA8;
    }
    if (!driver->full_framebuffers) {
        GLint red_bits = 0;
        if (api->EXT_color_buffer_half_float || api->ARB_texture_float) {
            api->GetIntegerv(GL_RED_BITS, &red_bits);
        }
        return red_bits >= 16 ? GL_RGBA16F : GL_RGBA8;
    }
    GLint attachment = GL_NONE;
    api->GetIntegerv(GL_READ_BUFFER, &attachment);
    return attachment == GL_NONE ? 0 : read_attachment(api, (GLenum)attachment);
}

static bool can_use(const lofx_gl_api *api, const struct known_format *row) {
    if (row->type != GL_FLOAT) {
        return true;
    }
    if (api->desktop) {
        return api->desktop >= 30 || api->ARB_texture_float;
    }
    if (row->red_bits == 32) {
        return api->OES_texture_float_linear && api->EXT_float_blend;
    }
    return api->es >= 30 || api->OES_texture_half_float_linear;
}

lofx_gl_format lofx_gl_format_of(const lofx_gl_driver *driver, GLenum sized) {
    lofx_gl_format format = {sized, 0, GL_RGB8};
    for (const struct known_format *row = formats; row < formats + LOFX_COUNT(formats); row++) {
        if (row->sized != sized || !can_use(&driver->api, row)) {
            continue;
        }
        const bool as_stored = row->srgb && driver->srgb_switch;
        format.captured = row->srgb && driver->api.es < 30 ? GL_RGB8 : row->captured;
        format.drawn = as_stored ? GL_RGB8 : row->drawn;
    }
    if (format.captured == GL_R11F_G11F_B10F && !driver->es) {
        format.captured = GL_RGB16F; /* which needs no more than float textures do */
    }
    return format;
}

void lofx_gl_format_define(const lofx_gl_driver *driver, GLenum sized, int width, int height) {
    const lofx_gl_api *api = &driver->api;
    const struct known_format *row = formats;
    while (row->sized != sized) {
        row++;
    }
    const GLenum channels = row->alpha ? GL_RGBA : GL_RGB;
    const bool floats = row->type == GL_FLOAT;
    const GLenum float_type = api->es == 20 ? GL_HALF_FLOAT_OES : GL_FLOAT;
    const GLenum fixed_type = row->red_bits == 16 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_BYTE;
    const bool unsized = driver->es && (api->es < 30 || (row->red_bits == 8 && !row->srgb));
    api->TexImage2D(GL_TEXTURE_2D, 0, (GLint)(unsized ? channels : sized), width, height, 0,
                    channels, floats ? float_type : fixed_type, NULL);
    if (row->srgb && driver->srgb_switch) {
        api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SRGB_DECODE_EXT, GL_SKIP_DECODE_EXT);
    }
}
