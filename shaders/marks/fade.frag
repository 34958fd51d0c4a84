#ifdef GL_ES
precision mediump float;
#endif

uniform sampler2D u_texture0;

varying lowp vec4 v_color;
varying vec2 v_uv;

void main() {
    gl_FragColor = texture2D(u_texture0, v_uv) * v_color;
}
