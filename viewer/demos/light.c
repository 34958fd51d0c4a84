#include "demos/light.h"

#include "maths.h"

static vec3s light_at(const lighting *light, vec3s point, vec3s normal) {
    vec3s sum = glms_vec3_lerp(rgb_of(light->ground), rgb_of(light->sky), (1 + normal.y) / 2);
    const float sunlit = glms_vec3_dot(normal, glms_vec3_normalize(from_lofx(light->toward_sun)));
    sum = glms_vec3_muladds(rgb_of(light->sun), fmaxf(sunlit, 0), sum);
    for (int i = 0; i < MAX_LAMPS && light->lamps[i].reach > 0; i++) {
        const lamp *bulb = &light->lamps[i];
        const vec3s toward = glms_vec3_sub(from_lofx(bulb->position), point);
        const float facing = glms_vec3_dot(normal, glms_vec3_normalize(toward));
        const float falloff = 1 / (1 + glms_vec3_norm2(toward) / (bulb->reach * bulb->reach));
        sum = glms_vec3_muladds(rgb_of(bulb->color), fmaxf(facing, 0) * falloff, sum);
    }
    return sum;
}

void mesh_light(mesh *model, const lighting *light) {
    for (int i = 0; i < model->vertex_count; i++) {
        const vec3s point = from_lofx(model->vertices[i].position);
        const lofx_rgba8 albedo = model->albedos[i];
        vec3s color = glms_vec3_mul(glms_vec3_divs(xyz(albedo.r, albedo.g, albedo.b), 255),
                                    light_at(light, point, from_lofx(model->normals[i])));
        if (light->haze_end > 0) {
            const float haze =
                glm_smoothstep(light->haze_start, light->haze_end, hypotf(point.x, point.z));
            color = glms_vec3_lerp(color, rgb_of(light->haze), haze);
        }
        model->vertices[i].color = to_rgba8(color, (float)albedo.a / 255);
    }
}
