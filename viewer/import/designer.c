/* Particle Designer's model, as cocos2d-x plays a .plist and Starling plays a .pex or a .lap. */
#include "import/blend.h"
#include "import/fields.h"
#include "import/images.h"
#include "import/motion.h"

#include <string.h>

typedef enum runtime { COCOS, STARLING } runtime;

/* In cocos2d-x, an end size or radius of this keeps the start's. */
#define SAME_AS_START (-1)

static float number(fields *all, const char *name) { return fields_number(all, name, "", 0); }

static lofx_range varied_by(fields *all, const char *name, const char *variance) {
    const float base = number(all, name);
    const float spread = fields_number(all, variance, "Variance", 0);
    return between(base - spread, base + spread);
}

static lofx_range varied(fields *all, const char *name) { return varied_by(all, name, name); }

static void read_duration(fields *all, runtime played_by, lofx_emitter_desc *e) {
    const float seconds = fields_number(all, "duration", "", -1);
    if (seconds > 0) {
        e->duration = exactly(seconds);
    } else if (played_by == COCOS && seconds != -1) {
        e->duration = exactly(ONE_FRAME);
    } else if (seconds == 0) {
        job_warn(all->job, "duration: 0 is taken to have no end");
    }
}

/* The file has no rate: the pool fills once in a lifetime. A particle whose lifetime is drawn below
   0 is never seen, so here it is never born. */
static void read_births(fields *all, runtime played_by, lofx_emitter_desc *e) {
    const float pool = (float)e->capacity;
    const float stated = number(all, "particleLifespan");
    const float life = played_by == STARLING ? fmaxf(stated, 0.01f) : stated;
    const lofx_range lives = plus(varied(all, "particleLifespan"), exactly(life - stated));
    e->lifetime = within(lives, 0, INFINITY);
    const float seen = lives.min < 0 && lives.max > 0 ? lives.max / (lives.max - lives.min) : 1;
    read_duration(all, played_by, e);
    if (life > 0) {
        e->rate = exactly(fminf((played_by == STARLING ? pool - 1 : pool) / life * seen, 1e7f));
        /* Then the rate alone holds the count, and each birth comes at the moment of a death. If
           rounding puts it first, the runtime would wait, but lofx would leave a gap. */
        e->capacity += played_by == COCOS && !is_random(lives) && pool < LOFX_MAX_CAPACITY;
    } else if (e->duration.max > 0 && e->duration.max <= ONE_FRAME) {
        e->bursts[e->burst_count++].count = exactly(roundf(pool * seen));
    } else {
        e->min_count = e->capacity;
    }
}

static void read_gravity_mode(fields *all, float sign, lofx_emitter_desc *e) {
    const lofx_vec3 box = {2 * fabsf(number(all, "sourcePositionVariancex")),
                           2 * fabsf(number(all, "sourcePositionVariancey")), 0};
    if (box.x > 0 || box.y > 0) {
        e->shape.type = LOFX_SHAPE_BOX;
        e->shape.size = box;
    }
    const lofx_range speed = times(varied(all, "speed"), sign);
    if (number(all, "rotationIsDir") != 0) {
        e->course.speed.value = speed;
        e->course.angle = varied(all, "angle");
        e->course.aligned = true;
    } else {
        set_launch(e, speed, varied(all, "angle"));
    }
    e->gravity =
        (lofx_vec3){sign * number(all, "gravityx") + 0, sign * number(all, "gravityy") + 0, 0};
    e->radial_acceleration = times(varied_by(all, "radialAcceleration", "radialAccel"), sign);
    e->tangential_acceleration =
        times(varied_by(all, "tangentialAcceleration", "tangentialAccel"), sign);
}

