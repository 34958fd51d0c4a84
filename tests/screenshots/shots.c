#include "shots.h"

#include "maths.h"
#include "presets.h"

static const shot table[] = {
    {"showcase", {1.3}, .paths_db = 35},
    {"showcase", {5}, .paths_db = 40, .effect = "smoke"},
    {"pool", {2.5, 5}, .paths_db = 45, .effect = "water"},
    {"pool", {2.5, 7.3}, 45, {"water.highlights=0"}, "pool-matte", .effect = "water"},
    {"street_lamp", {0.7, 3}, 40, .effect = "snow_shadows"},
    {"street_lamp",
     {0.7, 3},
     40,
     {"snow_shadows.method=buffer"},
     "street_lamp_buffer",
     .effect = "snow_shadows"},
    {"street_lamp",
     {0.7, 3},
     40,
     {"snow_shadows.method=baked"},
     "street_lamp_baked",
     "snow_shadows"},
    {"street_lamp", {1.5}, 45, .effect = "lamps"},
    {"statue", {1.5, 5}, .paths_db = 40, .effect = "hemisphere"},
    {"skid", {3.1, 6.4}, .paths_db = 40, .effect = "planar_shadow"},
    {"skid", {27}, .paths_db = 40, .effect = "marks"},
    {"skid",
     {5},
     40,
     {"planar_shadow.source=point", "planar_shadow.light=[0,6,1]"},
     "skid-lamp",
     .effect = "planar_shadow"},
    {"miniature", .paths_db = 42, .effect = "tilt_shift"},
    {"firefight", {1.5}, .paths_db = 36, .effect = "glow"},
    {"firefight", {5.28}, .paths_db = 36, .effect = "shockwave"},
    {"courtyard", {2.5, 12.5}, .paths_db = 40, .effect = "lamps"},
    {"courtyard", {1}, 40, {"glow.strength=0"}, "courtyard-crisp", .effect = "water"},
    {"wall", .paths_db = 45},
    {"laser", {0.9}, 45, {"laser.beam.arch=[0,1,0]", "laser.beam.size=0.5"}, "laser-arched"},
    {"fireworks", {0.8, 3}, 45, .label = "fireworks-trails"},
};

int shot_count(void) { return COUNT_OF(table) + preset_count(); }

shot shot_at(int index) {
    return index < COUNT_OF(table) ? table[index]
                                   : (shot){preset_name(index - COUNT_OF(table)), .paths_db = 35};
}
