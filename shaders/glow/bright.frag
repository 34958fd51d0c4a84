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
// Pairs of a slope and an offset: the ramp's two lines, and then for each of x, x^2 and x^4 a pair
// that keeps it or makes it 1. That is cheaper than pow().
uniform vec4 u_curve[3];

varying COORDINATE v_tap0, v_tap1, v_tap2, v_tap3;

// A quarter of the curve.
vec3 bright(vec3 x) {
    vec3 square = x * x;
#ifdef THRESHOLD
    vec3 ramp = max(x * u_curve[0].x + u_curve[0].y, x * u_curve[0].z + u_curve[0].w);
    ramp = clamp(ramp, 0.0, 1.0);
#ifdef ANY_POWER
    return ramp * (x * u_curve[1].x + u_curve[1].y) * (square * u_curve[1].z + u_curve[1].w) *
           (square * square * u_curve[2].x + u_curve[2].y);
#else
    return ramp * x * square;
#endif
#else
    return 0.25 * square * square;
#endif
}

void main() {
    gl_FragColor = vec4(bright(texture2D(u_texture0, v_tap0).rgb) +
                        bright(texture2D(u_texture0, v_tap1).rgb) +
                        bright(texture2D(u_texture0, v_tap2).rgb) +
                        bright(texture2D(u_texture0, v_tap3).rgb), 1.0);
}
