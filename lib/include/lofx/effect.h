/* Particle effects and their emitters, as C structs. An effect is only data; a lofx_world plays it.
   Effects are authored with y up, and a world rotates them to its own up axis. docs/parameters.md
   has every range and default. */
#ifndef LOFX_EFFECT_H
#define LOFX_EFFECT_H

#include <lofx/model.h>
#include <lofx/params.h>
#include <lofx/texture.h>

#define LOFX_MAX_EMITTERS 64       /* The most emitters in one effect. */
#define LOFX_MAX_CAPACITY 4000000  /* The most particles in one emitter or one world. */
#define LOFX_PRIORITIES 10         /* The number of priority levels, which start at 0. */
#define LOFX_MAX_BURSTS 16         /* The most bursts in one emitter. */
#define LOFX_MAX_COLLIDERS 8       /* The most colliders in one emitter. */
#define LOFX_MAX_VALUES 8          /* The most named values in one effect. */
#define LOFX_MAX_MAPPINGS 4        /* The most mappings in one emitter. */
#define LOFX_MAX_NESTING 8         /* The deepest nesting of sub-emitters, and of sub-effects. */
#define LOFX_MAX_STRIP_SEGMENTS 64 /* The most segments in a trail or a beam. */
#define LOFX_MAX_BRANCHES 8        /* The most branches on one beam. */

#define LOFX_MAX_PATH_POINTS 32 /* The most points in a path. */
/* An image shape with more opaque pixels than this uses a sample of them. */
#define LOFX_MAX_SHAPE_PIXELS 65536
#define LOFX_MAX_PALETTE 16 /* The most colours in an emitter's palette. */

/* A reference-counted particle effect, which you can play any number of times. */
typedef struct lofx_effect lofx_effect;

/* A burst: particles that all spawn at one moment. */
typedef struct lofx_burst {
    float time;       /* The seconds after the emitter's delay. */
    lofx_range count; /* The number of particles. */
    bool once;        /* It happens only in the first loop. */
} lofx_burst;

/* Curves that animate an emitter over its duration, rather than over a particle's lifetime. They
   multiply its spawn rate, new particles' lifetimes, and its shape's size in x and y, by 0 to 1.
   Their random values are picked once in each loop. */
typedef struct lofx_envelope {
    lofx_curve rate, lifetime, width, height; /* The multiplier for each, from 0 to 1. */
} lofx_envelope;

/* The built-in meshes. Each fits in a unit cube, centred on the y axis. */
typedef enum lofx_mesh_type {
    LOFX_MESH_NONE,     /* No mesh. */
    LOFX_MESH_SHARD,    /* A splinter with sharp ends. */
    LOFX_MESH_ROCK,     /* A lump with flat faces. */
    LOFX_MESH_RING,     /* A flat band, whose hole is half its width. */
    LOFX_MESH_TUBE,     /* A cylinder with open ends. */
    LOFX_MESH_CONE,     /* A cone with its tip up. */
    LOFX_MESH_SPHERE,   /* A ball. */
    LOFX_MESH_CYLINDER, /* A cylinder with closed ends, such as a coin. */
    LOFX_MESH_BOX,      /* A cube, with the whole texture on each side. */
} lofx_mesh_type;

/* The shape of the area in which particles spawn. */
typedef enum lofx_shape_type {
    LOFX_SHAPE_POINT,        /* A single point. */
    LOFX_SHAPE_LINE,         /* `size` is the vector from one end to the other. */
    LOFX_SHAPE_BOX,          /* The inside of a box, whose sides are `size`. */
    LOFX_SHAPE_SPHERE,       /* The inside of a sphere, or its surface if `even` is set. */
    LOFX_SHAPE_DISC,         /* A filled circle, perpendicular to the emitter's direction. */
    LOFX_SHAPE_RING,         /* The edge of that circle. */
    LOFX_SHAPE_ELLIPSE,      /* A filled ellipse in the xy plane, as wide and high as `size`. */
    LOFX_SHAPE_ELLIPSE_EDGE, /* The edge of that ellipse. */
    LOFX_SHAPE_PATH,         /* The line through `points`. */
    /* The opaque pixels of `image`, in the xy plane. Particles take their colours. */
    LOFX_SHAPE_IMAGE,
    LOFX_SHAPE_MESH, /* The surface of `model` or `mesh`, evenly by area. */
} lofx_shape_type;

