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
uniform float u_power;

varying COORDINATE v_uv;

void main() {
    // Some drivers take the logarithm of zero badly.
    vec3 color = max(texture2D(u_texture0, v_uv).rgb, 0.001);
    gl_FragColor = vec4(pow(color, vec3(u_power)), 1.0);
}
