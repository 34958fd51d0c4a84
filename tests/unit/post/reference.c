#include "reference.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_REACH = 255 };

static int clamp(int value, int size) {
    if (value < 0) {
        return 0;
    }
    return value < size ? value : size - 1;
}

static const uint8_t *repeating_edges(const picture *image, int x, int y) {
    return picture_at(image, clamp(x, image->width), clamp(y, image->height));
}

static double sigma_at(const picture *image, const defocus *focus, int x, int y) {
    const double height = image->height;
    const double dx = x + 0.5 - image->width / 2.0;
    const double dy = y + 0.5 - focus->center * height;
    const double angle = focus->angle * M_PI / 180;
    const double pixels = focus->round ? hypot(dx, dy) : fabs(dy * cos(angle) - dx * sin(angle));
    const double t = fmin(fmax((pixels / height - focus->band) / focus->falloff, 0), 1);
    return focus->blur * height * t * t * (3 - 2 * t);
}

typedef struct gaussian {
    double sigma;
    int reach;
    float weights[2 * LONGEST_REACH + 1];
} gaussian;

static void set_sigma(gaussian *bell, double sigma) {
    bell->sigma = sigma;
    bell->reach = (int)fmin(ceil(3.5 * sigma), LONGEST_REACH);
    float total = 0;
    for (int i = -bell->reach; i <= bell->reach; i++) {
        total += bell->weights[i + bell->reach] = i ? (float)exp(-i * i / (2 * sigma * sigma)) : 1;
    }
    for (int i = 0; i <= 2 * bell->reach; i++) {
        bell->weights[i] /= total;
    }
}

/* A column of pixels blurred downward. Its neighbours in a row often want the same sigma. */
typedef struct column {
    double sigma;
    int y;
    float sum[3];
} column;

static const float *column_sum(column *kept, const picture *image, const gaussian *bell, int x,
                               int y) {
    if (kept->sigma != bell->sigma || kept->y != y + 1) {
        column made = {bell->sigma, y + 1, {0}};
        for (int i = -bell->reach; i <= bell->reach; i++) {
            const uint8_t *pixel = repeating_edges(image, x, y + i);
            for (int c = 0; c < 3; c++) {
                made.sum[c] += bell->weights[i + bell->reach] * (float)pixel[c];
            }
        }
        *kept = made;
    }
    return kept->sum;
}

picture reference_tilt_shift(const picture *input, defocus focus) {
    const picture output = picture_create(input->width, input->height);
    column *columns = calloc((size_t)input->width, sizeof *columns);
    gaussian bell = {.sigma = -1};
    for (int at = 0; columns && at < input->width * input->height; at++) {
        const int x = at % input->width;
        const int y = at / input->width;
        const double sigma = sigma_at(input, &focus, x, y);
        if (sigma != bell.sigma) {
            set_sigma(&bell, sigma);
        }
        float sum[3] = {0.5f, 0.5f, 0.5f};
        for (int i = -bell.reach; i <= bell.reach; i++) {
            const int from = clamp(x + i, input->width);
            const float *down = column_sum(&columns[from], input, &bell, from, y);
            for (int c = 0; c < 3; c++) {
                sum[c] += bell.weights[i + bell.reach] * down[c];
            }
        }
        for (int c = 0; c < 3; c++) {
            picture_at(&output, x, y)[c] = (uint8_t)sum[c];
        }
    }
    free(columns);
    return output;
}

static double mix(double a, double b, double t) { return a + (b - a) * t; }

static uint8_t bilinear(const picture *image, double x, double y, int channel) {
    x = x > 0.5 ? x - 0.5 : 0;
    y = y > 0.5 ? y - 0.5 : 0;
    const int left = (int)x;
    const int top = (int)y;
    double rows[2];
    for (int i = 0; i < 2; i++) {
        rows[i] = mix(repeating_edges(image, left, top + i)[channel],
                      repeating_edges(image, left + 1, top + i)[channel], x - left);
    }
    return (uint8_t)(mix(rows[0], rows[1], y - top) + 0.5);
}

picture reference_warp(const picture *input, double fisheye, double aberration, bool radial) {
    const picture output = picture_create(input->width, input->height);
    const double cx = input->width / 2.0;
    const double cy = input->height / 2.0;
    const double per_half_diagonal = 1 / hypot(cx, cy);
    for (int channel = 0; channel < 3; channel++) {
        const double squeeze = 1 - aberration * (3 - channel) / 3;
        for (int y = 0; y < input->height; y++) {
            for (int x = 0; x < input->width; x++) {
                const double dx = (x + 0.5 - cx) * squeeze;
                const double dy = (y + 0.5 - cy) * (radial ? squeeze : 1);
                const double r = sqrt(dx * dx + dy * dy) * per_half_diagonal;
                const double scale = 1 - fisheye + fisheye * r;
                picture_at(&output, x, y)[channel] =
                    bilinear(input, cx + dx * scale, cy + dy * scale, channel);
            }
        }
    }
    return output;
}
