/* The ring buffer of quads, its clock, and the marks and trails that fill it. */
#include "marks/model.h"

#include "core/mistakes.h"
#include "core/params.h"
#include "core/snapshot.h"

/* ---- The ring ---- */

/* Spawn times are floats, counted from an epoch that moves up this often to keep them exact. */
#define EPOCH_SECONDS 256.0
#define LONGEST_LIFE 1e6f

#define LOFX_OWNER lofx_marks_desc
static const lofx_param rows[] = {
    LOFX_FIXED(INT, capacity, 1, LOFX_MAX_COMMAND_QUADS,
               "The most decals and trail segments at once", 1024),
    LOFX_NUMBERS(FLOAT, lifetime, 0.01f, LONGEST_LIFE, "The seconds that a decal lasts", 20),
    LOFX_NUMBERS(FLOAT, fade, 0.01f, LONGEST_LIFE,
                 "The seconds over which a decal fades out, at the end of its lifetime", 10),
    LOFX_CHOICE(blend, "Whether decals multiply the ground (stain) or cover it (paint)", "stain",
                "paint"),
    LOFX_NUMBERS(FLOAT, depth_bias, 0, 100, "Prevents z-fighting. Raise it for rough ground", 1),
    LOFX_NUMBERS(FLOAT, max_gap, 0, LOFX_FAR,
                 "If a trail jumps farther than this, a new one starts", 10),
    LOFX_NUMBERS(INT, shapes, 1, 256, "The number of images side by side in `texture`", 1),
    LOFX_PLAIN(TEXTURE, texture, "A texture atlas of decals, in place of the four built-in ones"),
    LOFX_NUMBERS(VEC3, up, -LOFX_FAR, LOFX_FAR, "The world's up axis", 0, 1, 0),
    LOFX_NUMBERS(INT, shape, 0, 255,
                 "The image of a played decal. The built-in ones are 0 tread, 1 footprint, 2 splat "
                 "and 3 blot",
                 LOFX_MARK_BLOT),
    LOFX_NUMBERS(RANGE, size, 0, 1e6f, "The width and length of a played decal", 1),
    LOFX_NUMBERS(COLOR, color, 0, 1, "The colour of a played decal", 0.05f, 0.05f, 0.05f, 0.8f),
    LOFX_NUMBERS(FLOAT, turn, 0, 180,
                 "A played decal is rotated randomly by up to this many degrees either way", 180),
    LOFX_FIXED(INT, trails, 0, 1024,
               "The most trails at once. If it is above 0, playing starts a trail instead of "
               "leaving a decal",
               0),
    LOFX_NUMBERS(FLOAT, reach, 0, 1e6f,
                 "How far below its position a played trail looks for ground", 0.6f),
    LOFX_NUMBERS(FLOAT, step, 0, 1e6f, "The highest step that a narrow trail climbs", 0.3f),
    LOFX_FIXED(BOOL, ignores_level, 0, 1,
               "Keeps decals flat, instead of clipping them to the level", 0),
    LOFX_NUMBERS(
        BOOL, streaks, 0, 1,
        "Makes trails stretch the middle row of their image, instead of repeating the image", 0),
};
const lofx_param_table lofx_marks_table = LOFX_TABLE(rows);

const lofx_param_table *lofx_marks_params(void) { return &lofx_marks_table; }

lofx_marks_desc lofx_marks_defaults(void) {
    lofx_marks_desc desc = {0};
    lofx_params_reset(&lofx_marks_table, &desc);
    return desc;
}

static bool create_ring(lofx_marks *marks) {
    const int capacity = marks->desc.capacity;
    const size_t corners = 4 * (size_t)capacity;
    const size_t size = sizeof(lofx_vertex) + sizeof(lofx_uv) + sizeof(lofx_mark_age);
    marks->mesh = lofx_mesh_create(marks->ctx, corners * size, 6 * capacity);
    marks->shapes = lofx_alloc(marks->ctx, (size_t)capacity, sizeof *marks->shapes);
    marks->anchors = lofx_alloc(marks->ctx, (size_t)capacity, sizeof *marks->anchors);
    marks->played =
        lofx_alloc(marks->ctx, (size_t)i_max(marks->desc.trails, 1), sizeof *marks->played);
    if (!marks->mesh || !marks->shapes || !marks->anchors || !marks->played) {
        return false;
    }
    const lofx_mesh_info *info = lofx_mesh_get_info(marks->mesh);
    marks->vertices = info->data;
    marks->uvs = (void *)(marks->vertices + corners);
    marks->ages = (void *)(marks->uvs + corners);
    lofx_quad_indices(capacity, info->indices);
    return true;
}

