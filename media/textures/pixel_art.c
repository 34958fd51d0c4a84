/* Paints pixel_art.png, which is in colour: flipbooks of an explosion and a puff, and a wizard to
 * dissolve. */
#include "paint.h"

#include <stdint.h>
#include <string.h>

enum { FRAME_SIDE = 64, COLUMNS = 4, FRAMES = 12, BALLS = 15 };

/* From cold smoke to white heat. */
static const uint32_t heats[] = {0x2b2236, 0x453a52, 0x6b5a6e, 0x8c2a3c, 0xd2402c,
                                 0xf47b20, 0xffb634, 0xffe878, 0xfffce8};
enum { HEATS = sizeof heats / sizeof *heats };

typedef struct ball {
    float x, y, z, radius, heat;
    float bite; /* how much of it has thinned away, from 0 to 1 */
} ball;

/* Balls fly out, rise and cool. The outer ones cool first. All is in texels from the centre. */
static ball ball_at(int index, float t) {
    const float out = sqrtf((float)index / (BALLS - 1));
    const float angle = 2.39996f * (float)index + 0.5f * random_at(index, 1, 40);
    const float grown = 1 - expf(-6 * t - 0.5f);
    const float end = mix(0.85f, 1.2f, random_at(index, 2, 40));
    const float radius = mix(12.5f, 7, out) * mix(0.85f, 1.1f, random_at(index, 3, 40));
    return (ball){.x = cosf(angle) * out * (19 * grown + 3 * t),
                  .y = sinf(angle) * out * 16 * grown + 13 * t * t - 6,
                  .z = 7 * (1 - out) + 3 * random_at(index, 4, 40),
                  .radius = radius * mix(0.45f, 1, grown) * (1 - 0.45f * ramp(0.5f, end, t)),
                  .heat = 1.12f - t * mix(1.15f, 1.8f, out) - 0.1f * out,
                  .bite = ramp(0.5f, end, t)};
}

/* The index into `heats` of the nearest ball there, or -1. */
static int heat_at(float x, float y, float t) {
    float nearest = -1;
    int found = -1;
    for (int i = 0; i < BALLS; i++) {
        const ball b = ball_at(i, t);
        const float u = (x - b.x) / b.radius;
        const float v = (y - b.y) / b.radius;
        const float bitten = hypotf(u - 0.3f, v + 0.75f);
        const float height = 1 - u * u - v * v;
        if (height > 0 && bitten > 1.75f * b.bite && b.z + b.radius * sqrtf(height) > nearest) {
            const float light = 0.7f * sqrtf(height) - 0.3f * u + 0.5f * v;
            const float glow = b.heat + 0.42f * (light - 0.6f) + 0.07f * noise(x / 4, y / 4, 3 * t);
            const int smoke = light > 0.72f ? 2 : light > 0.2f;
            nearest = b.z + b.radius * sqrtf(height);
            found = glow > 0.16f ? (int)mix(2.2f, HEATS - 0.5f, saturate(glow)) : smoke;
        }
    }
    return found;
}

/* A star with eight points, which is the first frame. */
static int flash_at(float x, float y) {
    const float point = fabsf(cosf(4 * atan2f(y + 6, x)));
    const float length = fabsf(x) < 3 || fabsf(y + 6) < 3 ? 15 : 9;
    const float edge = hypotf(x, y + 6) / (8 + length * powf(point, 5));
    return edge < 0.7f ? HEATS - 1 : edge < 0.88f ? HEATS - 2 : edge < 1.05f ? HEATS - 4 : -1;
}

static void put(uint8_t *out, uint32_t color) {
    memcpy(out, (uint8_t[]){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 255}, 4);
}

static void paint_explosion(uint8_t image[PIXEL_ART_SIDE][PIXEL_ART_SIDE][4]) {
    for (int row = 0; row < FRAMES / COLUMNS * FRAME_SIDE; row++) {
        for (int column = 0; column < COLUMNS * FRAME_SIDE; column++) {
            const int frame = row / FRAME_SIDE * COLUMNS + column / FRAME_SIDE;
            const float x = (float)(column % FRAME_SIDE) + 0.5f - FRAME_SIDE / 2.0f;
            const float y = FRAME_SIDE / 2.0f - 0.5f - (float)(row % FRAME_SIDE);
            const int heat = frame ? heat_at(x, y, (float)frame / FRAMES) : flash_at(x, y);
            if (heat >= 0) {
                put(image[row][column], heats[heat]);
            }
        }
    }
}

