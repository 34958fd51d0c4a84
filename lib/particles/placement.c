#include "particles/placement.h"

#include "core/sine.h"
#include "particles/mesh_shape.h"

/* A particle's place among the others, as numbers from 0 to 1 that a shape turns into a position.
 */
typedef struct slot {
    float around;          /* for a shape that closes: the last stops a gap short of the first */
    float along;           /* for one with ends: the first is 0 and the last 1 */
    float middle;          /* for an area: halfway through its own share */
    float second, third;   /* for further dimensions; spread evenly whatever the first is */
    uint32_t index, count; /* the count is 0 unless they come in sets */
} slot;

/* Multiples of an irrational fraction, here of 2^32, fill 0..1 evenly however many are taken. */
static float multiple_of(uint32_t fraction, uint32_t index) {
    return (float)(fraction * index >> 8) * 0x1p-24f;
}

static const uint32_t root_two = 0x6a09e667;
static const uint32_t root_three = 0xbb67ae85;

static slot random_slot(uint32_t seed) {
    const float first = (float)(seed >> 8) * 0x1p-24f;
    return (slot){first,
                  first,
                  first,
                  particle_random(seed, RANDOM_SHAPE_Y),
                  particle_random(seed, RANDOM_SHAPE_Z),
                  0,
                  0};
}

static slot even_slot(const lofx_births *births, int lane) {
    const uint32_t number = births->first_index + (uint32_t)lane;
    const bool is_burst = births->burst_count > 0;
    const uint32_t count =
        is_burst ? births->burst_count : (uint32_t)births->emitter->desc->shape.steps;
    if (count == 0) {
        const float first = multiple_of(LOFX_GOLDEN, number);
        return (slot){
            first, first, first, multiple_of(root_two, number), multiple_of(root_three, number),
            0,     0};
    }
    const uint32_t index = (is_burst ? number - births->burst_first : number) % count;
    const float i = (float)index;
    const float n = (float)count;
    return (slot){i / n,
                  count > 1 ? i / (n - 1) : 0.5f,
                  (i + 0.5f) / n,
                  multiple_of(LOFX_GOLDEN, index),
                  multiple_of(root_two, index),
                  index,
                  count};
}

static slot slot_of(const lofx_births *births, const lofx_block *block, int lane) {
    return births->emitter->desc->shape.even ? even_slot(births, lane)
                                             : random_slot(block->seed[lane]);
}

/* ---- Places ---- */

/* A unit vector across the emitter's direction, or in the xy plane if it is planar. */
static lofx_vec3 heading(const lofx_emitter *emitter, float turns) {
    const lofx_vec3 other = emitter->desc->planar ? emitter->direction : emitter->third;
    return v3_add_scaled(v3_scale(emitter->side, f_cos_turns(turns)), other, f_sin_turns(turns));
}

/* The point of the unit sphere that has the fraction `drop` of its area nearer to the direction. */
static lofx_vec3 on_sphere(const lofx_emitter *emitter, float drop, float turns) {
    return v3_add_scaled(v3_scale(emitter->direction, 1 - 2 * drop), heading(emitter, turns),
                         2 * sqrtf(f_max(drop * (1 - drop), 0)));
}

/* The seed of an evenly spaced particle is made to name its pixel. A smaller set than the image
   takes a random pixel from each share, since a steady stride through its rows would make stripes.
 */
static lofx_vec3 on_image(const lofx_births *births, slot s, uint32_t *seed) {
    const lofx_shape *shape = &births->emitter->desc->shape;
    const lofx_pixel_table *table = births->emitter->pixels;
    if (!table) {
        return v3_mul(v3(s.second - 0.5f, 0.5f - s.middle, 0), lofx_image_shape_size(shape));
    }
    if (shape->even && !births->normal) { /* a normal has taken the seed */
        const uint64_t pixels = (uint64_t)table->count;
        const uint64_t index = s.count > 0 ? (s.index * pixels + *seed % pixels) / s.count
                                           : (uint64_t)(s.middle * 0x1p24f) * pixels >> 24;
        *seed = seed_of_pixel(table, (uint32_t)index, *seed);
    }
    const lofx_pixel *pixel = pixel_of_seed(table, *seed);
    const float stride = (float)table->stride;
    const float x = (float)pixel->x + stride * (shape->even ? 0.5f : s.second);
    const float y = (float)pixel->y + stride * (shape->even ? 0.5f : s.third);
    return v3_mul(v3(f_min(x / (float)table->area.width, 1) - 0.5f,
                     0.5f - f_min(y / (float)table->area.height, 1), 0),
                  lofx_image_shape_size(shape));
}

/* A planar emitter flattens the mesh. */
static lofx_surface_point on_mesh(const lofx_emitter *emitter, slot s, uint32_t seed) {
    lofx_surface_point point = lofx_point_on_model(emitter->surface, emitter->desc->shape.size,
                                                   v3(s.middle, s.second, s.third), seed);
    if (emitter->desc->planar) {
        point.position.z = point.normal.z = 0;
    }
    return point;
}