lofx_marks *lofx_marks_create(lofx_context *ctx, const lofx_marks_desc *desc) {
    const lofx_marks_desc chosen = desc ? *desc : lofx_marks_defaults();
    if (lofx_params_check(ctx, &lofx_marks_table, &chosen, "marks") != LOFX_OK) {
        return NULL;
    }
    lofx_marks *marks = lofx_alloc(ctx, 1, sizeof *marks);
    if (!marks) {
        return NULL;
    }
    *marks = (lofx_marks){.ctx = ctx, .desc = chosen, .oldest = 1, .next = 1};
    lofx_resource_retain(chosen.texture);
    marks->built_in = lofx_marks_shapes(ctx);
    marks->program = lofx_marks_program(ctx);
    if (!marks->built_in || !marks->program || !create_ring(marks)) {
        lofx_marks_destroy(marks);
        return NULL;
    }
    return marks;
}

void lofx_marks_destroy(lofx_marks *marks) {
    if (marks) {
        lofx_mesh_destroy(marks->mesh);
        lofx_program_destroy(marks->program);
        lofx_texture_destroy(marks->desc.texture);
        lofx_texture_destroy(marks->built_in);
        lofx_free(marks->ctx, marks->shapes);
        lofx_free(marks->ctx, marks->anchors);
        lofx_free(marks->ctx, marks->played);
        lofx_free(marks->ctx, marks);
    }
}

static void move_epoch(lofx_marks *marks) {
    const double shift = floor((marks->time - marks->epoch) / EPOCH_SECONDS) * EPOCH_SECONDS;
    if (shift > 0) {
        marks->epoch += shift;
        for (size_t i = 0; i < 4 * (size_t)marks->desc.capacity; i++) {
            marks->ages[i].spawn_time -= (float)shift;
        }
        lofx_mesh_changed(marks->mesh);
    }
}

static float latest_time(const lofx_mark_age ages[4]) {
    return f_max(f_max(ages[0].spawn_time, ages[1].spawn_time),
                 f_max(ages[2].spawn_time, ages[3].spawn_time));
}

void lofx_marks_update(lofx_marks *marks, float dt) {
    lofx_marks_ride(marks);
    if (!check_dt(marks->ctx, __func__, dt)) {
        return;
    }
    marks->time += (double)f_min(dt, 2 * LONGEST_LIFE);
    move_epoch(marks);
    const float expired = (float)(marks->time - marks->epoch) - marks->desc.lifetime;
    while (marks->oldest < marks->next &&
           latest_time(marks->ages + 4 * marks_slot(marks, marks->oldest)) <= expired) {
        marks->oldest++;
    }
}

void lofx_marks_clear(lofx_marks *marks) { marks->oldest = marks->next; }

int lofx_marks_get_count(const lofx_marks *marks) { return (int)(marks->next - marks->oldest); }

uint64_t lofx_marks_get_dropped(const lofx_marks *marks) { return marks->dropped; }

void lofx_marks_set_level(lofx_marks *marks, const lofx_level *level) {
    if (!marks->desc.ignores_level && level != marks->onto.level) {
        lofx_marks_clear(marks);
        marks->onto.level = level;
    }
}

/* Writes it over the quad of that number, if that is still in the ring. Returns its number. */
static uint64_t write_quad(lofx_marks *marks, const lofx_mark_quad *quad, uint64_t number) {
    if (marks->onto.level) {
        return lofx_marks_lay(marks, quad, number);
    }
    if (number < marks->oldest || number >= marks->next) {
        number = marks_allocate(marks);
    }
    const size_t slot = marks_slot(marks, number);
    for (size_t corner = 0; corner < 4; corner++) {
        const lofx_mark_edge *edge = corner < 2 ? &quad->back : &quad->front;
        const float right = corner == 1 || corner == 2 ? 1.0f : 0.0f;
        const size_t at = 4 * slot + corner;
        marks->vertices[at] = (lofx_vertex){v3_add_scaled(edge->center, edge->side, 2 * right - 1),
                                            marks_pack(edge->color)};
        marks->uvs[at].v = marks_row(marks, quad, corner < 2 ? 0 : quad->fraction);
        marks->ages[at] = (lofx_mark_age){(float)(edge->time - marks->epoch), (float)slot};
    }
    marks->shapes[slot] = (uint8_t)quad->shape;
    marks_map_shape(marks, slot);
    lofx_mesh_changed(marks->mesh);
    return number;
}

