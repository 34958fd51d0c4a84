uniform mat4 u_transform;

attribute vec4 a_position;
attribute vec4 a_color;

varying lowp vec4 v_color;
varying vec2 v_place; // of length 1 at a corner

void main() {
    gl_Position = u_transform * a_position;
    v_color = a_color;
    v_place = gl_Position.xy * sqrt(0.5);
}
