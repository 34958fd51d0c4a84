/* Playing effects, steering them, and hearing their events. */
#include "host.h"

/* What the next js_play() takes, and what the latest one or the latest event gave. */
static lofx_play_desc how;
static lofx_value values[LOFX_MAX_VALUES];
static lofx_instance latest;
static lofx_event event;

EXPORT uint32_t js_latest_index(void) { return latest.index; }

EXPORT uint32_t js_latest_generation(void) { return latest.generation; }

/* The numbers are a position, an orientation, a tint and a colour to recolour with. */
EXPORT void js_play_begin(float scale, float rate, float delay, float time_scale, uint32_t seed,
                          uint32_t layers) {
    how = lofx_play_defaults();
    how.position = host_vec3(0);
    how.orientation = host_quat(3);
    how.tint = host_color(7);
    how.recolor = host_color(11);
    how.scale = scale;
    how.rate = rate;
    how.delay = delay;
    how.time_scale = time_scale;
    how.seed = seed;
    how.layers = layers;
    how.values = values;
}

EXPORT void js_play_aim(lofx_scene *scene, float x, float y, float z) {
    how.orientation = lofx_aim(lofx_scene_get_world(scene), (lofx_vec3){x, y, z});
}

EXPORT void js_play_target(float x, float y, float z) {
    how.has_target = true;
    how.target = (lofx_vec3){x, y, z};
}

EXPORT bool js_play_value(const char *name, float value) {
    const bool fits = how.value_count < LOFX_MAX_VALUES;
    if (fits) {
        values[how.value_count++] = (lofx_value){name, value};
    }
    return fits;
}

/* Only a mistake is a failure. A full scene drops the play, as it does in C. */
EXPORT lofx_result js_play(lofx_scene *scene, const char *name) {
    lofx_set_error(host.ctx, LOFX_OK, "");
    latest = lofx_scene_play_with(scene, name, &how);
    const bool refused = !latest.generation && lofx_last_result(host.ctx) == LOFX_ERROR_INVALID;
    return refused ? LOFX_ERROR_INVALID : LOFX_OK;
}

/* The numbers are the position, the orientation or the colour, whichever the type takes. */
EXPORT bool js_control(lofx_scene *scene, uint32_t index, uint32_t generation,
                       lofx_control_type type, float value, const char *name) {
    const lofx_control control = {.type = type,
                                  .position = host_vec3(0),
                                  .orientation = host_quat(0),
                                  .tint = host_color(0),
                                  .name = name,
                                  .value = value};
    return lofx_scene_control(scene, (lofx_instance){index, generation}, &control);
}

EXPORT void js_teleport(lofx_scene *scene, uint32_t index, uint32_t generation) {
    const lofx_instance id = {index, generation};
    lofx_scene_move(scene, id, host_vec3(0));
    lofx_teleport(lofx_scene_get_world(scene), id, host_vec3(0));
}

/* The next event's type, or -1. It writes its position, velocity, normal and emitter. */
EXPORT int js_poll(lofx_scene *scene) {
    if (!lofx_scene_poll(scene, &event)) {
        return -1;
    }
    latest = event.instance;
    host_put_vec3(0, event.position);
    host_put_vec3(3, event.velocity);
    host_put_vec3(6, event.normal);
    host.numbers[9] = (float)event.emitter;
    return (int)event.type;
}

EXPORT int js_particle_count(lofx_scene *scene) {
    return lofx_world_get_stats(lofx_scene_get_world(scene)).particles;
}

EXPORT void js_shift(lofx_scene *scene) { lofx_scene_shift(scene, host_vec3(0)); }
