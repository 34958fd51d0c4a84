#ifdef GL_ES
precision mediump float;
#endif
// At mediump, a coordinate cannot tell the texels of a full-screen picture apart.
#ifdef GL_FRAGMENT_PRECISION_HIGH
#define COORDINATE highp vec2
#else
#define COORDINATE vec2
#endif

uniform sampler2D u_texture0;

varying lowp vec4 v_color;
varying float v_through;
varying COORDINATE v_uv;

void main() {
    gl_FragColor = vec4(texture2D(u_texture0, v_uv).rgb * v_through + v_color.rgb, v_color.a);
}