/* Discs and ellipses are filled as a sunflower is, and so is a sphere's surface. */
static lofx_vec3 place_of(const lofx_births *births, slot s, uint32_t *seed) {
    const lofx_emitter *emitter = births->emitter;
    const lofx_emitter_desc *desc = emitter->desc;
    const lofx_shape *shape = &desc->shape;
    const lofx_vec3 size = {shape->size.x, shape->size.y, desc->planar ? 0 : shape->size.z};
    switch (shape->type) {
    case LOFX_SHAPE_LINE: return v3_scale(size, s.along - 0.5f);
    case LOFX_SHAPE_BOX: return v3_mul(size, v3(s.middle - 0.5f, s.second - 0.5f, s.third - 0.5f));
    case LOFX_SHAPE_SPHERE:
        return v3_scale(desc->planar ? heading(emitter, s.around)
                                     : on_sphere(emitter, s.middle, s.second),
                        shape->radius);
    case LOFX_SHAPE_DISC:
        return v3_scale(heading(emitter, s.second), shape->radius * sqrtf(s.middle));
    case LOFX_SHAPE_RING: return v3_scale(heading(emitter, s.around), shape->radius);
    case LOFX_SHAPE_ELLIPSE: {
        const float turns = turns_on_arc(shape, s.second);
        return v3_mul(v3_scale(size, sqrtf(s.middle) / 2),
                      v3(f_cos_turns(turns), f_sin_turns(turns), 0));
    }
    case LOFX_SHAPE_ELLIPSE_EDGE:
    case LOFX_SHAPE_PATH:
        return lofx_path_place(&emitter->path, desc, emitter->path.is_closed ? s.around : s.along);
    case LOFX_SHAPE_IMAGE: return on_image(births, s, seed);
    case LOFX_SHAPE_MESH: return on_mesh(emitter, s, *seed).position;
    default: return v3(0, 0, 0);
    }
}

void lofx_find_places(const lofx_births *births, lofx_block *block, int count, lofx_lanes *places) {
    for (int i = 0; i < count; i++) {
        set_lane(places, i, place_of(births, slot_of(births, block, i), &block->seed[i]));
    }
}

/* ---- Directions ----
   Each `spread` here is in turns. */

/* A line's particles fan out the way that it runs. A whole circle must not have two at the back. */
static lofx_vec3 in_fan(const lofx_emitter *emitter, slot s, float spread) {
    const lofx_emitter_desc *desc = emitter->desc;
    const lofx_vec3 axis = emitter->direction;
    lofx_vec3 across = emitter->side;
    if (desc->shape.type == LOFX_SHAPE_LINE) {
        const lofx_vec3 line = v3_mul(desc->shape.size, v3(1, 1, desc->planar ? 0 : 1));
        across = v3_unit_or(v3_cross(v3_cross(axis, line), axis), across);
    }
    const float side = 2 * (spread < 0.4999f ? s.along : s.around) - 1;
    const float turns = copysignf(spread * f_mix(desc->hollow, 1, fabsf(side)), side);
    return v3_add_scaled(v3_scale(axis, f_cos_turns(turns)), across, f_sin_turns(turns));
}

static float drop_of(float turns) {
    const float sine = f_sin_turns(turns / 2);
    return sine * sine;
}

/* A ring's particles, and those of a wholly hollow cone, leave along the cone's rim. */
static lofx_vec3 in_cone(const lofx_emitter *emitter, slot s, float spread) {
    const lofx_emitter_desc *desc = emitter->desc;
    const float rim = drop_of(spread);
    if (desc->shape.type == LOFX_SHAPE_RING || desc->hollow == 1) {
        return on_sphere(emitter, rim, s.around);
    }
    return on_sphere(emitter, f_mix(drop_of(spread * desc->hollow), rim, s.middle), s.second);
}

void lofx_find_even_directions(const lofx_births *births, lofx_block *block, int count) {
    const lofx_emitter *emitter = births->emitter;
    const lofx_emitter_desc *desc = emitter->desc;
    const bool is_fan = desc->planar || desc->shape.type == LOFX_SHAPE_LINE;
    for (int i = 0; i < count; i++) {
        const float spread = particle_random_in(desc->spread, block->seed[i], RANDOM_SPREAD) / 360;
        set_lane(block->velocity, i,
                 (is_fan ? in_fan : in_cone)(emitter, even_slot(births, i), spread));
    }
}

void lofx_turn_toward_normals(const lofx_births *births, lofx_block *block, int count) {
    const lofx_emitter *emitter = births->emitter;
    const lofx_vec3 axis = emitter->direction;
    for (int i = 0; i < count; i++) {
        const lofx_vec3 normal =
            v3_unit_or(on_mesh(emitter, slot_of(births, block, i), block->seed[i]).normal, axis);
        const lofx_vec3 aim =
            v3_unit_or(v3_mix(axis, normal, emitter->desc->shape.outward), normal);
        set_lane(block->velocity, i,
                 v3_flush(quat_rotate(quat_between(axis, aim), LANE(block->velocity, i))));
    }
}

/* ---- Lifetimes ---- */

void lofx_wipe_lifetimes(const lofx_births *births, const lofx_block *block, int count,
                         float *lives) {
    const lofx_emitter *emitter = births->emitter;
    const lofx_emitter_desc *desc = emitter->desc;
    const lofx_pixel_table *table = emitter->pixels;
    const float wipe = desc->shape.wipe;
    const float fraction = emitter->has_envelope ? births->envelope.lifetime : 1;
    if (desc->shape.type != LOFX_SHAPE_PATH && desc->shape.type != LOFX_SHAPE_IMAGE) {
        return;
    }
    for (int i = 0; i < count; i++) {
        const float along = table ? (float)pixel_of_seed(table, block->seed[i])->y /
                                        (float)i_max(table->area.height - 1, 1)
                                  : slot_of(births, block, i).along;
        const float ordered =
            f_mix(desc->lifetime.min, desc->lifetime.max, wipe > 0 ? along : 1 - along);
        lives[i] = f_max(f_mix(lives[i], ordered * fraction, fabsf(wipe)), 1e-9f);
    }
}
