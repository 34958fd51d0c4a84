#ifdef GL_ES
precision mediump float;
#endif

uniform sampler2D u_texture0, u_texture1; // the frames before and after this moment
uniform vec2 u_weights;

varying lowp vec4 v_color;
varying vec2 v_uv;

void main() {
    vec2 stopped = vec2(texture2D(u_texture0, v_uv).a, texture2D(u_texture1, v_uv).a);
    gl_FragColor = v_color * dot(stopped, u_weights);
}