/* A point that a path passes through, relative to the shape's centre. */
typedef struct lofx_path_point {
    lofx_vec3 position; /* In the effect's own space, with y up. */
} lofx_path_point;

/* The area in which an emitter's particles spawn. */
typedef struct lofx_shape {
    lofx_shape_type type; /* Which shape it is. That decides which other fields are used. */
    lofx_vec3 offset;     /* Its centre, relative to the effect's position. */
    lofx_vec3 size; /* The size of a line, a box, an ellipse or an image, or a mesh's scale. */
    float radius;   /* The radius of a sphere, a disc or a ring. */
    /* Blends the launch direction from the cone (0) to away from the centre, or along a mesh's
       normal (1). */
    float outward;
    lofx_range arc; /* The part of an ellipse to use, in degrees from x. 0 is all of it. */

    /* Spaces each burst's particles, and their launch directions, evenly instead of randomly. */
    bool even;
    /* With `even`, the number of positions that a spawn rate cycles through. 0 never repeats
       one. */
    int steps;

    int point_count;                              /* The number of `points` in use. */
    lofx_path_point points[LOFX_MAX_PATH_POINTS]; /* The points that a path goes through. */
    bool smooth; /* Makes the path a smooth curve through its points. */
    bool closed; /* Makes the path return to its first point. */

    /* The image to spawn from. It is as wide and high as `size`, and a height of 0 keeps its aspect
       ratio. Its pixels are read when you give it to the effect. */
    lofx_texture *image;
    lofx_rect image_region; /* The part of the image to use, in fractions of the image. */
    float alpha_threshold;  /* The lowest alpha that counts as opaque. */

    /* At 1, lifetimes run from shortest to longest along a path, or down an image. At -1 they run
       the other way, and at 0 they are random. */
    float wipe;

    lofx_mesh_type mesh; /* The built-in mesh to spawn on, scaled by `size`. */
    /* A model to spawn on instead. It keeps its own origin and units, and is scaled by `size`. */
    lofx_model *model;
} lofx_shape;

/* The simulation space: whether particles follow the effect when it moves. */
typedef enum lofx_space {
    LOFX_SPACE_WORLD, /* Particles stay behind. */
    LOFX_SPACE_LOCAL, /* Particles move and rotate with the effect. */
} lofx_space;

/* Moves each particle in a circle or spiral around where it would otherwise be. It goes
   counter-clockwise around the emitter's direction. For a planar emitter, it goes around z,
   starting from x. */
typedef struct lofx_orbit {
    lofx_curve radius;       /* The distance from the centre, over the particle's lifetime. */
    lofx_range angle, speed; /* The starting angle in degrees, and the degrees per second. */
} lofx_orbit;

/* Velocity over lifetime, in the xy plane, which is added to a particle's own. It is `speed` in the
   direction `angle` + `turn`, plus `x` and `y`. */
typedef struct lofx_course {
    lofx_curve speed;      /* The speed along the heading. */
    lofx_range angle;      /* The heading, in degrees counter-clockwise from x. */
    lofx_curve turn, x, y; /* Degrees added to the heading, and extra velocities along x and y. */
    bool aligned;          /* Rotates the sprite to point in that direction. */
} lofx_course;

/* Random variation, plus or minus, in the first and last keys of size and colour. Each colour
   channel varies separately, and is then clamped. */
typedef struct lofx_variance {
    float start_size, end_size;        /* The most that each size key can change by. */
    lofx_color start_color, end_color; /* The most that each channel can change by. */
} lofx_variance;

