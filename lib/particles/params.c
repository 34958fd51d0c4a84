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
    LOFX_NUMBERS(FLOAT, time, 0, HOUR, "Seconds after the delay", 0),
    LOFX_NUMBERS(RANGE, count, 0, LOFX_MAX_CAPACITY, "Particles born at once", 1),
    LOFX_PLAIN(BOOL, once, "Only in the first loop"),
};
static const lofx_param_table burst = LOFX_TABLE(burst_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_envelope
static const lofx_param envelope_rows[] = {
    LOFX_NUMBERS(CURVE, rate, 0, 1, "The fraction of the rate", 1),
    LOFX_NUMBERS(CURVE, lifetime, 0, 1, "The fraction of the lifetime that newborns get", 1),
    LOFX_NUMBERS(CURVE, width, 0, 1, "The fraction of the shape's extent along x", 1),
    LOFX_NUMBERS(CURVE, height, 0, 1, "The fraction of its extent along y", 1),
};
static const lofx_param_table envelope = LOFX_TABLE(envelope_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_path_point
static const lofx_param point_rows[] = {
    LOFX_NUMBERS(VEC3, position, -BIG, BIG, "The point's place, from the shape's centre", 0),
};
static const lofx_param_table point = LOFX_TABLE(point_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_shape
static const lofx_param shape_rows[] = {
    LOFX_CHOICE(type, "Discs and rings lie across the direction", "point", "line", "box", "sphere",
                "disc", "ring", "ellipse", "ellipse_edge", "path", "image", "mesh"),
    LOFX_NUMBERS(VEC3, offset, -BIG, BIG, "The centre, from the effect's position", 0),
    LOFX_NUMBERS(VEC3, size, -BIG, BIG,
                 "A box's sides, a line from end to end, or the width and height of an ellipse or "
                 "an image; it scales a mesh",
                 1, 1, 1),
    LOFX_NUMBERS(FLOAT, radius, 0, BIG, "Of a sphere, disc or ring", 1),
    LOFX_NUMBERS(FLOAT, outward, 0, 1,
                 "Bends the launch away from the centre, or along a mesh's normal", 0),
    LOFX_NUMBERS(RANGE, arc, -360, 360,
                 "The part of an ellipse that is used, from one angle to another, in degrees "
                 "counter-clockwise from x; a single angle is all of it",
                 0),
    LOFX_PLAIN(BOOL, even, "Spaces particles and their launch directions evenly, not at random"),
    LOFX_NUMBERS(INT, steps, 0, LOFX_MAX_CAPACITY,
                 "With even, the number of places that a rate visits in turn; 0 never repeats one",
                 0),
    LOFX_LIST(points, point_count, LOFX_MAX_PATH_POINTS, point,
              "The points that a path goes through"),
    LOFX_PLAIN(BOOL, smooth, "The path curves through its points"),
    LOFX_PLAIN(BOOL, closed, "The path returns to its first point"),
    LOFX_PLAIN(TEXTURE, image,
               "The picture whose opaque pixels give particles their places and colours"),
    LOFX_NUMBERS(RECT, image_region, 0, 1,
                 "The part of it that is used: left, top, width and height, as fractions", 0, 0, 1,
                 1),
    LOFX_NUMBERS(FLOAT, alpha_threshold, 0, 1, "The least alpha of a pixel that counts as opaque",
                 0.5f),
    LOFX_NUMBERS(FLOAT, wipe, -1, 1,
                 "At 1, lifetimes run from shortest to longest along a path or down an image; at "
                 "-1 they run back, and at 0 they are random",
                 0),
    {LOFX_FIELD(ENUM, mesh),
     .help = "The built-in mesh on whose surface a mesh shape spawns, scaled by size",
     .choices = (const char *const[]){MESH_NAMES, NULL}, .initial = {LOFX_MESH_SPHERE}},
    LOFX_PLAIN(MODEL, model, "A model to spawn on instead, in its own units, scaled by size"),
};
static const lofx_param_table shape = LOFX_TABLE(shape_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_tracer
static const lofx_param tracer_rows[] = {
    LOFX_NUMBERS(FLOAT, speed, 0, BIG, "Above 0, particles are tracers at this speed", 0),
    LOFX_NUMBERS(FLOAT, length, 0, BIG, "Of the streak, when facing is velocity", 5),
    LOFX_NUMBERS(FLOAT, range, 0, BIG, "The distance flown when there is no target", 50),
};
static const lofx_param_table tracer = LOFX_TABLE(tracer_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_homing
static const lofx_param homing_rows[] = {
    LOFX_NUMBERS(FLOAT, speed, 0, BIG, "Above 0, particles fly to the target at this speed", 0),
    LOFX_NUMBERS(FLOAT, acceleration, 0, BIG,
                 "The speed that they gain each second, which catches a target that flees", 0),
    LOFX_NUMBERS(RANGE, delay, 0, HOUR, "Seconds of free flight before a particle homes", 0),
    LOFX_NUMBERS(FLOAT, turn_time, 0, HOUR,
                 "Seconds that it then takes to turn; after that it flies straight at the target",
                 0.5f),
    LOFX_NUMBERS(FLOAT, radius, 0, BIG, "A particle arrives, and ends, this near the target", 0),
    LOFX_NUMBERS(VEC3, position, -BIG, BIG,
                 "The target, from the effect's position, until the game sets one", 0),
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
    LOFX_PLAIN(BOOL, size, "Makes it a whole number of pixels wide and high, and at least one"),
    LOFX_NUMBERS(FLOAT, angle, 0, 360, "Turns it in steps of this many degrees; 0 is smooth", 0),
    LOFX_PLAIN(BOOL, color, "Holds each colour key until the next, with no blend between them"),
    LOFX_NUMBERS(FLOAT, pixel_size, 0, BIG,
                 "The width of one pixel of the grid; 0 is a pixel of the flat world, or of the "
                 "picture",
                 0),
};
static const lofx_param_table snap = LOFX_TABLE(snap_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_turbulence
static const lofx_param turbulence_rows[] = {
    LOFX_NUMBERS(FLOAT, strength, 0, BIG, "Acceleration", 0),
    LOFX_NUMBERS(FLOAT, size, 0.001f, BIG, "The width of the largest eddies", 2),
    LOFX_NUMBERS(FLOAT, frequency, 0, 100, "Changes of the pattern a second", 0.3f),
};
static const lofx_param_table turbulence = LOFX_TABLE(turbulence_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_flutter
static const lofx_param flutter_rows[] = {
    LOFX_NUMBERS(RANGE, strength, 0, BIG, "Sideways acceleration", 0),
    LOFX_NUMBERS(RANGE, frequency, 0, 100, "Sways a second", 1),
};
static const lofx_param_table flutter = LOFX_TABLE(flutter_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_attractor
static const lofx_param attractor_rows[] = {
    LOFX_NUMBERS(VEC3, position, -BIG, BIG, "From the effect's position", 0),
    LOFX_NUMBERS(FLOAT, strength, -BIG, BIG, "Acceleration toward it; below 0 repels", 0),
    LOFX_NUMBERS(FLOAT, radius, 0.001f, BIG, "Where the strength has fallen to half", 10),
};
static const lofx_param_table attractor = LOFX_TABLE(attractor_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_vortex
static const lofx_param vortex_rows[] = {
    LOFX_NUMBERS(VEC3, position, -BIG, BIG, "A point on the axis", 0),
    LOFX_NUMBERS(VEC3, axis, -BIG, BIG, "Its direction; always z when planar", 0, 1, 0),
    LOFX_NUMBERS(FLOAT, strength, -BIG, BIG, "Acceleration counter-clockwise round it", 0),
    LOFX_NUMBERS(FLOAT, pull, -BIG, BIG, "Acceleration toward it", 0),
    LOFX_NUMBERS(FLOAT, radius, 0.001f, BIG, "Where both have fallen to half", 10),
};
static const lofx_param_table vortex = LOFX_TABLE(vortex_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_orbit
static const lofx_param orbit_rows[] = {
    LOFX_NUMBERS(CURVE, radius, -BIG, BIG, "The distance from the centre", 0),
    LOFX_NUMBERS(RANGE, angle, -3600, 3600, "Degrees at birth; from x when planar", 0),
    LOFX_NUMBERS(RANGE, speed, -1e5f, 1e5f,
                 "Degrees a second, counter-clockwise round the direction, or round z when planar",
                 0),
};
static const lofx_param_table orbit = LOFX_TABLE(orbit_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_course
static const lofx_param course_rows[] = {
    LOFX_NUMBERS(CURVE, speed, -BIG, BIG, "Along the heading", 0),
    LOFX_NUMBERS(RANGE, angle, -3600, 3600, "The heading, in degrees counter-clockwise from x", 0),
    LOFX_NUMBERS(CURVE, turn, -1e5f, 1e5f, "Degrees added to the heading", 0),
    LOFX_NUMBERS(CURVE, x, -BIG, BIG, "A further velocity along x", 0),
    LOFX_NUMBERS(CURVE, y, -BIG, BIG, "A further velocity along y", 0),
    LOFX_PLAIN(BOOL, aligned, "Adds the heading to the sprite's rotation"),
};
static const lofx_param_table course = LOFX_TABLE(course_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_variance
static const lofx_param variance_rows[] = {
    LOFX_NUMBERS(FLOAT, start_size, 0, BIG, "Of the size's first key, which stays at or above 0",
                 0),
    LOFX_NUMBERS(FLOAT, end_size, 0, BIG, "Of its last key", 0),
    LOFX_NUMBERS(COLOR, start_color, 0, 1,
                 "Of the colour's first key: each channel strays on its own, and stays from 0 to 1",
                 0),
    LOFX_NUMBERS(COLOR, end_color, 0, 1, "Of its last key", 0),
};
static const lofx_param_table variance = LOFX_TABLE(variance_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_collider
static const lofx_param collider_rows[] = {
    LOFX_CHOICE(type, "Solid behind a plane, or inside a sphere", "plane", "sphere"),
    LOFX_NUMBERS(VEC3, position, -BIG, BIG, "A point on the plane, or the centre", 0),
    LOFX_NUMBERS(VEC3, normal, -BIG, BIG, "Points to the plane's open side", 0, 1, 0),
    LOFX_NUMBERS(FLOAT, radius, 0, BIG, "Of the sphere", 1),
};
const lofx_param_table lofx_collider_table = LOFX_TABLE(collider_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_collision
static const lofx_param collision_rows[] = {
    LOFX_CHOICE(response, "What a particle does at a surface", "none", "bounce", "die", "stick"),
    LOFX_NUMBERS(FLOAT, bounce, 0, 1, "The fraction of its approach speed that it keeps", 0.5f),
    LOFX_NUMBERS(FLOAT, friction, 0, 10, "Sliding speed lost per speed of impact", 0.2f),
    LOFX_NUMBERS(FLOAT, radius, 0, BIG, "How far its centre stays from the surface", 0),
    LOFX_LIST(colliders, collider_count, LOFX_MAX_COLLIDERS, lofx_collider_table,
              "Surfaces that move with the effect, beside the world's"),
};
static const lofx_param_table collision = LOFX_TABLE(collision_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_trigger
static const lofx_param trigger_rows[] = {
    LOFX_PLAIN(NAME, emitter, "Another emitter of this effect, which spawns particles there"),
    LOFX_NUMBERS(RANGE, count, 0, 10000, "How many it spawns", 1),
    LOFX_PLAIN(EFFECT, effect, "An effect to play there"),
    LOFX_NUMBERS(FLOAT, chance, 0, 1, "The fraction of particles that set it off", 1),
    LOFX_PLAIN(BOOL, event, "Reports it to the game"),
    LOFX_PLAIN(NAME, play,
               "The name of an effect of the scene to play there, such as a mark or a ripple"),
    LOFX_NUMBERS(FLOAT, scale, 0, 1e4f, "The scale of what play names, times this instance's", 1),
};
static const lofx_param_table trigger = LOFX_TABLE(trigger_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_flipbook
static const lofx_param flipbook_rows[] = {
    LOFX_NUMBERS(INT, columns, 1, 256, "Frames across the region", 1),
    LOFX_NUMBERS(INT, rows, 1, 256, "Frames down the region", 1),
    LOFX_CHOICE(mode, "Play once over life, pick one frame, or loop", "life", "random", "loop"),
    LOFX_NUMBERS(FLOAT, fps, 0, 1000, "Frames a second, when looping", 30),
    LOFX_NUMBERS(INT, first_frame, 0, 65535, "The first frame that is played, counted from 0", 0),
    LOFX_NUMBERS(INT, frame_count, 0, 65536, "How many frames are played; 0 plays all the rest", 0),
    LOFX_PLAIN(BOOL, blend_frames, "Cross-fades each frame into the next, for smooth slow motion"),
};
static const lofx_param_table flipbook = LOFX_TABLE(flipbook_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_tumble
static const lofx_param tumble_rows[] = {
    LOFX_NUMBERS(RANGE, speed, -1e5f, 1e5f, "Degrees a second, end over end", 0),
    LOFX_NUMBERS(RANGE, angle, -3600, 3600, "Degrees that it has already turned at birth", 0),
    LOFX_NUMBERS(VEC3, axis, -BIG, BIG,
                 "The axis that it turns about; with zero, each particle has a random one", 0),
    LOFX_NUMBERS(
        FLOAT, sway, 0, 180,
        "Above 0, it rocks this many degrees each way, like a leaf, instead of turning over", 0),
};
static const lofx_param_table tumble = LOFX_TABLE(tumble_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_strip
static const lofx_param strip_rows[] = {
    LOFX_NUMBERS(INT, segments, 1, LOFX_MAX_STRIP_SEGMENTS, "How many pieces it is made of", 16),
    LOFX_NUMBERS(CURVE, width, 0, 100, "Multiplies its width; the keys run from head to tail", 1),
    LOFX_NUMBERS(GRADIENT, color, 0, 1, "Multiplies its colour; the keys run from head to tail", 1,
                 1, 1, 1),
    LOFX_NUMBERS(FLOAT, tile_length, 0, BIG,
                 "The length of one repeat of the texture; 0 stretches it over the whole strip", 0),
    LOFX_NUMBERS(FLOAT, scroll, -1000, 1000,
                 "How fast the texture scrolls toward the tail, in repeats a second", 0),
    LOFX_NUMBERS(FLOAT, length, 0, BIG,
                 "The length of a beam or a blade, along the direction, when there is no target",
                 1),
    LOFX_NUMBERS(RANGE, span, -10, 10,
                 "The part of the line to the target that a beam or a blade takes, from 0 to 1", 0,
                 1),
};
static const lofx_param_table strip = LOFX_TABLE(strip_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_particle_trail
static const lofx_param trail_rows[] = {
    LOFX_PLAIN(NAME, follows, "The name of the emitter whose particles leave the trails"),
    LOFX_PLAIN(BOOL, inherit_color, "Multiplies its colour by the particle's, as that passed"),
    LOFX_PLAIN(BOOL, inherit_size, "Multiplies its width by the particle's size, as that passed"),
};
static const lofx_param_table trail = LOFX_TABLE(trail_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_beam_shape
static const lofx_param beam_rows[] = {
    LOFX_NUMBERS(VEC3, arch, -BIG, BIG, "How far its middle is from the straight line", 0),
    LOFX_NUMBERS(FLOAT, jitter, 0, BIG, "How far it strays to the side, as lightning does", 0),
    LOFX_NUMBERS(FLOAT, frequency, 0, 1000,
                 "How many times a second it takes a new random shape; with 0, it keeps one", 0),
    LOFX_NUMBERS(FLOAT, scatter, 0, BIG, "How far from the target it may end", 0),
    LOFX_NUMBERS(INT, branches, 0, LOFX_MAX_BRANCHES,
                 "How many branches fork from it; each of them forks once more", 0),
    LOFX_NUMBERS(RANGE, branch_length, 0, 1, "A branch's length, as a fraction of the beam's", 0.2f,
                 0.4f),
    LOFX_NUMBERS(RANGE, branch_angle, 0, 180, "The degrees between a branch and the beam", 20, 45),
    LOFX_NUMBERS(FLOAT, branch_width, 0, 1, "A branch's width, as a fraction of the beam's", 0.6f),
    LOFX_NUMBERS(FLOAT, core_width, 0, 1,
                 "The width of a second strip over its middle, as a fraction; 0 has none", 0),
    LOFX_NUMBERS(COLOR, core_color, 0, 1, "The colour of that core", 1, 1, 1, 1),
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
                 "The value goes from low to high over this, and has no more effect beyond it", 0,
                 1),
    LOFX_GROUP(low, multipliers, "The multipliers at the start of the range"),
    LOFX_GROUP(high, multipliers, "The multipliers at its end"),
};
static const lofx_param_table mapping = LOFX_TABLE(mapping_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_emitter_desc
static const lofx_param emitter_rows[] = {
    LOFX_PLAIN(NAME, name, "What triggers and tools call it"),
    LOFX_NUMBERS(INT, capacity, 1, LOFX_MAX_CAPACITY, "The most live particles of one instance",
                 4096),
    LOFX_PLAIN(BOOL, skip_when_full, "Births past the capacity do not count as dropped"),
    LOFX_NUMBERS(RANGE, rate, 0, 1e7f, "Births a second, drawn once a loop", 0),
    LOFX_NUMBERS(FLOAT, rate_per_distance, 0, BIG, "Births for each unit that the effect moves", 0),
    LOFX_NUMBERS(INT, min_count, 0, LOFX_MAX_CAPACITY,
                 "While it emits, each step tops the live particles up to this", 0),
    LOFX_LIST(bursts, burst_count, LOFX_MAX_BURSTS, burst, "Births at set times in each loop"),
    LOFX_NUMBERS(RANGE, delay, 0, HOUR, "Seconds before each loop", 0),
    LOFX_NUMBERS(RANGE, duration, 0, HOUR, "Seconds of emission; 0 has no end", 0),
    LOFX_PLAIN(BOOL, loop, "Starts again when the duration is over"),
    LOFX_NUMBERS(RANGE, lifetime, 0, HOUR, "Seconds that a particle lives", 1),
    LOFX_NUMBERS(
        RANGE, head_start, 0, HOUR,
        "Seconds of its life that a newborn has already flown, straight and with no forces", 0),
    LOFX_GROUP(envelope, envelope, "Curves whose keys run over the duration, drawn once a loop"),
    LOFX_LIST(mappings, mapping_count, LOFX_MAX_MAPPINGS, mapping,
              "How the effect's named values change its rate, size, speed and colour"),

    LOFX_GROUP(shape, shape, "Where particles are born"),
    LOFX_NUMBERS(VEC3, direction, -BIG, BIG, "The axis of the launch cone", 0, 1, 0),
    LOFX_NUMBERS(RANGE, spread, 0, 180, "The cone's half-angle, in degrees", 0),
    LOFX_NUMBERS(FLOAT, hollow, 0, 1, "The fraction of that angle that stays empty", 0),
    LOFX_NUMBERS(CURVE, speed, -BIG, BIG, "Launch speed; over_life scales all movement", 0),
    LOFX_NUMBERS(RANGE, inherit_velocity, -10, 10,
                 "The fraction taken of the effect's, or the parent particle's, velocity", 0),
    LOFX_CHOICE(space, "Local particles move and turn with the effect", "world", "local"),
    LOFX_PLAIN(BOOL, planar, "2D: shapes, cones and forces keep to the xy plane"),
    LOFX_NUMBERS(VEC3, weather, 0, BIG,
                 "The sides of a volume that is filled and wraps round the camera; a side of 0 "
                 "does not wrap",
                 0),
    LOFX_GROUP(tracer, tracer, "Straight flight to a target; the lifetime starts on arrival"),

    LOFX_NUMBERS(VEC3, gravity, -BIG, BIG, "Constant acceleration", 0),
    LOFX_NUMBERS(FLOAT, world_gravity, -100, 100,
                 "The multiple of the world's gravity that is added to that; the game can turn it",
                 0),
    LOFX_NUMBERS(RANGE, drag, 0, 1000, "k in dv/dt = gravity - k (v - wind)", 0),
    LOFX_NUMBERS(VEC3, wind, -BIG, BIG, "The air's velocity; it acts through drag", 0),
    LOFX_GROUP(turbulence, turbulence, "Eddies that push neighbours the same way"),
    LOFX_GROUP(flutter, flutter, "Each particle's own sway"),
    LOFX_GROUP(attractor, attractor, "A pull toward a point"),
    LOFX_GROUP(vortex, vortex, "A swirl round an axis"),
    LOFX_NUMBERS(RANGE, radial_acceleration, -BIG, BIG, "Away from the shape's centre", 0),
    LOFX_NUMBERS(RANGE, tangential_acceleration, -BIG, BIG,
                 "Counter-clockwise round the direction, or round z when planar", 0),
    LOFX_GROUP(orbit, orbit, "A circle or spiral round where the particle would otherwise be"),
    LOFX_GROUP(course, course,
               "A velocity in the xy plane, over life, added to the particle's own"),
    LOFX_NUMBERS(FLOAT, max_speed, 0, BIG, "A speed limit; 0 has none", 0),
    LOFX_GROUP(homing, homing, "Steers particles to the instance's target"),
    LOFX_GROUP(collision, collision, "Meeting the ground and other surfaces"),
    LOFX_GROUP(on_birth, trigger, "What a birth sets off"),
    LOFX_GROUP(on_hit, trigger, "What a collision or a tracer's arrival sets off"),
    LOFX_GROUP(on_death, trigger, "What a death sets off"),
    LOFX_GROUP(on_arrival, trigger, "What a homing particle sets off when it reaches its target"),

    LOFX_PLAIN(TEXTURE, texture,
               "The sprite's image; without one, a soft dot, or a square if the filter is nearest"),
    LOFX_NUMBERS(RECT, region, 0, 1, "Left, top, width and height, as fractions of the image", 0, 0,
                 1, 1),
    LOFX_CHOICE(filter, "Nearest gives hard texels for pixel art, at every size and quality",
                "linear", "nearest"),
    LOFX_GROUP(flipbook, flipbook, "Frames within the region, row by row"),
    LOFX_NUMBERS(CURVE, size, 0, BIG, "The sprite's full width", 0.1f),
    LOFX_NUMBERS(FLOAT, aspect, 0.001f, 1000, "Its height over its width", 1),
    LOFX_NUMBERS(CURVE, height, 0, BIG, "Its full height, instead of the aspect, unless it is 0",
                 0),
    LOFX_NUMBERS(RANGE, rotation, -3600, 3600,
                 "Degrees counter-clockwise at birth, when facing is camera or flat", 0),
    LOFX_NUMBERS(CURVE, spin, -1e5f, 1e5f, "Degrees a second", 0),
    LOFX_NUMBERS(CURVE, turn, -1e5f, 1e5f, "Degrees added to the rotation", 0),
    LOFX_NUMBERS(GRADIENT, color, 0, 1, "Multiplies the image", 1, 1, 1, 1),
    LOFX_LIST(palette, palette_count, LOFX_MAX_PALETTE, swatch,
              "Each particle takes one of these colours at random, which multiplies its own"),
    LOFX_GROUP(by_speed, by_speed,
               "Size and colour by speed: curves whose keys run over a range of speeds"),
    LOFX_PLAIN(BOOL, keep_color, "Keeps its colour when the game recolours the instance"),
    LOFX_PLAIN(BOOL, lit, "Takes the light of the world's sky and lamps, if the game sets any"),
    LOFX_GROUP(variance, variance, "How far size and colour stray either way, at each end of life"),
    LOFX_CHOICE(blend, "How it mixes with the picture", "alpha", "additive", "multiply"),
    LOFX_NUMBERS(CURVE, glow, 0, 1,
                 "Takes an alpha sprite toward an additive one, where the renderer blends "
                 "premultiplied colour",
                 0),
    LOFX_CHOICE(facing, "How the sprite is turned, or which strip is drawn in its place", "camera",
                "velocity", "axis", "flat", "ribbon", "trail", "sweep", "beam"),
    LOFX_GROUP(strip, strip, "How a trail, a swept trail or a beam looks along its length"),
    LOFX_GROUP(trail, trail, "Which particles leave trails, when facing is trail"),
    LOFX_GROUP(beam, beam, "The shape of each beam, when facing is beam"),
    LOFX_NUMBERS(VEC3, axis, -BIG, BIG, "What axis sprites stand along, and flat ones lie across",
                 0, 1, 0),
    LOFX_NUMBERS(FLOAT, stretch, 0, 100, "Seconds of travel added to a velocity sprite", 0),
    LOFX_NUMBERS(VEC3, pivot, -100, 100,
                 "The point that sits at the particle and that it turns about, as fractions of its "
                 "size from its centre: [0, -0.5, 0] is the bottom edge",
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
    LOFX_PLAIN(BOOL, sort, "Draws its sprites from far to near"),
    LOFX_NUMBERS(FLOAT, near_fade, 0, BIG, "Fades out from this depth to half of it", 0),
    LOFX_NUMBERS(FLOAT, soft_distance, 0, BIG,
                 "Fades out within this distance of a floor or a wall; 0 leaves a hard edge", 0),
    LOFX_NUMBERS(FLOAT, min_pixels, 0, 64,
                 "Thinner sprites are widened and dimmed; tracers are at least 2 and stay bright",
                 0),
    LOFX_NUMBERS(FLOAT, max_screen_size, 0, 100,
                 "The largest width, over the picture's height; 0 has no limit", 0),
    LOFX_CHOICE(
        resolution,
        "The resolution of its large sprites, where they overlap enough to gain by it; auto "
        "lowers it for soft textures below quality 1",
        "auto", "full", "half", "quarter"),
};
static const lofx_param_table emitter = LOFX_TABLE(emitter_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_movement
static const lofx_param movement_rows[] = {
    LOFX_NUMBERS(FLOAT, duration, 0, HOUR, "The seconds that it takes; with 0, nothing moves", 0),
    LOFX_CHOICE(mode, "Whether it then stops, goes back and forth, or carries on at a steady speed",
                "once", "ping_pong", "steady"),
    LOFX_NUMBERS(VEC3, travel, -BIG, BIG, "How far it goes in a straight line", 0),
    LOFX_NUMBERS(FLOAT, angle, -3600, 3600, "The degrees that it turns, counter-clockwise", 0),
    LOFX_NUMBERS(VEC3, axis, -BIG, BIG, "The axis that it turns round", 0, 1, 0),
    LOFX_NUMBERS(VEC3, pivot, -BIG, BIG, "A point on that axis, from where the effect starts", 0),
};
const lofx_param_table lofx_movement_table = LOFX_TABLE(movement_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_preview
static const lofx_param preview_rows[] = {
    LOFX_NUMBERS(VEC3, eye, -BIG, BIG, "The camera's position", 0, 1.5f, 6),
    LOFX_NUMBERS(VEC3, target, -BIG, BIG, "What it looks at", 0, 0.5f, 0),
    LOFX_NUMBERS(FLOAT, fov, 1, 170, "Its vertical field of view, in degrees", 45),
    LOFX_NUMBERS(VEC3, position, -BIG, BIG, "Where the effect plays, over a ground at y = 0", 0),
    LOFX_NUMBERS(VEC3, aim, -BIG, BIG, "Where its own y axis points", 0, 1, 0),
    LOFX_NUMBERS(FLOAT, time, 0, HOUR, "Its best moment, in seconds", 1),
    LOFX_NUMBERS(FLOAT, repeat, 0, HOUR, "Seconds between plays; 0 plays once", 0),
    LOFX_NUMBERS(COLOR, background, 0, 1, "The colour behind it", 0.08f, 0.09f, 0.12f, 1),
    LOFX_PLAIN(BOOL, flat, "2D: shown without a ground or a sky"),
    LOFX_PLAIN(BOOL, has_target, "Whether the effect plays with a target"),
    LOFX_NUMBERS(VEC3, target_position, -BIG, BIG, "Where the effect's target starts", 0),
    LOFX_GROUP(movement, lofx_movement_table, "How the effect moves after each play"),
    LOFX_GROUP(target_movement, lofx_movement_table, "How its target moves after each play"),
};
static const lofx_param_table preview = LOFX_TABLE(preview_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_value_desc
static const lofx_param value_rows[] = {
    LOFX_PLAIN(NAME, name, "What the game and the emitters' mappings call it"),
    LOFX_NUMBERS(FLOAT, initial, -BIG, BIG, "Its value until the game sets it", 1),
};
static const lofx_param_table value = LOFX_TABLE(value_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_effect_desc
static const lofx_param effect_rows[] = {
    LOFX_NUMBERS(FLOAT, prewarm, 0, HOUR, "Seconds already run when it starts to play", 0),
    LOFX_NUMBERS(INT, priority, 0, LOFX_PRIORITIES - 1,
                 "Under a budget, lower priorities thin out first", 5),
    LOFX_NUMBERS(FLOAT, frame_rate, 0, 1000,
                 "The effect moves this many times a second, and holds still between; 0 is smooth",
                 0),
    LOFX_LIST(values, value_count, LOFX_MAX_VALUES, value,
              "Named numbers that the game sets on each instance"),
    LOFX_GROUP(preview, preview, "The camera hint for tools; a game ignores it"),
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
