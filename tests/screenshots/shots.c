#include "shots.h"

#include "maths.h"
#include "presets.h"

static const shot table[] = {
    {"showcase", {1.3}, .paths_db = 35},
    {"showcase", {5}, .paths_db = 40, .effect = "smoke"},
};

int shot_count(void) { return COUNT_OF(table) + preset_count(); }

shot shot_at(int index) {
    return index < COUNT_OF(table) ? table[index]
                                   : (shot){preset_name(index - COUNT_OF(table)), .paths_db = 35};
}
