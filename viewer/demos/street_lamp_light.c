/* The light of the sky and the lamps on the street's vertices. */
#include "demos/street_lamp.h"

#include "demos/light.h"
#include "maths.h"

void street_shine(const lofx_lamp *bulb, const mesh *model, lofx_vertex *vertices) {
    const vec3s axis = glms_vec3_normalize(from_lofx(bulb->direction));
    const float rim = cosf(glm_rad(bulb->angle));
    for (int i = 0; i < model->vertex_count; i++) {
        const vec3s ray = glms_vec3_normalize(
            glms_vec3_sub(from_lofx(vertices[i].position), from_lofx(bulb->position)));
        const float facing = -glms_vec3_dot(ray, from_lofx(model->normals[i]));
        if (facing > 0 && glms_vec3_dot(ray, axis) > rim) {
            const lofx_rgba8 albedo = model->albedos[i];
            const lofx_rgba8 before = vertices[i].color;
            const vec3s light = glms_vec3_mul(rgb_of(lofx_lamp_light(bulb, vertices[i].position)),
                                              xyz(albedo.r, albedo.g, albedo.b));
            const vec3s sum = glms_vec3_muladds(light, facing, xyz(before.r, before.g, before.b));
            vertices[i].color = to_rgba8(glms_vec3_divs(sum, 255), 1);
        }
    }
}

/* What stands on the snow also takes the glow that rises from it. */
void street_light(street *place, const lofx_sky_light *night, const lofx_lamp lamps[STREET_LAMPS]) {
    lighting ambient = {.sky = night->sky,
                        .ground = night->ground,
                        .toward_sun = {0, 1, 0},
                        .haze = STREET_HORIZON,
                        .haze_start = 4,
                        .haze_end = 34};
    mesh_light(&place->ground, &ambient);
    for (int i = 0; i < STREET_LAMPS; i++) {
        const lofx_lamp *bulb = &lamps[i];
        const vec3s glow = glms_vec3_scale(rgb_of(bulb->color), 0.42f);
        ambient.lamps[i] = (lamp){{bulb->position.x, 0.6f, bulb->position.z + 1.3f},
                                  {glow.r, glow.g, glow.b, 1},
                                  0.6f * bulb->reach};
    }
    mesh_light(&place->things, &ambient);
    for (int i = 0; i < LANTERN; i++) {
        street_shine(&lamps[i], &place->ground, place->ground.vertices);
        street_shine(&lamps[i], &place->things, place->things.vertices);
    }
}
