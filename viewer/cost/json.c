/* A survey as JSON. Jansson's calls accept NULL, so a lack of memory is looked for once, at the
 * end. */
#include "cost/print.h"

#include "report.h"

#include <jansson.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>

static const char *const kinds[] = {
    [COST_OF_SCENE] = "scene",
    [COST_OF_EFFECT] = "effect",
    [COST_OF_POST] = "post_effects",
    [COST_OF_PARTICLES] = "particles",
    [COST_OF_POST_EFFECT] = "post_effect",
    [COST_OF_PARTICLE_EFFECT] = "particle_effect",
    [COST_OF_EMITTER] = "emitter",
    [COST_OF_PART] = "part",
};

/* A file's name need not be UTF-8, and JSON must. */
static json_t *text_value(const char *text) {
    json_t *value = json_string(text);
    if (value) {
        return value;
    }
    char ascii[PATH_MAX];
    snprintf(ascii, sizeof ascii, "%s", text);
    for (char *at = ascii; *at; at++) {
        *at = (char)(*at & 0x80 ? '?' : *at);
    }
    return json_string(ascii);
}

/* Takes over both, and gives NULL if either is. */
static json_t *with_member(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

static json_t *with_element(json_t *array, json_t *value) {
    if (json_array_append_new(array, value) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

static json_t *with_figures(json_t *object, const cost_figures *figures) {
    for (int i = 0; i < COST_FIGURES; i++) {
        const double figure = figures->of[i];
        object = with_member(object, cost_columns[i].key,
                             cost_columns[i].decimals > 0 ? json_real(figure)
                                                          : json_integer(llround(figure)));
    }
    return object;
}

/* The rows of one level from `first` on, each with the rows under it. */
static json_t *parts_value(const cost_row *first, const cost_row *end, int level) {
    json_t *parts = json_array();
    for (const cost_row *row = first; row < end && row->level >= level; row++) {
        if (row->level == level) {
            json_t *part =
                json_pack("{soss}", "name", text_value(row->name), "kind", kinds[row->kind]);
            part = with_figures(part, &row->figures);
            parts = with_element(parts,
                                 with_member(part, "parts", parts_value(row + 1, end, level + 1)));
        }
    }
    return parts;
}

static json_t *frame_value(const cost_frame *frame) {
    json_t *value = with_figures(json_pack("{sf}", "time", frame->time), &frame->total);
    return with_member(value, "parts", parts_value(frame->rows, frame->rows + frame->row_count, 0));
}

static json_t *estimates_value(const survey *done) {
    json_t *estimates = json_array();
    for (int device = 0; device < COST_DEVICES; device++) {
        json_t *causes = json_object();
        for (int i = 0; i < COST_CAUSES; i++) {
            causes =
                with_member(causes, cost_cause_keys[i], json_real(done->worst.total.ms[device][i]));
        }
        estimates = with_element(
            estimates,
            json_pack("{sssfsfso}", "device", cost_device_names[device], "usual_ms",
                      done->usual.total.of[COST_DEVICE_MS + device], "worst_ms",
                      done->worst.total.of[COST_DEVICE_MS + device], "worst_ms_by_cause", causes));
    }
    return estimates;
}

static json_t *advice_value(const survey *done) {
    json_t *all = json_array();
    for (const advice *tip = done->tips; tip < done->tips + done->tip_count; tip++) {
        json_t *one =
            json_pack("{soso}", "about", text_value(tip->about), "text", text_value(tip->text));
        if (tip->option[0]) {
            one = with_member(one, "option", text_value(tip->option));
            one = with_member(one, "with_option", with_figures(json_object(), &tip->with_option));
        }
        all = with_element(all, one);
    }
    return all;
}

bool cost_print_json(const survey *done) {
    const cost_subject *subject = &done->subject;
    const lofx_gl_info *gl = &subject->drawer.info;
    json_t *root =
        json_pack("{sosisisssssfsfsfsi}", "what", text_value(subject->what), "width",
                  subject->width, "height", subject->height, "path", lofx_path_name(gl->path), "gl",
                  lofx_gl_profile_name(gl->profile), "quality", (double)subject->quality, "start",
                  done->start, "duration", done->duration, "frames", done->frame_count);
    root = with_member(root, "usual", frame_value(&done->usual));
    root = with_member(root, "worst", frame_value(&done->worst));
    root = with_member(root, "estimates", estimates_value(done));
    root = with_member(root, "advice", advice_value(done));
    if (!root) {
        report("out of memory for the cost of %s", subject->what);
        return false;
    }
    json_dumpf(root, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(7));
    json_decref(root);
    putchar('\n');
    return true;
}
