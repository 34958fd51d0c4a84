/* libGDX's ParticleEmitter. Its times are milliseconds, and its y is up. */
#include "import/gdx_births.h"
#include "import/gdx_values.h"
#include "import/images.h"
#include "import/motion.h"

#include <strings.h>

/* From an ellipse's edge particles leave outward, unless the angle changes over life. */
static void launch_outward(gdx_span emitter, lofx_emitter_desc *e) {
    lofx_course *course = &e->course;
    const bool drifts = !is_zero(course->x.value) || !is_zero(course->y.value);
    if (!is_zero(course->speed.from) || course->aligned ||
        (drifts && course->speed.key_count > 0)) {
        gdx_warn(emitter, "Spawn Shape",
                 "edges: Velocity, Wind, Gravity and aligned are only roughly kept");
    }
    e->shape.outward = 1;
    e->speed = course->speed;
    e->speed.from = exactly(0);
    *course = (lofx_course){.x = course->x, .y = course->y};
}

/* With no Velocity, the runtime adds the angle only at birth, to a Rotation that never changes. */
static void align_at_rest(const gdx_scaled *angle, lofx_emitter_desc *e) {
    const gdx_scaled rotation = gdx_read_scaled(angle->emitter, "Rotation");
    if (rotation.active && rotation.line.key_count == 1 && angle->line.key_count == 1) {
        e->course.turn = gdx_angle_curve(*angle, &e->course.angle);
        e->course.aligned = true;
    }
}

static void read_motion(gdx_span emitter, bool aligned, lofx_emitter_desc *e) {
    const gdx_scaled velocity = gdx_read_scaled(emitter, "Velocity");
    const gdx_scaled angle = gdx_read_scaled(emitter, "Angle");
    const gdx_scaled wind = gdx_read_scaled(emitter, "Wind");
    const gdx_scaled gravity = gdx_read_scaled(emitter, "Gravity");
    if (!velocity.active) {
        if (aligned) {
            align_at_rest(&angle, e);
        }
        return;
    }
    lofx_course *course = &e->course;
    course->speed = gdx_curve(&velocity);
    course->turn = gdx_angle_curve(angle, &course->angle);
    course->x = gdx_curve(&wind);
    course->y = gdx_curve(&gravity);
    course->aligned = aligned;
    const bool is_straight = course->turn.key_count == 0 && is_zero(course->turn.value);
    if (e->shape.type == LOFX_SHAPE_ELLIPSE_EDGE && angle.line.key_count == 1) {
        launch_outward(emitter, e);
    } else if (is_straight && course->speed.key_count == 0 && !aligned) { /* the cheaper way */
        const lofx_course whole = *course;
        *course = (lofx_course){.x = whole.x, .y = whole.y};
        set_launch(e, whole.speed.value, whole.angle);
    }
}

static void read_images(gdx_span emitter, gdx_span options, lofx_emitter_desc *e) {
    const char *names[MOST_FRAMES];
    const char *heading = gdx_has_section(emitter, "Image Path") ? "Image Path" : "Image Paths";
    const int count = gdx_list(gdx_section(emitter, heading), names, MOST_FRAMES);
    const char *mode = gdx_word(options, "spriteMode");
    const bool random = strcasecmp(mode, "random") == 0;
    const bool several = random || strcasecmp(mode, "animated") == 0;
    const bool premultiplied = gdx_flag(options, "premultipliedAlpha");
    if (!several && *mode && strcasecmp(mode, "single") != 0) {
        gdx_warn(emitter, "spriteMode", "it is unknown, and is taken as single");
    }
    if (!several && count > 1) {
        gdx_warn(emitter, heading, "spriteMode is single, so all but the first are left out");
    }
    if (count == 0) {
        gdx_warn(emitter, heading, "no image is named; a soft dot stands in");
    } else if (!emitter.text->job->failed) {
        e->aspect = use_frames(emitter.text->job, names, several ? count : 1, premultiplied, e);
    }
    if (random && e->flipbook.columns > 1) {
        e->flipbook.mode = LOFX_FLIPBOOK_RANDOM;
    }
}

static void read_look(gdx_span emitter, lofx_emitter_desc *e) {
    const bool has_one_scale = gdx_has_section(emitter, "Scale");
    e->size = gdx_positive_curve(gdx_read_scaled(emitter, has_one_scale ? "Scale" : "X Scale"));
    if (gdx_has_section(emitter, "Y Scale")) {
        e->height = gdx_positive_curve(gdx_read_scaled(emitter, "Y Scale"));
    }
    e->turn = gdx_angle_curve(gdx_read_scaled(emitter, "Rotation"), &e->rotation);
    e->color = gdx_read_color(emitter);
}

static void read_emitter(gdx_span emitter) {
    import_job *job = emitter.text->job;
    const gdx_span options = gdx_section(emitter, "Options");
    const gdx_span count = gdx_section(emitter, "Count");
    const float pool = gdx_number(count, "max");
    lofx_emitter_desc *e = job_add_emitter(job, emitter.name, fmaxf(pool, 1));
    e->min_count = (int)clamped(gdx_number(count, "min"), 0, (float)e->capacity);
    gdx_read_births(emitter, gdx_flag(options, "continuous"), e);
    read_motion(emitter, gdx_flag(options, "aligned"), e);
    read_look(emitter, e);
    read_images(emitter, options, e);
    e->space = gdx_flag(options, "attached") ? LOFX_SPACE_LOCAL : LOFX_SPACE_WORLD;
    e->blend = gdx_flag(options, "additive") ? LOFX_PARTICLE_ADDITIVE : LOFX_PARTICLE_ALPHA;
    if (gdx_flag(options, "behind")) {
        gdx_warn(emitter, "behind",
                 "it is left out; the game chooses what is drawn over an effect");
    }
    if (pool < 1) {
        e->rate = exactly(0);
        e->burst_count = e->min_count = 0;
    }
    gdx_warn_of_the_rest(emitter);
}

void read_libgdx(import_job *job, lofx_bytes bytes) {
    gdx_text text;
    gdx_span last = {0};
    gdx_open(&text, job, bytes);
    for (gdx_span emitter = {.text = &text}; !job->failed && gdx_next_emitter(&emitter);) {
        if (job->emitter_count < LOFX_MAX_EMITTERS) {
            read_emitter(emitter);
            last = emitter;
        } else {
            job_fail(job, "it has more than the limit of %d emitters", LOFX_MAX_EMITTERS);
        }
    }
    if (job->emitter_count == 0) {
        job_fail(job, "not a libGDX 2D particle effect: it has no \"- Delay -\" line");
    }
    if (job->emitter_count == 1) {
        job->prewarm = gdx_align_births(last, &job->emitters[0]);
    }
    gdx_close(&text);
}