/* The offset from the centre is minus the radius, which is half a turn on. */
static void read_radius_mode(fields *all, runtime played_by, lofx_emitter_desc *e) {
    const lofx_range start = varied(all, "maxRadius");
    const bool keeps = played_by == COCOS && number(all, "minRadius") == SAME_AS_START;
    const lofx_range end = varied(all, "minRadius");
    e->orbit.radius = keeps ? (lofx_curve){.value = start} : line_between(start, end);
    e->orbit.angle = plus(varied(all, "angle"), exactly(180));
    e->orbit.speed = varied(all, "rotatePerSecond");
    if (played_by == STARLING) {
        e->space = LOFX_SPACE_LOCAL;
    }
}

static bool is_flipped(fields *all, runtime played_by) {
    const float factor = fields_number(all, "yCoordFlipped", "", 1);
    if (played_by == STARLING && factor != 1) {
        job_warn(all->job, "yCoordFlipped: it is left out, as Starling does; see --flip-y");
    } else if (fabsf(factor) != 1) {
        job_warn(all->job, "yCoordFlipped: %g is taken as %d", factor, factor < 0 ? -1 : 1);
    }
    return factor < 0 && played_by == COCOS;
}

/* A game places the effect, so the position only places the preview. */
static void read_place(fields *all, runtime played_by, lofx_emitter_desc *e) {
    enum { FREE, GROUPED = 2 };
    const float type = number(all, "positionType");
    if (type == GROUPED) {
        e->space = LOFX_SPACE_LOCAL;
    } else if (type != FREE) {
        job_warn(all->job, "positionType: %g is taken as 0, so particles stay where they are born",
                 type);
    }
    if (number(all, "absolutePosition") != 0) {
        job_warn(all->job, "absolutePosition: it is left out; the game places the effect");
    }
    const float y = number(all, "sourcePositiony");
    all->job->position =
        (lofx_vec3){number(all, "sourcePositionx"), played_by == STARLING ? 0 - y : y, 0};
}

static void read_motion(fields *all, runtime played_by, lofx_emitter_desc *e) {
    const float type = number(all, "emitterType");
    const bool flipped = is_flipped(all, played_by);
    if (type != 0 && type != 1) {
        job_fail(all->job, "emitterType: %g is neither 0 (gravity) nor 1 (radius)", type);
    }
    /* Both modes are read, so that the fields which the other ignores count as known. */
    lofx_emitter_desc ignored = *e;
    read_gravity_mode(all, flipped ? -1 : 1, type == 0 ? e : &ignored);
    read_radius_mode(all, played_by, type == 1 ? e : &ignored);
    if (played_by == STARLING || (flipped && type == 1)) {
        mirror_motion(e);
    }
}

/* A range cannot reach below 0, but a variance can, and is then held there. */
static lofx_range size_key(lofx_range size, float least, float *variance) {
    if (size.min < 0 && middle(size) >= 0) {
        *variance = size.max - middle(size);
        return exactly(middle(size));
    }
    return within(size, least, INFINITY);
}

static void read_size_and_rotation(fields *all, runtime played_by, lofx_emitter_desc *e) {
    const float least = played_by == STARLING ? 0.1f : 0;
    const lofx_range start = varied(all, "startParticleSize");
    const lofx_range end = varied(all, "finishParticleSize");
    if (played_by == COCOS && number(all, "finishParticleSize") == SAME_AS_START) {
        e->size.value = within(start, 0, INFINITY);
    } else {
        e->size = line_between(size_key(start, least, &e->variance.start_size),
                               size_key(end, least, &e->variance.end_size));
    }
    const lofx_range first = times(varied(all, "rotationStart"), -1); /* theirs is clockwise */
    const lofx_range last = times(varied(all, "rotationEnd"), -1);
    e->turn = e->course.aligned ? line_between(exactly(0), plus(last, times(first, -1)))
                                : line_between(first, last);
}

