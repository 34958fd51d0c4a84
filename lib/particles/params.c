/* Every parameter of an effect: its range, help and default. */
#include "core/params.h"
#include "particles/effect.h"
#include "particles/emitter.h"

/* Wide enough for worlds measured in pixels or centimetres. */
#define BIG 1e6f
#define HOUR 3600

#define MESH_NAMES "none", "shard", "rock", "ring", "tube", "cone", "sphere", "cylinder", "box"

#define LOFX_OWNER lofx_burst
static const lofx_param burst_rows[] = {
    LOFX_NUMBERS(FLOAT, time, 0, HOUR,
                 "When the burst happens, in seconds after the emitter's delay", 0),
    LOFX_NUMBERS(RANGE, count, 0, LOFX_MAX_CAPACITY, "The number of particles that spawn at once",
                 1),
    LOFX_PLAIN(BOOL, once, "Makes the burst happen only in the first loop"),
};
static const lofx_param_table burst = LOFX_TABLE(burst_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_envelope
static const lofx_param envelope_rows[] = {
    LOFX_NUMBERS(CURVE, rate, 0, 1, "Multiplies the spawn rate", 1),
    LOFX_NUMBERS(CURVE, lifetime, 0, 1, "Multiplies the lifetime of new particles", 1),
    LOFX_NUMBERS(CURVE, width, 0, 1, "Multiplies the shape's size along x", 1),
    LOFX_NUMBERS(CURVE, height, 0, 1, "Multiplies the shape's size along y", 1),
};
static const lofx_param_table envelope = LOFX_TABLE(envelope_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_path_point
static const lofx_param point_rows[] = {
    LOFX_NUMBERS(VEC3, position, -BIG, BIG, "The point's position, relative to the shape's centre",
                 0),
};
static const lofx_param_table point = LOFX_TABLE(point_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_shape
static const lofx_param shape_rows[] = {
    LOFX_CHOICE(type,
                "The shape of the spawn area. Discs and rings are perpendicular to `direction`",
                "point", "line", "box", "sphere", "disc", "ring", "ellipse", "ellipse_edge", "path",
                "image", "mesh"),
    LOFX_NUMBERS(VEC3, offset, -BIG, BIG, "The shape's centre, relative to the effect's position",
                 0),
    LOFX_NUMBERS(VEC3, size, -BIG, BIG,
                 "A box's sides, the vector from one end of a line to the other, the width and "
                 "height of an ellipse or an image, or a mesh's scale",
                 1, 1, 1),
    LOFX_NUMBERS(FLOAT, radius, 0, BIG, "The radius of a sphere, a disc or a ring", 1),
    LOFX_NUMBERS(FLOAT, outward, 0, 1,
                 "Blends the launch direction from the cone (0) to away from the centre, or along "
                 "a mesh's normal (1)",
                 0),
    LOFX_NUMBERS(RANGE, arc, -360, 360,
                 "The part of an ellipse to use, from one angle to another, in degrees "
                 "counter-clockwise from x. A single angle means all of it",
                 0),
    LOFX_PLAIN(BOOL, even, "Spaces particles and their launch directions evenly, not at random"),
    LOFX_NUMBERS(INT, steps, 0, LOFX_MAX_CAPACITY,
                 "With `even`, the number of positions that a spawn rate cycles through. 0 never "
                 "repeats one",
                 0),
    LOFX_LIST(points, point_count, LOFX_MAX_PATH_POINTS, point,
              "The points that a path goes through"),
    LOFX_PLAIN(BOOL, smooth, "Makes the path a smooth curve through its points"),
    LOFX_PLAIN(BOOL, closed, "Makes the path return to its first point"),
    LOFX_PLAIN(TEXTURE, image,
               "An image whose opaque pixels give particles their positions and colours"),
    LOFX_NUMBERS(RECT, image_region, 0, 1,
                 "The part of the image to use: left, top, width and height, as fractions", 0, 0, 1,
                 1),
    LOFX_NUMBERS(FLOAT, alpha_threshold, 0, 1, "The lowest alpha that counts as opaque", 0.5f),
    LOFX_NUMBERS(FLOAT, wipe, -1, 1,
                 "At 1, lifetimes run from shortest to longest along a path or down an image; at "
                 "-1 they run back, and at 0 they are random",
                 0),
    {LOFX_FIELD(ENUM, mesh),
     .help = "The built-in mesh on whose surface a mesh shape spawns, scaled by size",
     .choices = (const char *const[]){MESH_NAMES, NULL}, .initial = {LOFX_MESH_SPHERE}},
    LOFX_PLAIN(
        MODEL, model,
        "A model to spawn on instead of `mesh`. It keeps its own units, and is scaled by `size`"),
};
static const lofx_param_table shape = LOFX_TABLE(shape_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_tracer
static const lofx_param tracer_rows[] = {
    LOFX_NUMBERS(FLOAT, speed, 0, BIG, "The flight speed. Above 0, the particles are tracers", 0),
    LOFX_NUMBERS(FLOAT, length, 0, BIG, "The length of the streak, when `facing` is velocity", 5),
    LOFX_NUMBERS(FLOAT, range, 0, BIG, "How far a tracer flies if there is no target", 50),
};
static const lofx_param_table tracer = LOFX_TABLE(tracer_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_homing
static const lofx_param homing_rows[] = {
    LOFX_NUMBERS(FLOAT, speed, 0, BIG, "Above 0, particles fly to the target at this speed", 0),
    LOFX_NUMBERS(FLOAT, acceleration, 0, BIG,
                 "The speed gained each second, which helps to catch a moving target", 0),
    LOFX_NUMBERS(RANGE, delay, 0, HOUR,
                 "The seconds of free flight before a particle starts homing", 0),
    LOFX_NUMBERS(FLOAT, turn_time, 0, HOUR,
                 "The seconds that a particle then takes to turn. After that, it flies straight at "
                 "the target",
                 0.5f),
    LOFX_NUMBERS(FLOAT, radius, 0, BIG,
                 "A particle arrives, and dies, when it is this close to the target", 0),
    LOFX_NUMBERS(VEC3, position, -BIG, BIG,
                 "The target until the game sets one, relative to the effect's position", 0),
};
static const lofx_param_table homing = LOFX_TABLE(homing_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_by_speed
static const lofx_param by_speed_rows[] = {
    LOFX_NUMBERS(RANGE, range, 0, BIG, "The speeds at which the keys' times are 0 and 1", 0, 10),
    LOFX_NUMBERS(CURVE, size, 0, LOFX_MAX_MULTIPLIER, "Multiplies the size", 1),
    LOFX_NUMBERS(GRADIENT, color, 0, 1, "Multiplies the colour", 1, 1, 1, 1),
};
static const lofx_param_table by_speed = LOFX_TABLE(by_speed_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_swatch
static const lofx_param swatch_rows[] = {
    LOFX_NUMBERS(COLOR, color, 0, 1, "One colour of the palette", 1, 1, 1, 1),
};
static const lofx_param_table swatch = LOFX_TABLE(swatch_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_snap
static const lofx_param snap_rows[] = {
    LOFX_PLAIN(BOOL, position, "Puts the sprite's edges on the pixel grid"),
    LOFX_PLAIN(BOOL, size,
               "Makes the sprite a whole number of pixels wide and high, and at least one"),
    LOFX_NUMBERS(FLOAT, angle, 0, 360,
                 "Rotates the sprite in steps of this many degrees. 0 is smooth", 0),
    LOFX_PLAIN(BOOL, color, "Holds each colour key until the next, with no blend between them"),
    LOFX_NUMBERS(
        FLOAT, pixel_size, 0, BIG,
        "The width of one grid pixel. 0 uses a pixel of the 2D world, or else of the screen", 0),
};
static const lofx_param_table snap = LOFX_TABLE(snap_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_turbulence
static const lofx_param turbulence_rows[] = {
    LOFX_NUMBERS(FLOAT, strength, 0, BIG, "The acceleration that the noise applies", 0),
    LOFX_NUMBERS(FLOAT, size, 0.001f, BIG, "The width of the largest swirls", 2),
    LOFX_NUMBERS(FLOAT, frequency, 0, 100, "How many times a second the noise pattern changes",
                 0.3f),
};
static const lofx_param_table turbulence = LOFX_TABLE(turbulence_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_flutter
static const lofx_param flutter_rows[] = {
    LOFX_NUMBERS(RANGE, strength, 0, BIG, "The sideways acceleration", 0),
    LOFX_NUMBERS(RANGE, frequency, 0, 100, "The number of sways per second", 1),
};
static const lofx_param_table flutter = LOFX_TABLE(flutter_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_attractor
static const lofx_param attractor_rows[] = {
    LOFX_NUMBERS(VEC3, position, -BIG, BIG,
                 "The point to pull toward, relative to the effect's position", 0),
    LOFX_NUMBERS(FLOAT, strength, -BIG, BIG,
                 "The acceleration toward the point. A negative value repels", 0),
    LOFX_NUMBERS(FLOAT, radius, 0.001f, BIG, "The distance at which the force has fallen to half",
                 10),
};
static const lofx_param_table attractor = LOFX_TABLE(attractor_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_vortex
static const lofx_param vortex_rows[] = {
    LOFX_NUMBERS(VEC3, position, -BIG, BIG, "A point on the vortex's axis", 0),
    LOFX_NUMBERS(VEC3, axis, -BIG, BIG,
                 "The direction of the axis. It is always z for a planar emitter", 0, 1, 0),
    LOFX_NUMBERS(FLOAT, strength, -BIG, BIG, "The acceleration counter-clockwise around the axis",
                 0),
    LOFX_NUMBERS(FLOAT, pull, -BIG, BIG, "The acceleration toward the axis", 0),
    LOFX_NUMBERS(FLOAT, radius, 0.001f, BIG,
                 "The distance at which both forces have fallen to half", 10),
};
static const lofx_param_table vortex = LOFX_TABLE(vortex_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_orbit
static const lofx_param orbit_rows[] = {
    LOFX_NUMBERS(CURVE, radius, -BIG, BIG, "The distance from the orbit's centre", 0),
    LOFX_NUMBERS(RANGE, angle, -3600, 3600,
                 "The starting angle in degrees, measured from x for a planar emitter", 0),
    LOFX_NUMBERS(RANGE, speed, -1e5f, 1e5f,
                 "Degrees per second, counter-clockwise around `direction`, or around z for a "
                 "planar emitter",
                 0),
};
static const lofx_param_table orbit = LOFX_TABLE(orbit_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_course
static const lofx_param course_rows[] = {
    LOFX_NUMBERS(CURVE, speed, -BIG, BIG, "The speed along the heading", 0),
    LOFX_NUMBERS(RANGE, angle, -3600, 3600, "The heading, in degrees counter-clockwise from x", 0),
    LOFX_NUMBERS(CURVE, turn, -1e5f, 1e5f,
                 "Degrees added to the heading over the particle's lifetime", 0),
    LOFX_NUMBERS(CURVE, x, -BIG, BIG, "An extra velocity along x", 0),
    LOFX_NUMBERS(CURVE, y, -BIG, BIG, "An extra velocity along y", 0),
    LOFX_PLAIN(BOOL, aligned, "Rotates the sprite to point along the heading"),
};
static const lofx_param_table course = LOFX_TABLE(course_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_variance
static const lofx_param variance_rows[] = {
    LOFX_NUMBERS(FLOAT, start_size, 0, BIG,
                 "Random variation in the first size key. The size never goes below 0", 0),
    LOFX_NUMBERS(FLOAT, end_size, 0, BIG, "Random variation in the last size key", 0),
    LOFX_NUMBERS(
        COLOR, start_color, 0, 1,
        "Random variation in the first colour key. Each channel varies separately, and is clamped",
        0),
    LOFX_NUMBERS(COLOR, end_color, 0, 1, "Random variation in the last colour key", 0),
};
static const lofx_param_table variance = LOFX_TABLE(variance_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_collider
static const lofx_param collider_rows[] = {
    LOFX_CHOICE(type, "The collider's shape. It is solid behind a plane, or inside a sphere",
                "plane", "sphere"),
    LOFX_NUMBERS(VEC3, position, -BIG, BIG, "A point on the plane, or the sphere's centre", 0),
    LOFX_NUMBERS(VEC3, normal, -BIG, BIG, "The plane's normal, which points to its open side", 0, 1,
                 0),
    LOFX_NUMBERS(FLOAT, radius, 0, BIG, "The sphere's radius", 1),
};
const lofx_param_table lofx_collider_table = LOFX_TABLE(collider_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_collision
static const lofx_param collision_rows[] = {
    LOFX_CHOICE(response, "What a particle does when it hits a surface", "none", "bounce", "die",
                "stick"),
    LOFX_NUMBERS(FLOAT, bounce, 0, 1,
                 "Restitution: the fraction of its impact speed that a particle keeps", 0.5f),
    LOFX_NUMBERS(FLOAT, friction, 0, 10,
                 "The sliding speed that is lost for each unit of impact speed", 0.2f),
    LOFX_NUMBERS(FLOAT, radius, 0, BIG,
                 "The collision radius: how far a particle's centre stays from a surface", 0),
    LOFX_LIST(colliders, collider_count, LOFX_MAX_COLLIDERS, lofx_collider_table,
              "Extra colliders that move with the effect"),
};
static const lofx_param_table collision = LOFX_TABLE(collision_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_trigger
static const lofx_param trigger_rows[] = {
    LOFX_PLAIN(NAME, emitter,
               "A sub-emitter: another emitter of this effect, which spawns particles there"),
    LOFX_NUMBERS(RANGE, count, 0, 10000, "The number of particles that the sub-emitter spawns", 1),
    LOFX_PLAIN(EFFECT, effect, "A sub-effect: an effect file to play there"),
    LOFX_NUMBERS(FLOAT, chance, 0, 1, "The probability that the trigger fires", 1),
    LOFX_PLAIN(BOOL, event, "Sends an event to the game"),
    LOFX_PLAIN(NAME, play,
               "The name of an effect in the scene to play there, such as a decal or a ripple"),
    LOFX_NUMBERS(FLOAT, scale, 0, 1e4f,
                 "The scale of the effect in `play`, which is multiplied by this instance's scale",
                 1),
};
static const lofx_param_table trigger = LOFX_TABLE(trigger_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_flipbook
static const lofx_param flipbook_rows[] = {
    LOFX_NUMBERS(INT, columns, 1, 256, "The number of frames across the region", 1),
    LOFX_NUMBERS(INT, rows, 1, 256, "The number of frames down the region", 1),
    LOFX_CHOICE(mode, "Whether to play once over the lifetime, pick one random frame, or loop",
                "life", "random", "loop"),
    LOFX_NUMBERS(FLOAT, fps, 0, 1000, "Frames per second, when looping", 30),
    LOFX_NUMBERS(INT, first_frame, 0, 65535, "The first frame that is played, counted from 0", 0),
    LOFX_NUMBERS(INT, frame_count, 0, 65536, "The number of frames to play. 0 plays all the rest",
                 0),
    LOFX_PLAIN(BOOL, blend_frames, "Cross-fades each frame into the next, for smooth slow motion"),
};
static const lofx_param_table flipbook = LOFX_TABLE(flipbook_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_tumble
static const lofx_param tumble_rows[] = {
    LOFX_NUMBERS(RANGE, speed, -1e5f, 1e5f, "The rotation speed, in degrees per second", 0),
    LOFX_NUMBERS(RANGE, angle, -3600, 3600, "The initial angle, in degrees", 0),
    LOFX_NUMBERS(VEC3, axis, -BIG, BIG,
                 "The axis of rotation. With zero, each particle has a random one", 0),
    LOFX_NUMBERS(FLOAT, sway, 0, 180,
                 "Above 0, a particle rocks this many degrees each way, like a leaf, instead of "
                 "turning over",
                 0),
};
static const lofx_param_table tumble = LOFX_TABLE(tumble_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_strip
static const lofx_param strip_rows[] = {
    LOFX_NUMBERS(INT, segments, 1, LOFX_MAX_STRIP_SEGMENTS, "The number of segments in the strip",
                 16),
    LOFX_NUMBERS(CURVE, width, 0, 100,
                 "Multiplies the strip's width. The keys run from its head to its tail", 1),
    LOFX_NUMBERS(GRADIENT, color, 0, 1,
                 "Multiplies the strip's colour. The keys run from its head to its tail", 1, 1, 1,
                 1),
    LOFX_NUMBERS(FLOAT, tile_length, 0, BIG,
                 "The length of one repeat of the texture; 0 stretches it over the whole strip", 0),
    LOFX_NUMBERS(FLOAT, scroll, -1000, 1000,
                 "How fast the texture scrolls toward the tail, in repeats a second", 0),
    LOFX_NUMBERS(FLOAT, length, 0, BIG,
                 "The length of a beam or a blade, along the direction, when there is no target",
                 1),
    LOFX_NUMBERS(RANGE, span, -10, 10,
                 "The part of the line to the target that a beam or a blade covers, from 0 to 1", 0,
                 1),
};
static const lofx_param_table strip = LOFX_TABLE(strip_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_particle_trail
static const lofx_param trail_rows[] = {
    LOFX_PLAIN(NAME, follows, "The name of the emitter whose particles leave the trails"),
    LOFX_PLAIN(BOOL, inherit_color,
               "Multiplies the trail's colour by the colour that the particle had when it passed"),
    LOFX_PLAIN(BOOL, inherit_size,
               "Multiplies the trail's width by the size that the particle had when it passed"),
};
static const lofx_param_table trail = LOFX_TABLE(trail_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_beam_shape
static const lofx_param beam_rows[] = {
    LOFX_NUMBERS(VEC3, arch, -BIG, BIG, "The offset of the beam's midpoint from the straight line",
                 0),
    LOFX_NUMBERS(FLOAT, jitter, 0, BIG, "How far the beam zigzags to the side, like lightning", 0),
    LOFX_NUMBERS(FLOAT, frequency, 0, 1000,
                 "How many times a second the beam takes a new random shape. With 0, it keeps one",
                 0),
    LOFX_NUMBERS(FLOAT, scatter, 0, BIG, "How far from the target the beam can end", 0),
    LOFX_NUMBERS(INT, branches, 0, LOFX_MAX_BRANCHES,
                 "The number of branches that fork from the beam. Each forks once more", 0),
    LOFX_NUMBERS(RANGE, branch_length, 0, 1, "A branch's length, as a fraction of the beam's", 0.2f,
                 0.4f),
    LOFX_NUMBERS(RANGE, branch_angle, 0, 180, "The degrees between a branch and the beam", 20, 45),
    LOFX_NUMBERS(FLOAT, branch_width, 0, 1, "A branch's width, as a fraction of the beam's", 0.6f),
    LOFX_NUMBERS(FLOAT, core_width, 0, 1,
                 "The width of a second strip along the beam's centre, as a fraction of the "
                 "beam's. 0 is none",
                 0),
    LOFX_NUMBERS(COLOR, core_color, 0, 1, "The colour of the beam's core", 1, 1, 1, 1),
};
static const lofx_param_table beam = LOFX_TABLE(beam_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_multipliers
static const lofx_param multiplier_rows[] = {
    LOFX_NUMBERS(FLOAT, rate, 0, LOFX_MAX_MULTIPLIER, "Multiplies how many particles spawn", 1),
    LOFX_NUMBERS(FLOAT, size, 0, LOFX_MAX_MULTIPLIER, "Multiplies the size of every live particle",
                 1),
    LOFX_NUMBERS(FLOAT, speed, 0, LOFX_MAX_MULTIPLIER,
                 "Multiplies the launch speed of new particles, but not of tracers", 1),
    LOFX_NUMBERS(COLOR, color, 0, 1, "Multiplies the colour of every live particle", 1, 1, 1, 1),
};
static const lofx_param_table multipliers = LOFX_TABLE(multiplier_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_mapping
static const lofx_param mapping_rows[] = {
    LOFX_PLAIN(NAME, value, "The name of one of the effect's values"),
    LOFX_NUMBERS(RANGE, range, -BIG, BIG,
                 "The range of the value over which the multipliers go from `low` to `high`. The "
                 "value is clamped to it",
                 0, 1),
    LOFX_GROUP(low, multipliers, "The multipliers at the start of the range"),
    LOFX_GROUP(high, multipliers, "The multipliers at the end of the range"),
};
static const lofx_param_table mapping = LOFX_TABLE(mapping_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_emitter_desc
static const lofx_param emitter_rows[] = {
    LOFX_PLAIN(NAME, name, "The emitter's name, for triggers, keys and tools"),
    LOFX_NUMBERS(INT, capacity, 1, LOFX_MAX_CAPACITY, "The most live particles in one instance",
                 4096),
    LOFX_PLAIN(BOOL, skip_when_full, "Does not count particles beyond the capacity as dropped"),
    LOFX_NUMBERS(RANGE, rate, 0, 1e7f,
                 "Particles spawned per second. A random rate is picked once in each loop", 0),
    LOFX_NUMBERS(FLOAT, rate_per_distance, 0, BIG,
                 "Particles spawned for each unit of distance that the effect moves", 0),
    LOFX_NUMBERS(INT, min_count, 0, LOFX_MAX_CAPACITY,
                 "While the emitter runs, it keeps at least this many particles alive", 0),
    LOFX_LIST(bursts, burst_count, LOFX_MAX_BURSTS, burst,
              "Groups of particles that spawn at set times in each loop"),
    LOFX_NUMBERS(RANGE, delay, 0, HOUR, "The seconds to wait before each loop", 0),
    LOFX_NUMBERS(RANGE, duration, 0, HOUR,
                 "The seconds for which it spawns particles. 0 means for ever", 0),
    LOFX_PLAIN(BOOL, loop, "Starts again when the duration ends"),
    LOFX_NUMBERS(RANGE, lifetime, 0, HOUR, "The seconds that a particle lives", 1),
    LOFX_NUMBERS(
        RANGE, head_start, 0, HOUR,
        "A particle spawns this many seconds old, as if it had flown straight with no forces", 0),
    LOFX_GROUP(envelope, envelope,
               "Curves that animate the emitter over its duration. Random values are picked once "
               "in each loop"),
    LOFX_LIST(mappings, mapping_count, LOFX_MAX_MAPPINGS, mapping,
              "How the effect's named values change this emitter's rate, size, speed and colour"),

    LOFX_GROUP(shape, shape, "The area in which particles spawn"),
    LOFX_NUMBERS(VEC3, direction, -BIG, BIG,
                 "The direction in which particles are launched: the axis of the cone", 0, 1, 0),
    LOFX_NUMBERS(RANGE, spread, 0, 180,
                 "The launch cone's half-angle, in degrees. 180 is every direction", 0),
    LOFX_NUMBERS(FLOAT, hollow, 0, 1,
                 "The fraction of the cone's angle, around its axis, that stays empty", 0),
    LOFX_NUMBERS(CURVE, speed, -BIG, BIG,
                 "The launch speed. Keys in `over_life` scale all of the particle's movement", 0),
    LOFX_NUMBERS(
        RANGE, inherit_velocity, -10, 10,
        "The fraction of the effect's velocity, or the parent particle's, that a new particle gets",
        0),
    LOFX_CHOICE(space,
                "The simulation space. Local particles move and rotate with the effect, and world "
                "ones stay behind",
                "world", "local"),
    LOFX_PLAIN(BOOL, planar, "For 2D: keeps shapes, cones and forces in the xy plane"),
    LOFX_NUMBERS(VEC3, weather, 0, BIG,
                 "For rain or snow: the size of a box of particles that repeats around the camera. "
                 "A side of 0 does not repeat",
                 0),
    LOFX_GROUP(
        tracer, tracer,
        "Bullet tracers, which fly straight to a target. Their lifetime starts when they arrive"),

    LOFX_NUMBERS(VEC3, gravity, -BIG, BIG, "A constant acceleration", 0),
    LOFX_NUMBERS(FLOAT, world_gravity, -100, 100,
                 "Adds this multiple of the world's gravity, which the game can change", 0),
    LOFX_NUMBERS(RANGE, drag, 0, 1000, "Air resistance: k in dv/dt = gravity - k (v - wind)", 0),
    LOFX_NUMBERS(VEC3, wind, -BIG, BIG, "The air's velocity. It has no effect without `drag`", 0),
    LOFX_GROUP(turbulence, turbulence,
               "A noise force, whose eddies make nearby particles swirl together"),
    LOFX_GROUP(flutter, flutter,
               "A sideways sway that is different for each particle, like a falling leaf's"),
    LOFX_GROUP(attractor, attractor, "A force toward a point"),
    LOFX_GROUP(vortex, vortex, "A force that swirls particles around an axis"),
    LOFX_NUMBERS(RANGE, radial_acceleration, -BIG, BIG,
                 "The acceleration away from the shape's centre", 0),
    LOFX_NUMBERS(
        RANGE, tangential_acceleration, -BIG, BIG,
        "The acceleration counter-clockwise around `direction`, or around z for a planar emitter",
        0),
    LOFX_GROUP(orbit, orbit,
               "Moves each particle in a circle or spiral around where it would otherwise be"),
    LOFX_GROUP(course, course,
               "Velocity over lifetime, in the xy plane, which is added to the particle's own"),
    LOFX_NUMBERS(FLOAT, max_speed, 0, BIG, "A speed limit. 0 is no limit", 0),
    LOFX_GROUP(homing, homing, "Steers particles to the instance's target"),
    LOFX_GROUP(collision, collision,
               "How particles collide with the ground, the level and colliders"),
    LOFX_GROUP(on_birth, trigger, "What happens when a particle spawns"),
    LOFX_GROUP(on_hit, trigger, "What happens when a particle collides, or a tracer arrives"),
    LOFX_GROUP(on_death, trigger, "What happens when a particle dies"),
    LOFX_GROUP(on_arrival, trigger, "What happens when a homing particle reaches its target"),

    LOFX_PLAIN(
        TEXTURE, texture,
        "The sprite's image. Without one, it is a soft dot, or a square if `filter` is nearest"),
    LOFX_NUMBERS(RECT, region, 0, 1,
                 "The part of a texture atlas to use: left, top, width and height, as fractions of "
                 "the image",
                 0, 0, 1, 1),
    LOFX_CHOICE(filter,
                "The texture filtering. Nearest gives sharp texels for pixel art, at every size "
                "and quality",
                "linear", "nearest"),
    LOFX_GROUP(flipbook, flipbook,
               "Sprite sheet animation: a grid of frames within the region, read row by row"),
    LOFX_NUMBERS(CURVE, size, 0, BIG, "The sprite's full width", 0.1f),
    LOFX_NUMBERS(FLOAT, aspect, 0.001f, 1000, "The sprite's height divided by its width", 1),
    LOFX_NUMBERS(CURVE, height, 0, BIG,
                 "The sprite's full height. Unless this is 0, it overrides `aspect`", 0),
    LOFX_NUMBERS(RANGE, rotation, -3600, 3600,
                 "The initial angle in degrees counter-clockwise, when `facing` is camera or flat",
                 0),
    LOFX_NUMBERS(CURVE, spin, -1e5f, 1e5f, "The angular velocity, in degrees per second", 0),
    LOFX_NUMBERS(CURVE, turn, -1e5f, 1e5f,
                 "Degrees added to the rotation over the particle's lifetime", 0),
    LOFX_NUMBERS(GRADIENT, color, 0, 1, "The colour and opacity, which multiply the texture", 1, 1,
                 1, 1),
    LOFX_LIST(palette, palette_count, LOFX_MAX_PALETTE, swatch,
              "Each particle takes one of these colours at random, which multiplies its own"),
    LOFX_GROUP(by_speed, by_speed,
               "Size and colour by speed: curves whose keys run over a range of speeds"),
    LOFX_PLAIN(BOOL, keep_color, "Keeps this emitter's colour when the game recolours the effect"),
    LOFX_PLAIN(BOOL, lit,
               "Lights the particles with the ambient light and lamps, if the game sets any"),
    LOFX_GROUP(variance, variance,
               "Random variation, plus or minus, in size and colour at the start and end of life"),
    LOFX_CHOICE(blend,
                "The blend mode: alpha covers the background, additive brightens it and multiply "
                "darkens it",
                "alpha", "additive", "multiply"),
    LOFX_NUMBERS(CURVE, glow, 0, 1,
                 "Blends an alpha sprite (0) toward an additive one (1), on renderers with "
                 "premultiplied alpha",
                 0),
    LOFX_CHOICE(
        facing,
        "The billboard mode: how the sprite is oriented, or which sort of strip is drawn instead",
        "camera", "velocity", "axis", "flat", "ribbon", "trail", "sweep", "beam"),
    LOFX_GROUP(strip, strip, "How a trail, a swept trail or a beam looks along its length"),
    LOFX_GROUP(trail, trail, "Which particles leave trails, when facing is trail"),
    LOFX_GROUP(beam, beam, "The shape of each beam, when facing is beam"),
    LOFX_NUMBERS(VEC3, axis, -BIG, BIG,
                 "The direction that axis sprites stand along, and the normal of flat sprites", 0,
                 1, 0),
    LOFX_NUMBERS(FLOAT, stretch, 0, 100,
                 "Lengthens a velocity-facing sprite by this many seconds of travel", 0),
    LOFX_NUMBERS(
        VEC3, pivot, -100, 100,
        "The point of the sprite that is at the particle's position, and that it rotates about. It "
        "is in fractions of the size from the centre, so [0, -0.5, 0] is the bottom edge",
        0),
    LOFX_CHOICE(mesh, "Draws each particle as this 3D mesh instead of a sprite", MESH_NAMES),
    LOFX_PLAIN(MODEL, model,
               "Draws each particle as this model, with its longest side scaled to size"),
    LOFX_PLAIN(BOOL, two_sided, "Draws the backs of a mesh's faces too; rings and tubes always do"),
    LOFX_GROUP(tumble, tumble,
               "Turns a sprite or a mesh over in 3D, until it comes to rest and lies flat"),
    LOFX_NUMBERS(
        COLOR, back_color, 0, 1,
        "The colour of the back of a tumbling sprite or a two-sided mesh; its alpha is how "
        "much of the front's colour it replaces",
        0),
    LOFX_NUMBERS(FLOAT, shading, 0, 1,
                 "How much a mesh or a tumbling sprite darkens as it turns from a built-in light, "
                 "when the scene does not light it",
                 0.7f),
    LOFX_NUMBERS(FLOAT, shine, 0, 1, "The strength of highlights on a mesh or a tumbling sprite",
                 0),
    LOFX_GROUP(snap, snap,
               "Snaps sprites to the pixel grid, and their angles and colours to steps"),
    LOFX_PLAIN(BOOL, sort, "Sorts the particles by depth, and draws them back to front"),
    LOFX_NUMBERS(FLOAT, near_fade, 0, BIG,
                 "Sprites fade out between this distance from the camera and half of it", 0),
    LOFX_NUMBERS(FLOAT, soft_distance, 0, BIG,
                 "Soft particles: they fade out within this distance of a floor or a wall. 0 "
                 "leaves a hard edge",
                 0),
    LOFX_NUMBERS(FLOAT, min_pixels, 0, 64,
                 "Sprites thinner than this many pixels are widened and dimmed. Tracers are at "
                 "least 2 wide, and stay bright",
                 0),
    LOFX_NUMBERS(
        FLOAT, max_screen_size, 0, 100,
        "The largest width of a sprite, as a fraction of the screen's height. 0 is no limit", 0),
    LOFX_CHOICE(resolution,
                "The resolution at which large overlapping sprites are drawn, to reduce overdraw. "
                "Auto lowers it for soft textures when the quality is below 1",
                "auto", "full", "half", "quarter"),
};
static const lofx_param_table emitter = LOFX_TABLE(emitter_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_movement
static const lofx_param movement_rows[] = {
    LOFX_NUMBERS(FLOAT, duration, 0, HOUR,
                 "The seconds that the movement takes. With 0, nothing moves", 0),
    LOFX_CHOICE(mode, "Whether it then stops, goes back and forth, or continues at a steady speed",
                "once", "ping_pong", "steady"),
    LOFX_NUMBERS(VEC3, travel, -BIG, BIG, "How far it moves in a straight line", 0),
    LOFX_NUMBERS(FLOAT, angle, -3600, 3600, "How far it rotates, in degrees counter-clockwise", 0),
    LOFX_NUMBERS(VEC3, axis, -BIG, BIG, "The axis that it rotates around", 0, 1, 0),
    LOFX_NUMBERS(VEC3, pivot, -BIG, BIG,
                 "A point on that axis, relative to where the effect starts", 0),
};
const lofx_param_table lofx_movement_table = LOFX_TABLE(movement_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_preview
static const lofx_param preview_rows[] = {
    LOFX_NUMBERS(VEC3, eye, -BIG, BIG, "The camera's position", 0, 1.5f, 6),
    LOFX_NUMBERS(VEC3, target, -BIG, BIG, "The point that the camera looks at", 0, 0.5f, 0),
    LOFX_NUMBERS(FLOAT, fov, 1, 170, "The camera's vertical field of view, in degrees", 45),
    LOFX_NUMBERS(VEC3, position, -BIG, BIG, "Where the effect plays, above a ground at y = 0", 0),
    LOFX_NUMBERS(VEC3, aim, -BIG, BIG, "The direction of the effect's y axis", 0, 1, 0),
    LOFX_NUMBERS(FLOAT, time, 0, HOUR,
                 "The time at which the effect looks best, in seconds, for screenshots", 1),
    LOFX_NUMBERS(FLOAT, repeat, 0, HOUR, "The seconds between plays. 0 plays it once", 0),
    LOFX_NUMBERS(COLOR, background, 0, 1, "The background colour", 0.08f, 0.09f, 0.12f, 1),
    LOFX_PLAIN(BOOL, flat, "For 2D: shows the effect without a ground or a sky"),
    LOFX_PLAIN(BOOL, has_target, "Whether the effect plays with a target"),
    LOFX_NUMBERS(VEC3, target_position, -BIG, BIG, "Where the effect's target starts", 0),
    LOFX_GROUP(movement, lofx_movement_table, "How the effect moves after each play"),
    LOFX_GROUP(target_movement, lofx_movement_table, "How its target moves after each play"),
};
static const lofx_param_table preview = LOFX_TABLE(preview_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_value_desc
static const lofx_param value_rows[] = {
    LOFX_PLAIN(NAME, name, "The name that the game and the emitters' mappings use"),
    LOFX_NUMBERS(FLOAT, initial, -BIG, BIG, "The value until the game sets it", 1),
};
static const lofx_param_table value = LOFX_TABLE(value_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_effect_desc
static const lofx_param effect_rows[] = {
    LOFX_NUMBERS(FLOAT, prewarm, 0, HOUR, "The seconds to simulate before the effect first appears",
                 0),
    LOFX_NUMBERS(INT, priority, 0, LOFX_PRIORITIES - 1,
                 "When a budget is exceeded, effects with a lower priority are reduced first", 5),
    LOFX_NUMBERS(FLOAT, frame_rate, 0, 1000,
                 "Stepped animation: the effect moves only this many times a second. 0 is smooth",
                 0),
    LOFX_LIST(values, value_count, LOFX_MAX_VALUES, value,
              "Named numbers, such as an intensity, that the game sets on each instance"),
    LOFX_GROUP(preview, preview, "How lofx's tools show the effect. Games ignore it"),
};
static const lofx_param_table effect = LOFX_TABLE(effect_rows);
#undef LOFX_OWNER

const lofx_param_table *lofx_emitter_params(void) { return &emitter; }

const lofx_param_table *lofx_effect_params(void) { return &effect; }

lofx_emitter_desc lofx_emitter_defaults(void) {
    lofx_emitter_desc desc;
    lofx_params_reset(&emitter, &desc);
    return desc;
}

lofx_effect_desc lofx_effect_defaults(void) {
    lofx_effect_desc desc;
    lofx_params_reset(&effect, &desc);
    return desc;
}
