/* Curves, sprites and what the camera does to them, read from the draw list. */
#include "rig.h"

RIG_SUITE(look);

static lofx_emitter_desc square(void) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.lifetime = emitter.size.value = only(2);
    return emitter;
}

static const lofx_triangles *quad_after(const lofx_emitter_desc *emitter, float seconds) {
    run_anew(emitter, seconds, 20);
    return draw_quads();
}

Test(look, curves_pass_through_their_keys_and_hold_beyond_them) {
    lofx_emitter_desc emitter = stream_of(100, 1);
    emitter.size = (lofx_curve){
        only(2), 4, {{0.2f, only(1)}, {0.5f, only(4)}, {0.5f, only(0)}, {0.9f, only(2)}}};
    emitter.color =
        (lofx_gradient){plain(1, 1, 0.5f, 1), 2, {{0, plain(1, 0, 1, 1)}, {1, plain(0, 1, 1, 0)}}};
    play(&emitter);
    for (int i = run(1, 60) - 1; i >= 0; i--) {
        const lofx_particle *p = &rig.particles[i];
        const double t = p->age;
        assert_near(p->size / 2, t < 0.5 ? 1 + 10 * fmax(t - 0.2, 0) : 5 * (fmin(t, 0.9) - 0.5),
                    1e-5);
        assert_place(at(p->color.r, p->color.g, p->color.b), at(1 - p->age, p->age, 0.5f), 1e-6);
        assert_near(p->color.a, 1 - t, 1e-6);
    }
}

Test(look, each_particle_draws_its_own_keys_and_keeps_them) {
    lofx_emitter_desc emitter = burst_of(1000);
    emitter.size = (lofx_curve){only(1), 2, {{0.2f, {1, 3}}, {0.5f, {1, 3}}}};
    emitter.color.value = (lofx_color_range){{0, 1, 0, 1}, {1, 0, 0, 1}};
    play(&emitter);
    run(1, 10);
    static lofx_particle young[1000];
    memcpy(young, rig.particles, sizeof young);
    double change = 0;
    for (int i = run(6, 10) - 1; i >= 0; i--) {
        assert_near(rig.particles[i].color.r + rig.particles[i].color.g, 1, 1e-6);
        assert_near(rig.particles[i].color.r, young[i].color.r, 0);
        change += fabsf(rig.particles[i].size - young[i].size);
    }
    assert_near(change / 1000, 2.0 / 3, 0.06); /* the mean gap between two independent draws */
    cr_assert_neq(young[0].color.r, young[1].color.r);
}

Test(look, sprites_face_the_camera_and_turn_by_the_integral_of_spin) {
    lofx_emitter_desc emitter = square();
    emitter.aspect = 2;
    const lofx_triangles *quad = quad_after(&emitter, 1);
    assert_place(quad->vertices[0].position, at(-1, -2, 0), 1e-6);
    assert_place(quad->vertices[2].position, at(1, 2, 0), 1e-6);
    cr_assert(quad->uvs[2].u == 1 && quad->uvs[2].v == 0);
    emitter.rotation = only(30);
    emitter.spin = (lofx_curve){only(80), 2, {{0, only(0)}, {0.25f, only(1)}}}; /* 20, then 40 */
    assert_place(quad_after(&emitter, 1)->vertices[2].position, at(-2, 1, 0), 1e-4);
}

Test(look, sprites_are_upright_on_screen_when_y_is_down) {
    rig.camera = lofx_camera_pixels(400, 300);
    const lofx_emitter_desc emitter = square();
    assert_place(quad_after(&emitter, 1)->vertices[2].position, at(1, -1, 0), 1e-6);
}

Test(look, axis_flat_and_velocity_sprites) {
    rig.camera = lofx_camera_perspective(400, 400, &(lofx_look_at){.eye = {10, 7, 0}});
    lofx_emitter_desc emitter = square();
    emitter.facing = LOFX_FACING_AXIS;
    assert_place(quad_after(&emitter, 1)->vertices[2].position, at(0, 1, -1), 1e-5);
    emitter.facing = LOFX_FACING_FLAT;
    assert_place(quad_after(&emitter, 1)->vertices[2].position, at(1, 0, -1), 1e-5);
    rig.camera = lofx_camera_defaults(400, 400);
    rig.camera.projection[10] = -0.01f;
    emitter.facing = LOFX_FACING_VELOCITY;
    emitter.direction = at(1, 0, 0);
    emitter.speed.value = only(6);
    emitter.stretch = 0.5f;
    const lofx_triangles *quad = quad_after(&emitter, 1);
    assert_place(quad->vertices[2].position, at(7, -1, 0), 1e-4);
    assert_place(quad->vertices[0].position, at(2, 1, 0), 1e-4);
    emitter.speed.value = only(0);
    assert_place(quad_after(&emitter, 1)->vertices[2].position, at(1, 1, 0), 1e-4);
}

/* Its frames have no seams to keep back from. */
static lofx_texture *clear_texture(void) {
    static const uint8_t pixels[8][8][4];
    return lofx_texture_create(rig.ctx,
                               &(lofx_texture_desc){.width = 8, .height = 8, .pixels = **pixels});
}

