/* Homing: this builds an effect in C whose particles chase a moving target. See docs/spawning.md.
 */
#include "props.h"
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 2.2f);
    s.night = true;
    lofx_emitter_desc motes = lofx_emitter_defaults();
    motes.rate = (lofx_range){120, 120};
    motes.lifetime = (lofx_range){3, 3};
    motes.speed.value = (lofx_range){3, 5};
    motes.spread = (lofx_range){50, 50};
    motes.homing.speed = 5;
    lofx_effect_desc effect = lofx_effect_defaults();
    effect.emitters = &motes;
    effect.emitter_count = 1;
    const lofx_particles_desc swarm = {.effect = lofx_effect_create(s.ctx, &effect)};
    lofx_scene_add(s.scene, "swarm", lofx_particles_kind(), &swarm);
    lofx_scene_set(s.scene, "swarm.color", "#80ffc0");
    const lofx_instance id = lofx_scene_play(s.scene, "swarm", (lofx_vec3){-2.5f, 0, 1});
    lofx_vec3 player = {0, 0, 0};

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            player = (lofx_vec3){2.5f, 0, 1.5f * sinf(s.time)};
            lofx_scene_set_target(s.scene, id, (lofx_vec3){player.x, 0.3f, player.z});
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        draw_cube(player, 0.4f, 0xffc020);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
