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
uniform float u_weights[7];

varying COORDINATE v_tap0, v_tap1, v_tap2;
#ifdef FIVE_TAPS
varying COORDINATE v_tap3, v_tap4;
#endif
#ifdef SEVEN_TAPS
varying COORDINATE v_tap5, v_tap6;
#endif

void main() {
    vec3 sum = u_weights[0] * texture2D(u_texture0, v_tap0).rgb;
    sum += u_weights[1] * texture2D(u_texture0, v_tap1).rgb;
    sum += u_weights[2] * texture2D(u_texture0, v_tap2).rgb;
#ifdef FIVE_TAPS
    sum += u_weights[3] * texture2D(u_texture0, v_tap3).rgb;
    sum += u_weights[4] * texture2D(u_texture0, v_tap4).rgb;
#endif
#ifdef SEVEN_TAPS
    sum += u_weights[5] * texture2D(u_texture0, v_tap5).rgb;
    sum += u_weights[6] * texture2D(u_texture0, v_tap6).rgb;
#endif
    gl_FragColor = vec4(sum, 1.0);
}
