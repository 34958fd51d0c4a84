/* The fill that a cap plans with, against the fill that the presets draw. */
#include "rig.h"

#include "exported_presets.h"
#include "particles/world.h"

RIG_SUITE(fill);

enum { WIDTH = 640, HEIGHT = 360, HZ = 60 };

typedef struct fills {
    double estimated, measured;
} fills;

/* In a new world, seen from `distance` times as far as its preview. True if it is steady, and it
   has then had time to settle. */
static bool play_preset(int index, float distance) {
    rig_new_world(NULL);
    lofx_effect *effect = exported_presets[index].create(rig.ctx);
    const lofx_preview *hint = &lofx_effect_get_desc(effect)->preview;
    const lofx_look_at look = {
        .eye = v3_mix(hint->target, hint->eye, distance), .target = hint->target, .fov = hint->fov};
    rig.camera = lofx_camera_perspective(WIDTH, HEIGHT, &look);
    lofx_world_set_viewers(rig.world, &rig.camera, 1);
    lofx_play_desc desc = lofx_play_defaults();
    desc.position = hint->position;
    desc.orientation = quat_between(v3(0, 1, 0), v3_unit_or(hint->aim, v3(0, 1, 0)));
    lofx_play_with(rig.world, effect, &desc);
    if (hint->repeat == 0) {
        run(5, HZ);
    }
    return hint->repeat == 0;
}

static double estimate_of_the_live(void) {
    double sum = 0;
    for (int i = 0; i < rig.world->playing_count; i++) {
        const lofx_playing *playing = world_playing(rig.world, i);
        for (const lofx_source *source = playing->sources; source; source = source->next) {
            sum += (double)source->chain.count * lofx_source_fill(rig.world, playing, source);
        }
    }
    return sum;
}

static fills mean_over(int seconds) {
    fills mean = {0};
    int count;
    draw_for((lofx_caps){.shaders = true}, &count);
    for (int frame = 0; frame < seconds * HZ; frame++) {
        lofx_world_update(rig.world, 1.0f / HZ);
        lofx_draw_list_reset(rig.list);
        lofx_world_draw(rig.world, &rig.camera, rig.list);
        mean.estimated += estimate_of_the_live() / (seconds * HZ);
        mean.measured +=
            (double)lofx_draw_list_get_stats(rig.list, WIDTH, HEIGHT).fill / (seconds * HZ);
    }
    return mean;
}

Test(fill, is_estimated_for_every_preset_from_near_and_far) {
    for (int i = 0; exported_presets[i].name; i++) {
        for (int distance = 1; distance <= 3; distance += 2) {
            const fills mean = mean_over(play_preset(i, (float)distance) ? 2 : 4);
            const double ratio = mean.estimated / mean.measured;
            cr_log_info("%s at %d: %.4f screens, estimated at %.2f times that",
                        exported_presets[i].name, distance, mean.measured, ratio);
            cr_expect(ratio > 0.75 && ratio < 1.33, "%s", exported_presets[i].name);
        }
    }
}

Test(fill, of_each_steady_preset_is_halved_by_a_cap) {
    int capped = 0;
    for (int i = 0; exported_presets[i].name; i++) {
        if (play_preset(i, 1)) {
            const double cap = mean_over(2).measured / 2;
            lofx_world_set_budget(rig.world, &(lofx_budget){.fill = (float)cap});
            run(5, HZ);
            const double ratio = mean_over(2).measured / cap;
            cr_log_info("%s fills %.2f times its cap", exported_presets[i].name, ratio);
            cr_expect(ratio > 0.75 && ratio < 1.33, "%s", exported_presets[i].name);
            capped++;
        }
    }
    cr_expect_eq(capped, 5);
}
