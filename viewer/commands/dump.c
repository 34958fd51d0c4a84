#include "commands/command.h"
#include "demos/registry.h"
#include "maths.h"

#include <stdio.h>
#include <string.h>

/* A spreadsheet runs a cell that begins like a formula, quoted or not, unless an apostrophe
   comes first. */
static void print_text(const char *text) {
    const char first = text[strspn(text, " ")];
    const bool like_formula = first && strchr("=+-@\t\r\n", first);
    if (!like_formula && !strpbrk(text, "\",;\t\r\n")) {
        fputs(text, stdout);
        return;
    }
    fputs(like_formula ? "\"'" : "\"", stdout);
    for (; *text; text++) {
        if (*text == '"') {
            putchar('"');
        }
        putchar(*text);
    }
    putchar('"');
}

static void print_particle(void *user, const lofx_particle *p) {
    (void)user;
    const float numbers[] = {p->age,        p->position.x, p->position.y, p->position.z,
                             p->velocity.x, p->velocity.y, p->velocity.z, p->size,
                             p->color.r,    p->color.g,    p->color.b,    p->color.a};
    print_text(p->emitter);
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        printf(",%.9g", numbers[i]);
    }
    putchar('\n');
}

static bool run(lofx_context *ctx, const options *given) {
    demo *shown = demo_open(ctx, given->operands[0], &given->settings);
    if (!shown) {
        return false;
    }
    demo_run_to(shown, given->time, given->fps);
    const lofx_camera camera = demo_camera(shown, NULL, given->width, given->height);
    puts("emitter,age,x,y,z,vx,vy,vz,size,r,g,b,a");
    const lofx_result result = lofx_world_inspect(shown->world, &camera, print_particle, NULL);
    demo_warn_dropped(shown);
    demo_close(shown);
    return result == LOFX_OK;
}

const command dump_command = {
    .name = "dump",
    .usage = "WHAT",
    .summary = "Prints the live particles as CSV, in draw order",
    .details = "WHAT is the name of a demo scene or a preset, or the path of a scene file or an\n"
               "effect file. It is simulated up to --time, or up to its preview time.\n"
               "The columns are emitter,age,x,y,z,vx,vy,vz,size,r,g,b,a. Ages are in seconds, and\n"
               "colours run from 0 to 1. The command needs no display and no GL.\n\n"
               "Examples:\n"
               "  lofx dump sparks --time 0.5\n"
               "  lofx dump fountain.json --time 2 --fps 15 --seed 7 --simd scalar\n",
    .least_operands = 1,
    .most_operands = 1,
    .accepted = OPTIONS_SIMULATION,
    .run = run,
};
