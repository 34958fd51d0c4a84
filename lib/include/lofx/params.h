/* Curves, gradients, and the reflection tables that describe each effect's parameters. The tables
   drive defaults, validation, files, editors and the reference documentation. */
#ifndef LOFX_PARAMS_H
#define LOFX_PARAMS_H

#include <lofx/context.h>

#define LOFX_MAX_KEYS 16  /* The most keys in a curve or a gradient. */
#define LOFX_NAME_SIZE 64 /* The bytes in a name, including its terminating zero. */

/* One keyframe of a curve. */
typedef struct lofx_curve_key {
    float time;       /* The fraction of the particle's lifetime, from 0 to 1. */
    lofx_range value; /* Each particle picks a random value, separately for each key. */
} lofx_curve_key;

/* A number that changes over a particle's lifetime. It is `value` times a line through the keys, or
   just `value` if there are no keys. If `from` is set, it interpolates from `from`, where the line
   is 0, to `value`, where the line is 1. */
typedef struct lofx_curve {
    lofx_range value;                   /* Each particle picks one number from this range. */
    int key_count;                      /* The number of `keys` in use. */
    lofx_curve_key keys[LOFX_MAX_KEYS]; /* The keyframes, in order of time. */
    lofx_range from;                    /* The result where the line is 0. It is usually 0. */
} lofx_curve;

/* A random colour, picked uniformly on the line between two colours. */
typedef struct lofx_color_range {
    lofx_color from, to; /* The two colours. Make them equal for a constant. */
} lofx_color_range;

/* One keyframe of a gradient. `time` is the fraction of the particle's lifetime. */
typedef struct lofx_gradient_key {
    float time;             /* From 0 (spawn) to 1 (death). */
    lofx_color_range value; /* The colour at that time. */
} lofx_gradient_key;

/* A colour that changes over a particle's lifetime. It is `value` times a line through the keys, or
   just `value` if there are no keys. */
typedef struct lofx_gradient {
    lofx_color_range value;                /* Each particle picks one colour from this range. */
    int key_count;                         /* The number of `keys` in use. */
    lofx_gradient_key keys[LOFX_MAX_KEYS]; /* The keyframes, in order of time. */
} lofx_gradient;

/* The C type of a parameter. */
typedef enum lofx_param_type {
    LOFX_PARAM_BOOL,     /* bool */
    LOFX_PARAM_INT,      /* int */
    LOFX_PARAM_ENUM,     /* An enum, whose values index `choices` from 0. */
    LOFX_PARAM_FLOAT,    /* float */
    LOFX_PARAM_RANGE,    /* lofx_range */
    LOFX_PARAM_VEC3,     /* lofx_vec3 */
    LOFX_PARAM_RECT,     /* lofx_rect */
    LOFX_PARAM_COLOR,    /* lofx_color */
    LOFX_PARAM_CURVE,    /* lofx_curve */
    LOFX_PARAM_GRADIENT, /* lofx_gradient */
    LOFX_PARAM_NAME,     /* char[LOFX_NAME_SIZE] */
    LOFX_PARAM_TEXTURE,  /* lofx_texture * */
    LOFX_PARAM_EFFECT,   /* lofx_effect * */
    LOFX_PARAM_GROUP,    /* A struct that `table` describes. */
    /* An array of up to `max` such structs, with an int count at `count_offset`. */
    LOFX_PARAM_LIST,
    LOFX_PARAM_MODEL, /* lofx_model * */
} lofx_param_type;

/* The parameters of one struct. It is defined below. */
typedef struct lofx_param_table lofx_param_table;

/* Describes one parameter: a field of a description struct. */
typedef struct lofx_param {
    const char *name, *help;       /* Its key in files, and its tooltip. */
    const char *const *choices;    /* An enum's names, ending with NULL. */
    const lofx_param_table *table; /* The members of a group, or of each item in a list. */
    lofx_param_type type;          /* The field's C type. */
    uint16_t offset, count_offset; /* The byte offsets of its value and of a list's count. */
    float min, max;                /* The limits of every number in the value. */
    float initial[4]; /* The default. For a range with no second number, both ends are the first. */
    bool fixed;       /* It decides memory use, so it cannot change while the effect runs. */
} lofx_param;

/* Describes all the parameters of one struct. */
struct lofx_param_table {
    const lofx_param *params; /* One entry for each parameter. */
    int count;                /* The length of `params`. */
    size_t size;              /* The size of the struct, in bytes. */
};

/* Fills `desc`, the struct that `table` describes, with its default values. */
LOFX_API void lofx_params_reset(const lofx_param_table *table, void *desc);

/* Validates a struct, and fails if a value is out of range. The message gives that value's key,
   after `prefix` if there is one. */
LOFX_API lofx_result lofx_params_check(lofx_context *ctx, const lofx_param_table *table,
                                       const void *desc, const char *prefix);

/* Validates `desc` as a replacement for `old`. It works like lofx_params_check(), but also fails if
   a `fixed` parameter has changed. */
LOFX_API lofx_result lofx_params_check_change(lofx_context *ctx, const lofx_param_table *table,
                                              const void *old, const void *desc,
                                              const char *prefix);

/* Returns the size of a parameter's value in bytes. For a list, that includes every item that it
   has room for. */
LOFX_API size_t lofx_param_get_size(const lofx_param *param);

/* Returns whether a parameter is a texture, an effect or a model. Those are pointers in C, and
   paths in a file. */
LOFX_API bool lofx_param_is_file(const lofx_param *param);

/* Returns the parameter called `name`, or NULL. */
LOFX_API const lofx_param *lofx_params_find(const lofx_param_table *table, const char *name);

/* Returns the edit distance between two names, ignoring case: the number of letters to add, remove,
   change or swap. Use it to suggest the closest valid name for a typo. */
LOFX_API int lofx_name_distance(const char *a, const char *b);

#endif
