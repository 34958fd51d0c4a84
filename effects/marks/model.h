#ifndef LOFX_MARKS_MODEL_H
#define LOFX_MARKS_MODEL_H

#include "draw/fog_planes.h"
#include "level/projector.h"

#include <lofx/marks.h>

enum { LOFX_BUILT_IN_SHAPES = 4 };

/* What a vertex's fading depends on. */
typedef struct lofx_mark_age {
    float spawn_time; /* in seconds from the epoch */
    float slot;       /* in the ring */
} lofx_mark_age;

/* A line across a mark. Each quad joins two of them. */
typedef struct lofx_mark_edge {
    lofx_vec3 center, side; /* `side` reaches from the centre to the right-hand end */
    lofx_color color;
    double time;
    lofx_vec3 normal;
} lofx_mark_edge;

/* A mark or a piece of trail, before it is clipped. */
typedef struct lofx_mark_quad {
    lofx_mark_edge back, front;
    int shape;
    float length, fraction; /* the shape's whole length, and how much of that it shows */
    bool is_trail;
    lofx_body body; /* under it */
} lofx_mark_quad;

/* What a quad of the ring also keeps on a level. */
typedef struct lofx_mark_anchor {
    uint64_t next; /* the number of another quad of the same piece of trail, or 0 */
    lofx_body body;
    lofx_vec3 corners[4]; /* in that body's frame */
    float across[4];      /* how far each is across its shape */
} lofx_mark_anchor;

/* A trail that a scene plays. */
typedef struct lofx_played_trail {
    uint32_t generation; /* 0 while it is free */
    lofx_mark mark;      /* its normal is the way up from the ground that it looks for */
    lofx_trail trail;
} lofx_played_trail;

/* Quads are numbered from 1 as they are added, and number n lies in slot n % capacity. */
struct lofx_marks {
    lofx_context *ctx;
    lofx_marks_desc desc;
    uint64_t oldest, next;
    double time, epoch;
    double shifted[3]; /* the sum of all shifts, for trails to catch up with */

    lofx_mesh *mesh; /* holds these, four to a quad; colours have straight alpha */
    lofx_vertex *vertices;
    lofx_uv *uvs;
    lofx_mark_age *ages;
    uint8_t *shapes; /* one for each slot */
    lofx_texture *built_in;
    lofx_program *program;

    lofx_receivers onto;       /* they are clipped only if it has a level */
    bool has_other_ground;     /* such as a terrain, on which they stay flat */
    lofx_mark_anchor *anchors; /* one for each slot */
    uint64_t last_rider;       /* no later quad is on a body */
    uint64_t dropped;

    lofx_played_trail *played; /* desc.trails of them */
    uint32_t last_generation;
};

/* The opacities that age and crowding leave of a vertex are its age * rate + offset, within 0..1.
   In the order of the program's uniforms. */
typedef struct lofx_marks_fading {
    lofx_mark_age rate, offset;
    lofx_fog_planes fog;
} lofx_marks_fading;

extern const lofx_param_table lofx_marks_table;

static inline int marks_shape_count(const lofx_marks *marks) {
    return marks->desc.texture ? marks->desc.shapes : LOFX_BUILT_IN_SHAPES;
}

static inline lofx_vec3 marks_up(const lofx_marks *marks) {
    return v3_unit_or(marks->desc.up, v3(0, 1, 0));
}

/* Where the top of a mark points by default: toward -z on a floor, and up a wall. */
static inline lofx_vec3 marks_upright(const lofx_marks *marks, lofx_vec3 normal) {
    return v3_top_on(normal, marks_up(marks), v3_cross(normal, v3_perpendicular(normal)));
}

static inline size_t marks_slot(const lofx_marks *marks, uint64_t number) {
    return (size_t)(number % (uint64_t)marks->desc.capacity);
}

/* Takes the next slot of the ring, and returns its quad's number. */
static inline uint64_t marks_allocate(lofx_marks *marks) {
    marks->oldest += marks->next - marks->oldest == (uint64_t)marks->desc.capacity;
    return marks->next++;
}

/* A shape that the texture no longer has shows as its last. */
static inline void marks_map_shape(lofx_marks *marks, size_t slot) {
    static const float whole[4] = {0, 1, 1, 0};
    const float *across = marks->onto.level ? marks->anchors[slot].across : whole;
    const int count = marks_shape_count(marks);
    const int shape = i_min(marks->shapes[slot], count - 1);
    for (size_t i = 0; i < 4; i++) {
        marks->uvs[4 * slot + i].u = ((float)shape + across[i]) / (float)count;
    }
}

/* The texture's v, that far along a shape. */
static inline float marks_row(const lofx_marks *marks, const lofx_mark_quad *quad, float along) {
    return quad->is_trail && marks->desc.streaks ? 0.5f : 1 - along;
}

static inline lofx_color marks_mix(lofx_color a, lofx_color b, float t) {
    return (lofx_color){f_mix(a.r, b.r, t), f_mix(a.g, b.g, t), f_mix(a.b, b.b, t),
                        f_mix(a.a, b.a, t)};
}

static inline lofx_rgba8 marks_pack(lofx_color c) {
    return (lofx_rgba8){unit_to_byte(c.r), unit_to_byte(c.g), unit_to_byte(c.b), unit_to_byte(c.a)};
}

/* Clips a quad to the level, and writes its pieces over the chain of quads that begins with that
   number, or 0 for none. Returns the chain that it now has. */
uint64_t lofx_marks_lay(lofx_marks *marks, const lofx_mark_quad *quad, uint64_t chain);

/* Moves the quads that lie on bodies, and erases those whose body has gone. */
void lofx_marks_ride(lofx_marks *marks);

void lofx_marks_snapshot(lofx_marks *marks, lofx_archive *archive);

lofx_texture *lofx_marks_shapes(lofx_context *ctx);
lofx_program *lofx_marks_program(lofx_context *ctx);

/* Both complete a command for a run of quads whose first vertex is `first`, and append it. */
void lofx_marks_draw_shader(const lofx_marks *marks, size_t first, const lofx_marks_fading *fading,
                            lofx_command *command, lofx_draw_list *list);
void lofx_marks_draw_fallback(const lofx_marks *marks, size_t first,
                              const lofx_marks_fading *fading, lofx_command *command,
                              lofx_draw_list *list);

#endif