/* A noise force, which makes nearby particles swirl together. */
typedef struct lofx_turbulence {
    /* Its acceleration, the width of its largest swirls, and its changes per second. */
    float strength, size, frequency;
} lofx_turbulence;

/* A sideways sway that is different for each particle, like a falling leaf's. */
typedef struct lofx_flutter {
    lofx_range strength, frequency; /* The sideways acceleration, and the sways per second. */
} lofx_flutter;

/* A force toward a point. It has half its strength at a distance of `radius`. */
typedef struct lofx_attractor {
    lofx_vec3 position; /* The point, relative to the effect's position. */
    /* The acceleration (negative repels), and the distance that halves it. */
    float strength, radius;
} lofx_attractor;

/* A force that swirls particles around an axis (`strength`) and pulls them toward it (`pull`). Both
   are halved at a distance of `radius`. */
typedef struct lofx_vortex {
    /* A point on the axis, and its direction. It is z for a planar emitter. */
    lofx_vec3 position, axis;
    /* Two accelerations and a distance. Positive is counter-clockwise. */
    float strength, pull, radius;
} lofx_vortex;

/* The shape of a collider. */
typedef enum lofx_collider_type {
    LOFX_COLLIDER_PLANE,  /* An infinite plane, which is solid behind. */
    LOFX_COLLIDER_SPHERE, /* A solid ball. */
} lofx_collider_type;

/* A plane or a sphere for particles to collide with. It is solid behind the plane, or inside the
   sphere. */
typedef struct lofx_collider {
    lofx_collider_type type; /* A plane or a sphere. */
    /* A point on the plane or the sphere's centre, and the normal of the plane's open side. */
    lofx_vec3 position, normal;
    float radius; /* The sphere's radius. */
} lofx_collider;

/* What a particle does when it collides. */
typedef enum lofx_response {
    LOFX_RESPONSE_NONE,   /* It does not collide. */
    LOFX_RESPONSE_BOUNCE, /* It bounces, and then slides. */
    LOFX_RESPONSE_DIE,    /* It dies. */
    LOFX_RESPONSE_STICK,  /* It stays where it hit, and moves with a body of the level. */
} lofx_response;

/* How an emitter's particles collide with the level, the ground and colliders. */
typedef struct lofx_collision {
    lofx_response response; /* What a particle does when it hits a surface. */
    float bounce, friction; /* The restitution, from 0 to 1, and the coefficient of friction. */
    float radius;           /* How far a particle's centre stays from a surface. */
    int collider_count;     /* The number of `colliders` in use. */
    lofx_collider colliders[LOFX_MAX_COLLIDERS]; /* Extra colliders that move with the effect. */
} lofx_collision;

/* What happens at a particle's position when it spawns, collides, dies or arrives. */
typedef struct lofx_trigger {
    char emitter[LOFX_NAME_SIZE]; /* A sub-emitter: the name of another emitter in this effect. */
    lofx_range count;             /* The number of particles that the sub-emitter spawns. */
    lofx_effect *effect;          /* A sub-effect to play. */
    float chance;                 /* The probability that the trigger fires, from 0 to 1. */
    bool event;                   /* Sends your code an event. See lofx_world_poll(). */
    char play[LOFX_NAME_SIZE];    /* The name of an effect in the scene to play, such as a decal. */
    float scale;                  /* The scale to play that effect at. */
} lofx_trigger;

/* Bullet tracers. If `speed` is above 0, particles fly straight to the effect's target, hit it, and
   then live out their lifetime there. */
typedef struct lofx_tracer {
    /* The flight speed, and the length of a velocity-facing sprite's streak. */
    float speed, length;
    float range; /* How far they fly along the emitter's direction if there is no target. */
} lofx_tracer;

/* Homing. If `speed` is above 0, particles turn toward the instance's target, and end when they
   arrive. After `delay` and `turn_time`, they fly straight at it, whatever forces act on them. */
