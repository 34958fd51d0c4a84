/* The light that snowy air scatters toward the eye, drawn as added colour. */
#include "demos/street_lamp.h"

#include "maths.h"

enum { SPOKES = 40, RINGS = 14, SAMPLES = 6 };
enum { VERTICES = SPOKES * (RINGS + 1), INDICES = SPOKES * RINGS * 6 };

#define SCATTER 0.048f /* of the light along a metre of sight */
#define HALO_RADIUS 1.5f

/* Rings round a point, joined up. Returns the vertices to fill in, or NULL. */
static lofx_vertex *add_web(const lofx_camera *camera, lofx_cull cull, lofx_draw_list *list) {
    lofx_vertex *vertices = lofx_draw_list_reserve(list, sizeof(lofx_vertex[VERTICES]));
    uint16_t *indices = lofx_draw_list_reserve(list, sizeof(uint16_t[INDICES]));
    if (!vertices || !indices) {
        return NULL;
    }
    static const int corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    for (int i = 0; i < INDICES; i++) {
        const int ring = i / 6 / SPOKES + corners[i % 6][0];
        indices[i] = (uint16_t)(ring * SPOKES + (i / 6 + corners[i % 6][1]) % SPOKES);
    }
    lofx_command command = {
        .stage = LOFX_STAGE_TRANSPARENT,
        .state = {.blend = LOFX_BLEND_ADDITIVE, .depth = LOFX_DEPTH_TEST, .cull = cull},
        .as.triangles = {.vertices = vertices,
                         .indices = indices,
                         .vertex_count = VERTICES,
                         .index_count = INDICES},
    };
    lofx_camera_transform(camera, command.state.transform);
    lofx_draw_list_add(list, &command);
    return vertices;
}

static vec3s spoke(vec3s axis, int vertex) {
    const float angle = 2 * GLM_PIf * (float)(vertex % SPOKES) / SPOKES;
    return glms_vec3_rotate(glms_vec3_normalize(glms_vec3_ortho(axis)), angle, axis);
}

/* From 0 at the bulb to 1, with the rings closest where the light changes fastest. */
static float ring_share(int vertex) {
    const int ring = vertex / SPOKES;
    return (float)(ring * ring) / (RINGS * RINGS);
}

/* Sums the light along the line of sight, from where it enters the cone until it leaves the cone
   or meets the ground. */
static vec3s scattered(const lofx_lamp *bulb, vec3s entry, vec3s sight) {
    const vec3s axis = glms_vec3_normalize(from_lofx(bulb->direction));
    const vec3s out = glms_vec3_sub(entry, from_lofx(bulb->position));
    const float rim = glm_pow2(cosf(glm_rad(bulb->angle)));
    const float descent = glms_vec3_dot(sight, axis);
    const float inward = descent * glms_vec3_dot(out, axis) - rim * glms_vec3_dot(sight, out);
    const float across = 2 * inward / fmaxf(rim - descent * descent, 0.01f);
    const float above = fmaxf(entry.y - street_height(entry.x, entry.z), 0);
    const float step = glm_clamp(across, 0, above / fmaxf(-sight.y, 0.01f)) / SAMPLES;
    vec3s sum = glms_vec3_zero();
    for (int i = 0; step > 0 && i < SAMPLES; i++) {
        const vec3s point = glms_vec3_muladds(sight, step * ((float)i + 0.5f), entry);
        /* Close to the bulb, the eye sees a brightness that the ground's gentle falloff lacks. */
        const float glare =
            0.5f + 3 / (0.1f + glms_vec3_distance(point, from_lofx(bulb->position)));
        sum = glms_vec3_muladds(rgb_of(lofx_lamp_light(bulb, to_lofx(point))),
                                step * SCATTER * glare, sum);
    }
    return sum;
}

static void draw_cone(const lofx_lamp *bulb, vec3s eye, const lofx_camera *camera,
                      lofx_draw_list *list) {
    lofx_vertex *vertices = add_web(camera, LOFX_CULL_FRONT, list);
    const vec3s axis = glms_vec3_normalize(from_lofx(bulb->direction));
    for (int i = 0; vertices && i < VERTICES; i++) {
        const vec3s ray = glms_vec3_muladds(spoke(axis, i), tanf(glm_rad(bulb->angle)), axis);
        const float length = (bulb->position.y + 0.1f) / -ray.y * ring_share(i);
        const vec3s point = glms_vec3_muladds(ray, length, from_lofx(bulb->position));
        const vec3s sight = glms_vec3_normalize(glms_vec3_sub(point, eye));
        vertices[i] = (lofx_vertex){to_lofx(point), to_rgba8(scattered(bulb, point, sight), 1)};
    }
}

static void draw_halo(const lofx_lamp *bulb, vec3s eye, const lofx_camera *camera,
                      lofx_draw_list *list) {
    lofx_vertex *vertices = add_web(camera, LOFX_CULL_NONE, list);
    const vec3s toward = glms_vec3_normalize(glms_vec3_sub(eye, from_lofx(bulb->position)));
    const vec3s below = glms_vec3_add(from_lofx(bulb->position), xyz(0, -0.06f, 0));
    const vec3s middle = glms_vec3_muladds(toward, 0.4f, below);
    for (int i = 0; vertices && i < VERTICES; i++) {
        const float out = ring_share(i);
        const float glow = 0.5f * glm_pow2(1 - out) / (1 + 90 * out * out);
        const vec3s point =
            glms_vec3_muladds(spoke(toward, i), out * HALO_RADIUS * bulb->reach / 4, middle);
        vertices[i] =
            (lofx_vertex){to_lofx(point), to_rgba8(glms_vec3_scale(rgb_of(bulb->color), glow), 1)};
    }
}

void street_draw_glow(const lofx_lamp *bulb, const lofx_camera *camera, lofx_draw_list *list) {
    const vec3s eye = glms_vec3(glms_mat4_inv(from_floats(camera->view)).col[3]);
    draw_cone(bulb, eye, camera, list);
    draw_halo(bulb, eye, camera, list);
}
