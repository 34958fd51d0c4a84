/* Marks on a level: each is cut into the patches that it lands on, and rides on their bodies. */
#include "marks/model.h"

/* A patch is steep if the cosine between it and the mark is below this. */
#define STEEP 0.5f

enum { MOST_LEANS = 8, MOST_BANDS = 16 };

/* ---- Folding ---- */

/* The ways that the walls and risers under a mark face, each once. */
typedef struct leans {
    const lofx_projector *projector;
    lofx_vec3 ways[2][MOST_LEANS]; /* of those that drop, and those that rise */
    int counts[2];
} leans;

static bool has_way(const leans *found, int rises, lofx_vec3 way) {
    for (int i = 0; i < found->counts[rises]; i++) {
        if (v3_dot(found->ways[rises][i], way) > 0.7f) {
            return true;
        }
    }
    return false;
}

static bool note_lean(void *user, lofx_patch *patch) {
    leans *found = user;
    const lofx_vec3 normal = found->projector->normal;
    if (fabsf(v3_dot(patch->normal, normal)) < STEEP) {
        const int rises = lofx_projector_face_wall(found->projector, patch);
        const lofx_vec3 way = v3_unit_or(
            v3_add_scaled(patch->normal, normal, -v3_dot(patch->normal, normal)), normal);
        if (found->counts[rises] < MOST_LEANS && !has_way(found, rises, way)) {
            found->ways[rises][found->counts[rises]++] = way;
        }
    }
    return true;
}

/* Thrown from halfway between a tread's normal and a riser's, a mark keeps its size on both, as a
   sticker folded over the step would. A wall then also shields what is behind it. */
static void lean_toward_risers(lofx_projector *projector) {
    leans found = {.projector = projector};
    lofx_projector_visit(projector, note_lean, &found, NULL);
    lofx_vec3 lean = {0};
    for (int i = 0; i < found.counts[1]; i++) {
        lean = v3_add(lean, found.ways[1][i]);
    }
    for (int i = 0; i < found.counts[0]; i++) {
        const lofx_vec3 way = found.ways[0][i];
        if (!has_way(&found, 1, way) && !has_way(&found, 1, v3_scale(way, -1))) {
            lean = v3_add(lean, way);
        }
    }
    lean = v3_scale(lean, 1.42f / f_max(v3_length(lean), 1.42f));
    for (int i = 0; i < 4; i++) {
        projector->rays[i] = v3_add(projector->normal, lean);
    }
}

/* ---- Writing patches to the ring ---- */

typedef struct laying {
    lofx_marks *marks;
    const lofx_mark_quad *quad;
    lofx_projector projector;
    uint64_t first, last; /* of the chain of quads that it has written */
    uint64_t spare;       /* the rest of the chain that this piece of trail had before */
    uint64_t end;         /* the number at which it would overwrite its own first */
    bool has_landed;
} laying;

static bool is_in_ring(const lofx_marks *marks, uint64_t number) {
    return number >= marks->oldest && number < marks->next;
}

/* 0 if there is no more room. */
static uint64_t take_quad(laying *l) {
    lofx_marks *marks = l->marks;
    uint64_t number = l->spare;
    if (is_in_ring(marks, number)) {
        l->spare = marks->anchors[marks_slot(marks, number)].next;
    } else if (marks->next < l->end) {
        number = marks_allocate(marks);
        marks->anchors[marks_slot(marks, number)].next = l->spare = 0;
    } else {
        marks->dropped++;
        return 0;
    }
    if (is_in_ring(marks, l->last)) {
        marks->anchors[marks_slot(marks, l->last)].next = number;
    } else {
        l->first = number;
    }
    return l->last = number;
}

/* `rise` gives the fraction of the shape's length on a riser; NULL takes it from the quad. */
static void write_patch(laying *l, const lofx_patch *patch, const lofx_plane *rise) {
    lofx_marks *marks = l->marks;
    const lofx_mark_quad *quad = l->quad;
    lofx_pose pose;
    const bool rides = lofx_level_get_pose(marks->onto.level, patch->body, &pose);
    for (int piece = 0; piece < patch_quad_count(patch); piece++) {
        const uint64_t number = take_quad(l);
        if (!number) {
            return;
        }
        const size_t slot = marks_slot(marks, number);
        lofx_mark_anchor *anchor = &marks->anchors[slot];
        anchor->body = rides ? patch->body : (lofx_body){0};
        marks->last_rider = rides && number > marks->last_rider ? number : marks->last_rider;
        for (size_t i = 0; i < 4; i++) {
            const lofx_vec3 point = patch_quad_corner(patch, piece, (int)i);
            const float along = projector_fraction(&l->projector, SIDE_BACK, point);
            const double time = quad->back.time + (quad->front.time - quad->back.time) * along;
            anchor->corners[i] = pose_undo(pose, point);
            anchor->across[i] = projector_fraction(&l->projector, SIDE_LEFT, point);
            marks->vertices[4 * slot + i] = (lofx_vertex){
                point, marks_pack(marks_mix(quad->back.color, quad->front.color, along))};
            marks->uvs[4 * slot + i].v = marks_row(marks, quad,
                                                   rise ? f_clamp(plane_height(*rise, point), 0, 1)
                                                        : along * quad->fraction);
            marks->ages[4 * slot + i] = (lofx_mark_age){(float)(time - marks->epoch), (float)slot};
        }
        marks->shapes[slot] = (uint8_t)quad->shape;
        marks_map_shape(marks, slot);
    }
}