typedef struct lofx_homing {
    float speed;        /* The speed toward the target. 0 turns homing off. */
    float acceleration; /* The speed gained each second, after the delay. */
    lofx_range delay;   /* The seconds of free flight before homing starts. */
    float turn_time;    /* The seconds that homing then takes to reach full strength. */
    float radius;       /* A particle has arrived when it is this close to the target. */
    /* The target if the instance has none, relative to the effect's position. */
    lofx_vec3 position;
} lofx_homing;

/* Size and colour by speed. These curves multiply a particle's size and colour, and their keys run
   over `range` instead of over its lifetime. */
typedef struct lofx_by_speed {
    lofx_range range;    /* The speeds at the first and last keys, before the instance's scale. */
    lofx_curve size;     /* Multiplies the particle's size. */
    lofx_gradient color; /* Multiplies the particle's colour. */
} lofx_by_speed;

/* One colour of a palette. */
typedef struct lofx_swatch {
    lofx_color color; /* Multiplies the colour of each particle that picks it. */
} lofx_swatch;

/* The texture filtering of an emitter's sprites. */
typedef enum lofx_filter {
    LOFX_FILTER_LINEAR,  /* Smooth, bilinear filtering. */
    LOFX_FILTER_NEAREST, /* Sharp texels for pixel art, at every size and quality. */
} lofx_filter;

/* Snaps sprites to a pixel grid when they are drawn. It does not change how they move. */
typedef struct lofx_snap {
    bool position; /* Puts their edges on the grid. */
    bool size;     /* Makes them a whole number of pixels wide and high, and at least one. */
    float angle;   /* Rotates them in steps of this many degrees. 0 is smooth. */
    bool color;    /* Holds each colour key until the next, instead of blending. */
    /* The width of a grid pixel, before the instance's scale. 0 is one screen pixel. A 2D world
       rounds it to a whole number of its own pixels. */
    float pixel_size;
} lofx_snap;

/* How a flipbook is played. */
typedef enum lofx_flipbook_mode {
    LOFX_FLIPBOOK_LIFE,   /* It plays once over the particle's lifetime. */
    LOFX_FLIPBOOK_RANDOM, /* Each particle keeps one random frame. */
    LOFX_FLIPBOOK_LOOP,   /* It loops at `fps`, starting from a random frame. */
} lofx_flipbook_mode;

/* Sprite sheet animation. The texture region is divided into a grid of frames, row by row. */
typedef struct lofx_flipbook {
    int columns, rows;       /* The number of frames across the region, and down it. */
    lofx_flipbook_mode mode; /* Whether it plays once, holds a random frame, or loops. */
    float fps;               /* Frames per second, when looping. */
    /* The frames to play, counting from 0. A count of 0 plays all the rest. */
    int first_frame, frame_count;
    bool blend_frames; /* Cross-fades each frame into the next. */
} lofx_flipbook;

/* Rotates a sprite or a mesh in 3D, whatever its `facing`. One that comes to rest on a surface
   stops, and lies flat. */
typedef struct lofx_tumble {
    lofx_range speed; /* Degrees per second. */
    lofx_range angle; /* The initial angle, in degrees. */
    /* The axis of rotation. With zero, each particle has a random, drifting axis. */
    lofx_vec3 axis;
    float sway; /* Above 0, it rocks this many degrees each way, instead of turning over. */
} lofx_tumble;

/* The billboard mode: how a sprite is oriented, or which sort of strip is drawn instead. */
typedef enum lofx_facing {
    LOFX_FACING_CAMERA,   /* It faces the camera. */
    LOFX_FACING_VELOCITY, /* Its top points along its velocity, and `stretch` lengthens it. */
    LOFX_FACING_AXIS,     /* It stands along `axis`, and rotates about that to face the camera. */
    LOFX_FACING_FLAT,     /* It lies flat, perpendicular to `axis`. */
    LOFX_FACING_RIBBON, /* One strip joins all the particles. The texture's top is at the newest. */
    /* A trail behind each particle of another emitter. See lofx_particle_trail. */
    LOFX_FACING_TRAIL,
    /* A sword trail: the area swept by the line from the effect to its target. */
    LOFX_FACING_SWEEP,
    LOFX_FACING_BEAM, /* A beam from each particle to the effect's target. See lofx_beam_shape. */
} lofx_facing;

