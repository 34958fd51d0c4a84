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

varying COORDINATE v_red;
#ifdef BY_CHANNEL
varying COORDINATE v_green;
varying COORDINATE v_blue;
#endif

void main() {
    vec4 color = texture2D(u_texture0, v_red);
#ifdef BY_CHANNEL
    color.g = texture2D(u_texture0, v_green).g;
    color.b = texture2D(u_texture0, v_blue).b;
#endif
    gl_FragColor = color;
}