/* A trail's pieces must meet, so they cannot each lean their own way. On a riser that it crosses,
   the shape repeats upward instead. Only one side of a riser can be seen, so it takes both. */
static void write_riser(laying *l, lofx_patch *patch) {
    const lofx_projector *p = &l->projector;
    const lofx_vec3 slope =
        v3_scale(p->normal, 1 / f_max(l->quad->length, (p->above + p->below) / MOST_BANDS));
    lofx_plane rise = plane_through(v3_add_scaled(p->middle, p->normal, -p->below), slope);
    for (int i = 0; i <= MOST_BANDS && patch->count; i++, rise.offset--) {
        lofx_patch band;
        lofx_patch_cut(patch, (lofx_plane){slope, rise.offset - 1}, &band);
        for (int side = 0; side <= band.two_sided && band.count; side++) {
            write_patch(l, &band, &rise);
            lofx_patch_flip(&band);
        }
    }
}

static bool land(void *user, lofx_patch *patch) {
    laying *l = user;
    const lofx_projector *p = &l->projector;
    const float facing = v3_dot(patch->normal, projector_ray(p, p->middle));
    l->has_landed = true;
    if (facing > (l->quad->is_trail ? STEEP : 0.2f)) {
        write_patch(l, patch, NULL);
    } else if (l->quad->is_trail &&
               fabsf(v3_dot(patch->normal, p->planes[SIDE_BACK].normal)) > STEEP) {
        write_riser(l, patch);
    }
    return true;
}

static void write_flat(laying *l) {
    const lofx_vec3 *c = l->projector.corners;
    lofx_patch patch = {.count = 4, .corners = {c[0], c[1], c[2], c[3]}};
    if (v3_dot(v3_cross(v3_sub(c[2], c[0]), v3_sub(c[3], c[1])), l->projector.normal) < 0) {
        lofx_patch_flip(&patch);
    }
    write_patch(l, &patch, NULL);
}

/* Leaves a quad with no area, and on no body. */
static void erase(lofx_marks *marks, size_t slot) {
    lofx_vertex *corners = marks->vertices + 4 * slot;
    corners[1] = corners[2] = corners[3] = corners[0];
    marks->anchors[slot].body = (lofx_body){0};
}

static lofx_projector projector_for(const lofx_marks *marks, const lofx_mark_quad *quad) {
    const lofx_mark_edge *back = &quad->back;
    const lofx_mark_edge *front = &quad->front;
    const float width = 2 * v3_length(front->side);
    const float climb = fabsf(v3_dot(v3_sub(front->center, back->center), front->normal));
    const float radius = sqrtf(width * width + quad->length * quad->length) / 2;
    const float reach = quad->is_trail ? f_max(radius, marks->desc.step) + climb / 2 : radius;
    lofx_projector projector = {
        .onto = marks->onto,
        .rays = {back->normal, back->normal, front->normal, front->normal},
        .normal = front->normal,
        .above = reach,
        .below = reach,
        .capsule = quad->body,
    };
    /* A riser exactly under the edge that two pieces share would be in both. */
    for (int i = 0; i < 4; i++) {
        const lofx_mark_edge *edge = i < 2 ? back : front;
        const lofx_vec3 center = v3_add_scaled(edge->center, v3_cross(edge->normal, edge->side),
                                               quad->is_trail ? 1e-3f : 0);
        projector.corners[i] = v3_add_scaled(center, edge->side, i == 1 || i == 2 ? 1 : -1);
    }
    return projector;
}

uint64_t lofx_marks_lay(lofx_marks *marks, const lofx_mark_quad *quad, uint64_t chain) {
    laying l = {.marks = marks,
                .quad = quad,
                .projector = projector_for(marks, quad),
                .spare = chain,
                .end = marks->next + (uint64_t)marks->desc.capacity};
    bool is_aimed = lofx_projector_aim(&l.projector);
    if (is_aimed && !quad->is_trail) {
        lean_toward_risers(&l.projector);
        is_aimed = lofx_projector_aim(&l.projector);
    }
    if (is_aimed) {
        marks->dropped += (uint64_t)lofx_projector_visit(&l.projector, land, &l, NULL);
    }
    if (is_aimed && !l.has_landed && marks->has_other_ground) {
        write_flat(&l);
    }
    for (; is_in_ring(marks, l.spare); l.spare = marks->anchors[marks_slot(marks, l.spare)].next) {
        erase(marks, marks_slot(marks, l.spare));
    }
    lofx_mesh_changed(marks->mesh);
    return l.first ? l.first : chain;
}

/* ---- Riding ---- */

void lofx_marks_ride(lofx_marks *marks) {
    bool has_moved = false;
    for (uint64_t number = marks->oldest; number <= marks->last_rider; number++) {
        const size_t slot = marks_slot(marks, number);
        const lofx_mark_anchor *anchor = &marks->anchors[slot];
        lofx_pose pose;
        if (lofx_level_get_pose(marks->onto.level, anchor->body, &pose)) {
            for (size_t i = 0; i < 4; i++) {
                const lofx_vec3 point = pose_apply(pose, anchor->corners[i]);
                has_moved |= !v3_equal(point, marks->vertices[4 * slot + i].position);
                marks->vertices[4 * slot + i].position = point;
            }
        } else if (anchor->body.generation) {
            erase(marks, slot);
            has_moved = true;
        }
    }
    if (has_moved) {
        lofx_mesh_changed(marks->mesh);
    }
}
