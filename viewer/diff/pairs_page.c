#include "diff/pairs_page.h"

#include "compare.h"
#include "output.h"
#include "progress.h"

#include <math.h>
#include <stb_image_write.h>
#include <stdio.h>

static const char head[] =
    "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
    "<meta name=viewport content='width=device-width'>\n<title>lofx diff</title>\n<style>\n"
    "body{background:#16181d;color:#dde1e8;font:15px/1.5 system-ui,sans-serif;margin:2em auto;"
    "max-width:1320px;padding:0 1em}\n"
    "section{background:#1f222a;border-left:4px solid #4f9d69;border-radius:6px;margin:1em 0;"
    "padding:.6em 1em}\n"
    "section.fails{border-color:#e5604d}\n"
    "h2{font-size:1.05em;margin:0;overflow-wrap:anywhere;white-space:pre-wrap}\n"
    "p{color:#9aa3b2;margin:.2em 0}\n"
    ".pictures{display:grid;gap:1em;grid-template-columns:1fr 1fr;margin:.5em 0}\n"
    "img{display:block;image-rendering:pixelated;width:100%}\n"
    ".wipe{--at:50%;position:relative}\n"
    ".wipe img+img{clip-path:inset(0 0 0 var(--at));position:absolute;top:0}\n"
    ".wipe::after{background:#ffa94d;content:'';inset:0 auto 0 var(--at);pointer-events:none;"
    "position:absolute;width:1px}\n"
    ".wipe input{cursor:ew-resize;height:100%;inset:0;margin:0;opacity:0;position:absolute;"
    "width:100%}\n"
    ".wipe:focus-within{outline:1px solid #ffa94d}\n"
    "</style>\n<script>\naddEventListener('input', ({target}) =>\n"
    "  target.parentNode.style.setProperty('--at', target.value + '%'));\n</script>\n";

static void put_text(FILE *page, const char *text) {
    for (; *text; text++) {
        switch (*text) {
        case '&': fputs("&amp;", page); break;
        case '<': fputs("&lt;", page); break;
        case '>': fputs("&gt;", page); break;
        default: fputc(*text, page); break;
        }
    }
}

static void put_base64(void *page, void *data, int size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *bytes = data;
    for (int at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (int i = 0; i < 3; i++) {
            group = group << 8 | (at + i < size ? bytes[at + i] : 0);
        }
        for (int i = 0; i < 4; i++) {
            fputc(at + i <= size ? digits[group >> (18 - 6 * i) & 63] : '=', page);
        }
    }
}

static void put_picture(FILE *page, const picture *image, const char *role) {
    if (image->pixels) {
        fprintf(page, "<img alt='%s' src='data:image/png;base64,", role);
        stbi_write_png_to_func(put_base64, page, image->width, image->height, 3, image->pixels, 0);
        fputs("'>\n", page);
    }
}

static void put_pictures(FILE *page, const pair_list *list, const pair *each) {
    picture a = pair_load(list, each, 0);
    picture b = pair_load(list, each, 1);
    const bool alike = a.pixels && b.pixels && a.width == b.width && a.height == b.height;
    fputs(alike ? "<div class=pictures><div class=wipe>\n" : "<div class=pictures>\n", page);
    put_picture(page, &a, "A");
    put_picture(page, &b, "B");
    if (alike) {
        fputs("<input type=range step=any aria-label='Wipe from A to B'></div>\n", page);
        picture heat = compare_heat_map(&a, &b);
        put_picture(page, &heat, "Difference");
        picture_destroy(&heat);
    }
    fputs("</div>\n", page);
    picture_destroy(&a);
    picture_destroy(&b);
}

static void put_pair(FILE *page, const pair_list *list, const pair *each, double min_psnr) {
    fputs(pair_fails(each, min_psnr) ? "<section class=fails><h2>" : "<section><h2>", page);
    put_text(page, each->name);
    const bool equal = !each->fault && isinf(each->psnr);
    if (each->fault || equal) {
        fprintf(page, "</h2>\n<p>%s</p>\n", equal ? "equal" : each->fault);
    } else {
        fprintf(page, "</h2>\n<p>PSNR %.2f dB, SSIM %.4f, worst tile %.2f dB</p>\n", each->psnr,
                each->ssim, each->worst_tile);
    }
    if (!equal) {
        put_pictures(page, list, each);
    }
    fputs("</section>\n", page);
}

typedef struct page_job {
    const pair_list *list;
    double min_psnr;
} page_job;

static bool put_page(FILE *page, const void *user) {
    const page_job *job = user;
    const pair_list *list = job->list;
    int failures = 0;
    for (int i = 0; i < list->count; i++) {
        failures += pair_fails(&list->pairs[i], job->min_psnr);
    }
    fprintf(page, "%s<h1>%d of %d pictures fail</h1>\n<p>A, left of the wipe: ", head, failures,
            list->count);
    put_text(page, list->folders[0]);
    fputs("</p>\n<p>B, right of the wipe: ", page);
    put_text(page, list->folders[1]);
    fputs("</p>\n<p>The worst come first. A difference is blue at 4 levels, red at 16, yellow at "
          "36 and white from 64.</p>\n",
          page);
    for (int i = 0; i < list->count; i++) {
        put_pair(page, list, &list->pairs[i], job->min_psnr);
        progress_show("report entry", i + 1, list->count);
    }
    return true;
}

bool pairs_page_save(const pair_list *list, double min_psnr, const char *path) {
    return output_print(path, put_page, &(page_job){list, min_psnr});
}