/* How a trail, a swept trail or a beam looks along its length. Its head is at the particle, the
   blade, or the start of the beam. The keys of these curves run from the head to the tail, and the
   texture's top is at the head. */
typedef struct lofx_strip {
    int segments;        /* The number of segments that it is made of. */
    lofx_curve width;    /* Multiplies the emitter's size, or the length of a blade. */
    lofx_gradient color; /* Multiplies the emitter's colour. */
    float tile_length; /* The length of one repeat of the texture. 0 stretches it over the strip. */
    float scroll;      /* Scrolls the texture toward the tail, in repeats per second. */
    /* The length of a beam or a blade, along the emitter's direction, if there is no target. */
    float length;
    lofx_range span; /* The part of the line to the target that it covers, from 0 to 1. */
} lofx_strip;

/* Trails behind another emitter's particles. The trail's emitter spawns nothing itself. Its
   particles are the points of the trails, so its lifetime is their length in seconds, and its
   forces move them. */
typedef struct lofx_particle_trail {
    char follows[LOFX_NAME_SIZE]; /* The name of the emitter whose particles leave the trails. */
    /* These multiply the trail by the particle's colour and size when it passed. */
    bool inherit_color, inherit_size;
} lofx_particle_trail;

/* The shape of a beam, such as a laser or lightning. Its particle moves with the effect, as in
   local space. */
typedef struct lofx_beam_shape {
    lofx_vec3 arch;           /* The offset of its midpoint from the straight line. */
    float jitter;             /* How far it zigzags to the side. */
    float frequency;          /* New random shapes per second. With 0, each beam keeps one shape. */
    float scatter;            /* How far from the target it can end. */
    int branches;             /* The number of branches that fork from it. */
    lofx_range branch_length; /* A branch's length, as a fraction of the beam's. */
    lofx_range branch_angle;  /* The angle between a branch and the beam, in degrees. */
    float branch_width;       /* A branch's width, as a fraction of the beam's. */
    /* The width of a second strip along its centre, as a fraction of the beam's. 0 is none. */
    float core_width;
    lofx_color core_color; /* The colour of that strip. */
} lofx_beam_shape;

/* The blend mode of an emitter's particles. */
typedef enum lofx_particle_blend {
    LOFX_PARTICLE_ALPHA,    /* Covers the background, like smoke. */
    LOFX_PARTICLE_ADDITIVE, /* Brightens the background, like fire. */
    LOFX_PARTICLE_MULTIPLY, /* Darkens the background, like a shadow. */
} lofx_particle_blend;

/* The resolution at which an emitter's large sprites are drawn, to reduce overdraw. See
   docs/large-particles.md. */
typedef enum lofx_resolution {
    LOFX_RESOLUTION_AUTO,    /* Lower when the quality is below 1, if the texture is soft. */
    LOFX_RESOLUTION_FULL,    /* Always full resolution. */
    LOFX_RESOLUTION_HALF,    /* Half resolution or lower, at any quality. */
    LOFX_RESOLUTION_QUARTER, /* Quarter resolution or lower, at any quality. */
} lofx_resolution;

/* Declares a named value, such as "intensity", that you set on each instance with
   lofx_set_value(). */
typedef struct lofx_value_desc {
    char name[LOFX_NAME_SIZE]; /* The name that your code and the emitters' mappings use. */
    float initial;             /* Its value until you set it. */
} lofx_value_desc;

/* The amounts by which a named value multiplies an emitter's settings. */
typedef struct lofx_multipliers {
    float rate, size; /* These multiply the spawn rate and the particles' size. */
    float speed;      /* Multiplies the launch speed. */
    lofx_color color; /* Multiplies the particles' colour. */
} lofx_multipliers;