/* A ball that swells, and is then eaten away from below. It is pale, for a palette to tint. */
static void paint_puff(uint8_t image[PIXEL_ART_SIDE][PIXEL_ART_SIDE][4]) {
    enum { SIDE = 16, STEPS = 8, TOP = FRAMES / COLUMNS * FRAME_SIDE + 8 };
    static const float radii[STEPS] = {3.2f, 5.2f, 6.4f, 6.4f, 5.9f, 5.2f, 3.6f, 1.8f};
    static const float bites[STEPS] = {0, 0, 0, 0.3f, 0.8f, 1.15f, 1.15f, 0};
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE * STEPS; x++) {
            const int frame = x / SIDE;
            const float u = ((float)(x % SIDE) - 7.5f) / radii[frame];
            const float v = (7.5f - (float)y) / radii[frame];
            const float from_light = hypotf(u + 0.25f, v - 0.35f);
            if (hypotf(u, v) < 1 && hypotf(u - 0.3f, v + 0.8f) >= bites[frame]) {
                put(image[TOP + y][x], from_light < 0.62f   ? 0xffffff
                                       : from_light < 1.08f ? 0xe4dcdc
                                                            : 0xb0a0ac);
            }
        }
    }
}

static const char inks[] = "#bBLgGsSwWhHoOe";
static const uint32_t ink_colors[] = {0x1c1630, 0x2c2f80, 0x4452c4, 0x7488f0, 0xc47c20,
                                      0xffd24a, 0xd8906c, 0xffc8a0, 0xa8b0cc, 0xf4f4ff,
                                      0x5c3824, 0x96603a, 0x20b8d8, 0xb8fff8, 0x1c1630};

/* clang-format off */
static const char *const wizard[] = {
    "          ####                  ",
    "        ##LLBB##                ",
    "       #LBbLLBBb#        ###    ",
    "       #G###LBBBb#      #OOo#   ",
    "        #  #LBBBb#     #OOOoo#  ",
    "          #LLBBBBb#    #OOooo#  ",
    "          #LBBGBBb#    #ooooo#  ",
    "         #LLBBBBBbb#   #G#o#g#  ",
    "         #GGGGGGggg#    #GGg#   ",
    "     #####GGGGGgggg##### #H#    ",
    "    #LLLLLLBBBBBBBBBbbbb##H#    ",
    "     ###bbbbbbbbbbbbb### #H#    ",
    "       #wsWWssssWWsw#    #H#    ",
    "       #WSSeSSSSeSsw#    #H#    ",
    "       #WSSSSssSSSsw#   ##H##   ",
    "      ##WWWWWssWWWww## #SSSs#   ",
    "     #L#WWWWW##WWWww#b##SSss#   ",
    "    #LLB#WWWWWWWWww#BBbG##H#    ",
    "   #LLBB#WWwWWWWwww#BBBg##H#    ",
    "   #LBBBb#WWwWWwww#BBbbg##H#    ",
    "  #LLBBb#B#WWWWww#Bb#bbg##H#    ",
    "  #GGGgg#LB#WWww#BBb#### #H#    ",
    "   #SSs#LLBB#Ww#BBBbb#   #H#    ",
    "   #Sss#HHHHH##HHhhhh#   #H#    ",
    "    ###hhhhhGGGghhhhh#   #H#    ",
    "      #LLBBBBGgBBBBbb#   #H#    ",
    "      #LLBbBBGgBBbBbb#   #H#    ",
    "     #LLBBbBBGgBBbBBbb#  #H#    ",
    "     #LBBBbBBGgBBbBBbb#  #h#    ",
    "    #GGGGGGGGGGggggggg#  #h#    ",
    "     ##HHHh#####HHHh###  #h#    ",
    "      ######   ######    ###    ",
};
/* clang-format on */

static void paint_wizard(uint8_t image[PIXEL_ART_SIDE][PIXEL_ART_SIDE][4]) {
    const int top = FRAMES / COLUMNS * FRAME_SIDE + 32;
    for (int y = 0; y < (int)(sizeof wizard / sizeof *wizard); y++) {
        for (int x = 0; wizard[y][x]; x++) {
            const char *ink = strchr(inks, wizard[y][x]);
            if (ink) {
                put(image[top + y][x], ink_colors[ink - inks]);
            }
        }
    }
}

void paint_pixel_art(uint8_t image[PIXEL_ART_SIDE][PIXEL_ART_SIDE][4]) {
    paint_explosion(image);
    paint_puff(image);
    paint_wizard(image);
}
