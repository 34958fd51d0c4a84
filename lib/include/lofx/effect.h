/* A particle effect is data: a list of emitters. docs/parameters.md has every range and default.
   Effects are written with y up; a world turns them to its own up axis. */
#ifndef LOFX_EFFECT_H
#define LOFX_EFFECT_H

#include <lofx/model.h>
#include <lofx/params.h>
#include <lofx/texture.h>

#define LOFX_MAX_EMITTERS 64      /* in one effect */
#define LOFX_MAX_CAPACITY 4000000 /* particles, in one emitter or one world */
#define LOFX_PRIORITIES 10
#define LOFX_MAX_BURSTS 16
#define LOFX_MAX_COLLIDERS 8 /* in one emitter */
#define LOFX_MAX_VALUES 8    /* in one effect */
#define LOFX_MAX_MAPPINGS 4  /* in one emitter */
#define LOFX_MAX_NESTING 8   /* levels of sub-emitters, and of sub-effects */
#define LOFX_MAX_STRIP_SEGMENTS 64
#define LOFX_MAX_BRANCHES 8 /* of one beam */

#define LOFX_MAX_PATH_POINTS 32     /* in one shape */
#define LOFX_MAX_SHAPE_PIXELS 65536 /* a shape samples an image that has more opaque pixels */
#define LOFX_MAX_PALETTE 16         /* colours in one emitter's palette */

typedef struct lofx_effect lofx_effect;

typedef struct lofx_burst {
    float time; /* after the delay */
    lofx_range count;
    bool once; /* in the first loop only */
} lofx_burst;

/* Shares, from 0 to 1, of the emitter's rate, its lifetime and its shape's x and y. Here a curve's
   keys run over the duration, and it is drawn once a loop. */
typedef struct lofx_envelope {
    lofx_curve rate, lifetime, width, height;
} lofx_envelope;

/* The built-in meshes. Each fits a cube with sides of 1, round the y axis. */
typedef enum lofx_mesh_type {
    LOFX_MESH_NONE,
    LOFX_MESH_SHARD, /* a splinter with sharp ends */
    LOFX_MESH_ROCK,  /* a lump with flat faces */
    LOFX_MESH_RING,  /* a flat band, whose hole is half as wide as it is */
    LOFX_MESH_TUBE,  /* a cylinder with open ends */
    LOFX_MESH_CONE,  /* its tip is up */
    LOFX_MESH_SPHERE,
    LOFX_MESH_CYLINDER,
    LOFX_MESH_BOX,
} lofx_mesh_type;

typedef enum lofx_shape_type {
    LOFX_SHAPE_POINT,
    LOFX_SHAPE_LINE, /* `size` runs from one end to the other */
    LOFX_SHAPE_BOX,
    LOFX_SHAPE_SPHERE,
    LOFX_SHAPE_DISC, /* discs and rings lie across the emitter's direction */
    LOFX_SHAPE_RING,
    LOFX_SHAPE_ELLIPSE, /* in the xy plane, as wide and high as `size` */
    LOFX_SHAPE_ELLIPSE_EDGE,
    LOFX_SHAPE_PATH,  /* along the line through `points` */
    LOFX_SHAPE_IMAGE, /* on the opaque pixels of `image`, in the xy plane, with their colours */
    LOFX_SHAPE_MESH,  /* on the surface of `model` or `mesh`, evenly by area */
} lofx_shape_type;

/* One of the points that a path goes through, measured from the shape's centre. */
typedef struct lofx_path_point {
    lofx_vec3 position;
} lofx_path_point;

/* Where particles are born. */
typedef struct lofx_shape {
    lofx_shape_type type;
    lofx_vec3 offset; /* of its centre */
    lofx_vec3 size;
    float radius;
    float outward;  /* bends the launch from the cone (0) to away from the centre (1) */
    lofx_range arc; /* the degrees of an ellipse, from x, that are used; 0 is all of it */

    /* Spaces each burst's particles, and their launch directions, evenly instead of at random. */
    bool even;
    int steps; /* with `even`, the places that a rate visits in turn; 0 never repeats one */

    int point_count;
    lofx_path_point points[LOFX_MAX_PATH_POINTS];
    bool smooth; /* the path curves through its points */
    bool closed; /* it returns to its first point */

    /* The image is as wide and high as `size`; a height of 0 keeps its proportions. Its pixels are
       read when it is given to the effect. */
    lofx_texture *image;
    lofx_rect image_region; /* in fractions of the image */
    float alpha_threshold;  /* the least alpha of a pixel that counts as opaque */

    /* At 1, lifetimes run from the shortest to the longest along a path, or down an image. At -1
       they run the other way, and at 0 they are random. */
    float wipe;

    /* Either is scaled by `size`, and a model keeps its own origin and units. `outward` turns the
       launch cone toward the surface's normal. */
    lofx_mesh_type mesh;
    lofx_model *model; /* in place of `mesh` */
} lofx_shape;

