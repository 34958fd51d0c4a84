// What fixed-function GL does with a textured, vertex-coloured triangle.
uniform mat4 u_transform;

attribute vec4 a_position;
attribute vec4 a_color;
attribute vec2 a_uv;

varying lowp vec4 v_color;
varying vec2 v_uv;

void main() {
    gl_Position = u_transform * a_position;
    v_color = a_color;
    v_uv = a_uv;
}
