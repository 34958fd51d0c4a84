#include "rig.h"

#define VIEW_RADIUS 32.0f

test_rig rig;

float yard_height(float x) {
    return x < 1 ? RAMP_SLOPE * fmaxf(-1 - x, 0)
                 : RISER * fminf(1 + floorf((x - 1) / TREAD), STEPS);
}

lofx_level_desc yard_desc(void) {
    enum { POINTS = 2 * STEPS + 3 };
    static lofx_vec3 corners[POINTS - 1][6];
    lofx_vec3 outline[POINTS] = {{-6, yard_height(-6), 0}, {-1, 0, 0}};
    for (int i = 0; i < STEPS; i++) {
        outline[2 + 2 * i] = at(1 + TREAD * (float)i, RISER * (float)i, 0);
        outline[3 + 2 * i] = at(1 + TREAD * (float)i, RISER * (float)(i + 1), 0);
    }
    outline[POINTS - 1] = at(8, yard_height(8), 0);
    for (int i = 0; i < 6 * (POINTS - 1); i++) {
        static const int along[6] = {0, 0, 1, 0, 1, 1};
        static const float z[6] = {-8, 8, 8, -8, 8, -8};
        const lofx_vec3 point = outline[i / 6 + along[i % 6]];
        corners[i / 6][i % 6] = at(point.x, point.y, z[i % 6]);
    }
    lofx_level_desc desc = lofx_level_defaults();
    desc.mesh = (lofx_level_mesh){.positions = {corners, 0}, .vertex_count = 6 * (POINTS - 1)};
    return desc;
}

void rig_open(void) {
    rig.ctx = counted_context(&rig.counts);
    const lofx_level_desc yard = yard_desc();
    rig.level = lofx_level_create(rig.ctx, &yard);
    rig.lamps = lofx_lamps_create(rig.ctx, NULL);
    cr_assert_eq(lofx_lamps_set_level(rig.lamps, rig.level), LOFX_OK);
    rig.lamp = lofx_lamp_defaults();
    rig.lamp.angle = 55;
    rig.sky = (lofx_sky_light){{NIGHT, NIGHT, NIGHT, 1}, {NIGHT, NIGHT, NIGHT, 1}, UP};
    rig.camera = lofx_camera_defaults(200, 200);
    const float view[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    const float wide[16] = {
        [0] = 1 / VIEW_RADIUS, [5] = 1 / VIEW_RADIUS, [10] = -1 / VIEW_RADIUS, [15] = 1};
    memcpy(rig.camera.view, view, sizeof view);
    memcpy(rig.camera.projection, wide, sizeof wide);
    lofx_draw_list_desc list =
        lofx_draw_list_defaults((lofx_caps){.premultiplied = true, .max_texture_size = 1024});
    list.geometry_bytes = 8 << 20;
    rig.list = lofx_draw_list_create(rig.ctx, &list);
}

void rig_close(void) {
    lofx_draw_list_destroy(rig.list);
    lofx_lamps_destroy(rig.lamps);
    lofx_level_destroy(rig.level);
    lofx_context_destroy(rig.ctx);
}

lofx_body add_box(lofx_vec3 position, lofx_vec3 size) {
    lofx_body_desc box = lofx_body_defaults();
    box.position = position;
    box.size = size;
    return lofx_level_add_body(rig.level, &box);
}

void draw(void) {
    const int allocations = rig.counts.made;
    lofx_draw_list_reset(rig.list);
    lofx_lamps_draw(rig.lamps, &rig.camera, rig.list);
    cr_assert_eq(rig.counts.made, allocations);
    cr_assert_eq(lofx_draw_list_get_dropped(rig.list), 0);
}

void shine(void) {
    const int allocations = rig.counts.made;
    cr_assert_eq(lofx_lamps_set_light(rig.lamps, &rig.sky, &rig.lamp, 1), LOFX_OK);
    cr_assert_eq(rig.counts.made, allocations);
    draw();
}

/* ---- The light meter ---- */

static const lofx_vertex *vertex_at(const lofx_command *command, int index) {
    return &command->as.triangles.vertices[command->as.triangles.indices[index]];
}

lofx_vec3 world_position(const lofx_command *command, int index) {
    const float *m = command->state.transform;
    const lofx_vec3 p = vertex_at(command, index)->position;
    return at(VIEW_RADIUS * (m[0] * p.x + m[12]), VIEW_RADIUS * (m[5] * p.y + m[13]),
              -VIEW_RADIUS * (m[10] * p.z + m[14]));
}

static lofx_vec3 minus(lofx_vec3 a, lofx_vec3 b) { return at(a.x - b.x, a.y - b.y, a.z - b.z); }

static float dot(lofx_vec3 a, lofx_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static lofx_vec3 cross(lofx_vec3 a, lofx_vec3 b) {
    return at(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* The red of the triangle from `first`, or 0 if the point is not on it. */
static float red_at(const lofx_command *command, int first, lofx_vec3 point) {
    lofx_vec3 to[3];
    for (int i = 0; i < 3; i++) {
        to[i] = minus(world_position(command, first + i), point);
    }
    const lofx_vec3 normal = cross(minus(to[1], to[0]), minus(to[2], to[0]));
    if (length(normal) < 1e-5f || fabsf(dot(normal, to[0])) > 0.03f * length(normal)) {
        return 0;
    }
    float red = 0;
    for (int i = 0; i < 3; i++) {
        const float weight =
            dot(cross(to[(i + 1) % 3], to[(i + 2) % 3]), normal) / dot(normal, normal);
        if (weight < 0) {
            return 0;
        }
        red += weight * (float)vertex_at(command, first + i)->color.r / 255;
    }
    return red;
}

float light_at(lofx_vec3 point) {
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(rig.list, &count);
    float light = NIGHT;
    for (const lofx_command *each = commands; each < commands + count; each++) {
        for (int i = 0; each->stage == LOFX_STAGE_GROUND && i < each->as.triangles.index_count;
             i += 3) {
            const bool adds = each->state.blend == LOFX_BLEND_ADDITIVE;
            light += red_at(each, i, point) * (adds ? 1 / lofx_lamps_defaults().albedo.r : light);
        }
    }
    return light;
}

float formula(const lofx_lamp *lamp, lofx_vec3 point, lofx_vec3 normal) {
    const lofx_vec3 toward = minus(lamp->position, point);
    const float facing = fmaxf(dot(toward, normal), 0) / length(toward) / length(normal);
    const float left = fminf(fmaxf(2 - 2 * length(toward) / (4 * lamp->reach), 0), 1);
    return lofx_lamp_light(lamp, point).r * facing * left * left * (3 - 2 * left);
}

drawn drawn_in(lofx_stage stage) {
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(rig.list, &count);
    drawn sum = {.bounds = {{1e9f, 1e9f, 1e9f}, {-1e9f, -1e9f, -1e9f}}};
    lofx_box *box = &sum.bounds;
    for (const lofx_command *each = commands; each < commands + count; each++) {
        sum.commands += each->stage == stage;
        for (int i = 0; each->stage == stage && i < each->as.triangles.index_count; i++) {
            const lofx_vec3 p = world_position(each, i);
            sum.red += vertex_at(each, i)->color.r;
            box->min = at(fminf(box->min.x, p.x), fminf(box->min.y, p.y), fminf(box->min.z, p.z));
            box->max = at(fmaxf(box->max.x, p.x), fmaxf(box->max.y, p.y), fmaxf(box->max.z, p.z));
        }
    }
    return sum;
}