/* Makes a named value control an emitter. As the value moves through `range`, the multipliers move
   from `low` to `high`. */
typedef struct lofx_mapping {
    char value[LOFX_NAME_SIZE]; /* The name of one of the effect's values. */
    lofx_range range;           /* The value is clamped to this range. */
    lofx_multipliers low, high; /* The multipliers at the start and the end of the range. */
} lofx_mapping;

/* An emitter: when and where its particles spawn, how they move, and how they look. Start from
   lofx_emitter_defaults(). */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): grouped by topic, for the reader */
typedef struct lofx_emitter_desc {
    char name[LOFX_NAME_SIZE]; /* The name that triggers, keys and tools use. */
    int capacity;              /* The most live particles in one instance. */
    bool skip_when_full;       /* Does not count particles beyond the capacity as dropped. */

    /* When particles spawn */
    lofx_range rate;         /* Particles spawned per second. */
    float rate_per_distance; /* Particles spawned for each unit that the effect moves. */
    int min_count;           /* While it emits, it keeps at least this many particles alive. */
    int burst_count;         /* The number of `bursts` in use. */
    lofx_burst bursts[LOFX_MAX_BURSTS]; /* Groups that spawn at set times in each loop. */
    /* The seconds before it emits, and for which it emits. A duration of 0 is for ever. */
    lofx_range delay, duration;
    bool loop;              /* Starts again when the duration ends. */
    lofx_range lifetime;    /* The seconds that a particle lives. */
    lofx_range head_start;  /* A particle spawns this old, as if it had flown with no forces. */
    lofx_envelope envelope; /* Curves that animate the emitter over its duration. */

    /* Where they spawn, and their initial velocity */
    lofx_shape shape;    /* The area in which particles spawn. */
    lofx_vec3 direction; /* The axis of the launch cone. */
    lofx_range spread;   /* The cone's half-angle, in degrees. */
    float hollow;        /* The fraction of that angle, around the axis, that stays empty. */
    lofx_curve speed;    /* The launch speed. Its keys scale all movement over the lifetime. */
    lofx_range inherit_velocity; /* The fraction of the effect's or the parent's velocity to add. */
    lofx_space space;            /* Whether particles move with the effect, or stay behind. */
    bool planar;                 /* 2D: keeps shapes, cones and forces in the xy plane. */
    lofx_vec3 weather; /* The size of a box that repeats around the camera. A side of 0 does not. */
    lofx_tracer tracer; /* Makes the particles bullet tracers, which fly straight to a target. */

    /* Motion: dv/dt = gravity - drag (v - wind) + the other forces */
    lofx_vec3 gravity, wind;    /* A constant acceleration, and the air's velocity. */
    lofx_range drag;            /* Air resistance. Wind has no effect without it. */
    lofx_turbulence turbulence; /* A noise force, which makes particles swirl. */
    lofx_flutter flutter;       /* A sideways sway, like a falling leaf's. */
    lofx_attractor attractor;   /* A force toward a point. */
    lofx_vortex vortex;         /* A force around an axis. */
    /* The acceleration away from the shape's centre, and counter-clockwise around `direction` (or
       around z for a planar emitter). */
    lofx_range radial_acceleration, tangential_acceleration;
    lofx_orbit orbit;         /* Moves each particle in a circle or a spiral. */
    lofx_course course;       /* Velocity over lifetime, in the xy plane. */
    lofx_collision collision; /* How particles bounce, stick or die on surfaces. */
    /* These fire when a particle spawns, collides or dies. */
    lofx_trigger on_birth, on_hit, on_death;

    /* Appearance */
    /* The sprite's image. NULL gives a soft dot, or a square with the nearest filter. */
    lofx_texture *texture;
    lofx_rect region;       /* The part of a texture atlas to use, in fractions of the texture. */
    lofx_flipbook flipbook; /* Sprite sheet animation within that region. */
    lofx_curve size;        /* The sprite's full width. */
    float aspect;           /* Its height divided by its width. */
    lofx_curve height;      /* Its full height. Unless this is 0, it overrides `aspect`. */
    lofx_range rotation;    /* Its initial angle, in degrees counter-clockwise. */
    lofx_curve spin;        /* Its angular velocity, in degrees per second. */
    lofx_curve turn;        /* Degrees added to its rotation over its lifetime. */
    lofx_gradient color;    /* Multiplies the texture. */
    lofx_variance variance; /* Random variation in size and colour. */
    bool lit;               /* Uses the world's light. See lofx_world_set_light(). */
    lofx_particle_blend blend; /* Alpha, additive or multiply. */
    lofx_curve glow;           /* Blends an alpha sprite (0) toward an additive one (1). */
    lofx_facing facing;        /* The billboard mode, or the sort of strip to draw instead. */
    lofx_vec3 axis;            /* The axis for LOFX_FACING_AXIS and LOFX_FACING_FLAT. */
    float stretch;    /* Lengthens a velocity-facing sprite by this many seconds of travel. */
    bool sort;        /* Draws the particles back to front. */
    float near_fade;  /* Sprites fade out between this distance from the camera and half of it. */
    float min_pixels; /* Sprites thinner than this are widened and dimmed. */
    float max_screen_size;      /* The largest width, as a fraction of the screen's height. */
    lofx_resolution resolution; /* The resolution of large sprites. Lower reduces overdraw. */

    /* Control from code */
    float world_gravity; /* Adds this multiple of lofx_world_set_gravity() to `gravity`. */
    bool keep_color;     /* Exempts the emitter from lofx_set_recolor(). */
    int mapping_count;   /* The number of `mappings` in use. */
    lofx_mapping mappings[LOFX_MAX_MAPPINGS]; /* How named values change this emitter. */

    float soft_distance; /* Soft particles: they fade out within this distance of a surface. */

    /* Mesh particles, and sprites that rotate in 3D */
    lofx_mesh_type mesh; /* A mesh to draw instead of a sprite. It is `size` wide and deep. */
    /* A model to draw instead of either. Its longest side is scaled to `size`. */
    lofx_model *model;
    bool two_sided;     /* Also draws a mesh's back faces. */
    lofx_tumble tumble; /* Rotates each sprite or mesh in 3D. */
    /* The colour of back faces. Its alpha is how much of `color` it replaces. */
    lofx_color back_color;
    float shading; /* How much a face darkens as it turns away from a built-in light. */
    float shine;   /* The strength of specular highlights. */
    /* The point of the sprite that is at the particle's position, measured from its centre in
       widths and heights. */
    lofx_vec3 pivot;

    /* Homing, colour variation and pixel art */
    float max_speed;         /* A speed limit, which the speed curve scales. 0 is no limit. */
    lofx_homing homing;      /* Steers particles to the instance's target. */
    lofx_trigger on_arrival; /* Fires when a homing particle reaches its target. */
    lofx_by_speed by_speed;  /* Changes size and colour with speed. */
    int palette_count;       /* The number of colours in `palette`. 0 is no palette. */
    /* Each particle picks one of these colours, which multiplies `color`. */
    lofx_swatch palette[LOFX_MAX_PALETTE];
    lofx_filter filter; /* Smooth or sharp texels. */
    lofx_snap snap;     /* Snaps sprites to a pixel grid. */

    /* Trails, swept trails and beams: see `facing` */
    lofx_strip strip;          /* The strip's width, colour and texture along its length. */
    lofx_particle_trail trail; /* Which particles leave trails, for LOFX_FACING_TRAIL. */
    lofx_beam_shape beam;      /* The shape of each beam, for LOFX_FACING_BEAM. */
} lofx_emitter_desc;

