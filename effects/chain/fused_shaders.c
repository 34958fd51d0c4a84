/* Puts a fused pass's shaders together from the functions of a chain's warps and colours. No GL
   says how long a shader may be, and some skip a draw in silence, so they are kept short for all.
 */
#include "chain/fused.h"
#include "lofx_shaders.h"

#include <stdarg.h>
#include <stdio.h>

/* With no bytes, it only measures. */
typedef struct text {
    char *bytes;
    size_t length, room;
} text;

typedef struct sources {
    size_t vertex[2], fragment[1 + LOFX_MAX_POST_EFFECTS]; /* where each starts */
} sources;

LOFX_PRINTF(2) static void print(text *to, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    to->length += (size_t)vsnprintf(to->bytes ? to->bytes + to->length : NULL,
                                    to->bytes ? to->room - to->length : 0, format, arguments);
    va_end(arguments);
}

static void print_functions(text *to, const lofx_post_type *const *types, int count) {
    for (int i = 0; i < count; i++) {
        bool first = true;
        for (int k = 0; k < i; k++) {
            first = first && strcmp(types[k]->glsl, types[i]->glsl) != 0;
        }
        print(to, "%s\n", first ? types[i]->glsl : "");
    }
}

/* The last effect shows the picture of the one before, so its map comes first. */
static void print_vertex(text *to, const lofx_slots *slots) {
    print(to, "%s", lofx_shaders_fused_grid_vert);
    print_functions(to, slots->types, slots->count);
    print(to, "vec2 warp(vec2 p, float channel) {\n");
    for (int i = slots->count - 1; i >= 0; i--) {
        print(to,
              "if (u_warps[%d].x != 0.0) p = %s(inside(p), channel, u_warps[%d], u_warps[%d]);\n",
              2 * i, slots->types[i]->kind.name, 2 * i, 2 * i + 1);
    }
    print(to, "return p;\n}\n%c", 0);
}

static void print_fragment(text *to, const lofx_post_type *const *colors, int count) {
    print(to, "%s", lofx_shaders_fused_grid_frag);
    print_functions(to, colors, count);
    print(to, "vec3 recolor(vec3 color, vec2 p) {\n");
    for (int i = 0; i < count; i++) {
        print(to, "color = %s(color, p, u_colors[%d], u_colors[%d]);\n", colors[i]->kind.name,
              2 * i, 2 * i + 1);
    }
    print(to, "return color;\n}\n%c", 0);
}

static sources print_all(text *to, const lofx_fused_programs *programs,
                         const lofx_post_type *const *types, int count) {
    sources starts = {0};
    for (int i = 0; i < 2; i++) {
        starts.vertex[i] = to->length;
        print_vertex(to, &programs->slots[i]);
    }
    starts.fragment[0] = to->length;
    print_fragment(to, NULL, 0);
    for (int first = 0, end = 0; first < count; first = end) {
        const int color_run = programs->color_run_of[first];
        while (end < count && programs->color_run_of[end] == color_run) {
            end++;
        }
        if (color_run) {
            starts.fragment[color_run] = to->length;
            print_fragment(to, types + first, end - first);
        }
    }
    return starts;
}

/* One of each kind comes first, and then as many more as fit. Any warp can use any slot of its
   kind, so those that are idle crowd out none. */
static lofx_slots choose_slots(const lofx_post_type *const *types, int count, bool by_channel) {
    bool chosen[LOFX_MAX_POST_EFFECTS] = {0};
    int room = LOFX_SLOT_INSTRUCTIONS / (by_channel ? 3 : 1);
    int free_slots = LOFX_MOST_SLOTS;
    for (int turn = 0; turn < 3 * count; turn++) {
        const int round = turn / count; /* aberration, then new kinds, then the rest */
        const lofx_post_type *type = types[turn % count];
        bool wanted = type->role == LOFX_ROLE_WARP && type->glsl && !chosen[turn % count] &&
                      (type->warp.by_channel ? by_channel : round > 0);
        for (int k = 0; round < 2 && k < count; k++) {
            wanted = wanted && !(chosen[k] && types[k]->glsl == type->glsl);
        }
        if (wanted && type->instructions <= room && free_slots > 0) {
            chosen[turn % count] = true;
            room -= type->instructions;
            free_slots--;
        }
    }
    lofx_slots slots = {0};
    for (int i = 0; i < count; i++) {
        if (chosen[i]) {
            slots.types[slots.count++] = types[i];
        }
    }
    return slots;
}

bool lofx_overflows_color_run(const lofx_post_type *const *types, int index) {
    bool overflows = false;
    for (int i = 0, size = 0, instructions = 0; i <= index; i++) {
        const bool color = types[i]->role == LOFX_ROLE_COLOR;
        overflows = color && (size == LOFX_COLOR_RUN_SIZE ||
                              instructions + types[i]->instructions > LOFX_COLOR_RUN_INSTRUCTIONS);
        size = color ? (overflows ? 0 : size) + 1 : 0;
        instructions = color ? (overflows ? 0 : instructions) + types[i]->instructions : 0;
    }
    return overflows;
}