typedef enum lofx_space {
    LOFX_SPACE_WORLD, /* particles stay behind when the effect moves */
    LOFX_SPACE_LOCAL, /* they move and turn with it */
} lofx_space;

/* Carries each particle round the place where it would otherwise be: counter-clockwise round the
   emitter's direction, or round z, from x, if it is planar. */
typedef struct lofx_orbit {
    lofx_curve radius;
    lofx_range angle, speed;
} lofx_orbit;

/* A velocity in the xy plane, over a particle's life, that is added to its own: `speed` along
   a heading of `angle` + `turn`, plus `x` and `y`. */
typedef struct lofx_course {
    lofx_curve speed;
    lofx_range angle;
    lofx_curve turn, x, y;
    bool aligned; /* the sprite turns with the heading */
} lofx_course;

/* How far the first and last keys of size and colour stray either way. Each channel is drawn on
   its own, and then kept within its range. */
typedef struct lofx_variance {
    float start_size, end_size;
    lofx_color start_color, end_color;
} lofx_variance;

/* Eddies that push neighbouring particles the same way. */
typedef struct lofx_turbulence {
    float strength, size, frequency;
} lofx_turbulence;

/* Each particle's own sideways sway, as of a leaf. */
typedef struct lofx_flutter {
    lofx_range strength, frequency;
} lofx_flutter;

/* Pulls toward a point, with half its strength at `radius`. */
typedef struct lofx_attractor {
    lofx_vec3 position;
    float strength, radius;
} lofx_attractor;

/* Drives particles round an axis and pulls them toward it, with half its force at `radius`. */
typedef struct lofx_vortex {
    lofx_vec3 position, axis;
    float strength, pull, radius;
} lofx_vortex;

typedef enum lofx_collider_type { LOFX_COLLIDER_PLANE, LOFX_COLLIDER_SPHERE } lofx_collider_type;

/* Solid behind a plane, or inside a sphere. */
typedef struct lofx_collider {
    lofx_collider_type type;
    lofx_vec3 position, normal;
    float radius;
} lofx_collider;

typedef enum lofx_response {
    LOFX_RESPONSE_NONE,
    LOFX_RESPONSE_BOUNCE,
    LOFX_RESPONSE_DIE,
    LOFX_RESPONSE_STICK, /* it stays where it hit, and goes with a body of the level */
} lofx_response;

/* What particles do on meeting the world's level, its ground, its colliders or these. */
typedef struct lofx_collision {
    lofx_response response;
    float bounce, friction;
    float radius; /* how far a particle's centre stays from a surface */
    int collider_count;
    lofx_collider colliders[LOFX_MAX_COLLIDERS]; /* these move with the effect */
} lofx_collision;

/* What a particle's birth, hit, death or arrival sets off, at that place. */
typedef struct lofx_trigger {
    char emitter[LOFX_NAME_SIZE]; /* another emitter of this effect, which spawns `count` */
    lofx_range count;
    lofx_effect *effect; /* a sub-effect to play */
    float chance;
    bool event;                /* tell the game: see lofx_world_poll() */
    char play[LOFX_NAME_SIZE]; /* an effect of the scene to play, such as a mark or a ripple */
    float scale;               /* of that */
} lofx_trigger;

/* With a speed, particles fly straight to the effect's target, hit it, and then live out their
   lifetime there. Velocity-facing sprites trail `length` behind. */
typedef struct lofx_tracer {
    float speed, length;
    float range; /* how far they fly along the emitter's direction when there is no target */
} lofx_tracer;

/* With a speed, particles turn toward the instance's target, and end when they arrive there. After
   `delay` and `turn_time` they fly straight at it, whatever forces act on them. */
typedef struct lofx_homing {
    float speed;
    float acceleration; /* adds to the speed from the end of the delay */
    lofx_range delay;   /* seconds of free flight */
    float turn_time;    /* the seconds over which homing then takes over */
    float radius;       /* a particle has arrived when it is this near */
    lofx_vec3 position; /* the target of an instance that has none, from the effect's position */
} lofx_homing;

