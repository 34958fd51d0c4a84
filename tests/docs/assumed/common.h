/* What the manual's fragments of C take for granted. PAGE.h adds what only PAGE.md does. */
#include <lofx/gl.h>
#include <lofx/io.h>
#include <lofx/lofx.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern lofx_context *ctx;
extern lofx_gl *gl;
extern lofx_draw_list *list;
extern lofx_scene *fx;
extern lofx_world *world;
extern lofx_effect *sparks;
extern lofx_camera camera;
extern int width, height;
extern float dt;
extern lofx_vec3 position, hit_position, point, normal;
extern float model_matrix[16], view_matrix[16], projection_matrix[16];

/* A game's own mesh. */
extern struct game_vertex { float position[3], normal[3], occlusion; } * vertices;
extern uint16_t *indices;
extern int vertex_count, index_count;