static void number_color_runs(int *color_run_of, const lofx_post_type *const *types, int count) {
    for (int i = 0, last = 0; i < count; i++) {
        if (types[i]->role == LOFX_ROLE_COLOR) {
            last += i == 0 || !color_run_of[i - 1] || lofx_overflows_color_run(types, i);
            color_run_of[i] = last;
        }
    }
}

static unsigned feature_of(const lofx_post_type *type) {
    return (type->warp.by_channel ? LOFX_WITH_CHANNELS : 0U) |
           (type->role == LOFX_ROLE_BLUR ? LOFX_WITH_BLUR : 0U) |
           (type->role == LOFX_ROLE_GLOW ? LOFX_WITH_GLOW : 0U);
}

/* One for each choice among `features`, because any effect may be idle. */
static bool create_variants(lofx_context *ctx, lofx_fused_programs *programs, const sources *starts,
                            int color_run, unsigned features) {
#define CHANNELS "#define BY_CHANNEL\n"
#define BLUR "#define BLUR\n"
#define GLOW "#define GLOW\n"
    static const char *const options[LOFX_VARIANTS] = {
        "", CHANNELS, BLUR, CHANNELS BLUR, GLOW, CHANNELS GLOW, BLUR GLOW, CHANNELS BLUR GLOW};
    for (unsigned variant = 0; variant < LOFX_VARIANTS; variant++) {
        lofx_program **program = &programs->variants[color_run][variant];
        const lofx_program_desc desc = {.name = "fused",
                                        .common = options[variant],
                                        .vertex = programs->sources +
                                                  starts->vertex[variant & LOFX_WITH_CHANNELS],
                                        .fragment = programs->sources + starts->fragment[color_run],
                                        .uniforms = {{"u_maps", 4, 3},
                                                     {"u_focus", 4, 2},
                                                     {"u_half_size", 2, 1},
                                                     {"u_glow", 1, 1},
                                                     {"u_colors", 4, 2 * LOFX_COLOR_RUN_SIZE},
                                                     {"u_warps", 4, 2 * LOFX_MOST_SLOTS}}};
        if ((variant & ~features) == 0 && !*program) {
            *program = lofx_program_create(ctx, &desc);
            if (!*program) {
                return false;
            }
        }
    }
    return true;
}

static bool create_programs(lofx_context *ctx, lofx_fused_programs *programs, const sources *starts,
                            const lofx_post_type *const *types, int count) {
    unsigned features = 0;
    bool fuses = false; /* whether anything so far needs a fused pass */
    bool made = true;
    for (int i = 0; made && i < count; i++) {
        const lofx_post_role role = types[i]->role;
        features |= feature_of(types[i]);
        fuses = fuses || (role != LOFX_ROLE_PASS && !types[i]->blends);
        if (fuses && role >= LOFX_ROLE_GLOW) {
            made = create_variants(ctx, programs, starts, programs->color_run_of[i], features);
        }
    }
    return made;
}

bool lofx_fused_programs_replace(lofx_context *ctx, lofx_fused_programs *programs,
                                 const lofx_post_type *const *types, int count) {
    lofx_fused_programs made = {
        .slots = {choose_slots(types, count, false), choose_slots(types, count, true)}};
    number_color_runs(made.color_run_of, types, count);
    text all = {0};
    print_all(&all, &made, types, count);
    made.sources = lofx_alloc(ctx, all.length + 1, 1);
    if (!made.sources) {
        return false;
    }
    all = (text){made.sources, 0, all.length + 1};
    const sources starts = print_all(&all, &made, types, count);
    if (!create_programs(ctx, &made, &starts, types, count)) {
        lofx_fused_programs_destroy(ctx, &made);
        return false;
    }
    lofx_fused_programs_destroy(ctx, programs);
    *programs = made;
    return true;
}

void lofx_fused_programs_destroy(lofx_context *ctx, lofx_fused_programs *programs) {
    for (int color_run = 0; color_run < LOFX_COUNT(programs->variants); color_run++) {
        for (int variant = 0; variant < LOFX_VARIANTS; variant++) {
            lofx_program_destroy(programs->variants[color_run][variant]);
        }
    }
    lofx_free(ctx, programs->sources);
}

lofx_program *lofx_fused_program(const lofx_fused_programs *programs,
                                 const lofx_fused_inputs *inputs, lofx_caps caps) {
    unsigned variant = (inputs->blur.image.surface ? LOFX_WITH_BLUR : 0U) |
                       (inputs->glow.image.surface ? LOFX_WITH_GLOW : 0U);
    for (int i = 0; i < inputs->warp_count; i++) {
        variant |= feature_of(inputs->warps[i].type);
    }
    lofx_program *program = programs->variants[inputs->color_run][variant];
    return program && caps_can_shade(caps, program) ? program : NULL;
}