Test(look, a_sprite_keeps_back_from_seams_by_half_a_texel_or_one_pixel) {
    lofx_emitter_desc emitter = square();
    emitter.texture = lofx_texture_create(
        rig.ctx, &(lofx_texture_desc){.width = 1024, .height = 1024, .mipmaps = true, .handle = 1});
    assert_near(quad_after(&emitter, 1)->uvs[3].u, 0, 0);
    emitter.flipbook = (lofx_flipbook){2, 2, LOFX_FLIPBOOK_LIFE, 0};
    assert_near(quad_after(&emitter, 0.1f)->uvs[1].u, 0.5 - 0.5 / 42, 1e-5); /* 40 pixels wide */
    emitter.size.value = only(100);
    assert_near(quad_after(&emitter, 0.1f)->uvs[1].u, 0.5 - 0.5 / 1024, 1e-6);
}

Test(look, a_flipbook_steps_through_its_region_row_by_row) {
    lofx_emitter_desc emitter = square();
    emitter.region = (lofx_rect){0.25f, 0.5f, 0.75f, 0.5f};
    emitter.texture = clear_texture();
    emitter.flipbook = (lofx_flipbook){3, 2, LOFX_FLIPBOOK_LIFE, 0};
    for (int frame = 0; frame < 6; frame++) {
        const lofx_uv *uvs = quad_after(&emitter, ((float)frame + 0.5f) / 3)->uvs;
        assert_near(uvs[3].u, 0.25 * (1 + frame % 3), 1e-6);
        assert_near(uvs[3].v, frame < 3 ? 0.5 : 0.75, 1e-6);
        assert_near(uvs[1].u - uvs[3].u, 0.25, 1e-6);
    }
}

Test(look, a_looping_flipbook_advances_at_its_rate_and_a_random_one_stays) {
    lofx_emitter_desc emitter = square();
    emitter.flipbook = (lofx_flipbook){8, 1, LOFX_FLIPBOOK_LOOP, 10};
    const float first = quad_after(&emitter, 0.5f)->uvs[0].u;
    assert_near(quad_after(&emitter, 1.6f)->uvs[0].u, fmod(first + 3.0 / 8, 1), 1e-6);
    emitter.flipbook.mode = LOFX_FLIPBOOK_RANDOM;
    const float chosen = quad_after(&emitter, 0.5f)->uvs[0].u;
    assert_near(quad_after(&emitter, 1.6f)->uvs[0].u, chosen, 0);
}

static void assert_color(const lofx_emitter_desc *emitter, lofx_rgba8 expected) {
    const lofx_rgba8 color = quad_after(emitter, 1)->vertices[0].color;
    cr_assert_arr_eq(&color, &expected, 4, "%d %d %d %d", color.r, color.g, color.b, color.a);
}

Test(look, fog_colours_alpha_sprites_and_fades_the_others) {
    lofx_emitter_desc emitter = square();
    emitter.color.value = plain(1, 0, 0, 0.8f);
    assert_color(&emitter, (lofx_rgba8){204, 0, 0, 204});
    rig.camera.fog = (lofx_fog){LOFX_FOG_LINEAR, {0, 0, 1, 1}, 5, 25, 0};
    assert_color(&emitter, (lofx_rgba8){153, 0, 51, 204});
    emitter.blend = LOFX_PARTICLE_ADDITIVE;
    assert_color(&emitter, (lofx_rgba8){153, 0, 0, 0});
    emitter.blend = LOFX_PARTICLE_MULTIPLY;
    rig.camera.fog = (lofx_fog){.mode = LOFX_FOG_EXPONENTIAL, .density = 0.1f};
    assert_color(&emitter, (lofx_rgba8){75, 0, 0, 75});
}

Test(look, sprites_fade_near_the_camera_and_keep_within_screen_limits) {
    lofx_emitter_desc emitter = square();
    emitter.near_fade = 12.5f;
    assert_color(&emitter, (lofx_rgba8){153, 153, 153, 153});
    emitter = square();
    emitter.max_screen_size = 0.05f; /* the picture spans 20 units there */
    assert_near(quad_after(&emitter, 1)->vertices[2].position.x, 0.5, 1e-5);
    emitter = square();
    emitter.min_pixels = 50;
    assert_near(quad_after(&emitter, 1)->vertices[2].position.x, 1.25, 1e-5);
    assert_color(&emitter, (lofx_rgba8){204, 204, 204, 204});
}

Test(look, a_ribbon_is_one_unbroken_strip_until_a_teleport) {
    lofx_emitter_desc emitter = stream_of(0, 10);
    emitter.rate_per_distance = 50;
    emitter.facing = LOFX_FACING_RIBBON;
    const lofx_instance id = play(&emitter);
    lofx_move(rig.world, id, at(2, 0, 0));
    run(0.1f, 10);
    lofx_teleport(rig.world, id, at(0, 5, 0));
    lofx_move(rig.world, id, at(1, 5, 0));
    cr_assert_eq(run(0.1f, 10), 150);
    const lofx_triangles *strip = draw_quads();
    cr_assert_eq(strip->vertex_count, (100 + 50) * 4);
    for (const lofx_vertex *v = strip->vertices; v < strip->vertices + strip->vertex_count;
         v += 4) {
        assert_near(distance(v[0].position, v[1].position), 0.1, 1e-5);
        const ptrdiff_t quad = (v - strip->vertices) / 4;
        const bool is_end = quad == 99 || quad == 149;
        assert_near(distance(v[0].position, v[3].position), is_end ? 0.01 : 0.02, 1e-3);
    }
    assert_place(strip->vertices[4].position, strip->vertices[3].position, 0);
}
