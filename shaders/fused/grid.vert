// Looks through a chain's warps at each vertex of a flat grid. The chain appends their maps, and
// warp(), which calls those that are active. Points are picture heights from the centre.
uniform mat4 u_transform;
uniform vec4 u_maps[3];  // of the sharp picture, the blur and the glow: the centre, and the scale
uniform vec4 u_focus[2]; // a point and a normal; then whether it is round, and the blur's ramp
uniform vec2 u_half_size;
uniform vec4 u_warps[16];

attribute vec4 a_position;
attribute vec2 a_stream0; // where green starts to look: the position, unless the CPU has warped it

varying vec2 v_green;
varying vec3 v_place; // and the weight of the blur
#ifdef GLOW
varying vec2 v_glow;
#endif
#ifdef BLUR
varying vec2 v_blurred_green;
#endif
#ifdef BY_CHANNEL
attribute vec2 a_stream1, a_stream2;
varying vec2 v_red, v_blue;
#ifdef BLUR
varying vec2 v_blurred_red, v_blurred_blue;
#endif
#endif

vec2 warp(vec2 p, float channel);

vec2 inside(vec2 p) {
    return clamp(p, -u_half_size, u_half_size);
}

vec2 centred(vec2 fraction) {
    return (2.0 * fraction - 1.0) * u_half_size;
}

vec2 within(vec4 map, vec2 p) {
    return map.xy + map.zw * p;
}

void main() {
    gl_Position = u_transform * a_position;
    vec2 green = warp(centred(a_stream0), 2.0 / 3.0);
    v_green = within(u_maps[0], green);
    v_place = vec3(centred(a_position.xy), 0.0);
#ifdef GLOW
    v_glow = within(u_maps[2], green);
#endif
#ifdef BLUR
    vec2 away = inside(green) - u_focus[0].xy;
    float reach = mix(abs(dot(away, u_focus[0].zw)), length(away), u_focus[1].x);
    v_place.z = clamp(reach * u_focus[1].y + u_focus[1].z, 0.0, 1.0);
    v_blurred_green = within(u_maps[1], green);
#endif
#ifdef BY_CHANNEL
    vec2 red = warp(centred(a_stream1), 1.0);
    vec2 blue = warp(centred(a_stream2), 1.0 / 3.0);
    v_red = within(u_maps[0], red);
    v_blue = within(u_maps[0], blue);
#ifdef BLUR
    v_blurred_red = within(u_maps[1], red);
    v_blurred_blue = within(u_maps[1], blue);
#endif
#endif
}