/* Multiplies a particle's size and colour. Here the keys run over `range`, and not over life. */
typedef struct lofx_by_speed {
    lofx_range range; /* of speeds, before the instance's scale */
    lofx_curve size;
    lofx_gradient color;
} lofx_by_speed;

/* One colour of a palette. */
typedef struct lofx_swatch {
    lofx_color color;
} lofx_swatch;

/* How an emitter's texture is read. */
typedef enum lofx_filter {
    LOFX_FILTER_LINEAR,
    LOFX_FILTER_NEAREST, /* hard texels for pixel art, at every size and quality */
} lofx_filter;

/* Snaps sprites to a grid of pixels as they are drawn. It does not change how they move. */
typedef struct lofx_snap {
    bool position; /* their edges lie on the grid */
    bool size;     /* they are a whole number of pixels wide and high, and at least one */
    float angle;   /* they turn in steps of this many degrees; 0 turns smoothly */
    bool color;    /* each colour key holds until the next, with no blend between them */
    /* The width of a pixel, before the instance's scale; 0 is one of the picture's. A flat world
       rounds it to a whole number of its own pixels. */
    float pixel_size;
} lofx_snap;

typedef enum lofx_flipbook_mode {
    LOFX_FLIPBOOK_LIFE,   /* once through, over the particle's life */
    LOFX_FLIPBOOK_RANDOM, /* one frame for good */
    LOFX_FLIPBOOK_LOOP,   /* at `fps`, from a random frame */
} lofx_flipbook_mode;

/* Cuts the texture region into frames, row by row. */
typedef struct lofx_flipbook {
    int columns, rows;
    lofx_flipbook_mode mode;
    float fps;
    int first_frame, frame_count; /* the run that is played, from 0; a count of 0 is all the rest */
    bool blend_frames;            /* each frame cross-fades into the next */
} lofx_flipbook;

/* Turns a sprite or a mesh over in 3D, whatever its facing. One that comes to rest on a surface
   stops, and lies flat on it. */
typedef struct lofx_tumble {
    lofx_range speed; /* degrees a second */
    lofx_range angle; /* degrees at birth */
    lofx_vec3 axis;   /* what it turns about; with zero, each particle has a random, drifting one */
    float sway;       /* above 0, it rocks this many degrees each way instead of turning over */
} lofx_tumble;

typedef enum lofx_facing {
    LOFX_FACING_CAMERA,
    LOFX_FACING_VELOCITY, /* the texture's top leads, and `stretch` lengthens it */
    LOFX_FACING_AXIS,     /* upright along `axis`, turning about it toward the camera */
    LOFX_FACING_FLAT,     /* lying across `axis` */
    LOFX_FACING_RIBBON,   /* one strip through all the particles; the top is the youngest */
    LOFX_FACING_TRAIL, /* a strip behind each particle of another emitter: see lofx_particle_trail
                        */
    LOFX_FACING_SWEEP, /* what the line from the effect to its target sweeps, as a sword does */
    LOFX_FACING_BEAM,  /* a strip from each particle to the effect's target: see lofx_beam_shape */
} lofx_facing;

/* How a trail, a swept trail or a beam looks along its length. Its head is at the particle, the
   blade, or the start of the beam. The keys of these curves run from the head to the tail, and so
   does the texture, from its top. */
typedef struct lofx_strip {
    int segments;
    lofx_curve width;    /* multiplies the emitter's size, or the length of a blade */
    lofx_gradient color; /* multiplies the emitter's colour */
    float tile_length;   /* of one repeat of the texture; with 0, it is stretched over the strip */
    float scroll;        /* repeats a second, toward the tail */
    float length;        /* of a beam or a blade with no target, along the emitter's direction */
    lofx_range span;     /* the part of the line to the target that it takes, from 0 to 1 */
} lofx_strip;

/* A trail's emitter spawns nothing itself. Its particles are the points of the trails, so its
   lifetime is their length in seconds, and its forces move them. */
typedef struct lofx_particle_trail {
    char follows[LOFX_NAME_SIZE];     /* the emitter whose particles leave the trails */
    bool inherit_color, inherit_size; /* multiply by what the particle had as it passed */
} lofx_particle_trail;

/* The shape of a beam. Its particle moves with the effect, as in local space. */
typedef struct lofx_beam_shape {
    lofx_vec3 arch;  /* how far its middle is from the straight line */
    float jitter;    /* how far it strays to the side, as lightning does */
    float frequency; /* new shapes a second; with 0, each beam keeps its own */
    float scatter;   /* how far from the target it may end */
    int branches;
    lofx_range branch_length; /* as a fraction of the beam's */
    lofx_range branch_angle;  /* in degrees */
    float branch_width;       /* as a fraction of the beam's */
    float core_width;         /* of a second strip over its middle, as a fraction; 0 has none */
    lofx_color core_color;
} lofx_beam_shape;

