/* Each parameter is described once, in a table. The tables drive defaults, validation, files,
   tools and the reference docs. */
#ifndef LOFX_PARAMS_H
#define LOFX_PARAMS_H

#include <lofx/context.h>

#define LOFX_MAX_KEYS 16
#define LOFX_NAME_SIZE 64

typedef struct lofx_curve_key {
    float time;       /* the share of life gone, from 0 to 1 */
    lofx_range value; /* drawn for each particle, apart from the other keys */
} lofx_curve_key;

/* A number over a particle's life: `value` times the line through the keys, if there are any.
   With a `from`, it is that where the line is 0, and `value` where the line is 1. */
typedef struct lofx_curve {
    lofx_range value;
    int key_count;
    lofx_curve_key keys[LOFX_MAX_KEYS];
    lofx_range from;
} lofx_curve;

/* A uniform draw along the line between two colours. */
typedef struct lofx_color_range {
    lofx_color from, to;
} lofx_color_range;

typedef struct lofx_gradient_key {
    float time;
    lofx_color_range value;
} lofx_gradient_key;

/* A colour over a particle's life, built as a curve is. */
typedef struct lofx_gradient {
    lofx_color_range value;
    int key_count;
    lofx_gradient_key keys[LOFX_MAX_KEYS];
} lofx_gradient;

typedef enum lofx_param_type {
    LOFX_PARAM_BOOL,     /* bool */
    LOFX_PARAM_INT,      /* int */
    LOFX_PARAM_ENUM,     /* an enum that counts `choices` from 0 */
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
    LOFX_PARAM_GROUP,    /* a struct that `table` describes */
    LOFX_PARAM_LIST,     /* an array of up to `max` such structs, and an int at `count_offset` */
    LOFX_PARAM_MODEL,    /* lofx_model * */
} lofx_param_type;

typedef struct lofx_param_table lofx_param_table;

typedef struct lofx_param {
    const char *name, *help;
    const char *const *choices; /* ends with NULL */
    const lofx_param_table *table;
    lofx_param_type type;
    uint16_t offset, count_offset;
    float min, max;   /* of every number in the value */
    float initial[4]; /* the default; a range with no second has the first at both ends */
    bool fixed;       /* it sizes memory, so it cannot change while the effect runs */
} lofx_param;

struct lofx_param_table {
    const lofx_param *params;
    int count;
    size_t size; /* of the struct described */
};

/* Fills the struct that `table` describes with its defaults. */
LOFX_API void lofx_params_reset(const lofx_param_table *table, void *desc);

/* Refuses a value out of range. The message gives its key path, after `prefix` if any. */
LOFX_API lofx_result lofx_params_check(lofx_context *ctx, const lofx_param_table *table,
                                       const void *desc, const char *prefix);

/* The same for `desc` in place of `old`. It also refuses a change to a `fixed` parameter. */
LOFX_API lofx_result lofx_params_check_change(lofx_context *ctx, const lofx_param_table *table,
                                              const void *old, const void *desc,
                                              const char *prefix);

/* The bytes of its value: for a list, of all the items that it has room for. */
LOFX_API size_t lofx_param_get_size(const lofx_param *param);

/* Whether its value is a texture, an effect or a model: a pointer that a file gives as a path. */
LOFX_API bool lofx_param_is_file(const lofx_param *param);

/* The parameter called `name`, or NULL. */
LOFX_API const lofx_param *lofx_params_find(const lofx_param_table *table, const char *name);

/* The letters to add, drop, change or swap to turn one name into another, ignoring case. The
   valid name with the fewest is the one to suggest for a mistyped name. */
LOFX_API int lofx_name_distance(const char *a, const char *b);

#endif