/* What a movement does when its duration ends. */
typedef enum lofx_movement_mode {
    LOFX_MOVEMENT_ONCE,      /* It eases in and out, and stays at the end. */
    LOFX_MOVEMENT_PING_PONG, /* It eases back and forth, for ever. */
    LOFX_MOVEMENT_STEADY,    /* It continues at the same speed. */
} lofx_movement_mode;

/* Animates a point of a preview or a cue: around an axis, along a line, or both. */
typedef struct lofx_movement {
    float duration;          /* In seconds. With 0, the point does not move. */
    lofx_movement_mode mode; /* What it does when the duration ends. */
    lofx_vec3 travel;        /* How far it moves in that time. */
    float angle; /* How far it rotates in that time, in degrees counter-clockwise around `axis`. */
    lofx_vec3 axis;  /* The direction of the axis that it rotates around. */
    lofx_vec3 pivot; /* A point on the axis, relative to where the effect starts. */
} lofx_movement;

/* How lofx's tools show an effect. Games ignore it. */
typedef struct lofx_preview {
    lofx_vec3 eye, target; /* The camera's position, and the point that it looks at. */
    float fov;             /* The vertical field of view, in degrees. */
    lofx_vec3 position;    /* Where the effect plays, above a ground at height 0. */
    float time;            /* The time at which it looks best, for screenshots. */
    float repeat;          /* The seconds between plays. 0 plays it once. */
    lofx_color background; /* The colour that the sky and the ground are made from. */
    bool flat;             /* 2D: it is shown without a ground or a sky. */
    lofx_vec3 aim;         /* The direction of the effect's y axis. */

    bool has_target;           /* Whether it plays with a target. See lofx_set_target(). */
    lofx_vec3 target_position; /* The effect's target. `target` is the camera's. */
    /* These animate the effect and its target, starting each time that it plays. */
    lofx_movement movement, target_movement;
} lofx_preview;