/* ---- Marks and trails ---- */

/* A move shorter than this fraction of a piece has no direction worth following. */
#define LEAST_MOVE (1.0f / 64)

lofx_mark lofx_mark_defaults(void) {
    return (lofx_mark){.normal = {0, 1, 0},
                       .width = 0.25f,
                       .length = 0.5f,
                       .color = {0.05f, 0.05f, 0.05f, 0.8f},
                       .shape = LOFX_MARK_TREAD};
}

/* What is wrong with it, or NULL. */
static const char *find_mistake(const lofx_marks *marks, const lofx_mark *mark) {
    const lofx_color c = mark->color;
    if (!v3_is_sane(mark->position) || !v3_is_sane(mark->forward) ||
        !v3_is_sane(v3(c.r, c.g, c.b)) || !v3_is_sane(v3(mark->width, mark->length, c.a))) {
        return "a number of the mark is not finite, or is beyond 1e9";
    }
    if (!v3_has_direction(mark->normal)) {
        return "the mark has no normal; start from lofx_mark_defaults()";
    }
    if (mark->width == 0 || mark->length <= 0) {
        return "the mark's width is 0, or its length is not above 0";
    }
    if (mark->shape < 0 || mark->shape >= marks_shape_count(marks)) {
        return "the texture has no such shape; they count from 0";
    }
    return NULL;
}

static bool check_mark(const lofx_marks *marks, const char *call, const lofx_mark *mark) {
    const char *mistake = find_mistake(marks, mark);
    if (mistake) {
        lofx_refuse(marks->ctx, call, mistake);
    }
    return !mistake;
}

/* The unit vector in the ground that points to the right of `forward`. */
static lofx_vec3 right_of(lofx_vec3 forward, lofx_vec3 normal) {
    return v3_unit_or(v3_cross(forward, normal), v3_perpendicular(normal));
}

static lofx_vec3 forward_of(const lofx_marks *marks, const lofx_mark *mark, lofx_vec3 normal) {
    const bool points_along_surface =
        v3_length(v3_cross(v3_unit_or(mark->forward, normal), normal)) > 1e-4f;
    return points_along_surface ? mark->forward : marks_upright(marks, normal);
}

/* The body that a point of the ground is on, if any. */
static lofx_body body_under(const lofx_marks *marks, const lofx_mark *mark, lofx_vec3 normal) {
    const float size = f_max(fabsf(mark->width), mark->length);
    const lofx_ray ray = {v3_add_scaled(mark->position, normal, size / 16),
                          v3_add_scaled(mark->position, normal, -size / 2)};
    return marks->onto.level ? lofx_receivers_cast(&marks->onto, ray).body : (lofx_body){0};
}

bool lofx_marks_add(lofx_marks *marks, const lofx_mark *mark) {
    if (!check_mark(marks, __func__, mark)) {
        return false;
    }
    const lofx_vec3 normal = v3_unit_or(mark->normal, v3(0, 1, 0));
    const lofx_vec3 right = right_of(forward_of(marks, mark, normal), normal);
    const lofx_vec3 ahead = v3_scale(v3_cross(normal, right), mark->length / 2);
    const lofx_vec3 side = v3_scale(right, mark->width / 2);
    const lofx_mark_quad quad = {
        .back = {v3_sub(mark->position, ahead), side, mark->color, marks->time, normal},
        .front = {v3_add(mark->position, ahead), side, mark->color, marks->time, normal},
        .shape = mark->shape,
        .length = mark->length,
        .fraction = 1,
        .body = body_under(marks, mark, normal),
    };
    write_quad(marks, &quad, 0);
    return true;
}

