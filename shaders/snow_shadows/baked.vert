// Projects the baked loop onto the pool, bent by the wind.
uniform mat4 u_transform;
uniform vec2 u_wind_offset;

attribute vec4 a_position;
attribute vec4 a_color; // the lamp's part of the light
attribute vec2 a_uv;

varying lowp vec4 v_color;
varying vec2 v_uv;

// Wind carries q to p = q + offset (1 - |q|^2). This solves that for q.
vec2 upwind(vec2 p) {
    float inside = max(1.0 - dot(p, p), 0.0);
    float b = 1.0 - 2.0 * dot(p, u_wind_offset);
    return p - u_wind_offset * (2.0 * inside / (b + sqrt(b * b + 4.0 * dot(u_wind_offset, u_wind_offset) * inside)));
}

void main() {
    gl_Position = u_transform * a_position;
    v_color = a_color;
    v_uv = upwind(a_uv * 2.0 - 1.0) * 0.5 + 0.5;
}