typedef enum lofx_particle_blend {
    LOFX_PARTICLE_ALPHA,
    LOFX_PARTICLE_ADDITIVE,
    LOFX_PARTICLE_MULTIPLY,
} lofx_particle_blend;

/* The size of the picture that large sprites are drawn in. */
typedef enum lofx_resolution {
    LOFX_RESOLUTION_AUTO, /* smaller below quality 1, if their texture is soft */
    LOFX_RESOLUTION_FULL,
    LOFX_RESOLUTION_HALF,
    LOFX_RESOLUTION_QUARTER,
} lofx_resolution;

/* A number, such as "intensity", that the game sets on each instance: see lofx_set_value(). */
typedef struct lofx_value_desc {
    char name[LOFX_NAME_SIZE];
    float initial; /* until the game sets it */
} lofx_value_desc;

typedef struct lofx_multipliers {
    float rate, size;
    float speed; /* of the launch */
    lofx_color color;
} lofx_multipliers;

/* As a named value goes through `range`, an emitter's multipliers go from `low` to `high`. */
typedef struct lofx_mapping {
    char value[LOFX_NAME_SIZE];
    lofx_range range;
    lofx_multipliers low, high;
} lofx_mapping;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): grouped by topic, for the reader */
typedef struct lofx_emitter_desc {
    char name[LOFX_NAME_SIZE];
    int capacity;        /* the most live particles of one playing instance */
    bool skip_when_full; /* births past the capacity do not count as dropped */

    /* When particles are born */
    lofx_range rate;
    float rate_per_distance;
    int min_count; /* while it emits, the live particles are topped up to this */
    int burst_count;
    lofx_burst bursts[LOFX_MAX_BURSTS];
    lofx_range delay, duration; /* a duration of 0 has no end */
    bool loop;
    lofx_range lifetime;
    lofx_range head_start; /* seconds of that which a newborn has already flown, with no forces */
    lofx_envelope envelope;

    /* Where, and how they leave */
    lofx_shape shape;
    lofx_vec3 direction;
    lofx_range spread; /* the cone's half-angle */
    float hollow;      /* the share of that angle, round the axis, that stays empty */
    lofx_curve speed;
    lofx_range inherit_velocity;
    lofx_space space;
    bool planar;       /* 2D: shapes, cones and forces keep to the xy plane */
    lofx_vec3 weather; /* the size of a volume that wraps round the camera; 0 does not wrap */
    lofx_tracer tracer;

    /* Motion: dv/dt = gravity - drag (v - wind) + the other forces */
    lofx_vec3 gravity, wind;
    lofx_range drag;
    lofx_turbulence turbulence;
    lofx_flutter flutter;
    lofx_attractor attractor;
    lofx_vortex vortex;
    lofx_range radial_acceleration, tangential_acceleration;
    lofx_orbit orbit;
    lofx_course course;
    lofx_collision collision;
    lofx_trigger on_birth, on_hit, on_death;

    /* Look */
    lofx_texture *texture; /* NULL is a soft dot, or a square with the nearest filter */
    lofx_rect region;      /* of an atlas, in fractions of the texture */
    lofx_flipbook flipbook;
    lofx_curve size;   /* the full width */
    float aspect;      /* height over width */
    lofx_curve height; /* instead of `aspect`, unless it is 0 */
    lofx_range rotation;
    lofx_curve spin;
    lofx_curve turn; /* degrees added to the rotation */
    lofx_gradient color;
    lofx_variance variance;
    bool lit; /* see lofx_world_set_light() */
    lofx_particle_blend blend;
    lofx_curve glow; /* takes an alpha sprite toward an additive one */
    lofx_facing facing;
    lofx_vec3 axis;
    float stretch; /* seconds of travel added to the length */
    bool sort;
    float near_fade;       /* fades out from this depth to half of it */
    float min_pixels;      /* thinner sprites are widened and dimmed */
    float max_screen_size; /* as a fraction of the picture's height */
    lofx_resolution resolution;

    /* What the game controls while it plays */
    float world_gravity; /* the multiple of lofx_world_set_gravity() that is added to `gravity` */
    bool keep_color;     /* lofx_set_recolor() leaves it alone */
    int mapping_count;
    lofx_mapping mappings[LOFX_MAX_MAPPINGS];

    float soft_distance; /* it fades out within this distance of a surface; 0 has hard edges */

    /* Mesh particles, and sprites that turn in 3D */
    lofx_mesh_type mesh; /* drawn in place of a sprite, `size` wide and deep */
    lofx_model *model;   /* drawn in place of either, with its longest side scaled to `size` */
    bool two_sided;      /* the backs of a mesh's faces are drawn too */
    lofx_tumble tumble;
    lofx_color back_color; /* of the back; its alpha is how much of `color` it replaces */
    float shading;         /* how much darker a face is when it turns away from a built-in light */
    float shine;           /* the strength of highlights, as on metal */
    lofx_vec3 pivot; /* the point that is at the particle, from the centre, in widths and heights */

    /* Homing, variations of the look, and pixel art */
    float max_speed; /* a speed limit, which the speed curve scales; 0 has none */
    lofx_homing homing;
    lofx_trigger on_arrival; /* of a homing particle at its target */
    lofx_by_speed by_speed;
    int palette_count;
    lofx_swatch palette[LOFX_MAX_PALETTE]; /* each particle takes one, which multiplies `color` */
    lofx_filter filter;
    lofx_snap snap;

    /* Trails, swept trails and beams: see `facing` */
    lofx_strip strip;
    lofx_particle_trail trail;
    lofx_beam_shape beam;
} lofx_emitter_desc;

