uniform mat4 u_transform;

attribute vec4 a_position;
attribute vec2 a_uv;

varying vec2 v_uv;

void main() {
    gl_Position = u_transform * a_position;
    v_uv = a_uv;
}