static lofx_color read_color(fields *all, const char *name, bool is_variance) {
    static const char *const channels[] = {"Red", "Green", "Blue", "Alpha"};
    float c[4];
    for (int i = 0; i < 4; i++) {
        const float value = fields_number(all, name, channels[i], 0);
        c[i] = clamped(is_variance ? fabsf(value) : value, 0, 1);
        if (c[i] != fabsf(value)) {
            job_warn(all->job, "%s%s: %g is taken as %g", name, channels[i], value, c[i]);
        }
    }
    return (lofx_color){c[0], c[1], c[2], c[3]};
}

static image_alpha read_colors(fields *all, runtime played_by, lofx_emitter_desc *e) {
    const lofx_color start = read_color(all, "startColor", false);
    const lofx_color end = read_color(all, "finishColor", false);
    e->color.key_count = 2;
    e->color.keys[0] = (lofx_gradient_key){0, {start, start}};
    e->color.keys[1] = (lofx_gradient_key){1, {end, end}};
    e->variance.start_color = read_color(all, "startColorVariance", true);
    e->variance.end_color = read_color(all, "finishColorVariance", true);
    int source = (int)fields_number(all, "blendFuncSource", "", FACTOR_ALPHA);
    const int destination = (int)fields_number(all, "blendFuncDestination", "", FACTOR_NOT_ALPHA);
    if (played_by == COCOS && source == FACTOR_ONE && destination == FACTOR_NOT_ALPHA) {
        source = FACTOR_ALPHA; /* it multiplies the colour by alpha itself */
    }
    return set_blend(all->job, source, destination, e);
}

static void read_texture(fields *all, runtime played_by, image_alpha alpha, lofx_emitter_desc *e) {
    const field *name = fields_find(all, "textureFileName", "");
    const field *data = fields_find(all, "textureImageData", "");
    const blob embedded = data ? data->value : (blob){0};
    const float aspect =
        use_image(all->job, name ? (const char *)name->value.data : "", embedded, alpha, e);
    if (played_by == STARLING) {
        e->aspect = aspect;
    }
}

static void warn_of_the_rest(fields *all) {
    for (const field *item = all->items; item < all->items + all->count; item++) {
        if (!item->used) {
            job_warn(all->job, "%s: it is unknown or repeated, and is left out", item->name);
        }
    }
}

static bool is_an_effect(fields *all) {
    static const char *const needed[] = {"maxParticles", "particleLifespan"};
    for (int i = 0; i < 2; i++) {
        if (!fields_find(all, needed[i], "")) {
            return job_fail(all->job, "not a particle effect: it has no %s%s", needed[i],
                            fields_find(all, "frames", "") ? ", and looks like a sprite atlas"
                                                           : "");
        }
    }
    return number(all, "maxParticles") >= 1 || job_fail(all->job, "maxParticles: it is below 1");
}

static void convert(import_job *job, lofx_bytes bytes, runtime played_by,
                    void (*parse)(fields *all, lofx_bytes bytes)) {
    fields all = {.job = job};
    parse(&all, bytes);
    if (!job->failed && is_an_effect(&all)) {
        const field *named = fields_find(&all, "configName", "");
        const char *name = named && named->value.size ? (const char *)named->value.data : "emitter";
        lofx_emitter_desc *e = job_add_emitter(job, name, number(&all, "maxParticles"));
        read_place(&all, played_by, e);
        read_births(&all, played_by, e);
        read_motion(&all, played_by, e);
        read_size_and_rotation(&all, played_by, e);
        read_texture(&all, played_by, read_colors(&all, played_by, e), e);
        warn_of_the_rest(&all);
    }
    fields_free(&all);
}

void read_plist(import_job *job, lofx_bytes bytes) {
    const bool binary = bytes.size >= 6 && memcmp(bytes.data, "bplist", 6) == 0;
    convert(job, bytes, COCOS, binary ? fields_from_binary_plist : fields_from_xml_plist);
}

void read_pex(import_job *job, lofx_bytes bytes) { convert(job, bytes, STARLING, fields_from_pex); }
