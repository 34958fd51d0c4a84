#ifdef GL_ES
precision mediump float;
#endif

uniform sampler2D u_texture0;

varying lowp vec4 v_color;
// At mediump, a coordinate cannot tell the texels of a full-screen picture apart.
#ifdef GL_FRAGMENT_PRECISION_HIGH
varying highp vec2 v_uv;
#else
varying vec2 v_uv;
#endif

void main() {
    gl_FragColor = texture2D(u_texture0, v_uv) * v_color;
}
