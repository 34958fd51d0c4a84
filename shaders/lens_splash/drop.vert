uniform mat4 u_transform;

attribute vec4 a_position; // z is how much of the picture shows through
attribute vec4 a_color;
attribute vec2 a_uv;

varying lowp vec4 v_color;
varying float v_through;
varying vec2 v_uv;

void main() {
    gl_Position = u_transform * a_position;
    v_color = a_color;
    v_through = a_position.z;
    v_uv = a_uv;
}
