#include "demos/light.h"

#include "maths.h"

#define SHADOW_RANGE 11 /* from the origin; shadows farther off are not worth their rays */

/* The share of the sun that reaches a point. Rays from a little way round it soften the edge. */
static float sunshine_at(const lighting *light, vec3s point, vec3s normal) {
    enum { RAYS = 3 };
    const vec3s right = glms_vec3_normalize(glms_vec3_ortho(normal));
    const vec3s up = glms_vec3_cross(normal, right);
    const vec3s reach = glms_vec3_scale_as(from_lofx(light->toward_sun), 14);
    lofx_ray rays[RAYS];
    lofx_ray_hit hits[RAYS];
    for (int i = 0; i < RAYS; i++) {
        const float turn = 2 * GLM_PIf * (float)i / RAYS;
        vec3s start = glms_vec3_muladds(normal, 0.08f, point);
        start = glms_vec3_muladds(up, 0.1f * sinf(turn),
                                  glms_vec3_muladds(right, 0.1f * cosf(turn), start));
        rays[i] = (lofx_ray){to_lofx(start), to_lofx(glms_vec3_add(start, reach))};
    }
    lofx_level_cast(light->casters, rays, hits, RAYS);
    float share = 0;
    for (int i = 0; i < RAYS; i++) {
        share += hits[i].hit ? 0 : 1.0f / RAYS;
    }
    return share;
}

static vec3s light_at(const lighting *light, vec3s point, vec3s normal) {
    vec3s sum = glms_vec3_lerp(rgb_of(light->ground), rgb_of(light->sky), (1 + normal.y) / 2);
    float sunlit = glms_vec3_dot(normal, glms_vec3_normalize(from_lofx(light->toward_sun)));
    if (light->casters && sunlit > 0 && hypotf(point.x, point.z) < SHADOW_RANGE) {
        sunlit *= sunshine_at(light, point, normal);
    }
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

bool mesh_light_with_shadows(mesh *model, lofx_context *ctx, lighting light) {
    lofx_level_desc desc = lofx_level_defaults();
    desc.mesh = mesh_for_level(model);
    lofx_level *level = model->failed ? NULL : lofx_level_create(ctx, &desc);
    if (!level) {
        return false;
    }
    light.casters = level;
    mesh_light(model, &light);
    lofx_level_destroy(level);
    return true;
}