/* What a movement does when its duration is over. */
typedef enum lofx_movement_mode {
    LOFX_MOVEMENT_ONCE,      /* it eases in and out, and stays at the end */
    LOFX_MOVEMENT_PING_PONG, /* it eases there and back, again and again */
    LOFX_MOVEMENT_STEADY,    /* it carries on at the same speed */
} lofx_movement_mode;

/* Moves a point of a preview or a cue as a game would: round an axis, along a line, or both. */
typedef struct lofx_movement {
    float duration; /* in seconds; with 0, the point stays still */
    lofx_movement_mode mode;
    lofx_vec3 travel; /* how far it goes in that time */
    float angle;      /* the degrees that it turns in that time, counter-clockwise round `axis` */
    lofx_vec3 axis;
    lofx_vec3 pivot; /* a point on the axis, from where the effect starts */
} lofx_movement;

/* How a tool shows the effect. A game ignores it. */
typedef struct lofx_preview {
    lofx_vec3 eye, target;
    float fov;
    lofx_vec3 position; /* where it plays, over a ground at height 0 */
    float time;         /* its best moment */
    float repeat;       /* seconds between plays; 0 plays once */
    lofx_color background;
    bool flat;     /* 2D: shown without a ground or a sky */
    lofx_vec3 aim; /* where its own y axis points */

    bool has_target;           /* see lofx_set_target() */
    lofx_vec3 target_position; /* the effect's target, where `target` is the camera's */
    lofx_movement movement, target_movement; /* of the effect and its target, from each play on */
} lofx_preview;

typedef struct lofx_effect_desc {
    const lofx_emitter_desc *emitters; /* drawn in this order */
    int emitter_count;
    float prewarm; /* seconds already run when it starts to play */
    lofx_preview preview;
    int priority; /* under a world's budget, lower priorities thin out first */
    int value_count;
    lofx_value_desc values[LOFX_MAX_VALUES];
    float frame_rate; /* it moves this many times a second, and holds still between; 0 is smooth */
} lofx_effect_desc;

LOFX_API lofx_emitter_desc lofx_emitter_defaults(void);
LOFX_API lofx_effect_desc lofx_effect_defaults(void);

/* Checks and copies `desc`, and takes its own references to textures, models and sub-effects. */
LOFX_API lofx_effect *lofx_effect_create(lofx_context *ctx, const lofx_effect_desc *desc);

/* Gives up the caller's reference. Instances that are playing finish as usual. */
LOFX_API void lofx_effect_destroy(lofx_effect *effect);

/* Changes the effect in place, to a description with as many emitters. Instances that are playing,
   in any world, keep their particles and follow at once. A refusal changes nothing. It allocates
   only for a new texture, image, mesh, region, flipbook or filter. */
LOFX_API lofx_result lofx_effect_set(lofx_effect *effect, const lofx_effect_desc *desc);

/* The effect's copy of its description. To change the effect, pass a copy to lofx_effect_set(). */
LOFX_API const lofx_effect_desc *lofx_effect_get_desc(const lofx_effect *effect);

/* The tables of lofx_emitter_desc, and of lofx_effect_desc apart from its emitters. */
LOFX_API const lofx_param_table *lofx_emitter_params(void);
LOFX_API const lofx_param_table *lofx_effect_params(void);

#endif
