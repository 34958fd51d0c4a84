#include "cost/print.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { NAME_WIDTH = 20, LINE_WIDTH = 100 };

/* A name comes from a file, and must not steer the terminal. Gives the columns taken. */
static int print_plainly(const char *text, size_t length) {
    int columns = 0;
    for (const unsigned char *at = (const unsigned char *)text; length > 0; at++, length--) {
        putchar(iscntrl(*at) ? '?' : *at);
        columns += (*at & 0xc0) != 0x80;
    }
    return columns;
}

static void print_wrapped(const char *lead, const char *text) {
    for (int column = printf("%s", lead); *text; text += strspn(text, " ")) {
        const size_t word = strcspn(text, " ");
        if (column + 1 + (int)word > LINE_WIDTH) {
            column = printf("\n%*s", (int)strlen(lead), "") - 1;
        }
        putchar(' ');
        column += 1 + print_plainly(text, word);
        text += word;
    }
    putchar('\n');
}

static int width_of(int figure) {
    const int title = (int)strlen(cost_columns[figure].title);
    return figure == COST_UPLOADED ? 8 : title > 6 ? title : 6;
}

static void print_row(int level, const char *name, const cost_figures *figures) {
    int column = printf("%*s", 2 * level, "");
    column += print_plainly(name, strlen(name));
    printf(column > NAME_WIDTH ? "\n%*s" : "%*s",
           column > NAME_WIDTH ? NAME_WIDTH : NAME_WIDTH - column, "");
    for (int i = 0; i < COST_FIGURES; i++) {
        printf(" %*.*f", width_of(i), cost_columns[i].decimals, figures->of[i]);
    }
    putchar('\n');
}

bool cost_row_is_idle(const cost_row *row) {
    return row->level > 0 && row->figures.of[COST_DRAW_CALLS] == 0 &&
           row->figures.of[COST_PARTICLES] == 0;
}

static void print_frame(const char *title, const cost_frame *frame) {
    printf("\n%s, at %.4g s\n%*s", title, frame->time, NAME_WIDTH, "");
    for (int i = 0; i < COST_FIGURES; i++) {
        printf(" %*s", width_of(i), cost_columns[i].title);
    }
    putchar('\n');
    print_row(0, "all", &frame->total);
    for (const cost_row *row = frame->rows; row < frame->rows + frame->row_count; row++) {
        if (!cost_row_is_idle(row)) {
            print_row(row->level + 1, row->name, &row->figures);
        }
    }
}

void cost_print_text(const survey *done) {
    char line[sizeof(advice)];
    survey_describe(done, line, sizeof line);
    print_plainly(done->subject.what, strlen(done->subject.what));
    printf(" at %s\n", line);
    if (done->frame_count > 1) {
        print_frame("A usual frame", &done->usual);
    }
    print_frame(done->frame_count > 1 ? "The worst frame" : "The frame", &done->worst);
    puts("\nShaded, hidden and copied are in screens; bytes are uploaded; ~ marks estimated ms.\n"
         "Rows under particles and post-effects are drawn alone, and may add up to "
         "more.\n\n" COST_ESTIMATES_TITLE);
    for (int device = 0; device < COST_DEVICES; device++) {
        survey_describe_device(done, (cost_device)device, line, sizeof line);
        print_wrapped(" ", line);
    }
    puts(done->tip_count > 0 ? "\n" COST_ADVICE_TITLE
                             : "\n" COST_ADVICE_TITLE "\n  " COST_NO_ADVICE);
    for (const advice *tip = done->tips; tip < done->tips + done->tip_count; tip++) {
        print_wrapped("  -", tip->text);
        if (tip->option[0]) {
            survey_describe_option(tip, line, sizeof line);
            print_wrapped("   ", line);
        }
    }
}
