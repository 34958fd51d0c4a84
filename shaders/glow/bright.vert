// Places a tap on each of the four texels that a pixel covers.
uniform mat4 u_transform;
uniform vec2 u_shift;

attribute vec4 a_position;
attribute vec2 a_uv;

varying vec2 v_tap0, v_tap1, v_tap2, v_tap3;

void main() {
    gl_Position = u_transform * a_position;
    v_tap0 = a_uv - u_shift;
    v_tap1 = a_uv + u_shift;
    v_tap2 = vec2(v_tap0.x, v_tap1.y);
    v_tap3 = vec2(v_tap1.x, v_tap0.y);
}
