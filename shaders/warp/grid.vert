// Looks through a chain's warps at each vertex of a flat grid. The chain appends their maps, and
// warp(), which calls those that are active. Points are picture heights from the centre.
uniform mat4 u_transform;
uniform vec4 u_map; // the texture coordinates of the picture's top left, and their span
uniform vec2 u_half_size;
uniform vec4 u_looks[32];

attribute vec4 a_position;

varying vec2 v_red;
#ifdef BY_CHANNEL
varying vec2 v_green;
varying vec2 v_blue;
#endif

vec2 warp(vec2 p, float channel);

vec2 inside(vec2 p) {
    return clamp(p, -u_half_size, u_half_size);
}

vec2 coordinate(float channel) {
    vec2 p = warp((2.0 * a_position.xy - 1.0) * u_half_size, channel);
    return u_map.xy + u_map.zw * (0.5 * p / u_half_size + 0.5);
}

void main() {
    gl_Position = u_transform * a_position;
    v_red = coordinate(1.0);
#ifdef BY_CHANNEL
    v_green = coordinate(2.0 / 3.0);
    v_blue = coordinate(1.0 / 3.0);
#endif
}
