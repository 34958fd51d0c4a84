#include <criterion/criterion.h>
#include <lofx/draw.h>

Test(sprites, expand_to_corners_from_the_bottom_left) {
    const lofx_sprite sprites[] = {{{1, 2, 3}, 2, {1, 2, 3, 4}}, {{0}, 1, {0}}};
    const lofx_sprite_form forms[] = {{{32767, 0, 0}, {0, 0, 32767}, {0, 0, 65535, 65535}},
                                      {{0, -32767, 0}, {0}, {0}}};
    const float expected[4][4] = {{-1, 1, 0, 1}, {3, 1, 1, 1}, {3, 5, 1, 0}, {-1, 5, 0, 0}};
    lofx_vertex vertices[8];
    lofx_uv uvs[8];
    lofx_sprites_expand(&(lofx_sprites){sprites, forms, 2, false}, vertices, uvs);
    for (int i = 0; i < 4; i++) {
        cr_assert_float_eq(vertices[i].position.x, expected[i][0], 1e-6);
        cr_assert_float_eq(vertices[i].position.z, expected[i][1], 1e-6);
        cr_assert(uvs[i].u == expected[i][2] && uvs[i].v == expected[i][3]);
        cr_assert_eq(vertices[i].color.a, 4);
    }
    cr_assert_float_eq(vertices[4].position.y, 1, 1e-6);
    lofx_sprites_expand(&(lofx_sprites){sprites, forms, 2, true}, vertices, uvs);
    cr_assert_float_eq(vertices[4].position.x, -1, 1e-6);
}
