#include "compare.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TILE_SIDE = 32, WINDOW_SIDE = 8, WINDOW_STEP = 4 };

static int smaller(int a, int b) { return a < b ? a : b; }

static int squared_error(const uint8_t *a, const uint8_t *b) {
    int sum = 0;
    for (int channel = 0; channel < 3; channel++) {
        sum += (a[channel] - b[channel]) * (a[channel] - b[channel]);
    }
    return sum;
}

static double psnr(double error, double pixels) {
    if (pixels == 0) {
        return NAN;
    }
    return error > 0 ? 10 * log10(255 * 255 * 3 * pixels / error) : INFINITY;
}

double compare_tile_psnr(const picture *a, const picture *b, tile area) {
    double error = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            error += squared_error(picture_at(a, x, y), picture_at(b, x, y));
        }
    }
    return psnr(error, area.width * area.height);
}

double compare_psnr(const picture *a, const picture *b) {
    return compare_tile_psnr(a, b, (tile){0, 0, a->width, a->height});
}

double compare_touched_psnr(const picture *a, const picture *b, const picture *background) {
    double error = 0;
    int touched = 0;
    for (size_t at = 0; at < picture_area(a) * 3; at += 3) {
        if (memcmp(a->pixels + at, background->pixels + at, 3) != 0 ||
            memcmp(b->pixels + at, background->pixels + at, 3) != 0) {
            error += squared_error(a->pixels + at, b->pixels + at);
            touched++;
        }
    }
    return psnr(error, touched);
}

static tile clipped_square(const picture *image, int x, int y, int side) {
    return (tile){x, y, smaller(side, image->width - x), smaller(side, image->height - y)};
}

tile compare_worst_tile(const picture *a, const picture *b) {
    tile worst = clipped_square(a, 0, 0, TILE_SIDE);
    double lowest = INFINITY;
    for (int y = 0; y < a->height; y += TILE_SIDE) {
        for (int x = 0; x < a->width; x += TILE_SIDE) {
            const tile area = clipped_square(a, x, y, TILE_SIDE);
            const double value = compare_tile_psnr(a, b, area);
            if (value < lowest) {
                lowest = value;
                worst = area;
            }
        }
    }
    return worst;
}

static double luma(const uint8_t *pixel) {
    return 0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2];
}

static double window_ssim(const picture *a, const picture *b, tile window) {
    const double share = 1.0 / (window.width * window.height);
    double mean_a = 0;
    double mean_b = 0;
    double mean_squares = 0;
    double mean_product = 0;
    for (int y = window.y; y < window.y + window.height; y++) {
        for (int x = window.x; x < window.x + window.width; x++) {
            const double luma_a = luma(picture_at(a, x, y));
            const double luma_b = luma(picture_at(b, x, y));
            mean_a += share * luma_a;
            mean_b += share * luma_b;
            mean_squares += share * (luma_a * luma_a + luma_b * luma_b);
            mean_product += share * luma_a * luma_b;
        }
    }
    const double squared_means = mean_a * mean_a + mean_b * mean_b;
    const double variances = mean_squares - squared_means;
    const double covariance = mean_product - mean_a * mean_b;
    /* These keep dark and flat windows stable. */
    const double c1 = pow(0.01 * 255, 2);
    const double c2 = pow(0.03 * 255, 2);
    return (2 * mean_a * mean_b + c1) * (2 * covariance + c2) /
           ((squared_means + c1) * (variances + c2));
}

double compare_ssim(const picture *a, const picture *b) {
    double sum = 0;
    double windows = 0;
    for (int y = 0; y == 0 || y + WINDOW_STEP < a->height; y += WINDOW_STEP) {
        for (int x = 0; x == 0 || x + WINDOW_STEP < a->width; x += WINDOW_STEP) {
            sum += window_ssim(a, b, clipped_square(a, x, y, WINDOW_SIDE));
            windows++;
        }
    }
    return sum / windows;
}

/* The square root gives a difference of one level a visible colour. */
static void paint_heat(uint8_t *pixel, int difference) {
    static const float ramp[5][3] = {
        {0, 0, 0}, {30, 40, 200}, {230, 40, 40}, {255, 220, 0}, {255, 255, 255}};
    const float along = fminf(sqrtf((float)difference) / 2, 4);
    const int below = smaller((int)along, 3);
    for (int channel = 0; channel < 3; channel++) {
        const float rise = ramp[below + 1][channel] - ramp[below][channel];
        pixel[channel] = (uint8_t)(ramp[below][channel] + rise * (along - (float)below));
    }
}

picture compare_heat_map(const picture *a, const picture *b) {
    const picture heat = picture_create(a->width, a->height);
    for (size_t at = 0; heat.pixels && at < picture_area(a) * 3; at += 3) {
        int largest = 0;
        for (size_t channel = at; channel < at + 3; channel++) {
            const int difference = abs(a->pixels[channel] - b->pixels[channel]);
            largest = difference > largest ? difference : largest;
        }
        paint_heat(heat.pixels + at, largest);
    }
    return heat;
}