/* Stretches the trail's newest piece toward `point`. A piece that reaches its whole length is
   finished, and the next starts from its very edge: no gap, no overlap, and the same pattern at
   any frame rate. Returns whether there is farther to go. */
static bool stretch_trail(lofx_marks *marks, lofx_trail *trail, const lofx_mark *point) {
    const lofx_vec3 way = v3_sub(point->position, trail->center);
    const float distance = v3_length(way);
    if (distance < point->length * LEAST_MOVE) {
        return false;
    }
    const lofx_vec3 normal = v3_unit_or(point->normal, v3(0, 1, 0));
    lofx_vec3 side = v3_scale(right_of(way, normal), point->width / 2);
    if (v3_is_zero(trail->side)) {
        trail->side = side;
        trail->normal = normal;
    } else if (v3_dot(side, trail->side) < 0) { /* reversing must not twist the quad */
        side = v3_scale(side, -1);
    }
    const float reached = f_min(point->length / distance, 1);
    const lofx_mark_edge front = {v3_add_scaled(trail->center, way, reached), side,
                                  marks_mix(trail->color, point->color, reached), marks->time,
                                  normal};
    const lofx_mark_quad quad = {
        .back = {trail->center, trail->side, trail->color, trail->time, trail->normal},
        .front = front,
        .shape = point->shape,
        .length = point->length,
        .fraction = f_min(distance / point->length, 1),
        .is_trail = true,
    };
    trail->piece = write_quad(marks, &quad, trail->piece);
    if (distance < point->length) {
        return false;
    }
    trail->center = front.center;
    trail->side = front.side;
    trail->color = front.color;
    trail->time = front.time;
    trail->normal = normal;
    trail->piece = 0;
    return true;
}

/* The game keeps its trails, so a shift of origin reaches each only when it comes back. */
static void catch_up_with_shifts(const lofx_marks *marks, lofx_trail *trail) {
    const lofx_vec3 offset = {(float)(marks->shifted[0] - trail->shifted[0]),
                              (float)(marks->shifted[1] - trail->shifted[1]),
                              (float)(marks->shifted[2] - trail->shifted[2])};
    trail->wheel = v3_add(trail->wheel, offset);
    trail->center = v3_add(trail->center, offset);
    trail->pose.position = v3_add(trail->pose.position, offset);
}

/* Likewise the moves of its body, so that a wheel parked on a platform lays nothing. */
static void catch_up_with_body(const lofx_marks *marks, lofx_trail *trail) {
    lofx_pose now;
    if (lofx_level_get_pose(marks->onto.level, trail->body, &now) &&
        !pose_equal(now, trail->pose)) {
        const lofx_quat turn =
            quat_multiply(now.orientation, quat_inverse(trail->pose.orientation));
        trail->wheel = pose_apply(now, pose_undo(trail->pose, trail->wheel));
        trail->center = pose_apply(now, pose_undo(trail->pose, trail->center));
        trail->side = quat_rotate(turn, trail->side);
        trail->normal = quat_rotate(turn, trail->normal);
    }
}

bool lofx_marks_extend(lofx_marks *marks, lofx_trail *trail, const lofx_mark *point) {
    if (!check_mark(marks, __func__, point)) {
        *trail = (lofx_trail){0};
        return false;
    }
    catch_up_with_shifts(marks, trail);
    catch_up_with_body(marks, trail);
    /* A jump longer than the whole ring starts afresh too, which bounds the work. */
    const float moved = v3_length(v3_sub(point->position, trail->wheel));
    const float longest = f_min(marks->desc.max_gap, point->length * (float)marks->desc.capacity);
    if (!trail->down || !(moved <= longest)) {
        *trail = (lofx_trail){.down = true,
                              .wheel = point->position,
                              .center = point->position,
                              .color = point->color,
                              .time = marks->time};
    } else if (moved >= point->length * LEAST_MOVE) { /* a parked wheel's trail goes on fading */
        trail->wheel = point->position;
        int pieces_left = (int)(moved / point->length) + 2;
        while (pieces_left > 0 && stretch_trail(marks, trail, point)) {
            pieces_left--;
        }
    }
    if (marks->onto.level) {
        trail->body = body_under(marks, point, v3_unit_or(point->normal, v3(0, 1, 0)));
        lofx_level_get_pose(marks->onto.level, trail->body, &trail->pose);
    }
    memcpy(trail->shifted, marks->shifted, sizeof trail->shifted);
    return true;
}

