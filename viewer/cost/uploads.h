/* The bytes that lofx::gl sends to the GPU for each command, once a scene is under way. */
#ifndef VIEWER_COST_UPLOADS_H
#define VIEWER_COST_UPLOADS_H

#include <lofx/gl.h>

enum { UPLOADS_REMEMBERED = 512 };

/* All zeros has seen nothing. */
typedef struct uploads {
    struct {
        uint32_t id, version;
    } seen[UPLOADS_REMEMBERED]; /* textures and meshes, by their ids */
} uploads;

/* What must be sent again because it has changed since it was last seen. The first sight of a
   texture or a mesh is loading, and counts as nothing. */
size_t uploads_changed(uploads *self, const lofx_gl_info *gl, const lofx_command *command);

/* What is sent in every frame. Arrays that the command shares with `previous`, which may be NULL,
   are there already. */
size_t uploads_streamed(const lofx_gl_info *gl, const lofx_command *command,
                        const lofx_command *previous);

#endif