/* Describes a particle effect. Start from lofx_effect_defaults(). */
typedef struct lofx_effect_desc {
    const lofx_emitter_desc *emitters; /* They are drawn in this order. */
    int emitter_count;                 /* The length of `emitters`, up to LOFX_MAX_EMITTERS. */
    float prewarm;        /* The seconds to simulate before the effect first appears. */
    lofx_preview preview; /* How lofx's tools show it. Games ignore this. */
    int priority;         /* When a budget is exceeded, lower priorities are reduced first. */
    int value_count;      /* The number of `values` in use. */
    lofx_value_desc values[LOFX_MAX_VALUES]; /* The named values that you can set. */
    float frame_rate; /* Stepped animation: it moves only this many times a second. 0 is smooth. */
} lofx_effect_desc;

/* Returns an emitter with default settings. It spawns nothing until you give it a `rate` or a
   burst. */
LOFX_API lofx_emitter_desc lofx_emitter_defaults(void);

/* Returns an effect description with no emitters. */
LOFX_API lofx_effect_desc lofx_effect_defaults(void);

/* Creates an effect, or returns NULL if `desc` is invalid. It copies `desc`, and takes its own
   references to the textures, models and sub-effects. To load one from a file, use
   lofx_effect_load(). */
LOFX_API lofx_effect *lofx_effect_create(lofx_context *ctx, const lofx_effect_desc *desc);

/* Releases your reference to an effect. Instances that are playing finish as usual. */
LOFX_API void lofx_effect_destroy(lofx_effect *effect);

/* Edits an effect while it plays. `desc` must have the same number of emitters. Playing instances,
   in every world, keep their particles and use the new settings at once. It allocates only for a
   new texture, image, mesh, region, flipbook or filter, and changes nothing if it fails. */
LOFX_API lofx_result lofx_effect_set(lofx_effect *effect, const lofx_effect_desc *desc);

/* Returns the effect's description. To change the effect, edit a copy and pass that to
   lofx_effect_set(). */
LOFX_API const lofx_effect_desc *lofx_effect_get_desc(const lofx_effect *effect);

/* Returns the parameter table of lofx_emitter_desc. */
LOFX_API const lofx_param_table *lofx_emitter_params(void);

/* Returns the parameter table of lofx_effect_desc, which does not include its emitters. */
LOFX_API const lofx_param_table *lofx_effect_params(void);

#endif