/* ---- New parameters, shifts and snapshots ---- */

const lofx_marks_desc *lofx_marks_get_desc(const lofx_marks *marks) { return &marks->desc; }

static void apply(lofx_marks *marks, const lofx_marks_desc *desc) {
    const int old_shape_count = marks_shape_count(marks);
    lofx_resource_retain(desc->texture);
    lofx_texture_destroy(marks->desc.texture);
    marks->desc = *desc;
    if (marks_shape_count(marks) != old_shape_count) {
        for (uint64_t number = marks->oldest; number < marks->next; number++) {
            marks_map_shape(marks, marks_slot(marks, number));
        }
        lofx_mesh_changed(marks->mesh);
    }
}

lofx_result lofx_marks_set(lofx_marks *marks, const lofx_marks_desc *desc) {
    const lofx_result result =
        lofx_params_check_change(marks->ctx, &lofx_marks_table, &marks->desc, desc, "marks");
    if (result == LOFX_OK) {
        apply(marks, desc);
    }
    return result;
}

void lofx_marks_shift(lofx_marks *marks, lofx_vec3 offset) {
    if (!check_shift(marks->ctx, __func__, v3(0, 0, 0), offset)) {
        return;
    }
    marks->shifted[0] += offset.x;
    marks->shifted[1] += offset.y;
    marks->shifted[2] += offset.z;
    for (uint64_t number = marks->oldest; number < marks->next; number++) {
        lofx_vertex *corners = marks->vertices + 4 * marks_slot(marks, number);
        for (int i = 0; i < 4; i++) {
            corners[i].position = v3_add(corners[i].position, offset);
        }
    }
    lofx_mesh_changed(marks->mesh);
}

/* True if a restore changed any of these slots in the mesh. */
static bool snapshot_slots(lofx_marks *marks, lofx_archive *archive, size_t first, size_t count) {
    lofx_archive_copy(archive, marks->shapes + first, count);
    if (marks->onto.level) {
        lofx_archive_copy(archive, marks->anchors + first, count * sizeof *marks->anchors);
    }
    bool changed =
        archive_changed(archive, marks->vertices + 4 * first, count * sizeof(lofx_vertex[4]));
    changed |= archive_changed(archive, marks->uvs + 4 * first, count * sizeof(lofx_uv[4]));
    changed |= archive_changed(archive, marks->ages + 4 * first, count * sizeof(lofx_mark_age[4]));
    return changed;
}

void lofx_marks_snapshot(lofx_marks *marks, lofx_archive *archive) {
    lofx_marks_desc desc = marks->desc;
    ARCHIVE_VALUE(archive, desc);
    desc.texture = archive_resource(archive, marks->ctx, marks->desc.texture);
    ARCHIVE_VALUE(archive, marks->oldest);
    ARCHIVE_VALUE(archive, marks->next);
    ARCHIVE_VALUE(archive, marks->time);
    ARCHIVE_VALUE(archive, marks->epoch);
    ARCHIVE_VALUE(archive, marks->shifted);
    if (marks->onto.level || desc.trails > 0) {
        ARCHIVE_VALUE(archive, marks->onto.has_floor);
        ARCHIVE_VALUE(archive, marks->onto.floor);
        ARCHIVE_VALUE(archive, marks->has_other_ground);
        ARCHIVE_VALUE(archive, marks->last_rider);
        ARCHIVE_VALUE(archive, marks->dropped);
        ARCHIVE_VALUE(archive, marks->last_generation);
        lofx_archive_copy(archive, marks->played, (size_t)desc.trails * sizeof *marks->played);
    }

    /* The marks in use make one run, or two where they wrap round the ring's end. */
    const size_t first = marks_slot(marks, marks->oldest);
    const int count = lofx_marks_get_count(marks);
    const int before_end = i_min(count, desc.capacity - (int)first);
    bool changed = snapshot_slots(marks, archive, first, (size_t)before_end);
    changed |= snapshot_slots(marks, archive, 0, (size_t)(count - before_end));
    if (changed) {
        lofx_mesh_changed(marks->mesh);
    }
    if (archive->restoring) {
        apply(marks, &desc);
    }
}
